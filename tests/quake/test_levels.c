#include "builder.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define FLOOR "textures/floor"

static const char ENTITIES[] =
    "{\n\"classname\" \"worldspawn\"\n\"message\" \"A {small} // place\"\n}\n"
    "{ \"classname\" \"info_player_deathmatch\" \"origin\" \"-100 8 24\" \"angle\" \"90\" }\n"
    "{ \"classname\" \"func_door\" \"model\" \"*1\" \"angle\" \"90\" \"origin\" \"100 -200 0\" }\n"
    "{ \"classname\" \"trigger_push\" \"model\" \"*1\" \"target\" \"t1\" }\n";

static BoughScene *open_level(void) {
    return open_files(
        {"maps/m.bsp", level((LevelOptions){.entities = ENTITIES, .has_light_maps = true})},
        {FLOOR ".jpg", tga(1, 2, 3)});
}

// The first pass of the first room's floor.
static BoughNode *floor_of(BoughScene *scene) {
    return bough_node_child(bough_node_child(bough_node_find(scene->root, "faces"), 0), 0);
}

static BoughTextureState *stage_of(BoughNode *mesh, BoughTextureStage stage) {
    return state_of(mesh, BOUGH_STATE_TEXTURE + stage);
}

static const BoughGeometryData *data_of(const BoughNode *mesh) {
    return bough_geometry_data(bough_get_link(mesh, "geometry"));
}

static BoughHit look_down(BoughScene *scene, float x, float y) {
    BoughRay ray = {{x, y, 500}, {0, 0, -1}, false};
    BoughHit hit = bough_pick(scene->root, ray, &(BoughPickOptions){.fronts_only = true}, NULL);
    cr_assert(hit.mesh);
    return hit;
}

Test(level, each_face_has_its_light_map_four_times_as_bright_and_of_the_same_hue) {
    BoughScene *scene = open_level();
    cr_assert_str_empty(warnings);
    for (int room = 0; room < 2; room++) {
        BoughNode *mesh = &look_down(scene, room ? 30 : -90, -30).mesh->base;
        BoughTextureState *light = stage_of(mesh, BOUGH_TEXTURE_DARK);
        BoughVec2 uv = data_of(mesh)->uvs[light->uv_set][0];
        size_t width = light->texture->width, row = (size_t)(uv.y * (float)light->texture->height);
        cr_assert_eq(texel_of(light, row * width + (size_t)(uv.x * width)),
                     room ? 0xFF7F00 : 0x285078);
        cr_assert_eq(texel_of(stage_of(mesh, BOUGH_TEXTURE_BASE), 0), 0x010203);
        cr_assert(!data_of(mesh)->colors && !((BoughMaterial *)state_of(mesh, 0))->lit);
    }
}

Test(level, without_light_maps_the_vertices_have_the_light) {
    BoughNode *mesh = floor_of(open_files({"m.bsp", level((LevelOptions){0})}));
    BoughVec4 color = data_of(mesh)->colors[0];
    assert_vec3(bough_vec3(color.x, color.y, color.w), 64 / 255.0F, 128 / 255.0F, 1);
    cr_assert_null(stage_of(mesh, BOUGH_TEXTURE_DARK));
}

// The arch is z = 128 u (1 - u).
Test(level, a_patch_follows_its_curve_and_is_cut_only_the_way_it_bends) {
    BoughScene *scene = open_level();
    for (int step = 1; step < 6; step++) {
        float u = (float)step / 6;
        assert_near(look_down(scene, 64 + 128 * u, 200).point.z, 128 * u * (1 - u), 1e-3);
    }
    cr_assert_eq(data_of(&look_down(scene, 128, 200).mesh->base)->vertex_count, (size_t)7 * 2);
}

static bool is_drawn(BoughScene *scene, BoughVec3 eye, float x) {
    BoughView view = {
        .viewport = {0, 0, 64, 64}, .eye = eye, .target = {x, -30, 0}, .up = {0, 0, 1}};
    BoughAffine world = bough_node_world(scene->root);
    BoughMesh *mesh = bough_cast(
        BoughMesh,
        bough_node_child(bough_node_child(bough_node_find(scene->root, "faces"), x > 0), 0));
    view.eye = bough_affine_point(&world, view.eye);
    view.target = bough_affine_point(&world, view.target);
    BoughDrawList *list = bough_draw_list_new();
    must(bough_cull(list, scene->root, &view, &error));
    size_t count, found = 0;
    const BoughDraw *draws = bough_draw_list_draws(list, &count);
    for (size_t i = 0; i < count; i++) found += draws[i].mesh == mesh;
    bough_draw_list_free(list);
    return found;
}

Test(level, visibility_culls_the_other_room_wherever_the_level_stands) {
    BoughScene *scene = open_level();
    for (int round = 0; round < 2; round++) {
        cr_assert(is_drawn(scene, bough_vec3(-200, 0, 50), -100));
        cr_assert(!is_drawn(scene, bough_vec3(-200, 0, 50), 100));
        cr_assert(is_drawn(scene, bough_vec3(200, 0, 50), 100));
        cr_assert(!is_drawn(scene, bough_vec3(200, 0, 50), -100));
        cr_assert(is_drawn(scene, bough_vec3(-200, 0, -50), 100), "from outside, all is drawn");
        bough_node_set_translation(scene->root, bough_vec3(1000, 0, 0));
        bough_node_set_rotation(scene->root, bough_quat_axis_angle(bough_vec3(0, 0, 1), 2));
        cr_assert(bough_update(scene->root, 0));
    }
}

Test(level, seeing_need_not_be_mutual) {
    Bytes map = level((LevelOptions){0});
    map.data[lump_at(map, 16) + 8] = 3;
    BoughScene *scene = open_files({"m.bsp", map});
    cr_assert(is_drawn(scene, bough_vec3(-200, 0, 50), 100));
    cr_assert(!is_drawn(scene, bough_vec3(200, 0, 50), -100));
}

Test(level, entities_are_nodes_with_user_data_and_the_camera_is_at_a_spawn_point) {
    BoughScene *scene = open_level();
    BoughNode *root = scene->root, *trigger = bough_node_find(root, "trigger_push");
    cr_assert_str_eq(bough_user_data_find(bough_node_find(root, "worldspawn"), "message")->text,
                     "A {small} // place");
    cr_assert_str_eq(bough_user_data_find(trigger, "target")->text, "t1");
    cr_assert_eq(bough_node_child_count(trigger), 0);
    cr_assert_eq(
        ((const double *)bough_array_data(bough_user_data_find(trigger, "bounds")->numbers))[5], 8);
    assert_near(look_down(scene, 150, -150).point.z, 8, 1e-4);
    BoughView view = {.viewport = {0, 0, 64, 64}};
    view.camera =
        bough_cast(BoughCamera, bough_node_find(root, bough_user_data_find(scene, "camera")->text));
    BoughViewpoint from = bough_view_frustum(&view, bough_node_bound(root)).viewpoint;
    assert_vec3(from.eye, -100, 8, 50);
    assert_vec3(from.forward, 0, 1, 0);
    assert_vec3(from.up, 0, 0, 1);
}

static BoughVec3 walk(BoughScene *scene, BoughVec3 from, BoughVec3 step, int steps) {
    BoughMover mover = bough_mover_defaults();
    mover.position = from;
    mover.up = bough_vec3(0, 0, 1);
    mover.radius = 15, mover.height = 56, mover.step_height = 18;
    mover.blocked_by = 1 << 2;
    BoughMoveOptions options = {.meshes.hidden_too = true};
    while (steps--) must(bough_mover_move(&mover, scene->root, step, &options, &error));
    cr_assert(mover.grounded);
    bough_mover_leave_ground(&mover);
    return mover.position;
}

Test(level, a_mover_meets_brushes_seen_or_not_and_patches) {
    BoughScene *scene = open_level();
    BoughVec3 start = {-100, 8, 9};
    assert_near(walk(scene, start, bough_vec3(4, 0, -2), 50).x, -32 - 15, 0.5);
    assert_near(walk(scene, start, bough_vec3(-4, 0, -2), 32).z, 16, 0.5);
    assert_near(walk(scene, bough_vec3(128, 200, 60), bough_vec3(0, 0, -2), 30).z, 32, 0.5);
    assert_near(walk(scene, bough_vec3(132, -168, 30), bough_vec3(0, 0, -2), 30).z, 8, 0.5);
}

Test(level, a_mover_with_no_options_stands_on_what_is_drawn) {
    BoughMover mover = bough_mover_defaults();
    mover.position = bough_vec3(-100, 8, 9);
    mover.up = bough_vec3(0, 0, 1);
    BoughScene *scene = open_level();
    for (int i = 0; i < 10; i++)
        must(bough_mover_move(&mover, scene->root, bough_vec3(0, 0, -2), NULL, &error));
    cr_assert(mover.grounded);
    assert_near(mover.position.z, 0, 0.1);
    bough_mover_leave_ground(&mover);
}

static uint32_t floor_color(const char *path, BoughLoadOptions options) {
    return texel_of(stage_of(floor_of(open_with(path, options)), BOUGH_TEXTURE_BASE), 0);
}

static Named archived_floor(const char *archive, uint8_t blue) {
    return (Named){archive, pk3(FILES({"Textures/FLOOR.tga", tga(0, 0, blue)}), true)};
}

Test(search, later_archives_mods_and_loose_files_come_first) {
    const char *archives[] = {
        write_files(
            FILES({"mod/map.pk3", pk3(FILES({"maps/m.bsp", level((LevelOptions){0})}), true)})),
        NULL};
    const Named steps[] = {archived_floor("baseq3/pak0.pk3", 1),
                           archived_floor("baseq3/pak1.pk3", 2),
                           archived_floor("mod/a.pk3", 3),
                           {"mod/TEXTURES/Floor.tga", tga(0, 0, 4)}};
    for (uint32_t i = 0; i < BOUGH_COUNT_OF(steps); i++) {
        write_files(FILES(steps[i]));
        cr_assert_eq(floor_color("MAPS\\m.bsp", (BoughLoadOptions){.archives = archives}), i + 1);
    }
    CommandResult listed = run_command("bough info mod/map.pk3 && bough extract mod/map.pk3 "
                                       "--out-dir out && bough check out/maps/m.bsp");
    cr_assert_eq(listed.status, 0, "%s", listed.err);
    assert_contains(listed.out, "maps/m.bsp  (compressed)");
}

Test(search, a_confined_load_opens_no_archive_outside_and_a_bad_one_is_a_warning) {
    const char *map = write_files(FILES({"game/maps/m.bsp", level((LevelOptions){0})},
                                        archived_floor("secret.pk3", 1),
                                        {"game/bad.pk3", text_of("not an archive at all")}));
    cr_assert_eq(symlink("../secret.pk3", scratch_path("game/link.pk3")), 0);
    cr_assert_eq(floor_color(map, (BoughLoadOptions){0}), 1);
    assert_contains(warnings, "an archive is passed over");
    open_with(map, (BoughLoadOptions){.confine = scratch_path("game")});
    assert_contains(warnings, "texture 'textures/floor' was not found");
}

static BoughScene *shaded_scene;

static BoughNode *shaded(const char *body) {
    char script[1024];
    snprintf(script, sizeof script, "other { { map b\n} }\nTextures/Floor // it\n{\n%s\n}\n", body);
    shaded_scene = open_files({"maps/m.bsp", level((LevelOptions){.has_light_maps = true})},
                              {"scripts/s.shader", text_of(script)}, {"a.tga", tga(200, 0, 0)},
                              {"b.tga", tga(0, 100, 0)});
    return floor_of(shaded_scene);
}

static size_t passes_of(const BoughNode *mesh) {
    return bough_node_child_count(bough_node_parent(mesh));
}

Test(shader, light_image_and_glow_are_one_pass) {
    BoughNode *mesh = shaded("{ map $lightmap\n}\n{ map a.tga\nblendFunc GL_DST_COLOR GL_ZERO\n}\n"
                             "{ map b.jpg\nblendfunc add\nrgbGen wave sin .5 .25 0.25 2\n}");
    cr_assert_str_empty(warnings);
    cr_assert(passes_of(mesh) == 1 && !state_of(mesh, BOUGH_STATE_BLEND));
    cr_assert_eq(texel_of(stage_of(mesh, BOUGH_TEXTURE_BASE), 0), 0xC80000);
    cr_assert_eq(stage_of(mesh, BOUGH_TEXTURE_DARK)->uv_set, 1);
    for (int i = 0; i < 8; i++) {
        cr_assert(bough_update(shaded_scene->root, i / 16.0));
        assert_near(stage_of(mesh, BOUGH_TEXTURE_GLOW)->tint.y, 0.5 + 0.25 * cos(i * M_PI / 4),
                    1e-4);
    }
}

Test(shader, what_cannot_be_combined_is_a_further_pass) {
    BoughNode *first = shaded("cull disable\n{ map a\nalphaFunc GE128\n}\n"
                              "{ map b\nblendFunc blend\nalphaGen vertex\ndepthFunc equal\n}");
    cr_assert_eq(passes_of(first), 2);
    BoughNode *second = bough_node_child(bough_node_parent(first), 1);
    const BoughBlendState *blend = state_of(second, BOUGH_STATE_BLEND);
    const BoughDepthState *depth = state_of(second, BOUGH_STATE_DEPTH);
    cr_assert(blend->source == BOUGH_FACTOR_SRC_ALPHA && !blend->sorted);
    cr_assert(!depth->write && depth->compare == BOUGH_COMPARE_EQUAL);
    cr_assert_eq(((BoughAlphaTestState *)state_of(first, BOUGH_STATE_ALPHA_TEST))->threshold, 0.5F);
    cr_assert_eq(((BoughCullState *)state_of(second, BOUGH_STATE_CULL))->faces, BOUGH_CULL_NONE);
    cr_assert(data_of(second)->colors->x == 1 && data_of(second)->colors->w == 0.2F);
    cr_assert_eq(data_of(second)->positions, data_of(first)->positions);
}

static BoughVec3 uv_at(BoughNode *mesh, double time, float u, float v) {
    float rows[2][3];
    cr_assert(bough_update(shaded_scene->root, time));
    bough_texture_state_transform(stage_of(mesh, BOUGH_TEXTURE_BASE), rows);
    return bough_vec3(rows[0][0] * u + rows[0][1] * v + rows[0][2],
                      rows[1][0] * u + rows[1][1] * v + rows[1][2], 0);
}

Test(shader, coordinates_change_in_the_order_given) {
    assert_vec3(uv_at(shaded("{ map a\ntcMod scroll .1 -.1\ntcMod scale 2 3\n}"), 2, 1, 1), 2.4F,
                2.4F, 0);
    assert_vec3(uv_at(shaded("{ map a\ntcMod scale 2 3\ntcMod scroll .1 -.1\n}"), 2, 1, 1), 2.2F,
                2.8F, 0);
    assert_vec3(uv_at(shaded("{ map a\ntcMod scale 2 2\ntcMod rotate 45\n}"), 2, 0.75F, 0.25F),
                0.5F, -0.5F, 0);
    assert_vec3(uv_at(shaded("{ map a\ntcMod stretch sawtooth 1 2 0 1\n}"), 0.5, 1, 0), 0.75F,
                0.25F, 0);
}

Test(shader, images_flip) {
    BoughNode *mesh = shaded("{ animMap\xC2\xA0"
                             "4 a.tga b.tga\n}");
    for (int i = 0; i < 4; i++) {
        cr_assert(bough_update(shaded_scene->root, 0.1 + i / 4.0));
        cr_assert_eq(texel_of(stage_of(mesh, BOUGH_TEXTURE_BASE), 0), i % 2 ? 0x006400 : 0xC80000);
    }
}

Test(shader, a_wave_travels_across_the_vertices) {
    BoughNode *mesh = shaded("deformVertexes wave 100 sin 1 4 0 0.5\n"
                             "deformVertexes move 2 0 0 sawtooth 0 1 0 1\n{ map a\n}");
    cr_assert_str_empty(warnings);
    BoughPose pose;
    cr_assert(bough_update(shaded_scene->root, 0.25) && bough_mesh_pose((BoughMesh *)mesh, &pose));
    for (size_t i = 0; i < pose.data->vertex_count; i++) {
        BoughVec3 rest = pose.data->positions[i];
        double turns = (rest.x + rest.y) / 100.0 + 0.125;
        assert_vec3(pose.positions[i], rest.x + 0.5F, rest.y, 1 + 4 * sin(2 * M_PI * turns));
    }
}

Test(shader, autosprites_are_sprites) {
    const BoughGeometryData *data = data_of(shaded("deformVertexes autosprite\n{ map a\n}"));
    cr_assert(data->primitive == BOUGH_PRIMITIVE_SPRITES && data->vertex_count == 32);
    assert_vec3(data->positions[0], -224, -224, 0);
    assert_near(data->sprites[0].x, 64, 1e-4);
}

Test(shader, a_sky_is_its_box_with_the_clouds_over_it) {
    write_files(FILES({"env/s_rt.tga", tga(10, 0, 1)}, {"env/s_lf.tga", tga(10, 0, 2)},
                      {"env/s_bk.tga", tga(10, 0, 3)}, {"env/s_ft.tga", tga(10, 0, 4)},
                      {"env/s_up.tga", tga(10, 0, 5)}, {"env/s_dn.tga", tga(10, 0, 6)}));
    BoughNode *mesh = shaded("skyParms env/s 512 -\n{ map b\nblendFunc add\n}");
    cr_assert_eq(((BoughMaterial *)state_of(mesh, BOUGH_STATE_MATERIAL))->opacity, 0);
    BoughSkyBox *sky = bough_cast(BoughSkyBox, bough_node_find(shaded_scene->root, "sky"));
    BoughTextureState state = {.texture = sky->texture};
    for (size_t face = 0, side = sky->texture->width; face < 6; face++)
        cr_assert_eq(texel_of(&state, face * side * side), (face < 5 ? 0x0A6401 : 0x0A0001) + face);
}

Test(shader, mistakes_and_losses_are_named) {
    shaded("fogParms ( 1 1 1 ) 64\n{ map a\ntcMod scale 2 x\nblendFunk add\n}");
    assert_contains(warnings, "scripts/s.shader:7: shader 'textures/floor' has 'x' for a number");
    assert_contains(warnings, "s.shader:8: shader 'textures/floor' has 'blendFunk' for a keyword");
    assert_contains(warnings, "left out: fog (as in 'textures/floor')");
}

Test(level, past_the_box_of_its_tree_an_eye_is_in_no_cell_and_sees_all) {
    Bytes map = level((LevelOptions){0});
    const int32_t box[] = {-256, -256, -16, 256, 256, 128};
    for (size_t i = 0; i < 6; i++)
        map = patched(map, lump_at(map, 3) + 12 + 4 * i, (uint32_t)box[i]);
    BoughScene *scene = open_files({"m.bsp", map});
    cr_assert(is_drawn(scene, bough_vec3(-200, 0, 50), -100));
    cr_assert(!is_drawn(scene, bough_vec3(-200, 0, 50), 100));
    cr_assert(!is_drawn(scene, bough_vec3(200, 0, 50), -100));
    const BoughVec3 eyes[] = {
        {-300, 0, 50}, {300, 0, 50}, {-200, 300, 50}, {-200, -300, 50}, {-200, 0, 200}};
    for (size_t i = 0; i < 5; i++)
        cr_assert(is_drawn(scene, eyes[i], 100) && is_drawn(scene, eyes[i], -100), "eye %zu", i);
}

Test(level, its_spawn_point_is_a_camera_of_that_name_in_gltf_too) {
    open_level();
    CommandResult result =
        run_command("bough convert maps/m.bsp m.glb && bough trace m.glb --camera spawn");
    cr_assert_eq(result.status, 0, "%s", result.err);
    assert_contains(run_command("bough trace m.glb --camera spam").err, "no camera 'spam'");
}
