// Who may use a file after someone else has replaced it.
#include "tests/support/support.h"

#include <grp.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <sys/xattr.h>
#include <unistd.h>

enum {
    OWNER = 61001,
    COLLEAGUE,
    GUEST,
    STRANGER,
    TEAM,
};

static bool replace(void) {
    return bough_write_file("scene", "new", 3, NULL);
}

static bool can_write(void) {
    return access("scene", R_OK | W_OK) == 0;
}

static bool can_read(void) {
    return access("scene", R_OK) == 0;
}

// Each user has a group of the same number.
static bool as_user(uid_t user, bool is_in_team, bool (*act)(void)) {
    pid_t child = fork();
    if (child == 0)
        _exit(chdir(scratch_path("")) || setgroups(is_in_team, &(gid_t){TEAM}) || setgid(user) ||
              setuid(user) || !act());
    int status;
    cr_assert_eq(waitpid(child, &status, 0), child);
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

// The folders above need not be open to other users, as they work from within this one.
static const char *teams_file(void) {
    const char *path = scratch_text("scene", "old");
    if (geteuid() != 0 || chown(path, OWNER, TEAM) != 0)
        cr_skip_test("only root can act as others");
    cr_assert(chmod(scratch_path(""), 0777) == 0 && chmod(path, 0660) == 0);
    return path;
}

// In the kernel's form: the guest may read, as may the owner and the team, who may also write.
static void let_guest_read(const char *path) {
    static const uint32_t list[] = {2,   6 << 16 | 1,  -1U, 4 << 16 | 2, GUEST, 6 << 16 | 4,
                                    -1U, 6 << 16 | 16, -1U, 32,          -1U};
    if (setxattr(path, "system.posix_acl_access", list, sizeof list, 0) != 0)
        cr_skip_test("this file system has no access lists");
}

Test(ownership, a_colleagues_save_keeps_the_group) {
    const char *path = teams_file();
    cr_assert(as_user(COLLEAGUE, true, replace));
    struct stat status;
    cr_assert_eq(stat(path, &status), 0);
    cr_assert_eq(status.st_gid, TEAM);
    cr_assert_str_eq(file_contents(path, NULL), "new");
    cr_assert(as_user(OWNER, true, can_write));
    cr_assert(!as_user(STRANGER, false, can_read));
}

Test(ownership, everyone_keeps_just_the_rights_that_they_had) {
    let_guest_read(teams_file());
    // The first is not the owner, and the second is not in the team.
    static const uid_t savers[] = {COLLEAGUE, OWNER};
    for (size_t i = 0; i < 2; i++) {
        cr_assert(as_user(savers[i], i == 0, replace));
        cr_assert(as_user(OWNER, false, can_write));
        cr_assert(as_user(STRANGER, true, can_write));
        cr_assert(as_user(GUEST, false, can_read));
        cr_assert(!as_user(GUEST, false, can_write));
        cr_assert(!as_user(STRANGER, false, can_read));
    }
}
