#include "../../object/platform/path_internal.h"
#include "advice.h"
#include "json.h"
#include "nav_meshes.h"

#include <stdio.h>

static bool strict;

static const Option options[] = {
    {"--strict", NULL, OPTION_FLAG, &strict, "Count a file with warnings as bad"}, {0}};

typedef struct Findings {
    const char *path;
    size_t warning_count;
    json_t *warnings; // NULL unless the output is JSON
} Findings;

static json_t *message_value(const char *message) {
    char text[4096];
    return text_value(with_flags(text, sizeof text, message));
}

static void note_warning(void *context, const char *message) {
    Findings *findings = context;
    findings->warning_count++;
    if (findings->warnings)
        json_array_append_new(findings->warnings, message_value(message));
    else
        report_warning("%s", message);
}

static bool note_progress(void *context, double fraction) {
    return show_progress((void *)((Findings *)context)->path, fraction);
}

static json_t *place_value(int64_t number, bool known) {
    return known ? json_integer(number) : json_null();
}

static json_t *error_value(const BoughError *error) {
    return json_pack("{so ss ss so so so so}", "message", message_value(error->message), "file",
                     error->file, "object", error->object, "cause", message_value(error->cause),
                     "line", place_value(error->line, error->line), "column",
                     place_value(error->column, error->column), "offset",
                     place_value(error->offset, error->offset >= 0));
}

static bool is_sound(BoughObject *object, BoughError *error) {
    BoughTexture *texture = bough_cast(BoughTexture, object);
    BoughScriptController *script = bough_cast(BoughScriptController, object);
    if (!script)
        return !texture || !texture->encoded ||
               bough_texture_image(texture, &(BoughImage){0}, error);
    const void *target = bough_controller_target(script);
    return bough_script_check(script, error) ||
           bough_error_in_object(error, target ? target : script);
}

// Loading reads only the images' headers, and compiles no script.
static void look_closer(Findings *findings, void *loaded) {
    size_t count = 0;
    BoughObject **owned = bough_list_owned(loaded, &count, NULL);
    for (size_t i = 0; owned && i < count; i++) {
        BoughError error;
        if (is_sound(owned[i], &error)) continue;
        char message[sizeof error.message + BOUGH_PATH_SIZE];
        snprintf(message, sizeof message, "%s: %s", shown(findings->path), error.message);
        note_warning(findings, message);
    }
    bough_free(owned);
}

static bool check(Findings *findings) {
    bough_allow_scripts(false);
    BoughLoadOptions how = chosen_load_options();
    how.warn = note_warning;
    how.progress = note_progress;
    how.context = findings;
    BoughError error;
    void *loaded = bough_load(findings->path, &how, &error);
    const Additions *additions = chosen_additions();
    if (loaded && (*additions->parts || *additions->animations)) {
        divert_warnings(note_warning, findings);
        loaded = finish_scene(loaded, findings->path, &error);
        divert_warnings(NULL, NULL);
    }
    if (loaded) look_closer(findings, loaded);
    if (loaded) warn_of_stale_paths(loaded, findings->path, note_warning, findings);
    bool loads = loaded != NULL, good = loads && !(strict && findings->warning_count);
    bough_release(loaded);
    clear_progress();
    if (as_json) {
        print_row(json_pack("{so sb so so}", "file", text_value(findings->path), "ok", good,
                            "warnings", findings->warnings, "error",
                            loads ? json_null() : error_value(&error)),
                  FLOAT_DIGITS);
        return good;
    }
    if (!loads) report_error(&error);
    printf("%s: %s", shown(findings->path), good ? "ok" : "bad");
    if (findings->warning_count)
        printf(", %zu warning%s", findings->warning_count, findings->warning_count > 1 ? "s" : "");
    putchar('\n');
    return good;
}

static int check_all(const FoundFile *files, size_t count) {
    size_t good = 0;
    if (as_json) begin_rows("{\"files\": [");
    for (size_t i = 0; i < count; i++)
        good +=
            check(&(Findings){.path = files[i].path, .warnings = as_json ? json_array() : NULL});
    if (as_json)
        printf("], \"ok\": %zu, \"bad\": %zu}\n", good, count - good);
    else if (count > 1)
        printf("%zu files: %zu ok, %zu bad\n", count, good, count - good);
    return good == count ? EXIT_OK : EXIT_BAD_FILE;
}

static int run(char **paths, size_t count) {
    FoundFiles files = {0};
    int status = find_inputs(paths, count, is_chosen_file, &files);
    if (status == EXIT_OK) status = check_all(files.items, files.count);
    free_found_files(&files);
    return status;
}

COMMAND(.name = "check", .arguments = "FILE|DIR...",
        .summary = "Load each file, and say what is wrong",
        .details = "It goes on past a bad file. A missing or damaged image or an unknown type is a "
                   "warning.",
        .least_arguments = 1, .most_arguments = SIZE_MAX, .takes_wildcards = true,
        .options = {options, json_options, folder_options, load_options}, .run = run);
