// The open rows are kept in a flat list and only those in sight are drawn, and a
// search runs a slice at a time, so a frame costs the same however large the scene is.
#include "outline.h"

#include "../../object/containers/map_internal.h"
#include "../cli/output.h"
#include "../common/system.h"
#include "actions.h"
#include "arranging.h"
#include "overrides.h"
#include "placing.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    FIRST_ROWS = 200, // at most this many are open at first
    SEARCH_SLICE_US = 8000,
    INDENT = 10,
    DEEPEST_INDENT = 12,
    ROW_ITSELF = 2 // among the widgets of a row
};

typedef struct OutlineRow {
    BoughNode *node;
    size_t depth;
} OutlineRow;

struct Outline {
    BOUGH_VECTOR(OutlineRow) rows;
    bool current;      // the rows are, though a search may still be adding to them
    size_t open_depth; // above it nodes start open
    BoughMap flipped;  // those that are otherwise
    char search[256];
    BoughWalk searching;
    double scroll;
    uint64_t relinks; // the document's, when the rows were listed
    bool reveal;      // the selection is to be scrolled to
};

Outline *outline_new(void) {
    return bough_allocate(1, sizeof(Outline));
}

void outline_free(Outline *outline) {
    if (!outline) return;
    bough_walk_end(&outline->searching);
    bough_free(outline->rows.items);
    bough_free(outline->flipped.entries);
    bough_free(outline);
}

void outline_reveal(Viewer *viewer) {
    viewer->outline->reveal = true;
}

static size_t find_open_depth(const BoughNode *root) {
    for (size_t depth = 1; depth < FIRST_ROWS; depth++) {
        size_t rows = 0, deepest = 0;
        BoughWalk walk = {.top = root};
        for (const BoughNode *node; rows <= FIRST_ROWS && (node = bough_walk_next(&walk));) {
            rows++;
            if (walk.depth > deepest) deepest = walk.depth;
            if (walk.depth > depth || (walk.depth && bough_is(node, BOUGH_TYPE(BoughInstance))))
                bough_walk_skip(&walk);
        }
        bough_walk_end(&walk);
        if (rows > FIRST_ROWS) return depth;
        if (deepest <= depth) break;
    }
    return FIRST_ROWS;
}

void reset_outline(Viewer *viewer, bool new_scene) {
    Outline *outline = viewer->outline;
    bough_walk_end(&outline->searching);
    outline->rows.count = 0;
    outline->current = false;
    if (!new_scene) return;
    bough_map_clear(&outline->flipped);
    outline->open_depth = find_open_depth(viewer->document->shown->root);
}

static bool is_open(const Outline *outline, OutlineRow row) {
    bool starts_open = row.depth < outline->open_depth &&
                       (!row.depth || !bough_is(row.node, BOUGH_TYPE(BoughInstance)));
    return starts_open != (bough_map_find(&outline->flipped, row.node) != NULL);
}

static void set_open(Outline *outline, OutlineRow row, bool open) {
    if (open == is_open(outline, row)) return;
    if (bough_map_find(&outline->flipped, row.node))
        bough_map_remove(&outline->flipped, row.node);
    else
        bough_map_entry(&outline->flipped, row.node);
    outline->current = false;
}

static bool matches(const BoughNode *node, const char *search) {
    return contains_in_any_case(as_utf8(bough_name(node)), search) ||
           strcasecmp(bough_type_name(bough_type_of(node)), search) == 0;
}

// Goes on until it has `wanted` rows and its time is up.
static void search_on(Viewer *viewer, size_t wanted) {
    Outline *outline = viewer->outline;
    uint64_t until = bough_monotonic_us() + SEARCH_SLICE_US;
    BoughNode *node;
    for (size_t seen = 1; (node = bough_walk_next(&outline->searching)); seen++) {
        if (matches(node, outline->search)) (void)BOUGH_PUSH(outline->rows, (OutlineRow){node, 0});
        if (seen % 1024 == 0 && outline->rows.count >= wanted && bough_monotonic_us() > until)
            break;
    }
    viewer->stale = true;
}

static void list_rows(Viewer *viewer) {
    Outline *outline = viewer->outline;
    if (outline->current && outline->relinks == viewer->document->relinks) return;
    outline->relinks = viewer->document->relinks;
    reset_outline(viewer, false);
    outline->current = true;
    BoughWalk walk = {.top = viewer->document->shown->root};
    if (*outline->search) {
        outline->searching = walk;
        return;
    }
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        OutlineRow row = {node, walk.depth};
        (void)BOUGH_PUSH(outline->rows, row);
        if (bough_node_child_count(node) && !is_open(outline, row)) bough_walk_skip(&walk);
    }
}

static size_t depth_of(const BoughNode *node) {
    size_t depth = 0;
    while ((node = bough_node_parent(node))) depth++;
    return depth;
}

static size_t row_of(const Outline *outline, const BoughNode *node) {
    size_t index = 0;
    while (index < outline->rows.count && outline->rows.items[index].node != node) index++;
    return index;
}

// The selection's row, once its ancestors are open; the number of rows if it has none.
static size_t selected_row(Viewer *viewer) {
    Outline *outline = viewer->outline;
    BoughNode *node = viewer->selection.node;
    OutlineRow above = {node, node && !*outline->search ? depth_of(node) : 0};
    while (above.depth) {
        above = (OutlineRow){bough_node_parent(above.node), above.depth - 1};
        set_open(outline, above, true);
    }
    list_rows(viewer);
    return node ? row_of(outline, node) : outline->rows.count;
}

void outline_step(Viewer *viewer, int way) {
    size_t index = selected_row(viewer), count = viewer->outline->rows.count;
    index = index == count ? 0 : index + (size_t)way;
    if (index < count) select_node(viewer, viewer->outline->rows.items[index].node);
}

void outline_fold(Viewer *viewer, bool open) {
    BoughNode *node = viewer->selection.node;
    if (!node) return;
    OutlineRow row = {node, depth_of(node)};
    BoughNode *next = open ? bough_node_child(node, 0) : bough_node_parent(node);
    if (bough_node_child_count(node) && !*viewer->outline->search &&
        is_open(viewer->outline, row) != open)
        set_open(viewer->outline, row, open);
    else if (next)
        select_node(viewer, next);
}

void focus_search(Viewer *viewer) {
    viewer->layout.panels = true;
    ui_focus(&viewer->ui, (Id){.owner = viewer->outline->search}, viewer->outline->search);
}

static void set_search(Outline *outline, const char *text) {
    snprintf(outline->search, sizeof outline->search, "%.255s", text);
    outline->current = false;
    outline->scroll = 0;
    outline->reveal = !*text;
}

static void run_search(Viewer *viewer, BoughRect area) {
    Ui *ui = &viewer->ui;
    Outline *outline = viewer->outline;
    Id id = {.owner = outline->search};
    if (*outline->search &&
        ui_icon_button(ui, (Id){.owner = outline}, cut_right(&area, ROW), ICON_CROSS, theme.dim))
        set_search(outline, "");
    if (same_id(ui->focus, id) && ui_key(ui, BOUGH_KEY_ESCAPE)) {
        set_search(outline, "");
        ui_reset(ui);
    }
    ui_named(ui, area, "outline/search");
    Typing typing = ui_field(ui, id, area, outline->search, "Search names and types");
    if (typing == TYPING_ALTERED) set_search(outline, ui->typed);
    list_rows(viewer);
    bool takes_first = typing == TYPING_ENTERED && *outline->search && ui->altered;
    if (outline->searching.top && (takes_first || !ui->has_event)) search_on(viewer, takes_first);
    if (takes_first && outline->rows.count) select_node(viewer, outline->rows.items[0].node);
}

static BoughVec4 color_of(const BoughNode *node) {
    return bough_is(node, BOUGH_TYPE(BoughMesh))     ? theme.accent
           : bough_is(node, BOUGH_TYPE(BoughLight))  ? theme.key
           : bough_is(node, BOUGH_TYPE(BoughCamera)) ? theme.axes[1]
                                                     : faded(theme.dim, 0.7F);
}

// With Shift, all the rows from the selected one to this.
static void click_row(Viewer *viewer, BoughNode *node) {
    const Outline *outline = viewer->outline;
    size_t from = row_of(outline, viewer->selection.node), to = row_of(outline, node);
    if (!(viewer->ui.event.modifiers & BOUGH_MODIFIER_SHIFT) || from == outline->rows.count) {
        click_node(viewer, node);
        return;
    }
    Pointers nodes = {0};
    for (size_t i = from < to ? from : to; i <= (from < to ? to : from); i++)
        (void)BOUGH_PUSH(nodes, outline->rows.items[i].node);
    select_nodes(viewer, &nodes);
    bough_free(nodes.items);
}

static void touch_row(Viewer *viewer, BoughNode *node, BoughRect area) {
    Ui *ui = &viewer->ui;
    Touch touch = ui_touch(ui, (Id){viewer->outline, node, ROW_ITSELF}, area);
    bool wants_menu =
        touch.held && ui_event(ui, BOUGH_EVENT_RELEASE) && ui->event.button == BOUGH_MOUSE_RIGHT;
    if ((touch.moved || wants_menu) && !is_selected(viewer, node)) select_node(viewer, node);
    if (touch.clicked) click_row(viewer, node);
    if (wants_menu)
        open_group_menu(viewer, EDIT_GROUP,
                        (BoughRect){ui->event.position.x, ui->event.position.y, 0, 0});
    if (is_selected(viewer, node))
        bough_canvas_fill(ui->canvas, area, 4,
                          faded(theme.chosen, node == viewer->selection.node ? 1 : 0.55F));
    else if (touch.hovered)
        bough_canvas_fill(ui->canvas, area, 4, theme.hover);
}

// The middle of a row is into its node, and its edges are before and after it. Below all the rows
// is into the root.
static void drag_rows(Viewer *viewer, BoughRect area) {
    Ui *ui = &viewer->ui;
    Outline *outline = viewer->outline;
    BoughVec2 mouse = ui->event.position;
    if (ui->held.owner != outline || ui->held.index != ROW_ITSELF ||
        ui->held_by != BOUGH_MOUSE_LEFT || !ui->dragged ||
        !bough_rect_contains(inset(area, 0, -ROW), mouse) || !outline->rows.count)
        return;
    int way = (mouse.y > area.y + area.height - 6) - (mouse.y < area.y + 6);
    if (way && ui->is_drawn) outline->scroll += way * ROW / 3.0;
    viewer->stale |= way != 0;
    double place = fmax((mouse.y - area.y + outline->scroll) / ROW, 0),
           within = place - floor(place);
    bool is_below = place >= (double)outline->rows.count;
    OutlineRow row = is_below ? (OutlineRow){viewer->document->shown->root, 0}
                              : outline->rows.items[(size_t)place];
    BoughNode *parent = bough_node_parent(row.node), *before = row.node;
    BoughRect mark = {area.x + 4, area.y + (float)(floor(place) * ROW - outline->scroll),
                      area.width - GAP - 6, ROW};
    bool has_open_children = bough_node_child_count(row.node) && is_open(outline, row);
    if (!parent || (within > 0.25 && (within < 0.75 || has_open_children))) {
        parent = row.node, before = NULL;
        bough_canvas_outline(ui->canvas, mark, 4, 1.5F, theme.key);
    } else {
        if (within > 0.5) before = bough_node_child(parent, place_among_siblings(row.node) + 1);
        if (within > 0.5) mark.y += mark.height;
        bough_canvas_fill(ui->canvas, (BoughRect){mark.x, mark.y - 1, mark.width, 2}, 1, theme.key);
    }
    if (ui_event(ui, BOUGH_EVENT_RELEASE) && !is_selected(viewer, row.node))
        reparent_selection(viewer, parent, before);
}

// `indent` is in steps.
static void run_row(Viewer *viewer, OutlineRow row, BoughRect area, size_t indent) {
    Ui *ui = &viewer->ui;
    Outline *outline = viewer->outline;
    BoughNode *node = row.node;
    BoughRect rest = area, eye = cut_right(&rest, ROW);
    cut_left(&rest, (float)(INDENT * (indent < DEEPEST_INDENT ? indent : DEEPEST_INDENT)));
    BoughRect arrow = cut_left(&rest, 16), mark = cut_left(&rest, 14);
    bool folds = bough_node_child_count(node) && !*outline->search,
         hidden = is_hidden(viewer, node);
    ui_named(ui, area, "outline/row/%s", label_of(node));
    ui_named(ui, eye, "outline/row/%s/hide", label_of(node));
    if (folds) ui_named(ui, arrow, "outline/row/%s/fold", label_of(node));
    if (folds && ui_touch(ui, (Id){outline, node, 0}, arrow).clicked)
        set_open(outline, row, !is_open(outline, row));
    if (ui_touch(ui, (Id){outline, node, 1}, eye).clicked) toggle_hidden(viewer, node);
    touch_row(viewer, node, area);
    if (is_overridden(viewer->document, node, node, NULL)) {
        BoughRect bar = ui_named(ui, (BoughRect){area.x - 3, area.y + 3, 3, ROW - 6},
                                 "outline/row/%s/changed", label_of(node));
        bough_canvas_fill(ui->canvas, bar, 1, theme.warning);
    }

    if (folds)
        ui_icon(ui, middle_of(arrow), is_open(outline, row) ? ICON_OPEN : ICON_CLOSED, theme.dim);
    bough_canvas_fill(ui->canvas, (BoughRect){mark.x + 1, mark.y + 7, 8, 8},
                      bough_is(node, BOUGH_TYPE(BoughMesh)) ? 2 : 4, color_of(node));
    bool has_eye = hidden || ui_hovers(ui, area);
    bool is_driven = bough_list_count(as_authored(viewer->document, node), "controllers");
    if (!has_eye && !is_driven) rest.width += eye.width - 4;
    bool stands_out = *bough_name(node) && bough_node_visible(node);
    cut_left(&rest, ui_text(ui, rest, label_of(node), stands_out ? theme.text : theme.dim, 0) + 6);
    const char *type = bough_type_name(bough_type_of(node));
    bool is_plain = !strcmp(type, "Node") || !strcmp(type, "Mesh");
    if (*bough_name(node) && !is_plain && rest.width > 40)
        ui_text(ui, rest, type, faded(theme.dim, 0.7F), 0);
    ui_tip(ui, eye, "Hide or show, in this window only (H)");
    if (has_eye) {
        bough_canvas_outline(ui->canvas, inset(eye, 4, 7), 4, 1, theme.dim);
        ui_icon(ui, middle_of(eye), hidden ? ICON_CROSS : ICON_DOT,
                hidden ? theme.warning : theme.dim);
    } else if (is_driven) {
        ui_icon(ui, middle_of(eye), ICON_KEY, theme.key);
    }
}

static void reveal_selection(Viewer *viewer, float height) {
    Outline *outline = viewer->outline;
    size_t index = selected_row(viewer);
    double top = (double)index * ROW;
    if (index < outline->rows.count)
        outline->scroll = fmax(fmin(outline->scroll, top), top + ROW - height);
    outline->reveal = false;
}

static void run_rows(Viewer *viewer, BoughRect area) {
    Outline *outline = viewer->outline;
    ui_clip(&viewer->ui, area);
    ui_scroll(&viewer->ui, area, (double)outline->rows.count * ROW, &outline->scroll);
    size_t first = (size_t)(outline->scroll / ROW), end = first + (size_t)(area.height / ROW) + 2;
    if (end > outline->rows.count) end = outline->rows.count;
    // Deep in a tree, the indent that all the rows in sight share is left out.
    size_t shallowest = SIZE_MAX;
    for (size_t i = first; i < end; i++)
        if (outline->rows.items[i].depth < shallowest) shallowest = outline->rows.items[i].depth;
    size_t shared = shallowest > 4 ? shallowest - 4 : 0;
    for (size_t i = first; i < end; i++) {
        OutlineRow row = outline->rows.items[i];
        float y = area.y + (float)round((double)i * ROW - outline->scroll);
        run_row(viewer, row, (BoughRect){area.x + 4, y, area.width - GAP - 6, ROW},
                row.depth - shared);
    }
    drag_rows(viewer, area);
    ui_unclip(&viewer->ui);
}

void run_outline(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Outline *outline = viewer->outline;
    BoughRect area = viewer->layout.outline;
    bough_canvas_fill(ui->canvas, area, 0, theme.panel);
    run_search(viewer, inset(cut_top(&area, 38), GAP, 7));
    if (*outline->search) {
        char text[64];
        snprintf(text, sizeof text, "%zu found%s", outline->rows.count,
                 outline->searching.top ? " so far…" : "");
        ui_text(ui, inset(cut_bottom(&area, ROW), GAP + 4, 0), text, theme.dim, 0);
    }
    if (outline->reveal) reveal_selection(viewer, area.height);
    run_rows(viewer, area);
}
