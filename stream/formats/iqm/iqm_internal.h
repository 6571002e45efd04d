// Inter-Quake Models, versions 1 and 2.
#pragma once

#include "../quake/import_internal.h"

// The header's numbers, in order after the signature.
enum {
    IQM_VERSION,
    IQM_FILE_SIZE,
    IQM_FLAGS,
    IQM_TEXT,
    IQM_TEXT_AT,
    IQM_MESHES,
    IQM_MESHES_AT,
    IQM_ARRAYS,
    IQM_VERTICES,
    IQM_ARRAYS_AT,
    IQM_TRIANGLES,
    IQM_TRIANGLES_AT,
    IQM_ADJACENCY_AT,
    IQM_JOINTS,
    IQM_JOINTS_AT,
    IQM_POSES,
    IQM_POSES_AT,
    IQM_ANIMATIONS,
    IQM_ANIMATIONS_AT,
    IQM_FRAMES,
    IQM_CHANNELS,
    IQM_FRAMES_AT,
    IQM_BOUNDS_AT,
    IQM_COMMENT,
    IQM_COMMENT_AT,
    IQM_EXTENSIONS,
    IQM_EXTENSIONS_AT,
    IQM_HEADER_NUMBERS
};

typedef struct IqmReader {
    QuakeImport *import;
    QuakeSpan file;
    uint32_t header[IQM_HEADER_NUMBERS];
    QuakeTable text;
    BoughNode **joints;
    size_t joint_count;
    BoughSkin *skin; // NULL without joints
} IqmReader;

// The records whose count is this number of the header, and whose offset is the next.
static inline QuakeTable iqm_table(const IqmReader *reader, size_t count, uint64_t stride,
                                   const char *what) {
    return bough_quake_table(reader->import, reader->file, reader->header[count + 1],
                             reader->header[count], stride, what);
}

// The name whose offset in the file's text is stored at `at`.
const char *bough_iqm_name(const IqmReader *reader, const uint8_t *at);

void bough_iqm_read_joints(IqmReader *reader);
void bough_iqm_read_animations(IqmReader *reader);
void bough_iqm_read_meshes(const IqmReader *reader);
