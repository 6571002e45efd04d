#include "record_internal.h"

#include "../../../object/access.h"
#include "../../../object/names_internal.h"

// Its name in files is not its struct's, which is why BOUGH_DEFINE_TYPE is not used.
BoughType BoughEntityRecord_type = {
    .name = "BoughEntity",
    .parent = &BoughUserData_type,
    .size = sizeof(BoughEntityRecord),
    .help = "In a node's user_data, makes the node an entity",
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(BoughEntityRecord, components, LIST, BoughComponent,
                         .help = "One of each type at most"),
        BOUGH_FIELD(BoughEntityRecord, enabled, .initial = {1}, .flags = BOUGH_FIELD_FIXED,
                    .help = "False keeps it out of queries"),
        BOUGH_FIELD(BoughEntityRecord, owns_node, .initial = {1}, .flags = BOUGH_FIELD_FIXED,
                    .help = "False for an entity that has no node"),
        BOUGH_LINK_FIELD(BoughEntityRecord, parent, WEAK, BoughEntityRecord,
                         .help = "By default the nearest entity above it"),
        BOUGH_LINK_FIELD(BoughEntityRecord, delayed, LIST, BoughDelayRecord,
                         .help = "Commands that are still to come"),
        BOUGH_LINK_FIELD(BoughEntityRecord, resources, LIST, BoughComponent,
                         .help = "The world's resources, which spawning sets"),
        BOUGH_ADDED_FIELD(
            BoughEntityRecord, saved_at, DOUBLE, .flags = BOUGH_FIELD_OPTIONAL | BOUGH_FIELD_FIXED,
            .help = "On the top node: the scene time from which spawning lets animation go on"),
        BOUGH_ADDED_FIELD(
            BoughEntityRecord, unmoved, DOUBLE, .min = 0, .max = 1, .flags = BOUGH_FIELD_FIXED,
            .help =
                "On the top node, if saved within a step: its seconds, for characters to move by"),
        BOUGH_ADDED_FIELD(BoughEntityRecord, visitors, WEAK_LIST, .target = &BoughEntityRecord_type,
                          .help = "The characters that have already entered its Trigger"))};

static bool validate_delay(BoughObject *object, BoughError *error) {
    const BoughDelayRecord *delay = (const BoughDelayRecord *)object;
    bool typed = delay->command == BOUGH_COMMAND_ADD || delay->command == BOUGH_COMMAND_REMOVE;
    return !typed || delay->component ||
           bough_fail(error, BOUGH_ERROR_INVALID, "add and remove need a component");
}

BoughType BoughDelayRecord_type = {
    .name = "BoughDelayedCommand",
    .parent = &BoughObject_type,
    .size = sizeof(BoughDelayRecord),
    .help = "Something that is to happen to an entity",
    .validate = validate_delay,
    BOUGH_FIELDS(BOUGH_CHOICE_FIELD(BoughDelayRecord, command,
                                    BOUGH_CHOICES("despawn", "add", "remove", "enable", "disable"),
                                    .help = "What happens"),
                 BOUGH_FIELD(BoughDelayRecord, seconds, .help = "Game time from being spawned"),
                 BOUGH_LINK_FIELD(BoughDelayRecord, component, LINK, BoughComponent,
                                  .help = "What is added, or one of the type that is removed"))};

__attribute__((constructor)) static void register_records(void) {
    bough_type_register(&BoughEntityRecord_type, NULL);
    bough_type_register(&BoughDelayRecord_type, NULL);
}

bool bough_record_is_live(const void *entry) {
    const BoughEntityRecord *record = bough_cast(BoughEntityRecord, entry);
    return record && record->entity.index;
}

void bough_records_remove(BoughNode *node) {
    for (size_t i = bough_list_count(node, "user_data"); i-- > 0;)
        if (bough_record_is_live(bough_list_at(node, "user_data", i)))
            bough_list_remove(node, "user_data", i, NULL);
}
