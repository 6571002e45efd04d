// Merges a scene into its text, and checks the result by reading it back.
#include "rewrite_internal.h"

#include <string.h>

static void ignore_warning(void *context, const char *message) {
    (void)context, (void)message;
}

bool bough_draft_form(BoughFileForm *form, BoughObject *top, BoughError *error) {
    BoughSaveOptions options = {.warn = ignore_warning, .sources = form->sources, .form = form};
    BoughWriteContext context = {
        .path = form->path, .suffix = "yaml", .options = &options, .error = error};
    return (form->draft = bough_draft_text(&context, top)) != NULL;
}

typedef struct Parse {
    BoughYamlDocument *document;
    const void *text;
    size_t size;
} Parse;

static bool run_parser(BoughReadContext *context, void *data) {
    const Parse *job = data;
    return bough_yaml_parse(job->document, context, job->text, job->size);
}

// The text is one that has been loaded, or made from a scene, so it needs no limits.
static bool parse(BoughYamlDocument *document, const void *text, size_t size) {
    BoughLoadOptions options = {.limits = {.max_bytes = UINT64_MAX, .max_nesting = UINT64_MAX}};
    return bough_read_with(NULL, &options, run_parser, &(Parse){document, text, size}, NULL);
}

static bool is_id(const BoughYaml *node, const BoughYaml *first) {
    return node > first && node[-1].kind == BOUGH_YAML_SCALAR && node->plain &&
           (strcmp(node[-1].text, "id") == 0 || strcmp(node[-1].text, "ref") == 0);
}

// Whether the two ids were first met at the same place.
static bool are_paired(BoughDictionary *seen, const BoughYaml *a, const BoughYaml *b) {
    BoughDictionaryEntry *first = bough_dictionary_entry(&seen[0], a->text, a->count);
    BoughDictionaryEntry *second = bough_dictionary_entry(&seen[1], b->text, b->count);
    return first && second && first - seen[0].entries == second - seen[1].entries;
}

// But for the numbers of their objects.
static bool drafts_agree(const BoughYamlDocument *first, const BoughYamlDocument *second) {
    BoughDictionary seen[2] = {0};
    bool same = first->nodes.count == second->nodes.count;
    for (size_t i = 0; same && i < first->nodes.count; i++) {
        const BoughYaml *a = &first->nodes.items[i], *b = &second->nodes.items[i];
        if (a->kind != BOUGH_YAML_SCALAR || b->kind != BOUGH_YAML_SCALAR)
            same = a->kind == b->kind && a->count == b->count;
        else if (is_id(a, first->nodes.items))
            same = are_paired(seen, a, b);
        else
            same = a->plain == b->plain && strcmp(a->text, b->text) == 0;
    }
    bough_free(seen[0].entries);
    bough_free(seen[1].entries);
    return same;
}

static bool reads_back(const BoughWriteContext *context, const BoughMerge *merge) {
    BoughFileForm *form = NULL;
    BoughLoadOptions options = merge->form->options;
    options.path = bough_write_place(context) ? bough_write_place(context) : merge->form->path;
    options.warn = ignore_warning;
    options.form = &form;
    bough_release(bough_load_memory(merge->result.items, merge->result.count, &options, NULL));
    BoughYamlDocument found = {0};
    bool same = form && parse(&found, form->draft, strlen(form->draft)) &&
                drafts_agree(&found, &merge->after);
    bough_yaml_free(&found);
    bough_file_form_free(form);
    return same;
}

static bool merge_draft(BoughWriteContext *context, BoughMerge *merge, const char *draft) {
    const BoughFileForm *form = merge->form;
    merge->written.keeps_extents = merge->after.keeps_extents = true;
    return parse(&merge->written, form->text, form->size) &&
           parse(&merge->before, form->draft, strlen(form->draft)) &&
           parse(&merge->after, draft, strlen(draft)) && bough_merge_text(merge) &&
           reads_back(context, merge);
}

bool bough_rewrite_text(BoughWriteContext *context, const BoughFormat *format, BoughObject *top) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    const BoughFileForm *form = context->options->form;
    char *draft = bough_draft_text(context, top);
    if (!draft) return false;
    BoughMerge merge = {.form = form};
    bool ok;
    if (strcmp(draft, form->draft) == 0) {
        ok = bough_write_bytes(context, form->text, form->size);
    } else if (merge_draft(context, &merge, draft)) {
        if (merge.drops_comments)
            bough_write_warn(context,
                             "a branch that has moved to between brackets loses its comments");
        if (form->size >= 3 && memcmp(form->text, byte_order_mark, 3) == 0)
            bough_write_text(context, byte_order_mark);
        ok = bough_write_bytes(context, merge.result.items, merge.result.count);
    } else {
        bough_write_warn(context, "the changes do not fit into the text as it is written, so it is "
                                  "written afresh, without its comments, ids and {file:} links");
        ok = bough_write_graph(context, format, top);
    }
    bough_yaml_free(&merge.written);
    bough_yaml_free(&merge.before);
    bough_yaml_free(&merge.after);
    bough_free(merge.result.items);
    bough_free(draft);
    return ok;
}
