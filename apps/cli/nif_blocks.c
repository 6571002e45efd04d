#include "nif_blocks.h"

#include <string.h>
#include <strings.h>

static TextList replacements;
static const char *pairs[2 * MOST_REPEATS + 1];
static size_t counts[MOST_REPEATS];

const Option replacing_options[] = {{"--replace-texture", "OLD=NEW", OPTION_TEXTS, &replacements,
                                     "In a NIF's paths: a file, or a folder/ at the start"},
                                    {0}};

bool replaces_textures(void) {
    return replacements.count;
}

int start_replacing(void) {
    for (size_t i = 0; i < replacements.count; i++) {
        char *sign = strchr(replacements.items[i], '=');
        if (!sign || sign == replacements.items[i])
            return report_wrong_call("--replace-texture takes OLD=NEW, not '%s'",
                                     replacements.items[i]);
        bool is_folder = strchr("/\\", sign[-1]);
        if (is_folder ? sign[1] && !strchr("/\\", sign[strlen(sign) - 1]) : !sign[1])
            return report_wrong_call("in '%s', NEW must be %s", replacements.items[i],
                                     is_folder ? "a folder too, and end in a slash" : "a path");
        *sign = '\0'; // the word is the program's own argument
        pairs[2 * i] = replacements.items[i];
        pairs[2 * i + 1] = sign + 1;
    }
    return EXIT_OK;
}

int finish_replacing(int status) {
    for (size_t i = 0; i < replacements.count && status == EXIT_OK; i++)
        if (!counts[i])
            report_warning("no texture's path matches '%s', so it was not replaced", pairs[2 * i]);
    return status;
}

static bool nif_bytes(void *scene, const char *path, const char *option, BoughBytes *bytes,
                      BoughError *error) {
    const BoughUserData *format = bough_user_data_find(scene, "source_format");
    bool is_nif = format && format->text && !strncmp(format->text, "NIF", 3);
    BoughSaveOptions as_nif = {.format = "nif"};
    bytes->data = is_nif ? bough_save_memory(scene, &bytes->size, &as_nif, error) : NULL;
    if (!is_nif) bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s is for NIF and KF files", option);
    return bytes->data || bough_error_in_file(error, path);
}

// A first load gets the bytes, from an archive or from text too. What it misses may be about to go.
void *load_replacing(const char *path, BoughLoadOptions options, BoughError *error) {
    if (!replacements.count) return load_with_progress(path, options, error);
    BoughLoadOptions quietly = options;
    quietly.warn = ignore_warning;
    void *loaded = load_with_progress(path, quietly, error);
    if (!loaded) return NULL;
    BoughBytes bytes = {0};
    bool ok = nif_bytes(loaded, path, "--replace-texture", &bytes, error) &&
              (bough_nif_replace_textures(&bytes, pairs, options.encoding, counts, error) ||
               bough_error_in_file(error, path));
    bough_release(loaded);
    options.path = path;
    options.form = NULL;
    loaded = ok ? bough_load_memory(bytes.data, bytes.size, &options, error) : NULL;
    bough_free(bytes.data);
    return loaded;
}

bool is_nif_again(const char *path, const char *format) {
    size_t size;
    char *bytes = bough_read_file(path, &size, NULL);
    const char *present = bytes ? bough_identify(bytes, size, path) : NULL;
    bough_free(bytes);
    return present && !strncmp(present, "nif", 3) &&
           !strcasecmp(present, strcasecmp(format, "kf") ? format : "nif");
}

ptrdiff_t compare_blocks(void *first, void *second, char *const paths[2],
                         const BoughCompareOptions *options, BoughError *error) {
    BoughBytes a = {0}, b = {0};
    ptrdiff_t count = nif_bytes(first, paths[0], "--blocks", &a, error) &&
                              nif_bytes(second, paths[1], "--blocks", &b, error)
                          ? bough_nif_compare(a, b, options, error)
                          : -1;
    bough_free(a.data);
    bough_free(b.data);
    return count;
}
