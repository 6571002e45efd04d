#include "../light.h"

#include "../node_internal.h"

BOUGH_DEFINE_TYPE(
    BoughLight, BoughNode, .help = "A light; hiding it turns it off",
    .layout = &(const BoughTypeLayout){.flags = BOUGH_NODE_LISTED},
    BOUGH_FIELDS(
        BOUGH_CHOICE_FIELD(BoughLight, kind,
                           BOUGH_CHOICES("directional", "point", "spot", "ambient"),
                           .help = "Its shape"),
        BOUGH_CHOICE_FIELD(BoughLight, scope, BOUGH_CHOICES("scene", "listed"),
                           .help = "On everything, or only under nodes that list it in `lights`"),
        BOUGH_FIELD(BoughLight, color, .initial = {1, 1, 1}, .flags = BOUGH_FIELD_COLOR,
                    .help = "An ambient light's ambient, any other's diffuse"),
        BOUGH_FIELD(BoughLight, ambient, .flags = BOUGH_FIELD_COLOR,
                    .help = "Added whatever way a surface faces"),
        BOUGH_FIELD(BoughLight, specular, .initial = {1, 1, 1}, .flags = BOUGH_FIELD_COLOR,
                    .help = "The colour of its highlights"),
        BOUGH_FIELD(BoughLight, intensity, .initial = {1}, .help = "Multiplies its colours"),
        BOUGH_FIELD(BoughLight, direction, .initial = {0, 0, -1},
                    .help = "In which it shines, in the node's space"),
        BOUGH_FIELD(BoughLight, attenuation, .initial = {1, 0, 0},
                    .help = "Constant, linear and quadratic terms of the divisor"),
        BOUGH_FIELD(BoughLight, spot_angle, .initial = {45}, .help = "Degrees from axis to edge"),
        BOUGH_FIELD(BoughLight, spot_exponent, .help = "How much a spot fades from its axis"),
        BOUGH_ADDED_FIELD(BoughLight, range, FLOAT, .min = 0, .max = INFINITY,
                          .help = "At which a point or spot has faded to nothing; 0 is never"),
        BOUGH_ADDED_FIELD(BoughLight, shadows, BOOL,
                          .help = "Meshes block it; a view has shadows from four lights at most"),
        BOUGH_ADDED_FIELD(BoughLight, keeps_headlight, BOOL,
                          .help = "Meshes that no light reaches are still lit from the eye")));
