#include "state_internal.h"

static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};
static const char *const filters[] = {"linear", "nearest", NULL};

_Static_assert(BOUGH_STATE_TEXTURE + BOUGH_TEXTURE_CUBE + 1 == BOUGH_STATE_KINDS, "a kind a stage");

BOUGH_DEFINE_TYPE(
    BoughTextureState, BoughState, .help = "A texture on one stage",
    .layout = BOUGH_STATE_LAYOUT(BOUGH_STATE_TEXTURE),
    BOUGH_FIELDS(
        BOUGH_CHOICE_FIELD(BoughTextureState, stage,
                           BOUGH_CHOICES("base", "dark", "detail", "decal", "decal2", "gloss",
                                         "glow", "sphere", "cube"),
                           .help = "Its part in the colour; each stage is inherited by itself"),
        BOUGH_LINK_FIELD(BoughTextureState, texture, LINK, BoughTexture,
                         .help = "None turns the stage off"),
        BOUGH_FIELD(BoughTextureState, tint, .initial = {1, 1, 1}, .flags = BOUGH_FIELD_COLOR,
                    .help = "Multiplies the texel's colour"),
        BOUGH_CHOICE_FIELD(BoughTextureState, apply, BOUGH_CHOICES("modulate", "replace", "decal"),
                           .help = "How the base stage meets the light"),
        BOUGH_FIELD(BoughTextureState, uv_set, .max = 2,
                    .help = "Which of the geometry's coordinates"),
        BOUGH_CHOICE_FIELD(BoughTextureState, wrap_u, wraps,
                           .help = "Past the left and right edges"),
        BOUGH_CHOICE_FIELD(BoughTextureState, wrap_v, wraps,
                           .help = "Past the top and bottom edges"),
        BOUGH_CHOICE_FIELD(BoughTextureState, filter, filters, .help = "Where it is enlarged"),
        BOUGH_CHOICE_FIELD(BoughTextureState, min_filter, filters, .help = "Where it is shrunk"),
        BOUGH_CHOICE_FIELD(BoughTextureState, mipmap, BOUGH_CHOICES("linear", "nearest", "none"),
                           .help = "Between mip levels"),
        BOUGH_FIELD(BoughTextureState, offset, .help = "Added to the coordinates"),
        BOUGH_FIELD(BoughTextureState, scale, .initial = {1, 1},
                    .help = "Multiplies the coordinates"),
        BOUGH_FIELD(BoughTextureState, rotation,
                    .help = "Degrees that the coordinates turn, as in glTF"),
        BOUGH_FIELD(BoughTextureState, center, .help = "What scale and rotation leave in place"),
        BOUGH_CHOICE_FIELD(BoughTextureState, order,
                           BOUGH_CHOICES("scale_turn_move", "move_turn_scale", "scale_move_turn"),
                           .help = "The steps of the transform, first to last")));

void bough_texture_state_transform(const BoughTextureState *state, float rows[2][3]) {
    const BoughVec3 none = {0, 0, 0}, one = {1, 1, 1};
    BoughVec3 center = {state->center.x, state->center.y, 0};
    BoughQuat still = bough_quat_identity();
    BoughQuat angle = bough_quat_axis_angle(bough_vec3(0, 0, -1), state->rotation * BOUGH_PI / 180);
    const BoughAffine steps[] = {
        bough_affine_compose(none, still, bough_vec3(state->scale.x, state->scale.y, 1)),
        bough_affine_compose(none, angle, one),
        bough_affine_compose(bough_vec3(state->offset.x, state->offset.y, 0), still, one),
    };
    static const size_t orders[][3] = {{0, 1, 2}, {2, 1, 0}, {0, 2, 1}};
    BoughAffine whole = bough_affine_compose(bough_vec3_scale(center, -1), still, one);
    for (size_t i = 0; i < 3; i++)
        whole = bough_affine_mul(&steps[orders[state->order][i]], &whole);
    for (size_t i = 0; i < 2; i++) {
        rows[i][0] = whole.rows[i][0];
        rows[i][1] = whole.rows[i][1];
        rows[i][2] = whole.rows[i][3] + (i ? center.y : center.x);
    }
}
