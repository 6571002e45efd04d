// Settings' values, which wait as YAML until the type of their object is known.
#include "text_internal.h"

#include "../../object/access_internal.h"

enum {
    DEEPEST_VALUE = 3 // rows, each an axis and an angle
};

// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST_VALUE
static bool emit_node(BoughEmitter *emitter, const BoughYaml *written, size_t depth,
                      BoughError *error) {
    const BoughYaml *node = bough_yaml_follow(written);
    if (node->kind == BOUGH_YAML_SCALAR) {
        bough_emit_scalar(emitter, node);
        return true;
    }
    if (depth == DEEPEST_VALUE)
        return bough_yaml_fail(written, error, "no field's value nests so deep");
    bool list = node->kind == BOUGH_YAML_LIST, ok = true;
    bool rows = list && node->count > 4 && bough_yaml_follow(node + 1)->kind != BOUGH_YAML_SCALAR;
    (list ? bough_emit_list : bough_emit_mapping)(emitter, rows ? BOUGH_IN_BLOCK : BOUGH_IN_LINE);
    BOUGH_YAML_EACH_ITEM (item, node)
        if (!(ok = emit_node(emitter, item, depth + 1, error))) break;
    if (ok) (list ? bough_emit_list_end : bough_emit_mapping_end)(emitter);
    return ok;
}

static bool write_node(BoughWriteContext *context, const void *node) {
    BoughEmitter *emitter = bough_emitter_new(context);
    if (!emitter) return false;
    if (!emit_node(emitter, node, 0, context->error)) context->failed = true;
    return bough_emitter_close(emitter);
}

char *bough_yaml_text(const BoughYaml *node, BoughError *error) {
    return bough_write_to_text(write_node, node, error);
}

typedef struct FieldValue {
    const BoughField *field;
    const void *value;
} FieldValue;

static bool write_value(BoughWriteContext *context, const void *data) {
    const FieldValue *each = data;
    const BoughField *field = each->field;
    BoughEmitter *emitter = bough_emitter_new(context);
    if (!emitter) return false;
    if (bough_kind_is_plain(field->kind))
        bough_emit_plain(emitter, field, each->value);
    else if (!*(void *const *)each->value)
        bough_emit_null(emitter);
    else if (field->kind == BOUGH_KIND_TEXT)
        bough_emit_text(emitter, *(char *const *)each->value);
    else
        bough_emit_array(emitter, *(BoughArray *const *)each->value, field->width != 0);
    return bough_emitter_close(emitter);
}

const char *bough_setting_name(const BoughType *type, const BoughField *field) {
    return type->runtime->origin == BOUGH_ORIGIN_PROGRAM ? field->name
                                                         : bough_type_field_name(type, field);
}

BoughSetting *bough_setting_new(const BoughObject *object, const BoughField *field,
                                BoughError *error) {
    BoughSetting *setting = bough_object_new(BOUGH_TYPE(BoughSetting), error);
    char *text = setting ? bough_write_to_text(
                               write_value, &(FieldValue){field, bough_value(object, field)}, error)
                         : NULL;
    bool ok = text && bough_set_text(setting, "value", text, error) &&
              bough_set_text(setting, "name", bough_setting_name(object->type, field), error);
    bough_free(text);
    if (!ok) bough_release(setting);
    return ok ? setting : NULL;
}

const BoughField *bough_setting_target(const BoughSetting *setting, const BoughType *type,
                                       BoughError *error) {
    return bough_written_field(type, bough_name(setting), &(bool){0}, error);
}

static bool parse_value(BoughYamlDocument *document, BoughReadContext *context,
                        const BoughSetting *setting) {
    const char *text = setting->value ? setting->value : "null";
    return bough_yaml_parse(document, context, (const uint8_t *)text, strlen(text));
}

// Objects never come here, so all that a link can be is null.
static bool store_nulls(const BoughYaml *node, BoughObject *object, const BoughField *field,
                        BoughError *error) {
    if (bough_yaml_is_null(node)) return true;
    bool ok = node->kind == BOUGH_YAML_LIST && bough_kind_is_list(field->kind);
    for (const BoughYaml *item = node + 1; ok && item < node + node->span; item++) {
        ok = bough_yaml_is_null(item);
        if (ok && !bough_insert_link(object, field, bough_link_count(object, field), NULL, error))
            return false;
    }
    return ok ||
           bough_fail(error, BOUGH_ERROR_INVALID, "%s must be %s, such as {type: %s}", field->name,
                      bough_kind_is_list(field->kind) ? "a list of objects" : "an object",
                      bough_type_name(field->target));
}

static bool store_value(BoughReadContext *context, const BoughYaml *node, BoughObject *object,
                        const BoughField *field, bool negated) {
    BoughError *error = context->error;
    if (bough_kind_is_link(field->kind)) return store_nulls(node, object, field, error);
    if (field->kind == BOUGH_KIND_TEXT) {
        char *text = NULL;
        bool ok = bough_read_text_value(node, field->name, &text, error) &&
                  bough_store_text(object, field, text, error);
        bough_free(text);
        return ok;
    }
    if (field->kind == BOUGH_KIND_ARRAY) {
        BoughArray *array = NULL;
        bool ok = bough_read_array(context, node, field, &array) &&
                  bough_store_array(object, field, array, error);
        bough_array_release(array);
        return ok;
    }
    void *value = bough_value_to_write(object, field);
    if (!value) return bough_fail_memory(error);
    if (!bough_read_plain(node, field, value, error)) return false;
    if (negated && !bough_yaml_is_null(node)) *(bool *)value ^= true;
    bough_notify(object, field);
    return true;
}

// A binary file could hold any text here, and aliases in it would not be charged for.
static bool check_no_alias(const BoughYamlDocument *document, BoughError *error) {
    for (size_t i = 0; i < document->nodes.count; i++)
        if (document->nodes.items[i].kind == BOUGH_YAML_ALIAS)
            return bough_fail(error, BOUGH_ERROR_INVALID, "a setting's value cannot have aliases");
    return true;
}

// A line of the value's own text would mislead.
static bool drop_place(BoughError *error) {
    BoughError former = *error;
    return bough_fail(error, former.kind, "%s", former.cause);
}

bool bough_setting_apply(BoughReadContext *context, const BoughSetting *setting,
                         BoughObject *object) {
    BoughYamlDocument document = {0};
    bool negated = false;
    const BoughField *field =
        bough_written_field(object->type, bough_name(setting), &negated, context->error);
    bool ok = field && parse_value(&document, context, setting) &&
              check_no_alias(&document, context->error) &&
              store_value(context, document.nodes.items, object, field, negated);
    bough_yaml_free(&document);
    return ok || drop_place(context->error);
}

typedef struct Emission {
    BoughEmitter *emitter;
    const BoughSetting *setting;
} Emission;

static bool emit_parsed(BoughReadContext *context, void *data) {
    const Emission *emission = data;
    BoughYamlDocument document = {0};
    bool ok = parse_value(&document, context, emission->setting) &&
              check_no_alias(&document, context->error) &&
              emit_node(emission->emitter, document.nodes.items, 0, context->error);
    bough_yaml_free(&document);
    return ok || drop_place(context->error);
}

bool bough_emit_setting_value(BoughEmitter *emitter, const BoughSetting *setting,
                              BoughError *error) {
    return bough_read_with(NULL, NULL, emit_parsed, &(Emission){emitter, setting}, error) ||
           bough_error_in_object(error, setting);
}
