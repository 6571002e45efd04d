#include "additions.h"

#include "../../object/containers/map_internal.h"
#include "../../object/platform/path_internal.h"
#include "emitters.h"
#include "folders.h"
#include "kfm.h"
#include "output.h"
#include "parts.h"
#include "scenes.h"

#include <stdio.h>

typedef struct Assembly {
    BoughScene *scene;
    const BoughLoadOptions *options;
    BoughError *error;
    bool warned_of_skeleton, warned_of_names;
} Assembly;

static BoughScene *load_other(const Assembly *job, const char *path) {
    const char *destination = job->options->destination;
    if (!destination || !is_same_file(path, destination))
        return as_scene(load_with_progress(path, *job->options, job->error), path, job->error);
    bough_fail(job->error, BOUGH_ERROR_ARGUMENT,
               "the input is read with this file; name another `destination`");
    return bough_error_in_file(job->error, path), NULL;
}

static bool add_part(const Assembly *job, const char *typed) {
    const char *at = bough_can_read_file(typed) ? NULL : strrchr(bough_path_name(typed), '@');
    char path[BOUGH_PATH_SIZE];
    snprintf(path, sizeof path, "%.*s", (int)(at ? (size_t)(at - typed) : strlen(typed)), typed);
    BoughScene *part = load_other(job, path);
    bool ok = part && (put_on_part(job->scene, part, path, at ? at + 1 : NULL, job->error) ||
                       bough_error_in_file(job->error, path));
    bough_release(part);
    return ok;
}

static bool list_targets(const BoughScene *scene, BoughMap *targets) {
    for (size_t i = 0; i < bough_list_count(scene, "clips"); i++) {
        const BoughClip *clip = bough_cast(BoughClip, bough_list_at(scene, "clips", i));
        for (size_t k = 0; clip && k < bough_list_count(clip, "tracks"); k++) {
            const void *target = bough_controller_target(bough_list_at(clip, "tracks", k));
            if (target && !bough_map_entry(targets, target)) return false;
        }
    }
    return true;
}

// Once, since a model's files of animation are much alike.
static bool warn_of_absent_nodes(Assembly *job, const BoughScene *other, const char *path) {
    BoughMap targets = {0};
    const char *first = NULL;
    size_t count = 0;
    bool ok = list_targets(other, &targets);
    BoughWalk walk = {.top = other->root};
    for (const BoughNode *node; ok && (node = bough_walk_next(&walk));) {
        bool moves = bough_list_count(node, "controllers") || bough_map_find(&targets, node);
        const char *name = bough_name(node);
        if (moves && *name && !bough_node_find(job->scene->root, name) && !count++) first = name;
    }
    job->warned_of_names = count;
    if (count)
        report_warning("%s: the scene has no node '%s', so its animation is left out (%zu in all)",
                       path, as_utf8(first), count);
    bough_free(targets.entries);
    return ok || bough_fail_memory(job->error);
}

static bool add_animation(Assembly *job, const FoundFile *file) {
    BoughScene *scene = job->scene, *other = load_other(job, file->path);
    size_t bound = 0, clips = bough_list_count(scene, "clips");
    bool ok = other && bough_scene_add_animation(scene, other, &bound, job->error);
    if (ok && !bound)
        report_warning("%s: it animates no node that has a name in the scene", file->path);
    // A folder may hold the animation of other models too.
    while (ok && !bound && file->was_sought && bough_list_count(scene, "clips") > clips)
        ok = bough_list_remove(scene, "clips", clips, job->error);
    if (ok && bound && !job->warned_of_skeleton && lacks_skeleton(scene, other)) {
        job->warned_of_skeleton = true;
        report_warning(
            "%s: it is for a skeleton, and the scene's bones are not joined into one, so "
            "the mesh will crumple; open the skeleton, and give this model with --part",
            file->path);
    }
    if (ok && bound && !job->warned_of_skeleton && !job->warned_of_names)
        ok = warn_of_absent_nodes(job, other, file->path);
    bough_release(other);
    return ok;
}

static bool is_kf(const char *name) {
    return bough_path_has_suffix(name, "kf");
}

static bool find_animations(const Assembly *job, const char *path, FoundFiles *files) {
    if (is_kfm(path)) return read_kfm(path, job->options, files, job->error);
    if (find_files(&path, 1, is_kf, files, job->error)) return true;
    return !files->count && find_files(&path, 1, is_scene_file, files, job->error);
}

static bool add_animations(Assembly *job, const char *path) {
    FoundFiles files = {0};
    bool ok = find_animations(job, path, &files);
    for (size_t i = 0; ok && i < files.count; i++) ok = add_animation(job, &files.items[i]);
    free_found_files(&files);
    return ok;
}

static bool show_markers(BoughScene *scene, BoughError *error) {
    BoughWalk walk = {.top = scene->root};
    bool ok = true;
    for (BoughNode *node; ok && (node = bough_walk_next(&walk));) {
        const BoughUserData *note = bough_user_data_find(node, "hidden_because");
        if (note && note->text && strcmp(note->text, "it is an editor marker") == 0)
            ok = bough_node_set_visible(node, true) || bough_fail_memory(error);
    }
    bough_walk_end(&walk);
    return ok;
}

BoughScene *with_additions(BoughScene *scene, const Additions *additions,
                           const BoughLoadOptions *options, BoughError *error) {
    Assembly job = {scene, options, .error = error};
    bool ok = scene != NULL;
    for (const char *const *part = additions->parts; ok && part && *part; part++)
        ok = add_part(&job, *part);
    for (const char *const *path = additions->animations; ok && path && *path; path++)
        ok = add_animations(&job, *path);
    ok = ok && (!additions->shows_markers || show_markers(scene, error)) &&
         (!additions->starts_emitters || start_emitters(scene, error));
    if (ok) return scene;
    bough_release(scene);
    return NULL;
}
