// Properties become states.
#include "builder.h"

#include <string.h>

static BoughScene *with_property(uint32_t version, const char *type, const char *words) {
    Nif *nif = &(Nif){.version = version};
    NODE("NiNode", .name = "root", .properties = "1");
    NAMED(type, .then = words);
    return load(nif);
}

Test(properties, a_material_keeps_its_colours_apart) {
    for (int fallout = 0; fallout < 2; fallout++) {
        Nif *nif = &(Nif){.version = fallout ? SIZED : MORROWIND, .bethesda = fallout ? 34 : 0};
        NODE("NiNode", .name = "root", .properties = "1");
        add_material(nif, 0, 0.5);
        BoughScene *scene = load(nif);
        const BoughMaterial *material = state_at(scene, "root", BOUGH_STATE_MATERIAL);
        assert_near(material->diffuse.y, fallout ? 1 : 0.5, 0);
        assert_near(material->ambient.z, fallout ? 1 : 0.3F, 0);
        assert_vec3(material->specular, 0.5, 0.25, 0.125);
        assert_vec3(material->emissive, 0, 0, fallout ? 1.5 : 0.75);
        cr_assert(material->shininess == 128 && material->opacity == 0.5 &&
                  !material->tint_ambient);
        cr_assert_null(bough_node_effective_state(scene->root, BOUGH_STATE_BLEND, NULL));
        const BoughSpecularState *specular =
            bough_node_effective_state(scene->root, BOUGH_STATE_SPECULAR, NULL);
        cr_assert_eq(!specular || specular->enabled, fallout);
    }
}

Test(properties, alpha_flags) {
    BoughScene *scene = with_property(MORROWIND, "NiAlphaProperty", "0x00EDh 0b");
    const BoughBlendState *blend = state_at(scene, "root", BOUGH_STATE_BLEND);
    cr_assert(blend->enabled && blend->sorted && blend->source == BOUGH_FACTOR_SRC_ALPHA &&
              blend->destination == BOUGH_FACTOR_ONE_MINUS_SRC_ALPHA);
    cr_assert_not(
        ((BoughAlphaTestState *)state_at(scene, "root", BOUGH_STATE_ALPHA_TEST))->enabled);

    scene = with_property(MORROWIND, "NiAlphaProperty", "0x3208h 51b");
    blend = state_at(scene, "root", BOUGH_STATE_BLEND);
    const BoughAlphaTestState *test = state_at(scene, "root", BOUGH_STATE_ALPHA_TEST);
    cr_assert(!blend->enabled && !blend->sorted && blend->source == BOUGH_FACTOR_DST_COLOR &&
              blend->destination == BOUGH_FACTOR_ONE);
    cr_assert(test->enabled && test->compare == BOUGH_COMPARE_GREATER && test->threshold == 0.2F);
}

Test(properties, the_depth_comparison_moves_between_versions) {
    static const struct {
        uint32_t version;
        const char *words;
        BoughCompare compare;
    } cases[] = {{MORROWIND, "0x1Dh", BOUGH_COMPARE_LESS_EQUAL},
                 {OBLIVION, "1h 4", BOUGH_COMPARE_GREATER},
                 {SIZED, "9h", BOUGH_COMPARE_EQUAL}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        const BoughDepthState *depth =
            state_at(with_property(cases[i].version, "NiZBufferProperty", cases[i].words), "root",
                     BOUGH_STATE_DEPTH);
        cr_assert(depth->test && !depth->write && depth->compare == cases[i].compare);
    }
}

Test(properties, stencil_swaps_never_and_always_and_sets_the_sides_even_when_off) {
    BoughScene *scene = with_property(OBLIVION, "NiStencilProperty", "0b 7 5 0xFFFFFFFF 1 2 5 3");
    const BoughStencilState *stencil = state_at(scene, "root", BOUGH_STATE_STENCIL);
    cr_assert(!stencil->enabled && stencil->compare == BOUGH_COMPARE_ALWAYS &&
              stencil->reference == 5);
    cr_assert(stencil->on_fail == BOUGH_STENCIL_ZERO &&
              stencil->on_depth_fail == BOUGH_STENCIL_REPLACE &&
              stencil->on_pass == BOUGH_STENCIL_INVERT);
    cr_assert_eq(((BoughCullState *)state_at(scene, "root", BOUGH_STATE_CULL))->faces,
                 BOUGH_CULL_NONE);

    scene = with_property(SIZED, "NiStencilProperty", "0x0987h 0 15");
    stencil = state_at(scene, "root", BOUGH_STATE_STENCIL);
    cr_assert(stencil->enabled && stencil->compare == BOUGH_COMPARE_NEVER && stencil->mask == 15);
    cr_assert(stencil->on_fail == BOUGH_STENCIL_INCREMENT &&
              stencil->on_pass == BOUGH_STENCIL_INCREMENT);
    cr_assert_eq(((BoughCullState *)state_at(scene, "root", BOUGH_STATE_CULL))->faces,
                 BOUGH_CULL_FRONT);
}

Test(properties, vertex_colours_fog_and_the_switches) {
    const BoughVertexColorState *colors =
        state_at(with_property(MORROWIND, "NiVertexColorProperty", "0h 1 0"), "root",
                 BOUGH_STATE_VERTEX_COLOR);
    cr_assert(colors->mode == BOUGH_VERTEX_COLOR_EMISSIVE && colors->emissive_only);
    colors = state_at(with_property(MORROWIND, "NiVertexColorProperty", "0h 0 0"), "root",
                      BOUGH_STATE_VERTEX_COLOR);
    cr_assert(colors->mode == BOUGH_VERTEX_COLOR_IGNORE && !colors->emissive_only);
    colors = state_at(with_property(SIZED, "NiVertexColorProperty", "0x28h"), "root",
                      BOUGH_STATE_VERTEX_COLOR);
    cr_assert(colors->mode == BOUGH_VERTEX_COLOR_DIFFUSE && !colors->emissive_only);
    const BoughFogState *fog = state_at(with_property(MORROWIND, "NiFogProperty", "1h 0.25 1.0 z8"),
                                        "root", BOUGH_STATE_FOG);
    cr_assert(fog->enabled && fog->relative && fog->start == 0.75 && fog->end == 1 &&
              fog->color.x == 1);

    cr_assert(bough_get_number(state_at(with_property(MORROWIND, "NiWireframeProperty", "1h"),
                                        "root", BOUGH_STATE_WIREFRAME),
                               "enabled"));
    cr_assert(bough_get_number(
        state_at(with_property(MORROWIND, "NiDitherProperty", "1h"), "root", BOUGH_STATE_DITHER),
        "enabled"));
    cr_assert(bough_get_number(
        state_at(with_property(MORROWIND, "NiShadeProperty", "0h"), "root", BOUGH_STATE_SHADE),
        "flat"));
    cr_assert_not(bough_get_number(
        state_at(with_property(OBLIVION, "NiSpecularProperty", "0h"), "root", BOUGH_STATE_SPECULAR),
        "enabled"));
}

Test(properties, the_nearest_texturing_wins_outright) {
    for (int packed = 0; packed < 2; packed++) {
        Nif *nif = &(Nif){.version = packed ? SIZED : OBLIVION};
        NODE("NiNode", .name = "root", .children = "1", .properties = "2");
        NODE("NiNode", .name = "inner", .properties = "3");
        NAMED("NiTexturingProperty", .then = packed ? "0h 9" : "0 7");
        put_map(nif, 4, 2, 0, 1, NULL);
        put(nif, "F F F");
        put_map(nif, 4, 1, 5, 0, NULL);
        put(nif, packed ? "F F F" : "F");
        put_map(nif, 4, 0, 1, 7, NULL);
        put(nif, "0");
        add_texturing(nif, 4, 0, NULL);
        add_texture(nif, "any.dds");
        BoughScene *scene = load(nif);
        const BoughTextureState *base = state_at(scene, "root", BOUGH_STATE_TEXTURE);
        cr_assert(base->apply == BOUGH_APPLY_REPLACE && base->uv_set == 1);
        cr_assert(base->wrap_u == BOUGH_WRAP_REPEAT && base->wrap_v == BOUGH_WRAP_CLAMP);
        cr_assert(base->filter == BOUGH_FILTER_NEAREST && base->mipmap == BOUGH_MIPMAP_NONE);
        const BoughTextureState *glow =
            state_at(scene, "root", BOUGH_STATE_TEXTURE + BOUGH_TEXTURE_GLOW);
        cr_assert(glow->wrap_u == BOUGH_WRAP_CLAMP && glow->mipmap == BOUGH_MIPMAP_NEAREST &&
                  glow->texture == base->texture);
        const BoughTextureState *decal =
            state_at(scene, "root", BOUGH_STATE_TEXTURE + BOUGH_TEXTURE_DECAL);
        cr_assert(decal->texture && decal->uv_set == 0);

        cr_assert_eq(((BoughTextureState *)state_at(scene, "inner", BOUGH_STATE_TEXTURE))->apply,
                     BOUGH_APPLY_MODULATE);
        cr_assert_null(((BoughTextureState *)state_at(scene, "inner",
                                                      BOUGH_STATE_TEXTURE + BOUGH_TEXTURE_GLOW))
                           ->texture);
    }
}

// Offset (0.1, 0.2), scale (2, 3), a quarter turn, about (0.5, 0.25); applied to (1, 1).
Test(properties, the_three_methods_of_texture_transform) {
    static const double wanted[][2] = {
        {0.5 - (3.2 - 0.25), 0.25 + (2.1 - 0.5)},
        {0.5 - 2 * (1.2 - 0.25), 0.25 + 3 * (1.1 - 0.5)},
        {0.5 - (1 - 3.2 - 0.25), 0.25 + (2.1 - 0.5)},
    };
    for (int method = 0; method < 3; method++) {
        char transform[80];
        snprintf(transform, sizeof transform, "0.1 0.2 2.0 3.0 1.5707963 %d 0.5 0.25", method);
        Nif *nif = &(Nif){.version = OBLIVION};
        NODE("NiNode", .name = "root", .properties = "1");
        add_texturing(nif, -1, 0, transform);
        float rows[2][3];
        bough_texture_state_transform(state_at(load(nif), "root", BOUGH_STATE_TEXTURE), rows);
        assert_near(rows[0][0] + rows[0][1] + rows[0][2], wanted[method][0], 1e-5);
        assert_near(rows[1][0] + rows[1][1] + rows[1][2], wanted[method][1], 1e-5);
    }
}

Test(properties, an_environment_map_reaches_its_subtree_and_a_projection_is_listed) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .children = "1 2 3", .effects = "1 2");
    SPATIAL("NiTextureEffect", .then = "[] z48 2 3 2 2 4 z23");
    SPATIAL("NiTextureEffect", .then = "[] z48 2 3 0 1 4 z23");
    NODE("NiSortAdjustNode", .name = "inner", .then = "1 -1");
    add_texture(nif, "sky.dds");
    BoughScene *scene = load(nif);
    const BoughTextureState *sphere =
        state_at(scene, "inner", BOUGH_STATE_TEXTURE + BOUGH_TEXTURE_SPHERE);
    cr_assert_str_eq(sphere->texture->path, "sky.dds");
    cr_assert_eq(noted(scene, "dropped", "NiTextureEffect"), 1);
    cr_assert_not(((BoughOrderState *)state_at(scene, "inner", BOUGH_STATE_ORDER))->sorted);
}

static void assert_embedded(uint32_t version, const char *pixel_data, const char *rgba,
                            size_t size) {
    Nif *nif = &(Nif){.version = version};
    NODE("NiNode", .name = "root", .properties = "1");
    add_texturing(nif, 2, 0, NULL);
    NAMED("NiSourceTexture", .then = version == MORROWIND ? "0b 1b 3 z13" : "0b 'inner' 3 z13 T");
    block(nif, "NiPixelData", "%s", pixel_data);
    block(nif, "NiPalette", "0b [0x01020304 0x05060708]");
    const BoughTextureState *state = state_at(load(nif), "root", BOUGH_STATE_TEXTURE);
    BoughImage image;
    must(bough_texture_image(state->texture, &image, &error));
    cr_assert_arr_eq(image.pixels, rgba, size, "%s", pixel_data);
}

Test(properties, embedded_pixels) {
    assert_embedded(
        MORROWIND, "0 0xFF 0xFF00 0xFF0000 0 24 z8 -1 2 3 2 1 0 1 1 6 9 1b 2b 3b 4b 5b 6b 7b 8b 9b",
        "\1\2\3\377\4\5\6\377\7\10\11\377", 12);
    assert_embedded(MORROWIND, "2 z16 8 z8 4 1 1 2 1 0 2 1b 0b", "\10\7\6\377\4\3\2\377", 8);
    assert_embedded(OBLIVION,
                    "1 32b z13 2 0 8b F 1 0 8b F 0 0 8b F 3 0 8b F -1 1 4 1 1 0 4 1 1b 2b 3b 4b",
                    "\3\2\1\4", 4);
    // DXT1 under both of its numbers; then what else goes by 4 and by 6.
    assert_embedded(MORROWIND, "4 z16 0 z8 -1 1 0 1 1 0 8 0xF800h 0h 0", "\377\0\0\377", 4);
    assert_embedded(MORROWIND, "6 z16 0 z8 -1 1 0 1 1 0 8 0xF800h 0h 0", "\377\0\0\377", 4);
    assert_embedded(MORROWIND, "4 z16 24 z8 -1 1 3 1 1 0 3 1b 2b 3b", "\3\2\1\377", 4);
    assert_embedded(MORROWIND, "6 z16 0 z8 -1 1 0 1 1 0 16 9b z7 0x1Fh 0h 0", "\0\0\377\11", 4);
}
