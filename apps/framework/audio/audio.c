#include "audio.h"

#include "../../../object/containers/map_internal.h"
#include "../../../object/containers/vector_internal.h"
#include "../../../object/log.h"
#include "../../../object/platform/clock_internal.h"
#include "../../../scene/update.h"
#include "sound_internal.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <math.h>

#define RECONNECT_US 500000 // between tries, since one can take a while

typedef struct Buffer {
    BoughWeak *sound;
    uint64_t version;
    ALuint name; // 0 if the sound does not decode
    double seconds;
} Buffer;

typedef struct Tuning {
    BoughSoundOptions options;
    float rolloff;
    bool loop;
} Tuning;

typedef struct Voice {
    ALuint source;
    ALuint buffer;   // 0 while it is free
    BoughWeak *node; // the SoundSource that it plays for, if any
    uint64_t started;
    bool seen; // by this update

    // For going on with it on another device, since a lost one forgets how far it had got.
    BoughWeak *sound;
    Tuning tuning;
    double played; // seconds of the sound, as of `tuned_us`
    uint64_t tuned_us;
} Voice;

struct BoughAudio {
    ALCdevice *device;
    ALCcontext *context; // NULL while the device is lost
    uint32_t loopback_rate;
    float volume;
    uint64_t next_try_us;
    BOUGH_VECTOR(Buffer) buffers;
    BoughMap newest; // the weak link of a sound to the index of its latest buffer
    Voice voices[BOUGH_AUDIO_VOICES];
    uint64_t starts;
};

static bool enter(BoughAudio *audio) {
    return audio && audio->context &&
           (alcGetCurrentContext() == audio->context || alcMakeContextCurrent(audio->context));
}

static void forget(Voice *voice) {
    bough_weak_release(voice->node);
    bough_weak_release(voice->sound);
    *voice = (Voice){.source = voice->source};
}

static void silence(Voice *voice) {
    alSourceStop(voice->source);
    alSourcei(voice->source, AL_BUFFER, 0);
    forget(voice);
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

// The voices keep what they were playing.
static void close_device(BoughAudio *audio) {
    if (enter(audio)) {
        for (Voice *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES; voice++) {
            alDeleteSources(1, &voice->source);
            voice->source = voice->buffer = 0;
        }
        while (audio->buffers.count) drop_buffer(audio, 0);
        alcMakeContextCurrent(NULL);
    }
    if (audio->context) alcDestroyContext(audio->context);
    if (audio->device) alcCloseDevice(audio->device);
    audio->context = NULL;
    audio->device = NULL;
}

static bool open_device(BoughAudio *audio, BoughError *error) {
    ALCint rate = (ALCint)audio->loopback_rate;
    const ALCint format[] = {ALC_FORMAT_CHANNELS_SOFT,
                             ALC_STEREO_SOFT,
                             ALC_FORMAT_TYPE_SOFT,
                             ALC_FLOAT_SOFT,
                             ALC_FREQUENCY,
                             rate,
                             0};
    audio->device = rate ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    if (audio->device) audio->context = alcCreateContext(audio->device, rate ? format : NULL);
    if (!enter(audio)) {
        bough_fail(error, BOUGH_ERROR_IO, "%s",
                   audio->device ? "the sound device cannot be started"
                                 : "there is no sound device");
        close_device(audio);
        return false;
    }
    for (size_t i = 0; i < BOUGH_AUDIO_VOICES; i++) alGenSources(1, &audio->voices[i].source);
    alListenerf(AL_GAIN, audio->volume);
    return true;
}

BoughAudio *bough_audio_open(const BoughAudioOptions *options, BoughError *error) {
    BoughAudio *audio = bough_allocate(1, sizeof *audio);
    if (!audio) {
        bough_fail_memory(error);
        return NULL;
    }
    audio->loopback_rate = options ? options->loopback_rate : 0;
    audio->volume = 1;
    if (open_device(audio, error)) return audio;
    bough_free(audio);
    return NULL;
}

void bough_audio_close(BoughAudio *audio) {
    if (!audio) return;
    close_device(audio);
    for (size_t i = 0; i < BOUGH_AUDIO_VOICES; i++) forget(&audio->voices[i]);
    bough_free(audio->buffers.items);
    bough_free(audio->newest.entries);
    bough_free(audio);
}

static float at_least(float least, float number) {
    return isfinite(number) ? fmaxf(number, least) : least;
}

void bough_audio_set_volume(BoughAudio *audio, float volume) {
    if (audio) audio->volume = at_least(0, volume);
    if (enter(audio)) alListenerf(AL_GAIN, audio->volume);
}

// False if memory runs out, which unlike a bad sound is worth another try.
static bool upload(BoughSound *sound, Buffer *buffer) {
    BoughSamples samples = {0};
    BoughError error;
    if (!bough_sound_decode(sound, &samples, &error)) {
        bough_error_in_object(&error, sound);
        bough_log(BOUGH_LOG_WARNING, "%s", error.message);
        bough_free(samples.data);
        return error.kind != BOUGH_ERROR_MEMORY;
    }
    alGetError();
    alGenBuffers(1, &buffer->name);
    alBufferData(buffer->name, samples.channels == 2 ? AL_FORMAT_STEREO16 : AL_FORMAT_MONO16,
                 samples.data, (ALsizei)(samples.count * 2), (ALsizei)samples.rate);
    buffer->seconds = (double)samples.count / samples.channels / samples.rate;
    bough_free(samples.data);
    if (alGetError() != AL_OUT_OF_MEMORY) return true;
    alDeleteBuffers(1, &buffer->name);
    return false;
}

// A copy, whose name is 0 if there is nothing to play.
static Buffer buffer_of(BoughAudio *audio, BoughSound *sound) {
    BoughWeak *weak = bough_weak_new(sound);
    if (!weak) return (Buffer){0};
    const BoughMapEntry *entry = bough_map_find(&audio->newest, weak);
    if (entry && audio->buffers.items[entry->number].version == sound->version) {
        bough_weak_release(weak);
        return audio->buffers.items[entry->number];
    }
    Buffer buffer = {.sound = weak, .version = sound->version};
    if (!BOUGH_RESERVE(audio->buffers, audio->buffers.count + 1) ||
        !bough_map_reserve(&audio->newest, audio->newest.count + 1) || !upload(sound, &buffer)) {
        bough_weak_release(weak);
        return (Buffer){0};
    }
    bough_map_entry(&audio->newest, weak)->number = audio->buffers.count;
    return audio->buffers.items[audio->buffers.count++] = buffer;
}

static bool is_connected(const BoughAudio *audio) {
    ALCint connected = ALC_TRUE;
    if (audio->context) alcGetIntegerv(audio->device, ALC_CONNECTED, 1, &connected);
    return audio->context && connected;
}

// Losing the device stops every source too, and can happen at any moment.
static bool has_ended(const BoughAudio *audio, const Voice *voice) {
    ALint state = AL_STOPPED;
    alGetSourcei(voice->source, AL_SOURCE_STATE, &state);
    return state == AL_STOPPED && is_connected(audio);
}

// A free voice, or else the oldest that is not a node's. NULL if the nodes have them all.
static Voice *take_voice(BoughAudio *audio, Buffer buffer) {
    Voice *best = NULL;
    for (Voice *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES; voice++) {
        if (voice->node) continue;
        if (voice->buffer && has_ended(audio, voice)) silence(voice);
        if (!best || voice->started < best->started) best = voice;
    }
    if (!best) return NULL;
    silence(best);
    best->buffer = buffer.name;
    best->sound = bough_weak_new(bough_weak_get(buffer.sound));
    best->started = ++audio->starts;
    alSourcei(best->source, AL_BUFFER, (ALint)buffer.name);
    return best;
}

static void tune(Voice *voice, Tuning tuning) {
    BoughSoundOptions *options = &tuning.options;
    options->pitch = at_least(0.01F, options->pitch);
    uint64_t now = bough_clock_us();
    voice->played += (double)(now - voice->tuned_us) / 1e6 * voice->tuning.options.pitch;
    voice->tuned_us = now;
    voice->tuning = tuning;

    ALuint source = voice->source;
    BoughVec3 at = options->positional ? options->position : (BoughVec3){0};
    alSourcef(source, AL_MAX_GAIN, 16);
    alSourcef(source, AL_GAIN, at_least(0, options->gain));
    alSourcef(source, AL_PITCH, options->pitch);
    alSourcef(source, AL_REFERENCE_DISTANCE, at_least(1e-6F, options->near));
    alSourcef(source, AL_ROLLOFF_FACTOR, at_least(0, tuning.rolloff));
    alSourcei(source, AL_LOOPING, tuning.loop);
    alSourcei(source, AL_SOURCE_RELATIVE, !options->positional);
    // Without this a sound of two channels would ignore its position.
    alSourcei(source, AL_SOURCE_SPATIALIZE_SOFT, options->positional ? AL_TRUE : AL_AUTO_SOFT);
    alSource3f(source, AL_POSITION, at.x, at.y, at.z);
}

// From where it would be by now, had the device not been lost.
static void resume(BoughAudio *audio, Voice *voice) {
    Buffer buffer = buffer_of(audio, bough_weak_get(voice->sound));
    tune(voice, voice->tuning);
    if (voice->tuning.loop && buffer.seconds > 0)
        voice->played = fmod(voice->played, buffer.seconds);
    if (voice->played >= buffer.seconds) {
        BoughSoundSource *node = bough_weak_get(voice->node);
        if (node && buffer.name) node->playing = false;
        forget(voice);
        return;
    }
    voice->buffer = buffer.name;
    alSourcei(voice->source, AL_BUFFER, (ALint)buffer.name);
    alSourcef(voice->source, AL_SEC_OFFSET, (float)voice->played);
    alSourcePlay(voice->source);
}

// A device that is lost never comes back, so the default one is opened anew.
static bool enter_or_reconnect(BoughAudio *audio) {
    if (!audio || is_connected(audio)) return enter(audio);
    if (audio->context) {
        bough_log(BOUGH_LOG_INFO, "the sound device was lost");
        close_device(audio);
    }
    for (Voice *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES; voice++) {
        const BoughSoundSource *node = bough_weak_get(voice->node);
        if (voice->node && !(node && node->playing && node->sound == bough_weak_get(voice->sound)))
            forget(voice);
    }
    if (bough_clock_us() < audio->next_try_us) return false;
    BoughError ignored;
    bool opened = open_device(audio, &ignored);
    audio->next_try_us = bough_clock_us() + RECONNECT_US;
    for (size_t i = 0; opened && i < BOUGH_AUDIO_VOICES; i++)
        if (audio->voices[i].started) resume(audio, &audio->voices[i]);
    return opened;
}

void bough_audio_play(BoughAudio *audio, BoughSound *sound, const BoughSoundOptions *options) {
    if (!enter_or_reconnect(audio)) return;
    Buffer buffer = buffer_of(audio, sound);
    Voice *voice = buffer.name ? take_voice(audio, buffer) : NULL;
    if (!voice) return;
    BoughSoundOptions full = options ? *options : (BoughSoundOptions){0};
    if (full.gain == 0) full.gain = 1;
    if (full.pitch == 0) full.pitch = 1;
    if (full.near == 0) full.near = 1;
    tune(voice, (Tuning){full, .rolloff = 1});
    alSourcePlay(voice->source);
}

static void follow_source(BoughAudio *audio, BoughSoundSource *node) {
    Buffer buffer = buffer_of(audio, node->sound);
    Voice *voice = NULL;
    for (size_t i = 0; i < BOUGH_AUDIO_VOICES; i++)
        if (bough_weak_get(audio->voices[i].node) == node && audio->voices[i].buffer == buffer.name)
            voice = &audio->voices[i];
    bool starting = !voice;
    if (voice && has_ended(audio, voice)) node->playing = false;
    if (!buffer.name || !node->playing || (starting && !(voice = take_voice(audio, buffer))))
        return;
    if (starting && !(voice->node = bough_weak_new(node))) {
        silence(voice);
        return;
    }
    BoughAffine world = bough_node_world(&node->base);
    BoughSoundOptions options = {node->gain, node->pitch, true, bough_affine_column(&world, 3),
                                 node->near};
    tune(voice, (Tuning){options, node->rolloff, node->loop});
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
    if (!enter_or_reconnect(audio)) return;
    place_listener(listener);
    size_t count = 0;
    BoughNode *const *listed = top ? bough_listed_nodes(top, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        BoughSoundSource *node = bough_cast(BoughSoundSource, listed[i]);
        if (node && node->playing) follow_source(audio, node);
    }
    for (Voice *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES; voice++) {
        if (voice->node ? !voice->seen : voice->buffer && has_ended(audio, voice)) silence(voice);
        voice->seen = false;
    }
    drop_unused_buffers(audio);
}

void bough_audio_mix(BoughAudio *audio, float *samples, size_t frames) {
    if (audio && audio->loopback_rate && frames <= INT32_MAX)
        alcRenderSamplesSOFT(audio->device, samples, (ALCsizei)frames);
}
