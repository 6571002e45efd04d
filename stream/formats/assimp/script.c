// Making a script.
#include "../../../object/containers/vector_internal.h"
#include "script_internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void *bough_script_add(BoughScript *script, BoughStepKind kind, uint32_t object, const char *field,
                       uint64_t number, const void *data, size_t size) {
    size_t length = sizeof(BoughScriptStep) + size / 8 * 8 + 8, start = script->bytes.count;
    if (script->failure) return NULL;
    if (size > script->limit || start + length > script->limit)
        script->failure = BOUGH_ERROR_LIMIT;
    else if (!BOUGH_RESERVE(script->bytes, start + length))
        script->failure = BOUGH_ERROR_MEMORY;
    if (script->failure) return NULL;
    BoughScriptStep *step = memset(script->bytes.items + start, 0, length);
    *step = (BoughScriptStep){kind, object, number, .size = size};
    snprintf(step->field, sizeof step->field, "%s", field);
    if (data) memcpy(step + 1, data, size);
    script->bytes.count += length;
    return step + 1;
}

uint32_t bough_script_new(BoughScript *script, const char *type, const char *name) {
    bough_script_add(script, BOUGH_STEP_NEW, 0, type, 0, NULL, 0);
    if (*name) bough_script_text(script, script->objects, "name", name);
    return script->objects++;
}

void bough_script_text(BoughScript *script, uint32_t object, const char *field, const char *text) {
    bough_script_add(script, BOUGH_STEP_TEXT, object, field, 0, text, strlen(text));
}

void bough_script_floats(BoughScript *script, uint32_t object, const char *field,
                         const float *numbers, size_t count) {
    bough_script_add(script, BOUGH_STEP_FLOATS, object, field, 0, numbers, count * sizeof *numbers);
}

void bough_script_number(BoughScript *script, uint32_t object, const char *field, float number) {
    bough_script_floats(script, object, field, &number, 1);
}

void *bough_script_array(BoughScript *script, uint32_t object, const char *field, const void *data,
                         size_t rows, size_t width) {
    return bough_script_add(script, BOUGH_STEP_ARRAY, object, field, width, data, 4 * rows * width);
}

void bough_script_link(BoughScript *script, uint32_t object, const char *field, uint32_t target) {
    bough_script_add(script, BOUGH_STEP_LINK, object, field, target, NULL, 0);
}

void bough_script_warn(BoughScript *script, const char *format, ...) {
    char text[1280];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bough_script_add(script, BOUGH_STEP_WARN, 0, "", 0, text, strlen(text));
}

void bough_script_fail(BoughScript *script, const BoughError *error) {
    bough_free(script->bytes.items);
    *script = (BoughScript){.limit = UINT64_MAX};
    bough_script_add(script, BOUGH_STEP_FAIL, 0, "", error->kind, error->cause,
                     strlen(error->cause));
}

bool bough_script_is_whole(const BoughScript *script, size_t *checked) {
    for (size_t left; (left = script->bytes.count - *checked) >= sizeof(BoughScriptStep) + 8;) {
        const BoughScriptStep *step = (const BoughScriptStep *)(script->bytes.items + *checked);
        if (step->size / 8 >= (left - sizeof *step) / 8) return false;
        if (step->kind >= BOUGH_STEP_FAIL) return true;
        *checked += sizeof *step + step->size / 8 * 8 + 8;
    }
    return false;
}
