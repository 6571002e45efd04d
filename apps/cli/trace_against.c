// Finding the first place at which another program's trace departs from ours. Their rows are
// queued by name, so their order does not matter, and namesakes pair up in turn.
#include "trace.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

typedef enum Outcome {
    SAME,
    DEPARTS,
    BAD_TRACE
} Outcome;

typedef struct Comparison {
    TracedFrame frame;
    double tolerance;
    json_t *waiting; // from a name to their rows that have it, in order, not yet compared
    size_t compared;
    Outcome outcome;
    BoughError *error;
} Comparison;

static void fail(Comparison *comparison, const char *cause) {
    comparison->outcome = BAD_TRACE;
    bough_fail(comparison->error, BOUGH_ERROR_INVALID, "%s", cause);
}

BOUGH_PRINTF(2, 3) static void depart(Comparison *comparison, const char *format, ...) {
    char text[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const TracedFrame *frame = &comparison->frame;
    comparison->outcome = DEPARTS;
    if (as_json)
        print_value(json_pack("{s:b, s:I, s:o, s:o}", "same", false, "frame",
                              (json_int_t)frame->number, "time", number_value(frame->time),
                              "difference", text_value(text)),
                    DOUBLE_DIGITS);
    else
        printf("frame %" PRIu64 ", time %.17g: %s", frame->number, frame->time, text);
    putchar('\n');
}

static void start_rows(Comparison *comparison, const json_t *rows, const char *key) {
    json_object_clear(comparison->waiting);
    if (rows && !json_is_array(rows)) fail(comparison, "`nodes` and `controllers` must be lists");
    for (size_t i = json_array_size(rows); i--;) { // backwards, so that the first comes off the end
        json_t *row = json_array_get(rows, i);
        const char *name = json_string_value(json_object_get(row, key));
        if (!name) {
            fail(comparison, "each node needs a `name`, and each controller a `target`");
            return;
        }
        if (!json_object_get(comparison->waiting, name))
            json_object_set_new(comparison->waiting, name, json_array());
        json_array_append(json_object_get(comparison->waiting, name), row);
    }
}

// Their next row of that name, or NULL if they left it out. The line still owns it.
static const json_t *take_row(Comparison *comparison, const char *name) {
    json_t *rows = json_object_get(comparison->waiting, as_utf8(name));
    if (comparison->outcome != SAME || !json_array_size(rows)) return NULL;
    const json_t *row = json_array_get(rows, json_array_size(rows) - 1);
    json_array_remove(rows, json_array_size(rows) - 1);
    comparison->compared++;
    return row;
}

static void end_rows(Comparison *comparison, const char *what) {
    json_t *waiting = comparison->waiting;
    for (void *at = json_object_iter(waiting); at && comparison->outcome == SAME;
         at = json_object_iter_next(waiting, at))
        if (json_array_size(json_object_iter_value(at)))
            depart(comparison, "they have a %s '%s' that we do not", what,
                   shown(json_object_iter_key(at)));
}

static bool agree(const Comparison *comparison, double ours, const json_t *theirs, bool narrow) {
    if (json_is_null(theirs)) return !isfinite(ours);
    double value = json_number_value(theirs);
    if (narrow && fabs(value) < 1e38) value = (float)value;
    return fabs(ours - value) <= comparison->tolerance;
}

static bool is_number(const json_t *value) {
    return json_is_number(value) || json_is_null(value);
}

static void compare_step(const Step *step, void *context) {
    Comparison *comparison = context;
    const json_t *row = take_row(comparison, target_name(step)),
                 *time = json_object_get(row, "time");
    if (!row) return;
    bool narrow =
        bough_controller_timing((void *)step->controller)->precision == BOUGH_PRECISION_FLOAT;
    if (!is_number(time))
        fail(comparison, "a controller's `time` must be a number");
    else if (!agree(comparison, step->time, time, narrow))
        depart(comparison, "%s of '%s': time is %.17g here and %.17g there",
               described(step->controller), shown(target_name(step)), step->time,
               json_number_value(time));
}

static void compare_node(Comparison *comparison, const BoughNode *node) {
    const json_t *row = take_row(comparison, bough_name(node)),
                 *theirs = json_object_get(row, "world");
    if (!row) return;
    BoughAffine world = bough_node_world(node);
    float ours[16];
    bough_affine_to_columns(&world, ours);
    for (size_t i = 0; i < 16 && comparison->outcome == SAME; i++) {
        const json_t *value = json_array_get(theirs, i);
        if (json_array_size(theirs) != 16 || !is_number(value))
            fail(comparison, "a node's `world` must be 16 numbers");
        else if (!agree(comparison, ours[i], value, true))
            depart(comparison, "%s: world[%zu] is %.9g here and %.9g there", described(node), i,
                   ours[i], json_number_value(value));
    }
}

static void compare_line(Comparison *comparison, const json_t *line) {
    TracedFrame *frame = &comparison->frame;
    const json_t *time = json_object_get(line, "time");
    frame->time = json_is_number(time) ? json_number_value(time)
                                       : chosen_time + (double)frame->number * chosen_step;
    if (!bough_update(frame->scene->root, frame->time)) fail(comparison, "out of memory");
    comparison->compared = 0;

    start_rows(comparison, json_object_get(line, "controllers"), "target");
    visit_steps(frame, compare_step, comparison);
    end_rows(comparison, "controller of");

    start_rows(comparison, json_object_get(line, "nodes"), "name");
    BoughWalk walk = {.top = frame->scene->root};
    for (BoughNode *node; (node = bough_walk_next(&walk));) compare_node(comparison, node);
    end_rows(comparison, "node");
    if (comparison->outcome == SAME && !comparison->compared)
        fail(comparison, "the frame has no `nodes` or `controllers` to compare");
}

static void compare_lines(Comparison *comparison, const char *text, size_t size) {
    const char *end = text + size;
    if (size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3;
    for (size_t number = 1, length; text < end && comparison->outcome == SAME;
         number++, text += length + 1) {
        if (chosen_frames && comparison->frame.number == chosen_frames) return;
        const char *newline = memchr(text, '\n', (size_t)(end - text));
        length = (size_t)((newline ? newline : end) - text);
        if (strspn(text, " \t\r") == length) continue;
        json_error_t why = {0};
        json_t *line = json_loadb(text, length, JSON_DECODE_INT_AS_REAL, &why);
        if (line)
            compare_line(comparison, line);
        else
            fail(comparison,
                 memchr(text, 0, length) ? "a trace must be UTF-8, not UTF-16" : why.text);
        if (comparison->outcome == BAD_TRACE)
            bough_error_at_line(comparison->error, number, line ? 0 : (size_t)why.column);
        comparison->frame.number++;
        json_decref(line);
    }
    if (comparison->outcome != SAME) return;
    if (!comparison->frame.number)
        fail(comparison, "the trace has no frames");
    else if (comparison->frame.number < chosen_frames)
        depart(comparison, "their trace has ended");
}

int compare_with_trace(BoughScene *scene, const char *path, double tolerance) {
    BoughError error;
    size_t size;
    char *text = bough_read_file(path, &size, &error);
    if (!text) return report_error(&error);
    Comparison comparison = {{.scene = scene}, tolerance, json_object(), .error = &error};
    compare_lines(&comparison, text, size);
    json_decref(comparison.waiting);
    bough_free(text);
    if (comparison.outcome == BAD_TRACE) {
        bough_error_in_file(&error, path);
        return report_error(&error);
    }
    if (comparison.outcome == DEPARTS) return EXIT_BAD_FILE;
    if (as_json)
        printf("{\"same\": true, \"frames\": %" PRIu64 "}\n", comparison.frame.number);
    else
        printf("the same for %" PRIu64 " frames\n", comparison.frame.number);
    return EXIT_OK;
}
