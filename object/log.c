#include "log.h"

#include "assert_internal.h"
#include "platform/thread_internal.h"
#include "text.h"

#include <stdarg.h>
#include <stdio.h>

static BoughMutex lock;
static BoughLogSink *current_sink;
static void *current_context;
static _Thread_local bool in_sink;

void bough_set_log_sink(BoughLogSink *sink, void *context) {
    BOUGH_ASSERT(!in_sink, "a log sink does not set the sink");
    bough_lock(&lock);
    current_sink = sink;
    current_context = context;
    bough_unlock(&lock);
}

void bough_log(BoughSeverity severity, const char *format, ...) {
    BOUGH_ASSERT(!in_sink, "a log sink does not log");
    char raw[4096], message[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(raw, sizeof raw, format, arguments);
    va_end(arguments);
    bough_printable(message, sizeof message, raw);
    bough_lock(&lock);
    in_sink = true;
    if (current_sink) current_sink(current_context, severity, message);
    in_sink = false;
    bough_unlock(&lock);
}
