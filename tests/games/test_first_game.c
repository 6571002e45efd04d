// Builds and runs the program of docs/first-game.md as the page prints it.
#include "tests/support/support.h"

#include <stdio.h>
#include <string.h>

#if defined(__SANITIZE_ADDRESS__)
#define SANITIZER "-fsanitize=address,undefined"
#elif defined(__SANITIZE_THREAD__)
#define SANITIZER "-fsanitize=thread"
#else
#define SANITIZER ""
#endif

// Joins the page's blocks that open with this fence, and returns the file's contents.
static const char *extract(const char *fence, const char *name) {
    FILE *file = fopen(scratch_path(name), "w");
    const char *at = file_contents(SOURCE_DIR "/docs/first-game.md", NULL);
    while ((at = strstr(at, fence))) {
        at += strlen(fence);
        fwrite(at, 1, strstr(at, "```") - at, file);
    }
    fclose(file);
    return file_contents(scratch_path(name), NULL);
}

Test(first_game, prints_what_the_page_says, .timeout = 600) {
    extract("```c\n", "catch.c");
    CommandResult result =
        run_command("BOUGH=$PWD && ln -s '%s/build/include' '%s/lib' . && set -e\n"
                    "cc() { gcc -Wall -Wextra -Werror " SANITIZER " \"$@\"; }\n%s",
                    SOURCE_DIR, BUILD_DIR, extract("```sh\n", "commands"));
    cr_assert_eq(result.status, 0, "%s", result.err);
    cr_assert_str_eq(result.out, extract("```text\n", "expected"));
}
