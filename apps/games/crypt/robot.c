// A player for runs that have none. It keeps no memory, so it plays a resumed game as it would
// have played on.
#include "crypt.h"

// A potion close by if it would do good, or else the key, or else the way out.
static BoughEntity errand_of(Figure hero) {
    BoughWorld *world = hero.world;
    BoughEntity errand = first_with(world, BOUGH_TYPE(Lock));
    if (!errand.index) errand = first_with(world, BOUGH_TYPE(Exit));
    bool is_hurt = hero.fighter->health + 2 <= (int32_t)bough_resource(world, Quest)->full_health;
    BoughVec3 from = bough_entity_position(world, hero.entity);
    BoughQuery pickups = {.all = {BOUGH_TYPE(Pickup)}};
    for (BoughRun run = bough_query(world, &pickups); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++) {
            BoughVec3 at = bough_entity_position(world, run.entities[i]);
            float distance = bough_vec3_length(bough_vec3_sub(at, from));
            if (bough_column(&run, Pickup)[i].kind == PICKUP_KEY)
                errand = run.entities[i];
            else if (is_hurt && distance > 0.6F && distance < 8 && can_see(world, from, at))
                return run.entities[i];
        }
    return errand;
}

static BoughVec3 way_to(BoughWorld *world, BoughVec3 from, BoughEntity goal) {
    BoughRoute route = {0};
    BoughVec3 way = {0};
    if (goal.index)
        bough_nav_mesh_route(the_paths(world), from, bough_entity_position(world, goal), &route,
                             NULL);
    for (size_t i = 1; i < route.count && bough_vec3_length(way) < 0.2F; i++)
        way = level_way(from, route.corners[i]);
    bough_free(route.corners);
    return bough_vec3_normalize(way);
}

static void steer(BoughApp *app, BoughVec3 way) {
    BoughQuat heading = heading_of(the_camera(bough_app_world(app)));
    BoughVec3 stick = bough_quat_rotate(bough_quat_inverse(heading), way);
    robot_tilt(app, BOUGH_PAD_LEFT_X, stick.x);
    robot_tilt(app, BOUGH_PAD_LEFT_Y, -stick.z);
    float behind = stick.x < 0 ? -1 : 1;
    robot_tilt(app, BOUGH_PAD_RIGHT_X, stick.z > 0 ? behind : clamp(2 * stick.x, -1, 1));
}

// A monster whose blow is on its way, or none.
static BoughEntity threat_to(BoughApp *app, BoughVec3 at) {
    BoughWorld *world = bough_app_world(app);
    BoughQuery monsters = {.all = {BOUGH_TYPE(Monster)}};
    for (BoughRun run = bough_query(world, &monsters); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++) {
            Figure foe = figure_of(app, run.entities[i]);
            BoughVec3 way = bough_vec3_sub(bough_entity_position(world, foe.entity), at);
            double windup = time_in(foe, "chop");
            if (bough_vec3_length(way) < foe.fighter->reach + 0.5F &&
                (is_committed(foe) || (foe.fighter->steady && windup >= 0 && windup < 0.505)))
                return foe.entity;
        }
    return NO_ENTITY;
}

void play_a_step(BoughApp *app) {
    BoughWorld *world = bough_app_world(app);
    Figure hero = figure_of(app, the_hero(world));
    BoughVec3 at = bough_entity_position(world, hero.entity);
    BoughEntity threat = threat_to(app, at),
                foe = threat.index ? threat : nearest_monster(world, at, 5);
    BoughVec3 way = level_way(at, bough_entity_position(world, foe));
    if (!foe.index) {
        steer(app, way_to(world, at, errand_of(hero)));
    } else if (threat.index) {
        steer(app, bough_vec3_normalize(bough_vec3(way.z, 0, -way.x)));
        if (is_committed(figure_of(app, threat))) robot_tap(app, BOUGH_PAD_B);
    } else if (bough_vec3_length(way) > hero.fighter->reach) {
        steer(app, way_to(world, at, foe));
    } else {
        steer(app, (BoughVec3){0});
        if (hero.fighter->busy == 0) robot_tap(app, BOUGH_PAD_A);
    }
}
