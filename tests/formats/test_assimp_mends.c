// What Assimp alone gets wrong. Some models are those of Debian's assimp-testmodels.
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

#define MODELS "/usr/share/assimp/models/"
#define CORNERS "v 0 0 0\nv 1 0 0\nv 0 1 0\n"
#define PAINTED "mtllib a.mtl\n" CORNERS "vt 0 0\nusemtl m\nf 1/1 2/1 3/1\n"

static char warnings[4096];
static BoughScene *scene;

static void note(void *context, const char *message) {
    (void)context;
    snprintf(warnings + strlen(warnings), sizeof warnings - strlen(warnings), "%s\n", message);
}

static void need_assimp(void) {
    BoughError error;
    scene = bough_load(scratch_text("a.obj", CORNERS "f 1 2 3\n"), NULL, &error);
    if (!scene && strstr(error.message, "built without it")) cr_skip_test("built without Assimp");
}

static void drop_scene(void) {
    bough_release(scene);
}

TestSuite(mends, .init = need_assimp, .fini = drop_scene);

static void *first_of(const BoughType *type) {
    BoughWalk walk = {.top = scene->root};
    BoughNode *node;
    while ((node = bough_walk_next(&walk)) && !bough_is(node, type)) continue;
    bough_walk_end(&walk);
    cr_assert(node);
    return node;
}

// Returns the first mesh's geometry.
static const BoughGeometryData *load(const char *path) {
    drop_scene();
    *warnings = '\0';
    must(scene = bough_load(path, &(BoughLoadOptions){.warn = note}, &error));
    cr_assert(bough_update(scene->root, 0));
    return bough_geometry_data(bough_mesh_geometry(first_of(BOUGH_TYPE(BoughMesh))));
}

static void *state_of(BoughStateKind kind) {
    return bough_node_effective_state(first_of(BOUGH_TYPE(BoughMesh)), kind, NULL);
}

static const uint8_t *base_pixels(size_t *count) {
    BoughImage image;
    must(bough_texture_image(bough_get_link(state_of(BOUGH_STATE_TEXTURE), "texture"), &image,
                             &error));
    *count = (size_t)image.width * image.height;
    return image.pixels;
}

static void play(const char *name) {
    BoughClip *clip;
    must(clip = bough_scene_find_clip(scene, name, &error));
    must(bough_mixer_play(bough_node_mixer(scene->root), clip, NULL, &error));
}

static BoughVec3 place_at(const char *name, double time) {
    cr_assert(bough_update(scene->root, time));
    return bough_node_translation(bough_node_find(scene->root, name));
}

Test(mends, vertices_are_joined_only_if_all_is_alike) {
    const BoughGeometryData *data = load(scratch_text(
        "a.obj",
        "v 0 0 0 255 0 0\nv 1 0 0 255 0 0 255\nv 0 1 0\nv 0 0 0 0 255 0\nf 1 2 3\nf 4 3 2\n"));
    cr_assert_eq(data->vertex_count, 4);
    assert_vec3(bough_vec3(data->colors[1].x, data->colors[3].x, data->colors[3].y), 1, 0, 1);
    assert_vec3(data->positions[1], 1, 0, 0);
    assert_near(data->colors[2].z, 1, 1e-6);
    cr_assert_str_eq(bough_get_text(state_of(BOUGH_STATE_VERTEX_COLOR), "mode"), "diffuse");
    data = load(scratch_text("a.smd", "version 1\nnodes\n0 \"a\" -1\n1 \"b\" 0\nend\nskeleton\n"
                                      "time 0\n0 0 0 0 0 0 0\n1 0 0 0 0 0 0\nend\ntriangles\n"
                                      "t\n0 0 0 0 0 0 1 0 0\n0 1 0 0 0 0 1 0 0\n0 0 1 0 0 0 1 0 0\n"
                                      "t\n1 0 0 0 0 0 1 0 0\n1 1 0 0 0 0 1 0 0\n1 0 1 0 0 0 1 0 0\n"
                                      "end\n"));
    cr_assert(data->vertex_count == 6 && scene->up == BOUGH_UP_Z);
}

Test(mends, no_face_is_dark_for_its_normals) {
    const BoughGeometryData *data =
        load(scratch_text("a.obj", CORNERS "vn 0 0 -1\nf 1//1 2//1 3//1\nf 1 2 3\n"));
    cr_assert_arr_eq(data->indices, ((uint32_t[]){0, 2, 1, 3, 4, 5}), 24);
    assert_vec3(data->normals[3], 0, 0, 1);
    cr_assert(!load(scratch_text("a.obj", CORNERS "vn 0 0 0\nf 1//1 2//1 3//1\n"))->normals);
    data = load(scratch_text("a.obj", CORNERS "v 0 0 1\ns 1\nf 1 2 3\nf 1 4 2\n"));
    assert_vec3(data->normals[0], 0, sqrt(0.5), sqrt(0.5));
    load(scratch_text("a.obj", CORNERS "s 1\nf 1 2 3\ns 2\nf 1 3 2\nsurf 0 1 0 1 1 2 3\n"));
    assert_contains(warnings, "smoothing groups");
    assert_contains(warnings, "free-form");
}

Test(mends, mtl_has_its_options_greys_and_masks) {
    must(bough_save_png(scratch_path("2 red.png"), (uint8_t[]){255, 0, 0, 255}, 1, 1, &error));
    must(bough_save_png(scratch_path("mask.png"), (uint8_t[]){0, 9, 0, 255, 0, 200, 0, 255}, 2, 1,
                        &error));
    scratch_text("a.mtl", "newmtl m\nKe 0.25\nd 0.75\nTr 0.75\nKs 1 1 1\nNs 9\nillum 1\n"
                          "map_Kd -s 2 3 -o 0.5 -clamp on mask.png\nbump a.png\n");
    load(scratch_text("a.obj", PAINTED));
    BoughMaterial *material = state_of(BOUGH_STATE_MATERIAL);
    assert_vec3(bough_vec3(material->emissive.z, material->opacity, material->specular.x), 0.25,
                0.75, 0);
    BoughTextureState *base = state_of(BOUGH_STATE_TEXTURE);
    float rows[2][3];
    bough_texture_state_transform(base, rows);
    // With v running down, 1 - 3 (1 - v).
    cr_assert_arr_eq(rows[0] + 2, (float[]){0.5F}, 4);
    assert_vec3(bough_vec3(rows[0][0], rows[1][1], rows[1][2]), 2, 3, -2);
    cr_assert(base->wrap_v == BOUGH_WRAP_CLAMP && base->texture->encoded);
    assert_contains(warnings, "the textures of 'bump' (first at 'm')");

    scratch_text("a.mtl", "newmtl m\nmap_Kd 2 red.png\nmap_d -imfchan g mask.png\n");
    load(scratch_path("a.obj"));
    size_t count;
    cr_assert_arr_eq(base_pixels(&count), ((uint8_t[]){255, 0, 0, 9, 255, 0, 0, 200}), 8);
    cr_assert(count == 2 && state_of(BOUGH_STATE_BLEND) && !*warnings);
    scratch_text("a.mtl", "# only a comment\n");
    cr_assert_eq(load(scratch_path("a.obj"))->index_count, 3);
    scratch_text("a.mtl", "newmtl other\n");
    load(scratch_path("a.obj"));
    assert_contains(warnings, "materials that no file defines (first at 'm')");
}

Test(mends, utf16_is_read) {
    static const uint16_t text[] = u"\uFEFFo é\n" CORNERS "f 1 2 3\n";
    cr_assert_eq(load(scratch_file("a.obj", text, sizeof text - 2))->index_count, 3);
    cr_assert(bough_node_find(scene->root, "é"));
}

Test(mends, half_life_models_have_their_bones_and_holes) {
    load(MODELS "MDL/MDL (HL1)/man.mdl");
    cr_assert_str_eq(bough_name(bough_node_parent(bough_node_find(scene->root, "Pelvis"))), "Root");
    load(MODELS "MDL/MDL (HL1)/alpha_test.mdl");
    size_t count;
    const uint8_t *pixels = base_pixels(&count);
    cr_assert(state_of(BOUGH_STATE_ALPHA_TEST) && pixels[3] == 0);
}

#define SOURCE(id, count, stride, numbers, parameters)                                             \
    "<source id='" id "'><float_array id='" id "-a' count='" #count "'>" numbers                   \
    "</float_array><technique_common><accessor source='#" id "-a' count='" #count                  \
    "' stride='" #stride "'>" parameters "</accessor></technique_common></source>"
#define ONE "<param name='X' type='float'/>"
#define SHAPE(id, numbers)                                                                         \
    "<geometry id='" id "'><mesh><source id='" id "-p'><float_array id='" id                       \
    "-a' count='9'>" numbers "</float_array><technique_common><accessor source='#" id              \
    "-a' count='3' stride='3'>" ONE                                                                \
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>"   \
    "</source><vertices id='" id "-v'><input semantic='POSITION' source='#" id "-p'/></vertices>"  \
    "<triangles count='1'><input semantic='VERTEX' source='#" id "-v' offset='0'/><p>0 1 2</p>"    \
    "</triangles></mesh></geometry>"
#define INPUT(semantic, id) "<input semantic='" semantic "' source='#" id "'/>"
// From 0 to 1 in two seconds. As a Bézier curve it is 3u^2 - 2u^3.
// clang-format off
#define RISE(id, kind, target)                                                                     \
    "<animation id='" id "'>" SOURCE(id "t", 2, 1, "0 2", ONE) SOURCE(id "v", 2, 1, "0 1", ONE)    \
    SOURCE(id "i", 4, 2, "0 0 1.333333 1", ONE) SOURCE(id "o", 4, 2, "0.666667 0 2 1", ONE)        \
    "<source id='" id "k'><Name_array id='" id "n' count='2'>" kind " " kind "</Name_array>"       \
    "</source><sampler id='" id "s'>" INPUT("INPUT", id "t") INPUT("OUTPUT", id "v")               \
    INPUT("IN_TANGENT", id "i") INPUT("OUT_TANGENT", id "o") INPUT("INTERPOLATION", id "k")        \
    "</sampler><channel source='#" id "s' target='" target "'/></animation>"
// clang-format on

static void load_collada(const char *libraries, const char *animations, const char *node) {
    static char text[16384];
    snprintf(text, sizeof text,
             "<COLLADA version='1.4.1'><library_geometries>%s%s%s</library_geometries>%s"
             "<library_animations>%s</library_animations><library_visual_scenes><visual_scene "
             "id='s'><node id='n' name='n'><translate sid='at'>0 0 0</translate>%s</node>"
             "</visual_scene></library_visual_scenes><scene><instance_visual_scene url='#s'/>"
             "</scene></COLLADA>",
             SHAPE("g", "0 0 0 1 0 0 0 1 0"), SHAPE("p", "0 0 4 0 0 0 0 0 0"),
             SHAPE("q", "8 0 0 0 0 0 0 0 0"), libraries, animations, node);
    load(scratch_text("a.dae", text));
}

#define SHOWN "<instance_geometry url='#g'/>"

static BoughCamera *camera_with(const char *optics) {
    char text[512];
    snprintf(text, sizeof text,
             "<library_cameras><camera id='c'><optics><technique_common>%s</technique_common>"
             "</optics></camera></library_cameras>",
             optics);
    load_collada(text, "", "<instance_camera url='#c'/>" SHOWN);
    return first_of(BOUGH_TYPE(BoughCamera));
}

Test(mends, collada_cameras_have_their_lenses) {
    BoughCamera *camera =
        camera_with("<perspective><yfov>30</yfov><znear>2</znear><zfar>9</zfar></perspective>");
    assert_vec3(bough_vec3(camera->fov, camera->near, camera->far), 30, 2, 9);
    camera = camera_with("<perspective><xfov>90</xfov><yfov>60</yfov></perspective>");
    assert_near(camera->aspect, sqrt(3), 1e-5);
    camera =
        camera_with("<orthographic><xmag>6</xmag><aspect_ratio>2</aspect_ratio></orthographic>");
    cr_assert(camera->projection == BOUGH_PROJECTION_ORTHOGRAPHIC && camera->height == 6);
}

Test(mends, collada_steps_and_curves_play_together) {
    static char text[8192];
    snprintf(text, sizeof text, "%s%s%s%s", RISE("a", "STEP", "n/at.X"),
             RISE("b", "BEZIER", "n/at.Y"), RISE("c", "LINEAR", "n/at.Z"),
             RISE("d", "STEP", "n/visibility"));
    load_collada("", text, SHOWN);
    cr_assert_eq(bough_list_count(scene, "clips"), 1);
    assert_contains(warnings, "no transform or morph (first at 'n/visibility')");
    play("0");
    assert_vec3(place_at("n", 0.5), 0, 0.15625, 0.25);
    assert_vec3(place_at("n", 1.5), 0, 0.84375, 0.75);
}

Test(mends, collada_clips_have_their_names_and_spans) {
    load_collada("<library_animation_clips><animation_clip name='late' start='1' end='2'>"
                 "<instance_animation url='#b'/></animation_clip></library_animation_clips>",
                 RISE("a", "LINEAR", "n/at.X") RISE("b", "LINEAR", "n/at.Y"), SHOWN);
    play("late");
    assert_vec3(place_at("n", 0.5), 0, 0.75, 0);
    load(MODELS "Collada/library_animation_clips.dae");
    play("bend");
}

Test(mends, collada_morphs_have_their_weights_and_targets) {
    load_collada(
        "<library_controllers><controller id='c'><morph source='#g' method='RELATIVE'>"
        "<source id='t'><IDREF_array id='t-a' count='2'>p q</IDREF_array><technique_common>"
        "<accessor source='#t-a' count='2' stride='1'><param name='T' type='IDREF'/>"
        "</accessor></technique_common></source>" SOURCE("w", 2, 1, "0.5 0",
                                                         ONE) "<targets>" INPUT("MORPH_TARGET", "t")
            INPUT("MORPH_WEIGHT", "w") "</targets></morph></controller></library_controllers>",
        RISE("a", "LINEAR", "w(1)"), "<instance_controller url='#c'/>");
    play("0");
    BoughPose pose;
    cr_assert(bough_update(scene->root, 0.5) &&
              bough_mesh_pose(first_of(BOUGH_TYPE(BoughMesh)), &pose));
    assert_vec3(pose.positions[0], 2, 0, 2);
    assert_vec3(pose.positions[1], 1, 0, 0);
    cr_assert_str_empty(warnings);
}
