#include "apps/framework/entities/world_internal.h"
#include "components.h"

#include <string.h>

BOUGH_DEFINE_COMPONENT(Health,
                       BOUGH_FIELDS(BOUGH_FIELD(Health, points, .initial = {10}, .max = 1e9)));
BOUGH_DEFINE_COMPONENT(Motion, BOUGH_FIELDS(BOUGH_FIELD(Motion, velocity, .help = "")));
BOUGH_DEFINE_COMPONENT(Chase, BOUGH_FIELDS(BOUGH_FIELD(Chase, eager, .help = ""),
                                           BOUGH_ENTITY_FIELD(Chase, prey, .help = ""),
                                           BOUGH_FIELD(Chase, patience, .help = "")));

typedef struct Wordy {
    char *words;
} Wordy;
BOUGH_DEFINE_COMPONENT(Wordy, BOUGH_FIELDS(BOUGH_FIELD(Wordy, words, .help = "")));

static BoughWorld *world;
static char story[256];

static void start(void) {
    world = bough_world_new();
}

static void finish(void) {
    bough_world_free(world);
    cr_assert_eq(bough_live_objects(), 0);
}

TestSuite(entities, .init = start, .fini = finish);

static BoughEntity spawn(BoughEntity parent, int32_t points) {
    BoughEntity entity = bough_entity_spawn(world, parent, NULL);
    must(bough_entity_add(world, entity, BOUGH_TYPE(Health), &(Health){points}, &error));
    return entity;
}

static BoughNode *give_node(BoughEntity entity) {
    BoughNode *node = bough_new(BoughNode);
    must(bough_entity_set_node(world, entity, node, &error));
    bough_release(node);
    return node;
}

static void tell(const char *word, int number) {
    snprintf(story + strlen(story), sizeof story - strlen(story), "%s%d ", word, number);
}

Test(entities, a_stale_id_is_detected) {
    BoughEntity old = spawn(NO_ENTITY, 1);
    must(bough_entity_despawn(world, old, &error));
    BoughEntity young = spawn(NO_ENTITY, 2);
    cr_assert(young.index == old.index && !bough_entity_alive(world, old));
    cr_assert(!bough_component(world, old, Health) && !bough_entity_alive(world, NO_ENTITY));
    must_fail(bough_entity_despawn(world, old, &error), "stale");
    must_fail(bough_entity_spawn(world, old, &error).index, "stale");
    must_fail(bough_entity_add(world, young, BOUGH_TYPE(BoughNode), NULL, &error),
              "not a component");
    must_fail(bough_entity_add(world, young, BOUGH_TYPE(Wordy), NULL, &error), "'words' of Wordy");

    young.generation = world->slots.items[young.index].generation = UINT32_MAX - 1;
    must(bough_entity_despawn(world, young, &error));
    cr_assert_neq(spawn(NO_ENTITY, 3).index, young.index, "a worn-out slot is not used again");
}

typedef struct Model {
    BoughEntity id;
    unsigned has; // a bit for each of `types`
    bool alive, disabled;
    int32_t points;
} Model;

static const BoughType *const types[] = {&Health_type, &Motion_type, &Chase_type};

static void edit_at_random(Model *model, uint64_t *seed) {
    size_t type = random_below(seed, 3), choice = random_below(seed, 8);
    if (!model->alive) {
        *model = (Model){.id = bough_entity_spawn(world, NO_ENTITY, NULL), .alive = true};
    } else if (choice < 4) {
        if (type == 0) model->points = (int32_t)random_below(seed, 1000);
        must(bough_entity_add(world, model->id, types[type], type ? NULL : &model->points, &error));
        model->has |= 1 << type;
    } else if (choice < 6) {
        must(bough_entity_remove(world, model->id, types[type], &error));
        model->has &= ~(1 << type);
    } else if (choice < 7) {
        must(bough_entity_enable(world, model->id, !(model->disabled ^= 1), &error));
    } else {
        must(bough_entity_despawn(world, model->id, &error));
        model->alive = false;
    }
}

static void list_types(const BoughType **list, unsigned bits) {
    for (size_t i = 0; i < 3; i++)
        if (bits >> i & 1) *list++ = types[i];
}

static void check_a_query(const Model *models, size_t count, uint64_t *seed) {
    uint64_t bits = random_bits(seed);
    unsigned all = bits & bits >> 3 & 7, any = bits >> 6 & 7, none = bits >> 9 & bits >> 12 & 7;
    BoughQuery query = {.include_disabled = random_below(seed, 2)};
    list_types(query.all, all);
    list_types(query.any, any);
    list_types(query.none, none);
    int64_t sum = 0;
    for (const Model *model = models; model < models + count; model++)
        if (model->alive && model->has && (model->has & all) == all && (!any || model->has & any) &&
            !(model->has & none) && (query.include_disabled || !model->disabled))
            sum += (int64_t)(model->id.index + 7) * (model->has & 1 ? model->points + 2 : 1);
    for (BoughRun run = bough_query(world, &query); bough_run_next(&run);) {
        const Health *health = bough_column(&run, Health);
        for (size_t i = 0; i < run.count; i++)
            sum -= (int64_t)(run.entities[i].index + 7) * (health ? health[i].points + 2 : 1);
    }
    cr_assert_eq(sum, 0);
}

Test(entities, queries_agree_with_a_plain_model) {
    static Model models[100];
    uint64_t seed = 11;
    for (int round = 0; round < 2000; round++) {
        bool deferred = random_below(&seed, 2);
        if (deferred) bough_world_defer(world);
        for (int i = 0; i < 10; i++) edit_at_random(&models[random_below(&seed, 100)], &seed);
        if (deferred) must(bough_world_flush(world, &error));
        check_a_query(models, 100, &seed);
    }
}

static void reap(const BoughRun *run) {
    for (size_t i = 0; i < run->count; i++) {
        if (bough_column(run, Health)[i].points == 0)
            bough_entity_despawn(world, run->entities[i], NULL);
        spawn(NO_ENTITY, 5);
    }
    tell("reap", (int)bough_query_count(world, &(BoughQuery){.all = {&Health_type}}));
}

static void count_healthy(const BoughRun *run) {
    tell(run->context, (int)bough_query_count(world, &(BoughQuery){.all = {&Health_type}}));
}

Test(entities, systems_run_in_order_and_their_changes_wait) {
    BoughEntity owner = bough_entity_spawn(world, NO_ENTITY, NULL);
    const BoughSystem systems[] = {
        {.name = "late", .order = 1, .run = count_healthy, .context = (void *)"late"},
        {.name = "reap", .query.all = {&Health_type}, .run = reap, .owner = owner},
        {.name = "early", .order = -1, .run = count_healthy, .context = (void *)"early"}};
    for (size_t i = 0; i < 3; i++) must(bough_world_add_system(world, &systems[i], &error));
    must_fail(bough_world_add_system(world, &systems[1], &error), "already a system named 'reap'");
    for (int i = 0; i < 8; i++) spawn(NO_ENTITY, i % 2);
    must(bough_world_step(world, 1, &error));
    must(bough_entity_despawn(world, owner, &error));
    must(bough_world_step(world, 1, &error));
    cr_assert_str_eq(story, "early8 reap8 late12 early12 late12 ");
}

Test(entities, a_delayed_command_comes_in_its_step) {
    BoughEntity entity = spawn(NO_ENTITY, 1);
    must(bough_world_delay(
        world, 1, &(BoughCommand){.kind = BOUGH_COMMAND_DESPAWN, .entity = entity}, &error));
    must(bough_world_delay(world, 0.5,
                           &(BoughCommand){BOUGH_COMMAND_ADD, entity, &Health_type, &(Health){7}},
                           &error));
    must(bough_world_delay(world, 2, &(BoughCommand){BOUGH_COMMAND_ADD, entity, &Motion_type, NULL},
                           &error));
    for (int step = 1; step <= 60; step++) {
        cr_assert_eq(bough_component(world, entity, Health)->points, step <= 30 ? 1 : 7);
        must(bough_world_step(world, 1.0 / 60, &error));
    }
    BoughEntity heir = spawn(NO_ENTITY, 1);
    must(bough_world_step(world, 5, &error));
    cr_assert(!bough_entity_alive(world, entity) && !bough_component(world, heir, Motion));
}

static void note(BoughWorld *in, BoughEntity entity, void *health, void *word) {
    tell(word, ((Health *)health)->points);
    bough_entity_add(in, entity, &Motion_type, NULL, NULL);
}

Test(entities, despawning_takes_children_and_nodes_and_tells_observers) {
    must(bough_world_observe(
        world, &(BoughObserver){.type = &Health_type, .notify = note, .context = (void *)"+"},
        &error));
    must(bough_world_observe(world,
                             &(BoughObserver){.type = &Health_type,
                                              .when = BOUGH_OBSERVE_REMOVE,
                                              .notify = note,
                                              .context = (void *)"-"},
                             &error));
    BoughEntity top = spawn(NO_ENTITY, 1), middle = spawn(top, 2), low = spawn(middle, 3);
    BoughEntity other = spawn(top, 4), kept = spawn(top, 5);
    BoughNode *top_node = give_node(top), *kept_node = give_node(kept);
    cr_assert(bough_node_parent(give_node(low)) == top_node && bough_component(world, low, Motion));
    must(bough_entity_add(world, other, &Health_type, NULL, &error));
    must_fail(bough_entity_set_parent(world, top, low, &error), "own ancestor");
    must(bough_entity_set_parent(world, kept, NO_ENTITY, &error));
    must(bough_entity_despawn(world, top, &error));
    cr_assert_str_eq(story, "+1 +2 +3 +4 +5 -10 -3 -2 -1 ");
    cr_assert(bough_world_count(world) == 1 && bough_live_objects() == 2);
    must(bough_entity_enable(world, kept, false, &error));
    cr_assert(!bough_node_visible(kept_node) && bough_entity_node(world, kept) == kept_node);
}

static void despawn_a_chain(void) {
    BoughEntity top = bough_entity_spawn(world, NO_ENTITY, NULL), last = top;
    for (int i = 0; i < 200000; i++) last = bough_entity_spawn(world, last, NULL);
    bough_entity_despawn(world, top, NULL);
}

Test(entities, a_deep_chain_needs_no_stack) {
    run_on_small_stack(despawn_a_chain);
    cr_assert_eq(bough_world_count(world), 0);
}

Test(entities, an_event_lasts_for_the_next_step_and_a_resource_stays) {
    Health *shared = bough_resource(world, Health);
    cr_assert_eq(shared->points, 10);
    size_t count;
    for (int i = 0; i < 2; i++) must(bough_world_send(world, &Health_type, &(Health){i}, &error));
    cr_assert(!bough_world_events(world, &Health_type, &count) && count == 0);
    must(bough_world_step(world, 1, &error));
    const Health *events = bough_world_events(world, &Health_type, &count);
    cr_assert(count == 2 && events[1].points == 1);
    must(bough_world_step(world, 1, &error));
    cr_assert(!bough_world_events(world, &Health_type, &count) &&
              bough_resource(world, Health) == shared);
}

Test(entities, nodes_are_blended_between_steps) {
    BoughEntity entity = spawn(NO_ENTITY, 1);
    BoughNode *node = give_node(entity);
    must(bough_world_step(world, 1, &error));
    uint64_t before = bough_world_hash(world);
    bough_node_set_translation(node, bough_vec3(10, 0, 0));
    bough_node_set_rotation(node, bough_quat_axis_angle(bough_vec3(0, 0, 1), 1));
    uint64_t after = bough_world_hash(world);
    bough_world_blend(world, 0.2F);
    assert_vec3(bough_node_translation(node), 2, 0, 0);
    assert_near(bough_node_rotation(node).z, sin(0.1), 1e-6);
    bough_world_unblend(world);
    cr_assert(bough_world_hash(world) == after && after != before);
    bough_entity_teleported(world, entity);
    bough_world_blend(world, 0.2F);
    assert_vec3(bough_node_translation(node), 10, 0, 0);
}

Test(entities, delayed_commands_come_in_the_order_they_were_asked_for) {
    enum {
        COUNT = 40,
        STEPS = 10
    };
    BoughEntity entities[COUNT];
    int32_t wanted[STEPS][COUNT] = {0}; // the last value that each is given in each step
    uint64_t seed = 5;
    for (size_t i = 0; i < COUNT; i++) entities[i] = spawn(NO_ENTITY, 0);
    for (int32_t points = 1; points <= 600; points++) {
        size_t i = random_below(&seed, COUNT), step = random_below(&seed, STEPS);
        BoughCommand command = {BOUGH_COMMAND_ADD, entities[i], BOUGH_TYPE(Health),
                                &(Health){points}};
        must(bough_world_delay(world, step + random_between(&seed, 0.1F, 0.9F), &command, &error));
        wanted[step][i] = points;
    }
    for (size_t step = 0; step < STEPS; step++) {
        must(bough_entity_despawn(world, entities[step], &error) &&
             bough_world_step(world, 1, &error));
        for (size_t i = step + 1; i < COUNT; i++) {
            if (!wanted[step][i] && step) wanted[step][i] = wanted[step - 1][i];
            cr_assert_eq(bough_component(world, entities[i], Health)->points, wanted[step][i]);
        }
    }
    cr_assert_eq(world->delayed.count, 0);
}

static BoughNode *node_above(BoughEntity entity) {
    do entity = bough_entity_parent(world, entity);
    while (entity.index && !bough_entity_node(world, entity));
    return entity.index ? bough_entity_node(world, entity) : bough_world_root(world);
}

Test(entities, parents_and_nearest_nodes_agree_with_a_plain_climb) {
    BoughEntity entities[24];
    uint64_t seed = 9;
    for (size_t i = 0; i < BOUGH_COUNT_OF(entities); i++)
        entities[i] = spawn(i ? entities[i - 1] : NO_ENTITY, 0);
    for (int round = 0; round < 5000; round++) {
        BoughEntity entity = entities[random_below(&seed, BOUGH_COUNT_OF(entities))];
        BoughEntity parent = entities[random_below(&seed, BOUGH_COUNT_OF(entities))],
                    above = parent;
        while (above.index && !bough_entity_equal(above, entity))
            above = bough_entity_parent(world, above);
        must(bough_entity_set_node(world, entity, NULL, &error));
        if (round % 3 == 0)
            cr_assert_eq(bough_entity_set_parent(world, entity, parent, NULL), !above.index);
        cr_assert_eq(bough_node_parent(give_node(entity)), node_above(entity));
        if (round % 5) must(bough_entity_set_node(world, entity, NULL, &error));
    }
}

static void meddle(BoughWorld *in, BoughEntity entity, void *component, void *calls) {
    ++*(int *)calls;
    BoughObserver another = {BOUGH_TYPE(Motion), BOUGH_OBSERVE_ADD, meddle, calls, entity};
    for (int i = 0; i < 40; i++) {
        must(bough_world_observe(in, &another, &error) &&
             bough_world_delay(in, 0, &(BoughCommand){BOUGH_COMMAND_DISABLE, .entity = entity},
                               &error));
        must(bough_entity_despawn(in, spawn(NO_ENTITY, 1), &error));
    }
    must(bough_entity_set_node(in, entity, NULL, &error) &&
         bough_entity_despawn(in, entity, &error));
    cr_assert_eq(((Chase *)component)->patience, 3);
}

Test(entities, an_observer_may_spawn_despawn_observe_and_delay) {
    int calls = 0;
    for (BoughObserve when = BOUGH_OBSERVE_ADD; when <= BOUGH_OBSERVE_REMOVE; when++)
        must(bough_world_observe(
            world, &(BoughObserver){BOUGH_TYPE(Chase), when, meddle, .context = &calls}, &error));
    BoughEntity entity = spawn(NO_ENTITY, 1);
    give_node(entity);
    BoughCommand command = {BOUGH_COMMAND_ADD, entity, BOUGH_TYPE(Chase), &(Chase){.patience = 3}};
    must(bough_world_delay(world, 0, &command, &error) && bough_world_step(world, 1, &error));
    cr_assert(calls == 2 && bough_world_count(world) == 0 && world->delayed.count == 0);
    cr_assert_eq(world->observers.count, 2);
}

Test(entities, a_node_that_is_let_go_while_blended_is_put_back) {
    BoughEntity entity = spawn(NO_ENTITY, 1);
    BoughNode *node = bough_retain(give_node(entity));
    must(bough_world_step(world, 1, &error));
    bough_node_set_translation(node, bough_vec3(4, 0, 0));
    bough_world_blend(world, 0.25F);
    assert_vec3(bough_node_translation(node), 1, 0, 0);
    must(bough_entity_despawn(world, entity, &error));
    bough_world_unblend(world);
    assert_vec3(bough_node_translation(node), 4, 0, 0);
    bough_release(node);
}
