#include "thumbnails.h"

#include "../cli/scenes.h"
#include "assets.h"
#include "paths.h"
#include "viewer.h"

#include <stdio.h>

enum {
    SIDE = 128 // pixels
};

struct Thumbnails {
    BoughWorkers *workers;
    BoughChannel *channel;
    BoughTask *task; // NULL once it has finished

    char path[2 * BOUGH_PATH_SIZE];
    BoughLoadOptions options;
    Thumbnail *wanted; // NULL if it has been forgotten
    BoughScene *scene;
    BoughError error;
};

Thumbnails *thumbnails_new(void) {
    return bough_allocate(1, sizeof(Thumbnails));
}

void thumbnails_free(Thumbnails *thumbnails) {
    if (!thumbnails) return;
    bough_channel_free(thumbnails->channel);
    bough_workers_free(thumbnails->workers);
    bough_release(thumbnails->scene);
    bough_free(thumbnails);
}

// An image is shown on a square, so that it is drawn small as any model is.
static BoughScene *scene_of_image(const char *path, BoughError *error) {
    static const char text[] =
        "bough: 1\nroot: {type: Mesh, geometry: {type: Plane}, rotation: {axis: [1, 0, 0], "
        "degrees: 90},"
        " states: [{type: TextureState, apply: replace, texture: {type: Texture}}]}";
    BoughScene *scene = bough_load_memory(text, sizeof text - 1, NULL, error);
    size_t size;
    void *bytes = scene ? bough_read_file(path, &size, error) : NULL;
    BoughTexture *texture =
        bytes ? bough_get_link(bough_list_at(scene->root, "states", 0), "texture") : NULL;
    bool ok = texture && bough_set_array(texture, "encoded", bytes, size, 1, error) &&
              bough_texture_image(texture, &(BoughImage){0}, error);
    bough_free(bytes);
    if (!ok) bough_release(scene);
    return ok ? scene : NULL;
}

static bool is_still_wanted(void *task, double fraction) {
    (void)fraction;
    return !bough_task_is_cancelled(task);
}

// They are given when the file is used.
static void ignore_warning(void *task, const char *message) {
    (void)task, (void)message;
}

static void read_file(BoughTask *task, void *data) {
    Thumbnails *self = data;
    self->options.progress = is_still_wanted;
    self->options.warn = ignore_warning;
    self->options.context = task;
    self->scene = asset_kind(self->path) == ASSET_IMAGE
                      ? scene_of_image(self->path, &self->error)
                      : as_scene(load_object(self->path, &self->options, &self->error), self->path,
                                 &self->error);
    if (self->scene) bough_update(self->scene->root, 0);
}

static void finish_reading(BoughTask *task, void *data) {
    (void)task;
    ((Thumbnails *)data)->task = NULL;
}

void want_thumbnail(Viewer *viewer, Thumbnails *thumbnails, Thumbnail *thumbnail,
                    const char *path) {
    if (thumbnail->is_done || thumbnails->task || thumbnails->wanted || thumbnails->scene) return;
    if (!thumbnails->workers) thumbnails->workers = bough_workers_new(1, NULL);
    if (thumbnails->workers && !thumbnails->channel)
        thumbnails->channel = bough_channel_new(thumbnails->workers, NULL);
    snprintf(thumbnails->path, sizeof thumbnails->path, "%s", path);
    thumbnails->options = viewer->options->load;
    if (thumbnails->channel)
        thumbnails->task =
            bough_task_start(thumbnails->channel, read_file, finish_reading, thumbnails, NULL);
    if (thumbnails->task) thumbnails->wanted = thumbnail;
}

void forget_thumbnails(Thumbnails *thumbnails) {
    if (thumbnails->task) bough_task_cancel(thumbnails->task);
    thumbnails->wanted = NULL;
}

static BoughTexture *draw(Viewer *viewer, Thumbnails *self) {
    BoughView view = {
        .viewport = {0, 0, SIDE, SIDE}, .fov = 30, .background = {0.16F, 0.17F, 0.2F}};
    if (asset_kind(self->path) == ASSET_IMAGE) {
        view.eye.z = 1;
        view.height = 1;
    } else {
        bough_view_frame(&view, self->scene->root, bough_scene_up(self->scene));
    }
    BoughDrawList *list = bough_draw_list_new();
    BoughTexture *picture = bough_texture_new(SIDE, SIDE, NULL, &self->error);
    uint8_t *pixels = picture ? bough_edit_array(picture, "pixels", &self->error) : NULL;
    bool ok = pixels && (list || bough_fail_memory(&self->error)) &&
              bough_cull(list, self->scene->root, &view, &self->error) &&
              bough_renderer_draw(viewer->renderer, list, NULL, &self->error) &&
              bough_renderer_read(viewer->renderer, view.viewport, pixels, &self->error);
    bough_draw_list_free(list);
    if (!ok) bough_release(picture);
    return ok ? picture : NULL;
}

bool poll_thumbnails(Viewer *viewer, Thumbnails *thumbnails) {
    if (thumbnails->task) bough_channel_poll(thumbnails->channel);
    if (thumbnails->task) return true;
    Thumbnail *thumbnail = thumbnails->wanted;
    viewer->stale |= thumbnail || thumbnails->scene;
    if (thumbnail) {
        thumbnail->picture = thumbnails->scene ? draw(viewer, thumbnails) : NULL;
        if (!thumbnail->picture) thumbnail->failure = bough_copy_text(thumbnails->error.cause);
        thumbnail->is_done = true;
    }
    bough_release(thumbnails->scene);
    thumbnails->scene = NULL;
    thumbnails->wanted = NULL;
    return false;
}
