// The lane of the clips that the selected instance plays in turn, and the tools for one of them.
#include "../cli/output.h"
#include "authoring.h"
#include "by_name.h"
#include "cues.h"
#include "menu.h"
#include "notices.h"
#include "timeline_internal.h"
#include "viewer.h"

#include <math.h>

enum {
    LEAST_BAR = 14, // points
    MOST_LOOP_MARKS = 200
};

static const BoughVec4 SECOND_COLOR = {0.16F, 0.44F, 0.42F, 1}; // tells neighbours apart

static const char NEEDS_AN_INSTANCE[] =
    "To play its clips in turn, add this model to a new scene: Ctrl+N, then Ctrl+B.";

static void *performer(const Viewer *viewer) {
    return performer_of(viewer->document, viewer->selection.node);
}

static const char *clip_name(const void *cue) {
    return shown(bough_get_text(cue, "clip"));
}

double end_of_cues(const void *instance) {
    CueSpans spans = cue_spans(instance);
    double end = 0;
    for (size_t i = 0; i < spans.count; i++)
        end = fmax(end, spans.items[i].start + spans.items[i].length);
    bough_free(spans.items);
    return end;
}

static double start_of(const void *instance, const void *cue) {
    CueSpans spans = cue_spans(instance);
    size_t place = place_in_list(instance, "play", cue);
    double start = place < spans.count ? spans.items[place].start : 0;
    bough_free(spans.items);
    return start;
}

// The playhead, if it has been put where no clip starts; or else NaN, for after the last.
static double time_for_new_cue(const Viewer *viewer, const void *instance) {
    double time = round(viewer->playback.time * 1000) / 1000;
    bool is_free = time > 0 && !viewer->playback.playing;
    CueSpans spans = cue_spans(instance);
    for (size_t i = 0; i < spans.count; i++) is_free &= fabs(spans.items[i].start - time) > 1e-3;
    bough_free(spans.items);
    return is_free ? time : (double)NAN;
}

static void add_cue(Viewer *viewer, const void *clip) {
    void *instance = menu_subject(viewer)->object;
    double at = time_for_new_cue(viewer, instance);
    double fade = at > 0 || bough_list_count(instance, "play") ? viewer->playback.fade : 0;
    BoughError error;
    void *cue = cue_add(viewer->document, instance, clip, at, fade, &error);
    history_name_step(viewer->document, "Give %s the clip %s", label_of(instance), label_of(clip));
    if (!finish_edit(viewer, instance, cue != NULL, &error)) return;
    choose(viewer, (Chosen){CHOSEN_CUE, instance, .item = cue});
    viewer->playback.playing = false;
    seek(viewer, start_of(instance, cue));
    reset_timeline_span(viewer);
}

static void finish_cue_edit(Viewer *viewer, const char *verb, bool ok, BoughError *error) {
    const Chosen *chosen = &viewer->timeline->chosen;
    history_name_step(viewer->document, "%s the clip %s", verb, clip_name(chosen->item));
    finish_edit(viewer, chosen->holder, ok, error);
}

static void change_clip(Viewer *viewer, const void *clip) {
    const Chosen *chosen = &viewer->timeline->chosen;
    BoughError error;
    if (chosen->kind == CHOSEN_CUE)
        finish_cue_edit(viewer, "Change to",
                        cue_set_clip(viewer->document, chosen->holder, chosen->item, clip, &error),
                        &error);
}

static void offer_source_clips(Viewer *viewer, void *instance, BoughRect anchor,
                               const BoughClip *ticked, Callback *run) {
    open_menu(viewer, anchor);
    menu_subject(viewer)->object = instance;
    add_clip_items(viewer, source_scene(instance), ticked, run);
}

static void offer_new_cue(Viewer *viewer, BoughRect anchor) {
    if (performer(viewer))
        offer_source_clips(viewer, performer(viewer), anchor, NULL, add_cue);
    else
        notify(viewer, theme.warning, "%s",
               bough_list_count(viewer->document->shown, "clips")
                   ? NEEDS_AN_INSTANCE
                   : "First select an instance of a model that has clips.");
}

void add_clip_in_turn(Viewer *viewer) {
    BoughRect picture = viewer->layout.picture;
    offer_new_cue(viewer, (BoughRect){picture.x + GAP, picture.y + picture.height, 0, 0});
}

static BoughRect bar_of(const TimeAxis *axis, double start, double end) {
    BoughRect lane = axis->area;
    float one = time_to_x(axis, start), other = time_to_x(axis, end);
    float left = fmaxf(fminf(one, other), lane.x);
    float right = fmaxf(fmaxf(one, other), fminf(one, other) + LEAST_BAR);
    return (BoughRect){left, lane.y + 2, fmaxf(fminf(right, lane.x + lane.width) - left, 0),
                       lane.height - 4};
}

static BoughRect fade_handle(const TimeAxis *axis, const CueSpan *span) {
    return (BoughRect){time_to_x(axis, span->start + span->fade) - 5, axis->area.y, 10, 10};
}

// The first time through is solid. What repeats or holds after it is fainter.
static void draw_cue(Viewer *viewer, const TimeAxis *axis, const CueSpan *span, size_t index,
                     double next_start) {
    Ui *ui = &viewer->ui;
    bool is_chosen = viewer->timeline->chosen.item == span->cue;
    BoughVec4 color = !span->clip ? theme.bad : index % 2 ? SECOND_COLOR : theme.chosen;
    BoughRect whole = bar_of(axis, span->start, span->end);
    BoughRect once = bar_of(axis, span->start, fmin(span->start + span->length, span->end));
    if (!(whole.width > 0)) return;
    float bottom = whole.y + whole.height;
    float start = time_to_x(axis, span->start), full = time_to_x(axis, span->start + span->fade);
    BoughRect rest = bar_of(axis, fmin(span->start + span->fade, span->end), span->end);
    bough_canvas_fill(ui->canvas, rest, 0, faded(color, 0.45F));
    rest.width = fmaxf(once.x + once.width - rest.x, 0);
    bough_canvas_fill(ui->canvas, rest, 0, color);
    if (start >= axis->area.x && span->fade > 0) {
        BoughVec2 foot = {start, bottom}, top = {full, whole.y};
        bough_canvas_triangle(ui->canvas, foot, top, (BoughVec2){full, bottom}, color);
        bough_canvas_line(ui->canvas, foot, top, 1, theme.dim);
    }
    for (int loop = 1; span->repeats && span->length > 0 && loop < MOST_LOOP_MARKS; loop++) {
        double time = span->start + loop * span->length;
        float x = time_to_x(axis, time);
        if (time < span->end && x > whole.x && x < whole.x + whole.width)
            bough_canvas_fill(ui->canvas, (BoughRect){x, bottom - 6, 1, 6}, 0, theme.dim);
    }
    if (is_chosen) bough_canvas_outline(ui->canvas, whole, 3, 1.5F, theme.key);
    BoughRect label = bar_of(axis, span->start + span->fade, fmin(span->end, next_start));
    ui_text(ui, inset(label, 7, 0), clip_name(span->cue), theme.text, 0);
    if (full >= axis->area.x)
        bough_canvas_fill(ui->canvas, inset(fade_handle(axis, span), 1.5F, 1.5F), 4,
                          is_chosen ? theme.key : theme.text);
}

static void grab_cue(Viewer *viewer, void *instance, void *cue, double time) {
    choose(viewer, (Chosen){CHOSEN_CUE, instance, .item = cue});
    viewer->timeline->drag.time = time;
    viewer->playback.playing = false;
}

static void touch_fade(Viewer *viewer, const TimeAxis *axis, void *instance, const CueSpan *span,
                       size_t index) {
    Ui *ui = &viewer->ui;
    BoughRect handle = fade_handle(axis, span);
    if (middle_of(handle).x < axis->area.x) handle = (BoughRect){0};
    Touch touch = left_touch(ui, (Id){span->cue, viewer->timeline, 1},
                             ui_named(ui, handle, "timeline/cue/%zu/fade", index));
    ui_tip(ui, handle, "Drag to change its fade");
    if (touch.pressed) grab_cue(viewer, instance, span->cue, span->fade);
    BoughError error;
    if (touch.moved && viewer->timeline->chosen.item == span->cue) {
        TimeAxis from_start = *axis;
        from_start.map.offset -= span->start;
        double fade = fmax(dragged_time(&from_start, touch), 0);
        finish_cue_edit(viewer, "Fade",
                        edit_number(viewer->document, span->cue, "fade", fade, &error), &error);
    }
}

static void touch_bar(Viewer *viewer, const TimeAxis *axis, void *instance, const CueSpan *span,
                      size_t index, double next_start) {
    Ui *ui = &viewer->ui;
    BoughRect bar = bar_of(axis, span->start, span->end);
    if (bar.width > 0)
        ui_named(ui, bar_of(axis, span->start, fmin(span->start + span->length, next_start)),
                 "timeline/cue/%zu", index);
    if (!span->clip) ui_tip(ui, bar, "The source has no clip of this name");
    Touch touch = left_touch(ui, (Id){span->cue, viewer->timeline, 0}, bar);
    if (touch.pressed) grab_cue(viewer, instance, span->cue, span->start);
    BoughError error;
    if (touch.moved && viewer->timeline->chosen.item == span->cue)
        finish_cue_edit(
            viewer, "Move",
            cue_move(viewer->document, instance, span->cue, dragged_time(axis, touch), &error),
            &error);
}

static double next_start(const CueSpans *spans, size_t index) {
    return index + 1 < spans->count ? spans->items[index + 1].start : (double)INFINITY;
}

void run_cue_lane(Viewer *viewer, BoughRect button, BoughRect lane) {
    Ui *ui = &viewer->ui;
    void *instance = performer(viewer);
    ui_tip(ui, button, "Add a clip at the paused playhead, or else after the last (Ctrl+L)");
    if (ui_button(ui, (Id){viewer->timeline, NULL, 3}, ui_named(ui, button, "timeline/Add clip"),
                  "+ Clip", false))
        offer_new_cue(viewer, button);
    CueSpans spans = cue_spans(instance);
    if (!spans.count)
        ui_text(ui, inset(lane, ROW, 0),
                instance ? "Add clips here, to play in turn." : NEEDS_AN_INSTANCE,
                faded(theme.dim, 0.7F), 0);
    TimeAxis axis = time_axis(viewer, lane, (TimeMap){1, 0});
    for (size_t i = 0; i < spans.count; i++)
        draw_cue(viewer, &axis, &spans.items[i], i, next_start(&spans, i));
    for (size_t i = spans.count; i--;) touch_fade(viewer, &axis, instance, &spans.items[i], i);
    for (size_t i = spans.count; i--;)
        touch_bar(viewer, &axis, instance, &spans.items[i], i, next_start(&spans, i));
    bough_free(spans.items);
}

static const char *const endings[] = {[BOUGH_LAYER_AS_CLIP] = "As the clip",
                                      [BOUGH_LAYER_CLAMP] = "Hold",
                                      [BOUGH_LAYER_WRAP] = "Repeat",
                                      [BOUGH_LAYER_CYCLE] = "To and fro",
                                      [BOUGH_LAYER_ONCE] = "Go back"};

static void change_ending(Viewer *viewer, const void *ending) {
    const Chosen *chosen = &viewer->timeline->chosen;
    double repeat = (double)((const char *const *)ending - endings);
    BoughError error;
    if (chosen->kind == CHOSEN_CUE)
        finish_cue_edit(viewer, "Change the end of",
                        edit_number(viewer->document, chosen->item, "repeat", repeat, &error),
                        &error);
}

static void run_number(Viewer *viewer, const char *field, BoughRect area, NumberStyle style) {
    void *cue = viewer->timeline->chosen.item;
    double number = bough_get_number(cue, field);
    BoughError error;
    if (ui_number(&viewer->ui, (Id){cue, field, 0}, area, &number, &style))
        finish_cue_edit(viewer, "Change", edit_number(viewer->document, cue, field, number, &error),
                        &error);
}

void run_cue_tools(Viewer *viewer, BoughRect bar) {
    Ui *ui = &viewer->ui;
    void *instance = viewer->timeline->chosen.holder, *cue = viewer->timeline->chosen.item;
    BoughRect button = labelled(ui, &bar, "Plays", 170, "One of its source's clips");
    if (ui_drop_down(ui, (Id){cue, viewer->menu, 0}, button, clip_name(cue)))
        offer_source_clips(viewer, instance, button,
                           bough_instance_find_clip(instance, bough_get_text(cue, "clip"), NULL),
                           change_clip);
    double at = start_of(instance, cue);
    BoughError error;
    if (ui_number(ui, (Id){cue, viewer->timeline, 2},
                  labelled(ui, &bar, "At", 66, "Leave it empty to follow the clip before"), &at,
                  &(NumberStyle){.step = 0.01, .optional = true, .unit = " s"}))
        finish_cue_edit(viewer, "Move", cue_move(viewer->document, instance, cue, at, &error),
                        &error);
    run_number(viewer, "fade", labelled(ui, &bar, "Fades in", 56, "From the clip before"),
               (NumberStyle){.step = 0.01, .max = 60, .unit = " s"});
    run_number(viewer, "speed", labelled(ui, &bar, "Pace", 52, "Below 0 plays it backwards"),
               (NumberStyle){.step = 0.01, .min = -16, .max = 16, .unit = "×"});
    size_t ending = (size_t)bough_get_number(cue, "repeat");
    button = labelled(ui, &bar, "Then", 104, "What it does when it has played once");
    if (!ui_drop_down(ui, (Id){cue, viewer->menu, 1}, button, endings[ending])) return;
    open_menu(viewer, button);
    for (size_t i = 0; i < BOUGH_COUNT_OF(endings); i++)
        add_menu_item(viewer, endings[i], i == ending, change_ending, &endings[i]);
}
