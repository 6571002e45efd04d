// Actions, and coming and going.
#include "party.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

TestSuite(players, .init = start_party, .fini = end_party);

static struct {
    int presses, releases;
    float looked;
} counts[3];

static void count_actions(BoughApp *app) {
    for (uint32_t player = 0; player < 3; player++) {
        const BoughInput *input = bough_network_input(app, player);
        counts[player].presses += bough_input_pressed(input, "fire");
        counts[player].releases += bough_input_released(input, "fire");
        counts[player].looked += bough_input_axis(input, "look");
    }
}

static void feed(BoughApp *app, BoughEvent event) {
    bough_input_handle(bough_app_input(app), &event);
}

Test(players, each_press_is_seen_once_and_as_its_own_players) {
    host();
    BoughApp *first = join(), *second = join();
    cr_assert(bough_network_status(first).player == 1 && bough_network_status(second).player == 2);
    party.weather = bad_weather;
    party.update = count_actions;
    for (int i = 0; i < 300; i++) {
        feed(first, (BoughEvent){.kind = BOUGH_EVENT_PRESS, .button = (BoughButton)' '});
        feed(first, (BoughEvent){.kind = BOUGH_EVENT_RELEASE, .button = (BoughButton)' '});
        feed(second, (BoughEvent){.kind = BOUGH_EVENT_MOVE, .delta.x = -2.5F});
        run_steps(2);
    }
    feed(second, (BoughEvent){.kind = BOUGH_EVENT_PRESS, .button = bough_button_find("d", NULL)});
    run_steps(60);
    cr_assert(counts[1].presses == 300 && counts[1].releases == 300 && counts[1].looked == 0);
    cr_assert(counts[2].presses == 0 && counts[2].looked == -750);
    cr_assert(counts[0].presses == 0 && counts[0].looked == 0);
    const BoughInput *input = bough_network_input(party.host, 2);
    cr_assert(bough_input_down(input, "walk") && bough_input_axis(input, "walk") == 1);
    cr_assert(bough_network_input(second, 2) == bough_app_input(second));
    cr_assert(!bough_input_down(bough_network_input(second, 0), "walk"));
}

Test(players, one_who_pauses_lets_go) {
    host();
    BoughApp *client = join();
    party.update = count_actions;
    feed(client, (BoughEvent){.kind = BOUGH_EVENT_PRESS, .button = (BoughButton)' '});
    run_steps(5);
    bough_app_loop(client)->paused = true;
    run_steps(5);
    cr_assert(counts[1].presses == 1 && counts[1].releases == 1);
    cr_assert(!bough_input_down(bough_network_input(party.host, 1), "fire"));
}

static void assert_ended(BoughApp *client, BoughNetworkOutcome outcome, const char *words) {
    BoughNetworkStatus status = bough_network_status(client);
    cr_assert(status.state == BOUGH_NETWORK_ENDED && status.outcome == outcome, "%d %d %s",
              status.state, status.outcome, status.reason);
    assert_contains(status.reason, words);
}

static void assert_last_event(size_t count, uint32_t player, BoughNetworkOutcome outcome) {
    cr_assert_eq(party.event_count, count);
    cr_assert(party.events[count - 1].player == player &&
              party.events[count - 1].outcome == outcome);
}

Test(players, one_who_leaves_makes_room_and_the_number_is_not_used_again) {
    party.options.most_players = 2;
    host();
    BoughApp *first = join();
    join();
    assert_last_event(2, 2, BOUGH_OUTCOME_JOINED);
    assert_ended(join(), BOUGH_OUTCOME_FULL, "the game is full");
    feed(first, (BoughEvent){.kind = BOUGH_EVENT_PRESS, .button = (BoughButton)' '});
    run_steps(5);
    cr_assert(bough_input_down(bough_network_input(party.host, 1), "fire"));
    bough_network_leave(first);
    run_steps(5);
    cr_assert_eq(state_of(first), BOUGH_NETWORK_OFFLINE);
    assert_last_event(3, 1, BOUGH_OUTCOME_LEFT);
    cr_assert(!bough_input_down(bough_network_input(party.host, 1), "fire"));
    knock(first);
    party.clients[0] = NULL;
    finish_joining();
    assert_last_event(4, 3, BOUGH_OUTCOME_JOINED);
    for (uint32_t player = 0; player < 4; player++)
        cr_assert_eq(bough_network_next_player(party.host, player),
                     ((uint32_t[]){2, 2, 3, 0})[player]);
}

Test(players, a_new_state_hears_once_of_each_who_is_there) {
    host();
    join();
    bough_app_loop(party.host)->paused = true;
    join();
    party.event_count = 0;
    bough_app_restart(party.host);
    run_steps(5);
    cr_assert_eq(party.events[0].player, 1);
    assert_last_event(2, 2, BOUGH_OUTCOME_JOINED);
}

Test(players, one_who_falls_silent_lets_go_until_heard_again) {
    host();
    feed(join(), (BoughEvent){.kind = BOUGH_EVENT_PRESS, .button = bough_button_find("d", NULL)});
    party.weather = bad_weather;
    run_steps(60);
    for (int i = 0; i < 1200; i++) {
        run_steps(1);
        cr_assert_eq(bough_input_axis(bough_network_input(party.host, 1), "walk"), 1);
    }
    party.weather.loss = 1;
    run_steps(60);
    cr_assert(!bough_input_down(bough_network_input(party.host, 1), "walk"));
    party.weather = (Weather){0};
    run_steps(10);
    cr_assert_eq(bough_input_axis(bough_network_input(party.host, 1), "walk"), 1);
}

Test(players, a_host_that_leaves_says_so_and_the_world_stays) {
    host();
    spawn(1, "");
    BoughApp *client = join();
    quit(&party.host);
    run_steps(3);
    assert_ended(client, BOUGH_OUTCOME_LEFT, "the host has left");
    cr_assert(tagged(bough_app_world(client), 1).index);
    bough_network_leave(client);
    cr_assert(!tagged(bough_app_world(client), 1).index);
}

Test(players, silence_ends_it_on_both_sides_but_rest_and_pauses_do_not) {
    party.options.timeout = 3;
    host();
    BoughApp *client = join();
    run_steps(600);
    bough_app_loop(party.host)->paused = bough_app_loop(client)->paused = true;
    spawn(1, "");
    run_steps(600);
    assert_equal_worlds(client);
    bough_app_loop(party.host)->paused = bough_app_loop(client)->paused = false;

    party.weather.loss = 1;
    BoughApp *unheard = knock(new_app());
    run_steps(140); // the last word was at most half a second before
    cr_assert(state_of(client) == BOUGH_NETWORK_JOINED && party.event_count == 1);
    run_steps(45);
    assert_ended(client, BOUGH_OUTCOME_TIMED_OUT, "the host no longer answers");
    assert_ended(unheard, BOUGH_OUTCOME_TIMED_OUT, "no host answered");
    assert_last_event(2, 1, BOUGH_OUTCOME_TIMED_OUT);
}

Test(players, a_mismatch_is_refused_by_name) {
    host();
    Party same = party;
    party.options.components = BOUGH_TYPES(BOUGH_TYPE(BoughCharacter), BOUGH_TYPE(Tag));
    assert_ended(join(), BOUGH_OUTCOME_MISMATCH,
                 "the host replicates Beast, and the client does not");
    party.options.components = BOUGH_TYPES(BOUGH_TYPE(Secret));
    assert_ended(join(), BOUGH_OUTCOME_MISMATCH,
                 "the client replicates Secret, and the host does not");
    party.options.components =
        BOUGH_TYPES(BOUGH_TYPE(BoughCharacter), BOUGH_TYPE(Beast), BOUGH_TYPE(Tag));
    party.app.name = "chess";
    assert_ended(join(), BOUGH_OUTCOME_MISMATCH,
                 "the host runs party, and the client another game");
    party.app = same.app;
    party.app.steps_per_second = 50;
    assert_ended(join(), BOUGH_OUTCOME_MISMATCH, "60 steps a second, and the client 50");
    cr_assert_eq(party.event_count, 0);
    party.app = same.app;
    assert_equal_worlds(join()); // in any order
}

static size_t count_sockets(void) {
    size_t count = 0;
    DIR *folder = opendir("/proc/self/fd");
    cr_assert(folder);
    for (const struct dirent *entry; (entry = readdir(folder));) {
        char target[64] = "";
        if (readlinkat(dirfd(folder), entry->d_name, target, sizeof target - 1) > 0)
            count += strncmp(target, "socket:", 7) == 0;
    }
    closedir(folder);
    return count;
}

Test(players, no_socket_is_open_until_it_hosts_and_then_one_on_loopback) {
    size_t before = count_sockets();
    party.host = new_app();
    party.world = bough_app_world(party.host);
    run_steps(5);
    cr_assert_eq(count_sockets(), before);
    must(bough_network_host(party.host, &(BoughNetworkOptions){.address = ":0"}, &error));
    cr_assert_eq(count_sockets(), before + 1);
    unsigned port = bough_network_status(party.host).port;
    cr_assert_eq(run_command("grep -q ': 0100007F:%04X ' /proc/net/udp", port).status, 0);

    char taken[16];
    snprintf(taken, sizeof taken, ":%u", port);
    BoughApp *other = new_app();
    must_fail(bough_network_host(other, &(BoughNetworkOptions){.address = taken}, &error),
              "cannot listen on 127.0.0.1:");
    quit(&other);
    must_fail(bough_network_host(party.host, NULL, &error), "bough_network_leave first");
    bough_network_leave(party.host);
    cr_assert_eq(count_sockets(), before);
}

Test(players, a_wrong_call_is_explained) {
    party.host = new_app();
    static const char *const wrong[] = {":0", ":65536", ":", ":-1", "127.0.0.1:x", "::1"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(wrong); i++)
        must_fail(
            bough_network_join(party.host, &(BoughNetworkOptions){.address = wrong[i]}, &error),
            "is no address");
    BoughNetworkOptions options = {.address = ":0",
                                   .components = BOUGH_TYPES(BOUGH_TYPE(BoughNode))};
    must_fail(bough_network_host(party.host, &options, &error), "Node is not a component");
    cr_assert_eq(state_of(party.host), BOUGH_NETWORK_OFFLINE);
    quit(&party.host);

    party.options.most_entities = 2;
    host();
    for (uint32_t id = 1; id <= 3; id++) spawn(id, NULL);
    party.now_us += STEP_US;
    cr_assert(!bough_app_frame(party.host));
    must_fail(bough_app_end(party.host, &error), "over 2 entities are replicated");

    party.app.plugins = NULL;
    party.host = new_app();
    must_fail(bough_network_host(party.host, NULL, &error), "bough_network_plugin is not among");
}
