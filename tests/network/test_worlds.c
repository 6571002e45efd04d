// What a client's world comes to hold.
#include "party.h"

#include <string.h>

TestSuite(worlds, .init = start_party, .fini = end_party);

#define MARKED "user_data: [{type: Entity, components: [{type: Replicated}]}]"

static uint64_t seed = 1;
static uint32_t last_id;

static BoughEntity any_entity(void) {
    return tagged(party.world, last_id - random_below(&seed, last_id < 300 ? last_id : 300));
}

static BoughVec3 any_vector(void) {
    float x = random_between(&seed, -9, 9), y = random_between(&seed, -9, 9);
    return bough_vec3(x, y, random_between(&seed, -9, 9));
}

static void change_beast(Beast *beast) {
    switch (random_below(&seed, 8)) {
    case 0: beast->awake = !beast->awake; break;
    case 1: beast->debt -= 1000; break;
    case 2: beast->mood = beast->mood == MOOD_CALM ? MOOD_CROSS : MOOD_CALM; break;
    case 3: beast->age += 0.1; break;
    case 4: beast->health = beast->health < 100 ? 100 : random_between(&seed, 0, 99); break;
    case 5: beast->velocity = any_vector(); break;
    case 6: beast->gaze = bough_quat_axis_angle(any_vector(), 70); break;
    default: beast->prey = any_entity();
    }
}

static void change_entity(BoughWorld *world, BoughEntity entity) {
    BoughNode *node = bough_entity_node(world, entity);
    Beast *beast = bough_component(world, entity, Beast);
    switch (random_below(&seed, 40)) {
    case 0: bough_entity_despawn(world, entity, NULL); break;
    case 1: bough_entity_set_parent(world, entity, any_entity(), NULL); break;
    case 2: bough_entity_set_parent(world, entity, bough_app_stage(party.host), NULL); break;
    case 3: bough_entity_enable(world, entity, !bough_entity_enabled(world, entity), NULL); break;
    case 4: bough_entity_remove(world, entity, BOUGH_TYPE(Beast), NULL); break;
    case 5:
    case 6: bough_entity_add(world, entity, BOUGH_TYPE(Beast), NULL, NULL); break;
    case 7: bough_component(world, entity, BoughReplicated)->owner++; break;
    case 8: bough_entity_teleported(world, entity); break;
    case 9: *bough_resource(world, Score) = (Score){last_id, entity}; break;
    default:
        if (beast) change_beast(beast);
        if (!node) break;
        bough_node_set_translation(node, any_vector());
        if (beast) bough_node_set_rotation(node, beast->gaze);
        if (random_below(&seed, 9) == 0) bough_node_set_scale(node, any_vector());
    }
}

static void churn(BoughApp *app) {
    static const char *const names[] = {"wolf", "lamb", "", NULL};
    last_id++;
    spawn(last_id, names[last_id % 4]);
    for (int i = 0; i < 60; i++) {
        BoughEntity entity = any_entity();
        if (entity.index) change_entity(bough_app_world(app), entity);
    }
}

static void start_churning(void) {
    party.options.models = parse("{type: Mesh, name: wolf, geometry: {type: Box}}, "
                                 "{type: Mesh, name: lamb, geometry: {type: Sphere}}");
    party.options.timeout = 60;
    host();
    for (last_id = 0; last_id < 200;) spawn(++last_id, "lamb");
    party.update = churn;
}

Test(worlds, a_host_and_four_clients_end_equal_despite_loss_delay_and_reordering) {
    party.weather = bad_weather;
    start_churning();
    for (int i = 0; i < 3; i++) knock(new_app());
    run_steps(600);
    join(); // late
    run_steps(600);
    party.update = NULL;
    run_steps(120);
    cr_assert_gt(bough_world_count(party.world), 100);
    for (size_t i = 0; i < 4; i++) {
        assert_equal_worlds(party.clients[i]);
        RelayCounts counts = relay_counts(party.relays[i]);
        assert_near((double)counts.lost / (counts.lost + counts.passed), 0.1, 0.03);
        cr_assert_gt(counts.overtaken, counts.passed / 10);
    }
}

Test(worlds, a_thin_line_keeps_to_its_limit_and_catches_up) {
    party.options.bytes_per_second = 8000;
    start_churning();
    BoughApp *client = join();
    party.weather = (Weather){0.3F, 200000, 190000};
    uint64_t before = bough_network_status(party.host).bytes_sent;
    run_steps(600);
    uint64_t sent = bough_network_status(party.host).bytes_sent - before;
    cr_assert(sent > 70000 && sent < 80000 + 5000, "%lu", sent); // the rest is headers, and a burst
    party.update = NULL;
    run_steps(1200);
    assert_equal_worlds(client);
}

Test(worlds, whoever_joins_late_has_all_of_the_world_once_joined) {
    host();
    for (uint32_t id = 1; id <= 3000; id++)
        bough_node_set_translation(bough_entity_node(party.world, spawn(id, "")), any_vector());
    run_steps(10);
    for (uint32_t id = 1; id <= 3000; id += 3)
        bough_entity_despawn(party.world, tagged(party.world, id), NULL);
    run_steps(10);
    party.weather = bad_weather;
    party.options.timeout = 60;
    assert_equal_worlds(join());
}

Test(worlds, a_client_changes_nothing_and_sees_nothing_private) {
    host();
    BoughEntity beast = spawn(1, ""), hidden = bough_entity_spawn(party.world, beast, NULL);
    must(bough_entity_add(party.world, beast, BOUGH_TYPE(Secret), &(Secret){7}, &error) &&
         bough_entity_add(party.world, beast, BOUGH_TYPE(Beast), NULL, &error));
    bough_component(party.world, beast, Beast)->prey = hidden;
    BoughApp *client = join();
    BoughWorld *world = bough_app_world(client);
    BoughEntity twin = tagged(world, 1);
    cr_assert(!bough_component(world, twin, Secret) &&
              !bough_component(world, twin, Beast)->prey.index);
    bough_entity_despawn(party.world, hidden, NULL);
    uint64_t hash = bough_world_hash(party.world);

    bough_component(world, twin, Beast)->debt = 5;
    bough_component(world, twin, BoughReplicated)->owner = 1;
    bough_resource(world, Score)->points = 99;
    bough_node_set_translation(bough_entity_node(world, twin), bough_vec3(1, 2, 3));
    run_steps(1);
    assert_equal_worlds(client);
    bough_entity_despawn(world, twin, NULL);
    run_steps(30);
    assert_equal_worlds(client);
    cr_assert_eq(bough_world_hash(party.world), hash);
}

static void add_level(BoughApp *app, const BoughNode *level) {
    must(bough_world_spawn_scene(bough_app_world(app), bough_app_stage(app), level, &error).index);
}

Test(worlds, a_levels_own_entities_stand_for_the_hosts) {
    BoughNode *level =
        parse("{type: Node, name: door, " MARKED "}, {type: Node, name: coin, " MARKED
              "}, {type: Node, name: coin, " MARKED "}");
    host();
    add_level(party.host, level);
    bough_entity_despawn(party.world, bough_entity_find(party.world, "coin"), NULL);
    BoughEntity door = bough_entity_find(party.world, "door");
    bough_node_set_translation(bough_entity_node(party.world, door), bough_vec3(0, 2, 0));
    BoughApp *client = new_app();
    BoughWorld *world = bough_app_world(client);
    add_level(client, level);
    BoughEntity own = bough_entity_find(world, "door");
    size_t count = bough_world_count(world);
    knock(client);
    finish_joining();
    BoughQuery shown = {.all = {BOUGH_TYPE(BoughReplicated)}};
    cr_assert(bough_world_count(world) == count && bough_query_count(world, &shown) == 2);
    assert_vec3(bough_entity_position(world, own), 0, 2, 0);

    bough_app_restart(party.host);
    run_steps(30);
    cr_assert_eq(bough_query_count(world, &shown), 0);
    add_level(party.host, level);
    run_steps(30);
    cr_assert(bough_world_count(world) == count && bough_query_count(world, &shown) == 3);
    assert_vec3(bough_entity_position(world, own), 0, 0, 0);

    bough_entity_despawn(party.world, bough_entity_find(party.world, "coin"), NULL);
    spawn(1, "");
    run_steps(30);
    bough_network_leave(client);
    cr_assert(bough_world_count(world) == count && bough_query_count(world, &shown) == 3);
    bough_release(level);
}

Test(worlds, a_model_brings_its_looks_and_its_parts_under_a_parent_of_the_level) {
    party.options.models = parse(
        "{type: Mesh, name: tank, geometry: {type: Box}, user_data: [{type: Entity, components: "
        "[{type: Replicated}, {type: Secret, number: 4}]}], children: [{type: Node, name: "
        "gun, " MARKED "}]}");
    BoughNode *level =
        parse("{type: Node, name: deck, translation: [0, 5, 0], user_data: [{type: Entity}]}");
    host();
    add_level(party.host, level);
    BoughApp *client = join();
    add_level(client, level);
    must(bough_world_spawn_scene(party.world, bough_entity_find(party.world, "deck"),
                                 bough_node_child(party.options.models, 0), &error)
             .index);
    bough_node_set_translation(bough_node_find(bough_world_root(party.world), "gun"),
                               bough_vec3(1, 0, 0));
    run_steps(20);
    BoughWorld *world = bough_app_world(client);
    BoughEntity tank = bough_entity_find(world, "tank");
    cr_assert(bough_is(bough_entity_node(world, tank), BOUGH_TYPE(BoughMesh)));
    cr_assert_eq(bough_component(world, tank, Secret)->number, 4);
    assert_vec3(bough_entity_position(world, bough_entity_find(world, "gun")), 1, 5, 0);
    cr_assert_eq(bough_world_count(world), bough_world_count(party.world));

    spawn(1, "unheard of");
    run_steps(60);
    cr_assert(bough_entity_node(world, tagged(world, 1)));
    bough_release(level);
}

Test(worlds, only_the_host_moves_a_character) {
    host();
    BoughEntity hero = spawn(1, "");
    must(bough_entity_add(party.world, hero, BOUGH_TYPE(BoughCharacter), NULL, &error));
    BoughWorld *world = bough_app_world(join());
    bough_app_loop(party.host)->paused = true; // in mid-air
    run_steps(60);
    cr_assert_lt(bough_component(world, tagged(world, 1), BoughCharacter)->velocity.y, -1);
    assert_equal_worlds(party.clients[0]);
}

Test(worlds, what_a_controller_adds_is_not_added_twice) {
    BoughNode *level =
        parse("{type: Node, name: top, controllers: [{type: SpinController}], " MARKED "}");
    host();
    add_level(party.host, level);
    BoughApp *client = new_app();
    add_level(client, level);
    knock(client);
    finish_joining();
    BoughNode *ours = bough_node_find(bough_world_root(party.world), "top");
    BoughNode *theirs = bough_node_find(bough_world_root(bough_app_world(client)), "top");
    for (int i = 0; i < 40; i++) {
        bough_node_set_translation(ours, bough_vec3((float)i, 0, 0));
        run_steps(1);
        BoughAffine a = bough_node_world(ours), b = bough_node_world(theirs);
        BoughVec3 side = bough_affine_column(&a, 0);
        assert_vec3(bough_affine_column(&b, 0), side.x, side.y, side.z);
    }
    bough_release(level);
}

Test(worlds, a_number_out_of_range_is_sent_within_it) {
    host();
    Beast wild = {.health = 250, .age = INFINITY, .roll = NAN, .gaze.w = 1};
    must(bough_entity_add(party.world, spawn(1, NULL), BOUGH_TYPE(Beast), &wild, &error));
    BoughWorld *world = bough_app_world(join());
    const Beast *beast = bough_component(world, tagged(world, 1), Beast);
    cr_assert(beast->health == 100 && beast->age == INFINITY && beast->roll == 0);
}

static void lay_egg(BoughWorld *world, BoughEntity entity, void *component, void *context) {
    (void)entity;
    (void)component;
    (void)context;
    bough_node_set_translation(bough_entity_node(world, spawn(2, "")), bough_vec3(1, 2, 3));
}

Test(worlds, what_is_spawned_as_a_step_begins_is_first_seen_in_its_place) {
    party.options.sends_per_second = 60;
    host();
    BoughWorld *world = bough_app_world(join());
    BoughObserver observer = {.type = BOUGH_TYPE(Secret), .notify = lay_egg};
    BoughCommand command = {
        .kind = BOUGH_COMMAND_ADD, .entity = spawn(1, NULL), .type = BOUGH_TYPE(Secret)};
    must(bough_world_observe(party.world, &observer, &error) &&
         bough_world_delay(party.world, 0.1, &command, &error));
    for (int i = 0; i < 60 && !tagged(world, 2).index; i++) run_steps(1);
    assert_vec3(bough_entity_position(world, tagged(world, 2)), 1, 2, 3);
}

static void walk(BoughApp *app) {
    BoughWorld *world = bough_app_world(app);
    BoughNode *node = bough_entity_node(world, tagged(world, 1));
    float x = bough_node_translation(node).x + 1;
    bough_node_set_translation(node, bough_vec3(x, 0, 0));
    Beast *beast = bough_component(world, tagged(world, 1), Beast);
    beast->age = beast->roll = x;
}

// The host moves it 1 in a step, and sends every third step.
Test(worlds, motion_is_blended_but_a_fixed_field_or_a_jump_is_not) {
    host();
    BoughEntity walker = spawn(1, "");
    must(bough_entity_add(party.world, walker, BOUGH_TYPE(Beast), NULL, &error));
    party.update = walk;
    BoughWorld *world = bough_app_world(join());
    BoughEntity twin = tagged(world, 1);
    run_steps(30);
    for (int i = 0; i < 60; i++) {
        float before = bough_entity_position(world, twin).x;
        run_steps(1);
        float x = bough_entity_position(world, twin).x;
        const Beast *beast = bough_component(world, twin, Beast);
        assert_near(x - before, 1, 1e-3);
        assert_near(beast->age, x, 1e-3);
        cr_assert_eq(fmodf(beast->roll, 3), 0);
        cr_assert_leq(bough_entity_position(party.world, walker).x - x, 10);
    }

    bough_node_set_translation(bough_entity_node(party.world, walker), bough_vec3(5000, 0, 0));
    bough_entity_teleported(party.world, walker);
    for (int i = 0; i < 20; i++) {
        run_steps(1);
        bough_world_blend(world, 0.5F);
        float x = bough_entity_position(world, twin).x;
        bough_world_unblend(world);
        cr_assert(x < 200 || x >= 5000, "%g", x);
    }

    party.weather = bad_weather;
    run_steps(240);
    int smooth = 0;
    for (int i = 0; i < 1000; i++) {
        float before = bough_entity_position(world, twin).x;
        run_steps(1);
        float moved = bough_entity_position(world, twin).x - before;
        cr_assert_geq(moved, 0);
        smooth += fabsf(moved - 1) < 0.25F;
    }
    cr_assert_gt(smooth, 850, "%d", smooth);
}
