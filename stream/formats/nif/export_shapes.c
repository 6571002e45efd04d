// Vertices, faces and morph targets, in pieces that 16-bit indices can reach.
#include "export_internal.h"

#include <math.h>

static size_t corner_count(const BoughGeometryData *data) {
    return data->index_count ? data->index_count : data->vertex_count;
}

static uint32_t vertex_at(const BoughGeometryData *data, size_t corner) {
    return data->index_count ? data->indices[corner] : (uint32_t)corner;
}

bool bough_nif_fits_one_shape(const BoughGeometryData *data) {
    return data->primitive == BOUGH_PRIMITIVE_LINES
               ? corner_count(data) < UINT16_MAX
               : data->vertex_count <= UINT16_MAX && corner_count(data) / 3 <= UINT16_MAX;
}

// A NiLines joins vertices in their order, so each line has its own two.
static void cut_lines(NifExport *out, NifPiece *piece, size_t *at) {
    size_t count = corner_count(piece->data) / 2 * 2;
    for (; *at < count && piece->vertices.count < UINT16_MAX - 1; ++*at)
        if (!nif_had_memory(out, BOUGH_PUSH(piece->vertices, vertex_at(piece->data, *at)))) return;
}

void bough_nif_cut_piece(NifExport *out, NifPiece *piece, size_t *at) {
    const BoughGeometryData *data = piece->data;
    piece->vertices.count = piece->corners.count = 0;
    if (data->primitive == BOUGH_PRIMITIVE_LINES) {
        cut_lines(out, piece, at);
        return;
    }
    uint32_t *numbers =
        bough_gltf_scratch(&out->plan, data->vertex_count, sizeof *numbers); // from 1
    bool is_whole = bough_nif_fits_one_shape(data),
         mirrors = bough_affine_determinant(&piece->stretch) < 0;
    for (uint32_t i = 0; numbers && is_whole && i < data->vertex_count; i++)
        if (nif_had_memory(out, BOUGH_PUSH(piece->vertices, i))) numbers[i] = i + 1;
    for (; numbers && *at + 2 < corner_count(data) && nif_is_well(out); *at += 3) {
        if (!is_whole &&
            (piece->vertices.count + 3 > UINT16_MAX || piece->corners.count / 3 == UINT16_MAX))
            break;
        for (size_t i = 0; i < 3; i++) {
            uint32_t vertex = vertex_at(data, *at + (mirrors ? 2 - i : i));
            if (!numbers[vertex] && nif_had_memory(out, BOUGH_PUSH(piece->vertices, vertex)))
                numbers[vertex] = (uint32_t)piece->vertices.count;
            nif_had_memory(out, BOUGH_PUSH(piece->corners, (uint16_t)(numbers[vertex] - 1)));
        }
    }
    bough_free(numbers);
}

void bough_nif_put_bound(NifFile *file, NifRecord *record, const BoughVec3 *points, size_t count) {
    BoughVec3 low = count ? points[0] : bough_vec3(0, 0, 0), high = low;
    for (const BoughVec3 *p = points; p < points + count; p++) {
        low = bough_vec3(fminf(low.x, p->x), fminf(low.y, p->y), fminf(low.z, p->z));
        high = bough_vec3(fmaxf(high.x, p->x), fmaxf(high.y, p->y), fmaxf(high.z, p->z));
    }
    BoughVec3 center = bough_vec3_lerp(low, high, 0.5F);
    float radius = 0;
    for (size_t i = 0; i < count; i++)
        radius = fmaxf(radius, bough_vec3_length(bough_vec3_sub(points[i], center)));
    nif_put_vec3(file, record, "bound_center", center);
    nif_put_float(file, record, "bound_radius", radius);
}

void bough_nif_put_faces(NifExport *out, NifBlock *data, const NifPiece *piece) {
    NifFile *file = out->file;
    NifRecord *record = nif_fields(data);
    size_t faces = piece->corners.count / 3;
    if (nif_is(data, "NiLinesData")) {
        uint8_t *joined = bough_nif_keep(out, piece->vertices.count, 1);
        for (size_t i = 0; joined && i < piece->vertices.count; i += 2) joined[i] = 1;
        if (joined) bough_nif_put(file, record, "joined", joined, piece->vertices.count, 1);
    } else if (nif_is(data, "NiTriStripsData")) {
        uint16_t *lengths = bough_nif_keep(out, faces, sizeof *lengths);
        if (!lengths) return;
        for (size_t i = 0; i < faces; i++) lengths[i] = 3;
        bough_nif_put_uint(file, record, "faces", (uint32_t)faces);
        bough_nif_put(file, record, "lengths", lengths, faces, 2);
        bough_nif_put(file, record, "strips", piece->corners.items, 3 * faces, 2);
    } else {
        bough_nif_put(file, record, "corners", piece->corners.items, 3 * faces, 2);
    }
}

// A file has no morph weights at rest, so those are part of the base. To be freed.
static BoughVec3 *find_positions(NifExport *out, const NifPiece *piece) {
    const BoughGeometryData *data = piece->data;
    BoughVec3 *positions = bough_gltf_scratch(&out->plan, piece->vertices.count, sizeof *positions);
    for (size_t i = 0; positions && i < piece->vertices.count; i++) {
        size_t vertex = piece->vertices.items[i];
        BoughVec3 p = data->positions[vertex];
        for (size_t k = 0; piece->weights && k < data->morph_count; k++)
            p = bough_vec3_add(
                p, bough_vec3_scale(data->morph_positions[k * data->vertex_count + vertex],
                                    piece->weights[k]));
        positions[i] = bough_affine_point(&piece->stretch, p);
    }
    return positions;
}

// Games leave a shape without normals unlit.
static void put_normals(NifExport *out, NifRecord *record, const NifPiece *piece,
                        const BoughVec3 *positions) {
    const BoughVec3 *given = piece->data->normals;
    size_t count = piece->vertices.count;
    BoughVec3 *normals = given || piece->corners.count
                             ? bough_gltf_scratch(&out->plan, count, sizeof *normals)
                             : NULL;
    if (!normals) return;
    for (size_t i = 0; !given && i < piece->corners.count; i++) {
        const uint16_t *face = piece->corners.items + i / 3 * 3;
        BoughVec3 area = bough_vec3_cross(bough_vec3_sub(positions[face[1]], positions[face[0]]),
                                          bough_vec3_sub(positions[face[2]], positions[face[0]]));
        normals[face[i % 3]] = bough_vec3_add(normals[face[i % 3]], area);
    }
    for (size_t i = 0; i < count; i++)
        normals[i] = bough_vec3_normalize(
            given ? bough_affine_normal(&piece->stretch, given[piece->vertices.items[i]])
                  : normals[i]);
    bough_nif_put(out->file, record, "normals", normals, count, sizeof *normals);
    bough_free(normals);
}

static void put_colors(NifExport *out, NifRecord *record, const NifPiece *piece) {
    size_t count = piece->vertices.count;
    BoughVec4 *colors =
        piece->data->colors ? bough_gltf_scratch(&out->plan, count, sizeof *colors) : NULL;
    if (!colors) return;
    for (size_t i = 0; i < count; i++) {
        BoughVec4 c = piece->data->colors[piece->vertices.items[i]], tint = piece->tint;
        colors[i] = (BoughVec4){c.x * tint.x, c.y * tint.y, c.z * tint.z, c.w * tint.w};
    }
    bough_nif_put(out->file, record, "colors", colors, count, sizeof *colors);
    bough_free(colors);
}

static void put_coordinates(NifExport *out, NifRecord *record, const NifPiece *piece) {
    const BoughVec2 *const *given = piece->data->uvs;
    size_t count = piece->vertices.count, sets = given[1] ? 2 : given[0] != NULL;
    if (sets == 2 && out->file->bethesda_version > 11) {
        NIF_LOSE(out, NULL, "a second set of texture coordinates");
        sets = 1;
    }
    BoughVec2 *uvs = sets ? bough_gltf_scratch(&out->plan, sets * count, sizeof *uvs) : NULL;
    if (!uvs) return;
    for (size_t i = 0; i < sets * count; i++)
        uvs[i] = given[given[0] ? i / count : 1][piece->vertices.items[i % count]];
    for (size_t set = 0; set < sets; set++) {
        if (!piece->uv_movers[set]) continue;
        float rows[2][3];
        bough_texture_state_transform(piece->uv_movers[set], rows);
        for (BoughVec2 *uv = uvs + set * count; uv < uvs + (set + 1) * count; uv++)
            *uv = (BoughVec2){rows[0][0] * uv->x + rows[0][1] * uv->y + rows[0][2],
                              rows[1][0] * uv->x + rows[1][1] * uv->y + rows[1][2]};
    }
    bough_nif_put(out->file, record, "uvs", uvs, sets * count, sizeof *uvs);
    bough_free(uvs);
}

void bough_nif_put_vertices(NifExport *out, NifBlock *data, const NifPiece *piece) {
    NifRecord *record = nif_fields(data);
    BoughVec3 *positions = find_positions(out, piece);
    if (!positions) return;
    bough_nif_put(out->file, record, "positions", positions, piece->vertices.count,
                  sizeof *positions);
    bough_nif_put_bound(out->file, record, positions, piece->vertices.count);
    put_normals(out, record, piece, positions);
    put_colors(out, record, piece);
    put_coordinates(out, record, piece);
    bough_nif_put_faces(out, data, piece);
    bough_free(positions);
}

void bough_nif_put_morphs(NifExport *out, NifBlock *morphs, const NifPiece *piece) {
    NifFile *file = out->file;
    const BoughGeometryData *data = piece->data;
    size_t count = piece->vertices.count;
    bough_nif_put_uint(file, nif_fields(morphs), "vertices", (uint32_t)count);
    NifRecord *targets =
        bough_nif_put_records(file, nif_fields(morphs), "morphs", data->morph_count + 1);
    BoughVec3 *offsets = find_positions(out, piece);
    for (size_t k = 0; targets && offsets && k <= data->morph_count; k++) {
        for (size_t i = 0; k && i < count; i++)
            offsets[i] = bough_affine_direction(
                &piece->stretch,
                data->morph_positions[(k - 1) * data->vertex_count + piece->vertices.items[i]]);
        bough_nif_put(file, &targets[k], "offsets", offsets, count, sizeof *offsets);
    }
    bough_free(offsets);
}

static void fill_shape(NifExport *out, size_t entry, NifBlock *shape, const char *name,
                       NifPiece *piece, const BoughAffine *world) {
    NifFile *file = out->file;
    const BoughGltfEntry *source = &out->plan.entries.items[entry];
    bough_nif_export_properties(out, entry, shape, piece);
    NifBlock *data =
        bough_nif_add_block(file, nif_is(shape, "NiLines") ? "NiLinesData" : "NiTriShapeData");
    bough_nif_put_link(file, nif_fields(shape), "data", data);
    bough_nif_put_vertices(out, data, piece);
    bough_nif_take_after_model(out, shape, source->node, piece);
    if (bough_nif_can_hold(nif_fields(data), "consistency")) // volatile, or static
        bough_nif_put_uint(file, nif_fields(data), "consistency",
                           piece->data->morph_count ? 0x8000 : 0x4000);
    if (bough_gltf_skin(source))
        bough_nif_put_link(file, nif_fields(shape), "skin",
                           bough_nif_export_skin(out, entry, piece, world));
    if (!piece->data->morph_count) return;
    NifMorpher morpher = {entry, name, shape, bough_nif_add_block(file, "NiMorphData")};
    bough_nif_put_morphs(out, morpher.data, piece);
    nif_had_memory(out, BOUGH_PUSH(out->morphers, morpher));
    if (piece->data->morph_normals) NIF_LOSE(out, source->node, "the normals of morph targets");
}

static bool is_ever_hidden(const NifExport *out, size_t entry) {
    for (const BoughGltfEntry *each; entry != BOUGH_GLTF_NONE; entry = each->parent) {
        each = &out->plan.entries.items[entry];
        if (each->hidden_now || each->blinks) return true;
    }
    return false;
}

void bough_nif_export_shapes(NifExport *out, size_t entry, NifNumbers *siblings) {
    const BoughGltfEntry *source = &out->plan.entries.items[entry];
    const NifPlaced *placed = &out->placed[entry];
    const BoughGeometryData *data = bough_gltf_geometry(source);
    bool at_root = siblings != &placed->children, lines = data->primitive == BOUGH_PRIMITIVE_LINES;
    BoughAffine identity = bough_affine_identity();
    float *weights = bough_nif_keep(out, data->morph_count, sizeof *weights);
    if (!weights) return;
    bough_gltf_track_value(&out->plan, (BoughGltfTrack){entry, BOUGH_GLTF_WEIGHTS}, NULL, weights);
    NifPiece piece = {data, .stretch = bough_gltf_skin(source) ? identity : placed->passed,
                      .weights = weights};
    if (at_root && is_ever_hidden(out, entry))
        NIF_LOSE(out, source->node, "showing and hiding of a skinned mesh below a node that moves");
    size_t at = 0, number = 0;
    do {
        bough_nif_cut_piece(out, &piece, &at);
        NifBlock *shape = placed->inner;
        const char *name = placed->name;
        if (nif_is(shape, "NiNode")) {
            name = bough_nif_print(out, "Tri %s %zu", name, number++);
            shape = bough_nif_add_spatial(out, lines ? "NiLines" : "NiTriShape", name);
            if (at_root && source->hidden_now)
                bough_nif_put_uint(out->file, nif_fields(shape), "flags",
                                   nif_uint(nif_fields(shape), "flags") | 1);
            nif_add_link(out, siblings, shape);
        }
        fill_shape(out, entry, shape, name, &piece, at_root ? &identity : &placed->world);
    } while (at + (lines ? 1 : 2) < corner_count(data) && nif_is_well(out));
    bough_free(piece.vertices.items);
    bough_free(piece.corners.items);
}
