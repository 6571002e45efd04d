// The meshes and tags of one of Quake III's models.
#include "../../../object/elementary_internal.h"
#include "frames_internal.h"
#include "shader_internal.h"

enum {
    VERSION = 15,
    NAME_SIZE = 64,
    HEADER_SIZE = 108, // of the file, and of a surface
    FRAME_SIZE = 56,
    FRAME_NAME_AT = 40,
    TAG_SIZE = 112,
    SHADER_SIZE = 68,
    STEPS_A_UNIT = 64,
    ANGLES = 256,
};

typedef struct Reader {
    QuakeImport *import;
    QuakeSpan file;
    BoughNode *parent;
    QuakeSkin skin;
    QuakePart part;
    BoughSineCosine angles[ANGLES];
} Reader;

// The game makes each axis a unit long.
static BoughQuat turn_of(const uint8_t *axes) {
    BoughAffine matrix = bough_affine_identity();
    for (size_t column = 0; column < 3; column++) {
        BoughVec3 axis = bough_vec3_normalize(quake_vec3(axes + 12 * column));
        matrix.rows[0][column] = axis.x;
        matrix.rows[1][column] = axis.y;
        matrix.rows[2][column] = axis.z;
    }
    BoughVec3 place, scale;
    BoughQuat turn;
    bough_affine_decompose(&matrix, &place, &turn, &scale);
    return isfinite(turn.x + turn.y + turn.z + turn.w) ? turn : bough_quat_identity();
}

static void add_tags(Reader *reader, uint32_t offset, uint32_t count) {
    QuakeImport *import = reader->import;
    QuakePart *part = &reader->part;
    QuakeTable tags = bough_quake_table(import, reader->file, offset,
                                        (uint64_t)count * part->frame_count, TAG_SIZE, "its tags");
    if (!tags.count) return;
    part->tags = bough_quake_scratch(import, count, sizeof(BoughNode *));
    part->tag_places = bough_quake_scratch(import, tags.count, sizeof *part->tag_places);
    part->tag_turns = bough_quake_scratch(import, tags.count, sizeof *part->tag_turns);
    for (size_t i = 0; !import->failed && i < tags.count; i++) {
        const uint8_t *tag = quake_row(tags, i);
        part->tag_places[i] = bough_quake_point(import, tag + NAME_SIZE, "a tag's place");
        part->tag_turns[i] = turn_of(tag + NAME_SIZE + 12);
        if (i < count)
            part->tags[part->tag_count++] =
                bough_quake_child(import, reader->parent, BOUGH_TYPE(BoughNode),
                                  bough_quake_text(import, tag, NAME_SIZE));
    }
}

static void read_vertices(const Reader *reader, QuakeTable vertices, QuakeFrameArrays arrays) {
    for (size_t i = 0; arrays.positions && i < vertices.count; i++) {
        const uint8_t *vertex = quake_row(vertices, i);
        BoughVec3 steps = {quake_short(vertex), quake_short(vertex + 2), quake_short(vertex + 4)};
        BoughSineCosine down = reader->angles[vertex[6]], around = reader->angles[vertex[7]];
        arrays.positions[i] = bough_vec3_scale(steps, 1.0F / STEPS_A_UNIT);
        arrays.normals[i] = bough_vec3((float)(around.cosine * down.sine),
                                       (float)(around.sine * down.sine), (float)down.cosine);
    }
}

// A surface's offsets count from its own start.
static void *make_geometry(const Reader *reader, uint64_t start, const uint8_t *header) {
    QuakeImport *import = reader->import;
    size_t frames = reader->part.frame_count, count = bough_le32(header + 80);
    QuakeTable triangles = bough_quake_table(import, reader->file, start + bough_le32(header + 88),
                                             bough_le32(header + 84), 12, "its triangles");
    QuakeTable uvs = bough_quake_table(import, reader->file, start + bough_le32(header + 96), count,
                                       8, "its texture coordinates");
    QuakeTable vertices = bough_quake_table(import, reader->file, start + bough_le32(header + 100),
                                            (uint64_t)frames * count, 8, "its vertices");
    if (!triangles.count) return NULL;
    void *geometry = quake_new(import, BoughVertexGeometry);
    uint32_t *indices = bough_quake_array(import, geometry, "indices", 3 * triangles.count, 1);
    for (size_t i = 0; indices && i < 3 * triangles.count; i++) {
        indices[i] = bough_le32(quake_row(triangles, i / 3) + 4 * ((3 - i % 3) % 3));
        if (!bough_quake_within(import, indices[i], count, "vertex", "triangle", i / 3)) break;
    }
    BoughVec2 *uv0 = bough_quake_array(import, geometry, "uv0", count, 2);
    for (size_t i = 0; uv0 && i < count; i++)
        uv0[i] = (BoughVec2){quake_float(quake_row(uvs, i)), quake_float(quake_row(uvs, i) + 4)};
    QuakeFrameArrays arrays = bough_quake_begin_frames(import, geometry, frames, count);
    read_vertices(reader, vertices, arrays);
    bough_quake_end_frames(import, geometry, arrays, frames, count);
    return geometry;
}

// Returns where the next starts.
static uint64_t add_surface(Reader *reader, uint64_t start) {
    QuakeImport *import = reader->import;
    QuakePart *part = &reader->part;
    QuakeTable table = bough_quake_table(import, reader->file, start, 1, HEADER_SIZE, "a surface");
    if (!table.count) return start;
    const uint8_t *header = table.bytes;
    QuakeSurface surface = {bough_quake_text(import, header + 4, NAME_SIZE),
                            .lighting = QUAKE_LIT_BY_SCENE};
    if (bough_le32(header + 72) < part->frame_count)
        bough_quake_fail(import, BOUGH_ERROR_INVALID, "it has %u frames, and the model %zu",
                         bough_le32(header + 72), part->frame_count);
    QuakeTable shaders = bough_quake_table(import, reader->file, start + bough_le32(header + 92),
                                           bough_le32(header + 76), SHADER_SIZE, "its shaders");
    surface.geometry = make_geometry(reader, start, header);
    if (import->failed) bough_error_in_part(import->error, "surface '%s'", surface.name);
    if (surface.geometry) {
        const char *own = shaders.count ? bough_quake_text(import, shaders.bytes, NAME_SIZE) : "";
        if (shaders.count > 1) bough_quake_lose(import, "shaders past the first", surface.name);
        const char *shader = bough_quake_skin_shader(import, reader->skin, surface.name, own);
        if (!*shader && !import->failed)
            bough_read_warn(
                import->context,
                "surface '%s' is white, as neither it nor a .skin file names its shader",
                surface.name);
        surface.shader = bough_quake_shader(import, shader);
        QuakeMeshes meshes = bough_quake_add_surface(import, reader->parent, &surface);
        for (size_t i = 0; i < meshes.count; i++)
            part->meshes[part->mesh_count++] = meshes.items[i];
    }
    return start + bough_le32(header + 104);
}

QuakePart bough_quake_add_md3(QuakeImport *import, QuakeSpan file, BoughNode *parent,
                              QuakeSkin skin, const char ***frame_names) {
    const uint8_t *header = bough_quake_header(import, file, HEADER_SIZE, "IDP3", VERSION, VERSION);
    if (!header) return (QuakePart){0};
    QuakeTable frames = bough_quake_table(import, file, bough_le32(header + 92),
                                          bough_le32(header + 76), FRAME_SIZE, "its frames");
    if (!frames.count) bough_quake_fail(import, BOUGH_ERROR_INVALID, "the model has no frames");
    const char **names = *frame_names = bough_quake_scratch(import, frames.count, sizeof *names);
    for (size_t i = 0; names && i < frames.count; i++)
        names[i] = bough_quake_text(import, quake_row(frames, i) + FRAME_NAME_AT,
                                    FRAME_SIZE - FRAME_NAME_AT);
    Reader reader = {import, file, parent, skin, .part.frame_count = frames.count};
    for (size_t i = 0; i < ANGLES; i++)
        reader.angles[i] = bough_sine_cosine((double)i * 2 * BOUGH_PI / ANGLES);
    uint64_t at = bough_le32(header + 100);
    size_t count =
        bough_quake_table(import, file, at, bough_le32(header + 84), HEADER_SIZE, "its surfaces")
            .count;
    reader.part.meshes = bough_quake_scratch(import, count, sizeof(QuakeMeshes));
    for (size_t i = 0; !import->failed && i < count; i++) at = add_surface(&reader, at);
    add_tags(&reader, bough_le32(header + 96), bough_le32(header + 80));
    bough_quake_rest_at(import, &reader.part, 0);
    return import->failed ? (QuakePart){0} : reader.part;
}
