#include "advice.h"

#include <stdio.h>
#include <string.h>

// The first that matches is used.
static const struct {
    const char *library, *program;
} phrases[] = {
#ifdef __EMSCRIPTEN__
    {"name its place with `texture_folders` or `archives`", "drop it on this page"},
    {"name its folder with `texture_folders`", "drop it on this page"},
#endif
    {"raise it with `limits.max_bytes`", "raise it with --max-bytes"},
    {"raise it with `limits.max_objects`", "raise it with --max-objects"},
    {"raise it with `limits.max_nesting`", "raise it with --max-nesting"},
    {"raise it with `assimp_seconds`", "raise it with --assimp-seconds"},
    {"allow that with `allow_outside_data`", "allow that with --allow-outside-data"},
    {"name another `destination`", "name another file, or give --force"},
    {"place with `texture_folders` or `archives`", "place with --textures DIR or --archive FILE"},
    {"folder with `texture_folders`", "folder with --textures DIR"},
    {"path with `bough_load_archived`", "path with --archive; `bough info` lists them"},
};

char *with_flags(char *out, size_t size, const char *message) {
    for (size_t i = 0; i < sizeof phrases / sizeof *phrases; i++) {
        const char *found = strstr(message, phrases[i].library);
        if (!found) continue;
        snprintf(out, size, "%.*s%s%s", (int)(found - message), message, phrases[i].program,
                 found + strlen(phrases[i].library));
        return out;
    }
    snprintf(out, size, "%s", message);
    return out;
}
