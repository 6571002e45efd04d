// Cameras and lights. This reverses read_devices.c.
#include "write_internal.h"

#include "../../../object/access.h"
#include "../../../object/elementary_internal.h"
#include "../../../scene/camera.h"
#include "../../../scene/light.h"
#include "../../../scene/mesh.h"
#include "color_internal.h"

static const float RADIANS = (float)(BOUGH_PI / 180);

// NaN becomes `low`.
static float clamp(float x, float low, float high) {
    return fminf(fmaxf(x, low), high);
}

// glTF's distances are metres, and a node's scale does not carry those of cameras and lights.
static float unit_of(const BoughGltfWriter *writer) {
    return writer->scene ? writer->scene->unit : 1;
}

// glTF's cameras and lights face -z, so any other needs a child that is turned.
static json_t *facing(BoughGltfWriter *writer, size_t node, BoughVec3 forward, BoughVec3 up) {
    BoughQuat turn = bough_quat_look(forward, up);
    if (fabsf(turn.x) + fabsf(turn.y) + fabsf(turn.z) > 1e-6F) {
        BoughAffine turned = bough_affine_compose(bough_vec3(0, 0, 0), turn, bough_vec3(1, 1, 1));
        node = bough_gltf_add_placed(writer, node, &turned);
    }
    return bough_gltf_element(writer, "nodes", node);
}

static void write_camera(BoughGltfWriter *writer, const BoughCamera *camera, size_t node) {
    bool flat = camera->projection == BOUGH_PROJECTION_ORTHOGRAPHIC;
    const char *type = flat ? "orthographic" : "perspective";
    json_t *json = json_pack("{ss}", "type", type), *lens = bough_gltf_within(writer, json, type);
    float unit = unit_of(writer), far = camera->far * unit;
    float near = clamp(camera->near * unit, flat ? 0 : 1e-6F, 1e20F);
    float aspect = camera->aspect > 0 ? clamp(camera->aspect, 1e-6F, 1e6F) : 0;
    if (flat) {
        float half = clamp(camera->height * unit / 2, 1e-20F, 1e20F);
        bough_gltf_put(writer, lens, "xmag", bough_gltf_number(half * (aspect > 0 ? aspect : 1)));
        bough_gltf_put(writer, lens, "ymag", bough_gltf_number(half));
    } else {
        bough_gltf_put(writer, lens, "yfov",
                       bough_gltf_number(clamp(camera->fov, 0.001F, 179) * RADIANS));
        if (aspect > 0) bough_gltf_put(writer, lens, "aspectRatio", bough_gltf_number(aspect));
    }
    bough_gltf_put(writer, lens, "znear", bough_gltf_number(near));
    bool ends = far > near && isfinite(far);
    if (ends || flat)
        bough_gltf_put(writer, lens, "zfar", bough_gltf_number(ends ? far : 2 * near + 1e6F));
    bough_gltf_put(writer, facing(writer, node, camera->forward, camera->up), "camera",
                   bough_gltf_index(bough_gltf_share(writer, "cameras", json)));
}

static json_t *cone_of(const BoughLight *light) {
    float outer = clamp(light->spot_angle, 0.01F, 89.99F) * RADIANS;
    float middle = light->spot_exponent > 0
                       ? (float)bough_acos((float)bough_pow(0.5F, 1 / light->spot_exponent))
                       : outer;
    return json_pack("{soso}", "innerConeAngle",
                     bough_gltf_number(clamp(2 * middle - outer, 0, 0.99F * outer)),
                     "outerConeAngle", bough_gltf_number(outer));
}

// A light that does not fade is given the strength that it has at a distance of 10. glTF's
// distances are metres, of which `unit` has the scene's.
static float intensity_of(const BoughLight *light, float unit) {
    BoughVec3 terms = light->attenuation;
    float fading = fmaxf(terms.y, 0) + sqrtf(fmaxf(terms.z, 0));
    float divisor =
        light->kind == BOUGH_LIGHT_DIRECTIONAL ? 1 : (fading > 0 ? fading : terms.x / 10) / unit;
    float strength = clamp(light->intensity / divisor, 0, 1e15F);
    return strength * strength * (float)BOUGH_PI;
}

// glTF has one law, which is read as a brightness of 1 / (0.5 + distance / strength).
static bool fades_as_in_gltf(const BoughLight *light) {
    BoughVec3 terms = light->attenuation;
    if (light->kind == BOUGH_LIGHT_DIRECTIONAL || light->intensity == 0) return true;
    return terms.x <= 0.6F * light->intensity && terms.y > 0 && terms.z == 0;
}

static void find_reaching(BoughGltfWriter *writer) {
    writer->knows_reaching = true;
    for (size_t i = 0; i < writer->entries.count; i++) {
        const BoughNode *node = writer->entries.items[i].node;
        if (!bough_is(node, BOUGH_TYPE(BoughMesh))) continue;
        for (; node && !bough_map_find(&writer->reaching, node); node = bough_node_parent(node)) {
            if (!bough_gltf_memory_ok(writer, bough_map_entry(&writer->reaching, node))) return;
            for (size_t k = 0; k < bough_list_count(node, "lights"); k++) {
                // A light is entered by its `kind`, so that it is not taken for a node that was
                // seen.
                const BoughLight *light = bough_cast(BoughLight, bough_list_at(node, "lights", k));
                if (light)
                    bough_gltf_memory_ok(writer, bough_map_entry(&writer->reaching, &light->kind));
            }
        }
    }
}

// In glTF a light shines on everything, which is far from one that shines on nothing.
static bool reaches_a_mesh(BoughGltfWriter *writer, const BoughLight *light) {
    if (light->scope != BOUGH_LIGHT_SCOPE_LISTED) return true;
    if (!writer->knows_reaching) find_reaching(writer);
    return bough_map_find(&writer->reaching, &light->kind) != NULL;
}

static void write_light(BoughGltfWriter *writer, const BoughLight *light, size_t node) {
    static const char *const types[] = {"directional", "point", "spot"};
    if (!reaches_a_mesh(writer, light)) {
        bough_gltf_lose(writer, light, "lights that reach no mesh");
        return;
    }
    if (light->kind == BOUGH_LIGHT_AMBIENT ||
        bough_vec3_length(light->ambient) >
            1.01F * BOUGH_GLTF_FILL * bough_vec3_length(light->color))
        bough_gltf_lose(writer, light, "ambient light");
    if (light->kind == BOUGH_LIGHT_AMBIENT) return;
    if (light->shadows) bough_gltf_lose(writer, light, "a light's shadows");
    if (light->scope == BOUGH_LIGHT_SCOPE_LISTED)
        bough_gltf_lose(writer, light, "which nodes a light is limited to");
    if (!fades_as_in_gltf(light))
        bough_gltf_lose(writer, light, "how a light fades with distance, or that it does not");
    float unit = unit_of(writer);
    float color[] = {bough_gltf_to_linear(light->color.x), bough_gltf_to_linear(light->color.y),
                     bough_gltf_to_linear(light->color.z)};
    json_t *json =
        json_pack("{sssoso}", "type", types[light->kind], "color", bough_gltf_numbers(color, 3),
                  "intensity", bough_gltf_number(intensity_of(light, unit)));
    if (light->kind != BOUGH_LIGHT_DIRECTIONAL && light->range > 0 && isfinite(light->range))
        bough_gltf_put(writer, json, "range", bough_gltf_number(light->range * unit));
    if (light->kind == BOUGH_LIGHT_SPOT) bough_gltf_put(writer, json, "spot", cone_of(light));
    json_t *all = bough_gltf_extend(writer, writer->file, "KHR_lights_punctual");
    size_t index = json_array_size(json_object_get(all, "lights"));
    bough_gltf_append(writer, all, "lights", json);
    BoughVec3 direction =
        light->kind == BOUGH_LIGHT_POINT ? bough_vec3(0, 0, -1) : light->direction;
    json_t *holder = facing(writer, node, direction, bough_vec3(0, 1, 0));
    bough_gltf_put(writer, bough_gltf_extend(writer, holder, "KHR_lights_punctual"), "light",
                   bough_gltf_index(index));
}

void bough_gltf_write_device(BoughGltfWriter *writer, const BoughGltfEntry *entry) {
    if (bough_is(entry->node, BOUGH_TYPE(BoughCamera)))
        write_camera(writer, (BoughCamera *)entry->node, entry->inner);
    if (bough_is(entry->node, BOUGH_TYPE(BoughLight)))
        write_light(writer, (BoughLight *)entry->node, entry->inner);
}
