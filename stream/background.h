// Loading on a worker while frames go on.
#pragma once

#include "stream.h"

BOUGH_BEGIN_API

// Owns `object`. If that is NULL, `error` says why; it lasts for the call.
typedef void BoughLoadedFunction(void *context, void *object, const BoughError *error);

// Reads the file and decodes its images on one of the channel's workers. Polling the channel then
// passes on the warnings and calls `loaded`, once, with the options' `context`. The path and the
// options are copied, but for `workers`. The options' `form` is not used, nor their `progress`:
// ask the task, or cancel it.
BoughTask *bough_load_in_background(BoughChannel *channel, const char *path,
                                    const BoughLoadOptions *options, BoughLoadedFunction *loaded,
                                    BoughError *error);

BOUGH_END_API
