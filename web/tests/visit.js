// Serves web/dist on the loopback address, and plays it in headless Chromium by each control's label.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export const DIST = fileURLToPath(new URL("../dist", import.meta.url));
/** Not the root, which few hosts give. */
const FOLDER = "/class/";
/** A small window is quicker to draw without a graphics card. */
const VIEWPORT = { width: 1024, height: 576 };
/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @param {string} name */
export function setting(name) {
  return process.env[name] ?? assert.fail(`${name} is not set; docs/install.md says how to run these tests`);
}

/** A browser, a server, and a folder in which to run the native program. They last as long as the test. */
export class School {
  /** @type {string[]} */
  errors = [];
  desk = mkdtempSync(join(tmpdir(), "hatchbot-"));
  address = "";
  server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", this.address).pathname.replace(/\/$/, "/index.html");
    const file = await readFile(join(DIST, path.slice(FOLDER.length))).catch(() => undefined);
    response.writeHead(file ? 200 : 404, { "Content-Type": TYPES[extname(path)] ?? "application/octet-stream" });
    response.end(file);
  });

  /** @param {import("playwright-core").Browser} browser */
  constructor(browser) {
    this.browser = browser;
  }

  /**
   * Fails if the console has shown an error, or if a page has asked another site for anything.
   * @param {(school: School) => Promise<void>} lesson
   */
  static async run(lesson, flags = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]) {
    const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
    const school = new School(await chromium.launch({ executablePath, args: flags }));
    try {
      await once(school.server.listen(0, "127.0.0.1"), "listening");
      const { port } = /** @type {import("node:net").AddressInfo} */ (school.server.address());
      school.address = `http://127.0.0.1:${port}${FOLDER}`;
      await lesson(school);
    } finally {
      await school.browser.close();
      school.server.close();
      rmSync(school.desk, { recursive: true });
      assert.deepEqual(school.errors, []);
    }
  }

  /** A computer with nothing saved on it. @param {import("playwright-core").BrowserContextOptions} options */
  async computer(options = {}) {
    const context = await this.browser.newContext({ viewport: VIEWPORT, hasTouch: true, locale: "en-GB", ...options });
    context.setDefaultTimeout(120_000);
    context.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    context.on("weberror", (error) => this.errors.push(String(error.error().stack)));
    context.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(new URL(this.address).origin)) this.errors.push(request.url());
    });
    return new Tab(this, await context.newPage());
  }

  /** Runs the native program. @param {string} line */
  native(line) {
    return execFileSync(setting("HATCHBOT"), line.split(" "), { cwd: this.desk, encoding: "utf8", stdio: "pipe" });
  }

  /** @param {string} name */
  read(name) {
    return readFileSync(join(this.desk, name), "utf8");
  }
}

export class Tab {
  /** @param {School} school @param {import("playwright-core").Page} page */
  constructor(school, page) {
    this.school = school;
    this.page = page;
  }

  async open(address = this.school.address) {
    await this.page.goto("about:blank");
    await this.page.goto(address);
    await this.page.locator("#cover").waitFor({ state: "hidden" });
    return this;
  }

  /** Of two with one label, it is the one on top. @param {string | RegExp} text */
  label(text) {
    return this.page.locator("#labels").getByText(text, { exact: true }).last();
  }

  /** @param {string | RegExp} text */
  async see(text) {
    await this.label(text)
      .waitFor({ state: "attached" })
      .catch(async () => assert.fail(`no ${text} among ${await this.page.locator("#labels > *").allTextContents()}`));
  }

  /** With a finger, on the canvas. @param {...(string | RegExp)} texts */
  async tap(...texts) {
    for (const text of texts) {
      await this.see(text);
      await this.settle();
      const box = (await this.label(text).boundingBox()) ?? assert.fail(`${text} has no place`);
      await this.page.touchscreen.tap(box.x + box.width / 2, box.y + box.height / 2);
      await this.frames(3);
    }
  }

  /** The game ignores taps for some frames, and some time, after what is under the finger has changed. */
  async settle() {
    await Promise.all([this.frames(6), this.page.waitForTimeout(600)]);
  }

  /** @param {number} count */
  async frames(count) {
    await this.page.evaluate(async (count) => {
      for (let frame = 0; frame < count; frame++) await new Promise(requestAnimationFrame);
    }, count);
  }

  /** Saves what a tap downloads on the desk, and returns the name that it came with. */
  async download(/** @type {string | RegExp} */ text, /** @type {string} */ name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.tap(text)]);
    await download.saveAs(join(this.school.desk, name));
    await this.tap("OK");
    return download.suggestedFilename();
  }

  /** From the start screen. @param {...string} names Files on the desk. */
  async openFiles(...names) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.tap("Share", "Open a file")]);
    await chooser.setFiles(names.map((name) => join(this.school.desk, name)));
  }

  /** As from a file manager. @param {...string} names Files on the desk. */
  async drop(...names) {
    const devTools = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files: names.map((name) => join(this.school.desk, name)), dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await devTools.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
    }
  }

  async makeLink() {
    await this.tap("Make a link");
    await this.page.locator("dialog").getByRole("button", { name: "Copy" }).tap();
    await this.page.locator("dialog").getByRole("button", { name: "Copied" }).waitFor();
    const link = await this.page.locator("dialog input").inputValue();
    await this.page.locator("dialog").getByRole("button", { name: "OK" }).tap();
    return link;
  }
}
