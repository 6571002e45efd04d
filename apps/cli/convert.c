#include "../../object/platform/path_internal.h"
#include "cli.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static const char *out_dir, *out_suffix;
static BoughSaveOptions saving;
static uint64_t lod_levels;
static bool continuous_lod, link_sources, embed_sources;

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
    {"--lod", "N", OPTION_COUNT, &lod_levels, "Give meshes N levels of detail, each half the last"},
    {"--clod", NULL, OPTION_FLAG, &continuous_lod, "Give meshes continuous level of detail"},
    {0}};

// Where the suffix's dot is, or the end if there is none.
static const char *suffix_of(const char *path) {
    const char *name = bough_path_name(path), *dot = strrchr(name, '.');
    return dot && dot != name ? dot : name + strlen(name);
}

static bool add_detail(BoughScene *scene, const char *in, const char *format, BoughError *error) {
    if (!lod_levels && !continuous_lod) return true;
    BoughSimplifyCounts counts;
    if (!bough_simplify_meshes(scene->root, &(BoughSimplifyOptions){.levels = lod_levels}, &counts,
                               error))
        return bough_error_in_file(error, in);
    if (counts.animated)
        report_warning("%s: meshes left as they were because their vertices are animated: %zu", in,
                       counts.animated);
    if (!counts.changed) report_warning("%s: no mesh could be simplified", in);
    if (strcasecmp(format, "obj") == 0 || strncasecmp(format, "gl", 2) == 0)
        report_warning("%s: only .bough and .yaml files keep levels of detail", in);
    return true;
}

static bool convert(const char *in, const char *out, const char *format, BoughError *error) {
    BoughScene *scene = load_scene(in, error);
    bool ok = scene && (play_chosen_clip(scene, error) || bough_error_in_file(error, in));
    ok = ok && add_detail(scene, in, format, error) &&
         bough_relocate_pages(scene->root, in, out, error);
    // Other formats keep the scene as it was written, unless a time is asked for.
    if (ok && (chosen_time != 0 || strcasecmp(format, "obj") == 0))
        ok = bough_update(scene->root, chosen_time) || bough_fail_memory(error);
    BoughSaveOptions how = saving;
    how.format = format;
    how.source_path = in;
    if (link_sources || embed_sources)
        how.sources = link_sources ? BOUGH_SOURCES_LINKED : BOUGH_SOURCES_EMBEDDED;
    how.progress = show_progress;
    how.context = (void *)out;
    ok = ok && bough_save(scene, out, &how, error);
    clear_progress();
    bough_release(scene);
    return ok;
}

static bool have_one_stem(const char *a, const char *b) {
    size_t length = (size_t)(suffix_of(a) - bough_path_name(a));
    return length == (size_t)(suffix_of(b) - bough_path_name(b)) &&
           strncmp(bough_path_name(a), bough_path_name(b), length) == 0;
}

static int convert_many(char **paths, size_t count, const char *format) {
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < i; k++)
            if (have_one_stem(paths[k], paths[i]))
                return report_wrong_call("%s and %s would be written to one file", paths[k],
                                         paths[i]);
    BoughError error;
    if (mkdir(out_dir, 0777) != 0 && errno != EEXIST) {
        bough_fail(&error, BOUGH_ERROR_IO, "cannot make the folder: %s", strerror(errno));
        bough_error_in_file(&error, out_dir);
        return report_error(&error);
    }
    size_t failed = 0;
    for (size_t i = 0; i < count; i++) {
        char out[2 * PATH_MAX];
        const char *name = bough_path_name(paths[i]);
        snprintf(out, sizeof out, "%s/%.*s.%s", out_dir, (int)(suffix_of(name) - name), name,
                 format);
        if (convert(paths[i], out, format, &error)) continue;
        report_error(&error);
        failed++;
    }
    fprintf(stderr, "%zu converted, %zu failed\n", count - failed, failed);
    return failed ? EXIT_BAD_FILE : EXIT_OK;
}

static int run(char **paths, size_t count) {
    if (!out_dir && count != 2)
        return report_wrong_call("give IN and OUT, or any number of files and --out-dir");
    if (lod_levels && continuous_lod) return report_wrong_call("give --lod or --clod, not both");
    if (lod_levels == 1) return report_wrong_call("--lod counts the original, so give 2 or more");
    const char *format = out_suffix ? out_suffix : out_dir ? "bough" : suffix_of(paths[1]);
    format += *format == '.';
    BoughError error;
    if (!bough_can_save_as(format, &error)) return report_wrong_call("%s", error.cause);
    if (out_dir) return convert_many(paths, count, format);
    return convert(paths[0], paths[1], format, &error) ? EXIT_OK : report_error(&error);
}

COMMAND(.name = "convert", .arguments = "IN OUT | FILE... --out-dir DIR",
        .summary = "Write a scene in another format",
        .details = "OUT's suffix chooses: .bough, .yaml, .glb, .gltf, or .obj, which is the scene "
                   "posed at\n"
                   "--time. With --clip, a .bough or .yaml file plays that clip when it is opened.",
        .least_arguments = 1, .most_arguments = SIZE_MAX,
        .options = {options, pose_options, load_options}, .run = run);
