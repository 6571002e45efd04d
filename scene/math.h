// Vectors, rotations and affine transforms. Right-handed, column vectors, angles in radians.
#pragma once

#include "../object/api.h"

BOUGH_BEGIN_API

#define BOUGH_PI 3.14159265358979323846

// A sphere. A negative radius means empty, so a single point has a bound too.
typedef struct BoughBound {
    BoughVec3 center;
    float radius;
} BoughBound;

static inline BoughVec3 bough_vec3(float x, float y, float z) {
    BoughVec3 v = {x, y, z};
    return v;
}

static inline BoughVec3 bough_vec3_add(BoughVec3 a, BoughVec3 b) {
    return bough_vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline BoughVec3 bough_vec3_sub(BoughVec3 a, BoughVec3 b) {
    return bough_vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline BoughVec3 bough_vec3_scale(BoughVec3 v, float factor) {
    return bough_vec3(v.x * factor, v.y * factor, v.z * factor);
}

static inline BoughVec3 bough_vec3_lerp(BoughVec3 a, BoughVec3 b, float u) {
    return bough_vec3_add(a, bough_vec3_scale(bough_vec3_sub(b, a), u));
}

static inline float bough_vec3_dot(BoughVec3 a, BoughVec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline BoughVec3 bough_vec3_cross(BoughVec3 a, BoughVec3 b) {
    return bough_vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

float bough_vec3_length(BoughVec3 v);
// A zero vector stays zero.
BoughVec3 bough_vec3_normalize(BoughVec3 v);

BoughQuat bough_quat_identity(void);
// `axis` need not have unit length; a zero one gives no rotation.
BoughQuat bough_quat_axis_angle(BoughVec3 axis, double angle);
// About x, then y, then z.
BoughQuat bough_quat_euler(BoughVec3 angles);
// Turns -z towards `forward`, and +y as near to `up` as it can.
BoughQuat bough_quat_look(BoughVec3 forward, BoughVec3 up);
// The smallest turn from one direction to another.
BoughQuat bough_quat_between(BoughVec3 from, BoughVec3 to);
// `b`, then `a`.
BoughQuat bough_quat_mul(BoughQuat a, BoughQuat b);
BoughQuat bough_quat_normalize(BoughQuat q);
// These three take unit rotations. Slerp goes the short way round.
BoughQuat bough_quat_inverse(BoughQuat q);
BoughVec3 bough_quat_rotate(BoughQuat q, BoughVec3 v);
BoughQuat bough_quat_slerp(BoughQuat a, BoughQuat b, float u);

BoughAffine bough_affine_identity(void);
// Scale, then rotation, then translation.
BoughAffine bough_affine_compose(BoughVec3 translation, BoughQuat rotation, BoughVec3 scale);
// The reverse; mirroring becomes a negative scale. False if the matrix has shear, and the parts
// are then only near it.
bool bough_affine_decompose(const BoughAffine *m, BoughVec3 *translation, BoughQuat *rotation,
                            BoughVec3 *scale);
// `b`, then `a`.
BoughAffine bough_affine_mul(const BoughAffine *a, const BoughAffine *b);
// False, leaving `out` alone, if the matrix flattens space.
bool bough_affine_invert(const BoughAffine *m, BoughAffine *out);
// Negative under mirroring.
double bough_affine_determinant(const BoughAffine *m);
BoughVec3 bough_affine_point(const BoughAffine *m, BoughVec3 point);
BoughVec3 bough_affine_direction(const BoughAffine *m, BoughVec3 direction);
// A surface's unit normal after the transform.
BoughVec3 bough_affine_normal(const BoughAffine *m, BoughVec3 normal);
// Columns 0 to 2 are the axes, and 3 is the translation.
BoughVec3 bough_affine_column(const BoughAffine *m, size_t column);
// To and from a 4x4 matrix in column-major order, as OpenGL and glTF have it.
void bough_affine_to_columns(const BoughAffine *m, float columns[16]);
BoughAffine bough_affine_from_columns(const float columns[16]);

// Each result encloses what it is given, under shear too. Points that are not finite are ignored.
BoughBound bough_bound_of_points(const BoughVec3 *points, size_t count);
BoughBound bough_bound_transform(BoughBound bound, const BoughAffine *m);
BoughBound bough_bound_merge(BoughBound a, BoughBound b);

BOUGH_END_API
