// Curves, their keys and their handles. Each field has a scale of its own, and the grid is for the
// first curve, which is the selected controller's.
#include "angles.h"
#include "authoring.h"
#include "curve_samples.h"
#include "inspector.h"
#include "keys.h"
#include "viewer.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum {
    KEY_REACH = 7,
    LEGEND_HEIGHT = 16,
    MOST_KEYS_DRAWN = 2000
};

static const float UNSELECTED = 0.45F; // of its colour

// A key or one of its handles, and which of its numbers.
typedef struct KeyPoint {
    const Curve *curve;
    size_t key, line;
    int side;
    float distance; // from the mouse
} KeyPoint;

static Id drag_id(const Viewer *viewer) {
    return (Id){.owner = viewer->timeline->curves};
}

static bool is_bright(const Viewer *viewer, const Curve *curve) {
    return curve->source.controller == viewer->timeline->curves->items[0].source.controller;
}

static bool is_shown(const Viewer *viewer, const Curve *curve) {
    return !viewer->timeline->one_curve || is_bright(viewer, curve);
}

static TimeAxis axis_of(const Viewer *viewer, BoughRect area, const Curve *curve) {
    return (TimeAxis){viewer->timeline, area, curve->map};
}

// False if the key has no handle on that side. Side 0 is the key itself.
static bool read_point(const Timeline *timeline, const Curve *curve, size_t key, int side,
                       double *time, float shown[MOST_LINES]) {
    const void *keys = curve->source.keys;
    float handle[MOST_NUMBERS];
    *time = key_times(keys)[key];
    double key_time = *time;
    if (side && !key_handle(keys, key, side, time, handle)) return false;
    shown_value(timeline, curve, key_time, side ? handle : key_value(keys, key), shown);
    return true;
}

static bool is_in_sight(const Timeline *timeline, const Curve *curve, size_t key) {
    double time = map_time(map_back(curve->map), key_times(curve->source.keys)[key]);
    return time >= timeline->from && time <= timeline->to;
}

static void include(const Curve *curve, const float *values, double *low, double *high) {
    for (size_t line = 0; line < curve->lines; line++) {
        if (!isfinite(values[line])) continue;
        *low = fmin(*low, values[line]);
        *high = fmax(*high, values[line]);
    }
}

static void measure_curve(const Timeline *timeline, const Curve *curve, double *low, double *high) {
    for (size_t i = 0; i < curve->filled; i++) include(curve, curve->values[i], low, high);
    size_t count = has_handles(curve->source.keys) ? key_count(curve->source.keys) : 0;
    for (size_t key = 0; key < count && count <= MOST_KEYS_DRAWN; key++) {
        double time;
        float shown[MOST_LINES];
        for (int side = -1; side <= 1 && is_in_sight(timeline, curve, key); side += 2)
            if (read_point(timeline, curve, key, side, &time, shown))
                include(curve, shown, low, high);
    }
}

static void fit_values(const Viewer *viewer, Curve *curve) {
    const Timeline *timeline = viewer->timeline;
    const Curves *curves = timeline->curves;
    double low = INFINITY, high = -INFINITY;
    bool is_dragged = false;
    size_t key;
    for (const Curve *each = curves->items; each < curves->items + curves->count; each++) {
        if (each->source.field != curve->source.field || each->source.unit != curve->source.unit ||
            !is_shown(viewer, each))
            continue;
        measure_curve(timeline, each, &low, &high);
        is_dragged |= same_id(viewer->ui.held, drag_id(viewer)) && each->source.keys &&
                      each->source.keys == chosen_key(viewer, &key);
    }
    if (low > high) low = high = 0;
    bool in_degrees = curve->source.unit != UNIT_PLAIN;
    bool is_flat = high - low <= (in_degrees ? 1e-3 : 1e-5) * (1 + fabs(high));
    double margin = !is_flat ? (high - low) * 0.14 : in_degrees ? 90 : 1 + fabs(high) / 10;
    curve->low = is_dragged ? timeline->drag.low : low - margin;
    curve->high = is_dragged ? timeline->drag.high : high + margin;
}

static float value_to_y(const Curve *curve, BoughRect area, double value) {
    double share = (curve->high - value) / (curve->high - curve->low);
    return area.y + area.height * (float)fmin(fmax(share, -10), 10);
}

static BoughVec4 line_color(const Viewer *viewer, const Curve *curve, size_t line) {
    size_t first = curve->source.first_axis;
    bool has_axis = first != SIZE_MAX &&
                    (curve->lines > 1 || first > 0 ||
                     (curve->source.field && bough_kind_numbers(curve->source.field->kind) > 1));
    BoughVec4 color = has_axis ? theme.axes[(first + line) % 4] : theme.key;
    if (is_bright(viewer, curve)) return color;
    BoughVec3 dim = bough_vec3_lerp(bough_vec3(theme.well.x, theme.well.y, theme.well.z),
                                    bough_vec3(color.x, color.y, color.z), UNSELECTED);
    return (BoughVec4){dim.x, dim.y, dim.z, 1};
}

static void draw_grid(Ui *ui, BoughRect area, const Curve *curve) {
    double step = round_step((curve->high - curve->low) * 18 / fmaxf(area.height, 1));
    bool in_degrees = curve->source.unit != UNIT_PLAIN;
    if (in_degrees && step >= 20 && step <= 200) step = step == 20 ? 30 : step * 0.9;
    double first = ceil(curve->low / step);
    for (int i = 0; i < 100 && (first + i) * step <= curve->high; i++) {
        float y = value_to_y(curve, area, (first + i) * step);
        char label[40];
        snprintf(label, sizeof label, "%s%s", short_number((first + i) * step),
                 in_degrees ? "°" : "");
        bough_canvas_fill(ui->canvas, (BoughRect){area.x, y, area.width, 1}, 0,
                          faded(theme.control, 0.5F));
        if (y < area.y + 5) continue; // the lanes' buttons are there
        ui_text(ui,
                ui_named(ui, (BoughRect){area.x - 50, y - 8, 46, 16}, "timeline/value/%s", label),
                label, theme.dim, 1);
    }
}

static void draw_lines(Viewer *viewer, BoughRect area, const Curve *curve) {
    float step = area.width / (SAMPLES - 1);
    for (size_t line = 0; line < curve->lines; line++) {
        BoughVec4 color = line_color(viewer, curve, line);
        BoughVec2 from = {0}, to;
        for (size_t i = 0; i < curve->filled; i++, from = to) {
            to = (BoughVec2){area.x + step * (float)i,
                             value_to_y(curve, area, curve->values[i][line])};
            if (i) bough_canvas_line(viewer->ui.canvas, from, to, 1.5F, color);
        }
    }
}

// Of points at one place, the last that is offered wins. Returns whether the mouse is on it.
static bool offer(const Viewer *viewer, BoughVec2 at, KeyPoint point, KeyPoint *nearest) {
    BoughVec2 mouse = viewer->ui.event.position;
    point.distance = hypotf(at.x - mouse.x, at.y - mouse.y);
    if (point.distance >= KEY_REACH) return false;
    if (!is_bright(viewer, point.curve)) point.distance += KEY_REACH;
    if (point.distance <= nearest->distance) *nearest = point;
    return true;
}

static void draw_handle(Viewer *viewer, BoughVec2 key, BoughVec2 at, KeyPoint point,
                        KeyPoint *nearest) {
    Ui *ui = &viewer->ui;
    BoughRect knob = ui_named(ui, (BoughRect){at.x - 4, at.y - 4, 8, 8}, "timeline/key/%zu/%zu/%s",
                              point.key, point.line, point.side < 0 ? "in" : "out");
    bough_canvas_line(ui->canvas, key, at, 1, theme.dim);
    bough_canvas_fill(ui->canvas, knob, 4,
                      offer(viewer, at, point, nearest)
                          ? theme.text
                          : line_color(viewer, point.curve, point.line));
}

static void draw_key(Viewer *viewer, BoughRect area, const Curve *curve, size_t key,
                     KeyPoint *nearest) {
    Ui *ui = &viewer->ui;
    TimeAxis axis = axis_of(viewer, area, curve);
    size_t index;
    bool is_chosen = chosen_key(viewer, &index) == curve->source.keys && index == key;
    double time, handle_time;
    float value[MOST_LINES], handle[MOST_LINES];
    read_point(viewer->timeline, curve, key, 0, &time, value);
    for (size_t line = 0; line < curve->lines; line++) {
        BoughVec2 at = {time_to_x(&axis, time), value_to_y(curve, area, value[line])};
        for (int side = -1; is_chosen && side <= 1; side += 2)
            if (read_point(viewer->timeline, curve, key, side, &handle_time, handle))
                draw_handle(viewer, at,
                            (BoughVec2){time_to_x(&axis, handle_time),
                                        value_to_y(curve, area, handle[line])},
                            (KeyPoint){curve, key, line, side, 0}, nearest);
        BoughRect ring = {at.x - 8, at.y - 8, 16, 16};
        size_t number = curve->source.unit == UNIT_RADIANS ? curve->source.first_axis : line;
        if (is_bright(viewer, curve))
            ui_named(ui, ring, "timeline/key/%zu/%zu", key, number);
        else if (ui->controls.path)
            ui_named(ui, ring, "timeline/curve/%s/key/%zu/%zu",
                     controller_label(curve->source.controller), key, number);
        if (is_chosen) bough_canvas_outline(ui->canvas, ring, 8, 1.5F, theme.key);
        bool lit = offer(viewer, at, (KeyPoint){curve, key, line, 0, 0}, nearest);
        ui_icon(ui, at, ICON_KEY, lit ? theme.text : line_color(viewer, curve, line));
    }
}

static void draw_keys(Viewer *viewer, BoughRect area, const Curve *curve, KeyPoint *nearest) {
    size_t count = curve->lines ? key_count(curve->source.keys) : 0;
    for (size_t key = 0, drawn = 0; key < count && drawn < MOST_KEYS_DRAWN; key++) {
        if (!is_in_sight(viewer->timeline, curve, key)) continue;
        draw_key(viewer, area, curve, key, nearest);
        drawn++;
    }
}

// Puts the dragged number in `value`. A rotation keeps its length, which a key's is 1.
static void put_number(const TimelineDrag *drag, CurveUnit unit, double number, float *value) {
    if (unit != UNIT_QUATERNION) {
        value[drag->line] = (float)(unit == UNIT_RADIANS ? number / DEGREES : number);
        return;
    }
    float angles[] = {drag->value.x, drag->value.y, drag->value.z};
    angles[drag->line] = (float)number;
    BoughQuat turn = rotation_near(bough_vec3(angles[0], angles[1], angles[2]),
                                   (BoughQuat){value[0], value[1], value[2], value[3]});
    float length = drag->side ? hypotf(hypotf(value[0], value[1]), hypotf(value[2], value[3])) : 1;
    memcpy(value, &turn, sizeof turn);
    for (size_t i = 0; i < 4; i++) value[i] *= length;
}

static bool drag_value(Viewer *viewer, const Curve *curve, size_t key, double share,
                       BoughError *error) {
    const TimelineDrag *drag = &viewer->timeline->drag;
    void *keys = curve->source.keys;
    size_t width = bough_keyframe_width(keys);
    float *value = bough_allocate(width, sizeof *value);
    if (!value) return bough_fail_memory(error);
    double time;
    if (!drag->side || !key_handle(keys, key, drag->side, &time, value))
        memcpy(value, key_value(keys, key), width * sizeof *value);
    const float start[] = {drag->value.x, drag->value.y, drag->value.z};
    double range = drag->high - drag->low, step = round_step(range / 150);
    double number = start[curve->source.unit == UNIT_QUATERNION ? drag->line : 0] + share * range;
    put_number(drag, curve->source.unit, round(number / step) * step, value);
    bool alone = viewer->ui.event.modifiers & BOUGH_MODIFIER_SHIFT;
    bool ok = drag->side
                  ? key_move_handle(viewer->document, keys, key, drag->side, value, alone, error)
                  : key_change(viewer->document, keys, key, value, error);
    bough_free(value);
    return ok;
}

static void grab(Viewer *viewer, KeyPoint point) {
    const CurveSource *source = &point.curve->source;
    float value[MOST_LINES] = {0};
    double time;
    read_point(viewer->timeline, point.curve, point.key, point.side, &time, value);
    viewer->timeline->drag = (TimelineDrag){
        .time = time,
        .value = {value[source->unit == UNIT_QUATERNION ? 0 : point.line], value[1], value[2]},
        .low = point.curve->low,
        .high = point.curve->high,
        .line = point.line,
        .side = point.side};
    select_curve(viewer, source->controller);
    if (source->keys == source->controller) {
        choose(viewer, (Chosen){0});
        viewer->selection.key = point.key;
    } else {
        choose(viewer, (Chosen){CHOSEN_KEY, source->keys, .index = point.key});
    }
}

// A drag changes the time or the value, whichever way it sets out, so that the other stays exact.
static void drag_key(Viewer *viewer, BoughRect area, KeyPoint point) {
    Ui *ui = &viewer->ui;
    TimelineDrag *drag = &viewer->timeline->drag;
    const Curves *curves = viewer->timeline->curves;
    bool began = ui->dragged;
    Touch touch = left_touch(ui, drag_id(viewer), point.curve ? ui->clip : (BoughRect){0});
    if (touch.pressed && point.curve) grab(viewer, point);
    size_t key;
    void *keys = touch.pressed || touch.moved ? chosen_key(viewer, &key) : NULL;
    const Curve *curve = curves->items, *end = curve + curves->count;
    while (curve < end && curve->source.keys != keys) curve++;
    if (!keys || curve == end) return;
    if (touch.moved) {
        if (!began) drag->changes_value = drag->side || fabsf(touch.total.y) > fabsf(touch.total.x);
        TimeAxis axis = axis_of(viewer, area, curve);
        BoughError error;
        bool ok = drag->changes_value
                      ? drag_value(viewer, curve, key, -touch.total.y / area.height, &error)
                      : key_move(viewer->document, keys, key, dragged_time(&axis, touch), &error);
        history_name_step(viewer->document, "%s of %s", drag->side ? "Turn a handle" : "Move a key",
                          label_of(inspected(viewer)));
        if (!finish_edit(viewer, keys, ok, &error)) return;
    }
    seek_control_time(viewer, curve->source.controller, key_times(keys)[key]);
}

static bool run_chip(Ui *ui, BoughRect *bar, Id id, const char *label, bool on) {
    BoughRect chip = ui_named(ui, cut_right(bar, ui_text_width(ui, label) + 2 * GAP),
                              "timeline/curve/%s", label);
    bool clicked = ui_list_row(ui, id, chip, false);
    ui_text(ui, chip, label, on ? theme.text : faded(theme.dim, 0.7F), 0.5F);
    return clicked;
}

// In the inspector's order, which selecting does not change.
static void run_legend(Viewer *viewer, BoughRect bar) {
    Ui *ui = &viewer->ui;
    Timeline *timeline = viewer->timeline;
    const Curves *curves = timeline->curves;
    void *first = curves->items[0].source.controller;
    if (curves->items[curves->count - 1].source.controller == first) {
        ui_text(ui, inset(bar, GAP, 0), controller_label(first), theme.dim, 1);
        return;
    }
    if (run_chip(ui, &bar, (Id){.owner = &timeline->one_curve},
                 timeline->one_curve ? "Show all" : "Show one", false))
        timeline->one_curve ^= true;
    Pointers controllers = controllers_of(viewer, inspected(viewer));
    for (size_t i = controllers.count; i--;) {
        void *controller = controllers.items[i];
        size_t at = 0;
        while (at < curves->count && curves->items[at].source.controller != controller) at++;
        if (at < curves->count && run_chip(ui, &bar, (Id){curves, controller, 0},
                                           controller_label(controller), controller == first))
            select_curve(viewer, controller);
    }
    bough_free(controllers.items);
}

void run_curves(Viewer *viewer, BoughRect area) {
    Curves *curves = viewer->timeline->curves;
    sample_curves(viewer);
    if (!curves->count) {
        const void *controller = viewer->selection.controller;
        ui_text(&viewer->ui, area,
                controller && !bough_is(controller, BOUGH_TYPE(BoughMixer))
                    ? "This controller has no curve to show."
                : viewer->selection.node ? "Press K to key it, go to another time, and move it."
                                         : "Select a node to see its curves and keys.",
                faded(theme.dim, 0.7F), 0.5F);
        return;
    }
    if (area.height < ROW) return;
    BoughRect rest = area, legend = cut_bottom(&rest, LEGEND_HEIGHT);
    if (rest.height >= 2 * ROW) area = rest;
    for (size_t i = 0; i < curves->count; i++) fit_values(viewer, &curves->items[i]);
    draw_grid(&viewer->ui, area, curves->items);
    KeyPoint nearest = {.distance = INFINITY};
    for (size_t i = curves->count; i--;) {
        if (!is_shown(viewer, &curves->items[i])) continue;
        if (viewer->ui.is_drawn) draw_lines(viewer, area, &curves->items[i]);
        draw_keys(viewer, area, &curves->items[i], &nearest);
    }
    drag_key(viewer, area, nearest);
    run_legend(viewer, legend);
}
