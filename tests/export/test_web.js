// ./dev exports runs these suites, or those that it names. They share one browser and one build folder.
import assert from 'node:assert/strict';
import { after, describe } from 'node:test';
import { commandTests } from './command.js';
import { devtoolsTests } from './devtools.js';
import { galleryTests } from './gallery.js';
import { ownLoopTests } from './own_loop.js';
import { platformTests } from './platform.js';
import { starterTests } from './starter.js';
import { closeBrowser } from './support.js';

const suites = {
  starter: starterTests,
  command: commandTests,
  own_loop: ownLoopTests,
  platform: platformTests,
  gallery: galleryTests,
  devtools: devtoolsTests,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(suites);
for (const name of names) assert.ok(name in suites, `the suites are ${Object.keys(suites)}`);

describe('web', () => {
  after(closeBrowser);
  for (const name of names) describe(name, suites[name]);
});
