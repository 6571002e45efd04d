// Works out an instance's changes, from how its copies differ from its source's parts.
#include "instance_internal.h"

#include "../../../controllers/mixer/mixer_internal.h"
#include "../../../object/names_internal.h"
#include "../../schema_internal.h"

static void restore(BoughController *controller) {
    const BoughControllerMethods *methods = bough_methods(controller);
    BoughObject *target = bough_controller_target(controller);
    if (methods->restore && target) methods->restore(controller, target);
    if (bough_is(controller, BOUGH_TYPE(BoughMixer)))
        bough_mixer_forget_pose((BoughMixer *)controller);
    if (bough_is(controller, BOUGH_TYPE(BoughModifier)))
        bough_undo_rows((BoughModifier *)controller, 0);
}

// In the reverse of a frame's order.
void bough_put_at_rest(BoughObject *const *objects, size_t count) {
    for (int stage = BOUGH_STAGE_WORLD; stage >= BOUGH_STAGE_LOCAL; stage--) {
        for (size_t i = count; i--;) {
            BoughController *controller = bough_cast(BoughController, objects[i]);
            const BoughControllerMethods *methods = controller ? bough_methods(controller) : NULL;
            if (methods && (int)methods->stage == stage &&
                bough_is(controller->owner, BOUGH_TYPE(BoughControllable)))
                restore(controller);
        }
    }
}

bool bough_values_equal(const void *a, const void *b, const BoughField *field) {
    const void *first = bough_value(a, field), *second = bough_value(b, field);
    if (bough_kind_is_plain(field->kind))
        return memcmp(first, second, bough_kind_size(field->kind)) == 0;
    first = *(void *const *)first;
    second = *(void *const *)second;
    if (first == second || !first || !second) return first == second;
    if (field->kind == BOUGH_KIND_TEXT) return strcmp(first, second) == 0;
    return bough_array_rows(first) == bough_array_rows(second) &&
           bough_array_width(first) == bough_array_width(second) &&
           memcmp(bough_array_data(first), bough_array_data(second), bough_array_bytes(first)) == 0;
}

bool bough_is_bookkeeping(const BoughObject *object, const BoughField *field) {
    if (bough_is(object, BOUGH_TYPE(BoughLayer))) return strcmp(field->name, "events_until") == 0;
    return bough_is(object, BOUGH_TYPE(BoughModifier)) &&
           (strcmp(field->name, "undo") == 0 ||
            bough_after_prefix(field->name, BOUGH_LIBRARY_PREFIX "undo_"));
}

// Whether each update sets all of the field, so that its value says nothing.
static bool is_set_by_keys(const BoughObject *object, const BoughField *field) {
    if (!bough_is(object, BOUGH_TYPE(BoughControllable))) return false;
    const BoughList *controllers = bough_controllers_of(object);
    for (size_t i = 0; i < bough_list_size(controllers); i++) {
        const BoughController *controller = bough_list_item(controllers, i);
        const char *named = bough_get_text(controller, "field");
        if (!controller->timing.active || bough_controller_target(controller) != object ||
            ((const BoughControllerMethods *)bough_methods(controller))->restore ||
            !((const BoughControllerMethods *)bough_methods(controller))->drives ||
            (named && strpbrk(named, ".[")))
            continue;
        for (size_t f = 0; bough_controller_field(controller, f); f++)
            if (bough_controller_field(controller, f) == field) return true;
    }
    return false;
}

typedef struct Differ {
    BoughInstance *instance;
    BoughSurroundings graph;
    const BoughSourceTables *tables;
    BoughSpellings *spellings;
    BoughChange **changes; // for each part; counted
    BoughMap cued;         // the mixers whose layers will be as they are without a change
    BoughError *error;
} Differ;

static BoughChange *change_for(const Differ *differ, uint32_t part) {
    BoughChange **change = &differ->changes[part];
    if (*change) return *change;
    *change = bough_object_new(BOUGH_TYPE(BoughChange), differ->error);
    return *change && bough_address_part(differ->tables, differ->spellings, part, *change,
                                         differ->error)
               ? *change
               : NULL;
}

// Takes the reference to the setting, which may be NULL.
static bool add_setting(const Differ *differ, uint32_t part, const char *list,
                        BoughSetting *setting) {
    BoughChange *change = setting ? change_for(differ, part) : NULL;
    bool ok = change && bough_list_append(change, list, setting, differ->error);
    bough_release(setting);
    return ok;
}

// Of the field's links from `first` on.
static BoughSetting *setting_of_links(const BoughObject *object, const BoughField *field,
                                      size_t first, BoughError *error) {
    BoughSetting *setting = bough_object_new(BOUGH_TYPE(BoughSetting), error);
    BoughLinks links = bough_links(object, field);
    bool ok =
        setting && bough_set_text(setting, "name", bough_setting_name(object->type, field), error);
    if (ok) setting->is_list = bough_kind_is_list(field->kind);
    for (size_t i = first; ok && i < links.count; i++)
        ok = bough_append_link_quietly(setting, bough_setting_field(!links.weak),
                                       bough_links_at(links, i), error);
    if (!ok) bough_release(setting);
    return ok ? setting : NULL;
}

// What the copy of a link to `original` would be. A part that is gone is still its original.
static BoughObject *expected_for(const Differ *differ, BoughObject *original) {
    uint32_t part = bough_part_number(differ->tables, original);
    BoughObject *copy = part == BOUGH_NO_PART ? NULL : bough_instance_copy(differ->instance, part);
    return copy ? copy : original;
}

// A weak link to a part that is gone reads as NULL, as it will once that is removed again; or it
// leads out of the graph, while an editor's history keeps that part alive.
static bool is_as_expected(const Differ *differ, BoughObject *original, const BoughObject *actual,
                           bool weak) {
    uint32_t part = bough_part_number(differ->tables, original);
    bool gone = part != BOUGH_NO_PART && differ->tables->copied[part] &&
                !bough_instance_copy(differ->instance, part);
    return actual == expected_for(differ, original) ||
           (weak && gone && (!actual || !differ->graph.has(differ->graph.context, actual)));
}

static bool can_be_removed(const Differ *differ, const BoughField *field,
                           const BoughObject *original) {
    uint32_t part = bough_part_number(differ->tables, original);
    return part != BOUGH_NO_PART && differ->tables->parts[part].field == field &&
           (field->flags & BOUGH_FIELD_PLACES ||
            (strcmp(field->name, "controllers") == 0 && field->flags & BOUGH_FIELD_SOLE));
}

// The shared parts that the list keeps are named through its holder, so that the change does not
// depend on some other node that has them.
static bool set_list(const Differ *differ, uint32_t holder, const BoughObject *copy,
                     const BoughField *field) {
    BoughLinks had = bough_links(differ->tables->parts[holder].object, field);
    for (uint32_t i = 0; !had.weak && i < had.count; i++) {
        uint32_t part = bough_part_number(differ->tables, bough_links_at(had, i));
        if (part != BOUGH_NO_PART && !differ->tables->copied[part] &&
            !bough_instance_copy(differ->instance, part) &&
            !bough_prefer_way(differ->spellings, &differ->tables->parts[part],
                              (BoughPart){.home = holder, .position = i, .field = field}))
            return bough_fail_memory(differ->error);
    }
    return add_setting(differ, holder, "set", setting_of_links(copy, field, 0, differ->error));
}

static bool diff_links(const Differ *differ, uint32_t part, const BoughObject *copy,
                       const BoughField *field) {
    BoughLinks expected = bough_links(differ->tables->parts[part].object, field),
               actual = bough_links(copy, field);
    if (!bough_kind_is_list(field->kind))
        return is_as_expected(differ, expected.count ? bough_links_at(expected, 0) : NULL,
                              actual.count ? bough_links_at(actual, 0) : NULL, actual.weak) ||
               add_setting(differ, part, "set", setting_of_links(copy, field, 0, differ->error));
    size_t kept = 0;
    // First to see whether removing will do, and then to do it.
    for (int pass = 0; pass < 2; pass++) {
        kept = 0;
        for (size_t i = 0; i < expected.count; i++) {
            BoughObject *original = bough_links_at(expected, i);
            if (kept < actual.count &&
                is_as_expected(differ, original, bough_links_at(actual, kept), actual.weak)) {
                kept++;
            } else if (!can_be_removed(differ, field, original)) {
                return set_list(differ, part, copy, field);
            } else if (pass) {
                BoughChange *change =
                    change_for(differ, bough_part_number(differ->tables, original));
                if (!change) return false;
                change->remove = true;
            }
        }
    }
    return kept == actual.count ||
           add_setting(differ, part, "add", setting_of_links(copy, field, kept, differ->error));
}

// A part that has been moved out of a holder that is gone must be taken from it all the same.
static bool note_if_stranded(const Differ *differ, uint32_t number) {
    const BoughPart *part = &differ->tables->parts[number];
    if (part->home == BOUGH_NO_PART || !bough_instance_copy(differ->instance, number) ||
        bough_instance_copy(differ->instance, part->home) ||
        !can_be_removed(differ, part->field, part->object))
        return true;
    BoughChange *change = change_for(differ, number);
    if (change) change->remove = true;
    return change != NULL;
}

static bool has_other_cues(const Differ *differ, const BoughInstance *original,
                           const BoughInstance *copy) {
    size_t count = bough_list_size(&copy->play);
    bool same = count == bough_list_size(&original->play);
    BoughFieldSet fields = BoughCue_type.runtime->fields;
    for (size_t i = 0; same && i < count; i++) {
        BoughObject *was = bough_list_item(&original->play, i),
                    *cue = bough_list_item(&copy->play, i);
        same = cue == expected_for(differ, was);
        for (size_t f = 0; same && f < fields.count; f++)
            same = bough_kind_is_link(fields.items[f]->kind) ||
                   bough_values_equal(was, cue, fields.items[f]);
    }
    return !same;
}

static bool has_link_to_a_layer(const BoughMixer *mixer) {
    const BoughObject *layer;
    for (size_t i = 0; (layer = bough_list_item(&mixer->layers, i)); i++)
        if (bough_weak_if_made(layer) && bough_weak_if_made(layer)->references > 1) return true;
    return false;
}

static bool has_remade_layers(const Differ *differ, const BoughMixer *given,
                              const BoughMixer *mixer) {
    return given &&
           bough_list_item(&mixer->layers, 0) !=
               expected_for(differ, bough_list_item(&given->layers, 0)) &&
           bough_mixers_play_alike(mixer, given);
}

// An inner instance's new `play` is saved without its layers, or an edit of it would do nothing. So
// is one that has been edited and put back, whose layers are new objects all the same.
static bool leave_layers_to_cues(Differ *differ, uint32_t part) {
    const BoughInstance *original = bough_cast(BoughInstance, differ->tables->parts[part].object);
    BoughInstance *copy = bough_cast(BoughInstance, bough_instance_copy(differ->instance, part));
    BoughMixer *mixer = original && copy ? bough_weak_get(copy->mixer) : NULL;
    if (!mixer || has_link_to_a_layer(mixer)) return true;
    BoughMixer *given = bough_weak_get(original->mixer);
    if (!has_other_cues(differ, original, copy) && !has_remade_layers(differ, given, mixer))
        return true;
    if (!given) return bough_drop_cue_mixer(copy, differ->error);
    bool alike = false;
    if (expected_for(differ, (BoughObject *)given) == (BoughObject *)mixer &&
        !bough_plays_as_cued(copy, &alike, differ->error))
        return false;
    return !alike || bough_map_entry(&differ->cued, mixer) || bough_fail_memory(differ->error);
}

static bool diff_part(const Differ *differ, uint32_t part) {
    const BoughObject *original = differ->tables->parts[part].object;
    const BoughObject *copy = bough_instance_copy(differ->instance, part);
    BoughFieldSet fields = copy && original ? copy->type->runtime->fields : (BoughFieldSet){0};
    for (size_t f = 0; f < fields.count; f++) {
        const BoughField *field = fields.items[f];
        bool is_link = bough_kind_is_link(field->kind);
        if (field->flags & BOUGH_FIELD_STAND_IN ||
            (!is_link &&
             bough_is_as_converted(original, copy, field, differ->instance->length_scale)) ||
            (is_link && !bough_link_count(original, field) && !bough_link_count(copy, field)) ||
            bough_is_bookkeeping(copy, field) ||
            (field->target == BOUGH_TYPE(BoughLayer) && bough_map_find(&differ->cued, copy)) ||
            (differ->graph.has_played && is_set_by_keys(copy, field)))
            continue;
        if (!(is_link ? diff_links(differ, part, copy, field)
                      : add_setting(differ, part, "set",
                                    bough_setting_new(copy, field, differ->error))))
            return false;
    }
    return true;
}

bool bough_list_changes(BoughInstance *instance, BoughSpellings *spellings, BoughSurroundings graph,
                        BoughError *error) {
    const BoughSourceTables *tables = instance->loaded->tables;
    Differ differ = {instance,
                     graph,
                     tables,
                     spellings,
                     bough_allocate(tables->count, sizeof(BoughChange *)),
                     .error = error};
    if (!differ.changes) return bough_fail_memory(error);
    bool ok = true;
    for (uint32_t i = 0; ok && i < tables->count; i++) ok = leave_layers_to_cues(&differ, i);
    for (uint32_t i = 0; ok && i < tables->count; i++)
        ok = diff_part(&differ, i) && note_if_stranded(&differ, i);
    for (size_t i = 0, place = 0; i < tables->count; i++) {
        ok = ok && (!differ.changes[i] ||
                    bough_list_insert(instance, "changes", place++, differ.changes[i], error));
        bough_release(differ.changes[i]);
    }
    bough_free(differ.cued.entries);
    bough_free(differ.changes);
    return ok;
}
