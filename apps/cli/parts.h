// Body parts, armour and weapons, put on a skeleton by the names of its bones.
#pragma once

#include <bough/bough.h>

// Moves the nodes of `part`, which is of no use afterwards, into `skeleton`. What hangs from none
// of its bones goes on `bone`; if that is NULL, on the one that its user data `Prn` names, or else
// on the root. `path` is for warnings. After a failure, some nodes may have moved.
bool put_on_part(BoughScene *skeleton, BoughScene *part, const char *path, const char *bone,
                 BoughError *error);
// Whether the scene's skins have only bones that hang from its root, while the animation is for
// those and for more.
bool lacks_skeleton(const BoughScene *scene, const BoughScene *animation);
