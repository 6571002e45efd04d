#include "angles.h"

#include <math.h>

static float turned_towards(double degrees, double near) {
    return (float)(degrees + 360 * round((near - degrees) / 360));
}

static BoughVec3 all_turned_towards(double x, double y, double z, BoughVec3 near) {
    return bough_vec3(turned_towards(x, near.x), turned_towards(y, near.y),
                      turned_towards(z, near.z));
}

// The sum and the difference of x and z are found apart. A quarter turn about y leaves one of them
// free, and the other still exact.
BoughVec3 degrees_near(BoughQuat rotation, BoughVec3 near) {
    BoughQuat q = bough_quat_normalize(rotation);
    double rising = hypot((double)q.w + q.y, (double)q.x - q.z);
    double falling = hypot((double)q.w - q.y, (double)q.x + q.z);
    double y = 2 * atan2(rising, falling) * DEGREES - 90;
    double sum = 2 * atan2((double)q.x + q.z, (double)q.w - q.y) * DEGREES;
    double difference = 2 * atan2((double)q.x - q.z, (double)q.w + q.y) * DEGREES;
    if (falling < 1e-4) sum = difference + 2 * near.z;
    if (rising < 1e-4) difference = sum - 2 * near.z;
    double x = (sum + difference) / 2, z = (sum - difference) / 2;
    BoughVec3 one = all_turned_towards(x, y, z, near);
    BoughVec3 other = all_turned_towards(x + 180, 180 - y, z + 180, near);
    return bough_vec3_length(bough_vec3_sub(other, near)) <
                   bough_vec3_length(bough_vec3_sub(one, near))
               ? other
               : one;
}

BoughQuat rotation_near(BoughVec3 degrees, BoughQuat near) {
    BoughQuat q =
        bough_quat_normalize(bough_quat_euler(bough_vec3_scale(degrees, (float)(1 / DEGREES))));
    bool opposed = q.x * near.x + q.y * near.y + q.z * near.z + q.w * near.w < 0;
    return opposed ? (BoughQuat){-q.x, -q.y, -q.z, -q.w} : q;
}
