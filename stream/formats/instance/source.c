// A source: a scene as it was read, its parts, and which of those each instance needs a copy of.
#include "instance_internal.h"

#include "../../../controllers/path.h"
#include "../../../object/names_internal.h"

static void free_tables(BoughSourceTables *tables) {
    if (!tables) return;
    for (size_t i = 0; i < tables->count; i++) bough_release(tables->parts[i].object);
    for (size_t i = 0; i < tables->names.count; i++) bough_free(tables->names.items[i].name);
    bough_free(tables->parts);
    bough_free(tables->numbers.entries);
    bough_free(tables->edges.items);
    bough_free(tables->names.items);
    bough_free(tables->copied);
    bough_reach_free(&tables->originals);
    bough_free(tables);
}

static void finalize(BoughObject *object) {
    BoughSource *source = (BoughSource *)object;
    free_tables(source->tables);
    bough_free(source->path);
    bough_files_read_free(&source->files);
}

static bool validate(BoughObject *object, BoughError *error) {
    const BoughSource *source = (const BoughSource *)object;
    if (!source->scene || !source->scene->root ||
        bough_weak_target(bough_list_item(&source->parts, 0)) != &source->scene->root->base.base)
        return bough_fail(error, BOUGH_ERROR_INVALID, "its first part must be its scene's root");
    if (bough_array_rows(source->sums) != bough_list_size(&source->parts) + 1)
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "sums needs a row for each part, and one more");
    return true;
}

BOUGH_DEFINE_TYPE(
    BoughSource, BoughObject, .flags = BOUGH_TYPE_ADDED | BOUGH_TYPE_RESOURCE,
    .help = "A scene file that Instances show, as it was read", .validate = validate,
    .finalize = finalize,
    BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughSource, scene, LINK, BoughScene,
                                  .help = "What the file held"),
                 BOUGH_LINK_FIELD(BoughSource, parts, WEAK_LIST, BoughObject,
                                  .help = "All that its root owned"),
                 BOUGH_ARRAY_FIELD(
                     BoughSource, sums, UINT, 2,
                     .help = "CRC-32s of each part's values and links, and then of the clips'"),
                 BOUGH_FIELD(BoughSource, file_sum, .flags = BOUGH_FIELD_FIXED,
                             .help = "The CRC-32 of the file")));

BoughSource *bough_source_new(BoughScene *scene, BoughError *error) {
    BoughSource *source = bough_new(BoughSource);
    BoughReach parts = {.sharing = true};
    bool ok = source && bough_set_link(source, "scene", scene, NULL) &&
              bough_reach(&parts, &scene->root->base.base, NULL, NULL);
    for (size_t i = 0; ok && i < parts.objects.count; i++)
        ok = bough_append_link_quietly(source, &BoughSource_type.fields[1], parts.objects.items[i],
                                       NULL);
    bough_reach_free(&parts);
    if (ok && (source->sums = bough_source_sums(source))) return source;
    bough_release(source);
    bough_fail_memory(error);
    return NULL;
}

// A path's table belongs to the track, which instances share; the rest goes to its target.
uint64_t bough_source_clips_demand(BoughSource *source) {
    if (!source->scene) return 0;
    if (source->clips_demand) return source->clips_demand - 1;
    uint64_t bytes = 1;
    for (size_t i = 0; i < bough_list_size(&source->scene->clips); i++) {
        const BoughClip *clip = bough_cast(BoughClip, bough_list_item(&source->scene->clips, i));
        if (clip) bytes = bough_capped_sum(bytes, bough_object_demand(&clip->base.base));
        for (size_t k = 0; clip && k < bough_list_size(&clip->tracks); k++) {
            const BoughObject *track = bough_list_item(&clip->tracks, k);
            if (!bough_is(track, BOUGH_TYPE(BoughPathController)))
                bytes = bough_capped_sum(bytes, bough_object_demand(track));
        }
    }
    source->clips_demand = bytes;
    return bytes - 1;
}

uint32_t bough_part_number(const BoughSourceTables *tables, const void *object) {
    const BoughMapEntry *entry = object ? bough_map_find(&tables->numbers, object) : NULL;
    return entry ? (uint32_t)entry->number : BOUGH_NO_PART;
}

// The tables hold the parts, so one that the scene does not own could close a cycle.
static bool list_parts(BoughSourceTables *tables, const BoughSource *source,
                       const BoughReach *owned) {
    BoughLinks parts = bough_links(source, &BoughSource_type.fields[1]);
    if (!(tables->parts = bough_allocate(parts.count + 1, sizeof *tables->parts)) ||
        !(tables->copied = bough_allocate(parts.count + 1, sizeof *tables->copied)) ||
        !bough_map_reserve(&tables->numbers, parts.count + 1))
        return false;
    for (; tables->count < parts.count; tables->count++) {
        BoughObject *object = bough_links_at(parts, tables->count);
        if (!object || !bough_map_find(&owned->positions, object) ||
            bough_part_number(tables, object) != BOUGH_NO_PART)
            object = NULL;
        tables->parts[tables->count] = (BoughPart){bough_retain(object), .home = BOUGH_NO_PART};
        if (object) bough_map_entry(&tables->numbers, object)->number = tables->count;
    }
    return true;
}

// A node's home is its parent, and any other part's is its first holder. Homes come before their
// parts, so the way home ends.
static bool add_edge(BoughSourceTables *tables, uint32_t holder, const BoughField *field,
                     size_t position, uint32_t number) {
    BoughPart *part = &tables->parts[number];
    if (!BOUGH_PUSH(tables->edges, (BoughPartEdge){holder, part->first_edge})) return false;
    part->first_edge = (uint32_t)tables->edges.count;
    if (holder < number && (part->home == BOUGH_NO_PART || field->flags & BOUGH_FIELD_SOLE)) {
        part->home = holder;
        part->field = field;
        part->position = (uint32_t)position;
    }
    return true;
}

static bool list_edges(BoughSourceTables *tables, uint32_t holder) {
    const BoughObject *object = tables->parts[holder].object;
    BoughFieldSet fields = bough_counted_fields(object);
    for (size_t f = 0; f < fields.count; f++) {
        BoughLinks links = bough_links(object, fields.items[f]);
        for (size_t i = 0; i < links.count; i++) {
            uint32_t number = bough_part_number(tables, links.items[i]);
            if (number != BOUGH_NO_PART && !add_edge(tables, holder, fields.items[f], i, number))
                return false;
        }
    }
    return true;
}

// What a weak link leads to may be driven, or is a place; and what has such a link must have it to
// the instance's own.
static void mark_weak_ends(BoughSourceTables *tables, const BoughObject *object) {
    BoughFieldSet fields = bough_weak_fields(object);
    uint32_t own = bough_part_number(tables, object);
    for (size_t f = 0; f < fields.count; f++) {
        BoughLinks links = bough_links(object, fields.items[f]);
        for (size_t i = 0; i < links.count; i++) {
            uint32_t target = bough_part_number(tables, bough_links_at(links, i));
            if (target == BOUGH_NO_PART) continue;
            tables->copied[target] = true;
            if (own != BOUGH_NO_PART) tables->copied[own] = true;
        }
    }
}

static void mark_overwritten(BoughSourceTables *tables, const BoughObject *object) {
    const BoughTypeLayout *layout = &object->type->runtime->layout;
    if (!layout->overwrites) return;
    uint32_t part = bough_part_number(tables, layout->overwrites(object));
    if (part != BOUGH_NO_PART) tables->copied[part] = true;
}

static bool choose_copied(BoughSourceTables *tables, const BoughReach *owned) {
    for (size_t i = 0; i < owned->objects.count; i++) {
        mark_weak_ends(tables, owned->objects.items[i]);
        mark_overwritten(tables, owned->objects.items[i]);
    }
    for (size_t i = 0; i < tables->count; i++)
        tables->copied[i] |= bough_is(tables->parts[i].object, BOUGH_TYPE(BoughNode)) ||
                             bough_is(tables->parts[i].object, BOUGH_TYPE(BoughController));
    return bough_mark_holders(tables, tables->copied, true) &&
           bough_list_marked(tables, tables->copied, &tables->originals);
}

const BoughSourceTables *bough_source_tables(BoughSource *source) {
    if (source->tables) return source->tables;
    BoughSourceTables *tables = bough_allocate(1, sizeof *tables);
    BoughReach owned = {.sharing = true};
    bool ok = tables && bough_reach(&owned, &source->scene->base, NULL, NULL) &&
              list_parts(tables, source, &owned);
    for (uint32_t i = 0; ok && i < tables->count; i++)
        ok = !tables->parts[i].object || list_edges(tables, i);
    ok = ok && choose_copied(tables, &owned) && bough_index_names(tables);
    bough_reach_free(&owned);
    if (ok) {
        tables->cost =
            bough_cost_of_copies(tables->originals.objects.items, tables->originals.objects.count);
        return source->tables = tables;
    }
    free_tables(tables);
    return NULL;
}

typedef struct Marking {
    bool *marked;
    uint32_t *waiting; // has room for every part
    size_t count;
} Marking;

static void mark(Marking *marking, uint32_t part) {
    if (part == BOUGH_NO_PART || marking->marked[part]) return;
    marking->marked[part] = true;
    marking->waiting[marking->count++] = part;
}

static void mark_own(Marking *marking, const BoughSourceTables *tables, const BoughObject *holder) {
    BoughFieldSet fields = bough_counted_fields(holder);
    for (size_t f = 0; f < fields.count; f++) {
        BoughLinks links = bough_links(holder, fields.items[f]);
        for (size_t i = 0; i < links.count; i++)
            if (!bough_links_at(links, i)->type->runtime->resource)
                mark(marking, bough_part_number(tables, links.items[i]));
    }
}

bool bough_mark_holders(const BoughSourceTables *tables, bool *marked, bool with_own) {
    Marking marking = {marked, bough_allocate(tables->count + 1, sizeof(uint32_t)), 0};
    if (!marking.waiting) return false;
    for (uint32_t i = 0; i < tables->count; i++)
        if (marked[i]) marking.waiting[marking.count++] = i;
    while (marking.count) {
        const BoughPart *part = &tables->parts[marking.waiting[--marking.count]];
        for (uint32_t edge = part->first_edge; edge; edge = tables->edges.items[edge - 1].next)
            mark(&marking, tables->edges.items[edge - 1].holder);
        if (with_own && part->object) mark_own(&marking, tables, part->object);
    }
    bough_free(marking.waiting);
    return true;
}

bool bough_list_marked(const BoughSourceTables *tables, const bool *marked, BoughReach *list) {
    for (size_t i = 0; i < tables->count; i++) {
        BoughObject *object = tables->parts[i].object;
        if (!marked[i] || !object) continue;
        BoughMapEntry *entry = bough_map_entry(&list->positions, object);
        if (!entry || !BOUGH_PUSH(list->objects, object)) return false;
        entry->number = list->objects.count;
    }
    return true;
}
