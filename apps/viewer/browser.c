#include "browser.h"

#include "../cli/output.h"
#include "assets.h"
#include "dropping.h"
#include "notices.h"
#include "paths.h"
#include "thumbnails.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    TILE = 72, // points, at least
    CAPTION = 16
};

struct Browser {
    char folder[BOUGH_PATH_SIZE], search[128];
    Pointers names;
    Thumbnail *thumbnails; // one for each name
    Thumbnails *reader;
    Dropping dropping;
    double scroll;
};

Browser *browser_new(void) {
    Browser *browser = bough_allocate(1, sizeof *browser);
    if (browser) *browser = (Browser){.reader = thumbnails_new(), .dropping.step = 1};
    if (browser && browser->reader) return browser;
    bough_free(browser);
    return NULL;
}

static void empty(Browser *browser) {
    forget_thumbnails(browser->reader);
    for (size_t i = 0; browser->thumbnails && i < browser->names.count; i++) {
        bough_release(browser->thumbnails[i].picture);
        bough_free(browser->thumbnails[i].failure);
    }
    bough_free(browser->thumbnails);
    browser->thumbnails = NULL;
    free_names(&browser->names);
}

void browser_free(Browser *browser) {
    if (!browser) return;
    empty(browser);
    thumbnails_free(browser->reader);
    bough_free(browser);
}

static bool is_asset(const char *name) {
    return asset_kind(name) != ASSET_NONE;
}

// `typed` starts from the scene's folder.
static void go_to_folder(Viewer *viewer, const char *typed) {
    Browser *browser = viewer->browser;
    char *folder = path_from_scene(viewer, typed);
    if (folder && strlen(folder) + 2 < sizeof browser->folder && is_folder(folder)) {
        empty(browser);
        snprintf(browser->folder, sizeof browser->folder, "%s%s", folder,
                 *bough_path_name(folder) ? "/" : "");
        list_files(browser->folder, true, is_asset, &browser->names);
        browser->thumbnails = bough_allocate(browser->names.count, sizeof(Thumbnail));
        if (!browser->thumbnails) free_names(&browser->names);
        browser->search[0] = '\0';
        browser->scroll = 0;
    } else {
        notify(viewer, theme.warning, "There is no folder %s", shown(folder ? folder : typed));
    }
    bough_free(folder);
}

const char *browsed_folder(Viewer *viewer) {
    if (!*viewer->browser->folder || !viewer->layout.browses) go_to_folder(viewer, ".");
    return viewer->browser->folder;
}

// Opening it reads the folder again.
void toggle_browser(Viewer *viewer) {
    viewer->layout.browses ^= true;
    viewer->layout.panels = true;
    if (viewer->layout.browses)
        go_to_folder(viewer, *viewer->browser->folder ? viewer->browser->folder : ".");
}

double building_step(const Viewer *viewer) {
    return viewer->layout.browses ? viewer->browser->dropping.step : 0;
}

bool poll_browser(Viewer *viewer) {
    return poll_thumbnails(viewer, viewer->browser->reader);
}

// A kit's names start alike, so a long one keeps its end.
static void draw_caption(Ui *ui, BoughRect area, const char *name, size_t length) {
    BoughTextStyle style = {.size = 10.5F, .color = theme.text, .anchor = {0.5F, 0.5F}};
    char stem[FILE_NAME_SIZE + 1], caption[4 * sizeof stem];
    snprintf(stem, sizeof stem, "%.*s", (int)length, name);
    const char *whole = shown(stem);
    for (const char *from = whole; *from; from++) {
        if ((*from & 0xC0) == 0x80) continue; // within a character
        snprintf(caption, sizeof caption, "%s%s", from == whole ? "" : "…", from);
        if (bough_canvas_measure(ui->canvas, caption, &style).x <= area.width - 4) break;
    }
    if (*whole) bough_canvas_text(ui->canvas, middle_of(area), caption, &style);
}

static void draw_tile(Viewer *viewer, BoughRect area, size_t index, const char *path) {
    Ui *ui = &viewer->ui;
    Browser *browser = viewer->browser;
    Thumbnail *thumbnail = &browser->thumbnails[index];
    const char *name = browser->names.items[index];
    bool leads_on = strchr(name, '/'), is_sound = asset_kind(name) == ASSET_SOUND;
    ui_tip(ui, area, thumbnail->failure ? thumbnail->failure : name);
    BoughRect caption = cut_bottom(&area, CAPTION), square = inset(area, 2, 2);
    draw_caption(ui, caption, name, leads_on ? strlen(name) - 1 : strcspn(name, "."));
    if (!leads_on && !is_sound && ui->is_drawn)
        want_thumbnail(viewer, browser->reader, thumbnail, path);
    if (thumbnail->picture) {
        ui_named(ui, square, "browser/file/%s/picture", name);
        bough_canvas_sprite(ui->canvas,
                            &(BoughSprite){.texture = thumbnail->picture, .rect = square});
        return;
    }
    bough_canvas_fill(ui->canvas, square, 4, theme.well);
    const char *word = leads_on             ? (strcmp(name, "../") ? "folder" : "up")
                       : is_sound           ? "sound"
                       : thumbnail->is_done ? "no model"
                                            : "…";
    ui_text(ui, square, word, leads_on ? theme.accent : theme.dim, 0.5F);
}

// True if it is a folder's, and is clicked.
static bool run_tile(Viewer *viewer, BoughRect area, size_t index) {
    Ui *ui = &viewer->ui;
    Browser *browser = viewer->browser;
    const char *name = browser->names.items[index];
    char path[2 * BOUGH_PATH_SIZE];
    snprintf(path, sizeof path, "%s%s", browser->folder, name);
    Touch touch = ui_touch(ui, (Id){browser, name, 0}, ui_named(ui, area, "browser/file/%s", name));
    if (touch.hovered || touch.held)
        bough_canvas_fill(ui->canvas, area, 4, touch.held ? theme.chosen : theme.hover);
    draw_tile(viewer, area, index, path);
    if (!strchr(name, '/') && touch.held) drag_file(viewer, &browser->dropping, path, touch);
    if (!strchr(name, '/') || !touch.clicked) return false;
    go_to_folder(viewer, path);
    return true;
}

static void run_tiles(Viewer *viewer, BoughRect area) {
    Ui *ui = &viewer->ui;
    Browser *browser = viewer->browser;
    size_t columns = (size_t)fmaxf((area.width - GAP - 6) / TILE, 1), count = 0;
    float width = floorf((area.width - GAP - 6) / (float)columns), height = width + CAPTION;
    for (size_t i = 0; i < browser->names.count; i++)
        count += contains_in_any_case(browser->names.items[i], browser->search);
    ui_clip(ui, area);
    ui_scroll(ui, area, ceil((double)count / (double)columns) * height, &browser->scroll);
    for (size_t i = 0, place = 0; i < browser->names.count; i++) {
        if (!contains_in_any_case(browser->names.items[i], browser->search)) continue;
        size_t row = place / columns, column = place++ % columns;
        BoughRect tile = {area.x + 4 + (float)column * width,
                          area.y + (float)round((double)row * height - browser->scroll), width,
                          height};
        if (tile.y > area.y + area.height ||
            (tile.y + height > area.y && run_tile(viewer, tile, i)))
            break;
    }
    ui_unclip(ui);
}

static void run_snapping(Viewer *viewer, BoughRect row) {
    Ui *ui = &viewer->ui;
    Dropping *dropping = &viewer->browser->dropping;
    float unit = row.width / 4;
    for (size_t on_surface = 0; on_surface < 2; on_surface++) {
        const char *label = on_surface ? "Surface" : "Grid";
        BoughRect button =
            ui_named(ui, inset(cut_left(&row, on_surface ? unit * 1.1F : unit * 0.8F), 1, 0),
                     "browser/%s", label);
        ui_tip(ui, button,
               on_surface ? "Put models on what is under the pointer" : "Put models on the grid");
        if (ui_button(ui, (Id){dropping, NULL, on_surface}, button, label,
                      dropping->on_surface == on_surface))
            dropping->on_surface = on_surface;
    }
    BoughRect step = ui_named(ui, inset(cut_left(&row, row.width / 2), 1, 0), "browser/step");
    ui_tip(ui, step, "The grid's step, which Ctrl snaps a move to as well. 0 is none");
    ui_number(ui, (Id){.owner = &dropping->step}, step, &dropping->step,
              &(NumberStyle){.step = 0.05, .max = 1e6, .unit = " step"});
    ui_tip(ui, row, "The grid's height, for an upper floor");
    ui_number(ui, (Id){.owner = &dropping->height},
              ui_named(ui, inset(row, 1, 0), "browser/height"), &dropping->height,
              &(NumberStyle){.step = 0.05, .unit = " up"});
}

void run_browser(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Browser *browser = viewer->browser;
    BoughRect area = viewer->layout.browser;
    bough_canvas_fill(ui->canvas, area, 0, theme.panel);
    cut_top(&area, 4);
    BoughRect row = inset(cut_top(&area, ROW + 4), GAP, 2),
              folder = cut_left(&row, row.width / 2 - 2);
    // At rest there is room only for the folder's own name.
    Id id = {.owner = browser->folder};
    char name[BOUGH_PATH_SIZE];
    snprintf(name, sizeof name, "%.*s", (int)strlen(browser->folder) - 1, browser->folder);
    bool was_typing = same_id(ui->focus, id);
    ui_tip(ui, folder, "The folder. Click to type another");
    if (ui_field(ui, id, ui_named(ui, folder, "browser/folder"), shown(bough_path_name(name)),
                 "/") >= TYPING_LEFT &&
        ui->altered)
        go_to_folder(viewer, ui->typed);
    if (!was_typing && same_id(ui->focus, id)) ui_focus(ui, id, browser->folder);
    cut_left(&row, 4);
    if (ui_field(ui, (Id){.owner = browser->search}, ui_named(ui, row, "browser/search"),
                 browser->search, "Search") == TYPING_ALTERED) {
        snprintf(browser->search, sizeof browser->search, "%.127s", ui->typed);
        browser->scroll = 0;
    }
    run_snapping(viewer, inset(cut_top(&area, ROW + 4), GAP - 1, 2));
    run_tiles(viewer, inset(area, 0, 2));
}
