#include "../../../object/platform/folders_internal.h"
#include "../cli.h"
#include "content.h"
#include "naming.h"
#include "program.h"

#include <stdio.h>

static const char *out, *title, *kit;
static TextList library_folders, texture_folders, archives;
static BoughLoadOptions loading = {.texture_folders = texture_folders.items,
                                   .archives = archives.items};
static bool allow_missing;

static const Option options[] = {
    {"-o", "DIR", OPTION_TEXT, &out, "The folder to make"},
    {"--title", "TEXT", OPTION_TEXT, &title, "Of the web page (the program's name)"},
    {"--allow-missing", NULL, OPTION_FLAG, &allow_missing, "Only warn of a missing image or sound"},
    {"--libraries", "DIR", OPTION_TEXTS, &library_folders, "Also look there for libraries"},
    {"--kit", "DIR", OPTION_TEXT, &kit, "The kit for Windows or the web, if not this Bough's"},
    {"--textures", "DIR", OPTION_TEXTS, &texture_folders, "Also look there for textures"},
    {"--archive", "FILE", OPTION_TEXTS, &archives, "Also look in this game archive"},
    {"--confine", "DIR", OPTION_TEXT, &loading.confine,
     "Take nothing that a scene names outside DIR"},
    {"--allow-outside-data", NULL, OPTION_FLAG, &loading.allow_outside_data,
     "Read raw data from outside a file's folder"},
    {0}};

typedef struct Platform {
    const char *name, *kit;
    bool (*add)(Bundle *bundle, Program *program, BoughError *error);
} Platform;

static const Platform *platform_of(Bundle *bundle, Program *program, BoughError *error) {
    static const Platform for_linux = {"Linux", NULL, add_linux_libraries},
                          for_windows = {"Windows", "windows", add_windows_libraries},
                          for_web = {"the web", "web", add_web_page};
    const char *path = program->path;
    if (!(program->file.bytes = read_kept(bundle, path, &program->file.size, error))) return NULL;
    if (is_elf(program->file)) return &for_linux;
    if (is_pe(program->file)) return &for_windows;
    if (bough_path_has_suffix(path, "js") || bough_path_has_suffix(path, "wasm")) return &for_web;
    bough_fail(error, BOUGH_ERROR_INVALID,
               "this is no Linux or Windows program, nor a web module's .js or .wasm");
    bough_error_in_file(error, path);
    return NULL;
}

static const char *kit_of(Bundle *bundle, const Platform *platform) {
    if (!platform->kit || kit) return platform->kit ? kit : "";
    const char *own = keep_text(bundle, bough_program_folder(NULL));
    const char *prefix = absolute_path(bundle, path_in(bundle, own, ".."));
    // Bough for Windows is its own kit.
    if (!strcmp(platform->kit, "windows") && is_there(path_in(bundle, own, "bough-core.dll")))
        return prefix;
    return formatted(bundle, "%s/lib/bough/%s", prefix, platform->kit);
}

// A game finds its files from where it is, so the bundle stands for the folder that holds both.
static bool find_top(Bundle *bundle, Program *program, ContentRequest *request, BoughError *error) {
    const char *whole = absolute_path(bundle, program->path);
    request->top = folder_of(bundle, whole);
    for (size_t i = 0; i < request->files->count; i++)
        request->top =
            shared_folder(bundle, request->top, absolute_path(bundle, request->files->items[i]));
    program->home = folder_of(bundle, whole + (*whole ? strlen(request->top) : 0));
    return *request->top ||
           bough_fail(error, BOUGH_ERROR_ARGUMENT, "the program and its files share no folder");
}

static bool find_named(Bundle *bundle, char **words, size_t count, Names *files,
                       BoughError *error) {
    for (size_t i = 1; i < count; i++)
        if (!add_named_files(bundle, words[i], files, error)) return false;
    const char *usual = path_in(bundle, folder_of(bundle, words[0]), "data");
    if (count == 1 && is_folder(usual)) return add_named_files(bundle, usual, files, error);
    if (count == 1) report_warning("no files are named, and there is no folder '%s'", usual);
    return true;
}

static int pack(Bundle *bundle, Program *program, const Names *files) {
    BoughError error;
    ContentRequest request = {.files = files,
                              .program = program->path,
                              .loading = loading,
                              .allow_missing = allow_missing};
    const Platform *platform = platform_of(bundle, program, &error);
    if (!platform || !find_top(bundle, program, &request, &error)) return report_error(&error);
    program->kit = kit_of(bundle, platform);
    if (!add_content(bundle, &request)) return EXIT_BAD_FILE;
    if (!platform->add(bundle, program, &error)) return report_error(&error);
    add_licences(bundle, program);
    uint64_t bytes;
    if (!write_bundle(bundle, out, &bytes, &error)) return report_error(&error);
    const char *start =
        platform->add == add_web_page ? "index.html" : bough_path_name(program->path);
    printf("%s is for %s, in %zu files of %.1f MB%s%s\n",
           shown(path_in(bundle, out, path_in(bundle, program->home, start))), platform->name,
           bundle->pieces.count, (double)bytes / 1e6, program->remark ? "; " : "",
           program->remark ? program->remark : "");
    return EXIT_OK;
}

static int run(char **words, size_t count) {
    if (!out || !*out) return report_wrong_call("name the folder to make with -o DIR");
    loading.encoding = chosen_load_options().encoding;
    Bundle bundle = {0};
    const char *name = bough_path_name(words[0]);
    Program program = {.path = words[0],
                       .folders = library_folders.items,
                       .title = title ? title
                                      : formatted(&bundle, "%.*s", (int)strcspn(name, "."), name)};
    Names files = {0};
    BoughError error;
    int status = find_named(&bundle, words, count, &files, &error) ? pack(&bundle, &program, &files)
                                                                   : report_error(&error);
    bough_free(files.items);
    bough_free(program.borrowed.items);
    free_bundle(&bundle);
    return status;
}

COMMAND(.name = "pack", .arguments = "PROGRAM [FILE|DIR...] -o DIR",
        .summary = "Gather a game and all that it needs in one folder",
        .details = "PROGRAM is for Linux, a Windows .exe, or a web module's .js. The files keep "
                   "their places\nfrom it, and are by default the folder `data` beside it. All "
                   "that their scenes name comes too,\nwith libraries, a font and licences.",
        .least_arguments = 1, .most_arguments = SIZE_MAX, .takes_wildcards = true,
        .options = {options}, .run = run);
