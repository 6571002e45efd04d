#include "file_menu.h"

#include "browser.h"
#include "menu.h"
#include "paths.h"

#include <stdio.h>
#include <string.h>

// There is one menu, so one choice is being made.
static struct {
    AssetKind kind;
    FileChosen *chosen;
    char folder[BOUGH_PATH_SIZE];
} choice;

static bool is_wanted(const char *name) {
    return choice.kind == ASSET_NONE || asset_kind(name) == choice.kind;
}

static void list_in_menu(Viewer *viewer);

static void take_name(Viewer *viewer, const void *name) {
    char *path = bough_path_beside(choice.folder, name);
    if (path && strchr(name, '/')) {
        snprintf(choice.folder, sizeof choice.folder, "%s/", path);
        list_in_menu(viewer);
    } else if (path) {
        choice.chosen(viewer, path);
    }
    bough_free(path);
}

static void list_in_menu(Viewer *viewer) {
    open_menu(viewer, menu_anchor(viewer));
    Pointers *names = menu_names(viewer);
    list_files(choice.folder, true, is_wanted, names);
    for (size_t i = 0; i < names->count; i++)
        add_menu_item(viewer, names->items[i], false, take_name, names->items[i]);
}

void offer_files(Viewer *viewer, AssetKind kind, FileChosen *chosen) {
    choice.kind = kind;
    choice.chosen = chosen;
    snprintf(choice.folder, sizeof choice.folder, "%s", browsed_folder(viewer));
    list_in_menu(viewer);
}
