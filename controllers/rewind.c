#include "rewind_internal.h"

#include "../object/access.h"
#include "../scene/controller_internal.h"
#include "ik.h"
#include "modifier.h"

#include <string.h>

typedef struct Nodes {
    const BoughNode *top;
    BoughNode *items[BOUGH_REWIND_MOST]; // children come before their parents within a line
    size_t count;
    bool too_many;
} Nodes;

static bool has(const Nodes *nodes, const BoughNode *node) {
    for (size_t i = 0; i < nodes->count; i++)
        if (nodes->items[i] == node) return true;
    return false;
}

// With its ancestors. One that is not under the top has not been restored, and is left out.
static void add_line(Nodes *nodes, BoughNode *node) {
    size_t count = nodes->count;
    for (; node && !has(nodes, node); node = node->parent) {
        if (count == BOUGH_REWIND_MOST) {
            nodes->too_many = true;
            return;
        }
        nodes->items[count++] = node;
        if (node == nodes->top) break;
    }
    if (node) nodes->count = count;
}

static void add_aims(Nodes *nodes, const BoughController *controller) {
    if (bough_is(controller, BOUGH_TYPE(BoughLookAtController)))
        add_line(nodes, bough_weak_get(((const BoughLookAtController *)controller)->at));
    if (!bough_is(controller, BOUGH_TYPE(BoughIkController))) return;
    for (size_t i = 0; i < bough_list_count(controller, "goals") && !nodes->too_many; i++) {
        const BoughIkGoal *goal = bough_list_at(controller, "goals", i);
        add_line(nodes, bough_weak_get(goal->at));
        add_line(nodes, bough_weak_get(goal->effector));
    }
}

static const BoughControllerMethods *methods_of(const BoughController *controller) {
    return bough_methods(controller);
}

static bool may_move_a_node(const BoughController *controller) {
    static const char *const placing[] = {"translation", "rotation", "scale", "matrix"};
    const BoughControllerMethods *methods = methods_of(controller);
    if (!controller->timing.active || methods->look_back) return false;
    if (methods->stage != BOUGH_STAGE_LOCAL) return true;
    const BoughField *field;
    for (size_t i = 0; (field = bough_controller_field(controller, i)); i++)
        for (size_t k = 0; k < BOUGH_COUNT_OF(placing); k++)
            if (strcmp(field->name, placing[k]) == 0) return true;
    return false;
}

static bool take_stage(BoughRewind *rewind, const Nodes *nodes, BoughStage stage) {
    for (size_t n = nodes->count; n--;) {
        const BoughList *list = bough_controllers_of(nodes->items[n]);
        for (size_t i = 0; i < bough_list_size(list); i++) {
            BoughController *controller = bough_list_item(list, i);
            if (methods_of(controller)->stage != stage || !may_move_a_node(controller)) continue;
            if (rewind->count == BOUGH_REWIND_MOST) return false;
            rewind->controllers[rewind->count++] = controller;
        }
    }
    return true;
}

void bough_rewind_begin(BoughRewind *rewind, BoughNode *node, const BoughNode *top) {
    Nodes nodes = {.top = top};
    add_line(&nodes, node);
    for (size_t n = 0; n < nodes.count && !nodes.too_many; n++) {
        const BoughList *list = bough_controllers_of(nodes.items[n]);
        nodes.too_many = bough_list_size(list) > BOUGH_REWIND_MOST;
        for (size_t i = 0; i < bough_list_size(list) && !nodes.too_many; i++)
            add_aims(&nodes, bough_list_item(list, i));
    }
    rewind->node = node;
    rewind->count = 0;
    if (nodes.too_many || !take_stage(rewind, &nodes, BOUGH_STAGE_LOCAL) ||
        !take_stage(rewind, &nodes, BOUGH_STAGE_CLIPS) ||
        !take_stage(rewind, &nodes, BOUGH_STAGE_WORLD))
        rewind->count = 0;
}

BoughAffine bough_rewind_to(const BoughRewind *rewind, double time) {
    for (size_t i = 0; i < rewind->count; i++)
        bough_controller_apply(rewind->controllers[i], rewind->controllers[i]->owner, time);
    BoughAffine world = bough_node_compute_world(rewind->node);
    for (size_t i = rewind->count; i--;) {
        BoughController *controller = rewind->controllers[i];
        if (methods_of(controller)->restore)
            methods_of(controller)->restore(controller, controller->owner);
    }
    return world;
}
