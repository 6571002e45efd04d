#include "music_internal.h"

#include "../../../object/clone.h"
#include "buffers_internal.h"

enum {
    // A second and a half at 44.1 kHz, which is how long a frame may take without a gap.
    PIECES = 8,
    PIECE_FRAMES = 8192,
};

struct BoughMusic {
    BoughSound *sound; // a clone
    BoughSoundReader reader;
    ALuint pieces[PIECES]; // a ring, of which `queued` from `first` are on the source
    size_t first, queued;
    size_t starts[PIECES]; // the frame of the sound at which each begins
    bool loops, is_all_queued;
};

BoughMusic *bough_music_new(const BoughSound *sound, BoughError *error) {
    BoughMusic *music = bough_allocate(1, sizeof *music);
    if (!music) {
        bough_fail_memory(error);
        return NULL;
    }
    if ((music->sound = bough_clone(sound, NULL, error)) &&
        bough_sound_reader_open(&music->reader, music->sound, error)) {
        alGetError();
        alGenBuffers(PIECES, music->pieces);
        if (alGetError() == AL_NO_ERROR) return music;
        bough_fail_memory(error);
    }
    bough_music_free(music);
    return NULL;
}

void bough_music_free(BoughMusic *music) {
    if (!music) return;
    alDeleteBuffers(PIECES, music->pieces);
    bough_sound_reader_close(&music->reader);
    bough_release(music->sound);
    bough_free(music);
}

double bough_music_seconds(const BoughMusic *music) {
    return (double)music->reader.frames / music->reader.rate;
}

bool bough_music_is_all_queued(const BoughMusic *music) {
    return music->is_all_queued;
}

// A loop goes round within a piece, so it has no gap, and a short one fills the queue too.
static size_t decode_piece(BoughMusic *music, int16_t *samples) {
    BoughSoundReader *reader = &music->reader;
    size_t frames = bough_sound_read(reader, samples, PIECE_FRAMES);
    for (size_t more = 1; music->loops && more && frames < PIECE_FRAMES; frames += more) {
        bough_sound_reader_seek(reader, 0);
        more = bough_sound_read(reader, samples + frames * reader->channels, PIECE_FRAMES - frames);
    }
    return frames;
}

static void fill_queue(BoughMusic *music, ALuint source) {
    const BoughSoundReader *reader = &music->reader;
    while (music->queued < PIECES && !music->is_all_queued) {
        int16_t samples[2 * PIECE_FRAMES];
        size_t piece = (music->first + music->queued) % PIECES;
        music->starts[piece] = reader->next;
        size_t frames = decode_piece(music, samples);
        music->is_all_queued = frames < PIECE_FRAMES;
        if (!frames) return;
        alGetError();
        alBufferData(music->pieces[piece], bough_buffer_format(reader->channels), samples,
                     (ALsizei)(frames * reader->channels * sizeof *samples), (ALsizei)reader->rate);
        if (alGetError() != AL_NO_ERROR) { // the device has no room, so the next feed tries again
            bough_sound_reader_seek(&music->reader, music->starts[piece]);
            music->is_all_queued = false;
            return;
        }
        alSourceQueueBuffers(source, 1, &music->pieces[piece]);
        music->queued++;
    }
}

static void start_at(BoughMusic *music, ALuint source, size_t frame, bool loop) {
    alSourceStop(source);
    alSourcei(source, AL_BUFFER, 0);
    bough_sound_reader_seek(&music->reader, frame);
    music->queued = 0;
    music->loops = loop;
    music->is_all_queued = false;
    fill_queue(music, source);
    alSourcePlay(source);
}

void bough_music_start(BoughMusic *music, ALuint source, double seconds, bool loop) {
    start_at(music, source, (size_t)(seconds * music->reader.rate), loop);
}

// What is queued cannot be taken back, so if that has gone round it is queued afresh.
static void stop_looping(BoughMusic *music, ALuint source) {
    size_t start = music->starts[music->first], frames = music->reader.frames;
    music->loops = false;
    if (!music->queued || !frames || start + music->queued * PIECE_FRAMES <= frames) return;
    ALint offset = 0;
    alGetSourcei(source, AL_SAMPLE_OFFSET, &offset);
    start_at(music, source, (start + (size_t)offset) % frames, false);
}

void bough_music_feed(BoughMusic *music, ALuint source, bool loop) {
    // The state is read first: one that stops later is then started by the next feed.
    ALint state = AL_STOPPED, played = 0;
    alGetSourcei(source, AL_SOURCE_STATE, &state);
    alGetSourcei(source, AL_BUFFERS_PROCESSED, &played);
    for (ALuint piece; played-- > 0; music->queued--) {
        alSourceUnqueueBuffers(source, 1, &piece);
        music->first = (music->first + 1) % PIECES;
    }
    if (music->loops && !loop) stop_looping(music, source);
    if (!music->loops && loop) music->is_all_queued = false;
    music->loops = loop;
    fill_queue(music, source);
    if (state != AL_PLAYING && music->queued) alSourcePlay(source);
}
