#include "crypt.h"

#include <math.h>

BOUGH_DEFINE_COMPONENT(
    Fighter, .help = "Deals blows, and takes them",
    BOUGH_FIELDS(BOUGH_FIELD(Fighter, health, .initial = {2}, .help = "It falls at 0"),
                 BOUGH_FIELD(Fighter, damage, .initial = {1}, .help = "Of each of its blows"),
                 BOUGH_FIELD(Fighter, reach, .initial = {2}, .help = "From middle to middle"),
                 BOUGH_FIELD(Fighter, speed, .initial = {3}, .help = "Units a second"),
                 BOUGH_FIELD(Fighter, steady, .help = "A blow does not stop its own"),
                 BOUGH_FIELD(Fighter, busy, .help = "Seconds until it can act again"),
                 BOUGH_FIELD(Fighter, safe, .help = "Seconds for which it cannot be hurt"),
                 BOUGH_FIELD(Fighter, shove, .help = "Units a second, dying away"),
                 BOUGH_FIELD(Fighter, pace, .help = "Its speed, smoothed for its legs")));

static const BoughQuery monsters = {.all = {&Monster_type, &Fighter_type}};

bool can_see(BoughWorld *world, BoughVec3 from, BoughVec3 to) {
    const BoughVec3 to_eyes = {0, 1.4F, 0};
    BoughRay line = bough_segment(bough_vec3_add(from, to_eyes), bough_vec3_add(to, to_eyes));
    BoughPickOptions walls = {.accept = bough_node_is_scenery, .context = world, .layers = 1};
    return !bough_pick(bough_world_root(world), line, &walls, NULL).mesh;
}

BoughEntity nearest_monster(BoughWorld *world, BoughVec3 from, float within) {
    BoughEntity nearest = NO_ENTITY;
    for (BoughRun run = bough_query(world, &monsters); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++) {
            BoughVec3 at = bough_entity_position(world, run.entities[i]);
            float distance = bough_vec3_length(bough_vec3_sub(at, from));
            const Monster *monster = &bough_column(&run, Monster)[i];
            bool lies_hidden = !monster->awake && monster->sight == 0;
            if (lies_hidden || distance >= within || !can_see(world, from, at)) continue;
            within = distance;
            nearest = run.entities[i];
        }
    return nearest;
}

static void fall(Figure victim, bool is_hero) {
    Quest *quest = bough_resource(victim.world, Quest);
    hold(victim, "fall", 0.1);
    if (is_hero) {
        quest->outcome = OUTCOME_LOST;
        quest->news_age = 0;
        return;
    }
    quest->slain++;
    BoughNode *eyes = bough_node_find(victim.model, "eyes");
    if (eyes) bough_node_set_visible(eyes, false);
    bough_entity_remove(victim.world, victim.entity, BOUGH_TYPE(Monster), NULL);
    // It slides a little first, and is then in nobody's way.
    bough_world_delay(
        victim.world, 0.3,
        &(BoughCommand){BOUGH_COMMAND_REMOVE, victim.entity, .type = BOUGH_TYPE(BoughCharacter)},
        NULL);
}

static void strike(Figure attacker, Figure victim) {
    BoughWorld *world = attacker.world;
    BoughVec3 from = bough_entity_position(world, attacker.entity),
              at = bough_entity_position(world, victim.entity);
    BoughVec3 way = bough_vec3_normalize(level_way(from, at));
    Fighter *fighter = victim.fighter;
    if (fighter->health <= 0 || fighter->safe > 0 ||
        bough_vec3_length(bough_vec3_sub(at, from)) > attacker.fighter->reach ||
        bough_vec3_dot(way, facing_of(attacker)) < 0.3F || !can_see(world, from, at))
        return;

    bool is_hero = bough_entity_equal(victim.entity, the_hero(world));
    fighter->health =
        fighter->health > attacker.fighter->damage ? fighter->health - attacker.fighter->damage : 0;
    fighter->safe = is_hero ? 0.9F : 0;
    throw_burst(victim);
    make_noise(world, is_hero ? NOISE_HURT : NOISE_CRACK, at, fighter->health ? 0 : -5);
    if (!is_hero) wake(victim);
    if (fighter->health && (fighter->steady || is_committed(victim))) return;

    if (!is_hero) halt(victim);
    fighter->shove = bough_vec3_scale(way, 7);
    let_go(victim, is_hero ? "slash" : "chop", 0);
    if (fighter->health)
        act(victim, "flinch");
    else
        fall(victim, is_hero);
}

static void land_blow(BoughApp *app, Figure attacker) {
    BoughEntity hero = the_hero(attacker.world);
    bool is_hero = bough_entity_equal(attacker.entity, hero);
    make_noise(attacker.world, NOISE_SWISH, bough_entity_position(attacker.world, attacker.entity),
               is_hero ? 0 : -7);
    if (!is_hero) strike(attacker, figure_of(app, hero));
    for (BoughRun run = bough_query(attacker.world, &monsters); is_hero && bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++) strike(attacker, figure_of(app, run.entities[i]));
}

void run_fighters(const BoughRun *run) {
    for (size_t i = 0; i < run->count; i++) {
        Figure figure = figure_of(run->context, run->entities[i]);
        Fighter *fighter = figure.fighter;
        stride(figure);
        fighter->busy = fmaxf(fighter->busy - run->seconds, 0);
        fighter->safe = fmaxf(fighter->safe - run->seconds, 0);
        fighter->shove = bough_vec3_scale(fighter->shove, 1 - 7 * run->seconds);
        if (bough_vec3_length(fighter->shove) < 0.1F) fighter->shove = (BoughVec3){0};
        // Whatever moves it by its own will adds to this.
        figure.character->velocity.x = fighter->shove.x;
        figure.character->velocity.z = fighter->shove.z;
        if (strikes(figure)) land_blow(run->context, figure);
    }
}
