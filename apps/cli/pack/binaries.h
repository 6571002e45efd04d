// The libraries that a program's file asks for, in Linux's ELF and Windows' PE.
#pragma once

#include "bundle.h"

typedef struct Binary {
    const uint8_t *bytes; // a NUL follows them
    size_t size;
} Binary;

// Its text points into the file. Free `libraries.items`.
typedef struct Needs {
    Names libraries;
    const char *run_path; // folders to search, with colons between; may be NULL
    unsigned machine;
    unsigned glibc; // the highest N of the versions GLIBC_2.N that it names
} Needs;

// A little-endian number of `size` bytes; 0 past the end.
static inline uint64_t number_at(Binary file, uint64_t offset, size_t size) {
    uint64_t number = 0;
    if (offset <= file.size && size <= file.size - offset)
        while (size--) number = number << 8 | file.bytes[offset + size];
    return number;
}

bool is_elf(Binary file);
bool is_pe(Binary file);
// The errors of these three name no file.
bool read_elf_needs(Binary file, Needs *needs, BoughError *error);
bool read_pe_needs(Binary file, Needs *needs, BoughError *error);
// Replaces `program` with a copy that has this run path, and itself asks for all of `libraries`.
// The loader then finds each by that path, and the drivers' own searches stay as they were.
bool relink_elf(Bundle *bundle, Binary *program, const char *run_path, const Names *libraries,
                BoughError *error);
