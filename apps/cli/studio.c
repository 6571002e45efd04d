#include "studio.h"

#include "pages.h"

#include <math.h>
#include <string.h>

bool open_studio(Studio *studio, BoughError *error) {
    uint32_t width = studio->view.viewport.width, height = studio->view.viewport.height;
    studio->pixels = bough_allocate((size_t)width * height, 4);
    if (!studio->pixels) return bough_fail_memory(error);
    studio->offscreen = bough_offscreen_new(width, height, error);
    if (studio->offscreen) studio->renderer = bough_renderer_new(&chosen_renderer_options, error);
    return studio->renderer != NULL;
}

void close_studio(Studio *studio) {
    bough_renderer_free(studio->renderer);
    bough_offscreen_free(studio->offscreen);
    bough_free(studio->pixels);
}

// Round the part that the camera's shape takes.
static void fill_bars(const Studio *studio, BoughViewport part) {
    BoughViewport whole = studio->view.viewport;
    BoughVec3 color = studio->view.background;
    const uint8_t rgba[] = {(uint8_t)roundf(color.x * 255), (uint8_t)roundf(color.y * 255),
                            (uint8_t)roundf(color.z * 255), 255};
    uint32_t left = (uint32_t)part.x, top = whole.height - part.height - (uint32_t)part.y;
    for (size_t y = 0; y < whole.height; y++)
        for (size_t x = 0; x < whole.width; x++)
            if (x < left || x >= left + part.width || y < top || y >= top + part.height)
                memcpy(studio->pixels + 4 * (y * whole.width + x), rgba, sizeof rgba);
}

bool draw_picture(Studio *studio, BoughScene *scene, BoughPager *pager, double time,
                  BoughError *error) {
    BoughView view = studio->view;
    view.viewport = bough_view_letterbox(&view);
    if (!await_pages(pager, scene, &view, time, error) ||
        !bough_render(studio->renderer, scene->root, &view, error) ||
        !bough_renderer_read(studio->renderer, studio->view.viewport, studio->pixels, error))
        return false;
    fill_bars(studio, view.viewport);
    return true;
}
