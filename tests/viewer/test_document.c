// The parts of the viewer that need no window. They are in no library, so their sources come in.
#include "tests/support/support.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "apps/viewer/document.c"
#include "apps/viewer/history.c"
#include "apps/viewer/keys.c"
#include "apps/viewer/links.c"
#include "apps/viewer/value.c"
// NOLINTEND(bugprone-suspicious-include)

static Document *document_with_keys(void) {
    static const char text[] =
        "bough: 1\nroot: {type: Node, controllers: [{type: KeyframeController,"
        " field: translation, times: [0, 1, 2], tcb: [[1, 0, 0], [0, 1, 0],"
        " [0, 0, 1]], values: [[0, 0, 0], [1, 2, 3], [4, 4, 4]]}]}";
    Document *document;
    must(document = document_new(bough_load_memory(text, strlen(text), NULL, &error), &error));
    return document;
}

static void edit_at_random(Document *document, void *keys, uint64_t *seed) {
    BoughNode *root = document->shown->root;
    size_t key = random_below(seed, key_count(keys));
    const float value[] = {random_between(seed, -9, 9), 1, 2};
    double time = random_between(seed, -1, 5);
    Numbers scale = {{value[0], 1, 1}, 3};
    switch (random_below(seed, 8)) {
    case 0: must(key_set(document, keys, time, value, 3, &error)); break;
    case 1: must(key_change(document, keys, key, value, &error)); break;
    case 2: must(key_move(document, keys, key, time, &error)); break;
    case 3: must(key_count(keys) == 1 || key_remove(document, keys, key, &error)); break;
    case 4: must(keys_interpolate(document, keys, random_below(seed, 5), &error)); break;
    case 5: must(edit_text(document, root, "name", time > 2 ? "a" : "", &error)); break;
    case 6:
        must(edit_numbers(document, root, bough_type_field(BOUGH_TYPE(BoughNode), "scale", NULL),
                          &scale, &error));
        break;
    default:
        must(bough_list_count(root, "controllers")
                 ? edit_remove(document, root, "controllers", keys, &error)
                 : edit_insert(document, root, "controllers", 0, keys, &error));
    }
    must(edit_check(document, keys, &error));
}

static char *authored_text(const Document *document) {
    char *text;
    size_t size;
    must(text = bough_save_memory(document->authored, &size, &(BoughSaveOptions){.format = "yaml"},
                                  &error));
    return text;
}

// The shown scene must be posed as a fresh copy of the authored one would be.
static void assert_state(Document *document, const char *want) {
    char *text = authored_text(document);
    cr_assert_str_eq(text, want);
    bough_free(text);
    BoughScene *fresh = bough_clone(document->authored, NULL, NULL);
    cr_assert(bough_update(fresh->root, 0.7) && bough_update(document->shown->root, 0.7));
    BoughAffine got = bough_node_world(document->shown->root),
                wanted = bough_node_world(fresh->root);
    cr_assert_arr_eq(&got, &wanted, sizeof got);
    bough_release(fresh);
}

Test(document, any_edits_undo_and_redo_exactly) {
    for (uint64_t run = 1; run <= 20; run++) {
        uint64_t seed = run;
        Document *document = document_with_keys();
        void *keys = bough_list_at(document->shown->root, "controllers", 0);
        char *states[41] = {authored_text(document)};
        size_t steps = 0;
        while (steps < 40) {
            for (size_t edits = 1 + random_below(&seed, 4); edits--;)
                edit_at_random(document, keys, &seed);
            if (random_below(&seed, 5) == 0) history_cancel_step(document);
            if (document->applied > document->step_start) states[++steps] = authored_text(document);
            history_end_step(document);
            assert_state(document, states[steps]);
        }
        for (size_t i = steps; i--;) {
            must(history_undo(document, &error));
            assert_state(document, states[i]);
        }
        cr_assert(!history_is_unsaved(document));
        must_fail(history_undo(document, &error), "nothing to undo");
        for (size_t i = 1; i <= steps; i++) {
            must(history_redo(document, &error));
            assert_state(document, states[i]);
        }
        for (size_t i = 0; i <= steps; i++) bough_free(states[i]);
        document_free(document);
    }
    cr_assert_eq(bough_live_objects(), 0);
}

Test(document, a_saved_state_that_was_undone_and_replaced_never_counts_as_saved) {
    Document *document = document_with_keys();
    must(edit_text(document, document->shown, "name", "saved", &error));
    history_end_step(document);
    document->saved = document->applied;
    must(history_undo(document, &error));
    must(edit_text(document, document->shown, "name", "other", &error));
    cr_assert(history_is_unsaved(document));
    document_free(document);
}

Test(document, bezier_handles_move_with_their_key) {
    Document *document = document_with_keys();
    void *keys = bough_list_at(document->shown->root, "controllers", 0);
    must(keys_interpolate(document, keys, BOUGH_INTERPOLATION_BEZIER, &error));
    must(key_set(document, keys, 1, (float[MOST_NUMBERS]){8}, 3, &error));
    float value[3];
    bough_keyframe_sample(keys, 0.25, value);
    assert_near(value[0], 8 * (3 * 0.0625 - 2 * 0.015625), 1e-5); // flat ends give smoothstep
    document_free(document);
}

Test(document, formats_are_known_by_content) {
    const char *text = "bough: 1\nroot: {type: Node}\n";
    cr_assert_str_eq(bough_identify(text, strlen(text), "a.glb"), "yaml");
    cr_assert_str_eq(bough_identify("glTF\2\0\0\0\0\0\0\0", 12, "a.bough"), "gltf");
    cr_assert_null(bough_identify("words", 5, NULL));
    cr_assert_null(bough_identify("", 0, "a.yaml"));
    cr_assert(bough_can_load_as("GLB") && bough_can_load_as(".nif") && !bough_can_load_as("txt"));
}
