// Turning a binding into keys. It is sampled at the keys of every curve that it reads, and a span
// is halved until Bough's own interpolation follows it. So a plain curve keeps just its own keys,
// and pivots, layers and weights need nothing special at run time.
#include "animation_internal.h"

#include "../../../controllers/keyframe.h"
#include "../../../object/containers/sort_internal.h"

enum {
    MOST_HALVINGS = 12,
    STEPS_PER_CURVE = 4, // of work, for one sample
};

static const double TURN_TOLERANCE = 1e-3;  // radians
static const double RANGE_TOLERANCE = 1e-4; // of how far a value moves in the take
static const double SIZE_TOLERANCE = 1e-6;  // of the value, for exporters' rounding
static const double MOMENT = 0.25;          // ticks; what lies this near a key is its limit

typedef struct Sample {
    double time, value[4];
} Sample;

typedef struct Key {
    float time, value[4], incoming[4], outgoing[4];
    bool jump; // from the key before
} Key;

typedef struct Baker {
    FbxDocument *document;
    const FbxBinding *binding;
    FbxMoment moment;
    size_t cost;
    double tolerance;
    bool jumps, curved;
    FbxTimes times;
    BOUGH_VECTOR(Sample) samples;
    BOUGH_VECTOR(Key) keys;
} Baker;

static Sample sample_at(Baker *baker, double time) {
    Sample sample = {.time = time};
    if (!fbx_work(baker->document, baker->cost)) return sample;
    baker->moment.time = time;
    baker->moment.next_input = 0;
    baker->binding->evaluate(&baker->moment, baker->binding->subject, sample.value);
    return sample;
}

static double seconds_of(const Baker *baker, double ticks) {
    return ticks / baker->moment.import->ticks_per_second;
}

static FbxTurn turn_of(const Sample *sample) {
    return (FbxTurn){{{sample->value[0], sample->value[1], sample->value[2]}}, sample->value[3]};
}

static bool turns_differ(FbxTurn a, FbxTurn b) {
    FbxVector sine = fbx_turn_mul(fbx_turn_inverse(a), b).axis;
    return 2 * sqrt(fbx_dot(sine, sine)) > TURN_TOLERANCE;
}

static bool differ(const Baker *baker, const Sample *a, const Sample *b) {
    if (baker->binding->motion == FBX_TURN) return turns_differ(turn_of(a), turn_of(b));
    for (size_t i = 0; i < baker->binding->width; i++)
        if (fabs(a->value[i] - b->value[i]) > baker->tolerance) return true;
    return false;
}

// A key at the time of the one before takes its place. NULL on failure.
static Key *add_key(Baker *baker, const Sample *sample, float time, bool jump) {
    Key key = {.time = time, .jump = jump};
    for (size_t i = 0; i < baker->binding->width; i++) key.value[i] = fbx_float(sample->value[i]);
    size_t count = baker->keys.count;
    if (count && baker->keys.items[count - 1].time >= time) {
        memcpy(baker->keys.items[count - 1].value, key.value, sizeof key.value);
        return NULL;
    }
    if (!FBX_PUSH(baker->document, baker->keys, key)) return NULL;
    return &baker->keys.items[baker->keys.count - 1];
}

static float clip_time(const Baker *baker, const Sample *sample) {
    return fbx_float(seconds_of(baker, sample->time - baker->moment.take->start));
}

static Sample sample_between(Baker *baker, const Sample *from, const Sample *to, double share) {
    return sample_at(baker, from->time + (to->time - from->time) * share);
}

// A span's slopes at its ends, for the whole span as the unit of time.
typedef struct Slopes {
    double leaving[4], arriving[4];
    bool curved;
} Slopes;

// The shares are uneven, so that whole turns between two keys cannot hide.
static bool fit_turn(Baker *baker, const Sample *from, const Sample *to) {
    static const double shares[] = {0.53, 0.21, 0.82};
    // Near a half turn, rounding would choose the way round.
    if (fabs(fbx_turn_mul(fbx_turn_inverse(turn_of(from)), turn_of(to)).w) < 0.1) return false;
    for (size_t i = 0; i < BOUGH_COUNT_OF(shares); i++) {
        Sample real = sample_between(baker, from, to, shares[i]);
        if (turns_differ(turn_of(&real), fbx_turn_between(turn_of(from), turn_of(to), shares[i])))
            return false;
    }
    return true;
}

// Finds the cubic through the ends and the thirds, and tries it elsewhere.
static bool fit_cubic(Baker *baker, const Sample *from, const Sample *to, Slopes *slopes) {
    static const double shares[] = {0.5, 0.1, 0.9};
    Sample early = sample_between(baker, from, to, 1.0 / 3);
    Sample late = sample_between(baker, from, to, 2.0 / 3), guess = {0};
    size_t width = baker->binding->width;
    for (size_t i = 0; i < width; i++) {
        double rise = to->value[i] - from->value[i];
        double a = early.value[i] - from->value[i] - rise / 3;
        double b = late.value[i] - from->value[i] - 2 * rise / 3;
        bool bends = fmax(fabs(a), fabs(b)) > baker->tolerance / 2;
        slopes->leaving[i] = rise + (bends ? 9 * a - 4.5 * b : 0);
        slopes->arriving[i] = rise + (bends ? 4.5 * a - 9 * b : 0);
        slopes->curved |= bends;
    }
    for (size_t k = 0; k < BOUGH_COUNT_OF(shares); k++) {
        double u = shares[k], v = 1 - u;
        Sample real = sample_between(baker, from, to, u);
        for (size_t i = 0; i < width; i++)
            guess.value[i] = from->value[i] +
                             (to->value[i] - from->value[i]) * u * u * (3 - 2 * u) +
                             u * v * (v * slopes->leaving[i] - u * slopes->arriving[i]);
        if (differ(baker, &real, &guess)) return false;
    }
    return true;
}

static void end_span(Baker *baker, const Sample *to, float time, const Slopes *slopes) {
    Key *key = add_key(baker, to, time, false);
    if (!key) return;
    double seconds = (double)key->time - key[-1].time;
    for (size_t i = 0; i < baker->binding->width; i++) {
        key[-1].outgoing[i] = fbx_float(slopes->leaving[i] / seconds);
        key->incoming[i] = fbx_float(slopes->arriving[i] / seconds);
    }
    baker->curved |= slopes->curved;
}

// `from` has its key already, and that of `end` is to be at `end_time`.
static void add_span(Baker *baker, Sample from, Sample end, float end_time) {
    struct {
        Sample to;
        int halvings;
    } stack[MOST_HALVINGS + 1] = {{end, 0}};
    FbxMotion motion = baker->binding->motion;
    for (size_t count = 1; count && !baker->document->failed;) {
        const Sample *to = &stack[count - 1].to;
        Slopes slopes = {0};
        bool fits =
            motion == FBX_SWITCH || (motion == FBX_TURN ? fit_turn(baker, &from, to)
                                                        : fit_cubic(baker, &from, to, &slopes));
        if (fits || stack[count - 1].halvings == MOST_HALVINGS) {
            end_span(baker, to, count == 1 ? end_time : clip_time(baker, to), &slopes);
            from = stack[--count].to;
        } else {
            stack[count].to = sample_between(baker, &from, to, 0.5);
            stack[count].halvings = ++stack[count - 1].halvings;
            count++;
        }
    }
}

// A jump takes the least time that keeps two keys apart.
static float gap_at(float time) {
    return fmaxf(time * 0x1p-23F, 0x1p-23F);
}

static void add_keys(Baker *baker) {
    const Sample *samples = baker->samples.items;
    add_key(baker, samples, 0, false);
    for (size_t i = 1; i < baker->samples.count && !baker->document->failed; i++) {
        Sample from = samples[i - 1], to = samples[i];
        float start = clip_time(baker, &from), end = clip_time(baker, &to);
        Sample after = baker->jumps ? sample_at(baker, from.time + MOMENT) : from;
        Sample before = baker->jumps ? sample_at(baker, to.time - MOMENT) : to;
        bool leaps = differ(baker, &from, &after), lands = differ(baker, &before, &to);
        if (leaps) add_key(baker, &after, fbx_float((double)start + gap_at(start)), true);
        add_span(baker, leaps ? after : from, lands ? before : to, lands ? end - gap_at(end) : end);
        if (lands) add_key(baker, &to, end, true);
    }
}

static int by_time(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void add_times(Baker *baker, const FbxCurve *curve) {
    const FbxTake *take = baker->moment.take;
    fbx_curve_times(baker->document, curve, take->start, take->stop, &baker->times);
    baker->jumps |= curve && curve->jumps;
    baker->cost += curve ? STEPS_PER_CURVE : 1;
}

// False if the take drives nothing that the binding reads.
static bool gather_times(Baker *baker) {
    const FbxTake *take = baker->moment.take;
    bool driven = false;
    sample_at(baker, take->start);
    baker->cost = baker->moment.inputs.count;
    for (size_t i = 0; i < baker->moment.inputs.count && fbx_work(baker->document, 4); i++) {
        const FbxInput *input = &baker->moment.inputs.items[i];
        for (size_t k = 0; k < input->drive_count; k++) {
            FbxDrive *drive = &input->drives[k];
            driven = drive->used = true;
            for (int axis = 0; axis < 3; axis++) add_times(baker, drive->curves[axis]);
            add_times(baker, drive->layer->weight_curve);
        }
    }
    if (!driven || !FBX_PUSH(baker->document, baker->times, take->start) ||
        !FBX_PUSH(baker->document, baker->times, take->stop))
        return false;
    bough_sort_stably(baker->times.items, baker->times.count, sizeof(double), by_time);
    return true;
}

static void take_samples(Baker *baker) {
    const double *times = baker->times.items;
    double range = 0, size = 0;
    for (size_t i = 0; i < baker->times.count; i++) {
        if (i && times[i] == times[i - 1]) continue;
        Sample sample = sample_at(baker, times[i]);
        if (!FBX_PUSH(baker->document, baker->samples, sample)) return;
        // Two keys may agree while all the motion is between them.
        Sample between =
            i == 1 ? sample_between(baker, baker->samples.items, &sample, 0.37) : sample;
        for (size_t k = 0; k < baker->binding->width; k++) {
            double first = baker->samples.items->value[k];
            range =
                fmax(range, fmax(fabs(sample.value[k] - first), fabs(between.value[k] - first)));
            size = fmax(size, fabs(sample.value[k]));
        }
    }
    baker->tolerance = RANGE_TOLERANCE * range + SIZE_TOLERANCE * fmax(size, 1);
}

static bool same_value(const Key *a, const Key *b) {
    for (size_t i = 0; i < 4; i++)
        if (a->value[i] != b->value[i]) return false;
    return true;
}

// Keys that only jump become steps, and keys in the middle of a stillness go.
static BoughInterpolation simplify(Baker *baker) {
    if (baker->curved) return BOUGH_INTERPOLATION_HERMITE;
    Key *keys = baker->keys.items;
    size_t count = baker->keys.count, kept = 1;
    bool steps = true;
    for (size_t i = 1; i < count && baker->binding->motion != FBX_SWITCH; i++)
        steps &= keys[i].jump || same_value(&keys[i - 1], &keys[i]);
    for (size_t i = 1; i < count; i++) {
        bool needless = same_value(&keys[kept - 1], &keys[i]) &&
                        (steps || i + 1 == count || same_value(&keys[i], &keys[i + 1]));
        if (!needless) keys[kept++] = keys[i];
    }
    baker->keys.count = kept;
    return steps && (kept > 1 || baker->binding->motion == FBX_SWITCH) ? BOUGH_INTERPOLATION_STEP
                                                                       : BOUGH_INTERPOLATION_LINEAR;
}

static void add_column(Baker *baker, void *track, const char *field, size_t offset, size_t width) {
    float *out = fbx_new_array(baker->moment.import, track, field, baker->keys.count, width);
    for (size_t i = 0; out && i < baker->keys.count; i++)
        memcpy(out + i * width, (const char *)&baker->keys.items[i] + offset, width * sizeof *out);
}

// Exporters key everything. A pose keeps its still tracks, so that it suits other files too.
static bool is_needless(const Baker *baker) {
    const FbxBinding *binding = baker->binding;
    if (baker->keys.count > 1 || strstr(binding->field, "morph_weights") ||
        fbx_is_among(binding->field, FBX_LIST("translation", "rotation", "scale")))
        return false;
    Sample rest = {0};
    fbx_evaluate_at_rest(baker->moment.import, binding, rest.value);
    return !differ(baker, &rest, baker->samples.items);
}

static void add_track(Baker *baker, BoughClip *clip) {
    FbxImport *import = baker->moment.import;
    size_t width = baker->binding->width;
    BoughInterpolation interpolation = simplify(baker);
    if (is_needless(baker)) return;
    void *track = fbx_new(import, BOUGH_TYPE(BoughKeyframeController), NULL);
    fbx_set_text(import, track, "field", baker->binding->field);
    fbx_set_number(import, track, "interpolation", interpolation);
    add_column(baker, track, "times", offsetof(Key, time), 1);
    add_column(baker, track, "values", offsetof(Key, value), width);
    if (baker->curved) {
        add_column(baker, track, "incoming", offsetof(Key, incoming), width);
        add_column(baker, track, "outgoing", offsetof(Key, outgoing), width);
    }
    fbx_set_link(import, track, "target", baker->binding->target);
    fbx_append(import, clip, "tracks", track);
}

static void bake_binding(Baker *baker, const FbxBinding *binding, BoughClip *clip) {
    baker->binding = binding;
    baker->jumps = baker->curved = false;
    baker->cost = baker->moment.inputs.count = 0;
    baker->times.count = baker->samples.count = baker->keys.count = 0;
    if (gather_times(baker)) take_samples(baker);
    if (baker->samples.count && !baker->document->failed) add_keys(baker);
    if (baker->keys.count && !baker->document->failed) add_track(baker, clip);
}

void fbx_bake(FbxImport *import, const FbxTake *take, BoughClip *clip) {
    Baker baker = {import->document, .moment = {.import = import, .take = take}};
    for (size_t i = 0; i < import->bindings.count && !import->document->failed; i++)
        bake_binding(&baker, &import->bindings.items[i], clip);
    bough_free(baker.moment.inputs.items);
    bough_free(baker.times.items);
    bough_free(baker.samples.items);
    bough_free(baker.keys.items);
}
