#include "crypt.h"

BOUGH_DEFINE_COMPONENT(
    Monster, .help = "Sleeps until it sees the hero, and then gives chase",
    BOUGH_FIELDS(BOUGH_FIELD(Monster, sight, .initial = {11},
                             .help = "How far; with 0 it sleeps until the key is taken"),
                 BOUGH_FIELD(Monster, rest, .initial = {0.2}, .help = "Seconds after each blow"),
                 BOUGH_FIELD(Monster, awake, .help = "It never sleeps again")));

void wake(Figure monster) {
    Monster *self = bough_component(monster.world, monster.entity, Monster);
    if (self->awake) return;
    self->awake = true;
    monster.fighter->busy = 0.7F;
    let_go(monster, "slump", monster.fighter->busy);
    make_noise(monster.world, NOISE_RATTLE, bough_entity_position(monster.world, monster.entity),
               0);
}

bool is_committed(Figure monster) {
    double time = time_in(monster, "chop");
    return time > 0.305 && time < 0.62;
}

void halt(Figure monster) {
    bough_entity_remove(monster.world, monster.entity, BOUGH_TYPE(BoughAgent), NULL);
}

size_t count_awake(BoughWorld *world) {
    size_t count = 0;
    BoughQuery monsters = {.all = {BOUGH_TYPE(Monster)}};
    for (BoughRun run = bough_query(world, &monsters); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++) count += bough_column(&run, Monster)[i].awake;
    return count;
}

static void chase(Figure monster, BoughEntity hero) {
    if (bough_component(monster.world, monster.entity, BoughAgent)) return;
    BoughAgent agent = {.target = hero,
                        .speed = monster.fighter->speed,
                        .stop_distance = monster.fighter->reach / 2,
                        .turn_speed = 540};
    bough_entity_add(monster.world, monster.entity, BOUGH_TYPE(BoughAgent), &agent, NULL);
}

static void think(Figure monster, const Monster *self, BoughEntity hero, float seconds) {
    BoughWorld *world = monster.world;
    const Quest *quest = bough_resource(world, Quest);
    BoughVec3 at = bough_entity_position(world, monster.entity),
              prey = bough_entity_position(world, hero);
    float distance = bough_vec3_length(bough_vec3_sub(prey, at));
    if (quest->outcome != OUTCOME_PLAYING) {
        halt(monster);
    } else if (!self->awake) {
        if (quest->has_key || (distance < self->sight && can_see(world, at, prey))) wake(monster);
    } else if (monster.fighter->busy > 0) {
        // It follows the hero while it raises its arm, but not as that comes down.
        if (time_in(monster, "chop") >= 0 && time_in(monster, "chop") < 0.405)
            bough_entity_face(world, monster.entity, level_way(at, prey), 400 * seconds);
    } else if (distance < monster.fighter->reach * 0.9F && can_see(world, at, prey)) {
        halt(monster);
        act(monster, "chop");
        monster.fighter->busy += self->rest;
    } else {
        chase(monster, hero);
    }
}

void run_monsters(const BoughRun *run) {
    BoughEntity hero = the_hero(run->world);
    for (size_t i = 0; hero.index && i < run->count; i++) {
        Figure monster = figure_of(run->context, run->entities[i]);
        if (monster.fighter->health > 0)
            think(monster, &bough_column(run, Monster)[i], hero, run->seconds);
    }
}
