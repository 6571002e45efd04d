#include "iqm_internal.h"

#define SIGNATURE "INTERQUAKEMODEL"

const char *bough_iqm_name(const IqmReader *reader, const uint8_t *at) {
    uint32_t offset = bough_le32(at);
    if (offset < reader->text.count)
        return bough_quake_text(reader->import, reader->text.bytes + offset,
                                reader->text.count - offset);
    if (offset && !reader->import->failed) {
        bough_quake_fail(reader->import, BOUGH_ERROR_INVALID,
                         "a name is at %u, but the file has %zu bytes of text", offset,
                         reader->text.count);
        bough_error_at_offset(reader->import->error, (uint64_t)(at - reader->file.bytes));
    }
    return "";
}

static void read_iqm(QuakeImport *import, QuakeSpan file) {
    IqmReader reader = {import, .file = file};
    if (!bough_quake_header(import, file, sizeof SIGNATURE + sizeof reader.header, SIGNATURE, 1, 2))
        return;
    for (size_t i = 0; i < IQM_HEADER_NUMBERS; i++)
        reader.header[i] = bough_le32(file.bytes + sizeof SIGNATURE + 4 * i);
    import->scene->unit = 1; // the format is not of one game, and states none
    bough_quake_table(import, file, 0, reader.header[IQM_FILE_SIZE], 1, "the size that it states");
    reader.text = iqm_table(&reader, IQM_TEXT, 1, "its text");
    bough_iqm_read_joints(&reader);
    bough_iqm_read_meshes(&reader);
    bough_iqm_read_animations(&reader);
    QuakeTable comment = iqm_table(&reader, IQM_COMMENT, 1, "its comment");
    if (comment.count)
        bough_quake_note(import, import->scene, "comment",
                         bough_quake_text(import, comment.bytes, comment.count), NULL, 0);
    if (!reader.header[IQM_EXTENSIONS]) return;
    QuakeTable first =
        bough_quake_table(import, file, reader.header[IQM_EXTENSIONS_AT], 1, 4, "its extensions");
    if (first.count) bough_quake_lose(import, "extensions", bough_iqm_name(&reader, first.bytes));
}

static bool recognise(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    return quake_starts_with(bytes, size, SIGNATURE);
}

static void *read_file(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    return bough_quake_read(context, bytes, size, read_iqm);
}

BOUGH_DEFINE_FORMAT(iqm, .suffixes = BOUGH_SUFFIXES("iqm"), .recognise = recognise,
                    .read = read_file);
