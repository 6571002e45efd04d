#include "../../object/platform/path_internal.h"
#include "../common/system.h"
#include "cli.h"
#include "pages.h"
#include "studio.h"
#include "thumbnails.h"
#include "visibility.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *out_path;
static const Option options[] = {
    {"-o", "OUT", OPTION_TEXT, &out_path, "The .png or .gif file to write"}, {0}};

typedef struct RenderJob {
    Studio studio;
    BoughGif *gif;
} RenderJob;

static bool start_job(RenderJob *job, BoughError *error) {
    if (!open_studio(&job->studio, error)) return false;
    if (!bough_path_has_suffix(out_path, "gif")) return true;
    BoughViewport size = job->studio.view.viewport;
    job->gif = bough_gif_new(size.width, size.height, error);
    return job->gif != NULL;
}

static bool save_picture(const RenderJob *job, uint64_t frame, BoughError *error) {
    if (job->gif)
        return bough_gif_add_frame(job->gif, job->studio.pixels,
                                   chosen_step < 0 ? -chosen_step : chosen_step, error);
    char numbered[2 * BOUGH_PATH_SIZE];
    snprintf(numbered, sizeof numbered, "%.*s-%04" PRIu64 "%s", (int)strlen(out_path) - 4, out_path,
             frame, out_path + strlen(out_path) - 4);
    return bough_save_png(chosen_frames ? numbered : out_path, job->studio.pixels,
                          job->studio.view.viewport.width, job->studio.view.viewport.height, error);
}

static bool aim_for_all_frames(BoughView *view, BoughScene *scene, BoughError *error) {
    return aim_view(view, scene, chosen_aim(), error) &&
           (widen_view_for_sequence(view, scene) || bough_fail_memory(error));
}

static bool render_frames(RenderJob *job, BoughScene *scene, const char *path, BoughError *error) {
    BoughPager *pager =
        start_pager(scene, path, chosen_load_options(), chosen_page_budget, NULL, error);
    bool ok = pager != NULL;
    for (uint64_t frame = 0, frames = chosen_frames ? chosen_frames : 1; ok && frame < frames;
         frame++) {
        show_progress((void *)out_path, (double)frame / (double)frames);
        double time = chosen_time + (double)frame * chosen_step;
        ok = (bough_update(scene->root, time) || bough_fail_memory(error)) &&
             (frame || aim_for_all_frames(&job->studio.view, scene, error)) &&
             draw_picture(&job->studio, scene, pager, time, error) &&
             save_picture(job, frame, error);
        if (ok && frames == 1) warn_if_nothing_shows(scene, &job->studio.view);
    }
    clear_progress();
    bough_pager_free(pager);
    return ok && (!job->gif || bough_gif_save(job->gif, out_path, error));
}

static int run(char **paths, size_t count) {
    if (wants_thumbnails(paths, count)) return render_thumbnails(paths, count, out_path);
    if (!out_path ||
        !(bough_path_has_suffix(out_path, "png") || bough_path_has_suffix(out_path, "gif")))
        return report_wrong_call("say where the picture goes with -o NAME.png or -o NAME.gif");
    RenderJob job = {0};
    int status = start_view(&job.studio.view);
    if (status != EXIT_OK) return status;
    BoughError error;
    BoughScene *scene = load_scene(count ? paths[0] : NULL, &error);
    bool ok = scene && play_chosen_clip(scene, &error) && start_job(&job, &error) &&
              render_frames(&job, scene, count ? paths[0] : NULL, &error);
    bough_gif_free(job.gif);
    close_studio(&job.studio);
    bough_release(scene);
    return ok ? EXIT_OK : report_error(&error);
}

COMMAND(.name = "render", .arguments = "[FILE|DIR...] -o OUT.png | FILE|DIR... --out-dir DIR",
        .summary = "Draw a scene with no display",
        .details = "Without a file, the demo scene. With --frames, OUT-0000.png and on, or one "
                   "animated GIF.\nSeveral files or a folder make a contact sheet, or with "
                   "--out-dir a thumbnail each.",
        .most_arguments = SIZE_MAX, .takes_wildcards = true,
        .options = {options, thumbnail_options, pose_options, sequence_options, view_options,
                    folder_options, load_options, page_options},
        .run = run);
