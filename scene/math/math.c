#include "../../object/elementary_internal.h"
#include "simd_internal.h"

#include <math.h>

float bough_vec3_length(BoughVec3 v) {
    return (float)bough_exact_length(v);
}

BoughVec3 bough_vec3_normalize(BoughVec3 v) {
    double length = bough_exact_length(v);
    if (!(length > 0)) return (BoughVec3){0, 0, 0};
    return (BoughVec3){(float)(v.x / length), (float)(v.y / length), (float)(v.z / length)};
}

BoughQuat bough_quat_identity(void) {
    return (BoughQuat){0, 0, 0, 1};
}

BoughQuat bough_quat_axis_angle(BoughVec3 axis, double angle) {
    return f4_to_quat(f4_quat_about(axis, bough_sine_cosine(angle / 2)));
}

BoughQuat bough_quat_euler(BoughVec3 angles) {
    BoughQuat x = bough_quat_axis_angle((BoughVec3){1, 0, 0}, angles.x);
    BoughQuat y = bough_quat_axis_angle((BoughVec3){0, 1, 0}, angles.y);
    BoughQuat z = bough_quat_axis_angle((BoughVec3){0, 0, 1}, angles.z);
    return bough_quat_mul(z, bough_quat_mul(y, x));
}

// The diagonal gives one part, which is chosen to be large, and the other entries its product with
// each of the rest.
static BoughQuat quat_from_axes(BoughVec3 x, BoughVec3 y, BoughVec3 z) {
    float trace = x.x + y.y + z.z;
    const float squares[] = {1 - y.y - z.z + x.x, 1 - x.x - z.z + y.y, 1 - x.x - y.y + z.z,
                             1 + trace};
    const float xy = x.y + y.x, xz = x.z + z.x, yz = y.z + z.y;
    const float wx = y.z - z.y, wy = z.x - x.z, wz = x.y - y.x;
    const Float4 products[] = {{0, xy, xz, wx}, {xy, 0, yz, wy}, {xz, yz, 0, wz}, {wx, wy, wz, 0}};
    size_t large = trace >= 0 ? 3 : x.x >= y.y && x.x >= z.z ? 0 : y.y >= z.z ? 1 : 2;
    float twice = sqrtf(squares[large]);
    Float4 q = products[large] * (0.5F / twice);
    q[large] = twice * 0.5F;
    return bough_quat_normalize((BoughQuat){q[0], q[1], q[2], q[3]});
}

// The unit vector across the unit `axis` that is nearest to `wish`; any, if `wish` is along it.
static BoughVec3 across(BoughVec3 axis, BoughVec3 wish) {
    BoughVec3 side = bough_vec3_cross(axis, bough_vec3_normalize(wish));
    if (!(bough_vec3_dot(side, side) > 1e-12F))
        side = bough_vec3_cross(axis,
                                fabsf(axis.y) < 0.9F ? bough_vec3(0, 1, 0) : bough_vec3(0, 0, -1));
    return bough_vec3_normalize(bough_vec3_cross(side, axis));
}

BoughQuat bough_quat_look(BoughVec3 forward, BoughVec3 up) {
    if (!(bough_exact_length(forward) > 0)) return bough_quat_identity();
    BoughVec3 z = bough_vec3_scale(bough_vec3_normalize(forward), -1), y = across(z, up);
    return quat_from_axes(bough_vec3_cross(y, z), y, z);
}

BoughQuat bough_quat_between(BoughVec3 from, BoughVec3 to) {
    from = bough_vec3_normalize(from);
    to = bough_vec3_normalize(to);
    BoughVec3 axis = bough_vec3_cross(from, to);
    double sine = bough_exact_length(axis), cosine = bough_vec3_dot(from, to);
    if (sine < 1e-6 && cosine < 0) axis = across(from, (BoughVec3){0, 1, 0});
    return bough_quat_axis_angle(axis, bough_atan2(sine, cosine));
}

BoughQuat bough_quat_mul(BoughQuat a, BoughQuat b) {
    return f4_to_quat(f4_quat_mul(f4_of_quat(a), f4_of_quat(b)));
}

BoughQuat bough_quat_normalize(BoughQuat q) {
    return f4_to_quat(f4_quat_normalize(f4_of_quat(q)));
}

BoughQuat bough_quat_inverse(BoughQuat q) {
    return (BoughQuat){-q.x, -q.y, -q.z, q.w};
}

BoughVec3 bough_quat_rotate(BoughQuat q, BoughVec3 v) {
    BoughVec3 axis = {q.x, q.y, q.z}, side = bough_vec3_scale(bough_vec3_cross(axis, v), 2);
    return bough_vec3_add(
        v, bough_vec3_add(bough_vec3_scale(side, q.w), bough_vec3_cross(axis, side)));
}

Float4 bough_slerp_wide(Float4 a, Float4 b, float cosine, float u) {
    double angle = bough_acos(fmax(-1, fmin(1, cosine))), sine = bough_sin(angle);
    // The ends are one rotation, so there is no plane to turn in.
    if (sine < 1e-6) return cosine > 0 ? a + (b - a) * u : a;
    return a * (float)(bough_sin((1 - (double)u) * angle) / sine) +
           b * (float)(bough_sin(u * angle) / sine);
}

BoughQuat bough_quat_slerp(BoughQuat a, BoughQuat b, float u) {
    Float4 from = f4_of_quat(a), to = f4_of_quat(b);
    float cosine = f4_sum(from * to)[0];
    f4_store(&a, f4_slerp(from, cosine < 0 ? -to : to, fabsf(cosine), u));
    return a;
}

BoughAffine bough_affine_identity(void) {
    return (BoughAffine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};
}

BoughAffine bough_affine_compose(BoughVec3 translation, BoughQuat rotation, BoughVec3 scale) {
    BoughAffine m;
    rows_store(&m, rows_compose((Float4){translation.x, translation.y, translation.z, 0},
                                f4_of_quat(rotation), (Float4){scale.x, scale.y, scale.z, 0}));
    return m;
}

bool bough_affine_decompose(const BoughAffine *m, BoughVec3 *translation, BoughQuat *rotation,
                            BoughVec3 *scale) {
    BoughVec3 columns[3], axes[3];
    size_t longest = 0;
    for (size_t i = 0; i < 3; i++) {
        columns[i] = bough_affine_column(m, i);
        if (bough_exact_length(columns[i]) > bough_exact_length(columns[longest])) longest = i;
    }
    if (bough_affine_determinant(m) < 0) columns[0] = bough_vec3_scale(columns[0], -1);
    // Start from the longest axis, so that flattened ones still get a direction.
    size_t next = (longest + 1) % 3, last = (longest + 2) % 3;
    BoughVec3 lead =
        bough_exact_length(columns[longest]) > 0 ? columns[longest] : bough_vec3(1, 0, 0);
    axes[longest] = bough_vec3_normalize(lead);
    axes[next] = across(axes[longest], bough_exact_length(columns[next]) > 0
                                           ? columns[next]
                                           : bough_vec3_cross(columns[last], axes[longest]));
    axes[last] = bough_vec3_cross(axes[longest], axes[next]);

    float factors[3];
    bool exact = true;
    for (size_t i = 0; i < 3; i++) {
        BoughVec3 column = bough_affine_column(m, i);
        factors[i] = bough_vec3_dot(column, axes[i]);
        BoughVec3 rest = bough_vec3_sub(column, bough_vec3_scale(axes[i], factors[i]));
        exact &= bough_exact_length(rest) <= 1e-5 * bough_exact_length(column);
    }
    *translation = bough_affine_column(m, 3);
    *rotation = quat_from_axes(axes[0], axes[1], axes[2]);
    *scale = (BoughVec3){factors[0], factors[1], factors[2]};
    return exact;
}

BoughAffine bough_affine_mul(const BoughAffine *a, const BoughAffine *b) {
    BoughAffine product;
    rows_store(&product, rows_mul(rows_load(a), rows_load(b)));
    return product;
}

// In doubles, so that very small and very large scales neither vanish nor overflow.
static double cofactor(const BoughAffine *m, size_t row, size_t column) {
    const float *a = m->rows[(row + 1) % 3], *b = m->rows[(row + 2) % 3];
    size_t left = (column + 1) % 3, right = (column + 2) % 3;
    return (double)a[left] * b[right] - (double)a[right] * b[left];
}

double bough_affine_determinant(const BoughAffine *m) {
    const float *top = m->rows[0];
    return top[0] * cofactor(m, 0, 0) + top[1] * cofactor(m, 0, 1) + top[2] * cofactor(m, 0, 2);
}

bool bough_affine_invert(const BoughAffine *m, BoughAffine *out) {
    double reciprocal = 1 / bough_affine_determinant(m);
    BoughAffine inverse;
    for (size_t row = 0; row < 3; row++) {
        double shift = 0;
        for (size_t column = 0; column < 3; column++) {
            double entry = cofactor(m, column, row) * reciprocal;
            inverse.rows[row][column] = (float)entry;
            shift -= entry * m->rows[column][3];
            if (!isfinite(inverse.rows[row][column])) return false;
        }
        inverse.rows[row][3] = (float)shift;
    }
    *out = inverse;
    return true;
}

BoughVec3 bough_affine_direction(const BoughAffine *m, BoughVec3 direction) {
    float out[3];
    for (size_t i = 0; i < 3; i++)
        out[i] = bough_vec3_dot(bough_vec3(m->rows[i][0], m->rows[i][1], m->rows[i][2]), direction);
    return (BoughVec3){out[0], out[1], out[2]};
}

BoughVec3 bough_affine_point(const BoughAffine *m, BoughVec3 point) {
    return bough_vec3_add(bough_affine_direction(m, point), bough_affine_column(m, 3));
}

BoughVec3 bough_affine_normal(const BoughAffine *m, BoughVec3 normal) {
    double out[3], squared = 0;
    for (size_t i = 0; i < 3; i++) {
        out[i] = cofactor(m, i, 0) * normal.x + cofactor(m, i, 1) * normal.y +
                 cofactor(m, i, 2) * normal.z;
        squared += out[i] * out[i];
    }
    if (!(squared > 0)) return (BoughVec3){0, 0, 0};
    double factor = (bough_affine_determinant(m) < 0 ? -1 : 1) / sqrt(squared);
    return (BoughVec3){(float)(out[0] * factor), (float)(out[1] * factor),
                       (float)(out[2] * factor)};
}

BoughVec3 bough_affine_column(const BoughAffine *m, size_t column) {
    return (BoughVec3){m->rows[0][column], m->rows[1][column], m->rows[2][column]};
}

void bough_affine_to_columns(const BoughAffine *m, float columns[16]) {
    for (size_t i = 0; i < 16; i++)
        columns[i] = i % 4 < 3 ? m->rows[i % 4][i / 4] : (float)(i == 15);
}

BoughAffine bough_affine_from_columns(const float columns[16]) {
    BoughAffine m;
    for (size_t i = 0; i < 12; i++) m.rows[i / 4][i % 4] = columns[i % 4 * 4 + i / 4];
    return m;
}
