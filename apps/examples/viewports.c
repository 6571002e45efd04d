// Draws one scene through three views at once: from the front, from behind, and as a small map.
// Each chooses its own levels of detail.
#include <bough/bough.h>

#include <stdio.h>

enum {
    WIDTH = 400,
    HEIGHT = 225
};

static const BoughView views[] = {
    {.eye = {-1, 3, 8},
     .viewport = {0, 0, WIDTH / 2 - 1, HEIGHT},
     .background = {0.2F, 0.3F, 0.45F},
     .samples = 4},
    {.eye = {6.5F, 4, -19},
     .target = {2, 0, -5},
     .viewport = {WIDTH / 2 + 1, 0, WIDTH / 2 - 1, HEIGHT},
     .background = {0.45F, 0.25F, 0.2F},
     .look.rows = 75},
    {.eye = {2, 15, -5},
     .target = {2, 0, -5},
     .up = {0, 0, -1},
     .height = 18,
     .viewport = {WIDTH / 2 - 36, HEIGHT - 76, 72, 72}},
};

static bool draw(BoughScene *scene, const char *path, BoughError *error) {
    static uint8_t pixels[WIDTH * HEIGHT * 4];
    BoughOffscreen *target = bough_offscreen_new(WIDTH, HEIGHT, error);
    BoughRenderer *renderer = target ? bough_renderer_new(NULL, error) : NULL;
    bool ok = renderer && bough_update(scene->root, 0);
    for (size_t i = 0; ok && i < BOUGH_COUNT_OF(views); i++)
        ok = bough_render(renderer, scene->root, &views[i], error);
    ok = ok && bough_renderer_read(renderer, (BoughViewport){0, 0, WIDTH, HEIGHT}, pixels, error);
    bough_renderer_free(renderer);
    bough_offscreen_free(target);
    return ok && bough_save_png(path, pixels, WIDTH, HEIGHT, error);
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: example-viewports SCENE OUT.png\n", stderr);
        return 2;
    }
    BoughError error = {.message = "out of memory"};
    BoughScene *scene = bough_load_scene(argv[1], NULL, &error);
    bool ok = scene && draw(scene, argv[2], &error);
    if (!ok) fprintf(stderr, "%s\n", error.message);
    bough_release(scene);
    return !ok;
}
