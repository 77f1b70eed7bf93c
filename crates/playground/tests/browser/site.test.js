/** @file What only the single file does. */

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { button, COINS, press, SLOW, says, tap, type, unfold } from "./player.js";
import { launchFirefox, SITE, startTests } from "./session.js";

if (SITE) {
  const { browser, onPage } = await startTests();

  const folder = await mkdtemp(join(tmpdir(), "sixtyfour-"));
  after(() => rm(folder, { recursive: true }));

  /** @type {(page: Page, name: string) => Promise<string>} Saves the file, and gives its address. */
  const save = async (page, name) => {
    const [saved] = await Promise.all([
      page.waitForEvent("download"),
      press(page, "Save as a file"),
    ]);
    const path = join(folder, `${name}.html`);
    await saved.saveAs(path);
    return pathToFileURL(path).href;
  };

  onPage("a saved file opens on its puzzle, and can be saved again", "cover", async (page) => {
    const friend = await browser.newPage({ offline: true });
    try {
      for (const [player, move, left] of /** @type {const} */ ([
        [page, "a1", "42"],
        [friend, "g1", "31"],
      ])) {
        await tap(player, move);
        await unfold(player);
        await friend.goto(await save(player, move));
        await says(friend, "status", `${left} squares`);
        await says(friend, "outlook", "from here");
      }
    } finally {
      await friend.close();
    }
  });

  onPage("each saved file has its own history", "cover?army=5Q&placed=Qa1", async (page) => {
    await unfold(page);
    const game = await save(page, "game");
    await page.getByLabel("The puzzle alone").click();
    const puzzle = await save(page, "puzzle");
    for (const [file, left] of [
      [game, 42],
      [puzzle, 64],
    ]) {
      await page.goto(`${file}`);
      await says(page, "status", `${left} squares`);
      await says(page, "task", "5 queens");
      assert.equal(await button(page, "Undo").getAttribute("aria-disabled"), "true");
      await tap(page, "d4");
      await page.waitForURL(/Qd4/);
    }
  });

  onPage("a slow count leaves the board live, and ends with its worker", SLOW, async (page) => {
    await page.locator("#outlook[aria-busy=true]").waitFor();
    await tap(page, "a1");
    await page.getByRole("gridcell", { name: "a1, white queen" }).waitFor();
    await page.locator("#outlook[aria-busy=true]").waitFor();
    const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
    await type(page, "Escape");
    await says(page, "outlook", "the search was stopped");
    await ended;
  });

  onPage("a search in a worker keeps its time limit", SLOW, async (page) => {
    await says(page, "outlook", "not counted in 20s");
  });

  test("a static host is asked for the one file and nothing else", async () => {
    const file = await readFile(`${SITE}`);
    /** @type {unknown[]} */
    const asked = [];
    const host = createServer((request, response) => {
      asked.push(request.url);
      response.setHeader("content-type", "text/html").end(file);
    });
    await once(host.listen(0, "127.0.0.1"), "listening");
    const page = await browser.newPage();
    try {
      const { port } = /** @type {import("node:net").AddressInfo} */ (host.address());
      await page.goto(`http://127.0.0.1:${port}/folder/#cover?placed=Ba1`);
      await says(page, "outlook", "12 solutions");
      await page.waitForFunction(() => [...document.images].every((image) => image.naturalWidth));
      assert.deepEqual(asked, ["/folder/"]);
    } finally {
      await page.close();
      host.close();
    }
  });

  const inFirefox = (await startTests(() => launchFirefox(folder))).onPage;

  inFirefox("Firefox: cover is won", "cover", async (page) => {
    await says(page, "outlook", "388 solutions");
    await tap(page, "a1 g1 f4 d7 d1");
    await says(page, "status", "Solved");
  });

  inFirefox("Firefox: a saved file opens on its game", "cover", async (page) => {
    await tap(page, "a1");
    await unfold(page);
    await press(page, "Save as a file");
    const path = join(folder, "sixtyfour-cover.html");
    for (
      let tries = 0;
      !(await readFile(path, "utf8").catch(() => "")).endsWith("</html>");
      tries++
    ) {
      assert.ok(tries < 150, "the file was not saved");
      await page.waitForTimeout(200);
    }
    await page.goto(pathToFileURL(path).href);
    await says(page, "status", "42 squares");
    await tap(page, "g1");
    await says(page, "status", "31 squares");
  });

  inFirefox("Firefox: swap is won", "swap?start=n.n/.../N.N&rules=allow-attacks", async (page) => {
    for (let left = 16; left > 0; left--) {
      await says(page, "outlook", new RegExp(`^${left} moves? left`));
      await press(page, "Hint");
      await page.getByRole("gridcell", { name: "hint" }).click();
    }
    await says(page, "status", "Solved in 16 moves");
  });

  inFirefox("Firefox: coins is won", `coins?${COINS}`, async (page) => {
    await tap(page, "a4");
    await says(page, "status", "Free");
    await page.getByLabel("Second prisoner").click();
    await says(page, "status", "?");
    await tap(page, "d6");
    await says(page, "status", "Free");
  });
}
