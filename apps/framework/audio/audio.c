#include "audio.h"

#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../object/log.h"
#include "../../../scene/update.h"
#include "sound_internal.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <math.h>

typedef struct Buffer {
    BoughWeak *sound;
    uint64_t version;
    ALuint name; // 0 if the sound does not decode
} Buffer;

typedef struct Voice {
    ALuint source;
    ALuint buffer;   // 0 while it is free
    BoughWeak *node; // the SoundSource that it plays for, if any
    uint64_t started;
    bool seen; // by this update
} Voice;

struct BoughAudio {
    ALCdevice *device;
    ALCcontext *context;
    bool loopback;
    BOUGH_VECTOR(Buffer) buffers;
    BoughMap newest; // the weak link of a sound to the index of its latest buffer
    Voice voices[BOUGH_AUDIO_VOICES];
    uint64_t starts;
};

static bool enter(BoughAudio *audio) {
    return audio &&
           (alcGetCurrentContext() == audio->context || alcMakeContextCurrent(audio->context));
}

BoughAudio *bough_audio_open(const BoughAudioOptions *options, BoughError *error) {
    BoughAudio *audio = bough_allocate(1, sizeof *audio);
    if (!audio) {
        bough_fail_memory(error);
        return NULL;
    }
    ALCint rate = options ? (ALCint)options->loopback_rate : 0;
    const ALCint format[] = {ALC_FORMAT_CHANNELS_SOFT,
                             ALC_STEREO_SOFT,
                             ALC_FORMAT_TYPE_SOFT,
                             ALC_FLOAT_SOFT,
                             ALC_FREQUENCY,
                             rate,
                             0};
    audio->loopback = rate != 0;
    audio->device = audio->loopback ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    if (audio->device)
        audio->context = alcCreateContext(audio->device, audio->loopback ? format : NULL);
    if (!audio->context || !enter(audio)) {
        bough_fail(error, BOUGH_ERROR_IO, "%s",
                   audio->device ? "the sound device cannot be started"
                                 : "there is no sound device");
        bough_audio_close(audio);
        return NULL;
    }
    for (size_t i = 0; i < BOUGH_AUDIO_VOICES; i++) alGenSources(1, &audio->voices[i].source);
    return audio;
}

static void silence(Voice *voice) {
    alSourceStop(voice->source);
    alSourcei(voice->source, AL_BUFFER, 0);
    bough_weak_release(voice->node);
    *voice = (Voice){.source = voice->source};
}

static void drop_buffer(BoughAudio *audio, size_t index) {
    Buffer *buffer = &audio->buffers.items[index];
    alDeleteBuffers(1, &buffer->name);
    const BoughMapEntry *dropped = bough_map_find(&audio->newest, buffer->sound);
    if (dropped && dropped->number == index) bough_map_remove(&audio->newest, buffer->sound);
    bough_weak_release(buffer->sound);
    *buffer = audio->buffers.items[--audio->buffers.count];
    BoughMapEntry *moved = bough_map_find(&audio->newest, buffer->sound);
    if (moved && moved->number == audio->buffers.count) moved->number = index;
}

void bough_audio_close(BoughAudio *audio) {
    if (!audio) return;
    if (audio->context && enter(audio)) {
        for (size_t i = 0; i < BOUGH_AUDIO_VOICES; i++) {
            silence(&audio->voices[i]);
            alDeleteSources(1, &audio->voices[i].source);
        }
        while (audio->buffers.count) drop_buffer(audio, 0);
        alcMakeContextCurrent(NULL);
    }
    if (audio->context) alcDestroyContext(audio->context);
    if (audio->device) alcCloseDevice(audio->device);
    bough_free(audio->buffers.items);
    bough_free(audio->newest.entries);
    bough_free(audio);
}

static float at_least(float least, float number) {
    return isfinite(number) ? fmaxf(number, least) : least;
}

void bough_audio_set_volume(BoughAudio *audio, float volume) {
    if (enter(audio)) alListenerf(AL_GAIN, at_least(0, volume));
}

// False if memory runs out, which unlike a bad sound is worth another try.
static bool upload(BoughSound *sound, ALuint *name) {
    BoughSamples samples = {0};
    BoughError error;
    bool decoded = bough_sound_decode(sound, &samples, &error);
    if (decoded) {
        alGenBuffers(1, name);
        alBufferData(*name, samples.channels == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16,
                     samples.data, (ALsizei)(samples.count * 2), (ALsizei)samples.rate);
    } else {
        bough_error_in_object(&error, sound);
        bough_log(BOUGH_LOG_WARNING, "%s", error.message);
    }
    bough_free(samples.data);
    return decoded || error.kind != BOUGH_ERROR_MEMORY;
}

// 0 if there is nothing to play.
static ALuint buffer_of(BoughAudio *audio, BoughSound *sound) {
    BoughWeak *weak = bough_weak_new(sound);
    if (!weak) return 0;
    const BoughMapEntry *entry = bough_map_find(&audio->newest, weak);
    if (entry && audio->buffers.items[entry->number].version == sound->version) {
        bough_weak_release(weak);
        return audio->buffers.items[entry->number].name;
    }
    Buffer buffer = {weak, sound->version, 0};
    if (!BOUGH_RESERVE(audio->buffers, audio->buffers.count + 1) ||
        !bough_map_reserve(&audio->newest, audio->newest.count + 1) ||
        !upload(sound, &buffer.name)) {
        bough_weak_release(weak);
        return 0;
    }
    bough_map_entry(&audio->newest, weak)->number = audio->buffers.count;
    audio->buffers.items[audio->buffers.count++] = buffer;
    return buffer.name;
}

static bool has_ended(const Voice *voice) {
    ALint state = AL_STOPPED;
    alGetSourcei(voice->source, AL_SOURCE_STATE, &state);
    return state == AL_STOPPED;
}

// A free voice, or else the oldest that is not a node's. NULL if the nodes have them all.
static Voice *take_voice(BoughAudio *audio, ALuint buffer) {
    Voice *best = NULL;
    for (Voice *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES; voice++) {
        if (voice->node) continue;
        if (voice->buffer && has_ended(voice)) silence(voice);
        if (!best || voice->started < best->started) best = voice;
    }
    if (!best) return NULL;
    silence(best);
    best->buffer = buffer;
    best->started = ++audio->starts;
    alSourcei(best->source, AL_BUFFER, (ALint)buffer);
    return best;
}

static void tune(const Voice *voice, const BoughSoundOptions *options, float rolloff, bool loop) {
    ALuint source = voice->source;
    BoughVec3 at = options->positional ? options->position : (BoughVec3){0};
    alSourcef(source, AL_MAX_GAIN, 16);
    alSourcef(source, AL_GAIN, at_least(0, options->gain));
    alSourcef(source, AL_PITCH, at_least(0.01F, options->pitch));
    alSourcef(source, AL_REFERENCE_DISTANCE, at_least(1e-6F, options->near));
    alSourcef(source, AL_ROLLOFF_FACTOR, at_least(0, rolloff));
    alSourcei(source, AL_LOOPING, loop);
    alSourcei(source, AL_SOURCE_RELATIVE, !options->positional);
    // Without this a sound of two channels would ignore its position.
    alSourcei(source, AL_SOURCE_SPATIALIZE_SOFT, options->positional ? AL_TRUE : AL_AUTO_SOFT);
    alSource3f(source, AL_POSITION, at.x, at.y, at.z);
}

void bough_audio_play(BoughAudio *audio, BoughSound *sound, const BoughSoundOptions *options) {
    ALuint buffer = enter(audio) ? buffer_of(audio, sound) : 0;
    const Voice *voice = buffer ? take_voice(audio, buffer) : NULL;
    if (!voice) return;
    BoughSoundOptions full = options ? *options : (BoughSoundOptions){0};
    if (full.gain == 0) full.gain = 1;
    if (full.pitch == 0) full.pitch = 1;
    if (full.near == 0) full.near = 1;
    tune(voice, &full, 1, false);
    alSourcePlay(voice->source);
}

static void follow_source(BoughAudio *audio, BoughSoundSource *node) {
    ALuint buffer = buffer_of(audio, node->sound);
    Voice *voice = NULL;
    for (size_t i = 0; i < BOUGH_AUDIO_VOICES; i++)
        if (bough_weak_get(audio->voices[i].node) == node && audio->voices[i].buffer == buffer)
            voice = &audio->voices[i];
    bool starting = !voice;
    if (voice && has_ended(voice)) node->playing = false;
    if (!buffer || !node->playing || (starting && !(voice = take_voice(audio, buffer)))) return;
    if (starting && !(voice->node = bough_weak_new(node))) {
        silence(voice);
        return;
    }
    BoughAffine world = bough_node_world(&node->base);
    BoughSoundOptions options = {node->gain, node->pitch, true, bough_affine_column(&world, 3),
                                 node->near};
    tune(voice, &options, node->rolloff, node->loop);
    voice->seen = true;
    if (starting) alSourcePlay(voice->source);
}

static void place_listener(const BoughCamera *camera) {
    BoughVec3 at = {0}, axes[] = {{0, 0, -1}, {0, 1, 0}};
    if (camera) {
        BoughAffine world = bough_node_world(&camera->base);
        at = bough_affine_column(&world, 3);
        axes[0] = bough_affine_direction(&world, camera->forward);
        axes[1] = bough_affine_direction(&world, camera->up);
    }
    alListener3f(AL_POSITION, at.x, at.y, at.z);
    alListenerfv(AL_ORIENTATION, (const ALfloat *)axes);
}

static void drop_unused_buffers(BoughAudio *audio) {
    for (size_t i = audio->buffers.count; i-- > 0;) {
        const Buffer *buffer = &audio->buffers.items[i];
        const BoughSound *sound = bough_weak_get(buffer->sound);
        bool wanted = sound && sound->version == buffer->version;
        for (size_t v = 0; v < BOUGH_AUDIO_VOICES && !wanted && buffer->name; v++)
            wanted = audio->voices[v].buffer == buffer->name;
        if (!wanted) drop_buffer(audio, i);
    }
}

void bough_audio_update(BoughAudio *audio, BoughNode *top, const BoughCamera *listener) {
    if (!enter(audio)) return;
    place_listener(listener);
    size_t count = 0;
    BoughNode *const *listed = top ? bough_listed_nodes(top, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        BoughSoundSource *node = bough_cast(BoughSoundSource, listed[i]);
        if (node && node->playing) follow_source(audio, node);
    }
    for (Voice *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES; voice++) {
        if (voice->node ? !voice->seen : voice->buffer && has_ended(voice)) silence(voice);
        voice->seen = false;
    }
    drop_unused_buffers(audio);
}

void bough_audio_mix(BoughAudio *audio, float *samples, size_t frames) {
    if (audio && audio->loopback && frames <= INT32_MAX)
        alcRenderSamplesSOFT(audio->device, samples, (ALCsizei)frames);
}
