// Matches a file's types with the program's. Fields are matched by name, whichever ancestor
// declares them. What has no match goes into a foreign type, or is handed to `migrate`.
#include "schema_internal.h"

#include "../object/containers/vector_internal.h"
#include "../object/foreign_internal.h"
#include "../object/text/string_internal.h"

#include <string.h>

// A type's line in the file, from its root down to itself.
typedef struct Line {
    BoughFileType *types[BOUGH_MOST_ANCESTORS + 1];
    size_t count;
} Line;

// Fields on their way into a foreign type.
typedef struct Spare {
    BOUGH_VECTOR(BoughField) fields;
    BOUGH_VECTOR(const char *) targets;
} Spare;

static bool lists_field(const BoughFileType *type, const char *name) {
    for (size_t i = 0; i < type->field_count; i++)
        if (strcmp(type->fields[i].name, name) == 0) return true;
    return false;
}

// True if Bough could have written this description of one of its types.
static bool describes(const BoughFileType *type, const BoughType *known) {
    if (!type->parent || strcmp(type->parent->name, bough_type_file_name(known->parent)) != 0)
        return false;
    for (size_t i = 0; i < known->field_count; i++) {
        const char *name = known->fields[i].name;
        if (bough_bare_name(name) == name && !lists_field(type, name)) return false;
    }
    return known->field_count || !type->field_count;
}

// NULL if there is none. A program of libbough-core alone saves its own Sound or Entity under the
// bare name, as libbough saves Bough's, so only the description tells those apart.
static const BoughType *known_type(const BoughFileType *type) {
    const BoughType *known = bough_type_for_file_name(type->name);
    bool in_doubt = known && known->runtime->origin == BOUGH_ORIGIN_FRAMEWORK && type->complete;
    return in_doubt && !describes(type, known) ? bough_program_type(type->name) : known;
}

static const BoughType *known_target(const BoughFileSchema *schema, const char *name) {
    const BoughFileType *type = bough_schema_find(schema, name);
    const BoughType *known = type ? known_type(type) : bough_type_for_file_name(name);
    return known ? known : BOUGH_TYPE(BoughObject);
}

// The field of `base` for one that `owner` declares, or NULL. What a program's type declares is
// first of all its own, even if the type has since gained an ancestor with a field of that name.
static const BoughField *known_field(const BoughType *base, const BoughFileType *owner,
                                     const char *name) {
    const BoughField *field = bough_field_for_file_name(base, name);
    if (!field || !owner->known || owner->known->runtime->origin != BOUGH_ORIGIN_PROGRAM ||
        !bough_type_derives(base, owner->known))
        return field;
    const BoughField *own = bough_program_field(owner->known, name);
    return own && strcmp(bough_bare_name(own->name), name) == 0 ? own : field;
}

static bool add_spare(BoughFileSchema *schema, Spare *spare, const BoughFileField *source) {
    BoughField field = {.name = source->name,
                        .help = "Not known to this program",
                        .kind = source->kind,
                        .flags = source->kind == BOUGH_KIND_ARRAY ? BOUGH_FIELD_ANIMATED : 0,
                        .choices = source->choices,
                        .element = source->element,
                        .width = source->width};
    for (size_t i = 0; bough_kind_has_default(field.kind) && i < bough_kind_numbers(field.kind);
         i++)
        field.initial[i] = bough_value_number(&field, &source->initial, i);
    if (source->target) field.target = known_target(schema, source->target);
    return (BOUGH_PUSH(spare->fields, field) && BOUGH_PUSH(spare->targets, source->target)) ||
           bough_fail_memory(schema->context->error);
}

const BoughField *bough_stand_in_for(const BoughType *type, const BoughField *field) {
    BoughFieldSet fields = type->runtime->fields;
    size_t length = strlen(field->name);
    for (size_t i = 0; type->runtime->foreign && i < fields.count; i++) {
        const BoughField *each = fields.items[i];
        if (each->flags & BOUGH_FIELD_STAND_IN && strlen(each->name) == length + 1 &&
            memcmp(each->name, field->name, length) == 0)
            return each;
    }
    return NULL;
}

// For the file's choices that the slot's field lacks, if there are any.
static bool add_stand_in(BoughFileSchema *schema, Spare *spare, const BoughSlot *slot) {
    const char **names = slot->source->choices;
    size_t count = bough_field_choice_count(&(BoughField){.choices = names});
    const char **lacking = bough_schema_allocate(schema, count + 2, sizeof *lacking);
    if (!lacking) return false;
    lacking[0] = "";
    count = 1;
    for (; *names; names++)
        if (bough_choice_named(slot->field->choices, *names) == UINT32_MAX)
            lacking[count++] = *names;
    if (count == 1) return true;
    char *name = bough_schema_allocate(schema, strlen(slot->field->name) + 2, 1);
    if (!name) return false;
    bough_put_text(bough_put_text(name, slot->field->name), "?");
    BoughFileField source = {.name = name, .kind = BOUGH_KIND_CHOICE, .choices = lacking};
    if (!add_spare(schema, spare, &source)) return false;
    spare->fields.items[spare->fields.count - 1].flags = BOUGH_FIELD_STAND_IN | BOUGH_FIELD_FIXED;
    return true;
}

// Replaces `*type`, and the reference to it, with one that derives from it and has the fields.
static bool extend(BoughFileSchema *schema, const BoughType **type, BoughForeignRecord record,
                   Spare *spare) {
    record.parent = *type;
    record.fields = spare->fields.items;
    record.target_names = spare->targets.items;
    record.field_count = spare->fields.count;
    spare->fields.count = spare->targets.count = 0;
    BoughError *error = schema->context->error;
    const BoughType *extended = bough_foreign_type_new(&record, error);
    if (!extended && error->kind == BOUGH_ERROR_ARGUMENT) error->kind = BOUGH_ERROR_INVALID;
    if (!extended) return false;
    bough_foreign_type_release(*type);
    *type = extended;
    return true;
}

static void free_spare(Spare *spare) {
    bough_free(spare->fields.items);
    bough_free(spare->targets.items);
}

static bool is_compatible(const BoughFileField *source, const BoughField *field) {
    return source->kind == field->kind &&
           (field->kind != BOUGH_KIND_ARRAY || source->element == field->element);
}

static bool refuse_kind(const BoughFileField *source, const BoughField *field, BoughError *error) {
    bool arrays = source->kind == field->kind;
    return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                      "%s is %s%s in the file, but %s in this program", source->name,
                      arrays ? "an array of " : "",
                      arrays ? bough_element_name(source->element) : bough_kind_name(source->kind),
                      arrays ? bough_element_name(field->element) : bough_kind_name(field->kind));
}

// Gives each of `owner`'s fields its slot in `type`. Those that `base` lacks go to `dropped` if
// that is not NULL, or else to `kept`.
static bool sort_fields(BoughFileSchema *schema, BoughFileType *type, const BoughFileType *owner,
                        const BoughType *base, Spare *kept, Spare *dropped) {
    BoughError *error = schema->context->error;
    for (size_t i = 0; i < owner->field_count; i++) {
        BoughFileField *source = &owner->fields[i];
        BoughSlot *slot = &type->slots[type->slot_count++];
        *slot = (BoughSlot){.source = source};
        const BoughField *field = known_field(base, owner, source->name);
        if (field && field->flags & BOUGH_FIELD_STAND_IN)
            return bough_fail(error, BOUGH_ERROR_INVALID, "the name '%s' is taken", field->name);
        if (field && is_compatible(source, field)) {
            slot->field = field;
            if (source->choices && !add_stand_in(schema, kept, slot)) return false;
            continue;
        }
        if (field && !dropped) return refuse_kind(source, field, error);
        slot->dropped = dropped != NULL;
        if (!add_spare(schema, dropped ? dropped : kept, source)) return false;
    }
    return true;
}

static bool is_in_line(const Line *line, const BoughType *known) {
    for (size_t i = 0; i < line->count; i++)
        if (line->types[i]->known == known) return true;
    return false;
}

// For the last of `line`, which the program knows or which has no parent.
static bool bind_known(BoughFileSchema *schema, const Line *line) {
    BoughFileType *type = line->types[line->count - 1];
    const BoughType *base = type->known;
    Spare kept = {0}, dropped = {0};
    bool ok = true;
    type->type = base;
    for (size_t i = 0; ok && i < line->count; i++) {
        const BoughFileType *each = line->types[i];
        const BoughType *known = each->known;
        bool ancestor = known && bough_type_derives(base, known);
        bool migrates = ancestor && known->migrate && each->version < known->version;
        type->migrates |= migrates;
        ok = sort_fields(schema, type, each, base, &kept, migrates ? &dropped : NULL);
        // The fields of a type that is no ancestor here wait for the next one that is.
        if (!ok || !ancestor || (!kept.fields.count && each->version <= known->version)) continue;
        BoughForeignRecord record = {
            .name = bough_type_name(base), .version = each->version, .amends = known};
        ok = extend(schema, &type->type, record, &kept);
    }
    if (ok && dropped.fields.count) {
        type->dropped = BOUGH_TYPE(BoughObject);
        ok = extend(schema, &type->dropped, (BoughForeignRecord){.name = type->name}, &dropped);
    }
    // An ancestor that the file lacks counts as version 0.
    for (const BoughType *each = base; each; each = each->parent)
        type->migrates |= each->migrate && each->version && !is_in_line(line, each);
    free_spare(&kept);
    free_spare(&dropped);
    return ok;
}

static bool bind_unknown(BoughFileSchema *schema, BoughFileType *type) {
    const BoughFileType *parent = type->parent;
    type->type = BOUGH_TYPE(BoughObject);
    if (parent) {
        type->type = bough_foreign_type_retain(parent->type);
        type->dropped = bough_foreign_type_retain(parent->dropped);
        type->migrates = parent->migrates;
        type->slot_count = parent->slot_count;
        memcpy(type->slots, parent->slots, parent->slot_count * sizeof *type->slots);
    }
    Spare kept = {0};
    BoughForeignRecord record = {.name = type->name, .version = type->version};
    bool ok = sort_fields(schema, type, type, type->type, &kept, NULL) &&
              extend(schema, &type->type, record, &kept);
    free_spare(&kept);
    return ok;
}

static bool map_choices(BoughFileSchema *schema, const BoughType *holder, BoughSlot *slot) {
    const char **names = slot->source->choices;
    while (names[slot->choice_count]) slot->choice_count++;
    int32_t *numbers = bough_schema_allocate(schema, slot->choice_count, sizeof *numbers),
            lacking = 0;
    slot->choices = numbers;
    for (uint32_t i = 0; numbers && i < slot->choice_count; i++) {
        if (bough_choice_named(names, names[i]) != i)
            return bough_fail(schema->context->error, BOUGH_ERROR_INVALID,
                              "%s has the choice '%s' twice", slot->source->name, names[i]);
        uint32_t number = bough_choice_named(slot->field->choices, names[i]);
        numbers[i] = number == UINT32_MAX ? --lacking : (int32_t)number;
    }
    slot->stand_in = bough_stand_in_for(holder, slot->field);
    return numbers != NULL;
}

static bool finish_slot(BoughFileSchema *schema, BoughFileType *type, BoughSlot *slot) {
    const BoughType *holder = slot->dropped ? type->dropped : type->type;
    const BoughFileField *source = slot->source;
    if (!slot->field) slot->field = bough_field_for_file_name(holder, source->name);
    for (const BoughSlot *earlier = type->slots; earlier < slot; earlier++)
        if (earlier->field == slot->field)
            return bough_fail(schema->context->error, BOUGH_ERROR_INVALID,
                              "the field '%s' is declared twice", slot->field->name);
    slot->shortcut = slot->dropped ? BOUGH_SHORTCUT_NONE : (uint8_t)bough_shortcut_for(slot->field);
    slot->offset = (uint32_t)slot->field->offset;
    slot->restricted = bough_field_is_restricted(slot->field);
    if (source->kind == BOUGH_KIND_CHOICE && !map_choices(schema, holder, slot)) return false;
    if (!source->has_default) return true;
    BoughDefault initial = source->initial;
    if (slot->choices) initial.word = (uint32_t)slot->choices[initial.word];
    slot->other_default = memcmp(&initial, bough_default_value(holder, slot->field),
                                 bough_kind_size(source->kind)) != 0;
    return true;
}

static bool bind_last(BoughFileSchema *schema, const Line *line) {
    BoughFileType *type = line->types[line->count - 1];
    size_t count = type->field_count + (type->parent ? type->parent->slot_count : 0);
    if (count > BOUGH_MOST_FIELDS)
        return bough_fail(schema->context->error, BOUGH_ERROR_LIMIT,
                          "it has more fields than the limit of %d", BOUGH_MOST_FIELDS);
    type->known = known_type(type);
    type->slots = bough_schema_allocate(schema, count, sizeof *type->slots);
    if (!type->slots) return false;
    if (!(type->known ? bind_known(schema, line) : bind_unknown(schema, type))) return false;

    // An unknown type's parent has finished the slots that it shares.
    size_t first = type->known ? 0 : count - type->field_count;
    for (size_t i = first; i < count; i++)
        if (!finish_slot(schema, type, &type->slots[i])) return false;
    const BoughTypeRuntime *runtime = type->type->runtime;
    type->ordinary =
        !type->migrates && !runtime->foreign && !runtime->layout.backing && !runtime->demands;
    for (size_t i = 0; i < count; i++) type->ordinary &= !type->slots[i].other_default;
    return true;
}

static void warn_of_unknowns(BoughFileSchema *schema, const Line *line) {
    BoughFileType *type = line->types[line->count - 1];
    size_t known_count = line->count;
    while (known_count && !line->types[known_count - 1]->known) known_count--;
    const BoughType *base = known_count ? line->types[known_count - 1]->known : NULL;
    if (!type->known)
        bough_read_warn(schema->context,
                        "the type '%s' is not known here, so it acts as %s; its data is kept",
                        type->name, base ? bough_type_name(base) : "Object");
    const BoughSlot *slot = type->slots;
    for (size_t i = 0; i < known_count; i++) {
        BoughFileType *each = line->types[i];
        if (each->known && each->version > each->known->version && !each->warned)
            bough_read_warn(schema->context, "%s has version %u, newer than this program's %u",
                            each->name, each->version, each->known->version);
        each->warned = true;
        for (size_t f = 0; f < each->field_count; f++, slot++) {
            BoughFileField *source = &each->fields[f];
            if (source->warned || slot->dropped || known_field(base, each, source->name)) continue;
            source->warned = true;
            bough_read_warn(schema->context,
                            "the field '%s' of %s is not known here; its values are kept",
                            source->name, each->name);
        }
    }
}

bool bough_schema_bind(BoughFileSchema *schema, BoughFileType *type) {
    if (type->used) return true;
    BoughError *error = schema->context->error;
    Line line = {0};
    size_t count = 0;
    for (const BoughFileType *each = type; each; each = each->parent)
        if (++count > BOUGH_COUNT_OF(line.types))
            return bough_fail(error, BOUGH_ERROR_LIMIT,
                              "the type '%s' is its own ancestor, or has more than the limit of %d",
                              type->name, BOUGH_MOST_ANCESTORS);
    size_t at = count;
    for (BoughFileType *each = type; each; each = each->parent) line.types[--at] = each;
    for (line.count = 1; line.count <= count; line.count++) {
        const BoughFileType *each = line.types[line.count - 1];
        if (!each->type && !(bind_last(schema, &line) && each->type))
            return bough_error_in_part(error, "type %s", each->name);
    }
    line.count = count;
    if (type->type->flags & BOUGH_TYPE_ABSTRACT)
        return bough_fail(error, BOUGH_ERROR_INVALID, "%s is only a base for other types",
                          type->name);
    warn_of_unknowns(schema, &line);
    type->used = true;
    return true;
}
