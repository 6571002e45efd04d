// Edits of Special Edition's packed vertices, and of Skyrim's shaders. This reverses
// packed_shapes.c and skyrim_shaders.c. What is not taken here is named as a loss.
#include "../../../scene/material.h"
#include "../../../scene/raster.h"
#include "export_edits_internal.h"
#include "half_internal.h"
#include "skyrim_internal.h"

static uint8_t to_byte(float share) {
    return (uint8_t)rintf(255 * fminf(fmaxf(share, 0), 1));
}

static void pack_uv(uint8_t *at, const BoughGeometryData *data, size_t i) {
    BoughVec2 uv = data->uvs[0][i];
    uint16_t halves[] = {isnan(uv.x) ? 0 : (uint16_t)nif_to_half(uv.x),
                         isnan(uv.y) ? 0 : (uint16_t)nif_to_half(uv.y)};
    memcpy(at, halves, sizeof halves);
}

static void pack_normal(uint8_t *at, const BoughGeometryData *data, size_t i) {
    BoughVec3 n = data->normals[i];
    at[0] = to_byte((n.x + 1) / 2), at[1] = to_byte((n.y + 1) / 2), at[2] = to_byte((n.z + 1) / 2);
}

static void pack_color(uint8_t *at, const BoughGeometryData *data, size_t i) {
    BoughVec4 c = data->colors[i];
    at[0] = to_byte(c.x), at[1] = to_byte(c.y), at[2] = to_byte(c.z), at[3] = to_byte(c.w);
}

// To change in place. NULL after a failure.
static uint8_t *own_bytes(NifEditor *editor, NifRecord *record, const char *name) {
    NifValue had = *bough_nif_value(record, name);
    return bough_nif_put(editor->file, record, name, had.bytes, had.count, had.stride)
               ? (uint8_t *)bough_nif_value(record, name)->bytes
               : NULL;
}

// Only the vertices that differ are packed again, since unpacking a normal changes it.
static void repack(NifEdit *edit, NifRecord *holder, const char *field, uint32_t part,
                   void (*pack)(uint8_t *, const BoughGeometryData *, size_t)) {
    const BoughArray *old = bough_get_array(edit->before, field),
                     *new = bough_get_array(edit->after, field);
    if (!old || bough_array_length(old) != bough_array_length(new) || !bough_nif_takes(edit, field))
        return;
    size_t offset = nif_part_offset(bough_nif_value(holder, "vertex_format"), part);
    size_t stride = bough_nif_value(holder, "packed")->stride, width = bough_array_width(old);
    const float *before = bough_array_data(old), *after = bough_array_data(new);
    const BoughGeometryData *data = bough_geometry_data(edit->after);
    uint8_t *bytes = own_bytes(edit->editor, holder, "packed");
    for (size_t i = 0; bytes && i < data->vertex_count; i++)
        if (memcmp(before + i * width, after + i * width, width * sizeof *after) != 0)
            pack(bytes + i * stride + offset, data, i);
    if (part != NIF_COLOR_PART)
        NIF_LOSE(edit->editor->out, NULL, "tangents for the changed vertices");
}

static void move_vertices(NifEdit *edit, NifRecord *holder, const BoughGeometryData *data) {
    NifRecord *shape = &edit->block->record;
    bool moves = nif_has(shape, "moving_positions");
    const char *name = moves ? "moving_positions" : "packed";
    size_t stride = bough_nif_value(moves ? shape : holder, name)->stride;
    uint8_t *bytes = own_bytes(edit->editor, moves ? shape : holder, name);
    for (size_t i = 0; bytes && i < data->vertex_count; i++)
        memcpy(bytes + i * stride, &data->positions[i], sizeof *data->positions);
    if (holder == shape)
        bough_nif_put_bound(edit->editor->file, shape, data->positions, data->vertex_count);
}

static void put_corners(NifEdit *edit, const BoughGeometryData *data) {
    NifRecord *shape = &edit->block->record;
    uint16_t *corners = bough_nif_keep(edit->editor->out, data->index_count, sizeof *corners);
    if (!corners) return;
    for (size_t i = 0; i < data->index_count; i++) corners[i] = (uint16_t)data->indices[i];
    size_t size = data->vertex_count * bough_nif_value(shape, "packed")->stride;
    bough_nif_put(edit->editor->file, shape, "corners", corners, data->index_count, 2);
    bough_nif_put_uint(edit->editor->file, shape, "data_size",
                       (uint32_t)(size + 2 * data->index_count));
}

void bough_nif_edit_packed_shape(NifEdit *edit) {
    NifFile *file = edit->editor->file;
    NifRecord *shape = &edit->block->record;
    NifRecord *partition = nif_fields(bough_nif_linked(
        file, nif_fields(bough_nif_linked(file, shape, "skin", 0)), "partition", 0));
    NifRecord *holder = nif_has(partition, "packed") ? partition : shape;
    const BoughGeometryData *data = bough_geometry_data(edit->after);
    if (data->vertex_count != bough_array_rows(bough_get_array(edit->before, "positions")) ||
        nif_uint(shape, "particle_size"))
        return;
    if (bough_nif_takes(edit, "positions")) move_vertices(edit, holder, data);
    repack(edit, holder, "uv0", NIF_UV_PART, pack_uv);
    repack(edit, holder, "normals", NIF_NORMAL_PART, pack_normal);
    repack(edit, holder, "colors", NIF_COLOR_PART, pack_color);
    // Other kinds of shape divide their faces into runs.
    if (!strcmp(edit->block->type_name, "BSTriShape") && !partition && data->index_count &&
        data->index_count <= 3 * (size_t)UINT16_MAX && bough_nif_takes(edit, "indices"))
        put_corners(edit, data);
}

static void put_flag(NifEdit *edit, const char *field, unsigned bit, bool is_set) {
    uint8_t *flags = bough_nif_takes(edit, field)
                         ? own_bytes(edit->editor, &edit->block->record, "shader_flags")
                         : NULL;
    if (flags)
        flags[bit / 8] =
            (uint8_t)((flags[bit / 8] & ~(1U << bit % 8)) | (unsigned)is_set << bit % 8);
}

// The file has a colour and a factor, and the scene their product.
static BoughVec3 without_glow(NifFile *file, NifRecord *record, BoughVec3 color) {
    if (nif_float(record, "glow") == 0) nif_put_float(file, record, "glow", 1);
    return bough_vec3_scale(color, 1 / nif_float(record, "glow"));
}

static void edit_material(NifEdit *edit, const BoughMaterial *material) {
    NifFile *file = edit->editor->file;
    NifRecord *record = &edit->block->record;
    BoughVec3 diffuse = bough_vec3(material->diffuse.x, material->diffuse.y, material->diffuse.z);
    uint32_t type = nif_uint(record, "shader_type");
    bool is_opaque = material->diffuse.w == 1;
    if (nif_has(record, "color")) {
        BoughVec3 c = is_opaque && bough_nif_takes(edit, "diffuse")
                          ? without_glow(file, record, diffuse)
                          : nif_vec3(record, "color");
        bough_nif_takes(edit, "opacity");
        bough_nif_put_floats(file, record, "color", (float[]){c.x, c.y, c.z, material->opacity}, 4);
        return;
    }
    if (bough_nif_takes(edit, "opacity")) nif_put_float(file, record, "alpha", material->opacity);
    if (type != NIF_GLOW_MAPPED_SHADER && bough_nif_takes(edit, "emissive"))
        nif_put_vec3(file, record, "emissive", without_glow(file, record, material->emissive));
    if (type == NIF_HAIR_SHADER && is_opaque && bough_nif_takes(edit, "diffuse"))
        nif_put_vec3(file, record, "tint", diffuse);
}

static void edit_map(NifEdit *edit, const BoughTextureState *map) {
    NifFile *file = edit->editor->file;
    NifRecord *record = &edit->block->record;
    if (bough_nif_takes(edit, "offset"))
        bough_nif_put_floats(file, record, "uv_offset", (float[]){map->offset.x, map->offset.y}, 2);
    if (bough_nif_takes(edit, "scale"))
        bough_nif_put_floats(file, record, "uv_scale", (float[]){map->scale.x, map->scale.y}, 2);
    bool repeats_u = map->wrap_u == BOUGH_WRAP_REPEAT, repeats_v = map->wrap_v == BOUGH_WRAP_REPEAT;
    if ((repeats_u || map->wrap_u == BOUGH_WRAP_CLAMP) &&
        (repeats_v || map->wrap_v == BOUGH_WRAP_CLAMP) && bough_nif_takes(edit, "wrap_u wrap_v"))
        bough_nif_put_uint(file, record, "clamp", 2U * repeats_u + repeats_v);
}

void bough_nif_edit_skyrim_shader(NifEdit *edit) {
    const BoughMaterial *material = bough_cast(BoughMaterial, edit->after);
    const BoughTextureState *map = bough_cast(BoughTextureState, edit->after);
    const BoughDepthState *depth = bough_cast(BoughDepthState, edit->after);
    const BoughCullState *cull = bough_cast(BoughCullState, edit->after);
    if (material) edit_material(edit, material);
    if (map) edit_map(edit, map);
    if (depth) put_flag(edit, "test", NIF_TESTS_DEPTH, depth->test);
    if (depth) put_flag(edit, "write", NIF_WRITES_DEPTH, depth->write);
    if (cull && cull->faces != BOUGH_CULL_FRONT)
        put_flag(edit, "faces", NIF_TWO_SIDED, cull->faces == BOUGH_CULL_NONE);
}
