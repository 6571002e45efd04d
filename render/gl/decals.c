// Decals are painted by the shaders of the surfaces that they lie on, so they take no draw call and
// cannot fight with a depth. The picture is cut into cells, and a pixel tries those in its cell.
//
// One buffer has, for each cell, where its list starts and ends. Then each decal: three rows from
// the eye's space to its box, and a blob's colour or an image's size, with the opacity. Then the
// lists, whose entries are where a decal is, the range of meshes that it spares, and its layer.
#include "renderer_internal.h"

enum {
    DECAL_TEXELS = 4,
    LEAST_CELL = 8,        // pixels
    MOST_CELLS = 80,       // across or up
    MOST_TEXELS = 1 << 18, // past this the cells are made larger
};

typedef struct BoughPlacedDecal {
    BoughAffine to_box;
    BoughVec4 paint, entry;
    uint32_t low[2], high[2]; // the first and last pixels that it may cover
} Placed;

// False if it is off the picture.
static bool find_pixels(Placed *placed, const BoughDrawing *drawing, const BoughAffine *to_eye) {
    const BoughFrustum *frustum = &drawing->frustum;
    float low[] = {INFINITY, INFINITY}, high[] = {-INFINITY, -INFINITY};
    for (int corner = 0; corner < 8; corner++) {
        BoughVec3 at = bough_affine_point(
            to_eye, bough_vec3(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, corner & 4 ? 1 : -1));
        float spread = frustum->viewpoint.orthographic ? 1 : -at.z;
        const float seen[] = {at.x / frustum->extent.x, at.y / frustum->extent.y};
        for (size_t i = 0; i < 2; i++) {
            low[i] = spread > 0 ? fminf(low[i], seen[i] / spread) : -INFINITY;
            high[i] = spread > 0 ? fmaxf(high[i], seen[i] / spread) : INFINITY;
        }
    }
    const float size[] = {(float)drawing->viewport.width, (float)drawing->viewport.height};
    for (size_t i = 0; i < 2; i++) { // with a pixel to spare, for vertices that are snapped
        float first = fmaxf((low[i] + 1) / 2 * size[i] - 1, 0),
              last = fminf((high[i] + 1) / 2 * size[i] + 1, size[i] - 1);
        if (!(first <= last)) return false;
        placed->low[i] = (uint32_t)first;
        placed->high[i] = (uint32_t)last;
    }
    return true;
}

// False if it has nothing to show.
static bool place(BoughRenderer *renderer, const BoughDrawing *drawing,
                  const BoughDrawnDecal *drawn, Placed *placed) {
    const BoughDecal *decal = drawn->decal;
    BoughAffine to_eye = bough_affine_mul(&drawing->frustum.world_to_eye, &drawn->box);
    if (!isfinite(bough_affine_determinant(&to_eye)) ||
        !bough_affine_invert(&to_eye, &placed->to_box) || !find_pixels(placed, drawing, &to_eye))
        return false;
    placed->entry = (BoughVec4){0, (float)drawn->first_spared, (float)drawn->end_spared, -1};
    placed->paint = decal->color;
    if (decal->texture) {
        BoughVec3 image = bough_gl_decal_image(renderer, decal->texture);
        if (image.y == 0) return false;
        placed->entry.w = image.x;
        placed->paint = (BoughVec4){image.y, image.z, 0, 1};
        renderer->decals.features |= BOUGH_FEATURE(PROJECTED_IMAGES);
    }
    placed->paint.w = fminf(fmaxf(placed->paint.w * decal->opacity, 0), 1);
    return true;
}

typedef struct Grid {
    uint32_t cell, columns, rows;
    size_t texels; // that the buffer needs
} Grid;

static Grid grid_of(const BoughGpuDecals *decals, BoughViewport viewport, uint32_t cell) {
    Grid grid = {cell, (viewport.width - 1) / cell + 1, (viewport.height - 1) / cell + 1, 0};
    grid.texels = (size_t)grid.columns * grid.rows + DECAL_TEXELS * decals->placed.count;
    for (size_t i = 0; i < decals->placed.count; i++) {
        const Placed *each = &decals->placed.items[i];
        grid.texels += (size_t)(each->high[0] / cell - each->low[0] / cell + 1) *
                       (each->high[1] / cell - each->low[1] / cell + 1);
    }
    return grid;
}

// The first round counts each cell's entries, and the second writes them.
static void enter_in_cells(BoughGpuDecals *decals, Grid grid, bool writing) {
    BoughVec4 *texels = decals->texels.items;
    for (size_t i = 0; i < decals->placed.count; i++) {
        const Placed *each = &decals->placed.items[i];
        for (size_t y = each->low[1] / grid.cell; y <= each->high[1] / grid.cell; y++)
            for (size_t x = each->low[0] / grid.cell; x <= each->high[0] / grid.cell; x++) {
                float end = texels[y * grid.columns + x].y++;
                if (writing) texels[(size_t)end] = each->entry;
            }
    }
}

static void fill_texels(BoughGpuDecals *decals, Grid grid) {
    BoughVec4 *texels = decals->texels.items;
    size_t cells = (size_t)grid.columns * grid.rows, next = cells;
    memset(texels, 0, cells * sizeof *texels);
    for (size_t i = 0; i < decals->placed.count; i++, next += DECAL_TEXELS) {
        Placed *each = &decals->placed.items[i];
        each->entry.x = (float)next;
        memcpy(texels + next, &each->to_box, sizeof each->to_box);
        texels[next + 3] = each->paint;
    }
    enter_in_cells(decals, grid, false);
    for (size_t i = 0; i < cells; i++) {
        size_t count = (size_t)texels[i].y;
        texels[i].x = texels[i].y = (float)next;
        next += count;
    }
    enter_in_cells(decals, grid, true);
}

bool bough_gl_prepare_decals(BoughRenderer *renderer, const BoughDrawing *drawing) {
    BoughGpuDecals *decals = &renderer->decals;
    const BoughPass *pass = drawing->pass;
    decals->features = decals->placed.count = 0;
    if (!pass->decals.count) return true;
    size_t room = renderer->largest_buffer_texture < MOST_TEXELS
                      ? (size_t)renderer->largest_buffer_texture
                      : MOST_TEXELS;
    if (!BOUGH_RESERVE(decals->placed, pass->decals.count))
        return bough_fail_memory(renderer->error);
    for (size_t i = 0; i < pass->decals.count; i++)
        decals->placed.count += place(renderer, drawing, &pass->decals.items[i],
                                      &decals->placed.items[decals->placed.count]);
    if (!decals->placed.count) return true;

    Grid grid = grid_of(decals, drawing->viewport, LEAST_CELL);
    while (grid.columns > MOST_CELLS || grid.rows > MOST_CELLS || grid.texels > room)
        grid = grid_of(decals, drawing->viewport, 2 * grid.cell);
    if (!BOUGH_RESERVE(decals->texels, grid.texels)) return bough_fail_memory(renderer->error);
    fill_texels(decals, grid);
    bough_gl_fill_buffer(renderer, decals->names, BOUGH_UNIT_PROJECTORS, GL_RGBA32F,
                         decals->texels.items, grid.texels * sizeof(BoughVec4));
    decals->grid = (BoughVec4){(float)grid.cell, (float)grid.columns, BOUGH_DECAL_IMAGE_SIDE, 0};
    decals->features |= BOUGH_FEATURE(PROJECTED);
    renderer->counters.decals += decals->placed.count;
    return !(decals->features & BOUGH_FEATURE(PROJECTED_IMAGES)) ||
           bough_gl_bind_decal_images(renderer, drawing->view->look.nearest_texels);
}

void bough_gl_free_decals(BoughGpuDecals *decals) {
    glDeleteBuffers(1, &decals->names[0]);
    glDeleteTextures(1, &decals->names[1]);
    bough_free(decals->placed.items);
    bough_free(decals->texels.items);
}
