// The viewer's page: it brings files into memory, and downloads what is saved there.
'use strict';

const FILES = '/files', FETCHED = `${FILES}/fetched`;
// Of several files, the one to open has the first of these that there is. Assimp's are here to get
// the error that says why they do not open.
const SCENE_SUFFIXES = ['yaml yml bough', 'glb gltf fbx nif niftxt bsp mdl md2 md3 iqm', 'obj',
                        'dae 3ds blend ply stl x lwo ms3d'].map((group) => group.split(' '));
const CONTROL = 2, MOST_TEXTURES = 256;

let program, opened;

function sceneAmong(paths) {
  const rank = (path) => SCENE_SUFFIXES.findIndex((group) => group.includes(path.split('.').pop().toLowerCase()));
  const depth = (path) => path.split('/').length;
  return paths.filter((path) => rank(path) >= 0 && !path.includes('/.'))
      .sort((a, b) => rank(a) - rank(b) || depth(a) - depth(b) || a.localeCompare(b))[0];
}

function openScene(path) {
  opened = path;
  showMessage();
  program.screen.push('drop', {text: path});
  program.screen.canvas.focus();
}

// `found` has pairs of a relative path and a File. Textures that come after their model reload it.
async function take(found) {
  showMessage('Reading…');
  const read = await Promise.all(found.map(async ([path, file]) =>
    [`${FILES}/${path}`, new Uint8Array(await file.arrayBuffer())]));
  for (const [path, bytes] of read) program.write(path, bytes);
  const paths = read.map(([path]) => path), path = sceneAmong(paths) ?? opened ?? paths[0];
  if (path) openScene(path);
  else showMessage('There is no file in that.');
}

async function filesBelow(entry) {
  if (entry.isFile) return [[entry.fullPath.slice(1), await new Promise((...ends) => entry.file(...ends))]];
  const reader = entry.createReader(), entries = [];
  for (let some; (some = await new Promise((...ends) => reader.readEntries(...ends))).length;)
    entries.push(...some);
  return (await Promise.all(entries.map(filesBelow))).flat();
}

async function takeDrop(transfer) {
  const items = [...transfer.items].filter((item) => item.kind == 'file');
  if (!items.length) return;
  await take((await Promise.all(items.map((item) => {
    const entry = item.webkitGetAsEntry(), file = item.getAsFile();
    return entry ? filesBelow(entry) : [[file.name, file]];
  }))).flat());
}

// Some servers answer with a page of their own for whatever they lack.
const isPage = (type) => /html/.test(type);
const placeOf = (address) => FETCHED + decodeURIComponent(address.pathname);

// The loader cannot wait, so neither can this. Null if the server has no such file.
function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open('GET', address, false);
  request.overrideMimeType('text/plain; charset=x-user-defined');
  try {
    request.send();
  } catch {
    return null;
  }
  if (request.status != 200 || isPage(request.getResponseHeader('Content-Type'))) return null;
  const text = request.responseText, bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

// FETCHED stands for the server: a file that a scene names there is fetched when it is first sought.
// What is sought while an event is handled is a name that the user typed, and is not sent.
function mirror(origin) {
  const {FS} = program, lookUp = FS.lookupPath, tried = new Set();
  FS.lookupPath = (given, options) => {
    if (given?.startsWith(`${FETCHED}/`) && !tried.has(given)) {
      tried.add(given);
      const {pathname} = new URL(given.split('/').map(encodeURIComponent).join('/'), origin);
      const isFile = pathname.startsWith(`${FETCHED}/`) && /\/[^/.][^/]*\.\w+$/.test(pathname);
      const path = decodeURIComponent(pathname);
      const isWanted = isFile && !program.screen.batch && !FS.analyzePath(path).exists;
      const bytes = isWanted && fetchNow(origin + pathname.slice(FETCHED.length));
      if (bytes) program.write(path, bytes);
    }
    return lookUp(given, options);
  };
}

// Where the model's game or exporter would have a texture, from the model's folder.
function placesOf(name, model) {
  const path = name.replaceAll('\\', '/'), isNif = /\.nif$/i.test(model.pathname);
  const above = model.pathname.split('/').slice(1).map((_, up) => '../'.repeat(up));
  const inner = path.replace(/^(.*\/)?textures\//i, ''), last = path.split('/').pop();
  const places = isNif ? [...above.map((up) => `${up}textures/${inner}`), inner, last] :
                         [last, ...above.map((up) => up + path), `textures/${last}`];
  const other = isNif ? 'dds' : 'jpg';  // which those games try too
  return new Set(places.flatMap((place) => {
    const lower = place.toLowerCase(), converted = lower.replace(/\w+$/, other);
    return isNif ? [converted, lower, place] : [place, lower, converted];
  }));
}

// Textures are sought by listing folders, which a server does not allow. So the likely places of
// whatever in a model looks like an image's name are tried beforehand.
async function fetchTextures(model, bytes) {
  const names = new TextDecoder('latin1').decode(bytes)
      .match(/(?<=[\0"])[ !#-~]{1,200}\.(dds|tga|bmp|png|jpe?g|pcx)/gi);
  await Promise.all([...new Set(names)].slice(0, MOST_TEXTURES).map(async (name) => {
    for (const place of placesOf(name, model)) {
      const address = new URL(`./${place.split('/').map(encodeURIComponent).join('/')}`, model);
      const response = await fetch(address).catch(() => null);
      if (!response?.ok || isPage(response.headers.get('Content-Type'))) continue;
      return program.write(placeOf(address), new Uint8Array(await response.arrayBuffer()));
    }
  }));
}

async function openAddress(given) {
  const address = new URL(given, location);
  if (!/^https?:$/.test(address.protocol)) throw new Error('?file= takes an http or https address.');
  showMessage(`Fetching ${address}…`);
  const path = placeOf(address), bytes = await fetchBytes(address);
  if (/\.(nif|fbx|md2|md3|iqm)$/i.test(path)) await fetchTextures(address, bytes);
  program.write(path, bytes);
  mirror(address.origin);
  openScene(path);
}

function listen() {
  const on = (id, type, act) => document.getElementById(id).addEventListener(type, act);
  for (const id of ['files', 'folder']) {
    on(`open-${id}`, 'click', () => document.getElementById(id).click());
    on(id, 'change', ({target}) => {
      take([...target.files].map((file) => [file.webkitRelativePath || file.name, file])).catch(showFailure);
      target.value = '';
    });
  }
  on('download', 'click', () => (program.screen.canvas.focus(), program.screen.tap('s', CONTROL)));
  on('message', 'click', () => showMessage());
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    takeDrop(event.dataTransfer).catch(showFailure);
  });
  addEventListener('beforeunload', (event) => {
    if (document.title.endsWith('* - Bough')) event.preventDefault();  // there are changes to lose
  });
}

// Each ?arg= of the address is an option of `bough view`.
async function view() {
  const query = new URLSearchParams(location.search);
  program = await Program.load(await fetchFiles(FONTS));
  program.FS.mkdirTree(FILES);
  program.FS.chdir(FILES);
  program.onSave(FILES, download);
  listen();
  const running = program.run(['bough', 'view', ...query.getAll('arg')]);
  if (query.has('file')) openAddress(query.get('file')).catch(showFailure);
  await running;
}

view().catch(showFailure);
