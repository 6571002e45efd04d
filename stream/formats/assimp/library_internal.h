// The Assimp that is installed, which may not be the one that Bough was built on.
#pragma once

#include <assimp/cimport.h>
#include <stddef.h>

typedef struct BoughAssimpLibrary {
    __typeof__(aiImportFileEx) *import;
    __typeof__(aiReleaseImport) *release;
    __typeof__(aiGetErrorString) *last_error;
    __typeof__(aiAttachLogStream) *attach_log; // may be NULL
    size_t rotation_key_size;                  // of its aiQuatKey
} BoughAssimpLibrary;

// Only once bough_assimp_open has succeeded.
const BoughAssimpLibrary *bough_assimp_library(void);
