// The first half of unpacking: reads each instance's source, and copies the parts that it needs.
#include "unpack_internal.h"

#include "../../../object/clone.h"
#include "../../../scene/material.h"

enum {
    MOST_HOLDERS_TRIED = 4096
};

static bool find_source(BoughUnpacker *unpacker, BoughInstance *instance) {
    char *name = instance->source;
    BoughDictionaryEntry *entry = bough_dictionary_find(&unpacker->by_name, name, strlen(name));
    const BoughInstance *first = entry ? entry->pointer : NULL;
    // In text, an absolute path says so by itself.
    if (unpacker->lines) instance->absolute |= bough_path_is_absolute(name);
    if (first)
        return bough_set_link(instance, "loaded", first->loaded, unpacker->error) &&
               bough_set_text(instance, "source", first->source, unpacker->error);
    const char *from = unpacker->context->path;
    if (bough_path_is_elsewhere(name, from ? from : ""))
        return bough_fail(unpacker->error, BOUGH_ERROR_IO, "'%.400s' is on another machine", name);
    char *path = bough_path_beside(from ? from : "", name);
    if (!path || !(entry = bough_dictionary_entry(&unpacker->by_name, name, strlen(name)))) {
        bough_free(path);
        bough_fail_memory(unpacker->error);
        return false;
    }
    entry->pointer = instance; // and the dictionary owns `name`
    instance->source = path;
    BoughSource *source = from ? bough_cached_source(unpacker->cache, unpacker->context, name, path)
                               : bough_read_included(unpacker->context, name, unpacker->error);
    return source && bough_set_link(instance, "loaded", source, unpacker->error);
}

// What a change adds stands among its source's nodes, with their axes and units.
static void take_axes(const BoughUnpacker *unpacker, BoughInstance *instance) {
    const BoughMapEntry *entry = bough_map_find(&unpacker->added_to, instance);
    const BoughScene *round =
        entry ? ((const BoughInstance *)entry->pointer)->loaded->scene : unpacker->scene;
    if (!instance->up) instance->up = (round ? round->up : BOUGH_UP_Y) + 1;
    if (isnan(instance->unit)) instance->unit = round ? round->unit : 1;
}

// An instance that a change adds is scaled again by its host.
static float length_scale_of(const BoughUnpacker *unpacker, const BoughInstance *instance) {
    const BoughMapEntry *entry = bough_map_find(&unpacker->added_to, instance);
    float scale = instance->loaded->scene->unit / instance->unit;
    return entry ? scale * ((const BoughInstance *)entry->pointer)->length_scale : scale;
}

static bool note_added(BoughUnpacker *unpacker, BoughObject *holder) {
    const BoughMapEntry *entry = bough_map_find(&unpacker->added_to, holder);
    void *inherited = entry ? entry->pointer : NULL;
    BoughInstance *instance = bough_cast(BoughInstance, holder);
    BoughFieldSet fields = bough_counted_fields(holder);
    const BoughSetting *setting = bough_cast(BoughSetting, holder);
    for (size_t f = 0; f < (setting ? 1 : fields.count); f++) {
        const BoughField *field = setting ? bough_setting_list(setting) : fields.items[f];
        void *outer = field->target == BOUGH_TYPE(BoughChange) && instance && instance->loaded
                          ? instance
                          : inherited;
        BoughLinks links = outer ? bough_links(holder, field) : (BoughLinks){0};
        for (size_t i = 0; i < links.count; i++) {
            BoughObject *target = bough_links_at(links, i);
            const BoughNode *node = bough_cast(BoughNode, target);
            if (!target || (links.weak && (!node || node->parent))) continue;
            BoughMapEntry *added = bough_map_entry(&unpacker->added_to, target);
            if (!added) return bough_fail_memory(unpacker->error);
            added->pointer = outer;
        }
    }
    return true;
}

static uint32_t inner_instance_of(const BoughSourceTables *tables, uint32_t part) {
    do part = tables->parts[part].home;
    while (part != BOUGH_NO_PART &&
           !bough_is(tables->parts[part].object, BOUGH_TYPE(BoughInstance)));
    return part;
}

// Whether the users of a shared part are in more than one of the source's own instances.
static bool crosses_instances(const BoughSourceTables *tables, uint32_t part) {
    uint32_t waiting[MOST_HOLDERS_TRIED] = {part}, first = inner_instance_of(tables, part);
    for (size_t next = 0, count = 1; next < count; next++) {
        for (uint32_t edge = tables->parts[waiting[next]].first_edge; edge;
             edge = tables->edges.items[edge - 1].next) {
            uint32_t holder = tables->edges.items[edge - 1].holder;
            if (inner_instance_of(tables, holder) != first) return true;
            if (!tables->copied[holder] && count < MOST_HOLDERS_TRIED) waiting[count++] = holder;
        }
    }
    return false;
}

// Moves the changes that find their objects to `edits`.
static bool find_edits(BoughUnpacker *unpacker, BoughInstance *instance,
                       const BoughSourceTables *tables) {
    BoughChange *change;
    for (size_t i = 0; (change = bough_list_item(&instance->changes, i));) {
        BoughEdit edit = {change, .instance = instance};
        BoughFound found = bough_find_part(tables, edit.change->node, edit.change->part, &edit.part,
                                           unpacker->error);
        if (found == BOUGH_FOUND_MANY) return bough_unpack_blame(unpacker, edit.change, instance);
        if (found == BOUGH_FOUND_NONE) {
            bough_unpack_warn(unpacker, edit.change, instance,
                              "the change is kept, but does nothing");
            i++;
            continue;
        }
        edit.for_one_node = !tables->copied[edit.part] && crosses_instances(tables, edit.part);
        if (!BOUGH_PUSH(unpacker->edits, edit)) return bough_fail_memory(unpacker->error);
        bough_retain(edit.change);
        if (!bough_list_remove(instance, "changes", i, unpacker->error)) return false;
    }
    return true;
}

static bool touch(const BoughSourceTables *tables, bool **marked, size_t part) {
    if (tables->copied[part]) return true;
    if (!*marked && !(*marked = bough_allocate(tables->count, sizeof **marked))) return false;
    (*marked)[part] = true;
    return true;
}

// Leaves `list` empty if the instance needs nothing beyond what every instance copies: for its
// edits, or for fog whose lengths it converts.
static bool list_touched(const BoughUnpacker *unpacker, const BoughInstance *instance,
                         size_t first_edit, BoughReach *list) {
    const BoughSourceTables *tables = instance->loaded->tables;
    bool *marked = NULL;
    for (size_t i = first_edit; i < unpacker->edits.count; i++) {
        const BoughEdit *edit = &unpacker->edits.items[i];
        if (!edit->for_one_node && !touch(tables, &marked, edit->part)) return false;
    }
    for (size_t i = 0; instance->length_scale != 1 && i < tables->count; i++)
        if (bough_is(tables->parts[i].object, BOUGH_TYPE(BoughFogState)) &&
            !touch(tables, &marked, i))
            return false;
    if (!marked) return true;
    for (size_t i = 0; i < tables->count; i++) marked[i] |= tables->copied[i];
    bool ok = bough_mark_holders(tables, marked, true) && bough_list_marked(tables, marked, list);
    bough_free(marked);
    return ok;
}

static bool adopt_copies(BoughInstance *instance, const BoughSourceTables *tables,
                         const BoughReach *originals, BoughObject **copies) {
    const BoughField *parts = bough_type_field(BOUGH_TYPE(BoughInstance), "parts", NULL);
    bool ok = bough_clear_links(instance, parts, NULL) &&
              bough_list_reserve(&instance->parts, tables->count);
    for (size_t i = 0, next = 0; ok && i < tables->count; i++) {
        bool copied = next < originals->objects.count &&
                      originals->objects.items[next] == tables->parts[i].object;
        ok = bough_append_link_quietly(instance, parts, copied ? copies[next++] : NULL, NULL);
    }
    BoughNode *turner = NULL;
    ok = ok && bough_instance_turner(instance, &turner) &&
         (!turner || bough_node_attach(turner, (BoughNode *)copies[0], NULL)) &&
         bough_list_insert(instance, "children", 0, turner ? (void *)turner : copies[0], NULL);
    bough_release(turner);
    return ok;
}

static bool replace_link(BoughLinkPlace place, BoughObject *target, BoughError *error) {
    if (!bough_kind_is_list(place.field->kind))
        return bough_store_link(place.holder, place.field, target, error);
    return bough_insert_link(place.holder, place.field, place.index, target, error) &&
           (bough_remove_link(place.holder, place.field, place.index + 1) ||
            bough_fail_memory(error));
}

// Copies what is shared on the way from the node to the part. The copies are no parts of the
// source's, so a save writes them whole.
static bool copy_for_one_node(BoughUnpacker *unpacker, BoughEdit *edit) {
    const BoughSourceTables *tables = edit->instance->loaded->tables;
    uint32_t node = 0;
    bough_find_part(tables, edit->change->node, NULL, &node, NULL);
    edit->object = bough_instance_copy(edit->instance, node);
    BoughLinkPlace place;
    for (const char *rest = edit->change->part;
         *rest && bough_follow_step(edit->object, &rest, &place);) {
        edit->object = bough_list_item(bough_value(place.holder, place.field), place.index);
        if (bough_part_number(tables, edit->object) == BOUGH_NO_PART) continue;
        if (!BOUGH_RESERVE(unpacker->held, unpacker->held.count + 1))
            return bough_fail_memory(unpacker->error);
        edit->object = bough_clone(edit->object, &(BoughCloneOptions){.share_resources = true},
                                   unpacker->error);
        if (!edit->object) return false;
        unpacker->held.items[unpacker->held.count++] = edit->object;
        BoughCost cost = bough_cost_of_copies(&edit->object, 1);
        BoughLinks data =
            bough_links(edit->object, bough_type_field(edit->object->type, "user_data", NULL));
        cost = bough_cost_sum(cost, bough_cost_of_copies((BoughObject **)data.items, data.count));
        if (!bough_read_charge_copies(unpacker->context, cost)) return false;
        if (!replace_link(place, edit->object, unpacker->error)) return false;
    }
    return true;
}

static bool copy_source(BoughUnpacker *unpacker, BoughInstance *instance) {
    const BoughSourceTables *tables = bough_source_tables(instance->loaded);
    if (!tables) return bough_fail_memory(unpacker->error);
    size_t first = unpacker->edits.count;
    instance->length_scale = length_scale_of(unpacker, instance);
    if (!find_edits(unpacker, instance, tables)) return false;
    BoughReach touched = {0};
    bool ok =
        list_touched(unpacker, instance, first, &touched) || bough_fail_memory(unpacker->error);
    const BoughReach *originals = touched.objects.count ? &touched : &tables->originals;
    size_t count = originals->objects.count, start = unpacker->held.count;
    BoughCost cost =
        touched.objects.count ? bough_cost_of_copies(touched.objects.items, count) : tables->cost;
    cost.bytes += tables->count * sizeof(void *);
    ok = ok && bough_read_charge_copies(unpacker->context, cost);
    if (ok && BOUGH_RESERVE(unpacker->held, start + count) &&
        bough_clone_listed(originals, unpacker->held.items + start)) {
        unpacker->held.count += count;
        ok = adopt_copies(instance, tables, originals, unpacker->held.items + start) ||
             bough_fail_memory(unpacker->error);
    } else if (ok) {
        ok = bough_fail_memory(unpacker->error);
    }
    bough_reach_free(&touched);
    for (size_t i = 0; ok && instance->length_scale != 1 && i < count; i++)
        ok = bough_convert_lengths(unpacker->held.items[start + i], instance->length_scale,
                                   unpacker->error);
    for (size_t i = first; ok && i < unpacker->edits.count; i++) {
        BoughEdit *edit = &unpacker->edits.items[i];
        edit->object = bough_instance_copy(instance, edit->part);
        if (edit->for_one_node) ok = copy_for_one_node(unpacker, edit);
    }
    return ok;
}

bool bough_expand_instances(BoughUnpacker *unpacker) {
    for (size_t i = 0; i < unpacker->graph.objects.count; i++) {
        BoughObject *object = unpacker->graph.objects.items[i];
        BoughInstance *instance = bough_cast(BoughInstance, object);
        bool packed = instance && instance->source && !instance->loaded;
        if (instance && !instance->source && bough_unpack_line(unpacker, instance))
            bough_read_warn(unpacker->context, "line %zu: this Instance has no `source`",
                            bough_unpack_line(unpacker, instance));
        if (packed) take_axes(unpacker, instance);
        if ((packed && !find_source(unpacker, instance)) || !note_added(unpacker, object) ||
            (packed && !copy_source(unpacker, instance)))
            return bough_unpack_blame(unpacker, object, object);
    }
    unpacker->copy_count = unpacker->held.count;
    return true;
}
