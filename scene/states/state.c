#include "state_internal.h"

BOUGH_DEFINE_TYPE(
    BoughState, BoughControllable, .flags = BOUGH_TYPE_ABSTRACT | BOUGH_TYPE_RESOURCE,
    .help = "How a node and all below it are drawn",
    BOUGH_FIELDS(BOUGH_FIELD(BoughState, override, .help = "It wins over its kind below it"),
                 BOUGH_FIELD(BoughState, protect, .help = "It wins even under an override")));

void *bough_node_new_state(BoughNode *node, const BoughType *type, BoughError *error) {
    void *state = bough_object_new(type, error);
    bool added = state && bough_node_add_state(node, state, error);
    bough_release(state);
    return added ? state : NULL;
}

BoughStateKind bough_state_kind(const void *state) {
    return bough_kind_of_state(state);
}

static BoughState *own_state(const BoughNode *node, BoughStateKind kind) {
    for (size_t i = bough_list_size(&node->states); i--;) {
        BoughState *state = bough_list_items(&node->states)[i];
        if (bough_kind_of_state(state) == kind) return state;
    }
    return NULL;
}

// Going up, an override displaces what was found below it. Nothing above a protected state counts.
void *bough_node_effective_state(const BoughNode *node, BoughStateKind kind, BoughNode **set_by) {
    BoughState *found = NULL;
    const BoughNode *owner = NULL;
    for (; node; node = node->parent) {
        BoughState *state = own_state(node, kind);
        if (!state) continue;
        if (!found || state->override) {
            found = state;
            owner = node;
        }
        if (state->protect) break;
    }
    if (set_by) *set_by = (BoughNode *)owner;
    return found;
}
