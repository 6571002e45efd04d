// Opening Assimp. It changes its structs without changing its soname, so its version is checked.
#include "library_internal.h"

#include "../../../object/platform/library_internal.h"
#include "../../../object/platform/thread_internal.h"
#include "script_internal.h"

#include <assimp/anim.h>
#include <stdio.h>

#define VERSION(major, minor, patch) (1000000U * (major) + 1000U * (minor) + (patch))

// ASSIMP_CFLAGS_DOUBLE_SUPPORT, which older headers lack.
#define USES_DOUBLES 0x20U

static BoughAssimpLibrary assimp;
static char fault[700]; // empty if there is none

// 0 if it is too old to have the function.
static unsigned ask(BoughLibrary *library, const char *name) {
    unsigned (*function)(void);
    *(void **)&function = bough_library_symbol(library, name);
    return function ? function() : 0;
}

// Among these, all that Bough reads is laid out alike, but for the size of a rotation's key.
static bool is_known(unsigned version) {
    return version >= VERSION(5, 1, 0) && version < VERSION(6, 1, 0);
}

static void check_version(BoughLibrary *library) {
    unsigned major = ask(library, "aiGetVersionMajor"), minor = ask(library, "aiGetVersionMinor");
    unsigned patch = ask(library, "aiGetVersionPatch"), version = VERSION(major, minor, patch);
    bool is_as_built = major == BOUGH_ASSIMP_MAJOR && minor == BOUGH_ASSIMP_MINOR;
    if (ask(library, "aiGetCompileFlags") & USES_DOUBLES)
        snprintf(fault, sizeof fault, "the one installed was built for double precision");
    else if (is_known(version) && is_known(VERSION(BOUGH_ASSIMP_MAJOR, BOUGH_ASSIMP_MINOR, 0)))
        assimp.rotation_key_size = version >= VERSION(5, 4, 3) ? 32 : 24;
    else if (is_as_built)
        assimp.rotation_key_size = sizeof(struct aiQuatKey);
    else
        snprintf(fault, sizeof fault,
                 "version %u.%u.%u is installed, but Bough was built for %d.%d; build it again",
                 major, minor, patch, BOUGH_ASSIMP_MAJOR, BOUGH_ASSIMP_MINOR);
}

static void open_library(void) {
    const char *reason;
    BoughLibrary *library = bough_library_find(BOUGH_ASSIMP_LIBRARY, &reason);
    if (!library) {
        snprintf(fault, sizeof fault, "it is not installed, or does not load: %s", reason);
        return;
    }
    *(void **)&assimp.import = bough_library_symbol(library, "aiImportFileEx");
    *(void **)&assimp.release = bough_library_symbol(library, "aiReleaseImport");
    *(void **)&assimp.last_error = bough_library_symbol(library, "aiGetErrorString");
    *(void **)&assimp.attach_log = bough_library_symbol(library, "aiAttachLogStream");
    if (assimp.import && assimp.release && assimp.last_error)
        check_version(library);
    else
        snprintf(fault, sizeof fault, BOUGH_ASSIMP_LIBRARY " lacks its functions for importing");
}

bool bough_assimp_open(BoughError *error) {
    static BoughOnce once;
    bough_once(&once, open_library);
    return !*fault || bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                                 "this format is read through Assimp, and %s", fault);
}

const BoughAssimpLibrary *bough_assimp_library(void) {
    return &assimp;
}
