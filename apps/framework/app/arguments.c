// What a game takes from the way it was started.
#include "app.h"

#include "../../../object/memory.h"
#include "../../../object/platform/folders_internal.h"
#include "../../../object/platform/path_internal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool read_frames(const char *text, uint64_t *frames, BoughError *error) {
    char *end;
    errno = 0;
    *frames = strtoull(text, &end, 10);
    return (*text >= '0' && *text <= '9' && !*end && !errno && *frames) ||
           bough_fail(error, BOUGH_ERROR_ARGUMENT, "--frames takes a whole number from 1, not '%s'",
                      text);
}

// How many words the option at `words` takes up: 0 if it is not ours, and -1 on failure.
static int read_option(BoughAppOptions *options, char **words, int count, BoughError *error) {
    const char *frames = NULL;
    const struct {
        const char *name, **value;
    } known[] = {{"--frames", &frames},
                 {"--record", &options->record},
                 {"--replay", &options->replay},
                 {"--settings", &options->settings}};
    if (strcmp(words[0], "--headless") == 0) {
        options->headless = true;
        return 1;
    }
    size_t length = strcspn(words[0], "=");
    for (size_t i = 0; i < BOUGH_COUNT_OF(known); i++) {
        if (strlen(known[i].name) != length || strncmp(known[i].name, words[0], length) != 0)
            continue;
        int used = words[0][length] ? 1 : 2;
        if (used > count) {
            bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s needs a value", known[i].name);
            return -1;
        }
        *known[i].value = used == 1 ? words[0] + length + 1 : words[1];
        return !frames || read_frames(frames, &options->frames, error) ? used : -1;
    }
    return 0;
}

bool bough_app_read_arguments(BoughAppOptions *options, int *argc, char **argv, BoughError *error) {
    BoughAppOptions tried = *options;
    for (int i = 1, used; i < *argc; i += used ? used : 1)
        if ((used = read_option(&tried, argv + i, *argc - i, error)) < 0) return false;
    if (tried.record && tried.replay)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "give --record or --replay, not both");
    int kept = *argc > 0;
    for (int i = 1, used; i < *argc; i += used ? used : 1)
        if (!(used = read_option(options, argv + i, *argc - i, NULL))) argv[kept++] = argv[i];
    if (kept < *argc) argv[kept] = NULL;
    *argc = kept;
    return true;
}

char *bough_program_path(const char *relative, BoughError *error) {
    char *folder = bough_program_folder(error);
    if (!folder) return NULL;
    char *path = bough_path_join(folder, relative + strspn(relative, "/"));
    if (!path) bough_fail_memory(error);
    bough_free(folder);
    return path;
}
