// The reader and writer of NIF and KF files.
#include "../../../object/user_data.h"
#include "../../encoding.h"
#include "edit_internal.h"
#include "import_internal.h"
#include "origin_internal.h"
#include "text_internal.h"

#include <stdio.h>

static void note_source(NifImport *import) {
    char version[16], format[32];
    snprintf(format, sizeof format, "NIF %s",
             bough_nif_version_text(import->file->version, version));
    bough_nif_note(import, import->scene, "source_format", format);
    const char *encoding = import->context->options->encoding;
    if (encoding) bough_nif_note(import, import->scene, "source_encoding", encoding);
}

// An entry for each type, in the order of the file, with the count of its blocks.
static void note_losses(NifImport *import) {
    BoughDictionary counts = {0};
    for (size_t i = 0; i < import->file->block_count; i++) {
        const NifBlock *block = &import->file->blocks[i];
        // A blend holds only the state of sequences in play.
        bool lost = !import->slots[i].kept && !nif_is(block, "NiBlendInterpolator");
        void **count = !lost ? NULL : bough_nif_name(import, &counts, block->type_name);
        if (count && !*count) {
            void *note = bough_nif_note(import, import->scene, block->type ? "dropped" : "unknown",
                                        block->type_name);
            *count = bough_nif_array(import, note, "numbers", NULL, 1, 1);
        }
        if (count && *count) ++*(double *)*count;
    }
    bough_free(counts.entries);
}

static void report(NifImport *import, size_t step, size_t instance) {
    double done = ((double)step + (double)instance / (double)import->instances.count) / 2;
    if (instance % 256 == 0 && !import->failed)
        bough_nif_check(import, bough_read_progress(import->context, 0.4 + 0.55 * done));
}

static void import_scene(NifImport *import) {
    import->slots = bough_nif_scratch(import, import->file->block_count, sizeof *import->slots);
    import->scene = nif_new(import, BoughScene);
    if (import->failed) return;
    import->scene->up = BOUGH_UP_Z;
    note_source(import);
    bough_nif_start_search(import);
    bough_nif_build_tree(import);
    bough_nif_name_nodes(import);
    for (size_t i = 0; i < import->instances.count && !import->failed; i++) {
        NifInstance *instance = &import->instances.items[i];
        bough_nif_add_extra_data(import, instance->block, instance->node);
        bough_nif_add_states(import, instance);
        bough_nif_add_effects(import, instance);
        bough_nif_add_geometry(import, instance);
        report(import, 0, i);
    }
    for (size_t i = 0; i < import->instances.count && !import->failed; i++) {
        const NifInstance *instance = &import->instances.items[i];
        bough_nif_add_controllers(import, instance->block, instance->node);
        report(import, 1, i);
    }
    if (import->failed) return;
    bough_nif_add_sequences(import);
    bough_nif_add_marked_clips(import);
    bough_nif_add_default_states(import);
    note_losses(import);
}

static void *read_nif(BoughReadContext *context, const uint8_t *bytes, size_t size) {
    char *probe = bough_decode_text("", context->options->encoding, context->error);
    if (!probe) return NULL;
    bough_free(probe);

    NifFile file;
    NifImport import = {.file = &file, .context = context, .error = context->error};
    if (bough_nif_check(&import, bough_nif_parse(&file, context, bytes, size)))
        import_scene(&import);
    bough_nif_keep_origin(&import, bytes, size);
    void *scene = import.failed ? NULL : bough_retain(import.scene);

    bough_nif_end_search(&import);
    for (size_t i = 0; i < import.made.count; i++) bough_release(import.made.items[i]);
    bough_free(import.made.items);
    bough_free(import.instances.items);
    bough_free(import.attributions.items);
    bough_free(import.sources.entries);
    bough_free(import.nodes.entries);
    bough_free(import.stand_ins.entries);
    bough_free(import.timeline.items);
    bough_free(import.text_keys.items);
    bough_nif_free(&file);
    return scene;
}

static bool starts_with(const uint8_t *bytes, size_t size, const char *text) {
    return size >= strlen(text) && !memcmp(bytes, text, strlen(text));
}

static bool recognise(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    return starts_with(bytes, size, "NetImmerse File Format") ||
           starts_with(bytes, size, "Gamebryo File Format");
}

BOUGH_DEFINE_FORMAT(nif, .suffixes = BOUGH_SUFFIXES("nif", "kf"), .recognise = recognise,
                    .read = read_nif, .write = bough_nif_export);

// The text is made into the file's bytes, so that both forms give one scene.
static void *read_text(BoughReadContext *context, const uint8_t *text, size_t size) {
    NifFile file;
    BoughBytes bytes = {0};
    bool ok = bough_nif_read_text(&file, context, text, size) && bough_nif_write(&file, &bytes) &&
              bough_read_charge_bytes(context, bytes.size);
    bough_nif_free(&file);
    void *scene = ok ? read_nif(context, bytes.data, bytes.size) : NULL;
    if (!scene) context->error->offset = -1; // it is not one in the text
    bough_free(bytes.data);
    return scene;
}

static bool recognise_text(const uint8_t *bytes, size_t size, const char *suffix) {
    (void)suffix;
    return bough_nif_is_text(bytes, size);
}

BOUGH_DEFINE_FORMAT(niftxt, .suffixes = BOUGH_SUFFIXES("niftxt"), .recognise = recognise_text,
                    .read = read_text, .write = bough_nif_export_text);
