// Shows the results of a suite, the failures first. A test has a row for each image that it checked.
const verdictOf = test => !test.passed ? 'failed' : test.outdated ? 'outdated' : 'passed';
const order = ['failed', 'outdated', 'passed'];

// A test that failed for no image's sake marks all of its rows.
function rowsOf(test) {
  const isExplained = test.passed || test.pictures.some(picture => picture.verdict === 'failed');
  return (test.pictures.length ? test.pictures : [{}]).map(picture => {
    const verdict = isExplained ? picture.verdict ?? 'passed' : 'failed';
    const name = test.pictures.length > 1 ? `${test.name}: ${picture.name}` : test.name;
    return {...picture, name, verdict, message: verdict === 'failed' ? test.message : ''};
  });
}

const allRows = data.tests.flatMap(rowsOf);
const tests = order.flatMap(verdict => allRows.filter(row => row.verdict === verdict));
const kinds = ['expected', 'actual', 'diff'];
let shown, images = {};

function wipe() {
  const x = byId('slider').value / 100 * byId('wipe').offsetWidth;
  byId('wipe-actual').style.clipPath = `inset(0 0 0 ${x}px)`;
  byId('divider').style.left = `${x}px`;
}

function layOut() {
  const present = kinds.filter(kind => images[kind]);
  const largest = images.diff ?? images[present[0]];
  if (!largest)
    return;
  const zoom = applyZoom(largest.width, largest.height, present.length, 2);
  for (const kind of present) {
    for (const view of [byId(kind), byId(`wipe-${kind}`)].filter(Boolean))
      Object.assign(view.style, {width: `${images[kind].width * zoom}px`,
                                 height: `${images[kind].height * zoom}px`});
  }
  wipe();
}

function messageOf(test) {
  if (test.message)
    return test.message;
  if (!test.expected && !test.actual)
    return 'Passed.';
  if (test.verdict === 'outdated')
    return 'Its reference was missing or differed, and the actual image takes its place.';
  return test.greatest ? `Passed within tolerance; a channel is off by up to ${test.greatest}.`
                       : 'Passed: the same bytes as the reference.';
}

async function show(index) {
  const test = shown = tests[index];
  const loaded = await Promise.all(kinds.map(kind => test[kind] && loadImage(test[kind])));
  if (test !== shown)
    return;
  images = Object.fromEntries(kinds.map((kind, i) => [kind, loaded[i]]));
  byId('name').textContent = test.name;
  Object.assign(byId('message'), {textContent: messageOf(test), className: test.verdict});
  byId('picked').hidden = true;
  byId('wipe-figure').hidden = byId('wiper').hidden = !test.expected || !test.actual;
  for (const kind of kinds) {
    byId(kind).parentNode.hidden = !test[kind];
    for (const view of [byId(kind), byId(`wipe-${kind}`)].filter(view => view && test[kind]))
      view.src = test[kind];
  }
  layOut();
  document.body.dataset.shown = index;
}

function colorAt(image, x, y) {
  const context = element('canvas', {width: 1, height: 1}).getContext('2d');
  context.drawImage(image, -x, -y);
  return hexColor(context.getImageData(0, 0, 1, 1).data);
}

const pixelUnder = ({offsetX, offsetY, target}) =>
  [offsetX, offsetY].map(at => Math.floor(at * target.naturalWidth / target.width));

// A run of the attribution is its length in pixels, and then its nodes, the topmost first.
function describeNodes(x, y) {
  let left = x < images.actual.width ? y * images.actual.width + x : Infinity;
  const run = shown.attribution.runs.find(([length]) => (left -= length) < 0);
  if (!run)
    return 'is not in the record';
  const names = run.slice(1).map(node => shown.attribution.names[node]);
  return names.length ? `is drawn by ${names.join(', over ')}` : 'is drawn by no node';
}

for (const kind of kinds) {
  byId(kind).onclick = event => {
    if (!shown.attribution)
      return;
    const [x, y] = pixelUnder(event);
    byId('picked').hidden = false;
    byId('pixel').textContent = `(${x}, ${y})`;
    byId('nodes').textContent = describeNodes(x, y);
  };
  byId(kind).onpointermove = event => {
    const [x, y] = pixelUnder(event);
    byId('probe').textContent = `(${x}, ${y}) ` + kinds.slice(0, 2).filter(side => images[side])
      .map(side => `${side} ${colorAt(images[side], x, y)}`).join(', ');
  };
}
byId('wipe').onpointerdown = byId('wipe').onpointermove = event => {
  const box = byId('wipe').getBoundingClientRect();
  if (event.buttons)
    byId('slider').value = 100 * (event.clientX - box.left) / box.width;
  wipe();
};
byId('slider').oninput = wipe;
byId('zoom').onchange = window.onresize = layOut;
byId('summary').textContent = `${data.folder}: ` + order
  .map(verdict => [data.tests.filter(test => verdictOf(test) === verdict).length, verdict])
  .filter(([count]) => count).map(pair => pair.join(' ')).join(', ');
byId('driver').textContent = data.driver;
makeList(tests.map(test => [test.name, element('small', {className: test.verdict}, test.verdict)]),
         show)(0);
