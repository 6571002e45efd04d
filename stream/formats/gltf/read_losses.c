// Notes what the file has that a scene cannot hold, for `bough info` and for exports to name.
#include "read_internal.h"

#include "../../../object/containers/dictionary_internal.h"
#include "../../../object/user_data.h"

typedef struct Losses {
    BoughGltfReader *reader;
    BoughDictionary counts;
} Losses;

static void count_if(Losses *losses, bool is_there, const char *what) {
    if (!is_there) return;
    BoughDictionaryEntry *entry = bough_dictionary_entry(&losses->counts, what, strlen(what));
    if (entry) entry->number++;
    bough_gltf_have_memory(losses->reader, entry != NULL);
}

// None of this is used, so none of it is checked.
static void count_in_material(Losses *losses, const BoughJson *json) {
    const BoughJson *extensions = bough_json_member(json, "extensions");
    if (bough_json_member(extensions, "KHR_materials_unlit")) return;
    const BoughJson *metal = bough_json_member(json, "pbrMetallicRoughness");
    const BoughJson *factor = bough_json_member(metal, "metallicFactor");
    count_if(losses, bough_json_member(json, "normalTexture"), "normal map");
    count_if(losses, bough_json_member(json, "occlusionTexture"), "occlusion map");
    count_if(losses, bough_json_member(metal, "metallicRoughnessTexture"),
             "metallic-roughness map");
    count_if(losses, !bough_json_is_number(factor) || bough_json_number(factor) > 0, "metalness");
    if (!bough_json_is_object(extensions)) return;
    BOUGH_JSON_EACH(extension, extensions) count_if(losses, true, extension->key);
}

static void count_in_mesh(Losses *losses, const BoughJson *json) {
    const BoughJson *primitives = bough_json_member(json, "primitives");
    if (!bough_json_is_array(primitives)) return;
    BOUGH_JSON_EACH(primitive, primitives) {
        count_if(losses, bough_json_member(bough_json_member(primitive, "attributes"), "TANGENT"),
                 "tangents");
        count_if(
            losses,
            bough_json_member(bough_json_member(primitive, "extensions"), "KHR_materials_variants"),
            "KHR_materials_variants");
    }
}

void bough_gltf_note_losses(BoughGltfReader *reader, BoughScene *scene) {
    Losses losses = {.reader = reader};
    for (size_t i = 0; i < reader->lists[BOUGH_GLTF_MATERIALS].count; i++)
        count_in_material(&losses, reader->lists[BOUGH_GLTF_MATERIALS].items[i].json);
    for (size_t i = 0; i < reader->lists[BOUGH_GLTF_MESHES].count; i++)
        count_in_mesh(&losses, reader->lists[BOUGH_GLTF_MESHES].items[i].json);
    for (size_t i = 0; i < losses.counts.count && !reader->failed; i++) {
        const BoughDictionaryEntry *loss = &losses.counts.entries[i];
        void *entry = bough_gltf_new(reader, BOUGH_TYPE(BoughUserData), NULL);
        bough_gltf_set_text(reader, entry, "name", "dropped");
        bough_gltf_set_text(reader, entry, "text", loss->key);
        bough_gltf_set_array(reader, entry, "numbers",
                             bough_gltf_new_array(reader, NULL, BOUGH_ELEMENT_DOUBLE, 1, 1,
                                                  &(double){(double)loss->number}));
        bough_gltf_add_link(reader, scene, "user_data", entry);
    }
    bough_free(losses.counts.entries);
}
