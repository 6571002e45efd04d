// Choosing a file to open or to save as: a path to type, over what its folder holds.
#include "../cli/output.h"
#include "dialog_internal.h"
#include "files.h"
#include "paths.h"
#include "saving.h"
#include "viewer.h"

#include <stdio.h>
#include <string.h>

static Id path_id(const Viewer *viewer) {
    return (Id){.owner = viewer->dialog->text};
}

static void list_typed_folder(Dialog *dialog) {
    char folder[BOUGH_PATH_SIZE];
    snprintf(folder, sizeof folder, "%.*s", (int)(bough_path_name(dialog->text) - dialog->text),
             dialog->text);
    if (dialog->names.count && strcmp(folder, dialog->folder) == 0) return;
    memcpy(dialog->folder, folder, sizeof folder);
    list_folder(folder, true, &dialog->names);
    dialog->scroll = 0;
}

// Puts `name` in `folder` into the field, with the name selected so that typing replaces it.
static void propose(Viewer *viewer, const char *folder, const char *name) {
    Dialog *dialog = viewer->dialog;
    char whole[BOUGH_PATH_SIZE], path[2 * BOUGH_PATH_SIZE];
    if (!real_path(*folder ? folder : ".", whole)) return;
    snprintf(path, sizeof path, "%s%s%s", whole, *bough_path_name(whole) ? "/" : "", name);
    if (strlen(path) >= sizeof dialog->text) return;
    memcpy(dialog->text, path, sizeof dialog->text);
    list_typed_folder(dialog);
    ui_focus(&viewer->ui, path_id(viewer), dialog->text);
    viewer->ui.anchor = strlen(dialog->folder);
}

void choose_file(Viewer *viewer, DialogKind kind) {
    const char *path = document_path(viewer), *name = bough_path_name(path),
               *suffix = bough_path_suffix(path);
    char folder[BOUGH_PATH_SIZE], proposal[BOUGH_PATH_SIZE] = "";
    snprintf(folder, sizeof folder, "%.*s", (int)(name - path), path);
    if (kind == DIALOG_SAVE && *path)
        snprintf(proposal, sizeof proposal, "%.*s.%s",
                 (int)(*suffix ? (size_t)(suffix - 1 - name) : strlen(name)), name,
                 is_text_path(path) || is_nif_path(path) ? suffix : "bough");
    close_dialog(viewer);
    viewer->dialog->kind = kind;
    viewer->dialog->title = kind == DIALOG_SAVE ? "Save as" : "Open";
    viewer->dialog->text[0] = '\0';
    propose(viewer, folder, kind == DIALOG_SAVE && !*path ? "demo.yaml" : proposal);
}

// A whole path typed after the proposed folder starts afresh, as in a shell's or editor's prompt.
static void resolve(const char *typed, char *path, size_t size) {
    for (const char *at = typed + bough_path_root(typed); *at; at++)
        if (at > typed && at[-1] == '/' &&
            (bough_path_is_absolute(at) || strncmp(at, "~/", 2) == 0)) {
            typed = at;
            at += bough_path_root(at) - bough_path_is_absolute(at);
        }
    const char *home = home_folder();
    bool from_home = home && strncmp(typed, "~/", 2) == 0;
    snprintf(path, size, "%s%s", from_home ? home : "", typed + from_home);
}

static void accept(Viewer *viewer) {
    char path[2 * BOUGH_PATH_SIZE], suffixed[sizeof path + 8];
    resolve(viewer->dialog->text, path, sizeof path);
    if (!*path || is_folder(path)) {
        propose(viewer, path, "");
        return;
    }
    bool saves = viewer->dialog->kind == DIALOG_SAVE;
    close_dialog(viewer);
    snprintf(suffixed, sizeof suffixed, "%s%s", path,
             *bough_path_suffix(path) ? ""
             : is_untitled(viewer)    ? ".yaml"
                                      : ".bough");
    if (saves)
        save_to(viewer, suffixed);
    else
        open_file(viewer, path);
}

// True if a file is clicked that was chosen already.
static bool run_listing(Viewer *viewer, BoughRect area) {
    Ui *ui = &viewer->ui;
    Dialog *dialog = viewer->dialog;
    const char *clicked = NULL, *typed = bough_path_name(dialog->text);
    bough_canvas_fill(ui->canvas, area, 4, theme.well);
    area = inset(area, 3, 3);
    ui_clip(ui, area);
    ui_scroll(ui, area, (double)dialog->names.count * ROW, &dialog->scroll);
    for (size_t i = (size_t)(dialog->scroll / ROW); i < dialog->names.count; i++) {
        const char *name = dialog->names.items[i];
        BoughRect row = {area.x, area.y + (float)((double)i * ROW - dialog->scroll),
                         area.width - GAP - 2, ROW};
        if (row.y > area.y + area.height) break;
        ui_named(ui, row, "dialog/file/%s", name);
        if (ui_list_row(ui, (Id){&dialog->names, NULL, i}, row, strcmp(name, typed) == 0))
            clicked = name;
        ui_text(ui, inset(row, GAP, 0), shown(name), strchr(name, '/') ? theme.accent : theme.text,
                0);
    }
    ui_unclip(ui);
    if (!clicked || strcmp(clicked, typed) == 0) return clicked != NULL;
    char folder[2 * BOUGH_PATH_SIZE];
    bool leads_on = strchr(clicked, '/') != NULL;
    snprintf(folder, sizeof folder, "%s%s", dialog->folder, leads_on ? clicked : "");
    propose(viewer, folder, !leads_on ? clicked : dialog->kind == DIALOG_SAVE ? typed : "");
    return false;
}

void run_chooser(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Dialog *dialog = viewer->dialog;
    bool saves = dialog->kind == DIALOG_SAVE, cancelled = ui_key(ui, BOUGH_KEY_ESCAPE);
    BoughRect inside = dialog_frame(viewer, 560, 380), buttons = cut_bottom(&inside, 26);
    bool accepted = ui_field(ui, path_id(viewer), ui_named(ui, cut_top(&inside, 26), "dialog/path"),
                             dialog->text, "") == TYPING_ENTERED;
    if (same_id(ui->focus, path_id(viewer))) {
        snprintf(dialog->text, sizeof dialog->text, "%s", ui->typed);
        list_typed_folder(dialog);
    }
    accepted |= ui_key(ui, BOUGH_KEY_ENTER);
    accepted |= run_listing(viewer, inset(inside, 0, GAP + 2));
    BoughRect button = ui_named(ui, cut_right(&buttons, 92), "dialog/Cancel");
    cancelled |= ui_button(ui, (Id){dialog, NULL, 1}, button, "Cancel", false);
    cut_right(&buttons, GAP);
    const char *verb = saves ? "Save" : "Open";
    button = ui_named(ui, cut_right(&buttons, 92), "dialog/%s", verb);
    accepted |= ui_button(ui, (Id){dialog, NULL, 0}, button, verb, true);
    ui_text(ui, buttons,
            saves ? ".bough is binary, .yaml is text, and .nif is for games"
                  : "Or drop a file on the window",
            theme.dim, 0);
    if (cancelled)
        close_dialog(viewer);
    else if (accepted)
        accept(viewer);
}
