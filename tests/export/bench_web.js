// ./dev bench --web: the time that the page's thread spends on a frame of `moving`, in Weft and in PixiJS.
// Draw calls are counted and dropped, so uploads are measured, and rasterisation is not.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { closeBrowser, exportSite, open, play, root, scratch, write } from './support.js';

const PIXI = 'pixi.js@8.23.0';
const ROUNDS = 5;
const FRAMES = 40;

// Runs in the page, before its scripts.
function dropDrawCalls() {
  window.realNow = Performance.prototype.now.bind(performance);
  window.indices = 0;
  const gl = WebGL2RenderingContext.prototype;
  gl.drawElements = function (mode, count) {
    window.indices += count;
    window.drawingContext = this;
  };
  gl.drawArrays = gl.drawArraysInstanced = gl.drawElementsInstanced = () => {};
}

// Runs in the page.
async function startPixi(usesParticles) {
  const renderer = await PIXI.autoDetectRenderer({ preference: 'webgl', width: 1280, height: 720 });
  const source = new PIXI.BufferImageSource({ resource: new Uint8Array(1024).fill(255), width: 16, height: 16 });
  const texture = new PIXI.Texture({ source });
  const stage = usesParticles ? new PIXI.ParticleContainer() : new PIXI.Container();
  const bodies = Array.from({ length: 100_000 }, () => ({
    sprite: usesParticles ? stage.addParticle(new PIXI.Particle(texture)) : stage.addChild(new PIXI.Sprite(texture)),
    x: 1280 * Math.random(),
    y: 720 * Math.random(),
    dx: 4 * Math.random() - 2,
    dy: 4 * Math.random() - 2,
  }));
  window.advance = () => {
    for (const body of bodies) {
      body.x += body.dx;
      body.y += body.dy;
      if (body.x < 0 || body.x > 1280) body.dx = -body.dx;
      if (body.y < 0 || body.y > 720) body.dy = -body.dy;
      body.sprite.x = body.x;
      body.sprite.y = body.y;
    }
    renderer.render(stage);
  };
}

// Runs in the page. The read waits for the driver, so that no frame pays for the one before.
function timeFrame() {
  window.indices = 0;
  const start = window.realNow();
  window.advance(1, 1000 / 60);
  const milliseconds = window.realNow() - start;
  const gl = window.drawingContext;
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return { milliseconds, indices: window.indices };
}

exportSite('moving', `${root}/tests/export/moving_game`);
execFileSync('npm', ['install', '--prefix', `${scratch}/sites/pixi`, '--ignore-scripts', '--silent', PIXI]);
write('sites/pixi/index.html', '<link rel="icon" href="data:,"><script src="node_modules/pixi.js/dist/pixi.min.js"></script>');

const cleanups = [];
const run = { after: (cleanup) => cleanups.push(cleanup) };
const options = { viewport: { width: 1280, height: 720 }, prepare: (page) => page.addInitScript(dropDrawCalls) };
const contestants = [{ name: 'Weft', tab: await play(run, '/moving/index.html', options), times: [] }];
for (const [name, usesParticles] of [['sprites', false], ['ParticleContainer', true]]) {
  const tab = await open(run, '/pixi/index.html', options);
  await tab.page.evaluate(startPixi, usesParticles);
  contestants.push({ name: `${PIXI}, ${name}`, tab, times: [] });
}

// The first round lets the browser compile the code, and does not count.
for (let round = 0; round <= ROUNDS; round++) {
  for (const { name, tab, times } of contestants) {
    for (let frame = 0; frame < FRAMES; frame++) {
      const { milliseconds, indices } = await tab.page.evaluate(timeFrame);
      assert.ok(indices >= 6 * 100_000, `${name} drew only ${indices} indices`);
      if (round) times.push(milliseconds);
    }
  }
}
for (const { name, times } of contestants) {
  times.sort((a, b) => a - b);
  console.log(`${name}: ${times[0].toFixed(1)} ms at best, ${times[times.length / 2].toFixed(1)} median`);
}
for (const cleanup of cleanups) await cleanup();
await closeBrowser();
