// The site in a real browser, opened from disk. `.ci/browser` runs this.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const here = path.dirname(fileURLToPath(import.meta.url));
const work = fs.mkdtempSync(path.join(os.tmpdir(), "statblock-site-"));
const site = path.join(work, "site");

fs.cpSync(path.join(here, "../../../../samples"), path.join(work, "data"), { recursive: true });
fs.cpSync(path.join(here, "hostile"), path.join(work, "data/hostile"), { recursive: true });
const coins = Array.from({ length: 450 }, (_, n) => `coin_${n} = { worth = ${(n * 7) % 450} }`);
fs.mkdirSync(path.join(work, "data/long"));
fs.writeFileSync(
  path.join(work, "data/long/pack.toml"),
  `pack = { name = "long", format = 1 }\ntable.coin.fields.worth = "u16"\n[coin]\n${coins.join("\n")}`,
);
execFileSync(process.env.STATBLOCK, ["doc", "--out", "site"], { cwd: work });

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking"],
});
after(async () => {
  await browser.close();
  fs.rmSync(work, { recursive: true });
});

const url = (address) => `${pathToFileURL(site)}/${address}`;

const faults = [];

async function open(options) {
  const page = await browser.newPage({ offline: true, ...options });
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("requestfailed", (request) => faults.push(request.url()));
  return page;
}

// A new tab costs more than most of these tests.
const desktop = await open({ viewport: { width: 900, height: 600 } });

/** A test that starts on a page, and fails on any script error, missing file or use of the network. */
function scenario(name, address, steps, options) {
  test(name, async () => {
    const page = options ? await open(options) : desktop;
    await page.goto(url(address));
    await steps(page);
    assert.deepEqual(faults.splice(0), []);
  });
}

const texts = (page, selector) => page.locator(selector).allTextContents();
const listed = (page) => texts(page, "#list tbody th");
const bars = (page) =>
  page.$$eval("#chart tr", (rows) =>
    rows.map((row) => `${row.cells[0].textContent} ${row.cells[3].textContent}`),
  );

async function search(page, query) {
  await page.keyboard.press("/");
  await page.keyboard.insertText(query);
  await page.locator("#found p", { hasText: "found" }).waitFor();
}

scenario("search works from the keyboard", "crypt/index.html", async (page) => {
  await search(page, "ghoul");
  assert.deepEqual((await texts(page, "#hits b")).slice(0, 3), ["ghoul", "ghoul", "ghoul lord"]);
  assert.equal(await page.locator("#hits small").first().textContent(), "crypt · monster");
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp", "Enter"]) {
    await page.keyboard.press(key);
  }
  await page.waitForURL(url("crypt_hard/monster/ghoul_lord.html"));
});

scenario("search covers docs, values and rows", "crypt/index.html", async (page) => {
  for (const [query, first] of [
    ["ALWAYS hungry", "ghoul"],
    ["chapter 2", "relic"],
    ["2d4+1", "salve"],
    ["seers lens", "seer's lens"],
    ["rat_lord", "rat king"],
    ["squeak", "greeting"],
    ["kilograms", "mass"],
    ["no such thing", undefined],
  ]) {
    await search(page, query);
    assert.equal((await texts(page, "#hits b"))[0], first, query);
    await page.keyboard.press("Escape");
    assert.ok(await page.locator("#found").isHidden());
  }
});

scenario("a table sorts by value, with blanks last", "crypt/item/index.html", async (page) => {
  const byPrice = ["pebble", "torch", "sling", "salve", "seer's lens", "ember rod", "relic"];
  await page.getByRole("button", { name: "price" }).press("Enter");
  assert.deepEqual(await listed(page), byPrice);
  await page.keyboard.press("Space");
  await page.reload();
  assert.deepEqual(await listed(page), byPrice.toReversed());
  assert.deepEqual(await texts(page, "[aria-sort=descending]"), ["price"]);
  await page.getByRole("button", { name: "effect" }).click();
  assert.deepEqual((await listed(page)).slice(0, 3), ["seer's lens", "salve", "ember rod"]);
});

scenario("a table filters by words and by fields", "crypt/monster/index.html", async (page) => {
  for (const [filter, names] of [
    ["UNDEAD", ["ash ghoul", "ghoul"]],
    ["level >= 4 -traits=undead", ["rat king"]],
    ["size>tiny hp>20 resists:fire", ["ash ghoul"]],
    ["grows_into:rat_king", ["rat"]],
    ['fears="rat king"', ["rat"]],
    ["dragon", []],
  ]) {
    await page.getByLabel("Filter").fill(filter);
    assert.deepEqual(await listed(page), names, filter);
    assert.equal(await page.locator("#count").textContent(), `${names.length} of 5 entries`);
  }
});

scenario(
  "sorting and filtering reach past the page in view",
  "long/coin/page-2.html",
  async (page) => {
    assert.equal((await listed(page))[0], "coin 200");
    await page.getByRole("button", { name: "Next" }).click();
    await page.getByRole("link", { name: "coin 449" }).waitFor();
    assert.deepEqual([(await listed(page))[0], (await listed(page)).length], ["coin 400", 50]);
    await page.getByRole("button", { name: "worth" }).click();
    assert.deepEqual((await listed(page)).slice(0, 2), ["coin 0", "coin 193"]);
    await page.getByLabel("Filter").fill("worth=443");
    assert.deepEqual(await listed(page), ["coin 449"]);
  },
);

scenario("selectors show exact odds", "crypt/rule/supply.html#monster=rat", async (page) => {
  await page.getByLabel("warded").selectOption("no");
  assert.deepEqual(await bars(page), [
    "salve 1/2",
    "torch 1/4",
    "seer's lens 1/6",
    "ember rod 1/12",
  ]);
  await page.getByLabel("warded").press("ArrowDown");
  await page.reload();
  assert.deepEqual(await bars(page), [
    "salve 21/32",
    "torch 21/64",
    "seer's lens 1/96",
    "ember rod 1/192",
  ]);
  await page.goto(url("crypt/rule/supply.html#monster=dragon"));
  await page.locator("#chart", { hasText: "not among those" }).waitFor();
});

scenario(
  "an entry's odds lead to the call that has them",
  "crypt/item/relic.html",
  async (page) => {
    await page.getByRole("link", { name: "2.5%" }).click();
    await page.waitForURL(url("crypt/rule/remains.html#monster=rat_king"));
    assert.deepEqual((await bars(page)).slice(0, 2), ["salve 1/2", "relic 1/40"]);
  },
);

scenario(
  "pages are readable without scripts",
  "long/coin/index.html",
  async (page) => {
    assert.ok(await page.locator("#search").isHidden());
    await page.getByRole("link", { name: "3", exact: true }).click();
    await page.getByRole("link", { name: "coin 449" }).click();
    assert.deepEqual(await texts(page, ".figures dd"), ["443"]);
    await page.goto(url("crypt/rule/treasure.html"));
    assert.ok(await page.getByText("For depth: 5:").isVisible());
    assert.deepEqual(await texts(page, "#chart .exact"), ["3/5", "1/5", "1/10", "1/10"]);
  },
  { javaScriptEnabled: false },
);

scenario(
  "pages fit a phone and follow the theme",
  "index.html",
  async (page) => {
    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const dark = await paper();
    await page.getByLabel("Switch light and dark").click();
    for (const address of [
      "monster/index",
      "monster/rat_king",
      "rule/chest",
      "enum/trait",
      "const/index",
    ]) {
      await page.goto(url(`crypt/${address}.html`));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, address);
      assert.notEqual(await paper(), dark);
    }
  },
  { viewport: { width: 360, height: 700 }, colorScheme: "dark" },
);

scenario("hostile text stays text", "index.html", async (page) => {
  const markup = "<img src=x onerror='window.injected = 1'>";
  const assertHarmless = async () => {
    const selector = "img, body script, [onmouseover], [onfocus], [href^=javascript]";
    const found = await page.evaluate(
      (it) => window.injected ?? document.querySelectorAll(it).length,
      selector,
    );
    assert.equal(found, 0, page.url());
  };
  await search(page, "injected");
  assert.ok((await texts(page, "#hits b")).includes(markup));
  await assertHarmless();

  const files = fs.readdirSync(site, { recursive: true });
  const isRedirect = (file) => path.basename(file).startsWith("nul-");
  const pages = files.filter((file) => /^aux-.*html$/.test(file) && !isRedirect(file));
  const seen = [];
  for (const file of pages) {
    await page.goto(url(`${file}#sort=mood&filter=${encodeURIComponent(`-x"${markup}"`)}`));
    await assertHarmless();
    seen.push(...(await texts(page, "h1, #list tbody th, #chart th, option")));
  }
  // As a heading, a row and two options.
  assert.ok(seen.filter((text) => text === markup).length >= 4);

  await page.goto(url(files.find(isRedirect)));
  await page.waitForURL(/\/con-/);
  assert.equal(
    await page.locator("h1").textContent(),
    "</title><script>window.injected = 1</script>",
  );
});
