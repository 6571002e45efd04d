// Gamebryo's KFM files, which list a model's KF files.
#pragma once

#include "folders.h"

// By its suffix.
bool is_kfm(const char *path);
// Adds each KF file that it names, once and in its order. One that is not there, or is outside the
// options' `confine`, is a warning; it fails if none is left.
bool read_kfm(const char *path, const BoughLoadOptions *options, FoundFiles *found,
              BoughError *error);
