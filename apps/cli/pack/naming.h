// The files that the arguments of `bough pack` mean.
#pragma once

#include "bundle.h"

// Adds a file, or all below a folder but for names that start with a dot. Unlike find_files it
// follows links to folders, as a game would, unless they lead back up.
bool add_named_files(Bundle *bundle, const char *path, Names *files, BoughError *error);
