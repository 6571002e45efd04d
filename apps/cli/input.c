// Plugins, and getting a scene from a file to a pose.
#include "../../object/platform/path_internal.h"
#include "cli.h"

static TextList plugins, texture_folders, archives, animation_files, parts, only_suffixes;
static Additions additions = {.parts = parts.items, .animations = animation_files.items};
static BoughLoadOptions loading = {
    .texture_folders = texture_folders.items, .archives = archives.items, .isolate_assimp = true};

double chosen_time, chosen_step = 1.0 / 30;
TextList chosen_clips;
uint64_t chosen_frames, chosen_page_budget;

const Option common_options[] = {
    {"--plugin", "FILE", OPTION_TEXTS, &plugins, "Load a plugin's types and formats"},
    {"--encoding", "NAME", OPTION_TEXT, &loading.encoding,
     "Of names that are not UTF-8 (windows-1252)"},
    {0}};

const Option load_options[] = {
    {"--with", "FILE|DIR", OPTION_TEXTS, &animation_files,
     "Add its animation by node name; a KFM file too"},
    {"--part", "FILE[@BONE]", OPTION_TEXTS, &parts, "Put it on the skeleton, by bone name"},
    {"--markers", NULL, OPTION_FLAG, &additions.shows_markers, "Show a NIF's editor markers"},
    {"--emitters", NULL, OPTION_FLAG, &additions.starts_emitters,
     "Keep every emitter of particles running"},
    {"--textures", "DIR", OPTION_TEXTS, &texture_folders, "Also look there for a game's textures"},
    {"--archive", "FILE", OPTION_TEXTS, &archives, "Also look in this game archive, for FILE too"},
    {"--confine", "DIR", OPTION_TEXT, &loading.confine,
     "Read nothing that a file names outside DIR"},
    {"--no-programs", NULL, OPTION_FLAG, &chosen_renderer_options.no_programs,
     "Run none of the file's own Lua or GLSL"},
    {"--allow-outside-data", NULL, OPTION_FLAG, &loading.allow_outside_data,
     "Read raw data from outside a file's folder"},
    {"--max-bytes", "N", OPTION_COUNT, &loading.limits.max_bytes,
     "Refuse more bytes, read or generated (4G)"},
    {"--max-objects", "N", OPTION_COUNT, &loading.limits.max_objects,
     "Refuse more objects (20000000)"},
    {"--max-nesting", "N", OPTION_COUNT, &loading.limits.max_nesting,
     "Refuse text nested deeper (256)"},
    {"--assimp-seconds", "N", OPTION_COUNT, &loading.assimp_seconds,
     "Stop Assimp after this long (60)"},
    {0}};

const Option folder_options[] = {
    {"--only", "SUFFIX", OPTION_TEXTS, &only_suffixes, "From folders, take only such files"}, {0}};

const Option page_options[] = {{"--page-budget", "N", OPTION_COUNT, &chosen_page_budget,
                                "Keep at most this many bytes of pages (256M)"},
                               {0}};

const Option pose_options[] = {
    {"--time", "SECONDS", OPTION_NUMBER, &chosen_time, "Scene time (0)"},
    {"--clip", "NAME", OPTION_TEXTS, &chosen_clips, "Play this clip, by name or number from 0"},
    {0}};

const Option sequence_options[] = {
    {"--frames", "N", OPTION_COUNT, &chosen_frames, "Go on for N frames"},
    {"--step", "SECONDS", OPTION_NUMBER, &chosen_step, "From one frame to the next (1/30)"},
    {0}};

int start_plugins(void) {
    BoughError error;
    if (loading.encoding && !choose_encoding(loading.encoding))
        return report_wrong_call(
            "there is no encoding '%s'; try windows-1250, windows-1251 or shift-jis",
            loading.encoding);
    for (size_t i = 0; i < texture_folders.count; i++)
        if (!is_folder(texture_folders.items[i]))
            report_warning("--textures: there is no folder '%s'", texture_folders.items[i]);
    bough_allow_scripts(!chosen_renderer_options.no_programs);
    if (!bough_check_types(&error)) return report_error(&error);
    for (size_t i = 0; i < plugins.count; i++)
        if (!bough_use_plugin(plugins.items[i], &error)) return report_error(&error);
    return EXIT_OK;
}

const char *const *chosen_plugins(void) {
    return plugins.items;
}

BoughLoadOptions chosen_load_options(void) {
    return loading;
}

const Additions *chosen_additions(void) {
    return &additions;
}

bool is_chosen_file(const char *name) {
    for (size_t i = 0; i < only_suffixes.count; i++) {
        const char *suffix = only_suffixes.items[i];
        if (bough_path_has_suffix(name, suffix + (*suffix == '.'))) return true;
    }
    return !only_suffixes.count && is_scene_file(name);
}

int find_inputs(char **paths, size_t count, FileFilter *is_wanted, FoundFiles *found) {
    BoughError error;
    return find_files((const char *const *)paths, count, is_wanted, found, &error)
               ? EXIT_OK
               : report_error(&error);
}

int find_outputs(const FoundFiles *inputs, const char *folder, const char *suffix,
                 FoundFiles *outputs) {
    BoughError error;
    if (!*folder) return report_wrong_call("--out-dir takes a folder's name");
    if (name_outputs(inputs, folder, suffix, outputs, &error)) return EXIT_OK;
    return error.kind == BOUGH_ERROR_ARGUMENT ? report_wrong_call("%s", error.cause)
                                              : report_error(&error);
}

void *load_file(const char *path, BoughError *error) {
    return load_with_progress(path, loading, error);
}

BoughScene *finish_scene(void *loaded, const char *path, BoughError *error) {
    return with_additions(as_scene(loaded, path, error), &additions, &loading, error);
}

BoughScene *load_scene(const char *path, BoughError *error) {
    return finish_scene(path ? load_file(path, error) : demo_scene_new(error), path, error);
}

bool play_chosen_clip(BoughScene *scene, BoughError *error) {
    for (size_t i = 0; i < chosen_clips.count; i++) {
        BoughClip *clip = find_typed_clip(scene, chosen_clips.items[i], error);
        if (!clip) return false;
        BoughMixer *mixer = bough_node_mixer(scene->root);
        if (!mixer) return bough_fail_memory(error);
        if (!bough_mixer_play(mixer, clip, &(BoughPlayOptions){.keep_others = i > 0}, error))
            return false;
    }
    return true;
}
