// The figures of docs/network.md. Each is the bytes a step between a host and one client.
#include "party.h"

#include <stdio.h>

enum {
    ENTITIES = 1000,
    STEPS = 600
};

TestSuite(traffic, .init = start_party, .fini = end_party);

static BoughEntity entities[ENTITIES];
static size_t moving;
static bool turning;

static void move(BoughApp *app) {
    float time = (float)bough_app_loop(app)->steps / 60;
    for (size_t i = 0; i < moving; i++) {
        BoughNode *node = bough_entity_node(party.world, entities[i]);
        float angle = time + (float)i;
        bough_node_set_translation(node, bough_vec3(50 * cosf(angle), time, 50 * sinf(angle)));
        if (turning)
            bough_node_set_rotation(node, bough_quat_axis_angle(bough_vec3(1, 2, 3), angle));
    }
}

static void assert_traffic(const char *what, double most) {
    run_steps(120);
    BoughNetworkStatus before = bough_network_status(party.host);
    run_steps(STEPS);
    BoughNetworkStatus after = bough_network_status(party.host);
    double down = (double)(after.bytes_sent - before.bytes_sent) / STEPS;
    double up = (double)(after.bytes_received - before.bytes_received) / STEPS;
    printf("%-28s %8.1f to the client, %5.1f from it\n", what, down, up);
    cr_assert(down > 0 && down <= most && up <= (moving ? 30 : 1), "%s", what);
}

// A record has three bytes and its floats, and goes every third step. Headers add under 5%.
static double bytes_for(double count, double floats) {
    return count * (3 + 4 * floats) / 3 * 1.05 + 10;
}

Test(traffic, follows_what_changes) {
    host();
    for (uint32_t i = 0; i < ENTITIES; i++) entities[i] = spawn(i + 1, "");
    party.update = move;
    BoughApp *client = join();
    moving = 10;
    assert_traffic("10 of 1,000 move", bytes_for(10, 3));
    moving = ENTITIES;
    assert_traffic("1,000 move", bytes_for(ENTITIES, 3));
    party.weather = bad_weather;
    assert_traffic("1,000 move, on a bad line", bytes_for(ENTITIES, 3));
    party.weather = (Weather){0};
    turning = true;
    assert_traffic("1,000 move and turn", bytes_for(ENTITIES, 7));
    moving = 0;
    assert_traffic("1,000 at rest", 1);
    assert_equal_worlds(client);
    fflush(stdout);
}
