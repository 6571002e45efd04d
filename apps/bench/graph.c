// Building, updating, animating, culling and picking the tree.
#include "bench.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

typedef struct Building {
    Tree tree;
    int nodes;
} Building;

static void build(void *context, int frame) {
    (void)frame;
    Building *building = context;
    building->tree = build_tree(building->nodes);
}

static void unbuild(void *context) {
    free_tree(&((Building *)context)->tree);
}

void bench_build(int nodes) {
    Building building = {.nodes = nodes};
    double ms = measure((Steps){build, unbuild, .context = &building});
    report("build", nodes, ms, "ms", sum_of_positions(building.tree.root));
    expect_positions(building.tree.root, nodes);
}

static void turn_all(void *context, int frame) {
    const Tree *tree = context;
    for (int i = 0; i < tree->count; i++) bough_node_set_rotation(tree->nodes[i], q_of(i + frame));
    require(bough_update_bounds(tree->root));
}

static void move_a_few(void *context, int frame) {
    const Tree *tree = context;
    for (int i = 100; i < tree->count; i += 100)
        if (is_leaf(tree, i))
            bough_node_set_translation(
                tree->nodes[i],
                bough_vec3_add(rest_translation(i), bough_vec3_scale(w_of(i + frame), 0.5F)));
    require(bough_update_bounds(tree->root));
}

static void animate(void *context, int frame) {
    require(bough_update_controllers(((Tree *)context)->root, frame / 60.0));
}

static double measure_displacement(const char *name, int nodes, void (*step)(void *, int)) {
    Tree tree = build_tree(nodes);
    BoughVec3 *rest = origins_of(&tree);
    if (step == animate) add_controllers(&tree);
    double ms = measure((Steps){step, .context = &tree});
    if (step == animate) require(bough_update_bounds(tree.root));
    double check = displacement(&tree, rest);
    report(name, nodes, ms, "ms", check);
    check_bounds(tree.root);
    free_tree(&tree);
    return check;
}

void bench_update_all(int nodes) {
    expect(nodes, measure_displacement("update_all", nodes, turn_all), 9593690, 99036274, 1e-5);
}

void bench_update_sparse(int nodes) {
    expect(nodes, measure_displacement("update_sparse", nodes, move_a_few), 2075.69, 9751.79, 1e-4);
}

void bench_animate(int nodes) {
    expect(nodes, measure_displacement("animate", nodes, animate), 656277, 12105394, 1e-4);
}

static void cull(void *context, int frame) {
    Frames *frames = context;
    BoughView view = view_at(frame, 50);
    require(bough_cull(frames->list, frames->tree.root, &view, &last_error));
}

void run_frame(void *frames, int frame) {
    require(bough_update(((Frames *)frames)->tree.root, frame / 60.0));
    cull(frames, frame);
}

static double measure_visible(const char *name, Tree tree, void (*step)(void *, int)) {
    Frames frames = {tree, bough_draw_list_new()};
    require(frames.list);
    if (step == run_frame) add_controllers(&frames.tree);
    double ms = measure((Steps){step, .context = &frames});
    BoughView view = view_at(CHECK_FRAME, 50);
    double check = count_visible(frames.list, &view);
    report(name, tree.count, ms, "ms", check);
    check_bounds(frames.tree.root);
    return check;
}

void bench_cull(int nodes) {
    expect(nodes, measure_visible("cull", build_tree(nodes), cull), 14103, 141616, 2e-4);
}

void bench_frame(int nodes) {
    expect(nodes, measure_visible("frame", build_tree(nodes), run_frame), 14080, 136484, 2e-4);
}

void bench_named_frame(int nodes) {
    double check = measure_visible("named_frame", build_named_tree(nodes), run_frame);
    expect(nodes, check, 14080, 136484, 2e-4);
}

// By the wall clock, alone and then with every core.
void bench_threads(int nodes) {
    Frames frames = {build_tree(nodes), bough_draw_list_new()};
    BoughWorkers *workers = bough_workers_new(0, &last_error);
    require(frames.list && workers);
    add_controllers(&frames.tree);
    BoughView view = view_at(CHECK_FRAME, 50);
    for (int shared = 0; shared < 2; shared++) {
        require(bough_update_use_workers(frames.tree.root, shared ? workers : NULL));
        bough_draw_list_use_workers(frames.list, shared ? workers : NULL);
        double ms = measure((Steps){run_frame, .context = &frames, .wall_clock = true});
        double check = count_visible(frames.list, &view);
        report(shared ? "frame_all_cores" : "frame_one_core", nodes, ms, "ms", check);
        expect(nodes, check, 14080, 136484, 2e-4);
    }
    check_bounds(frames.tree.root);
    measure_shared_compression(nodes, workers);
}

typedef struct Picking {
    BoughNode *root;
    double sum;
} Picking;

static void pick(void *context, int frame) {
    (void)frame;
    Picking *picking = context;
    picking->sum = 0;
    for (int j = 0; j < 1000; j++) {
        BoughVec3 from = {(float)(200 * sin(1.1 * j)), (float)(200 * cos(1.7 * j)), 600};
        BoughVec3 to = {(float)(200 * sin(2.3 * j)), (float)(200 * cos(0.7 * j)), -600};
        picking->sum += bough_pick(picking->root, bough_segment(from, to), NULL, NULL).fraction;
    }
}

void bench_pick(int nodes) {
    Tree tree = build_tree(nodes);
    Picking picking = {tree.root, 0};
    double ms = measure((Steps){pick, .context = &picking});
    report("pick", nodes, ms, "ms", picking.sum);
    expect(nodes, picking.sum, 321.947, 418.012, 2e-3);
    free_tree(&tree);
}

static double anonymous_resident_bytes(void) {
    char text[256] = "", *rest;
    FILE *file = fopen("/proc/self/statm", "r");
    if (!file || !fgets(text, sizeof text, file)) fail("cannot read /proc/self/statm");
    fclose(file);
    strtod(text, &rest);
    double resident = strtod(rest, &rest), shared = strtod(rest, NULL);
    return (resident - shared) * (double)sysconf(_SC_PAGESIZE);
}

static void measure_memory(const char *name, Tree (*make)(int), int nodes) {
    double before = anonymous_resident_bytes();
    Tree tree = make(nodes);
    double bytes = anonymous_resident_bytes() - before - (double)nodes * sizeof *tree.nodes;
    report(name, nodes, bytes / nodes, "bytes/node", sum_of_positions(tree.root));
    expect_positions(tree.root, nodes);
    free_tree(&tree);
}

void bench_memory(int nodes) {
    measure_memory("memory", build_tree, nodes);
}

void bench_named_memory(int nodes) {
    measure_memory("named_memory", build_named_tree, nodes);
}
