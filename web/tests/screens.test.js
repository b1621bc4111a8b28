// Every screen works in a page. The times are reported, and not judged, since they depend on the machine.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { School } from "./visit.js";

/**
 * The processor time of the longest task on the page's main thread, during which it cannot answer a tap.
 * @param {import("./visit.js").Tab} tab
 * @param {() => Promise<unknown>} play
 */
async function longestTaskMs(tab, play) {
  await tab.school.browser.startTracing(tab.page, { categories: ["toplevel", "__metadata"] });
  await play();
  await tab.settle();
  /** @type {{pid: number, tid: number, tdur?: number, args?: {name?: string}}[]} */
  const events = JSON.parse(String(await tab.school.browser.stopTracing())).traceEvents;
  const mains = events.filter((event) => event.args?.name === "CrRendererMain");
  const tasks = events.filter((event) => mains.some(({ pid, tid }) => pid === event.pid && tid === event.tid));
  return Math.round(tasks.reduce((longest, task) => Math.max(longest, task.tdur ?? 0), 0) / 1000);
}

test("breeding, teaching, naming, moving to LEGO, printing, the lab, the workshop and sound", (t) =>
  School.run(async (school) => {
    const tab = await school.computer();
    /** @type {string[]} */
    const speakerStates = [];
    await tab.page.exposeFunction("heard", (/** @type {string} */ state) => speakerStates.push(state));
    await tab.page.addInitScript(() => {
      const start = AudioBufferSourceNode.prototype.start;
      AudioBufferSourceNode.prototype.start = function () {
        if (this.buffer?.getChannelData(0).some(Boolean)) Reflect.get(window, "heard")(this.context.state);
        start.call(this);
      };
    });
    const time = async (/** @type {string} */ what, /** @type {() => Promise<unknown>} */ play) =>
      t.diagnostic(`${what}: ${await longestTaskMs(tab, play)} ms`);

    await tab.open();
    await time("the start screen", () => tab.tap("Jeep"));
    // With a class number, so that each run has the same robots.
    await tab.tap("English", "7", "OK");
    await time("a challenge", () => tab.tap("The maze").then(() => tab.see("Round 1")));
    await tab.tap("Home", "Free play", "Bumpers", "No visitors");
    for (const round of [2, 3, 4]) {
      await tab.tap("Robot 2", "Robot 5");
      await time("Breed", () => tab.tap("Breed").then(() => tab.see(`Round ${round}`)));
      await tab.tap("Skip");
    }
    await time("teaching", () => tab.tap("Teach robot 1", "Bad", "Bad", "Back"));
    await tab.tap("Look at robot 1", "Keep");
    await tab.settle();
    await tab.page.keyboard.type("Zip 1", { delay: 100 });
    await tab.tap("Keep");
    await tab.see("Zip 1");
    await time("moving to LEGO", () => tab.tap("To LEGO", "SPIKE Prime").then(() => tab.see("In your LEGO robot")));

    await tab.open();
    await time("the editor", () => tab.tap("Change Race track", "Print"));
    await time("printing", () => tab.download("All sheets", "sheets.pdf"));
    assert.match(school.read("sheets.pdf"), /^%PDF.*%%EOF\s*$/s);
    await time("the lab", () => tab.tap("Back", "Sensor lab", "Go").then(() => tab.see(/^Generation [1-9]\d/)));
    await time("the workshop", () => tab.tap("Back", "Workshop", "SPIKE Prime").then(() => tab.see("Drive")));
    assert.ok(speakerStates.includes("running"));
  }));

test("a sign turns while a key or a file stops a slow computer, and then goes", () =>
  School.run(async (school) => {
    const tab = await (await school.computer()).open();
    await tab.tap("Jeep", "Free play", "Bumpers", "No visitors", "Robot 1", "Skip");
    const devTools = await tab.page.context().newCDPSession(tab.page);
    /** @type {Buffer[]} */
    const pictures = [];
    // Unlike a screenshot, these come while the page is stopped.
    devTools.on("Page.screencastFrame", ({ data, sessionId }) => {
      pictures.push(Buffer.from(data, "base64"));
      devTools.send("Page.screencastFrameAck", { sessionId }).catch(() => undefined);
    });
    await devTools.send("Page.startScreencast");
    /** How many different pictures of the sign were shown. @param {() => Promise<unknown>} play */
    const signsDuring = async (play) => {
      await tab.page.locator("#busy").waitFor({ state: "hidden" });
      await tab.settle();
      pictures.length = 0;
      await play();
      const middle = [
        "png:-",
        "-gravity",
        "center",
        "-crop",
        "80x80+0+0",
        "+repage",
        "-format",
        "%[hex:p{40,40}] %#",
        "info:",
      ];
      const middles = pictures.map((input) => String(execFileSync("convert", middle, { input })));
      return new Set(middles.filter((picture) => picture.startsWith("2D385C"))).size;
    };
    assert.equal(await signsDuring(() => tab.page.mouse.move(300, 300).then(() => tab.settle())), 0);

    const slowDown = (/** @type {number} */ rate) => devTools.send("Emulation.setCPUThrottlingRate", { rate });
    // Each of these stops the page for seconds, which is far longer than a usual frame even of a busy machine.
    await slowDown(40);
    assert.ok((await signsDuring(() => tab.page.keyboard.press("Enter").then(() => tab.see("Round 2")))) > 2);
    await slowDown(1);
    await tab.tap("Skip");
    const posts = Array.from({ length: 2000 }, (_, n) => `Circle(at: (${500 * (n % 40)}, ${10 * n}), radius: 40)`);
    writeFileSync(join(school.desk, "yard.ron"), `Arena(size: (20000, 20000), obstacles: [${posts}])`);
    school.native("breed game.ron --arena yard.ron --seed 1");
    await slowDown(40);
    assert.ok((await signsDuring(() => tab.drop("game.ron").then(() => tab.see("Round 1")))) > 2);
  }));
