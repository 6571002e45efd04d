// Nodes that choose, order or turn their children.
#include "../scene/billboard_node.h"
#include "../scene/bsp_node.h"
#include "../scene/visibility.h"
#include "cull_internal.h"

static BoughAffine turned_world(const BoughCuller *culler, const BoughVisit *visit) {
    uint32_t turn = visit->inherited.turn;
    return turn == BOUGH_ABSENT ? visit->node->world
                                : bough_affine_mul(&culler->turns.items[turn], &visit->node->world);
}

// The bounds below are of unturned nodes, so they are not tested.
static void begin_billboard(BoughCuller *culler, BoughVisit *visit) {
    BoughInherited *inherited = &visit->inherited;
    BoughAffine world = turned_world(culler, visit);
    BoughAffine turn = bough_billboard_turn((BoughBillboardNode *)visit->node, &world,
                                            &culler->pass->frustum.viewpoint);
    if (inherited->turn != BOUGH_ABSENT)
        turn = bough_affine_mul(&turn, &culler->turns.items[inherited->turn]);
    if (BOUGH_CULLER_PUSH(culler, culler->turns, turn))
        inherited->turn = (uint32_t)culler->turns.count - 1;
    inherited->mask = 0;
    inherited->planes = BOUGH_ABSENT;
}

// The measure in use trails the true one, like a gear with play in it. So a level is left only when
// the true measure is past its range by that share, in either direction.
static float with_hysteresis(BoughCuller *culler, BoughLodNode *lod, float measure) {
    float play = 1 + culler->pass->view.lod_hysteresis;
    if (!(play > 1) || isnan(measure)) return measure;
    if (lod->squared) play *= play;
    // A mesh must cast with the level that it is drawn with, or it would shadow itself.
    const BoughPass *pass = culler->pass;
    if (pass->kind > BOUGH_PASS_SHADOW) pass = &culler->list->passes[pass->parent];
    BoughNodeHistory *history = bough_node_history(culler, &lod->base, pass);
    if (!history) return measure;
    if (!isnan(history->measure))
        measure = fminf(fmaxf(history->measure, measure / play), measure * play);
    return history->measure = measure;
}

static void begin_lod(BoughCuller *culler, BoughVisit *visit) {
    BoughLodNode *lod = (BoughLodNode *)visit->node;
    visit->chooser = BOUGH_CHOOSE_BY_LOD;
    visit->measure =
        with_hysteresis(culler, lod, bough_lod_measure(lod, &culler->pass->frustum.viewpoint));
    if (!culler->explaining) return;
    BoughLodChoice choice = {lod, visit->measure, -1};
    for (size_t i = bough_list_size(&lod->base.children); i--;)
        if (bough_lod_selects(lod, i, visit->measure)) choice.child = (int32_t)i;
    BOUGH_CULLER_PUSH(culler, culler->list->lods, choice);
}

// The view is a convex hull of four edges, so it stays on one side if they all do.
static void begin_bsp(BoughCuller *culler, BoughVisit *visit) {
    const BoughBspNode *bsp = (BoughBspNode *)visit->node;
    const BoughFrustum *frustum = &culler->pass->frustum;
    const BoughViewpoint *from = &frustum->viewpoint;
    BoughAffine world = turned_world(culler, visit);
    BoughVec4 plane = bough_plane_transform(bsp->normal, bsp->offset, &world);
    float side = bough_plane_distance(plane, from->eye);
    bool crosses = side == 0 || from->orthographic || visit->inherited.planes == BOUGH_ABSENT ||
                   !bough_pass_has_colors(culler->pass);
    if (side == 0 || from->orthographic)
        side = -bough_vec3_dot(bough_plane_normal(plane), from->forward);
    for (int corner = 0; corner < 4 && !crosses; corner++) {
        BoughVec3 edge = {corner & 1 ? frustum->extent.x : -frustum->extent.x,
                          corner & 2 ? frustum->extent.y : -frustum->extent.y, -1};
        float approach = bough_vec3_dot(bough_plane_normal(plane),
                                        bough_affine_direction(&frustum->eye_to_world, edge));
        crosses = !(side * (frustum->endless ? approach : side + approach * frustum->far) > 0);
    }
    visit->chooser = BOUGH_CHOOSE_BY_BSP;
    visit->bsp.eye_positive = side >= 0;
    visit->bsp.crosses = crosses;
}

// Portals and cells need a real eye. Other views draw all that is in their frustum.
static bool has_real_eye(const BoughCuller *culler, const BoughVisit *visit) {
    const BoughPass *pass = culler->pass;
    return visit->inherited.planes != BOUGH_ABSENT && pass->kind != BOUGH_PASS_MIRROR &&
           bough_pass_has_colors(pass) && !pass->frustum.viewpoint.orthographic;
}

static void begin_rooms(BoughCuller *culler, BoughVisit *visit) {
    if (!has_real_eye(culler, visit)) return;
    visit->first_window = (uint32_t)culler->windows.count;
    if (bough_find_windows(culler, visit->node)) visit->chooser = BOUGH_CHOOSE_BY_ROOM;
}

static void begin_cells(const BoughCuller *culler, BoughVisit *visit) {
    if (!has_real_eye(culler, visit)) return;
    visit->cell = bough_cell_at((const BoughVisibilityGroup *)visit->node,
                                culler->pass->frustum.viewpoint.eye);
    if (visit->cell != BOUGH_NO_CELL) visit->chooser = BOUGH_CHOOSE_BY_CELL;
}

static bool is_seen_from_cell(const BoughNode *child, uint32_t cell) {
    const BoughVisibleSet *set = bough_cast(BoughVisibleSet, child);
    if (!set) return true;
    const uint8_t *cells = bough_array_data(set->cells);
    return cell / 8 < bough_array_length(set->cells) && cells[cell / 8] >> cell % 8 & 1;
}

void bough_begin_choosing(BoughCuller *culler, BoughVisit *visit) {
    const BoughNode *node = visit->node;
    const BoughNodeMethods *methods = bough_methods(node), *of_lod = BoughLodNode_type.methods;
    if (methods->shows_child == of_lod->shows_child) {
        begin_lod(culler, visit);
        return;
    }
    if (methods->shows_child) visit->chooser = BOUGH_CHOOSE_BY_METHOD;
    if (bough_is(node, BOUGH_TYPE(BoughBillboardNode))) {
        begin_billboard(culler, visit);
    } else if (bough_is(node, BOUGH_TYPE(BoughBspNode))) {
        begin_bsp(culler, visit);
    } else if (bough_is(node, BOUGH_TYPE(BoughRoomGroup))) {
        begin_rooms(culler, visit);
    } else if (bough_is(node, BOUGH_TYPE(BoughVisibilityGroup))) {
        begin_cells(culler, visit);
    } else if (bough_is(node, BOUGH_TYPE(BoughDecal))) {
        BoughAffine world = turned_world(culler, visit);
        bough_add_decal(culler, (const BoughDecal *)node, &world);
    } else if (node == culler->pass->subject && culler->pass->kind != BOUGH_PASS_MAPS) {
        visit->end = 0; // a mirror is not in its own picture
    } else if (bough_is(node, BOUGH_TYPE(BoughMirrorNode)) ||
               bough_is(node, BOUGH_TYPE(BoughShadowNode))) {
        visit->inherited.set = bough_set_with_node(culler, visit->inherited.set, node);
    }
}

static bool is_seen_in_window(BoughCuller *culler, const BoughVisit *visit, size_t index,
                              BoughInherited *inherited) {
    if (!bough_is(bough_node_child(visit->node, index), BOUGH_TYPE(BoughRoom)))
        index = bough_list_size(&visit->node->children);
    BoughViewRect window = culler->windows.items[visit->first_window + index],
                  whole = BOUGH_WHOLE_VIEW;
    if (!bough_window_is_open(window)) return false;
    if (memcmp(&window, &whole, sizeof window) == 0) return true;
    inherited->planes = bough_add_planes(culler, window);
    inherited->mask = culler->planes.items[inherited->planes].mask;
    return true;
}

BoughNode *bough_choose_child(BoughCuller *culler, const BoughVisit *visit, size_t turn,
                              BoughInherited *inherited) {
    BoughNode *node = visit->node;
    size_t index = turn, count = bough_list_size(&node->children);
    BoughSkipReason reason = BOUGH_SKIP_LOD;
    bool chosen = true;
    switch (visit->chooser) {
    case BOUGH_CHOOSE_ALL: break;
    case BOUGH_CHOOSE_BY_METHOD:
        chosen = bough_node_shows_child(node, index, &culler->pass->frustum.viewpoint);
        if (culler->explaining && !bough_is(node, BOUGH_TYPE(BoughLodNode)))
            reason = BOUGH_SKIP_SWITCH;
        break;
    case BOUGH_CHOOSE_BY_LOD:
        chosen = bough_lod_selects((BoughLodNode *)node, index, visit->measure);
        break;
    case BOUGH_CHOOSE_BY_BSP:
        if (visit->bsp.eye_positive) index = count - 1 - turn;
        chosen = visit->bsp.crosses || (visit->bsp.eye_positive ? index == 0 : index >= 2);
        reason = BOUGH_SKIP_FRUSTUM;
        break;
    case BOUGH_CHOOSE_BY_ROOM:
        chosen = is_seen_in_window(culler, visit, index, inherited);
        reason = BOUGH_SKIP_PORTAL;
        break;
    case BOUGH_CHOOSE_BY_CELL:
        chosen = is_seen_from_cell(bough_node_child(node, index), visit->cell);
        reason = BOUGH_SKIP_PORTAL;
        break;
    }
    BoughNode *child = bough_node_child(node, index);
    if (!chosen) bough_note_skip(culler, child, reason);
    return chosen ? child : NULL;
}
