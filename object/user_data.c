#include "user_data.h"

#include "access.h"
#include "list_internal.h"
#include "object_internal.h"

#include <string.h>

BOUGH_DEFINE_TYPE(
    BoughUserData, BoughObject, .help = "An application's own value; its name is the key",
    BOUGH_FIELDS(BOUGH_FIELD(BoughUserData, text, .help = "Any text"),
                 BOUGH_ARRAY_FIELD(BoughUserData, numbers, DOUBLE, 0, .help = "Any numbers"),
                 BOUGH_ARRAY_FIELD(BoughUserData, bytes, BYTE, 1, .help = "Any bytes"),
                 BOUGH_LINK_FIELD(BoughUserData, link, WEAK, BoughObject, .help = "Any object")));

static BoughUserData *find(const void *object, const char *key, size_t *index) {
    const BoughList *list = &((const BoughObjectCold *)bough_cold(object))->user_data;
    for (*index = 0; *index < bough_list_size(list); ++*index) {
        BoughUserData *entry = bough_list_items(list)[*index];
        if (strcmp(bough_name(entry), key) == 0) return entry;
    }
    return NULL;
}

BoughUserData *bough_user_data_find(const void *object, const char *key) {
    size_t index;
    return find(object, key, &index);
}

BoughUserData *bough_user_data(void *object, const char *key) {
    BoughUserData *entry = bough_user_data_find(object, key);
    if (entry) return entry;
    entry = bough_new(BoughUserData);
    bool ok =
        entry && bough_set_name(entry, key) && bough_list_append(object, "user_data", entry, NULL);
    bough_release(entry);
    return ok ? entry : NULL;
}

bool bough_user_data_remove(void *object, const char *key) {
    size_t index;
    return find(object, key, &index) && bough_list_remove(object, "user_data", index, NULL);
}
