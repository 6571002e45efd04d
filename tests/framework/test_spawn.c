#include "components.h"
#include "object/memory_internal.h"

#include <string.h>

static const char level[] =
    "bough: 1\n"
    "root:\n"
    "  type: Node\n"
    "  user_data: [{type: Entity, resources: [{type: Health, points: 99}]}]\n"
    "  children:\n"
    "    - type: Mesh\n"
    "      name: wolf\n"
    "      geometry: {type: Box}\n"
    "      user_data:\n"
    "        - {type: Entity, components: [{type: Chase, prey: {ref: lamb}, patience: 0.1}]}\n"
    "        - {type: Entity, owns_node: false, components: [{type: Motion, velocity: [1, 2, "
    "3]}]}\n"
    "    - type: Node\n"
    "      children:\n"
    "        - type: Node\n"
    "          name: lamb\n"
    "          user_data:\n"
    "            - type: Entity\n"
    "              id: lamb\n"
    "              enabled: false\n"
    "              components: [{type: Health}]\n"
    "              delayed: [{type: DelayedCommand, command: add, seconds: 2,\n"
    "                         component: {type: Health, points: 4}}]\n";

static BoughScene *load(const char *text) {
    BoughScene *scene;
    must(scene = bough_load_memory(text, strlen(text), NULL, &error));
    return scene;
}

static void check_level(BoughWorld *world, BoughEntity top) {
    BoughEntity wolf = bough_entity_find(world, "wolf"), lamb = bough_entity_find(world, "lamb");
    const Chase *chase = bough_component(world, wolf, Chase);
    cr_assert(bough_world_count(world) == 4 && bough_resource(world, Health)->points == 99);
    cr_assert(bough_entity_equal(chase->prey, lamb) && chase->patience == 0.1);
    cr_assert(bough_entity_equal(bough_entity_parent(world, lamb), top));
    cr_assert(!bough_entity_enabled(world, lamb) &&
              bough_component(world, lamb, Health)->points == 10);
    cr_assert_eq(bough_list_count(bough_entity_node(world, wolf), "user_data"), 0);
    BoughQuery moving = {.all = {&Motion_type}};
    BoughRun run = bough_query(world, &moving);
    cr_assert(bough_run_next(&run) && !bough_entity_node(world, run.entities[0]));
    cr_assert(bough_entity_equal(bough_entity_parent(world, run.entities[0]), wolf));
    assert_vec3(bough_column(&run, Motion)->velocity, 1, 2, 3);
}

Test(spawn, a_scene_spawns_entities_that_save_and_load) {
    const char *const files[] = {"saved.bough", "saved.yaml"};
    BoughScene *scene = load(level);
    for (size_t i = 0; i < 3; i++) {
        BoughWorld *world = bough_world_new();
        BoughEntity top;
        must((top = bough_world_spawn_scene(world, NO_ENTITY, scene->root, &error)).index);
        bough_release(scene);
        must(bough_world_step(world, 0.75, &error));
        if (i < 2) {
            check_level(world, top);
            must(scene = bough_world_snapshot(world, top, true, &error));
            check_level(world, top);
            must(bough_save(scene, scratch_path(files[i]), NULL, &error));
            bough_release(scene);
            must(scene = bough_load(scratch_path(files[i]), NULL, &error));
        } else {
            cr_assert_eq(bough_component(world, bough_entity_find(world, "lamb"), Health)->points,
                         4);
        }
        bough_world_free(world);
    }
    cr_assert_eq(bough_live_objects(), 0);
}

Test(spawn, a_bad_scene_spawns_nothing) {
    const char *const cases[][2] = {
        {"{type: Entity, components: [{type: Health}, {type: Health}]}", "two of Health"},
        {"{type: Entity}, {type: Entity}", "two entities own it"},
        {"{type: Entity, id: a, parent: {ref: a}}", "own ancestor"},
        {"{type: Entity, id: a, owns_node: false}, {ref: a}", "used twice"},
    };
    BoughWorld *world = bough_world_new();
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        char text[256];
        snprintf(
            text, sizeof text,
            "{bough: 1, root: {type: Node, children: [{type: Node, name: odd, user_data: [%s]}]}}",
            cases[i][0]);
        BoughScene *scene = load(text);
        must_fail(bough_world_spawn_scene(world, NO_ENTITY, scene->root, &error).index,
                  cases[i][1]);
        must_fail(bough_world_spawn_scene(world, NO_ENTITY, scene->root, &error).index,
                  "Node 'odd'");
        bough_release(scene);
        cr_assert(bough_world_count(world) == 0 && bough_live_objects() == 1);
    }
    bough_world_free(world);
}

Test(spawn, running_out_of_memory_leaves_nothing_behind) {
    BoughScene *scene = load(level);
    size_t objects = bough_live_objects();
    for (size_t nth = 1, done = 0; !done; nth++) {
        BoughWorld *world = bough_world_new();
        bough_fail_allocation(nth);
        BoughEntity top = bough_world_spawn_scene(world, NO_ENTITY, scene->root, NULL);
        bough_release(top.index ? bough_world_snapshot(world, top, true, NULL) : NULL);
        done = bough_allocation_failure_pending();
        bough_fail_allocation(0);
        if (top.index) check_level(world, top);
        if (!top.index) cr_assert_eq(bough_world_count(world), 0);
        bough_world_free(world);
        cr_assert_eq(bough_live_objects(), objects);
    }
    bough_release(scene);
}

Test(spawn, an_instance_comes_with_its_clips) {
    scratch_text(
        "lift.yaml",
        "bough: 1\nroot: {type: Node, name: cab, id: cab}\n"
        "clips: [{type: Clip, name: Rise, tracks: [{type: KeyframeController, target: {ref: cab},\n"
        "  field: translation, times: [0, 4], values: [[0, 0, 0], [0, 4, 0]]}]}]\n");
    BoughNode *model, *lifts[2];
    must(model = (BoughNode *)bough_instance_new(scratch_path("lift.yaml"), NULL, NULL, &error));
    BoughWorld *world = bough_world_new();
    for (size_t i = 0; i < 2; i++) {
        BoughEntity lift;
        must((lift = bough_world_spawn_scene(world, NO_ENTITY, model, &error)).index);
        lifts[i] = bough_entity_node(world, lift);
        must(bough_mixer_play(bough_node_mixer(lifts[i]),
                              bough_instance_find_clip((BoughInstance *)lifts[i], "Rise", NULL),
                              &(BoughPlayOptions){.now = (double)i}, &error));
    }
    bough_release(model);
    cr_assert(bough_update(bough_node_parent(lifts[0]), 3));
    for (size_t i = 0; i < 2; i++)
        assert_vec3(
            bough_node_translation(bough_instance_find((BoughInstance *)lifts[i], "cab", NULL)), 0,
            3 - (float)i, 0);
    bough_world_free(world);
}

Test(spawn, a_snapshot_that_would_not_spawn_is_refused_and_changes_nothing) {
    BoughWorld *world = bough_world_new();
    BoughEntity first = bough_entity_spawn(world, (BoughEntity){0}, NULL);
    BoughEntity second = bough_entity_spawn(world, first, NULL);
    BoughNode *node = bough_new(BoughNode);
    must(bough_entity_set_node(world, first, node, &error));
    must(bough_entity_set_node(world, second, node, &error));
    must_fail(bough_world_snapshot(world, first, false, &error), "two entities own it");
    cr_assert_eq(bough_list_count(node, "user_data"), 0);

    // As in a file's node that was given to an entity without being spawned.
    void *record = bough_object_new(BOUGH_TYPE(BoughEntityRecord), NULL);
    must(bough_list_append(node, "user_data", record, &error));
    must_fail(bough_world_snapshot(world, second, false, &error), "two entities own it");
    cr_assert_eq(bough_list_at(node, "user_data", 0), record);
    bough_release(record);
    bough_release(node);
    bough_world_free(world);
}
