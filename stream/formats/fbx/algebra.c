#include "algebra_internal.h"

#include "../../../scene/math.h"

static const int AXES[FBX_ORDER_COUNT][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0},
                                             {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};
static const double DEGREE = BOUGH_PI / 180;

bool fbx_is_uneven(FbxVector scale) {
    double slack = 1e-4 * fabs(scale.at[0]);
    return fabs(scale.at[1] - scale.at[0]) > slack || fabs(scale.at[2] - scale.at[0]) > slack;
}

FbxTurn fbx_turn_mul(FbxTurn a, FbxTurn b) {
    FbxVector sum = fbx_add(fbx_scaled(b.axis, a.w), fbx_scaled(a.axis, b.w));
    return (FbxTurn){fbx_add(sum, fbx_cross(a.axis, b.axis)), a.w * b.w - fbx_dot(a.axis, b.axis)};
}

FbxTurn fbx_turn_inverse(FbxTurn turn) {
    return (FbxTurn){fbx_scaled(turn.axis, -1), turn.w};
}

FbxTurn fbx_turn_of(FbxVector degrees, unsigned order) {
    FbxTurn whole = {.w = 1};
    for (int i = 0; i < 3; i++) {
        int axis = AXES[order][i];
        if (degrees.at[axis] == 0) continue;
        BoughSineCosine half = bough_sine_cosine(fmod(degrees.at[axis], 720) * DEGREE / 2);
        FbxTurn step = {.w = half.cosine};
        step.axis.at[axis] = half.sine;
        whole = fbx_turn_mul(step, whole);
    }
    return whole;
}

FbxVector fbx_rotate(FbxTurn turn, FbxVector v) {
    FbxVector twice = fbx_scaled(fbx_cross(turn.axis, v), 2);
    return fbx_add(fbx_add(v, fbx_scaled(twice, turn.w)), fbx_cross(turn.axis, twice));
}

// Where the first axis ends up gives the last two angles, and what is left over is the first.
FbxVector fbx_degrees_of(FbxTurn turn, unsigned order) {
    int first = AXES[order][0], second = AXES[order][1], third = AXES[order][2];
    double hand = (first + 1) % 3 == second ? 1 : -1;
    FbxVector unit = {0}, degrees = {0};
    unit.at[first] = 1;
    FbxVector moved = fbx_rotate(turn, unit);
    double along = moved.at[first], across = hand * moved.at[second];
    degrees.at[third] = bough_atan2(across, along) / DEGREE;
    degrees.at[second] =
        bough_atan2(-hand * moved.at[third], sqrt(along * along + across * across)) / DEGREE;
    FbxTurn rest = fbx_turn_mul(fbx_turn_inverse(fbx_turn_of(degrees, order)), turn);
    double sign = rest.w < 0 ? -1 : 1;
    degrees.at[first] = 2 * bough_atan2(sign * rest.axis.at[first], sign * rest.w) / DEGREE;
    return degrees;
}

FbxTurn fbx_turn_between(FbxTurn a, FbxTurn b, double u) {
    FbxTurn step = fbx_turn_mul(fbx_turn_inverse(a), b);
    double sine = sqrt(fbx_dot(step.axis, step.axis)), sign = step.w < 0 ? -1 : 1;
    if (!(sine > 0)) return a;
    BoughSineCosine part = bough_sine_cosine(u * bough_atan2(sine, sign * step.w));
    return fbx_turn_mul(a, (FbxTurn){fbx_scaled(step.axis, sign * part.sine / sine), part.cosine});
}

// By the series of the inverse hyperbolic tangent, so that the bits are the same everywhere.
double fbx_log2(double positive) {
    int exponent = 0;
    double fraction = frexp(positive, &exponent), x = (fraction - 1) / (fraction + 1), sum = 0;
    for (int odd = 33; odd > 0; odd -= 2) sum = sum * x * x + 1.0 / odd;
    return exponent + 2 * x * sum / 0.693147180559945309417;
}

double fbx_power(double number, double exponent) {
    if (exponent == 0) return 1;
    if (exponent == 1 || number == 0 || !isfinite(number)) return number;
    return copysign(bough_exp2(exponent * fbx_log2(fabs(number))), number);
}
