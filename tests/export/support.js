// Exports games with ./dev, serves them on loopback, and opens them in Chromium. A page's clock and
// animation frames belong to the test, so no result depends on how fast the machine is.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));

// The games, archives and screenshots stay here after a run.
export const scratch = path.join(root, 'build/export/tests/web');
fs.rmSync(scratch, { recursive: true, force: true });
fs.mkdirSync(scratch, { recursive: true });

/** Copies from the checkout into the scratch folder. */
export function copy(from, to) {
  fs.cpSync(path.join(root, from), path.join(scratch, to), { recursive: true });
}

export function write(file, contents) {
  fs.mkdirSync(path.dirname(path.join(scratch, file)), { recursive: true });
  fs.writeFileSync(path.join(scratch, file), contents);
}

export function read(file) {
  return fs.readFileSync(path.join(scratch, file), 'utf8');
}

export function runExport(...words) {
  return spawnSync(path.join(root, 'dev'), ['export', ...words], { cwd: scratch, encoding: 'utf8' });
}

/** Exports NAME.zip, and unpacks it into the folder that is served as /NAME/. */
export function exportSite(name, ...words) {
  const { status, stderr } = runExport('web', ...words, '-o', `${name}.zip`);
  assert.equal(status, 0, stderr.slice(-4000));
  fs.mkdirSync(path.join(scratch, 'sites'), { recursive: true });
  execFileSync('unzip', ['-q', '-o', `${name}.zip`, '-d', `sites/${name}`], { cwd: scratch });
}

// It sends no header of its own, apart from the types that any server knows.
const server = http.createServer((request, response) => {
  const file = path.join(scratch, 'sites', new URL(request.url, 'http://localhost').pathname);
  const type = { '.html': 'text/html', '.js': 'text/javascript' }[path.extname(file)];
  fs.readFile(file, (error, bytes) =>
    response.writeHead(error ? 404 : 200, type && { 'Content-Type': type }).end(bytes),
  );
});
await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve).unref());

let browser;

export async function closeBrowser() {
  await browser?.close();
}

function launchBrowser() {
  return chromium.launch({
    executablePath: execFileSync('sh', ['-c', 'command -v chromium'], { encoding: 'utf8' }).trim(),
    args: [
      ...['--disable-background-networking', '--disable-component-update', '--disable-sync'],
      ...['--disable-quic', '--use-angle=swiftshader', '--enable-unsafe-swiftshader'],
    ],
  });
}

// Runs in the page, before its scripts.
function takeOverClock() {
  const requests = new Map();
  let now = 1000;
  let lastRequest = 0;
  performance.now = Date.now = () => now;
  window.requestAnimationFrame = (callback) => requests.set(++lastRequest, callback) && lastRequest;
  window.cancelAnimationFrame = (request) => requests.delete(request);
  window.advance = (frames, milliseconds) => {
    for (; frames > 0; frames--) {
      now += milliseconds;
      for (const [request, callback] of [...requests]) requests.delete(request) && callback(now);
    }
  };
}

// Runs in the page. A canvas can be read only in the task that drew it.
function drawAndRead() {
  window.advance(1, 0);
  const { width, height } = Module.canvas;
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(Module.canvas, 0, 0);
  const bytes = context.getImageData(0, 0, width, height).data;
  let text = '';
  for (let i = 0; i < bytes.length; i += 8192) text += String.fromCharCode(...bytes.subarray(i, i + 8192));
  return { width, height, base64: btoa(text) };
}

class Tab {
  lines = [];
  errors = [];

  constructor(page, devtools) {
    this.page = this.frame = page;
    this.devtools = devtools;
    page.on('console', (line) => (line.type() === 'error' ? this.errors : this.lines).push(line.text()));
    page.on('pageerror', (error) => this.errors.push(String(error)));
  }

  /** Waits for a function to return something true in the page. */
  until(condition, argument) {
    return this.frame.waitForFunction(condition, argument, { polling: 20 });
  }

  async started() {
    await this.until(() => document.getElementById('progress')?.hidden || window.calledRun);
    await this.advance(2);
  }

  advance(frames, milliseconds = 1000 / 60) {
    return this.frame.evaluate((values) => window.advance(...values), [frames, milliseconds]);
  }

  /** Advances two frames, and takes what the game has printed. */
  async output() {
    await this.advance(2);
    return this.lines.splice(0).join('\n');
  }

  async press(key) {
    await this.page.keyboard.press(key);
    return this.output();
  }

  /** Puts down a finger at each point. With none, lifts them all. */
  touch(...points) {
    return this.devtools.send('Input.dispatchTouchEvent', {
      type: points.length ? 'touchStart' : 'touchEnd',
      touchPoints: points.map(([x, y], id) => ({ x, y, id })),
    });
  }

  async picture() {
    const { width, height, base64 } = await this.frame.evaluate(drawAndRead);
    const bytes = Buffer.from(base64, 'base64');
    const at = (x, y) => [...bytes.subarray(4 * (y * width + x)).subarray(0, 3)];
    return { width, height, bytes, at };
  }

  screenshot(name) {
    return this.page.screenshot({ path: path.join(scratch, `${name}.png`) });
  }

  /** Waits for the page to cover the game, and returns what it says. */
  async ending() {
    await this.until(() => !document.getElementById('restart').hidden);
    return this.frame.evaluate(() => document.getElementById('cover').innerText);
  }
}

/**
 * Opens a page with empty storage. The test fails if it leaves an error in the console.
 * `prepare` gets the page before it loads, and other options are those of Playwright's newContext().
 */
export async function open(test, address, { prepare, realClock, ...options } = {}) {
  browser ??= await launchBrowser();
  const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
  context.setDefaultTimeout(300_000);
  const page = await context.newPage();
  const tab = new Tab(page, await context.newCDPSession(page));
  test.after(async () => {
    await context.close();
    assert.deepEqual(tab.errors, []);
  });
  if (!realClock) await page.addInitScript(takeOverClock);
  await prepare?.(page);
  await page.goto(new URL(address, `http://127.0.0.1:${server.address().port}`).href);
  return tab;
}

/** Opens a game, and waits for its first frames. */
export async function play(test, address, options) {
  const tab = await open(test, address, options);
  await tab.started();
  return tab;
}
