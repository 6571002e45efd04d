// Running the workloads here and on the peer, by turns.
#include "bench.h"

#include <jansson.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// Keeps in `best`, under each result's name, the line that has the least value.
static void keep_best(json_t *best, FILE *output) {
    for (char line[512]; fgets(line, sizeof line, output);) {
        json_t *result = json_loads(line, 0, NULL);
        const char *name = json_string_value(json_object_get(result, "workload"));
        const json_t *former = name ? json_object_get(json_object_get(best, name), "value") : NULL;
        if (name && (!former || json_number_value(json_object_get(result, "value")) <
                                    json_number_value(former)))
            json_object_set(best, name, result);
        json_decref(result);
    }
}

static bool run_once(const char *program, const char *workload, int nodes, json_t *best) {
    char count[16];
    snprintf(count, sizeof count, "%d", nodes);
    bool takes_models = strcmp(workload, "gltf") == 0;
    const char *words[] = {
        program, "--nodes", count, workload, takes_models ? "--models" : NULL, models_folder, NULL};
    int ends[2], status = 1;
    if (pipe(ends) != 0) return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child;
    bool started = posix_spawn(&child, program, &actions, NULL, (char *const *)words, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    FILE *output = fdopen(ends[0], "r");
    if (!output) fail("out of memory");
    keep_best(best, output);
    fclose(output);
    if (started && waitpid(child, &status, 0) == child && status == 0) return true;
    fprintf(stderr, "bough-bench: %s did not run %s\n", program, workload);
    return false;
}

static void print_rows(json_t *ours, const json_t *theirs) {
    for (void *at = json_object_iter(ours); at; at = json_object_iter_next(ours, at)) {
        const json_t *result = json_object_iter_value(at);
        const json_t *other =
            json_object_get(json_object_get(theirs, json_object_iter_key(at)), "value");
        double value = json_number_value(json_object_get(result, "value"));
        int decimals = json_is_integer(json_object_get(result, "value")) ? 0 : 3;
        printf("%-34s %-10s %12.*f", json_object_iter_key(at),
               json_string_value(json_object_get(result, "unit")), decimals, value);
        if (other)
            printf(" %12.*f %7.1f", decimals, json_number_value(other),
                   json_number_value(other) / value);
        putchar('\n');
    }
    fflush(stdout);
}

bool compare_with_peer(const char *peer, const Workload *const *workloads, size_t count, int nodes,
                       int runs) {
    printf("%-34s %-10s %12s %12s %7s\n", "workload", "unit", "Bough", "peer", "ratio");
    bool ok = true;
    for (size_t i = 0; i < count; i++) {
        json_t *ours = json_object(), *theirs = json_object();
        for (int run = 0; run < runs; run++) {
            ok &= run_once("/proc/self/exe", workloads[i]->name, nodes, ours);
            if (workloads[i]->has_peer) ok &= run_once(peer, workloads[i]->name, nodes, theirs);
        }
        print_rows(ours, theirs);
        json_decref(ours);
        json_decref(theirs);
    }
    return ok;
}
