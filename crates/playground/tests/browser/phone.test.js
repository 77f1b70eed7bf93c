/** @file The page on small screens. */

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { COINS, load, press, says, tap, unfold, visit } from "./player.js";
import { startTests } from "./session.js";

const { onPage } = await startTests();

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

/** Waits until the task, the figures, the board and the first note are all wholly on the screen. */
function allInSight(/** @type {Page} */ page) {
  return page.waitForFunction(() =>
    ["#task", "#status", "#outlook", "#board", "#notes p"].every((selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box && box.top >= 0 && box.bottom <= innerHeight;
    }),
  );
}

onPage(
  "the instruction, the hint and the verdict are in sight with the board",
  `coins?${COINS}`,
  async (page) => {
    await allInSight(page);
    const number = page.locator(".corner").first();
    const height = await number.evaluate((corner) => getComputedStyle(corner).fontSize);
    assert.ok(Number.parseFloat(height) >= 11, height);
    await tap(page, "b8");
    await says(page, "notes", "is wrong");
    await allInSight(page);
    for (const view of ["Coins", "Swap", "Cover"]) {
      await visit(page, view);
      await press(page, "Hint");
      await page.locator("#notes .hint").waitFor();
      await allInSight(page);
    }
    await unfold(page);
    await load(page, "Qa1");
    await says(page, "status", "42 squares");
    await allInSight(page);
  },
  PHONE,
);

onPage(
  "a hint's long reasons wait behind Why",
  "cover?army=3B+2N&given=.%23%23....%23/...%23B.%23./%23......./.N.B%23.../......%23./...%23...%23/.....%23.%23/%23.....%23.",
  async (page) => {
    await press(page, "Hint");
    await says(page, "notes", "Press Hint again");
    await press(page, "Hint");
    await says(page, "notes", "Place a bishop on g6.");
    await allInSight(page);
    await page.getByText("Why", { exact: true }).click();
    await page.getByText("Only a bishop on g6 can cover e8").waitFor();
  },
  PHONE,
);

onPage(
  "no word of a figure is broken at 320 pixels",
  "cover?placed=Qa1,Qg1,Qf4,Qd7,Bd1",
  async (page) => {
    const lines = await page.locator("#status span").evaluate(({ firstChild, textContent }) => {
      const word = new Range();
      word.selectNodeContents(/** @type {Node} */ (firstChild));
      word.setStart(word.startContainer, textContent.indexOf("uncovered"));
      return word.getClientRects().length;
    });
    assert.equal(lines, 1);
  },
  { ...PHONE, viewport: { width: 320, height: 568 } },
);

onPage(
  "nothing scrolls sideways at 320 pixels, even with text twice as large",
  "cover",
  async (page) => {
    await unfold(page);
    await page.getByText("Keys", { exact: true }).click();
    for (const size of ["", "30px"]) {
      await page.evaluate(
        (size) => document.documentElement.style.setProperty("font-size", size),
        size,
      );
      for (const view of ["Swap", "Coins", "Cover"]) {
        await visit(page, view);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, 320, `${view} ${size}`);
      }
    }
  },
  { ...PHONE, viewport: { width: 320, height: 568 } },
);
