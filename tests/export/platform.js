// What engine/platform/web/ does, as the game in probe_game/ reports it.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { before, it } from 'node:test';
import { copy, exportSite, open, play, read, root, scratch, write } from './support.js';

const PROBE = '/probe/index.html';

const MAP = `<map orientation="orthogonal" width="2" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="star.png"/></tileset>
<layer width="2" height="2" offsetx="400" offsety="100">
<data encoding="base64" compression="zstd">KLUv/SAQgQAAAQAAAAIAAAADAACABAAAAA==</data></layer></map>`;

function exportProbe() {
  copy('tests/export/probe_game', 'probe');
  for (const file of [
    ...['ogg', 'mp3', 'flac'].map((format) => `tests/engine/audio/tone.${format}`),
    'demos/swarm/assets/swarm/pearl.wav',
    'tests/scene/nodes/text/assets/bars.ttf',
    'tests/scene/nodes/particles/assets/fountain.pex',
    'tests/demos/platformer/playthrough.txt',
    'tests/demos/swarm/victory.replay',
    'tools/starter/assets/star.png',
  ])
    copy(file, `probe/assets/${file.split('/').at(-1)}`);
  copy('tools/starter/assets/basket.png', 'probe/assets/Zoë\'s "art"/a@b $c.png');
  write('probe/assets/map.tmx', MAP);
  exportSite('probe', 'probe', '--debug');
}

// Playwright keeps its pages visible, so this tells the page what the browser would.
function setHidden(tab, hidden) {
  return tab.page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);
}

// Runs in the page: whether the game's last buffer of sound had any in it.
function listen() {
  Module.SDL2.audio.scriptProcessorNode.addEventListener('audioprocess', ({ outputBuffer }) => {
    window.isSounding = outputBuffer.getChannelData(0).some((sample) => Math.abs(sample) > 0.01);
  });
}

function inputTests() {
  it('takes keys, text, the mouse and fingers', async (test) => {
    const tab = await play(test, PROBE, { hasTouch: true, deviceScaleFactor: 2 });
    assert.match(await tab.press('ArrowUp'), /^press arrow_up:0/m);
    await tab.press('t');
    assert.match(await tab.press('Z'), /^text Z$/m);
    await tab.page.mouse.click(100, 50, { button: 'right' });
    assert.match(await tab.output(), /^press mouse_right:0 at 100 50$/m);
    await tab.page.evaluate(() => addEventListener('wheel', () => (window.hasScrolled = true)));
    await tab.page.mouse.wheel(0, 200);
    await tab.until(() => window.hasScrolled);
    assert.match(await tab.output(), /^wheel [12]$/m);
    await tab.touch([10, 20], [300, 200]);
    assert.equal(await tab.output(), 'press touch:1 at 10 20\npress touch:2 at 300 200');
  });

  it('takes a simulated controller', async (test) => {
    const prepare = (page) => page.addInitScript(() => (navigator.getGamepads = () => window.pads ?? []));
    const tab = await play(test, PROBE, { prepare });
    await tab.page.evaluate(() => {
      const buttons = Array.from({ length: 17 }, () => ({ pressed: false, value: 0 }));
      const gamepad = { id: 'Pad', index: 0, mapping: 'standard', connected: true, timestamp: 1, buttons };
      window.pads = [Object.assign(gamepad, { axes: [0, 0, 0, 0] })];
      dispatchEvent(Object.assign(new Event('gamepadconnected'), { gamepad }));
    });
    await tab.output();
    await tab.page.evaluate('pads[0].axes[0] = -0.01; pads[0].timestamp++'); // SDL takes it for the centre
    await tab.output();
    for (const [change, control] of [
      ['buttons[0] = { pressed: true, value: 1 }', 'pad_a'],
      ['buttons[7] = { pressed: true, value: 1 }', 'pad_right_trigger'],
      ['axes[0] = -1', 'stick_left'],
    ]) {
      await tab.page.evaluate(`pads[0].${change}; pads[0].timestamp++`);
      assert.match(await tab.output(), new RegExp(`^press ${control}:1`));
    }
  });
}

function windowTests() {
  it('fills the page, and follows its size and density', async (test) => {
    const tab = await play(test, PROBE, { viewport: { width: 500, height: 400 } });
    assert.match(await tab.output(), /^size 500 400 density 1$/m);
    assert.equal(await tab.page.title(), '<Probe>');
    await tab.page.setViewportSize({ width: 300, height: 500 });
    await tab.until(() => Module.canvas.width === 300);
    assert.match(await tab.output(), /^size 300 500 density 1$/m);
    const metrics = { width: 300, height: 500, deviceScaleFactor: 2, mobile: false };
    await tab.devtools.send('Emulation.setDeviceMetricsOverride', metrics);
    await tab.until(() => devicePixelRatio === 2);
    assert.match(await tab.output(), /^size 600 1000 density 2$/m);
    assert.deepEqual((await tab.picture()).at(599, 999), [40, 60, 120]);
  });

  it("goes full screen by the game's call, and by the page's button", async (test) => {
    const tab = await play(test, PROBE);
    await tab.press('f');
    await tab.until(() => document.fullscreenElement);
    await tab.output();
    await tab.press('f');
    await tab.until(() => !document.fullscreenElement);
    await tab.page.mouse.click(625, 15);
    await tab.until(() => document.fullscreenElement);
  });

  it('draws the same picture after a lost context', async (test) => {
    const tab = await play(test, PROBE);
    const before = await tab.picture();
    await tab.screenshot('probe');
    await tab.page.evaluate(() => {
      window.loser = Module.ctx.getExtension('WEBGL_lose_context');
      return new Promise((resolve) => {
        Module.canvas.addEventListener('webglcontextlost', () => setTimeout(resolve));
        window.loser.loseContext();
      });
    });
    assert.match(await tab.output(), /^suspended$/m);
    assert.ok(!(await tab.picture()).bytes.equals(before.bytes));
    await tab.page.evaluate(() => window.loser.restoreContext());
    await tab.until(() => !Module.ctx.isContextLost());
    assert.match(await tab.output(), /^resumed\nrestored$/m);
    assert.ok((await tab.picture()).bytes.equals(before.bytes));
  });

  it('suspends the game and its sound while the tab is hidden', async (test) => {
    const tab = await play(test, PROBE);
    await tab.press('p');
    await tab.until(() => Module.SDL2.audioContext.state === 'running');
    await setHidden(tab, true);
    await tab.until(() => Module.SDL2.audioContext.state === 'suspended');
    assert.equal(tab.lines.splice(0).at(-1), 'suspended'); // with no animation frame
    await setHidden(tab, false);
    await tab.until(() => Module.SDL2.audioContext.state === 'running');
    assert.equal(await tab.output(), 'resumed');
  });

  it('says that the game has crashed', async (test) => {
    const tab = await play(test, PROBE, { realClock: true, prepare: (page) => page.addInitScript('advance = () => {}') });
    await tab.page.keyboard.press('c');
    assert.match(await tab.ending(), /stopped with an error.*Aborted/s);
    tab.errors.length = 0;
  });
}

function saveTests() {
  async function nameAfterReload(tab) {
    await tab.page.reload();
    await tab.started();
    return (await tab.output()).match(/^name (.*)$/m)[1];
  }

  it('keeps a save across a reload, and when the next does not fit', async (test) => {
    const tab = await play(test, PROBE);
    assert.match(await tab.output(), /^name none$/m);
    await tab.press('n');
    assert.match(await tab.press('w'), /^written 1$/m);
    assert.equal(await nameAfterReload(tab), 'Зоя');
    assert.match(await tab.press('b'), /^written 0$/m);
    assert.match(tab.errors.splice(0).join(), /probe\.json: cannot write the file: No space left/);
    assert.equal(await nameAfterReload(tab), 'Зоя');
  });

  it('writes a changed save as the page closes', async (test) => {
    const tab = await play(test, PROBE);
    await tab.press('n');
    assert.equal(await nameAfterReload(tab), 'Зоя');
  });
}

export function platformTests() {
  before(exportProbe);
  inputTests();
  windowTests();
  saveTests();

  it('has the notices of the libraries that it adds', () => {
    for (const name of ['freetype', 'harfbuzz', 'libsdl2-mixer', 'mpg123', 'tiff', 'libzstd'])
      assert.ok(read('sites/probe/licences.txt').includes(`\n\n${name} (`), name);
    assert.match(read('sites/probe/licences.txt'), /GNU LESSER GENERAL PUBLIC LICENSE/);
  });

  it('preloads with no thread', async (test) => {
    const tab = await play(test, PROBE);
    await tab.advance(2);
    assert.deepEqual((await tab.output()).match(/^preloaded .*/gm), ['preloaded 0.5', 'preloaded 1']);
  });

  it('starts sound at the first gesture, and plays each format as an effect and as music', async (test) => {
    // Playwright's own calls count as gestures, so the page reports by itself.
    const report = () =>
      (window.AudioContext = class extends AudioContext {
        constructor() {
          super();
          setTimeout(() => console.log(`sound is ${this.state}`), 200);
        }
      });
    let firstState;
    const prepare = (page) => {
      firstState = page.waitForEvent('console', (line) => line.text().startsWith('sound is'));
      return page.addInitScript(report);
    };
    const tab = await open(test, PROBE, { prepare });
    assert.equal((await firstState).text(), 'sound is suspended');
    await tab.page.evaluate(listen);
    for (let i = 0; i < 8; i++) {
      await tab.press('p');
      await tab.until(() => window.isSounding);
      await tab.press('h');
      await tab.until(() => !window.isSounding);
    }
  });

  it("ends both recorded games with the desktop's scores", async (test) => {
    const options = { cwd: `${scratch}/probe/assets`, encoding: 'utf8' };
    const desktop = execFileSync(`${root}/build/tests/export/probe`, ['scores'], options).trim();
    assert.match(desktop, /^scores [1-9]\d+ [1-9]\d+$/);
    const tab = await play(test, PROBE);
    assert.equal((await tab.press('r')).match(/^scores .*/m)[0], desktop);
  });

  it('draws every demo alike at every level of batching', async (test) => {
    const tab = await play(test, PROBE);
    assert.match(await tab.press('l'), /^law ([2-9]\d) of \1$/m);
  });
}
