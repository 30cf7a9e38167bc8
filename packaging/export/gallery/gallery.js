// The gallery's page: a link for each demo, the one that the address names in a frame, and its source.

const player = /** @type {HTMLIFrameElement} */ (document.getElementById('player'));
const list = /** @type {HTMLElement} */ (document.getElementById('list'));
let chosen = new URLSearchParams(location.search).get('demo');

/**
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  /** @type {HTMLElement} */ (document.getElementById(id)).textContent = text;
}

/**
 * @param {string} name
 * @param {string} summary
 */
async function addDemo(name, summary) {
  const link = Object.assign(document.createElement('a'), { href: `?demo=${name}`, title: summary });
  link.textContent = name;
  list.append(link);
  chosen ||= name;
  if (name !== chosen) return;
  link.ariaCurrent = 'page';
  link.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  document.title = `${name}, a demo of Weft`;
  setText('name', name);
  setText('summary', summary);
  setText('source', await (await fetch(`source/${name}.txt`)).text());
}

// Each message is a line that web.c printed. A player that starts again prints them again.
const listed = new Set();
addEventListener('message', ({ source, data }) => {
  if (source !== player.contentWindow || !data.includes('\t') || listed.has(data)) return;
  listed.add(data);
  const [name, summary] = data.split('\t');
  addDemo(name, summary);
});
player.onload = () => player.contentWindow?.focus();
player.src = `play.html${location.search}`;
