// The `types` key, which describes the types that are not built in: reading and writing it.
#include "advice_internal.h"

#include "../../object/containers/sort_internal.h"
#include "../../object/text.h"

#include <stdio.h>
#include <string.h>

static const char *name_in(BoughFileSchema *schema, const BoughYaml *node, const char *subject) {
    BoughError *error = schema->context->error;
    if (node->kind != BOUGH_YAML_SCALAR) {
        bough_yaml_refuse(node, subject, "a name", error);
        return NULL;
    }
    const char *name = bough_schema_name(schema, node->text, node->count);
    if (!name) bough_yaml_blame(node, error);
    return name;
}

// `node` may be NULL, and `choices` is NULL for a plain number.
static bool read_word(const BoughYaml *node, const char *subject, const char *const *choices,
                      uint32_t *value, BoughError *error) {
    BoughField field = {
        .name = subject, .kind = choices ? BOUGH_KIND_CHOICE : BOUGH_KIND_UINT, .choices = choices};
    return !node || bough_read_plain(node, &field, value, error);
}

static bool read_choices(BoughFileSchema *schema, const BoughYaml *list, BoughFileField *field) {
    if (list->kind != BOUGH_YAML_LIST || !list->count || list->count > BOUGH_MOST_CHOICES)
        return bough_yaml_refuse(list, "choices", "a list of 1 to 256 names",
                                 schema->context->error);
    const char **next = field->choices =
        bough_schema_allocate(schema, list->count + 1, sizeof *next);
    if (!next) return false;
    BOUGH_YAML_EACH_ITEM (item, list)
        if (!(*next++ = name_in(schema, bough_yaml_follow(item), "a choice"))) return false;
    return true;
}

static bool read_default(const BoughYaml *node, BoughFileField *field, BoughError *error) {
    if (!bough_kind_has_default(field->kind))
        return bough_yaml_fail(node, error, "a field of kind %s has no default of its own",
                               bough_kind_name(field->kind));
    field->has_default = true;
    BoughField shape = {.name = "default", .kind = field->kind, .choices = field->choices};
    return bough_read_plain(node, &shape, &field->initial, error);
}

static bool read_field(BoughFileSchema *schema, const BoughYaml *key, BoughFileField *field) {
    enum {
        KIND,
        ELEMENT,
        WIDTH,
        CHOICES,
        TARGET,
        DEFAULT,
        PARTS
    };
    BoughError *error = schema->context->error;
    const BoughYaml *node = bough_yaml_follow(key + 1), *parts[PARTS] = {[KIND] = node};
    if (!(field->name = name_in(schema, key, "a field")) ||
        (node->kind == BOUGH_YAML_MAPPING &&
         !bough_yaml_pick(node,
                          BOUGH_CHOICES("kind", "element", "width", "choices", "target", "default"),
                          parts, error)))
        return false;
    const char *kinds[BOUGH_KIND_COUNT + 1] = {0}, *elements[BOUGH_ELEMENT_DOUBLE + 2] = {0};
    for (unsigned i = 0; i < BOUGH_KIND_COUNT; i++) kinds[i] = bough_kind_name(i);
    for (unsigned i = 0; i <= BOUGH_ELEMENT_DOUBLE; i++) elements[i] = bough_element_name(i);
    uint32_t kind = BOUGH_KIND_COUNT, element = BOUGH_ELEMENT_FLOAT;
    if (!read_word(parts[KIND], "kind", kinds, &kind, error)) return false;
    if (kind == BOUGH_KIND_COUNT || (kind == BOUGH_KIND_CHOICE && !parts[CHOICES]))
        return bough_yaml_fail(key, error, "%s needs %s", field->name,
                               kind == BOUGH_KIND_CHOICE ? "its choices" : "a kind");
    field->kind = kind;
    if (kind == BOUGH_KIND_CHOICE && !read_choices(schema, parts[CHOICES], field)) return false;
    if (kind == BOUGH_KIND_ARRAY) {
        if (!read_word(parts[ELEMENT], "element", elements, &element, error) ||
            !read_word(parts[WIDTH], "width", NULL, &field->width, error))
            return false;
        field->element = element;
    }
    if (bough_kind_is_link(kind) &&
        !(field->target = parts[TARGET] ? name_in(schema, parts[TARGET], "target") : "Object"))
        return false;
    return !parts[DEFAULT] || read_default(parts[DEFAULT], field, error);
}

static bool read_fields(BoughFileSchema *schema, const BoughYaml *mapping, BoughFileType *type) {
    if (!mapping || bough_yaml_is_null(mapping)) return true;
    if (mapping->kind != BOUGH_YAML_MAPPING)
        return bough_yaml_refuse(mapping, "fields", "a mapping", schema->context->error);
    if (mapping->count / 2 > BOUGH_MOST_FIELDS) {
        bough_fail(schema->context->error, BOUGH_ERROR_LIMIT,
                   "there are more fields than the limit of %d", BOUGH_MOST_FIELDS);
        return bough_yaml_blame(mapping, schema->context->error);
    }
    type->fields = bough_schema_allocate(schema, mapping->count / 2, sizeof *type->fields);
    if (!type->fields) return false;
    BOUGH_YAML_EACH_KEY (key, mapping) {
        for (size_t i = 0; i < type->field_count; i++)
            if (strcmp(type->fields[i].name, key->text) == 0)
                return bough_yaml_fail(key, schema->context->error, "the key '%s' is repeated",
                                       key->text);
        if (!read_field(schema, key, &type->fields[type->field_count++])) return false;
    }
    return true;
}

static void refuse_type_name(const BoughFileSchema *schema, const char *name) {
    BoughSuggestion suggestion = {.word = name};
    const BoughType *type;
    for (size_t i = 0; (type = bough_type_at(i)); i++)
        bough_suggest(&suggestion, bough_type_name(type));
    for (size_t i = 0; i < schema->types.count; i++)
        bough_suggest(&suggestion, schema->types.items[i]->name);
    BoughError fault;
    if (bough_peek_type_fault(&fault))
        bough_fail(schema->context->error, BOUGH_ERROR_INVALID,
                   "there is no type '%.200s', and one of the program's is faulty: %s", name,
                   fault.message);
    else if (suggestion.best)
        bough_fail(schema->context->error, BOUGH_ERROR_INVALID,
                   "there is no type '%s'; did you mean '%s'?", name, suggestion.best);
    else
        bough_fail(schema->context->error, BOUGH_ERROR_INVALID,
                   "there is no type '%.200s'; load its plugin, or declare it under `types`", name);
}

// A built-in type's version is written once it is past 0. An application's is always written, so
// without one the file is by hand, and for the type as it is now.
static uint32_t unstated_version(const BoughType *known) {
    return known && bough_record_name(known) == known->name ? known->version : 0;
}

// The file's entry for one of the program's types, made with its ancestors' if need be.
static BoughFileType *entry_for(BoughFileSchema *schema, const BoughType *known) {
    BoughFileType *entry = NULL;
    for (size_t i = 0; i <= known->runtime->depth; i++) {
        const BoughType *each = known->runtime->lineage[i];
        BoughFileType *parent = entry;
        entry = bough_schema_find(schema, bough_type_file_name(each));
        if (!entry && each->formerly && bough_type_for_file_name(each->formerly) == each)
            entry = bough_schema_find(schema, each->formerly);
        if (entry) continue;
        if (!(entry = bough_schema_add(schema, bough_type_file_name(each)))) return NULL;
        entry->parent = parent;
        entry->version = unstated_version(each);
    }
    return entry;
}

// Declaring `bough:NAME` makes the bare name mean Bough's type, whatever types the program has.
static BoughFileType *declared_as_boughs(const BoughFileSchema *schema, const char *name) {
    char full[BOUGH_LONGEST_NAME + 2];
    snprintf(full, sizeof full, BOUGH_LIBRARY_PREFIX "%s", name);
    BoughFileType *type = bough_schema_find(schema, full);
    return type && type->declared ? type : NULL;
}

static BoughFileType *find_unbound(BoughFileSchema *schema, const char *name) {
    BoughFileType *declared = bough_schema_find(schema, name);
    if (!declared) declared = declared_as_boughs(schema, name);
    if (declared) return declared;
    const BoughType *known = bough_type_find(name);
    if (known) return entry_for(schema, known);
    refuse_type_name(schema, name);
    bough_advise_on_type(name, schema->context->error);
    return NULL;
}

BoughFileType *bough_find_text_type(BoughFileSchema *schema, const char *name) {
    BoughFileType *type = find_unbound(schema, name);
    return type && bough_schema_bind(schema, type) ? type : NULL;
}

static bool read_declaration(BoughFileSchema *schema, const BoughYaml *node, BoughFileType *type) {
    BoughError *error = schema->context->error;
    const BoughYaml *parts[3];
    if (node->kind != BOUGH_YAML_MAPPING)
        return bough_yaml_refuse(node, type->name, "a mapping with its parent and fields", error);
    const BoughType *known = bough_type_for_file_name(type->name);
    type->version = unstated_version(known);
    if (!bough_yaml_pick(node, BOUGH_CHOICES("parent", "version", "fields"), parts, error) ||
        !read_word(parts[1], "version", NULL, &type->version, error) ||
        !read_fields(schema, parts[2], type))
        return false;
    type->complete = parts[0] && parts[1];
    if (!parts[0] && !known && bough_type_find(type->name))
        return bough_yaml_fail(node, error,
                               "%s needs a parent; to add to the built-in type, call it '%s%s'",
                               type->name, BOUGH_LIBRARY_PREFIX, type->name);
    if (!parts[0] && !known) return bough_yaml_fail(node, error, "%s needs a parent", type->name);
    if (!parts[0]) return !known->parent || (type->parent = entry_for(schema, known->parent));
    if (bough_yaml_is_null(parts[0])) return true;
    const char *parent = name_in(schema, parts[0], "parent");
    type->parent = parent ? find_unbound(schema, parent) : NULL;
    return type->parent || bough_yaml_blame(parts[0], error);
}

bool bough_read_declarations(BoughFileSchema *schema, const BoughYaml *types) {
    BoughError *error = schema->context->error;
    if (bough_yaml_is_null(types)) return true;
    if (types->kind != BOUGH_YAML_MAPPING)
        return bough_yaml_refuse(types, "types", "a mapping from names to declarations", error);
    // All the names first, so that a parent may come after its child.
    BOUGH_YAML_EACH_KEY (key, types) {
        const char *name = name_in(schema, key, "a type");
        BoughFileType *type = name ? bough_schema_add(schema, name) : NULL;
        if (!type) return bough_yaml_blame(key, error);
        type->declared = true;
    }
    size_t index = 0;
    BOUGH_YAML_EACH_KEY (key, types)
        if (!read_declaration(schema, bough_yaml_follow(key + 1), schema->types.items[index++]))
            return bough_yaml_blame(key, error);
    return true;
}

static void emit_pair(BoughEmitter *emitter, const char *key, const char *text) {
    bough_emit_text(emitter, key);
    bough_emit_text(emitter, text);
}

static void emit_field(BoughEmitter *emitter, const BoughSavedField *saved) {
    const BoughField *field = saved->field;
    bough_emit_text(emitter, field->name);
    bough_emit_mapping(emitter, BOUGH_IN_LINE);
    emit_pair(emitter, "kind", bough_kind_name(field->kind));
    if (field->kind == BOUGH_KIND_CHOICE) {
        bough_emit_text(emitter, "choices");
        bough_emit_list(emitter, BOUGH_IN_LINE);
        for (size_t i = 0; i < saved->choices.count; i++)
            bough_emit_text(emitter, saved->choices.items[i]);
        bough_emit_list_end(emitter);
    } else if (field->kind == BOUGH_KIND_ARRAY) {
        emit_pair(emitter, "element", bough_element_name(field->element));
        bough_emit_text(emitter, "width");
        bough_emit_whole(emitter, field->width);
    } else if (saved->target) {
        emit_pair(emitter, "target", saved->target);
    }
    if (bough_kind_has_default(field->kind)) {
        bough_emit_text(emitter, "default");
        bough_emit_plain(emitter, field, saved->initial);
    }
    bough_emit_mapping_end(emitter);
}

static bool has_fields_to_declare(const BoughSavedType *type) {
    for (size_t i = 0; i < type->fields.count; i++)
        if (!type->fields.items[i].built_in) return true;
    return false;
}

static void emit_declaration(BoughEmitter *emitter, const BoughSavedType *type) {
    bough_emit_text(emitter, type->name);
    bough_emit_mapping(emitter, BOUGH_IN_BLOCK);
    if (!type->built_in) emit_pair(emitter, "parent", type->parent->name);
    if (!type->built_in || type->version) {
        bough_emit_text(emitter, "version");
        bough_emit_whole(emitter, type->version);
    }
    if (has_fields_to_declare(type)) {
        bough_emit_text(emitter, "fields");
        bough_emit_mapping(emitter, BOUGH_IN_BLOCK);
        for (size_t i = 0; i < type->fields.count; i++)
            if (!type->fields.items[i].built_in) emit_field(emitter, &type->fields.items[i]);
        bough_emit_mapping_end(emitter);
    }
    bough_emit_mapping_end(emitter);
}

static int by_name(const void *a, const void *b) {
    return strcmp((*(BoughSavedType *const *)a)->name, (*(BoughSavedType *const *)b)->name);
}

bool bough_emit_declarations(BoughEmitter *emitter, const BoughSaveSchema *schema) {
    const BoughSavedType **declared = bough_allocate(schema->numbered.count, sizeof *declared);
    if (!declared) return bough_fail_memory(schema->context->error);
    size_t count = 0;
    for (size_t i = 0; i < schema->numbered.count; i++) {
        const BoughSavedType *type = schema->numbered.items[i];
        bool added = bough_bare_name(type->name) != type->name;
        if (!type->built_in || added || type->version || has_fields_to_declare(type))
            declared[count++] = type;
    }
    bough_sort_stably(declared, count, sizeof *declared, by_name);
    if (count) {
        bough_emit_text(emitter, "types");
        bough_emit_mapping(emitter, BOUGH_IN_BLOCK);
        for (size_t i = 0; i < count; i++) emit_declaration(emitter, declared[i]);
        bough_emit_mapping_end(emitter);
    }
    bough_free(declared);
    return true;
}
