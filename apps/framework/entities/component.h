// Entity ids, and the types of components, events and resources.
//
//     typedef struct { BoughVec3 velocity; BoughEntity prey; } Hunter;
//     BOUGH_DEFINE_COMPONENT(Hunter, .help = "Runs after something",
//         BOUGH_FIELDS(BOUGH_FIELD(Hunter, velocity, .help = "Units a second"),
//                      BOUGH_ENTITY_FIELD(Hunter, prey, .help = "What it is after")));
//
// A component is a plain struct, which a world copies as bytes. Its fields are numbers, choices,
// vectors and entities. In a file it is an object of the type of the same name, with
// the prefix "app:" if Bough 1.0.0 has a type so named; see type.h.
#pragma once

#include "../../../object/object.h"

BOUGH_BEGIN_API

// All zeros is none. The id of a despawned entity never comes to mean another.
typedef struct __attribute__((aligned(8))) BoughEntity {
    uint32_t index, generation;
} BoughEntity;

static inline bool bough_entity_equal(BoughEntity a, BoughEntity b) {
    return a.index == b.index && a.generation == b.generation;
}

// The base of components as objects. The struct follows at this offset.
BOUGH_DECLARE_TYPE(BoughComponent);
#define BOUGH_COMPONENT_OFFSET 32
// "Entity" in a file: an entry in a node's user_data that makes it one. See spawn.h.
BOUGH_DECLARE_TYPE(BoughEntityRecord);

// Further arguments set members of BoughType. BOUGH_DECLARE_TYPE shares it between files.
#define BOUGH_DEFINE_COMPONENT(Struct, ...)                                                        \
    BOUGH_DECLARE_TYPE(Struct);                                                                    \
    __attribute__((constructor)) static void Struct##_register(void) {                             \
        bough_component_register(&Struct##_type);                                                  \
    }                                                                                              \
    BoughType Struct##_type = {.name = #Struct,                                                    \
                               .parent = &BoughComponent_type,                                     \
                               .size = BOUGH_COMPONENT_OFFSET + sizeof(Struct),                    \
                               __VA_ARGS__}

// A BoughEntity member. In a file it is a link to that entity's record.
#define BOUGH_ENTITY_FIELD(Struct, member, ...)                                                    \
    BOUGH_LINK_FIELD(Struct, member, WEAK, BoughEntityRecord, __VA_ARGS__)

// For BOUGH_DEFINE_COMPONENT.
void bough_component_register(BoughType *type);

BOUGH_END_API
