// A game's systems and console commands, written in Lua. See docs/scripts.md.
#pragma once

#include "../app/app.h"

BOUGH_BEGIN_API

// Runs a file, whose calls of `system` and `command` add to the application until it ends. It needs
// the plugin "entities", and is not for a step to call. The error gives the file's line; what the
// file added before that does nothing.
bool bough_app_add_script(BoughApp *app, const char *path, BoughError *error);

BOUGH_END_API
