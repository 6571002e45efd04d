// Edits of geometry and skins. They are made from each mesh, since its shape has the links.
#include "export_edits_internal.h"

static const char ARRAYS[] =
    "positions normals colors uv0 uv1 indices joints weights morph_positions";

static bool is_surface(const NifBlock *data) {
    return nif_is(data, "NiTriShapeData") || nif_is(data, "NiTriStripsData") ||
           nif_is(data, "NiLinesData");
}

void bough_nif_edit_geometry(NifEdit *edit) {
    if (is_surface(edit->block)) bough_nif_takes(edit, ARRAYS);
    if (nif_is(edit->block, "BSTriShape")) bough_nif_edit_packed_shape(edit);
}

typedef struct Reshaping {
    NifEditor *editor;
    BoughNode *mesh;
    NifBlock *shape, *data;
    BoughGeometry *before, *after;
    bool is_new; // nothing of the old vertices can stay
    NifPiece piece;
} Reshaping;

static bool differs(const Reshaping *job, const char *field) {
    return job->is_new || !bough_nif_same_array(bough_get_array(job->before, field),
                                                bough_get_array(job->after, field));
}

static void replace_data(Reshaping *job) {
    NifExport *out = job->editor->out;
    BoughMapEntry *made = bough_map_entry(&job->editor->new_data, job->after);
    if (!nif_had_memory(out, made) || !made) return;
    NifBlock *data = made->pointer;
    if (!data || data->type != job->data->type) {
        data = made->pointer = bough_nif_add_block(out->file, job->data->type_name);
        bough_nif_put_vertices(out, data, &job->piece);
        if (nif_has(&job->data->record, "consistency"))
            bough_nif_put_uint(out->file, nif_fields(data), "consistency",
                               nif_uint(&job->data->record, "consistency"));
    }
    bough_nif_put_link(out->file, &job->shape->record, "data", data);
}

// Sets past the second stay.
static void put_coordinates(Reshaping *job, NifRecord *record) {
    NifExport *out = job->editor->out;
    const BoughGeometryData *data = job->piece.data;
    const NifValue *had = bough_nif_value(record, "uvs");
    size_t count = data->vertex_count, sets = data->uvs[1] ? 2 : data->uvs[0] != NULL;
    if (sets == 2 && had->count > 2 * count) sets = had->count / count;
    BoughVec2 *uvs = bough_nif_keep(out, sets * count, sizeof *uvs);
    if (!uvs) return;
    if (sets > 2) memcpy(uvs, had->bytes, sets * count * sizeof *uvs);
    for (size_t set = 0; set < 2; set++)
        if (data->uvs[set]) memcpy(uvs + set * count, data->uvs[set], count * sizeof *uvs);
    bough_nif_put(out->file, record, "uvs", uvs, sets * count, sizeof *uvs);
}

static void change_data(Reshaping *job) {
    NifEditor *editor = job->editor;
    NifFile *file = editor->file;
    const BoughGeometryData *data = job->piece.data;
    // Skinned shapes that share a block have a geometry each.
    if (nif_next_of(editor, nif_first_of(editor, job->data))) {
        job->data = bough_nif_copy_block(file, job->data);
        bough_nif_put_link(file, &job->shape->record, "data", job->data);
    }
    NifRecord *record = nif_fields(job->data);
    size_t count = data->vertex_count;
    if (differs(job, "positions")) {
        bough_nif_put(file, record, "positions", data->positions, count, sizeof *data->positions);
        bough_nif_put_bound(file, record, data->positions, count);
    }
    if (differs(job, "normals"))
        bough_nif_put(file, record, "normals", data->normals, data->normals ? count : 0,
                      sizeof *data->normals);
    if (differs(job, "colors"))
        bough_nif_put(file, record, "colors", data->colors, data->colors ? count : 0,
                      sizeof *data->colors);
    if (differs(job, "uv0") || differs(job, "uv1")) put_coordinates(job, record);
    if (differs(job, "indices")) bough_nif_put_faces(editor->out, job->data, &job->piece);
}

static void check_tangents(Reshaping *job) {
    NifFile *file = job->editor->file;
    if (!differs(job, "normals") && !differs(job, "uv0")) return;
    bool has_tangents = nif_has(&job->data->record, "tangents");
    for (size_t i = bough_nif_value(&job->shape->record, "extras")->count; i--;) {
        NifBlock *extra = bough_nif_linked(file, &job->shape->record, "extras", i);
        const NifValue *name = bough_nif_value(nif_fields(extra), "name");
        if (name->count < 13 || memcmp(name->bytes, "Tangent space", 13) != 0) continue;
        has_tangents = true;
        if (job->is_new) bough_nif_relink(job->editor, job->shape, "extras", extra, NULL);
    }
    if (has_tangents) NIF_LOSE(job->editor->out, job->mesh, "tangents for the changed vertices");
}

static void change_skin(Reshaping *job) {
    NifFile *file = job->editor->file;
    NifBlock *instance = bough_nif_linked(file, &job->shape->record, "skin", 0);
    NifBlock *data = bough_nif_linked(file, nif_fields(instance), "data", 0);
    bool partitions = bough_nif_linked(file, nif_fields(instance), "partition", 0) ||
                      bough_nif_linked(file, nif_fields(data), "partition", 0);
    bool reweighs = differs(job, "joints") || differs(job, "weights");
    if (!data) {
        if (reweighs && job->piece.data->joint_count)
            NIF_LOSE(job->editor->out, job->mesh, "weights for a shape that had no skin");
        return;
    }
    if (!reweighs && !(partitions && differs(job, "indices"))) return;
    if (nif_is(instance, "BSDismemberSkinInstance"))
        bough_nif_refuse(job->editor, job->mesh,
                         "its faces or weights have changed, and it is divided into body parts");
    else if (!job->piece.data->joint_count ||
             job->piece.data->joint_count > nif_uint(&data->record, "count"))
        bough_nif_refuse(job->editor, job->mesh,
                         "its weights are not for the bones that its skin had");
    else {
        // Another shape may have the same blocks.
        instance = bough_nif_copy_block(file, instance);
        bough_nif_put_link(file, nif_fields(instance), "data", bough_nif_copy_block(file, data));
        bough_nif_put_link(file, &job->shape->record, "skin", instance);
        bough_nif_put_weights(job->editor->out, instance, &job->piece, NULL, partitions);
    }
}

static void change_morphs(Reshaping *job) {
    NifFile *file = job->editor->file;
    NifBlock *morphs = NULL,
             *controller = bough_nif_linked(file, &job->shape->record, "controller", 0);
    for (size_t i = 0; controller && !morphs && i < nif_block_limit(file);
         i++, controller = bough_nif_linked(file, &controller->record, "next", 0))
        if (nif_is(controller, "NiGeomMorpherController"))
            morphs = bough_nif_linked(file, &controller->record, "data", 0);
    size_t targets = job->piece.data->morph_count;
    if (!differs(job, "positions") && !differs(job, "morph_positions")) return;
    if (!morphs && targets)
        NIF_LOSE(job->editor->out, job->mesh, "morph targets for a shape that had none");
    else if (morphs && targets + 1 != nif_uint(&morphs->record, "targets"))
        bough_nif_refuse(job->editor, job->mesh, "it has another number of morph targets");
    else if (morphs)
        bough_nif_put_morphs(job->editor->out, morphs, &job->piece);
}

void bough_nif_edit_mesh(NifEdit *edit) {
    NifEditor *editor = edit->editor;
    Reshaping job = {editor,
                     edit->after,
                     edit->block,
                     bough_nif_linked(editor->file, nif_fields(edit->block), "data", 0),
                     bough_mesh_geometry(edit->before),
                     .after = bough_mesh_geometry(edit->after)};
    if (!is_surface(job.data) || !job.after) return;
    job.is_new = bough_nif_takes(edit, "geometry");
    static const char *const arrays[] = {"positions", "normals", "colors",
                                         "uv0",       "uv1",     "indices",
                                         "joints",    "weights", "morph_positions"};
    bool changes = false, had_lines = nif_is(job.data, "NiLinesData");
    for (size_t i = 0; i < BOUGH_COUNT_OF(arrays); i++) changes |= differs(&job, arrays[i]);
    if (!changes) return;
    const BoughGeometryData *data = bough_geometry_data(job.after);
    if (data->primitive != (had_lines ? BOUGH_PRIMITIVE_LINES : BOUGH_PRIMITIVE_TRIANGLES) ||
        !data->vertex_count || !bough_nif_fits_one_shape(data)) {
        bough_nif_refuse(editor, job.mesh,
                         "a shape keeps its kind of primitive, and has 1 to 65535 vertices and at "
                         "most as many faces; put the geometry on a new mesh");
        return;
    }
    job.is_new |= had_lines || data->vertex_count != nif_uint(&job.data->record, "count");
    job.piece = (NifPiece){data, .stretch = bough_affine_identity(), .tint = {1, 1, 1, 1}};
    bough_nif_cut_piece(editor->out, &job.piece, &(size_t){0});
    check_tangents(&job);
    (job.is_new ? replace_data : change_data)(&job);
    change_skin(&job);
    change_morphs(&job);
    bough_free(job.piece.vertices.items);
    bough_free(job.piece.corners.items);
}

void bough_nif_edit_skin(NifEdit *edit) {
    NifEditor *editor = edit->editor;
    size_t count = bough_list_count(edit->before, "bones");
    for (size_t i = 0; i <= count; i++) {
        const void *node = i < count ? bough_list_at(edit->before, "bones", i)
                                     : bough_get_link(edit->before, "root");
        if (node && !nif_present_of(editor, node))
            bough_nif_refuse(editor, node, "it was removed, and a skin needs it");
    }
    // The mesh, which comes first, may have been given a copy.
    const NifBlock *shape = nif_source_of(editor, bough_get_link(edit->before, "shape"));
    const NifBlock *instance =
        shape ? bough_nif_linked(editor->file, &shape->record, "skin", 0) : edit->block;
    const NifValue *bones = bough_nif_value(
        nif_fields(bough_nif_linked(editor->file, instance ? &instance->record : NULL, "data", 0)),
        "bones");
    const BoughArray *binds = bough_get_array(edit->after, "inverse_binds");
    if (bones->count != count || bough_array_rows(binds) != count ||
        !bough_nif_takes(edit, "inverse_binds"))
        return;
    const BoughAffine *old = bough_array_data(bough_get_array(edit->before, "inverse_binds")),
                      *new = bough_array_data(binds);
    for (size_t i = 0; i < count; i++)
        if (memcmp(&old[i], &new[i], sizeof *new) != 0)
            bough_nif_put_placement(editor->out, &bones->records[i], &new[i], edit->after);
}
