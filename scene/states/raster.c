#include "../raster.h"

#include "state_internal.h"

static const char *const compares[] = {"always",        "less",    "equal",
                                       "less_equal",    "greater", "not_equal",
                                       "greater_equal", "never",   NULL};
static const char *const factors[] = {"one",
                                      "zero",
                                      "src_color",
                                      "one_minus_src_color",
                                      "dst_color",
                                      "one_minus_dst_color",
                                      "src_alpha",
                                      "one_minus_src_alpha",
                                      "dst_alpha",
                                      "one_minus_dst_alpha",
                                      "src_alpha_saturate",
                                      NULL};
static const char *const actions[] = {"keep",      "zero",   "replace", "increment",
                                      "decrement", "invert", NULL};

#define ENABLED(Struct) BOUGH_FIELD(Struct, enabled, .initial = {1}, .help = "False turns it off")

BOUGH_DEFINE_TYPE(
    BoughBlendState, BoughState, .help = "Mixes a surface with what is behind it",
    .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_BLEND),
    BOUGH_FIELDS(
        ENABLED(BoughBlendState),
        BOUGH_FIELD(BoughBlendState, sorted, .initial = {1},
                    .help = "Draw back to front; false keeps traversal order"),
        BOUGH_CHOICE_FIELD(BoughBlendState, source, factors, .initial = {BOUGH_FACTOR_SRC_ALPHA},
                           .help = "Multiplies the surface"),
        BOUGH_CHOICE_FIELD(BoughBlendState, destination, factors,
                           .initial = {BOUGH_FACTOR_ONE_MINUS_SRC_ALPHA},
                           .help = "Multiplies what is behind"),
        BOUGH_CHOICE_FIELD(BoughBlendState, equation,
                           BOUGH_CHOICES("add", "subtract", "reverse_subtract", "min", "max"),
                           .help = "Combines the two")));

BOUGH_DEFINE_TYPE(BoughAlphaTestState, BoughState, .help = "Cuts pixels out by their alpha",
                  .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_ALPHA_TEST),
                  BOUGH_FIELDS(ENABLED(BoughAlphaTestState),
                               BOUGH_CHOICE_FIELD(BoughAlphaTestState, compare, compares,
                                                  .initial = {BOUGH_COMPARE_GREATER_EQUAL},
                                                  .help = "How alpha must stand to the threshold"),
                               BOUGH_FIELD(BoughAlphaTestState, threshold, .initial = {0.5},
                                           .help = "From 0 to 1")));

BOUGH_DEFINE_TYPE(
    BoughDepthState, BoughState, .help = "How the depth buffer is used",
    .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_DEPTH),
    BOUGH_FIELDS(BOUGH_FIELD(BoughDepthState, test, .initial = {1},
                             .help = "False draws over everything"),
                 BOUGH_FIELD(BoughDepthState, write, .initial = {1},
                             .help = "False hides nothing drawn later"),
                 BOUGH_CHOICE_FIELD(BoughDepthState, compare, compares,
                                    .initial = {BOUGH_COMPARE_LESS_EQUAL},
                                    .help = "How the new depth must stand to the stored one")));

BOUGH_DEFINE_TYPE(BoughCullState, BoughState, .help = "Which faces are left out",
                  .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_CULL),
                  BOUGH_FIELDS(BOUGH_CHOICE_FIELD(BoughCullState, faces,
                                                  BOUGH_CHOICES("back", "front", "none"),
                                                  .help = "The front is counter-clockwise"),
                               BOUGH_FIELD(BoughCullState, flip_normals, .initial = {1},
                                           .help = "Light a back face with its normal reversed")));

BOUGH_DEFINE_TYPE(
    BoughStencilState, BoughState, .help = "Tests and writes the stencil buffer",
    .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_STENCIL),
    BOUGH_FIELDS(
        ENABLED(BoughStencilState),
        BOUGH_CHOICE_FIELD(BoughStencilState, compare, compares,
                           .help = "How the reference must stand to the stored value"),
        BOUGH_FIELD(BoughStencilState, reference,
                    .help = "Compared, and written by replace; 0 to 255"),
        BOUGH_FIELD(BoughStencilState, mask, .initial = {255}, .help = "The bits compared"),
        BOUGH_FIELD(BoughStencilState, write_mask, .initial = {255}, .help = "The bits written"),
        BOUGH_CHOICE_FIELD(BoughStencilState, on_fail, actions,
                           .help = "When the stencil test fails"),
        BOUGH_CHOICE_FIELD(BoughStencilState, on_depth_fail, actions,
                           .help = "When only the depth test fails"),
        BOUGH_CHOICE_FIELD(BoughStencilState, on_pass, actions, .help = "When both pass")));

BOUGH_DEFINE_TYPE(BoughOffsetState, BoughState, .help = "Polygon offset; negative is nearer",
                  .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_OFFSET),
                  BOUGH_FIELDS(BOUGH_FIELD(BoughOffsetState, factor,
                                           .help = "Times the slope of the depth"),
                               BOUGH_FIELD(BoughOffsetState, units,
                                           .help = "Times the least step of the depth buffer")));

BOUGH_DEFINE_TYPE(BoughWireframeState, BoughState, .help = "Draws only the edges of triangles",
                  .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_WIREFRAME),
                  BOUGH_FIELDS(ENABLED(BoughWireframeState)));

BOUGH_DEFINE_TYPE(BoughDitherState, BoughState,
                  .help = "Ordered dither, in a view with 16-bit colour",
                  .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_DITHER),
                  BOUGH_FIELDS(ENABLED(BoughDitherState)));

BOUGH_DEFINE_TYPE(BoughOrderState, BoughState, .help = "When meshes are drawn",
                  .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_ORDER),
                  BOUGH_FIELDS(BOUGH_FIELD(BoughOrderState, layer,
                                           .help = "Lower layers are drawn first"),
                               BOUGH_FIELD(BoughOrderState, sorted, .initial = {1},
                                           .help = "False keeps traversal order")));
