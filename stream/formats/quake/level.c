#include "level_internal.h"

enum {
    QUAKE_II = 38,
    QUAKE_III = 46,
    QUAKE_LIVE = 47,
    LUMPS_AT = 8,
};

static const struct {
    size_t stride;
    const char *name;
} LUMPS[QUAKE_LUMPS] = {{1, "entities"},
                        {72, "shaders"},
                        {16, "planes"},
                        {36, "nodes"},
                        {48, "leaves"},
                        {4, "faces of leaves"},
                        {4, "brushes of leaves"},
                        {40, "models"},
                        {12, "brushes"},
                        {8, "sides of brushes"},
                        {44, "vertices"},
                        {4, "indices"},
                        {72, "fogs"},
                        {104, "faces"},
                        {(size_t)3 * QUAKE_LIGHT_MAP_SIDE * QUAKE_LIGHT_MAP_SIDE, "light maps"},
                        {8, "light grid"},
                        {1, "visibility"}};

QuakeRange bough_quake_range(const QuakeLevel *level, const uint8_t *at, size_t lump,
                             const char *holder, size_t place) {
    size_t first = bough_le32(at), count = bough_le32(at + 4), all = level->lumps[lump].count;
    if (count && (first > all || count > all - first))
        bough_quake_fail(level->import, BOUGH_ERROR_INVALID,
                         "%s %zu has %zu %s from %zu, but there are %zu", holder, place, count,
                         LUMPS[lump].name, first, all);
    return count && !level->import->failed ? (QuakeRange){first, count} : (QuakeRange){0};
}

// Many games name their levels .bsp.
static const char *other_game(QuakeSpan file) {
    if (file.size < LUMPS_AT) return NULL;
    if (quake_starts_with(file.bytes, file.size, "IBSP"))
        return bough_le32(file.bytes + 4) == QUAKE_II ? "Quake II" : NULL;
    if (quake_starts_with(file.bytes, file.size, "VBSP")) return "the Source engine";
    if (quake_starts_with(file.bytes, file.size, "RBSP")) return "Raven's games";
    if (bough_le32(file.bytes) == 29 || quake_starts_with(file.bytes, file.size, "BSP2"))
        return "Quake";
    return bough_le32(file.bytes) == 30 ? "Half-Life" : NULL;
}

static void read_level(QuakeImport *import, QuakeSpan file) {
    if (other_game(file))
        bough_quake_fail(import, BOUGH_ERROR_UNSUPPORTED,
                         "this is a level of %s; Bough reads those of Quake III", other_game(file));
    if (!bough_quake_header(import, file, LUMPS_AT + 8 * QUAKE_LUMPS, "IBSP", QUAKE_III,
                            QUAKE_LIVE))
        return;
    QuakeLevel level = {.import = import};
    for (size_t i = 0; i < QUAKE_LUMPS; i++) {
        const uint8_t *lump = file.bytes + LUMPS_AT + 8 * i;
        uint32_t size = bough_le32(lump + 4);
        if (size % LUMPS[i].stride)
            bough_quake_fail(import, BOUGH_ERROR_INVALID,
                             "its %s have %u bytes, which is no multiple of %zu", LUMPS[i].name,
                             size, LUMPS[i].stride);
        level.lumps[i] = bough_quake_table(import, file, bough_le32(lump), size / LUMPS[i].stride,
                                           LUMPS[i].stride, LUMPS[i].name);
    }
    if (!level.lumps[QUAKE_MODELS].count)
        bough_quake_fail(import, BOUGH_ERROR_INVALID, "the level has no model of its world");
    level.shaders =
        bough_quake_scratch(import, level.lumps[QUAKE_SHADERS].count, sizeof(QuakeShader *));
    bough_quake_set_number(import, import->scene->root, "bough:collision_layers",
                           QUAKE_DRAWN_LAYER);
    bough_quake_read_light_maps(&level);
    bough_quake_read_faces(&level);
    bough_quake_read_entities(&level);
    if (level.sky) bough_quake_add_sky(import, import->scene->root, level.sky);
    bough_quake_drop(import, "points of the light grid", level.lumps[QUAKE_LIGHT_GRID].count);
    bough_free(level.soup.vertices.items);
    bough_free(level.soup.indices.items);
}

static bool recognise(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    return quake_starts_with(bytes, size, "IBSP");
}

static void *read_file(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    return bough_quake_read(context, bytes, size, read_level);
}

BOUGH_DEFINE_FORMAT(bsp, .suffixes = BOUGH_SUFFIXES("bsp"), .recognise = recognise,
                    .read = read_file);
