// KHR_draco_mesh_compression: a primitive's accessors get their rows from one compressed view.
#include "read_internal.h"

#include "../draco/draco_internal.h"

// About what Draco holds while it decodes.
enum {
    BYTES_PER_FACE = 128,
    BYTES_PER_POINT = 64,
};

static void unpack_attribute(BoughGltfReader *reader, const BoughDraco *draco, size_t count,
                             const BoughJson *id_json, BoughGltfItem *accessor) {
    size_t id = bough_gltf_as_size(reader, id_json);
    BoughDracoAttribute found = bough_draco_attribute(draco, id);
    if (!found.component)
        bough_gltf_fail(reader, id_json, "the Draco data has no attribute %zu of a type of glTF's",
                        id);
    BoughGltfUnpacked *rows = bough_gltf_allocate(reader, 1, sizeof *rows);
    uint8_t *data = bough_gltf_allocate(reader, count, found.stride);
    if (!data) return;
    if (!bough_draco_values(draco, id, data))
        bough_gltf_fail(reader, id_json, "the Draco data lacks some of its values");
    *rows = (BoughGltfUnpacked){data, count, found.stride, found.component, found.width};
    *accessor = (BoughGltfItem){.json = accessor->json, .unpacked = rows};
}

static BoughArray *unpack(BoughGltfReader *reader, const BoughJson *json,
                          const BoughJson *attributes, BoughGltfSpan bytes) {
    BoughError *error = reader->context->error;
    BoughDracoCounts counts;
    if (!bough_gltf_check(reader, json,
                          bough_draco_measure(bytes.data, bytes.size, &counts, error)) ||
        !bough_gltf_charge(reader, json, counts.faces, BYTES_PER_FACE) ||
        !bough_gltf_charge(reader, json, counts.points, BYTES_PER_POINT) ||
        !bough_gltf_charge(reader, json, bytes.size, 1))
        return NULL;
    BoughDraco *draco = bough_draco_new(bytes.data, bytes.size, &counts, error);
    if (!bough_gltf_check(reader, json, draco)) return NULL;
    bough_gltf_need(reader, json, "attributes");
    BOUGH_JSON_EACH(id, bough_gltf_object(reader, json, "attributes")) {
        BoughGltfItem *accessor =
            bough_gltf_link(reader, BOUGH_GLTF_ACCESSORS, attributes, id->key);
        if (accessor) unpack_attribute(reader, draco, (size_t)counts.points, id, accessor);
    }
    BoughArray *faces =
        bough_gltf_new_array(reader, json, BOUGH_ELEMENT_UINT, 3 * (size_t)counts.faces, 1, NULL);
    if (faces) bough_draco_faces(draco, bough_array_to_write(faces));
    bough_draco_free(draco);
    return faces;
}

bool bough_gltf_read_draco(BoughGltfReader *reader, const BoughJson *primitive,
                           BoughArray **faces) {
    const BoughJson *json = bough_gltf_extension(reader, primitive, BOUGH_GLTF_DRACO);
    if (!json) return false;
    const BoughJson *attributes = bough_gltf_need(reader, primitive, "attributes");
    const BoughGltfItem *positions =
        bough_gltf_link(reader, BOUGH_GLTF_ACCESSORS, attributes, "POSITION");
    bool has_plain_copy = positions && bough_gltf_member(reader, positions->json, "bufferView");
    if (has_plain_copy && !bough_draco_is_built(&(BoughError){0})) return false;
    const BoughGltfItem *view =
        bough_gltf_view(reader, bough_gltf_need(reader, json, "bufferView"));
    *faces = view ? unpack(reader, json, attributes, view->bytes) : NULL;
    return true;
}
