// A sprite as a quad.
#include "canvas_internal.h"

#include <math.h>

void bough_canvas_sprite(BoughCanvas *canvas, const BoughSprite *sprite) {
    BoughImage image;
    BoughError error;
    if (!sprite->texture) return;
    if (!bough_texture_image(sprite->texture, &image, &error)) {
        if (error.kind == BOUGH_ERROR_MEMORY) canvas->out_of_memory = true;
        return;
    }
    float width = (float)image.width, height = (float)image.height;
    BoughRect source = sprite->source, rect = sprite->rect;
    if (source.width == 0 && source.height == 0) source = (BoughRect){0, 0, width, height};
    if (rect.width == 0) rect.width = fabsf(source.width);
    if (rect.height == 0) rect.height = fabsf(source.height);

    float cosine = cosf(sprite->angle), sine = sinf(sprite->angle), scale = canvas->size.scale;
    BoughQuadVertex corners[4];
    for (size_t i = 0; i < 4; i++) {
        float across = i == 1 || i == 2 ? 1 : 0, down = i >= 2 ? 1 : 0;
        float x = (across - 0.5F) * rect.width, y = (down - 0.5F) * rect.height;
        corners[i] =
            (BoughQuadVertex){.x = (rect.x + rect.width / 2 + x * cosine - y * sine) * scale,
                              .y = (rect.y + rect.height / 2 + x * sine + y * cosine) * scale,
                              .u = (source.x + across * source.width) / width,
                              .v = (source.y + down * source.height) / height};
    }
    canvas->brush = (BoughQuadBrush){.texture = sprite->texture, .pixelated = sprite->pixelated};
    bough_canvas_quad(canvas, corners, (BoughVec4){.x = BOUGH_QUAD_SPRITE},
                      bough_color_or_white(sprite->color));
    canvas->brush = (BoughQuadBrush){0};
}
