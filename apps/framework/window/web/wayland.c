// A page has no Wayland.
#include "../wayland.c" // NOLINT(bugprone-suspicious-include): in place of posix/wayland.c
