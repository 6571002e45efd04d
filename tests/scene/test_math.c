#include "tests/support/nodes.h"

#include "object/elementary_internal.h"

static void assert_same_affine(const BoughAffine *got, const BoughAffine *want, double tolerance) {
    for (int i = 0; i < 12; i++)
        assert_near(got->rows[i / 4][i % 4], want->rows[i / 4][i % 4], tolerance);
}

Test(math, scale_comes_first_and_translation_last) {
    BoughAffine m =
        bough_affine_compose(bough_vec3(10, 20, 30), turn(0, 0, 1, 90), bough_vec3(2, 3, 4));
    assert_vec3(bough_affine_point(&m, bough_vec3(1, 1, 1)), 10 - 3, 20 + 2, 30 + 4);
    assert_near(bough_affine_determinant(&m), 24, 1e-4);
    assert_vec3(bough_affine_normal(&m, bough_vec3(2, 3, 0)), -sqrtf(0.5F), sqrtf(0.5F), 0);
}

Test(math, a_rotation_need_not_have_unit_length) {
    BoughAffine long_one =
        bough_affine_compose(bough_vec3(0, 0, 0), (BoughQuat){0, 0, 5, 5}, bough_vec3(1, 1, 1));
    assert_vec3(bough_affine_point(&long_one, bough_vec3(1, 0, 0)), 0, 1, 0);
    BoughAffine zero =
        bough_affine_compose(bough_vec3(0, 0, 0), (BoughQuat){0}, bough_vec3(1, 1, 1));
    assert_vec3(bough_affine_point(&zero, bough_vec3(1, 2, 3)), 1, 2, 3);
}

Test(math, parts_survive_mirroring_and_zero_scale) {
    uint64_t seed = 5;
    for (int round = 0; round < 400; round++) {
        BoughVec3 scale = random_vec3(&seed, 3), translation;
        for (int axis = 0; axis < 3; axis++)
            if (round % 16 < 8 && round >> axis & 1) (&scale.x)[axis] = 0;
        BoughQuat rotation = random_turn(&seed);
        BoughAffine m = bough_affine_compose(random_vec3(&seed, 9), rotation, scale), inverse;
        cr_assert(bough_affine_decompose(&m, &translation, &rotation, &scale), "round %d", round);
        BoughAffine again = bough_affine_compose(translation, rotation, scale);
        assert_same_affine(&again, &m, 1e-5);
        if (fabs(bough_affine_determinant(&m)) < 0.1) continue;
        cr_assert(bough_affine_invert(&m, &inverse));
        BoughAffine product = bough_affine_mul(&inverse, &m), identity = bough_affine_identity();
        assert_same_affine(&product, &identity, 1e-3);
    }
}

Test(math, slerp_turns_at_a_steady_rate_through_any_angle) {
    for (int degrees = 0; degrees < 180; degrees++) {
        for (int tenth = 0; tenth <= 10; tenth++) {
            BoughQuat q =
                bough_quat_slerp(turn(0, 0, 1, 10), turn(0, 0, 1, 10 + degrees), (float)tenth / 10);
            double half = (10 + degrees * tenth / 10.0) * BOUGH_PI / 360;
            assert_near(q.z, sin(half), 4e-7);
            assert_near(q.w, cos(half), 4e-7);
        }
    }
}

Test(math, directions_give_rotations) {
    BoughQuat look = bough_quat_look(bough_vec3(3, 0, 0), bough_vec3(0, 0, 2));
    assert_vec3(bough_quat_rotate(look, bough_vec3(0, 0, -1)), 1, 0, 0);
    assert_vec3(bough_quat_rotate(look, bough_vec3(0, 1, 0)), 0, 0, 1);
    BoughQuat about = bough_quat_between(bough_vec3(0, 1, 0), bough_vec3(0, -2, 0));
    assert_vec3(bough_quat_rotate(about, bough_vec3(0, 1, 0)), 0, -1, 0);
}

// Wild Magic's row sum gives 3.536 here, and culls what is visible.
Test(math, a_bound_grows_by_the_true_stretch) {
    BoughAffine m =
        bough_affine_compose(bough_vec3(0, 0, 0), turn(0, 0, 1, 45), bough_vec3(4, 1, 1));
    float radius = bough_bound_transform((BoughBound){.radius = 1}, &m).radius;
    cr_assert(radius >= 4 && radius < 4.0001F);
}

// The C library's are good to the last place or so, whichever way they round it.
Test(math, elementary_functions_agree_with_the_c_librarys) {
    uint64_t seed = 7;
    for (int i = 0; i < 20000; i++) {
        double x = ldexp(random_between(&seed, -1, 1) / 3.0, (int)random_below(&seed, 40) - 19);
        double y = random_between(&seed, -1, 1) / 1.01;
        const double pairs[][2] = {{bough_sin(x), sin(x)},
                                   {bough_cos(x), cos(x)},
                                   {bough_atan2(y, x), atan2(y, x)},
                                   {bough_acos(y), acos(y)},
                                   {bough_exp2(40 * y), exp2(40 * y)},
                                   {bough_expm1(y), expm1(y)},
                                   {bough_expm1(700 * y), expm1(700 * y)},
                                   {bough_expm1(x / 1024), expm1(x / 1024)},
                                   {bough_tan(x), tan(x)},
                                   {bough_log2(fabs(x)), log2(fabs(x))},
                                   {bough_pow(1 + y / 2, 2.4), pow(1 + y / 2, 2.4)},
                                   {bough_cbrt(x), cbrt(x)}};
        for (size_t k = 0; k < BOUGH_COUNT_OF(pairs); k++)
            if (!(fabs(pairs[k][0] - pairs[k][1]) <= 2e-15 * fabs(pairs[k][1])))
                cr_assert_fail("function %zu at %.17g and %.17g", k, x, y);
    }
    cr_assert(bough_pow(0, 2.4) == 0 && bough_pow(0.5, INFINITY) == 0 && bough_pow(4, 0.5) == 2);
    assert_near(bough_sin(1e9), sin(1e9), 1e-7);
    cr_assert(bough_atan2(0, 0) == 0 && bough_atan2(0, -1) == BOUGH_PI && bough_acos(1) == 0);
    cr_assert(isnan(bough_cos(INFINITY)) && bough_exp2(-3) == 0.125 && bough_cbrt(-8) == -2);
    cr_assert(bough_expm1(-1e300) == -1 && isinf(bough_expm1(720)) && isnan(bough_expm1(NAN)));
}
