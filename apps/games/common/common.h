// What the games share.
#pragma once

#include "../../common/options.h"

#include <bough/bough.h>

#define NO_ENTITY ((BoughEntity){0})

// program.c

// Reads the application's options and the game's `own`, which may be NULL. Exits after
// printing the usage or a complaint.
void read_arguments(BoughAppOptions *options, int argc, char **argv, const Option *own,
                    const char *usage);
// Prints the error, and returns the exit status.
int report_failure(const BoughAppOptions *options, const BoughError *error);

// True in a run that has nobody at the controls.
bool plays_itself(const BoughAppOptions *options);
// Work the controls as a player would, so that a game that plays itself can be recorded.
void robot_tap(BoughApp *app, BoughButton button);
void robot_tilt(BoughApp *app, BoughButton axis, float value);

// bough_menu_update, except that a run that plays itself soon takes the first item.
int choose_from(BoughApp *app, BoughMenu *menu, const BoughAppOptions *options);

// The places in a menu for a paused or finished game.
enum {
    PAUSE_RESUME,
    PAUSE_SAVE,
    PAUSE_RESTART,
    PAUSE_LEAVE
};

// From a state's `paused`: carries out any choice but saving, and returns it, or -1.
int run_pause_menu(BoughApp *app, BoughMenu *menu, const BoughAppOptions *options,
                   const BoughGameState *title);

// Runs the game until it ends, and prints what `describe` writes and the hash of the world.
int run_game(BoughAppOptions *options, void (*describe)(BoughApp *app, char *text, size_t size));
// From a state's load: `path`, or without one the file of this name that comes with the games.
bool load_scene(BoughApp *app, const char *path, const char *name, void **scene, BoughError *error);

// effects.c

typedef enum Noise {
    NOISE_WALL,
    NOISE_PADDLE,
    NOISE_BREAK,
    NOISE_PRIZE,
    NOISE_LOSS,
    NOISE_FANFARE,
    NOISE_SWISH,
    NOISE_CRACK,
    NOISE_HURT,
    NOISE_RATTLE,
    NOISE_CREAK,
    NOISE_COUNT
} Noise;

// Makes the sounds, and adds the systems that play them and move sparks.
extern const BoughPlugin effects_plugin;

// Heard from there in the next step, `semitones` higher.
void make_noise(BoughWorld *world, Noise noise, BoughVec3 position, int semitones);
// For when there may be no next step.
void make_noise_now(BoughApp *app, Noise noise);
// Throws out small copies of the node "spark", in the material of `source`, from where it is.
void throw_sparks(BoughWorld *world, BoughEntity source, int count, float speed);
// One that stays behind and shrinks.
void leave_trail(BoughWorld *world, BoughEntity source);

// helpers.c

// Spawns a copy of this child of the node "parts" under the entity "pieces". All zeros on failure.
BoughEntity spawn_piece(BoughWorld *world, const char *name, BoughVec3 position);
// From the world's own generator, so that a saved or replayed game goes on the same.
float random_between(BoughWorld *world, float low, float high);
float clamp(float number, float low, float high);
BoughVec3 position_of(const BoughWorld *world, BoughEntity entity);
void move_to(BoughWorld *world, BoughEntity entity, BoughVec3 position);
// The first entity that has this component, or none.
BoughEntity first_with(BoughWorld *world, const BoughType *type);
size_t count_with(BoughWorld *world, const BoughType *type);
// Where something that would be at `free` really is, if it bounces between -limit and limit.
float after_bounces(float free, float limit);

// A line of help at the foot of the window.
void draw_hint(BoughCanvas *canvas, const char *text);
