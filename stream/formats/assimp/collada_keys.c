// Collada's steps and curves, as linear keys. Assimp takes every key for a linear one.
#include "outline_internal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define SPACES " \t\r\n"

enum {
    RATE = 30,       // samples of a curve in a second
    MOST_PARTS = 32, // between two keys
    WIDEST = 1024,
};

typedef struct Curve {
    BoughScript *script;
    BoughAssimpKeys given, made;
    BoughAssimpNumbers incoming, outgoing;
} Curve;

const BoughXmlElement *bough_collada_input(const BoughXmlOutline *outline,
                                           const BoughXmlElement *element, const char *semantic) {
    if (!element) return NULL;
    BOUGH_XML_EACH(input, element)
    if (bough_xml_says(bough_xml_attribute(input, "semantic"), semantic))
        return bough_xml_with_id(outline, bough_xml_attribute(input, "source"));
    return NULL;
}

BoughAssimpNumbers bough_collada_numbers(BoughScript *script, const BoughXmlElement *source) {
    BoughAssimpNumbers numbers = {0};
    const BoughXmlElement *array = bough_xml_find(source, "float_array");
    for (const char *at = array ? array->content : NULL; at && at < array->content_end;) {
        char *end;
        float number = strtof(at, &end);
        if (end == at || !bough_assimp_have_memory(script, BOUGH_PUSH(numbers, number))) break;
        at = end;
    }
    return numbers;
}

// The kind of the segment after this one. Where the list ends early, its last word holds.
static BoughXmlWord next_kind(BoughXmlWord last) {
    const char *at = last.text + last.length;
    at += strspn(at, SPACES);
    size_t length = strcspn(at, SPACES "<");
    return length ? (BoughXmlWord){at, length} : last;
}

static BoughXmlWord first_kind(const BoughXmlOutline *outline, const BoughXmlElement *sampler) {
    const BoughXmlElement *names =
        bough_xml_find(bough_collada_input(outline, sampler, "INTERPOLATION"), "Name_array");
    return next_kind((BoughXmlWord){names ? names->content : "", 0});
}

static bool is_linear(BoughXmlWord kind) {
    return !kind.length || bough_xml_says(kind, "LINEAR");
}

bool bough_collada_is_linear(const BoughXmlOutline *outline, const BoughXmlElement *sampler) {
    for (BoughXmlWord kind = first_kind(outline, sampler); is_linear(kind); kind = next_kind(kind))
        if (next_kind(kind).text == kind.text) return true;
    return false;
}

// Room for the key's value, or NULL.
static float *add_key(Curve *curve, float time) {
    BoughAssimpKeys *made = &curve->made;
    size_t count = made->values.count + made->width;
    if (count * sizeof(float) > curve->script->limit) curve->script->failure = BOUGH_ERROR_LIMIT;
    if (curve->script->failure ||
        !bough_assimp_have_memory(curve->script, BOUGH_RESERVE(made->values, count) &&
                                                     BOUGH_PUSH(made->times, time)))
        return NULL;
    made->values.count = count;
    return made->values.items + count - made->width;
}

static void copy_key(Curve *curve, size_t key, float time) {
    float *value = add_key(curve, time);
    size_t width = curve->given.width;
    if (value) memcpy(value, curve->given.values.items + key * width, width * sizeof *value);
}

static float bezier(const float *points, float s) {
    float r = 1 - s;
    return r * r * (r * points[0] + 3 * s * points[1]) +
           s * s * (3 * r * points[2] + s * points[3]);
}

// A tangent is a time and a value or, in older files, a value alone.
static float value_between(const Curve *curve, size_t key, size_t part, bool is_hermite,
                           float time) {
    const BoughAssimpKeys *given = &curve->given;
    size_t size = curve->outgoing.count / given->values.count, at = key * given->width + part;
    const float *out = curve->outgoing.items + at * size,
                *in = curve->incoming.items + (at + given->width) * size;
    float t0 = given->times.items[key], t1 = given->times.items[key + 1];
    float v0 = given->values.items[at], v1 = given->values.items[at + given->width];
    float values[] = {v0, is_hermite ? v0 + out[size - 1] / 3 : out[size - 1],
                      is_hermite ? v1 - in[size - 1] / 3 : in[size - 1], v1};
    if (size == 1) return bezier(values, (time - t0) / (t1 - t0));
    float times[] = {t0, is_hermite ? t0 + *out / 3 : *out, is_hermite ? t1 - *in / 3 : *in, t1};
    float s = 0.5F, step = 0.25F;
    for (int i = 0; i < 22; i++, step /= 2) s += bezier(times, s) < time ? step : -step;
    return bezier(values, s);
}

// Adds what lies between this key and the next. False if its kind cannot be followed.
static bool fill_segment(Curve *curve, size_t key, BoughXmlWord kind) {
    float from = curve->given.times.items[key], to = curve->given.times.items[key + 1];
    if (is_linear(kind) || !(to > from)) return true;
    if (bough_xml_says(kind, "STEP")) {
        float last = to - fmaxf(1e-4F, 2e-5F * fabsf(to));
        if (last > from) copy_key(curve, key, last);
        return true;
    }
    size_t parts = (size_t)fminf(roundf((to - from) * RATE), MOST_PARTS);
    size_t count = curve->given.values.count, tangents = curve->outgoing.count;
    bool is_hermite = bough_xml_says(kind, "HERMITE");
    if ((!is_hermite && !bough_xml_says(kind, "BEZIER")) || tangents != curve->incoming.count ||
        (tangents != count && tangents != 2 * count))
        return parts < 2;
    for (size_t i = 1; i < parts; i++) {
        float time = from + (to - from) * (float)i / (float)parts, *value = add_key(curve, time);
        for (size_t k = 0; value && k < curve->given.width; k++)
            value[k] = value_between(curve, key, k, is_hermite, time);
    }
    return true;
}

BoughAssimpKeys bough_collada_keys(BoughAssimpHints *hints, const BoughXmlOutline *outline,
                                   const BoughXmlElement *sampler) {
    static const char *const semantics[] = {"INPUT", "OUTPUT", "IN_TANGENT", "OUT_TANGENT"};
    Curve curve = {.script = hints->script};
    BoughAssimpNumbers *lists[] = {&curve.given.times, &curve.given.values, &curve.incoming,
                                   &curve.outgoing};
    for (size_t i = 0; i < BOUGH_COUNT_OF(lists); i++)
        *lists[i] = bough_collada_numbers(hints->script,
                                          bough_collada_input(outline, sampler, semantics[i]));
    size_t count = curve.given.times.count, width = count ? curve.given.values.count / count : 0;
    if (!width || width > WIDEST || count * width != curve.given.values.count) count = 0;
    curve.made.width = curve.given.width = width;
    BoughXmlWord kind = first_kind(outline, sampler);
    for (size_t key = 0; key < count; key++, kind = next_kind(kind)) {
        copy_key(&curve, key, curve.given.times.items[key]);
        if (key + 1 < count && !fill_segment(&curve, key, kind))
            bough_assimp_lose(hints, "curves between keys that have no tangents", "");
    }
    for (size_t i = 0; i < BOUGH_COUNT_OF(lists); i++) bough_free(lists[i]->items);
    return curve.made;
}
