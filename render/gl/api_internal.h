// OpenGL's declarations, and which ways of drawing a context calls for.
#pragma once

#include <stdbool.h>

#ifdef __EMSCRIPTEN__
#define GL_GLEXT_PROTOTYPES
#include <GL/gl.h>
#include <GL/glext.h>
// WebGL takes a length of 0 to mean the rest of memory.
#define glBufferData(target, size, data, usage)                                                    \
    glBufferData(target, size, (size) ? (data) : NULL, usage)
#define BOUGH_IS_WEBGL true
#else
#include <GL/glew.h>
#define BOUGH_IS_WEBGL false
#endif

// Whether it does without what WebGL 2 lacks, which BOUGH_GL_WAYS=web asks for anywhere. On the web
// it is a constant, so that those calls are not linked.
#define BOUGH_WEB_WAYS(renderer) (BOUGH_IS_WEBGL || (renderer)->takes_web_ways)
