// Works out a type's runtime from its record, and answers questions about it.
#include "field_internal.h"
#include "memory.h"
#include "object_internal.h"

#include <string.h>

bool bough_type_derives(const BoughType *type, const BoughType *base) {
    while (type && type != base) type = type->parent;
    return type != NULL;
}

// Release 1.0.0 has no former names, so a bare one may be in use.
static bool takes_a_programs_name(const BoughType *type, const char *formerly) {
    return formerly && bough_record_origin(type) != BOUGH_ORIGIN_PROGRAM &&
           !bough_after_prefix(formerly, BOUGH_LIBRARY_PREFIX);
}

static const char *field_fault(const BoughType *type, const BoughField *field) {
    if (!field->name || !*field->name) return "has no name";
    // The text form gives these keys meanings of its own.
    if (!strcmp(field->name, "type") || !strcmp(field->name, "id") || !strcmp(field->name, "ref"))
        return "has a reserved name";
    if (takes_a_programs_name(type, field->formerly)) return "needs a prefix on its former name";
    if ((unsigned)field->kind >= BOUGH_KIND_COUNT) return "has no known kind";
    if (field->kind == BOUGH_KIND_CHOICE && !bough_field_choice_count(field))
        return "has no choices";
    if (bough_kind_is_link(field->kind) && !field->target) return "has no target type";
    if (!(field->flags & BOUGH_FIELD_COLD) &&
        field->offset + bough_kind_size(field->kind) > type->size)
        return "lies outside the struct";
    for (const BoughType *each = type; each; each = each->parent)
        for (size_t i = 0; i < each->field_count && &each->fields[i] != field; i++)
            if (strcmp(each->fields[i].name, field->name) == 0) return "is declared twice";
    return NULL;
}

static bool check_record(const BoughType *type, BoughError *error) {
    if (type != &BoughObject_type && (!type->parent || type->size < type->parent->size))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "type %s must start with its parent's struct", type->name);
    if (takes_a_programs_name(type, type->formerly))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "type %s needs a prefix on its former name",
                          type->name);
    for (size_t i = 0; i < type->field_count; i++) {
        const BoughField *field = &type->fields[i];
        const char *fault = field_fault(type, field);
        if (fault)
            return bough_fail(error, BOUGH_ERROR_ARGUMENT, "field '%s' of type %s %s",
                              field->name ? field->name : "", type->name, fault);
    }
    return true;
}

static void add_field(BoughTypeRuntime *runtime, const BoughField *field) {
    runtime->fields.items[runtime->fields.count++] = field;
    if (field->formerly || bough_bare_name(field->name) != field->name)
        runtime->aliased.items[runtime->aliased.count++] = field;
    bool is_hot = !(field->flags & BOUGH_FIELD_COLD) || field->flags & BOUGH_FIELD_NAME;
    if (is_hot) runtime->hot.items[runtime->hot.count++] = field;
    BoughFieldSet *links = bough_kind_is_weak(field->kind) ? runtime->weak : runtime->counted;
    for (size_t i = !is_hot; bough_kind_is_link(field->kind) && i < 2; i++)
        links[i].items[links[i].count++] = field;
    if (!bough_kind_is_plain(field->kind)) {
        runtime->owning.items[runtime->owning.count++] = field;
        return;
    }
    if (bough_field_is_restricted(field))
        runtime->restricted.items[runtime->restricted.count++] = field;
    char *part = field->flags & BOUGH_FIELD_COLD ? runtime->cold_prototype : runtime->prototype;
    bough_value_set_default(field, part + field->offset);
}

static void *carve(char **next, size_t size) {
    void *start = *next;
    *next += size;
    return start;
}

static size_t aligned(size_t size) {
    return (size + 15) & ~(size_t)15;
}

enum {
    FIELD_SETS = 9
};

// One allocation holds the runtime and all that it points to.
static BoughTypeRuntime *build_runtime(const BoughType *type) {
    static const BoughTypeRuntime none;
    const BoughTypeRuntime *parent = type->parent ? type->parent->runtime : &none;
    BoughTypeLayout layout = bough_layout_inherit(type->layout, parent->layout);
    size_t depth = type->parent ? parent->depth + 1 : 0;
    size_t set_size = (parent->fields.count + type->field_count) * sizeof(void *);
    char *next =
        bough_allocate(1, aligned(sizeof none) + aligned(type->size) + aligned(layout.cold_size) +
                              aligned(layout.methods_size) + aligned(bough_type_names_size(type)) +
                              FIELD_SETS * set_size + (2 * depth + 3) * sizeof(void *));
    if (!next) return NULL;

    BoughTypeRuntime *runtime = carve(&next, aligned(sizeof none));
    runtime->prototype = carve(&next, aligned(type->size));
    runtime->cold_prototype = carve(&next, aligned(layout.cold_size));
    runtime->methods = bough_layout_methods(&layout, type->methods, parent->methods,
                                            carve(&next, aligned(layout.methods_size)));
    bough_type_set_names(type, runtime, carve(&next, aligned(bough_type_names_size(type))));
    BoughFieldSet *const sets[FIELD_SETS] = {
        &runtime->fields,  &runtime->aliased,    &runtime->owning,
        &runtime->hot,     &runtime->counted[0], &runtime->counted[1],
        &runtime->weak[0], &runtime->weak[1],    &runtime->restricted};
    for (size_t i = 0; i < FIELD_SETS; i++) sets[i]->items = carve(&next, set_size);
    runtime->lineage = carve(&next, (depth + 1) * sizeof(void *));
    runtime->validators = carve(&next, 0);
    runtime->resource = parent->resource || type->flags & BOUGH_TYPE_RESOURCE;
    runtime->exactly = type;
    runtime->validates_hot =
        parent->validates_hot ||
        (type->validate && !(type->layout && type->layout->validates_only_cold));
    runtime->demands = parent->demands || type->demand || layout.optional;
    runtime->layout = layout;
    runtime->depth = depth;
    runtime->pool.block_size = bough_pool_block_size(type->size);
    for (const BoughType *each = type; each; each = each->parent) runtime->lineage[depth--] = each;
    for (size_t i = 0, count = 0; i <= runtime->depth; i++)
        if (runtime->lineage[i]->validate)
            runtime->validators[count++] = runtime->lineage[i]->validate;
    for (size_t i = 0; i < parent->fields.count; i++) add_field(runtime, parent->fields.items[i]);
    for (size_t i = 0; i < type->field_count; i++) add_field(runtime, &type->fields[i]);
    *(BoughObject *)runtime->prototype =
        (BoughObject){.type = type, .references = 1, .flags = layout.flags};
    return runtime;
}

bool bough_type_build(BoughType *type, BoughError *error) {
    if (!check_record(type, error)) return false;
    type->runtime = build_runtime(type);
    return type->runtime || bough_fail_memory(error);
}

bool bough_type_prepare(const BoughType *type, BoughError *error) {
    // Static initialisers run in no set order, so ancestors may not have had their turn.
    while (!type->runtime) {
        BoughType *oldest = (BoughType *)type;
        while (oldest->parent && !oldest->parent->runtime) oldest = (BoughType *)oldest->parent;
        const BoughField *declared = oldest->fields;
        if (!bough_type_prefix_fields(oldest)) return bough_fail_memory(error);
        if (bough_type_build(oldest, error)) continue;
        if (oldest->fields != declared) bough_free((void *)oldest->fields);
        oldest->fields = declared;
        return false;
    }
    return true;
}

size_t bough_type_field_count(const BoughType *type) {
    return bough_type_prepare(type, NULL) ? type->runtime->fields.count : 0;
}

const BoughField *bough_type_field_at(const BoughType *type, size_t index) {
    return index < bough_type_field_count(type) ? type->runtime->fields.items[index] : NULL;
}
