// Choosing edits, and things to edit.
#include "trial.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail_trial(const Trial *trial, const char *format, ...) {
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    cr_assert_fail("seed %llu, round %d: %s, after%s", (unsigned long long)trial->first_seed,
                   trial->round, message, trial->story);
    abort();
}

size_t below(Trial *trial, size_t limit) {
    return random_below(&trial->seed, limit);
}

bool one_in(Trial *trial, size_t count) {
    return below(trial, count) == 0;
}

float between(Trial *trial, float low, float high) {
    return random_between(&trial->seed, low, high);
}

void make_edit(Trial *trial) {
    const Edit *const tables[] = {tree_edits, resource_edits, animation_edits};
    const Edit *edit = tables[below(trial, BOUGH_COUNT_OF(tables))];
    size_t total = 0;
    for (const Edit *each = edit; each->name; each++) total += each->weight;
    for (size_t left = below(trial, total); left >= edit->weight; edit++) left -= edit->weight;
    size_t used = strlen(trial->story);
    snprintf(trial->story + used, sizeof trial->story - used, " %s", edit->name);
    edit->make(trial);
}

BoughNode *root_of(const Holdings *holdings, size_t graph) {
    return ((BoughScene *)bough_list_at(holdings, "scenes", graph))->root;
}

BoughNode *top_of(BoughNode *node) {
    while (bough_node_parent(node)) node = bough_node_parent(node);
    return node;
}

// A random descent, so that the children of a wide node do not crowd out the rest.
BoughNode *any_node_under(Trial *trial, BoughNode *top) {
    BoughNode *node = top;
    while (bough_node_child_count(node) && !one_in(trial, node == top ? 8 : 3))
        node = bough_node_child(node, below(trial, bough_node_child_count(node)));
    return node;
}

BoughNode *any_node(Trial *trial) {
    size_t spares = bough_list_count(trial->holdings, "spares");
    if (spares && one_in(trial, 8))
        return any_node_under(trial,
                              bough_list_at(trial->holdings, "spares", below(trial, spares)));
    return any_node_under(trial, root_of(trial->holdings, below(trial, GRAPHS)));
}

void *any_object(Trial *trial, const BoughType *type) {
    size_t count, found = 0;
    BoughObject **owned = bough_list_owned(trial->holdings, &count, NULL);
    for (size_t i = 0; i < count; i++)
        if (bough_is(owned[i], type)) owned[found++] = owned[i];
    void *chosen = found ? owned[below(trial, found)] : NULL;
    bough_free((void *)owned);
    return chosen;
}

bool insert_anywhere(Trial *trial, void *object, const char *list, void *item) {
    return bough_list_insert(object, list, below(trial, bough_list_count(object, list) + 1), item,
                             NULL);
}

void remove_any(Trial *trial, void *object, const char *list) {
    size_t count = bough_list_count(object, list);
    if (count) must(bough_list_remove(object, list, below(trial, count), &error));
}

void hold(Trial *trial, const char *list, void *object, size_t most) {
    must(bough_list_append(trial->holdings, list, object, &error));
    if (bough_list_count(trial->holdings, list) > most)
        must(bough_list_remove(trial->holdings, list, 0, &error));
}
