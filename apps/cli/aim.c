#include "aim.h"

#include "visibility.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const BoughCamera *find_camera(BoughNode *root, const char *name) {
    size_t count, number = 0;
    BoughNode *const *listed = bough_listed_nodes(root, &count);
    const BoughCamera *by_number = NULL, *by_parent = NULL;
    for (size_t i = 0; i < count; i++) {
        const BoughCamera *camera = bough_cast(BoughCamera, listed[i]);
        if (!camera) continue;
        if (strcmp(bough_name(camera), name) == 0) return camera;
        // Where a format fixes the way that cameras face, one is a nameless child that is turned.
        const BoughNode *parent = bough_node_parent(&camera->base);
        if (!by_parent && !*bough_name(camera) && parent && strcmp(bough_name(parent), name) == 0)
            by_parent = camera;
        char digits[24];
        snprintf(digits, sizeof digits, "%zu", number++);
        if (strcmp(digits, name) == 0) by_number = camera;
    }
    return by_number ? by_number : by_parent;
}

// A scene can name the camera to start from, as the demo does.
static const char *start_camera(const BoughScene *scene, Aim aim) {
    const BoughUserData *entry = bough_user_data_find(scene, "camera");
    return entry && isnan(aim.eye.x) && isnan(aim.target.x) ? entry->text : NULL;
}

bool aim_view(BoughView *view, BoughScene *scene, Aim aim, BoughError *error) {
    view->camera = NULL;
    view->eye = view->target = bough_vec3(0, 0, 0);
    frame_from_front(view, scene);
    if (!isnan(aim.target.x)) view->target = aim.target;
    if (!isnan(aim.eye.x)) view->eye = aim.eye;
    const char *name = aim.camera ? aim.camera : start_camera(scene, aim);
    if (name) view->camera = find_camera(scene->root, name);
    return view->camera || !aim.camera ||
           bough_fail(error, BOUGH_ERROR_ARGUMENT,
                      "there is no camera '%s'; `bough info` lists the nodes", name);
}
