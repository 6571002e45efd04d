// Drafts, and which of a text's includes can still be written as links.
#include "../../object/access.h"
#include "../../object/clone.h"
#include "../../object/compare.h"
#include "../../object/containers/sizes_internal.h"
#include "read_internal.h"
#include "rewrite_internal.h"

#include <stdlib.h>

// Noting, while the text is read

// `scenes` counts those that were included before this.
static bool note_include(BoughTextReader *reader, const BoughTextObject *made, size_t *scenes) {
    BoughFileForm *form = reader->context->form;
    BoughObject *top = made->object;
    if (*scenes < reader->scenes.count &&
        bough_get_link(reader->scenes.items[*scenes], "root") == top)
        top = reader->scenes.items[(*scenes)++];
    if (!BOUGH_PUSH(form->includes, (BoughFormInclude){.top = top, .root = made->object}))
        return bough_fail_memory(reader->error);
    BoughFormInclude *include = &form->includes.items[form->includes.count - 1];
    bough_retain(top);
    return bough_read_text_value(bough_yaml_find(made->node, "file"), "file", &include->name,
                                 reader->error) &&
           (include->pristine = bough_clone(top, NULL, reader->error));
}

bool bough_note_text_form(BoughTextReader *reader) {
    BoughFileForm *form = reader->context->form;
    form->is_own = true;
    form->node_count = reader->document.nodes.count;
    if (!form->sources && bough_schema_has_instances(&reader->schema))
        form->sources = BOUGH_SOURCES_EMBEDDED;
    for (size_t i = 0, scenes = 0; i < reader->objects.count; i++) {
        const BoughTextObject *made = &reader->objects.items[i];
        if (made->node->kind != BOUGH_YAML_MAPPING || bough_yaml_find(made->node, "ref")) continue;
        if (made->included && !note_include(reader, made, &scenes)) return false;
        BoughFormObject *noted = bough_form_note(form, made->object);
        if (!noted) return bough_fail_memory(reader->error);
        noted->node = (size_t)(made->node - reader->document.nodes.items) + 1;
    }
    return true;
}

// For the writer

size_t bough_draft_number(const BoughWriteContext *context, const BoughObject *object,
                          size_t position) {
    const BoughFileForm *form = context->draft->form;
    const BoughFormObject *noted = bough_form_find(form, bough_original_of(context, object));
    return noted && noted->node ? noted->node : form->node_count + 1 + position;
}

const char *bough_draft_file(const BoughWriteContext *context, const BoughObject *object) {
    const BoughMapEntry *entry =
        context->draft ? bough_map_find(&context->draft->files, bough_original_of(context, object))
                       : NULL;
    return entry ? entry->pointer : NULL;
}

typedef struct Boundary {
    const BoughWriteContext *context;
    BOUGH_VECTOR(BoughObject *) roots;
    bool failed;
} Boundary;

static bool is_included(const BoughObject *object, void *data) {
    Boundary *boundary = data;
    const BoughWriteContext *context = boundary->context;
    if (!bough_draft_file(context, object))
        return bough_map_find(&context->draft->adopted, bough_original_of(context, object));
    boundary->failed |= !BOUGH_PUSH(boundary->roots, (BoughObject *)object);
    return true;
}

static bool is_other(const BoughObject *object, void *only) {
    return object != only;
}

bool bough_draft_reach(const BoughWriteContext *context, BoughReach *reach, BoughObject *top) {
    Boundary boundary = {.context = context};
    bool ok = bough_reach(reach, top, is_included, &boundary) && !boundary.failed;
    for (size_t i = 0; ok && i < boundary.roots.count; i++)
        ok = bough_reach(reach, boundary.roots.items[i], is_other, boundary.roots.items[i]);
    bough_free(boundary.roots.items);
    return ok;
}

size_t bough_drafted_link(const BoughYaml *node) {
    if (!node || node->kind != BOUGH_YAML_MAPPING) return 0;
    const BoughYaml *id = bough_yaml_find(node, node->count == 2 ? "ref" : "id");
    return id && id->kind == BOUGH_YAML_SCALAR ? bough_as_size(strtoull(id->text, NULL, 10)) : 0;
}

// Choosing the includes to keep

typedef struct Drafter {
    BoughDraft draft;
    BoughWriteContext context; // as the caller's, with that draft
    BoughObject *top;
    BoughMap inside; // from what an include owns, but for its root, to the include
} Drafter;

static BoughLinks clips_of(const BoughObject *scene) {
    const BoughField *field = bough_type_field(scene->type, "clips", NULL);
    return field && field->kind == BOUGH_KIND_LIST ? bough_links(scene, field) : (BoughLinks){0};
}

static bool stop_at_first(void *context, const BoughDifference *difference) {
    (void)context, (void)difference;
    return false;
}

static bool keep(Drafter *drafter, const BoughFormInclude *include) {
    BoughDraft *draft = &drafter->draft;
    BoughMapEntry *file = bough_map_entry(&draft->files, include->root);
    BoughReach owned = {.sharing = true};
    bool ok = file && bough_reach(&owned, include->top, NULL, NULL) &&
              (file->pointer = bough_form_relocate(draft->form, include->name,
                                                   bough_write_place(&drafter->context))) &&
              bough_map_reserve(&drafter->inside, drafter->inside.count + owned.objects.count);
    for (size_t i = 0; ok && i < owned.objects.count; i++)
        if (owned.objects.items[i] != include->root)
            bough_map_entry(&drafter->inside, owned.objects.items[i])->pointer = (void *)include;
    bough_reach_free(&owned);
    BoughLinks clips = include->top == include->root ? (BoughLinks){0} : clips_of(include->top);
    for (size_t i = 0; ok && i < clips.count; i++)
        ok = bough_map_entry(&draft->adopted, clips.items[i]);
    return ok;
}

static void give_up(Drafter *drafter, const BoughFormInclude *include, const char *why) {
    const BoughMapEntry *file = bough_map_find(&drafter->draft.files, include->root);
    bough_free(file->pointer);
    bough_map_remove(&drafter->draft.files, include->root);
    BoughLinks clips = include->top == include->root ? (BoughLinks){0} : clips_of(include->top);
    for (size_t i = 0; i < clips.count; i++)
        bough_map_remove(&drafter->draft.adopted, clips.items[i]);
    bough_write_warn(&drafter->context,
                     "'%s' is copied in, as %s; an Instance keeps its link when it is changed",
                     include->name, why);
}

// A counted link to what is inside makes a copy of that, but no other link can be written.
static bool check_links(Drafter *drafter, const BoughObject *holder) {
    BoughFieldSet fields = holder->type->runtime->owning;
    bool sound = true;
    for (size_t f = 0; f < fields.count; f++) {
        const BoughField *field = fields.items[f];
        BoughLinks links =
            bough_kind_is_link(field->kind) ? bough_links(holder, field) : (BoughLinks){0};
        for (size_t i = 0; i < links.count; i++) {
            const BoughObject *target = bough_links_at(links, i);
            const BoughMapEntry *entry = target ? bough_map_find(&drafter->inside, target) : NULL;
            const BoughFormInclude *include = entry ? entry->pointer : NULL;
            if (!include || !bough_draft_file(&drafter->context, include->root)) continue;
            bool is_clip = bough_map_find(&drafter->draft.adopted, target);
            if (is_clip ? holder == drafter->top : !links.weak) continue;
            give_up(drafter, include, "there is a link to something inside it");
            sound = false;
        }
    }
    return sound;
}

static size_t count_adopted(const Drafter *drafter, const BoughFormInclude *include) {
    BoughLinks clips = clips_of(drafter->top);
    size_t count = 0;
    for (size_t i = 0; i < clips.count; i++) {
        const BoughMapEntry *entry = bough_map_find(&drafter->inside, clips.items[i]);
        count += entry && entry->pointer == include;
    }
    return count;
}

static bool is_edited(const Drafter *drafter, const BoughFormInclude *include) {
    size_t clips = include->top == include->root ? 0 : clips_of(include->top).count;
    bool adopts = bough_type_field(drafter->top->type, "clips", NULL) != NULL;
    return bough_compare(include->top, include->pristine,
                         &(BoughCompareOptions){.report = stop_at_first}, NULL) != 0 ||
           (clips && adopts && count_adopted(drafter, include) != clips);
}

// Giving one up brings its objects into the file, so those are looked through too.
static bool choose_includes(Drafter *drafter, bool is_as_loaded) {
    const BoughFileForm *form = drafter->draft.form;
    for (size_t i = 0; i < form->includes.count; i++)
        if (!keep(drafter, &form->includes.items[i])) return false;
    for (bool settled = is_as_loaded || !form->includes.count, compared = false; !settled;) {
        BoughReach saved = {.sharing = true};
        bool ok = bough_draft_reach(&drafter->context, &saved, drafter->top);
        settled = true;
        for (size_t i = 0; ok && !compared && i < form->includes.count; i++) {
            const BoughFormInclude *include = &form->includes.items[i];
            if (!bough_map_find(&saved.positions, include->root) || !is_edited(drafter, include))
                continue;
            give_up(drafter, include, "it has been edited");
            settled = false;
        }
        compared = true;
        for (size_t i = 0; ok && i < saved.objects.count; i++)
            if (!bough_draft_file(&drafter->context, saved.objects.items[i]))
                settled &= check_links(drafter, saved.objects.items[i]);
        bough_reach_free(&saved);
        if (!ok) return false;
    }
    return true;
}

static bool write_draft(BoughWriteContext *context, const void *data) {
    const Drafter *drafter = data;
    context->path = drafter->context.path;
    context->options = drafter->context.options;
    context->draft = &drafter->draft;
    const BoughFormat *format = bough_format_named("yaml", true, context->error);
    return format && bough_write_graph(context, format, drafter->top);
}

char *bough_draft_text(const BoughWriteContext *context, BoughObject *top) {
    const BoughFileForm *form = context->options->form;
    Drafter drafter = {.draft.form = form, .context = *context, .top = top};
    drafter.context.draft = &drafter.draft;
    char *text = choose_includes(&drafter, !form->draft) || bough_fail_memory(context->error)
                     ? bough_write_to_text(write_draft, &drafter, context->error)
                     : NULL;
    for (size_t i = 0; i < drafter.draft.files.capacity; i++)
        if (drafter.draft.files.entries[i].key) bough_free(drafter.draft.files.entries[i].pointer);
    bough_free(drafter.draft.files.entries);
    bough_free(drafter.draft.adopted.entries);
    bough_free(drafter.inside.entries);
    return text;
}
