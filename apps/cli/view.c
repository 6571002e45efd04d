#include "../viewer/handover.h"
#include "../viewer/paths.h"
#include "cli.h"

#include <stdlib.h>

static bool starts_new;

static const Option options[] = {
    {"--new", NULL, OPTION_FLAG, &starts_new, "Start an empty scene, unless FILE exists"},
    {"--frames", "N", OPTION_COUNT, &chosen_frames, "Quit after N frames"},
    {0}};

static int run(char **paths, size_t count) {
    const char *controls = getenv("BOUGH_VIEW_CONTROLS");
    ViewerOptions chosen = {.path = count ? paths[0] : "",
                            .starts_new = starts_new,
                            .additions = *chosen_additions(),
                            .clip = chosen_clips.items[0],
                            .time = chosen_time,
                            .load = chosen_load_options(),
                            .page_budget = chosen_page_budget,
                            .width = (int)chosen_size.width,
                            .height = (int)chosen_size.height,
                            .aim = chosen_aim(),
                            .renderer = chosen_renderer_options,
                            .frames = chosen_frames,
                            .controls_path = controls && *controls ? controls : NULL,
                            .plugins = chosen_plugins(),
                            .arguments = program_arguments};
    if (starts_new && count && !is_own_path(chosen.path))
        return report_wrong_call("a new scene's name ends in .yaml or .bough");
    if (chosen_clips.count > 1) return report_wrong_call("view takes one --clip");
    int status = start_view(&chosen.view);
    if (status != EXIT_OK) return status;
    BoughError error;
    status = take_handover(&chosen, &error) ? run_viewer(&chosen) : report_error(&error);
    bough_free(chosen.handover);
    return status;
}

COMMAND(.name = "view", .arguments = "[FILE]",
        .summary = "Look at a scene, and edit it, in a window",
        .details =
            "Without a file, the demo scene. The first clip plays unless --clip names another, "
            "and the\nfile is reloaded whenever it changes. F1 lists the keys.",
        .most_arguments = 1,
        .options = {options, pose_options, view_options, load_options, page_options}, .run = run);
