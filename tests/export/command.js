// What ./dev export refuses, and what it leaves behind when it fails.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { it } from 'node:test';
import { copy, exportSite, read, runExport, scratch, write } from './support.js';

function assertFails(status, message, ...words) {
  write('earlier/game.zip', 'an earlier archive');
  const result = runExport(...words);
  assert.match(result.stderr, message);
  assert.equal(result.status, status);
  assert.equal(read('earlier/game.zip'), 'an earlier archive');
  assert.deepEqual(fs.readdirSync(`${scratch}/earlier`), ['game.zip']);
}

function assertGameFails(game, message, ...words) {
  assertFails(1, message, 'web', game, '-o', 'earlier/game.zip', ...words);
}

export function commandTests() {
  it('refuses bad arguments', () => {
    assertFails(2, /the targets are web, windows and linux/, 'amiga', '-o', 'earlier/game.zip');
    assertFails(2, /-o OUT\.zip/, 'web');
    assertFails(2, /unrecognized option '--fast'/, 'web', '--fast', '-o', 'earlier/game.zip');
    assertFails(1, /cannot write in that folder/, 'web', '-o', 'no/such/game.zip');
    assertGameFails('nowhere', /nowhere: no such folder/);
    assertGameFails('earlier', /no meson\.build and no C file/);
  });

  it('names the cause in a game that does not build', () => {
    write('typo/main.c', 'int main(void) { return speeed; }');
    assertGameFails('typo', /main\.c:1:.*speeed.*does not compile/s);
    write('typo/main.c', 'int jump(void);\nint main(void) { return jump(); }');
    assertGameFails('typo', /undefined symbol: jump.*does not link/s, '--debug');
    write('typo/meson.build', "project('typo', 'c')\ndependency('sdl2', method: 'pkg-config')");
    assertGameFails('typo', /meson\.build:2:.*"sdl2" not found/);
  });

  it('names an asset that cannot be exported', () => {
    write('opus/main.c', 'int main(void) {}');
    copy('tests/engine/audio/tone.opus', 'opus/assets/music/theme.ogg');
    assertGameFails('opus', /assets\/music\/theme\.ogg: .* convert it to Ogg Vorbis/);
    fs.symlinkSync('gone.png', `${scratch}/opus/assets/hero.png`);
    assertGameFails('opus', /hero\.png.*cannot read every file/s);
  });

  it('asks which of two programs is the game, and follows its changes', () => {
    write('two/main.c', '#include <stdio.h>\nint main(void) { puts(WORD); }');
    const program = (name, word) => `executable('${name}', 'main.c', c_args: '-DWORD="${word}"')\n`;
    const describe = (word) =>
      write('two/meson.build', `project('two', 'c')\n${program('editor', 'unwanted')}${program('play', word)}`);
    describe('first version');
    write('two/assets/level.txt', 'public');
    write('two/assets/.notes', 'private');
    assertGameFails('two', /--program NAME.*editor, play/);
    describe('second version');
    exportSite('two', 'two', '--program', 'play', '--debug');
    assert.ok(read('sites/two/game.wasm').includes('second version'));
    assert.equal(read('sites/two/game.data'), 'public');
  });
}
