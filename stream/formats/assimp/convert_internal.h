// From Assimp's scene to a script. Object 0 is the Scene, so 0 also stands for none.
#pragma once

#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../scene/math.h"
#include "hints_internal.h"

#include <assimp/scene.h>

enum {
    BOUGH_ASSIMP_UV_SETS = 3
};

typedef struct BoughAssimpNode {
    const struct aiNode *source;
    uint32_t object;
    uint32_t first_part; // its meshes are numbered on from this, and may be the node itself
} BoughAssimpNode;

typedef struct BoughAssimpLook {
    uint32_t states[12];
    size_t count;
    bool has_no_color; // of the file's own
} BoughAssimpLook;

typedef struct BoughAssimpConverter {
    BoughScript *script;
    const struct aiScene *scene;
    BoughAssimpHints *hints;
    struct aiMesh **meshes;              // in place of the scene's
    uint32_t painted;                    // the state by which vertices give the whole colour, or 0
    BOUGH_VECTOR(BoughAssimpNode) nodes; // in order of name, once all are made
    BoughDictionary textures;            // a name to its object
    BoughAssimpLook *looks;              // for each material
    uint32_t *geometries;                // for each mesh
} BoughAssimpConverter;

void bough_assimp_convert(const struct aiScene *scene, BoughAssimpHints *hints);

// The vertices that differ in anything, with a face's normal in place of one that is unsound.
typedef struct BoughAssimpVertices {
    size_t count, index_count, corners; // of a face
    uint32_t *sources;                  // for each, its place among Assimp's
    uint32_t *indices;
    BoughVec3 *normals; // NULL if none is sound
    size_t influences;  // in a row of these two, which have one for each of Assimp's vertices
    uint32_t *joints;
    float *weights;
} BoughAssimpVertices;

// To be freed, after the script's failure too.
BoughAssimpVertices bough_assimp_choose_vertices(BoughAssimpHints *hints,
                                                 const struct aiMesh *mesh);
void bough_assimp_free_vertices(BoughAssimpVertices *vertices);
// The scene's meshes, or copies of them that have Collada's morph targets. NULL is a failure.
struct aiMesh **bough_assimp_with_morphs(const BoughAssimpHints *hints,
                                         const struct aiScene *scene);
void bough_assimp_free_morphs(struct aiMesh **meshes, const struct aiScene *scene);
// The first node with this name, or NULL.
const BoughAssimpNode *bough_assimp_find_node(const BoughAssimpConverter *converter,
                                              const char *name);
const BoughAssimpLook *bough_assimp_look(BoughAssimpConverter *converter, unsigned index);
uint32_t bough_assimp_geometry(BoughAssimpConverter *converter, unsigned index);
// Gives the Mesh `part` its skin and morph weights.
void bough_assimp_deform(BoughAssimpConverter *converter, const struct aiMesh *mesh, uint32_t part);
void bough_assimp_convert_devices(const BoughAssimpConverter *converter);
void bough_assimp_convert_animations(BoughAssimpConverter *converter);
