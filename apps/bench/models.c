// Reading a folder of glTF files, beside Assimp with no post-processing.
#include "bench.h"

#include <dlfcn.h>
#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

const char *models_folder = "/usr/share/assimp/models/glTF2";

static const void *(*assimp_import)(const char *path, unsigned steps);
static void (*assimp_release)(const void *scene);
static char *paths[4096];
static size_t path_count;

static bool read_with_bough(const char *path) {
    void *scene = bough_load(path, NULL, NULL);
    bough_release(scene);
    return scene != NULL;
}

static bool read_with_assimp(const char *path) {
    const void *scene = assimp_import(path, 0);
    if (scene) assimp_release(scene);
    return scene != NULL;
}

// In a process of its own, because some valid files crash Assimp.
static bool assimp_can_read(const char *path) {
    int status = 1;
    pid_t child = fork();
    if (child == 0) _exit(!read_with_assimp(path));
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

static int keep_if_both_read(const char *path, const struct stat *status, int kind) {
    (void)status;
    const char *dot = strrchr(path, '.');
    if (kind == FTW_F && dot && (!strcmp(dot, ".gltf") || !strcmp(dot, ".glb")) &&
        path_count < BOUGH_COUNT_OF(paths) && read_with_bough(path) && assimp_can_read(path))
        paths[path_count++] = strdup(path);
    return 0;
}

static void read_all(void *context, int frame) {
    (void)frame;
    bool by_assimp = *(bool *)context;
    for (size_t i = 0; i < path_count; i++)
        require((by_assimp ? read_with_assimp : read_with_bough)(paths[i]));
}

void bench_gltf(int nodes) {
    (void)nodes;
    void *assimp = dlopen("libassimp.so.5", RTLD_NOW);
    if (!assimp) fail("gltf needs Assimp: %s", dlerror());
    *(void **)&assimp_import = dlsym(assimp, "aiImportFile");
    *(void **)&assimp_release = dlsym(assimp, "aiReleaseImport");
    ftw(models_folder, keep_if_both_read, 16);
    if (!path_count) fail("there is no glTF file in %s; give --models DIR", models_folder);
    report("gltf", 0, measure((Steps){read_all, .context = &(bool){false}}), "ms",
           (double)path_count);
    report("gltf_by_assimp", 0, measure((Steps){read_all, .context = &(bool){true}}), "ms",
           (double)path_count);
}
