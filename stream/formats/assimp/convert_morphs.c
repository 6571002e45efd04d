// Collada's morphs, which Assimp is not shown. Their targets come as meshes under a node of their
// own, and are given here to copies of the meshes that they change.
#include "convert_internal.h"

#include <string.h>

// A geometry is a mesh for each of its materials, and so is each of its targets.
static size_t rank_of(const struct aiScene *scene, size_t index) {
    size_t rank = 0;
    for (size_t i = 0; i < index; i++)
        rank += strcmp(scene->mMeshes[i]->mName.data, scene->mMeshes[index]->mName.data) == 0;
    return rank;
}

// One block: the mesh, its list of targets, and the targets.
static struct aiMesh *morphing_copy(BoughScript *script, const struct aiScene *scene, size_t index,
                                    const struct aiNode *shelf, const BoughAssimpMorph *morph) {
    size_t count = morph->weights.count, rank = rank_of(scene, index);
    struct aiMesh *copy = bough_assimp_allocate(
        script, 1, sizeof *copy + count * (sizeof(void *) + sizeof(struct aiAnimMesh)));
    if (!copy) return NULL;
    *copy = *scene->mMeshes[index];
    copy->mMethod = morph->is_relative ? aiMorphingMethod_MORPH_RELATIVE : 0;
    copy->mNumAnimMeshes = (unsigned)count;
    copy->mAnimMeshes = (void *)(copy + 1);
    struct aiAnimMesh *targets = (void *)(copy->mAnimMeshes + count);
    for (size_t i = 0; i < count; i++) {
        copy->mAnimMeshes[i] = &targets[i];
        const struct aiNode *node =
            morph->first + i < shelf->mNumChildren ? shelf->mChildren[morph->first + i] : NULL;
        unsigned place = node && node->mNumMeshes ? node->mMeshes[rank % node->mNumMeshes] : ~0U;
        if (place >= scene->mNumMeshes) continue;
        targets[i].mVertices = scene->mMeshes[place]->mVertices;
        targets[i].mNormals = scene->mMeshes[place]->mNormals;
        targets[i].mNumVertices = scene->mMeshes[place]->mNumVertices;
    }
    return copy;
}

struct aiMesh **bough_assimp_with_morphs(const BoughAssimpHints *hints,
                                         const struct aiScene *scene) {
    const struct aiNode *root = scene->mRootNode, *shelf = NULL;
    for (size_t i = 0; root && i < root->mNumChildren; i++)
        if (strcmp(root->mChildren[i]->mName.data, BOUGH_ASSIMP_SHELF) == 0)
            shelf = root->mChildren[i];
    struct aiMesh **meshes =
        bough_assimp_allocate(hints->script, scene->mNumMeshes, sizeof(void *));
    for (size_t i = 0; meshes && i < scene->mNumMeshes; i++) {
        for (size_t k = 0; shelf && !meshes[i] && k < hints->morphs.count; k++)
            if (strcmp(hints->morphs.items[k].geometry, scene->mMeshes[i]->mName.data) == 0)
                meshes[i] = morphing_copy(hints->script, scene, i, shelf, &hints->morphs.items[k]);
        if (!meshes[i]) meshes[i] = scene->mMeshes[i];
    }
    return meshes;
}

void bough_assimp_free_morphs(struct aiMesh **meshes, const struct aiScene *scene) {
    for (size_t i = 0; meshes && i < scene->mNumMeshes; i++)
        if (meshes[i] != scene->mMeshes[i]) bough_free(meshes[i]);
    bough_free(meshes);
}
