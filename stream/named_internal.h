// Loading a file that another one names, later than that one, under the rules for references.
#pragma once

#include "background.h"

// As if the file at `from` included `name`.
void *bough_load_named(const char *from, const char *name, const BoughLoadOptions *options,
                       BoughError *error);
// With no `from`, this is bough_load_in_background.
BoughTask *bough_load_named_in_background(BoughChannel *channel, const char *from, const char *name,
                                          const BoughLoadOptions *options,
                                          BoughLoadedFunction *loaded, BoughError *error);
