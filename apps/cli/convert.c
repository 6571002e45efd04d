#include "../../object/containers/sizes_internal.h"
#include "../../object/platform/path_internal.h"
#include "cli.h"
#include "nav_meshes.h"
#include "nif_blocks.h"
#include "web_page.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

static const char *out_dir, *out_suffix, *nif_version;
static bool kf_files;
static BoughSaveOptions saving;
static uint64_t lod_levels;
static double turn;
static bool continuous_lod, bakes_paths, link_sources, embed_sources, force;

static const Option options[] = {
    {"--out-dir", "DIR", OPTION_TEXT, &out_dir, "Convert every file into this folder"},
    {"--to", "SUFFIX", OPTION_TEXT, &out_suffix, "The format for --out-dir (bough)"},
    {"--compress", NULL, OPTION_FLAG, &saving.compress, "Compress a .bough file with zlib"},
    {"--link-images", NULL, OPTION_FLAG, &saving.link_images,
     "Name image files instead of embedding them"},
    {"--link-sources", NULL, OPTION_FLAG, &link_sources,
     "Name Instances' files in a .bough file too"},
    {"--embed-sources", NULL, OPTION_FLAG, &embed_sources,
     "Embed Instances' files in a text file too"},
    {"--nif-version", "VERSION", OPTION_TEXT, &nif_version,
     "4.0.0.2 for Morrowind, or 20.0.0.5 for Oblivion"},
    {"--kf", NULL, OPTION_FLAG, &kf_files, "With --nif-version, put clips in KF files"},
    {"--turn", "DEGREES", OPTION_NUMBER, &turn, "Turn the scene about its up axis"},
    {"--lod", "N", OPTION_COUNT, &lod_levels, "Give meshes N levels of detail, each half the last"},
    {"--clod", NULL, OPTION_FLAG, &continuous_lod, "Give meshes continuous level of detail"},
    {"--bake-paths", NULL, OPTION_FLAG, &bakes_paths, "Bake each NavMesh, or add one and bake it"},
    {"--force", NULL, OPTION_FLAG, &force, "Write over an input even where that loses something"},
    {0}};

// Where the suffix's dot is, or the end if there is none.
static const char *suffix_of(const char *path) {
    const char *name = bough_path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

static bool add_detail(BoughScene *scene, const char *in, const char *format, BoughError *error) {
    if (!lod_levels && !continuous_lod) return true;
    BoughSimplifyCounts counts;
    if (!bough_simplify_meshes(scene->root,
                               &(BoughSimplifyOptions){.levels = bough_as_size(lod_levels)},
                               &counts, error))
        return bough_error_in_file(error, in);
    if (counts.animated)
        report_warning("%s: meshes left as they were because their vertices are animated: %zu", in,
                       counts.animated);
    if (!counts.changed) report_warning("%s: no mesh could be simplified", in);
    if (strcasecmp(format, "obj") == 0 || strncasecmp(format, "gl", 2) == 0)
        report_warning("%s: only .bough and .yaml files keep levels of detail", in);
    return true;
}

typedef struct Conversion {
    const char *in, *out, *format;
    bool is_guarded; // it writes over its input, and may lose nothing
    bool loses;
} Conversion;

static bool report_progress(void *context, double fraction) {
    const Conversion *job = context;
    return show_progress((void *)job->out, fraction) && !(job->is_guarded && job->loses);
}

static void report_loss(void *context, const char *message) {
    ((Conversion *)context)->loses = true;
    report_warning("%s", message);
}

static bool refuse_to_replace(const Conversion *job, const char *what, BoughError *error) {
    bough_fail(error, BOUGH_ERROR_ARGUMENT,
               "writing over the input would lose %s; name another file, or give --force", what);
    return bough_error_in_file(error, job->out);
}

static bool keeps_format(const Conversion *job) {
    size_t size;
    char *bytes = bough_read_file(job->in, &size, NULL);
    const char *present = bytes ? bough_identify(bytes, size, job->in) : NULL;
    bough_free(bytes);
    return present &&
           strcasecmp(strcasecmp(job->format, "yml") ? job->format : "yaml", present) == 0;
}

static bool write_scene(Conversion *job, void *top, const BoughFileForm *form, BoughError *error) {
    BoughSaveOptions how = saving;
    char versioned[32];
    snprintf(versioned, sizeof versioned, "nif-%s%s", nif_version ? nif_version : "",
             kf_files ? "+kf" : "");
    how.format = nif_version ? versioned : job->format;
    how.source_path = job->in;
    how.form = form;
    if (link_sources || embed_sources)
        how.sources = link_sources ? BOUGH_SOURCES_LINKED : BOUGH_SOURCES_EMBEDDED;
    how.progress = report_progress;
    how.warn = report_loss;
    how.context = job;
    bool ok = is_web_page(job->format) ? save_web_page(top, job->out, how, error)
                                       : bough_save(top, job->out, &how, error);
    clear_progress();
    return ok || (error->kind == BOUGH_ERROR_CANCELLED &&
                  refuse_to_replace(job, "what the warnings above name", error));
}

// By a node between two others, since keys may set the old root's transform, and games the new
// one's.
static bool turn_scene(BoughScene *scene, BoughError *error) {
    if (turn == 0 || !scene->root) return true;
    BoughNode *old = bough_retain(scene->root),
              *root = bough_object_new(BOUGH_TYPE(BoughNode), error);
    BoughNode *turned =
        root ? bough_node_new_child(root, BOUGH_TYPE(BoughNode), "Turned", error) : NULL;
    bool ok = turned && bough_set_link(scene, "root", root, error) &&
              bough_node_attach(turned, old, error);
    if (ok)
        bough_node_set_rotation(
            turned, bough_quat_axis_angle(bough_scene_up(scene), (float)(turn * BOUGH_PI / 180)));
    bough_release(old);
    bough_release(root);
    return ok;
}

static bool prepare(BoughScene *scene, const Conversion *job, BoughError *error) {
    bool ok = turn_scene(scene, error) &&
              (!bakes_paths || bake_paths(scene, job->in, job->format, error)) &&
              (play_chosen_clip(scene, error) || bough_error_in_file(error, job->in)) &&
              add_detail(scene, job->in, job->format, error) &&
              bough_relocate_pages(scene->root, job->in, job->out, error);
    // Other formats keep the scene as it was written, unless a time is asked for.
    bool poses = chosen_time != 0 || strcasecmp(job->format, "obj") == 0;
    return ok && (!poses || bough_update(scene->root, chosen_time) || bough_fail_memory(error));
}

// Whether --kf may write this file beside `out`, or one that this folder or KFM file stands for.
static bool may_be_companion(const char *path, const char *out) {
    const char *name = bough_path_name(path), *model = bough_path_name(out);
    char beside[2 * BOUGH_PATH_SIZE];
    snprintf(beside, sizeof beside, "%.*s%s", (int)(model - out), out,
             is_folder(path) ? "." : name);
    if (!is_same_file(path, beside)) return false;
    if (is_folder(path) || bough_path_has_suffix(path, "kfm")) return true;
    size_t stem = strrchr(model, '.') ? (size_t)(strrchr(model, '.') - model) : strlen(model);
    return (*name == 'x' && !strncmp(name + 1, model, stem) && name[1 + stem] == '.') ||
           (!strncmp(name, model, stem) && name[stem] == '_' && bough_path_has_suffix(name, "kf"));
}

static bool spares_inputs(const Conversion *job, BoughError *error) {
    if (force) return true;
    if (kf_files && may_be_companion(job->in, job->out))
        return refuse_to_replace(job, "it to a file that --kf writes", error);
    for (const char *const *with = chosen_additions()->animations; *with; with++)
        if (is_same_file(*with, job->out) || (kf_files && may_be_companion(*with, job->out)))
            return refuse_to_replace(job, "its animation", error);
    return true;
}

static bool convert(const char *in, const char *out, const char *format, BoughError *error) {
    bool in_place = is_same_file(in, out);
    Conversion job = {in, out, format, .is_guarded = in_place && !force};
    BoughFileForm *form = NULL;
    BoughLoadOptions loading = chosen_load_options();
    if (in_place) loading.form = &form;
    if (!force && !in_place) loading.destination = out;
    if (!nif_version && strcasecmp(format, "kf") == 0 && bough_path_has_suffix(in, "nif")) {
        bough_fail(error, BOUGH_ERROR_ARGUMENT,
                   "to write a model's animation as a KF file, give --nif-version");
        return bough_error_in_file(error, out);
    }
    if (!spares_inputs(&job, error)) return false;
    void *loaded = load_replacing(in, loading, error);
    bool was_bare = form && bough_is(loaded, BOUGH_TYPE(BoughNode)) && !is_web_page(format);
    loading.form = NULL;
    BoughScene *scene =
        with_additions(as_scene(loaded, in, error), chosen_additions(), &loading, error);
    bool ok = scene != NULL;
    bool is_whole = job.is_guarded && is_nif_again(in, format);
    if (ok && is_whole && chosen_time != 0) ok = refuse_to_replace(&job, "its rest pose", error);
    if (ok && is_whole && strcasecmp(format, "niftxt") == 0)
        ok = refuse_to_replace(&job, "any comments that it has", error);
    if (ok && job.is_guarded && !form && !is_whole)
        ok = refuse_to_replace(&job, "all that Bough does not read of its format", error);
    if (ok && job.is_guarded && !is_whole && !keeps_format(&job))
        ok = refuse_to_replace(&job, "its format", error);
    ok = ok && prepare(scene, &job, error) &&
         write_scene(&job, top_to_save(scene, was_bare), form, error);
    bough_file_form_free(form);
    bough_release(scene);
    return ok;
}

static int convert_each(const FoundFiles *inputs, const FoundFiles *outputs, const char *format) {
    size_t failed = 0;
    for (size_t i = 0; i < inputs->count; i++) {
        const char *out = outputs->items[i].path;
        BoughError error;
        if (make_folders_above(out, &error) && convert(inputs->items[i].path, out, format, &error))
            continue;
        report_error(&error);
        failed++;
    }
    fprintf(stderr, "%zu converted, %zu failed\n", inputs->count - failed, failed);
    return failed ? EXIT_BAD_FILE : EXIT_OK;
}

static int convert_many(char **paths, size_t count, const char *format) {
    FoundFiles inputs = {0}, outputs = {0};
    int status = find_inputs(paths, count, is_chosen_file, &inputs);
    if (status == EXIT_OK) status = find_outputs(&inputs, out_dir, format, &outputs);
    if (status == EXIT_OK) status = convert_each(&inputs, &outputs, format);
    free_found_files(&inputs);
    free_found_files(&outputs);
    return status;
}

static int run_on_paths(char **paths, size_t count) {
    if (!out_dir && count != 2)
        return report_wrong_call("give IN and OUT, or any number of files and --out-dir");
    if (!out_dir && is_folder(paths[0]))
        return report_wrong_call("say where a folder's files go with --out-dir");
    if (lod_levels && continuous_lod) return report_wrong_call("give --lod or --clod, not both");
    if (lod_levels == 1) return report_wrong_call("--lod counts the original, so give 2 or more");
    const char *format = out_suffix            ? out_suffix
                         : !out_dir            ? suffix_of(paths[1])
                         : replaces_textures() ? "nif"
                                               : "bough";
    format += *format == '.';
    BoughError error;
    if (!is_web_page(format) && !bough_can_save_as(format, &error))
        return report_wrong_call("%s", error.cause);
    if (nif_version && strcmp(nif_version, "4.0.0.2") != 0 && strcmp(nif_version, "20.0.0.5") != 0)
        return report_wrong_call("--nif-version takes 4.0.0.2 or 20.0.0.5");
    if (nif_version && strcasecmp(format, "nif") != 0 && strcasecmp(format, "kf") != 0)
        return report_wrong_call("--nif-version is for a .nif or .kf file");
    if (kf_files && !nif_version) return report_wrong_call("--kf needs --nif-version");
    int status = start_replacing();
    if (status != EXIT_OK) return status;
    if (out_dir) return finish_replacing(convert_many(paths, count, format));
    return finish_replacing(convert(paths[0], paths[1], format, &error) ? EXIT_OK
                                                                        : report_error(&error));
}

// Without --out-dir, the second match would be written over.
static int run(char **words, size_t count) {
    return out_dir ? run_on_matches(run_on_paths, words, count) : run_on_paths(words, count);
}

COMMAND(.name = "convert", .arguments = "IN OUT | FILE|DIR... --out-dir DIR",
        .summary = "Write a scene in another format",
        .details = "OUT's suffix chooses: .bough, .yaml, .glb, .gltf, or .obj, which is the scene "
                   "posed at\n"
                   "--time. With --clip, a .bough or .yaml file plays that clip when it is "
                   "opened.\nWritten over its input, one of those two keeps its comments, links "
                   "and compression.\nA NIF or KF file can also be written as .nif or .kf, and its "
                   "blocks as text in .niftxt.\nAn .html file is one page that plays the scene in "
                   "a browser.",
        .least_arguments = 1, .most_arguments = SIZE_MAX,
        .options = {options, replacing_options, pose_options, folder_options, load_options},
        .run = run);
