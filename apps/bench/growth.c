// Timing each operation of growth.h at two sizes, ten times apart.
#include "growth.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    TRIALS_MS = 100 // at each size, setting up included
};

void start_timing(Trial *trial) {
    trial->ms -= thread_ms();
}

void stop_timing(Trial *trial) {
    trial->ms += thread_ms();
}

BoughVec3 grid_place(int i) {
    int column = i % 100, row = i / 100;
    return bough_vec3(2 * (float)column, 2 * (float)row, 0);
}

BoughNode *add_box(Trial *trial, int i) {
    BoughNode *node = bough_node_new_mesh(trial->root, name_of(i).text, trial->box, &last_error);
    require(node);
    bough_node_set_translation(node, grid_place(i));
    return node;
}

void add_boxes(Trial *trial) {
    for (int i = 0; i < trial->n; i++) trial->items[i] = add_box(trial, i);
    require(bough_update(trial->root, 0));
}

static double time_trial(const Operation *operation, int n) {
    Trial trial = {.n = n,
                   .root = bough_new(BoughNode),
                   .world = bough_world_new(),
                   .box = bough_box_new(bough_vec3(1, 1, 1)),
                   .items = calloc((size_t)n, sizeof *trial.items),
                   .shuffled = calloc((size_t)n, sizeof *trial.shuffled),
                   .random = 1};
    if (!trial.root || !trial.world || !trial.box || !trial.items || !trial.shuffled)
        fail("out of memory");
    for (int i = 0; i < n; i++) {
        int other = random_below(&trial.random, i + 1);
        trial.shuffled[i] = trial.shuffled[other];
        trial.shuffled[other] = i;
    }
    int right = operation->run(&trial);
    if (right != n) fail("the check is %d, but should be %d", right, n);
    bough_release(trial.root);
    bough_world_free(trial.world);
    bough_release(trial.box);
    free(trial.items);
    free(trial.shuffled);
    return trial.ms;
}

static void report_row(const Operation *operation, const char *suffix, int n, double value,
                       const char *unit) {
    char name[64];
    snprintf(name, sizeof name, "growth_%s_%s", operation->name, suffix);
    report(name, n, value, unit, n);
}

static double best_time(const Operation *operation, int n) {
    double best = INFINITY, start = thread_ms();
    do best = fmin(best, time_trial(operation, n));
    while (thread_ms() - start < TRIALS_MS);
    return best;
}

static void measure_growth(const void *operation, int n) {
    double small = best_time(operation, n), large = best_time(operation, 10 * n);
    report_row(operation, "n", n, small, "ms");
    report_row(operation, "10n", 10 * n, large, "ms");
    report_row(operation, "ratio", 10 * n, large / fmax(small, 1e-6), "times");
}

void bench_growth(int nodes) {
    const Operation *tables[] = {child_operations, scene_operations, play_operations};
    int n = nodes < 200 ? 10 : nodes / 200 * 10, failures = 0;
    for (size_t i = 0; i < BOUGH_COUNT_OF(tables); i++)
        for (const Operation *operation = tables[i]; operation->name; operation++)
            failures += !run_apart(operation->name, measure_growth, operation, n);
    if (failures) fail("%d of the operations failed", failures);
}
