// A new mesh with the vertices of one that the file had is taken for a copy of it, and gets what
// that one's block has and the scene does not show, such as the name of its game's shader.
#include "../../../object/user_data.h"
#include "export_edits_internal.h"

static const BoughArray *positions_of(const void *node) {
    const BoughMesh *mesh = bough_cast(BoughMesh, node);
    const void *geometry = mesh ? bough_cast(BoughVertexGeometry, bough_mesh_geometry(mesh)) : NULL;
    return geometry ? bough_get_array(geometry, "positions") : NULL;
}

void bough_nif_note_model(NifExport *out, const void *pristine) {
    const BoughArray *positions = positions_of(pristine);
    BoughMapEntry *entry = positions ? bough_map_entry(&out->models, positions) : NULL;
    if (entry && !entry->pointer) entry->pointer = (void *)pristine;
    nif_had_memory(out, entry || !positions);
}

static const void *model_of(const NifExport *out, const void *node) {
    const BoughArray *positions = positions_of(node);
    const BoughMapEntry *entry = positions ? bough_map_find(&out->models, positions) : NULL;
    return entry ? entry->pointer : NULL;
}

bool bough_nif_copy_extra(NifExport *out, NifBlock *owner, const void *node, const void *entry) {
    const void *model = model_of(out, node);
    const BoughUserData *own = entry,
                        *had = model ? bough_user_data_find(model, bough_name(own)) : NULL;
    const NifBlock *extra = nif_block_for(out, had);
    if (!had || !extra || own->text || had->text ||
        !bough_nif_same_array(own->numbers, had->numbers) ||
        !bough_nif_same_array(own->bytes, had->bytes))
        return false;
    bough_nif_add_extra(out, owner, bough_nif_copy_block(out->file, extra));
    return true;
}

static void copy_value(NifFile *file, NifRecord *to, const NifRecord *from, const char *name) {
    const NifValue *value = bough_nif_value(from, name);
    if (value->count) bough_nif_put(file, to, name, value->bytes, value->count, value->stride);
}

static void copy_shaders(NifFile *file, NifRecord *to, const NifRecord *from) {
    copy_value(file, to, from, "material_name");
    const NifValue *names = bough_nif_value(from, "material_names");
    NifRecord *own =
        names->count ? bough_nif_put_records(file, to, "material_names", names->count) : NULL;
    for (size_t i = 0; own && i < names->count; i++)
        copy_value(file, &own[i], &names->records[i], "name");
    copy_value(file, to, from, "material_data");
    copy_value(file, to, from, "active_material");
}

static bool has_property_like(const NifFile *file, const NifRecord *shape, const NifBlock *like) {
    for (size_t i = bough_nif_value(shape, "properties")->count; i--;) {
        const NifBlock *property = bough_nif_linked(file, shape, "properties", i);
        if (property && property->type == like->type) return true;
    }
    return false;
}

void bough_nif_take_after_model(NifExport *out, NifBlock *shape, const void *node,
                                const NifPiece *piece) {
    NifFile *file = out->file;
    const NifBlock *model = nif_block_for(out, model_of(out, node));
    if (!model || !nif_is_well(out)) return;
    copy_shaders(file, &shape->record, &model->record);
    const NifRecord *had = nif_fields(bough_nif_linked(file, &model->record, "data", 0));
    NifRecord *data = nif_fields(bough_nif_linked(file, &shape->record, "data", 0));
    if (nif_has(had, "tangents") && bough_nif_is_identity(&piece->stretch) &&
        nif_is(shape, "NiTriShape") && nif_uint(had, "count") == nif_uint(data, "count")) {
        bough_nif_put_uint(file, data, "sets",
                           nif_uint(data, "sets") | (nif_uint(had, "sets") & 0x3000));
        copy_value(file, data, had, "tangents");
        copy_value(file, data, had, "bitangents");
    } else if (nif_has(had, "tangents")) {
        NIF_LOSE(out, node, "the tangents of a copied shape");
    }
    for (size_t i = bough_nif_value(&model->record, "properties")->count; i--;) {
        const NifBlock *property = bough_nif_linked(file, &model->record, "properties", i);
        if (property && strncmp(property->type_name, "Ni", 2) != 0 &&
            !has_property_like(file, &shape->record, property))
            NIF_LOSE(out, node, "the %s of a copied shape", property->type_name);
    }
}
