// Enters the text form in the table of formats.
#include "text_internal.h"

static bool recognise(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    return bough_yaml_has_key(bytes, size, "bough");
}

BOUGH_DEFINE_FORMAT(yaml, .suffixes = BOUGH_SUFFIXES("yaml", "yml"), .recognise = recognise,
                    .read = bough_read_yaml, .write = bough_write_yaml, .validates = true);
