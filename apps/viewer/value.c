#include "value.h"

#include <math.h>
#include <string.h>

Numbers numbers_of(const void *object, const BoughField *field) {
    if (bough_kind_numbers(field->kind) == 1)
        return (Numbers){{bough_get_number(object, field->name)}, 1};
    float floats[MOST_NUMBERS];
    size_t count = bough_get_floats(object, field->name, floats, MOST_NUMBERS);
    Numbers numbers = {.count = count <= MOST_NUMBERS ? count : 0};
    for (size_t i = 0; i < numbers.count; i++) numbers.at[i] = floats[i];
    return numbers;
}

Numbers vec3_numbers(BoughVec3 vector) {
    return (Numbers){{vector.x, vector.y, vector.z}, 3};
}

Numbers quat_numbers(BoughQuat rotation) {
    return (Numbers){{rotation.x, rotation.y, rotation.z, rotation.w}, 4};
}

BoughVec3 numbers_vec3(const Numbers *numbers) {
    return bough_vec3((float)numbers->at[0], (float)numbers->at[1], (float)numbers->at[2]);
}

BoughQuat numbers_quat(const Numbers *numbers) {
    BoughVec3 axis = numbers_vec3(numbers);
    return bough_quat_normalize((BoughQuat){axis.x, axis.y, axis.z, (float)numbers->at[3]});
}

static bool keep_bytes(Value *value, const void *bytes, size_t size, BoughError *error) {
    value->size = size;
    value->bytes = bough_allocate(size, 1);
    if (!value->bytes) return bough_fail_memory(error);
    if (size) memcpy(value->bytes, bytes, size);
    return true;
}

size_t element_size(BoughElement element) {
    static const size_t sizes[] = {1, sizeof(uint32_t), sizeof(float), sizeof(double)};
    return sizes[element];
}

bool value_read(const void *object, const BoughField *field, Value *value, BoughError *error) {
    *value = (Value){0};
    if (field->kind == BOUGH_KIND_TEXT) {
        const char *text = bough_get_text(object, field->name);
        return keep_bytes(value, text, strlen(text) + 1, error);
    }
    if (field->kind == BOUGH_KIND_ARRAY) {
        const BoughArray *array = bough_get_array(object, field->name);
        value->rows = bough_array_rows(array);
        value->width = bough_array_width(array);
        return keep_bytes(value, bough_array_data(array),
                          bough_array_length(array) * element_size(field->element), error);
    }
    if (bough_kind_numbers(field->kind)) {
        Numbers numbers = numbers_of(object, field);
        memcpy(value->numbers, numbers.at, sizeof value->numbers);
    } else {
        value->link = bough_get_link(object, field->name);
    }
    return true;
}

bool value_write(void *object, const BoughField *field, const Value *value, BoughError *error) {
    size_t count = bough_kind_numbers(field->kind);
    if (field->kind == BOUGH_KIND_TEXT)
        return bough_set_text(object, field->name, value->bytes, error);
    if (field->kind == BOUGH_KIND_ARRAY)
        return bough_set_array(object, field->name, value->bytes, value->rows, value->width, error);
    if (count == 0) return bough_set_link(object, field->name, value->link, error);
    if (count == 1) return bough_set_number(object, field->name, value->numbers[0], error);
    float floats[BOUGH_COUNT_OF(value->numbers)];
    for (size_t i = 0; i < count; i++) floats[i] = (float)value->numbers[i];
    return bough_set_floats(object, field->name, floats, count, error);
}

bool values_equal(const Value *a, const Value *b) {
    return memcmp(a->numbers, b->numbers, sizeof a->numbers) == 0 && a->link == b->link &&
           a->size == b->size && a->width == b->width &&
           (!a->bytes || !b->bytes || memcmp(a->bytes, b->bytes, a->size) == 0);
}

// Of the two answers, the smaller.
Numbers angles_of(BoughQuat q) {
    double sine = fmin(fmax(2.0 * (q.w * q.y - q.z * q.x), -1), 1);
    double x = atan2(2.0 * (q.w * q.x + q.y * q.z), 1 - 2.0 * (q.x * q.x + q.y * q.y)) * DEGREES;
    double z = atan2(2.0 * (q.w * q.z + q.x * q.y), 1 - 2.0 * (q.y * q.y + q.z * q.z)) * DEGREES;
    double y = asin(sine) * DEGREES;
    Numbers angles = {{x, y, z}, 3};
    if (fabs(sine) > 0.9999995)
        angles =
            (Numbers){{remainder(2 * atan2f(q.x, q.w) * DEGREES, 360), 90 * round(sine), 0}, 3};
    else if (fabs(x) + fabs(z) > 270 - fabs(y))
        angles = (Numbers){{x - copysign(180, x), copysign(180, y) - y, z - copysign(180, z)}, 3};
    for (size_t i = 0; i < 3; i++) angles.at[i] = round(angles.at[i] * 1e4) / 1e4 + 0;
    return angles;
}

BoughQuat rotation_of(const Numbers *angles) {
    return bough_quat_euler(bough_vec3_scale(numbers_vec3(angles), (float)(1 / DEGREES)));
}
