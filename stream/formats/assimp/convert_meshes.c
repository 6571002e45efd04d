// Geometry, skins and morph targets.
#include "convert_internal.h"

#include <math.h>
#include <string.h>

typedef struct Shape {
    BoughScript *script;
    const struct aiMesh *mesh;
    uint32_t geometry;
    BoughAssimpVertices vertices;
} Shape;

// `rows` has one for each of Assimp's vertices, or is NULL. Returns the copies.
static void *add_rows(const Shape *shape, const char *field, const void *rows, size_t width) {
    size_t count = shape->vertices.count;
    uint32_t *out =
        rows ? bough_script_array(shape->script, shape->geometry, field, NULL, count, width) : NULL;
    for (size_t i = 0; out && i < count; i++)
        memcpy(out + i * width, (const uint32_t *)rows + shape->vertices.sources[i] * width,
               width * sizeof *out);
    return out;
}

static void add_uvs(const Shape *shape, const char *field, const struct aiVector3D *given) {
    size_t count = shape->vertices.count;
    BoughVec2 *uvs =
        given ? bough_script_array(shape->script, shape->geometry, field, NULL, count, 2) : NULL;
    for (size_t i = 0; uvs && i < count; i++) {
        struct aiVector3D uv = given[shape->vertices.sources[i]];
        uvs[i] = (BoughVec2){uv.x, 1 - uv.y};
    }
}

static void add_colors(const Shape *shape) {
    BoughVec4 *colors = add_rows(shape, "colors", shape->mesh->mColors[0], 4);
    float most = 0;
    for (size_t i = 0; colors && i < shape->vertices.count; i++)
        most = fmaxf(fmaxf(most, colors[i].x), fmaxf(colors[i].y, colors[i].z));
    for (size_t i = 0; colors && most > BOUGH_ASSIMP_BRIGHTEST && i < shape->vertices.count; i++) {
        BoughVec4 c = colors[i];
        colors[i] = (BoughVec4){c.x / 255, c.y / 255, c.z / 255, c.w > 1 ? c.w / 255 : c.w};
    }
}

// Assimp gives each target whole, unless Collada has it as offsets, and Bough takes offsets.
static void add_offsets(const Shape *shape, bool normals, bool are_offsets) {
    const struct aiMesh *mesh = shape->mesh;
    const struct aiVector3D *base = normals ? mesh->mNormals : mesh->mVertices;
    size_t count = shape->vertices.count;
    BoughVec3 *out = bough_script_array(shape->script, shape->geometry,
                                        normals ? "morph_normals" : "morph_positions", NULL,
                                        mesh->mNumAnimMeshes * count, 3);
    for (size_t target = 0; out && target < mesh->mNumAnimMeshes; target++, out += count) {
        const struct aiAnimMesh *given = mesh->mAnimMeshes[target];
        const struct aiVector3D *moved = normals ? given->mNormals : given->mVertices;
        for (size_t i = 0; moved && given->mNumVertices == mesh->mNumVertices && i < count; i++) {
            struct aiVector3D to = moved[shape->vertices.sources[i]], from = {0};
            if (!are_offsets) from = base[shape->vertices.sources[i]];
            out[i] = bough_vec3(to.x - from.x, to.y - from.y, to.z - from.z);
        }
    }
}

static void list_losses(BoughAssimpHints *hints, const struct aiMesh *mesh) {
    const char *name = mesh->mName.data;
    if (mesh->mColors[1]) bough_assimp_lose(hints, "a second set of colours", name);
    if (mesh->mTextureCoords[BOUGH_ASSIMP_UV_SETS])
        bough_assimp_lose(hints, "a fourth set of texture coordinates", name);
    for (size_t i = 0; i < mesh->mNumAnimMeshes; i++)
        if (mesh->mAnimMeshes[i]->mNumVertices != mesh->mNumVertices)
            bough_assimp_lose(hints, "morph targets that do not fit their mesh", name);
}

static void fill_geometry(const Shape *shape, bool is_collada) {
    static const char *const uv_fields[BOUGH_ASSIMP_UV_SETS] = {"uv0", "uv1", "uv2"};
    BoughScript *script = shape->script;
    const struct aiMesh *mesh = shape->mesh;
    const BoughAssimpVertices *vertices = &shape->vertices;
    add_rows(shape, "positions", mesh->mVertices, 3);
    if (vertices->normals)
        bough_script_array(script, shape->geometry, "normals", vertices->normals, vertices->count,
                           3);
    add_colors(shape);
    for (size_t i = 0; i < BOUGH_ASSIMP_UV_SETS; i++)
        add_uvs(shape, uv_fields[i], mesh->mTextureCoords[i]);
    if (vertices->corners < 3)
        bough_script_text(script, shape->geometry, "primitive",
                          vertices->corners == 2 ? "lines" : "points");
    bough_script_array(script, shape->geometry, "indices", vertices->indices, vertices->index_count,
                       1);
    add_rows(shape, "joints", vertices->joints, vertices->influences);
    add_rows(shape, "weights", vertices->weights, vertices->influences);
    if (!mesh->mNumAnimMeshes) return;
    bool are_offsets = is_collada && mesh->mMethod == aiMorphingMethod_MORPH_RELATIVE;
    add_offsets(shape, false, are_offsets);
    if (vertices->normals) add_offsets(shape, true, are_offsets);
}

uint32_t bough_assimp_geometry(BoughAssimpConverter *converter, unsigned index) {
    BoughScript *script = converter->script;
    const struct aiMesh *mesh =
        index < converter->scene->mNumMeshes ? converter->meshes[index] : NULL;
    if (!mesh || !mesh->mVertices || !mesh->mNumVertices) return 0;
    if (converter->geometries[index]) return converter->geometries[index];
    uint32_t geometry = converter->geometries[index] =
        bough_script_new(script, "VertexGeometry", mesh->mName.data);
    Shape shape = {script, mesh, geometry, bough_assimp_choose_vertices(converter->hints, mesh)};
    if (!script->failure) fill_geometry(&shape, bough_assimp_is(converter->hints, "dae"));
    bough_assimp_free_vertices(&shape.vertices);
    list_losses(converter->hints, mesh);
    return geometry;
}

static void add_weights(const BoughAssimpHints *hints, const struct aiMesh *mesh, uint32_t part) {
    size_t count = mesh->mNumAnimMeshes;
    float *out = bough_script_array(hints->script, part, "morph_weights", NULL, count, 1);
    for (size_t i = 0; out && i < hints->morphs.count; i++) {
        const BoughAssimpMorph *morph = &hints->morphs.items[i];
        if (morph->weights.count == count && strcmp(morph->geometry, mesh->mName.data) == 0)
            memcpy(out, morph->weights.items, count * sizeof *out);
    }
}

void bough_assimp_deform(BoughAssimpConverter *converter, const struct aiMesh *mesh,
                         uint32_t part) {
    BoughScript *script = converter->script;
    if (mesh->mNumAnimMeshes) add_weights(converter->hints, mesh, part);
    BoughAffine *binds =
        mesh->mNumBones ? bough_assimp_allocate(script, mesh->mNumBones + 1, sizeof *binds) : NULL;
    if (!binds) return;
    uint32_t skin = bough_script_new(script, "Skin", "");
    for (size_t i = 0; i <= mesh->mNumBones; i++) {
        const struct aiBone *bone = i < mesh->mNumBones ? mesh->mBones[i] : NULL;
        const BoughAssimpNode *node =
            bone ? bough_assimp_find_node(converter, bone->mName.data) : NULL;
        if (bone && !node)
            bough_script_warn(script, "there is no node for the bone '%s'", bone->mName.data);
        binds[i] = bough_affine_identity();
        if (node) memcpy(&binds[i], &bone->mOffsetMatrix, sizeof *binds);
        bough_script_link(script, skin, "bones", node ? node->object : part);
    }
    bough_script_array(script, skin, "inverse_binds", binds, mesh->mNumBones + 1, 12);
    bough_script_link(script, part, "skin", skin);
    bough_free(binds);
}
