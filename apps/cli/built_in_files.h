// Files of the source tree that are compiled into the program, by apps/packaging/embed.py.
#pragma once

#include <stddef.h>

typedef struct BuiltInFile {
    const char *name;
    const void *bytes; // a NUL follows them
    size_t size;
} BuiltInFile;

// Each ends with a zeroed one.
extern const BuiltInFile template_files[]; // those of template/, by their paths there
extern const BuiltInFile licence_files[];  // Bough's LICENSE
