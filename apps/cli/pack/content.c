#include "../../../object/platform/path_internal.h"
#include "../output.h"
#include "content_internal.h"

#include <stdio.h>
#include <stdlib.h>

static bool starts_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

static void enter(Plan *plan, json_t *index, const char *key, size_t number) {
    if (!json_object_get(index, key))
        plan->bundle->ran_out |=
            json_object_set_new_nocheck(index, key, json_integer((json_int_t)number)) != 0;
}

// NULL if memory runs out.
static Asset *add_asset(Plan *plan, Asset wanted) {
    Asset *asset = keep(plan->bundle, bough_allocate(1, sizeof *asset));
    if (!asset || !BOUGH_PUSH(plan->assets, asset)) {
        plan->bundle->ran_out = true;
        return NULL;
    }
    *asset = wanted;
    enter(plan, plan->by_origin, asset->origin, plan->assets.count - 1);
    if (asset->place) enter(plan, plan->by_place, asset->place, plan->assets.count - 1);
    return asset;
}

// NULL if there is no such file.
static Asset *asset_at(Plan *plan, const char *real) {
    Asset *known = find_asset(plan, plan->by_origin, real);
    if (known || is_folder(real) || !bough_can_read_file(real)) return known;
    const char *origin = formatted(plan->bundle, "%s", real);
    const char *place =
        starts_with(origin, plan->real_top) ? origin + strlen(plan->real_top) : NULL;
    return add_asset(plan, (Asset){.path = origin, .origin = origin, .place = place});
}

// Surveying: what each scene reads where it is now.

typedef struct Survey {
    Plan *plan;
    json_t *told; // of missing files, since each scene that shows another repeats its warnings
    bool is_quiet, failed;
} Survey;

static void report_missing(Survey *survey, const char *message) {
    if (survey->is_quiet || json_object_get(survey->told, message)) return;
    json_object_set_new_nocheck(survey->told, message, json_null());
    BoughError error = {.kind = BOUGH_ERROR_IO};
    bough_printable(error.message, sizeof error.message, message);
    if (survey->plan->request->allow_missing)
        report_warning("%s", message);
    else
        report_error(&error);
}

// A load goes on without an image, a sound or a side file, and says so in these words.
static void hear_warning(void *survey, const char *message) {
    static const char *const signs[] = {": missing ", " was not found",
                                        " cannot be used: ", ": not read: "};
    for (size_t i = 0; i < BOUGH_COUNT_OF(signs); i++)
        if (strstr(message, signs[i])) report_missing(survey, message);
}

static bool has_bytes(const Asset *asset, const char *word) {
    for (size_t at = 0, length = strlen(word); at + length <= asset->size; at++)
        if (asset->bytes[at] == (uint8_t)*word && !memcmp(asset->bytes + at, word, length))
            return true;
    return false;
}

// By its content, and not only its suffix.
static bool is_own_text(const Asset *asset) {
    const char *format = bough_identify(asset->bytes, asset->size, NULL);
    return (format && !strcmp(format, "yaml")) || has_bytes(asset, "\nbough:");
}

// A game may keep YAML and XML of its own. Assimp and Draco are not on every platform.
static bool classify(Plan *plan, Asset *asset, BoughError *error) {
    uint8_t *bytes = bough_read_file(asset->path, &asset->size, error);
    if (!bytes) return false;
    asset->bytes = bytes;
    const char *format = bough_identify(bytes, asset->size, asset->path);
    if (!format) format = "";
    bool is_assimp = !strcmp(format, "assimp");
    asset->is_text = !strcmp(format, "yaml");
    asset->is_scene = asset->is_text ? is_own_text(asset)
                      : is_assimp    ? is_scene_file(asset->path)
                                     : *format && strcmp(format, "bsa") != 0;
    asset->needs_converting =
        is_assimp || (!strcmp(format, "gltf") && has_bytes(asset, "KHR_draco_mesh_compression"));
    asset->bytes = asset->is_text ? keep(plan->bundle, bytes) : NULL;
    if (!asset->is_text) bough_free(bytes);
    return !plan->bundle->ran_out || bough_fail_memory(error);
}

static BoughWalk walk_of(void *loaded) {
    const BoughScene *scene = bough_cast(BoughScene, loaded);
    return (BoughWalk){.top = scene ? scene->root : bough_cast(BoughNode, loaded)};
}

// A pager leaves one that has children alone.
static BoughPage *next_page(BoughWalk *walk) {
    for (BoughNode *node; walk->top && (node = bough_walk_next(walk));) {
        BoughPage *page = bough_cast(BoughPage, node);
        if (page && page->file && !bough_node_child_count(node)) return page;
    }
    return NULL;
}

static const char *page_path(Bundle *bundle, const char *scene, const BoughPage *page) {
    const char *source = bough_page_source(page);
    return path_in(bundle, folder_of(bundle, source ? source : scene), page->file);
}

static void note_read(Plan *plan, Asset *scene, Asset *read) {
    if (read && read->last_seen != plan->listings && !BOUGH_PUSH(scene->reads, read))
        plan->bundle->ran_out = true;
    if (read) read->last_seen = plan->listings;
}

// No load has held a page against the confinement yet.
static bool note_pages(Survey *survey, Asset *scene, void *loaded, BoughError *error) {
    Bundle *bundle = survey->plan->bundle;
    const char *confine = survey->plan->request->loading.confine;
    const char *bound = confine ? path_in(bundle, resolved_path(bundle, confine), "") : "";
    BoughWalk walk = walk_of(loaded);
    for (BoughPage *page; (page = next_page(&walk));) {
        const char *real = resolved_path(bundle, page_path(bundle, scene->path, page));
        if (is_there(real) && !starts_with(real, bound)) {
            bough_fail(error, BOUGH_ERROR_LIMIT, "the page '%.300s' is outside the folder '%.300s'",
                       page->file, confine);
            return bough_error_in_file(error, scene->path);
        }
        Asset *file = asset_at(survey->plan, real);
        note_read(survey->plan, scene, file);
        if (file)
            file->is_page = true;
        else
            report_missing(survey,
                           formatted(bundle, "%s: missing page '%s'", scene->path, page->file));
    }
    return true;
}

static BoughLoadOptions given_options(const Plan *plan, BoughWarningFunction *warn, void *context) {
    BoughLoadOptions options = plan->request->loading;
    options.warn = warn;
    options.context = context;
    return options;
}

static bool survey_scene(Survey *survey, Asset *scene, BoughError *error) {
    Plan *plan = survey->plan;
    BoughLoadOptions options = given_options(plan, hear_warning, survey);
    json_t *asked = json_object();
    void *loaded = watch_disk(asked, error) ? bough_load(scene->path, &options, error) : NULL;
    stop_watching();
    plan->listings++;
    for (void *at = json_object_iter(asked); loaded && at; at = json_object_iter_next(asked, at))
        note_read(plan, scene, asset_at(plan, json_object_iter_key(at)));
    bool ok = loaded && note_pages(survey, scene, loaded, error);
    json_decref(asked);
    bough_release(loaded);
    return ok;
}

// A file that is only part of another need not load by itself. Nor need one whose suffix Assimp
// claims, as it claims many.
static void survey_asset(Survey *survey, Asset *asset) {
    BoughError error;
    survey->is_quiet = !asset->is_named && !asset->is_page;
    bool is_read = classify(survey->plan, asset, &error);
    asset->is_scene |= asset->is_page;
    if (!is_read) {
        survey->failed = report_error(&error);
    } else if (asset->is_scene && !survey_scene(survey, asset, &error)) {
        asset->is_scene = false;
        if (survey->is_quiet) return;
        if (asset->needs_converting && !asset->is_page && strstr(error.cause, "Assimp cannot"))
            report_warning("%s; it is packed as it is", error.message);
        else
            survey->failed = report_error(&error);
    }
}

static bool survey_all(Plan *plan) {
    Survey survey = {plan, json_object(), .failed = false};
    for (size_t i = 0; i < plan->assets.count; i++) {
        show_progress((void *)"reading the scenes", (double)i / (double)plan->assets.count);
        survey_asset(&survey, plan->assets.items[i]);
    }
    clear_progress();
    size_t missing = plan->request->allow_missing ? 0 : json_object_size(survey.told);
    if (missing) fprintf(stderr, "%zu missing; --allow-missing packs the rest\n", missing);
    json_decref(survey.told);
    return !survey.failed && !missing;
}

// They keep their places among themselves, so that their names for each other hold.
static void place_outsiders(Plan *plan) {
    Bundle *bundle = plan->bundle;
    const char *shared = NULL, *folder = "outside/";
    for (size_t i = 0; i < plan->assets.count; i++) {
        const Asset *asset = plan->assets.items[i];
        if (!asset->place)
            shared = shared_folder(bundle, shared ? shared : asset->origin, asset->origin);
    }
    for (size_t i = 0, number = 2; i < plan->assets.count;) {
        const char *place = plan->assets.items[i++]->place;
        if (!place || !starts_with(place, folder) || bundle->ran_out) continue;
        folder = formatted(bundle, "outside-%zu/", number++);
        i = 0;
    }
    for (size_t i = 0; shared && i < plan->assets.count; i++) {
        Asset *asset = plan->assets.items[i];
        if (asset->place) continue;
        const char *rest = asset->origin + strlen(shared);
        bool has_drive = !*shared && *rest && rest[1] == ':';
        asset->place =
            formatted(bundle, "%s%.*s%s", folder, has_drive, rest, has_drive ? rest + 2 : rest);
        enter(plan, plan->by_place, asset->place, i);
    }
}

// Settling: making each scene load from the bundle.

static void mark_seen(Plan *plan, const Asset *asset) {
    find_asset(plan, plan->by_origin, asset->origin)->last_seen = plan->listings;
}

// Whether it reads in the bundle every file that it read before, or what that was made part of.
static bool loads_as_planned(Plan *plan, Asset *scene, BoughError *error) {
    const char *path = formatted(plan->bundle, PLANNED_TOP "%s", scene->place);
    BoughLoadOptions options = {.warn = ignore_warning};
    void *loaded = watch_plan(plan, &scene->uses, error) ? bough_load(path, &options, error) : NULL;
    BoughWalk walk = loaded ? walk_of(loaded) : (BoughWalk){0};
    for (BoughPage *page; (page = next_page(&walk));)
        bough_can_read_file(page_path(plan->bundle, path, page));
    bough_release(loaded);
    stop_watching();
    if (plan->bundle->ran_out) return bough_fail_memory(error);
    if (!loaded) return false;
    plan->listings++;
    for (size_t i = 0; i < scene->uses.count; i++) {
        const Asset *used = scene->uses.items[i];
        mark_seen(plan, used);
        for (size_t j = 0; used->is_converted && j < used->reads.count; j++)
            mark_seen(plan, used->reads.items[j]);
    }
    for (size_t i = 0; i < scene->reads.count; i++)
        if (scene->reads.items[i]->last_seen != plan->listings)
            return bough_fail(error, BOUGH_ERROR_IO, "once packed, %s would not find %s",
                              scene->path, scene->reads.items[i]->path);
    return true;
}

// They are embedded, so their paths only say where the names of their pages start.
static bool put_sources_beside(Bundle *bundle, void *loaded, BoughError *error) {
    BoughWalk walk = walk_of(loaded);
    bool ok = true;
    for (BoughNode *node; ok && walk.top && (node = bough_walk_next(&walk));) {
        const char *source =
            bough_is(node, BOUGH_TYPE(BoughInstance)) ? bough_get_text(node, "source") : NULL;
        ok = !source || bough_set_text(node, "source",
                                       formatted(bundle, "%s", bough_path_name(source)), error);
    }
    bough_walk_end(&walk);
    return ok;
}

// Into a whole .bough file. Its name stays, since a format is known by its content.
static bool convert(Plan *plan, Asset *scene, BoughError *error) {
    BoughLoadOptions options = given_options(plan, ignore_warning, NULL);
    void *loaded = bough_load(scene->path, &options, error);
    if (!loaded) return false;
    bool ok = true;
    BoughWalk walk = walk_of(loaded);
    for (BoughPage *page; ok && (page = next_page(&walk));) {
        const char *real = resolved_path(plan->bundle, page_path(plan->bundle, scene->path, page));
        const Asset *file = find_asset(plan, plan->by_origin, real);
        ok = !file || bough_set_text(page, "file",
                                     name_between(plan->bundle, scene->place, file->place), error);
    }
    ok = ok && put_sources_beside(plan->bundle, loaded, error);
    BoughSaveOptions saving = {.format = "bough", .compress = true};
    void *bytes = ok ? bough_save_memory(loaded, &scene->size, &saving, error) : NULL;
    bough_release(loaded);
    if (!bytes) return bough_error_in_file(error, scene->path);
    scene->bytes = keep(plan->bundle, bytes);
    scene->is_converted = true;
    return scene->bytes || bough_fail_memory(error);
}

static bool settle(Plan *plan, Asset *scene, BoughError *error) {
    if (scene->is_text) rename_files_in(plan, scene);
    return (!scene->needs_converting && loads_as_planned(plan, scene, error)) ||
           (convert(plan, scene, error) && loads_as_planned(plan, scene, error));
}

static int by_reads(const void *a, const void *b) {
    const Asset *first = *(Asset *const *)a, *second = *(Asset *const *)b;
    return first->reads.count != second->reads.count
               ? (first->reads.count < second->reads.count ? -1 : 1)
               : strcmp(first->place, second->place);
}

// A scene reads more files than any that it shows, and so is settled after them.
static bool settle_all(Plan *plan, BoughError *error) {
    Assets order = {0};
    bool ok = !plan->bundle->ran_out || bough_fail_memory(error);
    for (size_t i = 0; ok && i < plan->assets.count; i++)
        ok = !plan->assets.items[i]->is_scene || BOUGH_PUSH(order, plan->assets.items[i]) ||
             bough_fail_memory(error);
    if (order.count) qsort(order.items, order.count, sizeof(Asset *), by_reads);
    for (size_t i = 0; ok && i < order.count; i++) {
        show_progress((void *)"trying the scenes", (double)i / (double)order.count);
        ok = settle(plan, order.items[i], error);
    }
    clear_progress();
    bough_free(order.items);
    return ok;
}

static void take(Plan *plan, Assets *taken, Asset *asset) {
    if (asset->is_packed) return;
    asset->is_packed = true;
    plan->bundle->ran_out |= !BOUGH_PUSH(*taken, asset);
    add_piece(plan->bundle, (Piece){asset->place, asset->origin, asset->bytes, asset->size, false});
    if (asset->is_converted)
        printf("%s is packed as one whole .bough file, under that name\n", shown(asset->place));
}

// A file that only converted scenes read is left behind.
static void take_used(Plan *plan) {
    Assets taken = {0};
    for (size_t i = 0; i < plan->assets.count; i++)
        if (plan->assets.items[i]->is_named) take(plan, &taken, plan->assets.items[i]);
    for (size_t i = 0; i < taken.count; i++)
        for (size_t j = 0; j < taken.items[i]->uses.count; j++)
            take(plan, &taken, taken.items[i]->uses.items[j]);
    bough_free(taken.items);
}

static void add_named(Plan *plan) {
    Bundle *bundle = plan->bundle;
    const ContentRequest *request = plan->request;
    const char *program = resolved_path(bundle, request->program);
    for (size_t i = 0; i < request->files->count && !bundle->ran_out; i++) {
        const char *path = request->files->items[i], *whole = absolute_path(bundle, path);
        Asset asset = {.path = path, .origin = resolved_path(bundle, path), .is_named = true};
        if (!starts_with(whole, request->top) || !strcmp(asset.origin, program)) continue;
        asset.place = whole + strlen(request->top);
        if (!find_asset(plan, plan->by_place, asset.place)) add_asset(plan, asset);
    }
}

bool add_content(Bundle *bundle, const ContentRequest *request) {
    Plan plan = {bundle, request, path_in(bundle, resolved_path(bundle, request->top), ""),
                 .by_origin = json_object(), .by_place = json_object()};
    add_named(&plan);
    BoughError error;
    bool ok = survey_all(&plan);
    if (ok) place_outsiders(&plan);
    if (ok && !(ok = settle_all(&plan, &error))) report_error(&error);
    if (ok) take_used(&plan);
    for (size_t i = 0; i < plan.assets.count; i++) {
        bough_free(plan.assets.items[i]->reads.items);
        bough_free(plan.assets.items[i]->uses.items);
    }
    bough_free(plan.assets.items);
    json_decref(plan.by_origin);
    json_decref(plan.by_place);
    return ok;
}
