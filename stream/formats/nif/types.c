// The layouts of all families, by name.
#include "walk_internal.h"

#include "../../../object/containers/sort_internal.h"

static const NifLayout *const families[] = {
    bough_nif_node_layouts,      bough_nif_geometry_layouts, bough_nif_property_layouts,
    bough_nif_animation_layouts, bough_nif_particle_layouts, bough_nif_havok_layouts,
    bough_nif_bethesda_layouts,  bough_nif_mesh_layouts,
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
            file->types[file->type_count++] =
                (NifType){.layout = layout,
                          .varies = families[i] == bough_nif_havok_layouts ||
                                    families[i] == bough_nif_bethesda_layouts ||
                                    families[i] == bough_nif_mesh_layouts};
    bough_sort_stably(file->types, count, sizeof *file->types, by_name);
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

const NifType *bough_nif_block_type(const NifFile *file, const char *name) {
    const NifType *type = bough_nif_find_type(file, name, strcspn(name, "\1"));
    return bough_nif_derives(type, "NiObject") ? type : NULL;
}

static bool has_field(const NifType *type, const char *name) {
    for (size_t i = 0; type && i < type->item_count; i++)
        if (!strcmp(type->items[i].name, name)) return true;
    return false;
}

// The first name in the item that should be a field of this record or the outer one, and is not.
static const char *missing_field(const NifItem *item, const NifType *type, const NifType *outer) {
    for (const NifGuard *guard = item->guard; guard; guard = guard->outer)
        if (*guard->name == '^' && !has_field(outer, guard->name + 1)) return guard->name;
    for (uint32_t i = 0; i < item->rank; i++) {
        const char *name = item->dimensions[i].name;
        if (name && *name == '^' && !has_field(outer, name + 1)) return name;
    }
    bool follows = item->initial && *item->initial == '#';
    return follows && !has_field(type, item->initial + 1) ? item->initial : NULL;
}

static bool fail_layout(NifFile *file, const NifType *type, const char *name, const char *fault) {
    return bough_fail(file->error, BOUGH_ERROR_UNSUPPORTED,
                      "Bough's layout of %s is at fault at '%s': %s", type->layout->name, name,
                      fault);
}

bool bough_nif_register(NifFile *file, const NifType *type) {
    if (type->is_registered) return true;
    // Every type is one of the file's own, or the caller's, and neither is const.
    struct {
        NifType *type;
        size_t next;
    } path[NIF_MOST_DEPTH] = {{(NifType *)type, 0}};
    for (size_t depth = 1; depth;) {
        NifType *each = path[depth - 1].type;
        if (!each->items && !bough_nif_compile(file, each)) return false;
        if (path[depth - 1].next == each->item_count) {
            depth--;
            continue;
        }
        const NifItem *item = &each->items[path[depth - 1].next++];
        const char *missing = missing_field(item, each, depth > 1 ? path[depth - 2].type : NULL);
        if (missing) return fail_layout(file, each, missing, "there is no such field");
        if (!item->type) continue;
        if (depth == NIF_MOST_DEPTH)
            return fail_layout(file, each, item->name, "its records are too deep");
        path[depth].type = (NifType *)item->type;
        path[depth++].next = 0;
    }
    return path[0].type->is_registered = true;
}

bool bough_nif_is_field_name(const char *name) {
    size_t length = strlen(name);
    for (size_t i = 0; i < BOUGH_COUNT_OF(families) && length; i++)
        for (const NifLayout *layout = families[i]; layout->name; layout++)
            for (const char *at = layout->items; (at = strstr(at, name)); at++)
                if ((at == layout->items || at[-1] == ' ') &&
                    (at[length] == ':' || at[length] == '?'))
                    return true;
    return false;
}

bool bough_nif_derives(const NifType *type, const char *name) {
    for (; type; type = type->parent)
        if (!strcmp(type->layout->name, name)) return true;
    return false;
}
