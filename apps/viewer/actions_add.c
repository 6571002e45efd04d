// The Add menu.
#include "action_internal.h"
#include "adding.h"
#include "browser.h"
#include "navigation.h"
#include "starters.h"
#include "viewer.h"

static void add_of_type(Viewer *viewer, const void *type) {
    (bough_type_derives(type, BOUGH_TYPE(BoughGeometry)) ? add_shape : add_node)(viewer, type);
}

static void add_usual(Viewer *viewer, int which) {
    const BoughType *const types[] = {BOUGH_TYPE(BoughNode),        BOUGH_TYPE(BoughBox),
                                      BOUGH_TYPE(BoughSphere),      BOUGH_TYPE(BoughCylinder),
                                      BOUGH_TYPE(BoughPlane),       BOUGH_TYPE(BoughTorus),
                                      BOUGH_TYPE(BoughParticles),   BOUGH_TYPE(BoughCamera),
                                      BOUGH_TYPE(BoughSoundSource), BOUGH_TYPE(BoughNavDoor)};
    add_of_type(viewer, types[which]);
}

static void add_light_of(Viewer *viewer, int kind) {
    add_light(viewer, (BoughLightKind)kind);
}

static void add_decal_of(Viewer *viewer, int carried) {
    add_decal(viewer, carried);
}

static void offer_other_nodes(Viewer *viewer) {
    open_menu(viewer, menu_anchor(viewer));
    for (size_t i = 0; i < bough_type_count(); i++)
        if (is_offered(bough_type_at(i), BOUGH_TYPE(BoughNode)))
            add_menu_item(viewer, bough_type_name(bough_type_at(i)), false, add_of_type,
                          bough_type_at(i));
}

static const Action add_actions[] = {
    {"Models, images and sounds", "Ctrl+B", .run = toggle_browser, FLAG(layout.browses)},
    {"Empty node", NULL, STEP(add_usual, 0), .starts_group = true},
    {"Box", NULL, STEP(add_usual, 1)},
    {"Sphere", NULL, STEP(add_usual, 2)},
    {"Cylinder", NULL, STEP(add_usual, 3)},
    {"Plane", NULL, STEP(add_usual, 4)},
    {"Torus", NULL, STEP(add_usual, 5)},
    {"Particles", NULL, STEP(add_usual, 6)},
    {"Directional light", NULL, STEP(add_light_of, BOUGH_LIGHT_DIRECTIONAL), .starts_group = true},
    {"Point light", NULL, STEP(add_light_of, BOUGH_LIGHT_POINT)},
    {"Spot light", NULL, STEP(add_light_of, BOUGH_LIGHT_SPOT)},
    {"Ambient light", NULL, STEP(add_light_of, BOUGH_LIGHT_AMBIENT)},
    {"Camera", NULL, STEP(add_usual, 7), .starts_group = true},
    {"Sound", NULL, STEP(add_usual, 8)},
    {"Decal", NULL, STEP(add_decal_of, false)},
    {"Blob shadow", NULL, STEP(add_decal_of, true)},
    {"Navigation mesh", NULL, .run = add_nav_mesh},
    {"Door for paths", NULL, STEP(add_usual, 9)},
    {"Other node…", NULL, .run = offer_other_nodes},
};

const ActionGroup add_group = {"Add", add_actions, BOUGH_COUNT_OF(add_actions)};
