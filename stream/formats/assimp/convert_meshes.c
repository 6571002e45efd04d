// Geometry, skins and morph targets.
#include "convert_internal.h"

#include "../../../object/text/string_internal.h"
#include "../../../scene/math.h"

#include <string.h>

// Assimp has sorted the faces so that a mesh has one kind.
static void add_indices(BoughScript *script, uint32_t geometry, const struct aiMesh *mesh) {
    size_t corners = mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE ? 3
                     : mesh->mPrimitiveTypes & aiPrimitiveType_LINE   ? 2
                                                                      : 1;
    size_t count = 0;
    for (size_t i = 0; mesh->mFaces && i < mesh->mNumFaces; i++)
        count += mesh->mFaces[i].mNumIndices == corners;
    if (corners < 3 || !count)
        bough_script_text(script, geometry, "primitive",
                          corners == 2 && count ? "lines" : "points");
    uint32_t *out = bough_script_array(script, geometry, "indices", NULL, count * corners, 1);
    for (size_t i = 0; out && count && i < mesh->mNumFaces; i++)
        if (mesh->mFaces[i].mNumIndices == corners)
            out = bough_put_bytes(out, mesh->mFaces[i].mIndices, corners * sizeof *out);
}

static void add_uvs(BoughScript *script, uint32_t geometry, const char *field,
                    const struct aiVector3D *given, size_t count) {
    BoughVec2 *uvs = given ? bough_script_array(script, geometry, field, NULL, count, 2) : NULL;
    for (size_t i = 0; uvs && i < count; i++) uvs[i] = (BoughVec2){given[i].x, 1 - given[i].y};
}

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
static void add_influences(BoughScript *script, uint32_t geometry, const struct aiMesh *mesh) {
    size_t count = mesh->mNumVertices, width = 1;
    uint32_t *used = bough_assimp_allocate(script, count, sizeof *used);
    if (!used) return;
    gather_influences(mesh, used, 0, NULL, NULL);
    for (size_t i = 0; i < count; i++)
        if (used[i] > width) width = used[i];
    uint32_t *joints = bough_assimp_allocate(script, count * width, sizeof *joints);
    float *weights = bough_assimp_allocate(script, count * width, sizeof *weights);
    if (joints && weights) {
        gather_influences(mesh, used, width, joints, weights);
        for (size_t i = 0; i < count; i++) {
            float *row = weights + i * width, sum = 0;
            for (size_t k = 0; k < used[i]; k++) sum += row[k];
            for (size_t k = 0; k < used[i]; k++) row[k] /= sum;
            if (used[i]) continue;
            joints[i * width] = mesh->mNumBones;
            *row = 1;
        }
        bough_script_array(script, geometry, "joints", joints, count, width);
        bough_script_array(script, geometry, "weights", weights, count, width);
    }
    bough_free(used);
    bough_free(joints);
    bough_free(weights);
}

// Assimp gives each target whole, and Bough takes offsets.
static void add_offsets(BoughScript *script, uint32_t geometry, const struct aiMesh *mesh,
                        bool normals) {
    const struct aiVector3D *base = normals ? mesh->mNormals : mesh->mVertices;
    size_t count = mesh->mNumVertices;
    BoughVec3 *out =
        base ? bough_script_array(script, geometry, normals ? "morph_normals" : "morph_positions",
                                  NULL, mesh->mNumAnimMeshes * count, 3)
             : NULL;
    for (size_t target = 0; out && target < mesh->mNumAnimMeshes; target++, out += count) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[target];
        const struct aiVector3D *moved = normals ? shape->mNormals : shape->mVertices;
        for (size_t i = 0; moved && shape->mNumVertices == count && i < count; i++)
            out[i] =
                bough_vec3(moved[i].x - base[i].x, moved[i].y - base[i].y, moved[i].z - base[i].z);
    }
}

uint32_t bough_assimp_geometry(BoughAssimpConverter *converter, unsigned index) {
    BoughScript *script = converter->script;
    const struct aiMesh *mesh =
        index < converter->scene->mNumMeshes ? converter->scene->mMeshes[index] : NULL;
    if (!mesh || !mesh->mVertices || !mesh->mNumVertices) return 0;
    if (converter->geometries[index]) return converter->geometries[index];
    uint32_t geometry = converter->geometries[index] =
        bough_script_new(script, "VertexGeometry", mesh->mName.data);
    size_t count = mesh->mNumVertices;
    bough_script_array(script, geometry, "positions", mesh->mVertices, count, 3);
    if (mesh->mNormals) bough_script_array(script, geometry, "normals", mesh->mNormals, count, 3);
    if (mesh->mColors[0])
        bough_script_array(script, geometry, "colors", mesh->mColors[0], count, 4);
    add_uvs(script, geometry, "uv0", mesh->mTextureCoords[0], count);
    add_uvs(script, geometry, "uv1", mesh->mTextureCoords[1], count);
    add_indices(script, geometry, mesh);
    if (mesh->mNumBones) add_influences(script, geometry, mesh);
    if (mesh->mNumAnimMeshes) {
        add_offsets(script, geometry, mesh, false);
        add_offsets(script, geometry, mesh, true);
    }
    return geometry;
}

void bough_assimp_deform(BoughAssimpConverter *converter, const struct aiMesh *mesh,
                         uint32_t part) {
    BoughScript *script = converter->script;
    if (mesh->mNumAnimMeshes)
        bough_script_array(script, part, "morph_weights", NULL, mesh->mNumAnimMeshes, 1);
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
