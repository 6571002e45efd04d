#include "layout_internal.h"

#include <string.h>

BoughTypeLayout bough_layout_inherit(const BoughTypeLayout *own, BoughTypeLayout parents) {
    if (!own) return parents;
    BoughTypeLayout layout = *own;
    layout.flags |= parents.flags;
    BOUGH_INHERIT(&layout, &parents, cold_size);
    BOUGH_INHERIT(&layout, &parents, owner_offset);
    BOUGH_INHERIT(&layout, &parents, place_offset);
    BOUGH_INHERIT(&layout, &parents, leaving);
    BOUGH_INHERIT(&layout, &parents, owner_changed);
    BOUGH_INHERIT(&layout, &parents, will_link);
    BOUGH_INHERIT(&layout, &parents, link_changed);
    BOUGH_INHERIT(&layout, &parents, renamed);
    BOUGH_INHERIT(&layout, &parents, shares_field);
    BOUGH_INHERIT(&layout, &parents, overwrites);
    BOUGH_INHERIT(&layout, &parents, cloned);
    BOUGH_INHERIT(&layout, &parents, counterpart);
    BOUGH_INHERIT(&layout, &parents, backing);
    BOUGH_INHERIT(&layout, &parents, optional);
    BOUGH_INHERIT(&layout, &parents, methods_size);
    BOUGH_INHERIT(&layout, &parents, inherit_methods);
    return layout;
}

const void *bough_layout_methods(const BoughTypeLayout *layout, const void *own,
                                 const void *parents, void *room) {
    if (!own) return parents;
    if (!parents || !layout->inherit_methods) return own;
    layout->inherit_methods(memcpy(room, own, layout->methods_size), parents);
    return room;
}
