// Release 1.0.0 read all of these, so they are only warned of.
#include "advice_internal.h"

#include "../../object/access.h"

#include <math.h>

enum {
    MOST_DOUBTS = 10 // for a file
};

// Well past the brightest that anyone would mean, and the longest quaternion.
static const float BYTE_COLOR = 16, ANGLE_IN_QUATERNION = 4;
static const float RADIANS_IN_FOV = 1.6F; // a little over a right angle

static void doubt(BoughDoubts *doubts, const BoughYaml *node, const char *subject,
                  const char *why) {
    if (doubts->count++ < MOST_DOUBTS && !bough_read_is_forecast(doubts->context))
        bough_read_warn(doubts->context, "line %u: %s %s", node->line, subject, why);
}

static float largest_of(const float *numbers, size_t count) {
    float largest = 0;
    for (size_t i = 0; i < count; i++) largest = fmaxf(largest, fabsf(numbers[i]));
    return largest;
}

static bool looks_like_degrees(double angle) {
    return angle != 0 && fabs(angle) <= 720 && fmod(angle, 45) == 0;
}

void bough_doubt_value(BoughDoubts *doubts, const BoughYaml *node, const BoughField *field,
                       const void *value) {
    bool is_color = field->flags & BOUGH_FIELD_COLOR && field->kind >= BOUGH_KIND_VEC3;
    if (field->kind != BOUGH_KIND_QUAT && !is_color) return;
    float largest = largest_of(value, bough_kind_numbers(field->kind));
    if (!is_color && largest > ANGLE_IN_QUATERNION && looks_like_degrees(largest))
        doubt(doubts, node, field->name, "seems to hold an angle; " BOUGH_ROTATION_ADVICE);
    if (is_color && largest > BYTE_COLOR && largest <= 255 && largest == floorf(largest))
        doubt(doubts, node, field->name, "is far past white; colours run from 0 to 1, not to 255");
    if (is_color && node->kind == BOUGH_YAML_SCALAR && !node->count)
        doubt(doubts, node, field->name,
              "has no value; # starts a comment, and a colour is written as in [1, 0.5, 0]");
}

static size_t rows_of(const BoughObject *object, const char *field) {
    return bough_array_rows(bough_get_array(object, field));
}

static bool keys_look_like_degrees(const BoughObject *object, const char *link) {
    const BoughObject *keys = bough_get_link(object, link);
    const BoughArray *values = keys ? bough_get_array(keys, "values") : NULL;
    return values &&
           looks_like_degrees(largest_of(bough_array_data(values), bough_array_rows(values)));
}

// Each of these says what is doubtful, or returns NULL.

static const char *doubt_of_turn(const BoughObject *object) {
    static const char in_degrees[] = "takes radians, and seems to be given degrees; 90 is 1.5708";
    if (bough_is_named(object, "SpinController"))
        return looks_like_degrees(bough_get_number(object, "rate")) ? in_degrees : NULL;
    if (bough_is_named(object, "RollController") && !bough_get_link(object, "angle"))
        return "does nothing without keys in its `angle`";
    if (bough_is_named(object, "RollController"))
        return keys_look_like_degrees(object, "angle") ? in_degrees : NULL;
    if (!bough_is_named(object, "EulerController")) return NULL;
    bool has_keys = false;
    for (const char *const *axis = BOUGH_CHOICES("x", "y", "z"); *axis; axis++) {
        if (keys_look_like_degrees(object, *axis)) return in_degrees;
        has_keys |= bough_get_link(object, *axis) != NULL;
    }
    return has_keys ? NULL : "has no keys in its `x`, `y` or `z`";
}

static const char *doubt_of_controller(const BoughObject *object, const BoughObject *owner) {
    bool is_part = false;
    const BoughField *field = bough_driven_field(object, owner, &is_part);
    if (field && field->kind == BOUGH_KIND_QUAT && is_part)
        return "drives one number of a quaternion, which is not an angle; key the whole rotation "
               "with values such as {axis: [0, 1, 0], degrees: 90}, or use an EulerController";
    if (field && bough_is_named(object, "KeyframeController") && !rows_of(object, "times"))
        return "does nothing without `times` and `values`";
    if (bough_is_named(object, "PathController") && rows_of(object, "points") < 2)
        return "does nothing without two or more `points`, as in [[0, 0, 0], [4, 0, 0]]";
    if (bough_is_named(object, "IkController") &&
        !(bough_list_count(object, "joints") && bough_list_count(object, "goals")))
        return "does nothing without `joints` and `goals`";
    return doubt_of_turn(object);
}

void bough_doubt_object(BoughDoubts *doubts, const BoughYaml *node, const BoughObject *object,
                        const BoughObject *owner) {
    const char *why = NULL;
    if (bough_is_named(object, "Controller"))
        why = doubt_of_controller(object, owner);
    else if (bough_is_named(object, "Camera") && bough_get_number(object, "fov") < RADIANS_IN_FOV)
        why = "has its `fov` in degrees, and seems to be given radians";
    if (why) doubt(doubts, node, bough_type_name(object->type), why);
}
