// The import table of a Windows program or DLL, as Microsoft's "PE Format" lays it out.
#include "binaries.h"

#include <string.h>

// Offsets in the file, from its signature, in a section's header and in an import; then sizes.
// clang-format off
enum {
    SIGNATURE = 60,
    MACHINE = 4, SECTION_COUNT = 6, OPTIONAL_SIZE = 20, OPTIONAL_HEADER = 24,
    IMPORTS_32 = OPTIONAL_HEADER + 104, IMPORTS_64 = OPTIONAL_HEADER + 120, MAGIC_64 = 0x20B,
    SECTION_ADDRESS = 12, SECTION_STORED = 16, SECTION_OFFSET = 20, IMPORT_NAME = 12,
    SECTION_SIZE = 40, IMPORT_SIZE = 20, MOST_IMPORTS = 4096,
};
// clang-format on

bool is_pe(Binary file) {
    return file.size >= 64 && memcmp(file.bytes, "MZ", 2) == 0 &&
           number_at(file, number_at(file, SIGNATURE, 4), 4) == ('P' | 'E' << 8);
}

// 0 if the file has no such address.
static uint64_t offset_of(Binary file, uint64_t header, uint64_t address) {
    uint64_t at = header + OPTIONAL_HEADER + number_at(file, header + OPTIONAL_SIZE, 2);
    for (uint64_t count = number_at(file, header + SECTION_COUNT, 2); count--; at += SECTION_SIZE) {
        uint64_t within = address - number_at(file, at + SECTION_ADDRESS, 4);
        uint64_t offset = number_at(file, at + SECTION_OFFSET, 4) + within;
        if (within < number_at(file, at + SECTION_STORED, 4))
            return offset < file.size ? offset : 0;
    }
    return 0;
}

bool read_pe_needs(Binary file, Needs *needs, BoughError *error) {
    uint64_t header = number_at(file, SIGNATURE, 4);
    *needs = (Needs){.machine = (unsigned)number_at(file, header + MACHINE, 2)};
    bool is_64 = number_at(file, header + OPTIONAL_HEADER, 2) == MAGIC_64;
    uint64_t table = number_at(file, header + (is_64 ? IMPORTS_64 : IMPORTS_32), 4);
    if (!table) return true;
    uint64_t at = offset_of(file, header, table);
    for (; at && at + IMPORT_SIZE <= file.size; at += IMPORT_SIZE) {
        uint64_t address = number_at(file, at + IMPORT_NAME, 4);
        if (!address) return true;
        uint64_t name = offset_of(file, header, address);
        if (!name || needs->libraries.count == MOST_IMPORTS) break;
        if (!BOUGH_PUSH(needs->libraries, (const char *)file.bytes + name))
            return bough_fail_memory(error);
    }
    return bough_fail(error, BOUGH_ERROR_INVALID, "this program or DLL is damaged or cut short");
}
