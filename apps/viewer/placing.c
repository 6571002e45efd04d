#include "placing.h"

#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_group(const BoughNode *node) {
    const BoughType *type = bough_type_of(node);
    return type == BOUGH_TYPE(BoughNode) || type == BOUGH_TYPE(BoughRoom) ||
           type == BOUGH_TYPE(BoughRoomGroup);
}

BoughNode *parent_for_new(const Viewer *viewer) {
    BoughNode *found = NULL;
    for (BoughNode *node = viewer->selection.node; node; node = bough_node_parent(node)) {
        if (bough_is(node, BOUGH_TYPE(BoughInstance)))
            found = NULL;
        else if (!found && is_group(node) && twin_of(viewer->document, node) &&
                 (node != viewer->selection.node || !bough_list_count(node, "controllers")))
            found = node;
    }
    return found ? found : viewer->document->shown->root;
}

BoughAffine parent_world(const BoughNode *node) {
    const BoughNode *parent = bough_node_parent(node);
    return parent ? bough_node_world(parent) : bough_affine_identity();
}

size_t place_among_siblings(const BoughNode *node) {
    const BoughNode *parent = bough_node_parent(node);
    size_t place = 0;
    while (parent && bough_node_child(parent, place) != node) place++;
    return place;
}

// True for its source's root, and for the node that turns that.
static bool is_instances_own(const BoughNode *node) {
    const BoughNode *parent = bough_node_parent(node);
    for (int steps = 0; steps < 2 && parent; steps++, parent = bough_node_parent(parent)) {
        if (!bough_is(parent, BOUGH_TYPE(BoughInstance))) continue;
        return bough_node_child(parent, 0) == node || bough_list_at(parent, "parts", 0) == node;
    }
    return false;
}

bool may_take_out(const Viewer *viewer, const BoughNode *node, BoughError *error) {
    const char *why = !bough_node_parent(node)           ? "is the scene's root"
                      : !twin_of(viewer->document, node) ? "is paged in from another file"
                      : is_instances_own(node)
                          ? "is the whole of an instance; select the instance above it"
                          : NULL;
    return !why || bough_fail(error, BOUGH_ERROR_ARGUMENT, "%.200s %s", label_of(node), why);
}

bool put_node(Viewer *viewer, BoughNode *node, BoughNode *parent, size_t place, BoughError *error) {
    size_t count = bough_node_child_count(as_authored(viewer->document, parent));
    if (place > count) place = count;
    if (!place && count && is_instances_own(bough_node_child(parent, 0))) place = 1;
    if (place && is_instances_own(bough_node_child(parent, 0)) &&
        !bough_is(parent, BOUGH_TYPE(BoughInstance)))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "that node only turns an instance's source; use the instance");
    return edit_insert(viewer->document, parent, "children", place, node, error) &&
           edit_check(viewer->document, parent, error) && edit_check(viewer->document, node, error);
}

// Of "door 12", the length of "door". `number` is 1 for a name that has none.
static size_t stem_of(const char *name, unsigned long *number) {
    const char *space = strrchr(name, ' ');
    size_t digits = space ? strspn(space + 1, "0123456789") : 0;
    bool counts = digits && digits < 9 && !space[1 + digits];
    *number = counts ? strtoul(space + 1, NULL, 10) : 1;
    return counts ? (size_t)(space - name) : strlen(name);
}

// Each instance's nodes have names of their own.
static bool name_apart(Document *document, BoughNode *node, const BoughNode *parent,
                       BoughError *error) {
    while (bough_node_parent(parent) && !is_instances_own(parent))
        parent = bough_node_parent(parent);
    const char *name = bough_name(node);
    unsigned long number, highest = 0;
    size_t stem = stem_of(name, &number);
    bool is_taken = false;
    BoughWalk walk = {.top = as_authored(document, parent)};
    for (const BoughNode *other; *name && (other = bough_walk_next(&walk));) {
        bool is_apart = other != walk.top && is_instances_own(other);
        if (is_apart) bough_walk_skip(&walk);
        if (is_apart || stem_of(bough_name(other), &number) != stem ||
            strncmp(bough_name(other), name, stem) != 0)
            continue;
        is_taken |= strcmp(bough_name(other), name) == 0;
        if (number > highest) highest = number;
    }
    char numbered[512];
    if (!is_taken || stem > sizeof numbered - 32) return true;
    snprintf(numbered, sizeof numbered, "%.*s %lu", (int)stem, name, highest + 1);
    return edit_text(document, node, "name", numbered, error);
}

BoughNode *put_new_node(Viewer *viewer, void *authored, BoughNode *parent, size_t place,
                        BoughError *error) {
    BoughNode *node = document_adopt(viewer->document, authored, error);
    return node && name_apart(viewer->document, node, parent, error) &&
                   put_node(viewer, node, parent, place, error)
               ? node
               : NULL;
}

// The nearest number of few digits, if that is as near as floats can tell.
static Numbers tidied(Numbers numbers) {
    for (size_t i = 0; i < numbers.count; i++) {
        double round_one = round(numbers.at[i] * 1000) / 1000 + 0;
        if (fabs(round_one - numbers.at[i]) < 2e-6 * (1 + fabs(round_one)) &&
            (round_one != 0 || fabs(numbers.at[i]) < 1e-6))
            numbers.at[i] = (float)round_one;
    }
    return numbers;
}

void split_transform(const BoughAffine *local, Numbers parts[3]) {
    BoughVec3 translation, scale;
    BoughQuat rotation;
    bough_affine_decompose(local, &translation, &rotation, &scale);
    parts[TOOL_MOVE] = tidied(vec3_numbers(translation));
    parts[TOOL_TURN] = tidied(quat_numbers(rotation));
    parts[TOOL_SCALE] = tidied(vec3_numbers(scale));
}

static bool set_from_world(Viewer *viewer, BoughNode *node, BoughAffine world, Tool tool,
                           BoughError *error) {
    BoughAffine above = parent_world(node);
    if (!bough_affine_invert(&above, &above))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "its parent has a scale of zero");
    BoughAffine local = bough_affine_mul(&above, &world);
    Numbers parts[3];
    split_transform(&local, parts);
    return edit_numbers(viewer->document, node, tool_field(tool), &parts[tool], error);
}

bool move_to_point(Viewer *viewer, BoughNode *node, BoughVec3 world, BoughError *error) {
    BoughAffine there = bough_affine_compose(world, bough_quat_identity(), bough_vec3(1, 1, 1));
    return set_from_world(viewer, node, there, TOOL_MOVE, error);
}

bool turn_in_world(Viewer *viewer, BoughNode *node, BoughQuat world, BoughError *error) {
    BoughAffine turned = bough_affine_compose(bough_vec3(0, 0, 0), world, bough_vec3(1, 1, 1));
    return set_from_world(viewer, node, turned, TOOL_TURN, error);
}
