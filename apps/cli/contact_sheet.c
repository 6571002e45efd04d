#include "contact_sheet.h"

#include "../../object/platform/path_internal.h"

#include <stdio.h>

enum {
    LONGEST_SIDE = 16384,
    CAPTION_HEIGHT = 16,
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static size_t rows_for(const ContactSheet *sheet, size_t pictures) {
    return (pictures + sheet->columns - 1) / sheet->columns;
}

bool open_sheet(ContactSheet *sheet, BoughError *error) {
    BoughViewport tile = sheet->studio->view.viewport;
    sheet->columns = smaller(sheet->columns, sheet->total);
    sheet->rows = smaller(sheet->rows, rows_for(sheet, sheet->total));
    size_t width = sheet->columns * tile.width, height = sheet->rows * tile.height;
    if (width > LONGEST_SIDE || height > LONGEST_SIDE)
        return bough_fail(error, BOUGH_ERROR_LIMIT,
                          "a sheet of %zux%zu is over %d a side; give a smaller --size or --grid",
                          width, height, LONGEST_SIDE);
    sheet->pixels = bough_allocate(width * height, 4);
    if (!sheet->pixels) return bough_fail_memory(error);
    sheet->canvas = bough_canvas_new(NULL, error);
    if (!sheet->canvas) report_warning("the pictures have no captions: %s", error->cause);
    return true;
}

void close_sheet(ContactSheet *sheet) {
    bough_canvas_free(sheet->canvas);
    bough_free(sheet->pixels);
}

static bool write_caption(ContactSheet *sheet, const char *file, const char *remark,
                          BoughError *error) {
    Studio *studio = sheet->studio;
    BoughViewport tile = studio->view.viewport;
    float width = (float)tile.width, height = (float)tile.height;
    BoughCanvas *canvas = sheet->canvas;
    const BoughVec4 dark = {0.06F, 0.06F, 0.08F, 1};
    bough_canvas_begin(canvas, (BoughWindowSize){(int)tile.width, (int)tile.height, 1});
    if (remark) {
        bough_canvas_fill(canvas, bough_canvas_area(canvas), 0, dark);
        bough_canvas_text(canvas, (BoughVec2){width / 2, height / 2}, remark,
                          &(BoughTextStyle){.color = {1, 0.6F, 0.4F, 1},
                                            .anchor = {0.5F, 0.5F},
                                            .max_width = width});
    }
    bough_canvas_outline(canvas, bough_canvas_area(canvas), 0, 1, dark);
    bough_canvas_fill(canvas, (BoughRect){0, height - CAPTION_HEIGHT, width, CAPTION_HEIGHT}, 0,
                      dark);
    bough_canvas_text(
        canvas, (BoughVec2){width / 2, height - CAPTION_HEIGHT / 2.0F},
        shown(bough_path_name(file)),
        &(BoughTextStyle){.size = 11, .anchor = {0.5F, 0.5F}, .max_width = width - 4});
    return bough_canvas_end(canvas, error) &&
           bough_renderer_read(studio->renderer, tile, studio->pixels, error);
}

static void paste(ContactSheet *sheet, size_t row, size_t column) {
    BoughViewport tile = sheet->studio->view.viewport;
    size_t line = (size_t)4 * tile.width;
    for (size_t y = 0; y < tile.height; y++)
        memcpy(sheet->pixels + ((row * tile.height + y) * sheet->columns + column) * line,
               sheet->studio->pixels + y * line, line);
}

bool add_to_sheet(ContactSheet *sheet, const char *file, const char *remark, BoughError *error) {
    BoughViewport tile = sheet->studio->view.viewport;
    size_t room = sheet->columns * sheet->rows, place = sheet->count % room;
    size_t row = place / sheet->columns, column = place % sheet->columns;
    char numbered[2 * BOUGH_PATH_SIZE];
    const char *suffix = sheet->path + strlen(sheet->path) - 4;
    snprintf(numbered, sizeof numbered, "%.*s-%04zu%s", (int)(suffix - sheet->path), sheet->path,
             sheet->count / room, suffix);
    const char *path = sheet->total > room ? numbered : sheet->path;

    if (!place) memset(sheet->pixels, 0, room * tile.width * tile.height * 4);
    if (sheet->canvas && !write_caption(sheet, file, remark, error)) return false;
    if (sheet->canvas || !remark) paste(sheet, row, column);
    printf("%s row %zu column %zu: %s\n", shown(path), row + 1, column + 1, shown(file));
    if (++sheet->count < sheet->total && place + 1 < room) return true;
    return bough_save_png(path, sheet->pixels, (uint32_t)sheet->columns * tile.width,
                          (uint32_t)(row + 1) * tile.height, error);
}
