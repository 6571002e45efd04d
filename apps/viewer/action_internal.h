// The tables of actions, one for each menu.
#pragma once

#include "actions.h"

typedef struct Action {
    const char *label, *keys;              // no keys is NULL
    void (*run)(Viewer *viewer);           // or
    void (*step)(Viewer *viewer, int way); // or else it turns its flag over
    size_t flag;                           // the offset in Viewer of a bool that ticks it, or 0
    const char *other_keys;
    int way; // for `step`
    bool starts_group, repeats;
} Action;

#define FLAG(member) .flag = offsetof(Viewer, member)
#define STEP(function, amount) .step = (function), .way = (amount)

typedef struct ActionGroup {
    const char *title;
    const Action *actions;
    size_t count;
} ActionGroup;

extern const ActionGroup file_group, edit_group, add_group, select_group, view_group, show_group,
    play_group;
