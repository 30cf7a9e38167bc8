// The game in own_loop_game/.
import assert from 'node:assert/strict';
import { before, it } from 'node:test';
import { exportSite, play, root } from './support.js';

export function ownLoopTests() {
  before(() => exportSite('own_loop', `${root}/tests/export/own_loop_game`));

  it('goes round once in each animation frame, and shows why it failed', async (test) => {
    const tab = await play(test, '/own_loop/index.html');
    await tab.advance(10);
    assert.match(await tab.press('x'), /frames 13$/m); // one before the first wait, and two in play()
    assert.match(await tab.ending(), /stopped with an error.*<b>\.png: no such file/s);
    await tab.screenshot('failure');
    assert.equal(tab.errors.splice(0).length, 1);
  });

  it('can hand the loop to Weft', async (test) => {
    const tab = await play(test, '/own_loop/index.html');
    await tab.press('r');
    assert.deepEqual((await tab.picture()).at(5, 5), [0, 128, 0]);
    assert.ok(await tab.page.isHidden('#cover'));
    await tab.press('Escape');
    assert.match(await tab.ending(), /The game has ended/);
  });

  it('keeps the pixels and the shape of a window of fixed size', async (test) => {
    const tab = await play(test, '/own_loop/index.html', { viewport: { width: 320, height: 400 } });
    const { width, height } = await tab.picture();
    assert.deepEqual([width, height], [640, 360]);
    assert.deepEqual(await tab.page.locator('#canvas').boundingBox(), { x: 0, y: 110, width: 320, height: 180 });
  });
}
