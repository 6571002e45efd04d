// One frame of a trace, as text and as JSON.
#include "trace.h"

#include <inttypes.h>

static const char *type_of(const void *object) {
    return bough_type_name(bough_type_of(object));
}

static void world_of(const BoughNode *node, float columns[16]) {
    BoughAffine world = bough_node_world(node);
    bough_affine_to_columns(&world, columns);
}

// The state of this kind in force at the draw, with the node that set it; NULL for the default.
static const void *state_of(const BoughDraw *draw, int kind, BoughNode **set_by) {
    if (!bough_draw_state(draw, (BoughStateKind)kind)) return NULL;
    return bough_node_effective_state(&draw->mesh->base, (BoughStateKind)kind, set_by);
}

static void print_step(const Step *step, void *context) {
    (void)context;
    const BoughField *field = bough_controller_field(step->controller, 0);
    printf("  %s%s", step->clip ? "  " : "", described(step->controller));
    if (step->clip) printf(" in %s", described(step->clip));
    printf(" on %s", described(step->target));
    if (field)
        printf(" (%s%s)", field->name, bough_controller_field(step->controller, 1) ? ", ..." : "");
    printf(": time %.17g\n", step->time);
}

static void print_firing(const Firing *firing, size_t index, void *context) {
    (void)context;
    printf("%s  '%s'", index ? "" : "events\n", shown(bough_name(firing->event)));
    printf(" in %s", described(firing->clip));
    printf(" on %s: time %.17g\n", described(firing->target), firing->event->time);
}

static void print_draw(const BoughDraw *draw) {
    printf("  %s\n", described(draw->mesh));
    for (int kind = 0; kind < BOUGH_STATE_KINDS; kind++) {
        BoughNode *set_by = NULL;
        const void *state = state_of(draw, kind, &set_by);
        if (!state) continue;
        const char *stage = bough_get_text(state, "stage");
        printf("    %s%s%s from %s\n", described(state), stage ? ", " : "", stage ? stage : "",
               described(set_by));
    }
    size_t count;
    const BoughLight *const *lights = bough_draw_lights(draw, &count);
    for (size_t i = 0; i < count; i++) printf("    %s\n", described(lights[i]));
}

void print_frame_text(const TracedFrame *frame) {
    printf("%sframe %" PRIu64 ", time %.17g\ncontrollers\n", frame->number ? "\n" : "",
           frame->number, frame->time);
    visit_steps(frame, print_step, NULL);
    visit_firings(frame, print_firing, NULL);
    puts("world transforms: the x, y and z axes, then the position");
    BoughWalk walk = {.top = frame->scene->root};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        float columns[16];
        world_of(node, columns);
        printf("  %*s%s:", 2 * (int)(walk.depth < 32 ? walk.depth : 32), "", described(node));
        for (const float *axis = columns; axis < columns + 16; axis += 4)
            printf(" (%.9g %.9g %.9g)", axis[0], axis[1], axis[2]);
        putchar('\n');
    }
    size_t count;
    const BoughLodChoice *lods = bough_draw_list_lods(frame->list, &count);
    if (count) puts("levels of detail");
    for (size_t i = 0; i < count; i++) {
        printf("  %s: measure %.9g, ", described(lods[i].node), lods[i].measure);
        printf(lods[i].child < 0 ? "no child\n" : "child %d\n", lods[i].child);
    }
    puts("draws");
    const BoughDraw *draws = bough_draw_list_draws(frame->list, &count);
    for (size_t i = 0; i < count; i++) print_draw(&draws[i]);
    const BoughSkip *skips = bough_draw_list_skips(frame->list, &count);
    if (count) puts("not drawn");
    for (size_t i = 0; i < count; i++)
        printf("  %s: %s, at %s\n", described(skips[i].mesh),
               bough_skip_reason_name(skips[i].reason), described(skips[i].at));
}

static json_t *named_value(const void *object) {
    return json_pack("{s:o, s:s}", "name", text_value(bough_name(object)), "type", type_of(object));
}

static json_t *with(json_t *object, const char *key, json_t *value) {
    json_object_set_new(object, key, value);
    return object;
}

static void print_step_row(const Step *step, void *context) {
    (void)context;
    const BoughField *field = bough_controller_field(step->controller, 0);
    json_t *row = json_pack("{s:s, s:o, s:o}", "type", type_of(step->controller), "target",
                            text_value(target_name(step)), "time", number_value(step->time));
    if (field) with(row, "field", json_string(field->name));
    if (step->clip) with(row, "clip", text_value(bough_name(step->clip)));
    print_row(row, DOUBLE_DIGITS);
}

static void print_firing_row(const Firing *firing, size_t index, void *context) {
    (void)context;
    if (!index) begin_rows("], \"events\": [");
    print_row(json_pack("{s:o, s:o, s:o, s:o}", "name", text_value(bough_name(firing->event)),
                        "clip", text_value(bough_name(firing->clip)), "target",
                        text_value(bough_name(firing->target)), "time",
                        number_value(firing->event->time)),
              DOUBLE_DIGITS);
}

static json_t *draw_value(const BoughDraw *draw) {
    json_t *states = json_array(), *light_names = json_array();
    for (int kind = 0; kind < BOUGH_STATE_KINDS; kind++) {
        BoughNode *set_by = NULL;
        const void *state = state_of(draw, kind, &set_by);
        if (!state) continue;
        json_t *row = with(named_value(state), "set_by", text_value(bough_name(set_by)));
        const char *stage = bough_get_text(state, "stage");
        json_array_append_new(states, stage ? with(row, "stage", text_value(stage)) : row);
    }
    size_t count;
    const BoughLight *const *lights = bough_draw_lights(draw, &count);
    for (size_t i = 0; i < count; i++)
        json_array_append_new(light_names, text_value(bough_name(lights[i])));
    return with(with(named_value(draw->mesh), "states", states), "lights", light_names);
}

void print_frame_json(const TracedFrame *frame) {
    printf("{\"frame\": %" PRIu64 ", \"time\": ", frame->number);
    print_value(number_value(frame->time), DOUBLE_DIGITS);
    begin_rows(", \"controllers\": [");
    visit_steps(frame, print_step_row, NULL);
    visit_firings(frame, print_firing_row, NULL);
    begin_rows("], \"nodes\": [");
    BoughWalk walk = {.top = frame->scene->root};
    for (BoughNode *node; (node = bough_walk_next(&walk));) {
        float columns[16];
        world_of(node, columns);
        print_row(with(named_value(node), "world", floats_value(columns, 16)), FLOAT_DIGITS);
    }
    size_t count;
    begin_rows("], \"lods\": [");
    const BoughLodChoice *lods = bough_draw_list_lods(frame->list, &count);
    for (size_t i = 0; i < count; i++)
        print_row(with(with(named_value(lods[i].node), "measure", number_value(lods[i].measure)),
                       "child", lods[i].child < 0 ? json_null() : json_integer(lods[i].child)),
                  FLOAT_DIGITS);
    begin_rows("], \"draws\": [");
    const BoughDraw *draws = bough_draw_list_draws(frame->list, &count);
    for (size_t i = 0; i < count; i++) print_row(draw_value(&draws[i]), FLOAT_DIGITS);
    begin_rows("], \"not_drawn\": [");
    const BoughSkip *skips = bough_draw_list_skips(frame->list, &count);
    for (size_t i = 0; i < count; i++)
        print_row(with(with(named_value(skips[i].mesh), "reason",
                            json_string(bough_skip_reason_name(skips[i].reason))),
                       "at", text_value(bough_name(skips[i].at))),
                  FLOAT_DIGITS);
    puts("]}");
}
