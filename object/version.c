#include "version.h"

const char *bough_version(void) {
    return BOUGH_VERSION;
}
