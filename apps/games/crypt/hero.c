#include "crypt.h"

BOUGH_DEFINE_COMPONENT(Hero, .help = "The player's",
                       BOUGH_FIELDS(BOUGH_FIELD(Hero, rolling, .help = "Seconds left"),
                                    BOUGH_FIELD(Hero, wants_slash,
                                                .help = "Seconds for which a press still counts"),
                                    BOUGH_FIELD(Hero, wants_roll, .help = "Likewise")));

BoughEntity the_hero(BoughWorld *world) {
    return first_with(world, BOUGH_TYPE(Hero));
}

BoughFollowCamera *the_camera(BoughWorld *world) {
    return bough_component(world, first_with(world, BOUGH_TYPE(BoughFollowCamera)),
                           BoughFollowCamera);
}

BoughQuat heading_of(const BoughFollowCamera *camera) {
    return bough_quat_axis_angle(camera->up, camera->yaw * BOUGH_PI / 180);
}

static void look_about(BoughFollowCamera *camera, const BoughInput *input, float seconds) {
    const float degrees_a_second = 150, degrees_a_point = 0.18F;
    camera->yaw -= bough_input_axis(input, "turn") * degrees_a_second * seconds +
                   bough_input_axis(input, "look_x") * degrees_a_point;
    camera->pitch =
        clamp(camera->pitch + bough_input_axis(input, "look_y") * degrees_a_point, -5, 60);
}

// Of length 1 at most.
static BoughVec3 wanted_way(const BoughFollowCamera *camera, const BoughInput *input) {
    BoughVec3 way = {bough_input_axis(input, "sideways"), 0, -bough_input_axis(input, "ahead")};
    if (bough_vec3_length(way) > 1) way = bough_vec3_normalize(way);
    return bough_quat_rotate(heading_of(camera), way);
}

static void slash(Figure figure) {
    BoughVec3 at = bough_entity_position(figure.world, figure.entity);
    BoughEntity foe = nearest_monster(figure.world, at, figure.fighter->reach + 1);
    if (foe.index)
        bough_entity_face(figure.world, figure.entity,
                          level_way(at, bough_entity_position(figure.world, foe)), 180);
    act(figure, "slash");
}

static void roll(Figure figure, Hero *hero, BoughVec3 way) {
    bough_entity_face(figure.world, figure.entity, way, 180);
    act(figure, "roll");
    hero->rolling = figure.fighter->safe = figure.fighter->busy;
    figure.fighter->busy += 0.12F;
    make_noise(figure.world, NOISE_SWISH, bough_entity_position(figure.world, figure.entity), -12);
}

static float remembered(float left, const BoughInput *input, const char *action, float seconds) {
    return bough_input_pressed(input, action) ? 0.25F : clamp(left - seconds, 0, 1);
}

void run_hero(const BoughRun *run) {
    const BoughInput *input = bough_app_input(run->context);
    Figure figure = figure_of(run->context, run->entities[0]);
    Hero *hero = bough_column(run, Hero);
    Fighter *fighter = figure.fighter;
    if (bough_resource(run->world, Quest)->outcome != OUTCOME_PLAYING) return;
    look_about(the_camera(run->world), input, run->seconds);
    BoughVec3 way = wanted_way(the_camera(run->world), input);

    hero->rolling = clamp(hero->rolling - run->seconds, 0, 1);
    hero->wants_slash = remembered(hero->wants_slash, input, "slash", run->seconds);
    hero->wants_roll = remembered(hero->wants_roll, input, "roll", run->seconds);
    if (fighter->busy == 0 && hero->wants_roll > 0)
        roll(figure, hero, way);
    else if (fighter->busy == 0 && hero->wants_slash > 0)
        slash(figure);

    if (fighter->busy == 0) bough_entity_face(run->world, figure.entity, way, 900 * run->seconds);
    if (hero->rolling > 0)
        way = bough_vec3_scale(facing_of(figure), 1.5F);
    else if (fighter->busy > 0)
        way = bough_vec3_scale(way, 0.3F);
    figure.character->velocity =
        bough_vec3_add(figure.character->velocity, bough_vec3_scale(way, fighter->speed));
}
