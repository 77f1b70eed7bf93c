/** @file What a player does and sees, for the tests. */

/** @import { Locator, Page } from "playwright-core" */

/** It reads 18, so the coin to flip is 32, on a4. */
export const COINS =
  "board=11010010/01111010/01000000/11011101/00110110/01111011/01001100/01011001&key=19";

/** A count that would outlast any test. */
export const SLOW = "cover?army=12Q+12N&size=12";

/** @type {(page: Page, name: string) => Locator} */
export const square = (page, name) => page.locator(`#board [data-square=${name}]`);

/** @type {(page: Page, name: string) => Locator} */
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** @type {(page: Page, name: string) => Promise<void>} */
export const press = (page, name) => button(page, name).click();

/** @type {(page: Page, id: string, words: string | RegExp) => Promise<void>} */
export const says = (page, id, words) => page.locator(`#${id}`, { hasText: words }).waitFor();

/** @type {(page: Page, names: string) => Promise<void>} */
export async function tap(page, names) {
  for (const name of names.split(" ")) await square(page, name).click();
}

/** @type {(page: Page, keys: string) => Promise<void>} */
export async function type(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

/** @type {(page: Page) => Promise<void>} */
export const unfold = (page) => page.getByText("Copy, paste or save").click();

/** @type {(page: Page, text: string) => Promise<void>} */
export async function load(page, text) {
  await page.getByRole("textbox", { name: "Position" }).fill(text);
  await press(page, "Load");
}

/** @type {(page: Page, label: string, text: string) => Promise<void>} */
export async function enter(page, label, text) {
  await page.getByLabel(label).fill(text);
  await type(page, "Enter");
}

/** The permissions that `copied` needs. */
export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** @type {(page: Page, name: string) => Promise<string>} What a button puts on the clipboard. */
export async function copied(page, name) {
  await page.evaluate(() => document.getElementById("toast")?.replaceChildren());
  await press(page, name);
  await says(page, "toast", "copied");
  return page.evaluate(() => navigator.clipboard.readText());
}

/** @type {(page: Page, name: string) => Promise<void>} */
export async function visit(page, name) {
  await page.getByRole("link", { name }).click();
  await page.locator("nav [aria-current]", { hasText: name }).waitFor();
}

/** Waits until what matches each selector is wholly on the screen. */
export function inSight(/** @type {Page} */ page, /** @type {string[]} */ ...selectors) {
  const isInSight = (/** @type {string[]} */ all) =>
    all.every((selector) => {
      const box = document.querySelector(selector)?.getBoundingClientRect();
      return box?.height && box.top >= 0 && box.bottom <= innerHeight;
    });
  return page.waitForFunction(isInSight, selectors, { timeout: 5000 });
}
