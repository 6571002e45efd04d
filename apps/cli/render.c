#include "../../object/platform/path_internal.h"
#include "cli.h"
#include "pages.h"
#include "visibility.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const char *out_path;
static const Option options[] = {
    {"-o", "OUT", OPTION_TEXT, &out_path, "The .png or .gif file to write"}, {0}};

typedef struct RenderJob {
    BoughView view;
    BoughOffscreen *offscreen;
    BoughRenderer *renderer;
    uint8_t *pixels;
    BoughGif *gif;
} RenderJob;

static bool start_job(RenderJob *job, BoughError *error) {
    uint32_t width = job->view.viewport.width, height = job->view.viewport.height;
    job->pixels = bough_allocate((size_t)width * height, 4);
    if (!job->pixels) return bough_fail_memory(error);
    job->offscreen = bough_offscreen_new(width, height, error);
    if (job->offscreen) job->renderer = bough_renderer_new(&chosen_renderer_options, error);
    if (job->renderer && bough_path_has_suffix(out_path, "gif")) {
        job->gif = bough_gif_new(width, height, error);
        return job->gif != NULL;
    }
    return job->renderer != NULL;
}

static void end_job(RenderJob *job) {
    bough_gif_free(job->gif);
    bough_renderer_free(job->renderer);
    bough_offscreen_free(job->offscreen);
    bough_free(job->pixels);
}

static bool save_picture(const RenderJob *job, uint64_t frame, BoughError *error) {
    if (job->gif)
        return bough_gif_add_frame(job->gif, job->pixels,
                                   chosen_step < 0 ? -chosen_step : chosen_step, error);
    char numbered[2 * PATH_MAX];
    snprintf(numbered, sizeof numbered, "%.*s-%04" PRIu64 "%s", (int)strlen(out_path) - 4, out_path,
             frame, out_path + strlen(out_path) - 4);
    return bough_save_png(chosen_frames ? numbered : out_path, job->pixels,
                          job->view.viewport.width, job->view.viewport.height, error);
}

static bool aim_for_all_frames(BoughView *view, BoughScene *scene, BoughError *error) {
    return aim_view(view, scene, chosen_aim(), error) &&
           (widen_view_for_sequence(view, scene) || bough_fail_memory(error));
}

// Round the part that the camera's shape takes.
static void fill_bars(const RenderJob *job, BoughViewport part) {
    BoughViewport whole = job->view.viewport;
    BoughVec3 color = job->view.background;
    const uint8_t rgba[] = {(uint8_t)roundf(color.x * 255), (uint8_t)roundf(color.y * 255),
                            (uint8_t)roundf(color.z * 255), 255};
    uint32_t left = (uint32_t)part.x, top = whole.height - part.height - (uint32_t)part.y;
    for (size_t y = 0; y < whole.height; y++)
        for (size_t x = 0; x < whole.width; x++)
            if (x < left || x >= left + part.width || y < top || y >= top + part.height)
                memcpy(job->pixels + 4 * (y * whole.width + x), rgba, sizeof rgba);
}

static bool draw_picture(RenderJob *job, BoughScene *scene, BoughPager *pager, double time,
                         BoughError *error) {
    BoughView view = job->view;
    view.viewport = bough_view_letterbox(&view);
    if (!await_pages(pager, scene, &view, time, error) ||
        !bough_render(job->renderer, scene->root, &view, error) ||
        !bough_renderer_read(job->renderer, job->view.viewport, job->pixels, error))
        return false;
    fill_bars(job, view.viewport);
    return true;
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
             (frame || aim_for_all_frames(&job->view, scene, error)) &&
             draw_picture(job, scene, pager, time, error) && save_picture(job, frame, error);
        if (ok && frames == 1) warn_if_nothing_shows(scene, &job->view);
    }
    clear_progress();
    bough_pager_free(pager);
    return ok && (!job->gif || bough_gif_save(job->gif, out_path, error));
}

static int run(char **paths, size_t count) {
    if (!out_path ||
        !(bough_path_has_suffix(out_path, "png") || bough_path_has_suffix(out_path, "gif")))
        return report_wrong_call("say where the picture goes with -o NAME.png or -o NAME.gif");
    RenderJob job = {0};
    int status = start_view(&job.view);
    if (status != EXIT_OK) return status;
    BoughError error;
    BoughScene *scene = load_scene(count ? paths[0] : NULL, &error);
    bool ok = scene && play_chosen_clip(scene, &error) && start_job(&job, &error) &&
              render_frames(&job, scene, count ? paths[0] : NULL, &error);
    end_job(&job);
    bough_release(scene);
    return ok ? EXIT_OK : report_error(&error);
}

COMMAND(.name = "render", .arguments = "[FILE] -o OUT.png",
        .summary = "Draw a scene with no display",
        .details = "Without a file, the demo scene. With --frames, OUT-0000.png and on, or one "
                   "animated GIF.",
        .most_arguments = 1,
        .options = {options, pose_options, sequence_options, view_options, load_options,
                    page_options},
        .run = run);
