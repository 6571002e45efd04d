// Wireframes where there is no polygon mode. Lines are never culled or offset, so the triangles
// that face the right way are found here, and their edges drawn in a range of depth that is moved.
#include "renderer_internal.h"

// Of the depth's change from one pixel to the next. A triangle that is seen edge on has no limit.
static const float STEEPEST = 1e-3F;

typedef struct Edges {
    uint32_t *indices;
    size_t count;
    float slopes; // the sum, over their triangles
} Edges;

static void add_triangle(Edges *edges, const uint32_t corners[3]) {
    for (size_t i = 0; i < 6; i++) edges->indices[edges->count++] = corners[(i + 1) / 2 % 3];
}

static uint32_t element_at(const BoughGeometryData *data, size_t index) {
    return data->index_count ? data->indices[index] : (uint32_t)index;
}

static void add_sprites(Edges *edges, const BoughGeometryData *data, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t corners[6];
        bough_gl_write_quad(corners, element_at(data, i));
        add_triangle(edges, corners);
        add_triangle(edges, corners + 3);
    }
}

static BoughVec4 projected(const float matrix[16], BoughVec3 at) {
    float out[4];
    for (size_t i = 0; i < 4; i++)
        out[i] = matrix[i] * at.x + matrix[4 + i] * at.y + matrix[8 + i] * at.z + matrix[12 + i];
    return (BoughVec4){out[0], out[1], out[2], out[3]};
}

// Without dividing by w, so that it holds for a triangle that reaches behind the eye.
static void add_if_seen(Edges *edges, const BoughRenderer *renderer, BoughViewport box,
                        const BoughVec4 *places, const uint32_t corners[3]) {
    BoughVec4 a = places[corners[0]], b = places[corners[1]], c = places[corners[2]];
    BoughVec3 x = {a.x, b.x, c.x}, y = {a.y, b.y, c.y}, z = {a.z, b.z, c.z}, w = {a.w, b.w, c.w};
    BoughVec3 for_x = bough_vec3_cross(y, w);
    float area = bough_vec3_dot(x, for_x);
    GLenum face = (area > 0) == (renderer->front_face == GL_CCW) ? GL_FRONT : GL_BACK;
    if (face == renderer->raster.culled) return;
    add_triangle(edges, corners);
    float across = fabsf(bough_vec3_dot(z, for_x)) / (float)box.width,
          up = fabsf(bough_vec3_dot(z, bough_vec3_cross(w, x))) / (float)box.height;
    edges->slopes += fminf(fmaxf(across, up) / fabsf(area), STEEPEST);
}

bool bough_gl_bind_edges(BoughRenderer *renderer, const BoughDrawing *drawing, size_t index,
                         BoughGpuGeometry *lines) {
    const BoughSent *sent = &renderer->sent.items[index];
    const BoughGeometryData *data = bough_geometry_data(sent->draw->geometry);
    BoughPose pose = {.positions = data->positions};
    if (sent->deformation && !bough_mesh_pose(sent->draw->mesh, &pose))
        return bough_fail_memory(renderer->error);
    bool sprites = data->primitive == BOUGH_PRIMITIVE_SPRITES;
    size_t count = data->index_count ? data->index_count : data->vertex_count;
    BoughVec4 *places =
        bough_gl_scratch(renderer, data->vertex_count * sizeof *places +
                                       count * (sprites ? 12 : 2) * sizeof(uint32_t));
    if (!places) return false;
    Edges edges = {.indices = (uint32_t *)(places + data->vertex_count)};
    if (sprites) add_sprites(&edges, data, count);
    for (size_t i = 0; !sprites && i < data->vertex_count; i++)
        places[i] =
            projected(drawing->projection,
                      bough_affine_point(&renderer->to_eye.items[index], pose.positions[i]));
    for (size_t i = 0; !sprites && i + 3 <= count; i += 3)
        add_if_seen(
            &edges, renderer, drawing->viewport, places,
            (uint32_t[]){element_at(data, i), element_at(data, i + 1), element_at(data, i + 2)});
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, renderer->sorted_indices);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(edges.count * sizeof(uint32_t)),
                 edges.indices, GL_STREAM_DRAW);
    *lines = (BoughGpuGeometry){
        .mode = GL_LINES, .index_type = GL_UNSIGNED_INT, .count = (GLsizei)edges.count};
    // The mean slope stands for each triangle's own.
    float slope = edges.count ? edges.slopes * 6 / (float)edges.count : 0;
    float offset =
        renderer->raster.offset.factor * slope + renderer->raster.offset.units * 0x1p-23F;
    glDepthRange(fminf(fmaxf(offset, 0), 1), fmaxf(fminf(1 + offset, 1), 0));
    return true;
}
