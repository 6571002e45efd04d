// Saving and loading the tree in memory.
#include "bench.h"

#include <stdio.h>
#include <string.h>

typedef struct Copy {
    BoughNode *original, *loaded;
    bool compress, named;
    BoughWorkers *workers;
    void *bytes;
    size_t size;
} Copy;

static void save(void *context, int frame) {
    (void)frame;
    Copy *copy = context;
    bough_free(copy->bytes);
    copy->bytes = bough_save_memory(
        copy->original, &copy->size,
        &(BoughSaveOptions){.compress = copy->compress, .workers = copy->workers}, &last_error);
    require(copy->bytes);
}

static void load(void *context, int frame) {
    (void)frame;
    Copy *copy = context;
    copy->loaded = bough_load_memory(copy->bytes, copy->size,
                                     &(BoughLoadOptions){.workers = copy->workers}, &last_error);
    require(copy->loaded && bough_update_bounds(copy->loaded));
}

static void unload(void *context) {
    Copy *copy = context;
    bough_release(copy->loaded);
    copy->loaded = NULL;
}

static void report_form(const char *what, const Copy *copy, int nodes, double value,
                        const char *unit) {
    char name[32];
    snprintf(name, sizeof name, "%s%s_%s", copy->named ? "named_" : "", what,
             copy->compress ? "zlib" : "raw");
    report(name, nodes, value, unit, sum_of_positions(copy->loaded));
}

static void check_named(const BoughNode *root, int nodes) {
    const BoughNode *last = bough_node_find(root, name_of(nodes - 1).text);
    const BoughTextureState *state =
        last ? bough_node_effective_state(last, BOUGH_STATE_TEXTURE, NULL) : NULL;
    if (!state || !state->texture) fail("a name or the texture was lost");
}

static void measure_both_forms(Tree tree, bool saving) {
    int nodes = tree.count;
    for (int compress = 0; compress < 2; compress++) {
        Copy copy = {.original = tree.root, .compress = compress, .named = tree.texture != NULL};
        save(&copy, 0);
        double ms = measure((Steps){saving ? save : load, unload, .context = &copy});
        if (saving) load(&copy, 0);
        report_form(saving ? "save" : "load", &copy, nodes, ms, "ms");
        if (saving) report_form("size", &copy, nodes, (double)copy.size, "bytes");
        expect_positions(copy.loaded, nodes);
        if (copy.named) check_named(copy.loaded, nodes);
        unload(&copy);
        bough_free(copy.bytes);
    }
    free_tree(&tree);
}

void bench_save(int nodes) {
    measure_both_forms(build_tree(nodes), true);
}

void bench_load(int nodes) {
    measure_both_forms(build_tree(nodes), false);
}

void bench_named_save(int nodes) {
    measure_both_forms(build_named_tree(nodes), true);
}

void bench_named_load(int nodes) {
    measure_both_forms(build_named_tree(nodes), false);
}

void measure_shared_compression(int nodes, BoughWorkers *workers) {
    static const char *const names[2][2] = {{"save_zlib_one_core", "load_zlib_one_core"},
                                            {"save_zlib_all_cores", "load_zlib_all_cores"}};
    Tree tree = build_tree(nodes);
    Copy copies[2] = {{tree.root, .compress = true},
                      {tree.root, .compress = true, .workers = workers}};
    for (int shared = 0; shared < 2; shared++) {
        Copy *copy = &copies[shared];
        double saving = measure((Steps){save, .context = copy, .wall_clock = true});
        double loading = measure((Steps){load, unload, .context = copy, .wall_clock = true});
        report(names[shared][0], nodes, saving, "ms", sum_of_positions(copy->loaded));
        report(names[shared][1], nodes, loading, "ms", sum_of_positions(copy->loaded));
        expect_positions(copy->loaded, nodes);
        unload(copy);
    }
    if (copies[0].size != copies[1].size ||
        memcmp(copies[0].bytes, copies[1].bytes, copies[0].size) != 0)
        fail("the workers compressed to other bytes");
    bough_free(copies[0].bytes);
    bough_free(copies[1].bytes);
    free_tree(&tree);
}
