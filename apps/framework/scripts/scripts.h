// A game's systems and console commands, written in Lua. See docs/scripts.md.
#pragma once

#include "../app/app.h"

BOUGH_BEGIN_API

// Runs a file, whose calls of `system` and `command` add to the application until it ends, in place
// of those that this path added before. It needs the plugin "entities", and is not for a system to
// call. An error in the file gives its line, and leaves none of its systems or commands.
bool bough_app_add_script(BoughApp *app, const char *path, BoughError *error);

BOUGH_END_API
