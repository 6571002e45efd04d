// One page that plays a scene: the web kit's template, with a title and the scene filled in.
#pragma once

#include <bough/bough.h>

bool is_web_page(const char *format);
// As bough_save. The title is the page's own name.
bool save_web_page(BoughScene *scene, const char *path, BoughSaveOptions options,
                   BoughError *error);
