// Other Assimps under the same soname. Each is the installed one behind a library that is made
// here.
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

#define MODEL "/usr/share/assimp/models/BVH/01_01.bvh"

// Lays each rotation's keys out anew, KEY_SIZE bytes apart, and never frees a scene.
static const char wrapper[] =
    "#include <assimp/scene.h>\n"
    "#include <dlfcn.h>\n"
    "#include <stdlib.h>\n"
    "#include <string.h>\n"
    "unsigned aiGetVersionMajor(void) { return VERSION / 100; }\n"
    "unsigned aiGetVersionMinor(void) { return VERSION / 10 % 10; }\n"
    "unsigned aiGetVersionPatch(void) { return VERSION % 10; }\n"
    "unsigned aiGetCompileFlags(void) { return FLAGS; }\n"
    "const char *aiGetErrorString(void) { return \"\"; }\n"
    "void aiReleaseImport(const struct aiScene *scene) {}\n"
    "struct aiScene *scene;\n"
    "struct aiScene *aiImportFileEx(const char *name, unsigned steps, void *io) {\n"
    "    __typeof__(aiImportFileEx) *import = dlsym(dlopen(PATH, RTLD_NOW), __func__);\n"
    "    scene = import(name, steps, io);\n"
    "    for (unsigned i = 0; i < scene->mAnimations[0]->mNumChannels; i++) {\n"
    "        struct aiNodeAnim *channel = scene->mAnimations[0]->mChannels[i];\n"
    "        char *keys = calloc(channel->mNumRotationKeys, KEY_SIZE);\n"
    "        for (unsigned k = 0; k < channel->mNumRotationKeys; k++)\n"
    "            memcpy(keys + k * KEY_SIZE, channel->mRotationKeys + k, 24);\n"
    "        channel->mRotationKeys = (void *)keys;\n"
    "    }\n"
    "    return scene;\n"
    "}\n";

static void need_assimp(void) {
    CommandResult result = run_command("bough convert " MODEL " right.bough");
    if (strstr(result.err, "built without it")) cr_skip_test("built without Assimp");
    cr_assert_eq(result.status, 0, "%s", result.err);
    scratch_text("wrapper.c", wrapper);
}

TestSuite(assimp_versions, .init = need_assimp);

// `make` writes the library $name.
static CommandResult convert_after(const char *make) {
    return run_command("name=libassimp.so.$(pkg-config --modversion assimp | cut -d. -f1) && %s && "
                       "rm -f got.bough && LD_LIBRARY_PATH=$PWD bough convert " MODEL
                       " got.bough && bough diff right.bough got.bough",
                       make);
}

static CommandResult convert_with(int version, int key_size, int flags) {
    char make[256];
    snprintf(make, sizeof make,
             "cc -shared -fPIC wrapper.c -o $name -DVERSION=%d -DKEY_SIZE=%d -DFLAGS=%d "
             "-DPATH=\\\"$(cc -print-file-name=$name)\\\"",
             version, key_size, flags);
    return convert_after(make);
}

// 5.4.3 added an enum after the double and the four floats.
Test(assimp_versions, rotations_are_the_same_whichever_size_their_keys_are) {
    const int cases[][2] = {{541, 24}, {543, 32}, {601, 32}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        CommandResult result = convert_with(cases[i][0], cases[i][1], 0);
        cr_assert_eq(result.status, 0, "%d: %.500s%s", cases[i][0], result.out, result.err);
    }
}

Test(assimp_versions, one_whose_layout_is_unknown_is_refused) {
    assert_contains(convert_with(990, 32, 0).err,
                    "version 9.9.0 is installed, but Bough was built");
    assert_contains(convert_with(501, 24, 0).err, "version 5.0.1 is installed");
    assert_contains(convert_with(525, 24, 0x20).err, "double precision");
}

Test(assimp_versions, one_that_does_not_load_gives_the_system_s_reason) {
    assert_contains(convert_after("cp wrapper.c $name").err, "invalid ELF header");
    assert_contains(convert_after("cc -shared -x c /dev/null -o $name").err, "lacks its functions");
}
