// The lights of each draw, against a choice made by looking at every light.
#include "stage.h"

#include "object/memory_internal.h"

#include <math.h>
#include <string.h>

TestSuite(many_lights, .init = open_stage, .fini = close_stage);

enum {
    MOST_LIGHTS = 2000,
    STYLES = 9,
};

static uint32_t seed;
static BoughLight *path[MOST_LIGHTS];
static size_t path_count;

static uint32_t below(uint32_t limit) {
    seed = seed * 1664525 + 1013904223;
    return (seed >> 8) % limit;
}

// On a coarse grid, so that strengths are often equal.
static BoughVec3 somewhere(void) {
    float x = (float)below(21), y = (float)below(21), z = (float)below(3);
    return bough_vec3(x - 10, y - 10, z - 20);
}

static float odd_number(void) {
    static const float numbers[] = {0, -0.F, 1, 0.5F, -1, -0.01F, 1e-30F, 1e30F, INFINITY, NAN};
    return numbers[below(sizeof numbers / sizeof *numbers)];
}

static BoughLight *add_light(unsigned style, BoughLightScope scope) {
    BoughLight *light = add(root, BoughLight);
    bough_node_set_translation(&light->base, somewhere());
    light->scope = scope;
    light->kind = BOUGH_LIGHT_POINT;
    light->attenuation = bough_vec3(1, 0, 1);
    switch (style < STYLES - 1 ? style : below(STYLES - 1)) {
    case 1: light->attenuation.z = 0; break;
    case 2:
        light->intensity = (float)below(9) - 4;
        light->attenuation.x = (float)below(2);
        light->attenuation.y = (float)below(3);
        break;
    case 3:
        light->kind = BOUGH_LIGHT_SPOT;
        light->spot_angle = (float)below(40);
        break;
    case 4:
        light->kind = BOUGH_LIGHT_SPOT;
        light->direction = bough_vec3_sub(somewhere(), bough_node_translation(&light->base));
        light->spot_angle = below(9) ? (float)below(220) - 20 : odd_number();
        break;
    case 5:
        light->kind = below(2) ? BOUGH_LIGHT_DIRECTIONAL : BOUGH_LIGHT_AMBIENT;
        light->intensity = (float)below(4) / 16;
        break;
    case 6: {
        float *numbers[] = {&light->intensity, &light->attenuation.x, &light->attenuation.y,
                            &light->attenuation.z};
        for (size_t i = 0; i < 4; i++)
            if (!below(4)) *numbers[i] = odd_number();
        break;
    }
    case 7:
        light->attenuation.z = (float)below(2);
        light->range = below(9) ? (float)below(12) : fabsf(odd_number());
        break;
    default: break;
    }
    return light;
}

static float strength_of(const BoughLight *light, BoughBound bound) {
    float strength =
        fabsf(light->intensity * bough_vec3_dot(light->color, bough_vec3(0.3F, 0.59F, 0.11F)));
    BoughVec3 way = bough_vec3_sub(bound.center, bough_node_translation(&light->base));
    float d = bough_vec3_length(way);
    if (light->kind != BOUGH_LIGHT_DIRECTIONAL)
        strength /= bough_vec3_dot(light->attenuation, bough_vec3(1, d, d * d));
    if (light->kind == BOUGH_LIGHT_SPOT && d > bound.radius) {
        double cosine = bough_vec3_dot(bough_vec3_normalize(light->direction), way) / d;
        if (acos(fmin(fmax(cosine, -1), 1)) - asin((double)bound.radius / d) >
            light->spot_angle * BOUGH_PI / 180)
            return 0;
    }
    if (light->range > 0 && d > bound.radius) {
        float share = fminf((d - bound.radius) / light->range, 1);
        strength *= 1 - share * share * (share * share);
    }
    return strength > 0 ? strength : 0;
}

static void check_draw(const BoughNode *mesh) {
    float strengths[MOST_LIGHTS];
    bool taken[MOST_LIGHTS] = {0};
    for (size_t i = 0; i < path_count; i++)
        strengths[i] =
            path[i]->kind == BOUGH_LIGHT_AMBIENT ? -1 : strength_of(path[i], mesh->bound);
    for (size_t round = 0; round < BOUGH_MAX_LIGHTS; round++) {
        size_t best = path_count; // which it stays if there are too few
        for (size_t i = 0; i < path_count; i++)
            if (!taken[i] && strengths[i] > (best < path_count ? strengths[best] : -1)) best = i;
        taken[best] = true;
    }
    size_t count, next = 0;
    const BoughLight *const *lights = bough_draw_lights(draw_of(mesh), &count);
    bool same = true;
    for (size_t i = 0; i < path_count; i++)
        if (taken[i]) same = same && next < count && lights[next++] == path[i];
    cr_assert(same && next == count, "of %zu lights, with the seed at %u", path_count, seed);
}

// NOLINTNEXTLINE(misc-no-recursion): a dozen levels at most
static void check_branch(const BoughNode *node) {
    size_t above = path_count;
    for (size_t i = 0; i < bough_list_count(node, "lights"); i++)
        path[path_count++] = bough_list_at(node, "lights", i);
    if (node->geometry) check_draw(node);
    for (size_t i = 0; i < bough_node_child_count(node); i++)
        check_branch(bough_node_child(node, i));
    path_count = above;
}

static void add_balls(BoughNode *parent, uint32_t count) {
    while (count--) {
        BoughVec3 at = somewhere();
        add_ball(parent, NULL, at.x, at.y, at.z);
    }
}

// Groups with listed lights, which join the path and leave it between draws.
static void add_groups(BoughNode *parent, unsigned style) {
    for (int i = 0; i < 12; i++) {
        parent = add(parent, BoughNode);
        for (uint32_t lights = below(50); lights--;)
            cr_assert(bough_list_append(parent, "lights",
                                        add_light(style, BOUGH_LIGHT_SCOPE_LISTED), NULL));
        add_balls(parent, below(30));
        for (; parent != root && !below(3); add_balls(parent, below(5))) parent = parent->parent;
    }
}

Test(many_lights, each_draw_gets_the_strongest_in_path_order) {
    static const size_t counts[] = {0, 9, 13, 20, 60, 400};
    for (unsigned round = 0; round < 6 * STYLES; round++) {
        seed = round;
        while (bough_node_child_count(root)) bough_node_detach(bough_node_child(root, 0));
        for (path_count = 0; path_count < counts[round / STYLES]; path_count++)
            path[path_count] = add_light(round % STYLES, BOUGH_LIGHT_SCOPE_SCENE);
        add_groups(root, round % STYLES);
        add_balls(root, 60);
        drawn();
        check_branch(root);
    }
}

// Off the grid, so that few strengths are equal, and with lights in clumps in the later rounds.
Test(many_lights, a_crowd_of_draws_under_one_path_gets_the_strongest) {
    static const size_t counts[] = {14, 40, 256};
    for (unsigned round = 0; round < 6 * STYLES; round++) {
        seed = round;
        while (bough_node_child_count(root)) bough_node_detach(bough_node_child(root, 0));
        for (path_count = 0; path_count < counts[round / STYLES % 3]; path_count++) {
            BoughLight *light = path[path_count] =
                add_light(below(3) ? round % STYLES : 0, BOUGH_LIGHT_SCOPE_SCENE);
            BoughVec3 at = bough_node_translation(&light->base);
            float spread = round >= 3 * STYLES && below(8) ? 0.2F : 1;
            at.x = spread * (at.x + (float)below(1000) / 1000), at.y *= spread;
            bough_node_set_translation(&light->base, at);
        }
        for (size_t i = 0; i < 600; i++) {
            float x = (float)below(8000) / 1000, y = (float)below(8000) / 1000;
            add_ball(root, NULL, x - 4, y - 4, -19);
        }
        drawn();
        check_branch(root);
    }
}

Test(many_lights, a_cull_survives_want_of_memory_and_a_steady_one_needs_none) {
    for (path_count = 0; path_count < 200; path_count++)
        path[path_count] = add_light(STYLES - 1, BOUGH_LIGHT_SCOPE_SCENE);
    add_balls(root, 40);
    drawn();
    for (size_t nth = 1, reached = true; reached; nth++) {
        bough_draw_list_free(list);
        list = bough_draw_list_new();
        bough_fail_allocation(nth);
        bool ok = bough_cull(list, root, &view, NULL);
        reached = !bough_allocation_failure_pending();
        bough_fail_allocation(0);
        cr_assert(ok || reached, "allocation %zu", nth);
        if (!ok) must(bough_cull(list, root, &view, &error));
        check_branch(root);
    }
    bough_fail_allocation(1);
    cr_assert(bough_cull(list, root, &view, NULL) && bough_allocation_failure_pending());
    bough_fail_allocation(0);
}

Test(many_lights, draws_share_a_set_only_if_they_chose_alike) {
    for (path_count = 0; path_count < 30; path_count++)
        path[path_count] = add_light(0, BOUGH_LIGHT_SCOPE_SCENE);
    for (int i = 0; i < 200; i++) add_ball(root, NULL, (float)(i % 100) / 5 - 10, 0, -20);
    drawn();
    check_branch(root);
    size_t count, lights, alike = 0;
    const BoughDraw *draws = bough_draw_list_draws(list, &count);
    for (size_t a = 0; a < count; a++) {
        for (size_t b = 0; b < a; b++) {
            bool same =
                memcmp(bough_draw_lights(&draws[a], &lights), bough_draw_lights(&draws[b], &lights),
                       BOUGH_MAX_LIGHTS * sizeof(void *)) == 0;
            cr_assert_eq(draws[a].states == draws[b].states, same);
            alike += same;
        }
    }
    cr_assert(alike > count / 2 && alike < count * (count - 1) / 2);
}
