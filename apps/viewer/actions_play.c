// The Play menu.
#include "action_internal.h"
#include "keys.h"
#include "notices.h"
#include "timeline.h"
#include "viewer.h"

#include <math.h>

static void step_frame(Viewer *viewer, int way) {
    viewer->playback.playing = false;
    seek(viewer, (round(viewer->playback.time / FRAME_STEP) + way) * FRAME_STEP);
}

static void step_key(Viewer *viewer, int way) {
    const void *keys = viewer->selection.controller;
    const float *times = key_times(keys);
    double now = key_time(viewer, keys);
    for (size_t passed = 0, count = key_count(keys); passed < count; passed++) {
        size_t key = way > 0 ? passed : count - 1 - passed;
        if (way * (times[key] - now) < 1e-4) continue;
        seek_control_time(viewer, keys, times[key]);
        viewer->selection.key = key;
        return;
    }
}

static void rewind_time(Viewer *viewer) {
    seek(viewer, 0);
}

static void change_speed(Viewer *viewer, int way) {
    double *speed = &viewer->playback.speed;
    *speed = copysign(fmin(fmax(fabs(*speed) * pow(2, way), 1.0 / 16), 16), *speed);
    notify(viewer, theme.text, "Speed %s×", short_number(*speed));
}

static void step_clip(Viewer *viewer, int way) {
    const BoughScene *scene = viewer->document->shown;
    size_t count = bough_list_count(scene, "clips"), index = 0;
    while (index < count && bough_list_at(scene, "clips", index) != viewer->playback.clip) index++;
    if (!count) {
        notify(viewer, theme.warning, "The scene has no clips");
        return;
    }
    index = way < 0 ? (index + count - 1) % count : index + 1 < count ? index + 1 : 0;
    void *clip = bough_list_at(scene, "clips", index);
    choose_clip(viewer, bough_cast(BoughClip, clip));
    notify(viewer, theme.text, "Clip %zu of %zu: %s", index + 1, count, label_of(clip));
}

static const Action play_actions[] = {
    {"Play or pause", "Space", FLAG(playback.playing)},
    {"Loop", "L", FLAG(playback.loop)},
    {"Faster", "]", STEP(change_speed, 1)},
    {"Slower", "[", STEP(change_speed, -1)},
    {"Step forwards", ".", STEP(step_frame, 1), .starts_group = true, .repeats = true},
    {"Step back", ",", STEP(step_frame, -1), .repeats = true},
    {"Next key", "Shift+.", STEP(step_key, 1), .repeats = true},
    {"Previous key", "Shift+,", STEP(step_key, -1), .repeats = true},
    {"Rewind", "Backspace", .run = rewind_time},
    {"Go to a time", "Ctrl+T", .run = focus_time},
    {"Next clip", "C", STEP(step_clip, 1), .starts_group = true},
    {"Previous clip", "Shift+C", STEP(step_clip, -1)},
    {"Add a clip in turn…", "Ctrl+L", .run = add_clip_in_turn, .starts_group = true},
    {"Add an event", "Ctrl+E", .run = add_event},
};

const ActionGroup play_group = {"Play", play_actions, BOUGH_COUNT_OF(play_actions)};
