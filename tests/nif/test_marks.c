// Morrowind's timeline and text keys, through a rebuilding and from a KF file into its model.
#include "builder.h"

#include <string.h>

static void place_files(void) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .children = "1");
    NODE("NiNode", .name = "arm");
    place_file("model.nif", finish(nif));
    block(nif, "NiSequenceStreamHelper", "'' 1 3");
    add_extra(nif, "NiTextKeyExtraData", "", 2,
              "4 1.0 'Axe: Chop Start' 2.0 'Axe: Chop Hit' 3.0 'Axe: Chop Stop' 4.5 'Sound: Sigh'");
    add_extra(nif, "NiStringExtraData", "", 0, "'arm'");
    add_controller(nif, "NiKeyframeController", 0, CLAMP, 5, "4");
    block(nif, "NiKeyframeData", "0 2 1 0.0 z12 5.0 10.0 z8 0");
    place_file("moves.kf", finish(nif));
}

TestSuite(marks, .init = place_files);

static const char *text_keys_of(const char *name) {
    return run_command("bough convert %s keys.niftxt && grep -A1 '^ *time: ' keys.niftxt", name)
        .out;
}

static void assert_chops(const char *name) {
    BoughScene *scene;
    must(scene = bough_load(scratch_path(name), NULL, &error));
    play(scene, "Axe", 1);
    assert_vec3(bough_node_translation(node_named(scene, "arm")), 4, 0, 0);
    bough_release(scene);
}

Test(marks, a_rebuilt_file_has_the_same_text_keys_and_no_more_keys) {
    CommandResult result =
        run_command("bough convert model.nif --with moves.kf all.bough && "
                    "bough convert all.bough new.nif --nif-version 4.0.0.2 --kf");
    cr_assert_str_empty(result.err, "%s", result.err);
    assert_contains(text_keys_of("moves.kf"), "Sound: Sigh");
    cr_assert_str_eq(text_keys_of("xnew.kf"), text_keys_of("moves.kf"));
    cr_assert_str_eq(text_keys_of("new.nif"), text_keys_of("moves.kf"));
    cr_assert_str_empty(text_keys_of("xnew.nif"));
    cr_assert_str_empty(run_command("bough diff --blocks moves.kf xnew.kf | grep keys").out);
    assert_chops("new.nif");
}

Test(marks, a_model_takes_its_kf_file_whole) {
    CommandResult result = run_command("bough convert model.nif --with moves.kf whole.nif");
    cr_assert_str_empty(result.err, "%s", result.err);
    cr_assert_str_eq(text_keys_of("whole.nif"), text_keys_of("moves.kf"));
    assert_chops("whole.nif");
}

static void note_warning(void *context, const char *message) {
    *(bool *)context |= strstr(message, "outside every clip") != NULL;
}

Test(marks, a_clip_that_was_changed_is_written_as_it_now_is) {
    cr_assert_eq(run_command("bough convert model.nif --with moves.kf all.bough").status, 0);
    for (size_t change = 0; change < 3; change++) {
        BoughScene *scene;
        must(scene = bough_load(scratch_path("all.bough"), NULL, &error));
        BoughClip *clip = bough_list_at(scene, "clips", 0);
        if (change == 0) must(bough_set_text(clip, "name", "Hew", &error));
        if (change == 1) must(bough_clip_add_event(clip, "Hew", 1.5, &error));
        if (change == 2)
            *(float *)bough_edit_array(bough_list_at(clip, "tracks", 0), "values", NULL) = 3;
        bool warned = false;
        BoughSaveOptions how = {.format = "nif-4.0.0.2", .warn = note_warning, .context = &warned};
        must(bough_save(scene, scratch_path("new.nif"), &how, &error));
        bough_release(scene);
        cr_assert(warned);
        assert_contains(text_keys_of("new.nif"), change < 2 ? "Hew" : "Axe: Start");
    }
}

Test(marks, the_text_keys_of_a_kf_file_can_be_edited) {
    BoughScene *scene;
    must(scene = bough_load(scratch_path("moves.kf"), NULL, &error));
    must(bough_set_text(bough_list_at(scene->root, "user_data", 3), "text", "Sound: Cough",
                        &error) &&
         bough_save(scene, scratch_path("new.kf"), NULL, &error));
    bough_release(scene);
    assert_contains(text_keys_of("new.kf"), "Sound: Cough");
}
