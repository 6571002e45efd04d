// Cameras, and the lights of KHR_lights_punctual.
#include "read_internal.h"

#include "../../../object/elementary_internal.h"
#include "../../../scene/camera.h"
#include "../../../scene/light.h"
#include "color_internal.h"

static float needed_float(BoughGltfReader *reader, const BoughJson *json, const char *key) {
    return bough_gltf_need(reader, json, key) ? bough_gltf_float(reader, json, key, 0) : 0;
}

void bough_gltf_read_camera(BoughGltfReader *reader, BoughNode *node, const BoughJson *json) {
    static const char *const types[] = {"perspective", "orthographic", NULL};
    size_t type = bough_gltf_choice(reader, json, "type", types, BOUGH_GLTF_REQUIRED);
    const BoughJson *lens = bough_gltf_need(reader, json, types[type]);
    if (!lens) return;
    BoughCamera *camera = (BoughCamera *)node;
    camera->projection = (BoughProjection)type;
    camera->near = needed_float(reader, lens, "znear");
    camera->far = bough_gltf_float(reader, lens, "zfar", 0);
    if (camera->projection == BOUGH_PROJECTION_PERSPECTIVE) {
        camera->fov = needed_float(reader, lens, "yfov") * BOUGH_GLTF_DEGREES;
        camera->aspect = bough_gltf_float(reader, lens, "aspectRatio", 0);
        return;
    }
    camera->height = 2 * needed_float(reader, lens, "ymag");
    float width = 2 * needed_float(reader, lens, "xmag");
    camera->aspect = camera->height != 0 ? width / camera->height : 0;
}

// Half as bright midway between the two cones.
static void read_cone(BoughGltfReader *reader, BoughLight *light, const BoughJson *json) {
    float inner = bough_gltf_float(reader, json, "innerConeAngle", 0);
    float outer = bough_gltf_float(reader, json, "outerConeAngle", (float)(BOUGH_PI / 4));
    float middle = fminf(fmaxf((inner + outer) / 2, 0.1F), 1.5F);
    light->spot_angle = outer * BOUGH_GLTF_DEGREES;
    light->spot_exponent = (float)(-1 / bough_log2(bough_cos(middle)));
}

// White shows as intensity / (pi * distance^2), which in gamma space is about the square root of
// that. Exporters' units differ by hundreds of times, so the brightness has a ceiling.
float bough_gltf_light_strength(float intensity) {
    return sqrtf(fmaxf(intensity, 0) / (float)BOUGH_PI);
}

void bough_gltf_read_light(BoughGltfReader *reader, BoughNode *node, const BoughJson *json) {
    size_t kind = bough_gltf_choice(
        reader, json, "type", BOUGH_CHOICES("directional", "point", "spot"), BOUGH_GLTF_REQUIRED);
    float color[3] = {1, 1, 1};
    bough_gltf_floats(reader, json, "color", color, 3);
    float strength = bough_gltf_light_strength(bough_gltf_float(reader, json, "intensity", 1));
    if (reader->failed) return;
    BoughLight *light = (BoughLight *)node;
    light->kind = (BoughLightKind)kind;
    light->color = light->specular =
        bough_vec3(bough_gltf_to_gamma(color[0]), bough_gltf_to_gamma(color[1]),
                   bough_gltf_to_gamma(color[2]));
    light->ambient = bough_vec3_scale(
        light->color, BOUGH_GLTF_FILL / (float)reader->lists[BOUGH_GLTF_LIGHTS].count);
    if (light->kind == BOUGH_LIGHT_DIRECTIONAL || strength == 0)
        light->intensity = fminf(strength, 1);
    else
        light->attenuation = bough_vec3(0.5F, 1 / strength, 0);
    if (light->kind != BOUGH_LIGHT_DIRECTIONAL)
        light->range = fmaxf(bough_gltf_float(reader, json, "range", 0), 0);
    if (light->kind == BOUGH_LIGHT_SPOT)
        read_cone(reader, light, bough_gltf_object(reader, json, "spot"));
}
