// Keys, controllers, sequences and KF files.
#include "builder.h"

#define NONE "-3.4028235e38"
#define NO_POSE NONE " z8 " NONE " z12 " NONE
#define RAMP "2 1 0.0 0.0 2.0 1.0"

static BoughVec3 place_at(BoughScene *scene, const char *name, double time) {
    pose(scene, time);
    BoughAffine world = bough_node_world(node_named(scene, name));
    return bough_affine_column(&world, 3);
}

static BoughVec3 axis_at(BoughScene *scene, const char *name, size_t axis, double time) {
    pose(scene, time);
    BoughAffine world = bough_node_world(node_named(scene, name));
    return bough_affine_column(&world, axis);
}

static BoughScene *keyed(const char *transform, unsigned flags, const char *keys) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .controller = 1, .transform = transform);
    add_controller(nif, "NiKeyframeController", 0, flags, 2, "2");
    block(nif, "NiKeyframeData", "%s", keys);
    return load(nif);
}

Test(animation, the_three_cycles_and_the_active_bit) {
    static const char keys[] = "0  2 1 0.0 z12 2.0 2.0 z8  0";
    assert_near(place_at(keyed(NULL, LOOP, keys), "root", 2).x, 2, 0);
    assert_near(place_at(keyed(NULL, LOOP, keys), "root", 2.5).x, 0.5, 1e-6);
    assert_near(place_at(keyed(NULL, REVERSE, keys), "root", 2.5).x, 1.5, 1e-6);
    assert_near(place_at(keyed(NULL, CLAMP, keys), "root", 2.5).x, 2, 0);
    assert_near(place_at(keyed(AT(7.0, 0.0, 0.0), 0, keys), "root", 1).x, 7, 0);
}

Test(animation, each_type_of_key) {
    // Hermite at u = 1/2: (p0 + p1) / 2 + (out0 - in1) / 8, whatever the duration.
    assert_near(
        axis_at(keyed(NULL, CLAMP, "0 0 2 2  0.0 1.0 99.0 8.0  2.0 3.0 4.0 99.0"), "root", 1, 1).y,
        2.5, 1e-6);
    // With the floats as tension, continuity and bias, out0 = 1/2 * 2 and in1 = 2.
    assert_near(
        axis_at(keyed(NULL, CLAMP, "0 0 2 3  0.0 1.0 0.5 0.0 0.0  2.0 3.0 z12"), "root", 1, 1).y,
        2 - 1 / 8.0, 1e-6);
    assert_near(axis_at(keyed(NULL, CLAMP, "0 0 2 5  0.0 1.0  2.0 3.0"), "root", 1, 0.9).y, 1, 0);
    assert_near(axis_at(keyed(NULL, CLAMP, "0 0 2 1  2.0 3.0  0.0 1.0"), "root", 1, 0.5).y, 1.5,
                1e-6);
    // Half of a half turn about z; w comes first, and type 2 has no tangents.
    assert_vec3(
        axis_at(keyed(NULL, CLAMP, "2 2  0.0 1.0 z12  2.0 0.0001 z8 1.0  0 0"), "root", 2, 1), 0, 0,
        1);
    assert_near(
        axis_at(keyed(NULL, CLAMP, "2 1  0.0 1.0 z12  2.0 0.0001 z8 1.0  0 0"), "root", 0, 1).y, 1,
        1e-4);
    // A quarter turn about x, then one about z.
    assert_vec3(axis_at(keyed(NULL, CLAMP, "1 4 0  1 1 0.0 1.5707963  0  1 1 0.0 1.5707963  0 0"),
                        "root", 2, 1),
                1, 0, 0);
}

Test(animation, keys_replace_their_own_part_of_a_matrix_that_mirrors) {
    static const char mirrored[] = "z12  -3.0 0.0 0.0  0.0 1.0 0.0  0.0 0.0 1.0  2.0";
    assert_vec3(axis_at(keyed(mirrored, CLAMP, "0 0 1 1 0.0 5.0"), "root", 0, 1), -15, 0, 0);
    assert_vec3(axis_at(keyed(mirrored, CLAMP, "1 1 0.0 1.0 z12 0 0"), "root", 0, 1), 2, 0, 0);
    assert_vec3(axis_at(keyed(mirrored, CLAMP, "0 1 1 z16 0"), "root", 0, 1), -6, 0, 0);
}

Test(animation, a_compact_spline_and_fixed_values) {
    Nif *nif = &(Nif){.version = OBLIVION};
    NODE("NiNode", .name = "root", .controller = 1);
    add_controller(nif, "NiTransformController", 0, CLAMP, 2, "2");
    block(nif, "NiBSplineCompTransformInterpolator",
          "0.0 2.0 3 4 " NONE " z8 " NONE " z12 3.0  1 0xFFFF 0xFFFF 10.0 8.0 z16");
    block(nif, "NiBSplineData", "0 13 99h  0h z4  32767h z4  32767h z4  -32767h z4");
    block(nif, "NiBSplineBasisData", "4");
    BoughScene *scene = load(nif);
    // Four points make a Bezier curve, whose weights in the middle are 1, 3, 3, 1 over 8.
    assert_vec3(place_at(scene, "root", 1), 10 + 3 + 3 - 1, 10, 10);
    assert_vec3(axis_at(scene, "root", 0, 1), 3, 0, 0);
}

Test(animation, visibility_and_the_colours_of_materials_and_lights) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .flags = 1, .controller = 1, .properties = "3", .children = "9");
    add_controller(nif, "NiVisController", 0, CLAMP, 2, "2");
    block(nif, "NiVisData", "2 0.5 0b 1.0 7b");
    add_material(nif, 4, 1);
    add_controller(nif, "NiAlphaController", 5, CLAMP, 2, "7");
    add_controller(nif, "NiMaterialColorController", 6, CLAMP | 1 << 4, 2, "8");
    add_controller(nif, "NiMaterialColorController", 0, CLAMP | 3 << 4, 2, "8");
    block(nif, "NiFloatData", RAMP);
    block(nif, "NiPosData", "2 1 0.0 z12 2.0 1.0 0.5 0.0");
    SPATIAL("NiDirectionalLight", .name = "sun", .controller = 10, .then = "[] 1.0 z36");
    add_controller(nif, "NiLightColorController", 0, CLAMP, 2, "8");
    BoughScene *scene = load(nif);
    pose(scene, 0.99);
    cr_assert_not(bough_node_visible(scene->root));
    pose(scene, 1);
    cr_assert(bough_node_visible(scene->root));
    const BoughMaterial *material = state_at(scene, "root", BOUGH_STATE_MATERIAL);
    cr_assert(material->opacity == 0.5 && material->diffuse.y == 0.25 && material->diffuse.w == 1);
    assert_vec3(material->emissive, 0.5, 0.25, 0);
    assert_vec3(material->ambient, 0.1, 0.2, 0.3);
    assert_vec3(((BoughLight *)node_named(scene, "sun"))->color, 0.5, 0.25, 0);
}

static BoughVec3 moved_uv(BoughScene *scene, const char *name, float u, float v) {
    float rows[2][3];
    bough_texture_state_transform(state_at(scene, name, BOUGH_STATE_TEXTURE), rows);
    return bough_vec3(rows[0][0] * u + rows[0][1] * v + rows[0][2],
                      rows[1][0] * u + rows[1][1] * v + rows[1][2], 0);
}

Test(animation, a_uv_controller_moves_only_its_own_shape_and_a_flip_both) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .children = "1 2");
    SHAPE("NiTriShape", 0, 0, .name = "moving", .controller = 3, .properties = "5");
    SHAPE("NiTriShape", 0, 0, .name = "still", .properties = "5");
    add_controller(nif, "NiUVController", 0, CLAMP, 2, "0h 4");
    block(nif, "NiUVData", RAMP " " RAMP " 1 1 0.0 4.0 0");
    add_texturing(nif, 6, 8, NULL);
    add_texture(nif, "first.dds");
    add_texture(nif, "second.dds");
    add_controller(nif, "NiFlipController", 0, CLAMP, 2, "0 0.0 0.75 [6 7]");
    BoughScene *scene = load(nif);
    pose(scene, 1);
    assert_vec3(moved_uv(scene, "moving", 1, 1), (1 - 0.5) * 4 + 0.5 - 0.5, 1 + 0.5, 0);
    assert_vec3(moved_uv(scene, "still", 1, 1), 1, 1, 0);
    for (int i = 0; i < 2; i++) {
        const BoughTextureState *state =
            state_at(scene, i ? "moving" : "still", BOUGH_STATE_TEXTURE);
        cr_assert_str_eq(state->texture->path, "second.dds");
    }
}

Test(animation, a_texture_transform_controller_sets_one_member) {
    Nif *nif = &(Nif){.version = OBLIVION};
    NODE("NiNode", .name = "root", .properties = "1");
    add_texturing(nif, -1, 2, "0.0 0.0 2.0 1.0 0.0 0 0.5 0.5");
    add_controller(nif, "NiTextureTransformController", 3, CLAMP, 2, "4 F 0 0");
    add_controller(nif, "NiTextureTransformController", 0, CLAMP, 2, "4 F 0 4");
    block(nif, "NiFloatInterpolator", NONE " 5");
    block(nif, "NiFloatData", RAMP);
    BoughScene *scene = load(nif);
    pose(scene, 0.5);
    assert_vec3(moved_uv(scene, "root", 1, 1), 2 + 0.25, 0.25, 0);
}

Test(animation, a_path_goes_by_its_keys_or_at_a_steady_pace) {
    for (unsigned steady = 0; steady < 2; steady++) {
        Nif *nif = &(Nif){.version = MORROWIND};
        NODE("NiNode", .name = "root", .controller = 1);
        add_controller(nif, "NiPathController", 0, CLAMP | steady << 8 | 0x200, 2,
                       "1 0.0 0.0 0h 2 3");
        block(nif, "NiPosData", "3 1 0.0 z12 0.5 2.0 z8 1.0 2.0 6.0 0.0");
        block(nif, "NiFloatData", RAMP);
        BoughScene *scene = load(nif);
        assert_vec3(place_at(scene, "root", 1.5), 2, steady ? 4 : 3, 0);
        assert_vec3(axis_at(scene, "root", 0, 1.5), 0, 1, 0);
    }
}

Test(animation, a_roll_turns_about_the_line_of_sight) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .children = "1 2");
    NODE("NiNode", .name = "eye", .controller = 3);
    NODE("NiNode", .name = "subject", .transform = AT(0.0, 5.0, 0.0));
    add_controller(nif, "NiRollController", 4, CLAMP, 2, "5");
    add_controller(nif, "NiLookAtController", 0, CLAMP, 2, "2");
    block(nif, "NiFloatData", "2 1 0.0 0.0 2.0 1.5707963");
    BoughScene *scene = load(nif);
    assert_vec3(axis_at(scene, "eye", 2, 0), 0, 0, 1);
    assert_vec3(axis_at(scene, "eye", 2, 2), 1, 0, 0);
    assert_vec3(axis_at(scene, "eye", 0, 2), 0, 1, 0);
}

static const BoughClipEvent *event_of(BoughScene *scene, const char *clip, size_t index,
                                      size_t count) {
    const BoughClip *found = bough_scene_find_clip(scene, clip, NULL);
    cr_assert_eq(bough_list_count(found, "events"), count);
    return bough_list_at(found, "events", index);
}

Test(animation, a_managers_sequence_plays_by_its_own_numbers_and_only_when_asked) {
    Nif *nif = &(Nif){.version = OBLIVION, .bethesda = 11};
    NODE("NiNode", .name = "root", .children = "1 2", .controller = 3);
    NODE("NiNode", .name = "door");
    NODE("NiNode", .name = "door", .transform = AT(9.0, 0.0, 0.0));
    add_controller(nif, "NiControllerManager", 0, CLAMP, 0, "F [5] 4");
    block(nif, "NiDefaultAVObjectPalette", "0 1 <door> 2");
    block(nif, "NiControllerSequence",
          "'Open' 1 1  7 -1 0b 6 0 -1 5 -1 -1  1.0 9 1 2.0 0.0 2.0 3 'root' 6");
    block(nif, "NiStringPalette", "27");
    add_bytes(&nif->body, "door\0NiTransformController", 27);
    put(nif, "27");
    block(nif, "NiTransformInterpolator", NO_POSE " 8");
    block(nif, "NiTransformData", "0  2 1 0.0 z12 2.0 2.0 z8  0");
    add_extra(nif, "NiTextKeyExtraData", "", 0, "3 0.0 'start' 0.5 'sound: creak' 2.0 'End'");
    BoughScene *scene = load(nif);
    const BoughNode *door = bough_node_child(scene->root, 1);
    pose(scene, 1);
    assert_vec3(bough_node_translation(door), 9, 0, 0);
    play(scene, "Open", 1.25);
    assert_vec3(bough_node_translation(door), 1.5, 0, 0);
    cr_assert_str_eq(bough_name(event_of(scene, "Open", 0, 1)), "sound: creak");
    cr_assert_eq(bough_list_count(scene, "user_data"), 1, "nothing is dropped");
}

static BoughScene *with_kf(BoughScene *scene, Nif *kf, size_t wanted) {
    size_t bound = 0;
    must(bough_scene_add_animation(scene, load(kf), &bound, &error));
    cr_assert_eq(bound, wanted);
    return scene;
}

Test(animation, an_old_kf_runs_on_the_timeline_and_its_text_keys_mark_out_clips) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "hand");
    BoughScene *scene = load(nif);
    NAMED("NiSequenceStreamHelper", .extra = 1, .controller = 4);
    add_extra(nif, "NiTextKeyExtraData", "", 2,
              "5 0.0 'Idle: Start' 4.0 'idle: STOP\r\n Walk: Start ' 5.0 'Walk: Loop "
              "Start\r\nSoundGen: Left' "
              "7.0 'Walk: Stop\nSword: Chop Start' 9.0 'Sword: Chop Stop'");
    add_extra(nif, "NiStringExtraData", "", 3, "'nobody'");
    add_extra(nif, "NiStringExtraData", "", 0, "'hand'");
    add_controller(nif, "NiKeyframeController", 5, 4, 20, "6");
    add_controller(nif, "NiKeyframeController", 0, 4, 20, "6");
    block(nif, "NiKeyframeData", "0 21 3");
    for (int i = 0; i <= 20; i++) put(nif, "%d.0 %d.0 z20", i, i * i);
    put(nif, "0");
    with_kf(scene, nif, 1 + 3);

    // Catmull-Rom keys give a parabola exactly, if each clip keeps enough of them.
    assert_near(place_at(scene, "hand", 12.5).x, 12.5 * 12.5, 1e-4);
    play(scene, "Walk", 0.5);
    assert_near(place_at(scene, "hand", 0.5).x, 4.5 * 4.5, 1e-4);
    assert_near(place_at(scene, "hand", 3 + 2.5).x, 6.5 * 6.5, 1e-4);
    cr_assert_str_eq(bough_name(event_of(scene, "Walk", 1, 2)), "SoundGen: Left");
    cr_assert_eq(event_of(scene, "Walk", 0, 2)->time, 5);
    cr_assert_eq(event_of(scene, "Sword", 1, 2)->time, 9);
    const void *track = bough_list_at(bough_scene_find_clip(scene, "Walk", NULL), "tracks", 0);
    cr_assert_lt(bough_array_rows(bough_get_array(track, "times")), 10);
}

Test(animation, a_new_kf_drives_nodes_materials_and_morphs_by_name) {
    Nif *nif = &(Nif){.version = SIZED};
    SHAPE("NiTriShape", 1, 0, .name = "face", .controller = 2, .properties = "4");
    add_triangle(nif);
    add_controller(nif, "NiGeomMorpherController", 0, CLAMP | 32, 0, "0h 3 0b 0");
    block(nif, "NiMorphData", "2 3 1b 'Base' z36 'Smile' z36");
    add_material(nif, 0, 1);
    BoughScene *scene = load(nif);

    block(nif, "NiControllerSequence", "'Talk' 5 1");
    put_track(nif, 1, -1, "face", "NiTransformController", "");
    put_track(nif, 2, -1, "face", "NiMaterialColorController", "SELF_ILLUM");
    put_track(nif, 3, -1, "face", "NiGeomMorpherController", "");
    put_track(nif, 4, -1, "face", "NiGeomMorpherController", "");
    put_track(nif, 4, -1, "nobody", "NiAlphaController", "");
    put(nif, "1.0 -1 2 1.0 0.0 2.0 -1 ''");
    block(nif, "NiTransformInterpolator", "1.0 2.0 3.0 " NONE " z12 " NONE " -1");
    block(nif, "NiPoint3Interpolator", "0.5 0.5 0.0 -1");
    block(nif, "NiFloatInterpolator", "9.0 -1");
    block(nif, "NiFloatInterpolator", NONE " 5");
    block(nif, "NiFloatData", RAMP);
    play(with_kf(scene, nif, 3), "Talk", 0.5);
    assert_vec3(bough_node_translation(scene->root), 1, 2, 3);
    assert_vec3(((BoughMaterial *)state_at(scene, "face", BOUGH_STATE_MATERIAL))->emissive, 0.5,
                0.5, 0);
    size_t count;
    cr_assert_eq(*bough_mesh_morph_weights((BoughMesh *)scene->root, &count), 0.25);
}

// Two births a second for one second, from (1, 2, 3), up at 6 against a pull of 2, for 4 seconds.
Test(animation, both_particle_systems_throw_the_same_particles) {
    for (int late = 0; late < 2; late++) {
        BoughScene *scene;
        must(scene = try_load(sample_particles(late ? OBLIVION : MORROWIND), (BoughLoadOptions){0},
                              &error));
        pose(scene, 1.5);
        BoughGeometry *cloud = bough_mesh_geometry((BoughMesh *)node_named(scene, "cloud"));
        const BoughGeometryData *data = bough_geometry_data(cloud);
        cr_assert_eq(data->vertex_count, 2);
        for (size_t i = 0; i < 2; i++) {
            double age = 1.5 - 0.5 * (double)i;
            assert_vec3(data->positions[i], 1, 2, 3 + 6 * age - age * age);
            assert_near(data->sprites[i].x, 2 * 0.5 * age / 2, 1e-5);
            assert_near(data->sprites[i].y, 3 * age, 1e-5);
            assert_near(data->colors[i].z, age / 4, 1e-5);
        }
        pose(scene, 4.25);
        cr_assert_eq(bough_geometry_data(cloud)->vertex_count, 1,
                     "they outlive the controller's span");
        cr_assert_eq(noted(scene, "dropped", late ? "NiPSysBombModifier" : "NiParticleBomb"), 0);
        bough_release(scene);
    }
}

static BoughScene *old_fountain(unsigned flags, const char *launch, double emit_stop) {
    Nif *nif = &(Nif){.version = MORROWIND};
    SHAPE("NiAutoNormalParticles", 0, 0, .controller = 1);
    add_controller(nif, "NiParticleSystemController", 0, flags, 2, launch);
    put(nif, "z28 0.5 0.0 %f 0b 4.0 3.0 0.0 1b 0b z12 -1 z16 0h 0h -1 -1 -1 0b", emit_stop);
    return load(nif);
}

static const BoughGeometryData *cloud_at(BoughScene *scene, double time) {
    pose(scene, time);
    return bough_geometry_data(bough_mesh_geometry((BoughMesh *)scene->root));
}

// Two births, a quarter of a second apart, every two seconds; each lives for three.
Test(animation, looping_births_repeat_and_their_particles_outlive_the_loop) {
    BoughScene *scene = old_fountain(LOOP, "1.0 z20", 0.5);
    cr_assert_eq(cloud_at(scene, -0.1)->vertex_count, 0);
    cr_assert_eq(cloud_at(scene, 1.9)->vertex_count, 2);
    const BoughGeometryData *data = cloud_at(scene, 101.125);
    cr_assert_eq(data->vertex_count, 3);
    static const float ages[] = {2.875F, 1.125F, 0.875F};
    for (size_t i = 0; i < 3; i++) assert_vec3(data->positions[i], 0, 0, ages[i]);
    cr_assert_eq(cloud_at(old_fountain(LOOP, "1.0 z20", 2), 0.1)->vertex_count, 12);
}

Test(animation, particles_thrown_all_round_keep_their_declination) {
    const BoughGeometryData *data =
        cloud_at(old_fountain(LOOP, "1.0 0.0 2.0 0.0 0.0 3.1416", 2), 0.1);
    BoughVec3 sum = {0};
    for (size_t i = 0; i < data->vertex_count; i++) {
        BoughVec3 way = bough_vec3_normalize(data->positions[i]);
        assert_near(way.z, cos(2), 1e-5);
        sum = bough_vec3_add(sum, way);
    }
    cr_assert_lt(hypotf(sum.x, sum.y), data->vertex_count / 2.0);
}

Test(animation, a_sequence_turns_a_cylinder_of_particles_on) {
    Nif *nif = &(Nif){.version = VERSION(20, 1, 0, 3)};
    SHAPE("NiParticleSystem", 0, 0, .name = "cloud", .controller = 1, .then = "T [4]");
    add_controller(nif, "NiControllerManager", 2, CLAMP, 0, "F [5] -1");
    add_controller(nif, "NiPSysEmitterCtlr", 0, CLAMP | 32, 0, "3 'jet' -1");
    block(nif, "NiBlendFloatInterpolator", "1b 2b 0.0 0.0");
    block(nif, "NiPSysCylinderEmitter", "'jet' 0 0 T z40 0.5 0.0 9.0 0.0 -1 2.0 10.0");
    block(nif, "NiControllerSequence", "'Burn' 2 1");
    put_track(nif, 7, 2, "cloud", "NiPSysEmitterCtlr", "jet");
    put_track(nif, 6, 2, "cloud", "NiPSysEmitterCtlr", "jet");
    put(nif, "1.0 -1 2 1.0 0.0 9.0 1 ''");
    block(nif, "NiFloatInterpolator", "100.0 -1");
    block(nif, "NiBoolInterpolator", "2b 8");
    block(nif, "NiBoolData", "3 5 0.0 0b 1.0 1b 3.0 0b");
    BoughScene *scene = load(nif);
    cr_assert_eq(cloud_at(scene, 4)->vertex_count, 0);
    play(scene, "Burn", 4);
    const BoughGeometryData *data = cloud_at(scene, 4);
    cr_assert_eq(data->vertex_count, 200);
    size_t near_rim = 0;
    for (size_t i = 0; i < data->vertex_count; i++) {
        BoughVec3 at = data->positions[i];
        cr_assert(hypotf(at.x, at.y) <= 2 && fabsf(at.z) <= 5);
        near_rim += hypotf(at.x, at.y) > 1.6 && fabsf(at.z) > 4;
    }
    cr_assert_gt(near_rim, 0, "a sphere would have none there");
}
