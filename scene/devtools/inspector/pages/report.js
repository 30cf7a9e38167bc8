// Shows the results of scene tests, the failures first.
const verdictOf = test => !test.passed ? 'failed' : test.outdated ? 'outdated' : 'passed';
const order = ['failed', 'outdated', 'passed'];
const tests = order.flatMap(verdict => data.tests.filter(test => verdictOf(test) === verdict));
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
  if (test.outdated)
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
  Object.assign(byId('message'), {textContent: messageOf(test), className: verdictOf(test)});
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

for (const kind of kinds) {
  byId(kind).onpointermove = ({offsetX, offsetY, target}) => {
    const [x, y] = [offsetX, offsetY].map(at => Math.floor(at * target.naturalWidth / target.width));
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
  .map(verdict => [tests.filter(test => verdictOf(test) === verdict).length, verdict])
  .filter(([count]) => count).map(pair => pair.join(' ')).join(', ');
byId('driver').textContent = data.driver;
makeList(tests.map(test => [test.name, element('small', {className: verdictOf(test)}, verdictOf(test))]),
         show)(0);
