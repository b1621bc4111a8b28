// The page's own parts, and the queue of things that it has to tell the game.

import { arm } from "./busy.js";
import { words } from "./words.js";

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} kind
 */
export function part(selector, kind) {
  const found = document.querySelector(selector);
  if (!(found instanceof kind)) throw new Error(`the page has no ${selector}`);
  return found;
}

export const canvas = part("#game", HTMLCanvasElement);
export const progress = part("progress", HTMLProgressElement);
const cover = part("#cover", HTMLElement);

/** The game has drawn its first screen. */
export function uncover() {
  cover.hidden = true;
  canvas.focus();
}

/** @param {keyof typeof words} why */
export function giveUp(why) {
  cover.hidden = false;
  progress.hidden = true;
  part("#cover p", HTMLElement).textContent = words[why];
}

/**
 * As `News` in src/game/browser.
 * @typedef {{Files: string[]} | {Link: string} | {NotStored: string} | {NoStore: string} | {Pressed: string}} News
 * @type {News[]}
 */
const waiting = [];
export const newsDesk = new EventTarget();

/** @param {News} news */
export function tell(news) {
  waiting.push(news);
  newsDesk.dispatchEvent(new Event("news"));
}

/** Whatever it is may take long, so it waits for the sign. */
export function takeNews() {
  return waiting.length > 0 && arm() ? JSON.stringify(waiting.shift()) : undefined;
}

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}
