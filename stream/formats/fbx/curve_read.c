// Reading keys, and working out the slopes that a file leaves to its reader.
#include "animation_internal.h"

enum {
    FLAG_CONSTANT = 0x2,
    FLAG_CUBIC = 0x8,
    FLAG_CONSTANT_NEXT = 0x100,
    FLAG_TCB = 0x200,
    FLAG_USER = 0x400,
    FLAG_CLAMP = 0x1000,            // flat beside a key of the same value
    FLAG_TIME_INDEPENDENT = 0x2000, // the plain slope from neighbour to neighbour
    FLAG_NO_OVERSHOOT = 0x4000,
    FLAG_WEIGHTED_AFTER = 0x1000000,
    FLAG_WEIGHTED_NEXT = 0x2000000,
    BITS_AS_INTEGERS_VERSION = 7200,
};

static const double PLAIN_WEIGHT = 1.0 / 3;

// The slopes of the lines from a key to its neighbours.
typedef struct Chords {
    double before, after, seconds_before, seconds_after; // the seconds are 0 where there is none
} Chords;

static Chords chords_of(const FbxCurve *curve, size_t index) {
    const FbxKey *key = &curve->keys[index];
    Chords chords = {0};
    if (index && key->time > key[-1].time) {
        chords.seconds_before = (key->time - key[-1].time) / curve->ticks_per_second;
        chords.before = (key->value - key[-1].value) / chords.seconds_before;
    }
    if (index + 1 < curve->count && key[1].time > key->time) {
        chords.seconds_after = (key[1].time - key->time) / curve->ticks_per_second;
        chords.after = (key[1].value - key->value) / chords.seconds_after;
    }
    return chords;
}

// A bias beyond 500 percent adds a slope of its own.
static double excess_of(double bias) {
    double over = fmax(fabs(bias) / 100 - 5, 0);
    return 40 * over * over;
}

static double biased_slope(Chords chords, double plain, double bias) {
    double share = chords.seconds_before / (chords.seconds_before + chords.seconds_after);
    double slope = (plain + chords.before + (chords.after - chords.before) * share) / 2;
    double pull = (bias > 0 ? chords.after : chords.before) - slope;
    return slope + pull * fabs(bias) / 100 +
           copysign(excess_of(bias), fabs(pull) > 1e-5 ? pull : bias);
}

static double automatic_slope(const FbxKey *key, Chords chords, uint32_t flags, double bias) {
    bool has_before = chords.seconds_before > 0, has_after = chords.seconds_after > 0;
    bool level = (has_before && chords.before == 0) || (has_after && chords.after == 0);
    if ((flags & FLAG_CLAMP && level) || (!has_before && !has_after)) return 0;
    if (flags & FLAG_TIME_INDEPENDENT) bias = 0;
    if (!has_before || !has_after)
        return flags & FLAG_NO_OVERSHOOT
                   ? 0
                   : chords.before + chords.after + copysign(excess_of(bias), bias);
    double slope = (key[1].value - key[-1].value) / (chords.seconds_before + chords.seconds_after);
    if (!(flags & FLAG_TIME_INDEPENDENT)) slope = biased_slope(chords, slope, bias);
    if (!(flags & FLAG_NO_OVERSHOOT)) return slope;
    // Neither handle may pass the value of the key that it points to.
    double sign = slope < 0 ? -1 : 1;
    double room = fmin(sign * chords.before / fmax(key->before.weight, 1e-9),
                       sign * chords.after / fmax(key->after.weight, 1e-9));
    return sign * fmin(fabs(slope), fmax(room, 0));
}

// In place of slopes, such a key has its biases.
static void solve_automatic(FbxCurve *curve, size_t index, uint32_t flags) {
    FbxKey *key = &curve->keys[index];
    Chords chords = chords_of(curve, index);
    double before = automatic_slope(key, chords, flags, -key->before.slope);
    double after = automatic_slope(key, chords, flags, key->after.slope);
    key->before.slope = chords.seconds_before > 0 ? before : after;
    key->after.slope = chords.seconds_after > 0 ? after : before;
}

// Kochanek and Bartels's tension, continuity and bias.
static void solve_tcb(FbxCurve *curve, size_t index, const double shape[3]) {
    Chords chords = chords_of(curve, index);
    double share =
        (1 - shape[0]) * (chords.seconds_before > 0 && chords.seconds_after > 0 ? 0.5 : 1);
    double before = share * (1 + shape[2]) * chords.before;
    double after = share * (1 - shape[2]) * chords.after;
    curve->keys[index].before.slope = before + after - shape[1] * (before - after);
    curve->keys[index].after.slope = before + after + shape[1] * (before - after);
}

// How a key leads to the next, as either version gives it.
typedef struct Style {
    uint32_t flags;
    double numbers[3]; // its slope and the next key's; or its tension, continuity and bias
    double weights[2];
} Style;

// For each key in turn, once all have their times and values.
static void apply_style(FbxCurve *curve, size_t index, const Style *style) {
    FbxKey *key = &curve->keys[index];
    FbxHandle next = {0, PLAIN_WEIGHT};
    key->after = next;
    if (style->flags & FLAG_CONSTANT) {
        key->span = style->flags & FLAG_CONSTANT_NEXT ? FBX_SPAN_HOLD_NEXT : FBX_SPAN_HOLD;
    } else if (!(style->flags & FLAG_CUBIC)) {
        key->span = FBX_SPAN_LINEAR;
        key->after.slope = next.slope = chords_of(curve, index).after;
    } else if (style->flags & FLAG_TCB) {
        key->span = FBX_SPAN_CUBIC;
        solve_tcb(curve, index, style->numbers);
    } else {
        key->span = FBX_SPAN_CUBIC;
        key->after = (FbxHandle){style->numbers[0], fmin(fmax(style->weights[0], 0), 1)};
        next = (FbxHandle){style->numbers[1], fmin(fmax(style->weights[1], 0), 1)};
        if (!(style->flags & FLAG_USER)) solve_automatic(curve, index, style->flags);
    }
    if (index + 1 == curve->count) return;
    key[1].before = next;
    bool moves = key[1].value != key->value;
    curve->jumps |= moves && (key->span >= FBX_SPAN_HOLD || key[1].time == key->time);
    curve->varies |= moves || key->after.slope != 0 || next.slope != 0;
}

static FbxBeyond read_beyond(const FbxRecord *record) {
    static const char letters[] = "CKRMA";
    double letter = fbx_number(fbx_child(record, "Type"), 0, 0);
    double count = floor(fbx_number(fbx_child(record, "Repetition"), 0, -1));
    FbxBeyond beyond = {FBX_BEYOND_HOLD, count < 0 ? INFINITY : count};
    for (unsigned i = 0; letters[i]; i++)
        if (letter == letters[i] && (count != 0 || i == FBX_BEYOND_SLOPE)) beyond.mode = i;
    return beyond;
}

static FbxCurve *new_curve(FbxImport *import, const FbxRecord *record, size_t count) {
    FbxKey *keys = fbx_allocate(import->document, count, sizeof *keys);
    FbxCurve *curve = count ? fbx_allocate(import->document, 1, sizeof *curve) : NULL;
    if (!curve) return NULL;
    *curve = (FbxCurve){keys, count, read_beyond(fbx_child(record, "Pre-Extrapolation")),
                        read_beyond(fbx_child(record, "Post-Extrapolation")),
                        .ticks_per_second = import->ticks_per_second};
    curve->jumps =
        curve->before.mode == FBX_BEYOND_REPEAT || curve->after.mode == FBX_BEYOND_REPEAT;
    keys->before.weight = PLAIN_WEIGHT;
    return curve;
}

static void keep_order(FbxImport *import, FbxCurve *curve, const char *name) {
    bool fell = false;
    for (FbxKey *key = curve->keys + 1; key < curve->keys + curve->count; key++) {
        fell |= key->time < key[-1].time;
        key->time = fmax(key->time, key[-1].time);
    }
    if (fell) fbx_lose(import, name, "a key that is out of order is moved to the time before it");
}

// These floats hold packed integers too, so later text has the bits of each as an integer.
static uint32_t bits_of(const FbxDocument *document, double number) {
    if (document->is_text && document->version >= BITS_AS_INTEGERS_VERSION &&
        number == floor(number) && fabs(number) <= UINT32_MAX)
        return (uint32_t)(int64_t)number;
    uint32_t bits;
    memcpy(&bits, &(float){(float)number}, sizeof bits);
    return bits;
}

static Style style_of(const FbxDocument *document, double flags, const double data[4]) {
    Style style = {.flags = fabs(flags) <= UINT32_MAX ? (uint32_t)(int64_t)flags : 0};
    for (size_t i = 0; i < 3; i++) {
        float number;
        memcpy(&number, &(uint32_t){bits_of(document, data[i])}, sizeof number);
        style.numbers[i] = isfinite(number) ? number : 0;
    }
    uint32_t packed = bits_of(document, data[2]); // two counts of ten-thousandths
    style.weights[0] = style.flags & FLAG_WEIGHTED_AFTER ? (packed & 0xFFFF) / 1e4 : PLAIN_WEIGHT;
    style.weights[1] = style.flags & FLAG_WEIGHTED_NEXT ? (packed >> 16) / 1e4 : PLAIN_WEIGHT;
    return style;
}

// Runs of keys share a style. Keys without one are linear.
static void apply_runs(FbxDocument *document, FbxRecord *record, FbxCurve *curve) {
    FbxNumbers flags = fbx_numbers(document, fbx_child(record, "KeyAttrFlags"));
    FbxNumbers data = fbx_numbers(document, fbx_child(record, "KeyAttrDataFloat"));
    FbxNumbers runs = fbx_numbers(document, fbx_child(record, "KeyAttrRefCount"));
    Style style = {0};
    double run_end = 0;
    for (size_t i = 0, run = 0; i < curve->count; i++) {
        for (; (double)i >= run_end && run < flags.count; run++) {
            static const double none[4];
            run_end += run < runs.count ? runs.items[run] : 1;
            style = style_of(document, flags.items[run],
                             run < data.count / 4 ? data.items + 4 * run : none);
        }
        apply_style(curve, i, &style);
    }
}

const FbxCurve *fbx_read_curve(FbxImport *import, FbxObject *object) {
    if (object->curve) return object->curve->count ? object->curve : NULL;
    FbxDocument *document = import->document;
    FbxRecord *record = object->record, *given = fbx_child(record, "KeyValueFloat");
    FbxNumbers times = fbx_numbers(document, fbx_child(record, "KeyTime"));
    FbxNumbers values = fbx_numbers(document, given ? given : fbx_child(record, "KeyValueDouble"));
    if (times.count != values.count)
        fbx_fail(document, record, "a curve has %zu times but %zu values", times.count,
                 values.count);
    FbxCurve *curve = new_curve(import, record, times.count);
    object->curve = curve ? curve : fbx_allocate(document, 1, sizeof *curve);
    if (!curve) return NULL;
    if (values.mended) fbx_lose(import, object->name, "keys that are not finite are taken as 0");
    for (size_t i = 0; i < curve->count; i++) {
        curve->keys[i].time = times.items[i];
        curve->keys[i].value = values.items[i];
    }
    keep_order(import, curve, object->name);
    apply_runs(document, record, curve);
    return curve;
}

// Before version 7, keys are one list of numbers and letters: a time, a value, and a style.
typedef struct KeyList {
    FbxNumbers numbers;
    size_t at;
    double version;
    bool bad;
} KeyList;

static double take(KeyList *list) {
    list->bad |= list->at == list->numbers.count;
    return list->bad ? 0 : list->numbers.items[list->at++];
}

static void take_weights(KeyList *list, Style *style) {
    double letter = take(list);
    if (letter == 'a' || letter == 'r') style->weights[0] = take(list);
    if (letter == 'a' || letter == 'l') style->weights[1] = take(list);
    list->bad |= letter != 'a' && letter != 'r' && letter != 'l' && letter != 'n' && letter != 'c';
}

static Style take_cubic_style(KeyList *list) {
    // For each letter: the numbers that follow it, its groups of weights, and the first KeyVer
    // that has the last of those groups.
    static const struct {
        char letter;
        int numbers, groups, since;
        uint32_t flags;
    } kinds[] = {{'s', 2, 1, 4004, FLAG_USER},
                 {'b', 2, 1, 0, FLAG_USER},
                 {'t', 3, 0, 0, FLAG_TCB},
                 {'a', 0, 1, 4005, 0},
                 {'p', 2, 2, 4005, 0},
                 {'q', 2, 2, 4005, 0},
                 {'d', 1, 1, 0, 0}};
    Style style = {FLAG_CUBIC | FLAG_TIME_INDEPENDENT | FLAG_NO_OVERSHOOT,
                   .weights = {PLAIN_WEIGHT, PLAIN_WEIGHT}};
    double letter = take(list);
    for (size_t i = 0; i < BOUGH_COUNT_OF(kinds); i++) {
        if (letter != kinds[i].letter) continue;
        style.flags |= kinds[i].flags;
        for (int k = 0; k < kinds[i].numbers; k++) style.numbers[k] = take(list);
        for (int k = list->version < kinds[i].since; k < kinds[i].groups; k++)
            take_weights(list, &style);
        return style;
    }
    list->bad = true;
    return style;
}

static Style take_style(KeyList *list) {
    double letter = take(list);
    if (letter == 'U') return take_cubic_style(list);
    list->bad |= letter != 'L' && letter != 'C';
    if (letter != 'C') return (Style){0};
    bool next = list->version >= 4004 && take(list) == 'n';
    return (Style){.flags = next ? FLAG_CONSTANT | FLAG_CONSTANT_NEXT : FLAG_CONSTANT};
}

const FbxCurve *fbx_read_channel_curve(FbxImport *import, FbxRecord *channel, const char *name) {
    FbxDocument *document = import->document;
    FbxRecord *record = fbx_child(channel, "Key");
    KeyList start = {fbx_numbers(document, record),
                     .version = fbx_number(fbx_child(channel, "KeyVer"), 0, 4005)};
    KeyList list = start;
    size_t count = 0;
    for (; list.at < list.numbers.count && !list.bad; count++) {
        take(&list), take(&list);
        take_style(&list);
    }
    if (list.bad)
        fbx_fail(document, record, "key %zu is cut short or of an unknown kind", count - 1);
    FbxCurve *curve = new_curve(import, channel, count);
    if (!curve) return NULL;
    list = start;
    for (size_t i = 0; i < count; i++) {
        curve->keys[i].time = take(&list);
        curve->keys[i].value = take(&list);
        take_style(&list);
    }
    keep_order(import, curve, name);
    list = start;
    for (size_t i = 0; i < count; i++) {
        take(&list), take(&list);
        Style style = take_style(&list);
        apply_style(curve, i, &style);
    }
    return curve;
}
