// Finding textures through the file hook, with nothing on the disk.
#include "builder.h"

#include "tests/support/pack.h"

static void pack(const char *path, Bytes bytes) {
    pack_file(path, bytes.data, bytes.size);
}

// The red of the image that is found for a model with the texture "Armor\Iron.tga".
static int red_found(const BoughLoadOptions *options) {
    Nif *nif = &(Nif){.version = MORROWIND};
    NODE("NiNode", .name = "root", .properties = "1");
    add_texturing(nif, 2, 0, NULL);
    add_texture(nif, "Armor\\Iron.tga");
    pack("Meshes/x/a.nif", finish(nif));
    BoughScene *scene;
    must(scene = bough_load_scene("/pack/Meshes/x/a.nif", options, &error));
    const BoughTextureState *state = state_at(scene, "root", BOUGH_STATE_TEXTURE);
    BoughImage image;
    must(bough_texture_image(state->texture, &image, &error));
    int red = image.pixels[0];
    bough_release(scene);
    cr_assert_eq(pack_open_files(), 0);
    return red;
}

Test(hook, a_texture_is_found_by_listing) {
    pack("Textures/ARMOR/steel.dds", red_dds(1));
    pack("Textures/ARMOR/iron.DDS", red_dds(2));
    cr_assert_eq(red_found(NULL), 2);
}

Test(hook, a_texture_is_found_in_an_archive) {
    Packed files[] = {{"textures\\armor", "iron.dds", red_dds(3), true}};
    pack("data.bsa", oblivion_archive(files, 1, 103, 3));
    cr_assert(bough_is_archive("/pack/data.bsa"));
    BoughLoadOptions options = {.archives = (const char *[]){"/pack/data.bsa", NULL}};
    cr_assert_eq(red_found(&options), 3);
}
