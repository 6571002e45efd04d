#include "report_internal.h"

#include "../object/log.h"
#include "../object/text.h"

#include <stdio.h>

void bough_send_warning(BoughWarningFunction *warn, void *context, const char *path,
                        const char *format, va_list arguments) {
    char raw[2560], message[2560];
    int used = path ? snprintf(raw, sizeof raw, "%.500s: ", path) : 0;
    vsnprintf(raw + used, sizeof raw - (size_t)used, format, arguments);
    if (warn)
        warn(context, bough_printable(message, sizeof message, raw));
    else
        bough_log(BOUGH_LOG_WARNING, "%s", raw);
}

bool bough_error_after_text(BoughError *error, const uint8_t *text, size_t size) {
    size_t line = 1, column = 1;
    for (size_t i = 0; i < size; i++) {
        line += text[i] == '\n';
        column = text[i] == '\n' ? 1 : column + ((text[i] & 0xC0) != 0x80);
    }
    return bough_error_at_line(error, line, column);
}
