// Constant speed by arc length. A table holds the length up to each step of the spline. A distance
// is found in it by bisection, and refined within the step by Newton's method.
#include "path.h"

#include "../object/elementary_internal.h"
#include "../object/memory.h"
#include "../scene/controller_internal.h"
#include "common_internal.h"

#include <math.h>

enum {
    STEPS = 16
}; // of the table, for each piece between two points

// The length from the start to each step.
typedef struct BoughPathTable {
    size_t steps;
    double lengths[];
} Table;

// A piece as a cubic in u: the sum of terms[k] * u^k.
typedef struct Piece {
    BoughVec3 terms[4];
} Piece;

// Past the ends of an open path, the line goes straight on.
static BoughVec3 point_at(const BoughPathController *self, ptrdiff_t index) {
    const BoughVec3 *points = bough_array_data(self->points);
    ptrdiff_t count = (ptrdiff_t)bough_array_rows(self->points);
    if (count < 2) return bough_vec3(0, 0, 0);
    if (self->closed) return points[(index + count) % count];
    if (index < 0) return bough_vec3_lerp(points[1], points[0], 2);
    return index < count ? points[index] : bough_vec3_lerp(points[count - 2], points[count - 1], 2);
}

static BoughVec3 sum_of(BoughVec3 a, float a_times, BoughVec3 b, float b_times) {
    return bough_vec3_add(bough_vec3_scale(a, a_times), bough_vec3_scale(b, b_times));
}

// A smooth path is a Catmull-Rom spline.
static Piece piece_at(const BoughPathController *self, size_t index) {
    ptrdiff_t at = (ptrdiff_t)index;
    BoughVec3 from = point_at(self, at), to = point_at(self, at + 1),
              chord = bough_vec3_sub(to, from);
    if (!self->smooth) return (Piece){{from, chord}};
    BoughVec3 leaving = sum_of(to, 0.5F, point_at(self, at - 1), -0.5F);
    BoughVec3 arriving = sum_of(point_at(self, at + 2), 0.5F, from, -0.5F);
    BoughVec3 cubic = sum_of(bough_vec3_add(leaving, arriving), 1, chord, -2);
    return (Piece){{from, leaving, bough_vec3_sub(bough_vec3_sub(chord, leaving), cubic), cubic}};
}

static BoughVec3 position_on(const Piece *piece, float u) {
    BoughVec3 sum = piece->terms[3];
    for (size_t k = 3; k--;) sum = sum_of(sum, u, piece->terms[k], 1);
    return sum;
}

static BoughVec3 velocity_on(const Piece *piece, double u) {
    return sum_of(sum_of(piece->terms[3], 3 * (float)u, piece->terms[2], 2), (float)u,
                  piece->terms[1], 1);
}

// Simpson's rule, which is ample over a sixteenth of a piece.
static double length_on(const Piece *piece, double from, double to) {
    double ends =
        bough_vec3_length(velocity_on(piece, from)) + bough_vec3_length(velocity_on(piece, to));
    return (to - from) * (ends + 4.0 * bough_vec3_length(velocity_on(piece, (from + to) / 2))) / 6;
}

static const Table *table_of(BoughPathController *self) {
    size_t points = bough_array_rows(self->points);
    if (self->table || points < 2) return self->table;
    size_t steps = (points - !self->closed) * STEPS;
    Table *table = bough_allocate(1, sizeof *table + (steps + 1) * sizeof(double));
    if (!table) return NULL;
    table->steps = steps;
    for (size_t step = 0; step < steps; step++) {
        Piece piece = piece_at(self, step / STEPS);
        double from = (double)(step % STEPS) / STEPS;
        table->lengths[step + 1] =
            table->lengths[step] + length_on(&piece, from, from + 1.0 / STEPS);
    }
    return self->table = table;
}

double bough_path_length(BoughPathController *path) {
    const Table *table = table_of(path);
    return table ? table->lengths[table->steps] : 0;
}

// The piece and the u at this distance from the start.
static float locate(const BoughPathController *self, double distance, Piece *piece) {
    const Table *table = self->table;
    size_t step = 0;
    for (size_t count = table->steps; count > 1; count -= count / 2)
        step += table->lengths[step + count / 2] <= distance ? count / 2 : 0;
    *piece = piece_at(self, step / STEPS);
    double left = distance - table->lengths[step],
           whole = table->lengths[step + 1] - table->lengths[step];
    double from = (double)(step % STEPS) / STEPS, u = from + (whole > 0 ? left / whole / STEPS : 0);
    for (int round = 0; round < 2; round++) { // Newton's method
        double pace = bough_vec3_length(velocity_on(piece, u));
        if (pace > 0) u -= (length_on(piece, from, u) - left) / pace;
        u = fmin(fmax(u, from), from + 1.0 / STEPS);
    }
    return (float)u;
}

static double within_path(const BoughPathController *self, double distance) {
    double length = self->table->lengths[self->table->steps];
    if (self->closed && length > 0) distance -= floor(distance / length) * length;
    return fmin(fmax(distance, 0), length);
}

static BoughVec3 heading_at(const BoughPathController *self, double distance) {
    Piece piece;
    float u = locate(self, within_path(self, distance), &piece);
    return bough_vec3_normalize(velocity_on(&piece, u));
}

static BoughQuat facing(const BoughPathController *self, double distance) {
    BoughVec3 heading = heading_at(self, distance), up = self->path_up;
    if (self->banking != 0) {
        // Curvature jumps at each point of the spline, so it is measured over half a piece.
        double reach =
            self->table->lengths[self->table->steps] / (double)self->table->steps * STEPS / 4;
        BoughVec3 bend =
            bough_vec3_sub(heading_at(self, distance + reach), heading_at(self, distance - reach));
        BoughVec3 right = bough_vec3_normalize(bough_vec3_cross(heading, up));
        double pull =
            reach > 0 ? bough_vec3_dot(bend, right) / (2 * reach) * self->speed * self->speed : 0;
        double limit = self->max_bank * BOUGH_PI / 180;
        double lean = fmin(fmax(bough_atan2(self->banking * pull / 9.81, 1), -limit), limit);
        up = bough_quat_rotate(bough_quat_axis_angle(heading, lean), up);
    }
    return bough_aim(self->forward, self->up, bough_vec3_scale(heading, self->speed < 0 ? -1 : 1),
                     up);
}

static bool has_progress(const BoughPathController *self) {
    return self->progress && bough_keyframe_width(self->progress) == 1;
}

static void apply(BoughController *controller, BoughObject *target, double time) {
    BoughPathController *self = (BoughPathController *)controller;
    BoughNode *node = bough_cast(BoughNode, target);
    if (!node || !table_of(self)) return;
    double length = bough_path_length(self),
           distance = time * self->speed + (self->speed < 0 ? length : 0);
    if (has_progress(self)) {
        float share;
        bough_keyframe_sample(self->progress, time, &share);
        distance = share * length;
    }
    Piece piece;
    float u = locate(self, within_path(self, distance), &piece);
    bough_node_set_translation(node, position_on(&piece, u));
    if (self->follow) bough_node_set_rotation(node, facing(self, within_path(self, distance)));
}

static void span(const BoughController *controller, double *start, double *end) {
    BoughPathController *self = (BoughPathController *)controller; // the table is only a cache
    *start = 0;
    *end = self->speed != 0 ? bough_path_length(self) / fabsf(self->speed) : 0;
    if (has_progress(self)) bough_controller_span(self->progress, start, end);
}

static const char *drives(const BoughController *controller, size_t index) {
    bool turns = index == 1 && ((const BoughPathController *)controller)->follow;
    return index == 0 ? "translation" : turns ? "rotation" : NULL;
}

static void drop_table(BoughObject *object) {
    bough_free(((BoughPathController *)object)->table);
    ((BoughPathController *)object)->table = NULL;
}

static void shape_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    drop_table(object);
}

static uint64_t demand(const BoughObject *object) {
    return bough_array_rows(((const BoughPathController *)object)->points) * STEPS * sizeof(double);
}

#define PATH_FIELD(member, ...) BOUGH_FIELD(BoughPathController, member, __VA_ARGS__)

BOUGH_DEFINE_TYPE(
    BoughPathController, BoughController, .help = "Moves a node along a path at a constant speed",
    .validate = bough_validate_node_target, .demand = demand, .finalize = drop_table,
    .methods = &(const BoughControllerMethods){.apply = apply,
                                               .span = span,
                                               .drives = drives,
                                               .traits = BOUGH_MINDS_ONLY_TARGET},
    BOUGH_FIELDS(
        BOUGH_ARRAY_FIELD(BoughPathController, points, FLOAT, 3, .changed = shape_changed,
                          .help = "At least two, in the parent's space"),
        PATH_FIELD(closed, .changed = shape_changed, .help = "Whether the last leads to the first"),
        PATH_FIELD(smooth, .initial = {1}, .changed = shape_changed,
                   .help = "A Catmull-Rom spline, or else straight lines"),
        PATH_FIELD(speed, .initial = {1}, .help = "Units a second"),
        BOUGH_LINK_FIELD(BoughPathController, progress, LINK, BoughKeyframeController,
                         .help = "Keys of the share of the length travelled, in place of a speed"),
        PATH_FIELD(follow, .initial = {1}, .help = "Whether the node faces the way it goes"),
        PATH_FIELD(forward, .initial = {0, 0, -1}, .help = "The node's axis that leads"),
        PATH_FIELD(up, .initial = {0, 1, 0}, .help = "The node's axis that is kept upright"),
        PATH_FIELD(path_up, .initial = {0, 1, 0}, .help = "Upright, in the parent's space"),
        PATH_FIELD(banking, .help = "1 leans into bends as a cyclist would, with gravity 9.81"),
        PATH_FIELD(max_bank, .initial = {60}, .help = "The most it leans, in degrees")));
