// Edits that keep the rest of a scene's links right when an object goes, or gives way to another.
#pragma once

#include "document.h"
#include "links.h"

// What the authored scene holds. It lasts until a link is next edited. NULL if memory runs out.
const Holdings *document_holdings(Document *document);
// Puts `target` in the place of the link that the walk, which is of a shown object, has come to.
bool edit_replace(Document *document, const LinkWalk *walk, void *target, BoughError *error);
// Empties the weak links to what is in the scene no longer, and removes the tracks that drove it.
bool cut_loose_links(Document *document, BoughError *error);
// Makes weak links to `old`, and to the nodes below it, lead to their namesakes under `fresh`.
bool redirect_links(Document *document, BoughNode *old, BoughNode *fresh, BoughError *error);
