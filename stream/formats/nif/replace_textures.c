// Replaces the paths of textures in a file's blocks.
#include "../../../object/text/string_internal.h"
#include "../../encoding_internal.h"
#include "edit_internal.h"
#include "nif.h"

#include <stdio.h>

typedef struct Replacer {
    NifFile file;
    const char *const *pairs;
    const char *encoding;
    size_t *counts;
} Replacer;

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

// Where `old` is in the path, or NULL.
static const char *find_part(const char *path, const char *old) {
    size_t length = strlen(path), own = strlen(old);
    if (!own || own > length) return NULL;
    const char *part = is_slash(old[own - 1]) ? path : path + length - own;
    for (size_t i = 0; i < own; i++)
        if (is_slash(old[i]) ? !is_slash(part[i])
                             : bough_fold_case(old[i]) != bough_fold_case(part[i]))
            return NULL;
    return part == path || is_slash(*part) || is_slash(part[-1]) ? part : NULL;
}

// The games look a path up in their archives by its backslashes. To be freed.
static char *splice(const char *path, const char *part, const char *old, const char *new) {
    size_t before = (size_t)(part - path), size = strlen(path) + strlen(new) + 1;
    char *result = bough_allocate(size, 1);
    if (!result) return NULL;
    snprintf(result, size, "%.*s%s%s", (int)before, path, new, part + strlen(old));
    for (size_t i = before; i < before + strlen(new); i++)
        if (result[i] == '/') result[i] = '\\';
    return result;
}

static void put_path(Replacer *replacer, NifRecord *record, const char *field, const char *path) {
    NifFile *file = &replacer->file;
    char *encoded = path ? bough_encode_text(path, replacer->encoding, file->error) : NULL;
    if (nif_edited(file, (path || bough_fail_memory(file->error)) && encoded))
        bough_nif_put_text(file, record, field, encoded);
    bough_free(encoded);
}

static void replace_in(Replacer *replacer, NifRecord *record, const char *field) {
    NifFile *file = &replacer->file;
    const NifValue *value = bough_nif_value(record, field);
    if (!value->count || file->failed) return;
    const char *stored = bough_nif_copy_text(file, value->bytes, value->count);
    char *path = stored ? bough_decode_text(stored, replacer->encoding, file->error) : NULL;
    if (!nif_edited(file, path) || !path) return;
    for (const char *const *pair = replacer->pairs; pair[0] && pair[1]; pair += 2) {
        const char *part = find_part(path, pair[0]);
        if (!part) continue;
        char *changed = splice(path, part, pair[0], pair[1]);
        put_path(replacer, record, field, changed);
        bough_free(changed);
        replacer->counts[(pair - replacer->pairs) / 2]++;
        break;
    }
    bough_free(path);
}

static void replace_in_block(Replacer *replacer, NifBlock *block) {
    NifRecord *record = &block->record;
    // A texture that has its pixels with it only remembers where they came from.
    if (!nif_has(record, "external") || nif_uint(record, "external"))
        replace_in(replacer, record, "file");
    replace_in(replacer, record, "palette_file");
    const NifValue *slots = bough_nif_value(record, "strings");
    for (size_t i = 0; nif_is(block, "BSShaderTextureSet") && i < slots->count; i++)
        replace_in(replacer, &slots->records[i], "string");
}

bool bough_nif_replace_textures(BoughBytes *file, const char *const *pairs, const char *encoding,
                                size_t *counts, BoughError *error) {
    Replacer replacer = {.pairs = pairs, .encoding = encoding};
    size_t count = 0;
    while (pairs[2 * count] && pairs[2 * count + 1]) count++;
    if (bough_nif_reopen(&replacer.file, file->data, file->size, error))
        replacer.counts = bough_nif_allocate(&replacer.file, count, sizeof *counts);
    nif_edited(&replacer.file, replacer.counts);
    for (size_t i = 0; replacer.counts && i < replacer.file.block_count; i++)
        replace_in_block(&replacer, &replacer.file.blocks[i]);
    BoughBytes written;
    bool ok = bough_nif_write(&replacer.file, &written);
    for (size_t i = 0; ok && counts && replacer.counts && i < count; i++)
        counts[i] += replacer.counts[i];
    bough_nif_free(&replacer.file);
    if (!ok) return false;
    bough_free(file->data);
    *file = written;
    return true;
}
