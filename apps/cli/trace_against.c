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

// A list in a frame that is compared.
typedef struct RowKind {
    const char *list;
    const char *paired_by;
    const char *const *keys; // that a row may have, ending with NULL
    const char *extra;       // as in "they have a node"
    const char *compared;
} RowKind;

enum {
    CONTROLLERS,
    EVENTS,
    NODES,
    ROW_KINDS
};

#define KEYS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const RowKind row_kinds[ROW_KINDS] = {
    {"controllers", "target", KEYS("type", "target", "time", "field", "clip"), "a controller of",
     "controller time"},
    {"events", "name", KEYS("name", "clip", "target", "time"), "an event", "event"},
    {"nodes", "name", KEYS("name", "type", "world"), "a node", "world transform"}};

static const char *const *const frame_keys =
    KEYS("frame", "time", "controllers", "events", "nodes", "lods", "draws", "not_drawn");
static const char *const lists_not_compared[] = {"lods", "draws", "not_drawn"};

enum {
    MOST_WARNINGS = 20
};

typedef struct Comparison {
    const char *path;
    size_t line; // from 1
    TracedFrame frame;
    double tolerance;
    json_t *waiting; // from a name to their rows that have it, in order, not yet compared
    json_t *warned;  // has the unknown keys so far
    size_t kind;     // of the rows that are waiting
    bool has_rows;   // whether their frame has that list at all
    size_t compared[ROW_KINDS];
    bool passed_over[BOUGH_COUNT_OF(lists_not_compared)];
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

// A misspelt key would otherwise leave what it holds uncompared, and pass. Each is named once.
static void check_keys(Comparison *comparison, json_t *object, const char *const *known,
                       const char *within) {
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *key = json_object_iter_key(at), *const *each = known;
        while (*each && strcmp(*each, key) != 0) each++;
        if (*each || json_object_get(comparison->warned, key) ||
            json_object_size(comparison->warned) > MOST_WARNINGS)
            continue;
        json_object_set_new(comparison->warned, key, json_true());
        if (json_object_size(comparison->warned) > MOST_WARNINGS) {
            report_warning("%s: more keys are unknown", shown(comparison->path));
            return;
        }
        BoughSuggestion suggestion = {.word = key};
        for (each = known; *each; each++) bough_suggest(&suggestion, *each);
        report_warning("%s:%zu: the key '%s' in %s is unknown, and is not compared%s%s%s",
                       shown(comparison->path), comparison->line, shown(key), within,
                       suggestion.best ? "; did you mean '" : "",
                       suggestion.best ? suggestion.best : "", suggestion.best ? "'?" : "");
    }
}

static void start_rows(Comparison *comparison, const json_t *line, size_t kind) {
    const json_t *rows = json_object_get(line, row_kinds[kind].list);
    json_object_clear(comparison->waiting);
    comparison->kind = kind;
    comparison->has_rows = rows != NULL;
    if (comparison->outcome != SAME) return;
    if (rows && !json_is_array(rows))
        fail(comparison, "`nodes` and `controllers` must be lists, as must `events`");
    for (size_t i = json_array_size(rows); i--;) { // backwards, so that the first comes off the end
        json_t *row = json_array_get(rows, i);
        check_keys(comparison, row, row_kinds[kind].keys, row_kinds[kind].list);
        const char *name = json_string_value(json_object_get(row, row_kinds[kind].paired_by));
        if (!name) {
            fail(comparison, kind == EVENTS
                                 ? "each event needs a `name`"
                                 : "each node needs a `name`, and each controller a `target`");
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
    comparison->compared[comparison->kind]++;
    return row;
}

static void end_rows(Comparison *comparison) {
    json_t *waiting = comparison->waiting;
    for (void *at = json_object_iter(waiting); at && comparison->outcome == SAME;
         at = json_object_iter_next(waiting, at))
        if (json_array_size(json_object_iter_value(at)))
            depart(comparison, "they have %s '%s' that we do not",
                   row_kinds[comparison->kind].extra, shown(json_object_iter_key(at)));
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

// Nodes may be left out, but a frame that lists its events lists them all.
static void compare_firing(const Firing *firing, size_t index, void *context) {
    (void)index;
    Comparison *comparison = context;
    const char *name = bough_name(firing->event);
    if (comparison->has_rows && comparison->outcome == SAME && !take_row(comparison, name))
        depart(comparison, "we have an event '%s' that they do not", shown(name));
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

static size_t rows_compared(const Comparison *comparison) {
    return comparison->compared[CONTROLLERS] + comparison->compared[NODES];
}

static void compare_line(Comparison *comparison, json_t *line) {
    TracedFrame *frame = &comparison->frame;
    const json_t *time = json_object_get(line, "time");
    frame->time = json_is_number(time) ? json_number_value(time)
                                       : chosen_time + (double)frame->number * chosen_step;
    if (!bough_update(frame->scene->root, frame->time)) fail(comparison, "out of memory");
    size_t before = rows_compared(comparison);
    check_keys(comparison, line, frame_keys, "a frame");
    for (size_t i = 0; i < BOUGH_COUNT_OF(lists_not_compared); i++)
        comparison->passed_over[i] |=
            json_array_size(json_object_get(line, lists_not_compared[i])) > 0;

    start_rows(comparison, line, CONTROLLERS);
    visit_steps(frame, compare_step, comparison);
    end_rows(comparison);

    start_rows(comparison, line, EVENTS);
    visit_firings(frame, compare_firing, comparison);
    end_rows(comparison);

    start_rows(comparison, line, NODES);
    BoughWalk walk = {.top = frame->scene->root};
    for (BoughNode *node; (node = bough_walk_next(&walk));) compare_node(comparison, node);
    end_rows(comparison);
    if (comparison->outcome == SAME && rows_compared(comparison) == before &&
        !json_object_get(line, "events"))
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
        comparison->line = number;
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

static void print_agreement(const Comparison *comparison) {
    printf(as_json ? "{\"same\": true, \"frames\": %" PRIu64 ", \"compared\": {"
                   : "the same for %" PRIu64 " frames\ncompared ",
           comparison->frame.number);
    for (size_t i = 0; i < ROW_KINDS; i++) {
        size_t count = comparison->compared[i];
        if (as_json)
            printf("%s\"%s\": %zu", i ? ", " : "", row_kinds[i].list, count);
        else
            printf("%s%zu %s%s", i ? ", " : "", count, row_kinds[i].compared,
                   count == 1 ? "" : "s");
    }
    const char *before = "; not compared: ";
    for (size_t i = 0; !as_json && i < BOUGH_COUNT_OF(lists_not_compared); i++) {
        if (!comparison->passed_over[i]) continue;
        printf("%s%s", before, lists_not_compared[i]);
        before = ", ";
    }
    puts(as_json ? "}}" : "");
}

int compare_with_trace(BoughScene *scene, const char *path, double tolerance) {
    BoughError error;
    size_t size;
    char *text = bough_read_file(path, &size, &error);
    if (!text) return report_error(&error);
    Comparison comparison = {.path = path,
                             .frame.scene = scene,
                             .tolerance = tolerance,
                             .waiting = json_object(),
                             .warned = json_object(),
                             .error = &error};
    compare_lines(&comparison, text, size);
    json_decref(comparison.waiting);
    json_decref(comparison.warned);
    bough_free(text);
    if (comparison.outcome == BAD_TRACE) {
        bough_error_in_file(&error, path);
        return report_error(&error);
    }
    if (comparison.outcome == DEPARTS) return EXIT_BAD_FILE;
    print_agreement(&comparison);
    return EXIT_OK;
}
