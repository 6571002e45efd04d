// Sprites, and their textures on the graphics card.
#include "../../../object/containers/vector_internal.h"
#include "canvas_internal.h"

#include <GL/glew.h>
#include <math.h>

void bough_canvas_sprite(BoughCanvas *canvas, const BoughSprite *sprite) {
    BoughImage image;
    if (!sprite->texture || !bough_texture_image(sprite->texture, &image, NULL)) return;
    float width = (float)image.width, height = (float)image.height;
    BoughRect source = sprite->source, rect = sprite->rect;
    if (source.width == 0 && source.height == 0) source = (BoughRect){0, 0, width, height};
    if (rect.width == 0) rect.width = fabsf(source.width);
    if (rect.height == 0) rect.height = fabsf(source.height);

    float cosine = cosf(sprite->angle), sine = sinf(sprite->angle), scale = canvas->size.scale;
    BoughCanvasVertex corners[4];
    for (size_t i = 0; i < 4; i++) {
        float across = i == 1 || i == 2 ? 1 : 0, down = i >= 2 ? 1 : 0;
        float x = (across - 0.5F) * rect.width, y = (down - 0.5F) * rect.height;
        corners[i] =
            (BoughCanvasVertex){.x = (rect.x + rect.width / 2 + x * cosine - y * sine) * scale,
                                .y = (rect.y + rect.height / 2 + x * sine + y * cosine) * scale,
                                .u = (source.x + across * source.width) / width,
                                .v = (source.y + down * source.height) / height};
    }
    canvas->brush = (BoughCanvasBrush){.texture = sprite->texture, .pixelated = sprite->pixelated};
    bough_canvas_quad(canvas, corners, (BoughVec4){.x = BOUGH_QUAD_SPRITE},
                      bough_color_or_white(sprite->color));
    canvas->brush = (BoughCanvasBrush){0};
}

// Colours are multiplied by alpha, or filtering would bring out those of clear pixels.
static bool upload(BoughTexture *texture) {
    BoughImage image;
    if (!bough_texture_image(texture, &image, NULL)) return true;
    size_t size = (size_t)image.width * image.height * 4;
    uint8_t *pixels = bough_reallocate(NULL, size, 1);
    if (!pixels) return false;
    for (size_t i = 0; i < size; i++) {
        unsigned alpha = i % 4 == 3 ? 255 : image.pixels[i | 3];
        pixels[i] = (uint8_t)((image.pixels[i] * alpha + 127) / 255);
    }
    glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, (GLsizei)image.width, (GLsizei)image.height, 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    bough_free(pixels);
    return true;
}

static BoughUploadedSprite *entry_for(BoughCanvasGl *gl, BoughTexture *texture) {
    for (size_t i = 0; i < gl->sprites.count; i++)
        if (bough_weak_get(gl->sprites.items[i].texture) == texture) return &gl->sprites.items[i];
    BoughUploadedSprite fresh = {bough_weak_new(texture), texture->version - 1, 0};
    if (!fresh.texture || !BOUGH_PUSH(gl->sprites, fresh)) {
        bough_weak_release(fresh.texture);
        return NULL;
    }
    BoughUploadedSprite *entry = &gl->sprites.items[gl->sprites.count - 1];
    glGenTextures(1, &entry->name);
    return entry;
}

bool bough_sprite_bind(BoughCanvasGl *gl, BoughTexture *texture, bool pixelated) {
    BoughUploadedSprite *entry = entry_for(gl, texture);
    if (!entry) return false;
    glBindTexture(GL_TEXTURE_2D, entry->name);
    if (entry->version != texture->version && !upload(texture)) return false;
    entry->version = texture->version;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, pixelated ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    pixelated ? GL_NEAREST : GL_LINEAR_MIPMAP_LINEAR);
    return true;
}

void bough_sprites_sweep(BoughCanvasGl *gl, bool all) {
    for (size_t i = gl->sprites.count; i-- > 0;) {
        BoughUploadedSprite *entry = &gl->sprites.items[i];
        if (!all && bough_weak_get(entry->texture)) continue;
        glDeleteTextures(1, &entry->name);
        bough_weak_release(entry->texture);
        *entry = gl->sprites.items[--gl->sprites.count];
    }
}
