// `statblock doc --serve` on a copy of the bestiary, as a designer's second screen.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { bars, checkout, focused, scenarios, settled, texts, work } from "./support.mjs";

fs.cpSync(path.join(checkout, "data/nethack"), path.join(work, "data"), { recursive: true });
const server = spawn(process.env.STATBLOCK, ["doc", "--serve", "--port", "0"], {
  cwd: work,
  stdio: ["ignore", "pipe", "ignore"],
});
after(() => server.kill());
const origin = String(await once(server.stdout, "data"))
  .trim()
  .split(" ")[1];
const scenario = scenarios((address) => `${origin}nethack/${address}`);

function edit(from, to) {
  const file = path.join(work, "data/monsters/gnomes.toml");
  const text = fs.readFileSync(file, "utf8");
  assert.ok(text.includes(from));
  fs.writeFileSync(file, text.replace(from, to));
}

scenario("a page follows saves, and keeps its place", "monster/gnome.html", async (page) => {
  await page.getByText("What the fields mean").press("Enter");
  await page.evaluate(() => scrollTo(0, 300));
  edit("weight = 650", "weight = 651");
  await page.locator(".figures dd", { hasText: "651" }).waitFor();
  await settled(page);
  assert.equal(await page.evaluate(() => scrollY), 300);
  assert.equal(await focused(page), "What the fields mean");
  assert.ok(await page.getByText("Armor class; lower is better.").isVisible());

  edit("weight = 651", 'weight = "<b>heavy</b>"');
  await page.locator("#faults", { hasText: '"<b>heavy</b>"' }).waitFor();
  assert.match(await page.locator("#faults").textContent(), /gnomes\.toml:\d+:\d+/);
  assert.ok((await texts(page, ".figures dd")).includes("651"));
  await page.locator("#faults summary").click();
  assert.ok(await page.locator("#faults pre").isHidden());

  edit('weight = "<b>heavy</b>"', "weight = 652");
  await page.locator(".figures dd", { hasText: "652" }).waitFor();
  assert.ok(await page.locator("#faults").isHidden());
});

scenario(
  "any argument can be typed",
  "rule/starting_inventory.html#monster=gnome",
  async (page) => {
    const level = page.getByLabel("level", { exact: true });
    await page.locator("#shown-call", { hasText: "monster: gnome · level: 1 " }).waitFor();
    await level.fill("30 + 7");
    await page.locator("#shown-call", { hasText: "level: 37" }).waitFor();
    assert.ok((await bars(page)).includes("potion of healing 37/400"));
    assert.ok((await texts(page, ".legend li")).length > 1);
    await level.fill("monster.level + 1");
    await page.locator("#shown-call", { hasText: "level: 2 " }).waitFor();
    await level.fill("deep");
    await page.locator(".refusal", { hasText: "(gnome, deep" }).waitFor();
  },
);

scenario(
  "a curve follows the same thing where the result is certain",
  "rule/starting_inventory.html#monster=baby_gold_dragon",
  async (page) => {
    await page.locator(".legend li").first().waitFor();
    assert.ok(!(await texts(page, ".legend li")).includes("nothing"));
  },
);

scenario("any expression can be asked", "index.html", async (page) => {
  await page.getByRole("link", { name: "Ask" }).click();
  await page.getByLabel("Expression").fill("candle() == wax_candle");
  await page.locator("#chart", { hasText: "yes" }).waitFor();
  await page.reload();
  await settled(page);
  assert.deepEqual(await bars(page), ["no 3/4", "yes 1/4"]);
  await page.getByLabel("Expression").fill("defensive_item(gnome)");
  await page.locator("#shown-call", { hasText: "defensive_item(gnome, false, " }).waitFor();
  assert.ok((await bars(page)).includes("potion of healing 1/8"));
});

scenario(
  "an input that is left alone stays out of the address",
  "rule/adjusted_level.html",
  async (page) => {
    await page.locator("#dials select").first().selectOption({ index: 2 });
    assert.match(page.url(), /monster=/);
    assert.doesNotMatch(page.url(), /hero_level=/);
  },
);

scenario(
  "a choice stays in the address, even if the page opened on it",
  "rule/defensive_rank.html",
  async (page) => {
    const [monster, item] = ["monster", "item"].map((name) =>
      page.getByLabel(name, { exact: true }),
    );
    const [opening, openingItem] = [await monster.inputValue(), await item.inputValue()];
    await monster.selectOption("pestilence");
    await monster.selectOption(opening);
    assert.ok(page.url().endsWith(`#monster=${opening}&item=${openingItem}`), page.url());
  },
);

scenario("a page may show an image that is part of it", "index.html", async (page) => {
  const width = await page.evaluate(async () => {
    const image = new Image();
    image.src = `data:image/svg+xml,<svg xmlns="http://www.w3.org/2000/svg" width="3" height="3"/>`;
    await image.decode();
    return image.width;
  });
  assert.equal(width, 3);
});
