// One frame: input, fixed steps, drawing, presenting.
#include "app_internal.h"

#include "../../../object/assert_internal.h"
#include "../entities/world_internal.h"

static void take_events(BoughApp *app) {
    for (BoughEvent event; app->window && bough_window_next_event(app->window, &event);) {
        bool taken = false;
        for (size_t i = app->plugins.count; !taken && i-- > 0;)
            taken = app->plugins.items[i]->event && app->plugins.items[i]->event(app, &event);
        if (!taken && event.kind == BOUGH_EVENT_CLOSE) bough_app_quit(app);
    }
}

// Rounded up, frame by frame, so that each has exactly one step.
static uint64_t ideal_frame_us(const BoughLoop *loop) {
    uint64_t rate = loop->steps_per_second;
    return ((loop->frames + 1) * 1000000 + rate - 1) / rate - loop->real_us;
}

static void advance(BoughApp *app) {
    BoughLoop *loop = &app->loop;
    uint64_t frame_us = bough_loop_measure(loop);
    if (app->options.headless && !loop->clock.now && !app->keeps_real_time)
        frame_us = ideal_frame_us(loop);
    BoughError error;
    if (app->input && !bough_input_frame(app->input, &frame_us, &loop->scale, &error))
        bough_app_fail(app, &error);
    bough_loop_advance(loop, frame_us);
    bough_frame_stats_add(&app->stats, loop->real_us, NULL);
    bough_app_measure(app, BOUGH_FRAME_TIME, (double)frame_us / 1000);
}

static void run_steps(BoughApp *app) {
    float seconds = 1 / (float)app->loop.steps_per_second;
    if (app->loop.paused || !(app->loop.scale > 0)) {
        if (app->input) bough_input_step(app->input);
        if (app->state->paused) app->state->paused(app);
        return;
    }
    while (app->failure.kind == BOUGH_ERROR_NONE && bough_loop_step(&app->loop)) {
        if (app->input) bough_input_step(app->input);
        bough_app_remember_view(app);
        for (size_t i = 0; i < app->plugins.count; i++)
            if (app->plugins.items[i]->step) app->plugins.items[i]->step(app, seconds);
        if (app->state->update) app->state->update(app, seconds);
        BoughError error;
        if (app->world && !bough_characters_move(app->world, seconds, &error))
            bough_app_fail(app, &error);
    }
}

static void draw_progress(BoughApp *app, BoughCanvas *canvas, double fraction) {
    (void)app;
    BoughRect area = bough_canvas_area(canvas);
    BoughRect bar = {area.width * 0.3F, area.height / 2, area.width * 0.4F, 8};
    bough_canvas_text(canvas, (BoughVec2){area.width / 2, bar.y - 10}, "Loading",
                      &(BoughTextStyle){.size = 18, .anchor = {0.5F, 1}});
    bough_canvas_fill(canvas, bar, 4, (BoughVec4){0.2F, 0.2F, 0.2F, 1});
    bar.width *= (float)fraction;
    bough_canvas_fill(canvas, bar, 4, (BoughVec4){1, 1, 1, 1});
}

static void draw(BoughApp *app) {
    const BoughPlugin *const *plugins = app->plugins.items;
    for (size_t i = 0; i < app->plugins.count; i++)
        if (plugins[i]->draw) plugins[i]->draw(app);
    if (app->canvas && app->phase != BOUGH_PHASE_RUNNING)
        (app->options.draw_loading ? app->options.draw_loading
                                   : draw_progress)(app, app->canvas, bough_states_progress(app));
    else if (app->canvas && app->state->draw)
        app->state->draw(app, app->canvas);
    for (size_t i = 0; app->canvas && i < app->plugins.count; i++)
        if (plugins[i]->overlay) plugins[i]->overlay(app, app->canvas);
    for (size_t i = app->plugins.count; i-- > 0;)
        if (plugins[i]->end_frame) plugins[i]->end_frame(app);
    // Not by the window's plugin: in a browser, what waits is cheaper if no pointer leads to it.
    if (app->window) bough_window_present(app->window);
}

static bool is_over(const BoughApp *app) {
    return app->quitting || (app->options.frames && app->loop.frames >= app->options.frames) ||
           (app->input && bough_input_replay_ended(app->input));
}

// A replay that is watched goes at the pace at which it was recorded.
static void pace(BoughApp *app) {
    double cap = app->loop.max_fps;
    if (app->options.replay && app->window && app->loop.frame_us)
        app->loop.max_fps = 1e6 / (double)app->loop.frame_us;
    bough_loop_wait(&app->loop);
    app->loop.max_fps = cap;
}

static void play_frame(BoughApp *app) {
    advance(app);
    uint64_t began = bough_monotonic_us();
    run_steps(app);
    uint64_t stepped = bough_monotonic_us();
    bough_app_blend_view(app);
    draw(app);
    bough_app_measure(app, "steps ms", (double)(stepped - began) / 1000);
    bough_app_measure(app, "draw ms", (double)(bough_monotonic_us() - stepped) / 1000);
    app->state_frames++;
    pace(app);
}

static bool run_frame(BoughApp *app) {
    if (!app->state && !app->quitting) bough_states_settle(app);
    if (is_over(app)) return false;
    take_events(app);
    if (app->phase == BOUGH_PHASE_RUNNING) {
        play_frame(app);
    } else { // not counted, nor recorded, since how many there are is a matter of chance
        draw(app);
        bough_window_wait(app->window, 0.01);
    }
    // Whatever ends the run leaves the last frame's state in place, so a replay ends as it did.
    if (!is_over(app)) bough_states_settle(app);
    return !is_over(app);
}

bool bough_app_frame(BoughApp *app) {
    BOUGH_ASSERT(!app->in_frame, "a frame does not start another");
    app->in_frame = true;
    bool goes_on = run_frame(app);
    app->in_frame = false;
    return goes_on;
}
