// The dialog for a text of many lines, such as a shader.
#include "../cli/output.h"
#include "authoring.h"
#include "dialog_internal.h"
#include "notices.h"
#include "viewer.h"

#include <math.h>
#include <string.h>

enum {
    LINE = 17, // points
    ROOM_TO_GROW = 1 << 20
};

static const BoughTextStyle style = {
    .size = 12.5F, .face = BOUGH_FACE_MONO, .color = {0.89F, 0.9F, 0.93F, 1}};

void edit_long_text(Viewer *viewer, void *object, const BoughField *field) {
    Dialog *dialog = viewer->dialog;
    const char *text = as_utf8(bough_get_text(object, field->name));
    close_dialog(viewer);
    dialog->long_text = (TypedText){.room = strlen(text) + ROOM_TO_GROW, .has_lines = true};
    if (!(dialog->long_text.text = bough_allocate(dialog->long_text.room, 1))) return;
    memcpy(dialog->long_text.text, text, strlen(text) + 1);
    dialog->kind = DIALOG_TEXT;
    dialog->title = bough_type_field_name(bough_type_of(object), field);
    dialog->object = object;
    dialog->field = field;
    viewer->ui.caret = viewer->ui.anchor = 0;
    viewer->ui.altered = false;
}

static float width_of(Ui *ui, char *line, size_t length) {
    char kept = line[length];
    line[length] = '\0';
    float width = bough_canvas_measure(ui->canvas, line, &style).x;
    line[length] = kept;
    return width;
}

static size_t line_of(const char *text, size_t at) {
    size_t line = 0;
    for (size_t i = 0; i < at; i++) line += text[i] == '\n';
    return line;
}

// The nearest place to `x` in that line, or in the last.
static size_t place_at(Ui *ui, char *text, size_t line, float x) {
    char *start = text;
    for (; line && strchr(start, '\n'); line--) start = strchr(start, '\n') + 1;
    size_t length = 0;
    while (start[length] && start[length] != '\n' &&
           ((start[length] & 0xC0) == 0x80 || width_of(ui, start, length) + 3 < x))
        length++;
    return (size_t)(start - text) + length;
}

static float caret_x(Ui *ui, char *text) {
    size_t start = line_start(text, ui->caret);
    return width_of(ui, text + start, ui->caret - start);
}

static void go_up_or_down(Ui *ui, char *text) {
    size_t line = line_of(text, ui->caret);
    bool up = ui_key(ui, BOUGH_KEY_UP);
    if (!up && !ui_key(ui, BOUGH_KEY_DOWN)) return;
    ui->caret = up && !line ? 0 : place_at(ui, text, up ? line - 1 : line + 1, caret_x(ui, text));
    if (!(ui->event.modifiers & BOUGH_MODIFIER_SHIFT)) ui->anchor = ui->caret;
}

static void draw_lines(Ui *ui, char *text, BoughVec2 at) {
    size_t from = ui->caret < ui->anchor ? ui->caret : ui->anchor,
           to = ui->caret + ui->anchor - from;
    for (size_t start = 0, end; at.y < ui->clip.y + ui->clip.height;
         start = end + 1, at.y += LINE) {
        end = start + strcspn(text + start, "\n");
        char kept = text[end];
        text[end] = '\0';
        if (at.y + LINE > ui->clip.y && from <= end && to >= start) {
            float left = from > start ? width_of(ui, text + start, from - start) : 0;
            float right = width_of(ui, text + start, (to < end ? to : end) - start);
            bough_canvas_fill(ui->canvas,
                              (BoughRect){at.x + left, at.y, fmaxf(right - left, 1), LINE}, 0,
                              to > from ? theme.chosen : theme.text);
        }
        if (at.y + LINE > ui->clip.y)
            bough_canvas_text(ui->canvas, (BoughVec2){at.x, at.y + 1}, text + start, &style);
        text[end] = kept;
        if (!kept) break;
    }
}

static void run_box(Viewer *viewer, BoughRect area) {
    Ui *ui = &viewer->ui;
    Dialog *dialog = viewer->dialog;
    char *text = dialog->long_text.text;
    size_t before = ui->caret;
    bough_canvas_fill(ui->canvas, ui_named(ui, area, "dialog/text"), 4, theme.well);
    area = inset(area, 6, 4);
    go_up_or_down(ui, text);
    ui_type(ui, dialog->long_text);
    double top = (double)line_of(text, ui->caret) * LINE;
    if (ui->caret != before)
        dialog->scroll = fmax(fmin(dialog->scroll, top), top + LINE - area.height);
    ui_clip(ui, area);
    ui_scroll(ui, area, (double)(line_of(text, strlen(text)) + 1) * LINE, &dialog->scroll);
    BoughVec2 origin = {area.x - fmaxf(caret_x(ui, text) + 2 * GAP - area.width, 0),
                        area.y - (float)dialog->scroll};
    Touch touch = ui_touch(ui, (Id){.owner = text}, area);
    if (touch.pressed || touch.moved)
        ui->caret = place_at(ui, text, (size_t)fmaxf((ui->event.position.y - origin.y) / LINE, 0),
                             ui->event.position.x - origin.x);
    if (touch.pressed) ui->anchor = ui->caret;
    if (ui->is_drawn) draw_lines(ui, text, origin);
    ui_unclip(ui);
}

// What is refused stays in the dialog, to be mended.
static void apply(Viewer *viewer) {
    Dialog *dialog = viewer->dialog;
    BoughError error;
    bool ok = !viewer->ui.altered || edit_text(viewer->document, dialog->object,
                                               dialog->field->name, dialog->long_text.text, &error);
    if (ok && viewer->ui.altered && bough_is(dialog->object, BOUGH_TYPE(BoughProgram)) &&
        !bough_renderer_check_program(viewer->renderer, dialog->object, &error))
        show_error(viewer, &error);
    if (finish_edit(viewer, dialog->object, ok, &error)) close_dialog(viewer);
}

void run_text_editor(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    BoughRect inside = dialog_frame(viewer, 720, 480), buttons = cut_bottom(&inside, 26);
    bool applies = ui->event.modifiers & BOUGH_MODIFIER_CONTROL && ui_key(ui, BOUGH_KEY_ENTER);
    bool cancels = ui_key(ui, BOUGH_KEY_ESCAPE) && !ui->altered;
    cut_bottom(&inside, GAP);
    run_box(viewer, inside);
    cancels |= ui_button(ui, (Id){viewer->dialog, NULL, 1},
                         ui_named(ui, cut_right(&buttons, 92), "dialog/Cancel"), "Cancel", false);
    cut_right(&buttons, GAP);
    applies |= ui_button(ui, (Id){viewer->dialog, NULL, 0},
                         ui_named(ui, cut_right(&buttons, 92), "dialog/Apply"), "Apply", true);
    ui_text(ui, buttons, "Ctrl+Enter applies", theme.dim, 0);
    if (applies)
        apply(viewer);
    else if (cancels)
        close_dialog(viewer);
}
