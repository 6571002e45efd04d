// Makes the objects of a text file, depth first, and notes their links for link.c.
#include "../../object/access.h"
#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "parameters_internal.h"
#include "read_internal.h"

#include <stdio.h>
#include <string.h>

enum {
    LONGEST_ID = 1024,
    OBJECTS_PER_REPORT = 1024,
    // What aliases may add: this many bytes, and this many times the file's own.
    ALIAS_ALLOWANCE = 16 << 20,
    ALIAS_FACTOR = 32,
};

typedef BoughTextReader Reader;

static bool spend(Reader *reader, const BoughYaml *node, uint64_t cost) {
    if (cost <= reader->alias_budget) {
        reader->alias_budget -= cost;
        return true;
    }
    bough_fail(reader->error, BOUGH_ERROR_LIMIT,
               "aliases expand past the limit of %d times the file's size", ALIAS_FACTOR);
    return bough_yaml_blame(node, reader->error);
}

static bool spend_on_aliases(Reader *reader, const BoughYaml *value) {
    for (const BoughYaml *node = value, *end = bough_yaml_skip(value); node < end; node++)
        if (node->kind == BOUGH_YAML_ALIAS && !spend(reader, node, node->count)) return false;
    return true;
}

static const BoughType *implied_by(const BoughField *field) {
    return field && field->flags & (BOUGH_FIELD_IMPLIED | BOUGH_FIELD_BY_NAME) ? field->target
                                                                               : NULL;
}

static bool add_link(Reader *reader, const BoughYaml *node, const BoughField *field, bool dropped) {
    return BOUGH_PUSH(reader->links,
                      (BoughTextLink){node, field, implied_by(field), .dropped = dropped}) ||
           bough_fail_memory(reader->error);
}

static bool add_links(Reader *reader, const BoughYaml *value, const char *subject,
                      const BoughField *field, bool dropped) {
    const BoughYaml *list = bough_yaml_follow(value);
    if (bough_yaml_is_null(list)) return true;
    bool by_name = field && field->flags & BOUGH_FIELD_BY_NAME && list->kind != BOUGH_YAML_LIST;
    bool settings = by_name || (field && field->flags & BOUGH_FIELD_SETTINGS);
    if (list->kind != (settings ? BOUGH_YAML_MAPPING : BOUGH_YAML_LIST))
        return bough_yaml_refuse(list, subject,
                                 by_name    ? "a mapping from names to values"
                                 : settings ? "a mapping from fields to values"
                                            : "a list of objects",
                                 reader->error);
    // What is read again costs all its text.
    bool again =
        field && field->flags & (BOUGH_FIELD_SETTINGS | BOUGH_FIELD_IMPLIED | BOUGH_FIELD_BY_NAME);
    if (list != value &&
        !spend(reader, value, again ? value->count : list->count * sizeof(BoughTextLink)))
        return false;
    // A Setting's link is to its key.
    for (const BoughYaml *item = list + 1; item < list + list->span;
         item = bough_yaml_skip(item + settings)) {
        if (!add_link(reader, item, field, dropped)) return false;
        reader->links.items[reader->links.count - 1].is_key = by_name;
    }
    return true;
}

// An alias of an array that has been read shares it.
static bool read_array(Reader *reader, const BoughYaml *value, const BoughField *field,
                       BoughArray **array) {
    const BoughYaml *node = bough_yaml_follow(value);
    BoughMapEntry *entry = NULL;
    if (node->shared && !(entry = bough_map_entry(&reader->shared_arrays, node)))
        return bough_fail_memory(reader->error);
    const BoughArray *known = entry ? entry->pointer : NULL;
    if (known && known->element == field->element &&
        (!field->width || known->width == field->width)) {
        *array = bough_array_retain(known);
        return bough_read_charge_reuse(reader->context, known);
    }
    if (!spend_on_aliases(reader, value) || !bough_read_array(reader->context, node, field, array))
        return false;
    if (entry && !known) entry->pointer = *array;
    return true;
}

// The file may have declared choices that the program lacks.
static bool read_choice(Reader *reader, const BoughYaml *node, BoughObject *holder,
                        const BoughSlot *slot, void *member) {
    if (bough_yaml_is_null(node)) return true;
    uint32_t choice = node->kind == BOUGH_YAML_SCALAR
                          ? bough_choice_named(slot->source->choices, node->text)
                          : UINT32_MAX;
    if (choice != UINT32_MAX) return bough_slot_set_choice(reader->context, slot, holder, choice);
    *(uint32_t *)((char *)holder + slot->stand_in->offset) = 0;
    return bough_read_plain(node, slot->field, member, reader->error);
}

static bool read_field(Reader *reader, const BoughYaml *value, BoughObject *holder,
                       const BoughSlot *slot) {
    const BoughField *field = slot->field;
    if (bough_kind_is_list(field->kind))
        return add_links(reader, value, field->name, field, slot->dropped);
    if (bough_kind_is_link(field->kind)) return add_link(reader, value, field, slot->dropped);
    void *member = bough_value_to_write(holder, field);
    if (!member) return bough_fail_memory(reader->error);
    if (field->kind == BOUGH_KIND_ARRAY) return read_array(reader, value, field, member);
    if (!spend_on_aliases(reader, value)) return false;
    const BoughYaml *node = bough_yaml_follow(value);
    if (slot->stand_in) return read_choice(reader, node, holder, slot, member);
    if (field->kind != BOUGH_KIND_TEXT) {
        if (!bough_read_plain(node, field, member, reader->error)) return false;
        bough_doubt_value(&reader->doubts, node, field, member);
        return true;
    }
    char *text, **kept = member;
    if (!bough_read_text_value(node, field->name, &text, reader->error)) return false;
    if (!text) return true;
    *kept = bough_field_text_new(field, text, strlen(text));
    bough_free(text);
    return *kept || bough_fail_memory(reader->error);
}

// What the file declares comes first, as it may be a field that the type no longer has.
static bool find_slot(const BoughFileType *type, const char *name, BoughSlot *slot, bool *negated,
                      BoughError *error) {
    const BoughField *field = bough_written_field(type->type, name, negated, error);
    *slot = (BoughSlot){.field = field};
    for (const BoughSlot *each = type->slots; each < type->slots + type->slot_count; each++) {
        bool named = strcmp(each->source->name, name) == 0;
        if (named || each->field == field) *slot = *each;
        *negated &= !named;
        if (named) return true;
    }
    if (field && field->flags & BOUGH_FIELD_STAND_IN)
        return bough_fail(error, BOUGH_ERROR_INVALID, "there is no field '%s'", name);
    if (!field && strcmp(name, "<<") == 0)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED, "merge keys (<<) are not supported");
    return field != NULL;
}

typedef struct Seen {
    const void *things[2 * BOUGH_MOST_FIELDS];
    size_t count;
} Seen;

static bool see_once(Seen *seen, const void *thing, const BoughYaml *key, BoughError *error) {
    for (size_t i = 0; i < seen->count; i++)
        if (seen->things[i] == thing)
            return bough_yaml_fail(key, error, "the key '%s' is repeated", key->text);
    if (seen->count == BOUGH_COUNT_OF(seen->things))
        return bough_yaml_fail(key, error, "there are too many fields");
    seen->things[seen->count++] = thing;
    return true;
}

// One of the keys that are not fields, or NULL.
static const char *reserved_key(const char *key, bool is_top) {
    static const char *const keys[] = {"type", "id", "bough", "types", "objects"};
    for (size_t i = 0; i < (is_top ? BOUGH_COUNT_OF(keys) : 2); i++)
        if (strcmp(key, keys[i]) == 0) return keys[i];
    return NULL;
}

static bool read_fields(Reader *reader, const BoughFileType *type, BoughTextObject made) {
    Seen seen;
    seen.count = 0;
    BOUGH_YAML_EACH_KEY (key, made.node) {
        const char *reserved = reserved_key(key->text, made.node == reader->document.nodes.items);
        BoughSlot slot = {0};
        bool negated = false;
        if (!reserved && !find_slot(type, key->text, &slot, &negated, reader->error))
            return bough_yaml_blame(key, reader->error);
        if (!see_once(&seen, reserved ? (const void *)reserved : slot.field, key, reader->error))
            return false;
        if (!reserved &&
            !read_field(reader, key + 1, slot.dropped ? made.dropped : made.object, &slot)) {
            bough_yaml_blame(key + 1, reader->error);
            return bough_error_in_object(reader->error, made.object);
        }
        if (negated && !bough_yaml_is_null(bough_yaml_follow(key + 1)))
            *(bool *)bough_value_to_write(made.object, slot.field) ^= true;
    }
    return true;
}

static bool check_word(Reader *reader, const BoughYaml *node, const char *subject) {
    return (node->kind == BOUGH_YAML_SCALAR && node->count && node->count <= LONGEST_ID) ||
           bough_yaml_refuse(node, subject, "a word", reader->error);
}

static bool enter_id(Reader *reader, const BoughYaml *id) {
    if (!check_word(reader, id, "id")) return false;
    BoughDictionaryEntry *entry = bough_dictionary_entry(&reader->ids, id->text, id->count);
    if (!entry || !BOUGH_PUSH(reader->id_names, id->text)) return bough_fail_memory(reader->error);
    if (entry->number)
        return bough_yaml_fail(id, reader->error, "the id '%s' is taken by the object at line %u",
                               id->text, reader->objects.items[entry->number - 1].node->line);
    entry->number = reader->objects.count;
    return true;
}

// Takes over the reference to the object.
static bool enter_object(Reader *reader, BoughTextObject made) {
    made.first_link = made.link_end = reader->links.count;
    if (!BOUGH_PUSH(reader->objects, made)) {
        bough_release(made.object);
        return bough_fail_memory(reader->error);
    }
    if (made.node->shared) {
        BoughMapEntry *entry = bough_map_entry(&reader->shared_objects, made.node);
        if (!entry) return bough_fail_memory(reader->error);
        entry->number = reader->objects.count;
    }
    const BoughYaml *id = bough_yaml_find(made.node, "id");
    double done =
        (double)(made.node - reader->document.nodes.items) / (double)reader->document.nodes.count;
    return (!id || enter_id(reader, id)) &&
           (reader->objects.count % OBJECTS_PER_REPORT ||
            bough_read_progress(reader->context, 0.5 + 0.4 * done));
}

static bool define(Reader *reader, const BoughYaml *node, const BoughYaml *type_name,
                   const char *implied) {
    if (type_name && !check_word(reader, type_name, "type")) return false;
    const BoughFileType *type =
        bough_find_text_type(&reader->schema, type_name ? type_name->text : implied);
    if (!type) return bough_yaml_blame(type_name ? type_name : node, reader->error);
    BoughTextObject made = {.node = node};
    if (!bough_read_charge_objects(reader->context, 1) ||
        !(made.object = bough_schema_instantiate(&reader->schema, type, &made.dropped)) ||
        !enter_object(reader, made) || !read_fields(reader, type, made))
        return false;
    reader->objects.items[reader->objects.count - 1].link_end = reader->links.count;
    return true;
}

// A scene stands for its root, unless the link is for a scene.
static BoughObject *root_for(BoughObject *loaded, const BoughField *field) {
    const BoughType *scene = bough_type_find(BOUGH_USUAL_TOP_TYPE);
    const BoughField *root = scene ? bough_type_field(scene, "root", NULL) : NULL;
    if (!root || !bough_is(loaded, scene) || (field && bough_type_derives(field->target, scene)))
        return NULL;
    return *(BoughObject *const *)bough_value(loaded, root);
}

// A file that is named again is copied from its first use, which nothing changes until linking. The
// copy shares its arrays.
static BoughObject *read_or_copy(Reader *reader, const BoughYaml *name, const char *path) {
    BoughDictionaryEntry *entry =
        bough_dictionary_entry(&reader->file_numbers, name->text, name->count);
    if (!entry || !BOUGH_RESERVE(reader->files, reader->files.count + 1)) {
        bough_fail_memory(reader->error);
        return NULL;
    }
    if (entry->number)
        return bough_read_copy(reader->context, &reader->files.items[entry->number - 1]);
    BoughObject *top = bough_read_included(reader->context, path, reader->error);
    if (!top) return NULL;
    reader->files.items[reader->files.count++] = (BoughOriginal){.top = top};
    entry->number = reader->files.count;
    return top;
}

static bool include(Reader *reader, const BoughYaml *node, const BoughField *field) {
    const BoughYaml *parts[2];
    char *path = NULL;
    if (!bough_yaml_pick(node, BOUGH_CHOICES("file", "id"), parts, reader->error) ||
        !bough_read_text_value(parts[0], "file", &path, reader->error))
        return false;
    if (!path) return bough_yaml_refuse(parts[0], "file", "a path", reader->error);
    BoughObject *loaded =
        bough_read_is_forecast(reader->context)
            ? bough_forecast_include(reader->context, path,
                                     field ? field->target : BOUGH_TYPE(BoughObject))
            : read_or_copy(reader, parts[0], path);
    bough_free(path);
    if (!loaded) return bough_yaml_blame(parts[0], reader->error);
    BoughObject *root = root_for(loaded, field);
    if (root && !BOUGH_PUSH(reader->scenes, loaded)) {
        bough_release(loaded);
        return bough_fail_memory(reader->error);
    }
    return enter_object(reader, (BoughTextObject){.node = node,
                                                  .object = root ? bough_retain(root) : loaded,
                                                  .included = true});
}

static bool read_ref(Reader *reader, const BoughYaml *node, BoughTextLink *link) {
    static const char *const of_top[] = {"bough", "types", "objects", "ref", NULL};
    static const char *const keys[] = {"ref", "node", "part", "clip", "original", NULL};
    const BoughYaml *parts[BOUGH_COUNT_OF(keys)];
    bool is_top = node == reader->document.nodes.items;
    link->ref = bough_yaml_find(node, "ref");
    link->goes_inside = !is_top && node->count > 2;
    return bough_yaml_pick(node, is_top ? of_top : keys, parts, reader->error) &&
           check_word(reader, link->ref, "ref");
}

static bool is_ref(const BoughYaml *node) {
    return node->kind == BOUGH_YAML_MAPPING && bough_yaml_find(node, "ref");
}

static bool is_written_here(const BoughYaml *node, const BoughType *implied) {
    return node->kind == BOUGH_YAML_MAPPING && !is_ref(node) &&
           (implied || bough_yaml_find(node, "type") || bough_yaml_find(node, "file"));
}

static bool read_setting(Reader *reader, const BoughYaml *written, BoughSetting *setting) {
    const BoughYaml *value = bough_yaml_follow(written), *end = bough_yaml_skip(value);
    bool is_list = value->kind == BOUGH_YAML_LIST, any = false, all_here = true;
    // As in the `play` of an instance within the source.
    const BoughType *implied =
        is_list && bough_instancing.type
            ? implied_by(bough_type_field(bough_instancing.type, bough_name(setting), NULL))
            : NULL;
    for (const BoughYaml *item = value + is_list; item < end; item = bough_yaml_skip(item)) {
        bool here = is_written_here(bough_yaml_follow(item), implied);
        any |= here || is_ref(bough_yaml_follow(item));
        all_here &= here;
    }
    if (!any) {
        char *text =
            spend_on_aliases(reader, written) ? bough_yaml_text(value, reader->error) : NULL;
        bool ok = text && bough_set_text(setting, "value", text, reader->error);
        bough_free(text);
        return ok;
    }
    setting->is_list = is_list;
    if (is_list && value != written &&
        !spend(reader, written, value->count * sizeof(BoughTextLink)))
        return false;
    for (const BoughYaml *item = value + is_list; item < end; item = bough_yaml_skip(item)) {
        if (!add_link(reader, item, bough_setting_field(all_here), false)) return false;
        reader->links.items[reader->links.count - 1].implied = implied;
        reader->links.items[reader->links.count - 1].owns =
            !all_here && is_written_here(bough_yaml_follow(item), implied);
    }
    return true;
}

static bool define_setting(Reader *reader, const BoughYaml *key) {
    if (!bough_read_charge_objects(reader->context, 1)) return false;
    BoughSetting *setting = bough_object_new(BOUGH_TYPE(BoughSetting), reader->error);
    size_t first = reader->links.count;
    BoughTextObject made = {key, (BoughObject *)setting, .first_link = first, .link_end = first};
    if (!setting || !BOUGH_PUSH(reader->objects, made)) {
        bough_release(setting);
        return bough_fail_memory(reader->error);
    }
    bool ok = bough_set_text(setting, "name", key->text, reader->error) &&
              read_setting(reader, key + 1, setting);
    reader->objects.items[reader->objects.count - 1].link_end = reader->links.count;
    return ok;
}

static bool define_parameter(Reader *reader, const BoughYaml *key, const BoughType *type) {
    const BoughYaml *value = bough_yaml_follow(key + 1);
    size_t first = reader->links.count, number = reader->objects.count;
    if (!spend_on_aliases(reader, key + 1)) return false;
    if (!bough_is_short_parameter(value))
        return define(reader, value, NULL, bough_type_file_name(type)) &&
               bough_set_text(reader->objects.items[number].object, "name", key->text,
                              reader->error);
    if (!bough_read_charge_objects(reader->context, 1)) return false;
    BoughObject *item = bough_object_new(type, reader->error);
    if (!item || !BOUGH_PUSH(reader->objects, (BoughTextObject){key, item, .first_link = first})) {
        bough_release(item);
        return bough_fail_memory(reader->error);
    }
    const BoughField *link = NULL;
    bool ok = bough_set_text(item, "name", key->text, reader->error) &&
              bough_read_parameter(value, item, &link, reader->error) &&
              (!link || add_link(reader, value, link, false));
    reader->objects.items[number].link_end = reader->links.count;
    return ok;
}

// Makes the link's object, if that is written here.
static bool follow_link(Reader *reader, size_t index) {
    BoughTextLink *link = &reader->links.items[index];
    const BoughYaml *node = bough_yaml_follow(link->node);
    uint32_t flags = link->field ? link->field->flags : 0;
    if (flags & BOUGH_FIELD_SETTINGS) {
        link->target = reader->objects.count + 1;
        return define_setting(reader, node);
    }
    if (link->is_key) {
        link->target = reader->objects.count + 1;
        return define_parameter(reader, node, link->implied) ||
               bough_yaml_blame(node, reader->error);
    }
    if (link->field && bough_yaml_is_null(node)) return true;
    if (link->implied && node->kind != BOUGH_YAML_MAPPING) {
        char wanted[BOUGH_LONGEST_NAME + 32];
        snprintf(wanted, sizeof wanted, "a mapping, such as {%s: NAME}",
                 link->implied->fields[0].name);
        return bough_yaml_refuse(node, "each entry", wanted, reader->error);
    }
    if (node->kind != BOUGH_YAML_MAPPING)
        return bough_yaml_refuse(node, link->field ? link->field->name : "each of objects",
                                 "an object", reader->error) ||
               bough_advise_on_link(node, link->field, reader->error);
    // Each Instance has records of its own, so an alias of one is read again.
    const BoughType *implied = link->implied;
    if (implied && node != link->node && !spend(reader, link->node, link->node->count))
        return false;
    const BoughMapEntry *known =
        node->shared && !implied ? bough_map_find(&reader->shared_objects, node) : NULL;
    link->target = known ? known->number : reader->objects.count + 1;
    if (known) return true;
    if (bough_yaml_find(node, "ref")) return read_ref(reader, node, link);
    const BoughYaml *type = bough_yaml_find(node, "type");
    if (type || index == 0 || implied)
        return define(reader, node, type,
                      implied ? bough_type_file_name(implied) : BOUGH_USUAL_TOP_TYPE) ||
               bough_yaml_blame(node, reader->error);
    if (bough_yaml_find(node, "file")) return include(reader, node, link->field);
    return bough_yaml_fail(node, reader->error, "an object needs a `type`, a `ref` or a `file`") ||
           bough_advise_on_link(node, link->field, reader->error);
}

static bool follow_links(Reader *reader) {
    BOUGH_VECTOR(size_t) stack = {0};
    bool ok = true;
    for (size_t stacked = 0; ok;) {
        for (size_t i = reader->links.count; ok && i > stacked; i--)
            ok = BOUGH_PUSH(stack, i - 1) || bough_fail_memory(reader->error);
        stacked = reader->links.count;
        if (!ok || !stack.count) break;
        ok = follow_link(reader, stack.items[--stack.count]);
    }
    bough_free(stack.items);
    return ok;
}

static bool check_version(const BoughYaml *top, BoughError *error) {
    const BoughYaml *node = top->kind == BOUGH_YAML_MAPPING ? bough_yaml_find(top, "bough") : NULL;
    uint32_t version = 0;
    if (!node) return bough_yaml_fail(top, error, "a scene in text starts with `bough: 1`");
    if (!bough_read_plain(node, &(BoughField){.name = "bough", .kind = BOUGH_KIND_UINT}, &version,
                          error))
        return false;
    if (version == BOUGH_FORMAT_VERSION) return true;
    bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
               "the file has format %u, but this program reads only format %d", version,
               BOUGH_FORMAT_VERSION);
    return bough_yaml_blame(node, error);
}

static bool make_objects(Reader *reader) {
    const BoughYaml *top = reader->document.nodes.items;
    if (!check_version(top, reader->error)) return false;
    const BoughYaml *types = bough_yaml_find(top, "types"),
                    *objects = bough_yaml_find(top, "objects");
    return (!types ||
            (spend_on_aliases(reader, types) && bough_read_declarations(&reader->schema, types))) &&
           add_link(reader, top, NULL, false) &&
           (!objects || add_links(reader, objects, "objects", NULL, false)) && follow_links(reader);
}

void *bough_read_yaml(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    Reader reader = {.context = context,
                     .error = context->error,
                     .schema.context = context,
                     .doubts.context = context,
                     .alias_budget = ALIAS_ALLOWANCE + (uint64_t)ALIAS_FACTOR * size};
    void *top = bough_yaml_parse(&reader.document, context, bytes, size) && make_objects(&reader)
                    ? bough_link_text_objects(&reader)
                    : NULL;
    for (size_t i = 0; i < reader.objects.count; i++) bough_release(reader.objects.items[i].object);
    for (size_t i = 0; i < reader.scenes.count; i++) bough_release(reader.scenes.items[i]);
    bough_file_schema_free(&reader.schema);
    bough_yaml_free(&reader.document);
    bough_free(reader.objects.items);
    bough_free(reader.links.items);
    bough_free(reader.ids.entries);
    bough_free(reader.id_names.items);
    bough_free(reader.scenes.items);
    bough_free(reader.files.items);
    bough_free(reader.file_numbers.entries);
    bough_free(reader.shared_objects.entries);
    bough_free(reader.shared_arrays.entries);
    return top;
}
