// Loading a library runs its static initialisers, so its layout is judged from its file's bytes:
// api.h leaves a mark with the number in every object file.
#include "plugin.h"

#include "../object/platform/library_internal.h"
#include "../object/platform/search_internal.h"
#include "../object/type.h"
#include "file_internal.h"

#include <stdlib.h>
#include <string.h>

enum {
    UNMARKED_ABI = 1 // release 1.0.0 left no mark
};

// That of the first mark that differs from ours, if one does.
static unsigned long abi_of(BoughBytes file) {
    const size_t length = strlen(BOUGH_ABI_PREFIX);
    const char *at = (const char *)file.data, *end = at + file.size;
    unsigned long abi = UNMARKED_ABI;
    while ((at = bough_find_bytes(at, (size_t)(end - at), BOUGH_ABI_PREFIX, length))) {
        at += length;
        if (*at < '0' || *at > '9') continue;
        abi = strtoul(at, NULL, 10);
        if (abi != BOUGH_ABI) break;
    }
    return abi;
}

static bool check_layout(const char *path, BoughError *error) {
    BoughBytes file;
    BoughError cause;
    BoughByteSource input = {.room = BOUGH_DEFAULT_MAX_BYTES, .limit = BOUGH_DEFAULT_MAX_BYTES};
    if (!bough_read_path(path, (BoughOpenOptions){.skip_hook = true}, input, &file, &cause))
        return bough_fail(error, cause.kind, "cannot load the plugin: %s", cause.cause);
    unsigned long abi = abi_of(file);
    bough_free(file.data);
    if (abi == UNMARKED_ABI)
        return bough_fail(
            error, BOUGH_ERROR_UNSUPPORTED,
            "this is no plugin, or one built for binary layout 1 (libbough-core.so.1), "
            "and this Bough has layout %d; build it again with this Bough's headers",
            BOUGH_ABI);
    return abi == BOUGH_ABI ||
           bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                      "the plugin was built for binary layout %lu, and this Bough has layout %d; "
                      "build it again with this Bough's headers",
                      abi, BOUGH_ABI);
}

static bool open_library(const char *path, BoughError *error) {
    const char *reason;
    return bough_library_open(path, &reason) ||
           bough_fail(error, BOUGH_ERROR_IO, "cannot load the plugin: %s", reason);
}

bool bough_use_plugin(const char *path, BoughError *error) {
    return (check_layout(path, error) && open_library(path, error) && bough_check_types(error)) ||
           bough_error_in_file(error, path);
}
