// Shadows, against rays that are traced through boxes.
#include "object/memory_internal.h"
#include "picture.h"

#include <string.h>

#define AMBIENT 0.25F
#define DIRECT 0.5F

typedef struct Block {
    BoughVec3 center, half;
} Block;

static Block blocks[16];
static size_t block_count;
static BoughLight *light;

static BoughLight *add_light(BoughLightKind kind, BoughVec3 place, BoughVec3 direction) {
    BoughLight *added = add(root, BoughLight);
    bough_node_set_translation(&added->base, place);
    added->kind = kind;
    added->direction = direction;
    added->color = bough_vec3(DIRECT, DIRECT, DIRECT);
    added->shadows = true;
    return added;
}

static void open_shadows(void) {
    open_picture();
    BoughLight *ambient = add(root, BoughLight);
    ambient->kind = BOUGH_LIGHT_AMBIENT;
    ambient->color = bough_vec3(AMBIENT, AMBIENT, AMBIENT);
}

TestSuite(shadows, .init = open_shadows, .fini = close_picture, .timeout = 120);

static BoughNode *add_block(BoughVec3 center, BoughVec3 half) {
    blocks[block_count++] = (Block){center, half};
    BoughGeometry *box = bough_box_new(bough_vec3_scale(half, 2));
    BoughNode *mesh = bough_node_new_mesh(root, NULL, box, NULL);
    bough_release(box);
    bough_node_set_translation(mesh, center);
    return mesh;
}

// How far along the ray the first block is entered, or INFINITY.
static float trace(BoughVec3 from, BoughVec3 along, BoughVec3 *normal) {
    float nearest = INFINITY;
    for (const Block *block = blocks; block < blocks + block_count; block++) {
        BoughVec3 off = bough_vec3_sub(block->center, from);
        const float to[] = {off.x, off.y, off.z}, rate[] = {along.x, along.y, along.z},
                    half[] = {block->half.x, block->half.y, block->half.z};
        float enters = 0, leaves = INFINITY;
        int axis = -1;
        for (int i = 0; i < 3; i++) {
            float a = (to[i] - half[i]) / rate[i], b = (to[i] + half[i]) / rate[i];
            if (fminf(a, b) > enters) enters = fminf(a, b), axis = i;
            leaves = fminf(leaves, fmaxf(a, b));
        }
        if (axis < 0 || enters > leaves || enters >= nearest) continue;
        nearest = enters;
        float sign = rate[axis] > 0 ? -1 : 1;
        *normal = bough_vec3(axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0);
    }
    return nearest;
}

typedef struct Sample {
    float brightness;
    bool blocked;
} Sample;

// At a place in the picture, in pixels.
static Sample sample_at(float x, float y) {
    BoughFrustum frustum = bough_view_frustum(&view, bough_node_bound(root));
    x = 2 * x / SIDE - 1, y = 1 - 2 * y / SIDE;
    BoughVec3 from = bough_frustum_point(&frustum, x, y, 0), normal = {0}, unused;
    BoughVec3 along = bough_vec3_sub(bough_frustum_point(&frustum, x, y, frustum.far), from);
    float distance = trace(from, along, &normal);
    if (isinf(distance)) return (Sample){0};
    BoughVec3 point = bough_vec3_add(from, bough_vec3_scale(along, distance));
    bool is_sun = light->kind == BOUGH_LIGHT_DIRECTIONAL;
    BoughVec3 way = is_sun ? bough_vec3_scale(light->direction, -1)
                           : bough_vec3_sub(light->base.translation, point);
    float facing = bough_vec3_dot(normal, bough_vec3_normalize(way));
    float cosine =
        -bough_vec3_dot(bough_vec3_normalize(way), bough_vec3_normalize(light->direction));
    if (facing <= 0 ||
        (light->kind == BOUGH_LIGHT_SPOT && cosine < cos(light->spot_angle * BOUGH_PI / 180)))
        return (Sample){AMBIENT, false};
    bool blocked = trace(point, way, &unused) < (is_sun ? INFINITY : 1);
    return (Sample){AMBIENT + (blocked ? 0 : DIRECT * facing), blocked};
}

// Every pixel that has no edge within a pixel of its middle.
static void assert_as_traced(void) {
    draw();
    int lit = 0, shadowed = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        Sample want = sample_at((float)x + 0.5F, (float)y + 0.5F);
        bool is_even = true;
        for (int k = 0; k < 25 && is_even; k++) {
            int across = k % 5 - 2, down = k / 5 - 2;
            Sample near =
                sample_at((float)x + 0.5F + (float)across / 2, (float)y + 0.5F + (float)down / 2);
            is_even =
                near.blocked == want.blocked && fabsf(near.brightness - want.brightness) < 0.04F;
        }
        if (!is_even) continue;
        assert_pixel(x, y, want.brightness, want.brightness, want.brightness);
        lit += want.brightness > AMBIENT;
        shadowed += want.blocked;
    }
    cr_assert(lit >= 100 && shadowed >= 12, "only %d lit and %d shadowed", lit, shadowed);
}

// A floor, three steps, and a post that stands on the first. y is up.
static void build_stairs(BoughVec3 at, float unit) {
    static const Block parts[] = {{{0, -0.5F, 0}, {8, 0.5F, 8}},
                                  {{0, 0.25F, 0}, {3, 0.25F, 3}},
                                  {{0, 0.75F, -1}, {3, 0.25F, 2}},
                                  {{0, 1.25F, -2}, {3, 0.25F, 1}},
                                  {{1, 2, 2}, {0.5F, 1.5F, 0.5F}}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(parts); i++)
        add_block(bough_vec3_add(at, bough_vec3_scale(parts[i].center, unit)),
                  bough_vec3_scale(parts[i].half, unit));
    view = (BoughView){.eye = bough_vec3_add(at, bough_vec3(-3 * unit, 8 * unit, 5 * unit)),
                       .target = at,
                       .fov = 50,
                       .viewport = view.viewport};
}

static const BoughVec3 origin = {0, 0, 0}, slant = {-0.5F, -0.6F, -0.6F};

Test(shadows, a_sun_s_fall_on_stairs) {
    build_stairs(origin, 1);
    light = add_light(BOUGH_LIGHT_DIRECTIONAL, origin, slant);
    assert_as_traced();
    view.look.per_pixel_light = true;
    assert_as_traced();
    view.height = 9;
    assert_as_traced();
}

Test(shadows, so_do_a_point_s_and_a_spot_s_narrow_or_wide) {
    build_stairs(origin, 1);
    view.look.per_pixel_light = true;
    light = add_light(BOUGH_LIGHT_POINT, bough_vec3(3.5F, 7, 5.5F), slant);
    assert_as_traced();
    light->kind = BOUGH_LIGHT_SPOT;
    light->spot_angle = 35;
    assert_as_traced();
    cr_assert_eq(bough_renderer_counters(renderer).shadow_maps, 1);
    light->spot_angle = 100;
    assert_as_traced();
}

Test(shadows, a_view_can_do_without) {
    build_stairs(origin, 1);
    light = add_light(BOUGH_LIGHT_DIRECTIONAL, origin, slant);
    view.no_shadow_maps = true;
    draw();
    cr_assert_eq(bough_renderer_counters(renderer).shadow_maps, 0);
    view.no_shadow_maps = false;
    draw();
    cr_assert_gt(bough_renderer_counters(renderer).shadow_maps, 0);
}

Test(shadows, need_no_tuning_for_size_or_place) {
    const float units[] = {0.001F, 1000, 1};
    light = add_light(BOUGH_LIGHT_DIRECTIONAL, origin, slant);
    for (size_t i = 0; i < 3; i++) {
        BoughVec3 at = i == 2 ? bough_vec3(3000, 100, -2000) : origin;
        while (bough_node_child(root, 2)) bough_node_detach(bough_node_child(root, 2));
        block_count = 0;
        build_stairs(at, units[i]);
        view.look.per_pixel_light = true;
        bough_node_set_translation(
            &light->base,
            bough_vec3_add(at, bough_vec3_scale(bough_vec3(3.5F, 7, 5.5F), units[i])));
        light->kind = BOUGH_LIGHT_DIRECTIONAL;
        assert_as_traced();
        light->kind = BOUGH_LIGHT_POINT;
        assert_as_traced();
    }
}

Test(shadows, a_point_light_has_them_on_all_six_sides) {
    light = add_light(BOUGH_LIGHT_POINT, origin, slant);
    view = (BoughView){.fov = 70, .viewport = view.viewport, .look.per_pixel_light = true};
    for (int side = 0; side < 6; side++) {
        while (bough_node_child(root, 2)) bough_node_detach(bough_node_child(root, 2));
        block_count = 0;
        float sign = side & 1 ? -1 : 1;
        BoughVec3 out = {side / 2 == 0 ? sign : 0, side / 2 == 1 ? sign : 0,
                         side / 2 == 2 ? sign : 0};
        BoughVec3 flat = {1 - fabsf(out.x), 1 - fabsf(out.y), 1 - fabsf(out.z)};
        BoughVec3 aside = {0.3F * flat.x, -0.5F * flat.y, 0.7F * flat.z};
        view.target = bough_vec3_scale(out, 5);
        view.eye = bough_vec3_scale(aside, -2);
        view.eye = bough_vec3_sub(view.eye, bough_vec3_scale(out, 3));
        add_block(view.target,
                  bough_vec3_add(bough_vec3_scale(flat, 9), bough_vec3(.1F, .1F, .1F)));
        add_block(bough_vec3_add(bough_vec3_scale(out, 1.5F), aside), bough_vec3(.45F, .45F, .45F));
        assert_as_traced();
    }
}

Test(shadows, in_a_large_level_they_are_sharp_near_the_eye_and_reach_far) {
    build_stairs(origin, 1);
    add_block(bough_vec3(0, -2, 0), bough_vec3(5000, 1, 5000));
    add_block(bough_vec3(600, 900, -500), bough_vec3(400, 100, 400));
    add_block(bough_vec3(0, 0, -2000), bough_vec3(2500, 2500, 10));
    light = add_light(BOUGH_LIGHT_DIRECTIONAL, origin, bough_vec3(-0.5F, -0.3F, -0.8F));
    view.eye = bough_vec3(-2, 5, 6);
    view.target = bough_vec3(0, 3, 0);
    view.fov = 90;
    assert_as_traced();
    cr_assert_geq(bough_renderer_counters(renderer).shadow_maps, 4);
}

Test(shadows, a_low_sun_leaves_a_floor_unspotted) {
    add_block(bough_vec3(0, 0, -0.5F), bough_vec3(3, 3, 0.5F));
    light = add_light(BOUGH_LIGHT_DIRECTIONAL, origin, slant);
    light->intensity = 5;
    for (int turn = 0; turn < 12; turn++) {
        light->direction =
            bough_vec3(cosf((float)turn), sinf((float)turn), -0.02F * (float)(turn + 1));
        float want = AMBIENT - 5 * DIRECT * bough_vec3_normalize(light->direction).z;
        draw();
        for (int i = 0; i < SIDE * SIDE; i++) assert_pixel(i % SIDE, i / SIDE, want, want, want);
    }
}

// From here on a wall fills the view at z = 0, and the light comes from the right at 45 degrees. A
// square at (z, 0, z) is out of view, and shadows the pixels from 12 to 19 each way.
#define LIT (AMBIENT + DIRECT * 0.70710678F)

static BoughNode *wall;

static BoughNode *add_square(void *parent, float x, float z) {
    BoughNode *square = add_quad(parent, 0);
    move_to(square, x, 0, z);
    bough_node_set_scale(square, bough_vec3(0.25F, 0.25F, 0.25F));
    return square;
}

static BoughNode *build_wall(void) {
    wall = add_quad(root, 0);
    light = add_light(BOUGH_LIGHT_DIRECTIONAL, origin, bough_vec3(-1, 0, -1));
    return add_square(root, 2, 2);
}

#define assert_grey(x, y, level) assert_pixel(x, y, level, level, level)

static void assert_shadow_between(int first, int last) {
    draw();
    for (int x = 0; x < SIDE; x++) assert_grey(x, 16, x >= first && x <= last ? AMBIENT : LIT);
}

static void assert_no_shadow(void) {
    assert_shadow_between(0, -1);
}

Test(shadows, casters_are_culled_to_the_light_and_not_to_the_view) {
    build_wall();
    for (int i = 0; i < 100; i++) add_square(root, 10 + (float)i, 2);
    add_square(root, -9, -9); // beyond all that is seen
    add_square(root, 50.5F, 50);
    assert_shadow_between(12, 27);
    BoughRenderCounters counters = bough_renderer_counters(renderer);
    cr_assert(counters.shadow_maps == 1 && counters.shadow_casters == 3 && counters.meshes == 4);
    light->kind = BOUGH_LIGHT_POINT;
    light->range = 7;
    move_to(light, 3, 0, 4);
    draw();
    cr_assert_eq(bough_renderer_counters(renderer).shadow_casters, 3, "the wall is in two faces");
    move_to(light, 30, 0, 4);
    draw();
    cr_assert_eq(bough_renderer_counters(renderer).shadow_maps, 0, "it reaches nothing in view");
}

Test(shadows, their_edges_keep_still_as_the_camera_moves) {
    BoughNode *square = build_wall();
    bough_node_set_scale(wall, bough_vec3(500, 500, 1));
    bough_node_set_rotation(square, bough_quat_axis_angle(bough_vec3(0, 0, 1), 0.4));
    view.look.per_pixel_light = true; // for soft edges with any driver
    draw();
    uint8_t first[SIDE][SIDE][4];
    memcpy(first, pixels, sizeof first);
    int soft = 0;
    for (int by = 1; by < 5; by++) { // whole pixels, which are not whole texels
        view.eye.x = view.target.x = (float)by * 2 / SIDE;
        draw();
        for (int i = 0; i < SIDE * (SIDE - by); i++) {
            int x = i / SIDE, y = i % SIDE, was = first[y][x + by][0];
            cr_assert_leq(abs(pixels[y][x][0] - was), 2, "at %d, %d", x, y);
            soft += (float)was > 255 * AMBIENT + 5 && (float)was < 255 * LIT - 5;
        }
    }
    cr_assert_gt(soft, 0, "some pixels are on an edge");
}

Test(shadows, what_is_lit_stays_as_it_was_and_what_is_not_loses_only_that_light) {
    build_wall();
    light->kind = BOUGH_LIGHT_POINT;
    light->intensity = 2.2F; // too bright at one side
    move_to(light, 4, 0, 4);
    BoughMaterial *material = add_state(wall, BoughMaterial);
    material->diffuse = (BoughVec4){1, 0.5F, 0.25F, 1};
    material->specular = bough_vec3(0, 0.3F, 0.3F);
    material->shininess = 2;
    BoughLight *other = add_light(BOUGH_LIGHT_DIRECTIONAL, origin, bough_vec3(0, 1, -1));
    other->color = other->specular = bough_vec3(0, 0.2F, 0.4F);
    uint8_t both[SIDE][SIDE][4], unshadowed[SIDE][SIDE][4];
    draw();
    memcpy(both, pixels, sizeof both);
    light->shadows = other->shadows = false;
    draw();
    memcpy(unshadowed, pixels, sizeof both);
    light->intensity = 0;
    draw();
    for (int i = 0; i < 3 * SIDE; i++) {
        int x = i / 3, part = i % 3;
        if (abs(2 * x - 15) < 4 || abs(2 * x - 47) < 4) continue; // the edges
        cr_assert_leq(
            abs(both[16][x][part] - (x >= 8 && x < 24 ? pixels : unshadowed)[16][x][part]), 1,
            "at %d", x);
    }
    cr_assert_gt(unshadowed[16][16][0], pixels[16][16][0] + 100);
}

Test(shadows, a_branch_can_opt_out) {
    BoughNode *square = build_wall(), *group = add(root, BoughNode);
    must(bough_node_reparent(square, group, BOUGH_KEEP_LOCAL, &error));
    assert_shadow_between(12, 19);
    const char *fields[] = {"casts_shadows", "visible", "receives_shadows"};
    for (size_t i = 0; i < 3; i++) {
        must(bough_set_number(i < 2 ? group : root, fields[i], false, &error));
        assert_no_shadow();
        must(bough_set_number(i < 2 ? group : root, fields[i], true, &error));
        assert_shadow_between(12, 19);
    }
}

Test(shadows, a_light_shines_through_culled_faces_and_out_of_a_bulb) {
    BoughNode *square = build_wall();
    bough_node_set_rotation(square, (BoughQuat){0, 1, 0, 0});
    assert_no_shadow();
    add_state(square, BoughCullState)->faces = BOUGH_CULL_NONE;
    assert_shadow_between(12, 19);
    light->kind = BOUGH_LIGHT_POINT;
    move_to(light, 0, 0, 100);
    add_ball(root, NULL, 0, 0, 100);
    assert_middle(AMBIENT + DIRECT, AMBIENT + DIRECT, AMBIENT + DIRECT);
}

Test(shadows, fall_on_the_back_of_a_two_sided_surface) {
    build_wall();
    bough_node_set_rotation(wall, (BoughQuat){0, 1, 0, 0});
    BoughCullState *cull = add_state(wall, BoughCullState);
    cull->faces = BOUGH_CULL_NONE;
    cull->flip_normals = true;
    assert_shadow_between(12, 19);
}

Test(shadows, alpha_cuts_them_out_and_added_light_has_none) {
    BoughNode *square = build_wall();
    BoughTextureState *stage =
        add_texture(square, BOUGH_TEXTURE_BASE, 2, 1, (uint8_t[]){9, 9, 9, 100, 9, 9, 9, 200});
    stage->filter = stage->min_filter = BOUGH_FILTER_NEAREST;
    assert_shadow_between(12, 19);
    BoughAlphaTestState *test = add_state(square, BoughAlphaTestState);
    test->compare = BOUGH_COMPARE_LESS;
    test->threshold = 0.5F;
    assert_shadow_between(12, 15);
    test->enabled = false;
    BoughBlendState *blend = add_state(square, BoughBlendState);
    assert_shadow_between(16, 19);
    blend->destination = BOUGH_FACTOR_ONE;
    assert_no_shadow();
}

static BoughNode *add_skinned_copy(BoughGeometry *geometry, float x) {
    BoughNode *mesh = bough_node_new_mesh(root, NULL, geometry, NULL), *bone = add(root, BoughNode);
    BoughSkin *skin = bough_new(BoughSkin);
    BoughAffine identity = bough_affine_identity();
    must(bough_skin_add_bone(skin, bone, &identity, &error) &&
         bough_set_link(mesh, "skin", skin, &error));
    bough_release(skin);
    move_to(bone, x, 0, 2);
    bough_node_set_scale(bone, bough_vec3(0.25F, 0.25F, 0.25F));
    return mesh;
}

Test(shadows, skinned_copies_cast_in_one_call_and_morphs_count) {
    BoughNode *square = build_wall();
    BoughGeometry *geometry = square->geometry;
    must(bough_set_array(geometry, "joints", (uint32_t[]){0, 0, 0, 0}, 4, 1, &error) &&
         bough_set_array(geometry, "weights", (float[]){1, 1, 1, 1}, 4, 1, &error) &&
         bough_set_array(geometry, "morph_positions",
                         (BoughVec3[4]){[1] = {1, 0, 0}, [2] = {1, 0, 0}}, 4, 3, &error));
    add_skinned_copy(geometry, 1.5F);
    add_skinned_copy(geometry, 2);
    BoughNode *last = add_skinned_copy(geometry, 2.5F);
    bough_node_detach(square);
    assert_shadow_between(4, 27);
    BoughRenderCounters counters = bough_renderer_counters(renderer);
    cr_assert(counters.deformed == 3 && counters.draw_calls == 3, "two for the wall, and theirs");
    must(bough_set_array(last, "morph_weights", (float[]){0.5F}, 1, 1, &error));
    assert_shadow_between(4, 29);
}

Test(shadows, are_of_the_level_and_the_turn_that_the_view_has) {
    bough_node_detach(build_wall());
    BoughLodNode *lod = add(root, BoughLodNode);
    move_to(lod, 2, 0, 2); // 8.2 from the eye
    add_square(lod, 0, 0);
    BoughBillboardNode *billboard = add(lod, BoughBillboardNode);
    add_square(billboard, 0.5F, 0);
    bough_node_set_rotation(&billboard->base, (BoughQuat){0, 1, 0, 0});
    must(bough_set_array(lod, "ranges", (float[]){0, 9, 9, 99}, 2, 2, &error));
    view.lod_hysteresis = 0.25F;
    assert_shadow_between(12, 19);
    view.eye.z = 11.5F;
    assert_shadow_between(12, 19);
    view.eye.z = 15;
    assert_shadow_between(20, 27);
}

Test(shadows, come_from_rooms_and_half_spaces_that_the_eye_cannot_see) {
    bough_node_detach(build_wall());
    view.height = 0;
    view.fov = (float)(2 * atan(0.1) * 180 / BOUGH_PI); // the wall still fills it
    add_square(add(add(root, BoughRoomGroup), BoughRoom), 2, 2);
    BoughBspNode *bsp = add(root, BoughBspNode);
    bsp->normal = bough_vec3(0, 0, 1);
    bsp->offset = 15;
    add_square(bsp, 20.5F, 20);
    assert_shadow_between(12, 27);
}

Test(shadows, the_four_nearest_of_many_lights_have_them) {
    wall = add_quad(root, 0);
    add_square(root, 0, 20); // behind the eye
    for (int i = 12; i--;) { // the nearest is the brightest, and the last
        light = add_light(BOUGH_LIGHT_POINT, bough_vec3(0, 0, 100 + 10 * (float)i), slant);
        light->intensity = 0.2F - 0.01F * (float)i;
    }
    float eight = AMBIENT + DIRECT * (8 * 0.2F - 0.28F), four = DIRECT * (4 * 0.2F - 0.06F);
    draw();
    assert_grey(2, 2, eight);
    assert_grey(16, 16, eight - four);
    light->shadows = false; // the fifth takes its place
    draw();
    assert_grey(16, 16, eight - four + DIRECT * (0.2F - 0.16F));
}

Test(shadows, suns_and_lamps_have_them_together) {
    build_wall();
    light->color = bough_vec3(DIRECT, 0, 0);
    add_light(BOUGH_LIGHT_POINT, bough_vec3(0, 0, 1000), slant)->color = bough_vec3(0, DIRECT, 0);
    add_light(BOUGH_LIGHT_DIRECTIONAL, origin, bough_vec3(1, 0, -1))->color =
        bough_vec3(0, 0, DIRECT);
    add_square(root, 0.5F, 20);
    add_square(root, -2.5F, 2);
    draw();
    assert_pixel(8, 16, LIT, AMBIENT + DIRECT, AMBIENT);
    assert_pixel(16, 16, AMBIENT, AMBIENT + DIRECT, LIT);
    assert_pixel(24, 16, LIT, AMBIENT, LIT);
}

Test(shadows, show_in_every_look_and_from_another_view) {
    build_wall();
    for (const char *const *name = bough_look_names(); *name; name++) {
        must(bough_look_named(*name, &view.look, &error));
        draw();
        cr_expect(fabsf(pixels[16][16][1] - 255 * AMBIENT) < 5 &&
                      fabsf(pixels[16][8][1] - 255 * LIT) < 5,
                  "%s", *name);
    }
    view.look = (BoughLook){0};
    drawn();
    view.eye.x = view.target.x = 0.25F;
    must(bough_renderer_draw(renderer, list, &view, &error) &&
         bough_renderer_read(renderer, view.viewport, **pixels, &error));
    for (int x = 0; x < 28; x++) assert_grey(x, 16, x >= 8 && x <= 15 ? AMBIENT : LIT);
}

Test(shadows, show_in_a_mirror) {
    build_wall();
    BoughMirrorNode *mirror = add(root, BoughMirrorNode);
    mirror->normal = bough_vec3(0, 0, 1);
    mirror->reflectance = 1;
    add_quad(mirror, 0);
    move_to(mirror, 0, 0, 8);
    bough_node_set_rotation(&mirror->base, (BoughQuat){0, 1, 0, 0});
    view.eye.z = 4;
    view.target.z = 8;
    assert_shadow_between(12, 19);
}

Test(shadows, a_program_casts_and_receives_them_where_it_puts_its_vertices) {
    BoughNode *square = build_wall();
    must(bough_set_text(
        add_state(square, BoughProgram), "vertex",
        "void main() { bough_vertex(bough_in_position + vec3(1, 0, 0), bough_in_normal); }",
        &error));
    assert_shadow_between(16, 23);
    BoughProgram *program = add_state(wall, BoughProgram);
    must(bough_set_text(program, "fragment", "void main() { bough_fragment(bough_surface()); }",
                        &error) &&
         bough_set_text(
             program, "vertex",
             "void main() { bough_vertex(bough_in_position, bough_in_normal);\n"
             "gl_Position += bough_projection * vec4(vec4(0, 0, -.25, 0) * bough_in_to_eye, 0); }",
             &error));
    assert_shadow_between(12, 19);
    // One that does its own lighting keeps it.
    must(bough_set_text(
        program, "vertex",
        "void main() { bough_front = vec4(1, 0, 1, 1); gl_Position = bough_projection * "
        "vec4(vec4(bough_in_position, 1) * bough_in_to_eye, 1); }",
        &error));
    assert_middle(1, 0, 1);
    cr_assert_eq(log_count, 0, "%s", logged);
}

Test(shadows, a_shadow_node_s_stop_at_what_is_in_their_way) {
    BoughNode *square = build_wall();
    BoughShadowNode *ground = add(root, BoughShadowNode);
    ground->normal = bough_vec3(0, 0, 1);
    ground->color = (BoughVec4){0, 0, 0, 0.5F};
    light->shadows = false;
    must(bough_node_reparent(wall, &ground->base, BOUGH_KEEP_LOCAL, &error) &&
         bough_set_link(ground, "light", light, &error) &&
         bough_list_append(ground, "casters", square, &error));
    add_square(root, 3, 3); // between the light and the caster, so it changes nothing
    draw();
    cr_assert_eq(bough_renderer_counters(renderer).meshes, 2);
    // A shelf, over pixels 24 to 31, is in the way of the shadow's right half.
    add_square(root, 0.75F, 0.5F);
    draw();
    for (int x = 0; x < SIDE; x++)
        assert_grey(x, 16, (x >= 12 && x < 16) || (x >= 24 && x < 28) ? LIT / 2 : LIT);

    light->kind = BOUGH_LIGHT_POINT; // so far away that it is much the same
    move_to(light, 200, 0, 200);
    draw();
    for (int x = 13; x < SIDE; x += 4) assert_grey(x, 16, x == 13 || x == 25 ? LIT / 2 : LIT);

    light->kind = BOUGH_LIGHT_DIRECTIONAL;
    light->shadows = true; // and it steps aside
    assert_middle(AMBIENT, AMBIENT, AMBIENT);
    assert_grey(13, 16, AMBIENT);
}

Test(shadows, running_out_of_memory_is_an_error_and_a_steady_frame_needs_none) {
    build_wall();
    BoughDecal *decal = add(wall, BoughDecal);
    decal->carried = true;
    BoughTexture *texture = bough_texture_new(1, 1, NULL, NULL);
    must(bough_set_link(decal, "texture", texture, &error));
    bough_release(texture);
    drawn();
    for (size_t nth = 1, reached = true; reached; nth++) {
        bough_renderer_free(renderer);
        must(renderer = bough_renderer_new(NULL, &error));
        BoughError failure;
        bough_fail_allocation(nth);
        bool ok = bough_render(renderer, root, &view, &failure);
        reached = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        cr_assert(reached ? !ok && failure.kind == BOUGH_ERROR_MEMORY : ok, "allocation %zu", nth);
        assert_middle(AMBIENT, AMBIENT, AMBIENT);
    }
    bough_fail_allocation(1);
    draw();
    cr_assert(bough_allocation_failure_pending());
    bough_fail_allocation(0);
}
