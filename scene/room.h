// Rooms and portals. Of a RoomGroup's children, a view draws the Room that the eye is in and those
// seen through open portals, each culled to what shows of it. Children that are not rooms are the
// outside, which is where the eye is when no room holds it, so rooms that are joined should touch
// or overlap.
#pragma once

#include "../object/array.h"
#include "node.h"

BOUGH_BEGIN_API

typedef struct BoughRoomGroup {
    BoughNode base;
} BoughRoomGroup;

BOUGH_DECLARE_TYPE(BoughRoomGroup);

// A convex region: a box, cut by any planes. With neither, it holds no point.
typedef struct BoughRoom {
    BoughNode base;
    BoughVec3 size;     // of the box, centred on the origin; all zeros for no box
    BoughArray *planes; // rows of x, y, z, w: inside has (x, y, z) . point + w >= 0
} BoughRoom;

BOUGH_DECLARE_TYPE(BoughRoom);

// A one-way opening out of its parent, which is a Room or, for the outside, the RoomGroup.
typedef struct BoughPortal {
    BoughNode base;
    BoughArray *points; // a flat polygon, counter-clockwise as seen from the parent
    BoughWeak *to;      // a Room of the same group; none is the outside
    bool open;          // a hidden portal is closed too
} BoughPortal;

BOUGH_DECLARE_TYPE(BoughPortal);

// Both take a world point, as of the last update.
bool bough_room_contains(const BoughRoom *room, BoughVec3 point);
// The first room that holds it, or NULL.
BoughRoom *bough_room_at(const BoughRoomGroup *group, BoughVec3 point);

BOUGH_END_API
