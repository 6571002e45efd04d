// What there is to do: the key, the door and the way out. Also the spawning of a level.
#include "crypt.h"

BOUGH_DEFINE_COMPONENT(
    Quest, .help = "How far the hero has come",
    BOUGH_FIELDS(BOUGH_CHOICE_FIELD(Quest, outcome, BOUGH_CHOICES("playing", "won", "lost"),
                                    .help = "So far"),
                 BOUGH_FIELD(Quest, has_key, .help = "It wakes every monster"),
                 BOUGH_FIELD(Quest, slain, .help = "Monsters"),
                 BOUGH_FIELD(Quest, monsters, .help = "At the start"),
                 BOUGH_FIELD(Quest, full_health, .help = "The hero's, at the start"),
                 BOUGH_FIELD(Quest, seconds, .help = "Of play"),
                 BOUGH_CHOICE_FIELD(Quest, news, BOUGH_CHOICES("start", "locked", "key", "open"),
                                    .help = "What the player was last told"),
                 BOUGH_FIELD(Quest, news_age, .help = "Seconds since that, or since the outcome")));

BOUGH_DEFINE_COMPONENT(Pickup, .help = "With a Trigger, something for the hero to take",
                       BOUGH_FIELDS(BOUGH_CHOICE_FIELD(Pickup, kind, BOUGH_CHOICES("potion", "key"),
                                                       .help = "A potion heals three")));

typedef struct Marker {
    char unused;
} Lock, Exit;

BOUGH_DEFINE_COMPONENT(Lock, .help = "With a Trigger, opens the NavDoor named 'doorway' beside it");
BOUGH_DEFINE_COMPONENT(Exit, .help = "With a Trigger, wins the game");

static void announce(Quest *quest, News news) {
    quest->news = news;
    quest->news_age = 0;
}

static void take(Figure hero, BoughEntity thing, Quest *quest) {
    int32_t missing = (int32_t)quest->full_health - hero.fighter->health;
    if (bough_component(hero.world, thing, Pickup)->kind == PICKUP_KEY) {
        quest->has_key = true;
        announce(quest, NEWS_KEY);
    } else if (missing > 0) {
        hero.fighter->health += missing < 3 ? missing : 3;
    } else {
        return;
    }
    make_noise(hero.world, NOISE_PRIZE, bough_entity_position(hero.world, thing), 0);
    bough_entity_despawn(hero.world, thing, NULL);
}

static void try_lock(Figure hero, BoughEntity lock, Quest *quest) {
    announce(quest, quest->has_key ? NEWS_OPEN : NEWS_LOCKED);
    make_noise(hero.world, quest->has_key ? NOISE_CREAK : NOISE_WALL,
               bough_entity_position(hero.world, lock), 0);
    if (!quest->has_key) return;
    BoughNode *whole = bough_entity_node(hero.world, lock);
    while (whole && !bough_is(whole, BOUGH_TYPE(BoughInstance))) whole = bough_node_parent(whole);
    BoughNavDoor *door = whole ? bough_cast(BoughNavDoor, bough_node_find(whole, "doorway")) : NULL;
    BoughClip *swing = door ? bough_instance_find_clip((BoughInstance *)whole, "open", NULL) : NULL;
    if (door) door->open = true;
    if (swing)
        bough_mixer_play(bough_node_mixer(whole), swing, &(BoughPlayOptions){.now = hero.now},
                         NULL);
    bough_entity_remove(hero.world, lock, BOUGH_TYPE(Lock), NULL);
}

static void run_quest(const BoughRun *run) {
    BoughWorld *world = run->world;
    Quest *quest = bough_resource(world, Quest);
    Figure hero = figure_of(run->context, run->entities[0]);
    quest->news_age += run->seconds;
    if (quest->outcome != OUTCOME_PLAYING) return;
    quest->seconds += run->seconds;
    size_t count;
    const BoughTriggerEvent *events =
        bough_world_events(world, BOUGH_TYPE(BoughTriggerEvent), &count);
    for (size_t i = 0; i < count; i++) {
        BoughEntity thing = events[i].trigger;
        if (!events[i].entered || !bough_entity_equal(events[i].visitor, hero.entity)) continue;
        if (bough_component(world, thing, Pickup)) take(hero, thing, quest);
        if (bough_component(world, thing, Lock)) try_lock(hero, thing, quest);
        if (bough_component(world, thing, Exit)) {
            quest->outcome = OUTCOME_WON;
            quest->news_age = 0;
            make_noise(world, NOISE_FANFARE, bough_entity_position(world, thing), 0);
        }
    }
}

BoughNavMesh *the_paths(BoughWorld *world) {
    return bough_cast(BoughNavMesh, bough_node_find(bough_world_root(world), "paths"));
}

static const char *fault_of(BoughApp *app) {
    BoughWorld *world = bough_app_world(app);
    if (count_with(world, BOUGH_TYPE(Hero)) != 1) return "one Hero";
    if (!the_camera(world)) return "a FollowCamera";
    if (!the_paths(world) || !the_paths(world)->baked) return "a baked NavMesh named 'paths'";
    for (BoughEntity each = {0}; (each = bough_entity_next(world, each)).index;) {
        Figure figure = figure_of(app, each);
        bool acts = bough_component(world, each, Hero) || bough_component(world, each, Monster);
        if (acts && !(figure.fighter && figure.character))
            return "each Hero and Monster to be a Fighter and a Character";
        if (figure.fighter && !bough_is(figure.model, BOUGH_TYPE(BoughInstance)))
            return "an Instance named 'figure' under each Fighter";
        if (!figure.node &&
            (bough_component(world, each, Pickup) || bough_component(world, each, Exit)))
            return "a node for each Pickup and Exit";
    }
    return NULL;
}

static BoughEntity spawn(BoughApp *app, const BoughNode *top, const char *path, BoughError *error) {
    BoughWorld *world = bough_app_world(app);
    BoughEntity level = bough_world_spawn_scene(world, bough_app_stage(app), top, error);
    const char *fault = level.index ? fault_of(app) : NULL;
    if (level.index && !fault) return level;
    bough_entity_despawn(world, level, NULL);
    if (fault) bough_fail(error, BOUGH_ERROR_INVALID, "a level needs %s", fault);
    bough_error_in_file(error, path);
    return NO_ENTITY;
}

// As an instance, so that a saved game holds only what has changed.
BoughEntity spawn_level(BoughApp *app, const char *path, BoughError *error) {
    BoughWorld *world = bough_app_world(app);
    BoughInstance *instance = bough_instance_new(path, NULL, NULL, error);
    BoughEntity level = instance ? spawn(app, (BoughNode *)instance, path, error) : NO_ENTITY;
    bough_release(instance);
    if (!level.index) return level;
    BoughBakeOptions scenery = {.accept = bough_node_is_scenery, .context = world};
    if (bough_nav_mesh_is_stale(the_paths(world), bough_entity_node(world, level), &scenery))
        bough_log(BOUGH_LOG_WARNING, "%s has changed since its paths were baked", path);
    *bough_resource(world, Quest) =
        (Quest){.monsters = (uint32_t)count_with(world, BOUGH_TYPE(Monster)),
                .full_health = (uint32_t)bough_component(world, the_hero(world), Fighter)->health};
    BoughQuery monsters = {.all = {BOUGH_TYPE(Monster)}};
    for (BoughRun run = bough_query(world, &monsters); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++)
            if (!bough_column(&run, Monster)[i].awake)
                hold(figure_of(app, run.entities[i]), "slump", 0);
    return level;
}

BoughEntity spawn_saved_game(BoughApp *app, const char *path, BoughError *error) {
    BoughScene *saved = bough_load_scene(path, NULL, error);
    BoughEntity level = saved ? spawn(app, saved->root, path, error) : NO_ENTITY;
    bough_release(saved);
    return level;
}

static bool start(BoughApp *app, BoughError *error) {
    BoughWorld *world = bough_app_world(app);
    const BoughType *fighter = BOUGH_TYPE(Fighter), *character = BOUGH_TYPE(BoughCharacter);
    const BoughSystem systems[] = {
        {.name = "fighters",
         .query.all = {fighter, character},
         .run = run_fighters,
         .context = app},
        {.name = "hero", .query.all = {BOUGH_TYPE(Hero)}, .run = run_hero, .context = app},
        {.name = "monsters",
         .query.all = {BOUGH_TYPE(Monster)},
         .run = run_monsters,
         .context = app},
        {.name = "quest", .query.all = {BOUGH_TYPE(Hero)}, .run = run_quest, .context = app},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(systems); i++)
        if (!bough_world_add_system(world, &systems[i], error)) return false;
    return bough_resource(world, Quest) || bough_fail_memory(error);
}

const BoughPlugin rules_plugin = {
    .name = "rules", .needs = BOUGH_NAMES("entities", "input", "effects"), .start = start};
