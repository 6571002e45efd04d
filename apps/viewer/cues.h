// Editing an Instance's `play`: its source's clips in turn, whose times must stay in order.
#pragma once

#include "document.h"

// Where a cue lies in scene time.
typedef struct CueSpan {
    void *cue;
    const BoughClip *clip; // NULL if the source has none of that name
    double start, fade;
    double length; // of playing it once
    double end;    // when it has given way; infinite if it never does
    bool repeats;
} CueSpan;

typedef BOUGH_VECTOR(CueSpan) CueSpans;

// The scene that an Instance shows, as it was read. NULL for anything else.
const BoughScene *source_scene(const void *instance);
// The node or the nearest above it that is an Instance with clips to play. May be NULL.
void *performer_of(const Document *document, const BoughNode *node);
// In the order of `play`. Free `items`.
CueSpans cue_spans(const void *instance);

// `clip` is one of the source's. An `at` of NaN puts it after the last. Returns the cue, borrowed.
void *cue_add(Document *document, void *instance, const BoughClip *clip, double at, double fade,
              BoughError *error);
bool cue_set_clip(Document *document, const void *instance, void *cue, const BoughClip *clip,
                  BoughError *error);
// No further than its neighbours. NaN has it follow the one before.
bool cue_move(Document *document, const void *instance, void *cue, double at, BoughError *error);
