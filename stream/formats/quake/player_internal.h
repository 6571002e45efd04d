// Quake III's players: legs, a torso and a head, and the list of their animations.
#pragma once

#include "frames_internal.h"

// animation_list.c. Makes the clips that an animation.cfg lists, and stands the player at ease.
void bough_quake_animate_player(QuakeImport *import, QuakeSpan list, const QuakePart *legs,
                                const QuakePart *torso);
