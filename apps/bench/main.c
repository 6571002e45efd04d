#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const Workload workloads[] = {
    {"build", bench_build, true},
    {"update_all", bench_update_all, true},
    {"update_sparse", bench_update_sparse, true},
    {"animate", bench_animate, true},
    {"cull", bench_cull, true},
    {"frame", bench_frame, true},
    {"pick", bench_pick, true},
    {"skin", bench_skin, true},
    {"draw", bench_draw, true},
    {"save", bench_save, true},
    {"load", bench_load, true},
    {"memory", bench_memory, true},
    {"named_frame", bench_named_frame, true},
    {"named_save", bench_named_save, true},
    {"named_load", bench_named_load, true},
    {"named_memory", bench_named_memory, true},
    {"changing_frame", bench_changing_frame, true},
    {"threads", bench_threads, false},
    {"churn", bench_churn, false},
    {"shape", bench_shape, false},
    {"characters", bench_characters, false},
    {"entities", bench_entities, false},
    {"growth", bench_growth, false},
    {"gltf", bench_gltf, false},
};

static int usage(FILE *to) {
    fputs(
        "usage: bough-bench [--nodes N] [--models DIR] [--peer PROGRAM [--runs R]] [WORKLOAD...]\n"
        "N is from 1 to 100000000. With --peer, runs each program R times by turns (1 to 1000,\n"
        "or 3), and prints the best of each and the ratio.\n"
        "workloads:",
        to);
    for (size_t i = 0; i < BOUGH_COUNT_OF(workloads); i++) fprintf(to, " %s", workloads[i].name);
    fputc('\n', to);
    return to == stdout ? 0 : 2;
}

static void run_workload(const void *workload, int nodes) {
    ((const Workload *)workload)->run(nodes);
}

// False unless `text` is a number from 1 to `most`.
static bool read_count(const char *text, long most, int *count) {
    char *end;
    long number = strtol(text, &end, 10);
    if (*end || number < 1 || number > most) return false;
    *count = (int)number;
    return true;
}

int main(int argc, char **argv) {
    const Workload *chosen[64];
    const char *peer = NULL;
    size_t count = 0;
    int nodes = 100000, runs = 0;
    for (int i = 1; i < argc; i++) {
        size_t found = 0;
        if (strcmp(argv[i], "--help") == 0) return usage(stdout);
        if (strcmp(argv[i], "--nodes") == 0 && i + 1 < argc) {
            if (!read_count(argv[++i], 100000000, &nodes)) return usage(stderr);
        } else if (strcmp(argv[i], "--runs") == 0 && i + 1 < argc) {
            if (!read_count(argv[++i], 1000, &runs)) return usage(stderr);
        } else if (strcmp(argv[i], "--models") == 0 && i + 1 < argc) {
            models_folder = argv[++i];
        } else if (strcmp(argv[i], "--peer") == 0 && i + 1 < argc) {
            peer = argv[++i];
        } else {
            while (found < BOUGH_COUNT_OF(workloads) && strcmp(workloads[found].name, argv[i]) != 0)
                found++;
            if (found == BOUGH_COUNT_OF(workloads) || count == BOUGH_COUNT_OF(chosen))
                return usage(stderr);
            chosen[count++] = &workloads[found];
        }
    }
    if (!count)
        for (; count < BOUGH_COUNT_OF(workloads); count++) chosen[count] = &workloads[count];
    if (peer) return compare_with_peer(peer, chosen, count, nodes, runs ? runs : 3) ? 0 : 1;
    if (runs) return usage(stderr);
    fill_tables();
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok &= run_apart(chosen[i]->name, run_workload, chosen[i], nodes);
    return ok ? 0 : 1;
}
