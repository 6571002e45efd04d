// Pictures in rows, each over its file's name, on as many PNG files as they need.
#pragma once

#include "studio.h"

// Set the first five, and leave the rest zero.
typedef struct ContactSheet {
    Studio *studio;   // whose pictures it takes
    const char *path; // ends in ".png"; several sheets are numbered before that
    size_t total;     // pictures to come
    size_t columns, rows;

    size_t count;
    uint8_t *pixels;
    BoughCanvas *canvas; // NULL if there is no font
} ContactSheet;

// Close it even if this fails, and before its studio.
bool open_sheet(ContactSheet *sheet, BoughError *error);
void close_sheet(ContactSheet *sheet);
// Takes the picture that the studio has just drawn, or writes `remark` in its place unless that is
// NULL. Prints where it went, and saves a sheet that is full or the last.
bool add_to_sheet(ContactSheet *sheet, const char *file, const char *remark, BoughError *error);
