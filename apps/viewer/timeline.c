#include "timeline.h"

#include "actions.h"
#include "authoring.h"
#include "keys.h"
#include "menu.h"
#include "timeline_internal.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>

enum {
    RULER_HEIGHT = 20,
    LABEL_WIDTH = 52,
    KEY_SNAP = 5
};

static const double USUAL_SPAN = 5; // seconds

Timeline *timeline_new(void) {
    Timeline *timeline = bough_allocate(1, sizeof *timeline);
    if (timeline) timeline->subject = timeline;
    return timeline;
}

void timeline_free(Timeline *timeline) {
    bough_free(timeline);
}

// The timeline itself is a subject that no selection can be.
void reset_timeline(Viewer *viewer) {
    viewer->timeline->subject = viewer->timeline;
}

double round_step(double least) {
    double power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

float time_to_x(const Timeline *timeline, BoughRect area, double time) {
    double share = (time - timeline->from) / (timeline->to - timeline->from);
    return area.x + area.width * (float)fmin(fmax(share, -100), 100);
}

double x_to_time(const Timeline *timeline, BoughRect area, float x) {
    double a_point = (timeline->to - timeline->from) / area.width, step = round_step(2 * a_point);
    return round((timeline->from + (x - area.x) * a_point) / step) * step;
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

static BoughRect labelled(Ui *ui, BoughRect *bar, const char *label, float width, const char *tip) {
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
    size_t count = bough_list_count(scene, "clips");
    if (!count) return;
    BoughRect button = labelled(ui, bar, "Clip", 120, "What plays in this window (C)");
    if (ui_drop_down(ui, (Id){.owner = &playback->clip}, button,
                     playback->clip ? label_of(playback->clip) : "None")) {
        open_menu(viewer, button);
        add_menu_item(viewer, "None", !playback->clip, play_clip, NULL);
        for (size_t i = 0; i < count; i++) {
            const void *clip = bough_list_at(scene, "clips", i);
            char number[32];
            snprintf(number, sizeof number, "Clip %zu", i);
            add_menu_item(viewer, *bough_name(clip) ? label_of(clip) : number,
                          clip == playback->clip, play_clip, clip);
        }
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

static void run_key_tools(Viewer *viewer, BoughRect bar) {
    Ui *ui = &viewer->ui;
    void *keys = viewer->selection.controller;
    size_t key = viewer->selection.key;
    if (bar.width < 76) return;
    BoughRect button = ui_named(ui, cut_right(&bar, 68), "timeline/Set key");
    ui_tip(ui, button,
           "Key the selection at this time (K). Changing a keyed field sets a key too.");
    if (ui_button(ui, (Id){.owner = viewer->timeline}, button, "Set key", false))
        key_selection(viewer);
    if (key >= key_count(keys) || bar.width < 200) return;
    cut_right(&bar, 6);
    bool deletes = ui_button(ui, (Id){viewer->timeline, NULL, 1},
                             ui_named(ui, cut_right(&bar, 58), "timeline/Delete"), "Delete", false);
    cut_right(&bar, 6);
    double time = key_times(keys)[key];
    BoughError error;
    if (ui_number(ui, (Id){viewer->timeline, keys, key},
                  ui_named(ui, cut_right(&bar, 66), "timeline/Key at"), &time,
                  &(NumberStyle){.step = 0.01, .unit = " s"}))
        finish_edit(viewer, keys, key_move(viewer->document, keys, key, time, &error), &error);
    ui_text(ui, inset(bar, 6, 0), "Key at", theme.dim, 1);
    if (deletes) delete_key(viewer, keys, key);
}

// Leaves room after the last key of a controller that holds its end, for the next to go in.
static void fit_span(Viewer *viewer, const void *subject) {
    Timeline *timeline = viewer->timeline;
    double start = 0, end = viewer->playback.length;
    if (subject) bough_controller_span(subject, &start, &end);
    if (!isfinite(start) || !isfinite(end) || !(end > start)) {
        start = 0;
        end = USUAL_SPAN;
    } else if (key_count(subject) && !bough_get_link(subject, "target") &&
               bough_controller_timing((void *)subject)->repeat == BOUGH_REPEAT_CLAMP) {
        end = fmax(start + USUAL_SPAN, end + (end - start) / 4);
    }
    if (start > 0 && start < end - start) start = 0;
    double margin = fmax(end - start, 1e-3) * 0.02;
    *timeline = (Timeline){subject, start - margin, end + margin, .playhead = NAN};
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
    for (int i = 0; i < 200 && (first + i) * step <= timeline->to; i++) {
        float x = time_to_x(timeline, ruler, (first + i) * step);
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
    double time = fmax(x_to_time(viewer->timeline, area, x), viewer->timeline->from);
    time = fmin(time, viewer->timeline->to);
    for (size_t i = 0, count = key_count(keys); i < count; i++) {
        float distance = fabsf(time_to_x(viewer->timeline, area, times[i]) - x);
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
        viewer->selection.key = SIZE_MAX;
    } else if (touch.moved) {
        shift = -touch.delta.x / area.width * span;
    }
    timeline->from += shift + (span - scaled) * (ui->event.position.x - area.x) / area.width;
    timeline->to = timeline->from + scaled;
}

void run_timeline(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Timeline *timeline = viewer->timeline;
    BoughRect area = viewer->layout.timeline;
    bough_canvas_fill(ui->canvas, area, 0, theme.panel);
    BoughRect bar = inset(cut_top(&area, 36), GAP, 6);
    run_transport(viewer, &bar);
    run_clips(viewer, &bar);
    run_key_tools(viewer, bar);

    const void *controller = viewer->selection.controller;
    const void *subject = controller ? controller : viewer->playback.clip;
    if (subject != timeline->subject) fit_span(viewer, subject);
    follow_playhead(timeline, key_time(viewer, controller));
    bough_canvas_fill(ui->canvas, area, 0, theme.well);
    if (area.width < 2 * LABEL_WIDTH) return;
    ui_clip(ui, area);
    cut_left(&area, LABEL_WIDTH);
    cut_right(&area, GAP);
    BoughRect graph = area, ruler = cut_top(&graph, RULER_HEIGHT);
    draw_ruler(viewer, ui_named(ui, ruler, "timeline/ruler"), graph);
    float x = time_to_x(timeline, area, timeline->playhead);
    bough_canvas_fill(ui->canvas, (BoughRect){x, area.y, 1, area.height}, 0, theme.accent);
    ui_icon(ui, (BoughVec2){roundf(x) + 0.5F, area.y + 2}, ICON_OPEN, theme.accent);
    run_curve(viewer, graph);
    run_scrubbing(viewer, area);
    ui_unclip(ui);
}
