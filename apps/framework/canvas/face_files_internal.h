// The files of the regular, bold and mono faces, the best first. `bough pack` carries these.
#pragma once

// clang-format off
#define BOUGH_FACE_FILES                                                                           \
    {"DejaVuSans.ttf", "LiberationSans-Regular.ttf", "NotoSans-Regular.ttf"},                      \
    {"DejaVuSans-Bold.ttf", "LiberationSans-Bold.ttf", "NotoSans-Bold.ttf"},                       \
    {"DejaVuSansMono.ttf", "LiberationMono-Regular.ttf", "NotoSansMono-Regular.ttf"}
// clang-format on
