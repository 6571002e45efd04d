#pragma once

#include <bough/bough.h>

// Makes every emitter of particles run without pause, at all times. A mesh whose emitters are all
// in clips gets a copy of the first that emits.
bool start_emitters(BoughScene *scene, BoughError *error);
