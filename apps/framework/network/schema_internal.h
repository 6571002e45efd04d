// What both sides agree on: the replicated types, laid out as 32-bit words, and the actions.
#pragma once

#include "network.h"
#include "packet_internal.h"

enum {
    BOUGH_MOST_PARTS = 64,
    BOUGH_MOST_WORDS = 256, // of one entity, so that it fits in a packet
    BOUGH_MOST_ACTIONS = 64,
};

// What every replicated entity has. What changes most comes first, to share a byte of the mask.
typedef struct BoughHead {
    BoughVec3 translation;
    BoughQuat rotation;
    uint32_t jumps; // times that it was teleported
    BoughVec3 scale;
    uint32_t identity;    // its slot in the low half, and which use of the slot in the high
    uint32_t parent;      // an identity, or 0 if that is not replicated
    uint32_t parent_name; // then the hash of its node's name
    uint32_t name, flags, owner;
} BoughHead;

enum {
    BOUGH_HEAD_NO_NODE = 1,
    BOUGH_HEAD_DISABLED = 2,
    BOUGH_HEAD_HIDDEN = 4,
};

// The head, a component or a resource.
typedef struct BoughPart {
    const BoughType *type; // NULL for the head
    const BoughField *fields;
    size_t field_count, words;
    uint32_t name, fingerprint;
    uint32_t defaults[BOUGH_MOST_WORDS];
} BoughPart;

// An entity or a resource at one moment: the words of each part that it has, in order.
typedef struct BoughNetState {
    uint64_t parts; // a bit for each; 0 if the slot is empty
    size_t count;
    uint32_t words[BOUGH_MOST_WORDS];
} BoughNetState;

// The first slots are the resources', and the rest are for entities.
typedef struct BoughSchema {
    BoughPart parts[BOUGH_MOST_PARTS]; // the head, the components, the resources
    size_t part_count, first_resource, resource_count, most_slots;
    const BoughAppAction *actions;
    size_t action_count;
    const char *game;
    uint32_t steps_per_second;
    uint32_t interval; // steps from one send to the next
    uint32_t most_players, bytes_per_second;
    uint64_t timeout_us;
} BoughSchema;

// Takes the name, actions and steps a second of `app`, which must last. Free it with bough_free.
BoughSchema *bough_schema_new(const BoughAppOptions *app, const BoughNetworkOptions *options,
                              BoughError *error);
// 0 for an empty name, and for no other.
uint32_t bough_net_name(const char *name);

void bough_schema_write_hello(const BoughSchema *schema, BoughPacket *packet);
// False, with the difference, unless the hello is of the same schema. `lacked` is then one more
// than the place of a type that only the hello has, or 0. Look at the reader's fault first.
bool bough_schema_match(const BoughSchema *schema, BoughPacketReader *hello, size_t *lacked,
                        BoughError *difference);

// words.c

size_t bough_field_words(const BoughField *field);
// From a component's plain struct and back. Entity fields are left to the caller.
void bough_field_to_words(const BoughField *field, const void *value, uint32_t *words);
void bough_field_from_words(const BoughField *field, const uint32_t *words, void *value);
// Brings each number within what its field allows. Returns the last field that needed it, or NULL.
const BoughField *bough_part_mend(const BoughPart *part, uint32_t *words);
// Moves the part's floats a share of the way to `goal`.
void bough_part_blend(const BoughPart *part, uint32_t *words, const uint32_t *goal, double share);
// Gives the state these parts, with their defaults. False if they have too many words.
bool bough_net_state_reset(const BoughSchema *schema, uint64_t parts, BoughNetState *state);

static inline bool bough_has_part(uint64_t parts, size_t index) {
    return parts >> index & 1;
}
