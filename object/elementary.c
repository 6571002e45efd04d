// Each function brings its argument near zero, where a short Taylor series is exact to the last
// bit. They use only operations whose results IEEE 754 fixes.
#include "elementary_internal.h"

#include "api.h"

#define PI 3.14159265358979323846

static inline double polynomial(const double *terms, size_t count, double x) {
    double sum = terms[count - 1];
#pragma GCC unroll 16
    for (size_t i = count - 1; i; i--) sum = sum * x + terms[i - 1];
    return sum;
}

#define POLYNOMIAL(terms, x) polynomial(terms, BOUGH_COUNT_OF(terms), x)

// For numbers below 2^51.
static double nearest_whole(double number) {
    return number + 0x1.8p52 - 0x1.8p52;
}

BoughSineCosine bough_sine_cosine(double angle) {
    // A quarter turn in three parts. The first two have 33 bits, so their multiples are exact.
    static const double quarter[] = {0x1.921FB544p0, 0x1.0B4611A6p-34, 0x1.3198A2E037073p-69};
    static const double sine_terms[] = {
        -1 / 6.0,        1 / 120.0,        -1 / 5040.0,          1 / 362880.0,
        -1 / 39916800.0, 1 / 6227020800.0, -1 / 1307674368000.0, 1 / 355687428096000.0};
    static const double cosine_terms[] = {
        -1 / 2.0,       1 / 24.0,        -1 / 720.0,         1 / 40320.0,
        -1 / 3628800.0, 1 / 479001600.0, -1 / 87178291200.0, 1 / 20922789888000.0};
    if (!isfinite(angle)) return (BoughSineCosine){NAN, NAN};
    if (angle == 0) return (BoughSineCosine){angle, 1};
    if (fabs(angle) > 1e6) angle = fmod(angle, 2 * PI);
    double quarters = nearest_whole(angle * (2 / PI));
    double rest = angle - quarters * quarter[0] - quarters * quarter[1] - quarters * quarter[2];
    double square = rest * rest, sine = rest + rest * square * POLYNOMIAL(sine_terms, square);
    double cosine = 1 + square * POLYNOMIAL(cosine_terms, square);
    const double turning[] = {sine, cosine, -sine, -cosine};
    uint32_t quadrant = (uint32_t)(int32_t)quarters;
    return (BoughSineCosine){turning[quadrant % 4], turning[(quadrant + 1) % 4]};
}

// From 0 to 1. The angle is halved twice.
static double arctangent(double slope) {
    static const double terms[] = {-1 / 3.0,  1 / 5.0,  -1 / 7.0,  1 / 9.0,  -1 / 11.0, 1 / 13.0,
                                   -1 / 15.0, 1 / 17.0, -1 / 19.0, 1 / 21.0, -1 / 23.0};
    for (int i = 0; i < 2; i++) slope /= 1 + sqrt(1 + slope * slope);
    double square = slope * slope;
    return 4 * (slope + slope * square * POLYNOMIAL(terms, square));
}

double bough_atan2(double y, double x) {
    if (isnan(x) || isnan(y)) return NAN;
    double across = fabs(x), up = fabs(y), angle = up != 0 ? PI / 4 : 0;
    if (up < across) angle = arctangent(up / across);
    if (up > across) angle = PI / 2 - arctangent(across / up);
    return copysign(signbit(x) ? PI - angle : angle, y);
}

double bough_exp2(double power) {
    if (!(fabs(power) < 1100)) return power > 0 ? INFINITY : power < 0 ? 0 : power;
    double whole = nearest_whole(power), exponent = (power - whole) * 0.6931471805599453, sum = 1;
    for (int i = 14; i; i--) sum = 1 + sum * exponent / i;
    return ldexp(sum, (int)whole);
}

double bough_expm1(double x) {
    // The logarithm of 2 in two parts. The first has 32 bits, so its multiples are exact.
    static const double ln2[] = {0x1.62E42FEEp-1, 0x1.A39EF35793C76p-33};
    static const double terms[] = {1 / 2.0,        1 / 6.0,         1 / 24.0,
                                   1 / 120.0,      1 / 720.0,       1 / 5040.0,
                                   1 / 40320.0,    1 / 362880.0,    1 / 3628800.0,
                                   1 / 39916800.0, 1 / 479001600.0, 1 / 6227020800.0};
    if (!(fabs(x) < 750)) return x > 0 ? INFINITY : x < 0 ? -1 : x;
    double whole = nearest_whole(x * 1.4426950408889634),
           rest = x - whole * ln2[0] - whole * ln2[1];
    double sum = rest + rest * rest * POLYNOMIAL(terms, rest);
    return whole == 0 ? sum : ldexp(1 + sum, (int)whole) - 1;
}

// Newton's method, on a number from an eighth to 4.
double bough_cbrt(double number) {
    if (number == 0 || !isfinite(number)) return number;
    int exponent;
    double cube = frexp(fabs(number), &exponent), root = 1;
    cube = ldexp(cube, exponent % 3);
    for (int i = 0; i < 7; i++) root -= (root - cube / (root * root)) / 3;
    return copysign(ldexp(root, exponent / 3), number);
}

// The series of atanh, on a fraction that is brought near 1.
double bough_log2(double number) {
    static const double terms[] = {1,        1.0 / 3,  1.0 / 5,  1.0 / 7,  1.0 / 9, 1.0 / 11,
                                   1.0 / 13, 1.0 / 15, 1.0 / 17, 1.0 / 19, 1.0 / 21};
    if (!(number > 0) || isinf(number)) return number == 0 ? -INFINITY : number < 0 ? NAN : number;
    int whole;
    double fraction = frexp(number, &whole);
    if (fraction < 0.7071067811865476) fraction *= 2, whole--;
    double ratio = (fraction - 1) / (fraction + 1);
    return whole + 2.8853900817779268 * ratio * POLYNOMIAL(terms, ratio * ratio);
}

// Colours go through it by the million, so it multiplies where bough_exp2 divides.
double bough_pow(double base, double power) {
    static const double terms[] = {1,
                                   1,
                                   1.0 / 2,
                                   1.0 / 6,
                                   1.0 / 24,
                                   1.0 / 120,
                                   1.0 / 720,
                                   1.0 / 5040,
                                   1.0 / 40320,
                                   1.0 / 362880,
                                   1.0 / 3628800,
                                   1.0 / 39916800,
                                   1.0 / 479001600,
                                   1.0 / 6227020800};
    double twos = base == 1 || power == 0 ? 0 : power * bough_log2(base);
    if (!(fabs(twos) < 1100)) return bough_exp2(twos);
    double whole = nearest_whole(twos);
    return ldexp(POLYNOMIAL(terms, (twos - whole) * 0.6931471805599453), (int)whole);
}
