// Files and links, into the game and out of it.

import { canvas, part, tell } from "./page.js";
import * as store from "./store.js";

/** The game refuses a larger file by its size alone, so that is not read. */
const MOST_BYTES_READ = 128 * 2 ** 20;
/** As the game searches. */
const DEEPEST_FOLDER = 6;
const DOWNLOAD_WAIT_MS = 60_000;

let openings = 0;

export function listenForFilesAndLinks() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    // Both are gone once this handler has returned.
    const dropped = [...(event.dataTransfer?.items ?? [])].map((item) => {
      const entry = item.webkitGetAsEntry();
      return entry?.isDirectory ? /** @type {FileSystemDirectoryEntry} */ (entry) : item.getAsFile();
    });
    open(dropped.filter((item) => item !== null));
  });
  addEventListener("hashchange", followLink);
  followLink();
}

function followLink() {
  if (!location.hash) return;
  tell({ Link: location.hash });
  // A reload then carries on, and does not open it again.
  history.replaceState(null, "", address());
}

/**
 * Files that come together share a folder, since an arena may name its mat.
 * @param {(File | FileSystemDirectoryEntry)[]} items
 */
async function open(items) {
  openings += 1;
  const folder = `opened-${openings}`;
  await Promise.all(items.map((item) => (item instanceof File ? lend(folder, item) : lendRobots(folder, item))));
  tell({ Files: items.map((item) => `${folder}/${item.name}`) });
}

/** What cannot be read is refused as an empty file. @param {string} folder @param {File} file */
async function lend(folder, file) {
  const contents = file.size > MOST_BYTES_READ ? undefined : await file.arrayBuffer().catch(() => undefined);
  const bytes = new Uint8Array(contents ?? new ArrayBuffer(0));
  store.lend(`${folder}/${file.name}`, { bytes, size: file.size, savedMs: 0 });
}

/**
 * The files in a class's folder, and in those within it, that may be robots.
 * @param {string} parent
 * @param {FileSystemDirectoryEntry} entry
 */
async function lendRobots(parent, entry, depth = 1) {
  const [folder, reader] = [`${parent}/${entry.name}`, entry.createReader()];
  // The store knows a folder only by what is in it.
  await lend(folder, new File([], ".folder"));
  /** A few at a time, and then none. @returns {Promise<FileSystemEntry[]>} */
  const next = () => new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
  for (let inner = await next(); inner.length > 0; inner = await next()) {
    for (const each of inner) {
      if (each.isDirectory && depth < DEEPEST_FOLDER) {
        await lendRobots(folder, /** @type {FileSystemDirectoryEntry} */ (each), depth + 1);
      } else if (each.isFile && /\.ron$/i.test(each.name)) {
        /** @type {File | undefined} */
        const file = await new Promise((resolve) => {
          /** @type {FileSystemFileEntry} */ (each).file(resolve, () => resolve(undefined));
        });
        if (file) await lend(folder, file);
      }
    }
  }
}

/** Kept, because some browsers forget a field that is not in the page before it is answered. */
const chooser = Object.assign(document.createElement("input"), { type: "file", multiple: true });
chooser.onchange = () => {
  open([...(chooser.files ?? [])]);
  chooser.value = "";
};

export function chooseFiles() {
  chooser.click();
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function download(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_WAIT_MS);
}

function address() {
  return location.href.split("#")[0];
}

/**
 * In the page and not in the game, because a browser copies only from within a tap.
 * @param {string} fragment
 * @param {string[]} words The heading, the buttons that copy and close, and what is said once it is copied.
 */
export function showLink(fragment, [heading = "", copy = "", close = "", copied = ""]) {
  const [dialog, field] = [part("#link", HTMLDialogElement), part("#link input", HTMLInputElement)];
  const [copier, closer] = [part("#copy", HTMLElement), part("#close", HTMLElement)];
  part("#link h2", HTMLElement).textContent = heading;
  [copier.textContent, closer.textContent, field.value] = [copy, close, `${address()}#${fragment}`];
  copier.onclick = () => {
    field.select();
    // Unlike `navigator.clipboard`, this also works on a school's plain HTTP server.
    if (document.execCommand("copy")) copier.textContent = copied;
  };
  closer.onclick = () => dialog.close();
  dialog.onclose = () => canvas.focus();
  dialog.showModal();
  copier.focus();
}
