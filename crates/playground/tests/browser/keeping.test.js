/** @file The page loses nothing: not typed text, not the tool in hand, and not the game. */

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  button,
  COINS,
  enter,
  load,
  press,
  says,
  square,
  tap,
  type,
  unfold,
  visit,
} from "./player.js";
import { startTests } from "./session.js";

const { url, onPage, onServer } = await startTests();

onPage(
  "typed text outlives taps and roles, until it is discarded",
  `coins?${COINS}`,
  async (page) => {
    await unfold(page);
    await page.locator("#position").fill("11/0");
    await tap(page, "a4");
    await page.getByLabel("Warden").click();
    await says(page, "title", "warden");
    assert.equal(await page.locator("#position").inputValue(), "11/0");
    await press(page, "Discard my text");
    assert.match(await page.locator("#position").inputValue(), /^11010010\//);
  },
);

onPage("a mistyped army keeps its error until it is mended", "cover", async (page) => {
  await page.getByLabel("Army").fill("4 quens");
  await type(page, "Enter");
  await says(page, "army-fault", "quens");
  await tap(page, "a1");
  await says(page, "status", "42 squares");
  await says(page, "army-fault", "quens");
  assert.equal(await page.getByLabel("Army").inputValue(), "4 quens");
  await page.getByLabel("Army").fill("5 queens");
  await type(page, "Enter");
  await page.locator("#army-fault:empty").waitFor({ state: "attached" });
});

onServer(
  "Enter sends a field again that was refused, or whose request failed",
  "cover",
  async (page) => {
    await page.route("**/act", (route) => route.fulfill({ status: 400, body: "no" }), { times: 1 });
    await enter(page, "Army", "5Q");
    await says(page, "army-fault", "no");
    await page.route("**/act", (route) => route.abort(), { times: 1 });
    await type(page, "Enter");
    await says(page, "toast", "Nothing has changed");
    assert.equal(await page.locator("#army-fault").textContent(), "");
    await type(page, "Enter");
    await says(page, "task", "5 queens");
    assert.equal(await page.locator("#toast p").count(), 0);
  },
);

onPage("a field is sent when it is left", "cover", async (page) => {
  await page.getByLabel("Army").fill("5Q");
  await type(page, "Tab");
  await says(page, "task", "5 queens");
});

onPage("a position that the army cannot make brings its own", "cover", async (page) => {
  await unfold(page);
  await load(page, "Q7/4Q3/7Q/5Q2/2Q5/6Q1/1Q6/3Q4 w - - 0 1");
  await says(page, "status", "Solved");
  await says(page, "notes", "The army is now 8Q, and was 4Q+B.");
  await press(page, "Make it 8Q+B");
  await says(page, "notes", "a bishop must still be placed");
});

onPage("undo keeps the tool in hand and the set-up mode", "cover", async (page) => {
  await press(page, "Walls");
  await tap(page, "a1 b1");
  await says(page, "status", "62 squares");
  await press(page, "Undo");
  await says(page, "status", "63 squares");
  assert.equal(await button(page, "Walls").getAttribute("aria-pressed"), "true");
  await visit(page, "Swap");
  await press(page, "Set up a position");
  await tap(page, "a1 c1");
  await says(page, "status", "from your set-up");
  await press(page, "Undo");
  await says(page, "status", /made$/);
  assert.equal(await button(page, "Set up a position").getAttribute("aria-pressed"), "true");
});

onPage("a side effect is told, and undone from its note", "cover?placed=Qa1,Qh8", async (page) => {
  await page.getByLabel("Size").fill("6");
  await type(page, "Enter");
  await says(page, "notes", "The piece Qh8 was removed.");
  await press(page, "Undo that");
  await page.getByRole("gridcell", { name: "h8, white queen" }).waitFor();
});

onPage("Back leads to the present game of a view", "cover", async (page) => {
  await visit(page, "Swap");
  await visit(page, "Cover");
  await tap(page, "a1");
  await says(page, "status", "42 squares");
  await page.goBack();
  await says(page, "title", "bishops");
  await page.goBack();
  await says(page, "status", "42 squares");
  assert.match(page.url(), /placed=Qa1/);
});

onPage(
  "a link ends in no dot, and one that lost its dots is refused",
  "swap?start=N.n/.../...",
  async (page) => {
    await unfold(page);
    await press(page, "Copy link");
    await says(page, "toast", "The link is copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(link, `${url}#swap?start=N.n/.../..%2E`);
    await page.reload();
    await square(page, "c3").waitFor();
    await page.goto(`${url}#swap?start=N.n/.../`);
    await says(page, "toast", "the link was cut short");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

onPage(
  "a paste replaces the position in its box",
  "cover?placed=Qd4",
  async (page) => {
    await page.evaluate(() => navigator.clipboard.writeText("8/8/8/8/8/8/8/Q7"));
    await unfold(page);
    await page.locator("#position").click();
    await type(page, "ControlOrMeta+v");
    await press(page, "Load");
    await says(page, "status", "42 squares");
  },
  { permissions: ["clipboard-write"] },
);

onPage("a double click does what one click does", "cover", async (page) => {
  await square(page, "a1").dblclick({ delay: 80 });
  await tap(page, "g1");
  await page.waitForURL(/placed=Qa1,Qg1/);
  await visit(page, "Swap");
  await button(page, "Play it out").dblclick({ delay: 200 });
  await says(page, "status", /^[3-9] moves/);
});

onPage("a new puzzle takes the keyboard, shows its grade and has a next", "cover", async (page) => {
  await press(page, "Easy");
  await says(page, "title", "easy");
  await page.locator("#board .square:focus").waitFor();
  await press(page, "Solve");
  await press(page, "Next puzzle");
  await says(page, "status", "uncovered");
  await page.locator("#board .square:focus").waitFor();
});

const FOUR = "1101/0111/0010/1101";

/** What is run, and what the address must then hold, whether it printed words or JSON. */
const PRINTED = {
  Cover: {
    "cover --pieces 4Q+B": /army=4Q\+B&placed=(\w+,){4}\w+&size=8x8/,
    "cover --bishops 2 --board 3 --best": /placed=B\w+,B\w+&size=3x3/,
    "cover --fewest queen --board 5": /placed=(Q\w+,){2}Q\w+&size=5x5/,
    "check Qa1,Bc1": /placed=Qa1,Bc1/,
    "generate cover --seed 1": /army=R\+3N&given=\.R\.{6}\/[^&]*(&grade=medium)?&size/,
  },
  Swap: {
    swap: /moves=e3-d2(,\w\d-\w\d){35}&start=B\.\.\.b/,
    "swap --puzzle guarini --steps": /moves=(\w\d-\w\d,?){16}&rules=allow-attacks&start=n\.n/,
    "swap --hint --at B...b/B...b/B...b/..B.b": /\?at=[^&]*\/\.\.B\.b&start=B/,
    "swap --alternate --board 4x7": /moves=(\w\d-\w\d,?){24}&rules=alternate&start=B\.{5}b/,
    "swap --check a2-b3": /moves=a2-b3&|at=B...b\/BB..b/,
    "generate swap --seed 1": /\?start=\.\.\.BB/,
    "swap --puzzle black-knight": /goal=.*moves=/,
  },
  Coins: {
    [`coins explain ${FOUR} --key 9 --convention xor`]: /board=1101\/0111\/0010.*=xor&key=9/,
    [`coins read ${FOUR}`]: /board=1101\/0111\/0010.*=sections/,
    [`coins flip ${FOUR} --key 9 --convention xor`]: /(0011\/1101|choice=11)&convention=xor/,
    "generate coins --seed 1 --board 4": /board=0101\/0111\/0010\/1010&convention=sections&key=3/,
  },
};

for (const [view, commands] of Object.entries(PRINTED)) {
  onPage(`what the command prints is pasted into ${view}`, view, async (page) => {
    await unfold(page);
    const start = page.url();
    for (const [command, address] of Object.entries(commands)) {
      for (const flags of [[], ["--json"]]) {
        const words = [...command.split(" "), ...flags];
        await load(page, spawnSync(`${process.env.SIXTYFOUR}`, words).stdout.toString());
        await page.locator("#position:not(.edited), #position[aria-invalid]").waitFor();
        assert.equal(await page.locator("#position-fault").textContent(), "", words.join(" "));
        assert.match(page.url(), address, words.join(" "));
        await press(page, "Undo");
        await page.waitForURL((now) => now.href === start);
      }
    }
  });
}

onServer("a tab that fails changes nothing", "cover?placed=Qa1", async (page) => {
  const address = page.url();
  await page.route("**/api/**", (route) => route.abort());
  await page.getByRole("link", { name: "Swap" }).click();
  await says(page, "toast", "Nothing has changed");
  assert.equal(page.url(), address);
  await page.unroute("**/api/**");
  await tap(page, "g1");
  await page.waitForURL(/#cover.*placed=Qa1,Qg1/);
  await visit(page, "Swap");
});

onServer("a playback ends at a move that fails", "swap", async (page) => {
  await press(page, "Play it out");
  await page.locator("#moves li").first().waitFor();
  await page.route("**/act", (route) => route.abort(), { times: 1 });
  await says(page, "toast", "does not answer");
  await page.locator("#busy").waitFor({ state: "hidden" });
  const address = page.url();
  await page.waitForTimeout(1500);
  assert.equal(page.url(), address);
  await says(page, "toast", "does not answer");
});

onServer("a server that hangs is waited for, and then given up", "cover", async (page) => {
  await page.route("**/act", () => {}, { times: 1 });
  await tap(page, "a1 g1");
  await says(page, "toast", "Waiting for an answer");
  await says(page, "toast", "Nothing has changed");
  await tap(page, "d4");
  await page.waitForURL(/placed=Qd4&/);
});
