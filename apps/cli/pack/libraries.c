// Carrying the shared libraries that a program needs, and those that they need.
#include "../../../object/platform/path_internal.h"
#include "program.h"

#include <stdlib.h>

// The C library, and the graphics and sound drivers with what they are reached through.
static const char *const on_any_linux[] = {
    "ld-linux",      "libc.so",          "libm.so",      "libmvec.so", "libdl.so",
    "libpthread.so", "librt.so",         "libGL.so",     "libEGL.so",  "libGLX.so",
    "libOpenGL.so",  "libGLdispatch.so", "libX11.so",    "libxcb.so",  "libwayland-",
    "libasound.so",  "libpulse",         "libpipewire-", NULL};

// Drivers load these too, and a process has one of each. A newer driver may need a newer one, so
// the player's own comes first.
static const char *const shared_with_drivers[] = {
    "libstdc++.so", "libgcc_s.so", "libatomic.so", "libz.so",     "libzstd.so", "liblz4.so",
    "libbsd.so",    "libmd.so",    "libffi.so",    "libexpat.so", NULL};

static const char *const on_any_windows[] = {
    "api-ms-win-", "advapi32.", "avrt.",     "bcrypt.",   "cfgmgr32.", "comctl32.", "comdlg32.",
    "crypt32.",    "dbghelp.",  "dinput8.",  "dsound.",   "dwmapi.",   "dxgi.",     "gdi32.",
    "glu32.",      "hid.",      "imm32.",    "iphlpapi.", "kernel32.", "msvcrt.",   "ntdll.",
    "ole32.",      "oleaut32.", "opengl32.", "psapi.",    "rpcrt4.",   "secur32.",  "setupapi.",
    "shcore.",     "shell32.",  "shlwapi.",  "ucrtbase.", "user32.",   "userenv.",  "uxtheme.",
    "version.",    "winhttp.",  "wininet.",  "winmm.",    "ws2_32.",   "wsock32.",  "xinput1_4.",
    NULL};

enum {
    ELF_AARCH64 = 183
};

typedef struct Library {
    const char *name, *path;
    Needs needs;
} Library;

typedef struct Search {
    Bundle *bundle;
    const Program *program;
    bool is_linux;
    BOUGH_VECTOR(Library) found; // the program comes first
} Search;

static bool is_among(const char *name, const char *const *starts) {
    while (*starts && bough_ncasecmp(name, *starts, strlen(*starts)) != 0) starts++;
    return *starts;
}

static bool add_library(Search *search, const char *name, const char *path, Binary file,
                        BoughError *error) {
    Library library = {name, path, .needs = {.machine = 0}};
    bool ok = (search->is_linux ? read_elf_needs : read_pe_needs)(file, &library.needs, error) &&
              (BOUGH_PUSH(search->found, library) || bough_fail_memory(error));
    if (!ok) bough_free(library.needs.libraries.items);
    return ok || bough_error_in_file(error, path);
}

// As a loader does, it passes over a file for another processor.
static bool try_folder(Search *search, const char *folder, const char *name) {
    const char *path = path_in(search->bundle, folder, name);
    Binary file = {0};
    file.bytes = read_kept(search->bundle, path, &file.size, NULL);
    if (!file.bytes || !(search->is_linux ? is_elf : is_pe)(file) ||
        !add_library(search, name, path, file, NULL))
        return false;
    const Library *added = &search->found.items[search->found.count - 1];
    if (added->needs.machine == search->found.items[0].needs.machine) return true;
    bough_free(added->needs.libraries.items);
    search->found.count--;
    return false;
}

// `folders` has colons between them, and may be NULL. $ORIGIN is the folder of `owner`.
static bool try_folders(Search *search, const char *folders, const char *owner, const char *name) {
    Bundle *bundle = search->bundle;
    for (size_t length; folders && *folders; folders += length + (folders[length] == ':')) {
        length = strcspn(folders, ":");
        size_t word = !strncmp(folders, "$ORIGIN", 7)     ? 7
                      : !strncmp(folders, "${ORIGIN}", 9) ? 9
                                                          : 0;
        const char *start = word ? formatted(bundle, "%s.", folder_of(bundle, owner)) : "";
        if (try_folder(search,
                       formatted(bundle, "%s%.*s", start, (int)(length - word), folders + word),
                       name))
            return true;
    }
    return false;
}

// Where Debian, Fedora and Arch keep theirs.
static const char *system_folders(const Search *search) {
    return search->found.items[0].needs.machine == ELF_AARCH64
               ? "/usr/lib/aarch64-linux-gnu:/lib/aarch64-linux-gnu:/usr/lib64:/usr/lib"
               : "/usr/lib/x86_64-linux-gnu:/lib/x86_64-linux-gnu:/usr/lib64:/usr/lib";
}

static bool seek(Search *search, Library user, const char *name) {
    Bundle *bundle = search->bundle;
    const Program *program = search->program;
    for (const char *const *folder = program->folders; *folder; folder++)
        if (try_folder(search, *folder, name)) return true;
    if (!search->is_linux)
        return try_folder(search, folder_of(bundle, program->path), name) ||
               try_folder(search, path_in(bundle, program->kit, "bin"), name);
    return try_folders(search, getenv("LD_LIBRARY_PATH"), program->path, name) ||
           try_folders(search, user.needs.run_path, user.path, name) ||
           try_folders(search, search->found.items[0].needs.run_path, program->path, name) ||
           try_folders(search, "/usr/local/lib:/usr/local/lib64", "", name) ||
           try_folders(search, system_folders(search), "", name);
}

static bool is_settled(const Search *search, const char *name) {
    for (size_t i = 1; i < search->found.count; i++)
        if ((search->is_linux ? strcmp : bough_casecmp)(search->found.items[i].name, name) == 0)
            return true;
    return is_among(name, search->is_linux ? on_any_linux : on_any_windows);
}

static bool find_all(Search *search, BoughError *error) {
    const Program *program = search->program;
    if (!add_library(search, "", program->path, program->file, error)) return false;
    for (size_t i = 0; i < search->found.count; i++) {
        Library user = search->found.items[i];
        for (size_t j = 0; j < user.needs.libraries.count; j++) {
            const char *name = user.needs.libraries.items[j];
            if (strpbrk(name, "/\\:"))
                bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                           "it needs '%.300s' by its path; link it with -L and -l", name);
            else if (is_settled(search, name) || seek(search, user, name))
                continue;
            else
                bough_fail(error, BOUGH_ERROR_IO,
                           "it needs '%.300s', which was not found; name its folder with "
                           "--libraries%s",
                           name, search->is_linux ? "" : ", or install the kit for Windows");
            return bough_error_in_file(error, user.path);
        }
    }
    return true;
}

static void end_search(Search *search) {
    for (size_t i = 0; i < search->found.count; i++)
        bough_free(search->found.items[i].needs.libraries.items);
    bough_free(search->found.items);
}

static void carry(Bundle *bundle, const Program *program, const char *folder,
                  const Library *library) {
    const char *place = formatted(bundle, "%s%s%s", program->home, folder, library->name);
    add_piece(bundle, (Piece){.place = place, .origin = library->path});
}

static void add_program(Bundle *bundle, const Program *program) {
    add_piece(bundle, (Piece){path_in(bundle, program->home, bough_path_name(program->path)), NULL,
                              program->file.bytes, program->file.size, true});
}

static bool is_needed_by(const Library *user, const char *name) {
    for (size_t i = 0; i < user->needs.libraries.count; i++)
        if (strcmp(user->needs.libraries.items[i], name) == 0) return true;
    return false;
}

bool add_linux_libraries(Bundle *bundle, Program *program, BoughError *error) {
    Search search = {bundle, program, .is_linux = true};
    Names further = {0};
    unsigned glibc = 0;
    bool ok = find_all(&search, error) && add_fonts(bundle, program, error);
    for (size_t i = 0; ok && i < search.found.count; i++) {
        const Library *library = &search.found.items[i];
        if (library->needs.glibc > glibc) glibc = library->needs.glibc;
        if (!i) continue;
        carry(bundle, program, is_among(library->name, shared_with_drivers) ? "lib/spare/" : "lib/",
              library);
        ok = ((is_needed_by(search.found.items, library->name) ||
               BOUGH_PUSH(further, library->name)) &&
              (!strncmp(library->name, "libbough", 8) ||
               BOUGH_PUSH(program->borrowed, library->path))) ||
             bough_fail_memory(error);
    }
    if (ok && search.found.count > 1) {
        const char *run_path =
            formatted(bundle, "$ORIGIN/lib:%s:$ORIGIN/lib/spare", system_folders(&search));
        ok = relink_elf(bundle, &program->file, run_path, &further, error) ||
             bough_error_in_file(error, program->path);
    }
    if (glibc) program->remark = formatted(bundle, "it needs glibc 2.%u or later", glibc);
    add_program(bundle, program);
    bough_free(further.items);
    end_search(&search);
    return ok;
}

bool add_windows_libraries(Bundle *bundle, Program *program, BoughError *error) {
    Search search = {bundle, program, .is_linux = false};
    bool ok = find_all(&search, error) && add_fonts(bundle, program, error);
    for (size_t i = 1; ok && i < search.found.count; i++) {
        const Library *library = &search.found.items[i];
        carry(bundle, program, "", library);
        const char *in_kit = formatted(bundle, "%s/bin/%s", program->kit, library->name);
        ok = bough_can_read_file(in_kit) || BOUGH_PUSH(program->borrowed, library->path) ||
             bough_fail_memory(error);
    }
    add_program(bundle, program);
    end_search(&search);
    return ok;
}
