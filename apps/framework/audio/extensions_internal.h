// OpenAL Soft's extensions. Emscripten has no header for them, and no loopback device.
#pragma once

#include <AL/alc.h>

#ifdef __EMSCRIPTEN__
enum {
    AL_AUTO_SOFT = 2,
    AL_SOURCE_SPATIALIZE_SOFT = 0x1214,
    ALC_CONNECTED = 0x313,
    ALC_FLOAT_SOFT = 0x1406,
    ALC_STEREO_SOFT = 0x1501,
    ALC_FORMAT_CHANNELS_SOFT = 0x1990,
    ALC_FORMAT_TYPE_SOFT = 0x1991,
};
#define alcLoopbackOpenDeviceSOFT(name) NULL
#define alcRenderSamplesSOFT(device, samples, count) (void)(samples)
#else
#define AL_ALEXT_PROTOTYPES
#include <AL/alext.h>
#endif
