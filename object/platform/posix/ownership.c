// Only root may give a file away, and only a member may give it to a group. An owner or group that
// cannot be kept gets its rights by name, in the new file's access control list.
#include "ownership_internal.h"

#include "../../memory.h"

#include <stdlib.h>
#include <string.h>
#include <sys/xattr.h>
#include <unistd.h>

static const char ACCESS_LIST[] = "system.posix_acl_access";

// The kernel's form of a list, on a little-endian machine.
enum {
    LIST_VERSION = 2,
    OWNER = 1,
    NAMED_USER = 2,
    OWNING_GROUP = 4,
    NAMED_GROUP = 8,
    MASK = 16, // limits all but the owner and others
    OTHERS = 32,
    LARGEST_ATTRIBUTE = 1 << 16,
};

typedef struct Entry {
    uint16_t tag, rights;
    uint32_t id;
} Entry;

typedef struct AccessList {
    uint32_t version;
    Entry entries[LARGEST_ATTRIBUTE / sizeof(Entry) + 3];
    size_t count;
} AccessList;

static Entry *entry_for(AccessList *list, uint16_t tag, uint32_t id) {
    for (size_t i = 0; i < list->count; i++)
        if (list->entries[i].tag == tag && list->entries[i].id == id) return &list->entries[i];
    list->entries[list->count] = (Entry){tag, 0, id};
    return &list->entries[list->count++];
}

static int by_tag_and_id(const void *first, const void *second) {
    const Entry *a = first, *b = second;
    return a->tag != b->tag ? a->tag - b->tag : (a->id > b->id) - (a->id < b->id);
}

static void read_list(AccessList *list, const char *path, mode_t mode) {
    ssize_t size = getxattr(path, ACCESS_LIST, list, LARGEST_ATTRIBUTE);
    list->version = LIST_VERSION;
    list->count = size > 0 ? (size_t)size / sizeof(Entry) : 0;
    if (list->count) return;
    entry_for(list, OWNER, UINT32_MAX)->rights = mode >> 6 & 7;
    entry_for(list, OWNING_GROUP, UINT32_MAX)->rights = mode >> 3 & 7;
    entry_for(list, OTHERS, UINT32_MAX)->rights = mode & 7;
}

// The mask may have to rise, so first each entry is cut to what the old one let it do.
static bool name_former_owners(int descriptor, AccessList *list, const struct stat *old,
                               const struct stat *fresh) {
    uint16_t mask = old->st_mode >> 3 & 7, owner = old->st_mode >> 6 & 7;
    for (size_t i = 0; i < list->count; i++)
        if (list->entries[i].tag != OWNER && list->entries[i].tag != OTHERS)
            list->entries[i].rights &= mask;
    if (fresh->st_uid != old->st_uid) {
        entry_for(list, NAMED_USER, old->st_uid)->rights = owner;
        mask |= owner;
    }
    if (fresh->st_gid != old->st_gid) {
        Entry *group = entry_for(list, OWNING_GROUP, UINT32_MAX);
        entry_for(list, NAMED_GROUP, old->st_gid)->rights |= group->rights;
        group->rights = old->st_mode & 7;
        mask |= group->rights;
    }
    entry_for(list, MASK, UINT32_MAX)->rights = mask;
    qsort(list->entries, list->count, sizeof(Entry), by_tag_and_id);
    return fsetxattr(descriptor, ACCESS_LIST, list,
                     sizeof list->version + list->count * sizeof(Entry), 0) == 0;
}

// The access list is among them. A list that the folder gave the new file is not the old one's.
static void copy_attributes(int descriptor, const char *path, char *names, void *value) {
    fremovexattr(descriptor, ACCESS_LIST);
    ssize_t size = listxattr(path, names, LARGEST_ATTRIBUTE);
    for (const char *name = names; size > 0 && name < names + size; name += strlen(name) + 1) {
        bool is_of_contents =
            !strncmp(name, "security.", 9) && strcmp(name, "security.selinux") != 0;
        ssize_t length = is_of_contents ? -1 : getxattr(path, name, value, LARGEST_ATTRIBUTE);
        if (length >= 0) fsetxattr(descriptor, name, value, (size_t)length, 0);
    }
}

// Where there are no lists, the former owner is taken to be in the file's group.
static bool locks_nobody_out(const struct stat *old, const struct stat *fresh) {
    mode_t owner = old->st_mode >> 6 & 6, group = old->st_mode >> 3 & 6, others = old->st_mode & 6;
    if (fresh->st_gid != old->st_gid && group != others) return false;
    return fresh->st_uid == old->st_uid || !(owner & ~group);
}

bool bough_keep_ownership(int descriptor, const char *path, const struct stat *old,
                          BoughError *error) {
    struct {
        AccessList list;
        char names[LARGEST_ATTRIBUTE];
    } *room = bough_reallocate(NULL, 1, sizeof *room);
    if (!room) return bough_fail_memory(error);
    if (fchown(descriptor, old->st_uid, old->st_gid) != 0)
        (void)!fchown(descriptor, (uid_t)-1, old->st_gid);
    copy_attributes(descriptor, path, room->names, &room->list);
    fchmod(descriptor, old->st_mode & 0777); // some file systems have no permissions
    struct stat fresh;
    bool ok = fstat(descriptor, &fresh) != 0 ||
              (fresh.st_uid == old->st_uid && fresh.st_gid == old->st_gid);
    if (!ok) {
        read_list(&room->list, path, old->st_mode);
        ok = name_former_owners(descriptor, &room->list, old, &fresh) ||
             locks_nobody_out(old, &fresh);
    }
    bough_free(room);
    return ok || bough_fail(error, BOUGH_ERROR_IO,
                            "cannot replace '%.400s' without taking it from its owner or its "
                            "group; save it under another name",
                            path);
}
