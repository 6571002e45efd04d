// Making collapse records: the cheapest move over and over, written down as it goes.
#include "../../object/access.h"
#include "../../object/containers/vector_internal.h"
#include "../query/tree_internal.h"
#include "clod_internal.h"
#include "surface_internal.h"

// No move of the place costs less than `rank`. An entry whose stamp is old is passed over.
typedef struct HeapEntry {
    float rank;
    uint32_t place, stamp;
} HeapEntry;

typedef struct Decimator {
    BoughSurface surface;
    BOUGH_VECTOR(HeapEntry) heap;
    uint32_t *stamps; // for each place
    uint32_t *order;  // filled from the end
    uint32_t left;    // triangles
    BOUGH_VECTOR(BoughCollapseStep) steps;
    BOUGH_VECTOR(BoughRewrite) rewrites; // of the geometry's own corners, until the order is known
    BOUGH_VECTOR(float) errors;
} Decimator;

static bool is_before(HeapEntry a, HeapEntry b) {
    return a.rank < b.rank || (a.rank == b.rank && a.place < b.place);
}

static bool push(Decimator *self, uint32_t place, float rank) {
    HeapEntry entry = {rank, place, self->stamps[place]};
    if (!BOUGH_PUSH(self->heap, entry)) return false;
    HeapEntry *heap = self->heap.items;
    size_t at = self->heap.count - 1;
    for (; at && is_before(entry, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = entry;
    return true;
}

static HeapEntry pop(Decimator *self) {
    HeapEntry *heap = self->heap.items, first = heap[0], last = heap[--self->heap.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < self->heap.count; at = child) {
        child += child + 1 < self->heap.count && is_before(heap[child + 1], heap[child]);
        if (!is_before(heap[child], last)) break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

// The costly checks wait until the place comes up, which most entries never do.
static bool consider(Decimator *self, uint32_t place) {
    BoughFan ring;
    BoughMove move;
    self->stamps[place]++;
    return !bough_surface_ring(&self->surface, place, &ring) ||
           !bough_surface_best_move(&self->surface, &ring, false, &move) ||
           push(self, place, move.rank);
}

static bool record(Decimator *self, const BoughFan *ring, BoughMove move) {
    for (uint32_t i = 0; i < ring->count; i++) {
        uint32_t corner = ring->corners[i];
        if (self->surface.dropped[corner / 3])
            self->order[--self->left] = corner / 3;
        else if (!BOUGH_PUSH(self->rewrites,
                             (BoughRewrite){corner, self->surface.vertices[corner]}))
            return false;
    }
    float error =
        fmaxf(move.error, self->errors.count ? self->errors.items[self->errors.count - 1] : 0);
    return BOUGH_PUSH(self->errors, error) &&
           BOUGH_PUSH(self->steps, (BoughCollapseStep){self->left, (uint32_t)self->rewrites.count});
}

static bool collapse(Decimator *self, const BoughFan *ring, BoughMove move) {
    BoughSurface *surface = &self->surface;
    uint32_t kept = bough_place_at(surface, bough_corner_after(ring->corners[move.along], 1));
    bough_surface_collapse(surface, ring, move.along);
    bool ok = record(self, ring, move) && consider(self, kept);
    BoughFan fan;
    bough_surface_fan(surface, kept, &fan);
    for (uint32_t i = 0; ok && i < fan.count; i++)
        ok = consider(self, bough_place_at(surface, bough_corner_after(fan.corners[i], 1)));
    return ok;
}

static bool collapse_all(Decimator *self, size_t vertices) {
    BoughSurface *surface = &self->surface;
    bool ok = true;
    for (uint32_t place = 0; ok && place < vertices; place++) ok = consider(self, place);
    while (ok && self->heap.count) {
        HeapEntry next = pop(self);
        BoughFan ring;
        BoughMove move;
        if (next.stamp == self->stamps[next.place] &&
            bough_surface_ring(surface, next.place, &ring) &&
            bough_surface_best_move(surface, &ring, true, &move))
            ok = move.rank > next.rank ? push(self, next.place, move.rank)
                                       : collapse(self, &ring, move);
    }
    return ok;
}

// Those that remain keep their own order, which may have been chosen for the vertex cache.
static void finish_order(Decimator *self) {
    size_t count = self->surface.triangle_count, filled = 0;
    for (uint32_t i = 0; i < count; i++)
        if (!self->surface.dropped[i]) self->order[filled++] = i;
    uint32_t *position = self->order + count;
    for (uint32_t i = 0; i < count; i++) position[self->order[i]] = i;
    for (size_t i = 0; i < self->rewrites.count; i++) {
        uint32_t *corner = &self->rewrites.items[i].corner;
        *corner = 3 * position[*corner / 3] + *corner % 3;
    }
}

static bool decimate(Decimator *self, const BoughGeometryData *data) {
    if (!bough_surface_start(&self->surface, data)) return false;
    self->left = (uint32_t)self->surface.triangle_count;
    self->stamps = bough_allocate(data->vertex_count, sizeof *self->stamps);
    self->order = bough_allocate(self->left, 2 * sizeof *self->order);
    if (!self->stamps || !self->order) return false;
    for (uint32_t i = 0; i < self->surface.triangle_count; i++)
        if (self->surface.dropped[i]) self->order[--self->left] = i;
    if (!collapse_all(self, data->vertex_count)) return false;
    finish_order(self);
    return true;
}

static bool store(const Decimator *self, BoughCollapses *collapses, BoughError *error) {
    return bough_set_array(collapses, "order", self->order, self->surface.triangle_count, 1,
                           error) &&
           bough_set_array(collapses, "steps", self->steps.items, self->steps.count, 2, error) &&
           bough_set_array(collapses, "rewrites", self->rewrites.items, self->rewrites.count, 2,
                           error) &&
           bough_set_array(collapses, "errors", self->errors.items, self->errors.count, 1, error);
}

BoughCollapses *bough_collapses_new(BoughGeometry *geometry, BoughError *error) {
    BoughCollapses *collapses = bough_object_new(BOUGH_TYPE(BoughCollapses), error);
    Decimator self = {0};
    bool ok = collapses &&
              (decimate(&self, bough_geometry_data(geometry)) || bough_fail_memory(error)) &&
              store(&self, collapses, error);
    bough_surface_free(&self.surface);
    bough_free(self.heap.items);
    bough_free(self.stamps);
    bough_free(self.order);
    bough_free(self.steps.items);
    bough_free(self.rewrites.items);
    bough_free(self.errors.items);
    if (ok) return collapses;
    bough_release(collapses);
    return NULL;
}
