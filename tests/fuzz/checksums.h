// Gives a changed .bough file the checksums that it would have had if it had been saved so.
#pragma once

#include <libdeflate.h>
#include <stdint.h>
#include <string.h>

static inline void repair_checksums(uint8_t *bytes, size_t size) {
    if (size < 16) return;
    uint32_t chain = libdeflate_crc32(0, bytes, 12), header[6];
    memcpy(bytes + 12, &chain, 4);
    for (size_t at = 16; size - at >= sizeof header; at += sizeof header + header[3]) {
        memcpy(header, bytes + at, sizeof header);
        size_t left = size - at - sizeof header, stored = header[3] < left ? header[3] : left;
        header[4] = libdeflate_crc32(0, bytes + at + sizeof header, stored);
        header[5] = chain = libdeflate_crc32(chain, header, 20);
        memcpy(bytes + at, header, sizeof header);
        if (header[3] > left) break;
    }
}
