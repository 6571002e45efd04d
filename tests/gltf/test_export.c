// Each scene is exported and read back, and the two are compared.
#include "fixture.h"

#include "object/memory_internal.h"

#include <jansson.h>
#include <string.h>

#define TRIANGLE                                                                                   \
    "{type: VertexGeometry, positions: [[0,0,0],[1,0,0],[0,1,0]], uv0: [[0,0],[1,0],[0,1]]"

static BoughScene *original;
static json_t *document;

static void clean_up(void) {
    bough_release(original);
    json_decref(document);
}

TestSuite(export, .fini = clean_up);

// Leaves the JSON in `document`.
static BoughScene *export_original(void) {
    const char *path = scratch_path("out.gltf");
    must(bough_save(original, path, &(BoughSaveOptions){.warn = noting.warn}, &error));
    json_decref(document);
    cr_assert(document = json_load_file(path, 0, NULL));
    BoughScene *scene;
    must(scene = bough_load(path, NULL, &error));
    return keep_scene(scene);
}

static void load_original(const char *text) {
    char whole[4096];
    snprintf(whole, sizeof whole, "bough: 1\n%s", text);
    must(original = bough_load(scratch_text("in.yaml", whole), NULL, &error));
}

static BoughScene *export_text(const char *text) {
    clean_up();
    original = NULL, document = NULL;
    load_original(text);
    return export_original();
}

static size_t count_of(const char *list) {
    return json_array_size(json_object_get(document, list));
}

// The mesh at or below the node of this name.
static BoughNode *mesh_at(const BoughScene *scene, const char *name) {
    BoughNode *node = bough_node_find(scene->root, name);
    while (node && !bough_is(node, BOUGH_TYPE(BoughMesh))) node = bough_node_child(node, 0);
    cr_assert(node, "no mesh at '%s'", name);
    return node;
}

// `clip` NULL plays none in the original, and "timeline" in the copy if `duration` is not 0.
static void assert_same_motion(BoughScene *copy, const char *name, const char *clip,
                               double duration) {
    for (int step = 0; step <= (duration ? 97 : 0); step++) {
        double time = duration * step / 97.01;
        pose_at(original, clip, time);
        pose_at(copy, clip || !duration ? clip : "timeline", time);
        for (size_t vertex = 0; vertex < 3; vertex++) {
            BoughVec3 want = posed_vertex(mesh_at(original, name), vertex),
                      got = posed_vertex(mesh_at(copy, name), vertex);
            if (original->up == BOUGH_UP_Z) want = bough_vec3(want.x, want.z, -want.y);
            float gap = bough_vec3_length(bough_vec3_sub(got, want));
            cr_assert(gap < 1e-3F, "'%s' is %g away at time %g", name, gap, time);
        }
    }
}

Test(export, a_gltf_scene_comes_back_the_same_in_both_containers) {
    must(original = bough_load(SEEDS "features.glb", NULL, &error));
    BoughScene *copy = export_original();
    must(bough_save(original, scratch_path("out.glb"), NULL, &error));
    BoughScene *binary = bough_load(scratch_path("out.glb"), NULL, NULL);
    cr_assert_eq(bough_compare(copy, binary, NULL, NULL), 0);
    bough_release(binary);
    assert_same_motion(copy, "body", "bend", 0.5);

    json_t *animation = json_array_get(json_object_get(document, "animations"), 0);
    cr_assert_str_eq(
        json_string_value(json_object_get(json_array_get(json_object_get(animation, "samplers"), 1),
                                          "interpolation")),
        "CUBICSPLINE");
    BoughCompareOptions near = {.tolerance = 1e-5};
    BoughNode *bodies[] = {mesh_at(original, "body"), mesh_at(copy, "body")};
    cr_assert_eq(bough_compare(bough_get_link(bodies[0], "geometry"),
                               bough_get_link(bodies[1], "geometry"), &near, NULL),
                 0);
    cr_assert_eq(bough_compare(state_of(bodies[0], BOUGH_STATE_TEXTURE),
                               state_of(bodies[1], BOUGH_STATE_TEXTURE), &near, NULL),
                 0);
    for (size_t i = 0; i < 3; i++)
        cr_assert_eq(bough_compare(bough_list_at(bodies[0], "user_data", i),
                                   bough_list_at(bodies[1], "user_data", i), NULL, NULL),
                     0);
}

Test(export, any_matrix_is_kept_and_z_up_becomes_y_up) {
    load_original("up: z\nroot: {type: Mesh, name: m, geometry: " TRIANGLE "}}");
    uint64_t seed = 5;
    for (int round = 0; round < 300; round++) {
        BoughAffine matrix;
        for (size_t i = 0; i < 12; i++)
            matrix.rows[i / 4][i % 4] =
                round % 2 ? random_between(&seed, -2, 2) : (float)random_below(&seed, 2);
        cr_assert(bough_node_set_local(original->root, &matrix));
        BoughAffine world = bough_node_world(mesh_at(export_original(), "m"));
        for (size_t i = 0; i < 4; i++) {
            BoughVec3 want = bough_affine_column(&matrix, i);
            assert_vec3(bough_affine_column(&world, i), want.x, want.z, -want.y);
        }
    }
}

Test(export, only_what_is_visible_goes_and_shared_things_go_once) {
    BoughScene *copy =
        export_text("root: {type: Node, children: [{type: Mesh, name: hidden, visible: false, "
                    "geometry: {type: Box, id: box}},"
                    "{type: SwitchNode, index: 1, children: [{type: Mesh, name: 'off', geometry: "
                    "{ref: box}}, {type: Mesh, name: 'on', geometry: {ref: box}}]},"
                    "{type: LodNode, ranges: [[9, 99], [0, 9]], children: [{type: Mesh, name: far, "
                    "geometry: {ref: box}}, {type: Mesh, name: near, geometry: {ref: box}}]},"
                    "{type: BillboardNode, name: sign, states: [{type: FogState}], children: "
                    "[{type: Mesh, geometry: {ref: box}}]}]}");
    cr_assert(bough_node_find(copy->root, "on") && bough_node_find(copy->root, "near"));
    cr_assert(!bough_node_find(copy->root, "hidden") && !bough_node_find(copy->root, "off") &&
              !bough_node_find(copy->root, "far"));
    cr_assert(count_of("meshes") == 1 && count_of("materials") == 1 && count_of("accessors") == 4);
    assert_contains(warnings(), "not carried: the turning of billboards (first at 'sign')");
    assert_contains(warnings(), "not carried: each FogState");
    assert_contains(warnings(), "not carried: meshes that are hidden");
}

Test(export, shadows_and_decals_are_named_as_lost) {
    export_text("root: {type: Node, children: [{type: Light, name: sun, shadows: true},"
                "{type: Mesh, name: torch, casts_shadows: false, geometry: {type: Box}},"
                "{type: Decal, name: stain}]}");
    assert_contains(warnings(), "not carried: a light's shadows (first at 'sun')");
    assert_contains(warnings(), "cast and receive shadows and decals (first at 'torch')");
    assert_contains(warnings(), "not carried: decals and blob shadows (first at 'stain')");
}

Test(export, the_states_in_force_make_the_material) {
    BoughScene *copy =
        export_text("root: {type: Node, states: [{type: Material, diffuse: [0.5, 1, 0, 1], "
                    "opacity: 0.5, override: true}, {type: BlendState},"
                    "{type: TextureState, wrap_u: clamp, center: [0.5, 0.5], scale: [2, 2], "
                    "texture: {type: Texture, width: 1, height: 1, pixels: [[1, 2, 3, 4]]}}],"
                    "children: [{type: Mesh, name: m, states: [{type: Material}, {type: CullState, "
                    "faces: none}], geometry: " TRIANGLE "}}]}");
    BoughNode *mesh = mesh_at(copy, "m");
    BoughVec4 color = ((BoughMaterial *)state_of(mesh, BOUGH_STATE_MATERIAL))->diffuse;
    assert_vec3(bough_vec3(color.x, color.y, color.w), 0.5, 1, 0.5);
    cr_assert(state_of(mesh, BOUGH_STATE_BLEND) && state_of(mesh, BOUGH_STATE_CULL));
    BoughTextureState *state = state_of(mesh, BOUGH_STATE_TEXTURE);
    cr_assert(state->wrap_u == BOUGH_WRAP_CLAMP && state->scale.x == 2 && state->offset.y == -0.5F);
    BoughImage image;
    must(bough_texture_image(state->texture, &image, &error));
    cr_assert_arr_eq(image.pixels, "\1\2\3\4", 4);
    cr_assert_arr_eq(bough_array_data(state->texture->encoded), "\x89PNG", 4);
    cr_assert_str_empty(warnings());
}

Test(export, flat_shading_leaves_the_normals_out) {
    BoughScene *copy = export_text(
        "root: {type: Mesh, name: smooth, geometry: {type: Sphere, id: ball}, children: ["
        "{type: Mesh, name: flat, geometry: {ref: ball}, states: [{type: ShadeState, flat: "
        "true}]}]}");
    cr_assert(bough_get_array(bough_get_link(mesh_at(copy, "smooth"), "geometry"), "normals"));
    cr_assert(!geometry_of(copy, "flat")->normals);
}

Test(export, images_can_be_linked) {
    must(bough_save_png(scratch_path("a b.png"), (uint8_t[]){1, 2, 3, 255}, 1, 1, &error));
    load_original("root: {type: Mesh, states: [{type: TextureState, texture: {type: Texture, path: "
                  "a b.png}}], geometry: " TRIANGLE "}}");
    must(bough_save(original, scratch_path("out.gltf"), &(BoughSaveOptions){.link_images = true},
                    &error));
    assert_contains(file_contents(scratch_path("out.gltf"), NULL), "\"uri\": \"a%20b.png\"");
}

Test(export, a_light_that_reaches_no_mesh_is_left_out) {
    BoughScene *scene = export_text(
        "root: {type: Node, lights: [{ref: a}], children: [{type: Mesh, geometry: " TRIANGLE "}}, "
        "{type: Light, id: a, scope: listed}, {type: Node, lights: [{ref: b}], "
        "children: [{type: Light, id: b, name: idle, scope: listed}]}]}");
    size_t lights;
    bough_listed_nodes(scene->root, &lights);
    cr_assert_eq(lights, 1);
    assert_contains(warnings(), "lights that reach no mesh (first at 'idle')");
}

Test(export, cameras_and_lights_keep_their_direction) {
    BoughScene *copy = export_text(
        "root: {type: Node, children: [{type: Camera, name: c, fov: 30, forward: [1, "
        "0, 0], up: [0, 0, 1]},"
        "{type: Light, name: l, kind: spot, spot_angle: 20, range: 9, direction: [0, -1, 0]}]}");
    BoughCamera *camera =
        bough_cast(BoughCamera, bough_node_child(bough_node_find(copy->root, "c"), 0));
    BoughLight *light =
        bough_cast(BoughLight, bough_node_child(bough_node_find(copy->root, "l"), 0));
    BoughAffine eye = bough_node_world(&camera->base), lamp = bough_node_world(&light->base);
    assert_vec3(bough_affine_direction(&eye, camera->forward), 1, 0, 0);
    assert_vec3(bough_affine_direction(&eye, camera->up), 0, 0, 1);
    assert_vec3(bough_affine_direction(&lamp, light->direction), 0, -1, 0);
    assert_vec3(bough_vec3(camera->fov, light->spot_angle, light->range), 30, 20, 9);
}

Test(export, a_lights_reach_is_written_in_metres) {
    static const char *const texts[] = {
        "root: {type: Light, name: l, kind: point, range: 9, attenuation: [0, 0, 0.25]}",
        "unit: 0.01\n"
        "root: {type: Light, name: l, kind: point, range: 900, attenuation: [0, 0, 0.000025]}"};
    float fading[2];
    for (int i = 0; i < 2; i++) {
        BoughLight *light =
            bough_cast(BoughLight, bough_node_find(export_text(texts[i])->root, "l"));
        assert_near(light->range, 9, 1e-4);
        fading[i] = light->attenuation.y / light->intensity;
    }
    assert_near(fading[1], fading[0], 1e-4);
}

Test(export, names_become_utf8_and_user_data_stays_exact) {
    load_original("root: {type: Node, user_data: [{type: UserData, name: k, numbers: "
                  "[0.1234567890123]}, {type: UserData, name: k, text: '{}'}]}");
    bough_set_name(original->root, "\xC4\xE0 \"\n");
    must(bough_set_text(bough_user_data(original, "source_encoding"), "text", "windows-1251",
                        &error));
    BoughNode *node = bough_node_child(export_original()->root, 0);
    cr_assert_str_eq(bough_name(node), "Да \"\n");
    cr_assert_eq(*(const double *)bough_array_data(bough_user_data_find(node, "k")->numbers),
                 0.1234567890123);
    BoughUserData *second = bough_user_data_find(node, "k#1");
    cr_assert(strcmp(second->text, "{}") == 0 && !bough_user_data_find(second, "json"));
}

static const char moving[] =
    "root: {type: Node, children: [{type: Node, id: goal, controllers: [{type: KeyframeController, "
    "field: translation,"
    "  interpolation: tcb, repeat: cycle, times: [0, 0.3, 0.5], values: [[2, 0, 0], [1, 1, 1], [2, "
    "1, 0]]}]},"
    " {type: Mesh, name: spun, id: spun, controllers: [{type: SpinController, axis: [1, 1, 0], "
    "rate: 6.283185307}], geometry: " TRIANGLE
    ", id: shape, morph_positions: [[0,0,1],[0,0,1],[0,0,0]]}},"
    " {type: Mesh, name: watcher, controllers: [{type: LookAtController, at: {ref: goal}}], "
    "geometry: {ref: shape}}]}\n"
    "clips: [{type: Clip, name: still, end: 0.25}, {type: Clip, name: hop, frequency: 2, tracks: ["
    " {type: KeyframeController, target: {ref: spun}, field: translation.y, easing: bounce, times: "
    "[0, 1], values: [0, 2]},"
    " {type: KeyframeController, target: {ref: spun}, field: morph_weights.0, times: [0, 1], "
    "values: [1, 0]}]}]";

Test(export, other_controllers_are_sampled_without_touching_the_scene) {
    load_original(moving);
    void *before = bough_clone(original, NULL, NULL);
    BoughScene *copy = export_original();
    cr_assert_eq(bough_compare(before, original, NULL, NULL), 0);
    bough_release(before);
    cr_assert_eq(bough_scene_find_clip(copy, "2", NULL),
                 bough_scene_find_clip(copy, "timeline", NULL));
    assert_same_motion(copy, "spun", NULL, 1);
    assert_same_motion(copy, "watcher", NULL, 1);
    assert_same_motion(copy, "spun", "hop", 0.5);
    assert_same_motion(copy, "watcher", "hop", 0.5);
    assert_near(bough_controller_timing(bough_scene_find_clip(copy, "still", NULL))->end, 0.25,
                1e-6);
}

Test(export, a_mixer_that_is_playing_is_followed) {
    load_original(moving);
    pose_at(original, "hop", 0);
    BoughScene *copy = export_original();
    pose_at(original, "hop", 0.3);
    pose_at(copy, "timeline", 0.3);
    assert_near(position_of(copy, "spun").y, position_of(original, "spun").y, 1e-3);
    cr_assert_gt(position_of(copy, "spun").y, 0.5);
}

Test(export, a_straight_line_takes_two_keys_and_loops_end_together) {
    BoughScene *copy = export_text(
        "root: {type: Node, controllers: [{type: KeyframeController, field: scale.x, repeat: wrap, "
        "times: [0, 2], values: [1, 1]},"
        "{type: KeyframeController, field: scale.y, repeat: wrap, times: [0, 3], values: [1, 1]},"
        "{type: KeyframeController, field: translation.x, frequency: 0.5, times: [0, 3], values: "
        "[0, 4]}]}");
    BoughClip *clip = bough_scene_find_clip(copy, "timeline", NULL);
    cr_assert_eq(bough_list_count(clip, "tracks"), 1);
    cr_assert_arr_eq(bough_array_data(bough_get_array(bough_list_at(clip, "tracks", 0), "times")),
                     ((float[]){0, 6}), 8);
}

static bool stop_at_tenth(void *calls, double fraction) {
    (void)fraction;
    return ++*(int *)calls < 10;
}

Test(export, long_sampling_can_be_cancelled) {
    load_original("root: {type: Node, controllers: [{type: SpinController, rate: 0.001}]}");
    BoughSaveOptions options = {.progress = stop_at_tenth, .context = &(int){0}};
    must_fail(bough_save(original, scratch_path("out.glb"), &options, &error), "cancelled");
}

Test(export, showing_and_hiding_become_a_scale) {
    BoughScene *copy = export_text("root: {type: Node, visible: false, controllers: [{type: "
                                   "KeyframeController, field: visible, interpolation: step,"
                                   "times: [0, 0.31, 0.7, 1], values: [0, 1, 0, 0]}], children: "
                                   "[{type: Mesh, name: m, geometry: " TRIANGLE "}}]}");
    static const double cases[][2] = {{0, 0}, {0.309, 0}, {0.311, 1}, {0.699, 1}, {0.701, 0}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        pose_at(copy, "timeline", cases[i][0]);
        assert_vec3(posed_vertex(mesh_at(copy, "m"), 1), cases[i][1], 0, 0);
    }
}

// With these fields for its skin.
static const char *rig(const char *skin) {
    static char text[1024];
    snprintf(text, sizeof text,
             "up: z\nroot: {type: Node, children: ["
             " {type: Node, id: top, translation: [1, 0, 0], children: ["
             "  {type: Node, id: a, visible: false,"
             "   controllers: [{type: SpinController, axis: [0, 0, 1], rate: 6.283185307}],"
             "   children: [{type: Node, id: b, translation: [0, 1, 0]}]}]},"
             " {type: Mesh, name: m, id: m, scale: [1, 2, 1], skin: {type: Skin, %s}, geometry: %s,"
             "  joints: [[0,1,2,1,0], [1,9,1,1,1], [2,0,0,0,0]],"
             "  weights: [[0.1,0.2,0.3,0.15,0.25], [1,0,0,0,0], [0.5,0.5,0,0,0]]}}]}",
             skin, TRIANGLE);
    return text;
}

Test(export, a_skin_may_have_hidden_repeated_and_lost_bones) {
    assert_same_motion(export_text(rig("bones: [{ref: b}, {ref: b}, null]")), "m", NULL, 1);
    const json_t *joints =
        json_object_get(json_array_get(json_object_get(document, "skins"), 0), "joints");
    cr_assert(!json_equal(json_array_get(joints, 0), json_array_get(joints, 1)));
}

#define PLACED_RIG rig("bones: [{ref: a}, {ref: b}, {ref: top}], root: {ref: top}, shape: {ref: m}")

Test(export, netimmerse_s_skin_rule_is_kept) {
    assert_same_motion(export_text(PLACED_RIG), "m", NULL, 1);
}

Test(export, every_failing_allocation_is_an_error_or_changes_nothing) {
    for (int sample = 0; sample < 2; sample++) {
        bough_release(original);
        if (sample)
            load_original(PLACED_RIG);
        else
            original = bough_load(SEEDS "features.glb", NULL, NULL);
        BoughSaveOptions options = {.format = "gltf"};
        size_t size, live = bough_live_objects();
        char *whole = bough_save_memory(original, &size, &options, NULL);
        bool reached = true;
        for (size_t nth = 1; reached; nth++) {
            BoughError error;
            bough_fail_allocation(nth);
            char *text = bough_save_memory(original, &size, &options, &error);
            reached = !bough_allocation_failure_pending();
            bough_fail_allocation(0);
            cr_assert(text ? strcmp(text, whole) == 0 : error.kind == BOUGH_ERROR_MEMORY,
                      "sample %d, allocation %zu", sample, nth);
            cr_assert_eq(bough_live_objects(), live);
            bough_free(text);
        }
        bough_free(whole);
    }
}

static bool count_report(void *reports, double fraction) {
    (void)fraction;
    ++*(size_t *)reports;
    return true;
}

static void make_spinners(size_t spinners, double spin_seconds, size_t clips, double clip_seconds) {
    original = bough_scene_new();
    for (size_t i = 0; i < spinners; i++) {
        BoughNode *node = bough_node_new_child(original->root, BOUGH_TYPE(BoughNode), "top", NULL);
        void *spin = bough_new_controller(node, BOUGH_TYPE(BoughSpinController), NULL);
        bough_controller_timing(spin)->end = spin_seconds;
    }
    for (size_t i = 0; i < clips; i++) {
        BoughClip *clip = bough_new(BoughClip);
        bough_controller_timing(clip)->start = 0;
        bough_controller_timing(clip)->end = clip_seconds;
        must(bough_list_append(original, "clips", clip, &error));
        bough_release(clip);
    }
}

// Progress is reported after each 64 poses.
static size_t poses_to_export(void) {
    size_t reports = 0;
    BoughSaveOptions options = {.progress = count_report, .warn = noting.warn, .context = &reports};
    must(bough_save(original, scratch_path("out.glb"), &options, &error));
    return 64 * reports;
}

// With a credit of 2^21, and 4096 frames a controller; a frame that is kept takes two poses.
Test(export, the_work_of_sampling_does_not_grow_with_an_end_time) {
    make_spinners(100, 1e9, 0, 0);
    cr_assert_lt(poses_to_export(), 3UL * (4096 + (1 << 21) / 500));
    assert_contains(warnings(), "the finest motion");
}

Test(export, clips_share_one_allowance_of_work) {
    make_spinners(10, 1e9, 10, 1e9);
    cr_assert_lt(poses_to_export(), 3UL * (10 * 4096 + (1 << 21) / 50));
}

Test(export, half_a_minute_of_many_controllers_is_sampled_in_full) {
    make_spinners(100, 30, 0, 0);
    cr_assert_gt(poses_to_export(), 30UL * 60);
    cr_assert(!strstr(warnings(), "the finest motion"), "%s", warnings());
}

Test(export, very_many_clips_do_not_each_copy_very_many_controllers) {
    make_spinners(300, 0, 300, 0);
    poses_to_export();
    assert_contains(warnings(), "in the later of very many clips");
}

Test(export, a_cameras_lengths_are_in_metres) {
    BoughScene *scene = export_text("unit: 0.25\nroot: {type: Camera, name: eye, near: 4, far: 64,"
                                    " projection: orthographic, height: 8}");
    const BoughCamera *camera = (BoughCamera *)bough_node_find(scene->root, "eye");
    assert_vec3(bough_vec3(camera->near, camera->far, camera->height), 1, 16, 2);
}

#define SHINY(members)                                                                             \
    "root: {type: Mesh, geometry: {type: Box}, states: [{type: Material, " members "}]}"
#define LAMP(members) "root: {type: Light, kind: point, " members "}"

Test(export, lighting_that_gltf_cannot_hold_is_named) {
    static const char *const cases[][2] = {
        {SHINY("specular: [0.2, 0.2, 0.2], shininess: 30"), NULL},
        {SHINY("specular: [0.9, 0.9, 0.9], shininess: 256"), NULL},
        {SHINY("specular: [0.9, 0.9, 0.9], shininess: 2, lit: false"), NULL},
        {LAMP("attenuation: [0.5, 2, 0]"), NULL},
        {SHINY("specular: [0.9, 0.9, 0.9], shininess: 2"), "the strength of bright highlights"},
        {LAMP("attenuation: [1, 0, 0]"), "how a light fades"},
        {LAMP("attenuation: [1, 0.01, 0]"), "how a light fades"},
        {LAMP("attenuation: [0.5, 2, 1]"), "how a light fades"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        size_t before = strlen(warnings());
        export_text(cases[i][0]);
        if (cases[i][1])
            assert_contains(warnings() + before, cases[i][1]);
        else
            cr_assert_str_empty(warnings() + before);
    }
}
