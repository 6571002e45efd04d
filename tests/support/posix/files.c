#include "../support.h"
#include "../system.h"

#include <ftw.h>
#include <stdlib.h>

static char folder[] = "/tmp/bough-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch_folder(void) {
    static bool made;
    if (!made) {
        cr_assert(mkdtemp(folder));
        atexit(remove_folder);
        made = true;
    }
    return folder;
}

FILE *open_file(const char *path, const char *mode) {
    return fopen(path, mode);
}
