// The sounds that are playing: starting, tuning, fading and stopping them.
#include "audio_internal.h"

#include "../../../object/platform/clock_internal.h"

static uint64_t now_us(const BoughAudio *audio) {
    return audio->loopback_rate ? audio->mixed * 1000000 / audio->loopback_rate : bough_clock_us();
}

void bough_playing_forget(BoughPlaying *voice) {
    bough_weak_release(voice->node);
    bough_weak_release(voice->sound);
    *voice = (BoughPlaying){.source = voice->source};
}

void bough_playing_silence(BoughPlaying *voice) {
    alSourceStop(voice->source);
    alSourcei(voice->source, AL_BUFFER, 0);
    bough_music_free(voice->music);
    bough_playing_forget(voice);
}

// Losing the device stops every source too, and can happen at any moment.
bool bough_playing_has_ended(const BoughAudio *audio, const BoughPlaying *voice) {
    ALint state = AL_STOPPED;
    alGetSourcei(voice->source, AL_SOURCE_STATE, &state);
    return state == AL_STOPPED && (!voice->music || bough_music_is_all_queued(voice->music)) &&
           bough_audio_is_connected(audio);
}

static double share_of_fade(const BoughAudio *audio, const BoughPlaying *voice) {
    double passed = (double)(now_us(audio) - voice->fade.start_us) / 1e6;
    return passed < voice->fade.seconds ? passed / voice->fade.seconds : 1;
}

static float gain_of(const BoughAudio *audio, const BoughPlaying *voice) {
    double share = share_of_fade(audio, voice);
    return (float)(voice->fade.from * (1 - share) + voice->tuning.options.gain * share);
}

static bool has_faded_out(const BoughAudio *audio, const BoughPlaying *voice) {
    return voice->fade.stops && share_of_fade(audio, voice) == 1;
}

static void send_gain(const BoughAudio *audio, const BoughPlaying *voice) {
    float volume = voice->tuning.options.music ? audio->music_volume : audio->effects_volume;
    alSourcef(voice->source, AL_GAIN, at_least(0, gain_of(audio, voice) * volume));
}

void bough_playing_tune(const BoughAudio *audio, BoughPlaying *voice, BoughTuning tuning) {
    BoughVoiceOptions *options = &tuning.options;
    options->gain = at_least(0, options->gain);
    options->pitch = at_least(0.01F, options->pitch);
    uint64_t now = now_us(audio);
    voice->played += (double)(now - voice->tuned_us) / 1e6 * voice->tuning.options.pitch;
    voice->tuned_us = now;
    voice->tuning = tuning;

    ALuint source = voice->source;
    BoughVec3 at = options->positional ? options->position : (BoughVec3){0};
    alSourcef(source, AL_MAX_GAIN, 16);
    send_gain(audio, voice);
    alSourcef(source, AL_PITCH, options->pitch);
    alSourcef(source, AL_REFERENCE_DISTANCE, at_least(1e-6F, options->near));
    alSourcef(source, AL_ROLLOFF_FACTOR, at_least(0, tuning.rolloff));
    alSourcei(source, AL_LOOPING, options->loop && !options->music);
    alSourcei(source, AL_SOURCE_RELATIVE, !options->positional);
    // Without this a sound of two channels would ignore its position.
    alSourcei(source, AL_SOURCE_SPATIALIZE_SOFT, options->positional ? AL_TRUE : AL_AUTO_SOFT);
    alSource3f(source, AL_POSITION, at.x, at.y, at.z);
}

// Gives the voice its buffer or its music, and returns how long that is. Below 0 if there is none.
static double load(BoughAudio *audio, BoughPlaying *voice, BoughSound *sound, bool is_music) {
    if (!sound) return -1;
    voice->version = sound->version;
    if (is_music && !bough_buffer_has_failed(&audio->buffers, sound)) {
        BoughError error;
        if ((voice->music = bough_music_new(sound, &error)))
            return bough_music_seconds(voice->music);
        if (error.kind == BOUGH_ERROR_MEMORY) return -1;
    }
    // Music that does not open fails here too, where that is logged and remembered.
    BoughSoundBuffer buffer = bough_buffer_of(&audio->buffers, sound);
    voice->buffer = buffer.name;
    return buffer.name ? buffer.seconds : -1;
}

static void begin_playing(const BoughPlaying *voice) {
    if (voice->music) {
        bough_music_start(voice->music, voice->source, voice->played, voice->tuning.options.loop);
        return;
    }
    alSourcei(voice->source, AL_BUFFER, (ALint)voice->buffer);
    if (voice->played > 0) alSourcef(voice->source, AL_SEC_OFFSET, (float)voice->played);
    alSourcePlay(voice->source);
}

// A free voice, or else the oldest effect that would end anyway. NULL if there is none.
static BoughPlaying *find_room(BoughAudio *audio) {
    BoughPlaying *best = NULL;
    for (BoughPlaying *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES; voice++) {
        if (voice->node) continue;
        if (voice->started && bough_playing_has_ended(audio, voice)) bough_playing_silence(voice);
        if (voice->tuning.options.music || voice->tuning.options.loop) continue;
        if (!best || voice->started < best->started) best = voice;
    }
    return best;
}

BoughPlaying *bough_playing_start(BoughAudio *audio, BoughSound *sound, BoughSoundSource *node,
                                  BoughTuning tuning) {
    BoughPlaying *voice = find_room(audio), fresh = {0};
    if (!voice || load(audio, &fresh, sound, tuning.options.music) < 0) return NULL;
    bough_playing_silence(voice);
    fresh.source = voice->source;
    fresh.started = ++audio->starts;
    fresh.sound = bough_weak_new(sound);
    fresh.node = bough_weak_new(node);
    *voice = fresh;
    if (!voice->sound || (node && !voice->node)) {
        bough_playing_silence(voice);
        return NULL;
    }
    bough_playing_tune(audio, voice, tuning);
    begin_playing(voice);
    return voice;
}

void bough_playing_resume(BoughAudio *audio, BoughPlaying *voice) {
    double seconds = load(audio, voice, bough_weak_get(voice->sound), voice->tuning.options.music);
    bough_playing_tune(audio, voice, voice->tuning);
    if (voice->tuning.options.loop && seconds > 0) voice->played = fmod(voice->played, seconds);
    if (voice->played < seconds) {
        begin_playing(voice);
        return;
    }
    BoughSoundSource *node = bough_weak_get(voice->node);
    if (node && seconds >= 0) node->playing = false;
    bough_playing_silence(voice);
}

void bough_audio_tend_voices(BoughAudio *audio) {
    for (BoughPlaying *voice = audio->voices; voice < audio->voices + BOUGH_AUDIO_VOICES; voice++) {
        if (!voice->started) continue;
        if (voice->music) bough_music_feed(voice->music, voice->source, voice->tuning.options.loop);
        if (!voice->node && (has_faded_out(audio, voice) || bough_playing_has_ended(audio, voice)))
            bough_playing_silence(voice);
        else if (voice->fade.seconds > 0)
            send_gain(audio, voice);
    }
}

static void send_gains(BoughAudio *audio) {
    if (!bough_audio_enter(audio)) return;
    for (size_t i = 0; i < BOUGH_AUDIO_VOICES; i++)
        if (audio->voices[i].started) send_gain(audio, &audio->voices[i]);
}

void bough_audio_set_music_volume(BoughAudio *audio, float volume) {
    if (!audio) return;
    audio->music_volume = at_least(0, volume);
    send_gains(audio);
}

void bough_audio_set_effects_volume(BoughAudio *audio, float volume) {
    if (!audio) return;
    audio->effects_volume = at_least(0, volume);
    send_gains(audio);
}

BoughVoiceOptions bough_voice_defaults(void) {
    return (BoughVoiceOptions){.gain = 1, .pitch = 1, .near = 1};
}

BoughVoice bough_audio_start(BoughAudio *audio, BoughSound *sound,
                             const BoughVoiceOptions *options) {
    if (!bough_audio_enter_or_reconnect(audio)) return (BoughVoice){0};
    BoughTuning tuning = {options ? *options : bough_voice_defaults(), .rolloff = 1};
    const BoughPlaying *voice = bough_playing_start(audio, sound, NULL, tuning);
    return (BoughVoice){voice ? voice->started : 0};
}

void bough_audio_play(BoughAudio *audio, BoughSound *sound, const BoughSoundOptions *options) {
    BoughSoundOptions given = options ? *options : (BoughSoundOptions){0};
    bough_audio_start(audio, sound,
                      &(BoughVoiceOptions){.gain = given.gain == 0 ? 1 : given.gain,
                                           .pitch = given.pitch == 0 ? 1 : given.pitch,
                                           .positional = given.positional,
                                           .position = given.position,
                                           .near = given.near == 0 ? 1 : given.near});
}

static BoughPlaying *voice_with(BoughAudio *audio, BoughVoice id) {
    for (size_t i = 0; audio && id.serial && i < BOUGH_AUDIO_VOICES; i++)
        if (audio->voices[i].started == id.serial) return &audio->voices[i];
    return NULL;
}

bool bough_audio_is_playing(BoughAudio *audio, BoughVoice voice) {
    const BoughPlaying *found = voice_with(audio, voice);
    return found && !has_faded_out(audio, found) &&
           !(bough_audio_enter(audio) && bough_playing_has_ended(audio, found));
}

static void fade(BoughAudio *audio, BoughVoice id, float gain, float seconds, bool stops) {
    BoughPlaying *voice = voice_with(audio, id);
    if (!voice || has_faded_out(audio, voice)) return;
    voice->fade = (BoughFade){gain_of(audio, voice), now_us(audio), at_least(0, seconds), stops};
    voice->tuning.options.gain = at_least(0, gain);
    if (!bough_audio_enter(audio)) return;
    if (has_faded_out(audio, voice))
        bough_playing_silence(voice);
    else
        send_gain(audio, voice);
}

void bough_audio_fade(BoughAudio *audio, BoughVoice voice, float gain, float seconds) {
    fade(audio, voice, gain, seconds, false);
}

void bough_audio_stop(BoughAudio *audio, BoughVoice voice, float seconds) {
    fade(audio, voice, 0, seconds, true);
}
