// A channel: the numbers of one animatable field of one object, or one of those numbers.
#pragma once

#include "../object/access_internal.h"
#include "../object/field_internal.h"
#include "../scene/node_internal.h"

typedef struct BoughFieldChannel {
    const BoughField *field; // NULL if unbound
    int32_t component;       // -1 for all of them
} BoughFieldChannel;

// Finds what `path`, such as "translation" or "diffuse.a", names in `type`.
bool bough_channel_bind(BoughFieldChannel *channel, const BoughType *type, const char *path,
                        BoughError *error);
// Checks the `field` path of a controller against its target, if it has one. Leaves the channel
// unbound, and passes, if the path may name a field of a type that this program lacks.
bool bough_channel_validate(BoughFieldChannel *channel, const BoughController *controller,
                            const char *path, BoughError *error);
// The name of the field that the controller's `path` binds to, or NULL.
const char *bough_channel_name(const BoughController *controller, const char *path);
// The bytes by which an array may grow to have the number that `path` names. `path` may be NULL.
uint64_t bough_channel_demand(const char *path);

// How many numbers it has now; 0 for a whole array that is empty.
size_t bough_channel_width(BoughFieldChannel channel, const BoughObject *object);
// Numbers past an array's end read as 0.
void bough_channel_read(BoughFieldChannel channel, const BoughObject *object, float *out,
                        size_t count);
// Stores the nearest values that the field allows. An array grows to hold them.
void bough_channel_write(BoughFieldChannel channel, BoughObject *object, const float *values,
                         size_t count);

static inline bool bough_channel_is_rotation(BoughFieldChannel channel) {
    return channel.field->kind == BOUGH_KIND_QUAT && channel.component < 0;
}
