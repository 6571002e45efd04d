#include "../offscreen.h"

#include "../renderer_internal.h"
#include "contexts_internal.h"

struct BoughOffscreen {
    int context;
    BoughTarget target;
};

BoughOffscreen *bough_offscreen_new(uint32_t width, uint32_t height, BoughError *error) {
    BoughOffscreen *offscreen = bough_allocate(1, sizeof *offscreen);
    if (!offscreen) {
        bough_fail_memory(error);
        return NULL;
    }
    int before = bough_js_current_context();
    offscreen->context = bough_js_new_context(false, false);
    bough_js_use_context(offscreen->context);
    if (!offscreen->context) {
        bough_fail(error, BOUGH_ERROR_UNSUPPORTED, BOUGH_NO_WEBGL);
    } else if (bough_target_fit(&offscreen->target, width, height, 0, error)) {
        bough_target_bind(&offscreen->target);
        return offscreen;
    }
    bough_offscreen_free(offscreen);
    bough_js_use_context(before);
    return NULL;
}

bool bough_offscreen_use(BoughOffscreen *offscreen, BoughError *error) {
    (void)error;
    bough_js_use_context(offscreen->context);
    bough_target_bind(&offscreen->target);
    return true;
}

// The framebuffer goes with the context.
void bough_offscreen_free(BoughOffscreen *offscreen) {
    if (offscreen && offscreen->context) bough_js_free_context(offscreen->context);
    bough_free(offscreen);
}
