// Cameras, which look along +x, and lights, which shine along -y.
#include "import_internal.h"

#include "../../../controllers/modifier.h"
#include "../../../object/access.h"
#include "../../../scene/light.h"

static const double HALF_DEGREE = BOUGH_PI / 360;
static const double FILL = 0.2; // ambient light from all lights together, so that no side is black

enum {
    APERTURE_BOTH,
    APERTURE_HORIZONTAL,
    APERTURE_VERTICAL,
    APERTURE_FOCAL_LENGTH,
    APERTURE_COUNT,
};

static double positive_or(double number, double fallback) {
    return number > 0 ? number : fallback;
}

// In inches.
static double film_width(const FbxObject *camera) {
    return positive_or(fbx_rest(camera, "FilmWidth", 0), 0.816);
}

static double film_height(const FbxObject *camera) {
    return positive_or(fbx_rest(camera, "FilmHeight", 0), 0.612);
}

// In the modes of a fixed ratio, width and height, one of the two numbers is the ratio.
static double aspect_of(const FbxObject *camera) {
    double width = fbx_rest(camera, "AspectWidth", fbx_rest(camera, "AspectW", 0));
    double height = fbx_rest(camera, "AspectHeight", fbx_rest(camera, "AspectH", 0));
    size_t mode = fbx_choice(camera, "AspectRatioMode", 5, 0);
    double ratio = !(width > 0 && height > 0) ? film_width(camera) / film_height(camera)
                   : mode == 3                ? 1 / height
                   : mode == 4                ? width
                                              : width / height;
    return fmin(fmax(ratio, 1e-3), 1e3);
}

// Whether the picture takes the film's width, and not its height.
static bool fits_width(const FbxObject *camera) {
    enum {
        HORIZONTAL = 2,
        FILL_GATE,
        OVERSCAN
    };
    size_t fit = fbx_choice(camera, "GateFit", 6, 0);
    bool wider = aspect_of(camera) > film_width(camera) / film_height(camera);
    return fit == HORIZONTAL || (fit == FILL_GATE && wider) || (fit == OVERSCAN && !wider);
}

static void field_of_view(FbxMoment *moment, const void *camera, double *out) {
    size_t mode = fbx_choice(camera, "ApertureMode", APERTURE_COUNT, APERTURE_VERTICAL);
    double angle =
        fbx_scalar(moment, camera, mode == APERTURE_BOTH ? "FieldOfViewY" : "FieldOfView", 40);
    double millimetres = fbx_scalar(moment, camera, "FocalLength", 35);
    if (mode == APERTURE_HORIZONTAL) {
        BoughSineCosine half = bough_sine_cosine(fmin(fmax(angle, 0), 180) * HALF_DEGREE);
        angle = bough_atan2(half.sine, half.cosine * aspect_of(camera)) / HALF_DEGREE;
    } else if (mode == APERTURE_FOCAL_LENGTH) {
        double inches =
            fits_width(camera) ? film_width(camera) / aspect_of(camera) : film_height(camera);
        angle = bough_atan2(inches * 25.4 / 2, millimetres) / HALF_DEGREE;
    }
    *out = fmin(fmax(angle, 0.01), 179);
}

static void blender_height(FbxMoment *moment, const void *camera, double *out) {
    double size = positive_or(fbx_scalar(moment, camera, "OrthoZoom", 1), 1);
    *out = fits_width(camera) ? size / aspect_of(camera) : size;
}

// For all but Blender, a zoom of 1 shows 30 units.
static void height(FbxMoment *moment, const void *camera, double *out) {
    blender_height(moment, camera, out);
    *out *= 30;
}

// An axis of the model's attribute, in its node's space.
static BoughVec3 axis_of(const FbxModel *model, double x, double y, double z) {
    FbxTurn turn = fbx_turn_of(fbx_rest_vector(model->object, "GeometricRotation", 0), 0);
    return fbx_vec3(fbx_rotate(turn, (FbxVector){{x, y, z}}));
}

static void note_offset(FbxImport *import, const FbxModel *model) {
    if (!fbx_is_all(fbx_rest_vector(model->object, "GeometricTranslation", 0), 0))
        fbx_lose(import, model->object->name, "a camera's or light's geometric offset is left out");
}

void fbx_fill_camera(FbxImport *import, const FbxModel *model) {
    const FbxObject *source = model->attribute;
    BoughCamera *camera = (BoughCamera *)model->node;
    camera->forward = axis_of(model, 1, 0, 0);
    camera->up = axis_of(model, 0, 1, 0);
    note_offset(import, model);
    camera->aspect = (float)aspect_of(source);
    camera->near = fbx_float(fmax(positive_or(fbx_rest(source, "NearPlane", 10), 0.1), 1e-6));
    camera->far = fbx_float(fbx_rest(source, "FarPlane", 4000));
    if (!(camera->far > camera->near)) camera->far = 0;
    fbx_bind(import, (FbxBinding){camera, "fov", 1, field_of_view, source, FBX_SMOOTH});
    if (fbx_rest(source, "FilmOffsetX", 0) != 0 || fbx_rest(source, "FilmOffsetY", 0) != 0 ||
        fbx_rest(source, "Roll", 0) != 0)
        fbx_lose(import, model->object->name, "a camera's film offset and roll are left out");
    if (fbx_choice(source, "CameraProjectionType", 2, 0) == 0) return;
    camera->projection = BOUGH_PROJECTION_ORTHOGRAPHIC;
    fbx_bind(import,
             (FbxBinding){camera, "height", 1, import->from_blender ? blender_height : height,
                          source, FBX_SMOOTH});
}

static void light_color(FbxMoment *moment, const void *light, double *out) {
    fbx_put(out, fbx_vector(moment, light, "Color", 1));
}

static double strength_of(FbxMoment *moment, const FbxObject *light) {
    return fmax(fbx_scalar(moment, light, "Intensity", 100) / 100, 0);
}

// Exporters' units differ by thousands of times, so the brightness has a ceiling.
static void intensity(FbxMoment *moment, const void *light, double *out) {
    *out = fbx_rest(light, "CastLight", 1) != 0 ? fmin(strength_of(moment, light), 1) : 0;
}

// 0 for none.
static double range_of(const FbxObject *light) {
    bool ends = fbx_rest(light, "EnableFarAttenuation", 0) != 0;
    return ends ? fmax(fbx_rest(light, "FarAttenuationEnd", 0), 0) : 0;
}

// It is half as bright where decay starts. What strength it has above the ceiling takes it further.
static void attenuation(FbxMoment *moment, const void *light, double *out) {
    double unstated = positive_or(range_of(light) / 2, 1);
    double start = fmax(positive_or(fbx_scalar(moment, light, "DecayStart", 0), unstated), 1e-6);
    double strength = fmax(strength_of(moment, light), 1);
    bool linear = fbx_choice(light, "DecayType", 4, 0) == 1;
    out[0] = 1;
    out[1] = linear ? 1 / (start * strength) : 0;
    out[2] = linear ? 0 : 1 / (start * start * strength);
}

static const char *outer_angle(const FbxObject *light) {
    return fbx_property(light, "OuterAngle") ? "OuterAngle" : "Cone angle";
}

static void spot_angle(FbxMoment *moment, const void *light, double *out) {
    *out = fmin(fmax(fbx_scalar(moment, light, outer_angle(light), 45) / 2, 0), 90);
}

// Half as bright midway between the two cones.
static float spot_exponent(const FbxObject *light) {
    double outer = fbx_rest(light, outer_angle(light), 45);
    double inner = fbx_rest(light, "InnerAngle", fbx_rest(light, "HotSpot", 0));
    if (!(inner > 0 && inner < outer)) return 0;
    double middle = fmin(fmax((inner + outer) / 2 * HALF_DEGREE, 0.1), 1.5);
    return (float)(-1 / fbx_log2(bough_cos(middle)));
}

void fbx_fill_light(FbxImport *import, const FbxModel *model) {
    static const BoughLightKind kinds[] = {BOUGH_LIGHT_POINT, BOUGH_LIGHT_DIRECTIONAL,
                                           BOUGH_LIGHT_SPOT};
    const FbxObject *source = model->attribute;
    BoughLight *light = (BoughLight *)model->node;
    size_t type = fbx_choice(source, "LightType", 5, 0),
           decay = fbx_choice(source, "DecayType", 4, 0);
    if (type >= BOUGH_COUNT_OF(kinds))
        fbx_lose(import, model->object->name, "area and volume lights shine as points");
    light->kind = kinds[type < BOUGH_COUNT_OF(kinds) ? type : 0];
    light->direction = axis_of(model, 0, -1, 0);
    note_offset(import, model);
    FbxVector fill = fbx_add(fbx_scaled(fbx_rest_vector(source, "Color", 1), FILL),
                             fbx_rest_vector(&import->settings, "AmbientColor", 0));
    light->ambient = fbx_vec3(fbx_scaled(fill, 1 / (double)import->light_count));
    fbx_bind(import, (FbxBinding){light, "color", 3, light_color, source, FBX_SMOOTH});
    fbx_bind(import, (FbxBinding){light, "specular", 3, light_color, source, FBX_SMOOTH});
    fbx_bind(import, (FbxBinding){light, "intensity", 1, intensity, source, FBX_SMOOTH});
    if (light->kind == BOUGH_LIGHT_DIRECTIONAL) return;
    if (decay)
        fbx_bind(import, (FbxBinding){light, "attenuation", 3, attenuation, source, FBX_SMOOTH});
    if (decay == 3)
        fbx_lose(import, model->object->name, "a light's cubic decay is taken as quadratic");
    light->range = fbx_float(range_of(source));
    if (light->kind != BOUGH_LIGHT_SPOT) return;
    light->spot_exponent = spot_exponent(source);
    fbx_bind(import, (FbxBinding){light, "spot_angle", 1, spot_angle, source, FBX_SMOOTH});
}

static void set_vector(FbxImport *import, void *object, const char *field, BoughVec3 v) {
    if (!import->document->failed)
        fbx_check(import->document,
                  bough_set_floats(object, field, (float[]){v.x, v.y, v.z}, 3, import->error));
}

void fbx_aim(FbxImport *import, const FbxModel *model) {
    const FbxModel *target = NULL;
    FBX_EACH_SOURCE(link, model->object) {
        if (fbx_same(link->property, "LookAtProperty")) target = link->source->model;
        if (fbx_same(link->property, "UpVectorProperty"))
            fbx_lose(import, model->object->name, "the target of an up vector is left out");
    }
    if (!target || target == model) return;
    bool is_light = bough_is(model->node, BOUGH_TYPE(BoughLight));
    if (!is_light && !bough_is(model->node, BOUGH_TYPE(BoughCamera))) {
        fbx_lose(import, model->object->name, "only cameras and lights turn to their targets");
        return;
    }
    void *aim = fbx_new(import, BOUGH_TYPE(BoughLookAtController), NULL);
    fbx_set_link(import, aim, "at", target->node);
    set_vector(import, aim, "forward",
               is_light ? axis_of(model, 0, -1, 0) : axis_of(model, 1, 0, 0));
    set_vector(import, aim, "up", is_light ? axis_of(model, 0, 0, -1) : axis_of(model, 0, 1, 0));
    set_vector(import, aim, "world_up", bough_scene_up(import->scene));
    fbx_append(import, model->node, "controllers", aim);
}
