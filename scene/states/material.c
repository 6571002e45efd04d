#include "../material.h"

#include "state_internal.h"

BOUGH_DEFINE_TYPE(
    BoughMaterial, BoughState, .help = "How a surface answers light",
    .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_MATERIAL),
    BOUGH_FIELDS(BOUGH_FIELD(BoughMaterial, diffuse, .initial = {1, 1, 1, 1},
                             .flags = BOUGH_FIELD_COLOR,
                             .help = "Its colour in direct light, and its alpha"),
                 BOUGH_FIELD(BoughMaterial, ambient, .initial = {1, 1, 1},
                             .flags = BOUGH_FIELD_COLOR, .help = "Its colour in ambient light"),
                 BOUGH_FIELD(BoughMaterial, specular, .flags = BOUGH_FIELD_COLOR,
                             .help = "The colour of its highlights"),
                 BOUGH_FIELD(BoughMaterial, emissive, .flags = BOUGH_FIELD_COLOR,
                             .help = "Its colour in the dark"),
                 BOUGH_FIELD(BoughMaterial, shininess, .initial = {32},
                             .help = "The exponent of the highlight: higher is smaller"),
                 BOUGH_FIELD(BoughMaterial, opacity, .initial = {1},
                             .help = "Multiplies alpha; it takes a BlendState to show"),
                 BOUGH_FIELD(BoughMaterial, tint_ambient, .initial = {1},
                             .help = "Whether ambient is multiplied by diffuse"),
                 BOUGH_FIELD(BoughMaterial, lit, .initial = {1}, .flags = BOUGH_FIELD_NEGATED,
                             .help = "False shows diffuse plus emissive, whatever the lights")));

BOUGH_DEFINE_TYPE(
    BoughVertexColorState, BoughState, .help = "What the colours of vertices mean",
    .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_VERTEX_COLOR),
    BOUGH_FIELDS(BOUGH_CHOICE_FIELD(BoughVertexColorState, mode,
                                    BOUGH_CHOICES("multiply", "ignore", "diffuse", "emissive"),
                                    .help = "Multiply the material's colour, or stand in for one"),
                 BOUGH_FIELD(BoughVertexColorState, emissive_only,
                             .help = "True lets lights add nothing")));

BOUGH_DEFINE_TYPE(BoughSpecularState, BoughState, .help = "Turns highlights on or off",
                  .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_SPECULAR),
                  BOUGH_FIELDS(BOUGH_FIELD(BoughSpecularState, enabled, .initial = {1},
                                           .help = "False turns them off")));

BOUGH_DEFINE_TYPE(
    BoughShadeState, BoughState, .help = "Flat or smooth shading",
    .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_SHADE),
    BOUGH_FIELDS(BOUGH_FIELD(BoughShadeState, flat,
                             .help = "A triangle takes the colour and normal of its last vertex")));

BOUGH_DEFINE_TYPE(
    BoughFogState, BoughState, .help = "Fades to a colour with distance",
    .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_FOG),
    BOUGH_FIELDS(
        BOUGH_FIELD(BoughFogState, enabled, .initial = {1}, .help = "False turns it off"),
        BOUGH_CHOICE_FIELD(BoughFogState, mode, BOUGH_CHOICES("linear", "exp", "exp2"),
                           .help = "Linear uses start and end, the others density"),
        BOUGH_FIELD(BoughFogState, color, .initial = {0.5, 0.5, 0.5}, .flags = BOUGH_FIELD_COLOR,
                    .help = "What far things fade to"),
        BOUGH_FIELD(BoughFogState, start, .help = "The distance at which it begins"),
        BOUGH_FIELD(BoughFogState, end, .initial = {100},
                    .help = "The distance at which it hides everything"),
        BOUGH_FIELD(BoughFogState, density, .initial = {0.02}, .help = "For each unit of distance"),
        BOUGH_FIELD(BoughFogState, radial,
                    .help = "Measure from the eye, not from the camera's plane"),
        BOUGH_FIELD(BoughFogState, relative,
                    .help = "Start and end run from 0 at the near plane to 1 at the far one")));
