// <windows.h> defines `near` and `far` as nothing, and they are the names of members here. This
// takes the two macros away, and keeps NEAR and FAR for Windows' other headers.
//
// Bough's headers do that by themselves. If you include <windows.h> after them and then use such a
// member, include this header once more, after it.
#include "api.h"

#if defined(_WIN32) && defined(near)
#undef near
#undef far
#undef NEAR
#undef FAR
#define NEAR
#define FAR
#endif
