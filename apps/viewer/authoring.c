#include "authoring.h"

#include "inspector.h"
#include "keys.h"
#include "notices.h"
#include "relinking.h"
#include "starters.h"
#include "viewer.h"

#include <stdlib.h>
#include <string.h>

bool finish_edit(Viewer *viewer, void *object, bool ok, BoughError *error) {
    ok = ok && edit_check(viewer->document, object, error);
    if (!ok) {
        history_cancel_step(viewer->document);
        notify(viewer, theme.bad, "Not changed: %s", error->cause);
    }
    check_selection(viewer);
    return ok;
}

// A part mostly has no name, so it is known by the node that it was reached from.
void name_change(Viewer *viewer, const void *object, const BoughField *field) {
    const void *node = viewer->selection.node;
    bool is_part = node && !bough_is(object, BOUGH_TYPE(BoughNode)) && !*bough_name(object);
    const char *verb = strcmp(field->name, "name") == 0 ? "Rename" : NULL;
    for (unsigned tool = 0; tool < 3; tool++)
        if (field == tool_field((Tool)tool)) verb = tool_verb((Tool)tool);
    if (verb)
        history_name_step(viewer->document, "%s %s", verb, label_of(object));
    else
        history_name_step(viewer->document, "Change %s of %s",
                          bough_type_field_name(bough_type_of(object), field),
                          label_of(is_part ? node : object));
}

Pointers controllers_of(const Viewer *viewer, const void *object) {
    Pointers found = {0};
    if (!bough_is(object, BOUGH_TYPE(BoughControllable))) return found;
    for (size_t i = 0, count = bough_list_count(object, "controllers"); i < count; i++) {
        void *controller = bough_list_at(object, "controllers", i);
        if (controller != viewer->document->mixer) (void)BOUGH_PUSH(found, controller);
    }
    const BoughClip *clip = viewer->playback.clip;
    for (size_t i = 0, count = clip ? bough_list_count(clip, "tracks") : 0; i < count; i++) {
        void *track = bough_list_at(clip, "tracks", i);
        if (bough_controller_target(track) == object) (void)BOUGH_PUSH(found, track);
    }
    return found;
}

static bool drives(void *controller, const BoughField *field) {
    const BoughField *driven;
    for (size_t i = 0; (driven = bough_controller_field(controller, i)); i++)
        if (driven == field) return bough_controller_timing(controller)->active;
    return false;
}

static bool keys_field(void *controller, const BoughField *field) {
    return bough_is(controller, BOUGH_TYPE(BoughKeyframeController)) && drives(controller, field);
}

void *keys_of(const Pointers *controllers, const BoughField *field) {
    for (size_t i = controllers->count; i--;)
        if (keys_field(controllers->items[i], field)) return controllers->items[i];
    return NULL;
}

// The numbers of its field that a controller's keys are for.
typedef struct Part {
    size_t first, width;
} Part;

static Part keyed_part(void *controller, const BoughField *field) {
    static const char letters[] = "xyzwrgba";
    if (!keys_field(controller, field)) return (Part){0};
    const char *dot = strchr(bough_get_text(controller, "field"), '.');
    const char *letter = dot && dot[1] ? strchr(letters, dot[1]) : NULL;
    Part part = {letter ? (size_t)(letter - letters) % 4
                 : dot  ? strtoul(dot + 1, NULL, 10)
                        : 0,
                 bough_keyframe_width(controller)};
    return part.first < MOST_NUMBERS && part.first + part.width <= MOST_NUMBERS ? part : (Part){0};
}

Numbers base_value(const Viewer *viewer, const Pointers *controllers, const void *object,
                   const BoughField *field) {
    Numbers value = numbers_of(as_authored(viewer->document, object), field);
    const BoughMesh *mesh = bough_cast(BoughMesh, object);
    if (mesh && bough_mesh_geometry(mesh) && strcmp(field->name, "morph_weights") == 0) {
        size_t targets = bough_geometry_data(bough_mesh_geometry(mesh))->morph_count;
        if (targets > value.count && targets <= MOST_NUMBERS) value.count = targets;
    }
    for (size_t i = 0; i < controllers->count; i++) {
        void *keys = controllers->items[i];
        Part part = keyed_part(keys, field);
        if (!part.width || part.first + part.width > value.count) continue;
        float sample[MOST_NUMBERS];
        bough_keyframe_sample(keys, key_time(viewer, keys), sample);
        for (size_t k = 0; k < part.width; k++) value.at[part.first + k] = sample[k];
    }
    return value;
}

static bool set_key(Viewer *viewer, void *keys, const Numbers *value, Part part,
                    BoughError *error) {
    float floats[MOST_NUMBERS];
    for (size_t i = 0; i < part.width; i++) floats[i] = (float)value->at[part.first + i];
    double time = key_time(viewer, keys);
    viewer->playback.playing = false;
    if (!key_set(viewer->document, keys, time, floats, part.width, error)) return false;
    select_controller(viewer, keys);
    viewer->selection.key = key_at(keys, time);
    return edit_check(viewer->document, keys, error);
}

bool set_base_value(Viewer *viewer, void *object, const BoughField *field, const Numbers *value) {
    Pointers controllers = controllers_of(viewer, object);
    Numbers before = base_value(viewer, &controllers, object, field);
    bool pending[MOST_NUMBERS] = {0}, ok = true, any_left = false;
    for (size_t i = 0; i < value->count; i++)
        pending[i] = memcmp(&value->at[i], &before.at[i], sizeof(double)) != 0;
    BoughError error;
    for (size_t i = controllers.count; ok && i--;) {
        Part part = keyed_part(controllers.items[i], field);
        bool changes = false;
        for (size_t k = part.first; k < part.first + part.width && k < value->count; k++) {
            changes |= pending[k];
            pending[k] = false;
        }
        if (changes) ok = set_key(viewer, controllers.items[i], value, part, &error);
    }
    bough_free(controllers.items);
    Numbers rest = numbers_of(as_authored(viewer->document, object), field);
    rest.count = value->count;
    for (size_t i = 0; i < value->count; i++) {
        if (pending[i]) rest.at[i] = value->at[i];
        any_left |= pending[i];
    }
    ok = ok && (!any_left || edit_numbers(viewer->document, object, field, &rest, &error));
    name_change(viewer, object, field);
    return finish_edit(viewer, object, ok, &error);
}

// Keys go before the controllers that build on what they find, which they would otherwise undo.
static size_t place_for(const Viewer *viewer, const void *object, const void *controller) {
    const void *authored = as_authored(viewer->document, object);
    size_t count = bough_list_count(authored, "controllers");
    // The mixer of an instance's `play` stays first, or it would have to be written out.
    size_t place = count && bough_is(authored, BOUGH_TYPE(BoughInstance)) &&
                   bough_list_at(authored, "controllers", 0) == bough_get_link(authored, "mixer");
    if (bough_is(controller, BOUGH_TYPE(BoughModifier))) return count;
    while (place < count &&
           !bough_is(bough_list_at(authored, "controllers", place), BOUGH_TYPE(BoughModifier)))
        place++;
    return place;
}

// Where the playing clip animates the object already, new keys belong to that clip.
static bool attach(Viewer *viewer, void *object, void *controller, bool as_track,
                   BoughError *error) {
    Document *document = viewer->document;
    BoughClip *clip = viewer->playback.clip;
    if (!as_track)
        return edit_insert(document, object, "controllers", place_for(viewer, object, controller),
                           controller, error);
    return edit_link(document, controller, "target", object, error) &&
           edit_insert(document, clip, "tracks", bough_list_count(clip, "tracks"), controller,
                       error);
}

static bool add_keys(Viewer *viewer, const Pointers *controllers, void *object,
                     const BoughField *field, const Numbers *value, BoughError *error) {
    Document *document = viewer->document;
    if (!value->count)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s has no numbers to key",
                          bough_type_field_name(bough_type_of(object), field));
    bool as_track = viewer->playback.clip && controllers->count &&
                    bough_get_link(controllers->items[controllers->count - 1], "target");
    bool whole = field->kind <= BOUGH_KIND_CHOICE;
    void *keys = document_new_object(document, BOUGH_TYPE(BoughKeyframeController), error);
    return keys && edit_text(document, keys, "field", field->name, error) &&
           (!whole || keys_interpolate(document, keys, BOUGH_INTERPOLATION_STEP, error)) &&
           attach(viewer, object, keys, as_track, error) &&
           set_key(viewer, keys, value, (Part){0, value->count}, error);
}

bool key_field(Viewer *viewer, void *object, const BoughField *field) {
    Pointers controllers = controllers_of(viewer, object);
    Numbers value = base_value(viewer, &controllers, object, field);
    BoughError error;
    bool ok = true, keyed = false;
    for (size_t i = 0; ok && i < controllers.count; i++) {
        Part part = keyed_part(controllers.items[i], field);
        if (part.width) ok = set_key(viewer, controllers.items[i], &value, part, &error);
        keyed |= part.width > 0;
    }
    if (!keyed) ok = add_keys(viewer, &controllers, object, field, &value, &error);
    bough_free(controllers.items);
    history_name_step(viewer->document, "Key %s", label_of(object));
    return finish_edit(viewer, object, ok, &error);
}

void *overriding_controller(const Viewer *viewer, const void *object, const BoughField *field) {
    Pointers controllers = controllers_of(viewer, object);
    void *found = NULL;
    for (size_t i = 0; i < controllers.count; i++) {
        void *controller = controllers.items[i];
        if (drives(controller, field) && !bough_is(controller, BOUGH_TYPE(BoughModifier)))
            found = key_count(controller) ? NULL : controller;
    }
    bough_free(controllers.items);
    return found;
}

// The tool's field goes last, so that its curve is the one left selected.
static bool key_transform(Viewer *viewer, BoughNode *node) {
    bool any = false;
    for (unsigned i = 1; i <= 3; i++) {
        const BoughField *field = tool_field((Tool)((viewer->tool + i) % 3));
        if (overriding_controller(viewer, node, field)) continue;
        if (!key_field(viewer, node, field)) return false;
        any = true;
    }
    if (!any) notify(viewer, theme.warning, "Other controllers set all of its transform");
    return any;
}

void key_selection(Viewer *viewer) {
    void *controller = viewer->selection.controller;
    const BoughField *field = key_count(controller) ? bough_controller_field(controller, 0) : NULL;
    for (unsigned tool = 0; tool < 3; tool++)
        if (field == tool_field((Tool)tool)) field = NULL;
    void *object = field ? (void *)bough_controller_target(controller) : viewer->selection.node;
    if (!object) {
        notify(viewer, theme.warning, "Select a node to key");
        return;
    }
    if (!(field ? key_field(viewer, object, field) : key_transform(viewer, object))) return;
    controller = viewer->selection.controller;
    bool in_clip = controller && viewer->playback.clip && bough_get_link(controller, "target");
    notify(viewer, theme.text, "Keyed %s at %s s%s%s", label_of(object),
           short_number(key_time(viewer, controller)), in_clip ? " in the clip " : "",
           in_clip ? label_of(viewer->playback.clip) : "");
}

void delete_key(Viewer *viewer, void *keys, size_t index) {
    if (index >= key_count(keys)) {
        notify(viewer, theme.warning, "Click a key in the timeline first");
    } else if (key_count(keys) == 1 && bough_controller_target(keys)) {
        remove_controller(viewer, keys);
    } else {
        BoughError error;
        finish_edit(viewer, keys, key_remove(viewer->document, keys, index, &error), &error);
        history_name_step(viewer->document, "Delete a key");
        viewer->selection.key = SIZE_MAX;
    }
}

void add_controller(Viewer *viewer, void *object, const BoughType *type, const BoughField *field) {
    if (type == BOUGH_TYPE(BoughKeyframeController)) {
        key_field(viewer, object, field);
        return;
    }
    BoughError error;
    void *controller = document_new_object(viewer->document, type, &error);
    bool ok = controller &&
              (!field || edit_text(viewer->document, controller, "field", field->name, &error)) &&
              attach(viewer, object, controller, false, &error) &&
              fill_controller(viewer, controller, object, &error);
    history_name_step(viewer->document, "Add %s to %s", bough_type_name(type), label_of(object));
    if (!finish_edit(viewer, controller, ok, &error)) return;
    select_controller(viewer, controller);
    inspector_scroll_to_controller(viewer);
}

void remove_controller(Viewer *viewer, void *controller) {
    void *target = bough_controller_target(controller), *clip = viewer->playback.clip;
    BoughError error;
    bool ok = edit_remove(viewer->document, target, "controllers", controller, &error) ||
              (clip && bough_get_link(controller, "target") &&
               edit_remove(viewer->document, clip, "tracks", controller, &error));
    ok = ok && cut_loose_links(viewer->document, &error);
    history_name_step(viewer->document, "Remove %s", label_of(controller));
    finish_edit(viewer, target, ok, &error);
}
