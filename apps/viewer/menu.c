#include "menu.h"

#include "paths.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

enum {
    MARGIN = 5,
    GROUP_GAP = 7,
    TICK_WIDTH = 24,
    LONG_MENU = 20 // items; such a menu says that it can be searched
};

struct Menu {
    bool open;
    BoughRect anchor;
    BOUGH_VECTOR(MenuItem) items;
    size_t highlighted;
    double scroll;
    MenuSubject subject;
    Pointers names;
    char search[64];
    float width; // of the widest item, or of the anchor
};

Menu *menu_new(void) {
    return bough_allocate(1, sizeof(Menu));
}

void menu_free(Menu *menu) {
    if (!menu) return;
    free_names(&menu->names);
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

Pointers *menu_names(Viewer *viewer) {
    return &viewer->menu->names;
}

void close_menu(Viewer *viewer) {
    viewer->menu->open = false;
}

void push_menu_item(Viewer *viewer, MenuItem item) {
    Menu *menu = viewer->menu;
    float keys = item.keys ? ui_text_width(&viewer->ui, item.keys) + 24 : 0;
    menu->width =
        fmaxf(menu->width, ui_text_width(&viewer->ui, item.label) + keys + TICK_WIDTH + 28);
    item.starts_group &= menu->items.count > 0;
    (void)BOUGH_PUSH(menu->items, item);
}

void open_menu(Viewer *viewer, BoughRect anchor) {
    Menu *menu = viewer->menu;
    menu->open = true;
    menu->anchor = anchor;
    menu->items.count = 0;
    menu->highlighted = SIZE_MAX;
    menu->scroll = 0;
    menu->search[0] = '\0';
    menu->width = anchor.width;
}

void add_menu_item(Viewer *viewer, const char *label, bool ticked, Callback *run,
                   const void *data) {
    MenuItem item = {.ticked = ticked, .run = run, .data = data};
    bough_printable(item.label, sizeof item.label, label);
    push_menu_item(viewer, item);
}

static float item_height(const Menu *menu, size_t index) {
    const MenuItem *item = &menu->items.items[index];
    if (*menu->search) return contains_in_any_case(item->label, menu->search) ? ROW : 0;
    return (float)(ROW + (item->starts_group ? GROUP_GAP : 0));
}

static float height_before(const Menu *menu, size_t end) {
    float height = 0;
    for (size_t i = 0; i < end; i++) height += item_height(menu, i);
    return height;
}

static float search_height(const Menu *menu) {
    return *menu->search || menu->items.count > LONG_MENU ? ROW + 4 : 0;
}

// Below its anchor or, if there is more room there, above.
static BoughRect menu_area(Viewer *viewer) {
    const Menu *menu = viewer->menu;
    BoughRect window = bough_canvas_area(viewer->ui.canvas), anchor = menu->anchor;
    float width = fmaxf(menu->width, search_height(menu) > 0 ? 140 : 0);
    float height = height_before(menu, menu->items.count) + search_height(menu) + 2 * MARGIN;
    float top = anchor.y + anchor.height + 2, below = window.height - top - GAP;
    bool upwards = (float)menu->items.count * ROW + 2 * MARGIN > below && anchor.y > below;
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
    BoughRect row = cut_top(rest, item_height(menu, index));
    if (row.height == 0 || row.y + row.height < ui->clip.y || row.y > ui->clip.y + ui->clip.height)
        return false;
    if (row.height > ROW)
        bough_canvas_fill(ui->canvas, inset(cut_top(&row, GROUP_GAP), 4, 3), 0, theme.control);
    ui_named(ui, row, "menu/%s", item->label);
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

// To the next item that the search leaves, round the end. From none, to the first or the last.
static void step_highlight(Menu *menu, bool down) {
    size_t count = menu->items.count, at = menu->highlighted < count ? menu->highlighted
                                           : down                    ? count - 1
                                                                     : 0;
    menu->highlighted = SIZE_MAX;
    for (size_t tried = 0; tried < count && menu->highlighted == SIZE_MAX; tried++) {
        at = (at + (down ? 1 : count - 1)) % count;
        if (item_height(menu, at) > 0) menu->highlighted = at;
    }
}

// An item that is just what was typed comes before those that only have it in them.
static bool take_typing(Ui *ui, Menu *menu) {
    const BoughEvent *typed = ui_event(ui, BOUGH_EVENT_TEXT);
    size_t length = strlen(menu->search);
    if (typed && length + strlen(typed->text) < sizeof menu->search)
        memcpy(menu->search + length, typed->text, strlen(typed->text) + 1);
    else if (length && ui_key(ui, BOUGH_KEY_BACKSPACE))
        menu->search[previous_character(menu->search, length)] = '\0';
    else
        return false;
    menu->highlighted = SIZE_MAX;
    step_highlight(menu, true);
    for (size_t i = menu->items.count; i--;)
        if (strcasecmp(menu->items.items[i].label, menu->search) == 0) menu->highlighted = i;
    return true;
}

// True if the highlight has moved.
static bool take_keys(Ui *ui, Menu *menu) {
    bool down = ui_key(ui, BOUGH_KEY_DOWN);
    if (!down && !ui_key(ui, BOUGH_KEY_UP)) return take_typing(ui, menu);
    step_highlight(menu, down);
    return true;
}

void run_menu(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Menu *menu = viewer->menu;
    size_t count = menu->items.count;
    if (menu->open && (!count || ui_key(ui, BOUGH_KEY_ESCAPE))) menu->open = false;
    if (!menu->open) return;
    bool has_moved = take_keys(ui, menu);
    size_t chosen = ui_key(ui, BOUGH_KEY_ENTER) ? menu->highlighted : SIZE_MAX;

    BoughRect area = menu_area(viewer), inside = inset(area, MARGIN, MARGIN);
    ui_card(ui, area, theme.hover);
    BoughRect search = inset(cut_top(&inside, search_height(menu)), 0, 2);
    if (search.height > 0) {
        bough_canvas_fill(ui->canvas, search, 4, theme.well);
        ui_text(ui, inset(search, GAP, 0), *menu->search ? menu->search : "Type to search",
                *menu->search ? theme.text : theme.dim, 0);
    }
    if (has_moved && menu->highlighted < count) {
        double bottom = height_before(menu, menu->highlighted + 1);
        menu->scroll = fmax(fmin(menu->scroll, bottom - ROW), bottom - inside.height);
    }
    float height = height_before(menu, count);
    ui_clip(ui, inside);
    ui_scroll(ui, inside, height - 0.5, &menu->scroll);
    inside.y -= (float)menu->scroll;
    inside.height = height;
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
