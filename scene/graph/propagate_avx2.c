// The walk's arithmetic for eight nodes at once, with a node to each lane. The operations and their
// order are those of simd_internal.h and enclose_internal.h, so the bits are too; tests hold them
// together.
#include "propagate_internal.h"

#ifdef __x86_64__
#include "../geometry.h"
#include "../math/avx2_internal.h"
#include "enclose_internal.h"

typedef struct Matrix {
    Quad x, y, z;
} Matrix;

AVX2 Lanes load_pair(const char *const from[8], size_t i, size_t offset) {
    return _mm256_set_m128(f4_load(from[i + 4] + offset), f4_load(from[i] + offset));
}

AVX2 Quad gather(const char *const from[8], size_t offset) {
    return transposed((Quad){load_pair(from, 0, offset), load_pair(from, 1, offset),
                             load_pair(from, 2, offset), load_pair(from, 3, offset)});
}

AVX2 void store_pair(BoughNode *const nodes[8], size_t i, size_t offset, Lanes pair) {
    f4_store((char *)nodes[i] + offset, _mm256_castps256_ps128(pair));
    f4_store((char *)nodes[i + 4] + offset, _mm256_extractf128_ps(pair, 1));
}

AVX2 void scatter(BoughNode *const nodes[8], size_t offset, Quad q) {
    q = transposed(q);
    store_pair(nodes, 0, offset, q.x);
    store_pair(nodes, 1, offset, q.y);
    store_pair(nodes, 2, offset, q.z);
    store_pair(nodes, 3, offset, q.w);
}

AVX2 Lanes zero_below(Lanes v, Lanes least) {
    Lanes is_noise = _mm256_cmp_ps(size_of(v), least, _CMP_LT_OQ);
    return _mm256_andnot_ps(size_of(is_noise), v);
}

AVX2 Matrix compose(Quad translation, Quad q, Quad scale) {
    Lanes least = _mm256_max_ps(_mm256_max_ps(size_of(q.x), size_of(q.y)),
                                _mm256_max_ps(size_of(q.z), size_of(q.w))) *
                  BOUGH_QUAT_NOISE;
    q = (Quad){zero_below(q.x, least), zero_below(q.y, least), zero_below(q.z, least),
               zero_below(q.w, least)};
    Lanes norm = (q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w);
    Lanes factor = 2.0F / _mm256_max_ps(norm, _mm256_set1_ps(1e-30F));
    Lanes x2 = q.x * factor, y2 = q.y * factor, z2 = q.z * factor;
    Lanes xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
    Lanes xy = q.x * y2, yz = q.y * z2, zx = q.z * x2;
    Lanes wx = q.w * x2, wy = q.w * y2, wz = q.w * z2;
    return (Matrix){
        {(1.0F - (yy + zz)) * scale.x, (xy - wz) * scale.y, (zx + wy) * scale.z, translation.x},
        {(xy + wz) * scale.x, (1.0F - (zz + xx)) * scale.y, (yz - wx) * scale.z, translation.y},
        {(zx - wy) * scale.x, (yz + wx) * scale.y, (1.0F - (xx + yy)) * scale.z, translation.z}};
}

// Adding zero turns -0 into 0, as row_times does.
AVX2 Quad times(Quad row, const Matrix *m) {
    return (Quad){(row.x * m->x.x + row.y * m->y.x) + (row.z * m->z.x + 0.0F),
                  (row.x * m->x.y + row.y * m->y.y) + (row.z * m->z.y + 0.0F),
                  (row.x * m->x.z + row.y * m->y.z) + (row.z * m->z.z + 0.0F),
                  (row.x * m->x.w + row.y * m->y.w) + (row.z * m->z.w + row.w)};
}

AVX2 Lanes along(Quad row, Quad point) {
    return (row.x * point.x + row.y * point.y) + (row.z * point.z + row.w);
}

AVX2 Quad transform_bound(const Matrix *m, Quad bound) {
    const Lanes zero = _mm256_setzero_ps();
    Lanes xx = m->x.x * m->x.x + m->y.x * m->y.x + m->z.x * m->z.x;
    Lanes yy = m->x.y * m->x.y + m->y.y * m->y.y + m->z.y * m->z.y;
    Lanes zz = m->x.z * m->x.z + m->y.z * m->y.z + m->z.z * m->z.z;
    Lanes xy = size_of(m->x.x * m->x.y + m->y.x * m->y.y + m->z.x * m->z.y);
    Lanes yz = size_of(m->x.y * m->x.z + m->y.y * m->y.z + m->z.y * m->z.z);
    Lanes zx = size_of(m->x.z * m->x.x + m->y.z * m->y.x + m->z.z * m->z.x);
    Lanes largest =
        _mm256_max_ps(_mm256_max_ps(zero, zz + zx + yz), _mm256_max_ps(yy + yz + xy, xx + xy + zx));
    Lanes radius = _mm256_sqrt_ps(largest) * bound.w;
    Lanes x = along(m->x, bound), y = along(m->y, bound), z = along(m->z, bound);
    radius += (radius + (size_of(z) + (size_of(y) + size_of(x)))) * BOUGH_BOUND_SLACK;
    Lanes filled = _mm256_cmp_ps(bound.w, zero, _CMP_GE_OQ);
    return (Quad){_mm256_and_ps(x, filled), _mm256_and_ps(y, filled), _mm256_and_ps(z, filled),
                  _mm256_blendv_ps(_mm256_set1_ps(-1), radius, filled)};
}

AVX2 Matrix local_of(BoughNode *const nodes[8]) {
    const char *const *own = (const char *const *)nodes;
    return compose(gather(own, offsetof(BoughNode, translation)),
                   gather(own, offsetof(BoughNode, rotation)),
                   gather(own, offsetof(BoughNode, scale)));
}

AVX2 Matrix place(BoughNode *const nodes[8], const Matrix *local) {
    enum {
        WORLD = offsetof(BoughNode, world),
        ROW = sizeof(Float4)
    };
    const char *parents[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) parents[i] = (const char *)nodes[i]->parent;
    Matrix world = {times(gather(parents, WORLD), local),
                    times(gather(parents, WORLD + ROW), local),
                    times(gather(parents, WORLD + 2 * ROW), local)};
    scatter(nodes, WORLD, world.x);
    scatter(nodes, WORLD + ROW, world.y);
    scatter(nodes, WORLD + 2 * ROW, world.z);
    return world;
}

AVX2 void bound(BoughNode *const nodes[8], const Matrix *world) {
    static const BoughBound empty = {{0, 0, 0}, -1};
    const char *models[8];
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        models[i] = (const char *)(nodes[i]->geometry ? &nodes[i]->geometry->data.bound : &empty);
    scatter(nodes, offsetof(BoughNode, bound), transform_bound(world, gather(models, 0)));
}

// Each step is a long chain, so it is taken for all before the next, and the chains overlap.
BOUGH_WITH_AVX2 void bough_place_by_eights(BoughNode **nodes, size_t count, size_t bounded) {
    Matrix matrices[BOUGH_WALK_BATCH / 8];
    for (; count % 8; count++) nodes[count] = nodes[0];
    for (size_t i = 0; i < count; i += 8) matrices[i / 8] = local_of(nodes + i);
    for (size_t i = 0; i < count; i += 8) {
        Matrix world = place(nodes + i, &matrices[i / 8]);
        if (i < bounded) matrices[i / 8] = world;
    }
    for (size_t i = 0; i < bounded; i += 8) bound(nodes + i, &matrices[i / 8]);
}

AVX2 Float4 bound_of(void *const *nodes, size_t index, size_t count) {
    return index < count ? f4_load(&((const BoughNode *)nodes[index])->bound) : BOUGH_NO_SPHERE;
}

// The least in each of three vectors, in the first three lanes. None holds NaN.
AVX2 Float4 least_of(Lanes x, Lanes y, Lanes z) {
    Lanes xy = _mm256_min_ps(_mm256_unpacklo_ps(x, y), _mm256_unpackhi_ps(x, y));
    z = _mm256_min_ps(z, _mm256_permute_ps(z, 0xB1));
    Lanes all = _mm256_min_ps(_mm256_shuffle_ps(xy, z, 0x04), _mm256_shuffle_ps(xy, z, 0xAE));
    return f4_min(_mm256_castps256_ps128(all), _mm256_extractf128_ps(all, 1));
}

AVX2 bool enclose(void *const *nodes, size_t count, Float4 *bound) {
    Quad s =
        transposed((Quad){_mm256_set_m128(bound_of(nodes, 4, count), bound_of(nodes, 0, count)),
                          _mm256_set_m128(bound_of(nodes, 5, count), bound_of(nodes, 1, count)),
                          _mm256_set_m128(bound_of(nodes, 6, count), bound_of(nodes, 2, count)),
                          _mm256_set_m128(bound_of(nodes, 7, count), bound_of(nodes, 3, count))});
    const Lanes zero = _mm256_setzero_ps(), far = _mm256_set1_ps(INFINITY);
    Lanes empty = _mm256_cmp_ps(s.w, zero, _CMP_NGE_UQ);
    unsigned filled = ~(unsigned)_mm256_movemask_ps(empty) & 0xFF;
    if (!(filled & (filled - 1))) return false;
    Lanes radius = _mm256_or_ps(s.w, empty); // NaN, which the minima and maxima pass over
    BoughSpread spread = {
        .low = least_of(_mm256_min_ps(s.x - radius, far), _mm256_min_ps(s.y - radius, far),
                        _mm256_min_ps(s.z - radius, far)),
        .high = -least_of(_mm256_min_ps(-s.x - radius, far), _mm256_min_ps(-s.y - radius, far),
                          _mm256_min_ps(-s.z - radius, far))};
    Float4 center = bough_spread_center(&spread);
    Lanes x = s.x - center[0], y = s.y - center[1], z = s.z - center[2];
    Lanes reach = _mm256_max_ps(_mm256_sqrt_ps(x * x + y * y + z * z) + radius, zero);
    *bound = bough_enclosing_sphere(
        center, f4_max(_mm256_castps256_ps128(reach), _mm256_extractf128_ps(reach, 1)));
    return true;
}

BOUGH_WITH_AVX2 bool bough_enclose_eight(BoughNode *node, BoughPlaces children) {
    Float4 bound = BOUGH_NO_SPHERE;
    if (!(children.end == 8 ? enclose(children.items, 8, &bound)
                            : enclose(children.items, children.end, &bound)))
        return false;
    f4_store(&node->bound, bound);
    return true;
}
#endif
