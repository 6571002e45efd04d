// Trees that are hard on an engine: much edited, at rest, very wide and very deep.
#include "bench.h"

#include <stdio.h>

enum {
    EDITS = 100000
};

static int random_leaf(const Tree *tree, uint64_t *state, bool animated_too) {
    int i;
    do i = random_below(state, tree->count);
    while (!is_leaf(tree, i) || (!animated_too && i % 10 == 3));
    return i;
}

// A third each of reparents, deletions and creations. The tree keeps its size and its controllers.
static void edit(Tree *tree, uint64_t *state) {
    for (int done = 0; done < EDITS; done += 3) {
        BoughNode *moved = tree->nodes[random_leaf(tree, state, true)];
        BoughNode *parent = tree->nodes[(random_leaf(tree, state, true) - 1) / 8];
        require(bough_node_reparent(moved, parent, BOUGH_KEEP_LOCAL, &last_error));
        int i = random_leaf(tree, state, false);
        bough_node_detach(tree->nodes[i]);
        tree->nodes[i] =
            add_node(tree, tree->nodes[(random_leaf(tree, state, true) - 1) / 8], i, true);
    }
}

typedef struct Churn {
    Frames frames;
    uint64_t random;
} Churn;

static void edit_step(void *context, int frame) {
    Churn *churn = context;
    (void)frame;
    edit(&churn->frames.tree, &churn->random);
}

void bench_churn(int nodes) {
    if (nodes < 100) fail("churn needs at least 100 nodes");
    Churn churn = {{build_tree(nodes), bough_draw_list_new()}, 1};
    require(churn.frames.list);
    add_controllers(&churn.frames.tree);
    BoughView view = view_at(CHECK_FRAME, 50);
    double fresh = measure((Steps){run_frame, .context = &churn.frames});
    report("churn_frame_before", nodes, fresh, "ms", count_visible(churn.frames.list, &view));
    edit(&churn.frames.tree, &churn.random);
    double worn = measure((Steps){run_frame, .context = &churn.frames});
    report("churn_frame_after", nodes, worn, "ms", count_visible(churn.frames.list, &view));
    check_bounds(churn.frames.tree.root);
    report("churn_edit", nodes, measure((Steps){edit_step, .context = &churn}) * 1e6 / EDITS, "ns",
           EDITS);
}

typedef struct Extreme {
    bool deep;
    int nodes;
    BoughNode *root;
    void *bytes;
    size_t size;
} Extreme;

static void destroy(void *context) {
    Extreme *tree = context;
    bough_release(tree->root);
    tree->root = NULL;
}

static void build(void *context, int frame) {
    (void)frame;
    Extreme *tree = context;
    BoughNode *parent = tree->root = bough_new(BoughNode);
    for (int i = 1; parent && i < tree->nodes; i++) {
        BoughNode *node = bough_node_new_child(parent, BOUGH_TYPE(BoughNode), NULL, &last_error);
        require(node);
        bough_node_set_translation(node, bough_vec3(1, 0, 0));
        if (tree->deep) parent = node;
    }
    require(parent && bough_update_bounds(tree->root));
}

static void load(void *context, int frame) {
    (void)frame;
    Extreme *tree = context;
    tree->root = bough_load_memory(tree->bytes, tree->size, NULL, &last_error);
    require(tree->root && bough_update_bounds(tree->root));
}

static void destroy_step(void *context, int frame) {
    (void)frame;
    destroy(context);
}

static void rebuild(void *context) {
    destroy(context);
    build(context, 0);
}

static void measure_extreme(Extreme *tree, const char *what, Steps steps) {
    char name[32];
    snprintf(name, sizeof name, "%s_%s", tree->deep ? "deep" : "wide", what);
    double ms = measure(steps);
    report(name, tree->nodes, ms, "ms",
           tree->root ? sum_of_positions(tree->root) : (double)bough_live_objects());
}

static void update_often(void *root, int frame) {
    for (int i = 0; i < 1000; i++) require(bough_update(root, frame));
}

void bench_shape(int nodes) {
    Tree resting = build_tree(nodes);
    double ms = measure((Steps){update_often, .context = resting.root});
    report("rest_update", nodes, ms * 1000, "ns", sum_of_positions(resting.root));
    free_tree(&resting);
    for (int deep = 0; deep < 2; deep++) {
        Extreme tree = {deep, nodes, .root = NULL};
        measure_extreme(&tree, "build", (Steps){build, destroy, .context = &tree});
        tree.bytes = bough_save_memory(tree.root, &tree.size, NULL, &last_error);
        require(tree.bytes);
        measure_extreme(&tree, "load", (Steps){load, destroy, .context = &tree});
        measure_extreme(&tree, "destroy", (Steps){destroy_step, rebuild, .context = &tree});
        bough_free(tree.bytes);
    }
}
