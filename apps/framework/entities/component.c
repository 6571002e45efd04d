#include "world_internal.h"

#include "../../../object/type_internal.h"

#include <stdio.h>
#include <string.h>

_Static_assert(sizeof(BoughObject) <= BOUGH_COMPONENT_OFFSET, "the struct follows the object");
_Static_assert(_Alignof(BoughEntity) >= sizeof(BoughWeak *), "a link takes an entity's place");

typedef BoughObject BoughComponent;
BOUGH_DEFINE_TYPE(BoughComponent, BoughObject, .flags = BOUGH_TYPE_ABSTRACT,
                  .help = "A part of an entity");

// The table gives places in the plain struct, and the factory needs places in the object.
void bough_component_register(BoughType *type) {
    BoughField *fields = bough_allocate(type->field_count, sizeof *fields);
    if (!fields) return;
    for (size_t i = 0; i < type->field_count; i++) {
        fields[i] = type->fields[i];
        fields[i].offset += BOUGH_COMPONENT_OFFSET;
    }
    type->fields = fields;
    bough_type_register(type, NULL);
    if (type->fields != fields) bough_free(fields); // the factory made a copy of its own
}

bool bough_component_check(const BoughType *type, BoughError *error) {
    if (!type || type->parent != &BoughComponent_type)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s is not a component",
                          type ? bough_type_name(type) : "NULL");
    if (!type->runtime || !type->runtime->registered)
        return bough_type_register((BoughType *)type, error);
    for (size_t i = 0; i < type->field_count; i++) {
        const BoughField *field = &type->fields[i];
        if (!bough_kind_numbers(field->kind) &&
            !(field->kind == BOUGH_KIND_WEAK && field->target == &BoughEntityRecord_type))
            return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                              "field '%s' of %s is of kind %s, but a component may hold only "
                              "numbers, choices, vectors and entities",
                              field->name, bough_type_name(type), bough_kind_name(field->kind));
    }
    return true;
}

const void *bough_component_or_default(const BoughType *type, const void *value) {
    return value ? value : (const char *)type->runtime->prototype + BOUGH_COMPONENT_OFFSET;
}

size_t bough_member_size(const BoughField *field) {
    switch (field->kind) {
    case BOUGH_KIND_BOOL: return sizeof(bool);
    case BOUGH_KIND_DOUBLE: return sizeof(double);
    case BOUGH_KIND_WEAK: return sizeof(BoughEntity);
    default: return bough_kind_numbers(field->kind) * sizeof(float);
    }
}

static void describe_member(const BoughField *field, const void *member, char *out, size_t size) {
    const uint32_t *whole = member;
    switch (field->kind) {
    case BOUGH_KIND_BOOL: snprintf(out, size, *(const bool *)member ? "true" : "false"); return;
    case BOUGH_KIND_INT: snprintf(out, size, "%d", *(const int32_t *)member); return;
    case BOUGH_KIND_UINT: snprintf(out, size, "%u", *whole); return;
    case BOUGH_KIND_WEAK: snprintf(out, size, "entity %u", *whole); return;
    case BOUGH_KIND_DOUBLE: snprintf(out, size, "%g", *(const double *)member); return;
    case BOUGH_KIND_FLOAT: snprintf(out, size, "%g", *(const float *)member); return;
    case BOUGH_KIND_CHOICE:
        snprintf(out, size, "%u", *whole);
        for (uint32_t i = 0; field->choices[i]; i++)
            if (i == *whole) snprintf(out, size, "%s", field->choices[i]);
        return;
    default:
        for (size_t i = 0, used = 0, count = bough_kind_numbers(field->kind); i < count; i++) {
            snprintf(out + used, size - used, "%s%g%s", i ? ", " : "[", ((const float *)member)[i],
                     i + 1 == count ? "]" : "");
            used = strlen(out);
        }
    }
}

char *bough_component_describe(const BoughType *type, const void *value, char *out, size_t size) {
    snprintf(out, size, "%s", bough_type_name(type));
    for (size_t i = 0; i < type->field_count; i++) {
        const BoughField *field = &type->fields[i];
        char member[256];
        describe_member(field, (const char *)value + bough_member_offset(field), member,
                        sizeof member);
        size_t used = strlen(out);
        snprintf(out + used, size - used, "%s%s: %s%s", i ? ", " : " {", field->name, member,
                 i + 1 == type->field_count ? "}" : "");
    }
    return out;
}
