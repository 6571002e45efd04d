// What inspector.c shares with the editors of fields.c.
#pragma once

#include "inspector.h"
#include "ui.h"
#include "value.h"

struct Inspector {
    double scroll, height;
    bool seeks_controller;      // the selected one is to be scrolled into sight
    const BoughField *unfolded; // a long list, an identity matrix or a colour, shown in full
    // Many angles give one rotation, so those last typed are kept for as long as they fit.
    const void *angles_of;
    Numbers angles;
    float hue; // likewise for the colour picker
};

typedef struct Form {
    Viewer *viewer;
    BoughRect area; // its y is where the next row goes
    void *go_to;    // what was clicked, to be inspected next
} Form;

BoughRect form_row(Form *form);
void form_heading(Form *form, const char *title);
// A row's worth of link to another object.
void form_link(Form *form, Id id, BoughRect area, const char *label, void *target);
// The fields that `type` itself declares, under its name.
void form_fields(Form *form, void *object, const BoughType *type);
void form_text(Viewer *viewer, void *object, const BoughField *field, BoughRect area);
