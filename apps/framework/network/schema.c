#include "schema_internal.h"

#include "../../../object/containers/sort_internal.h"
#include "../entities/world_internal.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define HASH_START 0x811C9DC5U

// The whole numbers that follow need no check and no blending.
static const BoughField head_fields[] = {
    {.name = "translation", .kind = BOUGH_KIND_VEC3, .min = -FLT_MAX, .max = FLT_MAX},
    {.name = "rotation", .kind = BOUGH_KIND_QUAT, .min = -FLT_MAX, .max = FLT_MAX},
    {.name = "jumps", .kind = BOUGH_KIND_UINT},
    {.name = "scale", .kind = BOUGH_KIND_VEC3, .min = -FLT_MAX, .max = FLT_MAX},
};

// FNV-1a.
static uint32_t mix_text(uint32_t hash, const char *text) {
    do hash = (hash ^ (uint8_t)*text) * 0x01000193U;
    while (*text++);
    return hash;
}

static uint32_t mix_number(uint32_t hash, uint64_t number) {
    for (unsigned shift = 0; shift < 64; shift += 8)
        hash = (hash ^ (uint8_t)(number >> shift)) * 0x01000193U;
    return hash;
}

static uint32_t mix_double(uint32_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return mix_number(hash, bits);
}

uint32_t bough_net_name(const char *name) {
    uint32_t hash = mix_text(HASH_START, name);
    return !*name ? 0 : hash ? hash : 1;
}

// Of all that decides what a field's words mean.
static uint32_t mix_field(uint32_t hash, const BoughField *field, const uint32_t *defaults) {
    hash = mix_number(mix_text(hash, field->name), field->kind);
    hash = mix_number(hash, field->flags & BOUGH_FIELD_OPTIONAL);
    hash = mix_double(mix_double(hash, field->min), field->max);
    for (size_t i = 0; field->kind == BOUGH_KIND_CHOICE && field->choices[i]; i++)
        hash = mix_text(hash, field->choices[i]);
    for (size_t i = 0; i < bough_field_words(field); i++) hash = mix_number(hash, defaults[i]);
    return hash;
}

static bool describe(BoughPart *part, const BoughType *type, bool is_resource, BoughError *error) {
    if (!bough_component_check(type, error)) return false;
    *part = (BoughPart){.type = type,
                        .fields = type->fields,
                        .field_count = type->field_count,
                        .name = mix_number(bough_net_name(type->name), is_resource)};
    size_t most = BOUGH_MOST_WORDS - (is_resource ? 0 : sizeof(BoughHead) / 4);
    for (size_t i = 0; i < type->field_count; i++) {
        const BoughField *field = &type->fields[i];
        uint32_t *defaults = part->defaults + part->words;
        if ((part->words += bough_field_words(field)) > most)
            return bough_fail(error, BOUGH_ERROR_LIMIT,
                              "%s has over %zu numbers, which is too many to replicate",
                              bough_type_name(type), most);
        bough_field_to_words(field, bough_component_or_default(type, NULL), defaults);
        part->fingerprint = mix_field(part->fingerprint, field, defaults);
    }
    return true;
}

static int compare_parts(const void *a, const void *b) {
    return strcmp(((const BoughPart *)a)->type->name, ((const BoughPart *)b)->type->name);
}

static bool add_parts(BoughSchema *schema, const BoughType *const *types, bool are_resources,
                      BoughError *error) {
    size_t first = schema->part_count;
    for (; types && *types; types++) {
        bool is_known = *types == BOUGH_TYPE(BoughReplicated); // the head has it
        for (size_t i = first; i < schema->part_count; i++)
            is_known |= schema->parts[i].type == *types;
        if (is_known) continue;
        if (schema->part_count == BOUGH_MOST_PARTS)
            return bough_fail(error, BOUGH_ERROR_LIMIT, "%d types may be replicated at most",
                              BOUGH_MOST_PARTS - 1);
        if (!describe(&schema->parts[schema->part_count++], *types, are_resources, error))
            return false;
    }
    bough_sort_stably(schema->parts + first, schema->part_count - first, sizeof(BoughPart),
                      compare_parts);
    return true;
}

static bool add_all_parts(BoughSchema *schema, const BoughNetworkOptions *options,
                          BoughError *error) {
    static const BoughHead head = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    schema->parts[0] = (BoughPart){.fields = head_fields,
                                   .field_count = BOUGH_COUNT_OF(head_fields),
                                   .words = sizeof head / 4};
    memcpy(schema->parts[0].defaults, &head, sizeof head);
    schema->part_count = 1;
    if (!add_parts(schema, options->components, false, error)) return false;
    schema->first_resource = schema->part_count;
    if (!add_parts(schema, options->resources, true, error)) return false;
    schema->resource_count = schema->part_count - schema->first_resource;
    return true;
}

static uint32_t given_or(uint32_t given, uint32_t otherwise) {
    return given ? given : otherwise;
}

static bool check_most(size_t given, size_t most, const char *what, BoughError *error) {
    return given <= most || bough_fail(error, BOUGH_ERROR_LIMIT,
                                       "a network game may have %zu %s at most", most, what);
}

static bool set_limits(BoughSchema *schema, const BoughAppOptions *app,
                       const BoughNetworkOptions *options, BoughError *error) {
    if (!(options->timeout == 0 || (options->timeout >= 1 && options->timeout <= 3600)))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "the timeout is from 1 to 3600 seconds");
    schema->timeout_us = (uint64_t)(1e6 * (options->timeout == 0 ? 10.0 : options->timeout));
    schema->game = app->name;
    schema->actions = app->actions;
    while (app->actions && app->actions[schema->action_count].name) schema->action_count++;
    schema->steps_per_second = given_or(app->steps_per_second, 60);
    schema->most_slots = schema->resource_count + given_or(options->most_entities, 16384);
    schema->most_players = given_or(options->most_players, 8);
    schema->bytes_per_second = given_or(options->bytes_per_second, 1000000);
    double sends = given_or(options->sends_per_second, 20);
    schema->interval = (uint32_t)ceil(schema->steps_per_second / sends);
    return check_most(schema->action_count, BOUGH_MOST_ACTIONS, "actions", error) &&
           check_most(options->most_entities, 65000, "entities", error) &&
           check_most(options->most_players, 255, "players", error) &&
           check_most(options->sends_per_second, 60, "sends a second", error);
}

BoughSchema *bough_schema_new(const BoughAppOptions *app, const BoughNetworkOptions *options,
                              BoughError *error) {
    BoughSchema *schema = bough_allocate(1, sizeof *schema);
    if (!schema) bough_fail_memory(error);
    if (schema && add_all_parts(schema, options, error) && set_limits(schema, app, options, error))
        return schema;
    bough_free(schema);
    return NULL;
}

static uint32_t hash_actions(const BoughSchema *schema) {
    uint32_t hash = HASH_START;
    for (size_t i = 0; i < schema->action_count; i++)
        hash = mix_text(hash, schema->actions[i].name);
    return hash;
}

void bough_schema_write_hello(const BoughSchema *schema, BoughPacket *packet) {
    bough_packet_put(packet, BOUGH_PACKET_HELLO);
    bough_packet_put(packet, BOUGH_NET_VERSION);
    bough_packet_put_word(packet, bough_net_name(schema->game));
    bough_packet_put_word(packet, hash_actions(schema));
    bough_packet_put(packet, schema->steps_per_second);
    bough_packet_put(packet, schema->part_count - 1);
    for (size_t i = 1; i < schema->part_count; i++) {
        bough_packet_put_word(packet, schema->parts[i].name);
        bough_packet_put_word(packet, schema->parts[i].fingerprint);
    }
}

static bool match_types(const BoughSchema *schema, BoughPacketReader *hello, size_t *lacked,
                        BoughError *difference) {
    uint64_t count = bough_packet_get(hello, BOUGH_MOST_PARTS - 1), found = 0;
    for (size_t place = 1; place <= count; place++) {
        uint32_t name = bough_packet_get_word(hello), fingerprint = bough_packet_get_word(hello);
        size_t i = 1;
        while (i < schema->part_count && schema->parts[i].name != name) i++;
        if (i == schema->part_count) {
            *lacked = place;
            return bough_fail(difference, BOUGH_ERROR_INVALID,
                              "the client replicates a type that the host does not");
        }
        if (schema->parts[i].fingerprint != fingerprint)
            return bough_fail(difference, BOUGH_ERROR_INVALID,
                              "the fields of %s are not the same on the host and the client",
                              bough_type_name(schema->parts[i].type));
        found |= (uint64_t)1 << i;
    }
    for (size_t i = 1; i < schema->part_count; i++)
        if (!bough_has_part(found, i))
            return bough_fail(difference, BOUGH_ERROR_INVALID,
                              "the host replicates %s, and the client does not",
                              bough_type_name(schema->parts[i].type));
    return !bough_packet_has_more(hello) || bough_packet_fault(hello, "goes on after its end");
}

bool bough_schema_match(const BoughSchema *schema, BoughPacketReader *hello, size_t *lacked,
                        BoughError *difference) {
    *lacked = 0;
    if (bough_packet_get(hello, UINT32_MAX) != BOUGH_NET_VERSION)
        return bough_fail(difference, BOUGH_ERROR_INVALID,
                          "the host has version %d of the protocol, and the client another",
                          BOUGH_NET_VERSION);
    if (bough_packet_get_word(hello) != bough_net_name(schema->game))
        return bough_fail(difference, BOUGH_ERROR_INVALID,
                          "the host runs %s, and the client another game", schema->game);
    if (bough_packet_get_word(hello) != hash_actions(schema))
        return bough_fail(difference, BOUGH_ERROR_INVALID,
                          "the actions are not the same on the host and the client");
    uint32_t steps = (uint32_t)bough_packet_get(hello, UINT32_MAX);
    if (steps != schema->steps_per_second)
        return bough_fail(difference, BOUGH_ERROR_INVALID,
                          "the host runs %u steps a second, and the client %u",
                          schema->steps_per_second, steps);
    return match_types(schema, hello, lacked, difference);
}
