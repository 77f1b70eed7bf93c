/** @file One worker. Its first message is the compiled solvers, and each later one a request. */

/**
 * @typedef {object} Solvers What `src/worker.rs` exports.
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} buffer
 * @property {() => number} buffer_length
 * @property {() => number} answer
 */

/** @type {Solvers} */
let solvers;

/**
 * The shared buffer. An address past 2 GB comes as a negative number.
 * @param {number} length
 */
function buffer(length) {
  const address = solvers.buffer(length) >>> 0;
  return new Uint8Array(solvers.memory.buffer, address, length);
}

addEventListener("message", ({ data }) => {
  if (typeof data !== "string") {
    const page = { milliseconds: () => performance.now() };
    solvers = /** @type {Solvers} */ (new WebAssembly.Instance(data, { page }).exports);
    return;
  }
  const request = new TextEncoder().encode(data);
  buffer(request.length).set(request);
  const granted = Boolean(solvers.answer());
  const answer = buffer(solvers.buffer_length()).slice().buffer;
  postMessage({ granted, answer, bytes: solvers.memory.buffer.byteLength }, { transfer: [answer] });
});
