/** @file What each role of the coins is shown and told. */

import assert from "node:assert/strict";
import { COINS, enter, load, press, says, square, tap, unfold } from "./player.js";
import { startTests } from "./session.js";

const { onPage } = await startTests();

const FLIPPED = `coins?${COINS}&choice=32`;
const READING = "How the prisoners read the board";

onPage("another way of reading takes the flip back, and blames nobody", FLIPPED, async (page) => {
  await page.getByLabel(READING).selectOption("xor");
  await says(page, "notes", /coin 32 was removed.*other way of reading/);
  await says(page, "status", "19 hides the key");
  await press(page, "Undo that");
  await says(page, "status", "Free");
  await page.getByLabel("Second prisoner").click();
  await page.getByLabel(READING).selectOption("xor");
  await says(page, "notes", "Your partner has played anew.");
  await tap(page, "d6");
  await says(page, "status", "Free");
});

onPage("with no flip made, only the key's square frees anyone", `coins?${COINS}`, async (page) => {
  await page.getByLabel("Second prisoner").click();
  await tap(page, "c6");
  await says(page, "status", "Caught the key is under 19");
  await says(page, "notes", "no coin was flipped");
  await tap(page, "d6");
  await says(page, "status", "Free");
  await unfold(page);
  await load(page, "00/00");
  await says(page, "notes", "without a key");
  await press(page, "Show me");
  await says(page, "status", "Right the board points to 3");
});

onPage("no change tells the second prisoner of the flip", FLIPPED, async (page) => {
  await page.getByLabel("Second prisoner").click();
  await enter(page, "Size", "4");
  await says(page, "notes", "Your partner has played anew.");
  assert.doesNotMatch(await page.locator("#notes .change").innerText(), /\d/);
  await unfold(page);
  await load(page, "1101/0111/0010/1101");
  await says(page, "notes", "Your partner's flip was removed.");
  assert.doesNotMatch(await page.locator("#notes .change").innerText(), /\d/);
});

onPage("the warden's tap turns the flipped coin over", `${FLIPPED}&role=warden`, async (page) => {
  for (const face of ["heads", "tails", "heads"]) {
    await square(page, "a4").locator(`[data-art=${face}]`).waitFor();
    await tap(page, "a4");
  }
});

onPage("a lost game has a next", `coins?${COINS}`, async (page) => {
  for (const role of ["First prisoner", "Second prisoner"]) {
    await page.getByLabel(role).click();
    await tap(page, "b8");
    await says(page, "status", "Caught");
    await press(page, "Next game");
    await says(page, "status", "hides the key");
  }
});

onPage("every section is in sight on a large board", "coins?role=warden", async (page) => {
  for (const [size, sections] of [
    [16, 8],
    [32, 10],
  ]) {
    await enter(page, "Size", `${size}`);
    await page
      .locator("#sections button")
      .nth(Number(sections) - 1)
      .waitFor();
    for (const width of [320, 1280]) {
      await page.setViewportSize({ width, height: 720 });
      const cut = await page
        .locator("#sections, #sections td")
        .evaluateAll((all) => all.filter((it) => it.scrollWidth > it.clientWidth).length);
      assert.equal(cut, 0, `${size} at ${width}`);
    }
  }
});
