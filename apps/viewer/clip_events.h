// Adding and removing events. Those of the scene as a whole are in a clip with no tracks, which a
// mixer on the root plays on the scene's clock; so a game polls them as it does any others.
#pragma once

#include "document.h"

// Whether the clip that a mixer plays is the document's own, and not of an instance's source.
bool is_own_clip(const Document *document, const void *mixer, const BoughClip *clip);
// The layer that plays the scene's events, or NULL. `mixer` receives its mixer.
BoughLayer *scene_events_layer(const Document *document, void **mixer);
// The same, added if there is none. NULL on failure.
BoughLayer *give_scene_events(Document *document, void **mixer, BoughError *error);

// Times are the clip's, and are kept within it. Returns the event, borrowed.
BoughClipEvent *event_add(Document *document, BoughClip *clip, double time, BoughError *error);
bool event_move(Document *document, const BoughClip *clip, BoughClipEvent *event, double time,
                BoughError *error);
// With the scene's last event goes what was added to play it.
bool event_remove(Document *document, BoughClip *clip, BoughClipEvent *event, BoughError *error);
