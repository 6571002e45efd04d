// Cameras and lights.
#include "convert_internal.h"

#include "../../../object/elementary_internal.h"

#include <math.h>

static const float DEGREES = (float)(180 / BOUGH_PI);
static const float FILL = 0.2F; // ambient light from all lights together, so that no side is black

// A camera or light has a place of its own within the node of its name.
static uint32_t add_device(const BoughAssimpConverter *converter, const char *type,
                           const struct aiString *name, const struct aiVector3D *position) {
    const BoughAssimpNode *node = bough_assimp_find_node(converter, name->data);
    if (!node) {
        bough_assimp_lose(converter->hints, "cameras and lights that have no node", name->data);
        return 0;
    }
    uint32_t device = bough_script_new(converter->script, type, "");
    bough_script_link(converter->script, node->object, "children", device);
    // A 3DS file has the place twice, if it has keys.
    const struct aiMatrix4x4 *own = &node->source->mTransformation;
    if (!bough_assimp_is(converter->hints, "3ds") || (own->a4 == 0 && own->b4 == 0 && own->c4 == 0))
        bough_script_floats(converter->script, device, "translation", &position->x, 3);
    return device;
}

static BoughAssimpLens lens_of(const BoughAssimpHints *hints, const struct aiCamera *source) {
    if (source->mClipPlaneNear >= 1 && source->mClipPlaneNear <= (float)hints->lenses.count)
        return hints->lenses.items[(size_t)source->mClipPlaneNear - 1];
    bool is_flat = source->mOrthographicWidth > 0;
    BoughAssimpLens lens = {
        is_flat, is_flat ? source->mOrthographicWidth : source->mHorizontalFOV * DEGREES,
        .aspect = source->mAspect, .near = source->mClipPlaneNear, .far = source->mClipPlaneFar};
    // Assimp takes 3DS's focal length, in millimetres for a film of 36, for an angle. Its ranges
    // are those of the atmosphere.
    if (bough_assimp_is(hints, "3ds")) {
        lens.x = 2 * (float)bough_atan(18 / lens.x) * DEGREES;
        lens.near = 0.1F;
        lens.far = 0;
    }
    return lens;
}

// Any two of the width, the height and the aspect decide the third.
static void set_lens(BoughScript *script, uint32_t camera, BoughAssimpLens lens) {
    float x = lens.is_orthographic ? lens.x : (float)bough_tan(lens.x / DEGREES / 2);
    float y = lens.is_orthographic ? lens.y : (float)bough_tan(lens.y / DEGREES / 2);
    float aspect = x > 0 && y > 0 ? x / y : fmaxf(lens.aspect, 0);
    if (!(y > 0)) y = x / (aspect > 0 ? aspect : 4.0F / 3);
    if (lens.is_orthographic) bough_script_text(script, camera, "projection", "orthographic");
    if (y > 0)
        bough_script_number(script, camera, lens.is_orthographic ? "height" : "fov",
                            lens.is_orthographic ? 2 * y : 2 * (float)bough_atan(y) * DEGREES);
    bough_script_number(script, camera, "aspect", aspect);
    if (lens.near > 0 || lens.is_orthographic)
        bough_script_number(script, camera, "near", lens.near);
    bough_script_number(script, camera, "far", lens.far);
}

// 3DS's camera stands upright in a Z-up world, and looks at its target. Assimp forgets the
// direction of one that moves.
static void aim_3ds_camera(const BoughAssimpConverter *converter, const struct aiCamera *source,
                           BoughVec3 *forward, BoughVec3 *up) {
    bool is_vertical = forward->x == 0 && forward->y == 0;
    if (is_vertical && forward->z > 0)
        bough_assimp_lose(converter->hints, "the aim of cameras that move", source->mName.data);
    if (up->y < 0.9999F)
        bough_assimp_lose(converter->hints, "the roll of cameras", source->mName.data);
    *up = is_vertical ? bough_vec3(0, 1, 0) : bough_vec3(0, 0, 1);
}

static void add_camera(const BoughAssimpConverter *converter, const struct aiCamera *source) {
    BoughScript *script = converter->script;
    uint32_t camera = add_device(converter, "Camera", &source->mName, &source->mPosition);
    if (!camera) return;
    set_lens(script, camera, lens_of(converter->hints, source));
    BoughVec3 forward = {source->mLookAt.x, source->mLookAt.y, source->mLookAt.z};
    BoughVec3 up = {source->mUp.x, source->mUp.y, source->mUp.z};
    if (bough_assimp_is(converter->hints, "ase")) forward = bough_vec3(0, 0, -1);
    if (bough_assimp_is(converter->hints, "3ds")) aim_3ds_camera(converter, source, &forward, &up);
    bough_script_floats(script, camera, "forward", &forward.x, 3);
    bough_script_floats(script, camera, "up", &up.x, 3);
}

// Assimp multiplies a colour by the file's intensity, in whatever units that has.
static BoughVec3 within_one(struct aiColor3D color) {
    return bough_vec3_scale(bough_vec3(color.r, color.g, color.b),
                            1 / fmaxf(fmaxf(color.r, color.g), fmaxf(color.b, 1)));
}

// The whole angle. Assimp adds 3DS's two, and widens Collada's by a fixed amount where
// the file gives no fading.
static float cone_of(const BoughAssimpHints *hints, const struct aiLight *source) {
    float gap = source->mAngleOuterCone - source->mAngleInnerCone;
    if (bough_assimp_is(hints, "3ds")) return gap;
    return bough_assimp_is(hints, "dae") && fabsf(gap - (float)bough_acos(0.1F)) < 1e-4F
               ? source->mAngleInnerCone
               : source->mAngleOuterCone;
}

static void add_light(const BoughAssimpConverter *converter, const struct aiLight *source) {
    BoughScript *script = converter->script;
    uint32_t light = add_device(converter, "Light", &source->mName, &source->mPosition);
    if (!light) return;
    enum aiLightSourceType type = source->mType;
    if (type == aiLightSource_AREA)
        bough_assimp_lose(converter->hints, "the size of area lights", source->mName.data);
    bough_script_text(script, light, "kind",
                      type == aiLightSource_DIRECTIONAL ? "directional"
                      : type == aiLightSource_SPOT      ? "spot"
                      : type == aiLightSource_AMBIENT   ? "ambient"
                                                        : "point");
    const struct aiColor3D *color =
        type == aiLightSource_AMBIENT ? &source->mColorAmbient : &source->mColorDiffuse;
    BoughVec3 diffuse = within_one(*color), highlight = within_one(source->mColorSpecular);
    BoughVec3 fill = bough_vec3_scale(diffuse, FILL / (float)converter->scene->mNumLights);
    bough_script_floats(script, light, "color", &diffuse.x, 3);
    bough_script_floats(script, light, "specular", &highlight.x, 3);
    if (type != aiLightSource_AMBIENT) bough_script_floats(script, light, "ambient", &fill.x, 3);
    if (type == aiLightSource_DIRECTIONAL || type == aiLightSource_SPOT)
        bough_script_floats(script, light, "direction", &source->mDirection.x, 3);
    float terms[] = {source->mAttenuationConstant, source->mAttenuationLinear,
                     source->mAttenuationQuadratic};
    if (terms[0] + terms[1] + terms[2] > 0)
        bough_script_floats(script, light, "attenuation", terms, 3);
    if (type == aiLightSource_SPOT)
        bough_script_number(script, light, "spot_angle",
                            fminf(cone_of(converter->hints, source) * DEGREES / 2, 90));
}

void bough_assimp_convert_devices(const BoughAssimpConverter *converter) {
    const struct aiScene *scene = converter->scene;
    for (size_t i = 0; i < scene->mNumCameras; i++) add_camera(converter, scene->mCameras[i]);
    for (size_t i = 0; i < scene->mNumLights; i++) add_light(converter, scene->mLights[i]);
}
