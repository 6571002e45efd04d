#include "navigation.h"

#include "../cli/nav_meshes.h"
#include "authoring.h"
#include "markers.h"
#include "notices.h"
#include "placing.h"
#include "viewer.h"

enum {
    MOST_LINES = 30000 // so that a frame of a huge scene still ends
};

static const BoughVec4 MESH_COLOR = {0.1F, 0.85F, 0.9F, 1}, OPEN_COLOR = {0.3F, 0.95F, 0.2F, 1},
                       CLOSED_COLOR = {1, 0.2F, 0.25F, 1};
static const float INNER_OPACITY = 0.35F;
static const float LIFT = 0.75F; // cells, so that the floor does not hide the lines

static BoughNode *put_nav_mesh(Viewer *viewer, BoughError *error) {
    const Document *document = viewer->document;
    return put_new_node(viewer, new_nav_mesh(document->authored, error), document->shown->root,
                        SIZE_MAX, error);
}

void add_nav_mesh(Viewer *viewer) {
    BoughError error;
    BoughNode *node = put_nav_mesh(viewer, &error);
    if (!finish_edit(viewer, node, node != NULL, &error)) return;
    history_name_step(viewer->document, "Add %s", label_of(node));
    select_node(viewer, node);
}

// Only an edit may change what is authored, so the new bake is taken off again, and put on by one.
static bool bake_one(Document *document, BoughNavMesh *authored, BoughError *error) {
    BoughBakeOptions options = bake_options_for(document->authored);
    BoughNavBake *old = bough_retain(authored->baked), *fresh = NULL;
    if (bough_nav_mesh_bake(authored, document->authored->root, &options, error)) {
        fresh = bough_retain(authored->baked);
        bough_set_link(authored, "baked", old, NULL);
    }
    bough_release(old);
    void *shown = document_adopt(document, fresh, error);
    return shown && edit_link(document, twin_of(document, authored), "baked", shown, error);
}

void bake_nav_meshes(Viewer *viewer) {
    Document *document = viewer->document;
    BoughError error;
    bool ok = next_nav_mesh(&(BoughWalk){.top = document->authored->root}) ||
              put_nav_mesh(viewer, &error);
    size_t polygons = 0;
    BoughWalk walk = {.top = document->authored->root};
    for (BoughNavMesh *mesh; ok && (mesh = next_nav_mesh(&walk));) {
        ok = bake_one(document, mesh, &error);
        if (ok) polygons += bough_array_rows(bough_get_array(mesh->baked, "polygons"));
    }
    if (!finish_edit(viewer, NULL, ok, &error)) return;
    history_name_step(document, "Bake paths");
    viewer->picture.overlays.markers = true;
    notify(viewer, theme.text, "Baked %zu polygons", polygons);
}

bool needs_baking(Viewer *viewer) {
    Document *document = viewer->document;
    if (document->bakes_checked_at == document->revision + 1 ||
        document->applied != document->step_start)
        return document->needs_baking;
    document->bakes_checked_at = document->revision + 1;
    document->needs_baking = false;
    size_t count;
    BoughNode *const *listed = bough_listed_nodes(document->shown->root, &count);
    for (size_t i = 0; i < count && !document->needs_baking; i++) {
        const BoughNavMesh *mesh = bough_cast(BoughNavMesh, twin_of(document, listed[i]));
        document->needs_baking =
            mesh && is_stale_in(mesh, document->authored->root, document->authored);
    }
    return document->needs_baking;
}

BoughVec4 door_color(const BoughNavDoor *door) {
    return door->open ? OPEN_COLOR : CLOSED_COLOR;
}

typedef struct Tracing {
    BoughDebugDraw *lines;
    BoughVec3 lift;
    size_t count;
} Tracing;

static void trace_edge(void *context, const BoughNavEdge *edge) {
    Tracing *tracing = context;
    if (tracing->count++ >= MOST_LINES) return;
    BoughVec4 color = edge->door ? door_color(edge->door) : MESH_COLOR;
    bough_debug_line(tracing->lines, bough_vec3_add(edge->from, tracing->lift),
                     bough_vec3_add(edge->to, tracing->lift),
                     faded(color, edge->is_border ? 1 : INNER_OPACITY));
}

bool add_nav_mesh_lines(Viewer *viewer) {
    Tracing tracing = {.lines = viewer->lines};
    BoughVec3 up = bough_scene_up(viewer->document->shown);
    size_t count;
    BoughNode *const *listed = bough_listed_nodes(viewer->document->shown->root, &count);
    bough_debug_pen(viewer->lines, 2, true);
    for (size_t i = 0; i < count; i++) {
        BoughNavMesh *mesh = bough_cast(BoughNavMesh, listed[i]);
        if (!mesh || !mesh->baked || !is_marked(viewer, &mesh->base)) continue;
        BoughAffine world = bough_node_world(&mesh->base);
        float scale = bough_vec3_length(bough_affine_column(&world, 0));
        tracing.lift = bough_vec3_scale(up, LIFT * mesh->cell_size * scale);
        bough_nav_mesh_edges(mesh, trace_edge, &tracing, NULL);
    }
    return tracing.count > MOST_LINES;
}
