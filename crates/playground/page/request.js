/** @file Requests to the solvers, which know every rule. */

/** @import { Action, Fields } from "./scene.js" */

import { send } from "./server.js";

/** The solvers have read a request and refused it. Any other error means that they were not reached. */
export class Refusal extends Error {}

/**
 * @typedef {{game: Fields, look?: unknown, action?: Action | string} | Pixels} Request
 * @typedef {{width: number, height: number, pixels: string}} Pixels
 * @typedef {{granted: boolean, answer: ArrayBuffer}} Reply A refusal's answer is its reason.
 */

/** @param {ArrayBuffer} bytes */
const decode = (bytes) => new TextDecoder().decode(bytes);

/**
 * @param {string} path the view and the kind of request, such as `cover/act`
 * @param {Request} request
 * @param {AbortSignal} [signal] ends the search
 * @returns {Promise<ArrayBuffer>} rejected in words for the player
 */
export async function postForBytes(path, request, signal) {
  const seed = Math.floor(Math.random() * 2 ** 32);
  const { granted, answer } = await send(path, JSON.stringify({ ...request, seed }), signal);
  if (!granted) throw new Refusal(decode(answer));
  return answer;
}

/**
 * The same for an answer in JSON.
 * @param {string} path
 * @param {Request} request
 * @param {AbortSignal} [signal]
 */
export async function post(path, request, signal) {
  return JSON.parse(decode(await postForBytes(path, request, signal)));
}
