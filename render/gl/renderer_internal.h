// The renderer's state, shared by its parts.
#pragma once

#include "../../object/containers/map_internal.h"
#include "../../object/containers/vector_internal.h"
#include "../draw_list_internal.h"
#include "../sort_internal.h"
#include "../view_internal.h"
#include "context_internal.h"
#include "renderer.h"
#include "shader_internal.h"

// A picture and its depth and stencil. With samples, drawing goes to `multisampled` first.
typedef struct BoughTarget {
    uint32_t width, height, samples;
    GLuint framebuffer, color, depth;
    GLuint multisampled, sample_buffers[2];
} BoughTarget;

typedef struct BoughGpuGeometry {
    GLuint array, vertices, indices;
    GLenum mode, index_type; // the type is 0 without indices
    GLsizei count;
    size_t index_bytes;
    uint64_t index_version;
    unsigned lacking; // a bit for each attribute that has no array
    // Buffer textures, made when the geometry is first deformed.
    GLuint influences[2], morphs[2]; // each a buffer and its texture
    bool deformable;
} BoughGpuGeometry;

typedef struct BoughGpuImage {
    GLuint name; // 0 if the texture has no such image
    bool current, mipmapped;
    size_t bytes;
} BoughGpuImage;

// Shared by the textures that have the same bytes.
typedef struct BoughGpuTexture {
    size_t references;
    uint64_t serial;         // see bough_texture_serial; 0 if it is one texture's own
    BoughGpuImage images[2]; // flat, and cube
} BoughGpuTexture;

typedef struct BoughGpuProgram {
    BoughShaders shaders;
    bool broken;
} BoughGpuProgram;

typedef enum BoughResourceKind {
    BOUGH_GPU_GEOMETRY,
    BOUGH_GPU_TEXTURE,
    BOUGH_GPU_PROGRAM,
} BoughResourceKind;

// What one object has on the GPU.
typedef struct BoughResource {
    BoughWeak *object;
    BoughResourceKind kind;
    uint64_t version; // of the object when it was last seen, plus one
    size_t bytes;
    union {
        BoughGpuGeometry geometry;
        BoughGpuTexture *texture; // may be NULL
        BoughGpuProgram program;
    };
} BoughResource;

// OpenGL's fixed state. Each group is compared by its bytes, and a group that is off is zeros.
typedef struct BoughRaster {
    struct {
        GLenum equation, source, destination;
    } blend;
    struct {
        GLenum compare;
        GLuint write;
    } depth;
    struct {
        GLenum compare, on_fail, on_depth_fail, on_pass;
        GLuint reference, mask, write_mask;
    } stencil;
    struct {
        float factor, units;
    } offset;
    GLenum culled, polygon_mode;
} BoughRaster;

enum {
    BOUGH_SAMPLER_KINDS = 3 * 3 * 2 * 2 * 3,
    BOUGH_TEXELS_IN_ROW = 2048, // of a buffer that is a flat texture; WebGL 2 promises as many
};

// The picture being drawn.
typedef struct BoughDrawing {
    const BoughDrawList *list;
    const BoughPass *pass;
    const BoughView *view;
    BoughFrustum frustum;
    BoughViewport viewport; // in the bound framebuffer
    float projection[16];
    BoughVec4 clip_planes[2]; // in the eye's space
    uint32_t map_bit;         // of the shadow map that it is, or 0
    float height_scale; // above 0 in a planar shadow that has blockers, where the lowest thing wins
} BoughDrawing;

// A draw as it is sent.
typedef struct BoughSent {
    const BoughDraw *draw;
    const BoughStateSet *set;
    uint8_t deformation; // see bough_gl_deformation
    bool on_cpu;         // it is deformed there
    bool mirrored, starts_page;
    BoughOverlays overlays;
} BoughSent;

enum {
    BOUGH_SKINNED = 1,
    BOUGH_MORPHED = 2,
};

// Where an instance's own data is in the page, in texels.
typedef struct BoughPagePlaces {
    int32_t palette, targets, target_count, lights;
    int32_t order; // see BoughOverlays
} BoughPagePlaces;

// What differs between the instances of one call, besides their transforms: palettes, morph weights
// and chosen lights. A pass uploads it once, or in several pages if the driver's buffers are small.
typedef struct BoughPages {
    BOUGH_VECTOR(BoughVec4) texels;       // of all pages
    BOUGH_VECTOR(size_t) starts;          // of each in those
    BOUGH_VECTOR(BoughPagePlaces) places; // for each draw; empty if none has any
    BoughMap placed;                      // a skin, light or choice in this page, to its place
    BoughFeatures light_features;         // that the chosen lights need
    size_t next;                          // to upload
    GLuint names[2], place_buffer;        // a buffer and its texture
} BoughPages;

// Depth textures of one size.
typedef struct BoughMapArray {
    GLuint name;
    uint32_t layers;
    uint64_t blank; // a bit for each layer that is known to be clear
} BoughMapArray;

// The shadow maps of the picture being drawn. Each picture draws its own over the last one's.
typedef struct BoughGpuShadows {
    BoughMapArray arrays[BOUGH_MAP_SIDES];
    GLuint framebuffer;
    struct BoughMapSlot {
        const BoughPass *pass;
        uint32_t first_layer;
    } slots[BOUGH_MAX_SHADOWED_LIGHTS + BOUGH_MAX_CAUGHT_SHADOWS]; // the lights' come first
    size_t light_count, slot_count;
    BoughFeatures features;
} BoughGpuShadows;

enum {
    BOUGH_MOST_DECAL_IMAGES = 64, // in one picture
    BOUGH_DECAL_IMAGE_SIDE = 512,
};

// Decals' textures, each in the corner of a layer of one array.
typedef struct BoughDecalImages {
    GLuint name;
    uint32_t capacity;
    struct BoughDecalLayer {
        BoughWeak *texture; // NULL if the layer is free
        uint64_t version, last_drawing;
        uint32_t width, height; // 0 if the texture has no image
        bool uploaded;
    } layers[BOUGH_MOST_DECAL_IMAGES];
} BoughDecalImages;

// The decals of the picture being drawn; see decals.c.
typedef struct BoughGpuDecals {
    BOUGH_VECTOR(struct BoughPlacedDecal) placed;
    BOUGH_VECTOR(BoughVec4) texels;
    GLuint names[2]; // a buffer and its texture
    BoughVec4 grid;  // a cell's side in pixels, the columns, and a layer's side in texels
    BoughFeatures features;
    BoughDecalImages images;
} BoughGpuDecals;

struct BoughRenderer {
    BoughRendererOptions options;
    void *context; // for assertions
    char driver[BOUGH_DRIVER_NAME_SIZE];
    BoughRenderCounters counters;
    BoughDrawList *own_list;
    BoughError *error;   // of the call in progress
    bool fell_short;     // that call went on without some object, and will fail at its end
    bool premultiplies;  // textures' colours by their alpha, as they are uploaded
    bool flushes_often;  // see flush_if_due
    bool takes_web_ways; // see BOUGH_WEB_WAYS
    size_t unflushed;    // elements
    GLint largest_texture, largest_cube, largest_buffer_texture;

    BOUGH_VECTOR(BoughResource *) resources;
    BoughMap resource_map;    // by the object's weak reference
    BoughMap shared_textures; // by their serials
    size_t texture_count, texture_bytes;
    BoughShaders shaders;
    GLuint samplers[BOUGH_SAMPLER_KINDS];
    BoughTarget targets[BOUGH_MAX_PASSES];
    GLuint copy_framebuffer, empty_array, instance_buffer, sorted_indices;
    BoughPages pages;
    BoughGpuShadows shadows;
    BoughGpuDecals decals;
    BoughResource posed; // a mesh deformed on the CPU

    // What OpenGL has now, so that nothing is set twice.
    BoughRaster raster;
    GLenum front_face;
    const BoughShader *shader;
    GLuint bound_textures[BOUGH_UNITS], bound_samplers[BOUGH_UNITS];
    uint64_t drawing_number;

    BOUGH_VECTOR(BoughSent) sent;     // the pass's draws, in the order they are sent
    BOUGH_VECTOR(BoughAffine) to_eye; // from the space of each
    BOUGH_VECTOR(uint8_t) scratch;
};

// Room in the renderer's scratch memory, until the next call. NULL, with the error set, if none.
static inline void *bough_gl_scratch(BoughRenderer *renderer, size_t bytes) {
    if (BOUGH_RESERVE(renderer->scratch, bytes + 1)) return renderer->scratch.items;
    bough_fail_memory(renderer->error);
    return NULL;
}

// For a function that does without the object that it had no memory for.
static inline void bough_gl_note_no_memory(BoughRenderer *renderer) {
    renderer->fell_short = true;
    bough_fail_memory(renderer->error);
}

// The six indices of a quad's two triangles, where each quad has four vertices.
static inline void bough_gl_write_quad(uint32_t *out, uint32_t quad) {
    static const uint32_t corners[] = {0, 1, 2, 0, 2, 3};
    for (size_t i = 0; i < 6; i++) out[i] = 4 * quad + corners[i];
}

static inline BoughVec4 bough_widened(BoughVec3 v, float w) {
    return (BoughVec4){v.x, v.y, v.z, w};
}

// A place in a bound buffer, as OpenGL wants it.
static inline const void *bough_gl_offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): OpenGL's convention
}

// Functions below that return false or NULL have set the renderer's error, unless they say
// otherwise.

// renderer.c
// These go round a call that draws or uploads. Both leave OpenGL's state as in a new context.
void bough_gl_begin(BoughRenderer *renderer, BoughError *error);
bool bough_gl_end(BoughRenderer *renderer, bool ok);
// Whether the driver took what has just been sent. If not, the call will fail at its end, and what
// was sent must not be noted as being there.
bool bough_gl_check_upload(BoughRenderer *renderer);

// target.c
bool bough_target_fit(BoughTarget *target, uint32_t width, uint32_t height, uint32_t samples,
                      BoughError *error);
void bough_target_bind(const BoughTarget *target);
// Brings the samples into `color` and `depth`.
void bough_target_resolve(const BoughTarget *target);
void bough_target_free(BoughTarget *target);

// resources.c
// The object's entry, which is zeros if it is new.
BoughResource *bough_gl_resource(BoughRenderer *renderer, void *object, BoughResourceKind kind);
// Frees what belongs to objects that are gone, or to all.
void bough_gl_sweep(BoughRenderer *renderer, bool everything);

// geometry.c
void bough_gl_free_geometry(BoughGpuGeometry *geometry);
// Both leave its vertex array bound. The first uploads only what has changed.
BoughResource *bough_gl_bind_geometry(BoughRenderer *renderer, BoughGeometry *geometry);
bool bough_gl_upload_geometry(BoughRenderer *renderer, BoughResource *resource,
                              const BoughGeometryData *data);
// Gives each of these attributes, a bit for each, the value that stands in for an array.
void bough_gl_set_constant_attributes(unsigned attributes);
// Puts the bound geometry's sprites in order, back to front, in place of its own indices.
bool bough_gl_sort_sprites(BoughRenderer *renderer, const BoughGeometryData *data,
                           const BoughAffine *to_eye);

// deform.c
// BOUGH_SKINNED and BOUGH_MORPHED, as far as the mesh needs them.
uint8_t bough_gl_deformation(const BoughDraw *draw);
bool bough_gl_can_deform(const BoughRenderer *renderer, const BoughDraw *draw);
// How many morph targets have a weight. Unless `out` is NULL, it gets each one's number and weight.
size_t bough_gl_targets_in_use(const BoughDraw *draw, BoughVec4 *out);
// Gives the shader in use what it needs of the geometry to deform it.
bool bough_gl_bind_deformable(BoughRenderer *renderer, BoughResource *resource,
                              const BoughGeometryData *data);
// Whether the mesh's bones mirror it.
bool bough_gl_skin_mirrors(const BoughDraw *draw);

// pages.c
// Lays out the data of the renderer's `sent` draws.
bool bough_gl_fill_pages(BoughRenderer *renderer, const BoughDrawing *drawing);
void bough_gl_upload_next_page(BoughRenderer *renderer);
void bough_gl_free_pages(BoughPages *pages);

// lighting.c
// In the order that the shader has them.
typedef struct BoughLightValues {
    BoughVec4 place, diffuse, attenuation, specular, spot, ambient;
} BoughLightValues;

BoughLightValues bough_gl_light_values(const BoughRenderer *renderer, const BoughLight *light,
                                       const BoughAffine *to_eye);
// What the shader needs beyond a directional light's terms.
BoughFeatures bough_gl_light_features(const BoughLight *light);

// shadow_maps.c
// Draws the maps that the picture needs, which leaves another framebuffer bound.
bool bough_gl_paint_maps(BoughRenderer *renderer, const BoughDrawing *drawing);
// The light's place among those, plus one; or 0.
size_t bough_gl_map_slot(const BoughRenderer *renderer, const BoughLight *light);
// Binds the maps if the set has a use for them, and returns the features for that.
BoughFeatures bough_gl_bind_maps(BoughRenderer *renderer, const BoughStateSet *set);
// The same for a draw that catches the shadow of this pass.
BoughFeatures bough_gl_bind_caught(BoughRenderer *renderer, const BoughPass *caught);
// `caught` is NULL unless the shader is for such a draw.
void bough_gl_set_map_uniforms(const BoughRenderer *renderer, const BoughShader *shader,
                               const BoughDrawing *drawing, const BoughPass *caught);
size_t bough_gl_map_bytes(const BoughGpuShadows *shadows);
void bough_gl_free_maps(BoughGpuShadows *shadows);

// decals.c
// Uploads and binds the picture's decals.
bool bough_gl_prepare_decals(BoughRenderer *renderer, const BoughDrawing *drawing);
void bough_gl_free_decals(BoughGpuDecals *decals);

// decal_images.c
// The texture's layer, and its width and height there in texels. These are 0 if it has no image, or
// the picture has too many.
BoughVec3 bough_gl_decal_image(BoughRenderer *renderer, BoughTexture *texture);
// Uploads what those calls have asked for, and binds the array.
bool bough_gl_bind_decal_images(BoughRenderer *renderer, bool nearest);
size_t bough_gl_decal_image_bytes(const BoughDecalImages *images);
// Frees the array if every texture in it is gone, or in any case.
void bough_gl_sweep_decal_images(BoughDecalImages *images, bool everything);

// texel_buffers.c
// In texels.
GLint bough_gl_largest_buffer(const BoughRenderer *renderer);
// Fills a buffer texture, and binds it. `names` is a buffer and its texture, made if they are 0.
void bough_gl_fill_buffer(BoughRenderer *renderer, GLuint names[2], GLuint unit, GLenum format,
                          const void *values, size_t bytes);
void bough_gl_bind_buffer(BoughRenderer *renderer, const GLuint names[2], GLuint unit);

// edges.c
// Binds the edges of a sent draw's triangles in place of its indices, and sets the range of depth
// that offsets them. `lines` becomes what to draw.
bool bough_gl_bind_edges(BoughRenderer *renderer, const BoughDrawing *drawing, size_t index,
                         BoughGpuGeometry *lines);

// textures.c
// Takes NULL too.
void bough_gl_release_texture(BoughRenderer *renderer, BoughGpuTexture *texture);
void bough_gl_bind_texture(BoughRenderer *renderer, GLuint unit, GLenum target, GLuint name);
// Binds the texture to a unit. False, and no error, if it has no usable image. `state` may be NULL.
bool bough_gl_use_texture(BoughRenderer *renderer, GLuint unit, BoughTexture *texture,
                          const BoughTextureState *state, bool nearest);
// Makes the picture the texture's image.
bool bough_gl_fill_texture(BoughRenderer *renderer, BoughTexture *texture,
                           const BoughTarget *picture);

// raster.c
// Sets all of OpenGL's state that drawing depends on, as it is in a new context.
void bough_gl_reset(BoughRenderer *renderer);
BoughRaster bough_gl_raster_of(const BoughStateSet *set, const BoughDrawing *drawing);
void bough_gl_set_raster(BoughRenderer *renderer, const BoughRaster *wanted);
#define BOUGH_PLAIN_RASTER ((BoughRaster){.depth.write = true, .polygon_mode = GL_FILL})

// shader.c
void bough_gl_free_shaders(BoughShaders *shaders);
// Puts a shader in use: the program's if there is one that compiles, or else the built-in.
BoughShader *bough_gl_use_shader(BoughRenderer *renderer, BoughFeatures features,
                                 BoughProgram *program);

// own_samplers.c
// Gives each a unit. The shader must be in use.
bool bough_gl_place_own_samplers(BoughShader *shader, BoughError *error);
// Unbinds whatever the application has left on those units.
void bough_gl_empty_own_samplers(const BoughRenderer *renderer, const BoughShader *shader);

// shading.c
// Binds the set's textures, and returns the features that its states call for.
BoughFeatures bough_gl_bind_set(BoughRenderer *renderer, const BoughDrawing *drawing,
                                const BoughStateSet *set);
// Adapts those to a geometry.
BoughFeatures bough_gl_features_for(BoughFeatures features, const BoughGeometryData *data);
void bough_gl_set_uniforms(BoughRenderer *renderer, BoughShader *shader,
                           const BoughDrawing *drawing, const BoughStateSet *set);

// submit.c
bool bough_gl_submit(BoughRenderer *renderer, const BoughDrawing *drawing);

// passes.c
bool bough_gl_draw_passes(BoughRenderer *renderer, const BoughDrawList *list, const BoughView *view,
                          GLuint framebuffer);
