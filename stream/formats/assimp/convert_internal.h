// From Assimp's scene to a script. Object 0 is the Scene, so 0 also stands for none.
#pragma once

#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "script_internal.h"

#include <assimp/scene.h>

typedef struct BoughAssimpNode {
    const struct aiNode *source;
    uint32_t object;
    uint32_t first_part; // its meshes are numbered on from this, and may be the node itself
} BoughAssimpNode;

typedef struct BoughAssimpLook {
    uint32_t states[8];
    size_t count;
} BoughAssimpLook;

typedef struct BoughAssimpConverter {
    BoughScript *script;
    const struct aiScene *scene;
    BOUGH_VECTOR(BoughAssimpNode) nodes; // in order of name, once all are made
    BoughDictionary textures;            // a name to its object
    BoughAssimpLook *looks;              // for each material
    uint32_t *geometries;                // for each mesh
} BoughAssimpConverter;

void bough_assimp_convert(const struct aiScene *scene, BoughScript *script);

// Zeroed memory to free; NULL is noted as the script's failure.
void *bough_assimp_allocate(BoughScript *script, size_t count, size_t size);
// The first node with this name, or NULL.
const BoughAssimpNode *bough_assimp_find_node(const BoughAssimpConverter *converter,
                                              const char *name);
const BoughAssimpLook *bough_assimp_look(BoughAssimpConverter *converter, unsigned index);
uint32_t bough_assimp_geometry(BoughAssimpConverter *converter, unsigned index);
// Gives the Mesh `part` its skin and morph weights.
void bough_assimp_deform(BoughAssimpConverter *converter, const struct aiMesh *mesh, uint32_t part);
void bough_assimp_convert_animations(BoughAssimpConverter *converter);
