// The site of the sample packs and of a hostile one, opened from disk. `.ci/browser` runs this.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { bars, checkout, listed, search, settled, texts, work, writeSite } from "./support.mjs";

for (const pack of ["crypt", "crypt-hard"]) {
  fs.cpSync(path.join(checkout, "samples", pack), path.join(work, "data", pack), {
    recursive: true,
  });
}
fs.cpSync(path.join(import.meta.dirname, "hostile"), path.join(work, "data/hostile"), {
  recursive: true,
});
const coins = Array.from({ length: 450 }, (_, n) => `coin_${n} = { worth = ${(n * 7) % 450} }`);
fs.mkdirSync(path.join(work, "data/long"));
fs.writeFileSync(
  path.join(work, "data/long/pack.toml"),
  `pack = { name = "long", format = 1 }\ntable.coin.fields.worth = "u16"\n[coin]\n${coins.join("\n")}`,
);
const pebbles = Array.from({ length: 60 }, (_, n) => `pebble_${n} = { age = ${n}, mass = ${n} }`);
fs.mkdirSync(path.join(work, "data/scatter"));
fs.writeFileSync(
  path.join(work, "data/scatter/pack.toml"),
  `pack = { name = "scatter", format = 1 }
table.stone.fields = { age = "u16", mass = "u16" }
[stone]
boulder = { age = 30, mass = 900 }
menhir = { age = 30, mass = 900 }
millstone = { age = 31, mass = 905 }
obelisk = { age = 32, mass = 899 }
${pebbles.join("\n")}`,
);
const { site, url, scenario } = writeSite("data");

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
  await settled(page);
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
    assert.ok(await page.getByText("For depth: 10:").isVisible());
    assert.deepEqual(await texts(page, "#chart .exact"), ["6/11", "2/11", "2/11", "1/11"]);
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

scenario(
  "a plot keeps its labels apart, and names entries that share a point",
  "scatter/stone/index.html#plot=age,mass",
  async (page) => {
    await settled(page);
    const boxes = await page.$$eval(".outlier text", (labels) =>
      labels.map((label) => label.getBoundingClientRect().toJSON()),
    );
    const overlap = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < 12;
    assert.equal(boxes.length, 3);
    assert.ok(boxes.every((a) => boxes.every((b) => a === b || !overlap(a, b))));
    await page.locator("#plot svg a", { hasText: "boulder, menhir" }).dispatchEvent("click");
    assert.deepEqual(await texts(page, "#picked a"), ["boulder", "menhir"]);
  },
);
