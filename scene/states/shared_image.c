// The table is locked, since files are loaded on any thread. Each record has a lock of its own for
// decoding, so that one large image does not hold up the others.
#include "shared_image_internal.h"

#include "../../object/array_internal.h"
#include "../../object/containers/dictionary_internal.h"
#include "../../object/containers/map_internal.h"
#include "../../object/platform/thread_internal.h"
#include "image_internal.h"

#include <stdatomic.h>
#include <string.h>

struct BoughSharedImage {
    BoughChained chained; // by the hash of its bytes
    size_t references;
    BoughArray *encoded;
    uint64_t serial;
    BoughMutex decoding;
    BoughImage image;
    _Atomic uint64_t decoded_size; // plus one; 0 until it is measured
};

static struct {
    BoughMutex lock;
    BoughMap by_hash;
    BoughMap by_array; // spares the hashing, for the many textures that have that very array
    uint64_t serials;
} table;

static BoughSharedImage *find_equal(const BoughArray *encoded, uintptr_t hash) {
    size_t size = bough_array_bytes(encoded);
    for (BoughChained *each = bough_chain_first(&table.by_hash, hash); each; each = each->next) {
        const BoughArray *other = ((BoughSharedImage *)each)->encoded;
        if (bough_array_bytes(other) == size &&
            memcmp(bough_array_data(other), bough_array_data(encoded), size) == 0)
            return (BoughSharedImage *)each;
    }
    return NULL;
}

static BoughSharedImage *add(const BoughArray *encoded, uintptr_t hash) {
    BoughSharedImage *shared = bough_allocate(1, sizeof *shared);
    if (!shared || !bough_map_reserve(&table.by_array, table.by_array.count + 1) ||
        !bough_chain_add(&table.by_hash, hash, &shared->chained)) {
        bough_free(shared);
        return NULL;
    }
    bough_map_entry(&table.by_array, encoded)->pointer = shared;
    shared->encoded = bough_array_retain(encoded);
    shared->serial = ++table.serials;
    return shared;
}

static void unlock_table(void) {
    if (!table.by_array.count) {
        bough_map_clear(&table.by_array);
        bough_map_clear(&table.by_hash);
    }
    bough_unlock(&table.lock);
}

BoughSharedImage *bough_shared_image_for(const BoughArray *encoded) {
    bough_lock(&table.lock);
    const BoughMapEntry *known = bough_map_find(&table.by_array, encoded);
    BoughSharedImage *shared = known ? known->pointer : NULL;
    if (!shared) {
        bough_unlock(&table.lock);
        uintptr_t hash =
            (uintptr_t)bough_hash_bytes(bough_array_data(encoded), bough_array_bytes(encoded));
        bough_lock(&table.lock);
        if (!(shared = find_equal(encoded, hash))) shared = add(encoded, hash);
    }
    if (shared) shared->references++;
    unlock_table();
    return shared;
}

void bough_shared_image_release(BoughSharedImage *shared) {
    if (!shared) return;
    bough_lock(&table.lock);
    bool is_last = --shared->references == 0;
    if (is_last) {
        bough_chain_remove(&table.by_hash, &shared->chained);
        bough_map_remove(&table.by_array, shared->encoded);
    }
    unlock_table();
    if (!is_last) return;
    bough_array_release(shared->encoded);
    bough_free(shared->image.pixels);
    bough_free(shared);
}

BoughArray *bough_shared_image_bytes(const BoughSharedImage *shared) {
    return shared->encoded;
}

uint64_t bough_shared_image_serial(const BoughSharedImage *shared) {
    return shared->serial;
}

bool bough_shared_image_measure(BoughSharedImage *shared, uint64_t *bytes) {
    if (!shared->decoded_size) {
        BoughImage image;
        BoughError error;
        bool sound = bough_image_measure(bough_array_data(shared->encoded),
                                         bough_array_bytes(shared->encoded), &image, &error);
        if (!sound && error.kind == BOUGH_ERROR_MEMORY) return false;
        shared->decoded_size = 1 + (sound ? bough_image_offset(&image, image.faces, 0) : 0);
    }
    *bytes = shared->decoded_size - 1;
    return true;
}

bool bough_shared_image_pixels(BoughSharedImage *shared, BoughImage *image, BoughError *error) {
    bough_lock(&shared->decoding);
    bool ok = shared->image.pixels ||
              bough_image_decode(bough_array_data(shared->encoded),
                                 bough_array_bytes(shared->encoded), &shared->image, error);
    if (ok) *image = shared->image;
    bough_unlock(&shared->decoding);
    return ok;
}

bool bough_shared_image_is_decoded(BoughSharedImage *shared) {
    bough_lock(&shared->decoding);
    bool decoded = shared->image.pixels != NULL;
    bough_unlock(&shared->decoding);
    return decoded;
}
