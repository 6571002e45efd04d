#include "load.h"

static const double READING_SHARE = 0.6; // of the progress bar

static bool note_progress(void *task, double fraction) {
    bough_task_set_progress(task, READING_SHARE * fraction);
    return !bough_task_is_cancelled(task);
}

static void *read_top(BackgroundLoad *load, const BoughLoadOptions *options) {
    if (load->copy) return work_copy_read(load->copy, *options, &load->error);
    if (!load->is_new)
        return *load->path ? load_object(load->path, options, &load->error)
                           : demo_scene_new(&load->error);
    // Read as text, so that it has a form, and a save as text links its images.
    static const char EMPTY[] = "bough: 1\nroot:\n  type: Node\n  name: root\n";
    BoughLoadOptions as_text = *options;
    as_text.format = "yaml";
    as_text.path = load->path;
    return bough_load_memory(EMPTY, sizeof EMPTY - 1, &as_text, &load->error);
}

static BoughScene *read_scene(BackgroundLoad *load, BoughTask *task) {
    const ViewerOptions *options = load->options;
    BoughLoadOptions watched = options->load;
    watched.progress = note_progress;
    watched.context = task;
    watched.form = &load->form;
    void *loaded = read_top(load, &watched);
    load->is_bare = load->form && bough_is(loaded, BOUGH_TYPE(BoughNode));
    BoughScene *scene = as_scene(loaded, load->path, &load->error);
    if (load->copy || load->is_new || (*load->path && !load->adds_animation)) return scene;
    return with_additions(scene, &options->additions, &options->load, &load->error);
}

// Does here what the first frame would otherwise stall on.
static void decode_ahead(const Document *document, BoughTask *task) {
    size_t count = document->kept.count;
    for (size_t i = 1; i < count && !bough_task_is_cancelled(task); i += 2) {
        BoughTexture *texture = bough_cast(BoughTexture, document->kept.items[i]);
        if (!texture) continue;
        bough_texture_image(texture, &(BoughImage){0}, NULL);
        bough_task_set_progress(task, 0.8 + 0.2 * (double)i / (double)count);
    }
    bough_update_bounds(document->shown->root);
}

// No undo leads back to the file, and the authored pages are found from where it is saved.
static bool mark_as_recovered(BackgroundLoad *load) {
    const WorkNote *note = &load->copy->note;
    load->document->saved = SIZE_MAX;
    return bough_relocate_pages(load->document->authored->root, note->origin, note->path,
                                &load->error);
}

static void run_load(BoughTask *task, void *data) {
    BackgroundLoad *load = data;
    BoughScene *scene = read_scene(load, task);
    bough_task_set_progress(task, READING_SHARE);
    if (scene) load->document = document_new(scene, &load->error);
    if (!load->document) return;
    load->document->form = load->form;
    load->document->is_bare = load->is_bare;
    load->form = NULL;
    if (load->copy && !mark_as_recovered(load)) {
        document_free(load->document);
        load->document = NULL;
        return;
    }
    decode_ahead(load->document, task);
}

static void free_load(BackgroundLoad *load) {
    work_copy_close(load->copy);
    bough_file_form_free(load->form);
    document_free(load->document);
    bough_free(load);
}

static void finish_load(BoughTask *task, void *data) {
    (void)task;
    BackgroundLoad *load = data;
    load->task = NULL;
    if (load->is_given_up) free_load(load);
}

BackgroundLoad *load_start(BoughChannel *channel, const BackgroundLoad *wanted, BoughError *error) {
    BackgroundLoad *load = bough_allocate(1, sizeof *load);
    if (!load) {
        work_copy_close(wanted->copy);
        bough_fail_memory(error);
        return NULL;
    }
    *load = *wanted;
    load->task = bough_task_start(channel, run_load, finish_load, load, error);
    if (load->task) return load;
    free_load(load);
    return NULL;
}

void load_give_up(BackgroundLoad *load) {
    if (!load) return;
    load->is_given_up = true;
    if (load->task)
        bough_task_cancel(load->task);
    else
        free_load(load);
}
