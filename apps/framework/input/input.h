// Named actions and axes, bound to keys, the mouse and gamepads.
//
//     bough_input_bind(input, "jump", "space pad_a", &error);
//     bough_input_bind(input, "walk", "-left right -a d pad_left_x", &error);
//
// Feed it every event, and call bough_input_step before each step of the game. Then each press and
// each release is seen in exactly one step, however many steps a frame has, or none.
#pragma once

#include "../settings/settings.h"
#include "../window/window.h"

BOUGH_BEGIN_API

typedef struct BoughInput BoughInput;

// NULL if memory runs out.
BoughInput *bough_input_new(void);
void bough_input_free(BoughInput *input);

// Sets all of an action's bindings: names as bough_button_name gives them, between spaces or
// commas. A '-' before one reverses it. `action` is one word.
bool bough_input_bind(BoughInput *input, const char *action, const char *bindings,
                      BoughError *error);
// The same through a new setting, "bind.ACTION", which the player can change. `bindings` and `help`
// must last, and `input` must last while the setting may be set.
bool bough_input_define(BoughInput *input, BoughSettings *settings, const char *action,
                        const char *bindings, const char *help, BoughError *error);
// How far from rest a stick or trigger must be to count, from 0 to 0.95; 0.2 at first. What is left
// of its travel is stretched to start from 0.
void bough_input_set_dead_zone(BoughInput *input, float dead_zone);

void bough_input_handle(BoughInput *input, const BoughEvent *event);
// Lets go of everything, as when something else takes the keyboard.
void bough_input_release_all(BoughInput *input);
void bough_input_step(BoughInput *input);

// These read the current step. A name that is not bound is at rest.
//
// An action is down while any binding is more than half way in the positive direction. A notch of
// the wheel is a press and a release.
bool bough_input_down(const BoughInput *input, const char *action);
bool bough_input_pressed(const BoughInput *input, const char *action);
bool bough_input_released(const BoughInput *input, const char *action);
// Its most positive binding plus its most negative, so from -1 to 1; plus the points or notches
// that the mouse has moved since the step before.
float bough_input_axis(const BoughInput *input, const char *action);

typedef struct BoughPointer {
    BoughVec2 position, area; // in points; the area is the window's size
    bool moved;               // since the step before
} BoughPointer;

BoughPointer bough_input_pointer(const BoughInput *input);
void bough_input_set_area(BoughInput *input, BoughVec2 area);

// Recording and replaying. A recording holds actions and the lengths of frames, so it does not
// depend on the bindings. Start either before the first event; `game` is one word, and a replay
// refuses another game's recording. While a replay runs, events are ignored.
bool bough_input_record(BoughInput *input, const char *path, const char *game, BoughError *error);
bool bough_input_replay(BoughInput *input, const char *path, const char *game, BoughError *error);
// Call it once a frame, after the events and before the steps. It records the frame's length and
// time scale, or replaces them with the replay's. Fails if the recording cannot be written.
bool bough_input_frame(BoughInput *input, uint64_t *frame_us, double *scale, BoughError *error);
// True once a replay has no more frames.
bool bough_input_replay_ended(const BoughInput *input);

BOUGH_END_API
