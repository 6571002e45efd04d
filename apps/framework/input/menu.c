#include "menu.h"

#include "../canvas/canvas_internal.h"

// The layout does not depend on the font, so that a replay's clicks land the same without one.
enum {
    ITEM_WIDTH = 320,
    ITEM_HEIGHT = 42,
    ITEM_PITCH = 50,
    HEADING_HEIGHT = 124,
    MARGIN = 30,
};

static int items_before(const BoughMenu *menu, int index) {
    int count = 0;
    for (int i = 0; i < index; i++) count += menu->items[i] != NULL;
    return count;
}

static BoughRect panel_in(const BoughMenu *menu, BoughVec2 area) {
    int heading = menu->title || menu->subtitle ? HEADING_HEIGHT : MARGIN;
    float height = (float)(heading + items_before(menu, BOUGH_MENU_ITEMS) * ITEM_PITCH + MARGIN);
    float width = ITEM_WIDTH + 4 * MARGIN;
    return (BoughRect){(area.x - width) / 2, (area.y - height) / 2, width, height};
}

static BoughRect item_in(const BoughMenu *menu, BoughVec2 area, int index) {
    BoughRect panel = panel_in(menu, area);
    int from_end = items_before(menu, BOUGH_MENU_ITEMS) - items_before(menu, index);
    return (BoughRect){(area.x - ITEM_WIDTH) / 2,
                       panel.y + panel.height - (float)(MARGIN + from_end * ITEM_PITCH), ITEM_WIDTH,
                       ITEM_HEIGHT};
}

// The first item from `index` on, going by `direction` and round the ends; -1 if there is none.
static int next_item(const BoughMenu *menu, int index, int direction) {
    for (int tries = 0; tries < BOUGH_MENU_ITEMS; tries++, index += direction) {
        index = (index % BOUGH_MENU_ITEMS + BOUGH_MENU_ITEMS) % BOUGH_MENU_ITEMS;
        if (menu->items[index]) return index;
    }
    return -1;
}

int bough_menu_update(BoughMenu *menu, const BoughInput *input) {
    int selected = next_item(menu, menu->selected, 1);
    if (selected < 0) return -1;
    if (bough_input_pressed(input, "menu_down")) selected = next_item(menu, selected + 1, 1);
    if (bough_input_pressed(input, "menu_up")) selected = next_item(menu, selected - 1, -1);
    bool chosen = bough_input_pressed(input, "menu_choose");

    BoughPointer pointer = bough_input_pointer(input);
    bool clicked = bough_input_pressed(input, "menu_click");
    for (int i = 0; i < BOUGH_MENU_ITEMS && (clicked || pointer.moved); i++) {
        if (!menu->items[i] ||
            !bough_rect_contains(item_in(menu, pointer.area, i), pointer.position))
            continue;
        selected = i;
        chosen |= clicked;
    }
    menu->selected = selected;
    return chosen ? selected : -1;
}

static void draw_heading(const BoughMenu *menu, BoughCanvas *canvas, BoughRect panel) {
    BoughVec2 at = {panel.x + panel.width / 2, panel.y + 52};
    BoughTextStyle style = {
        .size = 44, .face = BOUGH_FACE_BOLD, .anchor = {0.5F, 0.5F}, .max_width = panel.width};
    if (menu->title) bough_canvas_text(canvas, at, menu->title, &style);
    at.y += 44;
    style.size = 15;
    style.face = BOUGH_FACE_REGULAR;
    style.color = (BoughVec4){0.68F, 0.73F, 0.82F, 1};
    if (menu->subtitle) bough_canvas_text(canvas, at, menu->subtitle, &style);
}

void bough_menu_draw(const BoughMenu *menu, BoughCanvas *canvas) {
    BoughRect whole = bough_canvas_area(canvas);
    BoughVec2 area = {whole.width, whole.height};
    BoughRect panel = panel_in(menu, area);
    bough_canvas_fill(canvas, panel, 16, (BoughVec4){0.03F, 0.04F, 0.08F, 0.86F});
    bough_canvas_outline(canvas, panel, 16, 1, (BoughVec4){1, 1, 1, 0.14F});
    draw_heading(menu, canvas, panel);
    for (int i = 0; i < BOUGH_MENU_ITEMS; i++) {
        if (!menu->items[i]) continue;
        bool selected = i == next_item(menu, menu->selected, 1);
        BoughRect item = item_in(menu, area, i);
        bough_canvas_fill(canvas, item, 8,
                          selected ? bough_color_or_white(menu->accent)
                                   : (BoughVec4){1, 1, 1, 0.07F});
        BoughTextStyle style = {.size = 19, .anchor = {0.5F, 0.5F}, .max_width = ITEM_WIDTH - 16};
        if (selected)
            style.color = (BoughVec4){0.03F, 0.04F, 0.08F, 1}, style.face = BOUGH_FACE_BOLD;
        bough_canvas_text(canvas, (BoughVec2){area.x / 2, item.y + item.height / 2}, menu->items[i],
                          &style);
    }
}
