// A player's everyday jobs, on the bestiary's site opened from disk.

import assert from "node:assert/strict";
import path from "node:path";
import {
  PHONE,
  bars,
  checkout,
  focused,
  listed,
  search,
  settled,
  texts,
  writeSite,
} from "./support.mjs";

const { url, scenario } = writeSite(path.join(checkout, "data"));

scenario("search puts an entry first, by any of its names", "nethack/index.html", async (page) => {
  for (const [query, first] of [
    ["gnome lord", "gnome leader"],
    ["lord gnome", "gnome leader"],
    ["gnome king", "gnome ruler"],
    ["gnome ladies", "gnome leader"],
    ["healing potion", "potion of healing"],
    ["potions of healing", "potion of healing"],
    ["knives", "knife"],
    ["digging wa", "wand of digging"],
    ["starting inventory", "starting inventory"],
    ["omega phantom", "phantom"],
    ["phantom monster", "phantom"],
    ["nethack gnome", "gnome"],
    ["kirin", "ki-rin"],
    ["gnome lrod", "gnome leader"],
  ]) {
    await search(page, query);
    assert.equal((await texts(page, "#hits b"))[0], first, query);
    await page.keyboard.press("Escape");
  }
});

scenario("Enter waits for the search index", "nethack/index.html", async (page) => {
  // All in one task, so that the index can't have loaded.
  await page.$eval("#search", (input) => {
    input.focus();
    input.value = "gnome lord";
    input.dispatchEvent(new Event("input"));
    input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  });
  await page.waitForURL(url("nethack/monster/gnome_leader.html"));
});

scenario("an item tells its real chances", "nethack/item/potion_of_healing.html", async (page) => {
  assert.deepEqual((await texts(page, ".sources thead th")).slice(0, 4), [
    "Source",
    "Circumstances",
    "Chance",
    "How many",
  ]);
  assert.deepEqual([...new Set(await texts(page, ".sources tbody th"))], ["starting inventory"]);
  const chances = (await texts(page, ".chance a")).map(parseFloat);
  assert.deepEqual(
    chances,
    chances.toSorted((a, b) => b - a),
  );
  const row = page.locator(".sources tr", {
    has: page.getByRole("link", { name: "gnome", exact: true }),
  });
  assert.equal(await row.locator(".chance").textContent(), "0.25% 1 in 400");
  await row.locator(".chance a").click();
  await settled(page);
  assert.ok((await bars(page)).includes("potion of healing 1/400"));
  await page.goto(url("nethack/item/dart.html"));
  assert.equal((await texts(page, ".quantity"))[0], "3 to 14");
});

scenario("a monster says what it carries", "nethack/monster/gnome.html", async (page) => {
  const carried = page.locator(".yield", { hasText: "starting inventory" });
  const dart = carried.locator("tr", { hasText: "dart" });
  assert.deepEqual(await texts(dart, "td"), ["7.14% 1 in 14", "3 to 14"]);
  assert.doesNotMatch(await page.locator("main").innerText(), /monster\.|unicorn|\.toml/);
  assert.doesNotMatch(await page.locator(".top nav").innerText(), /enums|structs|checks/i);
});

scenario("no fraction is broken", "nethack/rule/starting_inventory.html", async (page) => {
  await settled(page);
  const lines = await page.$$eval(".exact", (cells) =>
    cells.map((cell) => {
      const range = new Range();
      range.selectNodeContents(cell);
      return range.getClientRects().length;
    }),
  );
  assert.equal(Math.max(...lines), 1);
});

scenario("what is folded away opens", "nethack/monster/gnome.html", async (page) => {
  await page.getByText("What the fields mean").click();
  assert.ok(await page.getByText("Armor class; lower is better.").isVisible());
  await page.goto(url("nethack/rule/has_hands.html"));
  const more = page.locator(".more").first();
  assert.ok(await more.locator("a").first().isHidden());
  await more.locator("summary").click();
  assert.ok(await more.locator("a").first().isVisible());
});

scenario(
  "real inputs can be chosen",
  "nethack/rule/starting_inventory.html#monster=gnome",
  async (page) => {
    const has = async (bar) => assert.ok((await bars(page)).includes(bar), bar);
    await settled(page);
    await has("dart × 3 to 14 1/14");
    await has("tallow candle 1/80");
    await page.getByLabel("creating mines level").selectOption("yes");
    await page.reload();
    await settled(page);
    await has("tallow candle 3/80");
    await page.getByLabel("square lit").selectOption("no");
    await has("tallow candle 3/80");
    await page.getByLabel("square lit").selectOption("yes");
    await page.getByLabel("creating mines level").selectOption("no");
    await page.getByLabel("level", { exact: true }).selectOption("20");
    await has("potion of healing 1/20");
    assert.ok((await page.locator("#curve .series-0 circle").count()) >= 6);
    await page.getByLabel("monster", { exact: true }).selectOption("jackal");
    assert.deepEqual(await bars(page), ["nothing 1/1"]);
  },
);

scenario("a rule draws a curve over a number", "nethack/rule/court_gnome.html", async (page) => {
  await settled(page);
  assert.deepEqual((await texts(page, ".legend li")).toSorted(), [
    "gnome",
    "gnome leader",
    "gnome ruler",
    "gnomish wizard",
  ]);
  await page.goto(url("nethack/rule/growth_threshold.html"));
  await settled(page);
  assert.ok((await texts(page, "#curve circle title")).includes("level 7: 56"));
});

scenario("a filter takes what people type", "nethack/monster/index.html", async (page) => {
  const filter = async (text) => {
    await page.getByLabel("Filter").fill(text);
    assert.deepEqual(await texts(page, ".terms .fault"), [], text);
    const count = await page.locator("#count").textContent();
    // The last rows are drawn after a pause in typing.
    await page.waitForFunction(
      (rows) => document.querySelectorAll("#list tbody tr").length === rows,
      parseInt(count),
    );
    return [count, ...(await listed(page))];
  };
  const [, ...all] = await filter("");
  const four = await filter("difficulty=4");
  assert.ok(four.includes("gnome leader") && four.length < 10 && all.includes("gnome"));
  for (const text of [
    "difficulty:4",
    "difficulty: 4",
    "difficulty==4",
    "Difficulty = 4",
    "-difficulty!=4",
  ]) {
    assert.deepEqual(await filter(text), four, text);
  }
  const total = Number(four[0].split(" ")[2]);
  assert.equal(
    (await filter("difficulty!=4"))[0],
    `${total - four.length + 1} of ${total} entries`,
  );
  assert.deepEqual((await filter("grows into:gnome")).slice(1), ["gnome", "gnome leader"]);
  assert.deepEqual((await filter("grows into: gnome leader level>0")).slice(1), ["gnome"]);
  assert.deepEqual(await filter("-traits:likes gems"), await filter('-traits:"likes gems"'));
  const childless = await filter("grows_into=none");
  assert.ok(childless.includes("gnome ruler") && !childless.includes("gnome"));
  assert.deepEqual(await filter("no grows into"), childless);
  const living = await filter("not undead");
  assert.ok(living.includes("gnome") && !living.includes("ghost"));
  assert.deepEqual(await filter("not difficulty!=4"), four);
  const fierce = await filter("attacks>2");
  assert.ok(fierce.includes("gold dragon") && !fierce.includes("gnome"));
  assert.ok((await filter("glyph=k")).includes("kobold leader"));
  assert.ok(!(await filter("glyph=K")).includes("kobold leader"));
  assert.deepEqual(await filter("difficulty>4, level<5"), await filter("difficulty>4 level<5"));
  assert.deepEqual(
    (await texts(page, ".terms li")).map((it) => it.split(" (")[0]),
    ["difficulty is above 4", "level is below 5"],
  );

  for (const table of ["nethack/monster", "nethack/item", "omega/monster", "omega/item"]) {
    await page.goto(url(`${table}/index.html`));
    const example = (await page.getByLabel("Filter").getAttribute("placeholder")).split("like ")[1];
    assert.ok((await filter(example)).length > 1, example);
  }
});

scenario("a filter says what is wrong with it", "nethack/monster/index.html", async (page) => {
  for (const [text, reason] of [
    ["weight>1,000", "“1,000” could be two numbers. Write it without a comma."],
    ["dificulty>5", "There is no field “dificulty”. Did you mean “difficulty”?"],
    ["level>high", "level is a number, and “high” is not."],
    ["size>tinny", "size has no value “tinny”. Did you mean “tiny”?"],
    ["traits>many", "traits is compared by how many it has"],
    ["glyph>3", "glyph has no order."],
    ["traits=undaed", "which none does. Did you mean “undead”?"],
    ["level>", "needs a value"],
    ["gnome or jackal", "There is no “or”"],
  ]) {
    await page.getByLabel("Filter").fill(text);
    assert.ok((await page.locator(".terms").textContent()).includes(reason), text);
  }
});

scenario("a plot names its outliers", "nethack/monster/index.html", async (page) => {
  await page.getByRole("button", { name: "Plot" }).click();
  await page.getByLabel("Across", { exact: true }).selectOption("level");
  await page.getByLabel("Up", { exact: true }).selectOption("weight");
  await page.reload();
  assert.ok((await texts(page, "#plot .note a")).includes("gold dragon"));
  await page.getByLabel("Filter").fill("class=gnome");
  assert.match(await page.locator("#plot .note").first().textContent(), /^4 entries/);
});

scenario(
  "the view survives the skip link, Back and reload",
  "nethack/item/index.html#filter=price%3E0&sort=weight",
  async (page) => {
    const address = page.url();
    await settled(page);
    await page.keyboard.press("Tab");
    await page.keyboard.press("Enter");
    assert.deepEqual([page.url(), await focused(page)], [address, (await listed(page))[0]]);
    await page.keyboard.press("Shift+Tab");
    assert.equal(await focused(page), "weight");
    await page.keyboard.press("Home");
    await page.keyboard.press("Tab");
    assert.equal(await focused(page), (await listed(page))[0]);

    const link = page.locator("#list tbody th a").nth(50);
    const place = async () => [
      await focused(page),
      await page.$eval(".sheet", (it) => [it.scrollTop, scrollY]),
    ];
    await link.focus();
    const before = await place();
    assert.ok(before[1][0] > 500);
    await page.keyboard.press("Enter");
    await page.locator(".block").waitFor();
    for (const step of ["goBack", "reload"]) {
      await page[step]();
      await settled(page);
      assert.deepEqual(await place(), before, step);
    }
  },
);

scenario(
  "a phone shows the sorted column and every section",
  "nethack/monster/index.html#sort=nutrition",
  async (page) => {
    for (const selector of ["[aria-sort]", ".top nav a:text('rules')"]) {
      const { x, width } = await page.locator(selector).boundingBox();
      assert.ok(x >= 0 && x + width <= PHONE.viewport.width, selector);
    }
    for (const address of [
      "item/dart.html",
      "rule/starting_inventory.html",
      "monster/index.html#plot=level,ac",
    ]) {
      await page.goto(url(`nethack/${address}`));
      await settled(page);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, address);
    }
  },
  PHONE,
);

scenario("words say what they mean", "nethack/monster/gnome_leader.html", async (page) => {
  assert.equal(await page.title(), "gnome leader · NetHack");
  assert.deepEqual(await texts(page, ".trail div span"), [
    "Previous by name: gnome",
    "Next by name: gnome ruler",
  ]);
  assert.ok(
    (await texts(page, ".facts dt")).includes(
      "Each monster that has gnome leader under “grows into”",
    ),
  );
});
