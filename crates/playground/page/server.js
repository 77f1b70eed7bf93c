/** @file Carries requests to `sixtyfour play`. The single file has `site/workers.js` in its place. */

/** @import { Reply } from "./request.js" */

/** The milliseconds within which a request that needs no search must be answered. */
const MOST_WAIT = 8000;

/**
 * @param {string} path the view and the kind of request, such as `cover/act`
 * @param {string} body
 * @param {AbortSignal} [signal] hangs up, which ends the server's search
 * @returns {Promise<Reply>} an answer or a refusal; rejected, in words, if there is neither
 */
export async function send(path, body, signal) {
  try {
    const response = await fetch(`api/${path}`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body,
      signal: path.endsWith("/act") ? AbortSignal.timeout(MOST_WAIT) : signal,
    });
    return { granted: response.ok, answer: await response.arrayBuffer() };
  } catch {
    throw new Error("the playground does not answer; start it again with `sixtyfour play`");
  }
}
