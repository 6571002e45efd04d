// Asks a small scene each kind of question: a ray, a swept sphere, overlaps, and mesh against mesh.
#include <bough/core.h>

#include <stdio.h>
#include <string.h>

static const char scene_text[] =
    "bough: 1\n"
    "root:\n"
    "  type: Node\n"
    "  children:\n"
    "    - {type: Mesh, name: floor, geometry: {type: Plane, size: [10, 10]}}\n"
    "    - {type: Mesh, name: crate, translation: [0, 0.4, 0], geometry: {type: Box}}\n";

static void print_hit(const char *question, BoughHit hit) {
    if (hit.mesh) printf("%s: %s at %.2f\n", question, bough_name(hit.mesh), hit.distance);
}

int main(void) {
    BoughError error;
    BoughScene *scene = bough_load_memory(scene_text, strlen(scene_text), NULL, &error);
    if (!scene) return fprintf(stderr, "%s\n", error.message), 1;
    BoughNode *root = scene->root;
    bough_update(root, 0);

    print_hit("ray", bough_pick(root, bough_segment(bough_vec3(0, 5, 0), bough_vec3(0, -5, 0)),
                                NULL, NULL));
    BoughRay fall = bough_segment(bough_vec3(3, 5, 0), bough_vec3(3, -500, 0));
    print_hit("ball", bough_sweep_sphere(root, fall, 0.5F, NULL, NULL));

    BoughHits hits = {0};
    bough_overlap_sphere(root, bough_vec3(1, 0.75F, 0), 1, NULL, &hits, NULL);
    for (size_t i = 0; i < hits.count; i++) print_hit("blast", hits.items[i]);
    bough_free(hits.items);

    BoughContacts contacts = {0};
    bough_overlap_meshes(bough_node_find(root, "crate"), root, NULL, &contacts, NULL);
    printf("the crate %s the floor\n", contacts.count ? "touches" : "is clear of");
    bough_free(contacts.items);
    bough_release(scene);
    return 0;
}
