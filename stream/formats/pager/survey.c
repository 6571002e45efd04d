// Which Pages a view needs, and how urgently. What is behind the eye counts too, since a view can
// turn faster than a file can be read.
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

static bool stop_at(BoughPager *pager, BoughSurveyStop stop) {
    uint32_t flags = BOUGH_NODE_FLAGS(stop.node) & (BOUGH_NODE_SCHEDULED | BOUGH_NODE_HIDDEN);
    return flags != BOUGH_NODE_SCHEDULED || BOUGH_PUSH(pager->stops, stop);
}

// If the level is a Page, wants it, and makes the stop one that is within it.
static bool want(BoughPager *pager, BoughSurveyStop *level, float priority) {
    BoughPage *page = bough_cast(BoughPage, level->node);
    if (!page || !page->file || !bough_node_visible(level->node)) return true;
    BoughResidence *residence = bough_residence_of(pager, page, level->within);
    if (!residence) return false;
    level->within = residence;
    if (residence->pager != pager) return true;
    if (page->base.children.word && residence->state != BOUGH_PAGE_RESIDENT) return true;
    if (residence->wanted_in != pager->round) {
        if (!BOUGH_PUSH(pager->wanted, residence)) return false;
        residence->wanted_in = pager->round;
        residence->priority = 0;
    }
    level->limit = fminf(level->limit, priority);
    residence->priority = fmaxf(residence->priority, level->limit);
    return true;
}

// The chosen levels are wanted with all that are coarser, and the coarser the sooner. The coarsest
// comes before any other node's finer ones, since without it there is a hole.
static bool survey_levels(BoughPager *pager, BoughSurveyStop stop, const BoughViewpoint *view) {
    const BoughPagedNode *node = (BoughPagedNode *)stop.node;
    uint32_t chosen = bough_levels_chosen(node, view), shown = bough_levels_shown(node, chosen);
    uint32_t wanted = chosen | shown;
    for (uint32_t rest = chosen; rest; rest &= rest - 1)
        wanted |= bough_levels_coarser(node, (size_t)__builtin_ctz(rest));
    float size = prominence(node, view);
    for (; wanted; wanted &= wanted - 1) {
        size_t index = (size_t)__builtin_ctz(wanted);
        int coarser = __builtin_popcount(bough_levels_coarser(node, index));
        BoughSurveyStop level = {bough_node_child(stop.node, index), stop.within, stop.limit};
        if (!want(pager, &level, coarser ? size / (float)coarser : 2 + size) ||
            (shown >> index & 1 && !stop_at(pager, level)))
            return false;
    }
    return true;
}

static bool survey_children(BoughPager *pager, BoughSurveyStop stop, const BoughViewpoint *view) {
    const BoughNode *parent = stop.node;
    for (size_t place = 0; (stop.node = bough_node_child_from(parent, place));) {
        place = stop.node->place + 1;
        if (BOUGH_NODE_FLAGS(stop.node) & BOUGH_NODE_SCHEDULED &&
            bough_node_shows_child(parent, bough_node_index(stop.node), view) &&
            !stop_at(pager, stop))
            return false;
    }
    return true;
}

bool bough_pager_survey(BoughPager *pager, const BoughViewpoint *view) {
    pager->stops.count = 0;
    bool ok = stop_at(pager, (BoughSurveyStop){pager->top, NULL, INFINITY});
    while (ok && pager->stops.count) {
        BoughSurveyStop stop = pager->stops.items[--pager->stops.count];
        ok = bough_is(stop.node, BOUGH_TYPE(BoughPagedNode)) ? survey_levels(pager, stop, view)
                                                             : survey_children(pager, stop, view);
    }
    return ok;
}
