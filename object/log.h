// The log. The library prints nothing: messages go to the sink, and there is none at first.
#pragma once

#include "api.h"

BOUGH_BEGIN_API

typedef enum BoughSeverity {
    BOUGH_LOG_DEBUG,
    BOUGH_LOG_INFO,
    BOUGH_LOG_WARNING,
    BOUGH_LOG_ERROR,
} BoughSeverity;

// Called on the thread that logs, one call at a time; it must not log or set the sink.
// `message` is printable UTF-8 and lasts for the call.
typedef void BoughLogSink(void *context, BoughSeverity severity, const char *message);

// NULL discards messages.
void bough_set_log_sink(BoughLogSink *sink, void *context);
void bough_log(BoughSeverity severity, const char *format, ...) BOUGH_PRINTF(2, 3);

BOUGH_END_API
