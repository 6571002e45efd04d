// A page loads no plugins.
#include "../mapped_files.h"

void detach_mapped_file(const char *path) {
    (void)path;
}
