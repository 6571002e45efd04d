#include "track_internal.h"

#include <string.h>

void bough_track_clear(BoughTrack *track) {
    for (size_t i = 0; i < track->waiting_count; i++) bough_free(track->waiting[i]);
    bough_free(track->shown);
}

BoughHead bough_sample_head(const BoughSample *sample) {
    BoughHead head = {0};
    if (sample && sample->parts & 1) memcpy(&head, sample->words, sizeof head);
    return head;
}

static void show_next(BoughTrack *track) {
    bough_free(track->shown);
    track->shown = track->waiting[0];
    track->waiting_count--;
    memmove(track->waiting, track->waiting + 1, track->waiting_count * sizeof *track->waiting);
}

// With none waiting, what is shown is as it arrived.
static const BoughSample *newest_of(const BoughTrack *track) {
    return track->waiting_count ? track->waiting[track->waiting_count - 1] : track->shown;
}

bool bough_track_add(BoughTrack *track, const BoughSchema *schema, BoughPacketReader *reader,
                     const BoughRecord *record, uint32_t tick) {
    const BoughSample *newest = newest_of(track);
    if (newest && tick <= newest->tick) return true;
    BoughNetState state;
    state.parts = newest ? newest->parts : 0;
    state.count = newest ? newest->count : 0;
    if (newest) memcpy(state.words, newest->words, state.count * sizeof *state.words);
    if (!bough_record_apply(schema, reader, record, &state)) return false;

    BoughSample *sample = bough_allocate(1, sizeof *sample + state.count * sizeof *state.words);
    if (!sample) return false;
    *sample = (BoughSample){tick, (uint32_t)state.count, state.parts};
    memcpy(sample->words, state.words, state.count * sizeof *state.words);
    if (track->waiting_count == BOUGH_TRACK_SAMPLES) show_next(track);
    track->waiting[track->waiting_count++] = sample;
    return true;
}

static void blend(const BoughSchema *schema, BoughSample *shown, const BoughSample *goal,
                  double share) {
    BoughHead from = bough_sample_head(shown), to = bough_sample_head(goal);
    if (from.identity != to.identity || from.jumps != to.jumps) return;
    for (size_t i = 0, here = 0, there = 0; i < schema->part_count; i++) {
        const BoughPart *part = &schema->parts[i];
        if (bough_has_part(shown->parts & goal->parts, i))
            bough_part_blend(part, shown->words + here, goal->words + there, share);
        here += bough_has_part(shown->parts, i) ? part->words : 0;
        there += bough_has_part(goal->parts, i) ? part->words : 0;
    }
}

void bough_track_play(BoughTrack *track, const BoughSchema *schema, double tick) {
    double from = tick - 1;
    while (track->waiting_count && track->waiting[0]->tick <= tick) {
        show_next(track);
        from = track->shown->tick;
    }
    if (track->waiting_count && track->shown)
        blend(schema, track->shown, track->waiting[0],
              (tick - from) / (track->waiting[0]->tick - from));
}
