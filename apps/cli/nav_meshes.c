#include "nav_meshes.h"

#include "cli.h"

#include <strings.h>

static BoughNavMesh *next_mesh(BoughWalk *walk, bool in_instances_too) {
    for (BoughNode *node; (node = bough_walk_next(walk));) {
        if (!in_instances_too && bough_is(node, BOUGH_TYPE(BoughInstance))) bough_walk_skip(walk);
        if (bough_is(node, BOUGH_TYPE(BoughNavMesh))) return (BoughNavMesh *)node;
    }
    return NULL;
}

// The walker's default sizes are metres.
static bool add_mesh(BoughScene *scene, BoughError *error) {
    BoughNavMesh *mesh =
        bough_node_new_child(scene->root, BOUGH_TYPE(BoughNavMesh), "paths", error);
    if (!mesh) return false;
    float *lengths[] = {&mesh->radius, &mesh->height, &mesh->step_height, &mesh->cell_size};
    for (size_t i = 0; i < BOUGH_COUNT_OF(lengths); i++) *lengths[i] /= scene->unit;
    return true;
}

bool bake_paths(BoughScene *scene, const char *path, const char *format, BoughError *error) {
    BoughBakeOptions options = {.up = bough_scene_up(scene), .accept = bough_node_is_scenery};
    bool ok = next_mesh(&(BoughWalk){.top = scene->root}, true) || add_mesh(scene, error);
    BoughWalk walk = {.top = scene->root};
    for (BoughNavMesh *mesh; ok && (mesh = next_mesh(&walk, true));)
        ok = bough_nav_mesh_bake(mesh, scene->root, &options, error);
    if (ok && (strcasecmp(format, "obj") == 0 || strncasecmp(format, "gl", 2) == 0))
        report_warning("%s: only .bough and .yaml files keep a NavMesh", path);
    return ok || bough_error_in_file(error, path);
}

// One in an instance was baked from its own file, and is checked with that.
void warn_of_stale_paths(void *loaded, const char *path,
                         void (*warn)(void *context, const char *message), void *context) {
    const BoughScene *scene = bough_cast(BoughScene, loaded);
    BoughNode *root = scene ? scene->root : bough_cast(BoughNode, loaded);
    BoughBakeOptions options = {.accept = bough_node_is_scenery};
    if (scene) options.up = bough_scene_up(scene);
    BoughWalk walk = {.top = root};
    for (const BoughNavMesh *mesh; root && (mesh = next_mesh(&walk, false));) {
        if (!bough_nav_mesh_is_stale(mesh, root, &options)) continue;
        BoughError finding;
        bough_fail(&finding, BOUGH_ERROR_INVALID, "%s; run bough convert with --bake-paths",
                   mesh->baked ? "the level or its settings have changed since it was baked"
                               : "it is not baked");
        bough_error_in_object(&finding, mesh);
        bough_error_in_file(&finding, path);
        warn(context, finding.message);
    }
}
