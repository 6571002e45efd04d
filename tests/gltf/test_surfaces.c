// Metal, glass, WebP, and materials that are animated.
#include "fixture.h"

#include <stdio.h>
#include <string.h>

#define GLOSSY "'extensions':{'KHR_materials_pbrSpecularGlossiness':"
#define GLASS "'extensions':{'KHR_materials_transmission':{'transmissionFactor':1"
#define TEXTURES "'textures':[{'source':0},{'source':1}],'images':[{'uri':'0.png'},{'uri':'1.png'}]"
#define POINTER(sampler, text)                                                                     \
    "{'sampler':" #sampler                                                                         \
    ",'target':{'path':'pointer','extensions':{'KHR_animation_pointer':{'pointer':'" text "'}}}}"

static BoughScene *scene;

static void add_shape(void) {
    add_triangle();
    ADD_FLOATS("VEC2", 0, 0, 1, 0, 0, 1);
    ADD_FLOATS("VEC4", 1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, 0);
    ADD_FLOATS("SCALAR", 0, 2);
    uint8_t base[] = {0, 0, 0, 0, 0, 200, 0, 255}, other[] = {255, 128, 0, 255, 0, 0, 0, 255};
    must(bough_save_png(scratch_path("0.png"), base, 2, 1, &error));
    must(bough_save_png(scratch_path("1.png"), other, 2, 1, &error));
}

TestSuite(surfaces, .init = add_shape);

static void *state_at(const char *name, BoughStateKind kind) {
    return state_of(bough_node_find(scene->root, name), kind);
}

// The nodes a and b have that material and an equal one.
static BoughMaterial *load_material(const char *material, const char *more) {
    char members[4096];
    snprintf(members, sizeof members,
             "'nodes':[{'name':'a','mesh':0},{'name':'b','mesh':1}],'meshes':[{'primitives':[{"
             "'attributes':{'POSITION':0,'TEXCOORD_0':1,'COLOR_0':2},'material':0}]},{'primitives':"
             "[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':1}]}],"
             "'materials':[{%s},{%s}],%s",
             material, material, more);
    scene = load_members(members);
    return state_at("a", BOUGH_STATE_MATERIAL);
}

static const uint8_t *base_pixels(void) {
    BoughImage image;
    BoughTextureState *base = state_at("a", BOUGH_STATE_TEXTURE);
    must(bough_texture_image(base->texture, &image, &error));
    return image.pixels;
}

static double srgb(double linear) {
    return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow(linear, 1 / 2.4) - 0.055;
}

Test(surfaces, glossy_metal_has_its_specular_colour) {
    BoughVec4 color =
        load_material(GLOSSY "{'diffuseFactor':[0,0,0,1],'specularFactor':[1,0.5,0.25]}}", TEXTURES)
            ->diffuse;
    assert_vec3(bough_vec3(color.x, color.y, color.z), 1, srgb(0.5), srgb(0.25));
    load_material(GLOSSY "{'diffuseTexture':{'index':0},'specularGlossinessTexture':{'index':1}}}",
                  TEXTURES);
    cr_assert_arr_eq(base_pixels(), ((uint8_t[]){255, 128, 0, 0, 0, 200, 0, 255}), 8);
}

Test(surfaces, no_light_passes_through_metal) {
    cr_assert_eq(load_material(GLASS "}}", TEXTURES)->opacity, 1);
    cr_assert(!state_at("a", BOUGH_STATE_BLEND));
    assert_near(load_material("'pbrMetallicRoughness':{'metallicFactor':0.5}," GLASS "}}", TEXTURES)
                    ->opacity,
                0.65, 1e-6);
}

// Clear glass has an opacity of 0.3, which is 76.5 of 255.
Test(surfaces, opaque_glass_ignores_alpha_and_follows_its_map) {
    BoughMaterial *material = load_material(
        "'pbrMetallicRoughness':{'metallicFactor':0,'baseColorTexture':{'index':0}}," GLASS "}}",
        TEXTURES);
    cr_assert(state_at("a", BOUGH_STATE_BLEND) && geometry_of(scene, "a")->colors[0].w == 1);
    for (size_t i = 0; i < 2; i++)
        assert_near(base_pixels()[4 * i + 3] * material->opacity, 76.5, 0.51);
    load_material("'pbrMetallicRoughness':{'metallicFactor':0}," GLASS
                  ",'transmissionTexture':{'index':1}}}",
                  TEXTURES);
    assert_near(base_pixels()[3], 76.5, 0.51);
    cr_assert_eq(base_pixels()[7], 255);
}

Test(surfaces, a_texture_may_have_only_a_webp_source) {
    load_material("'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}",
                  "'textures':[{'extensions':{'EXT_texture_webp':{'source':0}}}],'images':[{'uri':"
                  "'data:,RIFF1234WEBP'}]");
    cr_assert(((BoughTextureState *)state_at("a", BOUGH_STATE_TEXTURE))->texture->encoded);
    cr_assert_str_empty(warnings());
}

// glTF's colours change evenly in linear terms.
static void assert_animated(void) {
    for (int step = 0; step < 20; step++) {
        double u = step / 20.0;
        pose_at(scene, "0", 2 * u);
        BoughMaterial *material = state_at("a", BOUGH_STATE_MATERIAL);
        BoughTextureState *base = state_at("a", BOUGH_STATE_TEXTURE);
        BoughTextureState *glow = state_at("a", BOUGH_STATE_TEXTURE + BOUGH_TEXTURE_GLOW);
        assert_near(material->diffuse.x, srgb(1 - u), 0.005);
        assert_near(material->diffuse.w, 1 - u / 2, 1e-4);
        assert_near(glow->tint.y, srgb(u), 0.005);
        assert_near(base->offset.x, 3 * u, 1e-3);
        assert_near(base->rotation, u * 180 / BOUGH_PI, 0.01);
        cr_assert_eq(((BoughMaterial *)state_at("b", BOUGH_STATE_MATERIAL))->diffuse.x, 1);
    }
}

#define TRANSFORM                                                                                  \
    "/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform/"

Test(surfaces, pointers_play_and_are_written_again) {
    ADD_FLOATS("VEC4", 1, 1, 1, 1, 0, 1, 1, 0.5);
    ADD_FLOATS("VEC3", 0, 0, 0, 0, 1, 0);
    ADD_FLOATS("VEC2", 0, 0, 3, 0);
    ADD_FLOATS("SCALAR", 0, 1);
    // clang-format off
    load_material("'alphaMode':'BLEND','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}",
        TEXTURES ",'animations':[{'samplers':[{'input':3,'output':4},{'input':3,'output':5},"
        "{'input':3,'output':6},{'input':3,'output':7}],'channels':["
        POINTER(0, "/materials/0/pbrMetallicRoughness/baseColorFactor") ","
        POINTER(1, "/materials/0/emissiveFactor") ","
        POINTER(2, TRANSFORM "offset") ","
        POINTER(3, TRANSFORM "rotation") ","
        POINTER(3, "/materials/0/normalTexture/scale") "]}]");
    // clang-format on
    assert_contains(warnings(), "'/materials/0/normalTexture/scale' is left out");
    must(bough_save(scene, scratch_path("out.gltf"), NULL, &error));
    cr_assert_eq(((BoughMaterial *)state_at("a", BOUGH_STATE_MATERIAL))->diffuse.x, 1);
    assert_animated();
    scene = keep_scene(bough_load(scratch_path("out.gltf"), NULL, NULL));
    assert_animated();
}

Test(surfaces, a_controller_on_a_material_is_written_to_the_timeline) {
    BoughKeyframeOptions fade = {"opacity", .count = 2, .width = 1, .times = (float[]){0, 2},
                                 .values = (float[]){1, 0}};
    must(bough_animate(load_material("'alphaMode':'BLEND'", TEXTURES), &fade, &error));
    must(bough_save(scene, scratch_path("out.glb"), NULL, &error));
    scene = keep_scene(bough_load(scratch_path("out.glb"), NULL, NULL));
    pose_at(scene, "timeline", 0.5);
    assert_near(((BoughMaterial *)state_at("a", BOUGH_STATE_MATERIAL))->diffuse.w, 0.75, 1e-4);
}

Test(surfaces, pointers_reach_nodes_cameras_and_lights) {
    ADD_FLOATS("SCALAR", 0.5, 1.5);
    ADD_FLOATS("VEC3", 0, 0, 0, 0, 1, 0);
    add_accessor("SCALAR", UINT8, (uint8_t[]){0, 1}, 2, "");
    // clang-format off
    scene = load_members(
        "'nodes':[{'name':'a','camera':0},{'name':'b','camera':0},"
        "{'name':'c','extensions':{'KHR_lights_punctual':{'light':0}}}],"
        "'cameras':[{'type':'perspective','perspective':{'yfov':1,'znear':1}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},"
        "'animations':[{'samplers':[{'input':3,'output':4},{'input':3,'output':5},"
        "{'input':3,'output':6,'interpolation':'STEP'}],'channels':["
        POINTER(0, "/cameras/0/perspective/yfov") ","
        POINTER(0, "/extensions/KHR_lights_punctual/lights/0/intensity") ","
        POINTER(1, "/nodes/1/translation") ","
        POINTER(2, "/nodes/0/extensions/KHR_node_visibility/visible") "]}]");
    // clang-format on
    pose_at(scene, "0", 1.5);
    cr_assert(!bough_node_visible(bough_node_find(scene->root, "a")));
    for (size_t i = 0; i < 2; i++)
        assert_near(((BoughCamera *)bough_node_child(scene->root, i))->fov, 1.25 * 180 / BOUGH_PI,
                    1e-3);
    assert_near(((BoughLight *)bough_node_find(scene->root, "c"))->intensity, sqrt(1.25), 0.003);
    assert_vec3(position_of(scene, "b"), 0, 0.75, 0);
    cr_assert_str_empty(warnings());
}
