#include "games.h"

TestSuite(crypt, .init = isolate, .timeout = 600);

#define DATA SOURCE_DIR "/apps/games/crypt/data"

static const char *after_frames(const char *output) {
    return strchr(output, '\n');
}

Test(crypt, plays_itself_to_a_win_in_the_same_way_at_any_frame_rate) {
    const char *won = output_of("crypt --headless --frames 36000");
    assert_contains(won, "\nwon\n");
    assert_contains(won, " of 20\nkey yes\n");
    static const int rates[] = {13, 75};
    for (size_t i = 0; i < BOUGH_COUNT_OF(rates); i++) {
        CommandResult run = run_command("crypt --headless --frames 36000 --fps %d", rates[i]);
        cr_assert_str_eq(after_frames(run.out), after_frames(won), "%d: %s", rates[i], run.err);
    }
}

Test(crypt, its_level_is_instances_and_its_paths_are_fresh) {
    const char *findings = run_command("bough check " DATA "/level.yaml 2>&1").out;
    cr_assert(!strstr(findings, "baked"), "%s", findings);
    cr_assert_neq(run_command("grep -q 'type: Mesh' " DATA "/level.yaml").status, 0);
}

// A yard of 3 by 3 floors, with the hero at the origin facing -z, and these pieces.
static void write_level(const char *pieces) {
    output_of("cp -r " DATA "/kit " DATA "/images .");
    FILE *file = fopen(scratch_path("yard.yaml"), "w");
    fputs("bough: 1\nroot:\n  type: Node\n  children:\n"
          "    - {type: Instance, source: kit/hero.yaml}\n",
          file);
    for (int i = 0; i < 9; i++)
        fprintf(file, "    - {type: Instance, source: kit/floor.yaml, translation: [%d, 0, %d]}\n",
                i % 3 * 4 - 4, i / 3 * 4 - 4);
    char name[16];
    for (int x, z, used; sscanf(pieces, "%15s %d %d%n", name, &x, &z, &used) == 3; pieces += used)
        fprintf(file, "    - {type: Instance, source: kit/%s.yaml, translation: [%d, 0, %d]}\n",
                name, x, z);
    fclose(file);
    output_of("bough convert yard.yaml yard.yaml --bake-paths");
}

static const char *played(const char *script) {
    write_recording("crypt", script);
    return standing("crypt --headless --replay script.txt --level yard.yaml --save saved");
}

#define START "1 menu_choose 1 "

Test(crypt, a_skeleton_kills_an_idle_hero_and_falls_to_three_slashes) {
    write_level("skeleton 0 -2");
    assert_contains(played(START "900"), "\nlost\n");
    assert_contains(played(START "slash 50 slash 50"), "slain 0 of 1");
    assert_contains(played(START "slash 50 slash 50 slash 50"), "slain 1 of 1");
}

Test(crypt, a_lurker_wakes_for_the_key_and_comes_round_a_wall) {
    write_level("lurker 0 5 wall 0 3 key 0 -2");
    assert_contains(played(START "300"), "health 6\nslain 0 of 1\nkey no");
    const char *later = played(START "ahead=1 25 ahead=0 300");
    assert_contains(later, "key yes");
    cr_assert_lt(figure(later, "health "), 6);
}

Test(crypt, the_door_opens_only_to_the_key) {
    write_level("door 0 -2 key 0 2");
    assert_contains(played(START "ahead=1 200"), "\nplaying\n");
    assert_contains(played(START "ahead=-1 25 ahead=1 200"), "\nwon\n");
}

Test(crypt, a_saved_game_goes_on_as_it_would_have) {
    write_level("skeleton 0 -2 skeleton 4 4 warden -5 -5");
#define FIGHT START "slash 50 slash 50 slash 50 roll 10 pause "
#define REST "70 slash 30 slash 30 slash 30 sideways=1 20 sideways=0 slash 200"
    const char *unsaved = played(FIGHT "pause " REST);
    const char *when_saved = played(FIGHT "menu_down menu_choose");
    assert_contains(when_saved, "slain 1 of 3");
    cr_assert_str_eq(played(START "500"), when_saved);
    cr_assert_str_eq(played(START "pause " REST), unsaved);
    cr_assert_lt(figure(unsaved, "health "), figure(when_saved, "health "));

    write_recording("crypt", START START "1");
    CommandResult cut = run_command("truncate -s 500 saved && crypt --headless --replay script.txt "
                                    "--level yard.yaml --save saved");
    cr_assert(cut.status == 0 && figure(cut.out, "slain ") == 0);
    assert_contains(cut.err, "warning: saved");
}

Test(crypt, a_game_saved_half_way_is_small_and_can_be_won) {
    const char *half = output_of("crypt --headless --frames 1800 --record half.txt");
    output_of("printf '%s\\nframe 16667\\n' 'press pause' 'release pause' 'press menu_down' "
              "'release menu_down' 'press menu_choose' >> half.txt && "
              "crypt --headless --replay half.txt --save saved");
    cr_assert_lt(figure(output_of("wc -c < saved"), ""), 200000);
    const char *resumed = output_of("crypt --headless --frames 36000 --save saved");
    assert_contains(resumed, "\nwon\n");
    cr_assert_lt(figure(resumed, "frames "),
                 60 * (figure(resumed, "seconds ") - figure(half, "seconds ") + 5));
}

Test(crypt, a_level_that_cannot_be_played_is_explained) {
    scratch_text("empty.yaml", "{bough: 1, root: {type: Node}}");
    CommandResult result = run_command("crypt --headless --level empty.yaml");
    cr_assert(result.status == 1 && !*result.out);
    assert_contains(result.err, "empty.yaml: a level needs one Hero");
}

Test(crypt, a_game_played_in_a_window_replays_headless) {
    write_level("skeleton 0 -2");
    start_display();
    CommandResult run =
        run_command(play_script, "crypt --level yard.yaml", "Crypt",
                    "tap Return menu_choose; tap space slash; tap w ahead; tap Escape pause");
    cr_assert_eq(run.status, 0, "%s", run.err);
    cr_assert_str_eq(output_of("crypt --level yard.yaml --headless --replay run.txt"), run.out);
}
