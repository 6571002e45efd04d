// Agents. Unless a test says otherwise they have a radius of 0.4, and walk 3 units a second.
#include "rates.h"
#include "tests/support/levels.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST = 64,
    RATE = 60
};

static BoughWorld *world;
static BoughEntity stage, agents[MOST];
static BoughNode *level;
static size_t count;

static void start(void) {
    world = bough_world_new();
    stage = bough_entity_spawn(world, (BoughEntity){0}, NULL);
    level = bough_new(BoughNode);
    must(bough_entity_set_node(world, stage, level, &error));
    bough_release(level);
    count = 0;
}

static void end(void) {
    bough_world_free(world);
}

TestSuite(agents, .init = start, .fini = end);

static BoughEntity add_character(BoughVec3 at) {
    char name[32];
    snprintf(name, sizeof name, "walker %zu", bough_world_count(world));
    BoughEntity entity = bough_entity_spawn(world, stage, NULL);
    must(bough_entity_set_node(world, entity, add_node(level, name, at.x, at.y, at.z), &error) &&
         bough_entity_add(world, entity, BOUGH_TYPE(BoughCharacter), NULL, &error));
    return entity;
}

static BoughAgent *agent(size_t index) {
    return bough_component(world, agents[index], BoughAgent);
}

static BoughAgent *add_agent(BoughVec3 at, BoughVec3 goal) {
    agents[count] = add_character(at);
    must(bough_entity_add(world, agents[count], BOUGH_TYPE(BoughAgent), NULL, &error));
    agent(count)->goal = goal;
    return agent(count++);
}

static BoughVec3 place(size_t index) {
    return bough_node_translation(bough_entity_node(world, agents[index]));
}

static BoughVec3 front(size_t index) {
    return bough_quat_rotate(bough_node_rotation(bough_entity_node(world, agents[index])),
                             bough_vec3(0, 0, 1));
}

static void run_for(double seconds) {
    for (int i = 0; i < seconds * RATE; i++) must(bough_world_step(world, 1.0 / RATE, &error));
}

static size_t reversals; // steps in which one turned right about, from and to a fair speed

// Until each has arrived, or waits behind those that have. Returns the seconds that took.
static double run_until_settled(double most) {
    BoughVec3 moves[MOST] = {0}, before[MOST];
    reversals = 0;
    for (int step = 0; step < most * RATE; step++) {
        for (size_t i = 0; i < count; i++) before[i] = place(i);
        run_for(1.0 / RATE);
        bool settled = true;
        for (size_t i = 0; i < count; i++) {
            BoughVec3 move = bough_vec3_scale(bough_vec3_sub(place(i), before[i]), RATE);
            cr_assert_gt(place(i).y, -0.1, "agent %zu fell", i);
            move.y = 0;
            cr_assert_lt(bough_vec3_length(move), 3.5);
            reversals += bough_vec3_dot(move, moves[i]) < -0.25;
            moves[i] = move;
            settled &= agent(i)->arrived || agent(i)->waiting;
        }
        if (settled) return (double)step / RATE;
    }
    for (size_t i = 0; i < count; i++)
        if (!agent(i)->arrived && !agent(i)->waiting)
            cr_log_error("agent %zu is at %g, %g, %g with %g to go", i, place(i).x, place(i).y,
                         place(i).z, agent(i)->path_length);
    return INFINITY;
}

static void assert_all_stand_still(void) {
    run_for(0.5);
    uint64_t hash = bough_world_hash(world);
    run_for(1);
    cr_assert_eq(bough_world_hash(world), hash);
}

Test(agents, one_walks_straight_at_its_speed_and_turns_at_its_own) {
    add_floor(level, 10, 10);
    add_baked(level);
    BoughAgent *walker = add_agent(bough_vec3(-4, 0, 1), bough_vec3(5, 0, 1));
    walker->turn_speed = 60;
    walker->stop_distance = 1.5F;
    run_for(1);
    assert_vec3(place(0), -1, 0, 1);
    assert_vec3(front(0), sin(BOUGH_PI / 3), 0, 0.5);
    assert_near(walker->path_length, 6.05, 1e-3);
    cr_assert(walker->reachable && !walker->arrived);
    walker->speed = 0;
    run_for(1);
    assert_vec3(place(0), -1, 0, 1);
    assert_near(walker->path_length, 6, 1e-3);
    walker->speed = 3;
    assert_near(run_until_settled(5), 1.5, 0.02);
    assert_vec3(place(0), 3.5, 0, 1);
    assert_vec3(front(0), 1, 0, 0);
    assert_all_stand_still();
}

Test(agents, one_takes_the_stairs_to_the_floor_above_it) {
    add_two_floors(level);
    add_baked(level);
    add_agent(bough_vec3(5, 0, 0), bough_vec3(5, 3, 0));
    assert_near(run_until_settled(20), (hypot(10, 5.6) + 0.8 + 5.4 + hypot(4.6, 6.4)) / 3, 0.3);
    cr_assert(distance_between(place(0), bough_vec3(5, 3, 0)) < 0.11 && reversals == 0);
}

Test(agents, one_waits_at_a_closed_door_and_turns_back_when_another_shuts) {
    add_floor(level, 10, 10);
    add_wall(level, -0.25F, -7, 0.25F, 7);
    BoughNavDoor *north = add_door(level, 0, -8.5F, 3), *south = add_door(level, 0, 8.5F, 3);
    add_baked(level);
    BoughAgent *walker = add_agent(bough_vec3(-5, 0, 3), bough_vec3(5, 0, 3));
    run_for(3);
    cr_assert(!walker->reachable && !walker->arrived);
    assert_near(distance_between(place(0), bough_vec3(-0.65F, 0, 3)), 0, 0.25);
    assert_all_stand_still();
    north->open = south->open = true;
    run_for(0.5);
    cr_assert(walker->reachable && place(0).z > 4.4);
    south->open = false;
    run_for(1.0 / RATE);
    cr_assert(walker->reachable && walker->path_length > 11.4 + hypot(5, 10));
    cr_assert_lt(run_until_settled(20), 9);
}

Test(agents, one_chases_its_target_and_then_the_last_place_of_it) {
    add_two_rooms(level, 2);
    add_baked(level);
    BoughEntity hero = add_character(bough_vec3(5, 0, 6));
    add_agent(bough_vec3(-5, 0, 6), bough_vec3(0, 0, 0))->target = hero;
    bough_component(world, hero, BoughCharacter)->velocity.z = -1;
    run_for(8);
    bough_component(world, hero, BoughCharacter)->velocity.z = 0;
    run_for(1);
    BoughVec3 offset = bough_vec3_sub(bough_vec3(5, 0, -2), place(0));
    cr_assert(agent(0)->arrived);
    assert_near(bough_vec3_length(offset), 0.88, 0.02);
    assert_near(bough_vec3_dot(front(0), bough_vec3_normalize(offset)), 1, 1e-3);
    must(bough_entity_despawn(world, hero, &error));
    run_for(1);
    assert_near(distance_between(place(0), bough_vec3(5, 0, -2)), 0.1, 0.01);
}

Test(agents, one_goes_round_a_row_of_characters_that_stand) {
    add_floor(level, 10, 10);
    add_baked(level);
    for (int i = 0; i < 4; i++) add_character(bough_vec3(0, 0, 1.2F * (float)i - 1.8F));
    add_agent(bough_vec3(-5, 0, 0), bough_vec3(5, 0, 0));
    cr_assert_lt(run_until_settled(20), 1.3 * 2 * hypot(5, 2.6) / 3);
    cr_assert_eq(reversals, 0);
}

// Rooms at both ends of a bridge 8 long, from which one that is pushed would fall.
static void add_bridge(float width) {
    add_floor(level, 4, width / 2);
    add_block(level, bough_vec3(-10, -0.5F, -4), bough_vec3(-4, 0, 4));
    add_block(level, bough_vec3(4, -0.5F, -4), bough_vec3(10, 0, 4));
    add_baked(level);
    add_agent(bough_vec3(-7, 0, 0), bough_vec3(8, 0, 0));
    add_agent(bough_vec3(7, 0, 0), bough_vec3(-8, 0, 0));
}

Test(agents, two_pass_head_on_where_there_is_just_room) {
    add_bridge(2);
    cr_assert_lt(run_until_settled(20), 15.0 / 3 + 0.5);
    cr_assert_eq(reversals, 0);
}

Test(agents, one_backs_out_where_there_is_no_room_to_pass) {
    add_bridge(1.3F);
    cr_assert_lt(run_until_settled(30), (15.0 + 2 * 5) / 3 + 2);
    cr_assert_leq(reversals, 2);
}

static BoughVec3 in_ranks(size_t index, float side) {
    size_t rank = index / 5;
    return bough_vec3(side * (3 + 1.5F * (float)rank), 0, 2 * (float)(index % 5) - 4);
}

Test(agents, twenty_go_through_one_doorway_and_gather_round_their_target) {
    add_two_rooms(level, 1.4F);
    add_baked(level);
    BoughEntity hero = add_character(bough_vec3(6, 0, 2));
    for (size_t i = 0; i < 20; i++) add_agent(in_ranks(i, -1), bough_vec3(0, 0, 0))->target = hero;
    cr_assert_lt(run_until_settled(60), 16);
    cr_assert_leq(reversals, 20);
    for (size_t i = 0; i < count; i++)
        cr_assert_lt(distance_between(place(i), bough_vec3(6, 0, 2)), 4.5);
    assert_all_stand_still();
}

Test(agents, two_crowds_change_rooms_through_one_doorway) {
    add_two_rooms(level, 2);
    add_baked(level);
    for (size_t i = 0; i < 20; i++)
        add_agent(in_ranks(i / 2, i % 2 ? 1 : -1), in_ranks(19 - i / 2, i % 2 ? -1 : 1));
    cr_assert_lt(run_until_settled(90), 25);
    cr_assert_leq(reversals, 40);
}

// Rooms of 6 by 6, in three rows of three, with a gap of random width and place in each wall.
static void add_maze(uint64_t *seed) {
    add_floor(level, 9, 9);
    for (int i = 0; i < 12; i++) {
        float line = i % 2 ? 3 : -3, from = 6 * (float)(i / 2 % 3) - 9;
        float gap = from + random_between(seed, 0.5F, 3),
              end = gap + random_between(seed, 1.2F, 2.4F);
        const float pieces[][2] = {{from, gap}, {end, from + 6}};
        for (int k = 0; k < 2; k++)
            if (i < 6)
                add_wall(level, line - 0.1F, pieces[k][0], line + 0.1F, pieces[k][1]);
            else
                add_wall(level, pieces[k][0], line - 0.1F, pieces[k][1], line + 0.1F);
    }
    add_baked(level);
}

// Each of 18 has a place of its own in one of the rooms, clear of the gaps.
static BoughVec3 in_maze(size_t index) {
    return bough_vec3(6 * (float)(index % 3) - 6 + (index < 9 ? 0.9F : -0.9F), 0,
                      6 * (float)(index / 3 % 3) - 6);
}

static void fill_maze(uint64_t seed) {
    add_maze(&seed);
    for (size_t i = 0; i < 18; i++) add_agent(in_maze(i), in_maze(i));
    for (size_t i = 0; i < count; i++) {
        BoughAgent *other = agent(random_below(&seed, i + 1));
        BoughVec3 goal = other->goal;
        other->goal = agent(i)->goal;
        agent(i)->goal = goal;
        agent(i)->speed = random_between(&seed, 1.5F, 3);
    }
}

// MAZES=500 tries more.
Test(agents, in_random_mazes_all_arrive) {
    const char *more = getenv("MAZES");
    for (long seed = 1; seed <= (more ? strtol(more, NULL, 10) : 4); seed++) {
        end();
        start();
        fill_maze(seed);
        cr_expect_lt(run_until_settled(60), 30, "seed %ld", seed);
    }
}

Test(agents, one_that_corners_another_makes_room) {
    static const uint64_t tight[] = {124, 141};
    for (size_t i = 0; i < BOUGH_COUNT_OF(tight); i++) {
        end();
        start();
        fill_maze(tight[i]);
        cr_expect_lt(run_until_settled(60), 30, "seed %d", (int)tight[i]);
    }
}

typedef struct Standing {
    BoughVec3 place, front;
    float path_length;
} Standing;

static Standing standing_of(size_t index) {
    return (Standing){place(index), front(index), agent(index)->path_length};
}

Test(agents, a_saved_crowd_goes_on_to_the_bit_as_the_unsaved_one) {
    add_two_rooms(level, 1.6F);
    BoughNavDoor *door = add_door(level, 0, 0, 1.6F);
    add_baked(level);
    BoughEntity doomed = add_character(bough_vec3(9, 0, 9));
    must(bough_entity_add(world, doomed, BOUGH_TYPE(BoughAgent), NULL, &error));
    for (size_t i = 0; i < 20; i++)
        add_agent(in_ranks(i / 2, i % 2 ? 1 : -1), in_ranks(19 - i / 2, i % 2 ? -1 : 1));
    agent(3)->target = agents[8];
    run_for(0.5);
    door->open = true;
    // That reorders the rows, and a saved game has them in order again.
    must(bough_entity_despawn(world, doomed, &error));
    run_for(2);
    const char *paths[] = {scratch_path("saved.bough"), scratch_path("saved.yaml")};
    for (size_t i = 0; i < 2; i++) must(bough_world_save(world, stage, paths[i], &error));
    run_for(4);
    Standing expected[MOST];
    char names[MOST][32];
    for (size_t i = 0; i < count; i++) {
        expected[i] = standing_of(i);
        snprintf(names[i], sizeof names[i], "%s", bough_name(bough_entity_node(world, agents[i])));
    }
    for (size_t format = 0; format < 2; format++) {
        end();
        world = bough_world_new();
        BoughScene *saved = NULL;
        must((saved = bough_load(paths[format], NULL, &error)) &&
             bough_world_spawn_scene(world, (BoughEntity){0}, saved->root, &error).index);
        bough_release(saved);
        run_for(4);
        for (size_t i = 0; i < count; i++) {
            agents[i] = bough_entity_find(world, names[i]);
            Standing got = standing_of(i);
            cr_assert(memcmp(&got, &expected[i], sizeof got) == 0, "agent %zu is off by %g", i,
                      distance_between(got.place, expected[i].place));
        }
    }
}

Test(agents, each_uses_the_mesh_that_fits_it) {
    add_two_rooms(level, 1.3F);
    BoughNavMesh *wide = add_nav_mesh(level);
    wide->radius = 0.8F;
    must(bough_nav_mesh_bake(wide, level, NULL, &error));
    add_baked(level);
    add_nav_mesh(level);
    add_agent(bough_vec3(-5, 0, 5), bough_vec3(5, 0, 5));
    add_agent(bough_vec3(-5, 0, -5), bough_vec3(5, 0, -5));
    bough_component(world, agents[1], BoughCharacter)->radius = 0.7F;
    run_for(7);
    cr_assert(agent(0)->arrived && !agent(1)->reachable);
}

Test(agents, one_walks_where_z_is_up) {
    BoughNode *turned = add_node(level, NULL, 5000, -7000, 100);
    bough_node_set_rotation(turned, turn(1, 0, 0, 90));
    add_two_floors(turned);
    must(bough_nav_mesh_bake(add_nav_mesh(level), level, &(BoughBakeOptions){.up = {0, 0, 1}},
                             &error));
    add_agent(world_point(turned, 5, 0, 0), world_point(turned, 5, 3, 8));
    bough_component(world, agents[0], BoughCharacter)->up = bough_vec3(0, 0, 1);
    run_for(10);
    cr_assert(agent(0)->arrived && distance_between(place(0), agent(0)->goal) < 0.12);
    assert_vec3(front(0), 0, 0, 1);
    BoughQuat rotation = bough_node_rotation(bough_entity_node(world, agents[0]));
    cr_assert_gt(bough_quat_rotate(rotation, bough_vec3(0, -1, 0)).x, 0.95);
}

Test(agents, baking_a_world_leaves_out_its_characters_and_triggers) {
    add_floor(level, 10, 1);
    add_wall(bough_entity_node(world, add_character(bough_vec3(-2, 0, 0))), -0.5F, -1, 0.5F, 1);
    BoughEntity trigger = bough_entity_spawn(world, stage, NULL);
    must(bough_entity_set_node(world, trigger, add_wall(level, 2, -1, 3, 1), &error) &&
         bough_entity_add(world, trigger, BOUGH_TYPE(BoughTrigger), NULL, &error));
    BoughNavMesh *mesh = add_baked(level);
    cr_assert(!bough_nav_mesh_is_clear(mesh, bough_vec3(-8, 0, 0), bough_vec3(8, 0, 0), NULL));
    BoughBakeOptions options = {.accept = bough_node_is_scenery, .context = world};
    must(bough_nav_mesh_bake(mesh, level, &options, &error) &&
         bough_nav_mesh_is_clear(mesh, bough_vec3(-8, 0, 0), bough_vec3(8, 0, 0), &error));
}

Test(agents, without_a_mesh_one_stands_and_bad_numbers_are_errors) {
    add_floor(level, 10, 10);
    BoughAgent *walker = add_agent(bough_vec3(1, 0, 2), bough_vec3(5, 0, 2));
    run_for(0.5);
    assert_vec3(place(0), 1, 0, 2);
    cr_assert(!walker->reachable && !walker->arrived);
    add_baked(level);
    run_for(0.5);
    walker->next_corner = 1000;
    run_for(0.25);
    walker->planned_from.x = NAN;
    run_for(0.25);
    assert_vec3(place(0), 4, 0, 2);
    walker->goal.x = 3e38F;
    run_for(3);
    cr_assert(!walker->reachable && place(0).x > 9);
    walker->goal.y = NAN;
    must_fail(bough_world_step(world, 0.1, &error),
              "Node 'walker 1': an agent's goal must be finite");
    walker->goal.y = 0;
    walker->speed = -1;
    must_fail(bough_world_step(world, 0.1, &error), "speed, stop_distance and turn_speed must be");
}

static void fill_stage(BoughApp *app) {
    world = bough_app_world(app);
    stage = bough_app_stage(app);
    level = bough_node_new_child(bough_world_root(world), BOUGH_TYPE(BoughNode), NULL, NULL);
    count = 0;
    fill_maze(1);
    world = NULL;
}

static void check_progress(BoughApp *app, uint64_t step) {
    if (step != 180) return;
    float walked = 0;
    for (size_t i = 0; i < count; i++)
        walked += distance_between(
            bough_node_translation(bough_entity_node(bough_app_world(app), agents[i])), in_maze(i));
    cr_assert_gt(walked, 2.0 * count);
}

Test(agents, a_crowd_is_the_same_at_every_frame_rate) {
    end();
    play_at_every_rate(&(Play){.init = fill_stage, .update = check_progress, .steps = 180});
}

static void add_to_text(void *text, BoughSeverity severity, const char *message) {
    cr_assert_eq(severity, BOUGH_LOG_WARNING);
    stpcpy(stpcpy(strchr(text, '\0'), message), "\n");
}

Test(agents, one_that_does_not_fit_its_mesh_is_told_of_once) {
    char logged[2048] = "";
    bough_set_log_sink(add_to_text, logged);
    add_floor(level, 10, 10);
    add_agent(bough_vec3(0, 0, 0), bough_vec3(5, 0, 0));
    run_for(0.1);
    cr_assert_eq(strchr(logged, '\n')[1], '\0', "%s", logged);
    assert_contains(logged, "'walker 1': its agent stands still");
    must(bough_nav_mesh_bake(add_nav_mesh(level), level, NULL, &error));
    *logged = '\0';
    run_for(0.1);
    cr_assert_str_empty(logged);
    BoughCharacter *character = bough_component(world, agents[0], BoughCharacter);
    character->radius = 0.5F;
    character->step_height = 0.3F;
    run_for(0.1);
    assert_contains(logged, "is wider than");
    assert_contains(logged, "lower step_height");
    bough_set_log_sink(NULL, NULL);
}
