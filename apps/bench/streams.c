// Saving and loading the tree in memory.
#include "bench.h"

#include <stdio.h>

typedef struct Copy {
    BoughNode *original, *loaded;
    bool compress;
    void *bytes;
    size_t size;
} Copy;

static void save(void *context, int frame) {
    (void)frame;
    Copy *copy = context;
    bough_free(copy->bytes);
    copy->bytes = bough_save_memory(copy->original, &copy->size,
                                    &(BoughSaveOptions){.compress = copy->compress}, &last_error);
    require(copy->bytes);
}

static void load(void *context, int frame) {
    (void)frame;
    Copy *copy = context;
    copy->loaded = bough_load_memory(copy->bytes, copy->size, NULL, &last_error);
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
    snprintf(name, sizeof name, "%s_%s", what, copy->compress ? "zlib" : "raw");
    report(name, nodes, value, unit, sum_of_positions(copy->loaded));
}

static void measure_both_forms(int nodes, bool saving) {
    Tree tree = build_tree(nodes);
    for (int compress = 0; compress < 2; compress++) {
        Copy copy = {.original = tree.root, .compress = compress};
        save(&copy, 0);
        double ms = measure((Steps){saving ? save : load, unload, .context = &copy});
        if (saving) load(&copy, 0);
        report_form(saving ? "save" : "load", &copy, nodes, ms, "ms");
        if (saving) report_form("size", &copy, nodes, (double)copy.size, "bytes");
        expect_positions(copy.loaded, nodes);
        unload(&copy);
        bough_free(copy.bytes);
    }
    free_tree(&tree);
}

void bench_save(int nodes) {
    measure_both_forms(nodes, true);
}

void bench_load(int nodes) {
    measure_both_forms(nodes, false);
}
