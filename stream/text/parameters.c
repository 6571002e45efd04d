// A list with BOUGH_FIELD_BY_NAME, written as a mapping such as {speed: 3, goal: {ref: door}}. The
// form of each value says which of its item's fields it is for.
#include "parameters_internal.h"

#include "../../object/access.h"

#include <string.h>

// The item's first field is its kind, which is one of these. Each has its value in a later field.
typedef enum Kind {
    NUMBER,
    FLAG,
    VEC2,
    VEC3,
    VEC4,
    ROTATION,
    TEXT,
    LINK
} Kind;

static const BoughField *field_for(const BoughType *type, Kind kind) {
    static const size_t places[] = {1, 1, 2, 2, 2, 3, 4, 5};
    return &type->fields[places[kind]];
}

// As it is written, which for a flag or a short vector is not as it is held.
static BoughField written_field(const BoughType *type, Kind kind, const char *name) {
    static const BoughKind kinds[] = {BOUGH_KIND_DOUBLE, BOUGH_KIND_BOOL, BOUGH_KIND_VEC2,
                                      BOUGH_KIND_VEC3,   BOUGH_KIND_VEC4, BOUGH_KIND_QUAT};
    BoughField field = *field_for(type, kind);
    field.name = name;
    field.kind = kinds[kind];
    return field;
}

static Kind kind_of_scalar(const BoughYaml *node) {
    if (bough_yaml_is_null(node)) return LINK;
    if (!node->plain) return TEXT;
    if (!strcmp(node->text, "true") || !strcmp(node->text, "false")) return FLAG;
    BoughField number = {.name = "", .kind = BOUGH_KIND_DOUBLE};
    return bough_read_plain(node, &number, &(double){0}, &(BoughError){0}) ? NUMBER : TEXT;
}

bool bough_is_short_parameter(const BoughYaml *value) {
    return value->kind != BOUGH_YAML_MAPPING || bough_yaml_find(value, "ref") ||
           bough_yaml_find(value, "axis");
}

bool bough_read_parameter(const BoughYaml *value, BoughObject *item, const BoughField **link,
                          BoughError *error) {
    const char *name = bough_name(item);
    if (value->kind == BOUGH_YAML_LIST && (value->count < 2 || value->count > 4))
        return bough_yaml_refuse(value, name, "a list of two, three or four numbers", error);
    Kind kind = value->kind == BOUGH_YAML_SCALAR ? kind_of_scalar(value)
                : value->kind == BOUGH_YAML_LIST ? VEC2 + value->count - 2
                : bough_yaml_find(value, "ref")  ? LINK
                                                 : ROTATION;
    *(uint32_t *)bough_value_to_write(item, item->type->fields) = kind;
    void *member = bough_value_to_write(item, field_for(item->type, kind));
    *link = kind == LINK ? field_for(item->type, kind) : NULL;
    if (kind == FLAG) *(double *)member = value->text[0] == 't';
    if (kind == FLAG || kind == LINK) return true;
    if (kind == TEXT) return bough_read_text_value(value, name, member, error);
    BoughField field = written_field(item->type, kind, name);
    return bough_read_plain(value, &field, member, error);
}

static Kind kind_of(const BoughObject *item) {
    return *(const uint32_t *)bough_value(item, item->type->fields);
}

static bool is_unused(const BoughObject *item, const BoughField *field, size_t from) {
    const char *own = bough_value(item, field);
    const char *initial = (const char *)item->type->runtime->prototype + field->offset;
    return !memcmp(own + from, initial + from, bough_kind_size(field->kind) - from);
}

// A rotation is not, since four numbers are a vector; nor a name that the form gives a meaning.
bool bough_has_short_form(const BoughObject *item, const BoughField *list) {
    if (item->type != list->target || bough_list_count(item, "controllers") ||
        bough_list_count(item, "user_data"))
        return false;
    static const char *const reserved[] = {"", "id", "ref", "type", "file", "changes", "<<"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(reserved); i++)
        if (!strcmp(bough_name(item), reserved[i])) return false;
    for (const char *at = bough_name(item); *at; at++)
        if (*at < ' ' || *at > '~') return false;
    Kind kind = kind_of(item);
    const BoughField *own = field_for(item->type, kind);
    for (size_t i = 1; i < item->type->field_count; i++)
        if (&item->type->fields[i] != own && !is_unused(item, &item->type->fields[i], 0))
            return false;
    if (kind == FLAG)
        return is_unused(item, own, 0) || *(const double *)bough_value(item, own) == 1;
    if (kind == VEC2 || kind == VEC3)
        return is_unused(item, own, (kind - VEC2 + 2) * sizeof(float));
    return kind != ROTATION;
}

const BoughField *bough_emit_parameter(BoughEmitter *emitter, const BoughObject *item) {
    Kind kind = kind_of(item);
    const void *member = bough_value(item, field_for(item->type, kind));
    bough_emit_text(emitter, bough_name(item));
    if (kind == LINK) return field_for(item->type, kind);
    if (kind == TEXT) {
        bough_emit_text(emitter, *(char *const *)member ? *(char *const *)member : "");
    } else {
        BoughField field = written_field(item->type, kind, "");
        bough_emit_plain(emitter, &field,
                         kind == FLAG ? &(bool){*(const double *)member != 0} : member);
    }
    return NULL;
}
