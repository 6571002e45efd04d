#include "bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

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
    {"threads", bench_threads, false},
    {"churn", bench_churn, false},
    {"shape", bench_shape, false},
    {"characters", bench_characters, false},
    {"entities", bench_entities, false},
    {"gltf", bench_gltf, false},
};

static int usage(FILE *to) {
    fputs("usage: bough-bench [--nodes N] [--models DIR] [--peer PROGRAM] [WORKLOAD...]\n"
          "N is from 1 to 100000000. With --peer, prints the best of three runs of each, and the "
          "ratio.\n"
          "workloads:",
          to);
    for (size_t i = 0; i < BOUGH_COUNT_OF(workloads); i++) fprintf(to, " %s", workloads[i].name);
    fputc('\n', to);
    return to == stdout ? 0 : 2;
}

// Each workload has a process of its own, so that none inherits another's heap.
static bool run_apart(const Workload *workload, int nodes) {
    fflush(stdout);
    pid_t child = fork();
    if (child == 0) {
        fill_tables();
        workload->run(nodes);
        fflush(stdout);
        _exit(0);
    }
    int status = 0;
    if (child > 0 && waitpid(child, &status, 0) == child && status == 0) return true;
    fprintf(stderr, "bough-bench: %s failed\n", workload->name);
    return false;
}

int main(int argc, char **argv) {
    const Workload *chosen[64];
    const char *peer = NULL;
    size_t count = 0;
    long nodes = 100000;
    for (int i = 1; i < argc; i++) {
        char *end;
        size_t found = 0;
        if (strcmp(argv[i], "--help") == 0) return usage(stdout);
        if (strcmp(argv[i], "--nodes") == 0 && i + 1 < argc) {
            nodes = strtol(argv[++i], &end, 10);
            if (*end || nodes < 1 || nodes > 100000000) return usage(stderr);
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
    if (peer) return compare_with_peer(peer, chosen, count, (int)nodes) ? 0 : 1;
    bool ok = true;
    for (size_t i = 0; i < count; i++) ok &= run_apart(chosen[i], (int)nodes);
    return ok ? 0 : 1;
}
