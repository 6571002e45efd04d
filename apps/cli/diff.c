#include "json.h"
#include "nif_blocks.h"

#include <stdio.h>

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

static int run(char **paths, size_t count) {
    (void)count;
    if (tolerance < 0) return report_wrong_call("--tolerance cannot be negative");
    BoughError error;
    void *first = load_side(paths[0], &error), *second = first ? load_side(paths[1], &error) : NULL;
    ptrdiff_t differences = -1;
    if (second) {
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
