// MD2, MD3, MDL and IQM, with their skins, lists of animations, palettes and PCX images.
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static const char *const formats[] = {"md2", "md2",       "md3", "md3", "skin", "md3_skin",
                                          "mdl", "quake_mdl", "iqm", "iqm", NULL};
    return fuzz_load_game(formats, bytes, size);
}
