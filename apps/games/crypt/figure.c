#include "crypt.h"

#include <string.h>

Figure figure_of(BoughApp *app, BoughEntity entity) {
    BoughWorld *world = bough_app_world(app);
    BoughNode *node = bough_entity_node(world, entity);
    return (Figure){.world = world,
                    .entity = entity,
                    .node = node,
                    .model = node ? bough_node_find(node, "figure") : NULL,
                    .fighter = bough_component(world, entity, Fighter),
                    .character = bough_component(world, entity, BoughCharacter),
                    .now = bough_loop_time(bough_app_loop(app), BOUGH_GAME_TIME)};
}

BoughVec3 level_way(BoughVec3 from, BoughVec3 to) {
    return bough_vec3(to.x - from.x, 0, to.z - from.z);
}

BoughVec3 facing_of(Figure figure) {
    BoughAffine placed = bough_node_compute_world(figure.node);
    return bough_vec3_normalize(bough_affine_column(&placed, 2));
}

static BoughLayer *play(Figure figure, const char *name, BoughPlayOptions how) {
    BoughClip *clip = bough_instance_find_clip((BoughInstance *)figure.model, name, NULL);
    how.now = figure.now;
    return clip ? bough_mixer_play(bough_node_mixer(figure.model), clip, &how, NULL) : NULL;
}

void stride(Figure figure) {
    static const char *const gaits[] = {"idle", "walk", "run"};
    BoughBlendPoint points[] = {{.at = 0}, {.at = 1.6F}, {.at = 4.5F}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(gaits); i++) {
        points[i].layer = bough_mixer_find(bough_node_mixer(figure.model), gaits[i], figure.now);
        if (!points[i].layer)
            points[i].layer = play(figure, gaits[i], (BoughPlayOptions){.keep_others = true});
    }
    figure.fighter->pace +=
        (bough_vec3_length(level_way(figure.fighter->shove, figure.character->travel)) -
         figure.fighter->pace) /
        5;
    bough_layers_blend(points, BOUGH_COUNT_OF(points), figure.fighter->pace, figure.now, NULL);
}

void act(Figure figure, const char *clip) {
    BoughLayer *layer =
        play(figure, clip, (BoughPlayOptions){.fade = 0.06, .at_end = BOUGH_LAYER_ONCE});
    double start = 0, end = 0;
    if (layer) bough_controller_span(layer->clip, &start, &end);
    figure.fighter->busy = (float)(end - start);
}

void hold(Figure figure, const char *clip, double fade) {
    play(figure, clip, (BoughPlayOptions){.fade = fade, .mode = BOUGH_LAYER_OVER});
}

void let_go(Figure figure, const char *clip, double fade) {
    BoughLayer *layer = bough_mixer_find(bough_node_mixer(figure.model), clip, figure.now);
    if (layer) bough_layer_fade(layer, figure.now, 0, fade);
}

double time_in(Figure figure, const char *clip) {
    const BoughLayer *layer = bough_mixer_find(bough_node_mixer(figure.model), clip, figure.now);
    return layer ? bough_layer_time(layer, figure.now) : -1;
}

static void note_strike(void *struck, const BoughLayer *layer, const BoughClipEvent *event) {
    (void)layer;
    *(bool *)struck |= strcmp(bough_name(event), "strike") == 0;
}

bool strikes(Figure figure) {
    bool struck = false;
    bough_mixer_poll_events(bough_node_mixer(figure.model), figure.now, note_strike, &struck);
    return struck;
}

void throw_burst(Figure figure) {
    BoughNode *mesh = bough_node_find(figure.node, "burst");
    BoughParticleController *emitter =
        mesh ? bough_cast(BoughParticleController, bough_list_at(mesh, "controllers", 0)) : NULL;
    if (!emitter) return;
    emitter->base.timing.active = true;
    emitter->emit_start = bough_controller_time(emitter, figure.now);
}
