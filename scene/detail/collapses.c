// Collapse records: their fields, and the checks that make it safe to follow any that pass.
#include "../../object/error_internal.h"
#include "../../object/memory.h"
#include "../query/tree_internal.h"
#include "clod_internal.h"

#include <math.h>

static bool check_order(const BoughCollapses *self, BoughError *error) {
    const uint32_t *order = bough_array_data(self->order);
    size_t count = bough_array_rows(self->order), i = 0;
    bool *seen = bough_allocate(count, sizeof *seen);
    if (!seen) return bough_fail_memory(error);
    for (; i < count && order[i] < count && !seen[order[i]]; i++) seen[order[i]] = true;
    bough_free(seen);
    return i == count || bough_fail(error, BOUGH_ERROR_INVALID,
                                    "order[%zu] is %u, but it must list each of %zu triangles once",
                                    i, order[i], count);
}

static bool check_step(BoughCollapses *self, size_t index, BoughCollapseStep before,
                       BoughError *error) {
    BoughCollapseStep step = ((const BoughCollapseStep *)bough_array_data(self->steps))[index];
    const BoughRewrite *rewrites = bough_array_data(self->rewrites);
    if (step.triangles < 1 || step.triangles > before.triangles)
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "steps[%zu] leaves %u triangles, but must leave from 1 to %u", index,
                          step.triangles, before.triangles);
    if (step.rewrites < before.rewrites || step.rewrites > bough_array_rows(self->rewrites))
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "steps[%zu] ends at rewrite %u, but must end from %u to %zu", index,
                          step.rewrites, before.rewrites, bough_array_rows(self->rewrites));
    for (size_t i = before.rewrites; i < step.rewrites; i++) {
        if (rewrites[i].corner / 3 >= step.triangles)
            return bough_fail(error, BOUGH_ERROR_INVALID,
                              "rewrites[%zu] is of corner %u, but its step leaves %u triangles", i,
                              rewrites[i].corner, step.triangles);
        if (rewrites[i].vertex >= self->vertices_used)
            self->vertices_used = (size_t)rewrites[i].vertex + 1;
    }
    return true;
}

static bool check_steps(BoughCollapses *self, BoughError *error) {
    const BoughCollapseStep *steps = bough_array_data(self->steps);
    const float *errors = bough_array_data(self->errors);
    size_t count = bough_array_rows(self->steps);
    if (bough_array_rows(self->errors) != count)
        return bough_fail(error, BOUGH_ERROR_INVALID, "it has %zu steps but %zu errors", count,
                          bough_array_rows(self->errors));
    BoughCollapseStep before = {(uint32_t)bough_array_rows(self->order), 0};
    self->vertices_used = 0;
    for (size_t i = 0; i < count; before = steps[i++]) {
        if (!(errors[i] >= (i ? errors[i - 1] : 0)))
            return bough_fail(error, BOUGH_ERROR_INVALID,
                              "errors[%zu] is %g, but errors must rise from 0", i, errors[i]);
        if (!check_step(self, i, before, error)) return false;
    }
    return before.rewrites == bough_array_rows(self->rewrites) ||
           bough_fail(error, BOUGH_ERROR_INVALID, "its steps use %u of its %zu rewrites",
                      before.rewrites, bough_array_rows(self->rewrites));
}

static bool validate_collapses(BoughObject *object, BoughError *error) {
    BoughCollapses *self = (BoughCollapses *)object;
    if (self->checked && (self->sound || !error))
        return self->sound ||
               bough_fail(NULL, BOUGH_ERROR_INVALID, "its steps do not fit its order");
    BoughError why;
    self->sound = check_order(self, &why) && check_steps(self, &why);
    self->checked = self->sound || why.kind != BOUGH_ERROR_MEMORY;
    return self->sound || bough_fail_with(error, &why);
}

static void changed(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughCollapses *)object)->version++;
    ((BoughCollapses *)object)->checked = false;
}

#define RECORDS(member, Element, width, text)                                                      \
    BOUGH_ARRAY_FIELD(BoughCollapses, member, Element, width, .changed = changed, .help = (text))

BOUGH_DEFINE_TYPE(
    BoughCollapses, BoughObject, .flags = BOUGH_TYPE_RESOURCE, .validate = validate_collapses,
    .help = "The steps by which a ClodMesh simplifies its geometry",
    BOUGH_FIELDS(
        RECORDS(order, UINT, 1, "The geometry's triangles, those that go first at the end"),
        RECORDS(steps, UINT, 2, "After each step: the triangles left, and the rewrites made"),
        RECORDS(rewrites, UINT, 2, "A corner of the ordered triangles, and its new vertex"),
        RECORDS(errors, FLOAT, 1, "After each step: about how far the surface has moved")));

size_t bough_collapses_count(const BoughCollapses *collapses) {
    return bough_array_rows(collapses->steps);
}

bool bough_collapses_fit(BoughCollapses *collapses, const BoughGeometryData *data,
                         BoughError *error) {
    if (!validate_collapses(&collapses->base, error))
        return bough_error_in_object(error, collapses);
    if (bough_array_rows(collapses->order) != bough_triangle_count(data))
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "its collapses are for %zu triangles, but its geometry has %zu",
                          bough_array_rows(collapses->order), bough_triangle_count(data));
    return collapses->vertices_used <= data->vertex_count ||
           bough_fail(error, BOUGH_ERROR_INVALID,
                      "its collapses use vertex %zu, but its geometry has %zu vertices",
                      collapses->vertices_used - 1, data->vertex_count);
}
