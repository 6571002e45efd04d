#include "thumbnails.h"

#include "../../object/platform/path_internal.h"
#include "contact_sheet.h"
#include "pages.h"
#include "visibility.h"

#include <stdio.h>

enum {
    THUMBNAIL_SIDE = 192
};

static const char *out_dir;
static BoughViewport grid;

const Option thumbnail_options[] = {
    {"--out-dir", "DIR", OPTION_TEXT, &out_dir, "Draw a thumbnail of each file into this folder"},
    {"--grid", "COLSxROWS", OPTION_SIZE, &grid, "The most pictures on one contact sheet (8x6)"},
    {0}};

bool wants_thumbnails(char **paths, size_t count) {
    return out_dir || grid.width || count > 1 || (count && is_folder(paths[0]));
}

// A KF file has nothing to draw.
static bool is_model(const char *name) {
    return is_chosen_file(name) && !bough_path_has_suffix(name, "kf");
}

// A model may be framed from further than its levels of detail reach. It then gets the finest.
static bool aim(BoughView *view, BoughScene *scene, BoughError *error) {
    if (!aim_view(view, scene, chosen_aim(), error)) return false;
    if (!anything_shows(scene, view)) view->lod_bias = 1e-6F;
    return true;
}

// Leaves the picture in the studio's pixels.
static bool draw_file(Studio *studio, const char *path, bool *shows, BoughError *error) {
    BoughScene *scene = load_scene(path, error);
    if (!scene) return false;
    BoughView unaimed = studio->view;
    BoughPager *pager = NULL;
    bool ok =
        play_chosen_clip(scene, error) &&
        (pager =
             start_pager(scene, path, chosen_load_options(), chosen_page_budget, NULL, error)) &&
        (bough_update(scene->root, chosen_time) || bough_fail_memory(error)) &&
        aim(&studio->view, scene, error) && draw_picture(studio, scene, pager, chosen_time, error);
    *shows = ok && anything_shows(scene, &studio->view);
    if (ok && !*shows) report_warning("%s: nothing shows; `bough info` says why", path);
    studio->view = unaimed;
    bough_pager_free(pager);
    bough_release(scene);
    return ok || (!*error->file && bough_error_in_file(error, path));
}

static int sum_up(size_t count, size_t failed) {
    fprintf(stderr, "%zu drawn, %zu failed\n", count - failed, failed);
    return failed ? EXIT_BAD_FILE : EXIT_OK;
}

static int draw_thumbnails(Studio *studio, const FoundFiles *inputs) {
    FoundFiles outputs = {0};
    int status = find_outputs(inputs, out_dir, "png", &outputs);
    BoughViewport size = studio->view.viewport;
    size_t failed = 0;
    for (size_t i = 0; status == EXIT_OK && i < inputs->count; i++) {
        const char *out = outputs.items[i].path;
        BoughError error;
        bool shows;
        if (draw_file(studio, inputs->items[i].path, &shows, &error) &&
            make_folders_above(out, &error) &&
            bough_save_png(out, studio->pixels, size.width, size.height, &error))
            continue;
        report_error(&error);
        failed++;
    }
    free_found_files(&outputs);
    return status == EXIT_OK ? sum_up(inputs->count, failed) : status;
}

static int draw_sheets(Studio *studio, const FoundFiles *inputs, const char *path) {
    ContactSheet sheet = {.studio = studio,
                          .path = path,
                          .total = inputs->count,
                          .columns = grid.width ? grid.width : 8,
                          .rows = grid.width ? grid.height : 6};
    BoughError error;
    size_t failed = 0;
    bool ok = open_sheet(&sheet, &error);
    for (size_t i = 0; ok && i < inputs->count; i++) {
        const char *file = inputs->items[i].path;
        bool shows, drawn = draw_file(studio, file, &shows, &error);
        if (!drawn) report_error(&error), failed++;
        const char *remark = !drawn ? "cannot be drawn" : !shows ? "nothing shows" : NULL;
        ok = add_to_sheet(&sheet, file, remark, &error);
    }
    close_sheet(&sheet);
    return ok ? sum_up(inputs->count, failed) : report_error(&error);
}

int render_thumbnails(char **paths, size_t count, const char *sheet_path) {
    if (!count) return report_wrong_call("name the files or folders to draw");
    if (chosen_frames) return report_wrong_call("--frames is for one file, with -o");
    if (out_dir ? sheet_path || grid.width
                : !sheet_path || !bough_path_has_suffix(sheet_path, "png"))
        return report_wrong_call(
            "give -o NAME.png for a contact sheet, or else --out-dir DIR for thumbnails");
    Studio studio = {0};
    FoundFiles inputs = {0};
    BoughError error;
    int status = start_view(&studio.view);
    if (!chosen_size.width)
        studio.view.viewport = (BoughViewport){.width = THUMBNAIL_SIDE, .height = THUMBNAIL_SIDE};
    if (status == EXIT_OK) status = find_inputs(paths, count, is_model, &inputs);
    if (status == EXIT_OK)
        status = !open_studio(&studio, &error) ? report_error(&error)
                 : out_dir                     ? draw_thumbnails(&studio, &inputs)
                                               : draw_sheets(&studio, &inputs, sheet_path);
    close_studio(&studio);
    free_found_files(&inputs);
    return status;
}
