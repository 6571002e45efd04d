// Recordings: a first line "bough-replay 1 GAME", and then a change on each line.
#include "input_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../../../object/platform/disk_internal.h"
#include "../settings/plain_text_internal.h"

#include <math.h>
#include <string.h>

#define MAGIC "bough-replay"
#define VERSION "1"

enum {
    MOST_ACTIONS = 1024
};

static const struct {
    const char *word;
    size_t numbers;
    double least, greatest;
} kinds[] = {
    [BOUGH_CHANGE_PRESS] = {"press", 0, 0, 0},
    [BOUGH_CHANGE_RELEASE] = {"release", 0, 0, 0},
    [BOUGH_CHANGE_VALUE] = {"value", 1, -1, 1},
    [BOUGH_CHANGE_MOTION] = {"motion", 1, -1e12, 1e12},
    [BOUGH_CHANGE_POINTER] = {"pointer", 2, -1e12, 1e12},
    [BOUGH_CHANGE_AREA] = {"area", 2, 0, 1e12},
    [BOUGH_CHANGE_SCALE] = {"scale", 1, 0, 1000},
    [BOUGH_CHANGE_FRAME] = {"frame", 1, 0, 1e15},
};

void bough_input_write_change(BoughInput *input, BoughChange change) {
    char digits[BOUGH_NUMBER_SIZE];
    fputs(kinds[change.kind].word, input->recording);
    if (change.kind <= BOUGH_CHANGE_MOTION)
        fprintf(input->recording, " %s", input->actions.items[change.action].name);
    for (size_t i = 0; i < kinds[change.kind].numbers; i++)
        fprintf(
            input->recording, " %s",
            bough_plain_format(digits, i ? change.y : change.x, change.kind < BOUGH_CHANGE_SCALE));
    fputc('\n', input->recording);
}

static bool fail_to_write(const char *path, BoughError *error) {
    return bough_fail_system(error, "cannot write the recording", path);
}

static bool may_start(const BoughInput *input, const char *game, BoughError *error) {
    if (input->recording || input->replaying)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a recording or replay has already begun");
    return bough_plain_check_name(game, "a game", error);
}

bool bough_input_record(BoughInput *input, const char *path, const char *game, BoughError *error) {
    if (!may_start(input, game, error)) return false;
    char *copy = bough_copy_text(path);
    if (!copy) return bough_fail_memory(error);
    // Written as it goes, since the run that ends in a crash is the one most wanted again.
    input->recording = bough_disk_create_stream(path);
    if (!input->recording) {
        fail_to_write(path, error);
        bough_free(copy);
        return false;
    }
    input->recording_path = copy;
    fprintf(input->recording, MAGIC " " VERSION " %s\n", game);
    return true;
}

static bool parse_heading(char *line, const char *game, BoughError *error) {
    const char *words[3] = {0};
    for (size_t i = 0; i < 3 && line; i++) words[i] = bough_plain_word(&line);
    if (!words[2] || strcmp(words[0], MAGIC) != 0)
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "this is not a recording, which starts with '" MAGIC " " VERSION " %s'",
                          game);
    if (strcmp(words[1], VERSION) != 0)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "the recording is of version %s, and this program reads " VERSION,
                          words[1]);
    if (strcmp(words[2], game) != 0)
        return bough_fail(error, BOUGH_ERROR_INVALID, "this is a recording of %s, not of %s",
                          words[2], game);
    return true;
}

static bool parse_numbers(BoughChange *change, char *line, BoughError *error) {
    const char *name = kinds[change->kind].word;
    double least = kinds[change->kind].least, greatest = kinds[change->kind].greatest;
    for (size_t i = 0; i < kinds[change->kind].numbers; i++) {
        const char *word = bough_plain_word(&line);
        double *number = i ? &change->y : &change->x;
        if (!word || !bough_plain_parse(word, number) || *number < least || *number > greatest)
            return bough_fail(error, BOUGH_ERROR_INVALID,
                              "%s needs a number from %.0f to %.0f, not '%s'", name, least,
                              greatest, word ? word : "");
    }
    const char *extra = bough_plain_word(&line);
    return !extra || bough_fail(error, BOUGH_ERROR_INVALID, "'%s' is one word too many", extra);
}

static bool parse_change(BoughInput *input, char *line, BoughError *error) {
    const char *word = bough_plain_word(&line);
    if (!word || *word == '#') return true;
    size_t kind = 0;
    while (kind < BOUGH_COUNT_OF(kinds) && strcmp(kinds[kind].word, word) != 0) kind++;
    if (kind == BOUGH_COUNT_OF(kinds))
        return bough_fail(error, BOUGH_ERROR_INVALID, "a recording has no such line as '%s'", word);
    BoughChange change = {.kind = (BoughChangeKind)kind};
    if (change.kind <= BOUGH_CHANGE_MOTION &&
        !bough_input_action(input, bough_plain_word(&line), &change.action, error))
        return false;
    if (change.action >= MOST_ACTIONS)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "a recording may name %d actions",
                          MOST_ACTIONS);
    return parse_numbers(&change, line, error) &&
           (BOUGH_PUSH(input->replay, change) || bough_fail_memory(error));
}

bool bough_input_replay(BoughInput *input, const char *path, const char *game, BoughError *error) {
    char *text = may_start(input, game, error) ? bough_plain_read(path, error) : NULL;
    if (!text) return false;
    char *rest = text;
    size_t number = 1, former_actions = input->actions.count;
    bool ok = parse_heading(bough_plain_line(&rest), game, error);
    for (char *line; ok && (line = bough_plain_line(&rest)); number++)
        ok = parse_change(input, line, error);
    bough_free(text);
    input->replaying = ok;
    while (input->replay.count &&
           !(ok && input->replay.items[input->replay.count - 1].kind == BOUGH_CHANGE_FRAME))
        input->replay.count--;
    if (ok) return true;
    while (input->actions.count > former_actions)
        bough_free(input->actions.items[--input->actions.count].name);
    bough_error_at_line(error, number, 0);
    return bough_error_in_file(error, path);
}

bool bough_input_replay_ended(const BoughInput *input) {
    return input->replaying && input->replayed == input->replay.count;
}

static uint64_t replay_frame(BoughInput *input) {
    while (!bough_input_replay_ended(input)) {
        BoughChange change = input->replay.items[input->replayed++];
        if (change.kind == BOUGH_CHANGE_FRAME) return (uint64_t)change.x;
        bough_input_change(input, change);
    }
    return 0;
}

bool bough_input_frame(BoughInput *input, uint64_t *frame_us, double *scale, BoughError *error) {
    if (input->replaying) {
        *frame_us = replay_frame(input);
        *scale = input->scale;
    }
    if (!input->recording) return true;
    double allowed = fmin(fmax(*scale, 0), kinds[BOUGH_CHANGE_SCALE].greatest);
    if (allowed != input->scale)
        bough_input_change(input, (BoughChange){BOUGH_CHANGE_SCALE, 0, allowed, 0});
    bough_input_change(input, (BoughChange){BOUGH_CHANGE_FRAME, 0, (double)*frame_us, 0});
    return fflush(input->recording) == 0 || fail_to_write(input->recording_path, error);
}
