#include "games.h"

TestSuite(games, .init = isolate, .timeout = 600);

Test(games, each_plays_itself_the_same_way_every_time) {
    const char *breakout = output_of("breakout --headless --frames 6000 --record b.txt");
    cr_assert_str_eq(output_of("breakout --frames=6000 --headless"), breakout);
    cr_assert_str_eq(output_of("breakout --headless --replay b.txt"), breakout);
    cr_assert(figure(breakout, "round ") >= 2 &&
              figure(breakout, "score ") >= 10L * (70 + 50 + 30 + 10));

    const char *pong = output_of("pong --headless --frames 6000 --record p.txt");
    cr_assert_str_eq(output_of("pong --headless --frames 6000"), pong);
    cr_assert_str_eq(output_of("pong --headless --frames 99999 --replay p.txt"), pong);
    cr_assert(figure(pong, "score ") + figure(pong, "-") > 0);
    cr_assert_str_neq(strstr(output_of("pong --headless --frames 6001"), "hash"),
                      strstr(pong, "hash"));
    cr_assert_neq(run_command("test -e config").status, 0);
}

// Taps its way into a game, and then lets so many microseconds pass in frames of about this length.
static void write_paced_recording(const char *game, long total, long frame, long jitter) {
    write_recording(game, strcmp(game, "pong") ? "menu_choose launch" : "menu_choose");
    FILE *file = fopen(scratch_path("script.txt"), "a");
    uint64_t seed = 1;
    for (long next; total > 0; total -= next) {
        next = frame - jitter + (long)random_below(&seed, 2 * jitter + 1);
        fprintf(file, "frame %ld\n", next < total ? next : total);
    }
    fclose(file);
}

Test(games, each_has_the_same_hash_at_any_frame_rate) {
    output_of(
        "sed 's/^\\( *\\)name: ball$/&\\n\\1controllers: [{type: SpinController}]/' " SOURCE_DIR
        "/apps/games/breakout/breakout.yaml > spun.yaml && grep -q 'SpinController}' spun.yaml");
    static const char *const games[][2] = {
        {"breakout", "breakout --headless --replay script.txt --level spun.yaml"},
        {"pong", "pong --headless --replay script.txt"}};
    static const long paces[][2] = {{16667, 0}, {33333, 0}, {13333, 0}, {6944, 0}, {16667, 16000}};
    for (size_t game = 0; game < 2; game++) {
        const char *first = NULL;
        for (size_t i = 0; i < BOUGH_COUNT_OF(paces); i++) {
            write_paced_recording(games[game][0], 4005000, paces[i][0], paces[i][1]);
            const char *ending = strchr(output_of(games[game][1]), '\n');
            if (!first) first = ending;
            cr_assert_str_eq(ending, first);
        }
    }
}

Test(games, breakout_does_not_fall_into_an_endless_rally) {
    // A round takes the robot a minute or so, and this is nearly half an hour.
    cr_assert_geq(figure(output_of("breakout --headless --frames 100000"), "round "), 18);
}

Test(games, breakout_ends_after_three_lives_and_starts_again) {
    // With the paddle sent to the other wall after each launch, no ball is returned for long.
#define LOSE "move=1 60 launch move=-1 600 "
    write_recording("breakout", "menu_choose " LOSE LOSE LOSE);
    const char *over = output_of("breakout --headless --replay script.txt");
    cr_assert(figure(over, "lives ") == 0 && figure(over, "score ") > 0 &&
              figure(over, "bricks ") < 40);
    write_recording("breakout", "menu_choose " LOSE LOSE LOSE "menu_choose 1");
    assert_contains(output_of("breakout --headless --replay script.txt"),
                    "score 0\nlives 3\nround 1\nbricks 40\n");
}

Test(games, a_saved_breakout_goes_on_as_it_would_have) {
    const char *command = "breakout --headless --replay script.txt --save saved";
    write_recording("breakout", "menu_choose launch 80 pause 500 menu_down menu_choose");
    const char *when_saved = standing(command);
    cr_assert_lt(figure(when_saved, "bricks "), 40);
    write_recording("breakout", "menu_choose 500");
    cr_assert_str_eq(standing(command), when_saved);

    write_recording("breakout", "menu_choose pause 300 launch 300");
    const char *resumed = standing(command);
    write_recording("breakout", "menu_choose launch 80 pause pause 300 launch 300");
    cr_assert_str_eq(standing("breakout --headless --replay script.txt"), resumed);
    cr_assert_str_neq(resumed, when_saved);

    write_recording("breakout", "menu_choose menu_choose 1");
    CommandResult cut = run_command("truncate -s 500 saved && %s", command);
    cr_assert(cut.status == 0 && figure(cut.out, "bricks ") == 40);
    assert_contains(cut.err, "warning: saved");
}

Test(games, an_idle_player_loses_at_pong_until_the_computer_takes_over) {
    write_recording("pong", "menu_choose 9000");
    const char *idle = output_of("pong --headless --replay script.txt");
    cr_assert(figure(idle, "-") == 7 && figure(idle, "score ") < 7);
    write_recording("pong", "menu_choose swap_left swap_right 9000");
    const char *swapped = output_of("pong --headless --replay script.txt");
    cr_assert(figure(swapped, "score ") == 7 && figure(swapped, "-") < 7);
}

Test(games, levels_are_scene_files) {
    output_of("bough info " SOURCE_DIR "/apps/games/pong/pong.yaml && "
              "bough convert " SOURCE_DIR "/apps/games/breakout/breakout.yaml level.bough");
    cr_assert_eq(figure(output_of("breakout --headless --frames 1 --level level.bough"), "bricks "),
                 40);
    output_of(
        "sed 's/half_width: 1.6}]/&, delayed: [{type: DelayedCommand, seconds: 2}]/' " SOURCE_DIR
        "/apps/games/breakout/breakout.yaml > fickle.yaml");
    cr_assert_gt(
        figure(output_of("breakout --headless --frames 900 --level fickle.yaml"), "bricks "), 35);
    scratch_text("empty.yaml", "{bough: 1, root: {type: Node}}");
    CommandResult result = run_command("breakout --headless --level empty.yaml");
    cr_assert(result.status == 1 && !*result.out);
    assert_contains(result.err, "empty.yaml: a level needs one node with a Paddle");
}

Test(games, a_wrong_call_is_explained) {
    cr_assert_eq(run_command("pong --frames none").status, 2);
    cr_assert_eq(run_command("breakout --levle x").status, 2);
    assert_contains(run_command("breakout --levle x").err, "did you mean --level?");
    static const char *const wrong[] = {"pong stray", "breakout --level", "stress --most=0",
                                        "stress --budget 1.5"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(wrong); i++)
        cr_assert_eq(run_command("%s", wrong[i]).status, 2, "%s", wrong[i]);
    assert_contains(output_of("stress --help"), "--budget");
    assert_contains(run_command("pong").err, "plugin 'window' did not start");
    write_recording("pong", "1");
    assert_contains(run_command("breakout --headless --replay script.txt").err,
                    "of pong, not of breakout");
}

Test(games, stress_reports_a_count) {
    cr_assert_eq(figure(output_of("stress --headless --most 300 --budget 60000000"), ""), 300);
    assert_contains(output_of("stress --headless --budget 1"), "broke it");
}

Test(games, a_game_played_in_a_window_replays_headless) {
    start_display();
    CommandResult played =
        run_command(play_script, "breakout", "Breakout",
                    "tap Return menu_choose; xdotool mousemove 300 200; tap space launch; "
                    "tap Right move; frames 10; tap Escape pause");
    cr_assert_eq(played.status, 0, "%s", played.err);
    cr_assert_str_eq(output_of("breakout --headless --replay run.txt"), played.out);
    assert_contains(file_contents(scratch_path("config/breakout/settings.cfg"), NULL),
                    "bind.launch = space");

    remove(scratch_path("run.txt"));
    played = run_command(play_script, "pong", "Pong",
                         "tap Return menu_choose; tap w left; tap 1 swap_left; frames 10");
    cr_assert_eq(played.status, 0, "%s", played.err);
    cr_assert_str_eq(output_of("pong --headless --replay run.txt"), played.out);
}
