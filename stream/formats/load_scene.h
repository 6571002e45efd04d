// Loading a file that must hold a Scene.
#pragma once

#include "../../scene/scene.h"
#include "../stream.h"

BOUGH_BEGIN_API

// As bough_load, but a file whose top object is anything else is an error that says what it is.
BoughScene *bough_load_scene(const char *path, const BoughLoadOptions *options, BoughError *error);

BOUGH_END_API
