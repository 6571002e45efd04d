// Loading a file that another one names, later than that one, under the rules for references.
#pragma once

#include "background.h"
#include "budget_internal.h"

// Takes `name` from the last of the load's archives that has it, as bough_load_archived would.
// Returns the file's path below that archive's, to be freed; and sets `*archive` to the latter.
// Filled before main.
extern char *(*bough_take_from_archives)(const BoughLoadOptions *options, const char *name,
                                         BoughBytes *bytes, const char **archive,
                                         BoughError *error);

// As if the file at `from` included `name`. `spent` may be NULL.
void *bough_load_named(const char *from, const char *name, const BoughLoadOptions *options,
                       BoughSpending *spent, BoughError *error);
// With no `from`, this is bough_load_in_background. `*spent` is the worker's until `loaded` is
// called.
BoughTask *bough_load_named_in_background(BoughChannel *channel, const char *from, const char *name,
                                          const BoughLoadOptions *options, BoughSpending *spent,
                                          BoughLoadedFunction *loaded, BoughError *error);
