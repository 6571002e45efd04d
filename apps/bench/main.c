#include "../common/options.h"
#include "bench.h"

#include <stdio.h>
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
    {"crowd", bench_crowd, false},
    {"lights", bench_lights, false},
    {"entities", bench_entities, false},
    {"scripts", bench_scripts, false},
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

static const Workload *find_workload(const char *name) {
    for (size_t i = 0; i < BOUGH_COUNT_OF(workloads); i++)
        if (strcmp(workloads[i].name, name) == 0) return &workloads[i];
    return NULL;
}

int main(int argc, char **argv) {
    const char *peer = NULL;
    uint64_t nodes = 100000, runs = 0;
    bool wants_help = false;
    const Option *options = (Option[]){{"--nodes", "N", OPTION_COUNT, .variable = &nodes},
                                       {"--runs", "R", OPTION_COUNT, .variable = &runs},
                                       {"--models", "DIR", OPTION_TEXT, .variable = &models_folder},
                                       {"--peer", "PROGRAM", OPTION_TEXT, .variable = &peer},
                                       {"--help", NULL, OPTION_FLAG, .variable = &wants_help},
                                       {0}};
    size_t count = (size_t)argc - 1;
    BoughError error;
    bool ok = parse_options(&(OptionTable){"bough-bench", "bough-bench", &options, 1}, argv + 1,
                            &count, &error);
    if (wants_help) return usage(stdout);
    if (!ok) fprintf(stderr, "%s\n", error.message);
    const Workload *chosen[64];
    if (!ok || nodes > 100000000 || runs > 1000 || count > BOUGH_COUNT_OF(chosen))
        return usage(stderr);
    for (size_t i = 0; i < count; i++)
        if (!(chosen[i] = find_workload(argv[i + 1]))) return usage(stderr);
    if (!count)
        for (; count < BOUGH_COUNT_OF(workloads); count++) chosen[count] = &workloads[count];
    if (peer)
        return compare_with_peer(peer, chosen, count, (int)nodes, runs ? (int)runs : 3) ? 0 : 1;
    if (runs) return usage(stderr);
    fill_tables();
    for (size_t i = 0; i < count; i++)
        ok &= run_apart(chosen[i]->name, run_workload, chosen[i], (int)nodes);
    return ok ? 0 : 1;
}
