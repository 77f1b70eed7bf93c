/**
 * @file A playground and a browser to play it in. `cargo xtask browser` sets `SIXTYFOUR` to the
 * command, and `SITE` to the single file if that is to be played in place of `sixtyfour play`.
 */

/** @import { BrowserContextOptions, Page } from "playwright-core" */

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium, firefox } from "playwright-core";

export const { SITE } = process.env;

/** The first of `names` on the path, unless the variable of the first name says where it is. */
function find(/** @type {string[]} */ ...names) {
  const variable = `${names[0]}`.toUpperCase();
  const folders = (process.env.PATH ?? "").split(delimiter);
  const paths = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env[variable] ?? paths.find(existsSync);
  if (!found) throw new Error(`install ${names[0]}, or set ${variable} to its path`);
  return found;
}

export function launchChromium() {
  const executablePath = find("chromium", "chromium-browser", "google-chrome");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/**
 * An ordinary Firefox, by WebDriver BiDi. Playwright 1.66 sends a command that its ESR lacks.
 * @param {string} downloadsPath where to look for them, since Playwright hears of none
 */
export function launchFirefox(downloadsPath) {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: find("firefox", "firefox-esr"),
    downloadsPath,
  });
}

async function serve() {
  const flags = ["play", "--port=0", "--no-open", "--json"];
  const server = spawn(`${process.env.SIXTYFOUR}`, flags, { stdio: ["ignore", "pipe", "inherit"] });
  process.on("exit", () => server.kill());
  const [greeting] = await once(createInterface(server.stdout), "line");
  return { url: `${JSON.parse(greeting).url}`, server };
}

export async function startSession(launch = launchChromium) {
  const { url, server } = SITE ? { url: pathToFileURL(SITE).href } : await serve();
  const browser = await launch();
  const end = async () => {
    server?.kill();
    await browser.close();
  };
  return { browser, url, end };
}

/** A session for the tests of one file, and the functions that declare them. */
export async function startTests(launch = launchChromium) {
  const { browser, url, end } = await startSession(launch);
  after(end);

  /**
   * A test on a fresh page, which may raise no error and ask nothing of another address.
   * @param {string} name
   * @param {string} address
   * @param {(page: Page) => Promise<void>} play
   * @param {BrowserContextOptions} [options]
   */
  function onPage(name, address, play, options) {
    test(name, async () => {
      const page = await browser.newPage(options);
      /** @type {string[]} */
      const faults = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => {
        const isSaved = request.url().startsWith("file:") && request.isNavigationRequest();
        const isOwn = request.url().startsWith(url) || /^(blob|data):/.test(request.url());
        if (!isOwn && !isSaved) faults.push(request.url());
      });
      page.on(
        "console",
        (line) => /Content.Security/.test(line.text()) && faults.push(line.text()),
      );
      try {
        // The page draws its seeds from this, so every run meets the same puzzles.
        await page.addInitScript("Math.random = () => 0.64");
        await page.goto(`${url}#${address}`);
        await page.getByRole("grid").waitFor();
        await play(page);
        assert.deepEqual(faults, []);
      } finally {
        await page.close();
      }
    });
  }

  /** @type {typeof onPage} */
  const never = () => {};
  return { browser, url, onPage, onServer: SITE ? never : onPage };
}
