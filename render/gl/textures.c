// Textures on the GPU, and the samplers that states ask for.
#include "../../object/log.h"
#include "../../scene/states/image_internal.h"
#include "../../scene/states/shared_image_internal.h"
#include "renderer_internal.h"

void bough_gl_bind_texture(BoughRenderer *renderer, GLuint unit, GLenum target, GLuint name) {
    if (renderer->bound_textures[unit] == name) return;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(target, name);
    renderer->bound_textures[unit] = name;
    renderer->counters.texture_changes++;
}

static void bind_to_edit(BoughRenderer *renderer, GLuint unit, GLenum target,
                         BoughGpuImage *image) {
    if (!image->name) glGenTextures(1, &image->name);
    bough_gl_bind_texture(renderer, unit, target, image->name);
    glActiveTexture(GL_TEXTURE0 + unit);
}

// The image as one face or as six, which may be a strip of them.
static bool usable_image(const BoughRenderer *renderer, BoughTexture *texture, bool cube,
                         BoughImage *image, BoughError *error) {
    if (!bough_texture_image(texture, image, error)) return false;
    if (cube && image->faces == 1 && image->height == 6 * image->width)
        *image = (BoughImage){image->width, image->width, 1, 6, image->pixels};
    if (!cube) image->faces = 1;
    uint32_t largest = (uint32_t)(cube ? renderer->largest_cube : renderer->largest_texture);
    if (cube && image->faces != 6)
        bough_fail(error, BOUGH_ERROR_INVALID,
                   "it is %u by %u, but a cube map has six faces, or is six times as high as wide",
                   image->width, image->height);
    else if (image->width > largest || image->height > largest)
        bough_fail(error, BOUGH_ERROR_LIMIT, "it is %u by %u, and this driver takes %u a side",
                   image->width, image->height, largest);
    else
        return true;
    return bough_error_in_object(error, texture);
}

// Only the first level, in scratch memory. Filtering then does not bring out the colours of clear
// pixels.
static bool premultiply(BoughRenderer *renderer, BoughImage *image, BoughError *error) {
    size_t size = (size_t)4 * image->width * image->height;
    uint8_t *pixels = bough_gl_scratch(renderer, size);
    if (!pixels) return bough_fail_memory(error);
    for (size_t i = 0; i < size; i++) {
        unsigned alpha = i % 4 == 3 ? 255 : image->pixels[i | 3];
        pixels[i] = (uint8_t)((image->pixels[i] * alpha + 127) / 255);
    }
    *image = (BoughImage){image->width, image->height, 1, 1, pixels};
    return true;
}

// A texture with a path and no bytes was reported when its file was loaded.
static void upload(BoughRenderer *renderer, GLuint unit, BoughTexture *texture, BoughGpuImage *gpu,
                   GLenum target) {
    BoughImage image;
    BoughError error;
    gpu->current = true;
    gpu->bytes = 0;
    if (!texture->pixels && !texture->encoded) return;
    if (!usable_image(renderer, texture, target == GL_TEXTURE_CUBE_MAP, &image, &error) ||
        (renderer->premultiplies && !premultiply(renderer, &image, &error))) {
        gpu->current = error.kind != BOUGH_ERROR_MEMORY; // which is no fault of the texture's
        if (gpu->current)
            bough_log(BOUGH_LOG_WARNING, "%s", error.message);
        else
            bough_gl_note_no_memory(renderer);
        return;
    }
    bind_to_edit(renderer, unit, target, gpu);
    for (GLuint face = 0; face < image.faces; face++)
        for (GLuint level = 0; level < image.levels; level++)
            glTexImage2D(image.faces == 6 ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + face : target,
                         (GLint)level, GL_RGBA8, (GLsizei)bough_level_side(image.width, level),
                         (GLsizei)bough_level_side(image.height, level), 0, GL_RGBA,
                         GL_UNSIGNED_BYTE, image.pixels + bough_image_offset(&image, face, level));
    gpu->current = bough_gl_check_upload(renderer);
    if (!gpu->current) return;
    gpu->mipmapped = image.levels > 1;
    glTexParameteri(target, GL_TEXTURE_MAX_LEVEL, gpu->mipmapped ? (GLint)image.levels - 1 : 1000);
    gpu->bytes = bough_image_offset(&image, image.faces, 0);
    renderer->counters.uploaded_bytes += gpu->bytes;
}

static void bind_sampler(BoughRenderer *renderer, GLuint unit, const BoughTextureState *state) {
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    static const GLint filters[][2] = {{GL_LINEAR_MIPMAP_LINEAR, GL_NEAREST_MIPMAP_LINEAR},
                                       {GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
                                       {GL_LINEAR, GL_NEAREST}};
    GLuint *sampler =
        &renderer->samplers[(((state->wrap_u * 3 + state->wrap_v) * 2 + state->filter) * 2 +
                             state->min_filter) *
                                3 +
                            state->mipmap];
    if (!*sampler) {
        glGenSamplers(1, sampler);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_S, wraps[state->wrap_u]);
        glSamplerParameteri(*sampler, GL_TEXTURE_WRAP_T, wraps[state->wrap_v]);
        glSamplerParameteri(*sampler, GL_TEXTURE_MAG_FILTER,
                            filters[BOUGH_MIPMAP_NONE][state->filter]);
        glSamplerParameteri(*sampler, GL_TEXTURE_MIN_FILTER,
                            filters[state->mipmap][state->min_filter]);
    }
    if (renderer->bound_samplers[unit] != *sampler)
        glBindSampler(unit, renderer->bound_samplers[unit] = *sampler);
}

static size_t bytes_of(const BoughGpuTexture *gpu) {
    return gpu->images[0].bytes + gpu->images[1].bytes;
}

static void recount(BoughRenderer *renderer, size_t bytes_before, size_t bytes) {
    renderer->texture_count += (size_t)(bytes != 0) - (bytes_before != 0);
    renderer->texture_bytes += bytes - bytes_before;
}

static const void *key_of(uint64_t serial) {
    return bough_chain_key((uintptr_t)serial << 1);
}

void bough_gl_release_texture(BoughRenderer *renderer, BoughGpuTexture *texture) {
    if (!texture || --texture->references) return;
    if (texture->serial) bough_map_remove(&renderer->shared_textures, key_of(texture->serial));
    recount(renderer, bytes_of(texture), 0);
    const GLuint names[] = {texture->images[0].name, texture->images[1].name};
    for (size_t unit = 0; unit < BOUGH_UNITS; unit++) // OpenGL may hand a name out again
        if (renderer->bound_textures[unit] == names[0] ||
            renderer->bound_textures[unit] == names[1])
            renderer->bound_textures[unit] = 0;
    glDeleteTextures(2, names);
    bough_free(texture);
}

// With a reference for the caller. NULL if memory runs out.
static BoughGpuTexture *find_or_add(BoughRenderer *renderer, uint64_t serial) {
    const BoughMapEntry *known =
        serial ? bough_map_find(&renderer->shared_textures, key_of(serial)) : NULL;
    BoughGpuTexture *gpu = known ? known->pointer : bough_allocate(1, sizeof *gpu);
    BoughMapEntry *entry =
        gpu && serial ? bough_map_entry(&renderer->shared_textures, key_of(serial)) : NULL;
    if (!gpu || (serial && !entry)) {
        if (!known) bough_free(gpu);
        return NULL;
    }
    if (entry) entry->pointer = gpu;
    gpu->serial = serial;
    gpu->references++;
    return gpu;
}

static BoughGpuTexture *gpu_texture_of(BoughRenderer *renderer, BoughTexture *texture) {
    BoughResource *resource = bough_gl_resource(renderer, texture, BOUGH_GPU_TEXTURE);
    if (!resource || resource->version == texture->version + 1)
        return resource ? resource->texture : NULL;
    bool is_file =
        texture->encoded && !texture->pixels && !bough_is(texture, BOUGH_TYPE(BoughRenderTexture));
    uint64_t serial = is_file ? bough_texture_serial(texture) : 0;
    BoughGpuTexture *gpu = resource->texture;
    if (gpu && !gpu->serial && !is_file) {
        gpu->images[0].current = gpu->images[1].current = false;
    } else if ((serial || !is_file) && (gpu = find_or_add(renderer, serial))) {
        bough_gl_release_texture(renderer, resource->texture);
    } else {
        bough_gl_note_no_memory(renderer);
        return NULL;
    }
    resource->version = texture->version + 1;
    return resource->texture = gpu;
}

bool bough_gl_use_texture(BoughRenderer *renderer, GLuint unit, BoughTexture *texture,
                          const BoughTextureState *state, bool nearest) {
    BoughGpuTexture *gpu = gpu_texture_of(renderer, texture);
    if (!gpu) return false;
    bool cube = unit == BOUGH_TEXTURE_CUBE;
    GLenum target = cube ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    BoughGpuImage *image = &gpu->images[cube];
    size_t bytes_before = bytes_of(gpu);
    if (!image->current) upload(renderer, unit, texture, image, target);

    BoughTextureState sampling = state ? *state : (BoughTextureState){.mipmap = BOUGH_MIPMAP_NONE};
    if (cube) sampling.wrap_u = sampling.wrap_v = BOUGH_WRAP_CLAMP;
    if (nearest) {
        sampling.filter = sampling.min_filter = BOUGH_FILTER_NEAREST;
        sampling.mipmap = BOUGH_MIPMAP_NONE;
    }
    if (image->bytes && sampling.mipmap != BOUGH_MIPMAP_NONE && !image->mipmapped) {
        bind_to_edit(renderer, unit, target, image);
        glGenerateMipmap(target);
        image->mipmapped = bough_gl_check_upload(renderer);
        if (image->mipmapped)
            image->bytes += image->bytes / 3;
        else
            sampling.mipmap = BOUGH_MIPMAP_NONE;
    }
    recount(renderer, bytes_before, bytes_of(gpu));
    if (!image->bytes) return false;
    bough_gl_bind_texture(renderer, unit, target, image->name);
    bind_sampler(renderer, unit, &sampling);
    return true;
}

// A copy, because the texture may be in its own picture, and because its top row comes first.
bool bough_gl_fill_texture(BoughRenderer *renderer, BoughTexture *texture,
                           const BoughTarget *picture) {
    BoughGpuTexture *gpu = gpu_texture_of(renderer, texture);
    if (!gpu) return false;
    BoughGpuImage *image = &gpu->images[0];
    size_t bytes_before = bytes_of(gpu);
    GLint width = (GLint)picture->width, height = (GLint)picture->height;
    bind_to_edit(renderer, 0, GL_TEXTURE_2D, image);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 1000);
    *image = (BoughGpuImage){.name = image->name,
                             .current = true,
                             .bytes = (size_t)4 * picture->width * picture->height};
    recount(renderer, bytes_before, bytes_of(gpu));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, renderer->copy_framebuffer);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, image->name,
                           0);
    glBlitFramebuffer(0, 0, width, height, 0, height, width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, 0, 0);
    return true;
}
