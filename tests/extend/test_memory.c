// The program's own allocator, and the reason for a failure that has no error to go in.
#include "tests/support/support.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

TestSuite(memory, .timeout = 120);

// Its blocks start past a header, so that one given to free, or one of malloc's given to it, stops
// the test.
typedef struct Header {
    uint64_t mark, size;
} Header;

enum {
    MARK = 0x600DB10C
};

static atomic_size_t live_blocks, live_bytes;
static bool refusing;

static void *allocate(void *context, size_t size) {
    (void)context;
    Header *header = refusing ? NULL : malloc(sizeof *header + size);
    if (!header) return NULL;
    *header = (Header){MARK, size};
    live_blocks++;
    live_bytes += size;
    return memset(header + 1, 0xAB, size);
}

static void release(void *context, void *memory) {
    (void)context;
    Header *header = (Header *)memory - 1;
    if (header->mark != MARK) abort();
    live_blocks--;
    live_bytes -= header->size;
    free(header);
}

static void *reallocate(void *context, void *memory, size_t size) {
    void *moved = allocate(context, size);
    if (!moved) return NULL;
    size_t former = ((Header *)memory)[-1].size;
    memcpy(moved, memory, former < size ? former : size);
    release(context, memory);
    return moved;
}

static const BoughAllocator marking = {
    .allocate = allocate, .reallocate = reallocate, .free = release};

static void round_trips(void) {
    static const char *const names[] = {"a.bough", "a.yaml", "a.glb", "a.gltf", "a.obj"};
    BoughScene *scene, *copy;
    must(scene = bough_load_scene(SOURCE_DIR "/apps/examples/textures.yaml", NULL, &error));
    cr_assert(bough_update(scene->root, 1) && live_blocks > 0);
    for (size_t i = 0; i < BOUGH_COUNT_OF(names); i++) {
        char path[512];
        snprintf(path, sizeof path, "%s", scratch_path(names[i]));
        must(bough_save(scene, path, &(BoughSaveOptions){.compress = true}, &error));
        must((copy = bough_load_scene(path, NULL, &error)) ||
             strstr(error.message, "Assimp, and Bough was built without it"));
        bough_release(copy);
    }
    bough_release(scene);
}

Test(memory, what_is_taken_from_the_allocator_goes_back_to_it) {
    must(bough_set_allocator(&marking, &error));
    round_trips();
    size_t kept = live_blocks; // by the pools, and by the test's own list of paths
    round_trips();
    cr_assert(kept <= 2 && live_blocks == kept, "%zu, then %zu", kept, (size_t)live_blocks);
}

Test(memory, the_pools_take_from_it) {
    enum {
        COUNT = 50000
    };
    must(bough_set_allocator(&marking, &error));
    static BoughNode *nodes[COUNT];
    for (size_t i = 0; i < COUNT; i++) nodes[i] = bough_new(BoughNode);
    cr_assert_geq(live_bytes, COUNT * sizeof(BoughNode));
    for (size_t i = 0; i < COUNT; i++) bough_release(nodes[i]);
    cr_assert_eq(bough_live_objects(), 0);
}

Test(memory, blocks_from_before_it_was_set_stay_good) {
    char *grown = bough_copy_text("early"), *freed = bough_copy_text("early");
    BoughScene *scene = bough_scene_new();
    must(bough_set_allocator(&marking, &error));
    refusing = true;
    cr_assert_null(bough_reallocate(grown, 100, 1));
    refusing = false;
    grown = bough_reallocate(grown, 100, 1);
    cr_assert_str_eq(grown, "early");
    cr_assert_eq(live_bytes, 100);
    bough_free(grown);
    bough_free(freed);
    bough_release(scene);
    cr_assert_eq(live_blocks, 0);

    // The table of types, which was begun before main, has to grow.
    static struct {
        BoughType type;
        char name[16];
    } late[300];
    for (size_t i = 0; i < BOUGH_COUNT_OF(late); i++) {
        snprintf(late[i].name, sizeof late[i].name, "Late%zu", i);
        late[i].type =
            (BoughType){late[i].name, BOUGH_TYPE(BoughObject), .size = sizeof(BoughObject)};
        must(bough_type_register(&late[i].type, &error));
    }
    cr_assert_eq(bough_type_find("Node"), BOUGH_TYPE(BoughNode));
}

Test(memory, it_is_set_whole_and_once) {
    must_fail(bough_set_allocator(&(BoughAllocator){.allocate = allocate}, &error), "all three");
    must(bough_set_allocator(&marking, &error));
    must_fail(bough_set_allocator(&marking, &error), "set already");
}

Test(memory, it_is_refused_once_the_library_has_been_at_work) {
    for (size_t i = 0; i < 10000; i++) bough_free(bough_allocate(1, 1));
    must_fail(bough_set_allocator(&marking, &error), "too late");
}

static void assert_out_of_memory(bool succeeded) {
    cr_assert(!succeeded);
    cr_assert_eq(bough_last_error()->kind, BOUGH_ERROR_MEMORY);
    assert_contains(bough_last_error()->message, "out of memory");
    bough_last_error()->kind = BOUGH_ERROR_NONE;
}

Test(memory, calls_without_an_error_say_that_it_ran_out) {
    must(bough_set_allocator(&marking, &error));
    refusing = true;
    assert_out_of_memory(bough_new(BoughNode));
    assert_out_of_memory(bough_scene_new());
    assert_out_of_memory(bough_sphere_new(1));
    refusing = false;
    BoughNode *node = bough_new(BoughNode);
    cr_assert(bough_new_controller(node, BOUGH_TYPE(BoughSpinController), NULL));
    char name[200] = {0};
    refusing = true;
    assert_out_of_memory(bough_set_name(node, memset(name, 'x', sizeof name - 1)));
    assert_out_of_memory(bough_update(node, 0));
    bough_release(node);
}

static void *fail_elsewhere(void *kind) {
    *(BoughErrorKind *)kind = bough_last_error()->kind;
    return bough_new(BoughObject);
}

Test(memory, a_null_error_leaves_the_whole_reason_with_the_thread) {
    const char *path = scratch_text("a.yaml", "bough: 1\nroot: {type: Nod}\n");
    BoughError given;
    cr_assert(!bough_load(path, NULL, &given) && !bough_load(path, NULL, NULL));
    cr_assert_str_eq(bough_last_error()->message, given.message);
    cr_assert_eq(bough_last_error()->line, 2);

    pthread_t thread;
    BoughErrorKind at_first = BOUGH_ERROR_IO;
    cr_assert_eq(pthread_create(&thread, NULL, fail_elsewhere, &at_first), 0);
    pthread_join(thread, NULL);
    cr_assert_eq(at_first, BOUGH_ERROR_NONE);
    cr_assert_str_eq(bough_last_error()->message, given.message);

    BoughNode *node = bough_new(BoughNode);
    bough_set_name(node, "gate");
    cr_assert(isnan(bough_get_number(node, "name")));
    assert_contains(bough_last_error()->message, "Node 'gate': name is of kind text");
    cr_assert(!bough_save(node, scratch_path("no/a.bough"), NULL, NULL));
    assert_contains(bough_last_error()->message, "no/a.bough: cannot write");
    bough_release(node);
}
