#include "common.h"

#include <math.h>

typedef struct GameDice {
    uint32_t state;
} Dice;

BOUGH_DEFINE_COMPONENT(Dice, .help = "The source of a game's random numbers",
                       BOUGH_FIELDS(BOUGH_FIELD(Dice, state, .help = "Changes with each throw")));

float random_between(BoughWorld *world, float low, float high) {
    Dice *dice = bough_resource(world, Dice);
    if (!dice) return low;
    dice->state = dice->state * 1664525 + 1013904223;
    return low + (high - low) * (float)(dice->state >> 8) / (1 << 24);
}

float clamp(float number, float low, float high) {
    return fminf(fmaxf(number, low), high);
}

float after_bounces(float free, float limit) {
    float along = fmodf(fabsf(free + limit), 4 * limit);
    return (along < 2 * limit ? along : 4 * limit - along) - limit;
}

BoughVec3 position_of(const BoughWorld *world, BoughEntity entity) {
    const BoughNode *node = bough_entity_node(world, entity);
    return node ? bough_node_translation(node) : (BoughVec3){0};
}

void move_to(BoughWorld *world, BoughEntity entity, BoughVec3 position) {
    BoughNode *node = bough_entity_node(world, entity);
    if (node) bough_node_set_translation(node, position);
}

BoughEntity first_with(BoughWorld *world, const BoughType *type) {
    BoughQuery query = {.all = {type}};
    BoughRun run = bough_query(world, &query);
    return bough_run_next(&run) ? run.entities[0] : NO_ENTITY;
}

size_t count_with(BoughWorld *world, const BoughType *type) {
    return bough_query_count(world, &(BoughQuery){.all = {type}});
}

BoughEntity spawn_piece(BoughWorld *world, const char *name, BoughVec3 position) {
    const BoughNode *parts = bough_node_find(bough_world_root(world), "parts");
    const BoughNode *part = parts ? bough_node_find(parts, name) : NULL;
    BoughEntity pieces = bough_entity_find(world, "pieces");
    if (!part || !pieces.index) return NO_ENTITY;
    BoughEntity piece = bough_world_spawn_scene(world, pieces, part, NULL);
    move_to(world, piece, position);
    return piece;
}

void draw_hint(BoughCanvas *canvas, const char *text) {
    BoughRect area = bough_canvas_area(canvas);
    BoughTextStyle style = {.size = 15,
                            .color = {0.72F, 0.78F, 0.9F, 1},
                            .anchor = {0.5F, 1},
                            .max_width = area.width - 20,
                            .wrap = true,
                            .shadow = true};
    bough_canvas_text(canvas, (BoughVec2){area.width / 2, area.height - 14}, text, &style);
}
