// A sky's box and its layers of cloud, as they are at time 0, painted into one cube map.
#include "../../../object/elementary_internal.h"
#include "../../../scene/effects.h"
#include "../../../scene/states/image_internal.h"
#include "files_internal.h"
#include "shader_internal.h"

#include <stdio.h>

enum {
    FACES = 6,
    LARGEST_BOX = 512, // pixels along a side
    LARGEST_CLOUDS = 256,
    PLANET_RADIUS = 4096, // clouds lie on a sphere about a planet of this size
};

typedef struct Sky {
    const QuakeShader *shader;
    BoughImage box[FACES], clouds[QUAKE_MOST_STAGES]; // without pixels if missing
    BoughVec4 tints[QUAKE_MOST_STAGES];
    bool has_clouds;
} Sky;

typedef struct Color {
    float parts[4];
} Color;

// For each face of a cube map: its middle, and the ways in which its columns and rows run.
static const BoughVec3 CUBE[FACES][3] = {
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
    {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
    {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}}};

// The same ways for the game's images of those faces, and the ends of their names.
static const struct {
    const char *ending;
    BoughVec3 right, down;
} BOX[FACES] = {{"rt", {0, -1, 0}, {0, 0, -1}}, {"lf", {0, 1, 0}, {0, 0, -1}},
                {"bk", {1, 0, 0}, {0, 0, -1}},  {"ft", {-1, 0, 0}, {0, 0, -1}},
                {"up", {0, -1, 0}, {1, 0, 0}},  {"dn", {0, -1, 0}, {-1, 0, 0}}};

static BoughImage decode(QuakeImport *import, const char *name) {
    BoughTexture *texture = bough_quake_texture(import, name);
    BoughImage image = {0};
    BoughError error;
    if (!texture || !texture->encoded) return image;
    const uint8_t *bytes = bough_array_data(texture->encoded);
    size_t size = bough_array_length(texture->encoded);
    if (bough_image_measure(bytes, size, &image, &error) &&
        bough_quake_charge(import, bough_image_offset(&image, image.faces, 0), 1) &&
        bough_image_decode(bytes, size, &image, &error))
        image.pixels = bough_quake_keep(import, image.pixels);
    else if (!import->failed && bough_quake_check_memory(import, error.kind != BOUGH_ERROR_MEMORY))
        bough_read_warn(import->context, "'%.300s' cannot be used: %s", name, error.cause);
    return image.pixels ? image : (BoughImage){0};
}

static size_t texel_along(double place, uint32_t side, bool clamps) {
    return (size_t)(clamps ? fmin(fmax(place, 0), side - 1) : place - side * floor(place / side));
}

static Color sample(const BoughImage *image, double u, double v, bool clamps) {
    if (!clamps) u -= floor(u), v -= floor(v);
    double x = fmin(fmax(u, 0), 1) * image->width - 0.5;
    double y = fmin(fmax(v, 0), 1) * image->height - 0.5;
    double left = floor(x), top = floor(y);
    Color color = {0};
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1, below = corner >> 1;
        double weight = (right ? x - left : 1 - x + left) * (below ? y - top : 1 - y + top) / 255;
        const uint8_t *texel =
            image->pixels + 4 * (texel_along(top + below, image->height, clamps) * image->width +
                                 texel_along(left + right, image->width, clamps));
        for (size_t i = 0; i < 4; i++) color.parts[i] += (float)(weight * texel[i]);
    }
    return color;
}

static float factor(BoughBlendFactor kind, Color source, Color behind, size_t part) {
    float value = kind < BOUGH_FACTOR_SRC_COLOR   ? 1
                  : kind < BOUGH_FACTOR_DST_COLOR ? source.parts[part]
                  : kind < BOUGH_FACTOR_SRC_ALPHA ? behind.parts[part]
                                                  : source.parts[3];
    return kind % 2 ? 1 - value : value; // each is followed by its complement
}

static Color add_clouds(const Sky *sky, BoughVec3 way, Color color) {
    way = bough_vec3_normalize(way);
    double radius = PLANET_RADIUS + sky->shader->cloud_height, rise = PLANET_RADIUS * way.z;
    double reach =
        sqrt(rise * rise + radius * radius - (double)PLANET_RADIUS * PLANET_RADIUS) - rise;
    double s = bough_acos(fmin(fmax(reach * way.x / radius, -1), 1));
    double t = bough_acos(fmin(fmax(reach * way.y / radius, -1), 1));
    for (size_t i = 0; i < sky->shader->stage_count; i++) {
        const QuakeStage *stage = &sky->shader->stages[i];
        if (!sky->clouds[i].pixels) continue;
        Color cloud = sample(&sky->clouds[i], s * stage->scale.x + stage->offset.x,
                             t * stage->scale.y + stage->offset.y, stage->clamps);
        BoughVec4 tint = sky->tints[i];
        cloud = (Color){{cloud.parts[0] * tint.x, cloud.parts[1] * tint.y, cloud.parts[2] * tint.z,
                         cloud.parts[3] * tint.w}};
        Color behind = color;
        for (size_t c = 0; c < 3; c++) {
            float sum = cloud.parts[c] * factor(stage->source, cloud, behind, c) +
                        behind.parts[c] * factor(stage->destination, cloud, behind, c);
            color.parts[c] = fminf(fmaxf(sum, 0), 1);
        }
    }
    return color;
}

static void paint_face(const Sky *sky, size_t face, size_t side, uint8_t *out) {
    for (size_t i = 0; i < side * side; i++, out += 4) {
        size_t row = i / side;
        float across = (float)(2 * (i % side) + 1) / (float)side - 1;
        float down = (float)(2 * row + 1) / (float)side - 1;
        BoughVec3 way =
            bough_vec3_add(CUBE[face][0], bough_vec3_add(bough_vec3_scale(CUBE[face][1], across),
                                                         bough_vec3_scale(CUBE[face][2], down)));
        Color color = {0};
        if (sky->box[face].pixels)
            color = sample(&sky->box[face], (bough_vec3_dot(way, BOX[face].right) + 1) / 2,
                           (bough_vec3_dot(way, BOX[face].down) + 1) / 2, true);
        if (sky->has_clouds && face != FACES - 1) color = add_clouds(sky, way, color);
        for (size_t c = 0; c < 3; c++) out[c] = (uint8_t)fminf(color.parts[c] * 255 + 0.5F, 255);
        out[3] = 255;
    }
}

static size_t at_least(size_t side, size_t wanted, size_t most) {
    if (wanted > most) wanted = most;
    return wanted > side ? wanted : side;
}

static float share_at_start(QuakeWave wave) {
    return (float)fmin(fmax(bough_quake_wave_at(wave, 0), 0), 1);
}

void bough_quake_add_sky(QuakeImport *import, BoughNode *parent, const QuakeShader *shader) {
    Sky sky = {shader, .has_clouds = false};
    size_t side = 0;
    for (size_t i = 0; shader->sky_box && i < FACES; i++) {
        char name[QUAKE_PATH_SIZE];
        snprintf(name, sizeof name, "%s_%s.tga", shader->sky_box, BOX[i].ending);
        sky.box[i] = decode(import, name);
        side = at_least(side, sky.box[i].width, LARGEST_BOX);
    }
    for (size_t i = 0; i < shader->stage_count; i++) {
        const QuakeStage *stage = &shader->stages[i];
        if (stage->image_count) sky.clouds[i] = decode(import, stage->images[0]);
        float light = share_at_start(stage->color_wave);
        sky.tints[i] =
            (BoughVec4){stage->color.x * light, stage->color.y * light, stage->color.z * light,
                        stage->color.w * share_at_start(stage->alpha_wave)};
        sky.has_clouds |= sky.clouds[i].pixels != NULL;
        side = at_least(side, (size_t)2 * sky.clouds[i].width, LARGEST_CLOUDS);
        if (stage->scroll.x != 0 || stage->scroll.y != 0 || stage->turn != 0)
            bough_quake_lose(import, "the drift of clouds", shader->name);
    }
    if (!side) return;
    BoughTexture *cube = quake_new(import, BoughTexture);
    bough_quake_set_number(import, cube, "width", (double)side);
    bough_quake_set_number(import, cube, "height", (double)(FACES * side));
    uint8_t *pixels = bough_quake_array(import, cube, "pixels", FACES * side * side, 4);
    for (size_t face = 0; pixels && face < FACES; face++)
        paint_face(&sky, face, side, pixels + 4 * face * side * side);
    bough_quake_link(import, bough_quake_child(import, parent, BOUGH_TYPE(BoughSkyBox), "sky"),
                     "texture", cube);
}
