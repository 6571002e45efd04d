// Faces that have the same shader and kind of light become one geometry.
#include "level_internal.h"

#include "../../../object/containers/sort_internal.h"

enum {
    NAME_SIZE = 64,
    NOT_DRAWN = 0x80, // among a shader's flags
};

typedef struct Sorted {
    uint64_t look;
    uint32_t face;
} Sorted;

static int by_look(const void *first, const void *second) {
    const Sorted *a = first, *b = second;
    if (a->look != b->look) return a->look < b->look ? -1 : 1;
    return (a->face > b->face) - (a->face < b->face);
}

// NULL if it is not drawn.
static QuakeShader *shader_of(QuakeLevel *level, const QuakeFace *face) {
    const uint8_t *row = quake_row(level->lumps[QUAKE_SHADERS], face->shader);
    if (bough_le32(row + NAME_SIZE) & NOT_DRAWN) return NULL;
    QuakeShader **known = &level->shaders[face->shader];
    if (!*known)
        *known = bough_quake_shader(level->import, bough_quake_text(level->import, row, NAME_SIZE));
    QuakeShader *shader = *known;
    if (!shader || shader->is_hidden) return NULL;
    if (shader->is_sky && !level->sky) level->sky = shader;
    if (shader->is_sky && shader != level->sky)
        bough_quake_lose(level->import, "skies past the first", shader->name);
    return shader;
}

// Each four vertices are a square that faces the eye, and so become one at its middle.
static void *make_sprites(QuakeLevel *level) {
    QuakeImport *import = level->import;
    QuakeSoup *soup = &level->soup;
    size_t count = soup->vertices.count / 4;
    BoughVec2 *sizes = bough_quake_scratch(import, count, sizeof *sizes);
    for (size_t i = 0; sizes && i < count; i++) {
        const QuakeVertex *corners = &soup->vertices.items[4 * i];
        BoughVec3 middle = {0, 0, 0};
        for (size_t c = 0; c < 4; c++)
            middle = bough_vec3_add(middle, bough_vec3_scale(corners[c].position, 0.25F));
        sizes[i].x = bough_vec3_length(bough_vec3_sub(corners->position, middle)) * sqrtf(2);
        soup->vertices.items[i] = (QuakeVertex){middle, .color = corners->color};
    }
    soup->vertices.count = count;
    soup->indices.count = 0;
    void *geometry = bough_quake_soup_geometry(level);
    bough_quake_set_text(import, geometry, "primitive", "sprites");
    BoughVec2 *sprites = bough_quake_array(import, geometry, "sprites", count, 2);
    if (sprites && sizes) memcpy(sprites, sizes, count * sizeof *sprites);
    return geometry;
}

static void *make_triangles(const QuakeLevel *level) {
    QuakeImport *import = level->import;
    size_t count = level->soup.vertices.count;
    void *geometry = bough_quake_soup_geometry(level);
    BoughVec3 *normals = bough_quake_array(import, geometry, "normals", count, 3);
    BoughVec2 *uv0 = bough_quake_array(import, geometry, "uv0", count, 2);
    BoughVec2 *uv1 = bough_quake_array(import, geometry, "uv1", count, 2);
    for (size_t i = 0; normals && uv0 && uv1 && i < count; i++) {
        const QuakeVertex *vertex = &level->soup.vertices.items[i];
        normals[i] = vertex->normal;
        uv0[i] = vertex->uv;
        uv1[i] = vertex->light_uv;
    }
    return geometry;
}

static void add_batch(QuakeLevel *level, BoughNode *parent, const Sorted *faces, size_t count) {
    QuakeImport *import = level->import;
    QuakeSoup *soup = &level->soup;
    const QuakeFace *first = &level->faces[faces->face];
    QuakeShader *shader = shader_of(level, first);
    soup->vertices.count = soup->indices.count = 0;
    for (size_t i = 0; shader && i < count; i++)
        bough_quake_add_face(level, &level->faces[faces[i].face]);
    if (!shader || !soup->indices.count || import->failed) return;
    bool is_sprites = shader->is_sprites && soup->vertices.count % 4 == 0 &&
                      soup->indices.count == soup->vertices.count / 4 * 6;
    if (is_sprites ? shader->deform_count > 0 : shader->is_sprites)
        bough_quake_lose(import, "deformVertexes", shader->name);
    QuakeSurface surface = {shader->name, shader, first->lighting, level->light_maps,
                            .geometry = is_sprites ? make_sprites(level) : make_triangles(level)};
    BoughVec4 *colors = bough_quake_scratch(import, soup->vertices.count, sizeof *colors);
    for (size_t i = 0; colors && i < soup->vertices.count; i++)
        colors[i] = soup->vertices.items[i].color;
    surface.colors = colors;
    if (!is_sprites) bough_quake_deform_geometry(import, shader, surface.geometry);
    QuakeMeshes meshes = bough_quake_add_surface(import, parent, &surface);
    for (size_t i = 0; !is_sprites && i < meshes.count; i++)
        bough_quake_deform_mesh(import, shader, meshes.items[i]);
    // So that a mover which takes no notice of hidden meshes has a floor.
    if (meshes.count && bough_quake_stops_player(level, first->shader))
        bough_quake_set_number(import, meshes.items[0], "bough:collision_layers",
                               QUAKE_USUAL_LAYER | QUAKE_DRAWN_LAYER);
}

void bough_quake_add_meshes(QuakeLevel *level, BoughNode *parent, const uint32_t *faces,
                            size_t count) {
    Sorted *sorted = bough_quake_scratch(level->import, count, sizeof *sorted);
    size_t kept = 0;
    for (size_t i = 0; sorted && i < count; i++) {
        const QuakeFace *face = &level->faces[faces[i]];
        if (face->vertices.count)
            sorted[kept++] = (Sorted){(uint64_t)face->shader << 2 | face->lighting, faces[i]};
    }
    if (kept) bough_sort_stably(sorted, kept, sizeof *sorted, by_look);
    for (size_t first = 0, end; !level->import->failed && first < kept; first = end) {
        for (end = first; end < kept && sorted[end].look == sorted[first].look;) end++;
        add_batch(level, parent, sorted + first, end - first);
    }
}

void bough_quake_add_all_meshes(QuakeLevel *level, BoughNode *parent, QuakeRange faces) {
    uint32_t *numbers = bough_quake_scratch(level->import, faces.count, sizeof *numbers);
    if (!numbers) return;
    for (size_t i = 0; i < faces.count; i++) numbers[i] = (uint32_t)(faces.first + i);
    bough_quake_add_meshes(level, parent, numbers, faces.count);
}
