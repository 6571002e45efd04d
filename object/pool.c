#include "pool_internal.h"

#include "assert_internal.h"
#include "fetch_internal.h"
#include "heap_internal.h"
#include "memory_internal.h"
#include "platform/pages_internal.h"
#include "platform/thread_internal.h"

#include <stdlib.h>

enum {
    SLAB_SIZE = 64 << 10,
    SLAB_HEADER = 64,
    ARENA_SIZE = 2 << 20, // one huge page
    LARGEST_BLOCK = 4 << 10,
    PAGE_SIZE = 4 << 10,
    WARM_SLABS = 4096, // spare slabs past these 256 MiB give their pages back to the system
};

typedef struct BoughSlab {
    struct BoughSlab *next, *previous;
    void *returned; // a chain through the blocks' first words
    uint32_t untouched, live;
} Slab;

static struct {
    BoughMutex lock;
    Slab *spare;
    size_t spare_count;
    char *arena_next, *arena_end;
} slabs;

#ifdef __ELF__
// Present when the program runs under AddressSanitizer or LeakSanitizer.
extern void __lsan_do_leak_check(void) __attribute__((weak, visibility("default")));
#define HAS_LEAK_CHECKER (__lsan_do_leak_check != NULL)
#else
#define HAS_LEAK_CHECKER false
#endif

// A pool would hide use-after-free and leaks from a checker, so under one each block is the heap's.
static inline bool uses_heap(const BoughPool *pool) {
    enum {
        UNDECIDED,
        POOLS,
        HEAP
    };
    static atomic_int mode;
    int known = atomic_load_explicit(&mode, memory_order_relaxed);
    if (known == UNDECIDED) {
        known = HAS_LEAK_CHECKER || getenv("BOUGH_NO_POOLS") ? HEAP : POOLS;
        atomic_store_explicit(&mode, known, memory_order_relaxed);
    }
    return known == HEAP || pool->block_size > LARGEST_BLOCK;
}

static void lock(BoughPool *pool) {
    if (bough_is_single_threaded()) {
        atomic_store_explicit(&pool->locked, true, memory_order_relaxed);
        return;
    }
    while (atomic_exchange_explicit(&pool->locked, true, memory_order_acquire))
        bough_thread_yield();
}

static void unlock(BoughPool *pool) {
    atomic_store_explicit(&pool->locked, false, memory_order_release);
}

static void map_arena(void) {
    // A program that fits in its first arena should not pay for a whole huge page.
    char *mapped = bough_pages_map(ARENA_SIZE, slabs.arena_end != NULL);
    if (!mapped) return;
    slabs.arena_next = mapped;
    slabs.arena_end = slabs.arena_next + ARENA_SIZE;
}

// An allocator promises less alignment than slabs need, so each arena has room to spare.
static void allocate_arena(void) {
    char *block = bough_heap_allocate(ARENA_SIZE + SLAB_SIZE);
    if (!block) return;
    slabs.arena_next = block + (-(uintptr_t)block & (SLAB_SIZE - 1));
    slabs.arena_end = slabs.arena_next + ARENA_SIZE;
}

static Slab *take_slab(void) {
    bough_lock(&slabs.lock);
    Slab *slab = slabs.spare;
    if (slab) {
        slabs.spare = slab->next;
        slabs.spare_count--;
    } else {
        if (slabs.arena_next == slabs.arena_end)
            (bough_heap_is_custom() ? allocate_arena : map_arena)();
        if (slabs.arena_next != slabs.arena_end) {
            slab = (Slab *)slabs.arena_next;
            slabs.arena_next += SLAB_SIZE;
        }
    }
    bough_unlock(&slabs.lock);
    if (slab) *slab = (Slab){.untouched = SLAB_HEADER};
    return slab;
}

static void return_slab(Slab *slab) {
    bough_lock(&slabs.lock);
    if (slabs.spare_count++ >= WARM_SLABS && !bough_heap_is_custom())
        bough_pages_discard((char *)slab + PAGE_SIZE, SLAB_SIZE - PAGE_SIZE);
    slab->next = slabs.spare;
    slabs.spare = slab;
    bough_unlock(&slabs.lock);
}

static bool is_full(const BoughPool *pool, const Slab *slab) {
    return !slab->returned && slab->untouched + pool->block_size > SLAB_SIZE;
}

static void open_slab(BoughPool *pool, Slab *slab) {
    slab->previous = NULL;
    slab->next = pool->open;
    if (pool->open) pool->open->previous = slab;
    pool->open = slab;
}

static void close_slab(BoughPool *pool, Slab *slab) {
    *(slab->previous ? &slab->previous->next : &pool->open) = slab->next;
    if (slab->next) slab->next->previous = slab->previous;
}

static void *take_from_slab(BoughPool *pool) {
    if (!pool->open) pool->open = take_slab();
    Slab *slab = pool->open;
    if (!slab) return NULL;
    void *block = slab->returned;
    if (block) {
        slab->returned = *(void **)block;
    } else {
        block = (char *)slab + slab->untouched;
        slab->untouched += (uint32_t)pool->block_size;
        bough_fetch((char *)block + 8 * pool->block_size, 128); // for a later one
    }
    slab->live++;
    if (is_full(pool, slab)) close_slab(pool, slab);
    return block;
}

static void return_to_slab(BoughPool *pool, void *block) {
    Slab *slab = (Slab *)((char *)block - ((uintptr_t)block & (SLAB_SIZE - 1)));
    if (is_full(pool, slab)) open_slab(pool, slab);
    *(void **)block = slab->returned;
    slab->returned = block;
    if (--slab->live == 0) {
        close_slab(pool, slab);
        return_slab(slab);
    }
}

void *bough_pool_take(BoughPool *pool) {
    void *block = NULL;
    if (!bough_allocation_fails()) {
        lock(pool);
        block = uses_heap(pool) ? bough_heap_allocate(pool->block_size) : take_from_slab(pool);
        pool->live += block != NULL;
        unlock(pool);
    }
    if (!block) bough_fail_memory(NULL);
    return block;
}

void bough_pool_return(BoughPool *pool, void *block) {
    lock(pool);
    BOUGH_ASSERT(pool->live > 0, "a block goes back once, to the pool that it came from");
    if (uses_heap(pool))
        bough_heap_free(block);
    else
        return_to_slab(pool, block);
    pool->live--;
    unlock(pool);
}

size_t bough_pool_live(BoughPool *pool) {
    lock(pool);
    size_t live = pool->live;
    unlock(pool);
    return live;
}
