#include "menu.h"

#include "viewer.h"

#include <math.h>

enum {
    MARGIN = 5,
    GROUP_GAP = 7,
    TICK_WIDTH = 24
};

struct Menu {
    bool open;
    BoughRect anchor;
    BOUGH_VECTOR(MenuItem) items;
    size_t highlighted;
    double scroll;
    MenuSubject subject;
};

Menu *menu_new(void) {
    return bough_allocate(1, sizeof(Menu));
}

void menu_free(Menu *menu) {
    if (!menu) return;
    bough_free(menu->items.items);
    bough_free(menu);
}

bool menu_is_open(const Viewer *viewer) {
    return viewer->menu->open;
}

BoughRect menu_anchor(const Viewer *viewer) {
    return viewer->menu->anchor;
}

MenuSubject *menu_subject(Viewer *viewer) {
    return &viewer->menu->subject;
}

void close_menu(Viewer *viewer) {
    viewer->menu->open = false;
}

void push_menu_item(Viewer *viewer, MenuItem item) {
    (void)BOUGH_PUSH(viewer->menu->items, item);
}

void open_menu(Viewer *viewer, BoughRect anchor) {
    Menu *menu = viewer->menu;
    menu->open = true;
    menu->anchor = anchor;
    menu->items.count = 0;
    menu->highlighted = SIZE_MAX;
    menu->scroll = 0;
}

void add_menu_item(Viewer *viewer, const char *label, bool ticked, Callback *run,
                   const void *data) {
    MenuItem item = {.ticked = ticked, .run = run, .data = data};
    bough_printable(item.label, sizeof item.label, label);
    push_menu_item(viewer, item);
}

static float content_height(const Menu *menu) {
    float height = 0;
    for (size_t i = 0; i < menu->items.count; i++)
        height += (float)(ROW + (menu->items.items[i].starts_group ? GROUP_GAP : 0));
    return height;
}

// Below its anchor or, if there is more room there, above.
static BoughRect menu_area(Viewer *viewer) {
    const Menu *menu = viewer->menu;
    BoughRect window = bough_canvas_area(viewer->ui.canvas), anchor = menu->anchor;
    float width = anchor.width, height = content_height(menu) + 2 * MARGIN;
    for (size_t i = 0; i < menu->items.count; i++) {
        const MenuItem *item = &menu->items.items[i];
        float keys = item->keys ? ui_text_width(&viewer->ui, item->keys) + 24 : 0;
        width = fmaxf(width, ui_text_width(&viewer->ui, item->label) + keys + TICK_WIDTH + 28);
    }
    float top = anchor.y + anchor.height + 2, below = window.height - top - GAP;
    bool upwards = height > below && anchor.y > below;
    height = fminf(height, upwards ? anchor.y - GAP : below);
    return (BoughRect){fmaxf(fminf(anchor.x, window.width - width - GAP), 0),
                       upwards ? anchor.y - 2 - height : top, width, height};
}

void dismiss_menu(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Menu *menu = viewer->menu;
    if (!menu->open || !ui_event(ui, BOUGH_EVENT_PRESS) || ui->event.button < BOUGH_MOUSE_LEFT ||
        bough_rect_contains(menu_area(viewer), ui->event.position))
        return;
    menu->open = false;
    if (bough_rect_contains(menu->anchor, ui->event.position) ||
        bough_rect_contains(viewer->layout.picture, ui->event.position))
        ui->has_event = false;
}

// True if it is clicked.
static bool run_item(Viewer *viewer, size_t index, BoughRect *rest) {
    Ui *ui = &viewer->ui;
    Menu *menu = viewer->menu;
    const MenuItem *item = &menu->items.items[index];
    if (item->starts_group)
        bough_canvas_fill(ui->canvas, inset(cut_top(rest, GROUP_GAP), 4, 3), 0, theme.control);
    BoughRect row = ui_named(ui, cut_top(rest, ROW), "menu/%s", item->label);
    Touch touch = ui_touch(ui, (Id){menu, NULL, index}, row);
    if (touch.hovered && ui_event(ui, BOUGH_EVENT_MOVE)) menu->highlighted = index;
    if (menu->highlighted == index) bough_canvas_fill(ui->canvas, row, 4, theme.chosen);
    BoughRect tick = cut_left(&row, TICK_WIDTH);
    if (item->ticked) ui_icon(ui, middle_of(tick), ICON_TICK, theme.accent);
    cut_right(&row, GAP);
    ui_text(ui, row, item->label, theme.text, 0);
    if (item->keys) ui_text(ui, row, item->keys, theme.dim, 1);
    return touch.clicked;
}

void run_menu(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Menu *menu = viewer->menu;
    size_t count = menu->items.count;
    if (menu->open && (!count || ui_key(ui, BOUGH_KEY_ESCAPE))) menu->open = false;
    if (!menu->open) return;
    if (ui_key(ui, BOUGH_KEY_DOWN)) menu->highlighted = (menu->highlighted + 1) % count;
    if (ui_key(ui, BOUGH_KEY_UP))
        menu->highlighted = (menu->highlighted - 1 < count ? menu->highlighted : count) - 1;
    size_t chosen = ui_key(ui, BOUGH_KEY_ENTER) ? menu->highlighted : SIZE_MAX;

    BoughRect area = menu_area(viewer), inside = inset(area, MARGIN, MARGIN);
    ui_card(ui, area, theme.hover);
    ui_clip(ui, inside);
    ui_scroll(ui, inside, content_height(menu) - 0.5, &menu->scroll);
    inside.y -= (float)menu->scroll;
    inside.height = content_height(menu);
    for (size_t i = 0; i < count; i++)
        if (run_item(viewer, i, &inside)) chosen = i;
    ui_unclip(ui);
    ui->has_event = false;
    if (chosen >= count) return;
    MenuItem item = menu->items.items[chosen];
    menu->open = false;
    item.run(viewer, item.data);
    if (!menu->open) menu->subject.object = NULL;
}
