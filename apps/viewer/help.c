// The page of keys and mouse actions.
#include "actions.h"
#include "dialog_internal.h"
#include "viewer.h"

#include <math.h>

enum {
    LINE = 19,
    COLUMN_WIDTH = 330,
    KEYS_WIDTH = 108
};

static const char *const mouse_help[][2] = {
    {"Click", "Select"},
    {"Drag", "Orbit, or look around"},
    {"Right-drag", "Pan; also middle or Shift"},
    {"Wheel", "Zoom"},
    {"W A S D Q E", "Fly; Shift is faster"},
    {"Drag a handle", "Ctrl snaps, Esc cancels"},
    {"Drag a number", "Change it; click to type"},
    {"Drag a key", "Along in time, or up in value"},
};

typedef struct Page {
    Ui *ui;
    BoughRect area;
    size_t columns;
    float heights[3];
    size_t column;
} Page;

static BoughRect next_line(Page *page) {
    BoughRect line = {page->area.x + (float)(page->column * COLUMN_WIDTH),
                      page->area.y + page->heights[page->column], COLUMN_WIDTH - 16, LINE};
    page->heights[page->column] += LINE;
    return line;
}

// `place` is from 0 to 6.
static void add_heading(Page *page, size_t place, const char *title) {
    page->column = (2 * place + 1) * page->columns / 14;
    if (page->heights[page->column] > 0) page->heights[page->column] += GAP;
    ui_bold(page->ui, next_line(page), title, theme.text);
}

static void add_line(Page *page, const char *keys, const char *what) {
    BoughRect line = next_line(page);
    ui_text(page->ui, cut_left(&line, KEYS_WIDTH), keys, theme.accent, 0);
    ui_text(page->ui, line, what, theme.text, 0);
}

static void add_action(void *page, MenuItem item) {
    if (item.keys) add_line(page, item.keys, item.label);
}

void show_help(Viewer *viewer) {
    close_dialog(viewer);
    viewer->dialog->kind = DIALOG_HELP;
    viewer->dialog->title = "Keys and mouse";
}

void run_help(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    float room = (bough_canvas_area(ui->canvas).width - 50) / COLUMN_WIDTH;
    Page page = {.ui = ui, .columns = room >= 3 ? 3 : room >= 2 ? 2 : 1};
    BoughRect inside = dialog_frame(viewer, (float)(page.columns * COLUMN_WIDTH), 532);
    page.area = inside;
    page.area.y -= (float)viewer->dialog->scroll;
    ui_clip(ui, inside);
    for (size_t group = 0; action_group_title(group); group++) {
        add_heading(&page, group, action_group_title(group));
        list_actions(viewer, group, add_action, &page);
    }
    add_heading(&page, 6, "Mouse");
    for (size_t i = 0; i < BOUGH_COUNT_OF(mouse_help); i++)
        add_line(&page, mouse_help[i][0], mouse_help[i][1]);
    ui_scroll(ui, inside, fmaxf(page.heights[0], fmaxf(page.heights[1], page.heights[2])),
              &viewer->dialog->scroll);
    ui_unclip(ui);
    if (ui_event(ui, BOUGH_EVENT_PRESS)) close_dialog(viewer);
}
