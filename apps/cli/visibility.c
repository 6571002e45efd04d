// The scene is culled with explanations, which account for what never reaches the draw list. What
// does is then tested as the renderer would treat it: depth, stencil, winding and alpha.
#include "visibility.h"

#include "json.h"

#include <stdarg.h>
#include <string.h>

enum {
    MOST_LINES = 20,
    MOST_WARNINGS = 5,
    LONGEST_REASON = 512,
};

// Takes each reason. `node` is NULL for one about the whole scene.
typedef struct ReasonSink {
    void (*take)(const BoughNode *node, const char *reason);
    size_t most, count;
} ReasonSink;

BOUGH_PRINTF(3, 4)
static void give_reason(ReasonSink *sink, const BoughNode *node, const char *format, ...) {
    if (sink->count++ >= sink->most) return;
    char reason[LONGEST_REASON];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    sink->take(node, reason);
}

// Whether a pixel of this alpha, or of any below it, could change the picture.
static bool alpha_shows(const BoughDraw *draw, float alpha) {
    const BoughBlendState *blend = bough_draw_state(draw, BOUGH_STATE_BLEND);
    const BoughAlphaTestState *test = bough_draw_state(draw, BOUGH_STATE_ALPHA_TEST);
    if (test && test->enabled &&
        (test->compare == BOUGH_COMPARE_NEVER ||
         (test->compare == BOUGH_COMPARE_GREATER && alpha <= test->threshold) ||
         (test->compare == BOUGH_COMPARE_GREATER_EQUAL && alpha < test->threshold)))
        return false;
    return alpha > 0 || !blend || !blend->enabled || blend->source != BOUGH_FACTOR_SRC_ALPHA ||
           (blend->destination != BOUGH_FACTOR_ONE &&
            blend->destination != BOUGH_FACTOR_ONE_MINUS_SRC_ALPHA);
}

static bool colors_show(const BoughDraw *draw) {
    const BoughVertexColorState *use = bough_draw_state(draw, BOUGH_STATE_VERTEX_COLOR);
    const BoughGeometryData *data = bough_geometry_data(draw->geometry);
    if (!data->colors || (use && (use->mode == BOUGH_VERTEX_COLOR_IGNORE ||
                                  use->mode == BOUGH_VERTEX_COLOR_EMISSIVE)))
        return true;
    for (size_t i = 0; i < data->vertex_count; i++)
        if (alpha_shows(draw, data->colors[i].w)) return true;
    return false;
}

static bool texture_shows(const BoughDraw *draw, const BoughTextureState *base) {
    BoughImage image;
    if (!base || !base->texture || base->apply == BOUGH_APPLY_DECAL ||
        !bough_texture_image(base->texture, &image, NULL))
        return true;
    for (size_t i = 0; i < (size_t)image.width * image.height; i++)
        if (alpha_shows(draw, (float)image.pixels[4 * i + 3] / 255)) return true;
    return false;
}

static const char *why_transparent(const BoughDraw *draw) {
    if (alpha_shows(draw, 0)) return NULL;
    if (!alpha_shows(draw, 1)) return "its alpha test passes nothing";
    const BoughMaterial *material = bough_draw_state(draw, BOUGH_STATE_MATERIAL);
    const BoughTextureState *base = bough_draw_state(draw, BOUGH_STATE_TEXTURE);
    bool replaced = base && base->texture && base->apply == BOUGH_APPLY_REPLACE;
    if (!replaced && material && !alpha_shows(draw, material->opacity * material->diffuse.w))
        return "its material is too transparent to show";
    if (!replaced && !colors_show(draw)) return "the colours of its vertices are transparent";
    return texture_shows(draw, base) ? NULL : "its texture is transparent all over";
}

typedef enum Facing {
    FACES_VIEW,
    FACES_AWAY,
    HAS_NO_AREA,
} Facing;

static Facing facing(const BoughDraw *draw, const BoughViewpoint *view) {
    const BoughCullState *cull = bough_draw_state(draw, BOUGH_STATE_CULL);
    BoughPose pose;
    if (!bough_mesh_pose(draw->mesh, &pose) || pose.data->primitive != BOUGH_PRIMITIVE_TRIANGLES)
        return FACES_VIEW;
    const BoughGeometryData *data = pose.data;
    const BoughAffine *world = bough_mesh_active_skin(draw->mesh) ? &pose.world : draw->world;
    BoughAffine own = bough_node_world(&draw->mesh->base);
    bool reversed =
        (cull && cull->faces == BOUGH_CULL_FRONT) != (bough_affine_determinant(&own) < 0);
    Facing result = HAS_NO_AREA;
    for (size_t i = 0; i + 2 < (data->index_count ? data->index_count : data->vertex_count);
         i += 3) {
        BoughVec3 at[3];
        for (size_t j = 0; j < 3; j++)
            at[j] = bough_affine_point(
                world, pose.positions[data->index_count ? data->indices[i + j] : i + j]);
        BoughVec3 normal =
            bough_vec3_cross(bough_vec3_sub(at[1], at[0]), bough_vec3_sub(at[2], at[0]));
        if (!(bough_vec3_length(normal) > 0)) continue;
        BoughVec3 sight = view->orthographic ? view->forward : bough_vec3_sub(at[0], view->eye);
        if ((cull && cull->faces == BOUGH_CULL_NONE) ||
            (bough_vec3_dot(normal, sight) < 0) != reversed)
            return FACES_VIEW;
        result = FACES_AWAY;
    }
    return result;
}

// NULL if nothing keeps it from showing. `view` may be NULL, for reasons that hold from all sides.
static const char *why_not(const BoughDraw *draw, const BoughViewpoint *view) {
    const BoughDepthState *depth = bough_draw_state(draw, BOUGH_STATE_DEPTH);
    const BoughStencilState *stencil = bough_draw_state(draw, BOUGH_STATE_STENCIL);
    if (depth && depth->test && depth->compare == BOUGH_COMPARE_NEVER)
        return "its depth test never passes";
    if (stencil && stencil->enabled && stencil->compare == BOUGH_COMPARE_NEVER)
        return "its stencil test never passes";
    Facing side = facing(draw, view ? view : &(BoughViewpoint){0});
    if (side == HAS_NO_AREA) return "its triangles have no area, as under a scale of 0";
    const char *clear = why_transparent(draw);
    return clear || !view || side == FACES_VIEW ? clear
                                                : "it is one-sided, and faces away from the view";
}

static void explain_skip(ReasonSink *sink, const BoughSkip *skip, bool from_view) {
    const BoughNode *at = skip->at, *parent = bough_node_parent(at);
    const BoughUserData *note = bough_user_data_find(at, "hidden_because");
    if (skip->reason == BOUGH_SKIP_HIDDEN && note && note->text)
        give_reason(sink, at, "%s", shown(note->text));
    else if (skip->reason == BOUGH_SKIP_HIDDEN)
        give_reason(sink, at, "it is marked hidden");
    else if (skip->reason == BOUGH_SKIP_SWITCH)
        give_reason(sink, at, "%s chooses another child, or none", described(parent));
    else if (skip->reason == BOUGH_SKIP_EMPTY && !bough_mesh_geometry(skip->mesh))
        give_reason(sink, &skip->mesh->base, "it has no vertices or no faces");
    else if (skip->reason == BOUGH_SKIP_EMPTY &&
             !bough_is(bough_mesh_geometry(skip->mesh), BOUGH_TYPE(BoughParticles)))
        give_reason(sink, at, "it has no vertices, or a transform that is not a number");
    else if (from_view && skip->reason == BOUGH_SKIP_EMPTY)
        give_reason(
            sink, at,
            "no particle is alive at this time; try another --time, a --clip or --emitters");
    else if (from_view && skip->reason != BOUGH_SKIP_LOD)
        give_reason(sink, at, "it is outside the view");
}

static void explain_no_meshes(ReasonSink *sink, const BoughScene *scene) {
    size_t controllers = 0;
    bough_scheduled_controllers(scene->root, &controllers);
    if (bough_user_data_find(scene, "unknown"))
        give_reason(sink, NULL,
                    "the scene has no meshes; they may be among the blocks of unknown types");
    else if (controllers || bough_list_count(scene, "clips"))
        give_reason(sink, NULL,
                    "the scene has animation and no meshes; add it to a model with --with");
    else
        give_reason(sink, NULL,
                    "the scene has no meshes, only nodes, as in a skeleton or a marker");
}

// Without `from_view`, leaves out what another place or time would mend.
static void explain(ReasonSink *sink, BoughScene *scene, const BoughDrawList *list,
                    bool from_view) {
    size_t draw_count, skip_count, lod_count;
    const BoughDraw *draws = bough_draw_list_draws(list, &draw_count);
    const BoughSkip *skips = bough_draw_list_skips(list, &skip_count);
    const BoughLodChoice *lods = bough_draw_list_lods(list, &lod_count);
    if (!draw_count && !skip_count) explain_no_meshes(sink, scene);
    for (size_t i = 0; i < skip_count; i++)
        if (!i || skips[i].at != skips[i - 1].at) explain_skip(sink, &skips[i], from_view);
    for (size_t i = 0; i < lod_count; i++)
        if (lods[i].child < 0 && (from_view || !lods[i].node->ranges))
            give_reason(sink, &lods[i].node->base, "none of its ranges holds the view's %g",
                        lods[i].measure);
    for (size_t i = 0; i < draw_count; i++) {
        const char *reason =
            why_not(&draws[i], from_view ? &bough_draw_list_frustum(list)->viewpoint : NULL);
        if (reason) give_reason(sink, &draws[i].mesh->base, "%s", reason);
    }
}

// NULL if memory runs out; the reasons are then left unsaid.
static BoughDrawList *cull(BoughScene *scene, BoughView view, bool explained) {
    view.explain = explained;
    BoughDrawList *list = bough_draw_list_new();
    if (list && bough_cull(list, scene->root, &view, NULL)) return list;
    bough_draw_list_free(list);
    return NULL;
}

static void print_line(const BoughNode *node, const char *reason) {
    if (as_json)
        print_row(json_pack("{s:o?, s:o}", "name", node ? text_value(bough_name(node)) : NULL,
                            "reason", text_value(reason)),
                  FLOAT_DIGITS);
    else
        printf("not drawn: %s%s%s\n", node ? described(node) : "", node ? ": " : "", reason);
}

void print_not_drawn(BoughScene *scene, bool all) {
    ReasonSink sink = {print_line, all || as_json ? SIZE_MAX : MOST_LINES, 0};
    BoughView view = {.viewport = {.width = 800, .height = 600}};
    bough_view_frame(&view, scene->root, bough_scene_up(scene));
    BoughDrawList *list = cull(scene, view, true);
    if (as_json) begin_rows(", \"not_drawn\": [");
    if (list) explain(&sink, scene, list, false);
    if (as_json) putchar(']');
    if (sink.count > sink.most)
        printf("and %zu more not drawn; --all shows them\n", sink.count - sink.most);
    bough_draw_list_free(list);
}

static void warn(const BoughNode *node, const char *reason) {
    report_warning("nothing shows: %s%s%s", node ? described(node) : "", node ? ": " : "", reason);
}

bool anything_shows(BoughScene *scene, const BoughView *view) {
    BoughDrawList *list = cull(scene, *view, false);
    size_t count = 0;
    const BoughDraw *draws = list ? bough_draw_list_draws(list, &count) : NULL;
    bool shows = false;
    for (size_t i = 0; i < count && !shows; i++)
        shows = !why_not(&draws[i], &bough_draw_list_frustum(list)->viewpoint);
    bough_draw_list_free(list);
    return shows;
}

void warn_if_nothing_shows(BoughScene *scene, const BoughView *view) {
    BoughDrawList *list = anything_shows(scene, view) ? NULL : cull(scene, *view, true);
    if (!list) return;
    explain(&(ReasonSink){warn, MOST_WARNINGS, 0}, scene, list, true);
    bough_draw_list_free(list);
}

// 0 unless most of the meshes are.
static size_t count_turned_away(BoughScene *scene, const BoughView *view) {
    BoughDrawList *list = cull(scene, *view, false);
    size_t count = 0, away = 0;
    const BoughDraw *draws = list ? bough_draw_list_draws(list, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        away += facing(&draws[i], &bough_draw_list_frustum(list)->viewpoint) == FACES_AWAY;
    bough_draw_list_free(list);
    return 2 * away > count ? away : 0;
}

static BoughView from_behind(BoughView view) {
    view.eye.x = 2 * view.target.x - view.eye.x;
    view.eye.y = 2 * view.target.y - view.eye.y;
    return view;
}

void frame_from_front(BoughView *view, BoughScene *scene) {
    bough_view_frame(view, scene->root, bough_scene_up(scene));
    if (scene->up != BOUGH_UP_Z) return;
    const BoughUserData *front = bough_user_data_find(scene, "front");
    if (front && front->text && (!strcmp(front->text, "-y") || !strcmp(front->text, "+x")))
        *view = from_behind(*view);
    size_t away = count_turned_away(scene, view);
    BoughView behind = from_behind(*view);
    if (away && count_turned_away(scene, &behind) < away) *view = behind;
}
