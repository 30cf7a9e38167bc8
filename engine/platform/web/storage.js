// Keeps saves across reloads, as an Emscripten library. Files live in memory. One that is flushed
// with fsync() and then renamed, as weft_file_write_durably() does, is also put in localStorage.
// Unlike IndexedDB, that is synchronous: a save that is written as the tab closes is not lost, and
// a write that does not fit fails there and then.

const WeftStorage = {
  prefix: 'weft:',

  // Each character of a stored text is one byte of the file.
  restore: function () {
    /** @type {string[]} */
    let keys;
    try {
      keys = Object.keys(localStorage);
    } catch (error) {
      console.warn(`weft: the browser lets this page keep no saves: ${error}`);
      return;
    }
    for (const key of keys) {
      if (!key.startsWith(WeftStorage.prefix)) continue;
      const text = String(localStorage.getItem(key));
      const path = key.slice(WeftStorage.prefix.length);
      FS.mkdirTree(path.slice(0, path.lastIndexOf('/')));
      FS.writeFile(path, Uint8Array.from(text, (character) => character.charCodeAt(0)));
      FS.lookupPath(path).node.isDurable = true;
    }
  },

  /**
   * @param {string} from
   * @param {string} to
   */
  store: function (from, to) {
    const text = Array.from(FS.readFile(from), (byte) => String.fromCharCode(byte)).join('');
    try {
      localStorage.setItem(WeftStorage.prefix + PATH_FS.resolve(to), text);
      localStorage.removeItem(WeftStorage.prefix + PATH_FS.resolve(from));
    } catch (error) {
      const EACCES = 2;
      const ENOSPC = 51;
      const isFull = error instanceof DOMException && error.name === 'QuotaExceededError';
      throw new FS.ErrnoError(isFull ? ENOSPC : EACCES);
    }
  },

  start: function () {
    const rename = FS.rename;
    FS.rename = (from, to) => {
      if (FS.lookupPath(from).node.isDurable) WeftStorage.store(from, to);
      rename(from, to);
    };
    addOnInit(WeftStorage.restore);
  },
};

mergeInto(LibraryManager.library, {
  $WeftStorage: WeftStorage,
  $WeftStorage__deps: ['$FS', '$PATH_FS'],
  $WeftStorage__postset: 'WeftStorage.start();',

  fd_sync__deps: ['$WeftStorage'],
  /** @param {number} descriptor */
  fd_sync: function (descriptor) {
    FS.getStream(descriptor).node.isDurable = true;
    return 0;
  },
});
