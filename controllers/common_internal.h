// Methods and arithmetic that several controllers share.
#pragma once

#include "../scene/node.h"

// A `validate` method: fails if the controller has a target that is not a node.
bool bough_validate_node_target(BoughObject *controller, BoughError *error);
// `drives` methods.
const char *bough_drives_nothing(const BoughController *controller, size_t index);
const char *bough_drives_rotation(const BoughController *controller, size_t index);
// The rotation that turns the axes `forward` and `up` towards the directions `to` and `to_up`.
BoughQuat bough_aim(BoughVec3 forward, BoughVec3 up, BoughVec3 to, BoughVec3 to_up);
// Removes the items of a list of counted links for which `keep` is false, in linear time.
void bough_list_filter(void *object, const char *field, bool (*keep)(void *item, void *context),
                       void *context);
// The bytes of particles that a track may ask for, by driving the numbers of an emitter.
uint64_t bough_driven_particles_demand(const BoughController *track);
