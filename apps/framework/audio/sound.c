#include "sound_internal.h"

#include "../../../object/access.h"
#include "../../../object/names_internal.h"
#include "../../../scene/node_internal.h"
#include "../../../stream/file.h"

static void sound_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughSound *)object)->version++;
}

static bool has_other_content(const BoughObject *object) {
    (void)object;
    return false;
}

// A scene may be hostile, so loading one decodes nothing.
static bool is_sound(const void *bytes, size_t size, uint64_t limit, BoughError *error) {
    (void)limit;
    return bough_sound_check_kind(bytes, size, error);
}

static bool keep_own_bytes(BoughObject *object) {
    (void)object;
    return true;
}

static void decode_when_played(BoughObject *object) {
    (void)object;
}

static const BoughFileBacking backing = {.noun = "sound",
                                         .path_offset = offsetof(BoughSound, filename),
                                         .bytes_offset = offsetof(BoughSound, encoded),
                                         .is_filled = has_other_content,
                                         .accepts = is_sound,
                                         .share = keep_own_bytes,
                                         .decode = decode_when_played};

BOUGH_DEFINE_TYPE(
    BoughSound, BoughObject, .flags = BOUGH_TYPE_RESOURCE, .help = "Something to hear",
    .layout = &(const BoughTypeLayout){.backing = &backing},
    BOUGH_FIELDS(BOUGH_ARRAY_FIELD(BoughSound, encoded, BYTE, 1, .changed = sound_changed,
                                   .help = "The bytes of a WAV or Ogg Vorbis file"),
                 BOUGH_ADDED_FIELD(BoughSound, filename, TEXT,
                                   .help = "The file that loading reads, if there are no bytes")));

BOUGH_DEFINE_TYPE(
    BoughSoundSource, BoughNode, .help = "Plays a sound from where it is",
    .layout = &(const BoughTypeLayout){.flags = BOUGH_NODE_LISTED},
    BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughSoundSource, sound, LINK, BoughSound,
                                  .help = "What it plays"),
                 BOUGH_FIELD(BoughSoundSource, playing, .initial = {1},
                             .help = "Becoming true starts it; becomes false at the end"),
                 BOUGH_FIELD(BoughSoundSource, loop, .help = "Whether it starts again at the end"),
                 BOUGH_FIELD(BoughSoundSource, gain, .initial = {1}, .min = 0, .max = 16,
                             .help = "Multiplies the samples"),
                 BOUGH_FIELD(BoughSoundSource, pitch, .initial = {1}, .min = 0.01, .max = 16,
                             .help = "Multiplies the speed"),
                 BOUGH_FIELD(BoughSoundSource, near, .initial = {1}, .min = 0, .max = 1e9,
                             .help = "The distance within which it gets no louder"),
                 BOUGH_FIELD(BoughSoundSource, rolloff, .initial = {1}, .min = 0, .max = 1e9,
                             .help = "How fast it fades past that; 1 is as in air"),
                 BOUGH_ADDED_FIELD(
                     BoughSoundSource, music, BOOL, .flags = BOUGH_FIELD_FIXED,
                     .help = "It streams, has the music's volume, and is heard from no place")));

// Takes `bytes`.
static BoughSound *sound_of(uint8_t *bytes, size_t size, BoughError *error) {
    BoughSound *sound = bough_object_new(BOUGH_TYPE(BoughSound), error);
    BoughSoundReader reader = {0};
    bool ok = sound && bough_set_array(sound, "encoded", bytes, size, 1, error) &&
              bough_sound_reader_open(&reader, sound, error);
    bough_sound_reader_close(&reader);
    bough_free(bytes);
    if (!ok) bough_release(sound);
    return ok ? sound : NULL;
}

BoughSound *bough_sound_load(const char *path, BoughError *error) {
    size_t size;
    uint8_t *bytes = bough_read_file(path, &size, error);
    BoughSound *sound = bytes ? sound_of(bytes, size, error) : NULL;
    if (!sound) bough_error_in_file(error, path);
    return sound;
}

BoughSound *bough_sound_new(const float *samples, size_t count, uint32_t rate, BoughError *error) {
    if (count > BOUGH_MOST_SAMPLES) {
        bough_fail(error, BOUGH_ERROR_LIMIT, "a sound may have %zu samples", BOUGH_MOST_SAMPLES);
        return NULL;
    }
    size_t size = BOUGH_WAV_HEADER_SIZE + count * 2;
    uint8_t *bytes = bough_allocate(size, 1);
    if (!bytes) {
        bough_fail_memory(error);
        return NULL;
    }
    bough_wav_encode(bytes, samples, (uint32_t)count, rate);
    return sound_of(bytes, size, error);
}
