// WebGL's contexts, by their numbers; 0 is none. apps/web/library.js has the functions.
#pragma once

#include <stdbool.h>

// For the page's canvas, or for one that is not shown.
int bough_js_new_context(bool is_shown, bool has_samples);
void bough_js_free_context(int context);
void bough_js_use_context(int context);
int bough_js_current_context(void);

#define BOUGH_NO_WEBGL "this browser gives no WebGL 2; try another, or turn on its use of the GPU"
