// A sound that is decoded as it plays, into a short queue of buffers on one OpenAL source. Each
// call needs the context current.
#pragma once

#include "sound_internal.h"

#include <AL/al.h>

typedef struct BoughMusic BoughMusic;

// It shares the sound's bytes, and goes on with them if the sound is changed or released.
BoughMusic *bough_music_new(const BoughSound *sound, BoughError *error);
// Its source must have let go of the queue. Takes NULL.
void bough_music_free(BoughMusic *music);
double bough_music_seconds(const BoughMusic *music);

// Fills the source's queue from this many seconds in, and plays it.
void bough_music_start(BoughMusic *music, ALuint source, double seconds, bool loop);
// Replaces what has been played. If the queue had run dry, it goes on from there.
void bough_music_feed(BoughMusic *music, ALuint source, bool loop);
// Whether the last of it has been queued.
bool bough_music_is_all_queued(const BoughMusic *music);
