// Meshes, skins, blend shapes, materials, cameras and lights.
#include "samples.h"

#include "stream/formats/images/images_internal.h"

#include <stdio.h>
#include <sys/stat.h>

TestSuite(content, .fini = drop_scene);

// Two squares at a right angle, which share the edge from vertex 1 to vertex 2.
#define FOLD                                                                                       \
    "Vertices: 0,0,0, 1,0,0, 1,1,0, 0,1,0, 1,0,-1, 1,1,-1 PolygonVertexIndex: 0,1,2,-4, 1,4,5,-3 "
// One red pixel, as TGA.
#define RED "AAACAAAAAAAAAAAAAQABABgAAAD/"

static const BoughGeometryData *data_of(BoughNode *node) {
    return bough_geometry_data(bough_mesh_geometry(bough_cast(BoughMesh, node)));
}

static void *state_of(BoughNode *node, const BoughType *type) {
    for (size_t i = 0; i < bough_list_count(node, "states"); i++)
        if (bough_is(bough_list_at(node, "states", i), type))
            return bough_list_at(node, "states", i);
    return NULL;
}

// If any triangle were turned over or outside, their sizes would sum to more than the polygon's.
Test(content, concave_polygons_are_covered_exactly) {
    uint64_t seed = 3;
    for (int size = 4; size < 60; size += 1 + size / 8) {
        double area = 0, radii[60], step = 2 * BOUGH_PI / size;
        put("Model: 1, \"Model::m\", \"Mesh\" { Vertices: ");
        for (int i = 0; i < size; i++) {
            radii[i] = random_between(&seed, 0.1F, 1);
            put("%s%.9f,0,%.9f", i ? "," : "", radii[i] * cos(i * step), radii[i] * sin(i * step));
        }
        put(" PolygonVertexIndex: ");
        for (int i = 0; i + 1 < size; i++) put("%d,", i);
        put("%d }", -size);
        load();
        for (int i = 0; i < size; i++) area += radii[i] * radii[(i + 1) % size] * sin(step) / 2;
        const BoughGeometryData *data = data_of(node_named("m"));
        cr_assert_eq(data->index_count, 3 * (size_t)(size - 2));
        for (const uint32_t *at = data->indices; at < data->indices + data->index_count; at += 3) {
            const BoughVec3 *p = data->positions;
            BoughVec3 normal = bough_vec3_cross(bough_vec3_sub(p[at[1]], p[*at]),
                                                bough_vec3_sub(p[at[2]], p[*at]));
            cr_assert_leq(normal.y, 0);
            area -= bough_vec3_length(normal) / 2;
        }
        assert_near(area, 0, 1e-5);
    }
}

Test(content, missing_normals_follow_the_smoothing) {
    static const struct {
        const char *body;
        bool smooth;
    } kinds[] = {
        {FOLD, true},
        {FOLD "LayerElementNormal: 0 { MappingInformationType: \"AllSame\" Normals: 0,0,0 }", true},
        {FOLD "LayerElementSmoothing: 0 { MappingInformationType: \"ByPolygon\" Smoothing: 3,6 }",
         true},
        {FOLD "LayerElementSmoothing: 0 { MappingInformationType: \"ByPolygon\" Smoothing: 1,2 }",
         false},
        {FOLD
         "Edges: 1 LayerElementSmoothing: 0 { MappingInformationType: \"ByEdge\" Smoothing: 1 }",
         true},
        {FOLD
         "Edges: 7 LayerElementSmoothing: 0 { MappingInformationType: \"ByEdge\" Smoothing: 0 }",
         false},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(kinds); i++) {
        put_mesh(1, "m", "", kinds[i].body);
        load();
        const BoughGeometryData *data = data_of(node_named("m"));
        float lean = kinds[i].smooth ? sqrtf(0.5F) : 0;
        cr_assert_eq(data->vertex_count, kinds[i].smooth ? 6 : 8);
        assert_vec3(data->normals[1], lean, 0, sqrtf(1 - lean * lean));
    }
}

static void put_material(int id, int model, const char *properties) {
    put("Material: %d, \"Material::paint\", \"\" {" PROPERTIES("%s") "}\n", id, properties);
    join(id, model, NULL);
}

Test(content, models_share_geometry_and_have_their_own_materials) {
    put_mesh(
        1, "a", "",
        FOLD
        "LayerElementMaterial: 0 { MappingInformationType: \"ByPolygon\" Materials: 1,0 }"
        "LayerElementUV: 0 { MappingInformationType: \"ByVertice\" UV: 0,0,0.5,0.25 UVIndex: "
        "1,0,0,0,0,0 }"
        "LayerElementColor: 0 { MappingInformationType: \"ByPolygon\" Colors: 1,0,0,1,0,1,0,1 }");
    put_model(3, "b", 0, "");
    join(2, 3, NULL);
    put_material(4, 1, P("DiffuseColor", "1,0,0"));
    put_material(5, 1, P("DiffuseColor", "0,1,0") P("DiffuseFactor", "0.5"));
    join(5, 3, NULL);
    join(4, 3, NULL);
    load();
    BoughNode *a = bough_node_child(node_named("a"), 1), *b = bough_node_child(node_named("b"), 1);
    const BoughGeometryData *data = data_of(a);
    cr_assert(data == data_of(b) && data->vertex_count == 4);
    cr_assert(data->uvs[0][0].x == 0.5F && data->uvs[0][0].y == 0.75F && data->colors[0].y == 0);
    cr_assert_eq(((BoughMaterial *)state_of(a, BOUGH_TYPE(BoughMaterial)))->diffuse.y, 0.5F);
    cr_assert_eq(((BoughMaterial *)state_of(b, BOUGH_TYPE(BoughMaterial)))->diffuse.x, 1);
}

Test(content, bones_move_their_points_and_the_model_moves_the_rest) {
    put_mesh(1, "m", P("Lcl Translation", "0,0,7") P("GeometricTranslation", "0,10,0"), TRIANGLE);
    put_model(3, "near", 0, P("Lcl Translation", "1,0,0"));
    put_model(4, "far", 0, P("Lcl Translation", "5,0,0"));
    put("Deformer: 5, \"Deformer::\", \"Skin\" { SkinningType: \"DualQuaternion\" }\n"
        "Deformer: 6, \"SubDeformer::\", \"Cluster\" { Indexes: 0,1 Weights: 1,0.3 Transform: "
        "1,0,0,0,0,1,0,0,0,0,1,0,0,0,2,1 }\n"
        "Deformer: 7, \"SubDeformer::\", \"Cluster\" { Indexes: 1,9 Weights: 0.1,1 Transform: "
        "1,0,0,0,0,1,0,0,0,0,1,0,0,0,2,1 }\n");
    const int links[][2] = {{5, 2}, {6, 5}, {7, 5}, {3, 6}, {4, 7}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(links); i++) join(links[i][0], links[i][1], NULL);
    load();
    BoughNode *mesh = bough_node_child(node_named("m"), 0);
    assert_vec3(posed_vertex(mesh, bough_vec3(0, 0, 0)), 1, 10, 2);
    assert_vec3(posed_vertex(mesh, bough_vec3(1, 0, 0)), 1 + 0.75F * 1 + 0.25F * 5, 10, 2);
    assert_vec3(posed_vertex(mesh, bough_vec3(0, 1, 0)), 0, 11, 7);
    assert_contains(warnings, "dual-quaternion");
    assert_contains(warnings, "weights that name no vertex");
}

static void put_shape(int id, int channel, const char *body) {
    put("Geometry: %d, \"Geometry::\", \"Shape\" { %s }\n", id, body);
    join(id, channel, NULL);
}

Test(content, a_channel_passes_through_its_in_betweens_on_its_own_keys) {
    put_mesh(1, "m", "", TRIANGLE);
    put("Deformer: 3, \"Deformer::\", \"BlendShape\" { }\n"
        "Deformer: 4, \"SubDeformer::bend\", \"BlendShapeChannel\" { DeformPercent: 10 "
        "FullWeights: 100,20 }\n"
        "Deformer: 5, \"SubDeformer::lift\", \"BlendShapeChannel\" { }\n");
    join(3, 2, NULL), join(4, 3, NULL), join(5, 3, NULL);
    put_shape(6, 4, "Indexes: 0 Vertices: 0,0,8");
    put_shape(7, 4, "Indexes: 0 Vertices: 0,4,0");
    put_shape(8, 5, "Indexes: 1 Vertices: 0,0,1");
    put_take(10, "t", 0, 2);
    put_keys(11, 4, "DeformPercent", "d|DeformPercent", (Keys){2, {0, 2}, .values = {-20, 180}});
    put_keys(11, 2, "lift", "d|lift", (Keys){3, {0, 1, 2}, .values = {0, 100, 0}});
    load();
    BoughNode *mesh = node_named("m");
    assert_vec3(posed_vertex(mesh, bough_vec3(0, 0, 0)), 0, 2, 0);
    const float poses[][3] = {{0, -4, 0}, {0.3F, 2, 0}, {0.8F, 2, 4}, {1.2F, 0, 8}, {2, -4, 16}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(poses); i++) {
        pose_at(poses[i][0]);
        BoughVec3 bent = posed_vertex(mesh, bough_vec3(0, 0, 0));
        assert_near(bent.y, poses[i][1], 2e-3);
        assert_near(bent.z, poses[i][2], 2e-3);
        assert_vec3(posed_vertex(mesh, bough_vec3(1, 0, 0)), 1, 0, 1 - fabsf(poses[i][0] - 1));
    }
    cr_assert_str_empty(warnings);
}

Test(content, opacity_is_read_as_each_exporter_writes_it) {
    static const struct {
        const char *properties;
        float opacity;
    } kinds[] = {
        {P("TransparentColor", "0.25,0.25,0.25") P("TransparencyFactor", "1"), 0.75F},
        {P("TransparencyFactor", "0.25"), 0.75F},
        {P("TransparentColor", "1,0,0") P("TransparencyFactor", "0.5") P("Opacity", "0.5"), 0.5F},
        {P("TransparentColor", "1,1,1") P("TransparencyFactor", "1"), 1},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(kinds); i++) {
        put_mesh(1, "m", "", TRIANGLE);
        put_material(3, 1, kinds[i].properties);
        load();
        BoughMaterial *material = state_of(node_named("m"), BOUGH_TYPE(BoughMaterial));
        cr_assert_eq(material->opacity, kinds[i].opacity);
        cr_assert_eq(!state_of(node_named("m"), BOUGH_TYPE(BoughBlendState)),
                     kinds[i].opacity == 1);
    }
}

static void put_texture(int id, const char *slot, const char *file, const char *properties) {
    put("Texture: %d, \"Texture::\", \"\" { RelativeFilename: \"%s\"" PROPERTIES("%s") "}\n", id,
        file, properties);
    join(id, 3, slot);
}

Test(content, an_embedded_texture_is_masked_and_placed) {
    put_mesh(1, "m", "",
             TRIANGLE "LayerElementUV: 0 { Name: \"a\" } LayerElementUV: 1 { Name: \"b\" }");
    put_material(3, 1, "");
    put_texture(4, "DiffuseColor", "red.tga",
                P("UVSet", "\"b\"") P("WrapModeV", "1") P("Scaling", "2,3,1")
                    P("Rotation", "0,0,90") P("Translation", "10,20,0"));
    put_texture(5, "TransparentColor", "mask.tga", "");
    put_texture(6, "NormalMap", "red.tga", "");
    put("Video: 7, \"Video::\", \"Clip\" { RelativeFilename: \"red.tga\" Content: , \"" RED "\" }\n"
        "Video: 8, \"Video::\", \"Clip\" { Content: \"AAACAAAAAAAAAAAAAQABABgAQEBA\" }\n");
    join(8, 5, NULL);
    load();
    BoughTextureState *state = state_of(node_named("m"), BOUGH_TYPE(BoughTextureState));
    BoughImage image;
    must(bough_texture_image(state->texture, &image, &error));
    cr_assert_arr_eq(image.pixels, ((uint8_t[]){255, 0, 0, 64}), 4);
    cr_assert(state->uv_set == 1 && state->wrap_u == BOUGH_WRAP_REPEAT &&
              state->wrap_v == BOUGH_WRAP_CLAMP);
    // FBX's (1, 2) is scaled to (2, 6), turned to (-6, 2), and moved to (4, 22). Bough's v is 1 -
    // v.
    float rows[2][3];
    bough_texture_state_transform(state, rows);
    assert_near(rows[0][0] - rows[0][1] + rows[0][2], 4, 1e-5);
    assert_near(rows[1][0] - rows[1][1] + rows[1][2], -21, 1e-5);
    assert_contains(warnings, "textures on 'NormalMap' are left out ('paint')");
}

Test(content, an_image_is_found_away_from_the_artists_disk) {
    static const char *const places[][2] = {{"one", "one/SKIN.png"},
                                            {"hero.fbm", "hero.fbm/skin.png"},
                                            {"Textures", "Textures/Skin.png"}};
    BoughBytes png;
    must(bough_encode_png((uint8_t[]){1, 2, 3, 255}, 1, 1, &png, &error));
    put_mesh(1, "m", "", TRIANGLE);
    put_material(3, 1, "");
    put_texture(4, "DiffuseColor", "D:\\art\\skin.png", "");
    const char *text = finish();
    load_text(text);
    assert_contains(warnings, "missing texture: 'D:/art/skin.png'");
    for (size_t i = 0; i < BOUGH_COUNT_OF(places); i++) {
        mkdir(scratch_path(places[i][0]), 0700);
        const char *image = scratch_file(places[i][1], png.data, png.size);
        drop_scene();
        must(scene = bough_load(scratch_text(i ? "hero.fbx" : "one/hero.fbx", text), NULL, &error));
        BoughTextureState *state = state_of(node_named("m"), BOUGH_TYPE(BoughTextureState));
        cr_assert_eq(bough_array_length(state->texture->encoded), png.size);
        cr_assert_str_eq(state->texture->path, places[i][1] + (i ? 0 : strlen("one/")));
        cr_assert_eq(remove(image), 0);
    }
    bough_free(png.data);
}

static void *load_attribute(const char *kind, const char *properties) {
    put_model(1, "m", 0, "");
    put("NodeAttribute: 2, \"NodeAttribute::\", \"%s\" {" PROPERTIES("%s") "}\n", kind, properties);
    join(2, 1, NULL);
    load();
    return node_named("m");
}

Test(content, each_aperture_mode_gives_the_vertical_angle) {
#define SHAPE                                                                                      \
    P("AspectWidth", "200") P("AspectHeight", "100") P("FilmWidth", "1") P("FilmHeight", "1")
    double half = atan(0.5) * 360 / BOUGH_PI, quarter = atan(0.25) * 360 / BOUGH_PI;
    BoughCamera *camera =
        load_attribute("Camera", SHAPE P("ApertureMode", "1") P("FieldOfView", "90"));
    assert_near(camera->fov, half, 1e-4);
    assert_vec3(camera->forward, 1, 0, 0);
    cr_assert_eq(camera->aspect, 2);
    camera = load_attribute("Camera", SHAPE P("ApertureMode", "0") P("FieldOfViewY", "33"));
    cr_assert_eq(camera->fov, 33);
    camera = load_attribute("Camera", SHAPE P("ApertureMode", "3") P("FocalLength", "25.4"));
    assert_near(camera->fov, half, 1e-4);
    camera = load_attribute("Camera", SHAPE P("ApertureMode", "3") P("FocalLength", "25.4")
                                          P("GateFit", "2"));
    assert_near(camera->fov, quarter, 1e-4);
    camera = load_attribute("Camera", SHAPE P("CameraProjectionType", "1") P("OrthoZoom", "2"));
    cr_assert(camera->projection == BOUGH_PROJECTION_ORTHOGRAPHIC && camera->height == 60);
}

Test(content, a_light_has_its_cone_and_decay) {
    BoughLight *light =
        load_attribute("Light", P("LightType", "2") P("Intensity", "50") P("OuterAngle", "80")
                                    P("InnerAngle", "40") P("DecayType", "2") P("DecayStart", "4"));
    cr_assert(light->kind == BOUGH_LIGHT_SPOT && light->intensity == 0.5F &&
              light->spot_angle == 40);
    assert_near(pow(cos(BOUGH_PI / 6), light->spot_exponent), 0.5, 1e-6);
    assert_vec3(light->direction, 0, -1, 0);
    assert_vec3(light->attenuation, 1, 0, 1.0F / 16);
    light = load_attribute("Light", P("DecayType", "1") P("EnableFarAttenuation", "1")
                                        P("FarAttenuationEnd", "8"));
    cr_assert(light->range == 8 && light->attenuation.y == 0.25F);
    light = load_attribute("Light", P("DecayStart", "4"));
    assert_vec3(light->attenuation, 1, 0, 0);
}

Test(content, a_camera_turns_to_its_target) {
    put_model(3, "target", 0, P("Lcl Translation", "0,0,9"));
    join(3, 1, "LookAtProperty");
    load_attribute("Camera", "");
    assert_vec3(world_point_of("m", 1, 1, 0), 0, 1, 1);
}

Test(content, levels_of_detail_take_over_at_their_thresholds) {
    put_model(3, "fine", 1, "");
    put_model(4, "coarse", 1, "");
    BoughLodNode *lod = load_attribute("LodGroup", P("Thresholds|Level0", "50, \"cm\""));
    cr_assert(bough_lod_selects(lod, 0, 49) && !bough_lod_selects(lod, 1, 49));
    cr_assert(!bough_lod_selects(lod, 0, 51) && bough_lod_selects(lod, 1, 51));
}

Test(content, the_users_properties_are_user_data) {
    put_model(
        1, "m", 0,
        "P: \"health\", \"Number\", \"\", \"A+U\",7,0,10\n"
        "P: \"motto\", \"KString\", \"\", \"U\", \"say &quot;hi&quot;; go\"\n" P("Show", "1"));
    load();
    BoughNode *node = node_named("m");
    const BoughArray *numbers = bough_user_data_find(node, "health")->numbers;
    cr_assert(bough_array_length(numbers) == 1 && *(const double *)bough_array_data(numbers) == 7);
    cr_assert_str_eq(bough_user_data_find(node, "motto")->text, "say \"hi\"; go");
    cr_assert_eq(bough_list_count(node, "user_data"), 2);
}
