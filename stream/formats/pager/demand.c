// Which Pages a view needs, and how urgently. What is behind the eye counts too, since a view can
// turn faster than a file can be read.
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/node_internal.h"
#include "paged_node_internal.h"
#include "pager_internal.h"

// From 0 to 1: about the angle that it fills.
static float prominence(const BoughPagedNode *node, const BoughViewpoint *view) {
    const BoughNode *base = &node->base.base;
    BoughBound bound = base->bound;
    if (node->radius > 0 || !(bound.radius > 0))
        bound = bough_bound_transform(
            (BoughBound){node->base.center, node->radius > 0 ? node->radius : 1}, &base->world);
    float distance = bough_vec3_length(bough_vec3_sub(bound.center, view->eye));
    return fmaxf(bound.radius / (bound.radius + distance), 0);
}

static bool push_visit(BoughPager *pager, BoughPagerVisit visit) {
    uint32_t flags = BOUGH_NODE_FLAGS(visit.node) & (BOUGH_NODE_SCHEDULED | BOUGH_NODE_HIDDEN);
    return flags != BOUGH_NODE_SCHEDULED || BOUGH_PUSH(pager->to_visit, visit);
}

// If the level is a Page, wants it, and puts the visit within it.
static bool want(BoughPager *pager, BoughPagerVisit *level, float priority) {
    BoughPage *page = bough_cast(BoughPage, level->node);
    if (!page || !page->file || !bough_node_visible(level->node)) return true;
    BoughPageRecord *record = bough_page_record_of(pager, page, level->within);
    if (!record) return false;
    level->within = record;
    if (record->pager != pager) return true;
    if (page->base.children.word && record->state != BOUGH_PAGE_RESIDENT) return true;
    if (record->wanted_in != pager->round) {
        if (!BOUGH_PUSH(pager->wanted, record)) return false;
        record->wanted_in = pager->round;
        record->priority = 0;
    }
    level->limit = fminf(level->limit, priority);
    record->priority = fmaxf(record->priority, level->limit);
    return true;
}

// The chosen levels are wanted with all that are coarser, and the coarser the sooner. The coarsest
// comes before any other node's finer ones, since without it there is a hole.
static bool visit_levels(BoughPager *pager, BoughPagerVisit visit, const BoughViewpoint *view) {
    const BoughPagedNode *node = (BoughPagedNode *)visit.node;
    uint32_t chosen = bough_levels_chosen(node, view), shown = bough_levels_shown(node, chosen);
    uint32_t wanted = chosen | shown;
    for (uint32_t rest = chosen; rest; rest &= rest - 1)
        wanted |= bough_levels_coarser(node, (size_t)__builtin_ctz(rest));
    float size = prominence(node, view);
    for (; wanted; wanted &= wanted - 1) {
        size_t index = (size_t)__builtin_ctz(wanted);
        int coarser = __builtin_popcount(bough_levels_coarser(node, index));
        BoughPagerVisit level = {bough_node_child(visit.node, index), visit.within, visit.limit};
        if (!want(pager, &level, coarser ? size / (float)coarser : 2 + size) ||
            (shown >> index & 1 && !push_visit(pager, level)))
            return false;
    }
    return true;
}

static bool visit_children(BoughPager *pager, BoughPagerVisit visit, const BoughViewpoint *view) {
    const BoughNode *parent = visit.node;
    for (size_t place = 0; (visit.node = bough_node_child_from(parent, place));) {
        place = visit.node->place + 1;
        if (BOUGH_NODE_FLAGS(visit.node) & BOUGH_NODE_SCHEDULED &&
            bough_node_shows_child(parent, bough_node_index(visit.node), view) &&
            !push_visit(pager, visit))
            return false;
    }
    return true;
}

bool bough_pager_find_wanted(BoughPager *pager, const BoughViewpoint *view) {
    pager->to_visit.count = 0;
    bool ok = push_visit(pager, (BoughPagerVisit){pager->top, NULL, INFINITY});
    while (ok && pager->to_visit.count) {
        BoughPagerVisit visit = pager->to_visit.items[--pager->to_visit.count];
        ok = bough_is(visit.node, BOUGH_TYPE(BoughPagedNode)) ? visit_levels(pager, visit, view)
                                                              : visit_children(pager, visit, view);
    }
    return ok;
}
