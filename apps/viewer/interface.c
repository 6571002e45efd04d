#include "interface.h"

#include "actions.h"
#include "browser.h"
#include "dialog.h"
#include "inspector.h"
#include "menu.h"
#include "notices.h"
#include "outline.h"
#include "path_points.h"
#include "timeline.h"
#include "toolbar.h"
#include "viewer.h"

#include <math.h>

enum {
    TOOLBAR_HEIGHT = 34,
    LEAST_PANEL = 70,
    TIP_WIDTH = 300
};

static float fitted(float wanted, float room) {
    return roundf(fminf(fmaxf(wanted, LEAST_PANEL), room));
}

void lay_out(Viewer *viewer) {
    PanelLayout *layout = &viewer->layout;
    BoughWindowSize size = bough_window_size(viewer->ui.window);
    BoughRect rest = {0, 0, (float)size.width / size.scale, (float)size.height / size.scale};
    float side = rest.width * 0.38F;
    if (layout->panels) {
        layout->toolbar = cut_top(&rest, TOOLBAR_HEIGHT);
        layout->inspector = cut_right(&rest, fitted(layout->inspector_width, side));
        layout->timeline = cut_bottom(&rest, fitted(layout->timeline_height, rest.height * 0.6F));
        layout->outline = cut_left(&rest, fitted(layout->outline_width, side * 0.8F));
        float room = layout->outline.height - LEAST_PANEL;
        layout->browser = cut_bottom(
            &layout->outline, layout->browses ? fitted(layout->browser_height, fmaxf(room, 0)) : 0);
    }
    layout->picture = rest;
    settle_view(viewer);
}

// An edge to drag. `way` says in which direction the panel grows.
static void run_splitter(Ui *ui, BoughRect edge, BoughVec2 way, float present, float *size) {
    Touch touch =
        ui_touch(ui, (Id){.owner = size}, inset(edge, -2 * fabsf(way.x), -2 * fabsf(way.y)));
    if (touch.pressed) ui->drag_start = present;
    if (touch.moved) *size = (float)ui->drag_start + way.x * touch.total.x + way.y * touch.total.y;
    bough_canvas_fill(ui->canvas, edge, 0, touch.hovered || touch.held ? theme.accent : theme.edge);
}

static void run_panels(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    PanelLayout *layout = &viewer->layout, edges = *layout;
    run_toolbar(viewer);
    run_outline(viewer);
    if (layout->browses) run_browser(viewer);
    run_inspector(viewer);
    run_timeline(viewer);
    bough_canvas_fill(ui->canvas, cut_bottom(&edges.toolbar, 1), 0, theme.edge);
    edges.outline.height += edges.browser.height;
    if (layout->browses)
        run_splitter(ui, cut_top(&edges.browser, 1), (BoughVec2){0, -1}, layout->browser.height,
                     &layout->browser_height);
    run_splitter(ui, cut_right(&edges.outline, 1), (BoughVec2){1, 0}, layout->outline.width,
                 &layout->outline_width);
    run_splitter(ui, cut_left(&edges.inspector, 1), (BoughVec2){-1, 0}, layout->inspector.width,
                 &layout->inspector_width);
    run_splitter(ui, cut_top(&edges.timeline, 1), (BoughVec2){0, -1}, layout->timeline.height,
                 &layout->timeline_height);
}

static void draw_tip(Ui *ui) {
    BoughRect window = bough_canvas_area(ui->canvas);
    BoughRect text = {.width = fminf(ceilf(ui_text_width(ui, ui->tip)) + 1, TIP_WIDTH)};
    text.height = ui_paragraph(ui, text, ui->tip, (BoughVec4){0});
    text.x = fmaxf(fminf(ui->event.position.x, window.width - text.width - 2 * GAP), 2 * GAP);
    text.y = ui->event.position.y + ROW + 6;
    if (text.y + text.height + GAP > window.height) text.y -= 2 * ROW + 6 + text.height;
    ui_card(ui, inset(text, -GAP, -5), theme.hover);
    ui_paragraph(ui, text, ui->tip, theme.text);
}

void run_interface(Viewer *viewer, const BoughEvent *event) {
    Ui *ui = &viewer->ui;
    pose(viewer);
    lay_out(viewer);
    ui_begin(ui, event);
    dismiss_menu(viewer);
    if (ui->held_by && ui_key(ui, BOUGH_KEY_ESCAPE)) {
        history_cancel_step(viewer->document);
        check_selection(viewer);
        ui_reset(ui);
    }
    bool covered = menu_is_open(viewer) || dialog_kind(viewer) != DIALOG_NONE;
    ui->blocked = covered;
    ui_clip(ui, viewer->layout.picture);
    run_path_points(viewer);
    run_gizmo(viewer);
    BoughRect picture = viewer->layout.picture;
    if (viewer->picture.statistics)
        bough_diagnostics_draw(viewer->diagnostics, ui->canvas,
                               (BoughVec2){picture.x + picture.width - GAP, picture.y + GAP},
                               1000.0 / 60);
    run_notices(viewer);
    ui_unclip(ui);
    if (viewer->layout.panels) run_panels(viewer);
    run_picture(viewer);
    if (ui->tip && *ui->tip && !event) draw_tip(ui);
    run_shortcut(viewer);
    // What has just opened must not get the event that opened it.
    ui->has_event &= covered;
    ui->blocked = false;
    run_menu(viewer);
    run_dialog(viewer);
    if (ui->complaint) notify(viewer, theme.bad, "%s", ui->complaint);
    ui_end(ui);
    if (!ui->held_by) history_end_step(viewer->document);
}
