/** @file Star puzzles. */

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { button, inSight, press, says, square, tap, type } from "./player.js";
import { startTests } from "./session.js";

const { onPage } = await startTests();

const GRID = "AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF";
const SMALL = `stars?grid=${GRID}`;

/** @type {(page: Page, list: string) => Promise<void>} Waits until the address has just these marks. */
const hasMarks = (page, list) =>
  page.waitForURL(({ hash }) => (/marks=([^&]*)/.exec(hash)?.[1] ?? "") === list);

/** @type {(page: Page, name: string) => Promise<{x: number, y: number}>} */
async function middle(page, name) {
  const box = await square(page, name).boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

onPage("a double click is a star, and a drag is one run of crosses", SMALL, async (page) => {
  await square(page, "a3").dblclick();
  await hasMarks(page, "Sa3");
  await square(page, "a1").dragTo(square(page, "a5"));
  await hasMarks(page, "Xa1,Xa2,Sa3,Xa4,Xa5");
  await press(page, "Undo");
  await hasMarks(page, "Sa3");
  await tap(page, "b4 b4");
  await says(page, "notes", "The stars on a3 and b4 touch.");
  await page.getByRole("gridcell", { name: "b4, region C, star, breaks a rule" }).waitFor();
});

onPage(
  "a finger crosses a run, and does not scroll",
  SMALL,
  async (page) => {
    const browser = await page.context().newCDPSession(page);
    const [from, to] = [await middle(page, "b1"), await middle(page, "b3")];
    await browser.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
    await browser.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [to] });
    await browser.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await hasMarks(page, "Xb1,Xb2,Xb3");
    assert.equal(await page.evaluate("scrollY"), 0);
  },
  { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true },
);

onPage("the keyboard marks, asks and repaints", SMALL, async (page) => {
  await square(page, "a6").focus();
  await type(page, "Enter Space ArrowDown Enter");
  await hasMarks(page, "Xa5,Sa6");
  await type(page, "h");
  await says(page, "notes", "Take back the star on a6");
  await type(page, "ArrowUp Delete 2 ArrowDown Enter ArrowRight Enter");
  await page.waitForURL(/grid=AAAABB\/CCDABB\/.*marks=Xa5&/);
});

for (const viewport of [
  { width: 360, height: 640 },
  { width: 320, height: 568 },
]) {
  onPage(
    `a new puzzle is solved by its hints, which are in sight at ${viewport.width} pixels`,
    SMALL,
    async (page) => {
      await page.getByLabel("Board of a new puzzle").selectOption("8,1");
      await press(page, "Hard");
      await says(page, "title", "hard");
      await press(page, "Hint");
      await page.locator("#notes .hint").waitFor();
      while (!(await page.locator("#board.won").count())) {
        await inSight(page, "#notes .hint", "#board", "#status", "[data-turn=next]");
        const step = `${await page.locator("#notes .hint").textContent()}`;
        const [stars, struck] = [page.locator("#board .hint"), page.locator("#board .struck")];
        if (/^\d+\.\d|Suppose/.test(step)) await press(page, "Next");
        else {
          const targets = stars.or(page.locator(".square", { has: page.locator(".struck") }));
          assert.ok(await stars.or(struck).count(), step);
          await targets.evaluateAll((all) =>
            all.map((it) => /** @type {HTMLElement} */ (it).click()),
          );
        }
        await page.locator("#notes", { hasNotText: step }).waitFor();
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    },
    { viewport, hasTouch: true },
  );
}

onPage(
  "a hint of one step gives way once it is done",
  "stars?grid=AAAAA/BBBBB/CCCCC/DDDDD/EEEEE",
  async (page) => {
    await says(page, "outlook", "2+ solutions");
    await press(page, "Hint");
    await page.locator("#board .hint").dblclick();
    await says(page, "status", "4 stars to place");
    await button(page, "Hint").waitFor();
  },
);

/** The bytes of a PNG of a phone's whole screen, with more pixels than a request holds. */
async function drawScreen(/** @type {Page} */ page) {
  const bytes = await page.evaluate(async (grid) => {
    const colours = ["#ff7b60", "#ffc992", "#e6f388", "#b3dfa0", "#96beff", "#bba3e2"];
    const canvas = new OffscreenCanvas(1170, 2532);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext("2d"));
    pen.fillRect(100, 700, 964, 964);
    for (const [at, letter] of [...grid.replaceAll("/", "")].entries()) {
      pen.fillStyle = `${colours["ABCDEF".indexOf(letter)]}`;
      pen.fillRect(104 + 160 * (at % 6), 704 + 160 * Math.floor(at / 6), 156, 156);
    }
    return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
  }, GRID);
  return bytes;
}

/** @type {(page: Page, way: string, bytes: number[]) => Promise<void>} */
async function give(page, way, bytes) {
  if (way === "chosen") {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      press(page, "Open a screenshot"),
    ]);
    return chooser.setFiles({ name: "a.png", mimeType: "image/png", buffer: Buffer.from(bytes) });
  }
  await page.evaluate(
    ({ way, bytes }) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], "a.png", { type: "image/png" }));
      document.body.dispatchEvent(
        way === "pasted"
          ? new ClipboardEvent("paste", { clipboardData: data, bubbles: true })
          : new DragEvent("drop", { dataTransfer: data, bubbles: true }),
      );
    },
    { way, bytes },
  );
}

for (const [way, address] of /** @type {const} */ ([
  ["chosen", "stars?grid=AAAA/BBBB/CCCC/DDDD"],
  ["pasted", "cover"],
  ["dropped", "swap"],
])) {
  onPage(`a screenshot is ${way}, and keeps its colours`, address, async (page) => {
    await give(page, way, [1, 2, 3]);
    await says(page, "toast", "cannot open that as a picture");
    await give(page, way, await drawScreen(page));
    await says(page, "notes", "Compare this board");
    await page.waitForURL(new RegExp(`#stars\\?colours=ff7b60,.*&grid=${GRID}&`));
    await page.reload();
    await press(page, "Hint");
    await says(page, "notes", /[Tt]he [a-z]+ region/);
  });
}
