// The files that go beside a model: its textures, and its KF files.
#include "../../../object/platform/path_internal.h"
#include "export_internal.h"

const char *bough_nif_beside(NifExport *out, const char *name) {
    const char *path = out->context->path;
    return bough_nif_print(out, "%.*s%s", (int)(bough_path_name(path) - path), path, name);
}

const char *bough_nif_stem(NifExport *out) {
    const char *name = bough_path_name(out->context->path), *dot = strrchr(name, '.');
    return bough_nif_print(out, "%.*s", (int)(dot ? (size_t)(dot - name) : strlen(name)), name);
}

void bough_nif_add_companion(NifExport *out, const char *name, BoughBytes bytes) {
    NifCompanion companion = {bough_nif_beside(out, name), bytes};
    if (nif_is_well(out) && BOUGH_PUSH(out->companions, companion)) return;
    nif_had_memory(out, !nif_is_well(out));
    bough_free(bytes.data);
}

bool bough_nif_write_companions(NifExport *out) {
    size_t count = out->companions.count;
    BoughError *error = out->context->error;
    BoughAtomicFile *files = bough_nif_keep(out, count, sizeof *files);
    bool ok = files;
    for (size_t i = 0; ok && i < count; i++) {
        const NifCompanion *each = &out->companions.items[i];
        ok = (bough_atomic_open(&files[i], each->path, error) &&
              bough_atomic_write(&files[i], each->bytes.data, each->bytes.size, error) &&
              bough_atomic_sync(&files[i], error)) ||
             bough_error_in_file(error, each->path);
    }
    for (size_t i = 0; files && i < count; i++) {
        ok = ok && (bough_atomic_commit(&files[i], error) ||
                    bough_error_in_file(error, out->companions.items[i].path));
        bough_atomic_close(&files[i]);
    }
    return ok;
}
