// Loading a file that another one names, later than that one, under the rules for references.
#pragma once

#include "background.h"
#include "budget_internal.h"

// As if the file at `from` included `name`. `spent` may be NULL.
void *bough_load_named(const char *from, const char *name, const BoughLoadOptions *options,
                       BoughSpending *spent, BoughError *error);
// With no `from`, this is bough_load_in_background. `*spent` is the worker's until `loaded` is
// called.
BoughTask *bough_load_named_in_background(BoughChannel *channel, const char *from, const char *name,
                                          const BoughLoadOptions *options, BoughSpending *spent,
                                          BoughLoadedFunction *loaded, BoughError *error);
