// The selected controller's curve, and its keys.
#include "authoring.h"
#include "inspector.h"
#include "keys.h"
#include "timeline_internal.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

enum {
    SAMPLES = 320,
    MOST_LINES = 8,
    KEY_REACH = 7,
    MOST_KEYS_DRAWN = 2000
};

typedef struct Curve {
    float values[SAMPLES][MOST_LINES];
    size_t lines;
} Curve;

static double sample_time(const Timeline *timeline, size_t index) {
    return timeline->from + (timeline->to - timeline->from) * (double)index / (SAMPLES - 1);
}

static size_t lines_for(size_t width) {
    return width < MOST_LINES ? width : MOST_LINES;
}

static void sample_keys(const Timeline *timeline, const void *keys, Curve *curve) {
    size_t width = bough_keyframe_width(keys);
    float *value = bough_allocate(width, sizeof *value);
    curve->lines = value ? lines_for(width) : 0;
    for (size_t i = 0; curve->lines && i < SAMPLES; i++) {
        bough_keyframe_sample(keys, sample_time(timeline, i), value);
        memcpy(curve->values[i], value, curve->lines * sizeof *value);
    }
    bough_free(value);
}

// Any other controller, a plugin's too, is watched as a copy of it drives a stand-in.
static void sample_effect(const Viewer *viewer, const void *controller, Curve *curve) {
    const BoughField *field = bough_controller_field(controller, 0);
    if (!field || !bough_field_is_animatable(field)) return;
    const void *target = as_authored(viewer->document, bough_controller_target(controller));
    void *stand_in = bough_object_new(bough_type_of(target), NULL);
    void *copy = bough_clone(controller, NULL, NULL);
    Value rest = {0};
    if (stand_in && copy && bough_set_link(copy, "target", stand_in, NULL) &&
        value_read(target, field, &rest, NULL) && value_write(stand_in, field, &rest, NULL)) {
        bough_controller_timing(copy)->frequency = 1;
        bough_controller_timing(copy)->phase = 0;
        for (size_t i = 0; i < SAMPLES; i++) {
            bough_controller_run(copy, sample_time(viewer->timeline, i));
            curve->lines =
                lines_for(bough_get_floats(stand_in, field->name, curve->values[i], MOST_LINES));
        }
    }
    bough_free(rest.bytes);
    bough_release(copy);
    bough_release(stand_in);
}

static void fit_values(Timeline *timeline, const Curve *curve) {
    double low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < SAMPLES; i++) {
        for (size_t line = 0; line < curve->lines; line++) {
            if (!isfinite(curve->values[i][line])) continue;
            low = fmin(low, curve->values[i][line]);
            high = fmax(high, curve->values[i][line]);
        }
    }
    if (low > high) low = high = 0;
    double margin =
        high - low > 1e-5 * (1 + fabs(high)) ? (high - low) * 0.14 : 1 + fabs(high) / 10;
    timeline->low = low - margin;
    timeline->high = high + margin;
}

static BoughVec2 point_of(const Timeline *timeline, BoughRect area, double time, double value) {
    double share = (timeline->high - value) / (timeline->high - timeline->low);
    return (BoughVec2){time_to_x(timeline, area, time),
                       area.y + area.height * (float)fmin(fmax(share, -10), 10)};
}

static BoughVec4 line_color(const Curve *curve, size_t line) {
    return curve->lines == 1 ? theme.key : theme.axes[line % 4];
}

static void draw_curve(Viewer *viewer, BoughRect area, const Curve *curve) {
    Ui *ui = &viewer->ui;
    const Timeline *timeline = viewer->timeline;
    double step = round_step((timeline->high - timeline->low) * 22 / fmaxf(area.height, 1));
    double first = ceil(timeline->low / step);
    for (int i = 0; i < 100 && (first + i) * step <= timeline->high; i++) {
        float y = point_of(timeline, area, 0, (first + i) * step).y;
        bough_canvas_fill(ui->canvas, (BoughRect){area.x, y, area.width, 1}, 0,
                          faded(theme.control, 0.5F));
        ui_text(ui, (BoughRect){area.x - 50, y - 8, 46, 16}, short_number((first + i) * step),
                theme.dim, 1);
    }
    for (size_t line = 0; line < curve->lines; line++)
        for (size_t i = 1; i < SAMPLES; i++)
            bough_canvas_line(
                ui->canvas,
                point_of(timeline, area, sample_time(timeline, i - 1), curve->values[i - 1][line]),
                point_of(timeline, area, sample_time(timeline, i), curve->values[i][line]), 1.5F,
                line_color(curve, line));
}

// A key, and which of its numbers.
typedef struct KeyPoint {
    size_t key, line;
} KeyPoint;

// Draws the keys in sight, and returns the one under the mouse.
static KeyPoint draw_keys(Viewer *viewer, BoughRect area, const Curve *curve) {
    Ui *ui = &viewer->ui;
    const Timeline *timeline = viewer->timeline;
    const void *keys = viewer->selection.controller;
    const float *times = key_times(keys);
    KeyPoint nearest = {SIZE_MAX, 0};
    float least = KEY_REACH;
    for (size_t key = 0, drawn = 0, count = key_count(keys); key < count; key++) {
        if (times[key] < timeline->from || times[key] > timeline->to) continue;
        if (drawn++ == MOST_KEYS_DRAWN) break;
        const float *value = key_value(keys, key);
        for (size_t line = 0; line < curve->lines; line++) {
            BoughVec2 at = point_of(timeline, area, times[key], value[line]);
            float distance = hypotf(at.x - ui->event.position.x, at.y - ui->event.position.y);
            if (distance < least) nearest = (KeyPoint){key, line};
            least = fminf(least, distance);
            BoughRect ring = {at.x - 8, at.y - 8, 16, 16};
            ui_named(ui, ring, "timeline/key/%zu/%zu", key, line);
            if (key == viewer->selection.key)
                bough_canvas_outline(ui->canvas, ring, 8, 1.5F, theme.key);
            ui_icon(ui, at, ICON_KEY, distance < KEY_REACH ? theme.text : line_color(curve, line));
        }
    }
    return nearest;
}

static bool drag_value(Viewer *viewer, BoughRect area, float points, BoughError *error) {
    const Timeline *timeline = viewer->timeline;
    void *keys = viewer->selection.controller;
    size_t width = bough_keyframe_width(keys), key = viewer->selection.key;
    float *value = bough_allocate(width, sizeof *value);
    if (!value) return bough_fail_memory(error);
    memcpy(value, key_value(keys, key), width * sizeof *value);
    double a_point = (timeline->high - timeline->low) / area.height, step = round_step(a_point);
    value[timeline->component] =
        (float)(round((timeline->start_value - points * a_point) / step) * step);
    bool ok = key_change(viewer->document, keys, key, value, error);
    bough_free(value);
    return ok;
}

// A drag changes the time or the value, whichever way it sets out, so that the other stays exact.
static void drag_key(Viewer *viewer, BoughRect area, KeyPoint point) {
    Ui *ui = &viewer->ui;
    Timeline *timeline = viewer->timeline;
    Selection *selection = &viewer->selection;
    void *keys = selection->controller;
    bool began = ui->dragged;
    Touch touch = ui_touch(ui, (Id){.owner = &timeline->low},
                           point.key != SIZE_MAX ? ui->clip : (BoughRect){0});
    if (touch.pressed) {
        selection->key = point.key;
        timeline->component = point.line;
        timeline->start_time = key_times(keys)[point.key];
        timeline->start_value = key_value(keys, point.key)[point.line];
    }
    if (!(touch.pressed || touch.moved) || selection->key == SIZE_MAX) return;
    if (touch.moved) {
        if (!began) timeline->drags_value = fabsf(touch.total.y) > fabsf(touch.total.x);
        float x = time_to_x(timeline, area, timeline->start_time) + touch.total.x;
        double time = fmin(fmax(x_to_time(timeline, area, x), timeline->from), timeline->to);
        BoughError error;
        bool ok = timeline->drags_value
                      ? drag_value(viewer, area, touch.total.y, &error)
                      : key_move(viewer->document, keys, selection->key, time, &error);
        if (!finish_edit(viewer, keys, ok, &error)) return;
    }
    seek_control_time(viewer, keys, key_times(keys)[selection->key]);
}

void run_curve(Viewer *viewer, BoughRect area) {
    Ui *ui = &viewer->ui;
    const void *controller = viewer->selection.controller;
    Curve curve = {0};
    if (bough_is(controller, BOUGH_TYPE(BoughKeyframeController)))
        sample_keys(viewer->timeline, controller, &curve);
    else if (controller && !ui->has_event)
        sample_effect(viewer, controller, &curve);
    if (!curve.lines) {
        ui_text(ui, area,
                controller               ? "This controller has no curve to show."
                : viewer->selection.node ? "Press K to key it, go to another time, and move it."
                                         : "Select a node to see its curves and keys.",
                faded(theme.dim, 0.7F), 0.5F);
        return;
    }
    if (!same_id(ui->held, (Id){.owner = &viewer->timeline->low}))
        fit_values(viewer->timeline, &curve);
    draw_curve(viewer, area, &curve);
    ui_text(ui, (BoughRect){area.x, area.y + area.height - ROW, area.width - 4, ROW},
            controller_label(controller), theme.dim, 1);
    drag_key(viewer, area, draw_keys(viewer, area, &curve));
}
