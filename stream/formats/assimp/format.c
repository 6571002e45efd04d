// The formats that are read through Assimp, and how each is known.
#include "script_internal.h"

#include "../../../object/containers/little_endian_internal.h"
#include "../../../object/platform/search_internal.h"
#include "../../../object/text/string_internal.h"

#include <stdio.h>
#include <string.h>

static const char *const suffixes[] = {"obj", "dae", "3ds", "x",   "md5mesh", "md5anim", "ms3d",
                                       "ase", "b3d", "lwo", "mdl", "smd",     "ac",      "ply",
                                       "stl", "off", "dxf", "bvh", NULL};

enum {
    HEAD_SIZE = 4096
};

static bool head_has(const uint8_t *bytes, size_t size, const char *text) {
    return bough_find_bytes(bytes, size < HEAD_SIZE ? size : HEAD_SIZE, text, strlen(text));
}

// The suffix that suits the content, or NULL.
static const char *suffix_by_content(const uint8_t *bytes, size_t size) {
    static const char *const starts[][2] = {
        {"xof ", "x"}, {"MS3D000000", "ms3d"}, {"ply\n", "ply"}, {"ply\r\n", "ply"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(starts); i++)
        if (size >= strlen(starts[i][0]) && memcmp(bytes, starts[i][0], strlen(starts[i][0])) == 0)
            return starts[i][1];
    if (size > 8 && memcmp(bytes, "MM", 2) == 0 && bough_le32(bytes + 2) == size) return "3ds";
    if (head_has(bytes, size, "<COLLADA")) return "dae";
    if (head_has(bytes, size, "MD5Version"))
        return head_has(bytes, size, "numFrames") ? "md5anim" : "md5mesh";
    return NULL;
}

static bool looks_like_obj(const uint8_t *bytes, size_t size) {
    return head_has(bytes, size, "\nv ") && bough_find_bytes(bytes, size, "\nf ", 3);
}

static bool recognise(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    return suffix_by_content(bytes, size) || looks_like_obj(bytes, size);
}

#ifdef BOUGH_ASSIMP_LIBRARY

static bool is_listed(const char *suffix) {
    for (const char *const *each = suffixes; suffix && *each; each++)
        if (bough_casecmp(*each, suffix + (*suffix == '.')) == 0) return true;
    return false;
}

// The file's own name, if Assimp can tell the format from that.
static void choose_name(const BoughAssimpJob *job, char *name, size_t size) {
    const BoughReadContext *context = job->context;
    const char *own = context->path ? bough_path_name(context->path) : "model";
    const char *suffix = suffix_by_content(job->bytes, job->size),
               *asked = context->options->format;
    if (!suffix && is_listed(asked)) suffix = asked + (*asked == '.');
    if (!suffix && !is_listed(bough_path_suffix(own)) && looks_like_obj(job->bytes, job->size))
        suffix = "obj";
    if (suffix && bough_casecmp(suffix, bough_path_suffix(own)) != 0)
        snprintf(name, size, "%.255s.%s", own, suffix);
    else
        snprintf(name, size, "%.255s", own);
}

static void *read_with_assimp(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    char name[300];
    BoughAssimpJob job = {context, name, bytes, size};
    choose_name(&job, name, sizeof name);
    if (!bough_assimp_open(context->error)) return NULL;
    BoughScript script = {.limit = context->options->limits.max_bytes};
    bool ok;
    if (context->options->isolate_assimp) {
        ok = bough_assimp_isolate(&job, &script, bough_assimp_import);
    } else {
        bough_assimp_import(&job, &script);
        ok = !script.failure || bough_fail_memory(context->error);
    }
    void *scene = ok ? bough_script_play(&script, context) : NULL;
    bough_free(script.bytes.items);
    return scene;
}

#else

static void *read_with_assimp(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    (void)bytes, (void)size;
    bough_fail(context->error, BOUGH_ERROR_UNSUPPORTED,
               "this format is read through Assimp, and Bough was built without it");
    return NULL;
}

#endif

BOUGH_DEFINE_FORMAT(assimp, .suffixes = suffixes, .certainty = BOUGH_AS_LAST_RESORT,
                    .recognise = recognise, .read = read_with_assimp);
