#include "apps/framework/console/console_internal.h"
#include "tests/support/support.h"

#include <bough/bough.h>

#include <stdlib.h>
#include <string.h>

static BoughSettings *settings;
static BoughConsole *console;
static const BoughSetting *volume, *lives, *mode, *name, *music;

static void define_all(void) {
    static const char *const modes[] = {"easy", "hard", "harder", NULL};
    must(volume = bough_settings_define(
             settings,
             &(BoughSetting){.name = "audio.volume", .help = "Loudness", .initial = "1", .max = 1},
             &error));
    must(lives = bough_settings_define(
             settings, &(BoughSetting){.name = "lives", .kind = BOUGH_SETTING_INT, .initial = "3"},
             &error));
    must(mode = bough_settings_define(
             settings,
             &(BoughSetting){.name = "mode", .kind = BOUGH_SETTING_CHOICE, .choices = modes},
             &error));
    must(name = bough_settings_define(
             settings, &(BoughSetting){.name = "name", .kind = BOUGH_SETTING_TEXT}, &error));
    must(music = bough_settings_define(
             settings, &(BoughSetting){.name = "audio.music", .kind = BOUGH_SETTING_BOOL}, &error));
}

static void start(void) {
    settings = bough_settings_new();
    console = bough_console_new(settings);
    bough_set_log_sink(bough_console_log, console);
}

static void finish(void) {
    bough_set_log_sink(NULL, NULL);
    bough_console_free(console);
    bough_settings_free(settings);
}

static const char *console_line(size_t age) {
    static char line[512];
    return bough_console_line(console, age, line, sizeof line) ? line : "";
}

TestSuite(settings, .init = start, .fini = finish);
TestSuite(console, .init = start, .fini = finish);

Test(settings, values_have_types_and_ranges) {
    define_all();
    must(bough_settings_set(settings, "audio.volume", "0.250", &error));
    must(bough_settings_set(settings, "audio.music", "ON", &error));
    must(bough_settings_set(settings, "mode", "Hard", &error));
    must_fail(bough_settings_set(settings, "audio.volume", "1.5", &error),
              "from 0 to 1, not '1.5'");
    must_fail(bough_settings_set(settings, "audio.volume", "nan", &error), "a number");
    must_fail(bough_settings_set(settings, "lives", "2.5", &error), "a whole number");
    must_fail(bough_settings_set(settings, "mode", "x", &error), "easy, hard or harder");
    must_fail(bough_settings_set(settings, "name", "a\nlives = 9", &error), "one line");
    must_fail(bough_settings_set(settings, "livs", "1", &error), "did you mean 'lives'");
    must_fail(bough_settings_define(settings, &(BoughSetting){.name = "lives"}, &error), "already");
    cr_assert(volume->number == 0.25 && music->number == 1 && mode->number == 1 &&
              lives->number == 3);
    cr_assert_str_eq(music->text, "true");
    must(bough_settings_set(settings, "audio.volume", NULL, &error));
    cr_assert_eq(volume->number, 1);
}

Test(settings, saving_keeps_what_the_user_wrote) {
    const char *path = scratch_text("s.cfg", "\xEF\xBB\xBF# Mine\r\n"
                                             "audio.volume=0.5   # quiet\r\n"
                                             "future = 7\r\n"
                                             "lives = many\r\n"
                                             "nonsense\r\n"
                                             "  MODE\u00A0=\u00A0'hard'");
    must(bough_settings_load(settings, path, &error));
    assert_contains(console_line(0), "s.cfg:5:");
    define_all();
    assert_contains(console_line(0), "s.cfg:4: lives must be a number, not 'many'");
    cr_assert(volume->number == 0.5 && lives->number == 3 && mode->number == 1);
    must(bough_settings_set(settings, "audio.volume", "0.1", &error));
    must(bough_settings_save(settings, path, &error));
    cr_assert_str_eq(file_contents(path, NULL),
                     "# Mine\n"
                     "audio.volume = 0.1   # quiet\n"
                     "future = 7\n"
                     "lives = many\n"
                     "nonsense\n"
                     "  MODE\u00A0=\u00A0'hard'\n"
                     "\n# audio.music: true or false\naudio.music = false\n"
                     "\n# name\nname = \"\"\n");
}

Test(settings, any_line_of_text_comes_back) {
    define_all();
    uint64_t seed = 5;
    for (int round = 0; round < 200; round++) {
        char text[8] = "";
        for (size_t i = random_below(&seed, 8); i-- > 0;)
            text[i] = " \t#\"'=a\\\xE9"[random_below(&seed, 9)];
        must(bough_settings_set(settings, "name", text, &error));
        must(bough_settings_save(settings, scratch_path("s.cfg"), &error));
        must(bough_settings_set(settings, "name", "other", &error));
        must(bough_settings_load(settings, scratch_path("s.cfg"), &error));
        cr_assert_str_eq(name->text, text);
    }
}

Test(settings, live_in_the_config_folder) {
    setenv("XDG_CONFIG_HOME", scratch_path("a/b"), 1);
    char *path = bough_config_path("maze", "s.cfg", NULL);
    cr_assert_str_eq(path, scratch_path("a/b/maze/s.cfg"));
    must(bough_settings_load(settings, path, &error));
    must(bough_settings_save(settings, path, &error));
    bough_free(path);
    unsetenv("XDG_CONFIG_HOME");
    setenv("HOME", scratch_path("home"), 1);
    path = bough_config_path("maze", "s.cfg", NULL);
    cr_assert_str_eq(path, scratch_path("home/.config/maze/s.cfg"));
    bough_free(path);
    must_fail(bough_settings_load(settings, scratch_file("wide", "a\0=\0", 4), &error),
              "not UTF-8");
}

static bool press(BoughButton key) {
    return bough_console_handle(console, &(BoughEvent){.kind = BOUGH_EVENT_PRESS, .button = key});
}

// A tab or a newline presses that key.
static void type(const char *text) {
    for (size_t length; (length = bough_utf8_decode(text, NULL)); text += length) {
        BoughEvent event = {.kind = BOUGH_EVENT_TEXT};
        memcpy(event.text, text, length);
        press(*text == '\t' ? BOUGH_KEY_TAB : *text == '\n' ? BOUGH_KEY_ENTER : *text & 127);
        if (*text != '\t' && *text != '\n') bough_console_handle(console, &event);
    }
}

Test(console, completes_sets_and_recalls) {
    define_all();
    cr_assert(!press('w') && !bough_console_is_open(console));
    type("`au\t");
    cr_assert_str_eq(console->typed, "audio.");
    cr_assert_str_eq(console_line(0), "  audio.volume");
    type("v\t0.5\nset mo\th\t");
    cr_assert_str_eq(console->typed, "set mode hard");
    type("\nname = \"Zoé!");
    press(BOUGH_KEY_LEFT);
    press(BOUGH_KEY_BACKSPACE);
    press(BOUGH_KEY_DELETE);
    type("ë \"\n");
    cr_assert(volume->number == 0.5 && mode->number == 1);
    cr_assert_str_eq(name->text, "Zoë ");
    for (int i = 0; i < 5; i++) press(BOUGH_KEY_UP);
    cr_assert_str_eq(console->typed, "audio.volume 0.5");
    type("x\n");
    assert_contains(console_line(0), "must be a number");
    type("`");
    cr_assert(!press('w'));
}

Test(console, completion_stops_at_a_whole_character) {
    must(bough_settings_define(settings, &(BoughSetting){.name = "café"}, &error));
    must(bough_settings_define(settings, &(BoughSetting){.name = "cafè"}, &error));
    type("`ca\t");
    cr_assert_str_eq(console->typed, "caf");
}

static bool echo(BoughConsole *to, const char *arguments, void *context, BoughError *error) {
    (void)error;
    bough_console_print(to, "%s%s", (const char *)context, arguments);
    return true;
}

Test(console, runs_commands_and_lists_settings) {
    define_all();
    must(bough_console_add(console, &(BoughConsoleCommand){"echo", "Repeat", echo, (void *)"said "},
                           &error));
    must(bough_console_run(console, "  echo a  b\x1B ", &error));
    cr_assert_str_eq(console_line(0), "said a  b\\x1B");
    must_fail(bough_console_run(console, "ecko", &error), "try 'echo'");
    must(bough_console_run(console, "clear", &error));
    must(bough_console_run(console, "list audio", &error));
    assert_contains(console_line(0), "Loudness: from 0 to 1");
    assert_contains(console_line(1), "audio.music = false");
    cr_assert_str_eq(console_line(2), "");
}
