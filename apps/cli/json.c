#include "json.h"

#include <math.h>

bool as_json;
const Option json_options[] = {{"--json", NULL, OPTION_FLAG, &as_json, "Print JSON"}, {0}};

static bool has_rows;

json_t *text_value(const char *text) {
    return json_string(as_utf8(text));
}

json_t *number_value(double number) {
    return isfinite(number) ? json_real(number) : json_null();
}

json_t *floats_value(const float *numbers, size_t count) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(array, number_value(numbers[i]));
    return array;
}

void print_value(json_t *value, int digits) {
    // In ASCII, no name can hold a character that a terminal would act on.
    json_dumpf(value, stdout,
               JSON_ENCODE_ANY | JSON_ENSURE_ASCII | (size_t)JSON_REAL_PRECISION(digits));
    json_decref(value);
}

void begin_rows(const char *before) {
    fputs(before, stdout);
    has_rows = false;
}

void print_row(json_t *value, int digits) {
    if (has_rows) fputs(", ", stdout);
    has_rows = true;
    print_value(value, digits);
}
