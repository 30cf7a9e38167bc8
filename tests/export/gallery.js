// The gallery, which is what an export with no game gives.
import assert from 'node:assert/strict';
import { before, it } from 'node:test';
import { exportSite, open, read } from './support.js';

const PHONE = { viewport: { width: 390, height: 700 }, hasTouch: true, isMobile: true };

async function openDemo(test, name, options) {
  const tab = await open(test, `/gallery/index.html?demo=${name}`, options);
  tab.frame = await (await tab.page.$('#player')).contentFrame();
  await tab.started();
  return tab;
}

/** A point in an element of the player, from -1 to 1 about its middle, as a point of the page. */
async function pointIn(tab, selector, x = 0, y = 0) {
  const box = await tab.frame.locator(selector).boundingBox();
  return [box.x + (box.width * (1 + x)) / 2, box.y + (box.height * (1 + y)) / 2];
}

const byKeys = {
  start: (tab) => tab.page.keyboard.press('Enter'),
  async act(tab) {
    await tab.page.keyboard.down('ArrowRight');
    await tab.page.keyboard.down('Space');
  },
};

const byTouch = {
  async start(tab, playButtonY) {
    await tab.touch(await pointIn(tab, '#canvas', 0, playButtonY));
    await tab.touch();
  },
  act: async (tab) => tab.touch(await pointIn(tab, '#pad', 0.8), await pointIn(tab, '#action')),
};

/** Starts a game from its title screen, runs right with the action key down, and takes a picture. */
async function playGame(test, name, playButtonY, player, screenshot) {
  const tab = await openDemo(test, name, PHONE);
  await player.start(tab, playButtonY);
  await tab.advance(8, 200);
  await player.act(tab);
  await tab.advance(4, 100);
  const picture = await tab.picture();
  if (screenshot) await tab.screenshot(screenshot);
  return picture.bytes;
}

export function galleryTests() {
  before(() => exportSite('gallery'));

  it('gives each demo a link, and shows its source', async (test) => {
    const tab = await openDemo(test, 'tilemap', { viewport: { width: 1280, height: 640 } });
    await tab.page.waitForFunction(() => document.getElementById('source').textContent, null, { polling: 20 });
    assert.equal(await tab.page.textContent('#source'), read('sites/gallery/source/tilemap.txt'));
    await tab.screenshot('gallery');
    assert.ok(await tab.frame.isHidden('#pad'));
    const links = await tab.page.$$eval('nav a', (all) => all.map((link) => link.search));
    assert.ok(links.length > 25);
    for (const name of links.map((link) => link.replace('?demo=', '')))
      assert.ok(read(`sites/gallery/source/${name}.txt`).includes(`const demo demo_${name.replaceAll('-', '_')}`), name);
  });

  for (const [name, playButtonY] of [['platformer', 0.1], ['swarm', 0.2]]) {
    it(`plays ${name} alike with keys and with touch controls`, async (test) => {
      const keys = await playGame(test, name, playButtonY, byKeys);
      const touch = await playGame(test, name, playButtonY, byTouch, name);
      const idle = await playGame(test, name, playButtonY, { ...byKeys, act() {} });
      assert.ok(keys.equals(touch));
      assert.ok(!keys.equals(idle));
    });
  }
}
