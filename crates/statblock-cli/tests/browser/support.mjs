// What the browser tests share: a folder, a browser, and ways to read a page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const checkout = path.join(import.meta.dirname, "../../../..");
export const work = fs.mkdtempSync(path.join(os.tmpdir(), "statblock-site-"));
export const PHONE = { viewport: { width: 360, height: 700 } };

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});
after(async () => {
  await browser.close();
  fs.rmSync(work, { recursive: true });
});

/** Script errors, and files on disk that are missing. */
const faults = [];

async function open(options) {
  const page = await browser.newPage(options);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "requestfailed",
    (request) => page.url().startsWith("file:") && faults.push(request.url()),
  );
  return page;
}

/** Gives a way to write tests that start on a page, and fail on any of `faults`. */
export function scenarios(url, shared = {}) {
  // A new tab costs more than most of these tests.
  let desktop;
  return (name, address, steps, options) =>
    test(name, async () => {
      const page = options
        ? await open({ ...shared, ...options })
        : (desktop ??= await open({ ...shared, viewport: { width: 900, height: 600 } }));
      await page.goto("about:blank");
      await page.goto(url(address));
      await steps(page);
      assert.deepEqual(faults.splice(0), []);
    });
}

/** Writes the site of the packs at `data`, for a browser that is offline. */
export function writeSite(data) {
  const site = path.join(work, "site");
  execFileSync(process.env.STATBLOCK, ["doc", data, "--out", site], { cwd: work });
  const url = (address) => `${pathToFileURL(site)}/${address}`;
  return { site, url, scenario: scenarios(url, { offline: true }) };
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const listed = (page) => texts(page, "#list tbody th");
export const focused = (page) => page.evaluate(() => document.activeElement.textContent);

/** Waits until the page has drawn its view, and gone back to its place. */
export const settled = (page) => page.locator("html.settled").waitFor();

export const bars = (page) =>
  page.$$eval("#chart tr", (rows) =>
    rows.map((row) => `${row.cells[0].textContent} ${row.cells[3].textContent}`),
  );

export async function search(page, query) {
  await page.keyboard.press("/");
  await page.keyboard.insertText(query);
  await page.locator("#found p", { hasText: "found" }).waitFor();
}
