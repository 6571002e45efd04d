// Unpacking: gives each instance its copy of its source, and then makes the changes and the links.
//
// All that changes remove goes before anything is added, so that a change or a link can put a node
// somewhere else. What is removed lives until the end for the same reason.
#include "instance_internal.h"

#include "../../../controllers/mixer/mixer_internal.h"

#include <stdio.h>

// A change that has found its object.
typedef struct Edit {
    BoughChange *change; // counted
    BoughInstance *instance;
    uint32_t part;
} Edit;

typedef struct Unpacker {
    BoughReadContext *context;
    BoughError *error;
    const BoughMap *lines;
    const BoughScene *scene; // or NULL
    BoughSourceCache *cache;
    BoughReach graph;        // as it came; counted
    BoughDictionary by_name; // from a source as it is written to the first instance of it
    BoughMap added_to;       // from what a change holds to that change's instance
    BoughMap meanings;       // from a proxy to what it stands for
    BoughMap linked_clips;   // a set
    BOUGH_VECTOR(Edit) edits;
    BOUGH_VECTOR(BoughObject *) held; // counted
} Unpacker;

static size_t line_of(const Unpacker *unpacker, const void *record) {
    const BoughMapEntry *entry = unpacker->lines ? bough_map_find(unpacker->lines, record) : NULL;
    return entry ? entry->number : 0;
}

// An error in a source has its own place.
static bool blame(const Unpacker *unpacker, const void *record, const void *object) {
    if (unpacker->error->file[0]) return false;
    size_t line = line_of(unpacker, record);
    if (line) bough_error_at_line(unpacker->error, line, 0);
    return bough_error_in_object(unpacker->error, object);
}

// Of the error that was just set.
static void warn(const Unpacker *unpacker, const void *record, const BoughInstance *instance,
                 const char *outcome) {
    char place[32] = "";
    if (line_of(unpacker, record))
        snprintf(place, sizeof place, "line %zu: ", line_of(unpacker, record));
    bough_read_warn(unpacker->context, "%s%s: %s; %s", place, bough_path_name(instance->source),
                    unpacker->error->cause, outcome);
}

static bool hold(Unpacker *unpacker, BoughObject *object) {
    if (!BOUGH_PUSH(unpacker->held, object)) return bough_fail_memory(unpacker->error);
    bough_retain(object);
    return true;
}

// What a Setting names may stand anywhere in the file, with no owner yet.
static bool list_graph(Unpacker *unpacker, BoughObject *top) {
    BoughReach *graph = &unpacker->graph;
    bool ok = bough_reach(graph, top, NULL, NULL);
    for (size_t i = 0; ok && i < graph->objects.count; i++) {
        if (!bough_is(graph->objects.items[i], BOUGH_TYPE(BoughSetting))) continue;
        BoughLinks links = bough_links(graph->objects.items[i], bough_setting_field(false));
        for (size_t j = 0; ok && j < links.count; j++)
            ok = !bough_links_at(links, j) ||
                 bough_reach(graph, bough_links_at(links, j), NULL, NULL);
    }
    for (size_t i = 0; i < graph->objects.count; i++) bough_retain(graph->objects.items[i]);
    return ok || bough_fail_memory(unpacker->error);
}

static bool make_absolute(const Unpacker *unpacker, BoughInstance *instance) {
    const char *from = unpacker->context->path;
    if (!from || !instance->source || bough_path_is_absolute(instance->source)) return true;
    char *path = bough_path_beside(from, instance->source);
    if (!path) return bough_fail_memory(unpacker->error);
    bough_free(instance->source);
    instance->source = path;
    return true;
}

// Embedded sources have instances of their own, with nothing to do but this.
static bool place_embedded(Unpacker *unpacker, BoughObject *top) {
    BoughReach all = {0};
    bool ok = bough_reach(&all, top, NULL, NULL) || bough_fail_memory(unpacker->error);
    for (size_t i = 0; ok && i < all.objects.count; i++) {
        BoughInstance *instance = bough_cast(BoughInstance, all.objects.items[i]);
        if (!instance || !instance->loaded) continue;
        ok = make_absolute(unpacker, instance);
    }
    for (size_t i = 0; ok && i < all.objects.count; i++)
        if (bough_is(all.objects.items[i], BOUGH_TYPE(BoughSource)))
            ok = bough_validate_one(all.objects.items[i], unpacker->error);
    bough_reach_free(&all);
    return ok;
}

static bool find_source(Unpacker *unpacker, BoughInstance *instance) {
    char *name = instance->source;
    BoughDictionaryEntry *entry = bough_dictionary_find(&unpacker->by_name, name, strlen(name));
    const BoughInstance *first = entry ? entry->pointer : NULL;
    // In text, an absolute path says so by itself.
    if (unpacker->lines) instance->absolute |= bough_path_is_absolute(name);
    if (first)
        return bough_set_link(instance, "loaded", first->loaded, unpacker->error) &&
               bough_set_text(instance, "source", first->source, unpacker->error);
    const char *from = unpacker->context->path;
    char *path = bough_path_beside(from ? from : "", name);
    if (!path || !(entry = bough_dictionary_entry(&unpacker->by_name, name, strlen(name)))) {
        bough_free(path);
        return bough_fail_memory(unpacker->error);
    }
    entry->pointer = instance; // and the dictionary owns `name`
    instance->source = path;
    BoughSource *source = from ? bough_cached_source(unpacker->cache, unpacker->context, name, path)
                               : bough_read_included(unpacker->context, name, unpacker->error);
    return source && bough_set_link(instance, "loaded", source, unpacker->error);
}

// What a change adds stands among its source's nodes, with their axes and units.
static void take_axes(const Unpacker *unpacker, BoughInstance *instance) {
    const BoughMapEntry *entry = bough_map_find(&unpacker->added_to, instance);
    const BoughScene *round =
        entry ? ((const BoughInstance *)entry->pointer)->loaded->scene : unpacker->scene;
    if (!instance->up) instance->up = (round ? round->up : BOUGH_UP_Y) + 1;
    if (isnan(instance->unit)) instance->unit = round ? round->unit : 1;
}

static bool note_added(Unpacker *unpacker, BoughObject *holder) {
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

// Moves the changes that find their objects to `edits`.
static bool find_edits(Unpacker *unpacker, BoughInstance *instance,
                       const BoughSourceTables *tables) {
    for (size_t i = 0; i < bough_list_size(&instance->changes);) {
        Edit edit = {bough_list_item(&instance->changes, i), instance, 0};
        BoughFound found = bough_find_part(tables, edit.change->node, edit.change->part, &edit.part,
                                           unpacker->error);
        if (found == BOUGH_FOUND_MANY) return blame(unpacker, edit.change, instance);
        if (found == BOUGH_FOUND_NONE) {
            warn(unpacker, edit.change, instance, "the change is kept, but does nothing");
            i++;
            continue;
        }
        if (!BOUGH_PUSH(unpacker->edits, edit)) return bough_fail_memory(unpacker->error);
        bough_retain(edit.change);
        if (!bough_list_remove(instance, "changes", i, unpacker->error)) return false;
    }
    return true;
}

// Leaves `list` empty if the edits touch nothing beyond what every instance copies.
static bool list_touched(const BoughSourceTables *tables, const Edit *edits, size_t count,
                         BoughReach *list) {
    bool *marked = NULL;
    for (size_t i = 0; i < count; i++) {
        if (tables->copied[edits[i].part]) continue;
        if (!marked && !(marked = bough_allocate(tables->count, sizeof *marked))) return false;
        marked[edits[i].part] = true;
    }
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

static bool copy_source(Unpacker *unpacker, BoughInstance *instance) {
    const BoughSourceTables *tables = bough_source_tables(instance->loaded);
    if (!tables) return bough_fail_memory(unpacker->error);
    size_t first = unpacker->edits.count;
    if (!find_edits(unpacker, instance, tables)) return false;
    size_t edit_count = unpacker->edits.count - first;
    BoughReach touched = {0};
    bool ok = !edit_count ||
              list_touched(tables, unpacker->edits.items + first, edit_count, &touched) ||
              bough_fail_memory(unpacker->error);
    const BoughReach *originals = touched.objects.count ? &touched : &tables->originals;
    size_t count = originals->objects.count, start = unpacker->held.count;
    ok = ok && bough_read_charge_copy(unpacker->context, count) &&
         bough_read_charge_bytes(unpacker->context, tables->count * sizeof(void *));
    if (ok && BOUGH_RESERVE(unpacker->held, start + count) &&
        bough_clone_listed(originals, unpacker->held.items + start)) {
        unpacker->held.count += count;
        ok = adopt_copies(instance, tables, originals, unpacker->held.items + start) ||
             bough_fail_memory(unpacker->error);
    } else if (ok) {
        ok = bough_fail_memory(unpacker->error);
    }
    bough_reach_free(&touched);
    return ok;
}

static bool expand_all(Unpacker *unpacker) {
    for (size_t i = 0; i < unpacker->graph.objects.count; i++) {
        BoughObject *object = unpacker->graph.objects.items[i];
        BoughInstance *instance = bough_cast(BoughInstance, object);
        bool packed = instance && instance->source && !instance->loaded;
        if (instance && !instance->source && line_of(unpacker, instance))
            bough_read_warn(unpacker->context, "line %zu: this Instance has no `source`",
                            line_of(unpacker, instance));
        if (packed) take_axes(unpacker, instance);
        if ((packed && !find_source(unpacker, instance)) || !note_added(unpacker, object) ||
            (packed && !copy_source(unpacker, instance)))
            return blame(unpacker, object, object);
    }
    return true;
}

static BoughFound find_meaning(const BoughInstance *instance, const BoughInstanceLink *link,
                               BoughObject **meaning, BoughError *error) {
    const BoughSourceTables *tables = bough_source_tables(instance->loaded);
    uint32_t part = 0;
    if (!tables) {
        bough_fail_memory(error);
        return BOUGH_FOUND_MANY;
    }
    BoughFound found = bough_find_part(tables, link->node, link->part, &part, error);
    if (found != BOUGH_FOUND) return found;
    *meaning = link->original ? tables->parts[part].object : bough_instance_part(instance, part);
    if (link->clip) {
        const BoughInstance *inner = bough_cast(BoughInstance, tables->parts[part].object);
        bool of_inner = inner && (link->node || link->part || link->original);
        *meaning =
            (BoughObject *)bough_instance_find_clip(of_inner ? inner : instance, link->clip, error);
    } else if (!*meaning) {
        bough_fail(error, BOUGH_ERROR_INVALID, "that part has been removed");
    }
    return *meaning ? BOUGH_FOUND : BOUGH_FOUND_NONE;
}

static bool resolve_links(Unpacker *unpacker, BoughInstance *instance) {
    BoughLinks links = bough_links(instance, bough_instancing.links);
    if (links.count && !instance->loaded) {
        bough_fail(unpacker->error, BOUGH_ERROR_INVALID, "it has no source to link into");
        return blame(unpacker, links.items[0], instance);
    }
    for (size_t i = 0; i < links.count; i++) {
        const BoughInstanceLink *link = links.items[i];
        BoughObject *meaning = NULL;
        BoughFound found = find_meaning(instance, link, &meaning, unpacker->error);
        if (found == BOUGH_FOUND_MANY) return blame(unpacker, link, instance);
        if (found == BOUGH_FOUND_NONE) warn(unpacker, link, instance, "the link is left out");
        if (!link->proxy) continue;
        BoughMapEntry *entry = bough_map_entry(&unpacker->meanings, link->proxy);
        if (!entry || (meaning && link->clip && !bough_map_entry(&unpacker->linked_clips, meaning)))
            return bough_fail_memory(unpacker->error);
        entry->pointer = meaning;
        if (meaning && !hold(unpacker, meaning)) return false;
    }
    return bough_clear_links(instance, bough_instancing.links, unpacker->error);
}

static const BoughField *field_for(const Unpacker *unpacker, const BoughSetting *setting,
                                   const BoughObject *object, bool adds) {
    const BoughField *field = bough_setting_target(setting, object->type, unpacker->error);
    size_t count = bough_link_count(setting, bough_setting_list(setting));
    if (!field) return NULL;
    const char *fault = NULL;
    if (adds && !bough_kind_is_list(field->kind))
        fault = "is no list of objects, so it needs `set` and not `add`";
    else if (count && !bough_kind_is_link(field->kind))
        fault = "cannot take an object";
    else if (count > 1 && !bough_kind_is_list(field->kind))
        fault = "takes one object, not a list";
    else if (bough_is(object, BOUGH_TYPE(BoughInstance)) &&
             (field->target == BOUGH_TYPE(BoughSource) || field == bough_instancing.links))
        fault = "cannot be changed from outside";
    if (fault) bough_fail(unpacker->error, BOUGH_ERROR_INVALID, "%s %s", field->name, fault);
    return fault ? NULL : field;
}

static bool remove_part(const Unpacker *unpacker, const Edit *edit, BoughObject *object) {
    if (edit->part && bough_is(object, BOUGH_TYPE(BoughNode)))
        bough_node_detach((BoughNode *)object);
    else if (bough_is(object, BOUGH_TYPE(BoughController)))
        bough_remove_controller(object);
    else
        return bough_fail(unpacker->error, BOUGH_ERROR_INVALID,
                          "only a controller, or a node below the root, can be removed; `set` "
                          "the list or link that holds it");
    return true;
}

static bool take_away(const Unpacker *unpacker, const Edit *edit) {
    BoughObject *object = bough_instance_copy(edit->instance, edit->part);
    if (edit->change->remove && !remove_part(unpacker, edit, object))
        return blame(unpacker, edit->change, edit->instance);
    for (size_t i = 0; i < bough_list_size(&edit->change->set); i++) {
        const BoughSetting *setting = bough_list_item(&edit->change->set, i);
        const BoughField *field = field_for(unpacker, setting, object, false);
        if (!field ||
            (bough_kind_is_link(field->kind) && !bough_clear_links(object, field, unpacker->error)))
            return blame(unpacker, setting, object);
    }
    return true;
}

static bool apply(const Unpacker *unpacker, const BoughSetting *setting, BoughObject *object,
                  bool adds) {
    BoughError *error = unpacker->error;
    const BoughField *field = field_for(unpacker, setting, object, adds);
    if (!field ||
        (!adds && bough_kind_is_link(field->kind) && !bough_clear_links(object, field, error)))
        return false;
    BoughLinks links = bough_links(setting, bough_setting_list(setting));
    if (!links.count) return bough_setting_apply(unpacker->context, setting, object);
    if (!bough_kind_is_list(field->kind))
        return bough_store_link(object, field, bough_links_at(links, 0), error);
    for (size_t i = 0; i < links.count; i++) {
        BoughObject *target = bough_links_at(links, i);
        if ((target || bough_kind_is_weak(field->kind)) &&
            !bough_insert_link(object, field, bough_link_count(object, field), target, error))
            return false;
    }
    return true;
}

static bool put_in(const Unpacker *unpacker, const Edit *edit) {
    BoughObject *object = bough_instance_copy(edit->instance, edit->part);
    const BoughList *lists[] = {&edit->change->set, &edit->change->add};
    for (size_t adds = 0; adds < BOUGH_COUNT_OF(lists); adds++) {
        for (size_t i = 0; i < bough_list_size(lists[adds]); i++) {
            const BoughSetting *setting = bough_list_item(lists[adds], i);
            if (!apply(unpacker, setting, object, adds)) return blame(unpacker, setting, object);
        }
    }
    return true;
}

static bool replace_proxy(void *context, BoughObject **target) {
    const BoughMapEntry *entry = bough_map_find(&((const Unpacker *)context)->meanings, *target);
    if (entry) *target = entry->pointer;
    return true;
}

static bool warn_of_lost_clips(const Unpacker *unpacker, const BoughInstance *instance) {
    for (size_t i = 0; i < bough_list_size(&instance->play); i++) {
        const BoughCue *cue = bough_list_item(&instance->play, i);
        if (bough_instance_find_clip(instance, cue->clip ? cue->clip : "", unpacker->error))
            continue;
        if (unpacker->error->kind == BOUGH_ERROR_MEMORY) return false;
        warn(unpacker, cue, instance, "the entry of `play` is kept, but does nothing");
    }
    return true;
}

static bool start_playing(const Unpacker *unpacker, BoughObject *object) {
    BoughInstance *instance = bough_cast(BoughInstance, object);
    if (instance && instance->loaded && bough_list_size(&instance->play) &&
        !bough_weak_get(instance->mixer))
        return bough_read_charge_copy(unpacker->context,
                                      bough_list_size(&instance->play) *
                                          (1 + bough_list_size(&instance->parts) / 8)) &&
               warn_of_lost_clips(unpacker, instance) &&
               bough_instance_cue(instance, unpacker->error);
    BoughMixer *mixer = bough_cast(BoughMixer, object);
    for (size_t i = 0; mixer && i < bough_list_size(&mixer->layers); i++) {
        BoughLayer *layer = bough_list_item(&mixer->layers, i);
        if (layer->clip && !layer->track_targets &&
            bough_map_find(&unpacker->linked_clips, layer->clip) &&
            !bough_layer_retarget(layer, mixer, unpacker->error))
            return false;
    }
    return true;
}

static bool change_and_link(Unpacker *unpacker) {
    BoughObject **objects = unpacker->graph.objects.items;
    size_t count = unpacker->graph.objects.count;
    for (size_t i = 0; i < count; i++)
        if (bough_is(objects[i], BOUGH_TYPE(BoughInstance)) &&
            !resolve_links(unpacker, (BoughInstance *)objects[i]))
            return false;
    for (size_t i = 0; i < unpacker->edits.count; i++)
        if (!take_away(unpacker, &unpacker->edits.items[i])) return false;
    for (size_t i = 0; unpacker->meanings.count && i < count; i++)
        if (!bough_is(objects[i], BOUGH_TYPE(BoughInstanceLink)) &&
            !bough_redirect_links(objects[i], replace_proxy, unpacker, unpacker->error))
            return blame(unpacker, objects[i], objects[i]);
    for (size_t i = 0; i < unpacker->edits.count; i++)
        if (!put_in(unpacker, &unpacker->edits.items[i])) return false;
    for (size_t i = 0; i < count; i++)
        if (!start_playing(unpacker, objects[i])) return blame(unpacker, objects[i], objects[i]);
    // A change may have given a layer to a mixer of the source's.
    for (size_t i = 0; unpacker->linked_clips.count && i < unpacker->edits.count; i++) {
        const Edit *edit = &unpacker->edits.items[i];
        BoughObject *object = bough_instance_copy(edit->instance, edit->part);
        if (bough_is(object, BOUGH_TYPE(BoughMixer)) && !start_playing(unpacker, object))
            return false;
    }
    return true;
}

static void free_unpacker(Unpacker *unpacker) {
    for (size_t i = 0; i < unpacker->edits.count; i++)
        bough_release(unpacker->edits.items[i].change);
    for (size_t i = 0; i < unpacker->graph.objects.count; i++)
        bough_release(unpacker->graph.objects.items[i]);
    for (size_t i = 0; i < unpacker->held.count; i++) bough_release(unpacker->held.items[i]);
    for (size_t i = 0; i < unpacker->by_name.count; i++)
        bough_free((void *)unpacker->by_name.entries[i].key);
    bough_reach_free(&unpacker->graph);
    bough_free(unpacker->by_name.entries);
    bough_free(unpacker->added_to.entries);
    bough_free(unpacker->meanings.entries);
    bough_free(unpacker->linked_clips.entries);
    bough_free(unpacker->edits.items);
    bough_free(unpacker->held.items);
}

bool bough_unpack(BoughReadContext *context, BoughObject *top, const BoughMap *lines) {
    bough_note_instances();
    // Sources that are read from here find the cache in the options.
    BoughLoadOptions options = *context->options;
    BoughSourceCache *own = options.sources ? NULL : bough_source_cache_new();
    if (own) options.sources = own;
    BoughReadContext caching = *context;
    caching.options = &options;
    Unpacker unpacker = {&caching,        context->error,       lines, bough_cast(BoughScene, top),
                         options.sources, .graph.sharing = true};
    bool ok = (options.sources || bough_fail_memory(context->error)) &&
              place_embedded(&unpacker, top) && list_graph(&unpacker, top) &&
              expand_all(&unpacker) && change_and_link(&unpacker);
    free_unpacker(&unpacker);
    bough_source_cache_free(own);
    return ok;
}
