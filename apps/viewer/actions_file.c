// The File menu.
#include "action_internal.h"
#include "dialog.h"
#include "files.h"
#include "saving.h"
#include "viewer.h"

static void open_dialog(Viewer *viewer) {
    choose_file(viewer, DIALOG_OPEN);
}

static void take_shot(Viewer *viewer, int shot) {
    viewer->shot = (Shot)shot;
}

static const Action file_actions[] = {
    {"New scene", "Ctrl+N", .run = new_scene},
    {"Open…", "Ctrl+O", .run = open_dialog},
    {"Reload", "F5", .run = reload_file},
    {"Next file in the folder", "Page Down", STEP(open_neighbour, 1)},
    {"Previous file", "Page Up", STEP(open_neighbour, -1)},
    {"Save", "Ctrl+S", .run = save, .starts_group = true},
    {"Save as…", "Ctrl+Shift+S", .run = save_as},
    {"Screenshot of the scene", "F12", STEP(take_shot, SHOT_PICTURE), .starts_group = true},
    {"Screenshot of the window", "Shift+F12", STEP(take_shot, SHOT_WINDOW)},
    {"Quit", "Ctrl+Q", .run = request_quit, .starts_group = true},
};

const ActionGroup file_group = {"File", file_actions, BOUGH_COUNT_OF(file_actions)};
