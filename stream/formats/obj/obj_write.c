// Wavefront OBJ: what would be drawn, in world space, as the last update posed it.
#include "../../../object/text.h"
#include "../../../scene/material.h"
#include "../../../scene/mesh.h"
#include "../../../scene/scene.h"
#include "../../../scene/update.h"
#include "../../../scene/walk.h"
#include "../../format_internal.h"
#include "../names_internal.h"

#include <math.h>
#include <string.h>

typedef struct Writer {
    BoughWriteContext *context;
    const char *encoding;
    size_t positions, uvs, normals; // written so far
    bool has_lost_alpha;
} Writer;

static bool is_finite(BoughVec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static BoughVec3 position_of(const BoughPose *pose, size_t vertex) {
    return bough_affine_point(&pose->world, pose->positions[vertex]);
}

// False if the vector is not finite, and zeros were written instead.
static bool write_vector(Writer *writer, const char *word, BoughVec3 v, const char *end) {
    bool finite = is_finite(v);
    if (!finite) v = (BoughVec3){0};
    bough_write_format(writer->context, "%s %.9g %.9g %.9g%s", word, v.x, v.y, v.z, end);
    return finite;
}

static bool write_name(Writer *writer, const BoughNode *node) {
    if (!*bough_name(node) && bough_node_parent(node)) node = bough_node_parent(node);
    char name[1024],
        *text = bough_decode_text(bough_name(node), writer->encoding, writer->context->error);
    if (!text) return false;
    bough_printable(name, sizeof name, *text ? text : "mesh");
    bough_free(text);
    // In OBJ a backslash joins the next line, and # starts a comment.
    for (char *at = name; (at = strpbrk(at, "\\#"));) *at = '_';
    return bough_write_format(writer->context, "o %s\n", name);
}

// NaN becomes 0. Readers take a number above 1 to be out of 255.
static float share_of(float number) {
    return fminf(fmaxf(number, 0), 1);
}

static void write_color(Writer *writer, BoughVec4 color) {
    writer->has_lost_alpha |= color.w < 1;
    bough_write_format(writer->context, " %.9g %.9g %.9g\n", share_of(color.x), share_of(color.y),
                       share_of(color.z));
}

// False if a position is not finite.
static bool write_vertices(Writer *writer, const BoughMesh *mesh, const BoughPose *pose) {
    const BoughVertexColorState *state =
        bough_node_effective_state(&mesh->base, BOUGH_STATE_VERTEX_COLOR, NULL);
    bool colored = pose->data->colors && !(state && state->mode == BOUGH_VERTEX_COLOR_IGNORE);
    const BoughGeometryData *data = pose->data;
    bool finite = true;
    for (size_t i = 0; i < data->vertex_count; i++) {
        finite &= write_vector(writer, "v", position_of(pose, i), colored ? "" : "\n");
        if (colored) write_color(writer, data->colors[i]);
    }
    for (size_t i = 0; data->uvs[0] && i < data->vertex_count; i++) {
        BoughVec2 uv = data->uvs[0][i];
        if (!isfinite(uv.x) || !isfinite(uv.y)) uv = (BoughVec2){0};
        bough_write_format(writer->context, "vt %.9g %.9g\n", uv.x, 1 - uv.y);
    }
    for (size_t i = 0; pose->normals && i < data->vertex_count; i++)
        write_vector(writer, "vn", bough_affine_normal(&pose->world, pose->normals[i]), "\n");
    return finite;
}

static void write_corner(Writer *writer, const BoughPose *pose, size_t vertex) {
    bool face = pose->data->primitive == BOUGH_PRIMITIVE_TRIANGLES;
    bool uv = face && pose->data->uvs[0], normal = face && pose->normals;
    size_t number = vertex + 1;
    bough_write_format(writer->context, " %zu", writer->positions + number);
    if (uv) bough_write_format(writer->context, "/%zu", writer->uvs + number);
    if (normal)
        bough_write_format(writer->context, "%s%zu", uv ? "/" : "//", writer->normals + number);
}

static void write_elements(Writer *writer, const BoughPose *pose, bool all_finite) {
    static const char *const words[] = {"p", "l", "f"};
    const BoughGeometryData *data = pose->data;
    size_t corners = data->primitive == BOUGH_PRIMITIVE_TRIANGLES ? 3
                     : data->primitive == BOUGH_PRIMITIVE_LINES   ? 2
                                                                  : 1;
    size_t count = data->index_count ? data->index_count : data->vertex_count;
    bool mirrored = bough_affine_determinant(&pose->world) < 0;
    for (size_t first = 0; first + corners <= count; first += corners) {
        size_t vertices[3];
        bool finite = true;
        for (size_t i = 0; i < corners; i++) {
            size_t place = first + (mirrored ? corners - 1 - i : i);
            vertices[i] = data->index_count ? data->indices[place] : place;
            finite &= all_finite || is_finite(position_of(pose, vertices[i]));
        }
        if (!finite) continue;
        bough_write_text(writer->context, words[corners - 1]);
        for (size_t i = 0; i < corners; i++) write_corner(writer, pose, vertices[i]);
        bough_write_text(writer->context, "\n");
    }
}

static bool write_mesh(Writer *writer, BoughMesh *mesh) {
    BoughPose pose;
    if (!bough_mesh_pose(mesh, &pose)) return bough_fail_memory(writer->context->error);
    size_t count = pose.data->vertex_count;
    if (!count) return true;
    if (!write_name(writer, &mesh->base)) return false;
    bool finite = write_vertices(writer, mesh, &pose);
    if (!finite)
        bough_write_warn(writer->context,
                         "left out: the parts of Mesh '%s' whose positions are not finite",
                         bough_name(mesh));
    write_elements(writer, &pose, finite);
    writer->positions += count;
    if (pose.data->uvs[0]) writer->uvs += count;
    if (pose.normals) writer->normals += count;
    return !writer->context->failed;
}

static bool write_obj(BoughWriteContext *context, BoughObject *object) {
    const BoughScene *scene = bough_cast(BoughScene, object);
    BoughNode *top = scene ? scene->root : bough_cast(BoughNode, object);
    if (!top)
        return bough_fail(context->error, BOUGH_ERROR_ARGUMENT,
                          "only a scene or a node can be saved as OBJ");
    if (!bough_update_bounds(top)) return bough_fail_memory(context->error);

    size_t total = 0, done = 0;
    BoughWalk counting = {.top = top, .drawn_only = true}, walk = counting;
    while (bough_walk_next(&counting)) total++;
    Writer writer = {context, .encoding = bough_source_encoding(object)};
    bool ok = bough_write_text(context, "# Written by Bough\n");
    for (BoughNode *node; ok && (node = bough_walk_next(&walk)); done++)
        if (bough_is(node, BOUGH_TYPE(BoughMesh)))
            ok = write_mesh(&writer, (BoughMesh *)node) &&
                 bough_write_progress(context, (double)done / (double)total);
    bough_walk_end(&walk);
    if (ok && writer.has_lost_alpha)
        bough_write_warn(context, "left out: the alpha of vertex colours");
    return ok;
}

BOUGH_DEFINE_FORMAT(obj, .suffixes = BOUGH_SUFFIXES("obj"), .write = write_obj);
