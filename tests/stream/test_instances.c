// Instances as they are written by hand, and used from C.
#include "fixtures.h"

#include "object/memory_internal.h"

#include <stdio.h>
#include <unistd.h>

// Walk takes the body from x = 0 to 4 in 4 s, and Wave the hand from y = 0 to 1 in 1 s.
static const char walker[] =
    "bough: 1\n"
    "root:\n"
    "  type: Node\n"
    "  name: walker\n"
    "  children:\n"
    "  - type: Node\n"
    "    name: body\n"
    "    id: body\n"
    "    children:\n"
    "    - {type: Mesh, name: hand, id: hand, geometry: {type: Box, id: box},\n"
    "       states: [{type: Material, id: red, diffuse: [1, 0, 0]}],\n"
    "       children: [{type: Node, name: tip}]}\n"
    "    - {type: Mesh, name: foot, geometry: {ref: box}, states: [{ref: red}],\n"
    "       children: [{type: Node, name: tip}]}\n"
    "clips:\n"
    "- {type: Clip, name: Walk, repeat: wrap, tracks: [{type: KeyframeController,\n"
    "   target: {ref: body}, field: translation, times: [0, 4], values: [[0, 0, 0], [4, 0, 0]]}]}\n"
    "- {type: Clip, name: Wave, repeat: wrap, tracks: [{type: KeyframeController,\n"
    "   target: {ref: hand}, field: translation, times: [0, 1], values: [[0, 0, 0], [0, 1, "
    "0]]}]}\n";

static const char *level_file(const char *children) {
    char text[4096];
    snprintf(text, sizeof text, "bough: 1\nroot:\n  type: Node\n  children:\n%s", children);
    scratch_text("walker.yaml", walker);
    return scratch_text("level.yaml", text);
}

static BoughScene *level(const char *children) {
    return loaded_file(level_file(children), (BoughLoadOptions){0});
}

static BoughInstance *instance_at(const BoughScene *scene, size_t index) {
    return (BoughInstance *)bough_node_child(scene->root, index);
}

static BoughNode *inside(const BoughScene *scene, size_t index, const char *path) {
    BoughNode *node;
    must(node = bough_instance_find(instance_at(scene, index), path, &error));
    return node;
}

static BoughVec3 place_at(BoughScene *scene, double time, const BoughNode *node) {
    cr_assert(bough_update(scene->root, time));
    BoughAffine world = bough_node_world(node);
    return bough_affine_point(&world, bough_vec3(0, 0, 0));
}

static const char *saved_text(void *object, const char *name, BoughSourceSaving sources) {
    must(bough_save(object, scratch_path(name),
                    &(BoughSaveOptions){.warn = keep_warning, .sources = sources}, &error));
    return file_contents(scratch_path(name), NULL);
}

static BoughScene *through(BoughScene *scene, const char *name, BoughSourceSaving sources) {
    saved_text(scene, name, sources);
    return loaded_file(scratch_path(name), (BoughLoadOptions){0});
}

static const char two[] = "  - {type: Instance, source: walker.yaml}\n"
                          "  - {type: Instance, source: ./walker.yaml}\n";

Test(instances, have_their_own_nodes_and_share_the_rest) {
    BoughScene *scene = level(two);
    BoughNode *first = inside(scene, 0, "hand"), *second = inside(scene, 1, "hand");
    cr_assert_neq(first, second);
    cr_assert_eq(bough_node_find((BoughNode *)instance_at(scene, 1), "hand"), second);
    cr_assert_eq(bough_get_link(first, "geometry"), bough_get_link(second, "geometry"));
    cr_assert_eq(bough_list_at(first, "states", 0), bough_list_at(second, "states", 0));
    cr_assert_eq(bough_instance_find_clip(instance_at(scene, 0), "Walk", NULL),
                 bough_instance_find_clip(instance_at(scene, 1), "Walk", NULL));
    must_fail(bough_instance_find(instance_at(scene, 0), "tip", &error), "2 nodes called 'tip'");
    must_fail(bough_instance_find(instance_at(scene, 0), "hnad", &error), "did you mean 'hand'");
    cr_assert_eq(bough_node_parent(inside(scene, 0, "hand/tip")), first);
}

Test(instances, a_change_copies_only_what_it_touches) {
    BoughScene *scene =
        level("  - {type: Instance, source: walker.yaml}\n"
              "  - type: Instance\n"
              "    source: walker.yaml\n"
              "    changes:\n"
              "    - {node: hand, part: 'states[0]', set: {opacity: 0.5, unlit: true}}\n"
              "    - {node: foot/tip, remove: true}\n");
    for (size_t round = 0; round < 2; round++, scene = through(scene, "again.yaml", 0)) {
        BoughNode *plain = inside(scene, 0, "foot"), *changed = inside(scene, 1, "foot");
        cr_assert_eq(bough_get_number(bough_list_at(plain, "states", 0), "opacity"), 1);
        cr_assert_eq(bough_get_number(bough_list_at(changed, "states", 0), "opacity"), 0.5);
        cr_assert_eq(bough_get_number(bough_list_at(changed, "states", 0), "lit"), 0);
        cr_assert_eq(bough_get_link(plain, "geometry"), bough_get_link(changed, "geometry"));
        cr_assert(bough_node_child_count(plain) == 1 && bough_node_child_count(changed) == 0);
    }
    cr_assert_str_empty(warnings);
}

Test(instances, play_clips_in_turn) {
    BoughScene *scene = level("  - type: Instance\n"
                              "    source: walker.yaml\n"
                              "    play:\n"
                              "    - {clip: Walk}\n"
                              "    - {clip: Wave, at: 1, repeat: once}\n"
                              "    - {clip: Wave, at: 3, fade: 0.5, repeat: clamp}\n"
                              "    - {clip: Walk, speed: -2}\n");
    for (size_t round = 0; round < 3; round++) {
        BoughNode *hand = inside(scene, 0, "hand");
        assert_vec3(place_at(scene, 0.5, hand), 0.5F, 0, 0);
        assert_vec3(place_at(scene, 1.5, hand), 1.5F, 0.5F, 0);
        assert_vec3(place_at(scene, 2.5, hand), 2.5F, 0, 0);
        assert_vec3(place_at(scene, 4.5, hand), 3, 0, 0);
        assert_vec3(place_at(scene, 3.25, hand), 3.25F / 2, 0.25F / 2, 0);
        scene = through(scene, round ? "again.yaml" : "again.bough", 0);
    }
    // A pose is no change.
    const char *text = file_contents(scratch_path("again.yaml"), NULL);
    cr_assert(!strstr(text, "changes") && !strstr(text, "Mixer"), "%s", text);
}

Test(instances, an_edited_cue_takes_effect) {
    BoughScene *scene = level("  - {type: Instance, source: walker.yaml, play: [{clip: Walk}]}\n");
    must(bough_set_text(bough_list_at(instance_at(scene, 0), "play", 0), "clip", "Wave", &error));
    assert_vec3(place_at(scene, 0.5, inside(scene, 0, "hand")), 0, 0.5F, 0);
}

Test(instances, keep_what_a_program_plays) {
    BoughScene *scene = level(two);
    BoughInstance *second = instance_at(scene, 1);
    must(bough_mixer_play(bough_node_mixer((BoughNode *)second),
                          bough_instance_find_clip(second, "Walk", NULL),
                          &(BoughPlayOptions){.now = 1}, &error));
    for (size_t round = 0; round < 3; round++) {
        assert_vec3(place_at(scene, 3, inside(scene, 1, "hand")), 2, 0, 0);
        assert_vec3(place_at(scene, 3, inside(scene, 0, "hand")), 0, 0, 0);
        scene = through(scene, round ? "again.bough" : "again.yaml", BOUGH_SOURCES_LINKED);
    }
    cr_assert(!strstr(file_contents(scratch_path("again.yaml"), NULL), "Keyframe"));
}

Test(instances, a_clip_whose_nodes_are_gone_leaves_the_source_alone) {
    BoughScene *scene = level(two);
    BoughInstance *first = instance_at(scene, 0);
    bough_node_detach(inside(scene, 0, "hand"));
    BoughLayer *layer;
    must(layer = bough_mixer_play(bough_node_mixer((BoughNode *)first),
                                  bough_instance_find_clip(first, "Wave", NULL), NULL, &error));
    cr_assert_null(bough_layer_target(layer, 0));
}

Test(instances, stand_upright_and_at_the_right_size) {
    scratch_text("post.yaml", "bough: 1\nup: z\nunit: 0.01\nroot: {type: Node, children:\n"
                              "  [{type: Node, name: top, translation: [0, 0, 200]}]}\n");
    BoughScene *scene = level(
        "  - type: Instance\n"
        "    source: post.yaml\n"
        "    changes: [{node: top, add: {children: [{type: Instance, source: post.yaml}]}}]\n");
    for (size_t round = 0; round < 2; round++, scene = through(scene, "again.yaml", 0)) {
        BoughNode *top = inside(scene, 0, "top");
        assert_vec3(place_at(scene, 0, top), 0, 2, 0);
        assert_vec3(place_at(scene, 0, bough_node_find(bough_node_child(top, 0), "top")), 0, 4, 0);
    }
}

Test(instances, keep_a_change_whose_node_has_gone) {
    BoughScene *scene = level("  - type: Instance\n"
                              "    source: walker.yaml\n"
                              "    changes:\n"
                              "    - node: tail\n"
                              "      set: {rotation: {axis: [0, 1, 0], degrees: 180}}\n"
                              "      add: {children: [{type: Node, name: bow}]}\n");
    assert_contains(warnings, "line 8: walker.yaml: the source has no node 'tail'");
    through(through(scene, "again.bough", 0), "again.yaml", 0);
    scratch_text("walker.yaml", "bough: 1\nroot: {type: Node, name: tail}\n");
    scene = loaded_file(scratch_path("again.yaml"), (BoughLoadOptions){0});
    cr_assert_eq(bough_node_rotation(inside(scene, 0, "tail")).y, 1);
    cr_assert(bough_node_find(scene->root, "bow"));
}

static void assert_level_refused(const char *children, const char *words) {
    const char *path = level_file(children);
    size_t before = bough_live_objects();
    must_fail(bough_load(path, NULL, &error), words);
    cr_assert_eq(bough_live_objects(), before);
}

Test(instances, name_the_place_of_a_mistake) {
#define CHANGE(text) "  - type: Instance\n    source: walker.yaml\n    changes:\n    - " text "\n"
    assert_level_refused(CHANGE("{node: tip, set: {visible: false}}"),
                         "level.yaml:8: Instance: the source has 2 nodes called 'tip'");
    assert_level_refused(CHANGE("{node: hand, set: {scael: 2}}"), "did you mean 'scale'");
    assert_level_refused(CHANGE("{node: hand, set: {scale: 2}}"), "level.yaml:8: Mesh 'hand'");
    assert_level_refused(CHANGE("{node: hand, add: {scale: [1, 1, 1]}}"), "needs `set`");
    assert_level_refused(CHANGE("{node: hand, add: {children: [{type: Box}]}}"), "takes a Node");
    assert_level_refused(CHANGE("{node: hand, set: {children: [3]}}"), "a list of objects");
    assert_level_refused(CHANGE("{remove: true}"), "below the root");
    assert_level_refused("  - {type: Instance, source: nowhere.yaml}\n", "level.yaml:5");
    assert_level_refused("  - {type: Instance, source: level.yaml}\n", "already being read");
    assert_level_refused("  - {type: Node, id: a, lights: [{ref: a, node: b}]}\n", "'a' is a Node");
    assert_level_refused("  - {type: Instance, source: walker.yaml, id: a,\n"
                         "     changes: [{node: hand, add: {children: [{ref: a, node: body}]}}]}\n",
                         "one parent");
    assert_level_refused("  - {type: Instance, source: walker.yaml,\n"
                         "     play: [{clip: Walk, at: 2}, {clip: Wave, at: 1}]}\n",
                         "in order");
}

Test(instances, that_multiply_are_refused) {
    for (int i = 0; i < 12; i++) {
        char name[32], text[1024], *end = stpcpy(text, "bough: 1\nroot: {type: Node, children: [");
        for (size_t j = 0; i && j < 10; j++)
            end += sprintf(end, "{type: Instance, source: %d.yaml}, ", i - 1);
        stpcpy(end, "]}\n");
        snprintf(name, sizeof name, "%d.yaml", i);
        scratch_text(name, text);
    }
    must_fail(bough_load(scratch_path("11.yaml"), &(BoughLoadOptions){.limits.max_objects = 50000},
                         &error),
              "more objects than the limit");
}

Test(instances, are_whole_in_binary_and_linked_in_text) {
    BoughScene *scene = level(two);
    cr_assert(!strstr(saved_text(scene, "linked.yaml", 0), "Box"));
    saved_text(scene, "linked.bough", BOUGH_SOURCES_LINKED);
    saved_text(scene, "whole.bough", 0);
    const char *whole = saved_text(scene, "whole.yaml", BOUGH_SOURCES_EMBEDDED);
    const char *box = strstr(whole, "type: Box");
    cr_assert(box && !strstr(box + 1, "type: Box"));
    cr_assert_eq(unlink(scratch_path("walker.yaml")), 0);
    must_fail(bough_load(scratch_path("linked.bough"), NULL, &error), "walker.yaml");
    assert_same_graph(scene, loaded_file(scratch_path("whole.yaml"), (BoughLoadOptions){0}));
    assert_same_graph(scene, loaded_file(scratch_path("whole.bough"), (BoughLoadOptions){0}));
    cr_assert_str_empty(warnings);
    assert_same_graph(scene, through(scene, "again.yaml", 0));
    assert_contains(warnings, "is embedded, as its file cannot be read");
}

static void write_room(const char *play) {
    char text[256];
    snprintf(text, sizeof text,
             "bough: 1\nroot: {type: Instance, name: guest, source: walker.yaml, play: [%s]}\n",
             play);
    scratch_text("room.yaml", text);
}

Test(instances, are_whole_when_the_file_of_one_within_is_gone) {
    write_room("");
    BoughScene *scene = through(level("  - {type: Instance, source: room.yaml}\n"), "all.bough", 0);
    scratch_text("walker.yaml", "bough: 1\nroot: {type: Node}\n");
    saved_text(scene, "changed.yaml", 0);
    assert_contains(warnings, "walker.yaml' has changed since it was read");
    cr_assert_eq(unlink(scratch_path("walker.yaml")), 0);
    assert_same_graph(scene, through(scene, "again.yaml", 0));
    assert_contains(warnings, "room.yaml' is embedded, as the file of an instance in it cannot be");
}

Test(instances, a_new_play_for_one_within_can_be_edited_after_a_save) {
    for (size_t round = 0; round < 2; round++) {
        write_room(round ? "{clip: Walk, speed: 2}" : "");
        BoughScene *scene = level("  - {type: Instance, source: room.yaml,\n"
                                  "     changes: [{node: guest, set: {play: [{clip: Walk}]}}]}\n");
        assert_vec3(place_at(scene, 0.5, inside(scene, 0, "hand")), 0.5F, 0, 0);
        scene = through(scene, "again.yaml", 0);
        assert_vec3(place_at(scene, 0.5, inside(scene, 0, "hand")), 0.5F, 0, 0);
        char text[4096];
        snprintf(text, sizeof text, "%s", file_contents(scratch_path("again.yaml"), NULL));
        cr_assert(!strstr(text, "Layer") && strstr(text, "Walk"), "%s", text);
        memcpy(strstr(text, "Walk") + 2, (char[]){'v', 'e'}, 2);
        scene = loaded_file(scratch_text("edited.yaml", text), (BoughLoadOptions){0});
        assert_vec3(place_at(scene, 0.5, inside(scene, 0, "hand")), 0, 0.5F, 0);
    }
}

static const char one_room[] = "  - {type: Instance, source: room.yaml}\n";

Test(instances, a_play_that_is_edited_and_put_back_is_no_change) {
    write_room("{clip: Walk}");
    BoughScene *scene = level(one_room);
    BoughNode *guest = inside(scene, 0, "guest");
    void *cue = bough_list_at(guest, "play", 0);
    must(bough_set_text(cue, "clip", "Wave", &error));
    place_at(scene, 0.5, guest);
    must(bough_set_text(cue, "clip", "Walk", &error));
    place_at(scene, 0.5, guest);
    const char *text = saved_text(scene, "again.yaml", 0);
    cr_assert(!strstr(text, "changes"), "%s", text);

    ((BoughLayer *)bough_list_at(bough_node_mixer(guest), "layers", 0))->speed = 2;
    scene = through(scene, "faster.yaml", 0);
    assert_vec3(place_at(scene, 0.5, inside(scene, 0, "hand")), 1, 0, 0);
}

// As an editor's history does.
Test(instances, a_removed_bone_that_is_kept_alive_is_one_change) {
    write_room("{clip: Wave}");
    BoughScene *scene = level(one_room);
    BoughNode *hand = until_end(bough_retain(inside(scene, 0, "hand")));
    place_at(scene, 0.5, hand);
    bough_node_detach(hand);
    for (int round = 0; round < 2; round++) {
        const char *text = saved_text(scene, "again.yaml", 0);
        cr_assert(strstr(text, "remove: true") && !strstr(text, "set:"), "%s", text);
        // The viewer also strikes it from the instance's parts.
        BoughInstance *room = instance_at(scene, 0);
        for (size_t i = 0; i < bough_list_count(room, "parts"); i++)
            if (bough_list_at(room, "parts", i) == hand)
                must(bough_list_remove(room, "parts", i, &error) &&
                     bough_list_insert(room, "parts", i, NULL, &error));
    }
    cr_assert_str_empty(warnings);
}

Test(instances, a_new_list_names_what_it_keeps_through_its_own_node) {
    BoughScene *scene = level("  - {type: Instance, source: walker.yaml}\n");
    void *depth = until_end(bough_new(BoughDepthState));
    must(bough_list_insert(inside(scene, 0, "foot"), "states", 0, depth, &error));
    for (int round = 0; round < 2; round++) {
        const char *text = saved_text(scene, "again.yaml", 0);
        cr_assert(!strstr(text, "hand"), "%s", text);
        scene = loaded_file(scratch_path("again.yaml"), (BoughLoadOptions){0});
        cr_assert_eq(bough_list_at(inside(scene, 0, "foot"), "states", 1),
                     bough_list_at(inside(scene, 0, "hand"), "states", 0));
    }
}

Test(instances, keep_the_node_through_which_a_shared_part_was_named) {
    BoughScene *scene =
        level("  - {type: Instance, source: walker.yaml,\n"
              "     changes: [{node: foot, part: 'states[0]', set: {opacity: 0.5}}]}\n");
    scene = through(through(scene, "whole.bough", 0), "first.yaml", 0);
    const char *text = saved_text(scene, "again.yaml", 0);
    cr_assert(strstr(text, "node: foot") && !strstr(text, "hand"), "%s", text);
    cr_assert_eq(bough_get_number(bough_list_at(inside(scene, 0, "hand"), "states", 0), "opacity"),
                 0.5);
}

// Each text is a chain from the root: 0 and 1 are the instances, and 2 and 3 their hands.
Test(instances, are_whole_when_put_below_their_own_nodes) {
    const char *const chains[][2] = {{"20", ""}, {"21", "30"}, {"230", ""}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(chains); i++) {
        BoughScene *scene = level(two);
        BoughNode *nodes[] = {bough_node_child(scene->root, 0), bough_node_child(scene->root, 1),
                              inside(scene, 0, "hand"), inside(scene, 1, "hand")};
        for (size_t chain = 0; chain < 2; chain++) {
            BoughNode *parent = scene->root;
            for (const char *at = chains[i][chain]; *at; parent = nodes[*at++ - '0'])
                must(bough_node_reparent(nodes[*at - '0'], parent, BOUGH_KEEP_LOCAL, &error));
        }
        warnings[0] = '\0';
        assert_same_graph(scene, through(scene, "again.yaml", 0));
        cr_assert(strstr(warnings, "moved out of it"), "%s", warnings);
    }
}

Test(instances, are_found_from_another_folder) {
    BoughScene *scene = level(two);
    cr_assert_eq(run_command("mkdir out").status, 0);
    assert_contains(saved_text(scene, "out/again.yaml", 0), "source: ../walker.yaml");
}

Test(instances, are_whole_when_saved_over_their_source) {
    BoughScene *scene = level(two);
    assert_same_graph(scene, through(scene, "walker.yaml", 0));
    assert_contains(warnings, "the file that is being replaced");
}

Test(instances, an_edited_clip_is_not_lost) {
    BoughScene *scene = level(two);
    must(bough_clip_add_event(bough_instance_find_clip(instance_at(scene, 0), "Walk", NULL), "step",
                              1, &error));
    assert_same_graph(scene, through(scene, "again.yaml", 0));
    assert_contains(warnings, "its clips have been edited");
}

static void lengthen_walker(void) {
    char text[sizeof walker + 64];
    snprintf(text, sizeof text, "%s- {type: Clip, name: Bow}\n", walker);
    scratch_text("walker.yaml", text);
}

Test(instances, a_cache_reads_a_changed_file_again) {
    const char *path = level_file(two);
    BoughLoadOptions options = {.sources = bough_source_cache_new()};
    BoughInstance *made[3];
    for (size_t i = 0; i < 3; i++) {
        if (i == 2) lengthen_walker();
        must(made[i] = until_end(bough_instance_new(path, NULL, &options, &error)));
    }
    bough_source_cache_free(options.sources);
    cr_assert_eq(bough_get_link(made[0], "loaded"), bough_get_link(made[1], "loaded"));
    cr_assert_neq(bough_get_link(made[0], "loaded"), bough_get_link(made[2], "loaded"));
    cr_assert(bough_instance_is_stale(made[0]) && !bough_instance_is_stale(made[2]));
}

Test(instances, keep_their_edits_through_a_reload) {
    BoughScene *scene = level(two), *fresh;
    bough_node_set_scale(inside(scene, 1, "foot"), bough_vec3(3, 3, 3));
    lengthen_walker();
    must(fresh = until_end(bough_clone_reloaded(scene, NULL, &error)));
    cr_assert(!bough_instance_find_clip(instance_at(scene, 1), "Bow", NULL));
    cr_assert(bough_instance_find_clip(instance_at(fresh, 1), "Bow", NULL));
    assert_vec3(bough_node_scale(inside(fresh, 1, "foot")), 3, 3, 3);
    assert_vec3(bough_node_scale(inside(fresh, 0, "foot")), 1, 1, 1);
}

Test(instances, a_clone_is_an_instance) {
    BoughScene *scene = level("  - {type: Instance, source: walker.yaml, play: [{clip: Walk}]}\n");
    BoughNode *copy = until_end(
        bough_clone(instance_at(scene, 0), &(BoughCloneOptions){.share_resources = true}, NULL));
    must(bough_node_attach(scene->root, copy, &error));
    cr_assert_eq(bough_get_link(copy, "loaded"), bough_get_link(instance_at(scene, 0), "loaded"));
    must(bough_mixer_play(bough_node_mixer(copy),
                          bough_instance_find_clip((BoughInstance *)copy, "Wave", NULL), NULL,
                          &error));
    for (size_t round = 0; round < 2; round++, scene = through(scene, "again.yaml", 0)) {
        assert_vec3(place_at(scene, 0.5, inside(scene, 0, "hand")), 0.5F, 0, 0);
        assert_vec3(place_at(scene, 0.5, inside(scene, 1, "hand")), 0, 0.5F, 0);
    }
}

static void rename_in_walker(const char *from, const char *to) {
    char text[sizeof walker];
    memcpy(text, walker, sizeof text);
    memcpy(strstr(text, from), to, strlen(from));
    scratch_text("walker.yaml", text);
}

Test(instances, a_move_and_a_link_outlast_a_name_that_is_gone_for_a_while) {
    const char *const names[] = {"name: hand", "name: foot"};
    const char *const files[] = {"kept.yaml", "kept.bough"};
    for (size_t i = 0; i < 4; i++) {
        const char *path = level_file("  - {type: Instance, source: walker.yaml, id: a, changes: "
                                      "[{node: foot, remove: true},\n"
                                      "     {node: hand, add: {children: [{ref: a, node: foot}, "
                                      "{type: Node, name: ring}]}}]}\n"
                                      "  - {type: Node, controllers: [{type: LookAtController, at: "
                                      "{ref: a, node: foot}}]}\n");
        rename_in_walker(names[i % 2], "name: gone");
        BoughScene *scene = loaded_file(path, (BoughLoadOptions){0});
        saved_text(through(scene, "whole.bough", 0), files[i / 2], BOUGH_SOURCES_LINKED);
        scratch_text("walker.yaml", walker);
        scene = loaded_file(scratch_path(files[i / 2]), (BoughLoadOptions){0});
        BoughNode *foot = inside(scene, 0, "foot"), *hand = inside(scene, 0, "hand");
        cr_assert(bough_node_child(hand, 1) == foot &&
                  bough_node_child(hand, 2) == bough_node_find(hand, "ring"));
        cr_assert_eq(
            bough_get_link(bough_list_at(bough_node_child(scene->root, 1), "controllers", 0), "at"),
            foot);
    }
}

Test(instances, keep_the_names_that_their_author_gave) {
    BoughScene *scene = level("  - {type: Instance, source: walker.yaml,\n"
                              "     changes: [{node: walker/body/hand, set: {visible: false}}]}\n");
    assert_contains(saved_text(through(scene, "whole.bough", 0), "again.yaml", 0),
                    "node: walker/body/hand");
}

Test(instances, pieces_of_a_source_are_changed_one_at_a_time) {
    scratch_text("pair.yaml", "bough: 1\nroot: {type: Node, children: [\n"
                              "  {type: Instance, name: walker, source: walker.yaml},\n"
                              "  {type: Instance, name: other, source: walker.yaml}]}\n");
    BoughScene *scene = level("  - type: Instance\n"
                              "    source: pair.yaml\n"
                              "    changes:\n"
                              "    - {node: other/hand, part: 'states[0]', set: {opacity: 0.5}}\n"
                              "    - {node: other, set: {play: [{clip: Walk}]}}\n");
    for (size_t round = 0; round < 2; round++, scene = through(scene, "again.yaml", 0)) {
        BoughNode *first = bough_node_child(inside(scene, 0, ""), 0),
                  *hand = inside(scene, 0, "other/hand");
        cr_assert_eq(bough_get_number(bough_list_at(hand, "states", 0), "opacity"), 0.5);
        cr_assert_eq(
            bough_get_number(bough_list_at(bough_node_find(first, "hand"), "states", 0), "opacity"),
            1);
        assert_vec3(place_at(scene, 2, hand), 2, 0, 0);
    }
    assert_level_refused(
        "  - {type: Instance, source: pair.yaml, changes: [{node: other, set: {source: a}}]}\n",
        "remove this instance");
}

Test(instances, a_piece_may_be_named_after_its_model) {
    scratch_text("one.yaml", "bough: 1\nroot: {type: Instance, name: hand, source: walker.yaml}\n");
    BoughScene *scene = level("  - {type: Instance, source: one.yaml}\n");
    cr_assert(bough_is(inside(scene, 0, "hand"), BOUGH_TYPE(BoughInstance)));
    cr_assert(bough_is(inside(scene, 0, "hand/hand"), BOUGH_TYPE(BoughMesh)));
}

static bool load_and_save(const char *path, BoughSourceSaving sources, BoughError *error) {
    void *scene = bough_load(path, &(BoughLoadOptions){.warn = keep_warning}, error);
    bool ok =
        scene && bough_save(scene, scratch_path("out.yaml"),
                            &(BoughSaveOptions){.warn = keep_warning, .sources = sources}, error);
    bough_release(scene);
    return ok;
}

Test(instances, a_failing_allocation_leaks_nothing_and_spoils_no_file) {
    const char *path = level_file(
        "  - {type: Instance, source: walker.yaml, id: a, play: [{clip: Walk}], changes: [\n"
        "     {node: body/foot, remove: true}, {node: tail, set: {visible: false}},\n"
        "     {node: hand, part: 'states[0]', set: {opacity: 0.5}},\n"
        "     {node: hand, add: {children: [{ref: a, node: foot}, {type: Instance, source: "
        "walker.yaml}]}}]}\n"
        "  - {type: Node, controllers: [{type: LookAtController, at: {ref: a, node: tail}}]}\n");
    for (BoughSourceSaving how = BOUGH_SOURCES_LINKED; how <= BOUGH_SOURCES_EMBEDDED; how++) {
        must(load_and_save(path, how, &error));
        const char *whole = file_contents(scratch_path("out.yaml"), NULL);
        size_t before = bough_live_objects();
        for (size_t nth = 1, reached = true; reached; nth++) {
            BoughError error = {0};
            bough_fail_allocation(nth);
            bool ok = load_and_save(path, how, &error);
            reached = !bough_allocation_failure_pending();
            bough_fail_allocation(0);
            cr_assert(ok || error.kind == BOUGH_ERROR_MEMORY, "%zu: %s", nth, error.message);
            cr_assert_eq(bough_live_objects(), before, "allocation %zu", nth);
            cr_assert_str_eq(file_contents(scratch_path("out.yaml"), NULL), whole, "allocation %zu",
                             nth);
        }
    }
}

Test(instances, a_cue_that_keeps_others_plays_with_them_until_one_takes_over) {
    BoughScene *scene =
        level("  - {type: Instance, source: walker.yaml, play: [{clip: Walk},\n"
              "     {clip: Wave, at: 0, keep_others: true}, {clip: Walk, at: 2}]}\n");
    for (int round = 0; round < 2; round++) {
        assert_vec3(place_at(scene, 1.5, inside(scene, 0, "hand")), 1.5F, 0.5F, 0);
        assert_vec3(place_at(scene, 2.5, inside(scene, 0, "hand")), 0.5F, 0, 0);
        scene = through(scene, "again.yaml", BOUGH_SOURCES_LINKED);
    }
}

static void check_lengths(const BoughNode *top, float scale) {
    const BoughCamera *camera = (BoughCamera *)bough_node_find(top, "eye");
    const BoughLight *light = (BoughLight *)bough_node_find(top, "lamp");
    const BoughFogState *fog = bough_list_at(light, "states", 0);
    assert_vec3(bough_vec3(camera->near, camera->far, camera->height), 4 * scale, 64 * scale,
                8 * scale);
    assert_vec3(light->attenuation, 1, 2 / scale, 3 / scale / scale);
    assert_near(light->range, 16 * scale, 0);
    assert_vec3(bough_vec3(fog->start, fog->end, fog->density), 4 * scale, 8 * scale, 1 / scale);
    const char *const names[] = {"plain", "squared", "own", "pixels"};
    const float factors[] = {scale, scale * scale, 1, 1};
    for (size_t i = 0; i < 4; i++) {
        const BoughLodNode *lod = (BoughLodNode *)bough_node_find(top, names[i]);
        assert_near(((const float *)bough_array_data(lod->ranges))[1], 32 * factors[i], 0);
    }
}

Test(instances, convert_the_lengths_that_no_scale_carries_and_save_none_as_a_change) {
    scratch_text("small.yaml",
                 "bough: 1\nunit: 0.25\nroot: {type: Node, children: [\n"
                 "  {type: Camera, name: eye, near: 4, far: 64, height: 8},\n"
                 "  {type: Light, name: lamp, kind: point, range: 16, attenuation: [1, 2, 3],\n"
                 "   states: [{type: FogState, start: 4, end: 8, density: 1}]},\n"
                 "  {type: LodNode, name: plain, ranges: [[0, 32]]},\n"
                 "  {type: LodNode, name: squared, squared: true, ranges: [[0, 32]]},\n"
                 "  {type: LodNode, name: own, units: node, ranges: [[0, 32]]},\n"
                 "  {type: LodNode, name: pixels, measure: pixels, ranges: [[0, 32]]}]}\n");
    scratch_text("host.yaml", "bough: 1\nunit: 0.5\nroot: {type: Node}\n");
    scratch_text("nest.yaml", "bough: 1\nunit: 2\nroot: {type: Instance, source: small.yaml}\n");
    BoughScene *scene =
        level("  - {type: Instance, source: small.yaml}\n"
              "  - {type: Instance, source: nest.yaml}\n"
              "  - {type: Instance, source: host.yaml, changes: [{add: {children: [\n"
              "      {type: Instance, source: small.yaml}]}}]}\n"
              "  - {type: Instance, source: small.yaml, unit: 0.25}\n");
    for (int round = 0; round < 3; round++) {
        for (size_t i = 0; i < 4; i++)
            check_lengths(bough_node_child(scene->root, i), i < 3 ? 0.25F : 1);
        const char *text = saved_text(scene, "same.yaml", BOUGH_SOURCES_LINKED);
        cr_assert(!strstr(text, "set:") && !strstr(text, "length_scale"), "%s", text);
        scene = round ? through(scene, "whole.bough", BOUGH_SOURCES_EMBEDDED)
                      : through(scene, "again.yaml", BOUGH_SOURCES_LINKED);
    }
    ((BoughCamera *)inside(scene, 0, "eye"))->near = 4;
    scene = through(scene, "edited.yaml", BOUGH_SOURCES_LINKED);
    assert_near(((BoughCamera *)inside(scene, 0, "eye"))->near, 4, 0);
}
