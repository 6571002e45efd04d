#include "seams_internal.h"

#include "../../object/containers/sort_internal.h"

#include <stdlib.h>

enum {
    MOST_IN_RING = 256
};

typedef struct Corner {
    uint32_t column, vertex;
} Corner;

typedef struct Seams {
    const BoughVec3 *vertices;
    float climb;
    BOUGH_VECTOR(Corner) corners; // in order
    BoughNavPieces done;
} Seams;

// A polygon that may have too many corners.
typedef struct Ring {
    uint32_t vertices[MOST_IN_RING + BOUGH_NAV_CORNERS];
    size_t count;
} Ring;

static uint32_t column_of(int x, int z) {
    return (uint32_t)x << 16 | (uint32_t)z;
}

static int compare_corners(const void *left, const void *right) {
    const Corner *a = left, *b = right;
    if (a->column != b->column) return a->column < b->column ? -1 : 1;
    return (a->vertex > b->vertex) - (a->vertex < b->vertex);
}

static bool list_corners(Seams *seams, const BoughNavPieces *pieces) {
    for (size_t i = 0; i < pieces->count; i++)
        for (size_t k = 0; k < bough_nav_corner_count(pieces->items[i].row); k++) {
            uint32_t vertex = pieces->items[i].row[k];
            BoughVec3 at = seams->vertices[vertex];
            if (!BOUGH_PUSH(seams->corners, (Corner){column_of((int)at.x, (int)at.z), vertex}))
                return false;
        }
    if (seams->corners.count)
        bough_sort_stably(seams->corners.items, seams->corners.count, sizeof(Corner),
                          compare_corners);
    return true;
}

// NULL if there is none.
static const Corner *corner_at(const Seams *seams, uint32_t column, float height) {
    const Corner *at = seams->corners.items, *end = at + seams->corners.count;
    for (size_t count = seams->corners.count; count;) {
        size_t half = count / 2;
        bool is_after = at[half].column < column;
        at += is_after ? half + 1 : 0;
        count = is_after ? count - half - 1 : half;
    }
    for (; at < end && at->column == column; at++)
        if (fabsf(seams->vertices[at->vertex].y - height) <= seams->climb) return at;
    return NULL;
}

static int greatest_divisor(int a, int b) {
    while (b) {
        int rest = a % b;
        a = b;
        b = rest;
    }
    return abs(a);
}

// The polygons on both sides of an edge get the same corners, since the sums are exact.
static void add_corners_between(const Seams *seams, Ring *ring, BoughVec3 from, BoughVec3 to) {
    int x = (int)(to.x - from.x), z = (int)(to.z - from.z), steps = greatest_divisor(x, z);
    for (int i = 1; i < steps && ring->count < MOST_IN_RING; i++) {
        float height = (float)(((double)from.y * (steps - i) + (double)to.y * i) / steps);
        const Corner *corner = corner_at(
            seams, column_of((int)from.x + x / steps * i, (int)from.z + z / steps * i), height);
        if (corner) ring->vertices[ring->count++] = corner->vertex;
    }
}

static Ring run_of(const Ring *ring, size_t first, size_t count) {
    Ring run = {.count = count};
    for (size_t i = 0; i < count; i++) run.vertices[i] = ring->vertices[(first + i) % ring->count];
    return run;
}

static bool has_area(const Seams *seams, const Ring *ring) {
    const BoughVec3 *at = seams->vertices;
    for (size_t i = 2; i < ring->count; i++)
        if (bough_nav_area(at[ring->vertices[0]], at[ring->vertices[i - 1]],
                           at[ring->vertices[i]]) > 0)
            return true;
    return false;
}

// Leaves the rest in `ring`. A convex ring always has a piece that leaves some area.
static Ring cut_off_piece(const Seams *seams, Ring *ring) {
    for (size_t count = BOUGH_NAV_CORNERS;; count--)
        for (size_t first = 0; first < ring->count; first++) {
            Ring piece = run_of(ring, first, count);
            Ring rest = run_of(ring, first + count - 1, ring->count - count + 2);
            if (!has_area(seams, &piece) || !has_area(seams, &rest)) continue;
            *ring = rest;
            return piece;
        }
}

static bool keep(Seams *seams, const Ring *ring, uint32_t source) {
    BoughNavPiece piece = {.source = source};
    for (size_t i = 0; i < BOUGH_NAV_CORNERS; i++)
        piece.row[i] = ring->vertices[i < ring->count ? i : ring->count - 1];
    return BOUGH_PUSH(seams->done, piece);
}

static bool mend(Seams *seams, const BoughNavPiece *piece) {
    Ring ring = {.count = 0};
    for (size_t i = 0, count = bough_nav_corner_count(piece->row); i < count; i++) {
        ring.vertices[ring.count++] = piece->row[i];
        add_corners_between(seams, &ring, seams->vertices[piece->row[i]],
                            seams->vertices[piece->row[(i + 1) % count]]);
    }
    while (ring.count > BOUGH_NAV_CORNERS) {
        Ring part = cut_off_piece(seams, &ring);
        if (!keep(seams, &part, piece->source)) return false;
    }
    return keep(seams, &ring, piece->source);
}

bool bough_nav_close_seams(BoughNavPieces *pieces, const BoughVec3 *vertices, float climb) {
    Seams seams = {.vertices = vertices, .climb = climb};
    bool ok = list_corners(&seams, pieces);
    for (size_t i = 0; ok && i < pieces->count; i++) ok = mend(&seams, &pieces->items[i]);
    bough_free(seams.corners.items);
    bough_free(ok ? pieces->items : seams.done.items);
    if (ok) *pieces = seams.done;
    return ok;
}
