#include "load_scene.h"

BoughScene *bough_load_scene(const char *path, const BoughLoadOptions *options, BoughError *error) {
    void *loaded = bough_load(path, options, error);
    if (!loaded || bough_is(loaded, BOUGH_TYPE(BoughScene))) return loaded;
    bough_fail(error, BOUGH_ERROR_INVALID, "it holds a %s, not a Scene",
               bough_type_name(bough_type_of(loaded)));
    bough_error_in_file(error, path);
    bough_release(loaded);
    if (options && options->form) {
        bough_file_form_free(*options->form);
        *options->form = NULL;
    }
    return NULL;
}
