// Starts `statblock lsp` for the TOML files of a workspace. The server does all the rest.

import * as vscode from "vscode";
import { LanguageClient } from "vscode-languageclient/node";

const SETTING = "statblock.path";

let client: LanguageClient | undefined;
/** The last restart, so that two never overlap. */
let restarting: Promise<void> = Promise.resolve();

export function activate(context: vscode.ExtensionContext): Promise<void> {
  const output = vscode.window.createOutputChannel("Statblock");
  const restart = (): Promise<void> =>
    (restarting = restarting.then(deactivate).then(() => start(output)));
  context.subscriptions.push(
    output,
    vscode.commands.registerCommand("statblock.restart", restart),
    vscode.workspace.onDidChangeConfiguration((change): void => {
      if (change.affectsConfiguration(SETTING)) void restart();
    }),
  );
  return restart();
}

export async function deactivate(): Promise<void> {
  const running = client;
  client = undefined;
  // A server that has crashed or hangs can't be stopped politely, and is killed by the client.
  await running?.dispose().catch((): void => {});
}

async function start(outputChannel: vscode.OutputChannel): Promise<void> {
  const command =
    vscode.workspace.getConfiguration().get<string>(SETTING) || "statblock";
  const starting = new LanguageClient(
    "statblock",
    "Statblock",
    { command, args: ["lsp"] },
    {
      documentSelector: [{ scheme: "file", pattern: "**/*.toml" }],
      outputChannel,
    },
  );
  try {
    await starting.start();
    client = starting;
  } catch {
    void offerSetting(command);
  }
}

async function offerSetting(command: string): Promise<void> {
  const choice = await vscode.window.showErrorMessage(
    `Can't run "${command} lsp". Install the statblock command, or say where it is.`,
    "Open Setting",
  );
  if (choice) {
    await vscode.commands.executeCommand(
      "workbench.action.openSettings",
      SETTING,
    );
  }
}
