// Packing: makes a copy of a graph in which each instance has its changes in place of its source.
//
// A shared part that has been edited is no longer the source's. It is copied, and so is saved once
// like any object of the graph's own, with changes that link to it.
#include "instance_internal.h"

#include "../../../controllers/mixer/mixer_internal.h"

#include <stdio.h>

// An instance that is no part of another.
typedef struct Outer {
    BoughInstance *original, *copy;
    size_t survey;
    BoughSpellings spellings;
} Outer;

// Where an object is in a packed instance.
typedef struct Address {
    size_t outer;
    uint32_t part;
    bool original;
    const BoughSource *clips; // unless NULL, it is the clip of this index in that source
    size_t clip;
} Address;

// A number in `shared` for what is neither copied nor has an address.
#define KEPT_WHOLE SIZE_MAX

typedef struct Packer {
    const BoughPacking *packing;
    BoughError *error;
    const BoughScene *scene; // or NULL
    BOUGH_VECTOR(BoughSurvey) surveys;
    BOUGH_VECTOR(Outer) outers;
    BOUGH_VECTOR(Address) addresses;
    BoughMap survey_numbers; // from a source; like the next two, to an index plus one
    BoughMap shared;         // from a source's object to its address
    BoughMap own;            // from an instance's part, in the copy, to its address
    BoughReach originals;
    BoughObject **copies; // counted; parallel to those
    BoughMap copied;      // from each of those to its original
    const Outer *current; // the one that the links in hand most likely belong to
} Packer;

static bool put(Packer *packer, BoughMap *map, const void *key, size_t number) {
    BoughMapEntry *entry = bough_map_entry(map, key);
    if (entry) entry->number = number;
    return entry || bough_fail_memory(packer->error);
}

static size_t number_in(const BoughMap *map, const void *key) {
    const BoughMapEntry *entry = bough_map_find(map, key);
    return entry ? entry->number : 0;
}

static bool put_address(Packer *packer, BoughMap *map, const void *key, Address address) {
    return (BOUGH_PUSH(packer->addresses, address) || bough_fail_memory(packer->error)) &&
           put(packer, map, key, packer->addresses.count);
}

static bool add_outer(Packer *packer, BoughInstance *instance) {
    size_t number = number_in(&packer->survey_numbers, instance->loaded);
    if (!number) {
        if (!BOUGH_PUSH(packer->surveys,
                        (BoughSurvey){.source = instance->loaded, .path = instance->source}))
            return bough_fail_memory(packer->error);
        BoughSurvey *survey = &packer->surveys.items[(number = packer->surveys.count) - 1];
        if (!put(packer, &packer->survey_numbers, instance->loaded, number) ||
            !bough_survey_source(survey, packer->packing, packer->error))
            return false;
    }
    return bough_survey_instance(&packer->surveys.items[number - 1], instance, packer->error) &&
           (BOUGH_PUSH(packer->outers, (Outer){instance, .survey = number - 1}) ||
            bough_fail_memory(packer->error));
}

static bool find_outers(Packer *packer, BoughObject *top) {
    BoughReach all = {.sharing = true};
    BoughMap inner = {0};
    bool ok = bough_reach(&all, top, NULL, NULL) || bough_fail_memory(packer->error);
    for (size_t i = 0; ok && i < all.objects.count; i++) {
        const BoughInstance *instance = bough_cast(BoughInstance, all.objects.items[i]);
        for (uint32_t p = 0; ok && instance && p < bough_list_size(&instance->parts); p++)
            if (bough_is(bough_instance_copy(instance, p), BOUGH_TYPE(BoughInstance)))
                ok = put(packer, &inner, bough_instance_copy(instance, p), 1);
    }
    for (size_t i = 0; ok && i < all.objects.count; i++) {
        BoughInstance *instance = bough_cast(BoughInstance, all.objects.items[i]);
        if (instance && instance->loaded && !number_in(&inner, instance))
            ok = add_outer(packer, instance);
    }
    bough_reach_free(&all);
    bough_free(inner.entries);
    return ok;
}

static bool share_clips(Packer *packer, const BoughSource *source, Address address) {
    address.clips = source;
    for (; address.clip < bough_list_size(&source->scene->clips); address.clip++) {
        const void *clip = bough_list_item(&source->scene->clips, address.clip);
        if (!number_in(&packer->shared, clip) &&
            !put_address(packer, &packer->shared, clip, address))
            return false;
    }
    return true;
}

static bool share_source(Packer *packer, size_t outer) {
    const BoughSurvey *survey = &packer->surveys.items[packer->outers.items[outer].survey];
    const BoughSourceTables *tables = survey->source->tables;
    if (number_in(&packer->shared, tables->parts[0].object)) return true;
    bool ok = share_clips(packer, survey->source, (Address){.outer = outer});
    for (uint32_t i = 0; ok && i < tables->count; i++) {
        BoughObject *object = tables->parts[i].object;
        const BoughInstance *inner = bough_cast(BoughInstance, object);
        Address address = {outer, i, .original = true};
        if (!object || (survey->foreign[i] && !tables->copied[i])) continue;
        ok = (number_in(&packer->shared, object) ||
              put_address(packer, &packer->shared, object, address)) &&
             (!inner || !inner->loaded || share_clips(packer, inner->loaded, address));
    }
    return ok;
}

// Two sources may have a part in common, through an instance in one of them.
static bool withhold(Packer *packer, const BoughSurvey *survey) {
    const BoughSourceTables *tables = survey->source->tables;
    BoughReach whole = {0};
    bool ok = !survey->fault || bough_reach(&whole, &survey->source->base, NULL, NULL) ||
              bough_fail_memory(packer->error);
    for (size_t i = 0; ok && i < whole.objects.count; i++)
        ok = put(packer, &packer->shared, whole.objects.items[i], KEPT_WHOLE);
    bough_reach_free(&whole);
    for (size_t i = 0; ok && !survey->fault && i < tables->count; i++) {
        const void *object = tables->parts[i].object;
        if (object && survey->foreign[i] && !tables->copied[i] &&
            number_in(&packer->shared, object) != KEPT_WHOLE)
            ok = put(packer, &packer->shared, object, 0);
    }
    return ok;
}

static bool is_packed(const Packer *packer, const Outer *outer) {
    return !packer->surveys.items[outer->survey].fault;
}

static bool break_rings(Packer *packer) {
    const Outer *outers = packer->outers.items;
    size_t count = packer->outers.count, member = 0;
    BoughInstance **packed = bough_allocate(count + 1, sizeof *packed);
    bool ok = packed != NULL;
    while (ok && member < count) {
        for (size_t i = 0; i < count; i++)
            packed[i] = is_packed(packer, &outers[i]) ? outers[i].original : NULL;
        if ((ok = bough_find_ring(packed, count, &member)) && member < count)
            packer->surveys.items[outers[member].survey].fault =
                "an instance has been put below a node that was moved out of it";
    }
    bough_free(packed);
    return ok || bough_fail_memory(packer->error);
}

static bool choose_shared(Packer *packer) {
    for (size_t i = 0; i < packer->outers.count; i++)
        if (is_packed(packer, &packer->outers.items[i]) && !share_source(packer, i)) return false;
    for (size_t i = 0; i < packer->surveys.count; i++) {
        const BoughSurvey *survey = &packer->surveys.items[i];
        if (survey->fault)
            packer->packing->warn(packer->packing->context, survey->path, survey->fault);
        if (!withhold(packer, survey)) return false;
    }
    return true;
}

static bool is_shared(const BoughObject *object, void *context) {
    return number_in(&((const Packer *)context)->shared, object) != 0;
}

static bool copy_graph(Packer *packer, BoughObject *top) {
    if (!bough_reach(&packer->originals, top, is_shared, packer))
        return bough_fail_memory(packer->error);
    BoughObject **copies = bough_allocate(packer->originals.objects.count, sizeof *copies);
    if (!copies || !bough_clone_listed(&packer->originals, copies)) {
        bough_free(copies);
        return bough_fail_memory(packer->error);
    }
    packer->copies = copies;
    size_t count = packer->originals.objects.count;
    if (!bough_map_reserve(&packer->copied, count)) return bough_fail_memory(packer->error);
    for (size_t i = 0; i < count; i++)
        bough_map_entry(&packer->copied, copies[i])->pointer = packer->originals.objects.items[i];
    return true;
}

static bool is_in_copy(const void *context, const BoughObject *object) {
    const Packer *packer = context;
    return bough_map_find(&packer->copied, object) || number_in(&packer->shared, object);
}

// A part that has been moved out of what is being saved counts as gone.
static bool forget_outside(Packer *packer, const Outer *outer) {
    for (uint32_t i = 0; i < bough_list_size(&outer->original->parts); i++) {
        const BoughObject *part = bough_instance_copy(outer->original, i);
        if (part && !number_in(&packer->originals.positions, part) &&
            !(bough_list_insert(outer->copy, "parts", i + 1, NULL, packer->error) &&
              bough_list_remove(outer->copy, "parts", i, packer->error)))
            return false;
    }
    return true;
}

static bool put_back_lost_links(const Packer *packer, const Outer *outer) {
    for (size_t i = bough_list_size(&outer->original->links); i--;) {
        const BoughInstanceLink *original = bough_list_item(&outer->original->links, i);
        BoughInstanceLink *link = bough_list_item(&outer->copy->links, i);
        const void *holder = bough_weak_get(original->holder);
        if ((holder && number_in(&packer->originals.positions, holder) &&
             !bough_put_back_lost_link(link, packer->error)) ||
            (!link->proxy && !bough_list_remove(outer->copy, "links", i, packer->error)))
            return false;
    }
    return true;
}

static bool list_own_parts(Packer *packer, size_t number) {
    Outer *outer = &packer->outers.items[number];
    size_t place = number_in(&packer->originals.positions, outer->original);
    if (!place || !is_packed(packer, outer)) return true;
    outer->copy = (BoughInstance *)packer->copies[place - 1];
    if (!bough_take_spellings(&outer->spellings, outer->copy))
        return bough_fail_memory(packer->error);
    if (!forget_outside(packer, outer) || !put_back_lost_links(packer, outer)) return false;
    for (uint32_t i = 0; i < bough_list_size(&outer->copy->parts); i++) {
        const BoughObject *part = bough_instance_copy(outer->copy, i);
        if (part &&
            !put_address(packer, &packer->own, part, (Address){number, i, .original = false}))
            return false;
    }
    return true;
}

static bool name_clip(BoughInstanceLink *link, Address address, BoughError *error) {
    const BoughScene *scene = address.clips->scene;
    const void *clip = bough_list_item(&scene->clips, address.clip);
    char number[24];
    snprintf(number, sizeof number, "%zu", address.clip);
    bool by_name =
        *bough_name(clip) && bough_scene_find_clip(scene, bough_name(clip), NULL) == clip;
    return bough_set_text(link, "clip", by_name ? bough_name(clip) : number, error);
}

// A shared part is best named through the instance that links to it.
static Address settle(const Packer *packer, Address address) {
    const Outer *outer = &packer->outers.items[address.outer];
    if (!address.original && !address.clips) return address;
    if (packer->current && packer->current->survey == outer->survey) outer = packer->current;
    address.outer = (size_t)(outer - packer->outers.items);
    address.original &= address.clips ? address.part == 0
                                      : outer->original->loaded->tables->copied[address.part] ||
                                            bough_instance_copy(outer->original, address.part);
    return address;
}

static bool give_proxy(void *context, BoughLinkPlace place, BoughObject **target) {
    Packer *packer = context;
    size_t number = number_in(&packer->own, *target);
    if (!number) number = number_in(&packer->shared, *target);
    if (!number || number == KEPT_WHOLE) return true;
    Address address = settle(packer, packer->addresses.items[number - 1]);
    const Outer *outer = &packer->outers.items[address.outer];
    if (!outer->copy) return true;
    // A kept change holds the parts that it links to only to keep them alive.
    if (place.field == bough_setting_field(true) &&
        bough_link_count(place.holder, bough_setting_field(false))) {
        *target = NULL;
        return true;
    }
    BoughError *error = packer->error;
    BoughInstanceLink *link = bough_object_new(BOUGH_TYPE(BoughInstanceLink), error);
    BoughObject *proxy = link ? bough_instantiate((*target)->type) : NULL;
    if (link) link->original = address.original;
    bool ok = link && (proxy || bough_fail_memory(error)) &&
              bough_set_link(link, "proxy", proxy, error) &&
              bough_address_part(outer->original->loaded->tables, &outer->spellings, address.part,
                                 link, error) &&
              (!address.clips || name_clip(link, address, error)) &&
              bough_append_link_quietly(outer->copy, bough_instancing.links, link, error);
    bough_release(proxy);
    bough_release(link);
    *target = proxy;
    return ok;
}

// Unpacking fills in the axes of the scene, for an instance that no change adds.
static void leave_out_axes(const Packer *packer, const Outer *outer) {
    const BoughNode *above = &outer->copy->base;
    while (above->parent && !number_in(&packer->own, above)) above = above->parent;
    const BoughScene *top = bough_cast(BoughScene, packer->copies[0]);
    bool may_be_added = (const void *)above != (top ? (const void *)top->root : packer->copies[0]);
    BoughUp up = packer->scene ? packer->scene->up : BOUGH_UP_Y;
    float unit = packer->scene ? packer->scene->unit : 1;
    bool alike = true;
    for (size_t i = 0; may_be_added && alike && i < packer->surveys.count; i++)
        alike = packer->surveys.items[i].source->scene->up == up &&
                packer->surveys.items[i].source->scene->unit == unit;
    if (alike && outer->copy->up == up + 1) outer->copy->up = 0;
    if (alike && outer->copy->unit == unit) outer->copy->unit = NAN;
}

static bool strip(Packer *packer, Outer *outer) {
    BoughInstance *instance = outer->copy;
    BoughError *error = packer->error;
    BoughSurroundings graph = {outer->original->base.appearance != NULL, is_in_copy, packer};
    if (!bough_drop_cue_mixer(instance, error) ||
        !bough_list_changes(instance, &outer->spellings, graph, error))
        return false;
    leave_out_axes(packer, outer);
    instance->length_scale = 1;
    bough_node_detach(bough_node_child(&instance->base, 0));
    bough_weak_list_clear(&instance->parts);
    return bough_set_link(instance, "loaded", NULL, error);
}

static bool redirect_holder(Packer *packer, BoughObject *holder) {
    BoughLayer *layer = bough_cast(BoughLayer, holder);
    size_t clip = layer && layer->clip ? number_in(&packer->shared, layer->clip) : 0;
    if (clip && clip != KEPT_WHOLE) bough_layer_drop_targets(layer); // unpacking makes them again
    return bough_redirect_links(holder, give_proxy, packer, packer->error);
}

static bool redirect_changes(Packer *packer, const Outer *outer) {
    packer->current = outer;
    const BoughChange *change;
    BoughSetting *setting;
    for (size_t i = 0; (change = bough_list_item(&outer->copy->changes, i)); i++)
        for (size_t j = 0; (setting = bough_change_setting(change, j)); j++)
            if (!redirect_holder(packer, &setting->base)) return false;
    packer->current = NULL;
    return true;
}

static bool is_not_saved(const BoughObject *object, void *context) {
    return is_shared(object, context) || number_in(&((const Packer *)context)->own, object);
}

static bool pack_copy(Packer *packer) {
    size_t count = packer->originals.objects.count;
    for (size_t i = 0; i < packer->outers.count; i++)
        if (!list_own_parts(packer, i)) return false;
    if (packer->own.count) bough_put_at_rest(packer->copies, count);
    Outer *outers = packer->outers.items;
    for (size_t i = 0; i < packer->outers.count; i++)
        if (outers[i].copy && !strip(packer, &outers[i])) return false;
    for (size_t i = 0; i < packer->outers.count; i++)
        if (outers[i].copy && !redirect_changes(packer, &outers[i])) return false;
    BoughReach left = {.sharing = true};
    bool ok = bough_reach(&left, packer->copies[0], is_not_saved, packer) ||
              bough_fail_memory(packer->error);
    for (size_t i = 0, next = 0; ok && i < left.objects.count; i++) {
        while (next < packer->outers.count && !outers[next].copy) next++;
        if (next < packer->outers.count && (void *)outers[next].copy == left.objects.items[i])
            packer->current = &outers[next++];
        ok = redirect_holder(packer, left.objects.items[i]);
    }
    bough_reach_free(&left);
    return ok;
}

BoughObject *bough_pack(BoughObject *top, const BoughPacking *packing, BoughError *error) {
    Packer packer = {packing, error, bough_cast(BoughScene, top), .originals.sharing = true};
    bool ok = find_outers(&packer, top) && break_rings(&packer) && choose_shared(&packer) &&
              copy_graph(&packer, top) && pack_copy(&packer);
    BoughObject *packed = ok ? bough_retain(packer.copies[0]) : NULL;
    for (size_t i = 0; packer.copies && i < packer.originals.objects.count; i++)
        bough_release(packer.copies[i]);
    for (size_t i = 0; i < packer.surveys.count; i++) {
        bough_free(packer.surveys.items[i].unsound);
        bough_free(packer.surveys.items[i].foreign);
    }
    for (size_t i = 0; i < packer.outers.count; i++)
        bough_spellings_free(&packer.outers.items[i].spellings);
    bough_free(packer.copies);
    bough_free(packer.surveys.items);
    bough_free(packer.outers.items);
    bough_free(packer.addresses.items);
    bough_free(packer.survey_numbers.entries);
    bough_free(packer.shared.entries);
    bough_free(packer.own.entries);
    if (packing->originals)
        *packing->originals = packer.copied;
    else
        bough_free(packer.copied.entries);
    bough_reach_free(&packer.originals);
    return packed;
}
