// From polygons to geometry: one for each material, with corners that agree joined into vertices.
#include "mesh_internal.h"

#include "../../../object/containers/sort_internal.h"

enum {
    MOST_COMPARED = 32 // of the vertices at one point; a cone's tip may have thousands
};

typedef struct Vertex {
    BoughVec3 normal;
    float uvs[FBX_UV_SETS][2], color[4];
} Vertex;

typedef struct Face {
    int32_t material, texture;
    uint32_t polygon;
} Face;

typedef struct Builder {
    FbxPolygons polygons;
    FbxMesh *mesh;
    BoughVec3 *normals;
    FbxElement uvs[FBX_UV_SETS], colors, materials, textures[FBX_SLOT_COUNT];
    uint32_t *latest, *before, *points; // as in FbxVertices
    uint32_t *vertex_of;                // each corner
    Vertex *vertices;
    uint32_t vertex_count;
} Builder;

static void lose(const Builder *builder, const char *what) {
    fbx_lose(builder->polygons.import, builder->polygons.object->name, "%s", what);
}

static bool has_any(const Builder *builder, const char *element, const char *values) {
    const FbxPolygons *polygons = &builder->polygons;
    FbxNumbers numbers =
        fbx_numbers(polygons->import->document,
                    fbx_child(fbx_child(polygons->object->record, element), values));
    for (size_t i = 0; i < numbers.count; i++)
        if (numbers.items[i] != 0) return true;
    return false;
}

static void read_elements(Builder *builder) {
    static const char *const texture_elements[FBX_SLOT_COUNT] = {
        "LayerElementTexture", "LayerElementTransparentTextures", "LayerElementEmissive_Textures",
        "LayerElementSpecularTextures", ""};
    const FbxPolygons *polygons = &builder->polygons;
    const FbxRecord *record = polygons->object->record, *uv = fbx_child(record, "LayerElementUV");
    for (size_t i = 0; uv && i < FBX_UV_SETS; i++, uv = fbx_next(uv, "LayerElementUV")) {
        builder->uvs[i] = fbx_read_element(polygons, uv, "UV", "UVIndex", 2);
        builder->mesh->uv_names[i] = fbx_text(fbx_child(uv, "Name"), 0);
    }
    const FbxRecord *colors = fbx_child(record, "LayerElementColor");
    builder->colors = fbx_read_element(polygons, colors, "Colors", "ColorIndex", 4);
    builder->materials =
        fbx_read_element(polygons, fbx_child(record, "LayerElementMaterial"), "Materials", NULL, 1);
    for (size_t i = 0; i < FBX_SLOT_COUNT; i++)
        builder->textures[i] = fbx_read_element(polygons, fbx_child(record, texture_elements[i]),
                                                "TextureId", NULL, 1);
    if (uv) lose(builder, "sets of texture coordinates after the third are left out");
    if (fbx_next(colors, "LayerElementColor"))
        lose(builder, "sets of vertex colours after the first are left out");
    if (has_any(builder, "LayerElementHole", "Hole"))
        lose(builder, "polygons that are marked as holes are drawn");
    if (fbx_number(fbx_child(record, "Smoothness"), 0, 0) > 0)
        lose(builder, "subdivision is left out, so only the control mesh shows");
    for (const FbxRecord *each = record->first; each; each = each->next)
        if (fbx_child(each, "TextureId") &&
            !fbx_is_among(each->name, FBX_LIST(texture_elements[0], texture_elements[1],
                                               texture_elements[2], texture_elements[3])) &&
            fbx_read_element(polygons, each, "TextureId", NULL, 1).mapping)
            fbx_lose(polygons->import, polygons->object->name,
                     "the textures of '%.60s' are left out", each->name);
}

static int32_t choice_at(const FbxPolygons *polygons, const FbxElement *element, size_t polygon,
                         int32_t fallback) {
    const double *given = fbx_element_at(polygons, element, polygon, polygons->starts[polygon]);
    return given && fbx_index(*given, INT32_MAX) != SIZE_MAX ? (int32_t)*given : fallback;
}

static bool same_part(const Face *a, const Face *b) {
    return a->material == b->material && a->texture == b->texture;
}

static int by_part(const void *a, const void *b) {
    const Face *first = a, *second = b;
    if (first->material != second->material) return first->material < second->material ? -1 : 1;
    if (first->texture != second->texture) return first->texture < second->texture ? -1 : 1;
    return (first->polygon > second->polygon) - (first->polygon < second->polygon);
}

static size_t list_faces(const Builder *builder, Face *faces) {
    const FbxPolygons *polygons = &builder->polygons;
    size_t count = 0;
    bool mixed = false;
    for (uint32_t i = 0; i < polygons->count; i++) {
        if (polygons->starts[i + 1] - polygons->starts[i] < 3) continue;
        faces[count] = (Face){choice_at(polygons, &builder->materials, i, 0),
                              choice_at(polygons, &builder->textures[FBX_SLOT_BASE], i, -1), i};
        mixed |= !same_part(faces, &faces[count++]);
    }
    if (mixed) bough_sort_stably(faces, count, sizeof *faces, by_part);
    if (count < polygons->count || (!count && polygons->point_count))
        lose(builder, "edges and points that are in no polygon are left out");
    return count;
}

// FBX's v runs upwards.
static Vertex vertex_at(const Builder *builder, size_t polygon, size_t corner) {
    Vertex vertex = {builder->normals[corner], .color = {1, 1, 1, 1}};
    for (size_t i = 0; i < FBX_UV_SETS; i++) {
        const double *uv = fbx_element_at(&builder->polygons, &builder->uvs[i], polygon, corner);
        vertex.uvs[i][0] = uv ? (float)uv[0] : 0;
        vertex.uvs[i][1] = uv ? (float)(1 - uv[1]) : 1;
    }
    const double *color = fbx_element_at(&builder->polygons, &builder->colors, polygon, corner);
    for (size_t i = 0; color && i < 4; i++) vertex.color[i] = (float)color[i];
    return vertex;
}

static bool same_vertex(const Vertex *a, const Vertex *b) {
    bool same =
        a->normal.x == b->normal.x && a->normal.y == b->normal.y && a->normal.z == b->normal.z;
    for (size_t i = 0; same && i < FBX_UV_SETS; i++)
        same = a->uvs[i][0] == b->uvs[i][0] && a->uvs[i][1] == b->uvs[i][1];
    for (size_t i = 0; same && i < 4; i++) same = a->color[i] == b->color[i];
    return same;
}

static uint32_t add_vertex(Builder *builder, size_t polygon, size_t corner) {
    Vertex vertex = vertex_at(builder, polygon, corner);
    uint32_t point = builder->polygons.corners[corner], other = builder->latest[point];
    for (int i = 0; other && i < MOST_COMPARED; i++, other = builder->before[other - 1])
        if (same_vertex(&builder->vertices[other - 1], &vertex)) return other - 1;
    uint32_t index = builder->vertex_count++;
    builder->vertices[index] = vertex;
    builder->points[index] = point;
    builder->before[index] = builder->latest[point];
    builder->latest[point] = index + 1;
    return index;
}

static void add_triangles(Builder *builder, void *geometry, const Face *faces, size_t count) {
    const FbxPolygons *polygons = &builder->polygons;
    const uint32_t *starts = polygons->starts;
    size_t triangles = 0;
    for (size_t i = 0; i < count; i++)
        triangles += starts[faces[i].polygon + 1] - starts[faces[i].polygon] - 2;
    uint32_t *out = fbx_new_array(polygons->import, geometry, "indices", 3 * triangles, 1);
    for (size_t i = 0; i < count && !polygons->import->document->failed; i++) {
        uint32_t polygon = faces[i].polygon, first = starts[polygon], end = starts[polygon + 1];
        for (uint32_t k = first; k < end; k++)
            builder->vertex_of[k] = add_vertex(builder, polygon, k);
        fbx_triangulate(polygons, polygon, out);
        for (size_t k = 3 * (size_t)(end - first - 2); k--; out++)
            *out = builder->vertex_of[first + *out];
    }
}

static void add_column(const Builder *builder, void *geometry, const char *field, size_t offset,
                       size_t width) {
    size_t count = builder->vertex_count;
    float *out = fbx_new_array(builder->polygons.import, geometry, field, count, width);
    for (size_t i = 0; out && i < count; i++)
        memcpy(out + i * width, (const char *)&builder->vertices[i] + offset, width * sizeof *out);
}

static void add_columns(const Builder *builder, void *geometry) {
    static const char *const uv_fields[FBX_UV_SETS] = {"uv0", "uv1", "bough:uv2"};
    size_t count = builder->vertex_count;
    float *out = fbx_new_array(builder->polygons.import, geometry, "positions", count, 3);
    for (size_t i = 0; out && i < 3 * count; i++)
        out[i] = (float)builder->polygons.points[3 * (size_t)builder->points[i / 3] + i % 3];
    add_column(builder, geometry, "normals", offsetof(Vertex, normal), 3);
    for (size_t i = 0; i < FBX_UV_SETS; i++)
        if (builder->uvs[i].mapping)
            add_column(builder, geometry, uv_fields[i],
                       offsetof(Vertex, uvs) + i * sizeof(float[2]), 2);
    if (builder->colors.mapping)
        add_column(builder, geometry, "colors", offsetof(Vertex, color), 4);
}

static void add_part(Builder *builder, const Face *faces, size_t count) {
    const FbxPolygons *polygons = &builder->polygons;
    FbxImport *import = polygons->import;
    FbxPart *part = &builder->mesh->parts[builder->mesh->part_count++];
    part->geometry = fbx_new(import, BOUGH_TYPE(BoughVertexGeometry), polygons->object->name);
    part->material = faces->material;
    for (size_t i = 0; i < FBX_SLOT_COUNT; i++)
        part->textures[i] = choice_at(polygons, &builder->textures[i], faces->polygon, -1);
    builder->vertex_count = 0;
    add_triangles(builder, part->geometry, faces, count);
    if (import->document->failed) return;
    add_columns(builder, part->geometry);
    FbxVertices vertices = {builder->points, builder->vertex_count, builder->latest,
                            builder->before};
    fbx_add_influences(import, builder->mesh, part, &vertices);
    fbx_add_morphs(polygons, builder->mesh, part, &vertices);
    for (size_t i = 0; i < vertices.count; i++) builder->latest[builder->points[i]] = 0;
}

static void add_parts(Builder *builder, Face *faces) {
    FbxDocument *document = builder->polygons.import->document;
    size_t count = list_faces(builder, faces), parts = 0;
    for (size_t i = 0; i < count; i++) parts += !i || !same_part(&faces[i - 1], &faces[i]);
    builder->mesh->parts = fbx_allocate(document, parts, sizeof(FbxPart));
    for (size_t first = 0, end = 1; first < count && !document->failed; end++) {
        if (end < count && same_part(&faces[first], &faces[end])) continue;
        add_part(builder, faces + first, end - first);
        first = end;
    }
}

const FbxMesh *fbx_mesh_of(FbxImport *import, FbxObject *object) {
    if (object->mesh) return object->mesh;
    FbxDocument *document = import->document;
    Builder builder = {.mesh = fbx_allocate(document, 1, sizeof(FbxMesh))};
    const FbxPolygons *polygons = &builder.polygons;
    if (!builder.mesh || !fbx_read_polygons(import, object, &builder.polygons)) return NULL;
    read_elements(&builder);
    fbx_read_skin(polygons, builder.mesh);
    fbx_read_shapes(polygons, builder.mesh);
    builder.normals = fbx_corner_normals(polygons);
    size_t corners = polygons->corner_count;
    Face *faces = fbx_scratch(document, polygons->count, sizeof *faces);
    uint32_t *tables = fbx_scratch(document, 3 * corners + polygons->point_count, sizeof *tables);
    builder.vertices = fbx_scratch(document, corners, sizeof(Vertex));
    if (!document->failed) {
        builder.before = tables;
        builder.points = tables + corners;
        builder.vertex_of = tables + 2 * corners;
        builder.latest = tables + 3 * corners;
        add_parts(&builder, faces);
    }
    bough_free(faces);
    bough_free(tables);
    bough_free(builder.normals);
    bough_free(builder.vertices);
    document->scratch_used = 0;
    return object->mesh = document->failed ? NULL : builder.mesh;
}
