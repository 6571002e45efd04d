#include "buffers_internal.h"

#include "../../../object/log.h"

void bough_buffer_drop(BoughSoundBuffers *buffers, size_t index) {
    BoughSoundBuffer *buffer = &buffers->all.items[index];
    alDeleteBuffers(1, &buffer->name);
    const BoughMapEntry *dropped = bough_map_find(&buffers->newest, buffer->sound);
    if (dropped && dropped->number == index) bough_map_remove(&buffers->newest, buffer->sound);
    bough_weak_release(buffer->sound);
    *buffer = buffers->all.items[--buffers->all.count];
    BoughMapEntry *moved = bough_map_find(&buffers->newest, buffer->sound);
    if (moved && moved->number == buffers->all.count) moved->number = index;
}

// False if memory runs out, which unlike a bad sound is worth another try.
static bool upload(BoughSound *sound, BoughSoundBuffer *buffer) {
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
    alBufferData(buffer->name, bough_buffer_format(samples.channels), samples.data,
                 (ALsizei)(samples.count * 2), (ALsizei)samples.rate);
    buffer->seconds = (double)samples.count / samples.channels / samples.rate;
    bough_free(samples.data);
    if (alGetError() != AL_OUT_OF_MEMORY) return true;
    alDeleteBuffers(1, &buffer->name);
    return false;
}

static const BoughSoundBuffer *find(const BoughSoundBuffers *buffers, BoughSound *sound) {
    BoughWeak *weak = bough_weak_new(sound);
    const BoughMapEntry *entry = weak ? bough_map_find(&buffers->newest, weak) : NULL;
    bough_weak_release(weak);
    const BoughSoundBuffer *buffer = entry ? &buffers->all.items[entry->number] : NULL;
    return buffer && buffer->version == sound->version ? buffer : NULL;
}

bool bough_buffer_has_failed(const BoughSoundBuffers *buffers, BoughSound *sound) {
    const BoughSoundBuffer *found = find(buffers, sound);
    return found && !found->name;
}

BoughSoundBuffer bough_buffer_of(BoughSoundBuffers *buffers, BoughSound *sound) {
    BoughWeak *weak = bough_weak_new(sound);
    if (!weak) return (BoughSoundBuffer){0};
    const BoughSoundBuffer *found = find(buffers, sound);
    if (found) {
        bough_weak_release(weak);
        return *found;
    }
    BoughSoundBuffer buffer = {.sound = weak, .version = sound->version};
    if (!BOUGH_RESERVE(buffers->all, buffers->all.count + 1) ||
        !bough_map_reserve(&buffers->newest, buffers->newest.count + 1) ||
        !upload(sound, &buffer)) {
        bough_weak_release(weak);
        return (BoughSoundBuffer){0};
    }
    bough_map_entry(&buffers->newest, weak)->number = buffers->all.count;
    return buffers->all.items[buffers->all.count++] = buffer;
}
