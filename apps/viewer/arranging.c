#include "arranging.h"

#include "authoring.h"
#include "links.h"
#include "notices.h"
#include "overrides.h"
#include "placing.h"
#include "relinking.h"
#include "viewer.h"

#include <string.h>

// The selected nodes that are not below others of them, if all may be taken out. Free `items`.
static Pointers nodes_to_take(Viewer *viewer) {
    Pointers nodes = selected_tops(viewer);
    BoughError error;
    if (!nodes.count) notify(viewer, theme.warning, "Select a node first");
    for (size_t i = 0; i < nodes.count; i++) {
        if (may_take_out(viewer, nodes.items[i], &error)) continue;
        notify(viewer, theme.warning, "Not changed: %s", error.cause);
        nodes.count = 0;
    }
    return nodes;
}

// Frees the list's items.
static void finish(Viewer *viewer, const char *verb, Pointers nodes, bool ok, BoughError *error) {
    if (ok && nodes.count) {
        history_name_step(viewer->document, "%s %s", verb, label_of_all(&nodes));
        select_nodes(viewer, &nodes);
    }
    finish_edit(viewer, NULL, ok, error);
    bough_free(nodes.items);
}

static bool take_out(Viewer *viewer, const char *verb, const char *if_links_are_cut) {
    Pointers nodes = nodes_to_take(viewer);
    size_t links_cut = viewer->document->links_cut;
    BoughError error;
    bool ok = true;
    for (size_t i = 0; ok && i < nodes.count; i++) {
        BoughNode *parent = bough_node_parent(nodes.items[i]);
        ok = edit_remove(viewer->document, parent, "children", nodes.items[i], &error) &&
             edit_check(viewer->document, parent, &error);
    }
    ok = ok && (!nodes.count || cut_loose_links(viewer->document, &error));
    if (ok && viewer->document->links_cut != links_cut)
        notify(viewer, theme.warning, "Other objects led to %s. %s", label_of_all(&nodes),
               if_links_are_cut);
    finish(viewer, verb, nodes, ok, &error);
    return ok;
}

void delete_selection(Viewer *viewer) {
    take_out(viewer, "Delete", "Those links are cut");
}

void free_clipboard(Pointers *clipboard) {
    for (size_t i = 0; i < clipboard->count; i++) bough_release(clipboard->items[i]);
    bough_free(clipboard->items);
    *clipboard = (Pointers){0};
}

// Clones that share their resources with the originals, and whose links lead to each other where
// the originals' did.
static bool clone_together(const Pointers *originals, Pointers *copies, BoughError *error) {
    BoughMap copy_of = {0};
    bool ok = BOUGH_RESERVE(*copies, originals->count) || bough_fail_memory(error);
    for (size_t i = 0; ok && i < originals->count; i++) {
        void *copy =
            bough_clone(originals->items[i], &(BoughCloneOptions){.share_resources = true}, error);
        if (copy) copies->items[copies->count++] = copy;
        ok = copy && map_clone(&copy_of, originals->items[i], copy, error);
    }
    Holdings owned = {0};
    for (size_t i = 0; ok && i < copies->count; i++)
        ok = list_holdings(&owned, copies->items[i]) || bough_fail_memory(error);
    for (size_t i = 0; ok && i < owned.all.count; i++) {
        void *holder = owned.all.items[i].object;
        if (bough_type_of(holder)->flags & BOUGH_TYPE_RESOURCE) continue;
        for (LinkWalk walk = {.object = holder}; ok && next_link(&walk);) {
            const BoughMapEntry *copy =
                is_counted(walk.field) ? NULL : bough_map_find(&copy_of, walk.target);
            ok = !copy || replace_link(&walk, copy->pointer, error);
        }
    }
    free_holdings(&owned);
    bough_free(copy_of.entries);
    if (!ok) free_clipboard(copies);
    return ok;
}

static bool clone_authored(const Viewer *viewer, const Pointers *nodes, Pointers *copies,
                           BoughError *error) {
    Pointers authored = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < nodes->count; i++)
        ok = BOUGH_PUSH(authored, twin_of(viewer->document, nodes->items[i])) ||
             bough_fail_memory(error);
    ok = ok && clone_together(&authored, copies, error);
    bough_free(authored.items);
    return ok;
}

// Each goes after its one of `beside`, or else into the likeliest group. The references are taken,
// and the list is left with the shown twins.
static bool put_copies(Viewer *viewer, Pointers *copies, const Pointers *beside,
                       BoughError *error) {
    bool ok = document_adopt_together(viewer->document, copies, error);
    for (size_t i = 0; i < copies->count; i++) {
        const BoughNode *original = beside ? beside->items[i] : NULL;
        BoughNode *parent = original ? bough_node_parent(original) : parent_for_new(viewer);
        // Among an instance's own nodes, each one after it would have to be saved as moved.
        bool goes_last = !original || instance_holding(viewer->document, parent, original);
        size_t place = goes_last ? SIZE_MAX : place_among_siblings(original) + 1;
        if (!ok) bough_release(copies->items[i]);
        ok =
            ok && (copies->items[i] = put_new_node(viewer, copies->items[i], parent, place, error));
    }
    return ok;
}

void duplicate_selection(Viewer *viewer) {
    Pointers nodes = nodes_to_take(viewer), copies = {0};
    BoughError error;
    bool ok = clone_authored(viewer, &nodes, &copies, &error) &&
              put_copies(viewer, &copies, &nodes, &error);
    if (ok && nodes.count)
        notify(viewer, theme.text, "Duplicated %s; drag the copy away", label_of_all(&nodes));
    finish(viewer, "Duplicate as", copies, ok, &error);
    bough_free(nodes.items);
}

static bool fill_clipboard(Viewer *viewer) {
    Pointers nodes = nodes_to_take(viewer), copies = {0};
    BoughError error;
    bool ok = nodes.count &&
              finish_edit(viewer, NULL, clone_authored(viewer, &nodes, &copies, &error), &error);
    if (ok) {
        free_clipboard(&viewer->clipboard);
        viewer->clipboard = copies;
        viewer->document->cut.count = 0;
    }
    bough_free(nodes.items);
    return ok;
}

void copy_selection(Viewer *viewer) {
    if (fill_clipboard(viewer))
        notify(viewer, theme.text, "Copied %s", label_of_all(&viewer->clipboard));
}

void cut_selection(Viewer *viewer) {
    if (!fill_clipboard(viewer)) return;
    Document *document = viewer->document;
    bough_free(document->cut.items);
    document->cut = selected_tops(viewer);
    if (!take_out(viewer, "Cut", "To keep those links, paste before any other edit"))
        document->cut.count = 0;
    document->cut_at = document->revision;
}

// The nodes themselves come back, so whatever led to them still does.
static bool move_what_was_cut(Viewer *viewer) {
    Document *document = viewer->document;
    if (!document->cut.count || document->cut_at != document->revision) return false;
    BoughNode *parent = parent_for_new(viewer);
    if (!history_undo(document, NULL)) return false;
    select_nodes(viewer, &document->cut);
    reparent_selection(viewer, parent, NULL);
    return true;
}

void paste(Viewer *viewer) {
    if (move_what_was_cut(viewer)) return;
    Pointers copies = {0};
    BoughError error;
    if (!viewer->clipboard.count) notify(viewer, theme.warning, "Copy a node first");
    bool ok = clone_together(&viewer->clipboard, &copies, &error) &&
              put_copies(viewer, &copies, NULL, &error) &&
              (!copies.count || cut_loose_links(viewer->document, &error));
    finish(viewer, "Paste", copies, ok, &error);
}

// Keys and paths are in the parent's space, so a node that has them goes with its new parent.
static bool is_driven(const Viewer *viewer, const BoughNode *node) {
    Pointers controllers = controllers_of(viewer, node);
    bool driven = false;
    for (unsigned tool = 0; tool < 3; tool++)
        driven |= keys_of(&controllers, tool_field((Tool)tool)) ||
                  overriding_controller(viewer, node, tool_field((Tool)tool));
    bough_free(controllers.items);
    return driven;
}

static bool keep_in_world(Viewer *viewer, BoughNode *node, BoughAffine from, BoughAffine into,
                          BoughError *error) {
    BoughAffine to;
    if (memcmp(&from, &into, sizeof from) == 0 || !bough_affine_invert(&into, &to)) return true;
    if (is_driven(viewer, node)) {
        notify(viewer, theme.warning, "The motion of %s now starts from its new parent",
               label_of(node));
        return true;
    }
    const BoughNode *authored = twin_of(viewer->document, node);
    BoughAffine local =
        bough_affine_compose(bough_node_translation(authored), bough_node_rotation(authored),
                             bough_node_scale(authored));
    local = bough_affine_mul(&from, &local);
    local = bough_affine_mul(&to, &local);
    Numbers parts[3];
    split_transform(&local, parts);
    bool ok = true;
    // Between parents that are only moved, its turn and scale stay just as they were written.
    bool only_moves = true;
    for (size_t column = 0; column < 3; column++) {
        BoughVec3 a = bough_affine_column(&from, column), b = bough_affine_column(&into, column);
        only_moves &= a.x == b.x && a.y == b.y && a.z == b.z;
    }
    for (unsigned tool = 0; ok && tool < (only_moves ? 1 : 3); tool++)
        ok = edit_numbers(viewer->document, node, tool_field((Tool)tool), &parts[tool], error);
    return ok;
}

// `world` is the parent's.
static bool move_all(Viewer *viewer, const Pointers *nodes, BoughNode *parent, BoughAffine world,
                     const BoughNode *before, BoughError *error) {
    while (before && index_in(nodes, before) < nodes->count)
        before = bough_node_child(parent, place_among_siblings(before) + 1);
    bool ok = true;
    for (size_t i = 0; ok && i < nodes->count; i++) {
        BoughNode *node = nodes->items[i], *former = bough_node_parent(node);
        if (is_under(parent, node))
            return bough_fail(error, BOUGH_ERROR_ARGUMENT, "%.200s cannot go inside itself",
                              label_of(node));
        ok = keep_in_world(viewer, node, parent_world(node), world, error) &&
             edit_remove(viewer->document, former, "children", node, error) &&
             put_node(viewer, node, parent, before ? place_among_siblings(before) : SIZE_MAX,
                      error) &&
             edit_check(viewer->document, former, error);
    }
    return ok;
}

void reparent_selection(Viewer *viewer, BoughNode *parent, const BoughNode *before) {
    Pointers nodes = nodes_to_take(viewer);
    BoughError error;
    finish(viewer, "Rearrange", nodes,
           move_all(viewer, &nodes, parent, bough_node_world(parent), before, &error), &error);
}

// The group's origin is the first node's, so that the group turns about that.
void group_selection(Viewer *viewer) {
    Pointers nodes = nodes_to_take(viewer);
    BoughError error;
    BoughNode *first = nodes.count ? nodes.items[0] : NULL;
    BoughNode *group = first ? bough_object_new(BOUGH_TYPE(BoughNode), &error) : NULL;
    BoughAffine world = bough_affine_identity();
    if (group) {
        bool stays = true;
        for (size_t i = 0; i < nodes.count; i++) stays &= !is_driven(viewer, nodes.items[i]);
        if (stays) bough_node_set_translation(group, bough_node_translation(first));
        BoughAffine above = parent_world(first), local = bough_node_local(group);
        world = bough_affine_mul(&above, &local);
        bough_set_name(group, "group");
        group = put_new_node(viewer, group, bough_node_parent(first), place_among_siblings(first),
                             &error);
    }
    bool ok = !first || (group && move_all(viewer, &nodes, group, world, NULL, &error));
    finish(viewer, "Group", nodes, ok, &error);
    if (ok && group) select_node(viewer, group);
}
