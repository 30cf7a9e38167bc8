// Steps through a frame. A step's picture replaces a rectangle of its target.
const {draws, causes, stats} = data.record;
const screenStep = {target: 0, size: data.size};
const steps = [{...screenStep, kind: 'start', picture: data.first}, ...data.steps,
               {...screenStep, kind: 'end', picture: data.last}];
const titles = {start: 'Background', end: 'Whole frame', clear: 'Clear', custom: 'Custom command'};
const reasons = {
  start: 'The frame before its first draw.',
  end: causes.length ? 'Why the draws could not be fewer:' : 'No batch was broken.',
  clear: 'A group cleared its target.',
  custom: 'The program\u2019s own GL code ran.',
};
const titleOf = step => titles[step.kind] ?? `Draw ${step.draw}`;
const recordOf = step => draws[step.draw - 1];
let shown = 0;

// Only the pictures since the last one that covers the whole target need to be drawn.
function picturesUpTo(index) {
  const pictures = [];
  for (let i = index; i >= 0; i--) {
    const {target, picture, kind} = steps[i];
    if (target !== steps[index].target || !picture)
      continue;
    pictures.push(picture);
    if (kind !== 'draw')
      break;
  }
  return pictures.reverse();
}

async function paint(index) {
  const pictures = picturesUpTo(index);
  const images = await Promise.all(pictures.map(p => p.image ??= loadImage(p.url)));
  if (index !== shown)
    return;
  const canvas = byId('picture');
  [canvas.width, canvas.height] = steps[index].size;
  const context = canvas.getContext('2d', {willReadFrequently: true});
  pictures.forEach(({x, y}, i) => {
    context.clearRect(x, y, images[i].width, images[i].height);
    context.drawImage(images[i], x, y);
  });
  canvas.dataset.step = index;
}

function layOut() {
  const {size: [width, height], outline} = steps[shown];
  const zoom = applyZoom(width, height);
  for (const layer of [byId('picture'), byId('overlay')])
    Object.assign(layer.style, {width: `${width * zoom}px`, height: `${height * zoom}px`});
  byId('overlay').setAttribute('viewBox', `0 0 ${width} ${height}`);
  let path = '';
  for (let i = 0; byId('outlined').checked && outline && i < outline.length; i += 6)
    path += `M${outline.slice(i, i + 6).join(' ')}Z`;
  byId('outline').setAttribute('d', path);
}

function textureFigure(index) {
  const {name, size, picture} = data.textures[index];
  const image = element('img', {className: 'checks', alt: name});
  if (picture)
    image.src = picture.url;
  const zoom = Math.min(4, 290 / size[0], 160 / size[1]);
  image.style.width = `${size[0] * zoom}px`;
  return element('figure', {className: zoom >= 2 ? 'magnified' : ''}, image,
                 element('figcaption', {}, `${name} (${size.join(' \u00d7 ')})`));
}

function showDraw(step) {
  const draw = recordOf(step);
  const rows = {
    'first node': draw.node, 'because of': draw.blocker, commands: draw.commands,
    vertices: draw.vertices, indices: draw.indices, material: draw.material_id, blend: step.blend,
    program: step.shader ? 'the user\u2019s' : 'built in', target: step.target_name,
    geometry: draw.retained ? 'kept on the GPU' : 'streamed',
    GL: `count ${step.gl_count}, offset ${step.gl_offset}`,
  };
  byId('details').replaceChildren(...Object.entries(rows).filter(([, value]) => value !== null)
    .flatMap(([name, value]) => [element('dt', {}, name), element('dd', {}, String(value))]));
  byId('textures').replaceChildren(
    ...step.textures.length ? step.textures.map(textureFigure) : ['None: flat colour.']);
  const more = step.node_count - step.nodes.length;
  byId('nodes').textContent = [...new Set(step.nodes)].map(node => node ?? '-').join('\n') +
    (more ? `\nand ${counted(more, 'more command')}` : '');
}

function show(index) {
  const step = steps[shown = index], draw = recordOf(step);
  const advice = causes.find(cause => cause.reason === draw?.reason)?.advice;
  byId('scrub').value = index;
  byId('heading').textContent = titleOf(step);
  byId('reason').textContent = draw ? `Reason: ${draw.explanation}.` : reasons[step.kind];
  byId('advice').textContent = advice ? `Try: ${advice}.` : '';
  byId('about').hidden = !draw;
  byId('causes').hidden = step.kind !== 'end';
  byId('notice').textContent = [
    step.target_name && `Showing the target ${step.target_name}.`,
    step.skipped && 'The page is full: the picture stops at an earlier step.',
    step.outline === null && 'The page is full: this draw has no outline.',
  ].filter(Boolean).join(' ');
  if (draw)
    showDraw(step);
  layOut();
  paint(index);
}

function rowOf(step) {
  const draw = recordOf(step);
  const about = draw ? [draw.node, counted(draw.commands, 'command')] : [step.node];
  return [titleOf(step) + (draw ? `: ${draw.reason}` : ''),
          element('small', {}, about.filter(Boolean).join(', '))];
}

byId('summary').textContent =
  `${counted(stats.draw_calls, 'draw')} for ${counted(stats.commands, 'command')} at the ` +
  `${data.level} level; ${stats.culled} culled, ${counted(stats.uploaded_bytes, 'byte')} uploaded`;
byId('driver').textContent = data.driver;
byId('tree').textContent = data.tree;
for (const cause of causes)
  byId('causes').append(element('h2', {}, `${counted(cause.draws.length, 'break')}: ${cause.reason}`),
                        element('p', {}, `${cause.explanation}.`),
                        element('small', {}, cause.nodes.slice(0, 5).join(', ')),
                        element('p', {className: 'advice'}, `Try: ${cause.advice}.`));

const choose = makeList(steps.map(rowOf), show);
byId('scrub').max = steps.length - 1;
byId('scrub').oninput = () => choose(Number(byId('scrub').value));
byId('zoom').onchange = byId('outlined').onchange = window.onresize = layOut;
byId('overlay').onpointermove = event => {
  const canvas = byId('picture'), box = canvas.getBoundingClientRect();
  const x = Math.floor((event.clientX - box.left) / box.width * canvas.width);
  const y = Math.floor((event.clientY - box.top) / box.height * canvas.height);
  const color = hexColor(canvas.getContext('2d').getImageData(x, y, 1, 1).data);
  byId('probe').textContent = `(${x}, ${y}) ${color}`;
};
const linked = steps.findIndex(step => location.hash === `#${step.draw}`);
choose(linked < 0 ? steps.length - 1 : linked);
