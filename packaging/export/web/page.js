// The page around an exported game. It checks the browser, downloads the game with a progress bar,
// starts Emscripten's game.js, and says why the game has ended.
'use strict';

const MAX_MESSAGES = 8;

/** The game's last lines on standard error. @type {string[]} */
const messages = [];

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {string} message
 * @param {string[]} details
 */
function showEnd(message, details = []) {
  element('message').textContent = message;
  element('details').textContent = details.join('\n');
  element('details').hidden = details.length === 0;
  element('progress').hidden = true;
  element('restart').hidden = element('cover').hidden = false;
}

/** @param {unknown} cause */
function showCrash(cause) {
  showEnd('The game has stopped with an error.', [...messages, String(cause)]);
}

// Emscripten's game.js reads its settings from this global, and adds its own fields.
/** @type {EmscriptenModule} */
var Module = {
  canvas: /** @type {HTMLCanvasElement} */ (element('canvas')),
  preRun: [enterAssetFolder],
  onRuntimeInitialized: () => (element('cover').hidden = true),
  onAbort: showCrash,
  onExit(status) {
    if (status === 0) showEnd('The game has ended.');
    else showEnd('The game has stopped with an error.', messages);
  },
  printErr(line) {
    (line.startsWith('weft: warning: ') ? console.warn : console.error)(line);
    if (messages.push(line) > MAX_MESSAGES) messages.shift();
  },
};

// Weft then finds "hero.png" in the working directory, and "assets/hero.png" beside the program.
function enterAssetFolder() {
  FS.mkdirTree('/assets');
  FS.chdir('/assets');
}

/** Returns what this browser lacks, if anything. */
function missingFeature() {
  const gl = document.createElement('canvas').getContext('webgl2');
  if (!gl) return 'WebGL 2';
  gl.getExtension('WEBGL_lose_context')?.loseContext();
  // A module that declares only one type: a function that returns a vector.
  const simdModule = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);
  return globalThis.WebAssembly?.validate(simdModule) ? '' : 'WebAssembly with SIMD';
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(name);
  if (!response.ok || !response.body) throw new Error(`${name}: status ${response.status}`);
  const progress = /** @type {HTMLProgressElement} */ (element('progress'));
  const counter = new TransformStream({
    transform(chunk, output) {
      progress.value += chunk.length;
      output.enqueue(chunk);
    },
  });
  return new Response(response.body.pipeThrough(counter)).arrayBuffer();
}

/** @param {string} name */
function runScript(name) {
  return new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(`${name}: cannot load it`));
    document.body.append(
      Object.assign(document.createElement('script'), { src: name, onload: resolve, onerror }),
    );
  });
}

async function loadGame() {
  const assetsSize = Number(document.body.dataset.assetsSize);
  element('progress').setAttribute('max', `${Number(document.body.dataset.wasmSize) + assetsSize}`);
  const [wasm, assets] = await Promise.all([
    download('game.wasm'),
    assetsSize ? download('game.data') : new ArrayBuffer(0),
  ]);
  Module.wasmBinary = wasm;
  Module.getPreloadedPackage = () => assets;
  await runScript('game.js');
}

function handleInput() {
  element('restart').onclick = () => location.reload();
  element('fullscreen').hidden = !document.fullscreenEnabled;
  element('fullscreen').onclick = () => {
    element('fullscreen').blur(); // or else the space bar would press it again
    document.documentElement.requestFullscreen();
  };
  Module.canvas.oncontextmenu = (event) => event.preventDefault();
  // In a frame, the keyboard follows the focus, which a touch on the canvas does not move.
  addEventListener('pointerdown', () => focus());
  // SDL cancels every key. The browser keeps those for reloading, full screen and its tools.
  addEventListener('keydown', (event) => {
    if (['F5', 'F11', 'F12'].includes(event.key)) event.preventDefault = () => {};
  });
}

function start() {
  handleInput();
  addEventListener('error', (event) => showCrash(event.message));
  addEventListener('unhandledrejection', (event) => {
    if (event.reason instanceof WebAssembly.RuntimeError) showCrash(event.reason);
  });
  const missing = missingFeature();
  if (missing) showEnd(`This game needs ${missing}, which this browser lacks or has turned off.`);
  else if (location.protocol === 'file:')
    showEnd('A browser runs this game only from a web server, not from a file.', [
      'To try it, run "python3 -m http.server --bind 127.0.0.1" in its folder.',
    ]);
  else loadGame().catch((error) => showEnd('The game could not be downloaded.', [String(error)]));
}

start();
