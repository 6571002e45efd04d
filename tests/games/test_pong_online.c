#include "games.h"

TestSuite(pong_online, .init = isolate, .timeout = 600);

// Starts a host with these options on a port that is free.
#define HOST(options)                                                                              \
    ": > host.txt; pong --headless --host :0 " options " >> host.txt & host=$!\n"                  \
    "until grep -q '^hosting' host.txt; do kill -0 $host || exit 9; sleep 0.05; done\n"            \
    "port=$(sed -n 's/^hosting on port //p' host.txt)\n"

Test(pong_online, a_headless_host_keeps_real_time_and_its_client_ends_with_it) {
    uint64_t began = wait_clock_us();
    const char *client =
        output_of(HOST("--frames 420") "pong --headless --join 127.0.0.1:$port && wait $host");
    cr_assert_geq(wait_clock_us() - began, 6900000);
    assert_contains(file_contents(scratch_path("host.txt"), NULL), "player 1 has joined");
    assert_contains(client, "score ");
}

Test(pong_online, a_host_that_vanishes_is_an_error_for_a_headless_client) {
    CommandResult result = run_command(
        "%s",
        HOST("") "pong --headless --join :$port & client=$!\n"
                 "until grep -q joined host.txt; do kill -0 $client || break; sleep 0.05; done\n"
                 "sleep 0.5; kill -9 $host; wait $client");
    cr_assert_eq(result.status, 1);
    assert_contains(result.err, "the host no longer answers");
}

Test(pong_online, a_wrong_call_is_explained) {
    cr_assert_eq(run_command("pong --join").status, 2);
    cr_assert_eq(run_command("pong --host --join :1").status, 2);
    cr_assert_eq(run_command("pong --host --record run.txt").status, 2);
    assert_contains(run_command("pong --headless --host :port").err, "':port' is no address");
}
