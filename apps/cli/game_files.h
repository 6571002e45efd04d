// What `bough info` says of archives, and of what a file held that its scene does not.
#pragma once

#include "cli.h"

// Returns an exit status.
int list_archive(const char *path);
// Lines of text or, with --json, further members of an object.
void print_losses(const BoughScene *scene);
