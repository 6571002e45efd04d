// Edits of a loaded scene go back into its file.
#include "builder.h"

#include <stdio.h>
#include <string.h>

static const uint32_t VERSIONS[] = {MORROWIND, OBLIVION, SIZED};
static char losses[4096];
static Bytes saved;

static void note_loss(void *context, const char *message) {
    (void)context;
    snprintf(losses + strlen(losses), sizeof losses - strlen(losses), "%s\n", message);
}

// Not posed, and held to the end of the test.
static BoughScene *opened(Bytes file) {
    static BoughScene *volatile kept[64];
    static size_t count;
    BoughScene *scene;
    must(scene = try_load(file, (BoughLoadOptions){0}, &error));
    return kept[count++] = scene;
}

static BoughScene *saved_and_opened(BoughScene *scene, const char *loss) {
    BoughSaveOptions options = {.format = "nif", .warn = note_loss};
    void *bytes;
    size_t size;
    losses[0] = '\0';
    must(bytes = bough_save_memory(scene, &size, &options, &error));
    if (loss)
        assert_contains(losses, loss);
    else
        cr_assert_str_empty(losses, "%s", losses);
    saved = (Bytes){0};
    add_bytes(&saved, bytes, size);
    bough_free(bytes);
    return opened(saved);
}

static bool fail_on(void *context, const BoughDifference *difference) {
    (void)context;
    cr_assert_fail("%s: %s: %s became %s", difference->path, difference->field, difference->first,
                   difference->second);
    return false;
}

static void assert_goes_back(BoughScene *scene) {
    BoughCompareOptions how = {.tolerance = 1e-5, .report = fail_on};
    cr_assert_eq(bough_compare(scene->root, saved_and_opened(scene, NULL)->root, &how, NULL), 0);
}

static size_t bytes_changed(Bytes file) {
    cr_assert_eq(saved.size, file.size);
    size_t count = 0;
    for (size_t i = 0; i < file.size; i++) count += file.data[i] != saved.data[i];
    return count;
}

static BoughController *driver_of(const void *owner, const char *list, const char *field) {
    for (size_t i = 0; i < bough_list_count(owner, list); i++) {
        BoughController *each = bough_list_at(owner, list, i);
        if (bough_is(each, BOUGH_TYPE(BoughKeyframeController)) &&
            !strcmp(bough_get_text(each, "field"), field))
            return each;
    }
    cr_assert_fail("nothing drives %s", field);
    return NULL;
}

Test(edits, only_the_fields_that_were_touched_change) {
    for (size_t i = 0; i < 3; i++) {
        Bytes file = sample_scene(VERSIONS[i]);
        BoughScene *scene = opened(file);
        // Each of these is one byte: 0.0 to 2.0, 1.0 to 0.25, and a bit.
        bough_node_set_translation(node_named(scene, "sign"), bough_vec3(0, 2, 0));
        ((BoughMaterial *)state_at(scene, "plain", BOUGH_STATE_MATERIAL))->opacity = 0.25F;
        ((BoughBlendState *)state_at(scene, "root", BOUGH_STATE_BLEND))->enabled = false;
        assert_goes_back(scene);
        cr_assert_eq(bytes_changed(file), 3);
    }
}

Test(edits, names_turns_lights_maps_and_user_data_go_back) {
    for (size_t i = 0; i < 3; i++) {
        BoughScene *scene = opened(sample_scene(VERSIONS[i]));
        BoughNode *sign = node_named(scene, "sign");
        bough_node_set_rotation(sign, bough_quat_axis_angle(bough_vec3(0, 0, 1), 1));
        bough_node_set_scale(sign, bough_vec3(3, 3, 3));
        must(bough_set_text(sign, "name", "a longer name", &error) &&
             bough_node_set_visible(sign, false) &&
             bough_set_number(node_named(scene, "lamp"), "spot_angle", 45, &error) &&
             bough_set_number(node_named(scene, "eye"), "far", 70, &error) &&
             bough_set_text(state_at(scene, "plain", BOUGH_STATE_TEXTURE), "wrap_u", "clamp",
                            &error) &&
             bough_set_text(bough_list_at(scene->root, "user_data", 0), "text", "goodbye", &error));
        assert_goes_back(scene);
    }
}

Test(edits, havok_stays_when_a_node_is_added) {
    BoughScene *scene = opened(sample_physics(OBLIVION));
    bough_node_new_child(scene->root, BOUGH_TYPE(BoughNode), "new", NULL);
    BoughScene *again = saved_and_opened(scene, NULL);
    cr_assert_eq(bough_node_parent(node_named(again, "new")), again->root);
    cr_assert_eq(noted(again, "dropped", "bhkRigidBodyT"), 1);
}

Test(edits, nodes_are_added_grouped_and_removed) {
    for (size_t i = 0; i < 3; i++) {
        BoughScene *scene = opened(sample_scene(VERSIONS[i]));
        BoughNode *group = bough_node_new_child(scene->root, BOUGH_TYPE(BoughNode), "group", NULL);
        BoughGeometry *box = bough_box_new(bough_vec3(1, 1, 1));
        BoughNode *mesh = bough_node_new_mesh(group, "box", box, NULL);
        bough_release(box);
        must(bough_node_add_state(mesh, state_at(scene, "plain", BOUGH_STATE_MATERIAL), &error) &&
             bough_node_reparent(node_named(scene, "lamp"), group, BOUGH_KEEP_LOCAL, &error));
        bough_node_detach(node_named(scene, "eye"));
        BoughScene *again = saved_and_opened(scene, "environment maps");
        cr_assert_null(bough_node_find(again->root, "eye"));
        cr_assert_eq(bough_node_parent(node_named(again, "lamp")), node_named(again, "group"));
        cr_assert_eq(bough_list_at(again->root, "lights", 0), node_named(again, "lamp"));
        cr_assert_eq(bough_geometry_data(node_named(again, "box")->geometry)->index_count, 36);
        cr_assert_eq(state_at(again, "box", BOUGH_STATE_MATERIAL),
                     state_at(again, "plain", BOUGH_STATE_MATERIAL));
    }
}

Test(edits, states_are_added_and_removed_and_textures_renamed) {
    for (size_t i = 0; i < 3; i++) {
        BoughScene *scene = opened(sample_scene(VERSIONS[i]));
        BoughCullState *cull =
            bough_node_new_state(node_named(scene, "skinned"), BOUGH_TYPE(BoughCullState), NULL);
        cull->faces = BOUGH_CULL_NONE;
        must(bough_list_remove(scene->root, "states", bough_list_count(scene->root, "states") - 2,
                               &error));
        const BoughTextureState *base = state_at(scene, "plain", BOUGH_STATE_TEXTURE);
        must(bough_set_text(base->texture, "path", "mod/textures/new.dds", &error));
        BoughScene *again = saved_and_opened(scene, NULL);
        cr_assert_eq(((BoughCullState *)state_at(again, "skinned", BOUGH_STATE_CULL))->faces,
                     BOUGH_CULL_NONE);
        cr_assert_null(bough_node_effective_state(again->root, BOUGH_STATE_FOG, NULL));
        base = state_at(again, "plain", BOUGH_STATE_TEXTURE);
        cr_assert_str_eq(base->texture->path, "textures\\new.dds");
    }
}

Test(edits, a_skinned_strip_gets_more_vertices) {
    for (size_t i = 0; i < 3; i++) {
        BoughScene *scene = opened(sample_scene(VERSIONS[i]));
        BoughGeometry *geometry = node_named(scene, "skinned")->geometry;
        must(bough_set_array(geometry, "positions", (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0},
                             4, 3, &error) &&
             bough_set_array(geometry, "normals", (float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 4,
                             3, &error) &&
             bough_set_array(geometry, "colors", NULL, 4, 4, &error) &&
             bough_set_array(geometry, "joints", NULL, 4, 1, &error) &&
             bough_set_array(geometry, "weights", (float[]){1, 1, 1, 1}, 4, 1, &error) &&
             bough_set_array(geometry, "indices", (uint32_t[]){0, 1, 2, 2, 1, 3}, 6, 1, &error));
        *(float *)bough_edit_array(node_named(scene, "plain")->geometry, "positions", NULL) = 7;
        assert_goes_back(scene);
    }
}

// Two nodes share the keys, and the clip is the first of their five seconds.
static Bytes walker(void) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .extra = 1, .controller = 2, .children = "4");
    add_extra(nif, "NiTextKeyExtraData", "", 0, "2 0.0 'Run: Start' 1.0 'Run: Stop'");
    add_controller(nif, "NiKeyframeController", 0, LOOP, 5, "3");
    block(nif, "NiKeyframeData", "0 6 1 0.0 z12 1.0 4.0 z8 2.0 z12 3.0 z12 4.0 z12 5.0 z12 0");
    NODE("NiNode", .name = "follower", .controller = 5);
    add_controller(nif, "NiKeyframeController", 0, LOOP, 5, "3");
    return finish(nif);
}

Test(edits, keys_go_back_from_the_timeline_and_from_a_marked_clip) {
    Bytes file = walker();
    BoughScene *scene = opened(file);
    *(float *)bough_edit_array(driver_of(scene->root, "controllers", "translation"), "values",
                               NULL) = 2;
    assert_goes_back(scene);
    Bytes by_timeline = saved;
    scene = opened(file);
    *(float *)bough_edit_array(driver_of(bough_list_at(scene, "clips", 0), "tracks", "translation"),
                               "values", NULL) = 2;
    saved_and_opened(scene, NULL);
    cr_assert_eq(bytes_changed(by_timeline), 0);
}

Test(edits, a_node_gets_keys_and_loses_them) {
    for (size_t i = 0; i < 3; i++) {
        Bytes file = sample_scene(VERSIONS[i]);
        BoughScene *scene = opened(file);
        void *keys = bough_new_controller(node_named(scene, "eye"),
                                          BOUGH_TYPE(BoughKeyframeController), NULL);
        must(bough_set_text(keys, "field", "translation", &error) &&
             bough_set_array(keys, "times", (float[]){0, 2}, 2, 1, &error) &&
             bough_set_array(keys, "values", (float[]){0, 0, 0, 8, 0, 0}, 2, 3, &error));
        BoughScene *again = saved_and_opened(scene, NULL), *played = opened(saved);
        pose(played, 0.5);
        assert_vec3(bough_node_translation(node_named(played, "eye")), 2, 0, 0);
        bough_remove_controller(driver_of(node_named(again, "eye"), "controllers", "translation"));
        assert_goes_back(again);
    }
}

Test(edits, sequences_follow_a_new_name) {
    place_file("a.nif", walker());
    cr_assert_eq(run_command("bough convert a.nif b.nif --nif-version 20.0.0.5").status, 0);
    Bytes with_palettes = {0};
    with_palettes.data = (uint8_t *)file_contents(scratch_path("b.nif"), &with_palettes.size);
    for (size_t i = 0; i < 2; i++) {
        BoughScene *scene = opened(i ? sample_animation(SIZED) : with_palettes);
        const BoughClip *clip = bough_list_at(scene, "clips", 0);
        BoughController *track = driver_of(clip, "tracks", "translation");
        must(bough_set_text(bough_controller_target(track), "name", "renamed", &error));
        const BoughClip *again = bough_list_at(saved_and_opened(scene, NULL), "clips", 0);
        cr_assert_eq(bough_list_count(again, "tracks"), bough_list_count(clip, "tracks"));
        cr_assert_str_eq(
            bough_name(bough_controller_target(driver_of(again, "tracks", "translation"))),
            "renamed");
    }
}

Test(edits, what_cannot_go_back_is_named_or_refused) {
    Bytes file = sample_scene(MORROWIND);
    BoughScene *scene = opened(file);
    must(bough_set_number(node_named(scene, "lamp"), "range", 5, &error));
    saved_and_opened(scene, "not carried: a change to Light.range (first at 'lamp')");
    cr_assert_eq(bytes_changed(file), 0);
    bough_node_set_translation(node_named(scene, "plain"), bough_vec3(1, 0, 0));
    saved_and_opened(scene, "a block with several parents");
    bough_node_detach(node_named(scene, "sign"));
    must_fail(bough_save_memory(scene, NULL, &(BoughSaveOptions){.format = "nif"}, &error),
              "'sign' cannot go back into its NIF: it was removed, and a skin needs it");
}

Test(edits, a_renamed_bone_is_named_if_added_clips_move_it) {
    Bytes file = sample_scene(OBLIVION);
    BoughScene *scene = opened(file);
    BoughClip *clip = bough_object_new(BOUGH_TYPE(BoughClip), NULL);
    void *spin = bough_object_new(BOUGH_TYPE(BoughSpinController), NULL);
    must(bough_clip_add_track(clip, spin, node_named(scene, "eye"), &error) &&
         bough_list_append(scene, "clips", clip, &error) &&
         bough_set_text(node_named(scene, "eye"), "name", "lens", &error));
    bough_release(spin);
    bough_release(clip);
    saved_and_opened(scene, "KF files that move it by its old one (first at 'eye')");
}

Test(edits, a_copied_shape_keeps_its_shader_and_its_numbers) {
    Nif *nif = &(Nif){.version = OBLIVION};
    NODE("NiNode", .name = "root", .children = "1");
    SHAPE("NiTriShape", 2, 0, .name = "flag", .extra = 3);
    add_triangle(nif);
    add_extra(nif, "NiIntegerExtraData", "TeamColorIndex", 0, "2");
    place_file("a.nif", finish(nif));
    cr_assert_eq(run_command("bough convert a.nif a.niftxt && sed -i 's/has_material: 0/"
                             "has_material: 1 material_name: \"TCiv4\" material_data: 7/' a.niftxt "
                             "&& bough convert a.niftxt a.nif")
                     .status,
                 0);
    Bytes file = {0};
    file.data = (uint8_t *)file_contents(scratch_path("a.nif"), &file.size);
    BoughScene *scene = opened(file);
    BoughNode *copy = bough_clone(node_named(scene, "flag"), NULL, NULL);
    must(bough_node_attach(scene->root, copy, &error));
    bough_release(copy);
    saved_and_opened(scene, NULL);
    place_file("b.nif", saved);
    cr_assert_str_eq(run_command("bough convert b.nif b.niftxt && grep -c 'TCiv4\\|"
                                 "material_data: 7\\|^block.*NiIntegerExtraData' b.niftxt")
                         .out,
                     "6\n");
}
