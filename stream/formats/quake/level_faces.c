// Faces as triangles. A patch is a grid of quadratic Bézier pieces, which share their edges.
#include "level_internal.h"

enum {
    CURVE_STEPS = 6, // for a piece that bends; the same for all, so that neighbours meet
    NO_LIGHT_MAP = -1,
    WHITE_LIGHT_MAP = -2,
    NUMBERS = sizeof(QuakeVertex) / sizeof(float),
};

static const float STRAIGHT = 0.1F; // how far off the middle a control point may be

static void check_patch(QuakeImport *import, const QuakeFace *face, size_t index) {
    if (face->columns < 3 || face->rows < 3 || face->columns % 2 == 0 || face->rows % 2 == 0 ||
        (uint64_t)face->columns * face->rows > face->vertices.count)
        bough_quake_fail(import, BOUGH_ERROR_INVALID,
                         "face %zu cannot be a patch of %zu by %zu with %zu vertices", index,
                         face->columns, face->rows, face->vertices.count);
}

static void check_triangles(const QuakeLevel *level, QuakeFace *face, size_t index) {
    face->indices.count -= face->indices.count % 3;
    bough_quake_charge(level->import, face->indices.count, 1);
    for (size_t i = 0; !level->import->failed && i < face->indices.count; i++)
        bough_quake_within(
            level->import,
            bough_le32(quake_row(level->lumps[QUAKE_INDICES], face->indices.first + i)),
            face->vertices.count, "vertex", "face", index);
}

static QuakeFace read_face(const QuakeLevel *level, size_t index) {
    QuakeImport *import = level->import;
    const uint8_t *row = quake_row(level->lumps[QUAKE_FACES], index);
    uint32_t kind = bough_le32(row + 8);
    if (kind == QUAKE_FLARE) return (QuakeFace){.kind = QUAKE_FLARE};
    if (!kind || kind > QUAKE_FLARE) {
        bough_quake_lose(import, "faces of unknown kinds", "worldspawn");
        return (QuakeFace){0};
    }
    QuakeFace face = {.shader = bough_le32(row),
                      .kind = kind,
                      .vertices = bough_quake_range(level, row + 12, QUAKE_VERTICES, "face", index),
                      .light_map = bough_le32(row + 28),
                      .columns = bough_le32(row + 96),
                      .rows = bough_le32(row + 100)};
    bough_quake_within(import, face.shader, level->lumps[QUAKE_SHADERS].count, "shader", "face",
                       index);
    int32_t map = (int32_t)face.light_map;
    face.lighting = face.light_map < level->lumps[QUAKE_LIGHT_MAPS].count ? QUAKE_LIGHT_MAPPED
                    : kind != QUAKE_TRIANGLES && (map == NO_LIGHT_MAP || map == WHITE_LIGHT_MAP)
                        ? QUAKE_UNLIT
                        : QUAKE_VERTEX_LIT;
    if (kind == QUAKE_PATCH) {
        check_patch(import, &face, index);
    } else {
        face.indices = bough_quake_range(level, row + 20, QUAKE_INDICES, "face", index);
        check_triangles(level, &face, index);
    }
    return face;
}

void bough_quake_read_faces(QuakeLevel *level) {
    QuakeImport *import = level->import;
    size_t count = level->lumps[QUAKE_FACES].count, flares = 0;
    level->faces = bough_quake_scratch(import, count, sizeof *level->faces);
    for (size_t i = 0; !import->failed && i < count; i++) {
        level->faces[i] = read_face(level, i);
        flares += level->faces[i].kind == QUAKE_FLARE;
    }
    bough_quake_drop(import, "flares", flares);
}

bool bough_quake_reserve_soup(QuakeLevel *level, size_t vertices, size_t indices) {
    QuakeSoup *soup = &level->soup;
    return bough_quake_charge(level->import, vertices, sizeof(QuakeVertex)) &&
           bough_quake_charge(level->import, indices, sizeof(uint32_t)) &&
           bough_quake_check_memory(
               level->import, BOUGH_RESERVE(soup->vertices, soup->vertices.count + vertices) &&
                                  BOUGH_RESERVE(soup->indices, soup->indices.count + indices));
}

static QuakeVertex vertex_of(const QuakeLevel *level, const QuakeFace *face, size_t index) {
    const uint8_t *row = quake_row(level->lumps[QUAKE_VERTICES], face->vertices.first + index);
    uint8_t color[3];
    bough_quake_brighten(row + 40, color);
    QuakeVertex vertex = {bough_quake_point(level->import, row, "a vertex"),
                          quake_vec3(row + 28),
                          {quake_float(row + 12), quake_float(row + 16)},
                          {quake_float(row + 20), quake_float(row + 24)},
                          {(float)color[0] / 255, (float)color[1] / 255, (float)color[2] / 255,
                           (float)row[43] / 255}};
    if (face->lighting != QUAKE_LIGHT_MAPPED) return vertex;
    size_t column = face->light_map % level->atlas_columns;
    size_t line = face->light_map / level->atlas_columns;
    vertex.light_uv = (BoughVec2){((float)column + vertex.light_uv.x) / (float)level->atlas_columns,
                                  ((float)line + vertex.light_uv.y) / (float)level->atlas_rows};
    return vertex;
}

static void add_triangles(QuakeLevel *level, const QuakeFace *face) {
    QuakeSoup *soup = &level->soup;
    if (!bough_quake_reserve_soup(level, face->vertices.count, face->indices.count)) return;
    for (size_t i = 0; i < face->indices.count; i++) {
        size_t turned = face->indices.first + i - i % 3 + (3 - i % 3) % 3;
        soup->indices.items[soup->indices.count++] =
            (uint32_t)soup->vertices.count +
            bough_le32(quake_row(level->lumps[QUAKE_INDICES], turned));
    }
    for (size_t i = 0; i < face->vertices.count; i++)
        soup->vertices.items[soup->vertices.count++] = vertex_of(level, face, i);
}

// A line of the finished grid: the first of its three control lines, and their weights.
typedef struct Cut {
    size_t first;
    double weights[3];
} Cut;

// How a patch's control points lie along one of its two ways.
typedef struct Way {
    size_t count, stride;
} Way;

static bool bends(const QuakeVertex *points, Way along, Way across) {
    for (size_t i = 0; i < across.count; i++, points += across.stride) {
        BoughVec3 middle =
            bough_vec3_lerp(points->position, points[2 * along.stride].position, 0.5F);
        if (bough_vec3_length(bough_vec3_sub(points[along.stride].position, middle)) > STRAIGHT)
            return true;
    }
    return false;
}

static size_t cut(const QuakeVertex *points, Way along, Way across, Cut *cuts) {
    size_t count = 0;
    for (size_t first = 0; first + 2 < along.count; first += 2) {
        size_t steps = bends(points + first * along.stride, along, across) ? CURVE_STEPS : 1;
        for (size_t step = first ? 1 : 0; step <= steps; step++) {
            double u = (double)step / (double)steps, v = (double)(steps - step) / (double)steps;
            cuts[count++] = (Cut){first, {v * v, 2 * u * v, u * u}};
        }
    }
    return count;
}

static QuakeVertex blend(const QuakeVertex *points, size_t columns, Cut column, Cut row) {
    double sums[NUMBERS] = {0};
    float numbers[NUMBERS];
    for (size_t i = 0; i < 9; i++) {
        memcpy(numbers, &points[(row.first + i / 3) * columns + column.first + i % 3],
               sizeof numbers);
        for (size_t n = 0; n < NUMBERS; n++)
            sums[n] += row.weights[i / 3] * column.weights[i % 3] * numbers[n];
    }
    for (size_t n = 0; n < NUMBERS; n++) numbers[n] = (float)sums[n];
    QuakeVertex vertex;
    memcpy(&vertex, numbers, sizeof vertex);
    vertex.normal = bough_vec3_normalize(vertex.normal);
    return vertex;
}

static void add_patch(QuakeLevel *level, const QuakeFace *face) {
    QuakeImport *import = level->import;
    QuakeSoup *soup = &level->soup;
    Way across = {face->columns, 1}, down = {face->rows, face->columns};
    QuakeVertex *points = bough_quake_scratch(import, across.count * down.count, sizeof *points);
    Cut *columns = bough_quake_scratch(import, across.count * CURVE_STEPS / 2, sizeof *columns);
    Cut *rows = bough_quake_scratch(import, down.count * CURVE_STEPS / 2, sizeof *rows);
    if (!points || !columns || !rows) return;
    for (size_t i = 0; i < across.count * down.count; i++) points[i] = vertex_of(level, face, i);
    size_t width = cut(points, across, down, columns), height = cut(points, down, across, rows);
    if (!bough_quake_reserve_soup(level, width * height, 6 * width * height)) return;
    for (size_t y = 0; y < height; y++)
        for (size_t x = 0; x < width; x++) {
            size_t at = soup->vertices.count++;
            soup->vertices.items[at] = blend(points, across.count, columns[x], rows[y]);
            const size_t corners[] = {at - width - 1, at - width, at - 1, at - width, at, at - 1};
            for (size_t i = 0; x && y && i < BOUGH_COUNT_OF(corners); i++)
                soup->indices.items[soup->indices.count++] = (uint32_t)corners[i];
        }
}

void bough_quake_add_face(QuakeLevel *level, const QuakeFace *face) {
    if (face->kind == QUAKE_PATCH)
        add_patch(level, face);
    else if (face->indices.count)
        add_triangles(level, face);
}

void *bough_quake_soup_geometry(const QuakeLevel *level) {
    QuakeImport *import = level->import;
    const QuakeSoup *soup = &level->soup;
    void *geometry = quake_new(import, BoughVertexGeometry);
    BoughVec3 *positions =
        bough_quake_array(import, geometry, "positions", soup->vertices.count, 3);
    for (size_t i = 0; positions && i < soup->vertices.count; i++)
        positions[i] = soup->vertices.items[i].position;
    uint32_t *indices = bough_quake_array(import, geometry, "indices", soup->indices.count, 1);
    if (indices) memcpy(indices, soup->indices.items, soup->indices.count * sizeof *indices);
    return geometry;
}
