#include "common_internal.h"

#include "../object/links_internal.h"

bool bough_validate_node_target(BoughObject *controller, BoughError *error) {
    const BoughObject *target = bough_controller_target(controller);
    return !target || bough_is(target, BOUGH_TYPE(BoughNode)) ||
           bough_fail(error, BOUGH_ERROR_INVALID, "it drives a Node, not a %s",
                      bough_type_name(bough_type_of(target)));
}

const char *bough_drives_nothing(const BoughController *controller, size_t index) {
    (void)controller, (void)index;
    return NULL;
}

const char *bough_drives_rotation(const BoughController *controller, size_t index) {
    (void)controller;
    return index ? NULL : "rotation";
}

BoughQuat bough_aim(BoughVec3 forward, BoughVec3 up, BoughVec3 to, BoughVec3 to_up) {
    return bough_quat_mul(bough_quat_look(to, to_up),
                          bough_quat_inverse(bough_quat_look(forward, up)));
}

void bough_list_filter(void *object, const char *field, bool (*keep)(void *item, void *context),
                       void *context) {
    const BoughField *list = bough_type_field(bough_type_of(object), field, NULL);
    BoughLinks links = bough_links(object, list);
    size_t kept = 0;
    for (size_t i = 0; i < links.count; i++) {
        void *item = links.items[i];
        if (!keep(item, context)) continue;
        links.items[i] = links.items[kept];
        links.items[kept++] = item;
    }
    for (size_t i = links.count; i > kept; i--) bough_remove_link(object, list, i - 1);
}
