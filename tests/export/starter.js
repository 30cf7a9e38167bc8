// The game that `weft new` writes, and the page around it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { before, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import { copy, exportSite, open, play, read, scratch } from './support.js';

const BACKGROUND = [28, 32, 64];

/** The middle of what is drawn in the basket's row. */
async function basketX(tab) {
  const picture = await tab.picture();
  const xs = [...Array(picture.width).keys()].filter((x) => `${picture.at(x, 325)}` !== `${BACKGROUND}`);
  return Math.round((xs[0] + xs.at(-1) + 1) / 2);
}

/** Whether the words in the middle show. Unlike the stars, they are white. */
async function isGameOver(tab) {
  const picture = await tab.picture();
  return [...Array(picture.width).keys()].filter((x) => picture.at(x, 182)[2] > 240).length > 20;
}

export function starterTests() {
  before(() => {
    copy('tools/starter', "Zoë's game");
    exportSite('starter', "Zoë's game");
  });

  it('is at most 800 KB, with the notices of what it links', () => {
    assert.ok(fs.statSync(`${scratch}/starter.zip`).size <= 800_000);
    const notices = read('sites/starter/licences.txt');
    for (const name of ['Weft', 'Emscripten', 'glad', 'libsdl2 (', 'libstb ('])
      assert.ok(notices.includes(`\n\n${name}`), name);
    assert.doesNotMatch(notices, /^(freetype|libplist|libsdl2-mixer|libwebp|libxml2|libzstd|pcre2|tiff) \(/m);
  });

  it('is played with keys', async (test) => {
    const tab = await play(test, '/starter/index.html');
    assert.equal(await tab.page.title(), 'Falling stars');
    assert.equal(await basketX(tab), 320);
    await tab.page.keyboard.down('ArrowRight');
    await tab.advance(20);
    await tab.page.keyboard.up('ArrowRight');
    await tab.advance(60);
    assert.equal(await basketX(tab), 320 + 420 / 3);
    await tab.screenshot('starter');
    await tab.press('Escape');
    assert.match(await tab.ending(), /The game has ended/);
  });

  it('is played, lost and started again by touch', async (test) => {
    const tab = await play(test, '/starter/index.html', { hasTouch: true });
    await tab.touch([100, 200]);
    await tab.advance(40);
    await tab.touch();
    assert.equal(await basketX(tab), 100);
    assert.ok(!(await isGameOver(tab)));
    await tab.advance(80, 250);
    assert.ok(await isGameOver(tab));
    await tab.screenshot('starter-lost');
    await tab.touch([100, 200]);
    await tab.advance(2);
    assert.ok(!(await isGameOver(tab)));
  });

  it("runs by the browser's own clock", async (test) => {
    const tab = await open(test, '/starter/index.html', { realClock: true });
    await tab.until(() => window.calledRun);
    await tab.page.keyboard.press('Escape');
    assert.match(await tab.ending(), /The game has ended/);
  });

  it('shows how much has been downloaded', async (test) => {
    let release;
    const held = new Promise((resolve) => (release = resolve));
    const prepare = (page) => page.route('**/game.wasm', (route) => held.then(() => route.continue()));
    const tab = await open(test, '/starter/index.html', { prepare });
    const size = (name) => fs.statSync(`${scratch}/sites/starter/${name}`).size;
    const progress = () => tab.page.locator('#progress').evaluate((bar) => [bar.value, bar.max]);
    const total = size('game.data') + size('game.wasm');
    await tab.until((bytes) => document.getElementById('progress').value === bytes, size('game.data'));
    assert.deepEqual(await progress(), [size('game.data'), total]);
    assert.ok(await tab.page.isVisible('#progress'));
    release();
    await tab.started();
    assert.deepEqual(await progress(), [total, total]);
    assert.ok(await tab.page.isHidden('#cover'));
  });

  it('names a file that is missing', async (test) => {
    const prepare = (page) => page.route('**/game.data', (route) => route.fulfill({ status: 404 }));
    const tab = await open(test, '/starter/index.html', { prepare });
    assert.match(await tab.ending(), /could not be downloaded.*game\.data: status 404/s);
    tab.errors.length = 0;
  });

  it('says when WebGL 2 is missing', async (test) => {
    const prepare = (page) => page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
    const tab = await open(test, '/starter/index.html', { prepare });
    assert.match(await tab.ending(), /needs WebGL 2/);
    await tab.screenshot('no-webgl');
  });

  it('says that it needs a server when it is opened as a file', async (test) => {
    const tab = await open(test, pathToFileURL(`${scratch}/sites/starter/index.html`));
    assert.match(await tab.ending(), /only from a web server/);
  });
}
