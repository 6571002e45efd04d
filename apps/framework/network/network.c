// The plugin: joins a side of the protocol to a socket, and to the application's steps.
#include "../app/app_internal.h"

#include "../../../object/platform/clock_internal.h"
#include "../entities/world_internal.h"
#include "../input/input_internal.h"
#include "client_internal.h"
#include "server_internal.h"
#include "socket_internal.h"

#include <limits.h>

enum {
    MOST_ARRIVALS = 2048, // in a step, so that a flood cannot hold the game up
    GOODBYES = 4          // since nobody stays to hear whether one came
};

// It has either a server or a client.
typedef struct BoughNetwork {
    BoughSchema *schema;
    BoughSocket *socket;
    BoughServer *server;
    BoughClient *client;
    uint64_t due_us; // of the next step, for when the game makes none
} BoughNetwork;

static const BoughInput at_rest;

static uint64_t now_of(const BoughApp *app) {
    const BoughClock *clock = &app->loop.clock;
    return clock->now ? clock->now(clock->context) : bough_clock_us();
}

static void destroy(BoughNetwork *network) {
    bough_server_free(network->server);
    bough_client_free(network->client);
    bough_socket_close(network->socket);
    bough_free(network->schema);
    bough_free(network);
}

static void say_goodbye(BoughNetwork *network) {
    for (int i = 0; i < GOODBYES; i++) {
        if (network->server) bough_server_say_goodbye(network->server);
        if (network->client) bough_client_say_goodbye(network->client);
        bough_socket_flush(network->socket);
    }
}

void bough_network_leave(BoughApp *app) {
    BoughNetwork *network = app->network;
    if (!network) return;
    app->network = NULL;
    say_goodbye(network);
    bough_world_defer(app->world);
    if (network->client) bough_mirror_withdraw(&network->client->mirror);
    destroy(network);
    bough_world_flush(app->world, NULL);
}

static bool open_side(BoughApp *app, BoughNetwork *network, const BoughNetworkOptions *options,
                      bool hosts, BoughError *error) {
    if (!(network->schema = bough_schema_new(&app->options, options, error))) return false;
    size_t peers = hosts ? bough_server_peers(network->schema) : 0;
    if (!(network->socket = bough_socket_open(options->address, peers, error))) return false;
    BoughLink link = bough_socket_link(network->socket);
    if (hosts)
        network->server = bough_server_new(network->schema, app->world, link);
    else
        network->client =
            bough_client_new(network->schema, app->world, options->models, link, now_of(app));
    return network->server || network->client || bough_fail_memory(error);
}

static bool begin(BoughApp *app, const BoughNetworkOptions *options, bool hosts,
                  BoughError *error) {
    if (!app->has_network_plugin)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "bough_network_plugin is not among the application's plugins");
    if (app->network)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "it has already hosted or joined; call bough_network_leave first");
    BoughNetwork *network = bough_allocate(1, sizeof *network);
    if (!network) return bough_fail_memory(error);
    if (!open_side(app, network, options ? options : &(BoughNetworkOptions){0}, hosts, error)) {
        destroy(network);
        return false;
    }
    app->network = network;
    app->keeps_real_time = true;
    if (app->options.headless && !(app->loop.max_fps > 0))
        app->loop.max_fps = app->loop.steps_per_second;
    return true;
}

bool bough_network_host(BoughApp *app, const BoughNetworkOptions *options, BoughError *error) {
    return begin(app, options, true, error);
}

bool bough_network_join(BoughApp *app, const BoughNetworkOptions *options, BoughError *error) {
    return begin(app, options, false, error);
}

BoughNetworkStatus bough_network_status(const BoughApp *app) {
    const BoughNetwork *network = app->network;
    if (!network) return (BoughNetworkStatus){.reason = ""};
    const BoughClient *client = network->client;
    BoughNetworkStatus status = {.state = BOUGH_NETWORK_HOSTING, .reason = ""};
    if (client)
        status = (BoughNetworkStatus){client->state, client->outcome, client->reason.cause,
                                      .player = client->player};
    bough_socket_describe(network->socket, &status.port, &status.bytes_sent,
                          &status.bytes_received);
    return status;
}

uint32_t bough_network_next_player(const BoughApp *app, uint32_t player) {
    const BoughServer *server = app->network ? app->network->server : NULL;
    return server ? bough_server_next_player(server, player) : 0;
}

const BoughInput *bough_network_input(const BoughApp *app, uint32_t player) {
    const BoughNetwork *network = app->network;
    if (network && network->client)
        return player && player == network->client->player ? app->input : &at_rest;
    const BoughInput *input = !player   ? app->input
                              : network ? bough_server_input(network->server, player)
                                        : NULL;
    return input ? input : &at_rest;
}

static void deliver(BoughNetwork *network, const BoughArrival *arrival, uint64_t now_us) {
    BoughServer *server = network->server;
    switch (arrival->kind) {
    case BOUGH_ARRIVAL_JUNK: break;
    case BOUGH_ARRIVAL_CONNECT:
        if (server) bough_server_connect(server, arrival->peer, now_us);
        break;
    case BOUGH_ARRIVAL_DISCONNECT:
        if (server)
            bough_server_disconnect(server, arrival->peer);
        else
            bough_client_disconnect(network->client);
        break;
    case BOUGH_ARRIVAL_PACKET:
        if (server)
            bough_server_receive(server, arrival->peer, arrival->bytes, arrival->size, now_us);
        else
            bough_client_receive(network->client, arrival->bytes, arrival->size, now_us);
    }
}

// While changes wait, so that no observer can leave in the middle of it.
static void exchange(BoughApp *app, const BoughInput *input) {
    BoughNetwork *network = app->network;
    uint64_t now_us = now_of(app);
    BoughArrival arrival;
    for (int i = 0; i < MOST_ARRIVALS && bough_socket_next(network->socket, &arrival); i++)
        deliver(network, &arrival, now_us);
    BoughError error;
    if (network->server ? !bough_server_step(network->server, now_us, &error)
                        : !bough_client_step(network->client, input, app->stage, now_us, &error))
        bough_app_fail(app, &error);
    bough_socket_flush(network->socket);
}

static uint64_t step_us(const BoughApp *app) {
    return 1000000 / app->network->schema->steps_per_second;
}

static void run_system(const BoughRun *run) {
    BoughApp *app = run->context;
    if (!app->network) return;
    app->network->due_us = now_of(app) + step_us(app);
    exchange(app, app->input);
}

// While a game is paused or loading, the network makes its own steps in real time.
static void end_frame(BoughApp *app) {
    bool is_loading = app->phase != BOUGH_PHASE_RUNNING;
    if (!app->network || !(is_loading || app->loop.paused || !(app->loop.scale > 0))) return;
    uint64_t now_us = now_of(app);
    if (app->network->due_us + BOUGH_LONGEST_FRAME_US < now_us) app->network->due_us = now_us;
    while (app->network && app->network->due_us <= now_us) {
        app->network->due_us += step_us(app);
        BoughError error;
        bool ok = bough_world_remember_placements(app->world) || bough_fail_memory(&error);
        bough_world_defer(app->world);
        if (ok) exchange(app, &at_rest);
        if (!bough_world_flush(app->world, &error) || !ok) bough_app_fail(app, &error);
    }
}

// A new state has no entities for those who joined an earlier one.
static bool greet_state(BoughApp *app, BoughError *error) {
    BoughServer *server = app->network ? app->network->server : NULL;
    return !server || bough_server_announce_anew(server) || bough_fail_memory(error);
}

static bool start(BoughApp *app, BoughError *error) {
    app->greet_state = greet_state;
    BoughSystem system = {
        .name = "bough:network", .order = INT_MIN, .run = run_system, .context = app};
    return app->has_network_plugin = bough_world_add_system(app->world, &system, error);
}

// The world is about to go, so it is left as it is.
static void stop(BoughApp *app) {
    if (!app->network) return;
    say_goodbye(app->network);
    destroy(app->network);
    app->network = NULL;
}

const BoughPlugin bough_network_plugin = {.name = "network",
                                          .needs = BOUGH_NAMES("entities", "input"),
                                          .start = start,
                                          .stop = stop,
                                          .end_frame = end_frame};
