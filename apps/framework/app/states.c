// Entering and leaving game states, and the files that they wait for.
#include "app_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../entities/world_internal.h"

void bough_app_switch(BoughApp *app, const BoughGameState *state) {
    static const BoughGameState empty;
    app->next_state = state ? state : &empty;
    app->restarting = false;
}

void bough_app_restart(BoughApp *app) {
    if (!app->state) return;
    app->next_state = NULL;
    app->restarting = true;
}

const BoughGameState *bough_app_state(const BoughApp *app) {
    return app->state;
}

uint64_t bough_app_state_frames(const BoughApp *app) {
    return app->state_frames;
}

BoughEntity bough_app_stage(const BoughApp *app) {
    return app->stage;
}

static void file_loaded(void *context, void *object, const BoughError *error) {
    BoughAppFile *file = context;
    file->task = NULL;
    *file->result = file->object = object;
    if (!object && file->app->phase == BOUGH_PHASE_LOADED) bough_app_fail(file->app, error);
}

bool bough_app_load(BoughApp *app, const char *path, void **object, BoughError *error) {
    if (app->phase != BOUGH_PHASE_LOADING)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "only a state's load may ask for a file");
    if (!app->workers && !(app->workers = bough_workers_new(0, error))) return false;
    if (!app->channel && !(app->channel = bough_channel_new(app->workers, error))) return false;
    if (!BOUGH_RESERVE(app->files, app->files.count + 1)) return bough_fail_memory(error);
    BoughAppFile *file = bough_allocate(1, sizeof *file);
    if (!file) return bough_fail_memory(error);
    *file = (BoughAppFile){.app = app, .result = object};
    file->task = bough_load_in_background(app->channel, path, &(BoughLoadOptions){.context = file},
                                          file_loaded, error);
    if (!file->task) {
        bough_free(file);
        return false;
    }
    *object = NULL;
    app->files.items[app->files.count++] = file;
    return true;
}

double bough_states_progress(const BoughApp *app) {
    double done = 0;
    for (size_t i = 0; i < app->files.count; i++)
        done += app->files.items[i]->task ? bough_task_progress(app->files.items[i]->task) : 1;
    return app->files.count ? done / (double)app->files.count : 1;
}

static bool call(BoughApp *app, bool (*function)(BoughApp *, BoughError *)) {
    BoughError error = {0};
    if (!function || function(app, &error)) return true;
    bough_app_fail(app, &error);
    return false;
}

static bool make_stage(BoughApp *app, BoughError *error) {
    if (!app->world) return true;
    app->stage = bough_entity_spawn(app->world, (BoughEntity){0}, error);
    BoughNode *node = app->stage.index ? bough_object_new(BOUGH_TYPE(BoughNode), error) : NULL;
    bool ok = node && bough_entity_set_node(app->world, app->stage, node, error);
    bough_release(node);
    return ok;
}

static void clear_stage(BoughApp *app) {
    if (app->world) {
        bough_entity_despawn(app->world, app->stage, NULL);
        bough_world_deliver_events(app->world); // so that the next step drops the state's last ones
    }
    app->stage = (BoughEntity){0};
    app->view = (BoughView){0};
    app->view_blend = (BoughViewBlend){0};
    app->captures_mouse = app->loop.paused = false;
}

static void init(BoughApp *app) {
    app->state_frames = 0;
    if (call(app, make_stage) && call(app, app->greet_state) && call(app, app->state->init))
        app->phase = BOUGH_PHASE_RUNNING;
    else
        clear_stage(app);
}

static void undo_init(BoughApp *app) {
    if (app->phase != BOUGH_PHASE_RUNNING) return;
    if (app->state->free) app->state->free(app);
    clear_stage(app);
    app->phase = BOUGH_PHASE_LOADED;
}

void bough_states_leave(BoughApp *app) {
    undo_init(app);
    bool loaded = app->phase == BOUGH_PHASE_LOADED;
    app->phase = BOUGH_PHASE_NONE;
    bough_channel_free(app->channel);
    app->channel = NULL;
    if (loaded && app->state->unload) app->state->unload(app);
    for (size_t i = 0; i < app->files.count; i++) {
        *app->files.items[i]->result = NULL;
        bough_release(app->files.items[i]->object);
        bough_free(app->files.items[i]);
    }
    app->files.count = 0;
}

void bough_states_settle(BoughApp *app) {
    const BoughGameState *next = app->next_state;
    bool restarting = app->restarting;
    app->next_state = NULL;
    app->restarting = false;
    if (restarting) undo_init(app);
    if (next) {
        bough_states_leave(app);
        app->state = next;
        app->phase = BOUGH_PHASE_LOADING;
        if (call(app, next->load)) app->phase = BOUGH_PHASE_LOADED;
    }
    if (app->phase != BOUGH_PHASE_LOADED) return;
    if (app->channel && !app->window) bough_channel_wait(app->channel); // there is nothing to show
    if ((app->channel && bough_channel_poll(app->channel) > 0) || app->quitting) return;
    init(app);
    if (!restarting) bough_loop_measure(&app->loop); // loading is no part of the first frame
}
