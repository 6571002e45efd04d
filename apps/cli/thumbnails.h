// What `bough render` does with many files: a small picture of each, alone or on contact sheets.
#pragma once

#include "cli.h"

// --out-dir and --grid.
extern const Option thumbnail_options[];

// Whether those options or these arguments ask for it.
bool wants_thumbnails(char **paths, size_t count);
// `sheet_path` is that of -o, or NULL. Returns an exit status.
int render_thumbnails(char **paths, size_t count, const char *sheet_path);
