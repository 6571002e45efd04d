#include "trial.h"

BOUGH_DEFINE_TYPE(Holdings, BoughObject, .help = "What a trial owns",
                  BOUGH_FIELDS(BOUGH_LINK_FIELD(Holdings, scenes, LIST, BoughScene, .help = ""),
                               BOUGH_LINK_FIELD(Holdings, spares, LIST, BoughNode, .help = ""),
                               BOUGH_LINK_FIELD(Holdings, resources, LIST, BoughObject,
                                                .help = "")));

static bool build_sail(BoughGeometry *geometry, BoughGeometryData *data, BoughError *error) {
    (void)error;
    Sail *sail = (Sail *)geometry;
    float height = sail->size * (sail->source ? 2.0F : 1.0F);
    sail->corners[0] = bough_vec3(-sail->size, 0, 0);
    sail->corners[1] = bough_vec3(sail->size, 0, 0);
    sail->corners[2] = bough_vec3(0, height, 0);
    data->vertex_count = 3;
    data->positions = sail->corners;
    return true;
}

BOUGH_DEFINE_TYPE(Sail, BoughGeometry, .help = "A triangle, taller if it has a source",
                  .methods = &(const BoughGeometryMethods){.build = build_sail},
                  BOUGH_FIELDS(BOUGH_FIELD(Sail, size, .initial = {1},
                                           .changed = bough_geometry_changed, .help = ""),
                               BOUGH_LINK_FIELD(Sail, source, LINK, BoughGeometry,
                                                .changed = bough_geometry_changed, .help = ""),
                               BOUGH_LINK_FIELD(Sail, parts, LIST, BoughUniform,
                                                .changed = bough_geometry_changed, .help = "")));

// Its links have no hook.
BOUGH_DEFINE_TYPE(Paint, BoughMaterial, .help = "A material with parts",
                  BOUGH_FIELDS(BOUGH_LINK_FIELD(Paint, source, LINK, BoughControllable, .help = ""),
                               BOUGH_LINK_FIELD(Paint, parts, LIST, BoughUniform, .help = "")));
