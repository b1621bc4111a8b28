// A turning sign for whatever takes long, on however slow a computer. The browser runs its animation on another
// thread, so it comes up while the page is stopped. As long as the page runs, each frame puts it off.

const UNSEEN_MS = 80;
const FADE_MS = 30;
/** What a tap sets off is spread over the next few frames. */
const ARMED_FRAMES = 8;
const ARMED_MS = 600;
/** Where every frame is slow it would flicker, so it also waits for so many usual frames. */
const UNSEEN_FRAMES = 3;
const FRAMES_REMEMBERED = 9;

const sign = /** @type {HTMLElement} */ (document.querySelector("#busy"));
/** It tells when the sign is ready. */
export const signpost = new EventTarget();

/** @type {Animation | undefined} */
let appearing;
let [isReady, framesLeft, untilMs] = [false, 0, 0];
/** The latest first. @type {number[]} */
let framesMs = [];

/** Says whether the sign is ready. It is not until the browser has drawn the page with it. */
export function arm() {
  [framesLeft, untilMs] = [ARMED_FRAMES, performance.now() + ARMED_MS];
  if (!appearing) {
    sign.hidden = false;
    const duration = UNSEEN_MS + FADE_MS;
    appearing = sign.animate({ opacity: [0, 0, 1], offset: [0, UNSEEN_MS / duration] }, { duration, fill: "both" });
    requestAnimationFrame(() => requestAnimationFrame(getReady));
    requestAnimationFrame(() => countDown());
  }
  return isReady;
}

export function postpone() {
  const usualMs = [...framesMs].sort((a, b) => a - b)[framesMs.length >> 1] ?? 0;
  if (appearing) appearing.startTime = performance.now() + Math.max(0, UNSEEN_FRAMES * usualMs - UNSEEN_MS);
}

function getReady() {
  isReady = true;
  signpost.dispatchEvent(new Event("ready"));
}

/** @param {number} [lastFrameMs] */
function countDown(lastFrameMs) {
  const nowMs = performance.now();
  if (lastFrameMs) framesMs = [nowMs - lastFrameMs, ...framesMs].slice(0, FRAMES_REMEMBERED);
  postpone();
  framesLeft -= 1;
  if (framesLeft > 0 || nowMs < untilMs) {
    requestAnimationFrame(() => countDown(nowMs));
  } else {
    appearing?.cancel();
    [appearing, isReady, sign.hidden] = [undefined, false, true];
  }
}
