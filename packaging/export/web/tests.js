// Goes before a test program's script. The working directory holds the game's assets and its tests/,
// so this gives a scene test's "../assets/hero.png" its meaning. The options come from the address:
// index.html?--only&cave.
Module.preRun.push(() => {
  FS.mkdirTree('/assets');
  FS.symlink('/assets', '/assets/assets');
});
Module.arguments = location.search.slice(1).split('&').filter(Boolean).map(decodeURIComponent);
