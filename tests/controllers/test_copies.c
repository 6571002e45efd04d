// A model's clips, played on copies of it.
#include "figure.h"

#include <string.h>

TestSuite(copies, .init = plant, .fini = fell);

static const BoughCloneOptions sharing = {.share_resources = true};

// At time t the body is at (t, 0, 0), and the arm at (0, 2t, 0).
static BoughClip *add_walk(void) {
    BoughClip *clip = bough_new(BoughClip);
    must(bough_list_append(scene, "clips", clip, &error));
    bough_release(clip);
    add_track(clip, body, "translation", 3, (float[]){0, 0, 0, 4, 0, 0});
    add_track(clip, arm, "translation", 3, (float[]){0, 0, 0, 0, 8, 0});
    return clip;
}

static BoughLayer *play_on(BoughNode *node, BoughClip *clip) {
    BoughLayer *layer;
    must(layer = bough_mixer_play(bough_node_mixer(node), clip, NULL, &error));
    return layer;
}

static void assert_walks(BoughNode *top, const char *arm_name, float time) {
    cr_assert(bough_update(top, time));
    assert_vec3(world_point(bough_node_find(top, arm_name), 0, 0, 0), time, 2 * time, 0);
}

static void assert_model_rests(void) {
    cr_assert(x_at(body, 1) == 1 && x_at(arm, 1) == 2);
}

static BoughNode *saved_and_loaded(BoughNode *node, const char *format) {
    must(bough_save(node, scratch_path("saved"), &(BoughSaveOptions){.format = format}, &error));
    bough_release(node);
    must(node = bough_load(scratch_path("saved"), NULL, &error));
    return node;
}

Test(copies, play_the_models_clip_and_leave_the_model_alone) {
    BoughClip *clip = add_walk();
    BoughNode *copy = bough_clone(scene->root, &sharing, NULL);
    BoughNode *grandchild = bough_clone(copy, &sharing, NULL);
    cr_assert_eq(play_on(copy, clip)->clip, clip);
    cr_assert_eq(bough_layer_target(play_on(grandchild, clip), 1),
                 (void *)bough_node_find(grandchild, "arm"));
    assert_walks(copy, "arm", 1);
    assert_walks(grandchild, "arm", 3);
    assert_model_rests();
    bough_release(copy);
    bough_release(grandchild);
}

Test(copies, two_of_a_clips_targets_may_have_one_counterpart) {
    BoughClip *clip = bough_new(BoughClip);
    add_track(clip, body, "translation", 3, (float[]){0, 0, 0, 4, 0, 0});
    add_track(clip, arm, "scale", 3, (float[]){1, 1, 1, 5, 5, 5});
    BoughNode *copy = bough_clone(scene->root, &sharing, NULL);
    BoughNode *both = bough_node_find(copy, "body");
    BoughLayer *layer = play_on(copy, clip);
    must(bough_list_remove(layer, "targets", 1, &error) &&
         bough_list_append(layer, "targets", both, &error));
    cr_assert(bough_update(copy, 3));
    assert_vec3(world_point(both, 0, 1, 0), 3, 4, 0);
    bough_release(copy);
    bough_release(clip);
}

Test(copies, may_stand_beside_the_model_under_other_names) {
    BoughClip *clip = add_walk();
    BoughNode *copy = bough_clone(body, &sharing, NULL);
    must(bough_set_name(copy, "twin") && bough_node_attach(scene->root, copy, &error));
    bough_release(copy);
    must(bough_list_insert(copy, "children", 0, bough_new(BoughNode), &error));
    bough_release(bough_node_child(copy, 0));
    play_on(copy, clip);
    bough_set_name(bough_node_child(copy, 1), "renamed");
    assert_walks(scene->root, "renamed", 1.5F);
    assert_model_rests();

    // The mixer keeps its model in a file.
    BoughScene *whole = scene;
    must(bough_set_name(bough_node_child(copy, 1), "arm") &&
         bough_save(whole, scratch_path("all.yaml"), NULL, &error) &&
         (whole = bough_load(scratch_path("all.yaml"), NULL, &error)));
    copy = bough_node_find(whole->root, "twin");
    bough_mixer_stop(bough_node_mixer(copy), 0, 0);
    play_on(copy, bough_scene_find_clip(whole, "0", NULL));
    cr_assert(bough_update(whole->root, 3) && bough_node_translation(copy).x == 3);
    cr_assert_eq(bough_node_translation(bough_node_find(whole->root, "body")).x, 1);
    bough_release(whole);
}

Test(copies, play_on_without_the_model) {
    BoughNode *copy = bough_clone(scene->root, &sharing, NULL);
    play_on(copy, add_walk());
    bough_release(scene);
    plant();
    assert_walks(copy, "arm", 1);
    copy = saved_and_loaded(copy, "bough");
    assert_walks(copy, "arm", 2);
    copy = saved_and_loaded(copy, "yaml");
    assert_walks(copy, "arm", 3);
    // A model that is loaded afresh is known by its names.
    bough_mixer_stop(bough_node_mixer(copy), 0, 0);
    play_on(copy, add_walk());
    assert_walks(copy, "arm", 0.5F);
    assert_model_rests();
    bough_release(copy);
}

Test(copies, of_a_playing_copy_share_its_clip) {
    BoughClip *clip = add_walk();
    BoughNode *copy = bough_clone(scene->root, &sharing, NULL);
    play_on(copy, clip);
    assert_walks(copy, "arm", 1);
    BoughNode *twin = bough_clone(copy, &sharing, NULL);
    cr_assert_eq(((BoughLayer *)bough_list_at(bough_node_mixer(twin), "layers", 0))->clip, clip);
    assert_walks(twin, "arm", 2);
    cr_assert_eq(bough_node_translation(bough_node_find(copy, "body")).x, 1);
    bough_release(copy);
    bough_release(twin);
}

Test(copies, follow_edits_of_the_clip) {
    BoughClip *clip = add_walk();
    BoughNode *leg = add_node(body, "leg", 0, 0, 0),
              *copy = bough_clone(scene->root, &sharing, NULL);
    play_on(copy, clip);
    assert_walks(copy, "arm", 1);
    must(bough_list_remove(clip, "tracks", 0, &error));
    add_track(clip, leg, "translation", 3, (float[]){0, 0, 0, 0, 0, 4});
    bough_controller_timing(bough_list_at(clip, "tracks", 0))->frequency = 2;
    cr_assert(bough_update(copy, 1));
    assert_vec3(world_point(bough_node_find(copy, "arm"), 0, 0, 0), 1, 4, 0);
    assert_vec3(world_point(bough_node_find(copy, "leg"), 0, 0, 0), 1, 0, 1);
    ((float *)bough_edit_array(bough_list_at(clip, "tracks", 1), "values", NULL))[5] = 8;
    cr_assert(bough_update(copy, 1));
    assert_vec3(world_point(bough_node_find(copy, "leg"), 0, 0, 0), 1, 0, 2);
    bough_release(copy);
}

Test(copies, get_their_own_of_a_material_that_the_clip_drives) {
    BoughMaterial *paint = bough_node_new_state(arm, BOUGH_TYPE(BoughMaterial), NULL);
    BoughClip *clip = add_walk();
    add_track(clip, paint, "opacity", 1, (float[]){1, 0});
    BoughNode *copy = bough_clone(scene->root, &sharing, NULL),
              *own_arm = bough_node_find(copy, "arm");
    cr_assert_eq(bough_list_at(own_arm, "states", 0), paint);
    play_on(copy, clip);
    assert_walks(copy, "arm", 1);
    cr_assert(((BoughMaterial *)bough_list_at(own_arm, "states", 0))->opacity == 0.75F &&
              paint->opacity == 1);
    bough_release(copy);
}

Test(copies, look_at_their_own_nodes) {
    BoughClip *clip = add_clip("", body, 1, 1);
    BoughLookAtController *look = bough_new(BoughLookAtController);
    must(bough_set_link(look, "at", add_node(body, "mark", 2, 0, -1), &error) &&
         bough_clip_add_track(clip, look, arm, &error));
    bough_release(look);
    BoughNode *copy = bough_clone(scene->root, &sharing, NULL);
    bough_node_set_translation(bough_node_find(copy, "mark"), bough_vec3(5, 0, 0));
    play_on(copy, clip);
    cr_assert(bough_update(copy, 0));
    assert_vec3(world_point(bough_node_find(copy, "arm"), 0, 0, -1), 4, 0, 0);
    bough_release(copy);
}

static void count_warning(void *count, BoughSeverity severity, const char *message) {
    *(int *)count += severity == BOUGH_LOG_WARNING && strstr(message, "a copy of another model");
}

Test(copies, warn_of_another_models_clip) {
    BoughNode *other = bough_new(BoughNode);
    BoughClip *wag = bough_new(BoughClip), *walk = add_walk();
    add_track(wag, add_node(other, "tail", 0, 0, 0), "translation.x", 1, (float[]){0, 1});
    BoughNode *copy = bough_clone(scene->root, &sharing, NULL);
    int count = 0;
    bough_set_log_sink(count_warning, &count);
    play_on(copy, walk);
    play_on(other, wag);
    cr_assert_eq(count, 0);
    play_on(copy, wag);
    bough_set_log_sink(NULL, NULL);
    cr_assert_eq(count, 1);
    bough_release(copy);
    bough_release(wag);
    bough_release(other);
}

Test(copies, a_mixer_on_some_other_tree_still_drives_the_clips_own_targets) {
    BoughNode *director = bough_new(BoughNode);
    add_node(director, "arm", 0, 0, 0);
    play_on(director, add_walk());
    cr_assert(bough_update(director, 3) && bough_node_translation(body).x == 3);
    cr_assert_eq(bough_node_translation(bough_node_child(director, 0)).y, 0);
    bough_release(director);
}

static void add_limb(BoughNode *parent, const char *name) {
    add_node(add_node(parent, name, 0, 0, 0), "tip", 0, 0, 0);
}

static void keep_message(void *kept, BoughSeverity severity, const char *message) {
    (void)severity;
    strncpy(kept, message, 255);
}

Test(copies, names_that_repeat_bind_by_place_or_warn) {
    add_limb(body, "left");
    add_limb(body, "right");
    BoughClip *clip = add_clip("", bough_node_find_path(body, "left/tip"), 1, 1);
    add_track(clip, bough_node_find_path(body, "right/tip"), "translation.x", 1, (float[]){2, 2});
    BoughScene *other = bough_scene_new();
    add_limb(other->root, "right");
    add_limb(other->root, "left");
    char warning[256] = "";
    bough_set_log_sink(keep_message, warning);
    must(bough_scene_add_animation(other, scene, NULL, &error));
    play_on(other->root, bough_scene_find_clip(other, "0", NULL));
    cr_assert(bough_update(other->root, 0) && !*warning);
    cr_assert_eq(bough_node_translation(bough_node_find_path(other->root, "left/tip")).x, 1);
    cr_assert_eq(bough_node_translation(bough_node_find_path(other->root, "right/tip")).x, 2);
    bough_release(other);

    other = bough_scene_new();
    for (int i = 0; i < 3; i++) add_limb(other->root, "limb");
    must(bough_scene_add_animation(other, scene, NULL, &error));
    assert_contains(warning, "the name 'tip' repeats");
    bough_release(other);
}
