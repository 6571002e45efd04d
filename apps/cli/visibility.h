// Why a model does not show. Each of these takes a scene that is updated.
#pragma once

#include <bough/bough.h>

// For `bough info`: lines of text or, with --json, a further member of an object.
void print_not_drawn(BoughScene *scene, bool all);
// Gives the reasons as warnings, if the view shows no mesh at all.
void warn_if_nothing_shows(BoughScene *scene, const BoughView *view);
// Whether it would have nothing to warn of.
bool anything_shows(BoughScene *scene, const BoughView *view);
// Frames the scene. Files with z up do not agree on which side is the front, so it goes round to
// the other if their user data `front` is "-y", or their one-sided faces are turned away.
void frame_from_front(BoughView *view, BoughScene *scene);
