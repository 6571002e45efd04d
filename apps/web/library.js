// What the C code calls in the browser. Emscripten links this into each program, and the page gives
// it `Module.screen`, a Screen of page/screen.js.
DEFAULT_LIBRARY_FUNCS_TO_INCLUDE.push('$boughStart');
mergeInto(LibraryManager.library, {
  // Runs `main`, and gives a promise of its exit status.
  $boughStart__deps: ['$Asyncify', 'malloc'],
  $boughStart__postset: 'Module["start"] = boughStart;',
  $boughStart: function (words) {
    var argv = _malloc(4 * (words.length + 1));
    var pointers = words.map(allocateUTF8).concat(0);
    HEAP32.set(pointers, argv >> 2);
    return new Promise(function (resolve) {
      var status = Module['_main'](words.length, argv);
      resolve(Asyncify.currData ? Asyncify.whenDone() : status);
    }).catch(function (thrown) {
      if (thrown instanceof ExitStatus) return thrown.status;
      throw thrown;
    });
  },

  bough_js_new_context__deps: ['$GL'],
  bough_js_new_context: function (isShown, hasSamples) {
    var canvas = isShown ? Module['screen'].canvas : document.createElement('canvas');
    var context = canvas.getContext('webgl2', {alpha: false, stencil: true, antialias: !!hasSamples});
    return context ? GL.registerContext(context, {majorVersion: 2}) : 0;
  },
  bough_js_free_context: function (handle) {
    var context = GL.getContext(handle);
    if (GL.currentContext === context) GL.makeContextCurrent(0);
    GL.deleteContext(handle);
    // A page may have only a few, and cannot wait for them to be collected.
    var loser = !context.GLctx.canvas.isConnected && context.GLctx.getExtension('WEBGL_lose_context');
    if (loser) loser.loseContext();
  },
  bough_js_use_context: function (handle) {
    GL.makeContextCurrent(handle);
  },
  bough_js_current_context: function () {
    return GL.currentContext ? GL.currentContext.handle : 0;
  },

  bough_js_next_event: function (numbers, text, size) {
    var event = Module['screen'].nextEvent();
    if (!event) return false;
    HEAPF64.set([event.kind, event.modifiers, event.x, event.y, event.repeat, event.character,
                 event.deltaX, event.deltaY, event.value], numbers >> 3);
    stringToUTF8(event.text, text, size);
    return true;
  },
  bough_js_wait: function (seconds) {
    Asyncify.handleSleep(function (goOn) { Module['screen'].wait(seconds, function () { goOn(); }); });
  },
  bough_js_present: function (vsync) {
    Asyncify.handleSleep(function (goOn) { Module['screen'].present(vsync, function () { goOn(); }); });
  },
  bough_js_wake: function () {
    Module['screen'].wake();
  },

  bough_js_size: function (size) {
    var screen = Module['screen'];
    HEAPF32.set([screen.canvas.width, screen.canvas.height, screen.scale], size >> 2);
  },
  bough_js_set_title: function (title) {
    Module['screen'].setTitle(UTF8ToString(title));
  },
  bough_js_set_fullscreen: function (fullscreen) {
    Module['screen'].setFullscreen(!!fullscreen);
  },
  bough_js_is_fullscreen: function () {
    return Module['screen'].wantsFullscreen;
  },
  bough_js_capture_mouse: function (captured) {
    Module['screen'].captureMouse(!!captured);
  },
  bough_js_clipboard: function (text, size) {
    stringToUTF8(Module['screen'].clipboard, text, size);
    return lengthBytesUTF8(Module['screen'].clipboard) + 1;
  },
  bough_js_set_clipboard: function (text) {
    Module['screen'].setClipboard(UTF8ToString(text));
  },
});
