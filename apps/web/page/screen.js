// A canvas as a program's window: its size, and the browser's events in the form of BoughEvent.
'use strict';

// In the order of BoughEventKind.
const EVENT_KINDS = ['press', 'release', 'text', 'move', 'wheel', 'axis', 'drop', 'resize', 'redraw',
                     'focus', 'blur', 'close'];
// The browser's names for the places of keys, where Bough's are not the same words.
const KEY_NAMES = {
  Quote: 'apostrophe', BracketLeft: 'left_bracket', BracketRight: 'right_bracket', Backquote: 'grave',
  NumpadDecimal: 'keypad_point', NumpadSubtract: 'keypad_minus', NumpadAdd: 'keypad_plus',
  ShiftLeft: 'left_shift', ControlLeft: 'left_control', AltLeft: 'left_alt', MetaLeft: 'left_super',
  ShiftRight: 'right_shift', ControlRight: 'right_control', AltRight: 'right_alt',
  MetaRight: 'right_super',
};
const PLAIN_KEY = new RegExp('^(Key[A-Z]|Digit\\d|Arrow\\w+|F([1-9]|1[0-2])|Page(Up|Down)|\\w+Lock|' +
  'Numpad(\\d|Divide|Multiply|Enter)|Comma|Minus|Period|Slash|Semicolon|Equal|Backslash|Space|' +
  'Escape|Enter|Tab|Backspace|Insert|Delete|Home|End|PrintScreen|Pause)$');
const MOUSE_BUTTONS = ['left', 'right', 'middle', 'back', 'forward'];  // by the bits of `buttons`
// The standard gamepad's.
const PAD_BUTTONS = ['a', 'b', 'x', 'y', 'left_bumper', 'right_bumper', 'left_trigger',
                     'right_trigger', 'back', 'start', 'left_thumb', 'right_thumb', 'up', 'down',
                     'left', 'right', 'guide'];
const PAD_STICKS = ['left_x', 'left_y', 'right_x', 'right_y'];
const UNSEEN_FRAME_MS = 100;  // a page that is hidden is given no frames

function keyName(code) {
  if (!PLAIN_KEY.test(code)) return KEY_NAMES[code];
  return code.replace(/^(Key|Digit|Arrow)/, '').replace('Numpad', 'Keypad')
      .replace(/([a-z])([A-Z\d])/g, '$1_$2').toLowerCase();
}

class BoughScreen {
  constructor(canvas) {
    Object.assign(this, {canvas, queue: [], batch: null, held: new Set(), pad: new Map(), scale: 1,
                         x: 0, y: 0, modifiers: 0, clipboard: '', frames: 0, isWoken: false,
                         endWait: null, wantsFullscreen: false, wantsMouse: false});
    this.fit();
    this.listenToKeys();
    this.listenToMouse();
    new ResizeObserver(() => this.wake()).observe(canvas);
    canvas.addEventListener('focus', () => this.push('focus'));
    canvas.addEventListener('blur', () => {
      this.modifiers = 0;
      for (const name of this.held) this.setButton(name, false);
      this.push('blur');
    });
    document.addEventListener('fullscreenchange', () => {
      this.wantsFullscreen = !!document.fullscreenElement;
    });
    canvas.focus();
  }

  push(kind, details) {
    this.queue.push({kind: EVENT_KINDS.indexOf(kind), modifiers: this.modifiers, x: this.x, y: this.y,
                     repeat: 0, character: 0, deltaX: 0, deltaY: 0, value: 0, text: '', ...details});
    this.endWait?.();
  }

  // Presses a key and lets it go, for the page's own buttons.
  tap(text, modifiers = 0) {
    const character = text.length == 1 ? text.codePointAt(0) : 0;
    this.push('press', {text, modifiers, character});
    this.push('release', {text, modifiers: 0, character});
  }

  setButton(text, isDown, details) {
    if (!isDown && !this.held.delete(text)) return;
    if (isDown) this.held.add(text);
    this.push(isDown ? 'press' : 'release', {text, ...details});
  }

  takeModifiers(event) {
    const isComposing = event.getModifierState('AltGraph');  // which Windows reports as Ctrl and Alt
    this.modifiers = event.shiftKey | (event.ctrlKey && !isComposing) << 1 |
                     (event.altKey && !isComposing) << 2 | event.metaKey << 3;
  }

  listenToKeys() {
    const onKey = (event) => {
      this.takeModifiers(event);
      const isDown = event.type == 'keydown', isCommand = this.modifiers & 10;
      const name = keyName(event.code), prints = [...event.key].length == 1;
      const character = prints && event.key != ' ' ? event.key.toLowerCase().codePointAt(0) : 0;
      if (name) this.setButton(name, isDown, {repeat: +event.repeat, character});
      if (isDown && prints && !isCommand) this.push('text', {text: event.key});
      if (isDown) this.grantWishes();
      // Pasting, reloading and the address bar stay the browser's.
      if (!(isCommand && ['v', 'r', 'l'].includes(event.key.toLowerCase()))) event.preventDefault();
    };
    this.canvas.addEventListener('keydown', onKey);
    this.canvas.addEventListener('keyup', onKey);
    document.addEventListener('paste', (event) => {
      this.clipboard = event.clipboardData.getData('text/plain');
    });
  }

  moveTo(event) {
    const box = this.canvas.getBoundingClientRect(), isLocked = document.pointerLockElement;
    const x = isLocked ? this.x + event.movementX : event.clientX - box.left;
    const y = isLocked ? this.y + event.movementY : event.clientY - box.top;
    const jumps = event.type != 'pointermove' || !this.knowsMouse;
    const delta = jumps ? {} : {deltaX: x - this.x, deltaY: y - this.y};
    this.knowsMouse = true;
    if (x == this.x && y == this.y) return;
    Object.assign(this, {x, y});
    this.push('move', delta);
  }

  listenToMouse() {
    // A second button that goes down or up is reported as a move.
    const onPointer = (event) => {
      if (!event.isPrimary) return;
      this.takeModifiers(event);
      if (event.type != 'pointercancel') this.moveTo(event);
      MOUSE_BUTTONS.forEach((button, bit) => {
        const isDown = !!(event.buttons >> bit & 1), name = `mouse_${button}`;
        if (isDown != this.held.has(name)) this.setButton(name, isDown);
      });
      if (event.type != 'pointerdown') return;
      this.canvas.focus();
      if (!this.wantsMouse) this.canvas.setPointerCapture(event.pointerId);
      this.grantWishes();
    };
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'])
      this.canvas.addEventListener(type, onPointer);
    this.canvas.addEventListener('contextmenu', (event) => event.preventDefault());
    this.canvas.addEventListener('wheel', (event) => {
      const notch = [100, 3, 1][event.deltaMode];  // in pixels, lines or pages
      this.takeModifiers(event);
      this.push('wheel', {deltaX: -event.deltaX / notch, deltaY: -event.deltaY / notch});
      event.preventDefault();
    }, {passive: false});
  }

  // Of each control, whichever gamepad's is furthest from rest.
  pollGamepads() {
    const now = new Map([...this.pad.keys()].map((name) => [name, 0]));
    const note = (name, value) => {
      if (name && Math.abs(value) > Math.abs(now.get(name) ?? 0)) now.set(name, value);
    };
    for (const pad of navigator.getGamepads?.() ?? []) {
      if (pad?.mapping != 'standard') continue;
      pad.buttons.forEach((button, i) => note(PAD_BUTTONS[i], i == 6 || i == 7 ? button.value : +button.pressed));
      pad.axes.forEach((value, i) => note(PAD_STICKS[i], i % 2 ? -value : value));
    }
    for (const [name, value] of now) {
      if (value == (this.pad.get(name) ?? 0)) continue;
      if (PAD_STICKS.includes(name) || name.endsWith('_trigger')) this.push('axis', {text: `pad_${name}`, value});
      else this.push(value ? 'press' : 'release', {text: `pad_${name}`});
    }
    this.pad = now;
  }

  // A new size clears the canvas, so it is taken only between frames.
  fit() {
    const {canvas} = this, scale = devicePixelRatio;
    const width = Math.max(Math.round(canvas.clientWidth * scale), 1);
    const height = Math.max(Math.round(canvas.clientHeight * scale), 1);
    if (width == canvas.width && height == canvas.height && scale == this.scale) return;
    Object.assign(canvas, {width, height});
    this.scale = scale;
    this.push('resize');
  }

  // `batch` is what is left of the events that the program is going through, or null.
  nextEvent() {
    if (!this.batch) {
      this.fit();
      this.pollGamepads();
      this.batch = this.queue.splice(0);
    }
    const event = this.batch.shift();
    if (!event) this.batch = null;
    return event;
  }

  // Each of these calls `goOn` once, and never before the browser has had its turn.
  soon(goOn) {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => (channel.port1.close(), goOn());
    channel.port2.postMessage(0);
  }

  wait(seconds, goOn) {
    const timer = setTimeout(() => this.endWait(), 1000 * seconds);
    this.endWait = () => {
      clearTimeout(timer);
      this.endWait = null;
      this.isWoken = false;
      this.soon(goOn);
    };
    if (this.isWoken || this.queue.length || this.batch?.length) this.endWait();
  }

  wake() {
    this.isWoken = true;
    this.endWait?.();
  }

  present(vsync, goOn) {
    this.frames++;
    if (!vsync && !document.hidden) return this.soon(goOn);
    const end = () => (clearTimeout(timer), cancelAnimationFrame(frame), goOn());
    const frame = requestAnimationFrame(end);
    // A page that is seen waits for its frame, so that a slow GPU is not sent more than it can draw.
    const look = () => document.hidden ? end() : timer = setTimeout(look, UNSEEN_FRAME_MS);
    let timer = setTimeout(look, UNSEEN_FRAME_MS);
  }

  setTitle(title) {
    document.title = title;
  }

  setClipboard(text) {
    this.clipboard = text;
    navigator.clipboard?.writeText(text).catch(() => {});  // the page then keeps it to itself
  }

  // A browser allows these only just after a key or a click, so they are asked for again at each.
  grantWishes() {
    if (navigator.userActivation?.isActive === false) return;
    if (this.wantsFullscreen && !document.fullscreenElement)
      this.canvas.requestFullscreen?.().catch(() => {});
    if (this.wantsMouse && !document.pointerLockElement)
      this.canvas.requestPointerLock?.()?.catch(() => {});
  }

  setFullscreen(fullscreen) {
    this.wantsFullscreen = fullscreen;
    if (!fullscreen && document.fullscreenElement) document.exitFullscreen();
    this.grantWishes();
  }

  captureMouse(captured) {
    if (captured == this.wantsMouse) return;
    this.wantsMouse = captured;
    if (!captured) document.exitPointerLock?.();
    this.grantWishes();
  }
}
