// The demo scene: a text scene that is built into the program.
#include "scenes.h"

extern const unsigned char demo_bytes[];
extern const size_t demo_size;

BoughScene *demo_scene_new(BoughError *error) {
    return bough_load_memory(demo_bytes, demo_size, NULL, error);
}
