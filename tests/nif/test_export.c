// Scenes that were never a NIF, written as one and read again.
#include "builder.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const char *const FORMATS[] = {"nif-4.0.0.2", "nif-20.0.0.5"};
static char losses[4096];

// Holds an object to the end of the test.
static void *keep(void *object) {
    static void *volatile kept[64];
    static size_t count;
    return kept[count++] = object;
}

static void note_loss(void *context, const char *message) {
    (void)context;
    snprintf(losses + strlen(losses), sizeof losses - strlen(losses), "%s\n", message);
}

static BoughScene *opened(const char *name) {
    BoughScene *scene;
    must(scene = bough_load(scratch_path(name), NULL, &error));
    pose(keep(scene), 0);
    return scene;
}

static BoughScene *through(BoughScene *scene, const char *format, const char *name) {
    losses[0] = '\0';
    BoughSaveOptions options = {.format = format, .warn = note_loss};
    must(bough_save(scene, scratch_path(name), &options, &error));
    return opened(name);
}

static BoughNode *add_at(BoughNode *parent, const char *name, float x, float y, float z) {
    BoughNode *node = bough_node_new_child(parent, BOUGH_TYPE(BoughNode), name, NULL);
    bough_node_set_translation(node, bough_vec3(x, y, z));
    return node;
}

static BoughNode *add_mesh(BoughNode *parent, const char *name, BoughGeometry *geometry) {
    return bough_node_new_mesh(parent, name, keep(geometry), NULL);
}

static BoughNode *add_face(BoughNode *parent, const char *name) {
    BoughVertexOptions face = {.vertex_count = 3,
                               .positions = (BoughVec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                               .uv0 = (BoughVec2[]){{0, 0}, {1, 0}, {0, 1}}};
    return add_mesh(parent, name, bough_geometry_new(&face, NULL));
}

static BoughVec3 vertex_of(const BoughScene *scene, const char *name, size_t index) {
    BoughPose posed;
    cr_assert(bough_mesh_pose((BoughMesh *)node_named(scene, name), &posed));
    return bough_affine_point(&posed.world, posed.positions[index]);
}

// A clip in which the field goes from `values` to the next `width` of them, in two seconds.
static BoughClip *add_clip(BoughScene *scene, const char *name, void *target, const char *field,
                           const float *values, size_t width) {
    BoughClip *clip = keep(bough_object_new(BOUGH_TYPE(BoughClip), NULL));
    void *keys = keep(bough_object_new(BOUGH_TYPE(BoughKeyframeController), NULL));
    must(bough_set_text(clip, "name", name, &error) &&
         bough_set_text(keys, "field", field, &error) &&
         bough_set_array(keys, "times", (float[]){0, 2}, 2, 1, &error) &&
         bough_set_array(keys, "values", values, 2, width, &error) &&
         bough_clip_add_track(clip, keys, target, &error) &&
         bough_list_append(scene, "clips", clip, &error));
    return clip;
}

static BoughNode *add_painted(BoughScene *scene, const uint8_t *pixel) {
    BoughNode *mesh = add_face(scene->root, "painted");
    void *state = bough_node_new_state(mesh, BOUGH_TYPE(BoughTextureState), NULL);
    must(bough_set_link(state, "texture", keep(bough_texture_new(1, 1, pixel, NULL)), &error));
    return mesh;
}

Test(export, a_scene_is_turned_to_z_up_and_its_stretch_goes_into_the_vertices) {
    BoughScene *scene = keep(bough_scene_new());
    BoughNode *arm = add_at(scene->root, "arm", 1, 2, 3);
    bough_node_set_scale(arm, bough_vec3(-2, 5, 1));
    add_face(arm, "face");
    for (size_t i = 0; i < 2; i++) {
        BoughScene *again = through(scene, FORMATS[i], "a.nif");
        cr_assert_str_empty(losses);
        assert_vec3(vertex_of(again, "face", 1), -1, -3, 2);
        assert_vec3(vertex_of(again, "face", 2), 1, -3, 7);
        BoughAffine world = bough_node_world(node_named(again, "face"));
        assert_near(bough_affine_determinant(&world), 10, 1e-3);
        // The face still looks along what was +z.
        const BoughGeometryData *data = bough_geometry_data(node_named(again, "face")->geometry);
        assert_vec3(bough_vec3_normalize(bough_affine_normal(&world, data->normals[0])), 0, -1, 0);
    }
}

Test(export, a_large_mesh_is_split) {
    enum {
        VERTICES = 3 * 30000
    };
    static BoughVec3 points[VERTICES];
    for (size_t i = 0; i < VERTICES; i++) points[i] = bough_vec3((float)i, (float)(i % 3 == 1), 0);
    BoughScene *scene = keep(bough_scene_new());
    add_mesh(scene->root, "big",
             bough_geometry_new(
                 &(BoughVertexOptions){.vertex_count = VERTICES, .positions = points}, NULL));
    BoughScene *again = through(scene, FORMATS[0], "a.nif");
    cr_assert_eq(bough_node_child_count(node_named(again, "big")), 2);
    cr_assert_eq(bough_geometry_data(node_named(again, "Tri big 0")->geometry)->index_count, 65535);
    cr_assert_eq(bough_geometry_data(node_named(again, "Tri big 1")->geometry)->index_count,
                 VERTICES - 65535);
    assert_near(vertex_of(again, "Tri big 1", 0).x, 65535, 0.01);
}

static BoughScene *skinned_scene(void) {
    BoughScene *scene = keep(bough_scene_new());
    BoughNode *bone = add_at(scene->root, "bone", 0, 0, 0), *mesh = add_face(scene->root, "face");
    bough_node_set_translation(mesh, bough_vec3(50, 0, 0)); // which a skin makes of no account
    BoughSkin *skin = keep(bough_object_new(BOUGH_TYPE(BoughSkin), NULL));
    BoughAffine bind = bough_affine_identity();
    must(bough_skin_add_bone(skin, bone, &bind, &error) &&
         bough_set_array(mesh->geometry, "joints", NULL, 3, 1, &error) &&
         bough_set_array(mesh->geometry, "weights", (float[]){1, 1, 1}, 3, 1, &error) &&
         bough_set_array(mesh->geometry, "morph_positions", (float[9]){4}, 3, 3, &error) &&
         bough_set_array(mesh, "morph_weights", NULL, 1, 1, &error) &&
         bough_set_link(mesh, "skin", skin, &error));
    BoughClip *rise = add_clip(scene, "Rise", bone, "translation", (float[]){0, 0, 0, 0, 8, 0}, 3);
    must(bough_clip_add_event(rise, "thud", 0.5, &error));
    add_clip(scene, "Swell", mesh, "morph_weights", (float[]){0, 1}, 1);
    return scene;
}

Test(export, clips_move_skins_and_morphs) {
    for (size_t i = 0; i < 2; i++) {
        BoughScene *again = through(skinned_scene(), FORMATS[i], "a.nif");
        cr_assert_str_empty(losses);
        assert_vec3(vertex_of(again, "face", 1), 1, 0, 0);
        play(again, "Rise", 1);
        assert_vec3(vertex_of(again, "face", 1), 1, 0, 4);
        const BoughClip *rise = bough_scene_find_clip(again, "Rise", NULL);
        const BoughClipEvent *event = bough_list_at(rise, "events", 0);
        cr_assert_str_eq(bough_name(event), "thud");
        assert_near(event->time - rise->base.timing.start, 0.5, 1e-6);
        again = opened("a.nif");
        play(again, "Swell", 0.5);
        assert_vec3(vertex_of(again, "face", 0), 1, 0, 0);
    }
}

Test(export, clips_can_go_in_kf_files) {
    static const char *const names[][3] = {{"nif-4.0.0.2+kf", "xa.nif", "xa.kf"},
                                           {"nif-20.0.0.5+kf", "a.nif", "a_Rise.kf"}};
    for (size_t i = 0; i < 2; i++) {
        through(skinned_scene(), names[i][0], "a.nif");
        BoughScene *model = opened(names[i][1]);
        cr_assert_eq(bough_list_count(model, "clips"), 0);
        must(bough_scene_add_animation(model, opened(names[i][2]), NULL, &error));
        play(model, "Rise", 1);
        assert_vec3(vertex_of(model, "face", 1), 1, 0, 4);
    }
}

Test(export, a_node_blinks) {
    BoughScene *scene = keep(bough_scene_new());
    add_clip(scene, "Vanish", add_face(scene->root, "face"), "visible", (float[]){0, 0}, 1);
    for (size_t i = 0; i < 2; i++) {
        BoughScene *again = through(scene, FORMATS[i], "a.nif");
        cr_assert(bough_node_visible(node_named(again, "face")));
        play(again, "Vanish", 1);
        cr_assert(!bough_node_visible(node_named(again, "face")));
    }
}

Test(export, an_image_becomes_a_file_and_replaces_none) {
    BoughScene *scene = keep(bough_scene_new());
    add_painted(scene, (uint8_t[]){10, 20, 30, 40});
    scratch_text("a.dds", "mine");
    for (size_t i = 0; i < 2; i++) {
        const BoughTextureState *state =
            state_at(through(scene, FORMATS[i], "a.nif"), "painted", BOUGH_STATE_TEXTURE);
        BoughImage image;
        must(bough_texture_image(state->texture, &image, &error));
        cr_assert_arr_eq(image.pixels, ((uint8_t[]){10, 20, 30, 40}), 4);
        assert_contains(state->texture->path, "a_2.dds");
    }
    cr_assert_str_eq(file_contents(scratch_path("a.dds"), NULL), "mine");
    cr_assert_neq(access(scratch_path("a_3.dds"), F_OK), 0);
}

Test(export, texture_transforms_mean_the_same_in_each_order) {
    for (BoughUvOrder order = 0; order <= BOUGH_UV_SCALE_MOVE_TURN; order++) {
        BoughScene *scene = keep(bough_scene_new());
        add_painted(scene, (uint8_t[4]){0});
        BoughTextureState *state = state_at(scene, "painted", BOUGH_STATE_TEXTURE);
        state->order = order;
        state->offset = (BoughVec2){0.25F, 0.5F};
        state->center = (BoughVec2){0.75F, 0.125F};
        state->scale = (BoughVec2){2, order ? 3 : 2};
        state->rotation = 30;
        float want[2][3], got[2][3];
        bough_texture_state_transform(state, want);
        bough_texture_state_transform(
            state_at(through(scene, FORMATS[1], "a.nif"), "painted", BOUGH_STATE_TEXTURE), got);
        for (size_t i = 0; i < 6; i++) assert_near(got[i / 3][i % 3], want[i / 3][i % 3], 1e-5);
        // The second vertex is at (1, 0).
        const BoughNode *baked = node_named(through(scene, FORMATS[0], "a.nif"), "painted");
        BoughVec2 uv = bough_geometry_data(baked->geometry)->uvs[0][1];
        assert_near(uv.x, want[0][0] + want[0][2], 1e-5);
        assert_near(uv.y, want[1][0] + want[1][2], 1e-5);
    }
}

static bool go_on_unless_warned(void *context, double fraction) {
    (void)context, (void)fraction;
    return !*losses;
}

Test(export, losses_are_named_and_a_save_called_off_leaves_no_file) {
    BoughScene *scene = keep(bough_scene_new());
    bough_node_new_state(add_painted(scene, (uint8_t[4]){0}), BOUGH_TYPE(BoughOffsetState), NULL);
    losses[0] = '\0';
    BoughSaveOptions options = {
        .format = FORMATS[0], .warn = note_loss, .progress = go_on_unless_warned};
    must_fail(bough_save(scene, scratch_path("a.nif"), &options, &error), "cancelled");
    assert_contains(losses, "not carried: each OffsetState (first at 'painted')");
    cr_assert(access(scratch_path("a.nif"), F_OK) && access(scratch_path("a.dds"), F_OK));
    losses[0] = '\0';
    must_fail(bough_save(scene, scratch_path("a.kf"), &options, &error), "no animation");
    must_fail(bough_save(scene, scratch_path("a.nif"), NULL, &error), "needs a version");
}

Test(export, the_command_checks_its_options) {
    place_file("a.nif", sample_scene(MORROWIND));
    assert_contains(run_command("bough convert a.nif b.nif --nif-version 3.1").err,
                    "takes 4.0.0.2 or 20.0.0.5");
    assert_contains(run_command("bough convert a.nif b.glb --nif-version 4.0.0.2").err,
                    "for a .nif or .kf");
    assert_contains(run_command("bough convert a.nif b.nif --kf").err, "needs --nif-version");
    cr_assert_eq(
        run_command("bough convert a.nif b.nif --nif-version 4.0.0.2 && cmp a.nif b.nif").status,
        0);
    assert_contains(
        run_command("bough convert a.nif b.nif --nif-version 20.0.0.5 && bough info b.nif").out,
        "read from NIF 20.0.0.5");
}

Test(export, a_model_can_be_turned_to_face_the_other_way) {
    must(bough_save(skinned_scene(), scratch_path("a.bough"), NULL, &error));
    cr_assert_eq(run_command("bough convert a.bough a.nif --nif-version 4.0.0.2 --turn 180").status,
                 0);
    BoughScene *again = opened("a.nif");
    play(again, "Rise", 1);
    assert_vec3(vertex_of(again, "face", 1), -1, 0, 4);
}

Test(export, the_lengths_of_cameras_and_lights_are_in_metres) {
    scratch_text("in.yaml", "bough: 1\nunit: 0.25\nroot: {type: Node, children: [\n"
                            "  {type: Camera, name: eye, near: 4, far: 64},\n"
                            "  {type: Light, name: lamp, kind: point, attenuation: [1, 2, 3]}]}\n");
    size_t count;
    BoughNode *const *listed =
        bough_listed_nodes(through(opened("in.yaml"), FORMATS[1], "out.nif")->root, &count);
    cr_assert_eq(count, 2);
    const BoughCamera *camera = bough_cast(BoughCamera, listed[0]);
    assert_vec3(bough_vec3(camera->near, camera->far, 0), 1, 16, 0);
    assert_vec3(bough_cast(BoughLight, listed[1])->attenuation, 1, 8, 48);
}
