// What a newcomer is told, and that doing as told is the cure.
#include "fixtures.h"

#include <stdio.h>
#include <string.h>

typedef struct Mistake {
    const char *written, *said, *cured;
} Mistake;

static const char *scene_with(const char *fields) {
    static char text[1024];
    snprintf(text, sizeof text, "bough: 1\nroot:\n  type: Mesh\n  id: top\n  %s\n", fields);
    return text;
}

static char heard[2048];

static void hear(void *context, const char *message) {
    (void)context;
    snprintf(heard, sizeof heard, "%s", message);
}

static bool loads(const char *fields, BoughError *error) {
    const char *text = scene_with(fields);
    heard[0] = '\0';
    void *scene = bough_load_memory(text, strlen(text), &(BoughLoadOptions){.warn = hear}, error);
    bough_release(scene);
    return scene != NULL;
}

static void assert_cured(const Mistake *mistake) {
    must(loads(mistake->cured, &error));
    cr_assert_str_eq(heard, "", "%s: %s", mistake->cured, heard);
}

#define QUARTER "{axis: [0, 1, 0], degrees: 90}"
#define KEYS(field, value)                                                                         \
    "controllers: [{type: KeyframeController, times: [0], field: " field ", values: [" value "]}]"
#define RED "states: [{type: Material, diffuse: [1, 0, 0]}]"

Test(advice, an_error_names_the_cure_and_keeps_its_line) {
    static const Mistake mistakes[] = {
        {"position: [0, 1, 0]", "did you mean 'translation'?", "translation: [0, 1, 0]"},
        {"localPosition: [0, 1, 0]", "did you mean 'translation'?", "translation: [0, 1, 0]"},
        {"rotation_degrees: [0, 90, 0]", QUARTER, "rotation: " QUARTER},
        {"rotation: [0, 90, 0]", QUARTER, "rotation: " QUARTER},
        {"scale: 2", "[X, Y, Z]", "scale: [2, 2, 2]"},
        {"color: [1, 0, 0]", RED, RED},
        {"states: [{type: Material, albedo: [1, 0, 0]}]", "'diffuse'", RED},
        {"states: [{type: Material, diffuse: '#ff0000'}]", "from 0 to 1", RED},
        {"states: [Material]", "{type: Material}", RED},
        {"children: [{type: Material}]", "goes in `states`", RED},
        {"geometry: {type: Cube}", "{type: Box}", "geometry: {type: Box}"},
        {"geometry: Box", "{type: Box}", "geometry: {type: Box}"},
        {"children: [{type: Box}]", "{type: Mesh, geometry: {type: Box}}",
         "children: [{type: Mesh, geometry: {type: Box}}]"},
        {"children: [{type: Node, skin: null}]", "the type Mesh",
         "children: [{type: Mesh, skin: null}]"},
        {"children: [{type: OmniLight3D}]", "{type: Light, kind: point}",
         "children: [{type: Light, kind: point}]"},
        {"states: [{type: TextureState, texture: a.png}]", "{type: Texture, path: FILE}",
         "states: [{type: TextureState, texture: {type: Texture}}]"},
        {"children: [{type: Node, controllers: [{type: LookAtController, target: {ref: top}}]}]",
         "is `at`",
         "children: [{type: Node, controllers: [{type: LookAtController, at: {ref: top}}]}]"},
        {"children: [{type: Light, castShadow: true}]", "'shadows'",
         "children: [{type: Light, shadows: true}]"},
        {"castShadow: false", "'casts_shadows'", "casts_shadows: false"},
        {KEYS("position.y", "1"), "'translation'", KEYS("translation.y", "1")},
        {KEYS("rotation", "[0, 90, 0]"), QUARTER, KEYS("rotation", QUARTER)},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(mistakes); i++) {
        BoughError refusal;
        cr_assert_not(loads(mistakes[i].written, &refusal), "%s", mistakes[i].written);
        assert_contains(refusal.message, mistakes[i].said);
        cr_assert_eq(refusal.line, 5, "%s", refusal.message);
        assert_cured(&mistakes[i]);
    }
}

Test(advice, what_is_allowed_but_seldom_meant_loads_with_a_warning) {
    static const Mistake mistakes[] = {
        {KEYS("rotation.y", "90"), "quaternion", KEYS("rotation", QUARTER)},
        {"controllers: [{type: WaveController, field: rotation.x}]", "quaternion",
         "controllers: [{type: WaveController, field: scale.x}]"},
        {"rotation: [0, 1, 0, 90]", QUARTER, "rotation: [0, 1, 0, 1]"},
        {"states: [{type: Material, diffuse: [255, 0, 0]}]", "not to 255", RED},
        {"controllers: [{type: PathController}]", "`points`",
         "controllers: [{type: PathController, points: [[0, 0, 0], [4, 0, 0]]}]"},
        {"controllers: [{type: SpinController, rate: 90}]", "radians",
         "controllers: [{type: SpinController, rate: 1.5708}]"},
        {"controllers: [{type: EulerController, y: {type: KeyframeController, times: [0],"
         " values: [180]}}]",
         "radians",
         "controllers: [{type: EulerController, y: {type: KeyframeController, times: [0],"
         " values: [3.1416]}}]"},
        {"children: [{type: Camera, fov: 0.8}]", "degrees", "children: [{type: Camera, fov: 46}]"},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(mistakes); i++) {
        must(loads(mistakes[i].written, &error));
        assert_contains(heard, mistakes[i].said);
        assert_contains(heard, "line 5");
        assert_cured(&mistakes[i]);
    }
}
