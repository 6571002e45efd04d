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

// A picture and its caption, which is drawn in the same studio.
static size_t cell_height(const ContactSheet *sheet) {
    size_t height = sheet->studio->view.viewport.height;
    return height + smaller(CAPTION_HEIGHT, height);
}

bool open_sheet(ContactSheet *sheet, BoughError *error) {
    BoughViewport tile = sheet->studio->view.viewport;
    sheet->columns = smaller(sheet->columns, sheet->total);
    sheet->rows = smaller(sheet->rows, rows_for(sheet, sheet->total));
    size_t width = sheet->columns * tile.width, height = sheet->rows * cell_height(sheet);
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

// Copies the top of the studio's pixels into a cell, from its line `top` down.
static void paste(ContactSheet *sheet, size_t place, size_t top, size_t lines) {
    size_t line = (size_t)4 * sheet->studio->view.viewport.width;
    top += place / sheet->columns * cell_height(sheet);
    for (size_t y = 0; y < lines; y++)
        memcpy(sheet->pixels + ((top + y) * sheet->columns + place % sheet->columns) * line,
               sheet->studio->pixels + y * line, line);
}

// Replaces the studio's pixels with text, in the middle of their top `lines`.
static bool draw_text(ContactSheet *sheet, const char *text, BoughVec4 color, size_t lines,
                      BoughError *error) {
    BoughViewport tile = sheet->studio->view.viewport;
    BoughCanvas *canvas = sheet->canvas;
    bough_canvas_begin(canvas, (BoughWindowSize){(int)tile.width, (int)tile.height, 1});
    bough_canvas_fill(canvas, bough_canvas_area(canvas), 0, (BoughVec4){0, 0, 0, 1});
    BoughTextStyle style = {
        .size = 11, .color = color, .anchor = {0.5F, 0.5F}, .max_width = (float)tile.width - 4};
    bough_canvas_text(canvas, (BoughVec2){(float)tile.width / 2, (float)lines / 2}, text, &style);
    return bough_canvas_end(canvas, error) &&
           bough_renderer_read(sheet->studio->renderer, tile, sheet->studio->pixels, error);
}

static bool fill_cell(ContactSheet *sheet, size_t place, const char *file, const char *remark,
                      BoughError *error) {
    size_t height = sheet->studio->view.viewport.height, caption = cell_height(sheet) - height;
    if (remark && sheet->canvas &&
        !draw_text(sheet, remark, (BoughVec4){1, 0.6F, 0.4F, 1}, height, error))
        return false;
    if (!remark || sheet->canvas) paste(sheet, place, 0, height);
    if (!sheet->canvas) return true;
    if (!draw_text(sheet, shown(bough_path_name(file)), (BoughVec4){1, 1, 1, 1}, caption, error))
        return false;
    paste(sheet, place, height, caption);
    return true;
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

    for (size_t i = 0; !place && i < room * tile.width * cell_height(sheet) * 4; i++)
        sheet->pixels[i] = i % 4 == 3 ? 255 : 0;
    if (!fill_cell(sheet, place, file, remark, error)) return false;
    printf("%s row %zu column %zu: %s\n", shown(path), row + 1, column + 1, shown(file));
    if (++sheet->count < sheet->total && place + 1 < room) return true;
    return bough_save_png(path, sheet->pixels, (uint32_t)sheet->columns * tile.width,
                          (uint32_t)((row + 1) * cell_height(sheet)), error);
}
