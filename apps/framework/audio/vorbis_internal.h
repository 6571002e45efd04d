// stb's Ogg Vorbis decoder. Its makers name the file .c, and Debian .h.
#pragma once

#define STB_VORBIS_NO_STDIO
#define STB_VORBIS_NO_PUSHDATA_API
#if __has_include(<stb/stb_vorbis.h>)
#include <stb/stb_vorbis.h>
#else
#include <stb/stb_vorbis.c>
#endif
