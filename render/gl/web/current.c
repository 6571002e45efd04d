#include "../current_internal.h"

#include "contexts_internal.h"

#include <stdint.h>

BoughGlContext bough_gl_current_context(void) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): never followed
    return (BoughGlContext){.handle = (void *)(intptr_t)bough_js_current_context()};
}

void bough_gl_release_context(void) {
    bough_js_use_context(0);
}

void bough_gl_restore_context(BoughGlContext context) {
    bough_js_use_context((int)(intptr_t)context.handle);
}
