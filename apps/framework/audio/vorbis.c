// stb comes as headers alone, so the decoder is compiled here, without assertions, which abort.
#define NDEBUG
#include "vorbis_internal.h"
