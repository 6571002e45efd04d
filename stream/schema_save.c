// Works out the schema of a graph being saved. Objects from several files may have foreign types
// of one name, or amendments of one type; the file gets one type with the fields of them all.
#include "schema_internal.h"

#include "../object/containers/map_internal.h"
#include "../object/containers/vector_internal.h"
#include "../object/foreign_internal.h"
#include "../object/text.h"

#include <string.h>

static bool refuse(BoughSaveSchema *schema, const BoughSavedType *saved, const char *about,
                   const char *name) {
    return bough_fail(schema->context->error, BOUGH_ERROR_UNSUPPORTED,
                      "objects from different files disagree about %s%s of the type %s", about,
                      name, saved->name);
}

static bool check_name(BoughSaveSchema *schema, const char *name) {
    char shown[BOUGH_LONGEST_NAME + 1];
    return (*name && strcmp(bough_printable(shown, sizeof shown, name), name) == 0) ||
           bough_fail(schema->context->error, BOUGH_ERROR_UNSUPPORTED,
                      "the name '%s' is not 1 to %d bytes of printable UTF-8", name,
                      BOUGH_LONGEST_NAME);
}

static bool check_limit(BoughSaveSchema *schema, size_t count, int limit, const char *owner,
                        const char *things) {
    return count <= (size_t)limit ||
           bough_fail(schema->context->error, BOUGH_ERROR_LIMIT,
                      "%s has more %s than the limit of %d", owner, things, limit);
}

static bool add_choices(BoughSaveSchema *schema, BoughSavedField *saved, const char *const *names) {
    for (; names && *names; names++) {
        size_t count = saved->choices.count;
        if (count && bough_choice_named(saved->choices.items, *names) != UINT32_MAX) continue;
        if (!check_name(schema, *names) ||
            !check_limit(schema, count + 1, BOUGH_MOST_CHOICES, saved->field->name, "choices"))
            return false;
        if (!BOUGH_RESERVE(saved->choices, count + 2))
            return bough_fail_memory(schema->context->error);
        saved->choices.items[count] = *names;
        saved->choices.items[++saved->choices.count] = NULL;
    }
    return true;
}

static bool add_field(BoughSaveSchema *schema, BoughSavedType *saved, BoughSavedField added) {
    const BoughField *field = added.field;
    for (size_t i = 0; i < saved->fields.count; i++) {
        const BoughField *other = saved->fields.items[i].field;
        if (strcmp(other->name, field->name) != 0) continue;
        if (other->kind != field->kind || other->element != field->element ||
            other->width != field->width)
            return refuse(schema, saved, "the field ", field->name);
        return add_choices(schema, &saved->fields.items[i], field->choices);
    }
    return check_name(schema, field->name) &&
           check_limit(schema, saved->fields.count + 1, BOUGH_MOST_FIELDS, saved->name, "fields") &&
           (BOUGH_PUSH(saved->fields, added) || bough_fail_memory(schema->context->error)) &&
           add_choices(schema, &saved->fields.items[saved->fields.count - 1], field->choices);
}

// Its choices join those of the field that it stands in for, which `saved` or an ancestor has.
static bool add_stand_in(BoughSaveSchema *schema, const BoughSavedType *saved,
                         const BoughType *type, const BoughField *stand_in) {
    for (; saved; saved = saved->parent) {
        for (size_t i = 0; i < saved->fields.count; i++) {
            BoughSavedField *real = &saved->fields.items[i];
            if (!real->choices.count || bough_stand_in_for(type, real->field) != stand_in) continue;
            real->built_in = false;
            return add_choices(schema, real, stand_in->choices + 1);
        }
    }
    return true;
}

static BoughSavedType *type_named(BoughSaveSchema *schema, const BoughType *type,
                                  BoughSavedType *parent) {
    const char *name = bough_type_file_name(type);
    bool built_in = type->runtime->origin != BOUGH_ORIGIN_PROGRAM;
    BoughDictionaryEntry *entry = bough_dictionary_entry(&schema->by_name, name, strlen(name));
    BoughSavedType *saved = entry ? entry->pointer : NULL;
    if (saved && saved->built_in != built_in) {
        refuse(schema, saved, "the meaning", "");
        return NULL;
    }
    if (saved) {
        if (saved->parent == parent && saved->version == type->version) return saved;
        refuse(schema, saved, saved->parent == parent ? "the version" : "the parent", "");
        return NULL;
    }
    if (!check_name(schema, name)) return NULL;
    saved = entry ? bough_allocate(1, sizeof *saved) : NULL;
    if (!saved || !BOUGH_PUSH(schema->types, saved)) {
        bough_free(saved);
        bough_fail_memory(schema->context->error);
        return NULL;
    }
    *saved = (BoughSavedType){
        .name = name, .parent = parent, .version = type->version, .built_in = built_in};
    return entry->pointer = saved;
}

// Adds what `type` itself declares. Returns the saved type of its objects.
static BoughSavedType *enter_one(BoughSaveSchema *schema, const BoughType *type,
                                 BoughSavedType *parent) {
    const BoughForeignRecord *foreign = bough_foreign_record(type);
    const BoughType *amended = foreign ? foreign->amends : NULL;
    const BoughMapEntry *entry = amended ? bough_map_find(&schema->entered, amended) : NULL;
    BoughSavedType *saved = entry ? entry->pointer : type_named(schema, type, parent);
    if (!saved) return NULL;
    if (type->version > saved->version) saved->version = type->version;
    for (size_t i = 0; i < type->field_count; i++) {
        const BoughField *field = &type->fields[i];
        BoughSavedField added = {.field = field,
                                 .initial = bough_default_value(type, field),
                                 .built_in = saved->built_in && !foreign};
        if (bough_kind_is_link(field->kind))
            added.target = foreign ? foreign->target_names[i] : bough_type_file_name(field->target);
        if (!(field->flags & BOUGH_FIELD_STAND_IN ? add_stand_in(schema, parent, type, field)
                                                  : add_field(schema, saved, added)))
            return NULL;
    }
    return amended ? parent : saved;
}

static BoughSavedType *enter(BoughSaveSchema *schema, const BoughType *type) {
    const BoughMapEntry *known = bough_map_find(&schema->entered, type);
    if (known) return known->pointer;
    BoughSavedType *saved = NULL;
    for (size_t i = 0; i <= type->runtime->depth; i++) {
        const BoughType *each = type->runtime->lineage[i];
        known = bough_map_find(&schema->entered, each);
        saved = known ? known->pointer : enter_one(schema, each, saved);
        if (!saved) return NULL;
        BoughMapEntry *entry = bough_map_entry(&schema->entered, each);
        if (!entry) {
            bough_fail_memory(schema->context->error);
            return NULL;
        }
        entry->pointer = saved;
    }
    return saved;
}

bool bough_save_schema_start(BoughSaveSchema *schema, BoughWriteContext *context,
                             BoughObject *top) {
    *schema = (BoughSaveSchema){.context = context};
    if (!bough_foreign_types_exist()) return true;
    // A foreign type can add fields to others, so all must be known before the first is written.
    BoughReach reach = {0};
    bool ok = bough_reach(&reach, top, NULL, NULL) || bough_fail_memory(context->error);
    for (size_t i = 0; ok && i < reach.objects.count; i++)
        ok = enter(schema, reach.objects.items[i]->type);
    bough_reach_free(&reach);
    return ok;
}

typedef struct Flattened {
    const BoughSavedField *fields[BOUGH_MOST_FIELDS];
    size_t count;
} Flattened;

static bool flatten_one(BoughSaveSchema *schema, const BoughSavedType *saved, Flattened *all) {
    if (!check_limit(schema, all->count + saved->fields.count, BOUGH_MOST_FIELDS, saved->name,
                     "fields"))
        return false;
    for (size_t i = 0, inherited = all->count; i < saved->fields.count; i++) {
        const char *name = saved->fields.items[i].field->name;
        for (size_t j = 0; j < inherited; j++)
            if (strcmp(all->fields[j]->field->name, name) == 0)
                return refuse(schema, saved, "the field ", name);
        all->fields[all->count++] = &saved->fields.items[i];
    }
    return true;
}

// Lists the type's fields, ancestors' first, and numbers those of its line that are new.
static bool flatten(BoughSaveSchema *schema, BoughSavedType *saved, Flattened *all) {
    BoughSavedType *line[BOUGH_MOST_ANCESTORS + 1];
    size_t count = 0;
    for (BoughSavedType *each = saved; each; each = each->parent) {
        if (!check_limit(schema, count, BOUGH_MOST_ANCESTORS, saved->name, "ancestors"))
            return false;
        line[count++] = each;
    }
    all->count = 0;
    while (count--) {
        if (!flatten_one(schema, line[count], all)) return false;
        if (line[count]->number) continue;
        if (!BOUGH_PUSH(schema->numbered, line[count]))
            return bough_fail_memory(schema->context->error);
        line[count]->number = schema->numbered.count;
    }
    return check_limit(schema, schema->numbered.count, BOUGH_MOST_TYPES, "the graph", "types");
}

// Of the name of an object that has no cold part, as bough_step_value finds it.
static size_t name_offset(BoughParts parts) {
    return parts == BOUGH_PARTS_NAME
               ? offsetof(BoughObject, extra)
               : offsetof(BoughWeak, name) + BOUGH_EXTRA_COLD - BOUGH_EXTRA_WEAK;
}

static BoughSteps list_steps(BoughStep **next, const BoughType *type, const Flattened *all,
                             BoughParts parts, bool counted_only) {
    BoughSteps steps = {.first = *next};
    for (size_t i = 0; i < all->count; i++) {
        const char *name = all->fields[i]->field->name;
        const BoughField *field = bough_field_for_file_name(type, name);
        if (!field || strcmp(field->name, name) != 0 || field->flags & BOUGH_FIELD_STAND_IN)
            continue;
        bool lone_name = field->flags & BOUGH_FIELD_NAME &&
                         (parts == BOUGH_PARTS_NAME || parts == BOUGH_PARTS_WEAK);
        bool cold = field->flags & BOUGH_FIELD_COLD && !lone_name;
        bool counted = bough_kind_is_link(field->kind) && !bough_kind_is_weak(field->kind);
        if ((cold && parts != BOUGH_PARTS_COLD) || (counted_only && !counted)) continue;
        *(*next)++ =
            (BoughStep){.field = field,
                        .stand_in = bough_stand_in_for(type, field),
                        .saved = all->fields[i],
                        .initial = all->fields[i]->initial,
                        .offset = (uint32_t)(lone_name ? name_offset(parts) : field->offset),
                        .index = (uint32_t)i,
                        .kind = (uint8_t)field->kind,
                        .shortcut = (uint8_t)bough_shortcut_for(field),
                        .mask_byte = (uint8_t)(i / 8),
                        .mask_bit = (uint8_t)(1 << i % 8),
                        .cold = cold || (lone_name && parts == BOUGH_PARTS_WEAK),
                        .restricted = bough_field_is_restricted(field)};
    }
    steps.end = *next;
    return steps;
}

const BoughSavePlan *bough_save_plan(BoughSaveSchema *schema, const BoughType *type) {
    BoughMapEntry *entry = bough_map_find(&schema->plans, type);
    if (entry) return entry->pointer;
    Flattened all;
    BoughSavedType *saved = enter(schema, type);
    if (!saved || !flatten(schema, saved, &all)) return NULL;
    BoughSavePlan *plan =
        bough_allocate(1, sizeof *plan + all.count * 2 * BOUGH_PARTS_COUNT * sizeof(BoughStep));
    entry = plan ? bough_map_entry(&schema->plans, type) : NULL;
    if (!entry || !BOUGH_PUSH(schema->allocations, plan)) {
        bough_free(plan);
        bough_fail_memory(schema->context->error);
        return NULL;
    }
    plan->saved = saved;
    plan->field_count = all.count;
    BoughStep *next = (BoughStep *)(plan + 1);
    for (BoughParts parts = 0; parts < BOUGH_PARTS_COUNT; parts++) {
        plan->fields[parts] = list_steps(&next, type, &all, parts, false);
        plan->counted[parts] = list_steps(&next, type, &all, parts, true);
    }
    for (const BoughStep *step = plan->fields[0].first; step < plan->fields[0].end; step++)
        plan->has_hot_text |= step->kind == BOUGH_KIND_TEXT;
    return entry->pointer = plan;
}

uint32_t bough_saved_choice(const BoughObject *object, const BoughStep *step) {
    uint32_t own = *(const uint32_t *)bough_step_value(object, step);
    uint32_t kept = step->stand_in ? *(const uint32_t *)bough_value(object, step->stand_in) : 0;
    bool untouched = own == *(const uint32_t *)bough_default_value(object->type, step->field);
    return bough_choice_named(step->saved->choices.items, kept && untouched
                                                              ? step->stand_in->choices[kept]
                                                              : step->field->choices[own]);
}

void bough_save_schema_free(BoughSaveSchema *schema) {
    for (size_t i = 0; i < schema->types.count; i++) {
        BoughSavedType *saved = schema->types.items[i];
        for (size_t f = 0; f < saved->fields.count; f++)
            bough_free(saved->fields.items[f].choices.items);
        bough_free(saved->fields.items);
        bough_free(saved);
    }
    for (size_t i = 0; i < schema->allocations.count; i++) bough_free(schema->allocations.items[i]);
    bough_free(schema->types.items);
    bough_free(schema->numbered.items);
    bough_free(schema->by_name.entries);
    bough_free(schema->entered.entries);
    bough_free(schema->plans.entries);
    bough_free(schema->allocations.items);
}

size_t bough_catalog_array(BoughArrayCatalog *catalog, const BoughArray *array) {
    BoughMapEntry *known = NULL;
    if (bough_array_is_shared(array) && !(known = bough_map_entry(&catalog->by_address, array)))
        return 0;
    if (known && known->number) return known->number;
    // All that follows the count of references: the shape, and the elements.
    size_t size = sizeof *array - offsetof(BoughArray, rows) + bough_array_bytes(array);
    BoughDictionaryEntry *entry = bough_dictionary_entry(
        &catalog->by_content, (const char *)array + offsetof(BoughArray, rows), size);
    if (!entry) return 0;
    if (!entry->number) entry->number = catalog->by_content.count;
    if (known) known->number = entry->number;
    return entry->number;
}

void bough_array_catalog_free(BoughArrayCatalog *catalog) {
    bough_free(catalog->by_address.entries);
    bough_free(catalog->by_content.entries);
}
