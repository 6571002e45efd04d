// A program without graphics. It names no type by symbol, so it shows that linking keeps them all.
#include <bough/core.h>

#include <stdio.h>

int main(int argc, char **argv) {
    for (size_t i = 0; i < bough_type_count(); i++) puts(bough_type_name(bough_type_at(i)));
    BoughError error = {.message = "give a scene file"};
    BoughScene *scene = argc == 2 ? bough_load_scene(argv[1], NULL, &error) : NULL;
    if (!scene) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    bough_update(scene->root, 0);
    BoughHit hit = bough_pick(scene->root, bough_segment(bough_vec3(1, 5, 0), bough_vec3(1, -5, 0)),
                              NULL, NULL);
    if (hit.mesh) printf("%s at %g\n", bough_name(hit.mesh), hit.distance);
    bough_release(scene);
    return !hit.mesh;
}
