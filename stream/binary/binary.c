// Enters the binary stream in the table of formats.
#include "binary_internal.h"

// A file with a damaged or cut signature is still this reader's to refuse, and no other's to guess
// at.
static bool recognise(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    size_t count = size < BOUGH_MAGIC_SIZE ? size : BOUGH_MAGIC_SIZE, wrong = 0;
    for (size_t i = 0; i < count; i++) wrong += bytes[i] != (uint8_t)BOUGH_MAGIC[i];
    return wrong <= (count == BOUGH_MAGIC_SIZE ? 2U : 0U);
}

BOUGH_DEFINE_FORMAT(bough, .suffixes = BOUGH_SUFFIXES("bough"), .recognise = recognise,
                    .read = bough_read_binary, .write = bough_write_binary, .validates = true);

bool bough_fail_malformed(BoughError *error) {
    return bough_fail(error, BOUGH_ERROR_INVALID,
                      "a record is malformed, or runs past the end of its chunk");
}

bool bough_take_plain(const uint8_t **at, const uint8_t *end, BoughKind kind, void *value) {
    if (kind > BOUGH_KIND_CHOICE) {
        size_t size = bough_kind_size(kind);
        if ((size_t)(end - *at) < size) return false;
        memcpy(value, *at, size);
        *at += size;
        return true;
    }
    uint32_t number;
    if (!bough_take_varint(at, end, &number) || (kind == BOUGH_KIND_BOOL && number > 1))
        return false;
    if (kind == BOUGH_KIND_BOOL)
        *(bool *)value = number;
    else
        *(uint32_t *)value = kind == BOUGH_KIND_INT ? bough_unzigzag(number) : number;
    return true;
}
