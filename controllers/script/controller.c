// The ScriptController type: when its script runs, and what happens when that fails.
#include "../../object/describe_internal.h"
#include "../../object/log.h"
#include "../../object/names_internal.h"
#include "../../scene/graph/running_internal.h"
#include "../mixer/mixer_internal.h"
#include "script_internal.h"

#include <stdatomic.h>

enum {
    // In one update, what all scripts take beyond their own few steps comes out of a pool.
    OWN_STEPS = 2000,
    POOL_STEPS = 20 * BOUGH_SCRIPT_STEPS,
    POOL_MICROSECONDS = 4 * BOUGH_SCRIPT_MICROSECONDS,
};

// A game draws a little behind its steps, and must not hear their events twice.
static const double LEAST_REWIND = 0.25;

static atomic_bool are_forbidden;
static _Thread_local struct {
    uint64_t update;
    int64_t steps, microseconds;
} spent;

void bough_allow_scripts(bool allowed) {
    are_forbidden = !allowed;
}

static void stop(BoughScriptController *self, BoughError *error) {
    const BoughObject *target = bough_controller_target(self);
    bough_script_drop_cues(self);
    bough_free(self->failure);
    self->failure = bough_copy_text(error->cause);
    bough_log(BOUGH_LOG_ERROR, "the script of %s is stopped: %s%s%s",
              bough_describe_object(target ? target : &self->base.base).text, error->object,
              *error->object ? ": " : "", error->cause);
}

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static bool run(BoughScriptController *self, BoughScriptCall call, BoughError *error) {
    const BoughRunningUpdate *update = bough_running_update();
    if (!update || update->number != spent.update) spent.steps = spent.microseconds = 0;
    spent.update = update ? update->number : 0;
    int64_t steps = call.steps = least(BOUGH_SCRIPT_STEPS, OWN_STEPS + POOL_STEPS - spent.steps);
    int64_t time = call.microseconds =
        least(BOUGH_SCRIPT_MICROSECONDS, POOL_MICROSECONDS - spent.microseconds);
    call.top = bough_cast(BoughNode, bough_controller_target(self));
    bool ok = bough_script_run(self, &call, error);
    if (steps - call.steps > OWN_STEPS)
        spent.steps = least(POOL_STEPS, spent.steps + least(steps, steps - call.steps) - OWN_STEPS);
    spent.microseconds += time - call.microseconds;
    if (!ok) stop(self, error);
    return ok;
}

typedef struct Moment {
    double time;       // control time
    const char *event; // NULL for `apply`
} Moment;

static bool is_scalar(lua_State *lua, int index) {
    int type = lua_type(lua, index);
    return type == LUA_TNUMBER || type == LUA_TBOOLEAN || type == LUA_TSTRING;
}

// Pushes a table of the plain values that the script has outside its function, which is at 2.
static void push_outer_values(lua_State *lua) {
    lua_newtable(lua);
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || !is_scalar(lua, -1)) continue;
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, -5);
    }
    const char *name;
    for (int i = 1; (name = lua_getupvalue(lua, 2, i)); i++)
        if (is_scalar(lua, -1))
            lua_setfield(lua, -2, name);
        else
            lua_pop(lua, 1);
}

// The table at 3 is from before the call.
static void warn_of_forgetting(lua_State *lua, const BoughScriptController *self) {
    const char *first = NULL;
    push_outer_values(lua);
    for (lua_pushnil(lua); lua_next(lua, 3); lua_pop(lua, 2)) {
        const char *name = lua_tostring(lua, -2);
        lua_getfield(lua, 4, name);
        if (!lua_rawequal(lua, -1, -2) && (!first || strcmp(name, first) < 0)) first = name;
    }
    if (first)
        bough_log(
            BOUGH_LOG_WARNING,
            "the script of %s changes '%.100s', which starts afresh in each call; what `event` "
            "puts in self.%.100s is remembered",
            bough_describe_object(bough_controller_target(self)).text, first, first);
}

static bool push_function(lua_State *lua, const char *name) {
    lua_pushstring(lua, name);
    return lua_rawget(lua, 1) == LUA_TFUNCTION;
}

static int call_function(lua_State *lua) {
    const BoughScriptCall *call = bough_script_present(lua);
    const Moment *moment = call->context;
    BoughScriptController *self = call->controller;
    bough_script_push_chunk(lua);
    bough_script_run_chunk(lua);
    self->hears = push_function(lua, "event");
    if (!moment->event) {
        lua_pop(lua, 1);
        if (!push_function(lua, "apply") && !self->hears)
            luaL_error(lua, "it needs a function `apply` or `event`");
    }
    if (!lua_isfunction(lua, 2)) return 0;
    bool *has_run = moment->event ? &self->has_heard : &self->has_applied, is_first = !*has_run;
    *has_run = true;
    if (is_first) push_outer_values(lua);
    lua_pushvalue(lua, 2);
    bough_script_push_object(lua, self);
    bough_script_push_object(lua, bough_controller_target(self));
    if (moment->event) lua_pushstring(lua, moment->event);
    lua_pushnumber(lua, moment->time);
    lua_call(lua, moment->event ? 4 : 3, 0);
    if (is_first) warn_of_forgetting(lua, self);
    return 0;
}

static bool has_text(const BoughScriptController *self) {
    return self->script || self->file;
}

static bool is_running(const BoughScriptController *self, BoughError *error) {
    return !self->failure || bough_fail(error, BOUGH_ERROR_INVALID, "%s", self->failure);
}

static int compile(lua_State *lua) {
    bough_script_push_chunk(lua);
    return 0;
}

bool bough_script_check(BoughScriptController *script, BoughError *error) {
    BoughScriptCall call = {compile, .steps = BOUGH_SCRIPT_STEPS};
    return is_running(script, error) && bough_script_run(script, &call, error);
}

static bool hear(BoughScriptController *self, const char *event, double time, BoughError *error) {
    Moment moment = {bough_controller_time(self, time), event};
    return run(self, (BoughScriptCall){call_function, &moment, .time = time}, error);
}

bool bough_script_send(BoughScriptController *script, const char *event, double time,
                       BoughError *error) {
    if (!is_running(script, error)) return false;
    if (are_forbidden || !has_text(script)) return true;
    BoughError own;
    bough_script_forget_past(&script->past); // this one cannot be heard again
    bough_retain(script);
    bool ok = hear(script, event, time, &own);
    bough_release(script);
    return ok || bough_fail(error, own.kind, "%s", own.cause);
}

// Of the layers on its target's mixers, or of just one of them. Returns whether it heard any.
static bool hear_layers(BoughScriptController *self, double from, const BoughLayer *only) {
    const BoughObject *target = bough_controller_target(self);
    if (self->time <= from || !bough_is(target, BOUGH_TYPE(BoughControllable))) return false;
    BoughPassedEvents passed;
    passed.count = 0;
    for (size_t i = 0; i < bough_list_size(bough_controllers_of(target)); i++) {
        const BoughMixer *mixer =
            bough_cast(BoughMixer, bough_list_item(bough_controllers_of(target), i));
        for (size_t k = 0; mixer && k < bough_list_size(&mixer->layers); k++) {
            const BoughLayer *layer = bough_list_item(&mixer->layers, k);
            if (!only || layer == only) bough_layer_list_events(layer, from, self->time, &passed);
        }
    }
    if (passed.count && !self->past.is_kept) self->past.is_kept = true, self->past.since = from;
    for (size_t i = 0; i < passed.count; i++) bough_retain(passed.items[i].event);
    for (const BoughPassedEvent *each = passed.items; each < passed.items + passed.count; each++) {
        BoughError error;
        if (!self->failure) hear(self, bough_name(each->event), each->time, &error);
        bough_release(each->event);
    }
    return passed.count;
}

static bool hear_clips(BoughScriptController *self) {
    double from = self->heard_until;
    if (self->time <= from && self->time > from - LEAST_REWIND) return false;
    self->heard_before = from;
    self->heard_until = self->time;
    return hear_layers(self, from, NULL);
}

// Of two cues for one node the later counts, or they would take turns for ever.
static bool is_overruled(const BoughScriptController *self, size_t index) {
    const BoughScriptCue *cue = &self->cues.items[index];
    for (const BoughScriptCue *later = cue + 1; later < self->cues.items + self->cues.count;
         later++)
        if (later->node == cue->node &&
            (later->is_once == cue->is_once || !later->clip || !cue->clip))
            return true;
    return false;
}

static bool after_controllers(BoughObject *object) {
    BoughScriptController *self = (BoughScriptController *)object;
    bool changed = self->past.has_gone_back && bough_script_remove_past_layers(&self->past);
    if (self->past.has_gone_back) bough_script_forget_past(&self->past);
    // Events come first, since they may change what `apply` asks for.
    if (self->hears && hear_clips(self)) return true;
    BoughError error;
    for (size_t i = 0; i < self->cues.count; i++) {
        BoughLayer *started = NULL;
        if (is_overruled(self, i)) continue;
        if (!bough_script_follow_cue(&self->cues.items[i], self->time, &changed, &started, &error))
            stop(self, &error);
        // It may have started since the last update, and passed events already.
        if (started && self->hears && hear_layers(self, self->heard_before, started)) break;
    }
    return changed;
}

// A clip, a mixer or a trail may run it for another time than the update's.
static double scene_time_of(const BoughScriptController *self, double control_time) {
    const BoughRunningUpdate *update = bough_running_update();
    if (update && bough_controller_time(self, update->time) == control_time) return update->time;
    double time = (control_time - self->base.timing.phase) / self->base.timing.frequency;
    return isfinite(time) ? time : 0;
}

static void restore(BoughController *controller, BoughObject *target) {
    (void)target;
    BoughScriptController *self = (BoughScriptController *)controller;
    bough_script_take_back(&self->undo);
    bough_script_drop_cues(self);
}

static void animate_parameters(const BoughScriptController *self) {
    static _Thread_local bool is_animating; // so that no file can nest scripts deeply
    if (is_animating) return;
    is_animating = true;
    for (size_t i = 0; i < bough_list_size(&self->parameters); i++) {
        const BoughList *controllers = bough_controllers_of(bough_list_item(&self->parameters, i));
        for (size_t k = 0; k < bough_list_size(controllers); k++) {
            void *controller = bough_list_item(controllers, k);
            if (!bough_is(controller, BOUGH_TYPE(BoughScriptController)))
                bough_controller_run(controller, self->time);
        }
    }
    is_animating = false;
}

static void go_back_if_time_has(BoughScriptController *self) {
    const BoughRunningUpdate *update = bough_running_update();
    if (!self->past.is_kept || !update || !update->takes_errands || update->time != self->time ||
        self->time > self->heard_until - LEAST_REWIND)
        return;
    bough_script_take_back(&self->past.changes);
    self->heard_until = self->past.since;
    self->past.is_kept = false;
    self->past.has_gone_back = true;
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    BoughScriptController *self = (BoughScriptController *)controller;
    if (self->failure || are_forbidden || !has_text(self)) return;
    restore(controller, target); // two mixers may run one track
    self->time = scene_time_of(self, time);
    go_back_if_time_has(self);
    animate_parameters(self);
    BoughError error;
    BoughScriptCall call = {call_function, &(Moment){time, NULL}, .time = self->time,
                            .undo = &self->undo};
    if (run(self, call, &error) && (self->hears || self->cues.count))
        bough_update_later(&controller->base, after_controllers);
}

static void text_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    BoughScriptController *self = (BoughScriptController *)object;
    bough_free(self->failure);
    self->failure = NULL;
    self->is_stale = true;
    self->has_applied = self->has_heard = self->has_warned = false;
}

static void finalize(BoughObject *object) {
    BoughScriptController *self = (BoughScriptController *)object;
    bough_script_drop_cues(self);
    bough_script_drop_chunk(self);
    bough_script_forget_past(&self->past);
    bough_free(self->cues.items);
    bough_free(self->failure);
}

static bool has_own_text(const BoughObject *object) {
    return ((const BoughScriptController *)object)->script;
}

static bool is_script(const void *bytes, size_t size, uint64_t limit, BoughError *error) {
    (void)limit;
    return (size <= BOUGH_SCRIPT_SOURCE && !memchr(bytes, '\0', size)) ||
           bough_fail(error, BOUGH_ERROR_INVALID, "it is not text of up to 256 KiB");
}

static const BoughFileBacking backing = {.noun = "script",
                                         .text_suffix = "lua",
                                         .path_offset = offsetof(BoughScriptController, path),
                                         .bytes_offset = offsetof(BoughScriptController, file),
                                         .is_filled = has_own_text,
                                         .accepts = is_script};

BOUGH_DEFINE_TYPE(
    BoughScriptController, BoughController, .flags = BOUGH_TYPE_ADDED,
    .help = "Runs a script in Lua", .finalize = finalize,
    .layout = &(const BoughTypeLayout){.backing = &backing},
    .methods = &(const BoughControllerMethods){.apply = apply, .restore = restore},
    BOUGH_FIELDS(
        BOUGH_FIELD(BoughScriptController, script, .changed = text_changed,
                    .help = "Lua, with a function `apply` or `event`"),
        BOUGH_FIELD(BoughScriptController, path, .changed = text_changed,
                    .help = "A .lua file to read instead"),
        BOUGH_ARRAY_FIELD(BoughScriptController, file, BYTE, 1, .changed = text_changed,
                          .help = "That file's bytes"),
        BOUGH_LINK_FIELD(BoughScriptController, parameters, LIST, BoughParameter,
                         .flags = BOUGH_FIELD_BY_NAME,
                         .help = "What the script reads as self.NAME"),
        BOUGH_FIELD(BoughScriptController, heard_until,
                    .flags = BOUGH_FIELD_OPTIONAL | BOUGH_FIELD_FIXED,
                    .help = "Kept by the script: the scene time up to which it has heard events"),
        BOUGH_LINK_FIELD(BoughScriptController, undo, LIST, BoughScriptChange,
                         .help = "Kept by the script: what `apply` has changed")));
