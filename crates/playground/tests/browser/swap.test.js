/** @file Setting up, pasting and copying an exchange. */

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { CLIPBOARD, copied, load, press, says, tap, unfold } from "./player.js";
import { startTests } from "./session.js";

const { onPage } = await startTests();

/** @type {(page: Page, list: string) => Promise<void>} */
async function play(page, list) {
  await page.getByLabel("Paste or type moves").fill(list);
  await press(page, "Play moves");
}

onPage("Start again goes back to the set-up and its side to move", "swap", async (page) => {
  await press(page, "Set up a position");
  await tap(page, "a1 b2");
  await page.getByLabel("To move").selectOption("black");
  await page.waitForURL(/at=.*turn=black/);
  const setUp = page.url();
  await press(page, "Move");
  await tap(page, "e3 d2");
  await says(page, "status", "1 move made");
  await press(page, "Start again");
  await says(page, "status", "0 moves made from your set-up");
  assert.equal(page.url(), setUp);
  await press(page, "Go to the puzzle's own start");
  await says(page, "status", /0 moves made$/);
});

onPage("a mirrored position is asked about, and its box then follows", "swap", async (page) => {
  await unfold(page);
  const box = page.locator("#position");
  const upright = "B...b/BB..b/....b/B...b";
  for (const [text, answer] of /** @type {const} */ ([
    ["b...B/b..BB/b..../b...B", "Mirror left and right"],
    ["B.BB/..B./..../..../bbbb", "Its top is the left side"],
  ])) {
    await load(page, text);
    await says(page, "notes", "Which way up is it?");
    await says(page, "outlook", "36 moves left");
    assert.equal(await box.inputValue(), text);
    await press(page, answer);
    await says(page, "outlook", "35 moves left");
    await page.locator("#position:not(.edited)").waitFor();
    assert.ok(page.url().includes(`at=${await box.inputValue()}&`));
    await press(page, "Undo");
  }
  await load(page, upright);
  await says(page, "outlook", "35 moves left");
  await press(page, "Mirror left and right");
  await page.waitForURL(/at=b\.\.\.B/);
  await page.getByLabel("The classics").selectOption("knights");
  await says(page, "title", "knights");
  await load(page, "Nnnnn/NNnnn/NN.nn/NNNnn/NNNNn");
  await says(page, "notes", "Which way up is it?");
});

onPage(
  "the first illegal move of a list is named by its number there",
  "swap?moves=a2-b3,e3-d2",
  async (page) => {
    for (const [list, fault] of /** @type {const} */ ([
      ["b3-a2 a1-a2 e1-e2", "from the present position, move 2, a1-a2, is illegal"],
      ["a2-b3 e3-d2 b3-b4 e1-e2", "from the start of your game, move 3, b3-b4, is illegal"],
      ["1. a2-b3 2. e3-d2 3. Be4", "move 3 cannot be played"],
      ["b3-a2 a1-a2 e1", "move 2, a1-a2, is illegal"],
    ])) {
      await play(page, list);
      await says(page, "moves-fault", fault);
    }
    await page.goto(page.url().replace(/#.*/, "#swap?at=B...b/BB..b/....b/B...b"));
    await says(page, "status", "from your set-up");
    await unfold(page);
    await load(page, "a2-b3 e3-d2 b3-b4");
    await says(page, "position-fault", "from the puzzle's own start, move 3, b3-b4, is illegal");
  },
);

onPage(
  "moves are pasted and copied beside their list",
  "swap",
  async (page) => {
    await play(page, "a2-b3 e3-d2");
    await says(page, "status", "2 moves made");
    const list = await copied(page, "Copy moves");
    assert.equal(list, "1. a2-b3 2. e3-d2");
    await press(page, "Start again");
    await says(page, "status", "0 moves made");
    await play(page, list);
    await says(page, "status", "2 moves made");
    await page.locator("#move-list:not(.edited)").waitFor();
  },
  CLIPBOARD,
);

onPage("each classic states its goal", "swap?moves=a2-b3", async (page) => {
  for (const label of await page.locator("#preset option:enabled").allTextContents()) {
    await page.getByLabel("The classics").selectOption({ label });
    await says(page, "title", label);
    const goal = label === "The black knight" ? "a black knight on f1" : "colours change places";
    await says(page, "task", goal);
  }
});
