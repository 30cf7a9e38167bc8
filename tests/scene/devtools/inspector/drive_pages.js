// Appended to a page by test_pages.sh. It works the page as a user would, and leaves a verdict.
const hostile = `</script><script>window.pwned=1</script><img src=x onerror="window.pwned=1"><!--&amp;'`;
const hostileFile = `<script>window.pwned=1<img src=x onerror="window.pwned=1">&amp;'`;
const find = selector => document.querySelector(selector);
const rows = () => document.querySelectorAll('nav button');
const press = key => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));

function expect(actual, wanted) {
  if (String(actual) !== String(wanted))
    throw new Error(`got "${actual}", wanted "${wanted}"`);
}

async function until(condition) {
  for (let tries = 0; !condition(); tries++) {
    expect(tries < 2000, true);
    await new Promise(resolve => setTimeout(resolve, 10));
  }
}

function setControl(selector, value) {
  find(selector).value = value;
  for (const type of ['input', 'change'])
    find(selector).dispatchEvent(new Event(type));
}

function pixelOf(selector, x, y) {
  const context = document.createElement('canvas').getContext('2d');
  context.drawImage(find(selector), 0, 0);
  return context.getImageData(x, y, 1, 1).data.join(' ');
}

async function driveFrame() {
  const reached = step => until(() => find('#picture').dataset.step === String(step));
  const row = () => [5, 15, 25].map(x => pixelOf('#picture', x, 5));
  const [none, red, mixed, blue] = ['0 0 0 0', '255 0 0 255', '255 0 255 255', '0 0 255 255'];
  await reached(4);
  expect(rows().length, 5);
  expect(row(), [red, mixed, blue]);
  expect(find('#causes').textContent.includes('1 break: blend'), true);

  rows()[1].click();
  await reached(1);
  expect(row(), [red, red, none]);
  expect(find('#nodes').textContent, hostile);
  const box = find('#outline').getBBox();
  expect([box.x, box.y, box.width, box.height], [0, 0, 20, 10]);

  press('ArrowDown');
  await reached(2);
  expect(row(), [red, mixed, blue]);
  expect(find('#reason').textContent, 'Reason: another blend.');
  expect(find('#outline').getBBox().x, 10);
  expect(pixelOf('#picture', 12, 24), none);

  setControl('#scrub', 3);
  await reached(3);
  expect(pixelOf('#picture', 12, 24), '70 167 88 255');
  expect(find('#textures figcaption').textContent, `${hostileFile}.png (16 \u00d7 16)`);
  await until(() => find('#textures img').naturalWidth === 16);

  setControl('#zoom', 4);
  expect(find('#picture').getBoundingClientRect().width, 160);
  find('#outlined').click();
  expect(find('#outline').getBBox().width, 0);
  rows()[0].click();
  await reached(0);
  expect(row(), [none, none, none]);
  expect(find('#tree').textContent.includes(hostile), true);
}

async function driveReport() {
  const reached = index => until(() => document.body.dataset.shown === String(index) &&
                                       [...document.images].every(image => image.complete));
  const visible = () => ['expected', 'actual', 'diff', 'wipe'].filter(id => find(`#${id}`).offsetWidth);
  await reached(0);
  expect(find('#summary').textContent, '.: 2 failed, 1 passed');
  expect(find('#name').textContent, hostileFile);
  expect(find('#message').textContent.includes('the first, at (0, 0)'), true);
  expect(visible(), 'expected,actual,diff,wipe');
  expect(['#expected', '#actual', '#diff'].map(image => pixelOf(image, 1, 1)),
         ['0 0 255 255', '0 255 0 255', '255 0 0 255']);

  setControl('#zoom', 16);
  expect(find('#diff').getBoundingClientRect().width, 128);
  const {left, top} = find('#wipe').getBoundingClientRect();
  const side = () => document.elementFromPoint(left + 64, top + 8).alt;
  setControl('#slider', 25);
  expect(side(), 'actual');
  setControl('#slider', 75);
  expect(side(), 'expected');

  const nodesAt = (x, y) => {
    const box = find('#diff').getBoundingClientRect();
    find('#diff').dispatchEvent(new MouseEvent('click', {clientX: box.left + 16 * x + 8, clientY: box.top + 16 * y + 8}));
    return `${find('#pixel').textContent} ${find('#nodes').textContent}`;
  };
  expect(find('#message').textContent.includes(`drawn by ${hostile} (16); 48 show the background`), true);
  expect(nodesAt(4, 7), `(4, 7) is drawn by ${hostile}`);
  expect(nodesAt(3, 7), '(3, 7) is drawn by no node');

  press('ArrowDown');
  await reached(1);
  expect(find('#picked').hidden, true);
  expect(visible(), 'actual');
  rows()[2].click();
  await reached(2);
  expect([find('#name').textContent, visible()], 'good,expected');
}

addEventListener('load', async () => {
  let verdict = 'passed';
  try {
    await (find('#picture') ? driveFrame() : driveReport());
    expect([window.pwned, document.scripts.length, find('img[src=x]')], ',3,');
    expect(performance.getEntriesByType('resource').length, 0);
    expect(find('[src]:not([src^="data:"]), [href]'), null);
  } catch (error) {
    verdict = error.stack.replace(/\s+/g, ' ');
  }
  document.body.textContent = `verdict: ${verdict}`;
});
