// Quake III's levels.
#pragma once

#include "shader_internal.h"

// The file's tables, in order.
enum {
    QUAKE_ENTITIES,
    QUAKE_SHADERS,
    QUAKE_PLANES,
    QUAKE_NODES,
    QUAKE_LEAVES,
    QUAKE_LEAF_FACES,
    QUAKE_LEAF_BRUSHES,
    QUAKE_MODELS,
    QUAKE_BRUSHES,
    QUAKE_BRUSH_SIDES,
    QUAKE_VERTICES,
    QUAKE_INDICES,
    QUAKE_FOGS,
    QUAKE_FACES,
    QUAKE_LIGHT_MAPS,
    QUAKE_LIGHT_GRID,
    QUAKE_VISIBILITY,
    QUAKE_LUMPS
};

enum {
    QUAKE_LIGHT_MAP_SIDE = 128,
    QUAKE_USUAL_LAYER = 1, // of collision
    QUAKE_DRAWN_LAYER = 2,
    QUAKE_SOLID_LAYER = 4,
};

typedef enum QuakeFaceKind {
    QUAKE_POLYGON = 1,
    QUAKE_PATCH,
    QUAKE_TRIANGLES,
    QUAKE_FLARE,
} QuakeFaceKind;

// Records of a table, all within it.
typedef struct QuakeRange {
    size_t first, count;
} QuakeRange;

// Its numbers have been checked.
typedef struct QuakeFace {
    uint32_t shader;
    QuakeFaceKind kind;
    QuakeRange vertices, indices;
    QuakeLighting lighting;
    uint32_t light_map;
    size_t columns, rows; // of a patch's control points
} QuakeFace;

typedef struct QuakeVertex {
    BoughVec3 position, normal;
    BoughVec2 uv, light_uv;
    BoughVec4 color;
} QuakeVertex;

// Triangles that are being gathered. The front is counter-clockwise.
typedef struct QuakeSoup {
    BOUGH_VECTOR(QuakeVertex) vertices;
    BOUGH_VECTOR(uint32_t) indices;
} QuakeSoup;

typedef struct QuakeLevel {
    QuakeImport *import;
    QuakeTable lumps[QUAKE_LUMPS];
    QuakeFace *faces;
    QuakeShader **shaders;    // for each of the file's, found on first use
    BoughTexture *light_maps; // all in one, in rows of `atlas_columns`; or NULL
    size_t atlas_columns, atlas_rows;
    const QuakeShader *sky;
    QuakeSoup soup; // working space
} QuakeLevel;

// level.c

// The range whose first and count are stored at `at`. Fails, and is empty, if the lump lacks them.
QuakeRange bough_quake_range(const QuakeLevel *level, const uint8_t *at, size_t lump,
                             const char *holder, size_t place);

// level_light.c

void bough_quake_read_light_maps(QuakeLevel *level);
// A stored colour as the game shows it.
void bough_quake_brighten(const uint8_t stored[3], uint8_t shown[3]);

// level_faces.c

void bough_quake_read_faces(QuakeLevel *level);
// Room for so many more in the level's soup.
bool bough_quake_reserve_soup(QuakeLevel *level, size_t vertices, size_t indices);
void bough_quake_add_face(QuakeLevel *level, const QuakeFace *face);
// A geometry with the soup's positions and indices.
void *bough_quake_soup_geometry(const QuakeLevel *level);

// level_meshes.c. Both draw faces, given by their numbers.
void bough_quake_add_meshes(QuakeLevel *level, BoughNode *parent, const uint32_t *faces,
                            size_t count);
void bough_quake_add_all_meshes(QuakeLevel *level, BoughNode *parent, QuakeRange faces);

// level_visibility.c. The same, under a VisibilityGroup where the file has what that needs.
void bough_quake_add_world(QuakeLevel *level, BoughNode *parent, QuakeRange faces);

// level_solids.c. Adds a hidden mesh of what stops a player.
bool bough_quake_stops_player(const QuakeLevel *level, size_t shader);
void bough_quake_add_solids(QuakeLevel *level, BoughNode *parent, QuakeRange brushes,
                            QuakeRange faces);

// level_entities.c. Adds a node for each, with the models that they name.
void bough_quake_read_entities(QuakeLevel *level);
