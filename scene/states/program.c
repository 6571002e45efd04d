#include "../program.h"

#include "state_internal.h"

static void text_changed(BoughObject *object, const BoughField *field) {
    (void)field;
    ((BoughProgram *)object)->version++;
}

BOUGH_DEFINE_TYPE(BoughUniform, BoughControllable, .flags = BOUGH_TYPE_RESOURCE,
                  .help = "The value of the program's uniform of the same name",
                  BOUGH_FIELDS(BOUGH_FIELD(BoughUniform, value,
                                           .help = "As many are used as the uniform has")));

BOUGH_DEFINE_TYPE(BoughProgram, BoughState, .help = "GLSL shaders in place of the built-in ones",
                  .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_PROGRAM),
                  BOUGH_FIELDS(BOUGH_FIELD(BoughProgram, vertex, .changed = text_changed,
                                           .help = "GLSL 3.30; empty keeps the built-in shader"),
                               BOUGH_FIELD(BoughProgram, fragment, .changed = text_changed,
                                           .help = "GLSL 3.30; empty keeps the built-in shader"),
                               BOUGH_LINK_FIELD(BoughProgram, uniforms, LIST, BoughUniform,

                                                .help = "Values that controllers can drive")));
