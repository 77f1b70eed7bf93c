/**
 * @file Carries requests to web workers. It takes the place of `page/server.js` in the single file.
 *
 * Each request has a worker to itself, so a move never waits for a search. A search is cancelled by
 * ending its worker, and another is always ready.
 */

/** @import { Reply } from "../page/request.js" */

/** A worker that has grown beyond so many bytes is ended, since it can never give them back. */
const MOST_IDLE_BYTES = 100e6;

/** The milliseconds after which a worker is ended. Its search should have stopped by itself. */
const MOST_WAIT = 30_000;

/** Pixels for each unit of a picture. */
const PNG_SCALE = 2;

/** @param {string} id */
const textOf = (id) => document.getElementById(id)?.textContent ?? "";

const script = URL.createObjectURL(new Blob([textOf("worker")], { type: "text/javascript" }));
const solvers = compile(textOf("solvers"));

/** @type {WebAssembly.Module | undefined} */
let module;
/** @type {Worker[]} */
const idle = [];

/** @param {string} base64 of the gzipped module */
async function compile(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** @param {WebAssembly.Module} module */
function start(module) {
  const worker = new Worker(script);
  worker.postMessage(module);
  return worker;
}

/**
 * @param {string} path the view and the kind of request, such as `cover/act`
 * @param {string} body
 * @param {AbortSignal} [signal] ends the search
 * @returns {Promise<Reply>} an answer or a refusal; rejected, in words, if there is neither
 */
export async function send(path, body, signal) {
  if (path.endsWith("/picture") && JSON.parse(body).action.endsWith(".png")) {
    const svg = await send(path, JSON.stringify({ ...JSON.parse(body), action: "a.svg" }), signal);
    return svg.granted ? { ...svg, answer: await rasterise(svg.answer) } : svg;
  }
  // Once it is there, a request leaves at once, and is worked on while the page draws.
  module ??= await solvers.catch((error) => {
    throw new Error(`this browser cannot run the solvers (${error.message})`);
  });
  signal?.throwIfAborted();
  // The oldest is the most likely to have finished starting.
  const worker = idle.shift() ?? start(module);
  if (!idle.length) idle.push(start(module));
  const listening = new AbortController();
  try {
    const { granted, answer, bytes } = await new Promise((resolve, reject) => {
      const options = { signal: listening.signal };
      /** @type {(words: string) => () => void} */
      const fail = (words) => () => reject(new Error(words));
      worker.addEventListener("message", ({ data }) => resolve(data), options);
      worker.addEventListener("error", fail("the solver failed, or ran out of memory"), options);
      AbortSignal.timeout(MOST_WAIT).addEventListener(
        "abort",
        fail("the solver took too long"),
        options,
      );
      signal?.addEventListener("abort", fail("the search was stopped"), options);
      worker.postMessage(`${path}\n${body}`);
    });
    if (bytes < MOST_IDLE_BYTES) idle.unshift(worker);
    else worker.terminate();
    return { granted, answer };
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    listening.abort();
  }
}

/**
 * The browser makes the pixels, so that the solvers need no renderer.
 * @param {ArrayBuffer} svg
 */
async function rasterise(svg) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new TextDecoder().decode(svg))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_SCALE * image.width, PNG_SCALE * image.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return (await canvas.convertToBlob()).arrayBuffer();
}
