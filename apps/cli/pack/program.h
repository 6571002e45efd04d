// A game's program, with what it needs to start on its platform.
#pragma once

#include "binaries.h"

typedef struct Program {
    const char *path;
    const char *home; // its folder in the bundle: "", or with a slash at the end
    Binary file;
    const char *kit;            // its platform's; it need not be there
    const char *const *folders; // further ones with libraries; ends with NULL
    const char *title;
    Names borrowed;     // the files of others that were added, whose licences are still to be found
    const char *remark; // on what the player must have; may be NULL
} Program;

// Each adds the program too, and fonts.
bool add_linux_libraries(Bundle *bundle, Program *program, BoughError *error);
bool add_windows_libraries(Bundle *bundle, Program *program, BoughError *error);
// The page fetches all that the bundle holds so far, and has fonts of its own.
bool add_web_page(Bundle *bundle, Program *program, BoughError *error);

// Those that the canvas would use here.
bool add_fonts(Bundle *bundle, Program *program, BoughError *error);
// Bough's own, the kit's and those of `borrowed`. Warns of any that it cannot find.
void add_licences(Bundle *bundle, const Program *program);
