#include "stage.h"

static BoughLodNode *lod;

static void set_ranges(float a, float b, float c, float d) {
    must(bough_set_array(lod, "ranges", (float[]){a, b, c, d}, 2, 2, &error));
}

static void open_lod(void) {
    open_stage();
    lod = add(root, BoughLodNode);
    add_ball(lod, "fine", 0, 0, 0);
    add_ball(lod, "coarse", 0, 0, 0);
    set_ranges(0, 20, 20, 100);
}

TestSuite(lod, .init = open_lod, .fini = close_stage, .timeout = 120);

static const char *drawn_from(float distance) {
    view.eye.z = distance;
    return drawn();
}

static float measured(void) {
    view.explain = true;
    drawn();
    size_t count;
    const BoughLodChoice *choices = bough_draw_list_lods(list, &count);
    cr_assert(count == 1 && choices->node == lod);
    return choices->measure;
}

Test(lod, ranges_are_half_open) {
    cr_assert_str_eq(drawn_from(nextafterf(20, 0)), "fine");
    cr_assert_str_eq(drawn_from(20), "coarse");
    cr_assert_str_eq(drawn_from(nextafterf(100, 0)), "coarse");
    cr_assert_str_eq(drawn_from(100), "");
    set_ranges(0, 20, 20, INFINITY);
    lod->squared = true;
    cr_assert_str_eq(drawn_from(1e20F), "coarse");
}

Test(lod, each_measure) {
    move_to(lod, 3, 0, 6); // 3 across and 4 deep
    assert_near(measured(), 5, 1e-5);
    lod->squared = true;
    assert_near(measured(), 25, 1e-4);
    size_t count;
    cr_assert_eq(bough_draw_list_lods(list, &count)->child, 1);
    lod->measure = BOUGH_LOD_PLANE;
    assert_near(measured(), 16, 1e-4);
    lod->squared = false;
    view.lod_bias = 2;
    assert_near(measured(), 8, 1e-5);
    // A unit is 50 pixels at a distance of 1, and the balls are 1 across.
    lod->measure = BOUGH_LOD_PIXELS;
    assert_near(measured(), 50.0 / 5 / 2, 1e-3);
    view.lod_bias = 0;
    view.look.rows = 50;
    assert_near(measured(), 25.0 / 5, 1e-3);
    view.height = 10;
    assert_near(measured(), 5, 1e-3);
}

Test(lod, centres_and_units) {
    bough_node_set_scale(&lod->base, bough_vec3(1, 1, 2));
    lod->center = bough_vec3(0, 0, 1);
    assert_near(measured(), 8, 1e-5);
    lod->units = BOUGH_LOD_NODE_UNITS;
    assert_near(measured(), 4, 1e-5);
    lod->from_bound = true;
    assert_near(measured(), 5, 1e-5);
}

Test(lod, overlapping_ranges) {
    set_ranges(0, 50, 0, 50);
    cr_assert_str_eq(drawn(), "fine");
    lod->match = BOUGH_LOD_LAST;
    cr_assert_str_eq(drawn(), "coarse");
    lod->match = BOUGH_LOD_ALL;
    add_ball(lod, "rangeless", 0, 0, 0);
    cr_assert_str_eq(drawn(), "fine coarse");
}

Test(lod, with_no_view_the_most_detailed_shows) {
    set_ranges(20, 100, 5, 20);
    cr_assert(!bough_node_shows_child(&lod->base, 0, NULL) &&
              bough_node_shows_child(&lod->base, 1, NULL));
    lod->measure = BOUGH_LOD_PIXELS;
    cr_assert(bough_node_shows_child(&lod->base, 0, NULL) &&
              !bough_node_shows_child(&lod->base, 1, NULL));
    set_ranges(0, 9, 0, 9);
    cr_assert(bough_node_shows_child(&lod->base, 0, NULL) &&
              !bough_node_shows_child(&lod->base, 1, NULL));
}

Test(lod, hysteresis_holds_a_level_and_belongs_to_one_view) {
    BoughDrawList *other = bough_draw_list_new();
    view.lod_hysteresis = 0.25F;
    BoughView distant = view;
    distant.eye.z = 90;
    const struct {
        float distance;
        const char *level;
    } steps[] = {{19, "fine"},      {24.9F, "fine"}, {25.1F, "coarse"}, {19, "coarse"},
                 {16.1F, "coarse"}, {15.9F, "fine"}, {21, "fine"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(steps); i++) {
        cr_assert_str_eq(drawn_from(steps[i].distance), steps[i].level, "step %zu", i);
        must(bough_cull(other, root, &distant, &error));
        size_t count;
        cr_assert_str_eq(bough_name(bough_draw_list_draws(other, &count)->mesh), "coarse");
    }
    bough_draw_list_free(other);
}
