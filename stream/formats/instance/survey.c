// Whether a source can be linked to, and which of its parts are still as its file has them.
#include "instance_internal.h"

#include <libdeflate.h>

// A source that is, or has an instance of, the file being written would be lost with it.
static bool check_not_replaced(BoughSurvey *survey, const BoughPacking *packing,
                               BoughError *error) {
    const BoughSourceTables *tables = survey->source->tables;
    char *file = bough_path_resolve(packing->file);
    bool ok = file != NULL;
    for (size_t i = 0; ok && i <= tables->count; i++) {
        const BoughInstance *inner =
            i ? bough_cast(BoughInstance, tables->parts[i - 1].object) : NULL;
        const char *path = !i ? survey->path : inner ? inner->source : NULL;
        char *resolved = path ? bough_path_resolve(path) : NULL;
        ok = resolved || !path;
        if (resolved && strcmp(resolved, file) == 0)
            survey->fault = "it needs the file that is being replaced";
        bough_free(resolved);
    }
    bough_free(file);
    return ok || bough_fail_memory(error);
}

static bool check_file(BoughSurvey *survey, const char *path, const BoughSource *source,
                       const BoughPacking *packing, BoughError *error) {
    BoughBytes bytes = {0};
    BoughError cause;
    BoughByteSource all = {.room = BOUGH_DEFAULT_MAX_BYTES, .limit = BOUGH_DEFAULT_MAX_BYTES};
    if (!bough_read_path(path, (BoughOpenOptions){0}, all, &bytes, &cause)) {
        survey->fault = source == survey->source ? "its file cannot be read"
                                                 : "the file of an instance in it cannot be read";
        return cause.kind != BOUGH_ERROR_MEMORY || bough_fail_memory(error);
    }
    if (libdeflate_crc32(0, bytes.data, bytes.size) != source->file_sum)
        packing->warn(packing->context, path, NULL);
    bough_free(bytes.data);
    return true;
}

// A link needs the sources of the instances within too, unless its file is known to hold them.
static bool check_files(BoughSurvey *survey, const BoughPacking *packing, BoughError *error) {
    const BoughSource *source = survey->source;
    BoughMap checked = {0};
    bool ok = check_not_replaced(survey, packing, error) &&
              check_file(survey, survey->path, source, packing, error);
    for (size_t i = 0; ok && !survey->fault && i < source->tables->count; i++) {
        const BoughInstance *inner = bough_cast(BoughInstance, source->tables->parts[i].object);
        if (!inner || !inner->loaded || !inner->source || (source->path && !inner->loaded->path) ||
            bough_map_find(&checked, inner->loaded) ||
            bough_path_is_elsewhere(inner->source, survey->path))
            continue;
        ok = (bough_map_entry(&checked, inner->loaded) || bough_fail_memory(error)) &&
             check_file(survey, inner->source, inner->loaded, packing, error);
    }
    bough_free(checked.entries);
    return ok;
}

static bool compare_sums(BoughSurvey *survey, BoughError *error) {
    BoughArray *array = bough_source_sums(survey->source);
    if (!array) return bough_fail_memory(error);
    const BoughSourceTables *tables = survey->source->tables;
    const BoughPartSums *now = bough_array_data(array),
                        *then = bough_array_data(survey->source->sums);
    size_t count = tables->count;
    if (memcmp(&now[count], &then[count], sizeof *now) != 0)
        survey->fault = "its clips have been edited";
    bool *lost = survey->foreign = bough_allocate(count, sizeof(bool));
    bool ok = lost && (survey->unsound = bough_allocate(count, sizeof(bool)));
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t home = tables->parts[i].home;
        lost[i] = i && (home == BOUGH_NO_PART || lost[home] || now[home].links != then[home].links);
        survey->unsound[i] = lost[i] || memcmp(&now[i], &then[i], sizeof *now) != 0;
    }
    bough_array_release(array);
    if (ok) memcpy(survey->foreign, survey->unsound, count * sizeof(bool));
    return (ok && bough_mark_holders(tables, survey->foreign, false)) || bough_fail_memory(error);
}

bool bough_survey_source(BoughSurvey *survey, const BoughPacking *packing, BoughError *error) {
    return compare_sums(survey, error) && (!packing->file || check_files(survey, packing, error));
}

static bool is_as_made(const BoughNode *node, const BoughNode *turner) {
    BoughFieldSet fields = turner->base.base.type->runtime->fields;
    bool same = node->base.base.type == turner->base.base.type;
    for (size_t f = 0; same && f < fields.count; f++)
        same = bough_kind_is_link(fields.items[f]->kind)
                   ? bough_link_count(node, fields.items[f]) ==
                         !!(fields.items[f]->flags & BOUGH_FIELD_PLACES)
                   : bough_values_equal(node, turner, fields.items[f]);
    return same;
}

bool bough_survey_instance(BoughSurvey *survey, const BoughInstance *instance, BoughError *error) {
    BoughNode *turner = NULL, *first = bough_node_child(&instance->base, 0);
    if (!bough_instance_turner(instance, &turner)) return bough_fail_memory(error);
    if (turner && first) first = is_as_made(first, turner) ? bough_node_child(first, 0) : NULL;
    bough_release(turner);
    if (!first || &first->base.base != bough_instance_copy(instance, 0))
        survey->fault = "an instance's first child is no longer the source's root as it was placed";
    const BoughSourceTables *tables = survey->source->tables;
    for (uint32_t i = 0; i < tables->count; i++) {
        const BoughObject *copy = bough_instance_copy(instance, i);
        if ((copy || tables->copied[i]) && survey->unsound[i])
            survey->fault = "its own objects have been edited";
        const BoughInstance *inner = bough_cast(BoughInstance, copy),
                            *original = bough_cast(BoughInstance, tables->parts[i].object);
        if (inner && original &&
            (inner->loaded != original->loaded ||
             strcmp(bough_get_text(inner, "source"), bough_get_text(original, "source")) != 0))
            survey->fault = "an instance in it has been given another source";
        if (copy && bough_instance_part(instance, i) != copy)
            survey->fault = "an instance's parts do not match it";
    }
    return true;
}
