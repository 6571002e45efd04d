#include "../room.h"

#include "../math/plane_internal.h"

#include <math.h>

BOUGH_DEFINE_TYPE(BoughRoomGroup, BoughNode,
                  .help = "Draws the rooms that can be seen; its other children are the outside",
                  .methods = &(const BoughNodeMethods){0});

BOUGH_DEFINE_TYPE(
    BoughRoom, BoughNode, .help = "A convex region of a RoomGroup, and what is in it",
    BOUGH_FIELDS(
        BOUGH_FIELD(BoughRoom, size, .help = "Of its box, centred on the origin; zeros for no box"),
        BOUGH_ARRAY_FIELD(BoughRoom, planes, FLOAT, 4,
                          .help = "Further walls: inside has (x, y, z) . point + w >= 0")));

BOUGH_DEFINE_TYPE(
    BoughPortal, BoughNode, .help = "A one-way opening out of its parent Room or RoomGroup",
    BOUGH_FIELDS(
        BOUGH_ARRAY_FIELD(BoughPortal, points, FLOAT, 3,
                          .help = "A flat polygon, counter-clockwise as seen from the parent"),
        BOUGH_LINK_FIELD(BoughPortal, to, WEAK, BoughRoom,
                         .help = "Where it leads; none is the outside"),
        BOUGH_FIELD(BoughPortal, open, .initial = {1},
                    .help = "False lets nothing be seen through it")));

bool bough_room_contains(const BoughRoom *room, BoughVec3 point) {
    BoughAffine inverse;
    if (!bough_affine_invert(&room->base.world, &inverse)) return false;
    point = bough_affine_point(&inverse, point);
    BoughVec3 half = bough_vec3_scale(room->size, 0.5F);
    bool boxed = half.x != 0 || half.y != 0 || half.z != 0;
    if (boxed &&
        !(fabsf(point.x) <= half.x && fabsf(point.y) <= half.y && fabsf(point.z) <= half.z))
        return false;
    const BoughVec4 *planes = bough_array_data(room->planes);
    for (size_t i = 0; i < bough_array_rows(room->planes); i++)
        if (!(bough_plane_distance(planes[i], point) >= 0)) return false;
    return boxed || room->planes;
}

BoughRoom *bough_room_at(const BoughRoomGroup *group, BoughVec3 point) {
    for (size_t i = 0; i < bough_node_child_count(&group->base); i++) {
        BoughRoom *room = bough_cast(BoughRoom, bough_node_child(&group->base, i));
        if (room && bough_room_contains(room, point)) return room;
    }
    return NULL;
}
