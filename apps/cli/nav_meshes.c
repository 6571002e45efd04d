#include "nav_meshes.h"

#include "cli.h"

#include <strings.h>

BoughNavMesh *new_nav_mesh(const BoughScene *scene, BoughError *error) {
    BoughNavMesh *mesh = bough_object_new(BOUGH_TYPE(BoughNavMesh), error);
    if (!mesh) return NULL;
    bough_set_name(mesh, "paths");
    float *lengths[] = {&mesh->radius, &mesh->height, &mesh->step_height, &mesh->cell_size};
    for (size_t i = 0; i < BOUGH_COUNT_OF(lengths); i++) *lengths[i] /= scene->unit;
    return mesh;
}

BoughNavMesh *next_nav_mesh(BoughWalk *walk) {
    for (BoughNode *node; (node = bough_walk_next(walk));)
        if (bough_is(node, BOUGH_TYPE(BoughNavMesh))) return (BoughNavMesh *)node;
    return NULL;
}

BoughBakeOptions bake_options_for(const BoughScene *scene) {
    return (BoughBakeOptions){.up = scene ? bough_scene_up(scene) : bough_vec3(0, 1, 0),
                              .accept = bough_node_is_scenery};
}

bool is_stale_in(const BoughNavMesh *mesh, BoughNode *root, const BoughScene *scene) {
    for (const BoughNode *node = &mesh->base; node; node = bough_node_parent(node))
        if (bough_is(node, BOUGH_TYPE(BoughInstance))) return false;
    BoughBakeOptions options = bake_options_for(scene);
    return bough_nav_mesh_is_stale(mesh, root, &options);
}

static bool add_nav_mesh_to(BoughScene *scene, BoughError *error) {
    BoughNavMesh *mesh = new_nav_mesh(scene, error);
    bool ok = mesh && bough_node_attach(scene->root, &mesh->base, error);
    bough_release(mesh);
    return ok;
}

bool bake_paths(BoughScene *scene, const char *path, const char *format, BoughError *error) {
    BoughBakeOptions options = bake_options_for(scene);
    bool ok = next_nav_mesh(&(BoughWalk){.top = scene->root}) || add_nav_mesh_to(scene, error);
    BoughWalk walk = {.top = scene->root};
    for (BoughNavMesh *mesh; ok && (mesh = next_nav_mesh(&walk));)
        ok = bough_nav_mesh_bake(mesh, scene->root, &options, error);
    if (ok && strcasecmp(format, "obj") == 0) // the other writers say so themselves
        report_warning("%s: only .bough and .yaml files keep a NavMesh", path);
    return ok || bough_error_in_file(error, path);
}

void warn_of_stale_paths(void *loaded, const char *path,
                         void (*warn)(void *context, const char *message), void *context) {
    const BoughScene *scene = bough_cast(BoughScene, loaded);
    BoughNode *root = scene ? scene->root : bough_cast(BoughNode, loaded);
    BoughWalk walk = {.top = root};
    for (const BoughNavMesh *mesh; root && (mesh = next_nav_mesh(&walk));) {
        if (!is_stale_in(mesh, root, scene)) continue;
        BoughError finding;
        bough_fail(&finding, BOUGH_ERROR_INVALID, "%s; run bough convert with --bake-paths",
                   mesh->baked ? "the level or its settings have changed since it was baked"
                               : "it is not baked");
        bough_error_in_object(&finding, mesh);
        bough_error_in_file(&finding, path);
        warn(context, finding.message);
    }
}
