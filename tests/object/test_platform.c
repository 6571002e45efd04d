#include "tests/support/support.h"

#include "object/platform/disk_internal.h"
#include "object/platform/folders_internal.h"
#include "object/platform/pages_internal.h"

#include <stdlib.h>
#include <string.h>

Test(platform, mapped_pages_are_aligned_to_their_size) {
    const size_t size = 1 << 20;
    char *pages = bough_pages_map(size, false);
    cr_assert(pages && (uintptr_t)pages % size == 0);
    cr_assert(pages[0] == 0 && pages[size - 1] == 0);
}

Test(platform, a_font_is_found_in_the_users_folder) {
    char path[BOUGH_PATH_SIZE];
    setenv("HOME", scratch_path("home"), 1);
    cr_assert(!bough_find_font("Own.ttf", bough_disk_can_read, path));
    must(bough_make_folders_of(scratch_path("home/.local/share/fonts/TTF/Own.ttf"), &error));
    const char *made = scratch_text("home/.local/share/fonts/TTF/Own.ttf", "");
    cr_assert(bough_find_font("Own.ttf", bough_disk_can_read, path));
    cr_assert_str_eq(path, made);
    unsetenv("HOME");
    cr_assert(!bough_find_font("Own.ttf", bough_disk_can_read, path));
}

Test(platform, folders_are_made_unless_a_file_is_in_the_way) {
    cr_assert(!bough_disk_can_read(scratch_path("a/b")));
    cr_assert_eq(bough_system_failure(), BOUGH_SYSTEM_MISSING);
    must(bough_make_folders_of(scratch_path("a/b/file"), &error));
    cr_assert(bough_disk_can_read(scratch_path("a/b")));
    cr_assert(!bough_disk_can_read(scratch_path("a/b/file")));
    scratch_text("a/b/file", "");
    must_fail(bough_make_folders_of(scratch_path("a/b/file/c/d"), &error),
              "a/b/file/c: cannot make the folder");
}
