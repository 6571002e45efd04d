// Making a loaded library independent of its file.
#pragma once

// A library's pages come from its file, so writing over that, as `cp` does, would crash the
// program, or on Windows be refused. This puts a copy in its place, as far as the system allows.
void detach_mapped_file(const char *path);
