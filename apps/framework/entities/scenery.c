// Which nodes stand in a character's way, for baking.
#include "agent.h"

#include "../../../object/access.h"
#include "record_internal.h"

static bool record_makes_unsolid(const BoughEntityRecord *record) {
    for (size_t i = 0; record && record->owns_node && i < bough_list_count(record, "components");
         i++) {
        const BoughObject *component = bough_list_at(record, "components", i);
        if (bough_is(component, BOUGH_TYPE(BoughCharacter)) ||
            bough_is(component, BOUGH_TYPE(BoughTrigger)))
            return true;
    }
    return false;
}

bool bough_node_is_scenery(void *world, const BoughNode *node) {
    static const BoughQuery unsolid = {.any = {&BoughCharacter_type, &BoughTrigger_type}};
    for (size_t i = 0; i < bough_list_count(node, "user_data"); i++)
        if (record_makes_unsolid(
                bough_cast(BoughEntityRecord, bough_list_at(node, "user_data", i))))
            return false;
    if (!world) return true;
    for (BoughRun run = bough_query(world, &unsolid); bough_run_next(&run);)
        for (size_t i = 0; i < run.count; i++)
            if (bough_entity_node(world, run.entities[i]) == node) return false;
    return true;
}
