// bough-bench: the workloads of docs/workloads.md, through the public API.
#pragma once

#include <bough/bough.h>

enum {
    CHECK_FRAME = 7
};

typedef struct Workload {
    const char *name;
    void (*run)(int nodes);
    bool has_peer;
} Workload;

// measure.c

_Noreturn void fail(const char *format, ...) BOUGH_PRINTF(1, 2);
// Ends the program with the message of `last_error` unless `ok`.
void require(bool ok);
extern BoughError last_error;

typedef struct Steps {
    void (*step)(void *context, int frame);
    void (*reset)(void *context); // untimed, before each step; may be NULL
    void *context;
    bool wall_clock; // otherwise the thread's CPU time
} Steps;

double thread_ms(void);
// The median of the steps in milliseconds. The last is always the check frame.
double measure(Steps steps);
void report(const char *workload, int nodes, double value, const char *unit, double check);
// Fails unless `got` is within a share `tolerance` of the value given for this many nodes, if any.
void expect(int nodes, double got, double at_100_000, double at_1_000_000, double tolerance);
// Calls `run` in a process of its own, so that it inherits no other's heap. False if that fails.
bool run_apart(const char *name, void (*run)(const void *context, int nodes), const void *context,
               int nodes);
// From 0 to `limit` - 1. `state` starts as a seed.
int random_below(uint64_t *state, int limit);

// tree.c

typedef struct Tree {
    BoughNode *root, **nodes; // by number
    int count;
    BoughGeometry *meshes[16];
    BoughMaterial *materials[32];
    BoughTextureState *texture; // NULL unless it is the named scene
} Tree;

typedef struct NodeName {
    char text[16];
} NodeName;

NodeName name_of(int i);

extern BoughVec3 table_w[256];
extern BoughQuat table_q[256];
void fill_tables(void);

static inline BoughVec3 w_of(int j) {
    return table_w[j & 255];
}

static inline BoughQuat q_of(int j) {
    return table_q[j & 255];
}

BoughVec3 rest_translation(int i);
bool is_leaf(const Tree *tree, int i);
// Node `i` at rest, with its mesh and states if it is a leaf.
BoughNode *add_node(const Tree *tree, BoughNode *parent, int i, bool leaf);
// With bounds current.
Tree build_tree(int count);
Tree build_named_tree(int count);
void free_tree(Tree *tree);
void add_keys(BoughNode *node, int i);
void add_controllers(const Tree *tree);
BoughView view_at(int frame, float z);

double taxicab(BoughVec3 v);
double sum_of_positions(const BoughNode *root);
void expect_positions(const BoughNode *root, int nodes);
// Every node's world origin, by number. Free it.
BoughVec3 *origins_of(const Tree *tree);
// From `rest`, which it frees.
double displacement(const Tree *tree, BoughVec3 *rest);
// The draws whose origin is in the view, each counted as the alpha of its material.
double count_visible(const BoughDrawList *list, const BoughView *view);
// Fails unless every vertex lies within the bound of its mesh and of each ancestor.
void check_bounds(const BoughNode *root);

// The workloads

typedef struct Frames {
    Tree tree;
    BoughDrawList *list;
} Frames;

// The step of `frame`, on a Frames.
void run_frame(void *frames, int frame);

void bench_build(int nodes);
void bench_update_all(int nodes);
void bench_update_sparse(int nodes);
void bench_animate(int nodes);
void bench_cull(int nodes);
void bench_frame(int nodes);
void bench_pick(int nodes);
void bench_skin(int nodes);
void bench_draw(int nodes);
void bench_save(int nodes);
void bench_load(int nodes);
void bench_memory(int nodes);
void bench_named_frame(int nodes);
void bench_named_save(int nodes);
void bench_named_load(int nodes);
void bench_named_memory(int nodes);
void bench_changing_frame(int nodes);
void bench_threads(int nodes);
// The part of `threads` that saves and loads.
void measure_shared_compression(int nodes, BoughWorkers *workers);
void bench_churn(int nodes);
void bench_shape(int nodes);
void bench_characters(int nodes);
void bench_crowd(int nodes);
void bench_lights(int nodes);
void bench_entities(int nodes);
void bench_scripts(int nodes);
void bench_growth(int nodes);
void bench_gltf(int nodes);
extern const char *models_folder; // for that one

// compare.c

// Runs the workloads here and on the peer program by turns, and prints a table of the best of
// `runs`.
bool compare_with_peer(const char *peer, const Workload *const *workloads, size_t count, int nodes,
                       int runs);
