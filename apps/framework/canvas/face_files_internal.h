// The files of each face that anyone may pass on, the best first. `bough pack` carries these.
#pragma once

#define BOUGH_REGULAR_FILES "DejaVuSans.ttf", "LiberationSans-Regular.ttf", "NotoSans-Regular.ttf"
#define BOUGH_BOLD_FILES "DejaVuSans-Bold.ttf", "LiberationSans-Bold.ttf", "NotoSans-Bold.ttf"
#define BOUGH_MONO_FILES                                                                           \
    "DejaVuSansMono.ttf", "LiberationMono-Regular.ttf", "NotoSansMono-Regular.ttf"
