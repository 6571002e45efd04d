#include "../viewer/run.h"
#include "cli.h"

#include <stdlib.h>

static const Option options[] = {
    {"--frames", "N", OPTION_COUNT, &chosen_frames, "Quit after N frames"}, {0}};

static int run(char **paths, size_t count) {
    const char *controls = getenv("BOUGH_VIEW_CONTROLS");
    ViewerOptions chosen = {.path = count ? paths[0] : "",
                            .animation_files = chosen_animation_files(),
                            .clip = chosen_clip,
                            .time = chosen_time,
                            .load = chosen_load_options(),
                            .page_budget = chosen_page_budget,
                            .width = (int)chosen_size.width,
                            .height = (int)chosen_size.height,
                            .aim = chosen_aim(),
                            .renderer = chosen_renderer_options,
                            .frames = chosen_frames,
                            .controls_path = controls && *controls ? controls : NULL};
    int status = start_view(&chosen.view);
    return status == EXIT_OK ? run_viewer(&chosen) : status;
}

COMMAND(.name = "view", .arguments = "[FILE]",
        .summary = "Look at a scene, and edit it, in a window",
        .details =
            "Without a file, the demo scene. The first clip plays unless --clip names another, "
            "and the\nfile is reloaded whenever it changes. F1 lists the keys.",
        .most_arguments = 1,
        .options = {options, pose_options, view_options, load_options, page_options}, .run = run);
