// Everything that a key or a menu can do, in tables from which the help is made too.
#pragma once

#include "menu.h"

enum {
    EDIT_GROUP = 1
};

// NULL after the last.
const char *action_group_title(size_t group);
// The actions of a group, as items of a menu.
void list_actions(Viewer *viewer, size_t group, void (*take)(void *context, MenuItem item),
                  void *context);
void open_group_menu(Viewer *viewer, size_t group, BoughRect anchor);
// Does what these keys do, spelt as the help spells them.
void press_keys(Viewer *viewer, const char *keys);
void run_shortcut(Viewer *viewer);
