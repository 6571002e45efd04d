#include "relinking.h"

#include "selection.h"

#include <string.h>

const Holdings *document_holdings(Document *document) {
    if (document->holdings.all.count && document->held_at == document->relinks)
        return &document->holdings;
    free_holdings(&document->holdings);
    document->held_at = document->relinks;
    if (list_holdings(&document->holdings, document->authored)) return &document->holdings;
    free_holdings(&document->holdings);
    return NULL;
}

bool edit_replace(Document *document, const LinkWalk *walk, void *target, BoughError *error) {
    void *object = (void *)walk->object;
    const char *name = walk->field->name;
    if (!is_list(walk->field)) return edit_link(document, object, name, target, error);
    return edit_remove_at(document, object, name, walk->index, error) &&
           edit_insert(document, object, name, walk->index, target, error);
}

// What an instance keeps of its source is in the scene too.
static bool list_everything(const Document *document, BoughMap *present, BoughError *error) {
    size_t count;
    BoughObject **owned = bough_list_owned(document->authored, &count, error);
    bool ok = owned && (bough_map_reserve(present, count) || bough_fail_memory(error));
    for (size_t i = 0; ok && i < count; i++) bough_map_entry(present, owned[i]);
    bough_free(owned);
    return ok;
}

// A node's list is a set. In any other the place of each link has a meaning.
static bool cut_link(Document *document, const Holding *holding, LinkWalk *walk,
                     BoughError *error) {
    LinkWalk shown = *walk;
    document->links_cut += !is_bookkeeping(walk->field);
    shown.object = twin_of(document, holding->object);
    void *object = (void *)shown.object,
         *clip = twin_of(document, bough_cast(BoughClip, holding->holder));
    if (clip && bough_is(object, BOUGH_TYPE(BoughController)) &&
        !strcmp(walk->field->name, "target"))
        return edit_remove(document, clip, "tracks", object, error);
    if (!is_list(walk->field) || !bough_is(object, BOUGH_TYPE(BoughNode)) ||
        is_bookkeeping(walk->field))
        return edit_replace(document, &shown, NULL, error);
    walk->next--;
    walk->count--;
    return edit_remove_at(document, object, walk->field->name, walk->index, error);
}

static bool is_authors_link(const LinkWalk *walk) {
    return !is_counted(walk->field) &&
           (!is_bookkeeping(walk->field) || !strcmp(walk->field->name, "parts"));
}

bool cut_loose_links(Document *document, BoughError *error) {
    BoughMap present = {0};
    Holdings holdings = {0};
    bool ok = list_everything(document, &present, error) &&
              (list_holdings(&holdings, document->authored) || bough_fail_memory(error));
    for (size_t i = 0; ok && i < holdings.all.count; i++) {
        const Holding *holding = &holdings.all.items[i];
        if (!twin_of(document, holding->object)) continue;
        for (LinkWalk walk = {.object = holding->object}; ok && next_link(&walk);)
            if (is_authors_link(&walk) && !bough_map_find(&present, walk.target))
                ok = cut_link(document, holding, &walk, error);
    }
    free_holdings(&holdings);
    bough_free(present.entries);
    return ok;
}

bool redirect_links(Document *document, BoughNode *old, BoughNode *fresh, BoughError *error) {
    Holdings holdings = {0};
    bool ok = list_holdings(&holdings, document->shown) || bough_fail_memory(error);
    for (size_t i = 0; ok && i < holdings.all.count; i++) {
        void *holder = holdings.all.items[i].object;
        for (LinkWalk walk = {.object = holder};
             ok && twin_of(document, holder) && next_link(&walk);) {
            const BoughNode *node = bough_cast(BoughNode, walk.target);
            if (!is_authors_link(&walk) || !is_under(node, old)) continue;
            void *other = node == old         ? fresh
                          : *bough_name(node) ? bough_node_find(fresh, bough_name(node))
                                              : NULL;
            if (bough_is(other, walk.field->target))
                ok = edit_replace(document, &walk, other, error);
        }
    }
    free_holdings(&holdings);
    return ok && cut_loose_links(document, error);
}
