// The value of a curve at any time.
#include "animation_internal.h"

static double bezier(double a, double b, double c, double d, double u) {
    double v = 1 - u;
    return v * v * (v * a + 3 * u * b) + u * u * (3 * v * c + u * d);
}

// A weighted span is a Bézier curve in time too. This finds where that has gone `share` of the way.
static double parameter_at(double leaving, double arriving, double share) {
    if (fabs(leaving - 1.0 / 3) + fabs(arriving - 1.0 / 3) < 1e-9) return share;
    double low = 0, high = 1;
    for (int i = 0; i < 36; i++) {
        double middle = (low + high) / 2;
        *(bezier(0, leaving, 1 - arriving, 1, middle) < share ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

// The number of keys at or before that time.
static size_t keys_up_to(const FbxCurve *curve, double time) {
    size_t low = 0, high = curve->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (curve->keys[middle].time <= time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double value_within(const FbxCurve *curve, double time) {
    size_t passed = keys_up_to(curve, time);
    if (!passed) return curve->keys->value;
    const FbxKey *from = &curve->keys[passed - 1], *to = from + 1;
    if (passed == curve->count || time == from->time || from->span == FBX_SPAN_HOLD)
        return from->value;
    if (from->span == FBX_SPAN_HOLD_NEXT) return to->value;
    double ticks = to->time - from->time, share = (time - from->time) / ticks;
    if (from->span == FBX_SPAN_LINEAR) return from->value + (to->value - from->value) * share;
    double seconds = ticks / curve->ticks_per_second;
    return bezier(from->value, from->value + from->after.slope * from->after.weight * seconds,
                  to->value - to->before.slope * to->before.weight * seconds, to->value,
                  parameter_at(from->after.weight, to->before.weight, share));
}

// `side` is -1 before the first key, and 1 after the last.
static double value_beyond(const FbxCurve *curve, double time, double side) {
    const FbxKey *first = curve->keys, *last = first + curve->count - 1;
    const FbxKey *near = side < 0 ? first : last, *far = side < 0 ? last : first;
    FbxBeyond beyond = side < 0 ? curve->before : curve->after;
    double length = last->time - first->time, past = side * (time - near->time);
    if (beyond.mode == FBX_BEYOND_HOLD || length < 1) return near->value;
    if (beyond.mode == FBX_BEYOND_SLOPE)
        return near->value + (side < 0 ? near->after : near->before).slope * (time - near->time) /
                                 curve->ticks_per_second;
    double round = fmin(floor(past / length), beyond.count - 1);
    double into = fmin(past - round * length, length);
    bool backwards = beyond.mode == FBX_BEYOND_MIRROR && fmod(round, 2) == 0;
    double value =
        value_within(curve, backwards ? near->time - side * into : far->time + side * into);
    if (beyond.mode == FBX_BEYOND_ACCUMULATE) value += (round + 1) * (near->value - far->value);
    return value;
}

double fbx_curve_value(const FbxCurve *curve, double time) {
    if (time < curve->keys->time) return value_beyond(curve, time, -1);
    if (time > curve->keys[curve->count - 1].time) return value_beyond(curve, time, 1);
    return value_within(curve, time);
}

typedef struct Window {
    FbxDocument *document;
    double start, stop;
    FbxTimes *times;
} Window;

static void add_keys(const Window *window, const FbxCurve *curve, double shift, double direction) {
    for (size_t i = 0; i < curve->count; i++) {
        double time = shift + direction * curve->keys[i].time;
        if (time > window->start && time < window->stop &&
            !FBX_PUSH(window->document, *window->times, time))
            return;
    }
}

static void add_repeats(const Window *window, const FbxCurve *curve, FbxBeyond beyond,
                        double side) {
    double first = curve->keys->time, last = curve->keys[curve->count - 1].time;
    double length = last - first, edge = side < 0 ? first : last;
    if (beyond.mode < FBX_BEYOND_REPEAT || length < 1) return;
    double a = side * (window->start - edge) / length, b = side * (window->stop - edge) / length;
    double from = fmax(floor(fmin(a, b)), 0), rounds = fmin(ceil(fmax(a, b)), beyond.count) - from;
    uint64_t count = (uint64_t)fmin(fmax(rounds, 0), 1e9);
    if (!fbx_work(window->document, count * curve->count * 64)) return;
    for (uint64_t i = 0; i < count && !window->document->failed; i++) {
        double round = from + (double)i, shift = side * (round + 1) * length;
        bool backwards = beyond.mode == FBX_BEYOND_MIRROR && fmod(round, 2) == 0;
        add_keys(window, curve, backwards ? shift + first + last : shift, backwards ? -1 : 1);
    }
}

void fbx_curve_times(FbxDocument *document, const FbxCurve *curve, double start, double stop,
                     FbxTimes *times) {
    if (!curve || !curve->varies || !fbx_work(document, curve->count)) return;
    Window window = {document, start, stop, times};
    add_keys(&window, curve, 0, 1);
    add_repeats(&window, curve, curve->before, -1);
    add_repeats(&window, curve, curve->after, 1);
}
