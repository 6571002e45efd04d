#include "tests/support/nodes.h"

typedef struct Padded {
    BoughSwitchNode base;
} Padded;

static BoughBound pad(const BoughNode *node, BoughBound bound) {
    (void)node;
    bound.radius += 1;
    return bound;
}

BOUGH_DEFINE_TYPE(Padded, BoughSwitchNode,
                  .methods = &(const BoughNodeMethods){.adjust_bound = pad});

Test(methods, a_node_type_inherits_those_it_leaves_out) {
    BoughNode *root = bough_object_new(BOUGH_TYPE(Padded), NULL);
    for (int i = 0; i < 3; i++) add_mesh(root, NULL, bough_sphere_new(1));
    must(bough_set_number(root, "index", 1, &error));
    cr_assert(bough_update(root, 0));
    for (size_t i = 0; i < 3; i++) cr_assert_eq(bough_node_shows_child(root, i, NULL), i == 1);
    assert_near(bough_node_bound(root).radius, 2, 1e-3);
    bough_release(root);
}

typedef struct Bounded {
    BoughSpinController base;
} Bounded;

static void one_second(const BoughController *self, double *start, double *end) {
    (void)self;
    *start = 0;
    *end = 1;
}

BOUGH_DEFINE_TYPE(Bounded, BoughSpinController,
                  .methods = &(const BoughControllerMethods){.span = one_second});

Test(methods, a_controller_type_does_too_and_its_own_are_not_bypassed) {
    BoughNode *root = bough_new(BoughNode);
    Bounded *spin = bough_new_controller(root, BOUGH_TYPE(Bounded), NULL);
    spin->base.rate = BOUGH_PI / 2;
    for (int frame = 1; frame < 4; frame++) {
        cr_assert(bough_update(root, frame));
        assert_vec3(world_point(root, 1, 0, 0), 0, 0, -1);
    }
    bough_release(root);
}

typedef struct Watcher {
    BoughLookAtController base;
} Watcher;

BOUGH_DEFINE_TYPE(Watcher, BoughLookAtController,
                  .methods = &(const BoughControllerMethods){.span = one_second});

Test(methods, the_stage_is_inherited) {
    BoughNode *root = bough_new(BoughNode);
    void *late = bough_new_controller(root, BOUGH_TYPE(Watcher), NULL);
    void *early = bough_new_controller(root, BOUGH_TYPE(BoughSpinController), NULL);
    size_t count;
    BoughController *const *order = bough_scheduled_controllers(root, &count);
    cr_assert(count == 2 && order[0] == early && order[1] == late);
    bough_release(root);
}
