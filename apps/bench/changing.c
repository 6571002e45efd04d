// The named scene while leaves come and go and materials fade. Each step undoes the changes of the
// one before, so the scene after a frame does not depend on how many steps were timed.
#include "bench.h"

enum {
    TURNOVER = 20
};

typedef struct Changing {
    Frames frames;
    int first_animated, animated_count; // of the leaves, whose numbers are ten apart
    int absent[TURNOVER], absent_count;
    BoughMaterial *fading;
    BoughKeyframeController *fade;
} Changing;

static void replace_leaves(Changing *scene, int frame) {
    Tree *tree = &scene->frames.tree;
    for (int k = 0; k < scene->absent_count; k++) {
        int i = scene->absent[k];
        tree->nodes[i] = add_node(tree, tree->nodes[(i - 1) / 8], i, true);
        add_keys(tree->nodes[i], i);
    }
    scene->absent_count = 0;
    for (int k = 0; k < TURNOVER && k < scene->animated_count; k++) {
        // The factor is a prime, so those of one frame differ.
        int64_t index = (int64_t)(TURNOVER * frame + k) * 2654435761 % scene->animated_count;
        int i = scene->first_animated + 10 * (int)index;
        bough_node_detach(tree->nodes[i]);
        scene->absent[scene->absent_count++] = i;
    }
}

static void replace_fade(Changing *scene, int frame) {
    if (scene->fade) {
        bough_remove_controller(scene->fade);
        scene->fading->diffuse.w = 1;
    }
    float start = (float)(frame - 1) / 60;
    BoughKeyframeOptions keys = {"diffuse.a", .count = 2, .width = 1,
                                 .times = (float[]){start, start + 0.25F},
                                 .values = (float[]){1, 0}};
    scene->fading = scene->frames.tree.materials[frame % 32];
    scene->fade = bough_animate(scene->fading, &keys, &last_error);
    require(scene->fade);
}

static void run_changing_frame(void *context, int frame) {
    Changing *scene = context;
    replace_leaves(scene, frame);
    replace_fade(scene, frame);
    run_frame(&scene->frames, frame);
}

static int count_nodes(const BoughNode *root) {
    int count = 0;
    for (BoughWalk walk = {.top = root}; bough_walk_next(&walk);) count++;
    return count;
}

void bench_changing_frame(int nodes) {
    Changing scene = {.frames = {build_named_tree(nodes), bough_draw_list_new()}};
    const Tree *tree = &scene.frames.tree;
    require(scene.frames.list);
    add_controllers(tree);
    for (int i = 3; i < nodes; i += 10)
        if (is_leaf(tree, i) && scene.animated_count++ == 0) scene.first_animated = i;
    double ms = measure((Steps){run_changing_frame, .context = &scene});
    BoughView view = view_at(CHECK_FRAME, 50);
    double check = count_visible(scene.frames.list, &view);
    report("changing_frame", nodes, ms, "ms", check);
    expect(nodes, check, 14047.67, 136195.67, 2e-4);
    if (count_nodes(tree->root) != nodes - scene.absent_count)
        fail("the scene did not keep its size");
    check_bounds(tree->root);
}
