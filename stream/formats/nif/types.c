// The layouts of all families, by name.
#include "file_internal.h"

#include <stdlib.h>

static const NifLayout *const families[] = {
    bough_nif_node_layouts,      bough_nif_geometry_layouts, bough_nif_property_layouts,
    bough_nif_animation_layouts, bough_nif_particle_layouts, bough_nif_havok_layouts,
};

static int by_name(const void *a, const void *b) {
    return strcmp(((const NifType *)a)->layout->name, ((const NifType *)b)->layout->name);
}

bool bough_nif_index_types(NifFile *file) {
    size_t count = 0;
    for (size_t i = 0; i < BOUGH_COUNT_OF(families); i++)
        for (const NifLayout *layout = families[i]; layout->name; layout++) count++;
    file->types = bough_nif_allocate(file, count, sizeof *file->types);
    if (!file->types) return false;
    for (size_t i = 0; i < BOUGH_COUNT_OF(families); i++)
        for (const NifLayout *layout = families[i]; layout->name; layout++)
            file->types[file->type_count++].layout = layout;
    qsort(file->types, count, sizeof *file->types, by_name);
    for (size_t i = 0; i < count; i++) {
        const char *parent = file->types[i].layout->parent;
        if (parent) file->types[i].parent = bough_nif_find_type(file, parent, strlen(parent));
    }
    return true;
}

const NifType *bough_nif_find_type(const NifFile *file, const char *name, size_t length) {
    for (size_t low = 0, high = file->type_count; low < high;) {
        size_t middle = (low + high) / 2;
        const char *other = file->types[middle].layout->name;
        int order = strncmp(name, other, length);
        if (!order && !other[length]) return &file->types[middle];
        if (order > 0)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

bool bough_nif_derives(const NifType *type, const char *name) {
    for (; type; type = type->parent)
        if (!strcmp(type->layout->name, name)) return true;
    return false;
}
