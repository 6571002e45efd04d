// What the files of this folder share, and what each system's subfolder gives them.
#pragma once

#include <stdio.h>

// Returns `text`, which then lasts as long as the test. NULL aborts.
char *keep_for_test(char *text);

// The absolute path of a folder of this test's own, which is removed when it ends.
const char *scratch_folder(void);
// Like fopen, with a path in UTF-8.
FILE *open_file(const char *path, const char *mode);
