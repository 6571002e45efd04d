// The cue, event, point or key that is chosen, and deleting it.
#include "authoring.h"
#include "by_name.h"
#include "clip_events.h"
#include "keys.h"
#include "timeline_internal.h"
#include "viewer.h"

void choose(Viewer *viewer, Chosen chosen) {
    chosen.node = viewer->selection.node;
    chosen.controller = viewer->selection.controller;
    chosen.clip = viewer->playback.clip;
    viewer->timeline->chosen = chosen;
    viewer->selection.key = SIZE_MAX;
}

static bool is_listed(const Chosen *chosen, const char *list) {
    return place_in_list(chosen->holder, list, chosen->item) <
           bough_list_count(chosen->holder, list);
}

static bool still_holds(const Viewer *viewer, const Chosen *chosen) {
    const Selection *selection = &viewer->selection;
    if (chosen->node != selection->node || chosen->clip != viewer->playback.clip ||
        selection->key != SIZE_MAX)
        return false;
    bool same_controller = chosen->controller == selection->controller;
    switch (chosen->kind) {
    case CHOSEN_CUE: return is_listed(chosen, "play");
    case CHOSEN_EVENT: return is_listed(chosen, "events");
    case CHOSEN_KEY: return same_controller && chosen->index < key_count(chosen->holder);
    case CHOSEN_POINT:
        return same_controller &&
               chosen->index < bough_array_rows(bough_get_array(chosen->holder, "points"));
    default: return false;
    }
}

void check_chosen(Viewer *viewer) {
    const Ui *ui = &viewer->ui;
    bool pressed_elsewhere = ui_event(ui, BOUGH_EVENT_PRESS) &&
                             ui->event.button == BOUGH_MOUSE_LEFT &&
                             !bough_rect_contains(viewer->layout.timeline, ui->event.position);
    if (pressed_elsewhere || !still_holds(viewer, &viewer->timeline->chosen))
        viewer->timeline->chosen = (Chosen){0};
}

void *chosen_key(const Viewer *viewer, size_t *index) {
    const Chosen *chosen = &viewer->timeline->chosen;
    bool is_linked = chosen->kind == CHOSEN_KEY;
    void *keys = is_linked ? chosen->holder : viewer->selection.controller;
    *index = is_linked ? chosen->index : viewer->selection.key;
    return *index < key_count(keys) ? keys : NULL;
}

bool delete_in_timeline(Viewer *viewer) {
    Document *document = viewer->document;
    check_chosen(viewer);
    Chosen chosen = viewer->timeline->chosen;
    BoughError error;
    size_t key;
    void *keys = chosen_key(viewer, &key);
    // Setting a key selects it too, but Delete is then still meant for the node.
    if (keys && bough_rect_contains(viewer->layout.timeline, viewer->ui.pressed_at)) {
        delete_key(viewer, keys, key);
        history_name_step(document, "Delete a key of %s", label_of(inspected(viewer)));
    } else if (chosen.kind == CHOSEN_CUE) {
        bool ok = edit_remove(document, chosen.holder, "play", chosen.item, &error);
        history_name_step(document, "Take a clip from %s", label_of(chosen.holder));
        finish_edit(viewer, chosen.holder, ok, &error);
    } else if (chosen.kind == CHOSEN_EVENT) {
        bool ok = event_remove(document, chosen.holder, chosen.item, &error);
        history_name_step(document, "Delete the event %s", label_of(chosen.item));
        finish_edit(viewer, chosen.holder, ok, &error);
    } else if (chosen.kind == CHOSEN_POINT) {
        delete_chosen_point(viewer);
        return true;
    } else {
        return false;
    }
    viewer->timeline->chosen = (Chosen){0};
    return true;
}

void run_delete_button(Viewer *viewer, BoughRect area) {
    Ui *ui = &viewer->ui;
    if (ui_button(ui, (Id){.owner = &viewer->timeline->chosen},
                  ui_named(ui, area, "timeline/Delete"), "Delete", false))
        delete_in_timeline(viewer);
}
