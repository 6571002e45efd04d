// Numbers and bytes as text, and back, with no bit lost.
#include "text_internal.h"

#include "../../object/text/base64_internal.h"
#include "../../object/text/number_internal.h"
#include "../../object/text/string_internal.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What .nan stands for. Any other NaN is written with all its bits, as nan(0x...).
static uint64_t usual_nan(bool is_double) {
    return is_double ? 0x7FF8000000000000U : 0x7FC00000U;
}

static size_t size_of(bool is_double) {
    return is_double ? sizeof(double) : sizeof(float);
}

static double value_of(const void *number, bool is_double) {
    return is_double ? *(const double *)number : *(const float *)number;
}

static void spell_finite(BoughSpelling *out, double value, bool is_double) {
    bough_print_shortest(out->text, value, !is_double);
    // YAML 1.1 readers take an exponent without a point for text.
    char *exponent = strchr(out->text, 'e');
    if (!exponent || strchr(out->text, '.')) return;
    memmove(exponent + 2, exponent, strlen(exponent) + 1);
    exponent[0] = '.';
    exponent[1] = '0';
}

BoughSpelling bough_spell_real(const void *number, bool is_double) {
    BoughSpelling out;
    double value = value_of(number, is_double);
    uint64_t bits = 0;
    memcpy(&bits, number, size_of(is_double));
    if (isnan(value) && bits != usual_nan(is_double))
        snprintf(out.text, sizeof out.text, "nan(0x%" PRIx64 ")", bits);
    else if (!isfinite(value))
        bough_put_text(out.text, isnan(value) ? ".nan" : value < 0 ? "-.inf" : ".inf");
    else if (value == 0)
        bough_put_text(out.text, bits ? "-0.0" : "0");
    else if (fabs(value) < 1e7 && value == (int)value)
        snprintf(out.text, sizeof out.text, "%d", (int)value);
    else
        spell_finite(&out, value, is_double);
    return out;
}

static bool parse_nan(const char *rest, void *number, bool is_double) {
    uint64_t bits = usual_nan(is_double);
    if (*rest) {
        char *end;
        bits = strtoull(rest + 1, &end, 16);
        if (*rest != '(' || strcmp(end, ")") != 0 || (!is_double && bits > UINT32_MAX))
            return false;
    }
    memcpy(number, &bits, size_of(is_double));
    return isnan(value_of(number, is_double));
}

bool bough_parse_real(const char *text, void *number, bool is_double) {
    const char *word = text + (*text == '-' || *text == '+');
    word += *word == '.';
    if (bough_ncasecmp(word, "nan", 3) == 0) return parse_nan(word + 3, number, is_double);
    if (bough_casecmp(word, "inf") == 0) text = *text == '-' ? "-inf" : "inf";
    char *end;
    errno = 0;
    if (is_double)
        *(double *)number = strtod(text, &end);
    else
        *(float *)number = strtof(text, &end);
    return end != text && !*end && !(errno == ERANGE && isinf(value_of(number, is_double)));
}

char *bough_base64_lines(const uint8_t *bytes, size_t size) {
    enum {
        BYTES_PER_LINE = 57
    };
    char *text = bough_allocate(size / 3 * 4 + size / BYTES_PER_LINE + 6, 1), *out = text;
    for (size_t at = 0; text && at < size; at += BYTES_PER_LINE) {
        if (at) *out++ = '\n';
        out = bough_put_base64(out, bytes + at,
                               size - at < BYTES_PER_LINE ? size - at : BYTES_PER_LINE);
    }
    return text;
}

size_t bough_spell_id_stem(const char *name, const char *type, char *stem) {
    size_t length = 0;
    for (const char *from = *name ? name : bough_bare_name(type);
         *from && length < BOUGH_LONGEST_ID_STEM; from++) {
        char c = *from;
        bool upper = c >= 'A' && c <= 'Z';
        if (upper || (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '.')
            stem[length++] = (char)(upper && !*name ? c - 'A' + 'a' : c);
        else if (!length || stem[length - 1] != '_')
            stem[length++] = '_';
    }
    return length;
}
