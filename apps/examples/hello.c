// Builds a scene, saves it as hello.bough, loads it again, and draws it into hello.png.
#include <bough/bough.h>

#include <stdio.h>

static bool build(BoughScene *scene, BoughError *error) {
    BoughGeometry *torus = bough_torus_new(1, 0.4F);
    BoughNode *ring = bough_node_new_mesh(scene->root, "ring", torus, error);
    bough_release(torus); // the mesh has a reference of its own
    if (!ring) return false;
    BoughMaterial *gold = bough_node_new_state(ring, BOUGH_TYPE(BoughMaterial), error);
    BoughSpinController *spin = bough_new_controller(ring, BOUGH_TYPE(BoughSpinController), error);
    if (!gold || !spin) return false;
    gold->diffuse = (BoughVec4){1, 0.75F, 0.2F, 1};
    spin->axis = (BoughVec3){1, 0, 0};
    return true;
}

static bool draw(BoughScene *scene, double time, BoughError *error) {
    static uint8_t pixels[640 * 480 * 4];
    BoughView view = {.eye = {0, 1, 3}, .viewport = {.width = 640, .height = 480}};
    BoughOffscreen *target = bough_offscreen_new(640, 480, error);
    BoughRenderer *renderer = target ? bough_renderer_new(NULL, error) : NULL;
    bool ok = renderer && bough_update(scene->root, time) &&
              bough_render(renderer, scene->root, &view, error) &&
              bough_renderer_read(renderer, view.viewport, pixels, error);
    bough_renderer_free(renderer);
    bough_offscreen_free(target);
    return ok && bough_save_png("hello.png", pixels, 640, 480, error);
}

int main(void) {
    BoughError error = {.message = "out of memory"};
    BoughScene *built = bough_scene_new();
    bool ok = built && build(built, &error) && bough_save(built, "hello.bough", NULL, &error);
    BoughScene *loaded = ok ? bough_load_scene("hello.bough", NULL, &error) : NULL;
    ok = loaded && draw(loaded, 0.5, &error);
    bough_release(built);
    bough_release(loaded);
    puts(ok ? "wrote hello.bough and hello.png" : error.message);
    return !ok;
}
