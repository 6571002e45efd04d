// Running a Bough program in a page that has a <canvas> and a #message. Its files are in memory.
'use strict';

const PROGRAM_FOLDER = '/program', SETTINGS_FOLDER = '/settings';
const FONTS = ['DejaVuSans', 'DejaVuSans-Bold', 'DejaVuSansMono'].map((name) => `fonts/${name}.ttf`);

// No text hides it.
function showMessage(text) {
  Object.assign(document.getElementById('message'), {textContent: text ?? '', hidden: !text});
}

function showFailure(error) {
  console.error(error);
  showMessage(error.message ?? String(error));
}

async function fetchBytes(address) {
  const response = await fetch(address).catch(() => {
    throw new Error(location.protocol == 'file:' ?
      'A browser lets this page read its files only from a web server, such as `python3 -m http.server`.' :
      `Cannot fetch ${address}: its server does not answer, or does not let this page read it.`);
  });
  if (!response.ok) throw new Error(`Cannot fetch ${address}: ${response.status} ${response.statusText}`);
  return new Uint8Array(await response.arrayBuffer());
}

// From each path, which is relative to the page, to the file's bytes.
async function fetchFiles(paths) {
  const addressOf = (path) => path.split('/').map(encodeURIComponent).join('/');
  return new Map(await Promise.all(paths.map(async (path) => [path, await fetchBytes(addressOf(path))])));
}

function loadScript(src) {
  return new Promise((onload, fail) => document.head.append(Object.assign(
    document.createElement('script'), {src, onload, onerror: () => fail(new Error(`Cannot fetch ${src}`))})));
}

function download(path, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], {type: 'application/octet-stream'}));
  Object.assign(document.createElement('a'), {href, download: path.split('/').pop()}).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

class Program {
  // After the program's script has run. `files` go below its folder; `options` are Emscripten's.
  static async load(files, options) {
    const program = new Program(), canvas = document.querySelector('canvas');
    canvas.addEventListener('webglcontextlost',
      () => showMessage('The browser has taken the GPU away from this page. Reload it to go on.'));
    program.screen = new BoughScreen(canvas);
    program.complaints = [];
    program.module = await BoughModule({...options, screen: program.screen, printErr(line) {
      console.warn(line);
      program.complaints = [...program.complaints.slice(-4), line];
    }});
    program.FS = program.module.FS;
    program.FS.mkdirTree(PROGRAM_FOLDER);
    program.FS.chdir(PROGRAM_FOLDER);
    for (const [path, bytes] of files) program.write(`${PROGRAM_FOLDER}/${path}`, bytes);
    return program;
  }

  write(path, bytes) {
    const parts = [];
    for (const part of path.split('/')) part == '..' ? parts.pop() : part && part != '.' && parts.push(part);
    this.FS.mkdirTree(`/${parts.slice(0, -1).join('/')}`);
    this.FS.writeFile(`/${parts.join('/')}`, bytes, {canOwn: true});
  }

  // Calls `take` with the path and the bytes of each file that is saved below a folder. Every save
  // of Bough's ends by renaming.
  onSave(folder, take) {
    const {FS} = this, rename = FS.rename;
    FS.rename = (from, to) => {
      rename(from, to);
      const {path, node} = FS.lookupPath(to);
      if (path.startsWith(`${folder}/`) && FS.isFile(node.mode)) take(path, FS.readFile(path));
    };
  }

  // In the browser's storage, apart from those of the site's other pages.
  keepSettings() {
    const prefix = `bough ${location.pathname.replace(/index\.html$/, '')} `;
    const guarded = (work) => {
      try {
        work();
      } catch (error) {
        console.warn(`settings are not kept: ${error.message}`);
      }
    };
    guarded(() => Object.keys(localStorage).filter((key) => key.startsWith(prefix)).forEach((key) =>
      this.write(key.slice(prefix.length), Uint8Array.from(localStorage[key], (c) => c.charCodeAt(0)))));
    this.onSave(SETTINGS_FOLDER, (path, bytes) => guarded(() =>
      localStorage.setItem(prefix + path, Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))));
  }

  // Gives the exit status, once `main` has returned.
  async run(words) {
    showMessage();
    const status = await this.module.start(words);
    showMessage(status ? this.complaints.join('\n') || `It failed with status ${status}.` :
                         'It has ended. Reload the page to start again.');
    return status;
  }
}
