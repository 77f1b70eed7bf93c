/** @file A hint of several steps. */

import assert from "node:assert/strict";
import { button, press, says, square, tap, type } from "./player.js";
import { startTests } from "./session.js";

const { onPage } = await startTests();

const MEDIUM =
  "cover?army=R+3B&given=......../...%23...%23/...%23..%23./.....%23.%23/......%23./.R.....%23/R......./...%23%23%23..";

onPage("a hint goes forth and back, with ghosts and crosses", MEDIUM, async (page) => {
  const count = (/** @type {string} */ mark) => page.locator(`#board .${mark}`).count();
  await press(page, "Hint");
  await says(page, "notes", /^1\. /);
  assert.ok((await count("clue")) > 1);
  assert.equal(await button(page, "Back").getAttribute("aria-disabled"), "true");
  await type(page, "h h");
  await says(page, "notes", "3. Suppose a rook stands on e8.");
  await page.getByRole("gridcell", { name: "e8, look here, supposed: rook" }).waitFor();
  await press(page, "Next");
  await press(page, "Next");
  await says(page, "notes", "a dead end, so no rook stands on e8");
  await press(page, "Next");
  await says(page, "notes", /^4\. /);
  assert.equal(await count("supposed"), 0);
  await page.getByRole("gridcell", { name: "e8, ruled out" }).waitFor();
  await press(page, "Back");
  await says(page, "notes", /^3\.2\. /);
  await press(page, "Close the hint");
  await button(page, "Hint").waitFor();
  assert.equal(await count("ruled-out"), 0);
});

onPage(
  "acting on a hint keeps it, and another move hides it until undone",
  MEDIUM,
  async (page) => {
    await press(page, "Hint");
    await says(page, "notes", /^1\. /);
    await type(page, "h h h h h h");
    await says(page, "notes", "5. Only a bishop on d5");
    await says(page, "notes", "Tap the dashed square");
    // The rook is in hand, but the tap sets down what the hint shows.
    await tap(page, "d5");
    await says(page, "notes", /^6\. /);
    assert.match(`${await square(page, "d5").getAttribute("aria-label")}`, /white bishop$/);
    await page.getByRole("gridcell", { name: "e8, ruled out" }).waitFor();
    await tap(page, "a8");
    await button(page, "Hint").waitFor();
    await press(page, "Undo");
    await says(page, "notes", /^6\. /);
    await press(page, "Undo");
    await says(page, "notes", /^5\. /);
  },
);
