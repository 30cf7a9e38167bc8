// Adds to page.js for the gallery: passes the address's `demo` to web.c, passes the list that it prints
// to the gallery's page, and gives the games touch controls, which press their keys.
'use strict';

const GAMES = ['platformer', 'swarm', 'rpg'];

/** How far from its middle the pad presses a direction, as a fraction of its radius. */
const DEAD_ZONE = 0.35;

/**
 * Holds the keys that `keysAt` names for as long as a finger is on the control.
 * @param {HTMLElement} control
 * @param {(x: number, y: number) => string[]} keysAt takes a position from -1 to 1
 */
function pressKeys(control, keysAt) {
  /** @type {string[]} */
  let held = [];
  /** @param {string[]} keys */
  function hold(keys) {
    for (const code of new Set([...held, ...keys])) {
      if (held.includes(code) !== keys.includes(code))
        dispatchEvent(new KeyboardEvent(keys.includes(code) ? 'keydown' : 'keyup', { code }));
    }
    held = keys;
  }
  control.onpointerdown = control.onpointermove = (event) => {
    if (!event.buttons) return;
    const { x, y, width, height } = control.getBoundingClientRect();
    hold(keysAt((2 * (event.clientX - x)) / width - 1, (2 * (event.clientY - y)) / height - 1));
  };
  control.onpointerup = control.onpointercancel = control.onpointerleave = () => hold([]);
  control.oncontextmenu = (event) => event.preventDefault();
}

function showControls() {
  element('controls').hidden = false;
  pressKeys(element('pad'), (x, y) =>
    Object.entries({ ArrowLeft: -x, ArrowRight: x, ArrowUp: -y, ArrowDown: y })
      .filter(([, amount]) => amount > DEAD_ZONE)
      .map(([code]) => code),
  );
  for (const button of [element('action'), element('pause')])
    pressKeys(button, () => [String(button.dataset.key)]);
}

const demo = new URLSearchParams(location.search).get('demo');
Module.arguments = demo ? [demo] : [];
Module.print = (line) => parent.postMessage(line, location.origin);
if (GAMES.includes(demo ?? GAMES[0]) && matchMedia('(any-pointer: coarse)').matches) showControls();
