// Choosing a mesh's vertices. Assimp gives most corners one each, and its own joining looks only at
// some of their attributes.
#include "convert_internal.h"

#include "../../../object/text/string_internal.h"

#include <math.h>

typedef struct Joiner {
    BoughScript *script;
    const struct aiMesh *mesh;
    BoughAssimpVertices *vertices;
    bool normals_are_faces;
    BoughDictionary seen; // from a hash of all but the normal, and the normal, to a vertex
    struct Key {
        uint64_t hash;
        BoughVec3 normal;
        uint32_t unused;
    } * keys;
    uint8_t *rows; // room for two
} Joiner;

static bool counts(const struct aiMesh *mesh, const struct aiVertexWeight *weight) {
    return weight->mVertexId < mesh->mNumVertices && weight->mWeight > 0;
}

// Stores the influences in rows of `width`, unless that is 0, and counts each vertex's in `used`.
static void gather_influences(const struct aiMesh *mesh, uint32_t *used, size_t width,
                              uint32_t *joints, float *weights) {
    memset(used, 0, mesh->mNumVertices * sizeof *used);
    for (uint32_t joint = 0; joint < mesh->mNumBones; joint++) {
        const struct aiBone *bone = mesh->mBones[joint];
        for (size_t i = 0; i < bone->mNumWeights; i++) {
            const struct aiVertexWeight *weight = &bone->mWeights[i];
            if (!counts(mesh, weight)) continue;
            size_t at = weight->mVertexId * width + used[weight->mVertexId]++;
            if (!width) continue;
            joints[at] = joint;
            weights[at] = weight->mWeight;
        }
    }
}

// A vertex that no bone moves goes with one more, which is the mesh itself.
static void find_influences(BoughScript *script, const struct aiMesh *mesh,
                            BoughAssimpVertices *vertices) {
    size_t count = mesh->mNumVertices, width = 1;
    uint32_t *used = bough_assimp_allocate(script, count, sizeof *used);
    if (!used) return;
    gather_influences(mesh, used, 0, NULL, NULL);
    for (size_t i = 0; i < count; i++)
        if (used[i] > width) width = used[i];
    uint32_t *joints = vertices->joints = bough_assimp_allocate(script, count * width, 4);
    float *weights = vertices->weights = bough_assimp_allocate(script, count * width, 4);
    vertices->influences = width;
    if (joints && weights) gather_influences(mesh, used, width, joints, weights);
    for (size_t i = 0; joints && weights && i < count; i++) {
        float *row = weights + i * width, sum = 0;
        for (size_t k = 0; k < used[i]; k++) sum += row[k];
        for (size_t k = 0; k < used[i]; k++) row[k] /= sum;
        if (used[i]) continue;
        joints[i * width] = mesh->mNumBones;
        *row = 1;
    }
    bough_free(used);
}

static uint8_t *put_row(uint8_t *out, const void *rows, size_t vertex, size_t size) {
    return rows ? bough_put_bytes(out, (const uint8_t *)rows + vertex * size, size) : out;
}

// Writes all that tells the vertex from others, but for its normal, and returns the size.
static size_t describe(const Joiner *joiner, size_t vertex, uint8_t *start) {
    const struct aiMesh *mesh = joiner->mesh;
    const BoughAssimpVertices *vertices = joiner->vertices;
    uint8_t *out = put_row(start, mesh->mVertices, vertex, sizeof(BoughVec3));
    out = put_row(out, mesh->mColors[0], vertex, sizeof(BoughVec4));
    for (size_t i = 0; i < BOUGH_ASSIMP_UV_SETS; i++)
        out = put_row(out, mesh->mTextureCoords[i], vertex, sizeof(BoughVec3));
    out = put_row(out, vertices->joints, vertex, 4 * vertices->influences);
    out = put_row(out, vertices->weights, vertex, 4 * vertices->influences);
    for (size_t i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        if (shape->mNumVertices != mesh->mNumVertices) continue;
        out = put_row(out, shape->mVertices, vertex, sizeof(BoughVec3));
        out = put_row(out, shape->mNormals, vertex, sizeof(BoughVec3));
    }
    return (size_t)(out - start);
}

static uint32_t add_vertex(Joiner *joiner, uint32_t source, BoughVec3 normal) {
    BoughAssimpVertices *vertices = joiner->vertices;
    size_t size = describe(joiner, source, joiner->rows);
    struct Key *key = &joiner->keys[vertices->count];
    *key = (struct Key){bough_hash_bytes(joiner->rows, size), .normal = normal};
    BoughDictionaryEntry *entry = bough_dictionary_entry(&joiner->seen, key, sizeof *key);
    if (!bough_assimp_have_memory(joiner->script, entry)) return 0;
    if (entry->key != key) {
        describe(joiner, vertices->sources[entry->number], joiner->rows + size);
        if (memcmp(joiner->rows, joiner->rows + size, size) == 0) return (uint32_t)entry->number;
    }
    entry->number = vertices->count;
    vertices->sources[vertices->count] = source;
    if (vertices->normals) vertices->normals[vertices->count] = normal;
    return (uint32_t)vertices->count++;
}

static BoughVec3 vector_of(struct aiVector3D given) {
    return bough_vec3(given.x, given.y, given.z);
}

static bool is_direction(BoughVec3 normal) {
    float square = bough_vec3_dot(normal, normal);
    return square > 1e-12F && isfinite(square);
}

static BoughVec3 face_normal(const struct aiMesh *mesh, const struct aiFace *face) {
    if (face->mNumIndices < 3) return bough_vec3(0, 0, 1);
    BoughVec3 a = vector_of(mesh->mVertices[face->mIndices[0]]);
    BoughVec3 normal = bough_vec3_normalize(
        bough_vec3_cross(bough_vec3_sub(vector_of(mesh->mVertices[face->mIndices[1]]), a),
                         bough_vec3_sub(vector_of(mesh->mVertices[face->mIndices[2]]), a)));
    return is_direction(normal) ? normal : bough_vec3(0, 0, 1);
}

static BoughVec3 normal_at(const Joiner *joiner, const struct aiFace *face, uint32_t source) {
    if (!joiner->vertices->normals) return bough_vec3(0, 0, 0);
    BoughVec3 normal = vector_of(joiner->mesh->mNormals[source]);
    if (!face) return is_direction(normal) ? normal : bough_vec3(0, 0, 1);
    bool is_sound =
        is_direction(normal) &&
        (!joiner->normals_are_faces ||
         bough_vec3_dot(bough_vec3_normalize(normal), face_normal(joiner->mesh, face)) > 0.5F);
    return is_sound ? normal : face_normal(joiner->mesh, face);
}

// A face that runs against all its normals would be dark from both sides, so it is turned over.
static void add_face(Joiner *joiner, const struct aiFace *face) {
    BoughAssimpVertices *vertices = joiner->vertices;
    uint32_t *out = vertices->indices + vertices->index_count;
    bool runs_against = vertices->normals && face->mNumIndices == 3;
    BoughVec3 own = runs_against ? face_normal(joiner->mesh, face) : bough_vec3(0, 0, 0);
    for (size_t i = 0; i < face->mNumIndices; i++) {
        BoughVec3 normal = normal_at(joiner, face, face->mIndices[i]);
        runs_against &= bough_vec3_dot(normal, own) < 0;
        out[i] = add_vertex(joiner, face->mIndices[i], normal);
    }
    vertices->index_count += face->mNumIndices;
    if (runs_against) memcpy(out + 1, (uint32_t[]){out[2], out[1]}, 2 * sizeof *out);
}

static bool is_drawn(const struct aiMesh *mesh, const struct aiFace *face, size_t corners) {
    for (size_t i = 0; i < face->mNumIndices; i++)
        if (face->mIndices[i] >= mesh->mNumVertices) return false;
    return face->mNumIndices == corners;
}

static bool has_normals(const struct aiMesh *mesh) {
    for (size_t i = 0; mesh->mNormals && i < mesh->mNumVertices; i++)
        if (is_direction(vector_of(mesh->mNormals[i]))) return true;
    return false;
}

// Assimp has sorted the faces so that a mesh has one kind.
BoughAssimpVertices bough_assimp_choose_vertices(BoughAssimpHints *hints,
                                                 const struct aiMesh *mesh) {
    BoughScript *script = hints->script;
    BoughAssimpVertices vertices = {.corners = mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE ? 3
                                               : mesh->mPrimitiveTypes & aiPrimitiveType_LINE   ? 2
                                                                                              : 1};
    size_t faces = mesh->mFaces ? mesh->mNumFaces : 0, corners = 0;
    for (size_t i = 0; i < faces; i++)
        if (is_drawn(mesh, &mesh->mFaces[i], vertices.corners))
            corners += vertices.corners;
        else
            bough_assimp_lose(hints, "faces whose corners are unsound", mesh->mName.data);
    if (!corners) vertices.corners = 1;
    size_t most = corners ? corners : mesh->mNumVertices;
    if (mesh->mNumBones) find_influences(script, mesh, &vertices);
    Joiner joiner = {script, mesh, &vertices, .normals_are_faces = bough_assimp_is(hints, "stl")};
    joiner.keys = bough_assimp_allocate(script, most, sizeof *joiner.keys);
    joiner.rows = bough_assimp_allocate(
        script,
        4 + 3 * (1 + BOUGH_ASSIMP_UV_SETS + 2 * (size_t)mesh->mNumAnimMeshes) +
            2 * vertices.influences,
        2 * sizeof(float));
    vertices.sources = bough_assimp_allocate(script, most, sizeof *vertices.sources);
    vertices.indices = bough_assimp_allocate(script, corners, sizeof *vertices.indices);
    if (has_normals(mesh))
        vertices.normals = bough_assimp_allocate(script, most, sizeof(BoughVec3));
    for (size_t i = 0; i < faces && corners && !script->failure; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        if (is_drawn(mesh, face, vertices.corners)) add_face(&joiner, face);
    }
    for (uint32_t i = 0; !corners && i < mesh->mNumVertices && !script->failure; i++)
        add_vertex(&joiner, i, normal_at(&joiner, NULL, i));
    bough_free(joiner.seen.entries);
    bough_free(joiner.keys);
    bough_free(joiner.rows);
    return vertices;
}

void bough_assimp_free_vertices(BoughAssimpVertices *vertices) {
    void *blocks[] = {vertices->sources, vertices->indices, vertices->normals, vertices->joints,
                      vertices->weights};
    for (size_t i = 0; i < BOUGH_COUNT_OF(blocks); i++) bough_free(blocks[i]);
}
