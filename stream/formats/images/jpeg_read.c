#include "../../../scene/states/image_internal.h"

#include <limits.h>
#include <setjmp.h>
#include <stdio.h> // jpeglib.h needs it first

#include <jpeglib.h>

#include <jerror.h>

enum {
    MOST_SCANS = 500 // each takes a pass over the image, however few its bytes
};

typedef struct Decoder {
    struct jpeg_decompress_struct jpeg;
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    BoughError *error;
    bool lacks_end; // libjpeg has supplied the end marker
} Decoder;

static void on_error(j_common_ptr jpeg) {
    Decoder *decoder = (Decoder *)jpeg;
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
        bough_fail_memory(decoder->error);
    else
        bough_fail(decoder->error, BOUGH_ERROR_INVALID, "the JPEG image is damaged: %s", message);
    longjmp(decoder->escape, 1);
}

// libjpeg would make up the rest of an image that ends early. Its other warnings are harmless.
static void on_message(j_common_ptr jpeg, int level) {
    int code = jpeg->err->msg_code;
    if (level < 0 && code == JWRN_JPEG_EOF) ((Decoder *)jpeg)->lacks_end = true;
    if (level < 0 && code == JWRN_HIT_MARKER) on_error(jpeg);
}

// libjpeg notices a scan that is cut short, unless it is arithmetic, but not scans that are
// missing.
static bool has_all_scans(const struct jpeg_decompress_struct *jpeg) {
    for (int i = 0; i < jpeg->num_components; i++) {
        if (!jpeg->comp_info[i].quant_table) return false;
        for (int k = 0; jpeg->progressive_mode && k < DCTSIZE2; k++)
            if (jpeg->coef_bits[i][k] != 0) return false;
    }
    return !jpeg->arith_code;
}

static void on_progress(j_common_ptr jpeg) {
    Decoder *decoder = (Decoder *)jpeg;
    if (decoder->jpeg.input_scan_number <= MOST_SCANS) return;
    bough_fail(decoder->error, BOUGH_ERROR_LIMIT,
               "the JPEG image has more than the limit of %d scans", MOST_SCANS);
    longjmp(decoder->escape, 1);
}

// Adobe's programs store the inks inverted.
static void inks_to_colors(uint8_t *pixel, size_t count, bool inverted) {
    for (int flip = inverted ? 0 : 255; count--; pixel += 4) {
        for (size_t i = 0; i < 3; i++)
            pixel[i] = (uint8_t)(((pixel[i] ^ flip) * (pixel[3] ^ flip) + 127) / 255);
        pixel[3] = 255;
    }
}

static bool read_pixels(Decoder *decoder, const uint8_t *bytes, size_t size, BoughImage *image) {
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, bytes, (unsigned long)(size < ULONG_MAX ? size : ULONG_MAX));
    jpeg_read_header(jpeg, TRUE);
    if (!bough_image_allocate(image, jpeg->image_width, jpeg->image_height, 1, 1, decoder->error))
        return false;
    bool inks = jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK;
    jpeg->out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    while (jpeg->output_scanline < image->height) {
        uint8_t *row = image->pixels + (size_t)4 * image->width * jpeg->output_scanline;
        jpeg_read_scanlines(jpeg, &row, 1);
        if (inks) inks_to_colors(row, image->width, jpeg->saw_Adobe_marker);
    }
    return !decoder->lacks_end || has_all_scans(jpeg) ||
           bough_fail(decoder->error, BOUGH_ERROR_INVALID, "the JPEG image is cut short");
}

static bool read_guarded(Decoder *decoder, const uint8_t *bytes, size_t size, BoughImage *image) {
    if (setjmp(decoder->escape)) return false;
    return read_pixels(decoder, bytes, size, image);
}

static bool decode_jpeg(const uint8_t *bytes, size_t size, BoughImage *image, BoughError *error) {
    Decoder decoder = {.progress.progress_monitor = on_progress, .error = error};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    bool ok = read_guarded(&decoder, bytes, size, image);
    jpeg_destroy_decompress(&decoder.jpeg);
    return ok;
}

static bool is_jpeg(const uint8_t *bytes, size_t size) {
    return size >= 3 && bytes[0] == 0xFF && bytes[1] == 0xD8 && bytes[2] == 0xFF;
}

BOUGH_DEFINE_DECODER(jpeg, .recognise = is_jpeg, .decode = decode_jpeg);
