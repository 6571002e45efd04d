#include "sharing.h"

#include "overrides.h"
#include "relinking.h"
#include "viewer.h"

#include <stdio.h>

static size_t links_to(Document *document, const void *object) {
    const Holdings *holdings = document_holdings(document);
    const Holding *holding = holdings ? holding_of(holdings, twin_of(document, object)) : NULL;
    return holding ? holding->links : 0;
}

// Such a part is in every instance of the source, those still to be made too.
static bool is_sources(Document *document, const BoughNode *node, const void *object) {
    const BoughNode *instance = instance_holding(document, node, object);
    for (size_t i = 0, count = instance ? bough_list_count(instance, "parts") : 0; i < count; i++)
        if (bough_list_at(instance, "parts", i) == object) return false;
    return instance != NULL;
}

static bool is_inherited(const Selection *selection) {
    const void *first = selection->trail.items[0];
    return bough_is(first, BOUGH_TYPE(BoughState)) && !link_between(selection->node, first).field;
}

const char *describe_sharing(Viewer *viewer) {
    static char text[128];
    const Selection *selection = &viewer->selection;
    size_t most = 0;
    bool from_source = false;
    for (size_t i = 0; i < selection->trail.count; i++) {
        size_t links = links_to(viewer->document, selection->trail.items[i]);
        if (links > most) most = links;
        from_source |= is_sources(viewer->document, selection->node, selection->trail.items[i]);
    }
    snprintf(text, sizeof text, "Shared: an edit shows in %zu places.", most);
    if (most > 1) return text;
    if (from_source) return "Shared by all instances of its file.";
    return selection->trail.count && selection->node && is_inherited(selection)
               ? "Shared: it is set on a node above."
               : NULL;
}

bool can_make_own(const Viewer *viewer) {
    const Selection *selection = &viewer->selection;
    const void *holder = selection->node;
    for (size_t i = 0; holder && i < selection->trail.count; holder = selection->trail.items[i++])
        if (!link_between(holder, selection->trail.items[i]).field &&
            (i || !is_inherited(selection)))
            return false;
    return holder && twin_of(viewer->document, holder);
}

bool make_own(Viewer *viewer, BoughError *error) {
    Document *document = viewer->document;
    Selection *selection = &viewer->selection;
    void *holder = selection->node;
    for (size_t i = 0; i < selection->trail.count; holder = selection->trail.items[i++]) {
        void *shared = selection->trail.items[i];
        LinkWalk link = link_between(holder, shared);
        if (link.field && links_to(document, shared) == 1 &&
            !is_sources(document, selection->node, shared))
            continue;
        void *own = bough_clone(twin_of(document, shared),
                                &(BoughCloneOptions){.share_resources = true}, error);
        own = document_adopt(document, own, error);
        if (!own || !(link.field ? edit_replace(document, &link, own, error) &&
                                       note_own_part(document, selection->node, shared, own, error)
                                 : edit_insert(document, holder, "states",
                                               bough_list_count(holder, "states"), own, error)))
            return false;
        // What the copy owns alone has been copied with it.
        if (i + 1 < selection->trail.count) {
            LinkWalk next = link_between(shared, selection->trail.items[i + 1]);
            selection->trail.items[i + 1] = bough_list_at(own, next.field->name, next.index);
        }
        selection->trail.items[i] = own;
    }
    return true;
}
