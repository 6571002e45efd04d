// Adds animated objects until a frame takes longer than the budget.
#include "../common/common.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const char usage[] = "Adds spinning, bobbing boxes until the typical frame is over budget, "
                            "and reports how many fitted.\n"
                            "Headless it measures the update alone.\n\n"
                            "  --budget MICROSECONDS  for a frame; 16667 unless given\n"
                            "  --most N          stop at this many objects; 2000000 unless given\n";

enum {
    FRAMES_PER_TRIAL = 9, // judged by their median, so that one hitch decides nothing
    TRIALS_TO_FAIL = 3,
    GROUP_SIZE = 256,
    COLORS = 6,
};

static struct {
    uint64_t budget_us, most;
    uint64_t count, fitted, fitted_us;
    uint64_t stamp_us, frame_us[FRAMES_PER_TRIAL];
    size_t frames, failures;
    BoughGeometry *box;
    BoughMaterial *materials[COLORS];
    BoughNode *group;
} test;

// Laid out as the seeds of a sunflower are, so that the disc is evenly full at any count.
static bool add_object(BoughNode *top, BoughError *error) {
    uint64_t number = test.count++;
    if (number % GROUP_SIZE == 0 &&
        !(test.group = bough_node_new_child(top, BOUGH_TYPE(BoughNode), NULL, error)))
        return false;
    BoughNode *node = bough_node_new_mesh(test.group, NULL, test.box, error);
    BoughSpinController *spin =
        node ? bough_new_controller(node, BOUGH_TYPE(BoughSpinController), error) : NULL;
    BoughWaveController *wave =
        spin ? bough_new_controller(node, BOUGH_TYPE(BoughWaveController), error) : NULL;
    if (!wave) return false;
    double radius = sqrt((double)number), angle = (double)number * BOUGH_PI * (3 - sqrt(5));
    bough_node_set_translation(
        node, bough_vec3((float)(radius * cos(angle)), 0, (float)(radius * sin(angle))));
    spin->axis = bough_vec3((float)sin(angle), 1, (float)cos(angle));
    wave->amplitude = (float)(0.5 + radius / 20);
    wave->period = 2;
    bough_controller_timing(wave)->phase = -sqrt(radius);
    return bough_set_text(wave, "field", "translation.y", error) &&
           bough_node_add_state(node, test.materials[(size_t)(2 * sqrt(radius)) % COLORS], error);
}

static bool grow(BoughApp *app, BoughError *error) {
    BoughNode *top = bough_entity_node(bough_app_world(app), bough_app_stage(app));
    uint64_t wanted = test.count + test.count / 8 + 50;
    while (test.count < wanted && test.count < test.most)
        if (!add_object(top, error)) return false;
    float radius = sqrtf((float)test.count) + 2;
    bough_app_view(app)->eye = bough_vec3(0, 1.2F * radius, 1.5F * radius);
    bough_app_view(app)->target = bough_vec3(0, -0.2F * radius, 0);
    return true;
}

static void release_all(BoughApp *app) {
    (void)app;
    bough_release(test.box);
    for (size_t i = 0; i < COLORS; i++) bough_release(test.materials[i]);
}

static bool load(BoughApp *app, BoughError *error) {
    static const BoughVec4 colors[COLORS] = {{1, 0.3F, 0.4F, 1}, {1, 0.6F, 0.2F, 1},
                                             {1, 0.9F, 0.3F, 1}, {0.4F, 0.9F, 0.4F, 1},
                                             {0.3F, 0.7F, 1, 1}, {0.7F, 0.5F, 1, 1}};
    bool ok = (test.box = bough_box_new(bough_vec3(1, 1, 1)));
    for (size_t i = 0; ok && i < COLORS; i++)
        if ((ok = (test.materials[i] = bough_new(BoughMaterial))))
            test.materials[i]->diffuse = colors[i];
    if (!ok) release_all(app);
    return ok || bough_fail_memory(error);
}

static int compare(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) -
           (*(const uint64_t *)a < *(const uint64_t *)b);
}

static void end_trial(BoughApp *app) {
    qsort(test.frame_us, FRAMES_PER_TRIAL, sizeof *test.frame_us, compare);
    uint64_t median = test.frame_us[FRAMES_PER_TRIAL / 2];
    if (median > test.budget_us) {
        if (++test.failures == TRIALS_TO_FAIL) bough_app_quit(app);
        return;
    }
    test.failures = 0;
    test.fitted = test.count;
    test.fitted_us = median;
    BoughError error;
    if (test.count == test.most)
        bough_app_quit(app);
    else if (!grow(app, &error))
        bough_app_fail(app, &error);
}

// By its own clock, since a headless loop's is not real.
static void end_frame(BoughApp *app) {
    test.frame_us[test.frames++ % FRAMES_PER_TRIAL] = bough_monotonic_us() - test.stamp_us;
    if (test.frames % FRAMES_PER_TRIAL == 0) end_trial(app);
    test.stamp_us = bough_monotonic_us();
}

static void draw(BoughApp *app, BoughCanvas *canvas) {
    char text[32];
    snprintf(text, sizeof text, "%llu objects", (unsigned long long)test.count);
    bough_canvas_text(canvas, (BoughVec2){24, 18}, text,
                      &(BoughTextStyle){.size = 30, .face = BOUGH_FACE_BOLD});
    bough_diagnostics_draw(bough_app_diagnostics(app), canvas,
                           (BoughVec2){bough_canvas_area(canvas).width - 10, 10},
                           (double)test.budget_us / 1000);
}

int main(int argc, char **argv) {
    static const BoughGameState state = {
        .load = load, .init = grow, .draw = draw, .unload = release_all};
    static const BoughPlugin stopwatch = {.name = "stopwatch", .end_frame = end_frame};
    BoughAppOptions options = {.name = "stress",
                               .window = {.title = "Stress", .no_vsync = true},
                               .state = &state,
                               .plugins = BOUGH_PLUGINS(&stopwatch, &bough_default_plugins),
                               .without = BOUGH_NAMES("audio"),
                               .no_step_updates = true};
    test.budget_us = 16667;
    test.most = 2000000;
    const Option own[] = {{"--budget", "MICROSECONDS", OPTION_COUNT, .variable = &test.budget_us},
                          {"--most", "N", OPTION_COUNT, .variable = &test.most},
                          {0}};
    read_arguments(&options, argc, argv, own, usage);
    BoughError error;
    if (!bough_app_run(&options, &error)) return report_failure(&options, &error);
    printf("%llu objects at %.3f ms a frame, within the budget of %.3f ms; ",
           (unsigned long long)test.fitted, (double)test.fitted_us / 1000,
           (double)test.budget_us / 1000);
    if (test.failures == TRIALS_TO_FAIL)
        printf("%llu broke it\n", (unsigned long long)test.count);
    else
        puts("stopped before it broke");
    return EXIT_SUCCESS;
}
