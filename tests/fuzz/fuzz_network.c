// A host and a client play, and the input is a list of things that happen to them. Each is a byte
// for what happens, a byte for a length, and that many bytes of a packet. A stranger's packets must
// leave the host's world, and the honest client's actions and connection, as they were.
#include "fuzz.h"

#include "apps/framework/entities/world_internal.h"
#include "apps/framework/network/client_internal.h"
#include "apps/framework/network/server_internal.h"
#include "apps/framework/network/socket_internal.h"

#include <bough/bough.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef enum Mood {
    MOOD_CALM,
    MOOD_CROSS
} Mood;

typedef struct Every {
    bool flag;
    int32_t whole;
    uint32_t count;
    Mood mood;
    double wide;
    float share, unset;
    BoughVec3 way;
    BoughQuat turn;
    BoughEntity other;
} Every;

static bool validate(BoughObject *object, BoughError *error) {
    return bough_get_number(object, "count") != 7 ||
           bough_fail(error, BOUGH_ERROR_INVALID, "seven is unlucky");
}

BOUGH_DEFINE_COMPONENT(
    Every, .help = "Has each kind of field", .validate = validate,
    BOUGH_FIELDS(BOUGH_FIELD(Every, flag, .help = "-"),
                 BOUGH_FIELD(Every, whole, .min = -5, .max = 5, .help = "-"),
                 BOUGH_FIELD(Every, count, .help = "-"),
                 BOUGH_CHOICE_FIELD(Every, mood, BOUGH_CHOICES("calm", "cross"), .help = "-"),
                 BOUGH_FIELD(Every, wide, .help = "-"),
                 BOUGH_FIELD(Every, share, .max = 1, .help = "-"),
                 BOUGH_FIELD(Every, unset, .flags = BOUGH_FIELD_OPTIONAL, .help = "-"),
                 BOUGH_FIELD(Every, way, .help = "-"), BOUGH_FIELD(Every, turn, .help = "-"),
                 BOUGH_ENTITY_FIELD(Every, other, .help = "-")));

enum {
    HONEST,
    STRANGER,
    MOST_STEPS = 100
};

typedef enum Happening {
    TO_HOST,
    TO_CLIENT,
    STEP,
    LONG_STEP,
    RECONNECT,
    GREET,
    HAPPENINGS
} Happening;

static const char level_text[] =
    "{bough: 1, root: {type: Node, name: level, children: ["
    "{type: Node, name: door, user_data: [{type: Entity, components: [{type: Replicated}]}]},"
    "{type: Mesh, name: tank, geometry: {type: Box}, user_data: [{type: Entity, components: "
    "[{type: Replicated}, {type: Every}]}], children: [{type: Node, name: gun, user_data: "
    "[{type: Entity, components: [{type: Replicated}]}]}]}]}}";

static BoughSchema *schema;
static BoughScene *level;
static BoughWorld *host_world, *client_world;
static BoughServer *server;
static BoughClient *client;
static uint64_t now_us;
static bool is_misled; // the client has had a packet that was not the host's

static void check(bool holds) {
    if (!holds) abort();
}

static void from_host(void *context, size_t peer, const BoughPacket *packet) {
    (void)context;
    check(!packet->overflowed);
    if (peer == HONEST) bough_client_receive(client, packet->bytes, packet->size, now_us);
}

static void from_client(void *context, size_t peer, const BoughPacket *packet) {
    (void)context;
    (void)peer;
    check(!packet->overflowed);
    bough_server_receive(server, HONEST, packet->bytes, packet->size, now_us);
}

static void close_peer(void *context, size_t peer) {
    (void)context;
    (void)peer;
}

static void step_client(const BoughRun *run) {
    (void)run;
    check(bough_client_step(client, NULL, (BoughEntity){0}, now_us, NULL));
}

static void check_values(void) {
    BoughQuery query = {.all = {BOUGH_TYPE(Every)}, .include_disabled = true};
    for (BoughRun run = bough_query(client_world, &query); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++) {
            const Every *every = &bough_column(&run, Every)[i];
            check(abs(every->whole) <= 5 && every->count != 7 && every->mood <= MOOD_CROSS &&
                  every->share >= 0 && every->share <= 1 && !isnan(every->wide));
        }
}

static void step(uint64_t length_us) {
    now_us += length_us;
    check(bough_world_remember_placements(host_world) && bough_server_step(server, now_us, NULL));
    check(bough_world_step(client_world, 1.0 / 60, NULL));
    check_values();
    const BoughInput *input = bough_server_input(server, 1);
    check(is_misled || !input ||
          (!bough_input_pressed(input, "fire") && bough_input_axis(input, "fire") == 0));
}

static void greet(void) {
    BoughPacket hello = {0};
    bough_schema_write_hello(schema, &hello);
    bough_server_receive(server, STRANGER, hello.bytes, hello.size, now_us);
}

static void load_once(void) {
    static const BoughAppAction actions[] = {{"fire", "", ""}, {"walk", "", ""}, {0}};
    if (schema) return;
    BoughNetworkOptions options = {.components =
                                       BOUGH_TYPES(BOUGH_TYPE(Every), BOUGH_TYPE(BoughCharacter)),
                                   .resources = BOUGH_TYPES(BOUGH_TYPE(Every)),
                                   .most_entities = 200,
                                   .most_players = 2,
                                   .sends_per_second = 60,
                                   .timeout = 2};
    schema =
        bough_schema_new(&(BoughAppOptions){.name = "fuzz", .actions = actions}, &options, NULL);
    level = bough_load_memory(level_text, sizeof level_text - 1, NULL, NULL);
    check(schema && level);
}

static void start(void) {
    load_once();
    now_us = 0;
    is_misled = false;
    host_world = bough_world_new();
    client_world = bough_world_new();
    server = bough_server_new(schema, host_world, (BoughLink){from_host, close_peer, NULL});
    client = bough_client_new(schema, client_world, level->root,
                              (BoughLink){from_client, close_peer, NULL}, now_us);
    check(
        bough_world_spawn_scene(host_world, (BoughEntity){0}, level->root, NULL).index &&
        bough_world_spawn_scene(client_world, (BoughEntity){0}, level->root, NULL).index &&
        bough_world_add_system(client_world, &(BoughSystem){"network", .run = step_client}, NULL));
    bough_server_connect(server, HONEST, now_us);
    bough_server_connect(server, STRANGER, now_us);
    step(16667);
    greet();
    step(16667);
}

static void happen(Happening happening, const uint8_t *bytes, size_t size) {
    uint8_t *packet = malloc(size ? size : 1); // of its own, so that reading past it shows
    check(packet);
    memcpy(packet, bytes, size);
    bough_datagram_is_unwanted(packet, size);
    switch (happening) {
    case TO_HOST: bough_server_receive(server, STRANGER, packet, size, now_us); break;
    case TO_CLIENT:
        bough_client_receive(client, packet, size, now_us);
        is_misled = true;
        break;
    case STEP: step(16667); break;
    case LONG_STEP: step(400000); break;
    case RECONNECT: bough_server_connect(server, STRANGER, now_us); break;
    default: greet();
    }
    free(packet);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    start();
    uint64_t hash = bough_world_hash(host_world);
    for (size_t at = 0, steps = 0; at + 2 <= size && steps < MOST_STEPS;) {
        Happening happening = (bytes[at] & 0x1F) % HAPPENINGS;
        size_t length = (size_t)(bytes[at] >> 5) << 8 | bytes[at + 1];
        at += 2;
        if (length > size - at) length = size - at;
        happen(happening, bytes + at, length);
        at += length;
        steps += happening == STEP || happening == LONG_STEP;
    }
    for (int i = 0; i < 6; i++) step(16667);
    check(bough_world_hash(host_world) == hash);
    check(is_misled || client->state == BOUGH_NETWORK_JOINED);
    for (const char *letter = client->reason.cause; *letter; letter++)
        check((uint8_t)*letter >= ' ');

    bough_world_defer(client_world);
    bough_mirror_withdraw(&client->mirror);
    check(bough_world_flush(client_world, NULL));
    bough_client_free(client);
    bough_server_free(server);
    bough_world_free(client_world);
    bough_world_free(host_world);
    return 0;
}
