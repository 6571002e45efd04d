// Unpacking: once each instance has its copy of its source, makes the changes and the links.
//
// All that changes remove goes before anything is added, so that a change or a link can put a node
// somewhere else. What is removed lives until the end for the same reason.
#include "unpack_internal.h"

#include "../../../controllers/mixer/mixer_internal.h"
#include "../../../scene/material.h"

#include <stdio.h>

size_t bough_unpack_line(const BoughUnpacker *unpacker, const void *record) {
    const BoughMapEntry *entry = unpacker->lines ? bough_map_find(unpacker->lines, record) : NULL;
    return entry ? entry->number : 0;
}

// An error in a source has its own place.
bool bough_unpack_blame(const BoughUnpacker *unpacker, const void *record, const void *object) {
    if (unpacker->error->file[0]) return false;
    size_t line = bough_unpack_line(unpacker, record);
    if (line) bough_error_at_line(unpacker->error, line, 0);
    return bough_error_in_object(unpacker->error, object);
}

void bough_unpack_warn(const BoughUnpacker *unpacker, const void *record,
                       const BoughInstance *instance, const char *outcome) {
    char place[32] = "";
    if (bough_unpack_line(unpacker, record))
        snprintf(place, sizeof place, "line %zu: ", bough_unpack_line(unpacker, record));
    bough_read_warn(unpacker->context, "%s%s: %s; %s", place, bough_path_name(instance->source),
                    unpacker->error->cause, outcome);
}

static bool hold(BoughUnpacker *unpacker, BoughObject *object) {
    if (!BOUGH_PUSH(unpacker->held, object)) return bough_fail_memory(unpacker->error);
    bough_retain(object);
    return true;
}

// What a Setting names may stand anywhere in the file, with no owner yet.
static bool list_graph(BoughUnpacker *unpacker, BoughObject *top) {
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

static bool make_absolute(const BoughUnpacker *unpacker, BoughInstance *instance) {
    const char *from = unpacker->context->path;
    if (!from || !instance->source || bough_path_is_absolute(instance->source)) return true;
    char *path = bough_path_beside(from, instance->source);
    if (!path) return bough_fail_memory(unpacker->error);
    bough_free(instance->source);
    instance->source = path;
    return true;
}

// Embedded sources have instances of their own, with nothing to do but this.
static bool place_embedded(BoughUnpacker *unpacker, BoughObject *top) {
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

static bool resolve_link(BoughUnpacker *unpacker, BoughInstance *instance,
                         BoughInstanceLink *link) {
    BoughObject *meaning = NULL;
    BoughFound found = find_meaning(instance, link, &meaning, unpacker->error);
    if (found == BOUGH_FOUND_MANY) return bough_unpack_blame(unpacker, link, instance);
    if (found == BOUGH_FOUND_NONE)
        bough_unpack_warn(unpacker, link, instance, "the link is kept, but leads nowhere");
    BoughMapEntry *entry =
        bough_map_entry(meaning ? &unpacker->meanings : &unpacker->lost, link->proxy);
    if (!entry || (meaning && link->clip && !bough_map_entry(&unpacker->linked_clips, meaning)) ||
        !bough_note_spelling(&unpacker->spellings, instance, link->node, link->part))
        return bough_fail_memory(unpacker->error);
    entry->pointer = meaning ? (void *)meaning : link;
    return hold(unpacker, meaning ? meaning : link->proxy) &&
           (meaning || bough_set_link(link, "proxy", NULL, unpacker->error));
}

// Only those that find nothing stay in the list.
static bool resolve_links(BoughUnpacker *unpacker, BoughInstance *instance) {
    for (size_t i = 0; i < bough_list_size(&instance->links);) {
        BoughInstanceLink *link = bough_list_item(&instance->links, i);
        if (link->proxy && !instance->loaded) {
            bough_fail(unpacker->error, BOUGH_ERROR_INVALID, "it has no source to link into");
            return bough_unpack_blame(unpacker, link, instance);
        }
        if (link->proxy && !resolve_link(unpacker, instance, link)) return false;
        if (!link->proxy)
            i++;
        else if (!bough_list_remove(instance, "links", i, unpacker->error))
            return false;
    }
    return true;
}

// Makes `*target` NULL if it is a proxy that stands for nothing.
static bool drop_if_lost(const BoughUnpacker *unpacker, BoughLinkPlace place,
                         BoughObject **target) {
    const BoughMapEntry *entry = *target ? bough_map_find(&unpacker->lost, *target) : NULL;
    if (entry) *target = NULL;
    return !entry || bough_keep_lost_link(entry->pointer, place, unpacker->error);
}

static const BoughField *field_for(const BoughUnpacker *unpacker, const BoughSetting *setting,
                                   const BoughObject *object, bool adds) {
    const BoughField *field = bough_setting_target(setting, object->type, unpacker->error);
    size_t count = bough_link_count(setting, bough_setting_list(setting));
    if (!field && bough_is(object, BOUGH_TYPE(BoughNode)) &&
        bough_setting_target(setting, BOUGH_TYPE(BoughMaterial), NULL))
        bough_fail(unpacker->error, BOUGH_ERROR_INVALID,
                   "%.200s is a material's field; say which, as with `part: \"states[0]\"`",
                   bough_name(setting));
    if (!field) return NULL;
    const char *fault = NULL;
    if (adds && !bough_kind_is_list(field->kind))
        fault = "is no list of objects, so it needs `set` and not `add`";
    else if (count && !bough_kind_is_link(field->kind))
        fault = "cannot take an object";
    else if (count > 1 && !bough_kind_is_list(field->kind))
        fault = "takes one object, not a list";
    else if (bough_is(object, BOUGH_TYPE(BoughInstance)) &&
             (field->target == BOUGH_TYPE(BoughSource) ||
              bough_value(object, field) == &((const BoughInstance *)object)->source))
        fault = "cannot be changed from outside; remove this instance, and add another";
    if (fault) bough_fail(unpacker->error, BOUGH_ERROR_INVALID, "%s %s", field->name, fault);
    return fault ? NULL : field;
}

static bool remove_part(const BoughUnpacker *unpacker, const BoughEdit *edit, BoughObject *object) {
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

// The inner instance whose mixer the edit makes or changes, or NULL.
static BoughInstance *player_of(const BoughEdit *edit) {
    BoughObject *object = edit->object;
    const BoughController *controller = bough_cast(BoughController, object);
    BoughInstance *inner = bough_cast(BoughInstance, controller ? controller->owner : object);
    if (!inner || controller) return inner && bough_weak_get(inner->mixer) == object ? inner : NULL;
    for (size_t i = 0; i < bough_list_size(&edit->change->set); i++)
        if (strcmp(bough_name(bough_list_item(&edit->change->set, i)), "mixer") == 0) return inner;
    return NULL;
}

static bool take_away(const BoughUnpacker *unpacker, const BoughEdit *edit) {
    BoughObject *object = edit->object;
    if (edit->change->remove && !remove_part(unpacker, edit, object))
        return bough_unpack_blame(unpacker, edit->change, edit->instance);
    for (size_t i = 0; i < bough_list_size(&edit->change->set); i++) {
        const BoughSetting *setting = bough_list_item(&edit->change->set, i);
        const BoughField *field = field_for(unpacker, setting, object, false);
        if (!field ||
            (bough_kind_is_link(field->kind) && !bough_clear_links(object, field, unpacker->error)))
            return bough_unpack_blame(unpacker, setting, object);
    }
    return true;
}

static bool apply(const BoughUnpacker *unpacker, const BoughSetting *setting, BoughObject *object,
                  bool adds) {
    BoughError *error = unpacker->error;
    const BoughField *field = field_for(unpacker, setting, object, adds);
    if (!field ||
        (!adds && bough_kind_is_link(field->kind) && !bough_clear_links(object, field, error)))
        return false;
    BoughLinks links = bough_links(setting, bough_setting_list(setting));
    if (!links.count) return bough_setting_apply(unpacker->context, setting, object);
    for (size_t i = 0; i < links.count; i++) {
        BoughObject *target = bough_links_at(links, i);
        if (!drop_if_lost(unpacker,
                          (BoughLinkPlace){object, field, bough_link_count(object, field)},
                          &target))
            return false;
        if (!bough_kind_is_list(field->kind)) return bough_store_link(object, field, target, error);
        if ((target || bough_kind_is_weak(field->kind)) &&
            !bough_insert_link(object, field, bough_link_count(object, field), target, error))
            return false;
    }
    return true;
}

static bool put_in(const BoughUnpacker *unpacker, const BoughEdit *edit) {
    const BoughSetting *setting;
    for (size_t i = 0; (setting = bough_change_setting(edit->change, i)); i++)
        if (!apply(unpacker, setting, edit->object, i >= bough_list_size(&edit->change->set)))
            return bough_unpack_blame(unpacker, setting, edit->object);
    return true;
}

static bool replace_proxy(void *context, BoughLinkPlace place, BoughObject **target) {
    const BoughUnpacker *unpacker = context;
    const BoughMapEntry *entry = bough_map_find(&unpacker->meanings, *target);
    if (entry) *target = entry->pointer;
    return entry || bough_map_find(&unpacker->applied, place.holder) ||
           drop_if_lost(unpacker, place, target);
}

static bool list_applied(BoughUnpacker *unpacker, const BoughEdit *edit) {
    const BoughSetting *setting;
    for (size_t i = 0; (setting = bough_change_setting(edit->change, i)); i++)
        if (!bough_map_entry(&unpacker->applied, setting)) return false;
    return bough_note_spelling(&unpacker->spellings, edit->instance, edit->change->node,
                               edit->change->part);
}

// The field that a kept change is for would have owned what nothing else does now.
static bool adopt_strays(BoughSetting *setting, BoughError *error) {
    BoughLinks links = bough_links(setting, bough_setting_field(false));
    for (size_t i = 0, owned = 0; i < links.count; i++) {
        BoughObject *target = bough_links_at(links, i);
        if (!target) continue;
        BoughObject **owner = bough_owner_slot(target);
        if (target == bough_list_item(&setting->owned, owned))
            owned++;
        else if ((owner && *owner) || !bough_check_no_cycle(&setting->base, target, NULL))
            continue;
        else if (!bough_insert_link(setting, bough_setting_field(true), owned++, target, error))
            return false;
    }
    return true;
}

static bool warn_of_lost_clips(const BoughUnpacker *unpacker, const BoughInstance *instance) {
    for (size_t i = 0; i < bough_list_size(&instance->play); i++) {
        const BoughCue *cue = bough_list_item(&instance->play, i);
        if (bough_instance_find_clip(instance, cue->clip ? cue->clip : "", unpacker->error))
            continue;
        if (unpacker->error->kind == BOUGH_ERROR_MEMORY) return false;
        bough_unpack_warn(unpacker, cue, instance, "the entry of `play` is kept, but does nothing");
    }
    return true;
}

// Each cue becomes a layer, and finding its targets searches the parts.
static bool charge_layers(const BoughUnpacker *unpacker, const BoughInstance *instance) {
    size_t cues = bough_list_size(&instance->play);
    uint64_t count = cues * (1 + bough_list_size(&instance->parts) / 8);
    BoughCost cost = {count, count * sizeof(BoughLayer)};
    for (size_t i = 0; i < cues; i++) {
        const BoughCue *cue = bough_list_item(&instance->play, i);
        cost.bytes += bough_layer_demand(
            bough_instance_find_clip(instance, cue->clip ? cue->clip : "", NULL));
    }
    return bough_read_charge_copies(unpacker->context, cost);
}

static bool start_playing(const BoughUnpacker *unpacker, BoughObject *object) {
    BoughInstance *instance = bough_cast(BoughInstance, object);
    if (instance && instance->loaded && bough_list_size(&instance->play) &&
        !bough_weak_get(instance->mixer))
        return charge_layers(unpacker, instance) && warn_of_lost_clips(unpacker, instance) &&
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

static bool change_and_link(BoughUnpacker *unpacker) {
    BoughObject **objects = unpacker->graph.objects.items;
    size_t count = unpacker->graph.objects.count;
    for (size_t i = 0; i < count; i++)
        if (bough_is(objects[i], BOUGH_TYPE(BoughInstance)) &&
            !resolve_links(unpacker, (BoughInstance *)objects[i]))
            return false;
    for (size_t i = 0; i < unpacker->edits.count; i++) {
        BoughInstance *player = player_of(&unpacker->edits.items[i]);
        if (player) player->holds_layers = true;
        if (!list_applied(unpacker, &unpacker->edits.items[i]))
            return bough_fail_memory(unpacker->error);
    }
    for (size_t i = 0; i < unpacker->edits.count; i++)
        if (!take_away(unpacker, &unpacker->edits.items[i])) return false;
    for (size_t i = 0; unpacker->meanings.count + unpacker->lost.count && i < count; i++)
        if (!bough_is(objects[i], BOUGH_TYPE(BoughInstanceLink)) &&
            !bough_redirect_links(objects[i], replace_proxy, unpacker, unpacker->error))
            return bough_unpack_blame(unpacker, objects[i], objects[i]);
    for (size_t i = 0; i < unpacker->edits.count; i++)
        if (!put_in(unpacker, &unpacker->edits.items[i])) return false;
    for (size_t i = 0; i < count; i++) {
        BoughSetting *setting = bough_cast(BoughSetting, objects[i]);
        if (setting && !bough_map_find(&unpacker->applied, setting)
                ? !adopt_strays(setting, unpacker->error)
                : !start_playing(unpacker, objects[i]))
            return bough_unpack_blame(unpacker, objects[i], objects[i]);
    }
    // A change may have given a layer to a mixer of the source's.
    for (size_t i = 0; unpacker->linked_clips.count && i < unpacker->edits.count; i++) {
        const BoughEdit *edit = &unpacker->edits.items[i];
        BoughObject *object = edit->object;
        if (bough_is(object, BOUGH_TYPE(BoughMixer)) && !start_playing(unpacker, object))
            return false;
    }
    return true;
}

static void free_unpacker(BoughUnpacker *unpacker) {
    for (size_t i = 0; i < unpacker->edits.count; i++)
        bough_release(unpacker->edits.items[i].change);
    for (size_t i = 0; i < unpacker->graph.objects.count; i++)
        bough_release(unpacker->graph.objects.items[i]);
    for (size_t i = 0; i < unpacker->held.count; i++) {
        BoughInstance *inner = bough_cast(BoughInstance, unpacker->held.items[i]);
        if (inner) inner->holds_layers = false;
        bough_release(unpacker->held.items[i]);
    }
    for (size_t i = 0; i < unpacker->by_name.count; i++)
        bough_free((void *)unpacker->by_name.entries[i].key);
    bough_reach_free(&unpacker->graph);
    bough_free(unpacker->by_name.entries);
    bough_free(unpacker->added_to.entries);
    bough_free(unpacker->meanings.entries);
    bough_free(unpacker->lost.entries);
    bough_free(unpacker->applied.entries);
    bough_free(unpacker->spellings.items);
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
    BoughUnpacker unpacker = {&caching,        context->error,
                              lines,           bough_cast(BoughScene, top),
                              options.sources, .graph.sharing = true};
    bool ok = (options.sources || bough_fail_memory(context->error)) &&
              place_embedded(&unpacker, top) && list_graph(&unpacker, top) &&
              bough_expand_instances(&unpacker) && change_and_link(&unpacker) &&
              bough_read_charge_demands(context, unpacker.held.items, unpacker.copy_count) &&
              (bough_keep_spellings(&unpacker.spellings) || bough_fail_memory(context->error));
    free_unpacker(&unpacker);
    bough_source_cache_free(own);
    return ok;
}
