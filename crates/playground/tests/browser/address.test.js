/** @file The address, and the links that are made of it. */

import assert from "node:assert/strict";
import {
  CLIPBOARD,
  COINS,
  copied,
  load,
  press,
  says,
  square,
  tap,
  unfold,
  visit,
} from "./player.js";
import { startTests } from "./session.js";

const { url, onPage } = await startTests();

onPage(
  "a flood of changes is written less often than Safari allows",
  "coins?board=01&key=0",
  async (page) => {
    await tap(page, "a1");
    await page.waitForURL(/choice=0/);
    // The clock stands still, so the flood is as quick on a slow machine.
    await page.evaluate(() => {
      const [now, write] = [performance.now(), history.replaceState.bind(history)];
      performance.now = () => now;
      history.replaceState = (...all) => {
        performance.mark("written");
        write(...all);
      };
      for (const key of "ur".repeat(55))
        document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    });
    await tap(page, "b1");
    await square(page, "b1").and(page.locator(".chosen")).waitFor();
    assert.ok((await page.evaluate(() => performance.getEntriesByName("written").length)) < 100);
    await page.evaluate("delete performance.now");
    await page.waitForURL(/choice=1/);
  },
);

onPage(
  "an address that cannot be written stops nothing, and is written later",
  "cover",
  async (page) => {
    await page.evaluate(() => {
      history.replaceState = history.pushState = () => {
        throw new DOMException("too often", "SecurityError");
      };
    });
    await visit(page, "Swap");
    await tap(page, "a1 b2");
    await says(page, "status", "1 move made");
    await unfold(page);
    assert.match(await copied(page, "Copy link"), /#swap\?moves=a1-b2/);
    await page.evaluate("delete history.replaceState; delete history.pushState");
    await page.waitForURL(/#swap\?moves=a1-b2/);
    await page.goBack();
    await says(page, "status", "64 squares");
  },
  CLIPBOARD,
);

for (const [address, played] of /** @type {const} */ ([
  ["cover?army=Q&given=..%23/.../...&placed=Qb2", /placed=Qb2&/],
  ["swap?moves=a1-b2", /moves=a1-b2&/],
  [`coins?${COINS}&choice=32`, /choice=32&/],
  ["stars?marks=Sa3,Xb4", /marks=Sa3,Xb4&/],
])) {
  onPage(
    `a link holds the game or the puzzle alone, and is loaded: ${address.split("?")[0]}`,
    address,
    async (page) => {
      await unfold(page);
      const game = await copied(page, "Copy link");
      assert.match(game, played);
      await page.getByLabel("The puzzle alone").click();
      const puzzle = await copied(page, "Copy link");
      assert.equal(puzzle, game.replace(played, ""));
      await load(page, puzzle);
      await page.waitForURL((now) => now.href === puzzle);
      await visit(page, address.startsWith("swap") ? "Coins" : "Swap");
      await load(page, `Try this one (${game.replace(url, "https://example.org/")})\n`);
      await page.waitForURL((now) => now.href === game);
      await page.locator("#position:not(.edited)").waitFor();
      await press(page, "Undo");
      await page.waitForURL((now) => now.href === puzzle);
    },
    CLIPBOARD,
  );
}

onPage("a pasted link that is broken changes nothing", "cover?placed=Qa1", async (page) => {
  const address = page.url();
  await unfold(page);
  await load(page, `${url}#swap?start=N.n/.../`);
  await says(page, "position-fault", "the link was cut short");
  assert.equal(page.url(), address);
});
