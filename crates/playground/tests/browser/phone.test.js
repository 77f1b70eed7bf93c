/** @file The page on small screens. */

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import {
  button,
  CLIPBOARD,
  COINS,
  inSight,
  load,
  press,
  SLOW,
  says,
  tap,
  unfold,
  visit,
} from "./player.js";
import { startTests } from "./session.js";

const { onPage } = await startTests();

const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

/** Waits until the task, the figures, the board and the first note are all wholly on the screen. */
function allInSight(/** @type {Page} */ page) {
  return inSight(page, "#task", "#status", "#outlook", "#board", "#notes p");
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

for (const viewport of [
  { width: 360, height: 640 },
  { width: 320, height: 568 },
]) {
  onPage(
    `a puzzle is solved by its hints, which are in sight at ${viewport.width} pixels`,
    "cover",
    async (page) => {
      await press(page, "Hard");
      await says(page, "title", "hard");
      await press(page, "Hint");
      await page.locator("#notes .hint").waitFor();
      while (!(await page.locator("#board.won").count())) {
        await inSight(page, "#notes .hint", "#board", "#outlook", "[data-turn=next]");
        const step = await page.locator("#notes").textContent();
        const proved = page.locator("#board .hint");
        await ((await proved.count()) ? proved.dispatchEvent("click") : press(page, "Next"));
        await page.locator("#notes", { hasNotText: `${step}` }).waitFor();
      }
      await page.goto(page.url().replace(/#.*/, `#${SLOW}`));
      await says(page, "task", "12 queens");
      await page.locator("#outlook[aria-busy=true]").waitFor();
      await inSight(page, "#board", "#outlook", "#notes p");
    },
    { ...PHONE, viewport },
  );
}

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
    await page.getByText("Keys and buttons").click();
    for (const size of ["", "30px"]) {
      await page.evaluate(
        (size) => document.documentElement.style.setProperty("font-size", size),
        size,
      );
      for (const view of ["Swap", "Coins", "Stars", "Cover"]) {
        await visit(page, view);
        const width = await page.evaluate(() => document.documentElement.scrollWidth);
        assert.equal(width, 320, `${view} ${size}`);
      }
    }
  },
  { ...PHONE, viewport: { width: 320, height: 568 } },
);

/** Fails if the message is out of sight, or lies over a control, a note or the board. */
async function assertCoversNothing(/** @type {Page} */ page) {
  await inSight(page, "#toast p");
  const covered = await page.locator("#toast p").evaluate((message) => {
    const over = message.getBoundingClientRect();
    const parts = document.querySelectorAll("button, label, summary, #notes p, #board");
    const isCovered = (/** @type {Element} */ part) => {
      const { top, bottom } = part.getBoundingClientRect();
      return part.checkVisibility() && top < over.bottom && bottom > over.top;
    };
    return [...parts].filter(isCovered).map((part) => part.textContent);
  });
  assert.deepEqual(covered, []);
}

onPage(
  "a message covers nothing",
  "cover?x=1",
  async (page) => {
    await says(page, "toast", "cannot be opened");
    await assertCoversNothing(page);
    await unfold(page);
    for (const name of ["Copy link", "Copy"]) {
      await press(page, name);
      await says(page, "toast", name === "Copy" ? "position" : "link");
      await assertCoversNothing(page);
    }
    await load(page, "nonsense");
    await inSight(page, "#position-fault", "#load");
    assert.equal(await page.locator("#toast p").count(), 0);
  },
  { ...PHONE, ...CLIPBOARD },
);

onPage(
  "each rule says what it means, with no pointer over it",
  "cover",
  async (page) => {
    const meanings = await page.locator(".checks [data-view=cover]").allInnerTexts();
    assert.equal(meanings.length, 4);
    for (const meaning of meanings) assert.match(meaning, /\n(\w+ ){3}/);
    assert.equal(await page.locator("[title]:not(button)").count(), 0);
  },
  PHONE,
);

onPage(
  "a finger pastes from the menu or the keyboard, in place of the box's text",
  "cover?placed=Qd4",
  async (page) => {
    const browser = await page.context().newCDPSession(page);
    await page.evaluate(() => navigator.clipboard.writeText("8/8/8/8/8/8/8/Q7"));
    await page.getByText("Copy, paste or save").tap();
    for (const [paste, left] of /** @type {const} */ ([
      [() => browser.send("Input.dispatchKeyEvent", { type: "keyDown", commands: ["paste"] }), 42],
      [() => page.keyboard.insertText("8/8/8/8/8/8/8/B7"), 56],
    ])) {
      await page.locator("#position").tap();
      await paste();
      await button(page, "Load").tap();
      await says(page, "status", `${left} squares`);
      await allInSight(page);
    }
  },
  { ...PHONE, ...CLIPBOARD, isMobile: true },
);

onPage(
  "every answer to a question is in sight",
  "swap",
  async (page) => {
    await unfold(page);
    await load(page, "B.BB/..B./..../..../bbbb");
    await says(page, "notes", "Which way up");
    await inSight(page, "#board", "#notes .bad");
  },
  { ...PHONE, viewport: { width: 360, height: 640 } },
);
