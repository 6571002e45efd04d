// Files are in memory, as in a browser. Only the project's folder is the real one, to be read.
Module.preRun = () => {
    const folder = process.env.BOUGH_SOURCE_DIR;
    FS.mkdirTree(folder);
    FS.mount(NODEFS, {root: folder}, folder);
};
// With Node's own fetch in sight, Emscripten 3.1.6 would hand it a path.
delete globalThis.fetch;
