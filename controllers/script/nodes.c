// What scripts can do with nodes besides their fields: find them, place them, and play their clips.
#include "../../object/access.h"
#include "../../object/describe_internal.h"
#include "../../object/log.h"
#include "../../object/user_data.h"
#include "../../scene/node_internal.h"
#include "../../scene/scene.h"
#include "../mixer/mixer_internal.h"
#include "script_internal.h"

enum {
    SEARCH_STEPS = 50,
    MOST_CUES = 256,     // in one call
    MOST_LAYERS = 64,    // on a mixer that a script adds to
    MOST_ORIGINALS = 16, // clones of clones
};

static const double SAME_TIME = 1e-6;

static BoughNode *node_at(lua_State *lua, int index) {
    return bough_script_to_object(lua, index, BOUGH_TYPE(BoughNode));
}

// The nearest: below the script's own node, or else below each ancestor in turn.
static int find(lua_State *lua) {
    bool has_top = lua_type(lua, 1) != LUA_TSTRING;
    BoughNode *top = has_top ? node_at(lua, 1) : bough_script_present(lua)->top, *found = NULL;
    const char *name = luaL_checkstring(lua, 1 + has_top);
    for (; top && !found; top = has_top ? NULL : top->parent) {
        bough_script_spend(lua, SEARCH_STEPS + strlen(name));
        found = bough_node_find(top, name);
        if (!found && strchr(name, '/')) found = bough_node_find_path(top, name);
    }
    bough_script_push_object(lua, found);
    return 1;
}

static int parent_of(lua_State *lua) {
    bough_script_push_object(lua, node_at(lua, 1)->parent);
    return 1;
}

static size_t depth_of(const BoughNode *node) {
    size_t depth = 0;
    while ((node = node->parent)) depth++;
    return depth;
}

// The node or an ancestor, if it has controllers that run after those of `top`.
static const BoughNode *moved_later(const BoughNode *node, const BoughNode *top) {
    const BoughNode *moved = NULL;
    size_t depth = depth_of(node), top_depth = depth_of(top);
    bool is_later = depth > top_depth;
    for (; top_depth > depth; top_depth--) top = top->parent;
    for (; node && top && node != top; node = node->parent, depth--) {
        if (bough_list_size(bough_controllers_of(node))) moved = node;
        if (depth > top_depth) continue;
        is_later = node->place > top->place;
        top = top->parent;
        top_depth--;
    }
    return is_later ? moved : NULL;
}

static void warn_of_order(lua_State *lua, const BoughNode *node) {
    const BoughScriptCall *call = bough_script_present(lua);
    if (!call->undo || !call->top || !call->controller || call->controller->has_warned) return;
    bough_script_spend(lua, depth_of(call->top));
    const BoughNode *moved = moved_later(node, call->top);
    if (!moved) return;
    call->controller->has_warned = true;
    bough_log(BOUGH_LOG_WARNING,
              "the script of %s runs before the controllers of %s, and so finds it at rest; put "
              "that earlier in the tree",
              bough_describe_object(&call->top->base.base).text,
              bough_describe_object(&moved->base.base).text);
}

static BoughAffine world_of(lua_State *lua) {
    const BoughNode *node = node_at(lua, 1);
    bough_script_spend(lua, 4 * (1 + depth_of(node)));
    warn_of_order(lua, node);
    return bough_node_compute_world(node);
}

static int world_position(lua_State *lua) {
    BoughAffine world = world_of(lua);
    BoughVec3 position = bough_affine_column(&world, 3);
    bough_script_push_floats(lua, (const float *)&position, 3, false);
    return 1;
}

static int world_rotation(lua_State *lua) {
    BoughAffine world = world_of(lua);
    BoughVec3 translation, scale;
    BoughQuat rotation = bough_quat_identity();
    bough_affine_decompose(&world, &translation, &rotation, &scale);
    bough_script_push_floats(lua, (const float *)&rotation, 4, true);
    return 1;
}

static int user_data(lua_State *lua) {
    const void *object = bough_script_to_object(lua, 1, BOUGH_TYPE(BoughObject));
    bough_script_spend(lua, SEARCH_STEPS);
    bough_script_push_object(lua, bough_user_data_find(object, luaL_checkstring(lua, 2)));
    return 1;
}

// That of an Instance's source, or that whose root the node is, or is a copy of.
static const BoughScene *scene_at(const BoughNode *node) {
    const BoughType *instance = bough_type_find("bough:Instance");
    const void *source =
        instance && bough_is(node, instance) ? bough_get_link(node, "loaded") : NULL;
    if (source) return bough_get_link(source, "scene");
    for (size_t i = 0; node && i < MOST_ORIGINALS; i++) {
        const BoughScene *scene = bough_weak_get(bough_node_cold(node)->scene);
        if (scene && scene->root == node) return scene;
        node = bough_weak_get(bough_node_cold(node)->original);
    }
    return NULL;
}

static BoughClip *clip_at(lua_State *lua, int index, const BoughNode *node) {
    if (lua_type(lua, index) != LUA_TSTRING)
        return bough_script_to_object(lua, index, BOUGH_TYPE(BoughClip));
    const char *name = lua_tostring(lua, index);
    BoughError error;
    bool has_clips = false;
    for (; node; node = node->parent) {
        const BoughScene *scene = scene_at(node);
        bough_script_spend(lua, SEARCH_STEPS + (scene ? bough_list_size(&scene->clips) : 0));
        BoughClip *clip =
            scene ? bough_scene_find_clip(scene, name, has_clips ? NULL : &error) : NULL;
        if (clip) return clip;
        has_clips |= scene != NULL;
    }
    bough_script_require(lua, !has_clips, &error);
    luaL_error(lua, "there is no clip '%s': that node is in no Instance or scene that has clips",
               name);
    return NULL;
}

static BoughMixer *mixer_if_made(const BoughNode *node) {
    const BoughList *controllers = bough_controllers_of(node);
    for (size_t i = 0; i < bough_list_size(controllers); i++)
        if (bough_is(bough_list_item(controllers, i), BOUGH_TYPE(BoughMixer)))
            return bough_list_item(controllers, i);
    return NULL;
}

// The latest that is not on its way out, and plays once or not as asked.
static const BoughLayer *leading_layer(const BoughMixer *mixer, bool is_once) {
    for (size_t i = mixer ? bough_list_size(&mixer->layers) : 0; i--;) {
        const BoughLayer *layer = bough_list_item(&mixer->layers, i);
        if (layer->clip && layer->fade_to > 0 && (layer->at_end == BOUGH_LAYER_ONCE) == is_once)
            return layer;
    }
    return NULL;
}

static bool is_followed(const BoughScriptCue *cue, const BoughMixer *mixer, double now) {
    const BoughClip *clip = bough_weak_get(cue->clip);
    if (!cue->clip) return !leading_layer(mixer, false) && !leading_layer(mixer, true);
    if (!clip) return true;
    double start, end;
    bough_controller_span(clip, &start, &end);
    if (cue->is_once && now - cue->at > (end - start) / fabs(clip->base.timing.frequency))
        return true;
    const BoughLayer *layer = leading_layer(mixer, cue->is_once);
    // A layer may have a copy of the clip.
    return layer &&
           (layer->clip == clip ||
            (*bough_name(clip) && !strcmp(bough_name(layer->clip), bough_name(clip)))) &&
           (!cue->has_start || fabs(layer->since - cue->at) < SAME_TIME);
}

bool bough_script_follow_cue(const BoughScriptCue *cue, double now, bool *changed,
                             BoughLayer **started, BoughError *error) {
    BoughNode *node = bough_weak_get(cue->node);
    if (!node || is_followed(cue, mixer_if_made(node), now)) return true;
    BoughMixer *mixer = bough_node_mixer(node);
    if (!mixer) return bough_fail_memory(error);
    *changed = true;
    if (!cue->clip) return bough_mixer_stop(mixer, cue->at, cue->fade), true;
    if (bough_list_size(&mixer->layers) >= MOST_LAYERS) bough_mixer_stop(mixer, now, 0);
    // After a step back in time, a fade that ends later would leave both clips playing.
    const BoughLayer *last = leading_layer(mixer, false);
    bool goes_back = last && !cue->is_once && cue->at < last->since;
    BoughPlayOptions how = {.now = cue->at,
                            .fade = goes_back ? 0 : cue->fade,
                            .at_end = cue->is_once ? BOUGH_LAYER_ONCE : BOUGH_LAYER_AS_CLIP};
    return (*started = bough_mixer_play(mixer, bough_weak_get(cue->clip), &how, error)) != NULL;
}

// Leaves `*number` as it is if the options lack it.
static bool read_option(lua_State *lua, int options, const char *name, double *number) {
    if (lua_isnoneornil(lua, options)) return false;
    luaL_checktype(lua, options, LUA_TTABLE);
    int type = lua_getfield(lua, options, name);
    double given = type == LUA_TNUMBER ? lua_tonumber(lua, -1) : lua_toboolean(lua, -1);
    if (!isfinite(given) || type > LUA_TNUMBER) luaL_error(lua, "%s must be a finite number", name);
    if (type != LUA_TNIL) *number = given;
    lua_pop(lua, 1);
    return type != LUA_TNIL;
}

static void free_cue(BoughScriptCue cue) {
    bough_weak_release(cue.node);
    bough_weak_release(cue.clip);
}

// In `apply` a clip keeps to the scene's clock unless it is given a start, whenever it was asked
// for.
static int give_cue(lua_State *lua, BoughClip *clip, int options) {
    BoughScriptCall *call = bough_script_present(lua);
    BoughScriptController *self = call->controller;
    BoughScriptCue cue = {.at = call->undo && clip ? 0 : call->time};
    double once = 0, at = 0;
    read_option(lua, options, "fade", &cue.fade);
    read_option(lua, options, "once", &once);
    cue.has_start = read_option(lua, options, "at", &at);
    if (cue.has_start)
        cue.at = self ? call->time - (bough_controller_time(self, call->time) - at) /
                                         self->base.timing.frequency
                      : at;
    if (!isfinite(cue.at)) cue.at = call->time;
    cue.is_once = once != 0;
    cue.has_start |= cue.is_once;
    uint64_t tracks = clip ? bough_list_size(&clip->tracks) : 0;
    bough_script_spend(lua, SEARCH_STEPS + tracks);
    if (call->undo && self && self->cues.count == MOST_CUES)
        luaL_error(lua, "one call cannot play clips past the limit of %d", MOST_CUES);
    cue.node = bough_weak_new(node_at(lua, 1));
    cue.clip = clip ? bough_weak_new(clip) : NULL;
    BoughError error;
    bool waits = call->undo && self,
         ok = cue.node && (cue.clip || !clip) && (!waits || BOUGH_PUSH(self->cues, cue));
    BoughLayer *started = NULL;
    ok = (ok || bough_fail_memory(&error)) &&
         (waits || bough_script_follow_cue(&cue, call->time, &(bool){0}, &started, &error));
    if (started && self && self->past.is_kept)
        bough_script_remember_layer(&self->past, mixer_if_made(bough_weak_get(cue.node)), started);
    if (!ok || !waits) free_cue(cue);
    bough_script_require(lua, ok, &error);
    return 0;
}

static int play(lua_State *lua) {
    return give_cue(lua, clip_at(lua, 2, node_at(lua, 1)), 3);
}

static int stop(lua_State *lua) {
    return give_cue(lua, NULL, 2);
}

void bough_script_drop_cues(BoughScriptController *self) {
    while (self->cues.count) free_cue(self->cues.items[--self->cues.count]);
}

void bough_script_open_nodes(lua_State *lua) {
    static const luaL_Reg functions[] = {{"find", find},
                                         {"parent", parent_of},
                                         {"world_position", world_position},
                                         {"world_rotation", world_rotation},
                                         {"user_data", user_data},
                                         {"play", play},
                                         {"stop", stop},
                                         {0}};
    luaL_setfuncs(lua, functions, 0);
}
