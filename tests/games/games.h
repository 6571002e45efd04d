// Running the games, by recordings or in a window.
#pragma once

#include "tests/support/display.h"
#include "tests/support/support.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline void isolate(void) {
    setenv("XDG_CONFIG_HOME", scratch_path("config"), 1);
    setenv("ALSOFT_DRIVERS", "null", 1);
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
}

static inline const char *output_of(const char *command) {
    CommandResult result = run_command("%s", command);
    cr_assert_eq(result.status, 0, "%s: %s", command, result.err);
    return result.out;
}

static inline long figure(const char *output, const char *name) {
    assert_contains(output, name);
    return strtol(strstr(output, name) + strlen(name), NULL, 10);
}

// Writes a recording from a script of actions to tap, ACTION=VALUE and numbers of frames, each of
// one step.
static inline void write_recording(const char *game, const char *script) {
    FILE *file = fopen(scratch_path("script.txt"), "w");
    fprintf(file, "bough-replay 1 %s\n", game);
    char word[32];
    for (int used; sscanf(script, "%31s%n", word, &used) == 1; script += used) {
        long frames = strtol(word, NULL, 10);
        const char *value = strchr(word, '=');
        if (value)
            fprintf(file, "value %.*s %s\n", (int)(value - word), word, value + 1);
        else if (!frames)
            fprintf(file, "press %s\nrelease %s\n", word, word);
        for (long i = 0; i < (frames ? frames : 1); i++) fputs("frame 16667\n", file);
    }
    fclose(file);
}

// What a run prints between its count of frames and its hash.
static inline const char *standing(const char *command) {
    char *text = strchr((char *)output_of(command), '\n');
    *strstr(text, "hash") = '\0';
    return text;
}

// `tap KEY ACTION` presses a key and waits until the game has recorded it and gone on.
static const char play_script[] =
    "frames() { n=$(grep -c ^frame run.txt); "
    "  until [ $(grep -c ^frame run.txt) -ge $((n + $1)) ]; do kill -0 $game || exit 1; sleep "
    "0.05; done; }\n"
    "tap() { xdotool key $1; until grep -q \"^press $2\" run.txt; do frames 1; done; frames 4; }\n"
    "touch run.txt; %s --record run.txt & game=$!\n"
    "frames 1; xdotool search --sync --name ^%s windowsize 480 270 windowfocus --sync; frames 2\n"
    "%s\n"
    "xdotool key grave type quit; xdotool key Return; wait $game";
