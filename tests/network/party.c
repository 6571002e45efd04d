#include "party.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

BOUGH_DEFINE_COMPONENT(Tag, .help = "-", BOUGH_FIELDS(BOUGH_FIELD(Tag, key, .help = "-")));
BOUGH_DEFINE_COMPONENT(Secret, .help = "-", BOUGH_FIELDS(BOUGH_FIELD(Secret, number, .help = "-")));
BOUGH_DEFINE_COMPONENT(Score, .help = "-",
                       BOUGH_FIELDS(BOUGH_FIELD(Score, points, .help = "-"),
                                    BOUGH_ENTITY_FIELD(Score, leader, .help = "-")));
BOUGH_DEFINE_COMPONENT(
    Beast, .help = "-",
    BOUGH_FIELDS(BOUGH_FIELD(Beast, awake, .help = "-"), BOUGH_FIELD(Beast, debt, .help = "-"),
                 BOUGH_CHOICE_FIELD(Beast, mood, BOUGH_CHOICES("calm", "cross"), .help = "-"),
                 BOUGH_FIELD(Beast, age, .help = "-"),
                 BOUGH_FIELD(Beast, health, .initial = {100}, .max = 100, .help = "-"),
                 BOUGH_FIELD(Beast, roll, .flags = BOUGH_FIELD_FIXED, .help = "-"),
                 BOUGH_FIELD(Beast, velocity, .help = "-"), BOUGH_FIELD(Beast, gaze, .help = "-"),
                 BOUGH_ENTITY_FIELD(Beast, prey, .help = "-")));

Party party;
const Weather bad_weather = {.loss = 0.1F, .delay_us = 100000, .jitter_us = 40000};

static const BoughType *const components[] = {&Tag_type, &Beast_type, &BoughCharacter_type, NULL};
static const BoughType *const resources[] = {&Score_type, NULL};
static const BoughPlugin *const plugins[] = {&bough_default_plugins, &bough_network_plugin, NULL};
static const BoughAppAction actions[] = {
    {"fire", "space", "-"}, {"walk", "-a d pad_left_x", "-"}, {"look", "mouse_x", "-"}, {0}};

static uint64_t now(void *context) {
    (void)context;
    return party.now_us;
}

static void update(BoughApp *app, float seconds) {
    (void)seconds;
    if (app != party.host) return;
    size_t count;
    const BoughPlayerEvent *events =
        bough_world_events(party.world, BOUGH_TYPE(BoughPlayerEvent), &count);
    for (size_t i = 0; i < count; i++) party.events[party.event_count++] = events[i];
    if (party.update) party.update(app);
}

void start_party(void) {
    static const BoughGameState state = {.update = update};
    party = (Party){.app = {.name = "party",
                            .state = &state,
                            .actions = actions,
                            .plugins = plugins,
                            .headless = true,
                            .clock.now = now},
                    .options = {.components = components, .resources = resources}};
}

void quit(BoughApp **app) {
    if (*app) must(bough_app_end(*app, &error));
    *app = NULL;
}

void end_party(void) {
    for (size_t i = 0; i < party.count; i++) {
        quit(&party.clients[i]);
        relay_close(party.relays[i]);
    }
    quit(&party.host);
    bough_release(party.options.models);
}

BoughApp *new_app(void) {
    BoughApp *app;
    must((app = bough_app_new(&party.app, &error)));
    cr_assert(bough_app_frame(app));
    return app;
}

void host(void) {
    party.host = new_app();
    party.world = bough_app_world(party.host);
    BoughNetworkOptions options = party.options;
    options.address = ":0";
    must(bough_network_host(party.host, &options, &error));
}

BoughApp *knock(BoughApp *app) {
    Relay *relay = relay_open(bough_network_status(party.host).port, party.count + 1);
    char address[32];
    snprintf(address, sizeof address, "127.0.0.1:%u", relay_port(relay));
    BoughNetworkOptions options = party.options;
    options.address = address;
    must(bough_network_join(app, &options, &error));
    party.relays[party.count] = relay;
    return party.clients[party.count++] = app;
}

BoughNetworkState state_of(const BoughApp *app) {
    return bough_network_status(app).state;
}

static void run_relays(void) {
    for (size_t i = 0; i < party.count; i++)
        relay_run(party.relays[i], party.weather, party.now_us);
}

static void run_frame(BoughApp *app) {
    if (app && !bough_app_frame(app)) must(bough_app_end(app, &error));
}

void run_steps(size_t count) {
    while (count--) {
        party.now_us += STEP_US;
        run_frame(party.host);
        run_relays();
        bool is_connecting = false;
        for (size_t i = 0; i < party.count; i++) {
            BoughApp *client = party.clients[i];
            run_frame(client);
            is_connecting |= client && state_of(client) == BOUGH_NETWORK_JOINING &&
                             !bough_network_status(client).player;
        }
        run_relays();
        // ENet repeats a lost request to connect by the real clock.
        if (is_connecting && party.weather.loss > 0 && party.weather.loss < 1) usleep(STEP_US);
    }
}

void finish_joining(void) {
    for (size_t i = 0, steps = 0; i < party.count; i++)
        while (party.clients[i] && state_of(party.clients[i]) == BOUGH_NETWORK_JOINING) {
            cr_assert_lt(steps++, 6000);
            run_steps(1);
        }
}

BoughApp *join(void) {
    BoughApp *client = knock(new_app());
    finish_joining();
    return client;
}

BoughNode *parse(const char *children) {
    char text[2048];
    int size =
        snprintf(text, sizeof text, "{bough: 1, root: {type: Node, children: [%s]}}", children);
    BoughScene *scene;
    must((scene = bough_load_memory(text, size, NULL, &error)));
    BoughNode *root = bough_retain(scene->root);
    bough_release(scene);
    return root;
}

BoughEntity spawn(uint32_t id, const char *name) {
    BoughEntity entity = bough_entity_spawn(party.world, bough_app_stage(party.host), NULL);
    must(bough_entity_add(party.world, entity, BOUGH_TYPE(BoughReplicated), NULL, &error) &&
         bough_entity_add(party.world, entity, BOUGH_TYPE(Tag), &(Tag){id}, &error));
    if (!name) return entity;
    BoughNode *node = bough_new(BoughNode);
    must(bough_set_name(node, name) && bough_entity_set_node(party.world, entity, node, &error));
    bough_release(node);
    return entity;
}

static const BoughQuery all_tagged = {.all = {&Tag_type}, .include_disabled = true};

BoughEntity tagged(BoughWorld *world, uint32_t id) {
    for (BoughRun run = bough_query(world, &all_tagged); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++)
            if (bough_column(&run, Tag)[i].key == id) return run.entities[i];
    return (BoughEntity){0};
}

static uint32_t id_of(BoughWorld *world, BoughEntity entity) {
    const Tag *tag = bough_component(world, entity, Tag);
    return tag ? tag->key : 0;
}

// Hexadecimal floats show every bit.
static void describe(BoughWorld *world, BoughEntity entity, char *text, size_t size) {
    FILE *out = fmemopen(text, size, "w");
    fprintf(out, "parent %u, enabled %d, owner %u",
            id_of(world, bough_entity_parent(world, entity)), bough_entity_enabled(world, entity),
            bough_component(world, entity, BoughReplicated)->owner);
    const BoughNode *node = bough_entity_node(world, entity);
    if (node) {
        BoughAffine local = bough_node_local(node);
        fprintf(out, ", '%s' %d", bough_name(node), bough_node_visible(node));
        for (size_t i = 0; i < 12; i++) fprintf(out, " %a", ((const float *)&local)[i]);
    }
    const Beast *beast = bough_component(world, entity, Beast);
    if (beast)
        fprintf(out, ", beast %d %d %d %a %a %a %a %a %a %a %a %a %a prey %u", beast->awake,
                beast->debt, beast->mood, beast->age, beast->health, beast->roll, beast->velocity.x,
                beast->velocity.y, beast->velocity.z, beast->gaze.x, beast->gaze.y, beast->gaze.z,
                beast->gaze.w, id_of(world, beast->prey));
    fclose(out);
}

void assert_equal_worlds(BoughApp *client) {
    BoughWorld *ours = party.world, *theirs = bough_app_world(client);
    cr_assert_eq(state_of(client), BOUGH_NETWORK_JOINED, "%s", bough_network_status(client).reason);
    cr_assert_eq(bough_world_count(theirs), bough_world_count(ours));
    for (BoughRun run = bough_query(ours, &all_tagged); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++) {
            BoughEntity twin = tagged(theirs, id_of(ours, run.entities[i]));
            cr_assert(twin.index);
            char wanted[1024], got[1024];
            describe(ours, run.entities[i], wanted, sizeof wanted);
            describe(theirs, twin, got, sizeof got);
            cr_assert_str_eq(got, wanted);
        }
    const Score *score = bough_resource(ours, Score), *copy = bough_resource(theirs, Score);
    cr_assert(score->points == copy->points &&
              id_of(ours, score->leader) == id_of(theirs, copy->leader));
}
