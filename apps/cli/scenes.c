#include "scenes.h"

#include "../common/system.h"
#include "output.h"

#include <string.h>

void *load_object(const char *path, const BoughLoadOptions *options, BoughError *error) {
    bool archived = options->archives && *options->archives && !bough_can_read_file(path);
    return (archived ? bough_load_archived : bough_load)(path, options, error);
}

void *load_with_progress(const char *path, BoughLoadOptions options, BoughError *error) {
    options.progress = show_progress;
    options.context = (void *)path;
    void *loaded = load_object(path, &options, error);
    clear_progress();
    return loaded;
}

BoughScene *as_scene(void *loaded, const char *path, BoughError *error) {
    if (!loaded || bough_is(loaded, BOUGH_TYPE(BoughScene))) return loaded;
    BoughScene *scene = NULL;
    if (bough_is(loaded, BOUGH_TYPE(BoughNode))) {
        scene = bough_object_new(BOUGH_TYPE(BoughScene), error);
    } else {
        bough_fail(error, BOUGH_ERROR_INVALID, "it holds a %s, not a scene",
                   bough_type_name(bough_type_of(loaded)));
        bough_error_in_file(error, path);
    }
    if (scene && !bough_set_link(scene, "root", loaded, error)) {
        bough_release(scene);
        scene = NULL;
    }
    bough_release(loaded);
    return scene;
}

// The name as it is stored, for one that was typed as it is shown.
static const char *stored_clip_name(const BoughScene *scene, const char *typed) {
    for (size_t i = 0; i < bough_list_count(scene, "clips"); i++) {
        const char *stored = bough_name(bough_list_at(scene, "clips", i));
        if (!strcmp(as_utf8(stored), typed)) return stored;
    }
    return typed;
}

BoughClip *find_typed_clip(BoughScene *scene, const char *typed, BoughError *error) {
    return bough_scene_find_clip(scene, stored_clip_name(scene, typed), error);
}

void *top_to_save(BoughScene *scene, bool was_bare) {
    bool adds_nothing = scene->up == BOUGH_UP_Y && scene->unit == 1 && !*bough_name(scene) &&
                        !bough_list_count(scene, "clips") && !bough_list_count(scene, "user_data");
    return was_bare && adds_nothing ? (void *)scene->root : scene;
}

bool is_same_file(const char *a, const char *b) {
    FileFacts first = facts_of(a), second = facts_of(b);
    return strcmp(a, b) == 0 || (first.kind != FILE_IS_MISSING && first.disk == second.disk &&
                                 first.number == second.number);
}
