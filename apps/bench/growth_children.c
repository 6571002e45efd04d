// Growth of editing and searching the children of one node, and its other lists.
#include "growth.h"

// How many of the items are `parent`'s children at their own index.
static int count_in_place(const Trial *trial, const BoughNode *parent) {
    int right = 0;
    for (int i = 0; i < trial->n; i++)
        right += bough_node_child(parent, (size_t)i) == trial->items[i];
    return right;
}

static int detach_all(Trial *trial, bool at_random) {
    add_boxes(trial);
    start_timing(trial);
    for (int i = 0; i < trial->n; i++)
        bough_node_detach(trial->items[at_random ? trial->shuffled[i] : i]);
    stop_timing(trial);
    return trial->n - (int)bough_node_child_count(trial->root);
}

static int detach_first(Trial *trial) {
    return detach_all(trial, false);
}

static int detach_random(Trial *trial) {
    return detach_all(trial, true);
}

// Inserts the boxes by index, and then takes them out by the same indices in reverse, which must
// give back each in turn. Either half is timed.
static int insert_and_detach(Trial *trial, bool at_random, bool time_inserting) {
    int *indices = trial->shuffled, right = 0;
    add_boxes(trial);
    for (int i = trial->n; i--;) {
        bough_node_detach(bough_retain(trial->items[i]));
        indices[i] = at_random ? random_below(&trial->random, i + 1) : 0;
    }
    double start = thread_ms();
    for (int i = 0; i < trial->n; i++) {
        require(bough_list_insert(trial->root, "children", (size_t)indices[i], trial->items[i],
                                  &last_error));
        bough_release(trial->items[i]);
    }
    double middle = thread_ms();
    for (int i = trial->n; i--;) {
        BoughNode *child = bough_node_child(trial->root, (size_t)indices[i]);
        right += child == trial->items[i];
        bough_node_detach(child);
    }
    trial->ms = time_inserting ? middle - start : thread_ms() - middle;
    return right;
}

static int detach_index_0(Trial *trial) {
    return insert_and_detach(trial, false, false);
}

static int detach_index_random(Trial *trial) {
    return insert_and_detach(trial, true, false);
}

static int insert_front(Trial *trial) {
    return insert_and_detach(trial, false, true);
}

static int insert_random(Trial *trial) {
    return insert_and_detach(trial, true, true);
}

static int reparent(Trial *trial) {
    add_boxes(trial);
    BoughNode *parent = add_box(trial, trial->n);
    start_timing(trial);
    for (int i = 0; i < trial->n; i++)
        require(bough_node_reparent(trial->items[i], parent, BOUGH_KEEP_LOCAL, &last_error));
    require(bough_update(trial->root, 0));
    stop_timing(trial);
    return count_in_place(trial, parent);
}

static int find_each(Trial *trial, BoughNode *(*find)(const BoughNode *, const char *)) {
    int right = 0;
    add_boxes(trial);
    start_timing(trial);
    for (int i = 0; i < trial->n; i++)
        right += find(trial->root, name_of(i).text) == trial->items[i];
    stop_timing(trial);
    return right;
}

static int find_name(Trial *trial) {
    return find_each(trial, bough_node_find);
}

static int find_path(Trial *trial) {
    return find_each(trial, bough_node_find_path);
}

static int find_in_copies(Trial *trial) {
    int right = 0;
    add_boxes(trial);
    for (int i = 0; i < trial->n; i++) {
        BoughNode *arm = bough_node_new_mesh(trial->items[i], "arm", NULL, &last_error);
        require(arm && bough_node_new_mesh(arm, "hand", NULL, &last_error));
    }
    // Searches of the whole graph first, so that an index of its names is in play.
    for (int i = 0; i < 100; i++)
        if (bough_node_find(trial->root, "tail")) fail("a name that no node has was found");
    start_timing(trial);
    for (int i = 0; i < trial->n; i++) {
        const BoughNode *hand = bough_node_find(trial->items[i], "hand");
        right += hand && bough_node_parent(bough_node_parent(hand)) == trial->items[i];
    }
    stop_timing(trial);
    return right;
}

static void add_user_data(Trial *trial) {
    for (int i = 0; i < trial->n; i++) {
        trial->items[i] = bough_user_data(trial->root, name_of(i).text);
        require(trial->items[i]);
    }
}

static int user_data(Trial *trial) {
    int right = 0;
    start_timing(trial);
    add_user_data(trial);
    for (int i = 0; i < trial->n; i++)
        right += bough_user_data_find(trial->root, name_of(i).text) == trial->items[i];
    stop_timing(trial);
    return right;
}

static int remove_user_data(Trial *trial) {
    add_user_data(trial);
    start_timing(trial);
    for (int i = 0; i < trial->n; i++)
        bough_user_data_remove(trial->root, name_of(trial->shuffled[i]).text);
    stop_timing(trial);
    return trial->n - (int)bough_list_count(trial->root, "user_data");
}

static int remove_controllers(Trial *trial) {
    for (int i = 0; i < trial->n; i++) {
        trial->items[i] =
            bough_new_controller(trial->root, BOUGH_TYPE(BoughSpinController), &last_error);
        require(trial->items[i]);
    }
    require(bough_update(trial->root, 0));
    start_timing(trial);
    for (int i = 0; i < trial->n; i++) bough_remove_controller(trial->items[trial->shuffled[i]]);
    require(bough_update(trial->root, 1));
    stop_timing(trial);
    size_t left;
    bough_scheduled_controllers(trial->root, &left);
    return trial->n - (int)left;
}

const Operation child_operations[] = {
    {"detach_first", detach_first},
    {"detach_random", detach_random},
    {"detach_index_0", detach_index_0},
    {"detach_index_random", detach_index_random},
    {"insert_front", insert_front},
    {"insert_random", insert_random},
    {"reparent", reparent},
    {"find_name", find_name},
    {"find_path", find_path},
    {"find_in_copies", find_in_copies},
    {"user_data", user_data},
    {"remove_user_data", remove_user_data},
    {"remove_controllers", remove_controllers},
    {NULL, NULL},
};
