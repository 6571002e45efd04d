#include "../../object/platform/path_internal.h"
#include "json.h"
#include "nif_blocks.h"

#include <stdio.h>
#include <string.h>

static double tolerance;
static bool by_block;

static const Option options[] = {
    {"--tolerance", "X", OPTION_NUMBER, &tolerance, "Let floats differ by this much (0)"},
    {"--blocks", NULL, OPTION_FLAG, &by_block, "Compare two NIF or KF files by block"},
    {0}};

static bool print_difference(void *context, const BoughDifference *difference) {
    (void)context;
    if (as_json)
        print_row(json_pack("{ss ss ss ss}", "path", difference->path, "field", difference->field,
                            "first", difference->first, "second", difference->second),
                  FLOAT_DIGITS);
    else
        printf("%s: %s: %s -> %s\n", difference->path, difference->field, difference->first,
               difference->second);
    return !ferror(stdout);
}

// A lone node is compared as the scene that other commands would make of it.
static void *load_side(const char *path, BoughError *error) {
    BoughLoadOptions how = chosen_load_options();
    if (by_block) how.warn = ignore_warning; // they are about the scene, such as its textures
    void *loaded = load_with_progress(path, how, error);
    bool is_scene =
        bough_is(loaded, BOUGH_TYPE(BoughScene)) || bough_is(loaded, BOUGH_TYPE(BoughNode));
    return is_scene ? finish_scene(loaded, path, error) : loaded;
}

// Whether two files call their sources by one name, as the copies of a project do.
static bool are_named_alike(const char *const sources[2], char **paths) {
    char *names[2];
    for (size_t i = 0; i < 2; i++) {
        char *folder = bough_path_beside(paths[i], ".");
        names[i] = folder && sources[i] ? bough_path_between(folder, sources[i]) : NULL;
        bough_free(folder);
    }
    bool alike = names[0] && names[1] && strcmp(names[0], names[1]) == 0;
    bough_free(names[0]);
    bough_free(names[1]);
    return alike;
}

static BoughObject *next_instance(BoughObject *const *objects, size_t count, size_t *next) {
    while (*next < count)
        if (bough_is(objects[(*next)++], BOUGH_TYPE(BoughInstance))) return objects[*next - 1];
    return NULL;
}

// A source's path is absolute once it is loaded. What it holds is still compared.
static bool match_sources(void *first, void *second, char **paths, BoughError *error) {
    size_t counts[2], next[2] = {0};
    BoughObject **all[] = {bough_list_owned(first, &counts[0], error),
                           bough_list_owned(second, &counts[1], error)};
    bool ok = all[0] && all[1];
    for (BoughObject *a, *b; ok && (a = next_instance(all[0], counts[0], &next[0])) &&
                             (b = next_instance(all[1], counts[1], &next[1]));) {
        const char *sources[] = {bough_get_text(a, "source"), bough_get_text(b, "source")};
        ok = !are_named_alike(sources, paths) || bough_set_text(b, "source", sources[0], error);
    }
    bough_free(all[0]);
    bough_free(all[1]);
    return ok;
}

static int run(char **paths, size_t count) {
    (void)count;
    if (tolerance < 0) return report_wrong_call("--tolerance cannot be negative");
    BoughError error;
    void *first = load_side(paths[0], &error), *second = first ? load_side(paths[1], &error) : NULL;
    ptrdiff_t differences = -1;
    if (second && (by_block || match_sources(first, second, paths, &error))) {
        if (as_json) begin_rows("{\"differences\": [");
        BoughCompareOptions how = {.tolerance = tolerance, .report = print_difference};
        differences = by_block ? compare_blocks(first, second, paths, &how, &error)
                               : bough_compare(first, second, &how, &error);
        if (as_json) puts("]}");
    }
    bough_release(first);
    bough_release(second);
    if (differences < 0) return report_error(&error);
    fflush(stdout);
    if (differences && !as_json)
        fprintf(stderr, "%td difference%s\n", differences, differences > 1 ? "s" : "");
    return differences ? EXIT_BAD_FILE : EXIT_OK;
}

COMMAND(.name = "diff", .arguments = "A B", .summary = "Compare two scenes by object and field",
        .details =
            "The files may be in any two formats. Each line has the object's path, the field, "
            "its\nvalue in A and its value in B. An array shows its first row that differs.",
        .least_arguments = 2, .most_arguments = 2, .options = {options, json_options, load_options},
        .run = run);
