/** @file Plays the page in a real browser. */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { COINS, load, press, SLOW, says, square, tap, type } from "./player.js";
import { startTests } from "./session.js";

const { url, onPage, onServer } = await startTests();

onPage("cover is won by clicking", "cover", async (page) => {
  await says(page, "outlook", "388 solutions");
  await tap(page, "a1");
  await says(page, "status", "42 squares uncovered");
  assert.equal(await page.getByRole("gridcell", { name: "uncovered" }).count(), 42);
  await tap(page, "g1 f4 d7 d1");
  await says(page, "status", "Solved");
});

onPage("pieces are dragged on, about and off the board", "cover", async (page) => {
  await page.getByRole("button", { name: "bishop, 1 left" }).dragTo(square(page, "a1"));
  await says(page, "outlook", "12 solutions from here");
  await square(page, "a1").dragTo(square(page, "d4"));
  await page.getByRole("gridcell", { name: "d4, white bishop" }).waitFor();
  await square(page, "d4").dragTo(page.locator("#title"));
  await says(page, "status", "64 squares");
});

onPage("a blocked line is drawn and told", "cover?placed=Qa1", async (page) => {
  await press(page, "bishop, 1 left");
  await tap(page, "c1");
  await says(page, "notes", "The bishop on c1 hides d1, e1, f1, g1 and h1 from the queen on a1.");
  await page.getByRole("gridcell", { name: "c1, white bishop, blocks a line" }).waitFor();
  assert.equal(await page.locator(".lines .blocked").count(), 1);
});

onPage("a hint is taken, undone and redone across a reload", "cover", async (page) => {
  await press(page, "Hint");
  await page.getByRole("gridcell", { name: "hint" }).click();
  await says(page, "outlook", "from here");
  const address = page.url();
  assert.match(address, /placed=[QB][a-h][1-8]/);
  await page.reload();
  await says(page, "outlook", "from here");
  await press(page, "Undo");
  await says(page, "outlook", "388 solutions in all");
  await press(page, "Redo");
  await says(page, "outlook", "from here");
  assert.equal(page.url(), address);
});

onPage("the puzzle is changed, and a new one generated", "cover", async (page) => {
  await page.getByLabel("Army").fill("5 queens");
  await page.keyboard.press("Enter");
  await says(page, "outlook", "4,860");
  await page.getByRole("checkbox", { name: "Peaceful" }).click();
  await says(page, "outlook", "728");
  await press(page, "Easy");
  await says(page, "outlook", /^1 solution, graded/);
  await press(page, "Solve");
  await says(page, "status", "Solved");
});

onServer("a choice that is refused is taken back", "cover?army=5Q", async (page) => {
  await page.route("**/act", (route) => route.abort());
  await page.getByRole("checkbox", { name: "Peaceful" }).click();
  await says(page, "toast", "the playground does not answer");
  assert.equal(await page.getByRole("checkbox", { name: "Peaceful" }).isChecked(), false);
});

onPage("cover is won by the keyboard alone", "cover?army=Q+R&size=4x3", async (page) => {
  while (!(await square(page, "a4").evaluate((cell) => cell.matches(":focus"))))
    await type(page, "Tab");
  await type(page, "Enter");
  await page.getByRole("gridcell", { name: "a4, white queen" }).waitFor();
  await type(page, "u 2 ArrowDown ArrowDown ArrowDown Space Delete ArrowRight Space");
  await type(page, "ArrowUp ArrowUp Enter");
  await says(page, "status", "Solved");
  assert.match(page.url(), /placed=Rb1,Qb3/);
});

onPage("swap is won by clicking on its hints", "swap", async (page) => {
  await says(page, "outlook", "36 moves left");
  await tap(page, "a1 c3");
  await says(page, "notes", "attacked by the black bishop on e1");
  for (let made = 1; made <= 36; made++) {
    await type(page, "h");
    await page.getByRole("gridcell", { name: "hint" }).click();
    await says(page, "status", `${made} move`);
  }
  await says(page, "status", "Solved in 36 moves");
});

onPage("a swap is played back until the player steps in", "swap", async (page) => {
  await page.getByLabel("The classics").selectOption("guarini");
  await says(page, "outlook", "16 moves left");
  await press(page, "Play it out");
  await page.locator("#moves li").nth(1).waitFor();
  await press(page, "Start again");
  await says(page, "status", /^0 moves/);
  await page.waitForTimeout(1000);
  await says(page, "status", /^0 moves/);
});

onPage("coins are won in each role", `coins?${COINS}`, async (page) => {
  await press(page, "Section 5");
  await says(page, "notes", "Section 5 holds 17 heads");
  await tap(page, "b8");
  await says(page, "notes", "Coin 1 is wrong");
  await press(page, "Undo");
  await tap(page, "a4");
  await says(page, "status", "Free");
  await page.getByLabel("Second prisoner").click();
  await says(page, "status", "?");
  await tap(page, "d6");
  await says(page, "status", "Free");
  await page.getByLabel("Warden").click();
  await press(page, "Hide the key");
  await tap(page, "h1");
  await press(page, "Show me");
  await says(page, "notes", "The board now reads 63");
});

onPage("each view keeps its game", "cover?placed=Qa1", async (page) => {
  await page.getByRole("link", { name: "Coins" }).click();
  await says(page, "title", "prisoner");
  await page.getByRole("link", { name: "Cover" }).click();
  await says(page, "status", "42 squares");
});

onPage("nonsense stays text, and the game goes on", "cover?<i>x=1", async (page) => {
  await says(page, "toast", "'<i>x' is not a part of this game");
  await page.getByText("Copy, paste or save").click();
  for (const view of ["Cover", "Swap", "Coins"]) {
    await page.getByRole("link", { name: view }).click();
    await page.locator("nav [aria-current]", { hasText: view }).waitFor();
    const address = page.url();
    await load(page, "<i>nonsense</i>");
    await says(page, "position-fault", /./);
    assert.equal(await page.locator("i").count(), 0);
    assert.equal(page.url(), address);
  }
  await load(page, "1".repeat(70_000));
  await says(page, "position-fault", "longer than the limit");
  await load(page, "H T\nT T");
  await square(page, "c1").waitFor({ state: "detached" });
});

onPage(
  "a position is copied and pasted, and a picture saved",
  "cover?placed=Qd4",
  async (page) => {
    await page.getByText("Copy, paste or save").click();
    await press(page, "Copy");
    await says(page, "toast", "copied");
    await press(page, "Start again");
    await says(page, "status", "64 squares");
    await type(page, "ControlOrMeta+v");
    await says(page, "status", "36 squares");
    const [saved] = await Promise.all([page.waitForEvent("download"), press(page, "Save PNG")]);
    assert.equal(saved.suggestedFilename(), "sixtyfour-cover.png");
    assert.equal((await readFile(await saved.path())).toString("latin1", 1, 4), "PNG");
  },
  { permissions: ["clipboard-write"] },
);

onServer("a slow count shows that it works, and is cancelled by a move", SLOW, async (page) => {
  await page.locator("#outlook[aria-busy=true]").waitFor();
  const [cancelled] = await Promise.all([page.waitForEvent("requestfailed"), tap(page, "a1")]);
  assert.match(cancelled.url(), /outlook$/);
  await page.getByRole("gridcell", { name: "a1, white queen" }).waitFor();
});

onServer("a slow count is stopped by Escape", SLOW, async (page) => {
  await page.locator("#outlook[aria-busy=true]").waitFor();
  await Promise.all([page.waitForEvent("requestfailed"), type(page, "Escape")]);
  await says(page, "outlook", "the search was stopped");
});

onPage("an address that names no view is told so", "swop?moves=a2-b3", async (page) => {
  await says(page, "toast", "must begin with one of #cover, #swap, #coins");
  await page.goto(`${url}#Swap?moves=a2-b3`);
  await says(page, "status", "1 move made");
});

onPage(
  "every view fits a dark phone, and answers to touch",
  "cover",
  async (page) => {
    await square(page, "a1").tap();
    await says(page, "status", "42 squares");
    for (const view of ["Swap", "Coins", "Cover"]) {
      await page.getByRole("link", { name: view }).tap();
      await page.locator("nav [aria-current]", { hasText: view }).waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
    }
    await press(page, "Easy");
    await page.waitForFunction(
      () => Number(document.getElementById("board")?.getBoundingClientRect().top) >= 0,
    );
    const paper = () =>
      page.evaluate(() => getComputedStyle(document.documentElement).backgroundColor);
    const dark = await paper();
    await press(page, "Dark colours");
    assert.notEqual(await paper(), dark);
  },
  { viewport: { width: 360, height: 700 }, hasTouch: true, colorScheme: "dark" },
);
