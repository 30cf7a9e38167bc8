// What the scripts of both pages share. Names come from users, so they are only ever set as text.
'use strict';
const data = JSON.parse(document.getElementById('data').textContent);
const byId = id => document.getElementById(id);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const counted = (count, noun) => `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

function loadImage(url) {
  return new Promise((resolve, reject) =>
    element('img', {onload: event => resolve(event.target), onerror: reject, src: url}));
}

// Fills the list on the left. Returns the function that chooses a row, as clicks and keys do.
function makeList(rows, show) {
  let current = 0;
  const buttons = rows.map((row, index) => element('button', {onclick: () => choose(index)}, ...row));
  buttons.forEach(button => byId('list').append(button));
  function choose(index) {
    buttons[current].removeAttribute('aria-current');
    current = Math.max(0, Math.min(index, rows.length - 1));
    buttons[current].setAttribute('aria-current', 'true');
    buttons[current].scrollIntoView({block: 'nearest'});
    show(current);
  }
  document.addEventListener('keydown', event => {
    const move = {ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1}[event.key];
    if (!move || event.altKey || event.target.matches('select, [type=range]'))
      return;
    event.preventDefault();
    choose(current + move);
  });
  return choose;
}

// Applies the selected zoom. "Fit" is the largest whole zoom that fits, or else a fractional one.
function applyZoom(width, height, across = 1, down = 1) {
  const stage = byId('stage');
  const fit = Math.min((stage.offsetWidth - 44) / across / width - 14 * (across > 1) / width,
                       (stage.offsetHeight - 30) / down / height - 36 * (down > 1) / height);
  const zoom = Number(byId('zoom').value) ||
               (fit < 1 ? Math.max(fit, 0.01) : Math.min(Math.floor(fit), 16));
  stage.classList.toggle('magnified', zoom >= 1);
  return zoom;
}

for (const zoom of [0, 1, 2, 4, 8, 16, 32])
  byId('zoom').append(element('option', {value: zoom}, zoom ? `${zoom}\u00d7` : 'fit'));

const hexColor = bytes => '#' + Array.from(bytes, b => b.toString(16).padStart(2, '0')).join('');
