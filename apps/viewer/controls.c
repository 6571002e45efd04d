#include "controls.h"

#include <stdio.h>
#include <string.h>

void controls_begin(ControlList *list, float scale, BoughVec2 mouse) {
    list->scale = scale;
    list->text.count = 0;
    if (list->path) controls_add(list, "mouse", (BoughRect){mouse.x, mouse.y, 0, 0});
}

void controls_add(ControlList *list, const char *name, BoughRect area) {
    char printable[256], line[512];
    float scale = list->scale;
    snprintf(line, sizeof line, "%.0f %.0f %.0f %.0f %s\n", area.x * scale, area.y * scale,
             area.width * scale, area.height * scale,
             bough_printable(printable, sizeof printable, name));
    size_t length = strlen(line);
    if (!BOUGH_RESERVE(list->text, list->text.count + length)) return;
    memcpy(list->text.items + list->text.count, line, length);
    list->text.count += length;
}

bool controls_write(const ControlList *list, BoughError *error) {
    return !list->path || bough_write_file(list->path, list->text.items, list->text.count, error);
}

void controls_free(ControlList *list) {
    bough_free(list->text.items);
}
