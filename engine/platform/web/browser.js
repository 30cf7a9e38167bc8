// Implements browser.h, as an Emscripten library. Emscripten copies each function's text into the
// program, so a function sees only what its `__deps` name, and they cannot be methods or arrows.

const WeftPage = {
  ownsLoop: false,
  awaitsMain: false,
  density: 0,

  /** @param {() => void} callback */
  onNextFrame: function (callback) {
    const request = requestAnimationFrame(run);
    document.addEventListener('visibilitychange', run);
    function run() {
      cancelAnimationFrame(request);
      document.removeEventListener('visibilitychange', run);
      // SDL reads the density only on a resize, and a move to another display causes none.
      if (WeftPage.density !== devicePixelRatio) dispatchEvent(new Event('resize'));
      WeftPage.density = devicePixelRatio;
      try {
        callback();
      } catch (error) {
        handleException(error); // which passes over those that only end the program
      }
    }
  },

  wantsFullscreen: false,

  // A browser allows this only during a gesture.
  enterFullscreen: function () {
    if (!WeftPage.wantsFullscreen) return;
    document.documentElement.requestFullscreen().then(
      () => (WeftPage.wantsFullscreen = false),
      () => {
        for (const gesture of ['keydown', 'pointerup'])
          addEventListener(gesture, WeftPage.enterFullscreen, { once: true });
      },
    );
  },

  // Sound may start only during a gesture too, and stops while the page is hidden.
  followSound: function () {
    const sound = Module.SDL2 && Module.SDL2.audioContext;
    if (!sound) return;
    if (document.hidden) sound.suspend();
    else sound.resume();
  },

  start: function () {
    for (const gesture of ['keydown', 'pointerup', 'touchend'])
      addEventListener(gesture, WeftPage.followSound, true);
    document.addEventListener('visibilitychange', WeftPage.followSound);
    // SDL calls its mixer by the signature of a later Emscripten, in which `p` is a pointer.
    Module.dynCall_vp = (callback, argument) => wasmTable.get(callback)(argument);
  },
};

mergeInto(LibraryManager.library, {
  $WeftPage: WeftPage,
  // The last two are for SDL, which cannot ask for them.
  $WeftPage__deps: ['$handleException', '$autoResumeAudioContext', '$dynCall'],
  $WeftPage__postset: 'WeftPage.start();',

  weft_webgl_create__deps: ['$GL'],
  /** @param {boolean} isOnPage */
  weft_webgl_create: function (isOnPage) {
    const canvas = isOnPage ? Module.canvas : document.createElement('canvas');
    const handle = GL.createContext(canvas, {
      majorVersion: 2,
      alpha: false,
      antialias: false,
      depth: false,
      enableExtensionsByDefault: false,
    });
    if (!handle) return 0;
    const context = GL.getContext(handle);
    canvas.addEventListener('webglcontextlost', (event) => {
      if (GL.getContext(handle)) event.preventDefault(); // which asks for it to be restored
    });
    canvas.addEventListener('webglcontextrestored', () => (context.wasRestored = true));
    GL.makeContextCurrent(handle);
    return handle;
  },

  /** @param {number} handle */
  weft_webgl_destroy: function (handle) {
    const gl = GL.getContext(handle).GLctx;
    GL.deleteContext(handle);
    // A page may have only a few contexts, and the browser would drop the oldest: the window's.
    const loser = gl.canvas !== Module.canvas && gl.getExtension('WEBGL_lose_context');
    if (loser) loser.loseContext();
  },

  /** @param {number} handle */
  weft_webgl_make_current: function (handle) {
    GL.makeContextCurrent(handle);
  },

  /** @param {number} handle */
  weft_webgl_is_lost: function (handle) {
    return GL.getContext(handle).GLctx.isContextLost();
  },

  /** @param {number} handle */
  weft_webgl_take_restoration: function (handle) {
    const context = GL.getContext(handle);
    const wasRestored = Boolean(context.wasRestored);
    context.wasRestored = false;
    return wasRestored;
  },

  weft_page_is_hidden: function () {
    return document.hidden;
  },

  weft_page_is_fullscreen__deps: ['$WeftPage'],
  weft_page_is_fullscreen: function () {
    return WeftPage.wantsFullscreen || Boolean(document.fullscreenElement);
  },

  weft_page_set_fullscreen__deps: ['$WeftPage'],
  /** @param {boolean} on */
  weft_page_set_fullscreen: function (on) {
    if (!document.fullscreenEnabled) return !on;
    WeftPage.wantsFullscreen = Boolean(on);
    if (on) WeftPage.enterFullscreen();
    else if (document.fullscreenElement) document.exitFullscreen();
    return true;
  },

  /**
   * @param {number} width
   * @param {number} height
   */
  weft_page_set_aspect: function (width, height) {
    Module.canvas.style.width = width ? `min(100vw, 100vh * ${width / height})` : '';
    Module.canvas.style.height = width ? `min(100vh, 100vw * ${height / width})` : '';
  },

  weft_page_open_file__deps: ['$FS'],
  /**
   * @param {number} pathAddress
   * @param {boolean} isShown
   */
  weft_page_open_file: function (pathAddress, isShown) {
    const path = UTF8ToString(pathAddress);
    if (!FS.analyzePath(path).exists) return;
    const blob = new Blob([FS.readFile(path)], { type: isShown ? 'text/html' : '' });
    const url = URL.createObjectURL(blob);
    if (isShown) document.body.append(Object.assign(document.createElement('iframe'), { src: url }));
    else Object.assign(document.createElement('a'), { href: url, download: path.split('/').pop() }).click();
  },

  weft_page_run__deps: ['$WeftPage'],
  /** @param {number} frame */
  weft_page_run: function (frame) {
    WeftPage.ownsLoop = true;
    WeftPage.onNextFrame(function run() {
      wasmTable.get(frame)();
      WeftPage.onNextFrame(run);
    });
    throw 'unwind'; // which Emscripten catches around main()
  },

  weft_page_await_frame__deps: ['$WeftPage'],
  weft_page_await_frame: function () {
    if (WeftPage.ownsLoop) return;
    // Emscripten would drop what main() returns, once it has waited.
    if (!WeftPage.awaitsMain) Asyncify.whenDone().then(exit).catch(handleException);
    WeftPage.awaitsMain = true;
    Asyncify.handleSleep(WeftPage.onNextFrame);
  },
});
