#include "builder.h"

#include "scene/states/image_internal.h"

#include <stdio.h>
#include <string.h>

#define NAMES(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *clips_of(const BoughScene *scene) {
    static char list[1024];
    char *end = list;
    *end = '\0';
    for (size_t i = 0; i < bough_list_count(scene, "clips"); i++)
        end = stpcpy(stpcpy(end, i ? " " : ""), bough_name(bough_list_at(scene, "clips", i)));
    return list;
}

static const BoughGeometryData *data_of(BoughScene *scene, const char *mesh) {
    return bough_geometry_data(bough_get_link(bough_node_find(scene->root, mesh), "geometry"));
}

static BoughTextureState *skin_of(BoughScene *scene, const char *mesh) {
    return state_of(bough_node_find(scene->root, mesh), BOUGH_STATE_TEXTURE);
}

Test(md2, frames_are_blended_ten_a_second_and_loop) {
    BoughScene *scene = open_files({"m.md2", md2(NULL, NAMES("stand1", "run1", "run2", "run3"))},
                                   {"m.tga", tga(1, 1, 1)});
    cr_assert(scene->up == BOUGH_UP_Z && scene->unit == 1 / 32.0F);
    cr_assert_str_empty(warnings);
    assert_vec3(front_of(scene, "model"), 0, 0, 1);
    assert_vec3(data_of(scene, "model")->normals[1], 0, 0, 1);
    assert_near(data_of(scene, "model")->uvs[0][0].x, 1.5 / 8, 1e-6);
    assert_near(data_of(scene, "model")->uvs[0][0].y, 2.5 / 4, 1e-6);
    const float expected[][2] = {{0, 10}, {0.15F, 25}, {0.25F, 20}, {0.35F, 15}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(expected); i++) {
        play(scene, "run", expected[i][0]);
        assert_vec3(vertex_of(scene, "model", 1), expected[i][1], 2, 0);
    }
}

Test(md2, clips_have_the_names_of_their_frames_and_a_death_holds) {
    BoughScene *scene =
        open_files({"m.md2", md2(NULL, NAMES("death101", "death102", "death201", "stand99",
                                             "stand100", "crattak1", "frame_0", "frame_1", "7"))});
    cr_assert_str_eq(clips_of(scene), "death1 death2 stand crattak frame frames");
    play(scene, "death1", 5.05);
    assert_vec3(vertex_of(scene, "model", 0), 10, 0, 0);
}

Test(md2, a_skin_is_sought_in_the_game_and_then_beside_the_model) {
    Named model = {"baseq2/models/a/tris.md2", md2("Models\\B\\Skin.pcx", NAMES("a"))};
    cr_assert_null(skin_of(open_files(model), "model")->texture->encoded);
    assert_contains(warnings, "texture 'Models\\B\\Skin.pcx' was not found");
    BoughScene *scene = open_files(model, {"baseq2/models/a/SKIN.tga", tga(9, 9, 9)});
    cr_assert_eq(texel_of(skin_of(scene, "model"), 0), 0x090909);
    scene = open_files(model, {"baseq2/pak0.pak", pak(FILES({"models/b/skin.pcx", pcx()}))});
    cr_assert_eq(texel_of(skin_of(scene, "model"), 2), 0xC83707);
    cr_assert_str_empty(warnings);
}

Test(md2, a_players_skins_are_the_images_that_have_icons) {
    BoughScene *scene =
        open_files({"players/m/tris.md2", md2(NULL, NAMES("a"))}, {"players/m/axe.pcx", pcx()},
                   {"players/m/grunt.pcx", pcx()}, {"players/m/grunt_i.pcx", pcx()});
    cr_assert_str_eq(skin_of(scene, "model")->texture->path, "grunt.pcx");
}

Test(md2, a_player_with_no_icons_takes_a_numbered_skin_or_none) {
    Named model = {"players/m/tris.md2", md2(NULL, NAMES("a"))};
    open_files(model);
    assert_contains(warnings, "it names no skin");
    BoughScene *scene = open_files(model, {"players/m/tris2.tga", tga(9, 9, 9)});
    cr_assert_eq(texel_of(skin_of(scene, "model"), 0), 0x090909);
}

Test(pcx, runs_padding_and_planes_are_read) {
    BoughImage image;
    Bytes bytes = pcx();
    must(bough_image_decode(bytes.data, bytes.size, &image, &error));
    cr_assert(image.width == 3 && image.height == 2);
    for (size_t i = 0; i < 6; i++) {
        uint8_t index = (uint8_t[]){1, 1, 200, 3, 3, 3}[i], color[] = {index, 255 - index, 7, 255};
        cr_assert_arr_eq(image.pixels + 4 * i, color, 4);
    }
    bough_free(image.pixels);
    bytes = (Bytes){0};
    PUT(&bytes, uint8_t, 10, 5, 1, 8, [8] = 1, [65] = 3, 2, [128] = 1, 0xC2, 2, 4, 5, 6);
    must(bough_image_decode(bytes.data, bytes.size, &image, &error));
    cr_assert_arr_eq(image.pixels, ((uint8_t[]){1, 2, 5, 255, 2, 4, 6, 255}), 8);
    bough_free(image.pixels);
    bytes.data[3] = 4;
    must_fail(bough_image_decode(bytes.data, bytes.size, &image, &error), "3 planes of 4 bits");
}

Test(mdl, groups_of_frames_keep_their_times_and_the_seam_is_split) {
    BoughScene *scene = open_files({"m.mdl", mdl()});
    cr_assert_str_eq(clips_of(scene), "stand flame");
    assert_vec3(front_of(scene, "model"), 0, 0, 1);
    play(scene, "flame", 0.125);
    assert_vec3(vertex_of(scene, "model", 0), 25, 0, 0);
    play(scene, "flame", 0.25 + 0.75 / 5);
    assert_vec3(vertex_of(scene, "model", 0), 28, 0, 0);
    const BoughGeometryData *data = data_of(scene, "model");
    cr_assert_eq(data->vertex_count, 4);
    assert_near(data->uvs[0][data->indices[0]].x, 1.5 / 4, 1e-6);
    assert_near(data->uvs[0][data->indices[3]].x, 3.5 / 4, 1e-6);
}

Test(mdl, the_palette_is_the_games_and_without_it_there_is_a_warning) {
    Named model = {"id1/progs/m.mdl", mdl()};
    cr_assert_eq(texel_of(skin_of(open_files(model), "model"), 0), 0x1F1F1F);
    assert_contains(warnings, "gfx/palette.lmp was not found");
    BoughScene *scene =
        open_files(model, {"id1/PAK0.PAK", pak(FILES({"gfx/palette.lmp", palette()}))});
    cr_assert_str_empty(warnings);
    BoughTextureState *base = skin_of(scene, "model");
    BoughTextureState *glow =
        state_of(bough_node_find(scene->root, "model"), BOUGH_STATE_TEXTURE + BOUGH_TEXTURE_GLOW);
    cr_assert(texel_of(base, 0) == 0x01FE07 && texel_of(base, 3) == 0);
    cr_assert(texel_of(glow, 0) == 0 && texel_of(glow, 3) == 0xF00F07);
    cr_assert(bough_update(scene->root, 1.9) && texel_of(base, 0) == 0x05FA07);
    cr_assert(bough_update(scene->root, 2.1) && texel_of(base, 0) == 0x01FE07);
    cr_assert_eq(bough_list_count(bough_list_at(base, "controllers", 0), "textures"), 3);
}

Test(mdl, other_games_files_are_not_taken) {
    const char *format = bough_identify("IDST\12\0\0\0", 8, "m.mdl");
    cr_assert_str_eq(format, "assimp");
}

Test(md3, vertices_normals_and_tags_move) {
    BoughScene *scene = open_files({"m.md3", md3("body", "models/x/skin.tga", "tag_flash", 3)},
                                   {"skin.png", tga(1, 2, 3)});
    cr_assert_str_empty(warnings);
    cr_assert_eq(texel_of(skin_of(scene, "body"), 0), 0x010203);
    assert_vec3(front_of(scene, "body"), 0, 0, 1);
    assert_vec3(data_of(scene, "body")->normals[0], 0, 0, 1);
    assert_vec3(data_of(scene, "body")->normals[1], 1, 0, 0);
    assert_vec3(data_of(scene, "body")->normals[2], 0, 1, 0);
    play(scene, "wave", 1.5 / 15);
    assert_vec3(vertex_of(scene, "body", 2), 17, 0, 0);
    BoughAffine tag = bough_node_world(bough_node_find(scene->root, "tag_flash"));
    assert_vec3(bough_affine_point(&tag, bough_vec3(1, 0, 0)), 0, 1, 6.5F);
}

static Bytes player(Bytes animations) {
    return pk3(FILES({"models/players/p/lower.md3", md3("l_legs", "", "tag_torso", 36)},
                     {"models/players/p/upper.md3", md3("U_Torso_1", "", "tag_head", 26)},
                     {"models/players/p/head.md3", md3("h_head", "grey", NULL, 1)},
                     {"models/players/p/animation.cfg", animations},
                     {"models/players/p/lower_default.skin", text_of("tag_torso,\nl_legs,grey")},
                     {"models/players/p/upper_default.skin", text_of("u_torso,grey.jpg\n")},
                     {"models/players/p/upper_red.skin", text_of("u_torso, \"red\"\r\ntag_head")},
                     {"grey.tga", tga(9, 9, 9)}, {"red.tga", tga(255, 0, 0)}),
               true);
}

static BoughScene *open_player(const char *file, Bytes animations) {
    char path[64];
    snprintf(path, sizeof path, "models/players/p/%s", file);
    const char *archive = write_files(FILES({"p.pk3", player(animations)}));
    return open_with(path, (BoughLoadOptions){.archives = NAMES(archive)});
}

// The legs' frame for an animation is its first, less the 14 of the torso alone.
Test(md3, a_player_has_three_parts_and_the_games_clips) {
    BoughScene *scene = open_player("head.md3", animation_list());
    cr_assert_str_empty(warnings);
    assert_contains(clips_of(scene), "BOTH_DEAD3 TORSO_GESTURE");
    assert_contains(clips_of(scene), "LEGS_WALK LEGS_WALK_LOOP LEGS_RUN LEGS_BACK");
    cr_assert_eq(bough_list_count(scene->root, "user_data"), 2);
    cr_assert_str_eq(bough_user_data_find(scene->root, "sex")->text, "f");
    cr_assert_eq(bough_array_length(bough_user_data_find(scene->root, "headoffset")->numbers), 3);
    assert_vec3(vertex_of(scene, "l_legs", 0), 300, 0, 0);
    assert_vec3(vertex_of(scene, "U_Torso_1", 0), 0, 220, 35);
    assert_vec3(vertex_of(scene, "h_head", 2), -2, 0, 35 + 27);
    const struct {
        const char *clip;
        float time, frame;
    } moments[] = {{"LEGS_RUN", 0.225F, 16.25F}, {"LEGS_BACK", 0.025F, 18.75F},
                   {"LEGS_WALK_LOOP", 0, 15},    {"LEGS_JUMP", 9, 23},
                   {"BOTH_DEATH2", 0.05F, 4.5F}, {"TORSO_ATTACK", 0, 30}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(moments); i++) {
        play(scene, moments[i].clip, moments[i].time);
        assert_vec3(vertex_of(scene, "l_legs", 0), 10 * moments[i].frame, 0, 0);
    }
    assert_vec3(vertex_of(scene, "U_Torso_1", 0), 0, 140, 35);
}

Test(md3, legs_and_torso_play_together) {
    BoughScene *scene = open_player("lower.md3", animation_list());
    play(scene, "LEGS_RUN", 0);
    must(bough_mixer_play(bough_node_mixer(scene->root),
                          bough_scene_find_clip(scene, "TORSO_ATTACK", NULL),
                          &(BoughPlayOptions){.keep_others = true}, &error));
    cr_assert(bough_update(scene->root, 0.05));
    assert_vec3(vertex_of(scene, "l_legs", 0), 165, 0, 0);
    assert_vec3(vertex_of(scene, "U_Torso_1", 0), 0, 145, 21.5F);
}

Test(md3, a_skin_file_opens_its_player) {
    cr_assert_eq(texel_of(skin_of(open_player("lower.md3", animation_list()), "U_Torso_1"), 0),
                 0x090909);
    BoughScene *scene = open_player("upper_red.skin", animation_list());
    cr_assert_eq(texel_of(skin_of(scene, "U_Torso_1"), 0), 0xFF0000);
    cr_assert_eq(texel_of(skin_of(scene, "l_legs"), 0), 0x090909);
}

Test(md3, a_player_without_a_default_skin_has_its_first_and_null_hides_a_surface) {
    BoughScene *scene = open_files(
        {"lower.md3", md3("legs", "", "tag_torso", 1)},
        {"upper.md3", md3("wings", "", "tag_head", 1)}, {"lower_red.skin", text_of("legs,red")},
        {"upper_red.skin", text_of("wings,null")}, {"red.tga", tga(255, 0, 0)});
    cr_assert_eq(texel_of(skin_of(scene, "legs"), 0), 0xFF0000);
    cr_assert_null(bough_node_find(scene->root, "wings"));
    assert_contains(warnings, "head.md3 was not found");
}

Test(md3, faults_in_the_list_of_animations_are_named) {
    BoughScene *scene = open_player("lower.md3", text_of("\xEF\xBB\xBF"
                                                         "30 9 0 10\r1 2 x 4\r"));
    cr_assert_str_eq(clips_of(scene), "BOTH_DEATH1");
    assert_contains(warnings, "animation.cfg:2: BOTH_DEAD1 needs");
    assert_contains(warnings, "frames that the model lacks (as in 'BOTH_DEATH1')");
}

Test(iqm, both_versions_are_skinned_and_animated) {
    for (uint32_t version = 1; version <= 2; version++) {
        BoughScene *scene = open_files({"m.iqm", iqm(version)}, {"skin.tga", tga(1, 2, 3)});
        cr_assert_str_empty(warnings);
        cr_assert_eq(texel_of(skin_of(scene, "body"), 0), 0x010203);
        cr_assert(bough_node_find_path(scene->root, "arm/hand"));
        const BoughGeometryData *data = data_of(scene, "body");
        cr_assert(data->uvs[0][0].x == 0.5F && data->uvs[0][0].y == 1 && data->weights[0] == 1);
        assert_vec3(front_of(scene, "body"), 0, 0, 1);
        assert_vec3(vertex_of(scene, "body", 1), 0, 2, 0);
        play(scene, "slide", 0.375);
        assert_vec3(vertex_of(scene, "body", 1), 3, 2, 0);
        play(scene, "slide", 0.75 + 0.6875);
        assert_vec3(vertex_of(scene, "body", 1), 1, 2, 0);
    }
}

Test(saving, models_and_levels_come_back_the_same) {
    BoughScene *scenes[] = {
        open_files({"m.md2", md2("b.pcx", NAMES("a1", "a2"))}, {"b.pcx", pcx()}),
        open_files({"m.mdl", mdl()}), open_files({"m.iqm", iqm(2)}),
        open_player("lower.md3", animation_list()),
        open_files({"m.bsp", level((LevelOptions){.has_light_maps = true})})};
    for (size_t i = 0; i < 2 * BOUGH_COUNT_OF(scenes); i++) {
        const char *path = scratch_path(i % 2 ? "m.yaml" : "m.bough");
        must(bough_save(scenes[i / 2], path, NULL, &error));
        cr_assert_eq(
            bough_compare(scenes[i / 2], open_with(path, (BoughLoadOptions){0}), NULL, NULL), 0);
    }
}

Test(skins, a_model_without_one_gets_a_warning) {
    Named model = {"elf.md2", md2(NULL, NAMES("a"))};
    open_files(model, {"elfin.tga", tga(1, 1, 1)});
    assert_contains(warnings, "names no skin");
    cr_assert_eq(texel_of(skin_of(open_files(model, {"Elf2.tga", tga(9, 9, 9)}), "model"), 0),
                 0x090909);
    cr_assert_str_empty(warnings);
    open_files({"gun.md3", md3("barrel", "", NULL, 1)});
    assert_contains(warnings, "surface 'barrel' is white");
}

Test(skins, the_places_that_were_tried_are_named) {
    write_files(FILES({"models/lone/a.md2", md2("gone.pcx", NAMES("a"))}));
    const char *said = run_command("bough info models/lone/a.md2 --textures nope").err;
    assert_contains(said, "there is no folder 'nope'");
    assert_contains(said, "was not found beside this file, nor in the game's folder");
}

Test(archives, hold_the_sources_of_instances_that_the_disk_lacks) {
    const char *archives[] = {
        write_files(
            FILES({"game/a.pk3", pk3(FILES({"models/gun.md3", md3("packed", "red", NULL, 1)},
                                           {"red.tga", tga(9, 0, 0)}),
                                     true)})),
        NULL};
    const char *path =
        scratch_text("s.yaml", "bough: 1\nroot: {type: Instance, source: models/gun.md3}");
    BoughLoadOptions options = {.archives = archives};
    cr_assert_eq(texel_of(skin_of(open_with(path, options), "packed"), 0), 0x090000);
    write_files(FILES({"models/gun.md3", md3("loose", "red", NULL, 1)}));
    cr_assert(bough_node_find(open_with(path, options)->root, "loose"));
    path = scratch_text("s.yaml", "bough: 1\nroot: {type: Instance, source: gun.md3}");
    must_fail(bough_load(path, &options, &error), "did you mean 'models/gun.md3'");
}
