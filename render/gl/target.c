// Framebuffers of our own.
#include "renderer_internal.h"

static const GLenum attachments[] = {GL_COLOR_ATTACHMENT0, GL_DEPTH_STENCIL_ATTACHMENT};
static const GLenum formats[] = {GL_RGBA8, GL_DEPTH24_STENCIL8};

void bough_target_free(BoughTarget *target) {
    if (!target->framebuffer) return;
    glDeleteFramebuffers(2, (GLuint[]){target->framebuffer, target->multisampled});
    glDeleteTextures(2, (GLuint[]){target->color, target->depth});
    glDeleteRenderbuffers(2, target->sample_buffers);
    *target = (BoughTarget){0};
}

static GLuint attach_texture(const BoughTarget *target, bool depth) {
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)formats[depth], (GLsizei)target->width,
                 (GLsizei)target->height, 0, depth ? GL_DEPTH_STENCIL : GL_RGBA,
                 depth ? GL_UNSIGNED_INT_24_8 : GL_UNSIGNED_BYTE, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 0);
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachments[depth], GL_TEXTURE_2D, name, 0);
    return name;
}

static bool is_complete(void) {
    return glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
}

static bool add_samples(BoughTarget *target) {
    glGenFramebuffers(1, &target->multisampled);
    glBindFramebuffer(GL_FRAMEBUFFER, target->multisampled);
    glGenRenderbuffers(2, target->sample_buffers);
    for (size_t i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, target->sample_buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, (GLsizei)target->samples, formats[i],
                                         (GLsizei)target->width, (GLsizei)target->height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachments[i], GL_RENDERBUFFER,
                                  target->sample_buffers[i]);
    }
    glBindRenderbuffer(GL_RENDERBUFFER, 0);
    return is_complete();
}

bool bough_target_fit(BoughTarget *target, uint32_t width, uint32_t height, uint32_t samples,
                      BoughError *error) {
    GLint largest = 0, most_samples = 0;
    glGetIntegerv(GL_MAX_RENDERBUFFER_SIZE, &largest);
    glGetIntegerv(GL_MAX_SAMPLES, &most_samples);
    if (!width || !height || width > (uint32_t)largest || height > (uint32_t)largest)
        return bough_gl_fail(error, BOUGH_ERROR_LIMIT,
                             "a picture cannot be %u by %u: this driver takes from 1 to %d a side",
                             width, height, largest);
    if (samples > (uint32_t)most_samples) samples = (uint32_t)most_samples;
    if (samples < 2) samples = 0;
    if (target->width == width && target->height == height && target->samples == samples)
        return true;

    bough_target_free(target);
    *target = (BoughTarget){.width = width, .height = height, .samples = samples};
    glGenFramebuffers(1, &target->framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
    target->color = attach_texture(target, false);
    target->depth = attach_texture(target, true);
    if (is_complete() && (!samples || add_samples(target)) && glGetError() == GL_NO_ERROR)
        return true;
    bough_target_free(target);
    return bough_gl_fail(error, BOUGH_ERROR_MEMORY,
                         "the driver has no room for a picture of %u by %u", width, height);
}

void bough_target_bind(const BoughTarget *target) {
    glBindFramebuffer(GL_FRAMEBUFFER, target->samples ? target->multisampled : target->framebuffer);
}

void bough_target_resolve(const BoughTarget *target) {
    if (!target->samples) return;
    GLint width = (GLint)target->width, height = (GLint)target->height;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->multisampled);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, target->framebuffer);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height,
                      GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT, GL_NEAREST);
}
