// Render tests and the inspector in a browser.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { it } from 'node:test';
import { copy, exportSite, open, play, root, scratch, write } from './support.js';

const ACCENT = [255, 196, 80];

/** Opens an exported test program, and waits for its report. */
async function runTests(test, address) {
  const tab = await open(test, address, { realClock: true, viewport: { width: 1280, height: 800 } });
  await tab.ending();
  const frame = await tab.page.$('iframe');
  assert.ok(frame, tab.errors.join('\n'));
  const report = await frame.contentFrame();
  await report.waitForSelector('body[data-shown]');
  return { tab, report, summary: await report.textContent('#summary') };
}

async function click(tab, x, y) {
  await tab.page.mouse.click(x, y);
  await tab.advance(4);
}

export function devtoolsTests() {
  it("passes the starter's tests, checkpoints included", async (test) => {
    copy('tools/starter', 'stars');
    write('stars/tests/logo.scene.json', '{"weft": 1, "nodes": [{"type": "sprite", "image": "../assets/star.png"}]}');
    execFileSync(`${root}/build/tools/weft`, ['test', `${scratch}/stars/tests`, '--update']);
    exportSite('stars', 'stars', '--tests', '--debug');
    const { tab, summary } = await runTests(test, '/stars/index.html');
    assert.equal(summary, 'tests: 4 passed');
    assert.deepEqual(tab.lines, ['4 passed, 0 failed']);
  });

  it('passes the reference scenes, fails each planted fault, and names its node on a click', async (test) => {
    const folders = ['tests/scenes', 'tests/scene/nodes/skeleton', 'tests/scene/nodes/particles/assets'];
    for (const folder of [...folders, 'tests/scene/nodes/text/assets', 'demos/text/assets', 'tests/fuzz/assets'])
      copy(folder, `scenes/tests/${folder}`);
    execFileSync(`${root}/tests/scene/devtools/render_tests/plant_faults.sh`, [`${scratch}/scenes/tests/faults`]);
    write('scenes/main.c', '#include <weft/test.h>\nint main(int n, char **words) { return weft_test_main(n, words, 0); }');
    exportSite('scenes', 'scenes', '--tests', '--debug');

    const good = await runTests(test, '/scenes/index.html?tests/tests&--portable');
    const count = fs.readdirSync(`${root}/tests/scenes`).filter((name) => name.endsWith('.png')).length + 1;
    assert.equal(good.summary, `tests/tests: ${count} passed`, good.tab.lines.join('\n'));

    const { tab, report, summary } = await runTests(test, '/scenes/index.html?tests/faults&--portable');
    assert.equal(summary, 'tests/faults: 28 failed');
    assert.equal(tab.lines.filter((line) => / pixels? (is|are) wrong/.test(line)).length, 28);
    assert.deepEqual(tab.errors.splice(0), ['weft: 28 of 28 tests failed']);
    await report.click('nav button:has-text("swapped_under")');
    await report.waitForSelector('#message:has-text("drawn by under (4)")');
    const zoom = (await report.locator('#diff').boundingBox()).width / 160;
    await report.click('#diff', { position: { x: 97 * zoom, y: 37 * zoom } });
    assert.equal(await report.textContent('#nodes'), 'is drawn by under');
    await tab.screenshot('report');
  });

  it('has the inspector on F8, over 100,000 nodes, and downloads a film', async (test) => {
    exportSite('crowd', `${root}/tests/scene/devtools/panel/crowd`, '--debug');
    const tab = await play(test, '/crowd/index.html');
    await tab.press('F8');
    await click(tab, 120, 120);
    assert.deepEqual((await tab.picture()).at(120, 99), ACCENT);
    await click(tab, 560, 272);
    await tab.press('End');
    await tab.page.keyboard.type('5');
    assert.match(await tab.output(), /^hero 100 1005$/);
    await tab.press('Backspace');
    await tab.press('Enter');

    await click(tab, 390, 17);
    assert.deepEqual((await tab.picture()).at(120, 120), [255, 0, 0]);
    await tab.screenshot('inspector');
    await tab.press('F7');
    const download = tab.page.waitForEvent('download');
    await tab.press('F7');
    assert.equal(fs.readFileSync(await (await download).path(), 'latin1').slice(0, 6), 'GIF89a');
  });
}
