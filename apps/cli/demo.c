// The demo scene: a text scene that is built into the program.
#include "scenes.h"

extern const char demo_start[], demo_end[];
__asm__(".pushsection .rodata\n"
        "demo_start: .incbin \"apps/examples/island.yaml\"\n"
        "demo_end:\n"
        ".popsection");

BoughScene *demo_scene_new(BoughError *error) {
    return bough_load_memory(demo_start, (size_t)(demo_end - demo_start), NULL, error);
}
