// Drawing the tree on llvmpipe.
#include "bench.h"

#include <stdlib.h>

enum {
    NODES = 11429,
    SIDE = 256,
    MOST_CALLS = 512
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

void bench_draw(int nodes) {
    (void)nodes;
    setenv("LIBGL_ALWAYS_SOFTWARE", "1", 1);
    setenv("LP_NUM_THREADS", "0", 1); // so that the timed thread does all the work
    require(bough_offscreen_new(SIDE, SIDE, &last_error));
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
