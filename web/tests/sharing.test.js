import assert from "node:assert/strict";
import { copyFileSync, mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { School } from "./visit.js";

const NAME = '<img src=x onerror="alert(1)">';

/** Writes robot.ron, which was bred in pond.ron, which names mat.png. @param {School} school */
function prepare(school) {
  copyFileSync(new URL("../../docs/pictures/mat.png", import.meta.url), join(school.desk, "mat.png"));
  writeFileSync(join(school.desk, "pond.ron"), 'Arena(name: "Pond", size: (1500, 1200), mat: (file: "mat.png"))');
  school.native("breed game.ron --arena pond.ron --seed 1");
  school.native("breed game.ron --keep 3 -o robot.ron");
  const named = school.read("robot.ron").replace(/name: ".*"/, `name: ${JSON.stringify(NAME)}`);
  writeFileSync(join(school.desk, "robot.ron"), named);
}

test("a native robot opens, travels in a link with its arena, and downloads as the same file", (t) =>
  School.run(async (school) => {
    prepare(school);
    const sender = await (await school.computer()).open();
    await sender.tap("Jeep");
    await sender.drop("mat.png", "pond.ron");
    await sender.see("Pond");
    await sender.openFiles("robot.ron");
    await sender.tap(`Look at ${NAME}`, "Share");
    const link = await sender.makeLink();
    t.diagnostic(`${link.length} letters`);
    await sender.page.close();

    const friend = await (await school.computer()).open(link);
    await friend.tap("Share");
    await friend.see(NAME);
    assert.equal(await friend.page.locator("img").count(), 1);
    assert.match(await friend.download("Download", "downloaded.ron"), /^_img src=x .*\.ron$/);
    assert.equal(school.read("downloaded.ron"), school.read("robot.ron"));
    await friend.tap("Back", "Back", "Free play");
    await friend.see("Pond");
  }));

test("a teacher's link sets up a pupil, whose work then moves to a wiped computer", () =>
  School.run(async (school) => {
    prepare(school);
    const teacher = await (await school.computer()).open();
    await teacher.tap("EV3", "English", "4", "2", "OK");
    await teacher.openFiles("mat.png", "pond.ron");
    await teacher.tap("Share", "Class link");
    const link = await teacher.makeLink();
    await teacher.page.close();

    const pupil = await (await school.computer({ locale: "de-DE" })).open(link);
    await pupil.see("All set for your class.");
    await pupil.tap("OK", "Pond", "No visitors", "Robot 4", "Breed", "Home", "Share");
    await pupil.download("Download all", "work.zip");
    await pupil.page.close();

    const wiped = await (await school.computer()).open();
    await wiped.tap("Jeep");
    await wiped.openFiles("work.zip");
    await wiped.see("Your work is back.");
    await wiped.tap("OK");
    await Promise.all(["EV3", "Pond", "Carry on"].map((text) => wiped.see(text)));
    await wiped.tap("Share");
    await wiped.download(/^Download Pond/, "restored.ron");
    school.native("breed native.ron --arena pond.ron --body ev3 --seed 42");
    school.native("breed native.ron --pick 4");
    assert.equal(school.read("restored.ron"), school.read("native.ron"));
  }));

test("a class's folder is dropped on the page, and its robots race", () =>
  School.run(async (school) => {
    school.native("breed game.ron --seed 1");
    for (const desk of [1, 2]) {
      mkdirSync(join(school.desk, `class/desk-${desk}`), { recursive: true });
      school.native(`breed game.ron --keep ${desk} --name Zip -o class/desk-${desk}/robot.ron`);
    }
    const tab = await (await school.computer()).open();
    await tab.tap("Jeep");
    await tab.drop("class");
    await tab.tap("Race", "Reach the flag");
    await Promise.all([1, 2].map((desk) => tab.see(new RegExp(`^Place .: Zip \\(desk-${desk}\\)$`))));
  }));

test("a damaged or oversized link or file gives a message", () =>
  School.run(async (school) => {
    prepare(school);
    const tab = await (await school.computer()).open();
    await tab.tap("Jeep");
    const packed = (/** @type {string} */ text) => gzipSync(text).toString("base64url");
    /** @type {[string, RegExp][]} */
    const links = [
      [packed(school.read("robot.ron")).slice(0, -30), /damaged or cut short/],
      [packed("Link(version: 9)"), /from a newer Hatchbot/],
      [packed(" ".repeat(9 * 2 ** 20)), /larger than the limit of 8 MB/],
      ["A".repeat(600_000), /longer than the limit/],
    ];
    for (const [letters, message] of links) {
      await tab.page.goto(`${school.address}#hatch=${letters}`);
      await tab.see(message);
      await tab.tap("OK");
    }
    writeFileSync(join(school.desk, "cut.ron"), school.read("robot.ron").slice(0, 500));
    writeFileSync(join(school.desk, "cut.zip"), "PK");
    writeFileSync(join(school.desk, "huge.ron"), "");
    truncateSync(join(school.desk, "huge.ron"), 200 * 2 ** 20);
    /** @type {[string, RegExp][]} */
    const files = [
      ["cut.ron", /cut\.ron:\d+/],
      ["cut.zip", /cut\.zip is damaged/],
      ["huge.ron", /larger than the limit of 128 MB/],
      ["pond.ron", /open files that belong together/],
      ["mat.png", /is not one of Hatchbot's files/],
    ];
    for (const [name, message] of files) {
      await tab.openFiles(name);
      await tab.see(message);
      await tab.tap("OK");
    }
  }));

test("without WebGPU or Web Serial, it starts, and Send offers the program as a download", () =>
  School.run(async (school) => {
    school.native("breed game.ron --body spike --seed 1");
    school.native("breed game.ron --keep 1 -o robot.ron");
    school.native("export robot.ron --brick spike -o native.py");
    const tab = await school.computer();
    await tab.page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "serial"));
    await tab.page.addInitScript(() => Reflect.deleteProperty(Navigator.prototype, "gpu"));
    await tab.open();
    await tab.tap("SPIKE Prime");
    await tab.openFiles("robot.ron");
    await tab.tap(/^Look at/, "To LEGO", "Send");
    await tab.see(/cannot reach a brick/);
    await tab.download("SPIKE App 3", "downloaded.py");
    assert.equal(school.read("downloaded.py"), school.read("native.py"));
  }));
