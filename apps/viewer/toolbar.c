#include "toolbar.h"

#include "actions.h"
#include "menu.h"
#include "viewer.h"

static void run_menus(Viewer *viewer, BoughRect *bar) {
    Ui *ui = &viewer->ui;
    for (size_t group = 0; action_group_title(group); group++) {
        const char *title = action_group_title(group);
        BoughRect button =
            ui_named(ui, cut_left(bar, ui_text_width(ui, title) + 20), "toolbar/%s", title);
        bool in_bar = menu_is_open(viewer) && menu_anchor(viewer).y == button.y;
        bool is_open = in_bar && menu_anchor(viewer).x == button.x;
        bool slid_onto =
            in_bar && !is_open && ui->has_event && bough_rect_contains(button, ui->event.position);
        if (ui_list_row(ui, (Id){.owner = title}, button, is_open) || slid_onto)
            open_group_menu(viewer, group, button);
        ui_text(ui, button, title, theme.text, 0.5F);
    }
}

static void run_tools(Viewer *viewer, BoughRect *bar) {
    static const struct {
        const char *label, *keys, *tip;
    } tools[] = {{"Move", "1", "Move the selection (1)"},
                 {"Turn", "2", "Turn the selection (2)"},
                 {"Scale", "3", "Scale the selection (3)"},
                 {"Local", "X", "Use the node's own axes, not the world's (X)"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(tools); i++) {
        cut_left(bar, (float)(i == 0 ? 24 : i == 3 ? GAP : 2));
        BoughRect button = ui_named(&viewer->ui, cut_left(bar, 54), "toolbar/%s", tools[i].label);
        bool on = i < 3 ? viewer->tool == i : viewer->local_axes;
        if (ui_button(&viewer->ui, (Id){.owner = &tools[i]}, button, tools[i].label, on))
            press_keys(viewer, tools[i].keys);
        ui_tip(&viewer->ui, button, tools[i].tip);
    }
}

static void orbit(Viewer *viewer, const void *camera) {
    look_through(viewer, camera, false);
}

static void start_flying(Viewer *viewer, const void *camera) {
    look_through(viewer, camera, true);
}

static void take_side(Viewer *viewer, const void *side) {
    look_from(viewer, *(const Side *)side);
}

static void run_cameras(Viewer *viewer, BoughRect button) {
    const Picture *picture = &viewer->picture;
    const BoughCamera *present = picture->view.camera;
    static const Side sides[] = {SIDE_FRONT, SIDE_RIGHT, SIDE_TOP};
    Side side = rig_side(&picture->view);
    const char *label = present        ? label_of(present)
                        : side         ? side_name(side)
                        : picture->fly ? "Fly"
                                       : "Orbit";
    ui_tip(&viewer->ui, button, "The camera (V)");
    if (!ui_drop_down(&viewer->ui, (Id){.owner = &picture->view}, button, label)) return;
    open_menu(viewer, button);
    add_menu_item(viewer, "Orbit", !present && !side && !picture->fly, orbit, NULL);
    add_menu_item(viewer, "Fly", !present && picture->fly, start_flying, NULL);
    for (const BoughCamera *camera = NULL; (camera = next_camera(viewer, camera));)
        add_menu_item(viewer, label_of(camera), camera == present, orbit, camera);
    for (size_t i = 0; i < BOUGH_COUNT_OF(sides); i++)
        add_menu_item(viewer, side_name(sides[i]), side == sides[i], take_side, &sides[i]);
}

void run_toolbar(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    bough_canvas_fill(ui->canvas, viewer->layout.toolbar, 0, theme.bar);
    BoughRect bar = inset(viewer->layout.toolbar, 6, 5);
    run_menus(viewer, &bar);
    run_tools(viewer, &bar);
    cut_left(&bar, 24);
    run_cameras(viewer, ui_named(ui, cut_left(&bar, 120), "toolbar/camera"));
    if (bar.width < 90) return;
    BoughRect help = ui_named(ui, cut_right(&bar, 76), "toolbar/Help");
    if (ui_list_row(ui, (Id){.owner = viewer->dialog}, help, false)) press_keys(viewer, "F1");
    ui_text(ui, help, "Help  F1", theme.dim, 0.5F);
    if (history_is_unsaved(viewer->document))
        ui_text(ui, inset(bar, GAP, 0), "Unsaved changes", theme.key, 1);
}
