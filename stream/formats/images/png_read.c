// PNG images. Colour profiles and gamma are ignored, as glTF asks and as old games did.
#include "../../../object/memory.h"
#include "../../../scene/states/image_internal.h"

#include <png.h>
#include <string.h>

enum {
    BEST_DEFLATE_RATIO = 1032
};

typedef struct Input {
    const uint8_t *bytes;
    size_t left;
    BoughError *error;
    bool out_of_memory;
} Input;

static void on_error(png_structp png, png_const_charp message) {
    const Input *input = png_get_error_ptr(png);
    if (input->out_of_memory)
        bough_fail_memory(input->error);
    else
        bough_fail(input->error, BOUGH_ERROR_INVALID, "the PNG image is damaged: %s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp message) {
    (void)png;
    (void)message;
}

static png_voidp on_allocate(png_structp png, png_alloc_size_t size) {
    void *memory = bough_reallocate(NULL, size, 1);
    if (!memory) ((Input *)png_get_mem_ptr(png))->out_of_memory = true;
    return memory;
}

static void on_free(png_structp png, png_voidp memory) {
    (void)png;
    bough_free(memory);
}

static void on_read(png_structp png, png_bytep out, size_t size) {
    Input *input = png_get_io_ptr(png);
    if (size > input->left) png_error(png, "it is cut short");
    memcpy(out, input->bytes, size);
    input->bytes += size;
    input->left -= size;
}

static bool read_pixels(png_structp png, png_infop info, Input *input, BoughImage *image) {
    png_set_read_fn(png, input, on_read);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);
    size_t width = png_get_image_width(png, info), height = png_get_image_height(png, info);
    if (width <= BOUGH_IMAGE_MAX_SIDE && height <= BOUGH_IMAGE_MAX_SIDE &&
        (uint64_t)png_get_rowbytes(png, info) * height / BEST_DEFLATE_RATIO > input->left)
        png_error(png, "it is cut short");
    if (!bough_image_allocate(image, width, height, 1, 1, input->error)) return false;
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 255, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t row = 0; row < height; row++)
            png_read_row(png, image->pixels + 4 * width * row, NULL);
    return true;
}

static bool read_guarded(png_structp png, png_infop info, Input *input, BoughImage *image) {
    if (setjmp(png_jmpbuf(png))) return false;
    return read_pixels(png, info, input, image);
}

static bool decode_png(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error) {
    Input input = {bytes, size, .error = error};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &input, on_error, on_warning,
                                               &input, on_allocate, on_free);
    png_infop info = png ? png_create_info_struct(png) : NULL;
    bool ok = info ? read_guarded(png, info, &input, image) : bough_fail_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

static bool is_png(const uint8_t *bytes, size_t size) {
    return size >= 8 && png_sig_cmp(bytes, 0, 8) == 0;
}

BOUGH_DEFINE_DECODER(png, .recognise = is_png, .decode = decode_png);
