#include "archive_internal.h"

#include <lz4frame.h>

bool bough_archive_unpack_lz4(const uint8_t *packed, size_t packed_size, BoughBytes out) {
    LZ4F_dctx *context;
    if (LZ4F_isError(LZ4F_createDecompressionContext(&context, LZ4F_VERSION))) return false;
    size_t read = packed_size, written = out.size;
    size_t wanted = LZ4F_decompress(context, out.data, &written, packed, &read, NULL);
    LZ4F_freeDecompressionContext(context);
    return !wanted && written == out.size;
}
