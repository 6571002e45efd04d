// Drawing on llvmpipe: the tree, and a level with many lights.
#include "bench.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    NODES = 11429,
    SIDE = 256,
    MOST_CALLS = 512,
    LEVEL_SIDE = 50,
    KINDS_OF_PIECE = 4
};

typedef struct Drawing {
    Tree tree;
    BoughRenderer *renderer;
} Drawing;

static void draw(void *context, int frame) {
    Drawing *drawing = context;
    BoughView view = view_at(frame, 900);
    require(bough_render(drawing->renderer, drawing->tree.root, &view, &last_error));
    bough_renderer_finish(drawing->renderer);
}

static void open_llvmpipe(void) {
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("LP_NUM_THREADS", "0", 1); // so that the timed thread does all the work
    require(bough_offscreen_new(SIDE, SIDE, &last_error));
}

void bench_draw(int nodes) {
    (void)nodes;
    open_llvmpipe();
    Drawing drawing = {build_tree(NODES), bough_renderer_new(NULL, &last_error)};
    require(drawing.renderer);
    double ms = measure((Steps){draw, .context = &drawing}), check = 0;
    static uint8_t pixels[SIDE * SIDE * 4];
    require(bough_renderer_read(drawing.renderer, view_at(0, 0).viewport, pixels, &last_error));
    for (size_t i = 0; i < sizeof pixels; i++) check += i % 4 < 3 ? pixels[i] : 0;
    report("draw", NODES, ms, "ms", check);
    expect(100000, check, 2404005, 0, 5e-3);
    size_t calls = bough_renderer_counters(drawing.renderer).draw_calls;
    if (calls > MOST_CALLS) fail("it took %zu draw calls, not %d or fewer", calls, MOST_CALLS);
}

// Cell i of the level, which is 20 apart from its neighbours.
static BoughVec3 cell_at(int i, float z) {
    int column = i % LEVEL_SIDE - LEVEL_SIDE / 2, row = i / LEVEL_SIDE - LEVEL_SIDE / 2;
    return bough_vec3(20 * (float)column, 20 * (float)row, z);
}

static BoughNode *build_level(void) {
    BoughNode *root = bough_new(BoughNode);
    require(root);
    for (int kind = 0; kind < KINDS_OF_PIECE; kind++) {
        BoughGeometry *box = bough_box_new(bough_vec3(18, 18, 2 + 4 * (float)kind));
        for (int i = kind; i < LEVEL_SIDE * LEVEL_SIDE; i += KINDS_OF_PIECE) {
            BoughNode *piece = bough_node_new_mesh(root, NULL, box, &last_error);
            require(box && piece);
            bough_node_set_translation(piece, cell_at(i, 0));
        }
        bough_release(box);
    }
    return root;
}

void bench_lights(int nodes) {
    (void)nodes;
    static const int counts[] = {8, 30, 200};
    open_llvmpipe();
    Drawing drawing = {{.root = build_level()}, bough_renderer_new(NULL, &last_error)};
    require(drawing.renderer);
    for (int i = 0, made = 0; i < (int)BOUGH_COUNT_OF(counts); i++) {
        for (; made < counts[i]; made++) {
            BoughLight *torch =
                bough_node_new_child(drawing.tree.root, BOUGH_TYPE(BoughLight), NULL, &last_error);
            require(torch);
            torch->kind = BOUGH_LIGHT_POINT;
            torch->attenuation = bough_vec3(1, 0, 0.001F);
            bough_node_set_translation(&torch->base,
                                       cell_at(made * 313 % (LEVEL_SIDE * LEVEL_SIDE), 30));
        }
        require(bough_update(drawing.tree.root, 0));
        double ms = measure((Steps){draw, .context = &drawing});
        double calls = (double)bough_renderer_counters(drawing.renderer).draw_calls;
        char name[32];
        snprintf(name, sizeof name, "lights_%d", made);
        report(name, LEVEL_SIDE * LEVEL_SIDE, ms, "ms", calls);
        if (calls > MOST_CALLS) fail("it took %.0f draw calls, not %d or fewer", calls, MOST_CALLS);
    }
}
