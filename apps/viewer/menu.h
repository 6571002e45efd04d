// The one menu that can be open, over everything else. It owns its items. Typing narrows them.
#pragma once

#include "pointers.h"

typedef struct Viewer Viewer;

typedef void Callback(Viewer *viewer, const void *data);

typedef struct MenuItem {
    char label[96];
    const char *keys; // may be NULL
    bool ticked, starts_group;
    Callback *run;
    const void *data;
} MenuItem;

// What the items act on. Whoever opens the menu fills it in, for its own callbacks to read.
typedef struct MenuSubject {
    void *object;
    const void *detail;
} MenuSubject;

typedef struct Menu Menu;

// NULL if memory runs out.
Menu *menu_new(void);
// Takes NULL too.
void menu_free(Menu *menu);

void open_menu(Viewer *viewer, BoughRect anchor);
void add_menu_item(Viewer *viewer, const char *label, bool ticked, Callback *run, const void *data);
void push_menu_item(Viewer *viewer, MenuItem item);
void close_menu(Viewer *viewer);
bool menu_is_open(const Viewer *viewer);
// Of the menu that is open, or last was.
BoughRect menu_anchor(const Viewer *viewer);
MenuSubject *menu_subject(Viewer *viewer);
// Texts for the items to point to, which the menu frees.
Pointers *menu_names(Viewer *viewer);
// A press elsewhere closes the menu, and still counts.
void dismiss_menu(Viewer *viewer);
void run_menu(Viewer *viewer);
