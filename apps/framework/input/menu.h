// A column of choices in the middle of the window, for keys, gamepad and mouse.
//
// It reads the actions menu_up, menu_down, menu_choose and menu_click, which the input plugin
// binds.
#pragma once

#include "../canvas/canvas.h"
#include "input.h"

BOUGH_BEGIN_API

#define BOUGH_MENU_ITEMS 12

typedef struct BoughMenu {
    const char *title, *subtitle;        // may be NULL
    const char *items[BOUGH_MENU_ITEMS]; // a NULL one is left out
    BoughVec4 accent;                    // of the selected item; all zeros is white
    int selected;                        // an index in `items`
} BoughMenu;

// Call it once a step. Returns the index of the item that was chosen, or -1.
int bough_menu_update(BoughMenu *menu, const BoughInput *input);
void bough_menu_draw(const BoughMenu *menu, BoughCanvas *canvas);

BOUGH_END_API
