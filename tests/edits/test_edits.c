// BOUGH_EDIT_SEEDS=N in the environment runs N times as many trials.
#include "trial.h"

#include <stdlib.h>

static void run_trial(Trial *trial, int rounds) {
    trial->holdings = bough_new(Holdings);
    for (size_t graph = 0; graph < GRAPHS; graph++) {
        BoughScene *scene = bough_scene_new();
        must(bough_list_append(trial->holdings, "scenes", scene, &error));
        bough_release(scene);
        trial->lists[graph] = bough_draw_list_new();
    }
    for (trial->round = 0; trial->round < rounds; trial->round++) {
        trial->story[0] = 0;
        // After a round of one edit, no other can have set the mark that it forgot.
        size_t edits = trial->round < 4 ? 50 : one_in(trial, 2) ? 1 : 1 + below(trial, 12);
        while (edits--) make_edit(trial);
        if (!one_in(trial, 4)) trial->time += between(trial, -0.3F, 1);
        check_against_copy(trial);
    }
    for (size_t graph = 0; graph < GRAPHS; graph++) bough_draw_list_free(trial->lists[graph]);
    bough_release(trial->holdings);
    require(trial, bough_live_objects() == 0, "%zu objects are left", bough_live_objects());
}

static void run_trials(Trial trial, uint64_t count, int rounds) {
    const char *factor = getenv("BOUGH_EDIT_SEEDS");
    if (factor) count *= strtoull(factor, NULL, 10);
    for (; count--; trial.first_seed++) {
        trial.seed = trial.first_seed;
        trial.time = 0;
        run_trial(&trial, rounds);
    }
    cr_assert(trial.draws && trial.lit_draws && trial.hits && trial.bones && trial.controllers &&
                  trial.events,
              "the trials met %zu draws, %zu of them lit, %zu hits, %zu bones, %zu controllers and "
              "%zu events",
              trial.draws, trial.lit_draws, trial.hits, trial.bones, trial.controllers,
              trial.events);
}

Test(edits, leave_no_history_in_small_graphs) {
    run_trials((Trial){.first_seed = 1}, 8, 60);
}

Test(edits, leave_no_history_with_look_at_tracks) {
    run_trials((Trial){.first_seed = 100000, .look_at_tracks = true}, 3, 60);
}

Test(edits, leave_no_history_in_wide_graphs) {
    run_trials((Trial){.first_seed = 200000, .wide = true}, 3, 60);
}
