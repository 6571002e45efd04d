// Help for those who come from other engines. Types are known here only by name, as they may not
// be in the program.
#pragma once

#include "text_internal.h"

#define BOUGH_ROTATION_ADVICE                                                                      \
    "a rotation is a quaternion [x, y, z, w], or else {axis: [0, 1, 0], degrees: 90}"

// advice.c: the cure, for an error that has just been made. Each returns false.

// `type` has no such field.
bool bough_advise_on_field(const BoughType *type, const char *name, BoughError *error);
// There is no such type.
bool bough_advise_on_type(const char *name, BoughError *error);
// The node is not the vector that the field takes.
bool bough_advise_on_vector(const BoughYaml *node, const BoughField *field, BoughError *error);
// The node is not an object with a type. `field` may be NULL.
bool bough_advise_on_link(const BoughYaml *node, const BoughField *field, BoughError *error);
// The field of `owner` does not take `target`, which may be NULL.
bool bough_advise_on_target(const BoughObject *owner, const BoughField *field,
                            const BoughObject *target, BoughError *error);
// The object is not valid. `owner` may be NULL.
bool bough_advise_on_object(const BoughObject *object, const BoughObject *owner, BoughError *error);

// Of a controller with a `field`: that of `owner`, or of its own target, which it drives in whole
// or in part. NULL if there is none. `*is_part` is for one number of it.
const BoughField *bough_driven_field(const BoughObject *controller, const BoughObject *owner,
                                     bool *is_part);
// Whether it is of this type of Bough's own, or one derived from it.
bool bough_is_named(const BoughObject *object, const char *type);

// doubts.c: warnings of what is allowed, but seldom meant.

typedef struct BoughDoubts {
    BoughReadContext *context;
    size_t count;
} BoughDoubts;

// `value` has just been read from the node.
void bough_doubt_value(BoughDoubts *doubts, const BoughYaml *node, const BoughField *field,
                       const void *value);
// For a valid object. `owner` may be NULL.
void bough_doubt_object(BoughDoubts *doubts, const BoughYaml *node, const BoughObject *object,
                        const BoughObject *owner);
