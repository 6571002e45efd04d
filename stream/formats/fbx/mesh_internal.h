// Meshes. FBX has points, and polygons whose corners each name one; a vertex of Bough's is a
// point together with a corner's normal, colour and texture coordinates.
#pragma once

#include "import_internal.h"

enum {
    FBX_UV_SETS = 3
};

typedef enum FbxSlot {
    FBX_SLOT_BASE,
    FBX_SLOT_OPACITY,
    FBX_SLOT_GLOW,
    FBX_SLOT_GLOSS,
    FBX_SLOT_DARK,
    FBX_SLOT_COUNT,
} FbxSlot;

typedef struct FbxPolygons {
    FbxImport *import;
    FbxObject *object;
    const double *points;
    size_t point_count, corner_count, count;
    uint32_t *corners; // the point of each
    uint32_t *starts;  // each polygon's first corner, and one past the last
} FbxPolygons;

// A layer element: values for the points, the corners, the polygons, or the whole mesh.
typedef struct FbxElement {
    enum {
        FBX_ABSENT,
        FBX_BY_CORNER,
        FBX_BY_POINT,
        FBX_BY_POLYGON,
        FBX_BY_EDGE,
        FBX_BY_MESH,
    } mapping;
    FbxNumbers values, indices;
    size_t width;
} FbxElement;

// polygons.c

bool fbx_read_polygons(FbxImport *import, FbxObject *object, FbxPolygons *polygons);
// `indices` names the array of indices, and is NULL if the values are indices themselves.
FbxElement fbx_read_element(const FbxPolygons *polygons, const FbxRecord *record,
                            const char *values, const char *indices, size_t width);
// NULL if the file gives nothing there.
const double *fbx_element_at(const FbxPolygons *polygons, const FbxElement *element, size_t polygon,
                             size_t corner);
FbxVector fbx_corner_point(const FbxPolygons *polygons, size_t corner);
// Its length is twice the area.
FbxVector fbx_polygon_normal(const FbxPolygons *polygons, size_t polygon);

// normals.c

// One for each corner, to be freed. Those that the file lacks are worked out.
BoughVec3 *fbx_corner_normals(const FbxPolygons *polygons);

// triangulate.c

// Writes three corners, counted from the polygon's first, for each of its size less 2 triangles.
void fbx_triangulate(const FbxPolygons *polygons, size_t polygon, uint32_t *out);

// One of a blend channel's shapes. It is whole when the channel is at `peak`, and falls to nothing
// at its neighbours'. All are percentages.
typedef struct FbxTarget {
    const FbxObject *channel;
    const char *property;
    double rest;
    double peak;
    double knots[2][2]; // the two nearest peaks below, and above, 0 among them; NaN for none
    FbxNumbers points, offsets, normals, shares;
} FbxTarget;

// The polygons of one material.
typedef struct FbxPart {
    void *geometry;
    int32_t material;                 // among the model's
    int32_t textures[FBX_SLOT_COUNT]; // likewise, before version 7; or -1
    bool morphs;
} FbxPart;

typedef struct FbxInfluence {
    uint32_t joint;
    float weight;
} FbxInfluence;

typedef struct FbxMesh {
    FbxPart *parts;
    size_t part_count;
    const char *uv_names[FBX_UV_SETS];

    FbxTarget *targets;
    size_t target_count;
    const FbxLink **bones; // from a model to its cluster
    size_t bone_count;
    FbxInfluence *influences;
    size_t *first_influence; // for each point, and one past the last
    bool has_loose_points;   // which go with one more joint, the model itself
} FbxMesh;

// A part's vertices, and the way from points to them.
typedef struct FbxVertices {
    const uint32_t *points;
    size_t count;
    const uint32_t *latest; // for each point, its last vertex plus 1, or 0
    const uint32_t *before; // for each vertex, likewise the one before it at that point
} FbxVertices;

// mesh.c

// Made once for each object. NULL on failure.
const FbxMesh *fbx_mesh_of(FbxImport *import, FbxObject *object);

// skins.c and shapes.c

void fbx_read_skin(const FbxPolygons *polygons, FbxMesh *mesh);
void fbx_add_influences(FbxImport *import, FbxMesh *mesh, const FbxPart *part,
                        const FbxVertices *vertices);
// NULL if the mesh has no bones.
void *fbx_make_skin(FbxImport *import, const FbxModel *model, const FbxMesh *mesh);
void fbx_read_shapes(const FbxPolygons *polygons, FbxMesh *mesh);
void fbx_add_morphs(const FbxPolygons *polygons, const FbxMesh *mesh, FbxPart *part,
                    const FbxVertices *vertices);
void fbx_bind_morph_weights(FbxImport *import, const FbxMesh *mesh, BoughNode *node);

// materials.c and textures.c

typedef struct FbxMaps {
    FbxObject *textures[FBX_SLOT_COUNT];
} FbxMaps;

// Gives the node the states of this material and these textures. Each may be NULL.
void fbx_dress(FbxImport *import, BoughNode *node, const FbxMesh *mesh, FbxObject *material,
               FbxMaps maps);
// The texture with an image that stands for this one, which may be layered or a shader; or NULL.
FbxObject *fbx_plain_texture(FbxImport *import, FbxObject *texture);
BoughTexture *fbx_image_of(FbxImport *import, FbxObject *texture);
// `base`, which may be NULL for white, with the alpha that `mask` gives. NULL if either is missing.
BoughTexture *fbx_masked_image(FbxImport *import, BoughTexture *base, BoughTexture *mask);
void *fbx_texture_state(FbxImport *import, const FbxObject *texture, BoughTexture *image,
                        const char *stage, uint32_t uv_set);
