// The tools for keys, at the right of the timeline's bar.
#include "authoring.h"
#include "keys.h"
#include "menu.h"
#include "timeline_internal.h"
#include "viewer.h"

static const char *const *interpolations(void) {
    return bough_type_field(BOUGH_TYPE(BoughKeyframeController), "interpolation", NULL)->choices;
}

static void interpolate(Viewer *viewer, const void *choice) {
    void *keys = menu_subject(viewer)->object;
    BoughInterpolation how = (BoughInterpolation)((const char *const *)choice - interpolations());
    BoughError error;
    bool ok = keys_interpolate(viewer->document, keys, how, &error);
    history_name_step(viewer->document, "Make the keys %s", interpolations()[how]);
    finish_edit(viewer, keys, ok, &error);
}

// A B-spline is left out, as its values are not keys.
static void run_interpolation(Viewer *viewer, void *keys, BoughRect button) {
    Ui *ui = &viewer->ui;
    size_t present = (size_t)bough_get_number(keys, "interpolation");
    const BoughField *field = bough_controller_field(keys, 0);
    ui_tip(ui, button, "How the curve goes from key to key. Hermite and bezier keys have handles.");
    if (!ui_drop_down(ui, (Id){viewer->timeline, NULL, 2}, button, interpolations()[present]))
        return;
    open_menu(viewer, button);
    menu_subject(viewer)->object = keys;
    for (size_t i = 0; i < BOUGH_INTERPOLATION_BSPLINE; i++)
        if (i != BOUGH_INTERPOLATION_SQUAD || (field && field->kind == BOUGH_KIND_QUAT))
            add_menu_item(viewer, interpolations()[i], i == present, interpolate,
                          &interpolations()[i]);
}

static bool key_as_it_is(Document *document, void *keys, double time, BoughError *error) {
    size_t width = bough_keyframe_width(keys);
    float *value = bough_allocate(width, sizeof *value);
    if (!value) return bough_fail_memory(error);
    bough_keyframe_sample(keys, time, value);
    bool ok = key_set(document, keys, time, value, width, error);
    bough_free(value);
    return ok;
}

bool key_linked_curves(Viewer *viewer) {
    void *controller = viewer->selection.controller;
    if (!controller || !linked_keys_field(controller, 0)) return false;
    viewer->playback.playing = false;
    double time = key_time(viewer, controller);
    BoughError error;
    bool ok = true;
    const BoughField *link;
    for (size_t i = 0; ok && (link = linked_keys_field(controller, i)); i++)
        ok = key_as_it_is(viewer->document, bough_get_link(controller, link->name), time, &error);
    history_name_step(viewer->document, "Key %s", label_of(inspected(viewer)));
    finish_edit(viewer, controller, ok, &error);
    return true;
}

void run_key_tools(Viewer *viewer, BoughRect bar) {
    Ui *ui = &viewer->ui;
    if (bar.width < 76) return;
    BoughRect button = ui_named(ui, cut_right(&bar, 68), "timeline/Set key");
    ui_tip(ui, button,
           "Key the selection at this time (K). Changing a keyed field sets a key too.");
    if (ui_button(ui, (Id){.owner = viewer->timeline}, button, "Set key", false) &&
        !key_linked_curves(viewer))
        key_selection(viewer);
    size_t key;
    void *keys = chosen_key(viewer, &key);
    if (!keys || bar.width < 200) return;
    cut_right(&bar, 6);
    BoughRect delete_button = cut_right(&bar, 58);
    cut_right(&bar, 6);
    if (bar.width >= 210) {
        run_interpolation(viewer, keys,
                          ui_named(ui, cut_right(&bar, 80), "timeline/interpolation"));
        cut_right(&bar, 6);
    }
    double time = key_times(keys)[key];
    if (ui_number(ui, (Id){viewer->timeline, keys, key},
                  ui_named(ui, cut_right(&bar, 66), "timeline/Key at"), &time,
                  &(NumberStyle){.step = 0.01, .unit = " s"})) {
        BoughError error;
        bool ok = key_move(viewer->document, keys, key, time, &error);
        history_name_step(viewer->document, "Move a key of %s", label_of(inspected(viewer)));
        finish_edit(viewer, keys, ok, &error);
    }
    ui_text(ui, inset(bar, 6, 0), "Key at", theme.dim, 1);
    run_delete_button(viewer, delete_button);
}
