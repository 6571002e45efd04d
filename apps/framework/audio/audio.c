#include "audio_internal.h"

#include "../../../object/log.h"
#include "../../../object/platform/clock_internal.h"
#include "../../../scene/update.h"

#define RECONNECT_US 500000 // between tries, since one can take a while

enum {
    MIXED_AT_ONCE = 256 // frames, between which the loopback device's fades move on
};

bool bough_audio_enter(BoughAudio *audio) {
    return audio && audio->context &&
           (alcGetCurrentContext() == audio->context || alcMakeContextCurrent(audio->context));
}

// The voices keep what they were playing.
static void close_device(BoughAudio *audio) {
    if (bough_audio_enter(audio)) {
        for (BoughPlaying *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES;
             voice++) {
            alDeleteSources(1, &voice->source);
            voice->source = voice->buffer = 0;
            bough_music_free(voice->music);
            voice->music = NULL;
        }
        while (audio->buffers.all.count) bough_buffer_drop(&audio->buffers, 0);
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
    if (!bough_audio_enter(audio)) {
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
    audio->volume = audio->music_volume = audio->effects_volume = 1;
    if (open_device(audio, error)) return audio;
    bough_free(audio);
    return NULL;
}

void bough_audio_close(BoughAudio *audio) {
    if (!audio) return;
    close_device(audio);
    for (size_t i = 0; i < BOUGH_AUDIO_VOICES; i++) bough_playing_forget(&audio->voices[i]);
    bough_free(audio->buffers.all.items);
    bough_free(audio->buffers.newest.entries);
    bough_free(audio);
}

void bough_audio_set_volume(BoughAudio *audio, float volume) {
    if (audio) audio->volume = at_least(0, volume);
    if (bough_audio_enter(audio)) alListenerf(AL_GAIN, audio->volume);
}

bool bough_audio_is_connected(const BoughAudio *audio) {
    ALCint connected = ALC_TRUE;
    if (audio->context) alcGetIntegerv(audio->device, ALC_CONNECTED, 1, &connected);
    return audio->context && connected;
}

// A device that is lost never comes back, so the default one is opened anew.
bool bough_audio_enter_or_reconnect(BoughAudio *audio) {
    if (!audio || bough_audio_is_connected(audio)) return bough_audio_enter(audio);
    if (audio->context) {
        bough_log(BOUGH_LOG_INFO, "the sound device was lost");
        close_device(audio);
    }
    for (BoughPlaying *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES; voice++) {
        const BoughSoundSource *node = bough_weak_get(voice->node);
        if (voice->node && !(node && node->playing && node->sound == bough_weak_get(voice->sound)))
            bough_playing_forget(voice);
    }
    if (bough_clock_us() < audio->next_try_us) return false;
    BoughError ignored;
    bool opened = open_device(audio, &ignored);
    audio->next_try_us = bough_clock_us() + RECONNECT_US;
    for (size_t i = 0; opened && i < BOUGH_AUDIO_VOICES; i++)
        if (audio->voices[i].started) bough_playing_resume(audio, &audio->voices[i]);
    return opened;
}

// NULL if it has none, or has since been given something else to play.
static BoughPlaying *voice_of_node(BoughAudio *audio, const BoughSoundSource *node) {
    for (BoughPlaying *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES; voice++)
        if (bough_weak_get(voice->node) == node && bough_weak_get(voice->sound) == node->sound &&
            voice->version == node->sound->version && voice->tuning.options.music == node->music)
            return voice;
    return NULL;
}

static void follow_source(BoughAudio *audio, BoughSoundSource *node) {
    BoughAffine world = bough_node_world(&node->base);
    BoughTuning tuning = {{.gain = node->gain,
                           .pitch = node->pitch,
                           .positional = !node->music,
                           .position = bough_affine_column(&world, 3),
                           .near = node->near,
                           .loop = node->loop,
                           .music = node->music},
                          node->rolloff};
    BoughPlaying *voice = voice_of_node(audio, node);
    if (voice && bough_playing_has_ended(audio, voice)) {
        node->playing = false;
        return;
    }
    if (voice)
        bough_playing_tune(audio, voice, tuning);
    else
        voice = bough_playing_start(audio, node->sound, node, tuning);
    if (voice) voice->seen = true;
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
    for (size_t i = audio->buffers.all.count; i-- > 0;) {
        const BoughSoundBuffer *buffer = &audio->buffers.all.items[i];
        const BoughSound *sound = bough_weak_get(buffer->sound);
        bool wanted = sound && sound->version == buffer->version;
        for (size_t v = 0; v < BOUGH_AUDIO_VOICES && !wanted && buffer->name; v++)
            wanted = audio->voices[v].buffer == buffer->name;
        if (!wanted) bough_buffer_drop(&audio->buffers, i);
    }
}

void bough_audio_update(BoughAudio *audio, BoughNode *top, const BoughCamera *listener) {
    if (!bough_audio_enter_or_reconnect(audio)) return;
    place_listener(listener);
    size_t count = 0;
    BoughNode *const *listed = top ? bough_listed_nodes(top, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        BoughSoundSource *node = bough_cast(BoughSoundSource, listed[i]);
        if (node && node->playing && node->sound) follow_source(audio, node);
    }
    for (BoughPlaying *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES; voice++) {
        if (voice->node && !voice->seen) bough_playing_silence(voice);
        voice->seen = false;
    }
    bough_audio_tend_voices(audio);
    drop_unused_buffers(audio);
}

void bough_audio_mix(BoughAudio *audio, float *samples, size_t frames) {
    if (!bough_audio_enter(audio) || !audio->loopback_rate) return;
    for (size_t done = 0, count; done < frames; done += count) {
        count = frames - done < MIXED_AT_ONCE ? frames - done : MIXED_AT_ONCE;
        bough_audio_tend_voices(audio);
        alcRenderSamplesSOFT(audio->device, samples + 2 * done, (ALCsizei)count);
        audio->mixed += count;
    }
}
