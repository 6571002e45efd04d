// Sampling: plays a copy of the scene, looks closer wherever a straight line strays, and then drops
// the keys that a straight line can do without.
#include "write_internal.h"

#include "../../../controllers/mixer.h"
#include "../../../controllers/particle.h"
#include "../../../object/access.h"
#include "../../../object/clone.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../object/list_internal.h"
#include "../../../object/size_internal.h"
#include "../../../scene/update.h"
#include "../../../scene/walk.h"

#include <math.h>
#include <string.h>

enum {
    RATE = 60,     // first looks in a second
    HALVINGS = 10, // of the time between them, at most
    POSES_BETWEEN_REPORTS = 64,
    FEWEST_FRAMES = 4,
    MOST_FRAMES = 1 << 17,
};

// Work is counted in numbers captured and controllers run.
enum {
    MOST_WORK = 1 << 26,          // for one animation
    CONTROLLER_CREDIT = 5 * 4096, // that many frames of a rotation
    NUMBER_CREDIT = 256,          // for each in a controller's arrays
    NODES_PER_UNIT = 16,          // that are merely updated
};

// For each of the two steps, as a share of the track's largest value, or of 1 for a rotation.
static const float TOLERANCE = 4e-5F;

static const char TOO_LONG[] = "the finest motion of an animation that is very long or large";

typedef struct Column {
    BoughGltfTrack track;
    size_t first, width; // in a frame
    float size;          // of its largest number so far
} Column;

typedef struct Sampler {
    BoughGltfWriter *writer;
    BoughGltfStage *stage;
    Column *columns;
    size_t column_count;
    size_t width; // of a frame: its time, then each column
    size_t most_frames;
    BOUGH_VECTOR(float) frames;
} Sampler;

void bough_gltf_free_stage(BoughGltfStage *stage) {
    bough_release(stage->copy);
    bough_free(stage->nodes);
}

static bool set_stage(BoughGltfWriter *writer, BoughGltfStage *stage) {
    if (stage->mixer) return true;
    stage->nodes = bough_gltf_scratch(writer, writer->entries.count, sizeof *stage->nodes);
    stage->copy = stage->nodes
                      ? bough_clone(writer->scene ? (void *)writer->scene : writer->top, NULL, NULL)
                      : NULL;
    if (!bough_gltf_memory_ok(writer, stage->copy)) return false;
    BoughWalk walk = {.top = writer->scene ? ((BoughScene *)stage->copy)->root : stage->copy};
    for (size_t i = 0; i < writer->entries.count; i++) stage->nodes[i] = bough_walk_next(&walk);
    bough_walk_end(&walk);
    size_t count;
    BoughController *const *controllers = bough_scheduled_controllers(stage->nodes[0], &count);
    for (size_t i = 0; i < count; i++)
        if (bough_is(controllers[i], BOUGH_TYPE(BoughParticleController)))
            controllers[i]->timing.active = false;
    stage->mixer = bough_new_controller(stage->nodes[0], BOUGH_TYPE(BoughMixer), NULL);
    return bough_gltf_memory_ok(writer, stage->mixer);
}

static bool play(BoughGltfWriter *writer, const BoughGltfStage *stage, size_t index) {
    bough_mixer_stop(stage->mixer, 0, 0);
    if (index == BOUGH_GLTF_NONE) return true;
    BoughClip *clip = bough_list_at(stage->copy, "clips", index);
    bough_controller_timing(clip)->wrap_end = BOUGH_WRAP_END_HOLD;
    return bough_gltf_memory_ok(writer, bough_mixer_play(stage->mixer, clip, NULL, NULL));
}

static bool pose(BoughGltfWriter *writer, BoughGltfStage *stage, double time) {
    if (++stage->poses % POSES_BETWEEN_REPORTS == 0)
        bough_write_progress(writer->context, stage->progress);
    BoughNode *top = stage->nodes[0];
    return bough_gltf_memory_ok(writer, bough_update_controllers(top, time) &&
                                            bough_update_transforms(top) &&
                                            bough_update_world_controllers(top, time));
}

// A time is a float in the file, and must not pass the end by rounding.
static float time_of(double duration, size_t step, size_t steps) {
    double exact = duration * (double)step / (double)steps;
    float time = (float)exact;
    return time > duration ? nextafterf(time, 0) : time;
}

static bool is_at_rest(const BoughGltfWriter *writer, BoughGltfTrack track, const float *value,
                       float *rest) {
    const BoughGltfEntry *entry = &writer->entries.items[track.entry];
    size_t width = bough_gltf_path_width(entry, track.path);
    bough_gltf_track_value(writer, track, NULL, rest);
    return memcmp(value, rest, width * sizeof *rest) == 0;
}

// For a scene with a mixer or IK, which do not say what they drive.
static void find_tracks(BoughGltfWriter *writer, BoughGltfStage *stage, BoughGltfTake *take,
                        size_t steps) {
    size_t count = writer->entries.count * BOUGH_GLTF_PATHS, widest = 4;
    for (size_t i = 0; i < writer->entries.count; i++) {
        size_t width = bough_gltf_path_width(&writer->entries.items[i], BOUGH_GLTF_WEIGHTS);
        if (width > widest) widest = width;
    }
    bool *found = bough_gltf_scratch(writer, count, sizeof *found);
    float *value = bough_gltf_scratch(writer, 2 * widest, sizeof *value);
    for (size_t step = 0;
         value && step <= steps && pose(writer, stage, time_of(take->duration, step, steps));
         step++) {
        for (size_t i = 0; i < count; i++) {
            BoughGltfTrack track = {i / BOUGH_GLTF_PATHS, i % BOUGH_GLTF_PATHS};
            size_t width =
                found[i] ? 0
                         : bough_gltf_path_width(&writer->entries.items[track.entry], track.path);
            if (!width) continue;
            bough_gltf_track_value(writer, track, stage->nodes, value);
            found[i] = !is_at_rest(writer, track, value, value + widest);
            if (found[i]) bough_gltf_memory_ok(writer, BOUGH_PUSH(take->tracks, track));
        }
    }
    bough_free(found);
    bough_free(value);
}

static bool capture(Sampler *sampler, float time, float *frame) {
    if (!pose(sampler->writer, sampler->stage, time)) return false;
    frame[0] = time;
    for (Column *column = sampler->columns; column < sampler->columns + sampler->column_count;
         column++) {
        float *value = frame + column->first;
        bough_gltf_track_value(sampler->writer, column->track, sampler->stage->nodes, value);
        bool finite = true;
        for (size_t i = 0; i < column->width; i++) finite &= isfinite(value[i]) != 0;
        for (size_t i = 0; !finite && i < column->width; i++)
            value[i] = column->track.path == BOUGH_GLTF_ROTATION && i == 3 ? 1 : 0;
        for (size_t i = 0; i < column->width; i++)
            column->size = fmaxf(column->size, fabsf(value[i]));
    }
    return true;
}

// Whether going straight from frame `a` to frame `b` misses the frame between them.
static bool strays(const Column *column, const float *a, const float *between, const float *b) {
    float u = (between[0] - a[0]) / (b[0] - a[0]);
    const float *from = a + column->first, *to = b + column->first, *want = between + column->first;
    if (column->track.path == BOUGH_GLTF_ROTATION) {
        BoughQuat q = bough_quat_slerp(*(const BoughQuat *)from, *(const BoughQuat *)to, u);
        BoughQuat gap = bough_quat_mul(bough_quat_inverse(q), *(const BoughQuat *)want);
        return gap.x * gap.x + gap.y * gap.y + gap.z * gap.z > TOLERANCE * TOLERANCE;
    }
    for (size_t i = 0; i < column->width; i++)
        if (fabsf(from[i] + (to[i] - from[i]) * u - want[i]) > TOLERANCE * column->size)
            return true;
    return false;
}

static bool keep(Sampler *sampler, const float *frame) {
    size_t count = sampler->frames.count;
    if (!bough_gltf_memory_ok(sampler->writer,
                              BOUGH_RESERVE(sampler->frames, count + sampler->width)))
        return false;
    memcpy(sampler->frames.items + count, frame, sampler->width * sizeof *frame);
    sampler->frames.count += sampler->width;
    return true;
}

// Adds frames up to the first of `pending`, which has room for HALVINGS more. The probe is off
// centre, since a curve that is symmetric about the middle meets the straight line there.
static void refine(Sampler *sampler, float *pending) {
    size_t width = sampler->width, depth[HALVINGS + 1] = {0};
    for (size_t count = 1; count;) {
        const float *last = sampler->frames.items + sampler->frames.count - width;
        float *next = pending + (count - 1) * width, *probe = next + width;
        float time = last[0] + (next[0] - last[0]) * 0.45F;
        bool split = false;
        if (depth[count - 1] < HALVINGS && time > last[0] && time < next[0] &&
            capture(sampler, time, probe))
            for (size_t i = 0; !split && i < sampler->column_count; i++)
                split = strays(&sampler->columns[i], last, probe, next);
        if (split && sampler->frames.count / width < sampler->most_frames) {
            depth[count] = ++depth[count - 1];
            count++;
            continue;
        }
        if (split) bough_gltf_lose(sampler->writer, NULL, "%s", TOO_LONG);
        if (!keep(sampler, next)) return;
        count--;
    }
}

static void record(Sampler *sampler, double duration, size_t steps) {
    float *pending =
        bough_gltf_scratch(sampler->writer, HALVINGS + 1, sampler->width * sizeof *pending);
    bool begun = pending && capture(sampler, 0, pending) && keep(sampler, pending);
    for (size_t step = 1; begun && step <= steps && !sampler->writer->context->failed; step++) {
        float time = time_of(duration, step, steps);
        if (time > sampler->frames.items[sampler->frames.count - sampler->width] &&
            capture(sampler, time, pending))
            refine(sampler, pending);
    }
    bough_free(pending);
}

static bool can_skip(const Sampler *sampler, const Column *column, size_t from, size_t to) {
    const float *frames = sampler->frames.items;
    size_t width = sampler->width;
    for (size_t i = from + 1; i < to; i++)
        if (strays(column, frames + from * width, frames + i * width, frames + to * width))
            return false;
    return true;
}

// A far frame that a straight line from `from` can reach, or for steps the next change.
static size_t next_key(const Sampler *sampler, const Column *column, size_t from, size_t count) {
    size_t good = from + 1, step = 1;
    if (column->track.path == BOUGH_GLTF_PRESENCE) {
        const float *values = sampler->frames.items + column->first;
        while (good + 1 < count && values[good * sampler->width] == values[from * sampler->width])
            good++;
        return good;
    }
    for (; good + step < count && can_skip(sampler, column, from, good + step); step *= 2)
        good += step;
    for (; step; step /= 2)
        if (good + step < count && can_skip(sampler, column, from, good + step)) good += step;
    return good;
}

static void write_column(const Sampler *sampler, const Column *column, json_t *animation) {
    size_t count = sampler->frames.count / sampler->width, width = column->width, keys = 0;
    float *times = bough_gltf_scratch(sampler->writer, count + 1, (1 + width) * sizeof *times);
    if (!times) return;
    float *values = times + count, *rest = values + count * width;
    bool moves = false;
    for (size_t at = 0; at < count; at = next_key(sampler, column, at, count), keys++) {
        const float *frame = sampler->frames.items + at * sampler->width;
        float *value = memcpy(values + keys * width, frame + column->first, width * sizeof *values);
        times[keys] = frame[0];
        moves |= !is_at_rest(sampler->writer, column->track, value, rest);
        // Some players do not take the short way round by themselves.
        if (keys && column->track.path == BOUGH_GLTF_ROTATION &&
            value[0] * value[-4] + value[1] * value[-3] + value[2] * value[-2] +
                    value[3] * value[-1] <
                0)
            for (size_t i = 0; i < 4; i++) value[i] = -value[i];
    }
    if (moves)
        bough_gltf_add_keys(sampler->writer, animation, column->track,
                            column->track.path == BOUGH_GLTF_PRESENCE ? "STEP" : "LINEAR", times,
                            keys, values, keys);
    bough_free(times);
}

// Half of the frames are left for looking closer.
static size_t count_steps(BoughGltfWriter *writer, double duration, size_t most_frames) {
    double wanted = ceil(duration * RATE) + (duration == 0), most = floor((double)most_frames / 2);
    if (wanted > most) bough_gltf_lose(writer, NULL, "%s", TOO_LONG);
    return (size_t)fmin(wanted, most);
}

static size_t frames_allowed(const BoughGltfStage *stage, size_t work_each) {
    size_t frames = (size_t)(stage->credit < MOST_WORK ? stage->credit : MOST_WORK) / work_each;
    return frames > MOST_FRAMES ? MOST_FRAMES : frames < FEWEST_FRAMES ? FEWEST_FRAMES : frames;
}

static void spend(BoughGltfStage *stage, uint64_t work) {
    stage->credit -= work < stage->credit ? work : stage->credit;
}

static uint64_t credit_for_one(const BoughObject *controller) {
    return CONTROLLER_CREDIT +
           NUMBER_CREDIT * (bough_object_size(controller).arrays / sizeof(float));
}

uint64_t bough_gltf_credit_for(const BoughController *controller) {
    const BoughClip *clip = bough_cast(BoughClip, controller);
    uint64_t credit = credit_for_one(&controller->base);
    for (size_t i = 0; clip && i < bough_list_size(&clip->tracks); i++)
        credit += credit_for_one(bough_list_items(&clip->tracks)[i]);
    return credit;
}

void bough_gltf_sample(BoughGltfWriter *writer, BoughGltfStage *stage, BoughGltfTake *take) {
    if (writer->context->failed || !set_stage(writer, stage) || !play(writer, stage, take->clip))
        return;
    size_t nodes = writer->entries.count, pose_work = writer->loose_count + nodes / NODES_PER_UNIT;
    if (take->tracks_unknown) {
        size_t work_each = pose_work + nodes;
        size_t steps = count_steps(writer, take->duration, frames_allowed(stage, work_each));
        find_tracks(writer, stage, take, steps);
        spend(stage, steps * work_each);
    }
    Sampler sampler = {writer, stage, .column_count = take->tracks.count, .width = 1};
    sampler.columns = bough_gltf_scratch(writer, take->tracks.count, sizeof *sampler.columns);
    if (!sampler.columns) return;
    for (size_t i = 0; i < take->tracks.count; i++) {
        BoughGltfTrack track = take->tracks.items[i];
        size_t width = bough_gltf_path_width(&writer->entries.items[track.entry], track.path);
        sampler.columns[i] = (Column){track, sampler.width, .width = width};
        sampler.width += width;
    }
    sampler.most_frames = frames_allowed(stage, sampler.width + pose_work);
    if (sampler.column_count)
        record(&sampler, take->duration, count_steps(writer, take->duration, sampler.most_frames));
    spend(stage, sampler.frames.count / sampler.width * (sampler.width + pose_work));
    for (size_t i = 0; i < sampler.column_count; i++)
        write_column(&sampler, &sampler.columns[i], take->animation);
    bough_free(sampler.columns);
    bough_free(sampler.frames.items);
}
