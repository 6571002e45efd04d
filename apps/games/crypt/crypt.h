// Crypt. The level and all that is in it are the scene files in data/.
#pragma once

#include "../common/common.h"

// The hero's and the monsters' alike.
typedef struct Fighter {
    int32_t health, damage;
    float reach, speed;
    bool steady;     // a blow does not stop its own
    float busy;      // seconds until it can act again
    float safe;      // seconds for which it cannot be hurt
    BoughVec3 shove; // units a second, dying away
    float pace;      // its speed, smoothed for its legs
} Fighter;

typedef struct Hero {
    float rolling;                 // seconds left
    float wants_slash, wants_roll; // seconds for which a press that came too early still counts
} Hero;

typedef struct Monster {
    float sight, rest;
    bool awake;
} Monster;

typedef enum PickupKind {
    PICKUP_POTION,
    PICKUP_KEY
} PickupKind;

typedef struct Pickup {
    PickupKind kind;
} Pickup;

typedef enum Outcome {
    OUTCOME_PLAYING,
    OUTCOME_WON,
    OUTCOME_LOST
} Outcome;

typedef enum News {
    NEWS_START,
    NEWS_LOCKED,
    NEWS_KEY,
    NEWS_OPEN
} News;

typedef struct Quest {
    Outcome outcome;
    bool has_key;
    uint32_t slain, monsters, full_health;
    float seconds;
    News news;
    float news_age;
} Quest;

BOUGH_DECLARE_TYPE(Fighter);
BOUGH_DECLARE_TYPE(Hero);
BOUGH_DECLARE_TYPE(Monster);
BOUGH_DECLARE_TYPE(Pickup);
BOUGH_DECLARE_TYPE(Lock);
BOUGH_DECLARE_TYPE(Exit);
BOUGH_DECLARE_TYPE(Quest);

// figure.c: a fighter's model, which is the Instance named "figure" under its node.

typedef struct Figure {
    BoughWorld *world;
    BoughEntity entity;
    BoughNode *node, *model;
    Fighter *fighter;
    BoughCharacter *character; // NULL once it has fallen
    double now;
} Figure;

// Good until components are next added or removed.
Figure figure_of(BoughApp *app, BoughEntity entity);
// Without its upright part.
BoughVec3 level_way(BoughVec3 from, BoughVec3 to);
BoughVec3 facing_of(Figure figure);
// Blends standing, walking and running by its speed.
void stride(Figure figure);
// Plays a clip once over those, and keeps the fighter busy for that long.
void act(Figure figure, const char *clip);
// Lays a clip over them, until `let_go`.
void hold(Figure figure, const char *clip, double fade);
void let_go(Figure figure, const char *clip, double fade);
// Seconds into that clip, or -1 if it is not playing.
double time_in(Figure figure, const char *clip);
// True in the step in which its clip passes the event "strike".
bool strikes(Figure figure);
void throw_burst(Figure figure);

// fighting.c

// Runs the timers, lands the blows that are due, and animates.
void run_fighters(const BoughRun *run);
// The nearest that is in sight, or none.
BoughEntity nearest_monster(BoughWorld *world, BoughVec3 from, float within);
bool can_see(BoughWorld *world, BoughVec3 from, BoughVec3 to);

// hero.c

BoughEntity the_hero(BoughWorld *world);
BoughFollowCamera *the_camera(BoughWorld *world);
// From the camera's axes, in which -z is ahead, to the world's.
BoughQuat heading_of(const BoughFollowCamera *camera);
void run_hero(const BoughRun *run);

// monsters.c

void wake(Figure monster);
// Its arm is too far up for a slash to stop it, and has not yet come down.
bool is_committed(Figure monster);
// Until its system finds it free to chase again.
void halt(Figure monster);
void run_monsters(const BoughRun *run);
size_t count_awake(BoughWorld *world);

// quest.c

// Adds the systems, which run in every state.
extern const BoughPlugin rules_plugin;

BoughNavMesh *the_paths(BoughWorld *world);
// Each spawns it under the stage, and gives all zeros if it cannot be played.
BoughEntity spawn_level(BoughApp *app, const char *path, BoughError *error);
BoughEntity spawn_saved_game(BoughApp *app, const char *path, BoughError *error);

// robot.c

// Works the controls for the next step, as a fair player would.
void play_a_step(BoughApp *app);

// music.c

// Plays a tune throughout, and drums while monsters are awake.
extern const BoughPlugin music_plugin;

// hud.c

extern const BoughVec4 gold;

void draw_hud(BoughApp *app, BoughCanvas *canvas);
