// Loads the game, or says why it cannot.

import { signpost } from "./busy.js";
import start, { wake } from "./hatchbot.js";
import { canvas, giveUp, newsDesk, progress } from "./page.js";
import * as store from "./store.js";
import { listenForFilesAndLinks } from "./transfer.js";

function hasGraphics() {
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return context !== null;
}

/** It is packed here and not by the host, so that it is small, and its size is known, wherever it is served. */
async function fetchGame() {
  const response = await fetch(new URL("hatchbot.bin", import.meta.url));
  if (!response.ok || !response.body) throw new Error(`the game's file gave status ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      progress.value += chunk.length;
      next.enqueue(chunk);
    },
  });
  const unpacked = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(unpacked, { headers: { "Content-Type": "application/wasm" } }));
}

/** The game swallows every key that reaches it, and these are the browser's. @param {KeyboardEvent} event */
function keepBrowsersKeys(event) {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && /^[rlp]$/.test(event.key);
  if (isShortcut || /^F\d+$/.test(event.key)) event.stopPropagation();
}

/** @param {WebAssembly.Module} game */
async function play(game) {
  // A panic ends in a trap.
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) giveUp("stopped");
  });
  addEventListener("unhandledrejection", ({ reason }) => {
    if (reason instanceof WebAssembly.RuntimeError) giveUp("stopped");
  });
  canvas.addEventListener("webglcontextlost", () => giveUp("stopped"));
  addEventListener("keydown", keepBrowsersKeys, { capture: true });
  await start({ module_or_path: game });
  newsDesk.addEventListener("news", () => wake());
  signpost.addEventListener("ready", () => wake());
  listenForFilesAndLinks();
  // Only now, so that it finds the game in the browser's cache. Without it, the game still plays online.
  navigator.serviceWorker?.register("offline.js").catch(console.warn);
}

if (!hasGraphics()) {
  giveUp("noGraphics");
} else if (!("DecompressionStream" in window && "WebAssembly" in window)) {
  giveUp("tooOld");
} else {
  Promise.all([fetchGame(), store.load()]).then(
    ([game]) => play(game),
    (error) => {
      console.warn(error);
      giveUp(error instanceof WebAssembly.CompileError ? "tooOld" : "notLoaded");
    },
  );
}
