#include "timeline.h"

#include "actions.h"
#include "cues.h"
#include "curve_samples.h"
#include "keys.h"
#include "menu.h"
#include "timeline_internal.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    RULER_HEIGHT = 20,
    EVENTS_HEIGHT = 20,
    CUES_HEIGHT = 26,
    TOOLS_HEIGHT = 28,
    LABEL_WIDTH = 64,
    KEY_SNAP = 5
};

static const double USUAL_SPAN = 5; // seconds

Timeline *timeline_new(void) {
    Timeline *timeline = bough_allocate(1, sizeof *timeline);
    Curves *curves = timeline ? bough_allocate(1, sizeof *curves) : NULL;
    if (!curves) {
        bough_free(timeline);
        return NULL;
    }
    *timeline = (Timeline){.subject = timeline, .curves = curves};
    return timeline;
}

void timeline_free(Timeline *timeline) {
    if (timeline) bough_free(timeline->curves);
    bough_free(timeline);
}

// The timeline itself is a subject that no selection can be.
void reset_timeline_span(Viewer *viewer) {
    viewer->timeline->subject = viewer->timeline;
}

void reset_timeline(Viewer *viewer) {
    reset_timeline_span(viewer);
    viewer->timeline->chosen = (Chosen){0};
    memset(viewer->timeline->curves, 0, sizeof(Curves));
}

double round_step(double least) {
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

TimeAxis time_axis(const Viewer *viewer, BoughRect area, TimeMap clock) {
    TimeMap to_scene = map_back(time_map(viewer, viewer->selection.controller));
    TimeMap map = {to_scene.scale * clock.scale, map_time(clock, to_scene.offset)};
    return (TimeAxis){viewer->timeline, area, map};
}

float time_to_x(const TimeAxis *axis, double time) {
    const Timeline *timeline = axis->timeline;
    double share =
        (map_time(map_back(axis->map), time) - timeline->from) / (timeline->to - timeline->from);
    return axis->area.x + axis->area.width * (float)fmin(fmax(share, -100), 100);
}

// A time in sight, rounded to a figure that suits the zoom.
static double x_to_time(const TimeAxis *axis, float x) {
    const Timeline *timeline = axis->timeline;
    double a_point = (timeline->to - timeline->from) / axis->area.width;
    double one = map_time(axis->map, timeline->from), other = map_time(axis->map, timeline->to);
    double time = map_time(axis->map, timeline->from + (x - axis->area.x) * a_point);
    double step = round_step(fmax(2 * a_point * fabs(axis->map.scale), 1e-9));
    time = step < 1 ? round(time / step) / round(1 / step) : round(time / step) * step;
    return fmin(fmax(time, fmin(one, other)), fmax(one, other));
}

double dragged_time(const TimeAxis *axis, Touch touch) {
    return x_to_time(axis, time_to_x(axis, axis->timeline->drag.time) + touch.total.x);
}

void select_curve(Viewer *viewer, void *controller) {
    Timeline *timeline = viewer->timeline;
    if (controller == viewer->selection.controller) return;
    TimeMap map = time_axis(viewer, (BoughRect){0}, time_map(viewer, controller)).map;
    double one = map_time(map, timeline->from), other = map_time(map, timeline->to);
    select_controller(viewer, controller);
    if (!(fabs(other - one) > 1e-6 && isfinite(other - one))) return;
    timeline->subject = controller;
    timeline->from = fmin(one, other);
    timeline->to = fmax(one, other);
}

Touch left_touch(Ui *ui, Id id, BoughRect area) {
    bool other_button = ui_event(ui, BOUGH_EVENT_PRESS) && ui->event.button != BOUGH_MOUSE_LEFT;
    return ui_touch(ui, id, other_button ? (BoughRect){0} : area);
}

void focus_time(Viewer *viewer) {
    char text[32];
    snprintf(text, sizeof text, "%.7g", viewer->playback.time);
    viewer->layout.panels = true;
    ui_focus(&viewer->ui, (Id){.owner = &viewer->playback.time}, text);
}

static void play_clip(Viewer *viewer, const void *clip) {
    choose_clip(viewer, bough_cast(BoughClip, clip));
}

void add_clip_items(Viewer *viewer, const BoughScene *scene, const BoughClip *ticked,
                    Callback *run) {
    for (size_t i = 0, count = bough_list_count(scene, "clips"); i < count; i++) {
        const void *clip = bough_list_at(scene, "clips", i);
        char number[32];
        snprintf(number, sizeof number, "Clip %zu", i);
        add_menu_item(viewer, *bough_name(clip) ? label_of(clip) : number, clip == ticked, run,
                      clip);
    }
}

BoughRect labelled(Ui *ui, BoughRect *bar, const char *label, float width, const char *tip) {
    cut_left(bar, 12);
    BoughRect text = cut_left(bar, ui_text_width(ui, label) + 6);
    ui_text(ui, text, label, theme.dim, 0);
    ui_tip(ui, text, tip);
    return ui_named(ui, cut_left(bar, width), "timeline/%s", label);
}

static void run_clips(Viewer *viewer, BoughRect *bar) {
    Ui *ui = &viewer->ui;
    Playback *playback = &viewer->playback;
    const BoughScene *scene = viewer->document->shown;
    if (!bough_list_count(scene, "clips")) return;
    BoughRect button = labelled(ui, bar, "Clip", 120, "What plays in this window (C)");
    if (ui_drop_down(ui, (Id){.owner = &playback->clip}, button,
                     playback->clip ? label_of(playback->clip) : "None")) {
        open_menu(viewer, button);
        add_menu_item(viewer, "None", !playback->clip, play_clip, NULL);
        add_clip_items(viewer, scene, playback->clip, play_clip);
    }
    if (ui_number(ui, (Id){.owner = &playback->fade},
                  labelled(ui, bar, "Fade", 50, "The cross-fade from one clip to the next"),
                  &playback->fade, &(NumberStyle){.step = 0.01, .max = 60, .unit = " s"}))
        playback->fade = fmax(playback->fade, 0);
}

static void run_transport(Viewer *viewer, BoughRect *bar) {
    Ui *ui = &viewer->ui;
    Playback *playback = &viewer->playback;
    const struct {
        Icon icon;
        const char *name, *keys, *tip;
    } buttons[] = {
        {ICON_REWIND, "rewind", "Backspace", "Rewind (Backspace)"},
        {ICON_BACK, "back", ",", "Step back (,)"},
        {is_moving(viewer) ? ICON_PAUSE : ICON_PLAY, "play", "Space", "Play or pause (Space)"},
        {ICON_FORWARD, "forwards", ".", "Step forwards (.)"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(buttons); i++) {
        BoughRect button = ui_named(ui, cut_left(bar, 26), "timeline/%s", buttons[i].name);
        ui_tip(ui, button, buttons[i].tip);
        if (ui_icon_button(ui, (Id){playback, NULL, i + 1}, button, buttons[i].icon, theme.text))
            press_keys(viewer, buttons[i].keys);
    }
    cut_left(bar, 6);
    double time = playback->time;
    if (ui_number(ui, (Id){.owner = &playback->time},
                  ui_named(ui, cut_left(bar, 80), "timeline/time"), &time,
                  &(NumberStyle){.step = 0.01, .steady = true, .unit = " s"})) {
        playback->playing = false;
        seek(viewer, time);
    }
    cut_left(bar, 6);
    if (ui_button(ui, (Id){.owner = &playback->loop},
                  ui_named(ui, cut_left(bar, 48), "timeline/Loop"), "Loop", playback->loop))
        playback->loop ^= true;
    ui_number(ui, (Id){.owner = &playback->speed},
              labelled(ui, bar, "Speed", 52, "Below 0 plays backwards ([ and ])"), &playback->speed,
              &(NumberStyle){.step = 0.01, .min = -16, .max = 16, .unit = "×"});
}

// Leaves room after the last key of a controller that holds its end, and after the last clip, for
// the next to go in.
static void fit_span(Viewer *viewer, const void *subject, const void *performer) {
    Timeline *timeline = viewer->timeline;
    double start = NAN, end = NAN;
    if (subject) bough_controller_span(subject, &start, &end);
    if (!isfinite(end - start) || !(end > start)) {
        start = 0;
        end = fmax(viewer->playback.length, USUAL_SPAN);
    } else if (key_count(subject) && !bough_get_link(subject, "target") &&
               bough_controller_timing((void *)subject)->repeat == BOUGH_REPEAT_CLAMP) {
        end = fmax(start + USUAL_SPAN, end + (end - start) / 4);
    }
    if (start > 0 && start < end - start) start = 0;
    if (performer) {
        double room = fmax(end_of_cues(performer) * 1.25, USUAL_SPAN);
        end = fmax(end, map_time(time_map(viewer, viewer->selection.controller), room));
    }
    double margin = fmax(end - start, 1e-3) * 0.02;
    timeline->subject = subject;
    timeline->performer = performer;
    timeline->from = start - margin;
    timeline->to = end + margin;
    timeline->playhead = NAN;
}

static TimeAxis ruler_axis(const Viewer *viewer, BoughRect area) {
    return (TimeAxis){viewer->timeline, area, {1, 0}};
}

// When the playhead runs off an end, the ruler turns a page.
static void follow_playhead(Timeline *timeline, double playhead) {
    double page = (timeline->to - timeline->from) / 1.04;
    bool outside = playhead < timeline->from || playhead > timeline->to;
    if (outside && playhead != timeline->playhead && fabs(playhead) < page * 1e9) {
        double shift = floor((playhead - timeline->from) / page - 0.02) * page;
        timeline->from += shift;
        timeline->to += shift;
    }
    timeline->playhead = playhead;
}

static void draw_ruler(Viewer *viewer, BoughRect ruler, BoughRect graph) {
    Ui *ui = &viewer->ui;
    const Timeline *timeline = viewer->timeline;
    double step = round_step((timeline->to - timeline->from) * 60 / ruler.width);
    double first = ceil(timeline->from / step);
    TimeAxis axis = ruler_axis(viewer, ruler);
    for (int i = 0; i < 200 && (first + i) * step <= timeline->to; i++) {
        float x = time_to_x(&axis, (first + i) * step);
        bough_canvas_fill(ui->canvas, (BoughRect){x, ruler.y + 4, 1, ruler.height + graph.height},
                          0, faded(theme.control, 0.7F));
        ui_text(ui, (BoughRect){x + 4, ruler.y, 56, ruler.height}, short_number((first + i) * step),
                theme.dim, 0);
    }
}

static double time_under_mouse(const Viewer *viewer, BoughRect area) {
    const void *keys = viewer->selection.controller;
    const float *times = key_times(keys);
    float x = fminf(fmaxf(viewer->ui.event.position.x, area.x), area.x + area.width);
    float least = KEY_SNAP;
    TimeAxis axis = ruler_axis(viewer, area);
    double time = x_to_time(&axis, x);
    for (size_t i = 0, count = key_count(keys); i < count; i++) {
        float distance = fabsf(time_to_x(&axis, times[i]) - x);
        if (distance < least) time = times[i];
        least = fminf(least, distance);
    }
    return time;
}

// The left button scrubs, the others slide the ruler, and the wheel zooms it.
static void run_scrubbing(Viewer *viewer, BoughRect area) {
    Ui *ui = &viewer->ui;
    Timeline *timeline = viewer->timeline;
    double span = timeline->to - timeline->from, shift = 0;
    double scaled = fmin(fmax(span * pow(0.8, ui_wheel(ui, area)), 0.01), fmax(span, 1e6));
    Touch touch = ui_touch(ui, (Id){.owner = &timeline->playhead}, area);
    if (ui->held_by == BOUGH_MOUSE_LEFT && (touch.pressed || touch.moved)) {
        seek_control_time(viewer, viewer->selection.controller, time_under_mouse(viewer, area));
        choose(viewer, (Chosen){0});
    } else if (touch.moved) {
        shift = -touch.delta.x / area.width * span;
    }
    timeline->from += shift + (span - scaled) * (ui->event.position.x - area.x) / area.width;
    timeline->to = timeline->from + scaled;
}

// The lanes do not repeat with the selected controller, so they may have a playhead of their own.
static void draw_playhead(Viewer *viewer, BoughRect area, BoughRect lanes) {
    Ui *ui = &viewer->ui;
    TimeAxis ruler = ruler_axis(viewer, area), scene = time_axis(viewer, area, (TimeMap){1, 0});
    float x = time_to_x(&ruler, viewer->timeline->playhead);
    float lane_x = viewer->playback.clip ? x : time_to_x(&scene, viewer->playback.time);
    ui_icon(ui, (BoughVec2){roundf(x) + 0.5F, area.y + 2}, ICON_OPEN, theme.accent);
    bough_canvas_fill(ui->canvas, (BoughRect){x, area.y, 1, RULER_HEIGHT}, 0, theme.accent);
    cut_top(&area, RULER_HEIGHT + lanes.height);
    bough_canvas_fill(ui->canvas, (BoughRect){x, area.y, 1, area.height}, 0, theme.accent);
    if (lane_x >= lanes.x)
        bough_canvas_fill(ui->canvas, (BoughRect){lane_x, lanes.y, 1, lanes.height}, 0,
                          theme.accent);
}

static void run_lane(Viewer *viewer, BoughRect lane,
                     void (*run)(Viewer *viewer, BoughRect button, BoughRect lane)) {
    BoughRect button = {lane.x - LABEL_WIDTH, lane.y, LABEL_WIDTH, lane.height};
    bough_canvas_fill(viewer->ui.canvas, inset(lane, 0, 1), 0, faded(theme.panel, 0.6F));
    run(viewer, inset(button, 4, 1), lane);
}

// Takes a strip for them from the foot of `area`, if what is chosen has tools.
static void run_chosen_tools(Viewer *viewer, BoughRect *area) {
    check_chosen(viewer);
    ChosenKind kind = viewer->timeline->chosen.kind;
    if (kind == CHOSEN_NOTHING || kind == CHOSEN_KEY) return;
    BoughRect bar = cut_bottom(area, TOOLS_HEIGHT);
    bough_canvas_fill(viewer->ui.canvas, bar, 0, theme.panel);
    bar = inset(bar, 0, 3);
    cut_right(&bar, GAP);
    BoughRect delete_button = cut_right(&bar, 58);
    if (kind == CHOSEN_CUE) run_cue_tools(viewer, bar);
    if (kind == CHOSEN_EVENT) run_event_tools(viewer, bar);
    if (kind == CHOSEN_POINT) run_point_tools(viewer, bar);
    run_delete_button(viewer, delete_button);
}

void run_timeline(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Timeline *timeline = viewer->timeline;
    BoughRect area = viewer->layout.timeline;
    draw_fired_events(viewer);
    bough_canvas_fill(ui->canvas, area, 0, theme.panel);
    BoughRect bar = inset(cut_top(&area, 36), GAP, 6);
    run_transport(viewer, &bar);
    run_clips(viewer, &bar);
    run_key_tools(viewer, bar);
    run_chosen_tools(viewer, &area);

    const void *controller = viewer->selection.controller;
    const void *subject = controller ? controller : viewer->playback.clip;
    const void *performer = performer_of(viewer->document, viewer->selection.node);
    if (subject != timeline->subject || performer != timeline->performer)
        fit_span(viewer, subject, performer);
    follow_playhead(timeline, key_time(viewer, controller));
    bough_canvas_fill(ui->canvas, area, 0, theme.well);
    if (area.width < 2 * LABEL_WIDTH) return;
    ui_clip(ui, area);
    cut_left(&area, LABEL_WIDTH);
    cut_right(&area, GAP);
    BoughRect graph = area, ruler = cut_top(&graph, RULER_HEIGHT), lanes = graph;
    draw_ruler(viewer, ui_named(ui, ruler, "timeline/ruler"), graph);
    run_lane(viewer, cut_top(&graph, EVENTS_HEIGHT), run_event_lane);
    // Without an instance the lane says how to get one, until the room is wanted for curves.
    if (performer || (!controller && bough_list_count(viewer->document->shown, "clips")))
        run_lane(viewer, cut_top(&graph, CUES_HEIGHT), run_cue_lane);
    lanes.height -= graph.height;
    draw_playhead(viewer, area, lanes);
    run_curves(viewer, graph);
    run_scrubbing(viewer, area);
    ui_unclip(ui);
}
