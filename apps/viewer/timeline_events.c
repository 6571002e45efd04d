// The lane of events: those of every clip that the root, or the selection or a node above it,
// plays.
#include "../cli/output.h"
#include "authoring.h"
#include "clip_events.h"
#include "timeline_internal.h"
#include "viewer.h"

#include <math.h>

enum {
    MOST_MARKS = 256,
    MARK_WIDTH = 12,
    WIDEST_NAME = 120
};

// One firing of an event.
typedef struct Mark {
    BoughClip *clip;
    BoughClipEvent *event;
    TimeAxis axis; // of the clip's time, in the loop that it is in
    float x;
    bool is_own;
} Mark;

typedef struct Marks {
    BoughRect lane;
    Mark items[MOST_MARKS];
    size_t count;
} Marks;

static Id name_id(const Viewer *viewer, const void *event) {
    return (Id){event, viewer->timeline, SIZE_MAX};
}

void add_event(Viewer *viewer) {
    Document *document = viewer->document;
    Playback *playback = &viewer->playback;
    BoughClip *clip = playback->clip;
    double time = key_time(viewer, NULL);
    BoughError error;
    if (!clip) {
        void *mixer;
        const BoughLayer *layer = give_scene_events(document, &mixer, &error);
        clip = layer ? layer->clip : NULL;
        if (layer) time = bough_layer_time(layer, bough_controller_time(mixer, playback->time));
    }
    BoughClipEvent *event =
        clip ? event_add(document, clip, round(time * 1000) / 1000, &error) : NULL;
    history_name_step(document, "Add an event");
    if (!finish_edit(viewer, clip, event != NULL, &error)) return;
    playback->playing = false;
    viewer->layout.panels = true;
    choose(viewer, (Chosen){CHOSEN_EVENT, clip, .item = event});
    ui_focus(&viewer->ui, name_id(viewer, event), bough_name(event));
}

// From scene time to the clip's, in one of its loops.
static TimeMap map_in_loop(TimeMap map, double start, double end, BoughRepeat repeat, double loop) {
    if (loop != 0) map.offset -= loop * (end - start);
    bool is_backwards = repeat == BOUGH_REPEAT_CYCLE && fmod(loop, 2) != 0;
    return is_backwards ? (TimeMap){-map.scale, start + end - map.offset} : map;
}

static void mark_layer(const Viewer *viewer, Marks *marks, const void *mixer,
                       const BoughLayer *layer) {
    const Timeline *timeline = viewer->timeline;
    TimeMap map = layer_map(mixer, layer), from_ruler = time_axis(viewer, marks->lane, map).map;
    BoughRepeat repeat = layer_repeat(layer);
    double start, end, first = 0, last = 0;
    bough_controller_span(layer->clip, &start, &end);
    if (repeat != BOUGH_REPEAT_CLAMP && end > start && isfinite(end - start)) {
        double left = (map_time(from_ruler, timeline->from) - start) / (end - start);
        double right = (map_time(from_ruler, timeline->to) - start) / (end - start);
        first = floor(fmin(left, right));
        last = floor(fmax(left, right));
    }
    bool is_own = is_own_clip(viewer->document, mixer, layer->clip);
    for (int loop = 0; loop < MOST_MARKS && first + loop <= last; loop++) {
        TimeMap in_loop = map_in_loop(map, start, end, repeat, first + loop);
        Mark mark = {layer->clip, .axis = time_axis(viewer, marks->lane, in_loop),
                     .is_own = is_own};
        for (size_t i = 0; i < bough_list_count(layer->clip, "events"); i++) {
            mark.event = bough_list_at(layer->clip, "events", i);
            mark.x = time_to_x(&mark.axis, mark.event->time);
            double time = map_time(map_back(in_loop), mark.event->time);
            // A fade has no weight yet at its very start.
            bool fires = bough_layer_weight(layer, bough_controller_time(mixer, time + 1e-6)) > 0;
            if (fires && time > -1e-6 && marks->count < MOST_MARKS && mark.x >= marks->lane.x &&
                mark.x <= marks->lane.x + marks->lane.width)
                marks->items[marks->count++] = mark;
        }
    }
}

static void mark_node(const Viewer *viewer, Marks *marks, const BoughNode *node) {
    for (size_t i = 0; i < bough_list_count(node, "controllers"); i++) {
        const void *mixer = bough_list_at(node, "controllers", i);
        if (!bough_is(mixer, BOUGH_TYPE(BoughMixer))) continue;
        for (size_t k = 0; k < bough_list_count(mixer, "layers"); k++) {
            const BoughLayer *layer = bough_list_at(mixer, "layers", k);
            if (layer->clip && bough_list_count(layer->clip, "events"))
                mark_layer(viewer, marks, mixer, layer);
        }
    }
}

static void draw_mark(Viewer *viewer, const Marks *marks, const Mark *mark) {
    Ui *ui = &viewer->ui;
    BoughRect lane = marks->lane;
    BoughVec2 at = {mark->x, middle_of(lane).y};
    float room = WIDEST_NAME, glow = glow_of(&viewer->playback, mark->event);
    for (const Mark *other = marks->items; other < marks->items + marks->count; other++)
        if (other->x > mark->x || (other->x == mark->x && other > mark))
            room = fminf(room, other->x - mark->x - MARK_WIDTH - 2);
    BoughRect ring = {at.x - 8, at.y - 8, 16, 16};
    if (glow > 0) bough_canvas_fill(ui->canvas, ring, 8, faded(theme.warning, glow));
    if (viewer->timeline->chosen.item == mark->event)
        bough_canvas_outline(ui->canvas, ring, 8, 1.5F, theme.key);
    ui_icon(ui, at, ICON_KEY, glow > 0 ? theme.text : mark->is_own ? theme.warning : theme.dim);
    ui_text(ui, (BoughRect){at.x + 10, lane.y, room, lane.height}, label_of(mark->event),
            glow > 0 ? theme.text : theme.dim, 0);
}

static void move_chosen_event(Viewer *viewer, double time) {
    const Chosen *chosen = &viewer->timeline->chosen;
    BoughError error;
    bool ok = event_move(viewer->document, chosen->holder, chosen->item, time, &error);
    history_name_step(viewer->document, "Move the event %s", label_of(chosen->item));
    finish_edit(viewer, chosen->item, ok, &error);
}

// The drag belongs to the lane, as a mark that moves may leave the list or change places in it.
static void touch_marks(Viewer *viewer, const Marks *marks) {
    Ui *ui = &viewer->ui;
    Timeline *timeline = viewer->timeline;
    const Mark *nearest = NULL;
    float least = MARK_WIDTH / 2.0F + 1;
    for (const Mark *mark = marks->items; mark < marks->items + marks->count; mark++) {
        BoughRect area = {mark->x - MARK_WIDTH / 2.0F, marks->lane.y, MARK_WIDTH,
                          marks->lane.height};
        ui_named(ui, area, "timeline/event/%s", label_of(mark->event));
        if (!mark->is_own)
            ui_tip(ui, area, "An event of the model's clip; open the model to edit it");
        float distance = fabsf(mark->x - ui->event.position.x);
        if (!mark->is_own || distance > least) continue;
        least = distance;
        nearest = mark;
    }
    Touch touch = left_touch(ui, (Id){timeline, NULL, 5}, nearest ? marks->lane : (BoughRect){0});
    if (touch.pressed && nearest) {
        choose(viewer, (Chosen){CHOSEN_EVENT, nearest->clip, .item = nearest->event});
        timeline->drag = (TimelineDrag){nearest->event->time, .map = nearest->axis.map};
        viewer->playback.playing = false;
    }
    TimeAxis axis = {timeline, marks->lane, timeline->drag.map};
    if (touch.moved && timeline->chosen.kind == CHOSEN_EVENT)
        move_chosen_event(viewer, dragged_time(&axis, touch));
}

void run_event_lane(Viewer *viewer, BoughRect button, BoughRect lane) {
    Ui *ui = &viewer->ui;
    ui_tip(ui, button,
           viewer->playback.clip ? "Add an event to this clip, at the playhead (Ctrl+E)"
                                 : "Add an event to the scene, at the playhead (Ctrl+E)");
    if (ui_button(ui, (Id){viewer->timeline, NULL, 4}, ui_named(ui, button, "timeline/Add event"),
                  "+ Event", false))
        add_event(viewer);
    Marks marks = {.lane = lane};
    const BoughNode *root = viewer->document->shown->root;
    mark_node(viewer, &marks, root);
    for (const BoughNode *node = viewer->selection.node; node && node != root;
         node = bough_node_parent(node))
        mark_node(viewer, &marks, node);
    for (size_t i = 0; ui->is_drawn && i < marks.count; i++)
        draw_mark(viewer, &marks, &marks.items[i]);
    touch_marks(viewer, &marks);
}

void run_event_tools(Viewer *viewer, BoughRect bar) {
    Ui *ui = &viewer->ui;
    BoughClipEvent *event = viewer->timeline->chosen.item;
    BoughError error;
    if (ui_field(ui, name_id(viewer, event),
                 labelled(ui, &bar, "Event", 170, "The name that a game is given"),
                 as_utf8(bough_name(event)), "no name") >= TYPING_LEFT &&
        ui->altered) {
        bool ok = edit_text(viewer->document, event, "name", ui->typed, &error);
        history_name_step(viewer->document, "Name the event %s", label_of(event));
        finish_edit(viewer, event, ok, &error);
    }
    double time = event->time;
    if (ui_number(ui, (Id){event, viewer->timeline, 0},
                  labelled(ui, &bar, "At", 66, "In the time of its clip"), &time,
                  &(NumberStyle){.step = 0.01, .unit = " s"}))
        move_chosen_event(viewer, time);
}

void draw_fired_events(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    BoughRect room = inset(viewer->layout.picture, GAP, GAP);
    for (size_t i = 0; i < BOUGH_COUNT_OF(viewer->playback.fired); i++) {
        const FiredEvent *fired = &viewer->playback.fired[i];
        if (!(fired->glow > 0)) continue;
        BoughRect row = cut_bottom(&room, ROW);
        row = cut_right(&row, ui_text_width(ui, fired->name) + ROW + GAP + 2);
        cut_bottom(&room, 4);
        ui_card(ui, ui_named(ui, row, "timeline/fired/%s", fired->name),
                faded(theme.warning, fired->glow));
        ui_icon(ui, middle_of(cut_left(&row, ROW)), ICON_KEY, theme.warning);
        ui_text(ui, row, fired->name, theme.text, 0);
    }
}
