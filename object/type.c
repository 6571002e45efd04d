// Works out a type's runtime from its record, and answers questions about it.
#include "field_internal.h"
#include "memory.h"
#include "object_internal.h"
#include "text.h"

#include <string.h>

const char *bough_type_name(const BoughType *type) {
    if (type->runtime) return type->runtime->name;
    const char *name = type->name;
    return strncmp(name, "Bough", 5) == 0 && name[5] >= 'A' && name[5] <= 'Z' ? name + 5 : name;
}

bool bough_type_derives(const BoughType *type, const BoughType *base) {
    while (type && type != base) type = type->parent;
    return type != NULL;
}

static const char *field_fault(const BoughType *type, const BoughField *field) {
    if (!field->name || !*field->name) return "has no name";
    // The text form gives these keys meanings of its own.
    if (!strcmp(field->name, "type") || !strcmp(field->name, "id") || !strcmp(field->name, "ref"))
        return "has a reserved name";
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

// One allocation holds the runtime and all that it points to.
static BoughTypeRuntime *build_runtime(const BoughType *type) {
    static const BoughTypeRuntime none;
    const BoughTypeRuntime *parent = type->parent ? type->parent->runtime : &none;
    BoughTypeLayout layout = bough_layout_inherit(type->layout, parent->layout);
    size_t depth = type->parent ? parent->depth + 1 : 0;
    size_t set_size = (parent->fields.count + type->field_count) * sizeof(void *);
    char *next = bough_allocate(1, aligned(sizeof none) + aligned(type->size) +
                                       aligned(layout.cold_size) + aligned(layout.methods_size) +
                                       3 * set_size + (2 * depth + 3) * sizeof(void *));
    if (!next) return NULL;

    BoughTypeRuntime *runtime = carve(&next, aligned(sizeof none));
    runtime->prototype = carve(&next, aligned(type->size));
    runtime->cold_prototype = carve(&next, aligned(layout.cold_size));
    runtime->methods = bough_layout_methods(&layout, type->methods, parent->methods,
                                            carve(&next, aligned(layout.methods_size)));
    runtime->fields.items = carve(&next, set_size);
    runtime->owning.items = carve(&next, set_size);
    runtime->restricted.items = carve(&next, set_size);
    runtime->lineage = carve(&next, (depth + 1) * sizeof(void *));
    runtime->validators = carve(&next, 0);
    runtime->name = bough_type_name(type);
    runtime->resource = parent->resource || type->flags & BOUGH_TYPE_RESOURCE;
    runtime->exactly = type;
    runtime->validates_hot =
        parent->validates_hot ||
        (type->validate && !(type->layout && type->layout->validates_only_cold));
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

bool bough_type_prepare(const BoughType *type, BoughError *error) {
    // Static initialisers run in no set order, so ancestors may not have had their turn.
    while (!type->runtime) {
        BoughType *oldest = (BoughType *)type;
        while (oldest->parent && !oldest->parent->runtime) oldest = (BoughType *)oldest->parent;
        if (!check_record(oldest, error)) return false;
        oldest->runtime = build_runtime(oldest);
        if (!oldest->runtime) return bough_fail_memory(error);
    }
    return true;
}

size_t bough_type_field_count(const BoughType *type) {
    return bough_type_prepare(type, NULL) ? type->runtime->fields.count : 0;
}

const BoughField *bough_type_field_at(const BoughType *type, size_t index) {
    return index < bough_type_field_count(type) ? type->runtime->fields.items[index] : NULL;
}

const BoughField *bough_type_field(const BoughType *type, const char *name, BoughError *error) {
    if (!bough_type_prepare(type, error)) return NULL;
    BoughFieldSet fields = type->runtime->fields;
    for (size_t i = 0; i < fields.count; i++)
        if (fields.items[i]->name[0] == name[0] && strcmp(fields.items[i]->name, name) == 0)
            return fields.items[i];
    for (size_t i = 0; i < fields.count; i++)
        if (fields.items[i]->formerly && strcmp(fields.items[i]->formerly, name) == 0)
            return fields.items[i];
    if (!error) return NULL;
    BoughSuggestion suggestion = {.word = name};
    for (size_t i = 0; i < fields.count; i++) bough_suggest(&suggestion, fields.items[i]->name);
    if (suggestion.best)
        bough_fail(error, BOUGH_ERROR_INVALID, "%s has no field '%s'; did you mean '%s'?",
                   type->runtime->name, name, suggestion.best);
    else
        bough_fail(error, BOUGH_ERROR_INVALID, "%s has no field '%s'", type->runtime->name, name);
    return NULL;
}
