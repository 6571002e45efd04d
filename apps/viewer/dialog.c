// Questions, and the frame that every dialog has.
#include "dialog.h"

#include "dialog_internal.h"
#include "menu.h"
#include "paths.h"
#include "viewer.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    PADDING = 18,
    TITLE_HEIGHT = 32,
    QUESTION_WIDTH = 420,
    BUTTON_HEIGHT = 26
};

Dialog *dialog_new(void) {
    return bough_allocate(1, sizeof(Dialog));
}

void dialog_free(Dialog *dialog) {
    if (!dialog) return;
    free_names(&dialog->names);
    bough_free(dialog->long_text.text);
    bough_free(dialog);
}

DialogKind dialog_kind(const Viewer *viewer) {
    return viewer->dialog->kind;
}

void close_dialog(Viewer *viewer) {
    viewer->dialog->kind = DIALOG_NONE;
    viewer->dialog->scroll = 0;
    close_menu(viewer);
    viewer->stale = true;
    free_names(&viewer->dialog->names);
    bough_free(viewer->dialog->long_text.text);
    viewer->dialog->long_text.text = NULL;
    ui_reset(&viewer->ui);
}

void ask(Viewer *viewer, const char *title, const Answer answers[3], const char *format, ...) {
    Dialog *dialog = viewer->dialog;
    close_dialog(viewer);
    dialog->kind = DIALOG_QUESTION;
    dialog->title = title;
    memcpy(dialog->answers, answers, sizeof dialog->answers);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(dialog->text, sizeof dialog->text, format, arguments);
    va_end(arguments);
}

BoughRect dialog_frame(Viewer *viewer, float width, float height) {
    Ui *ui = &viewer->ui;
    BoughRect window = bough_canvas_area(ui->canvas);
    width = fminf(width + 2 * PADDING, window.width - 2 * GAP);
    height = fminf(height + TITLE_HEIGHT + 2 * PADDING, window.height - 2 * GAP);
    BoughRect card = {roundf((window.width - width) / 2), roundf((window.height - height) / 2),
                      width, height};
    bough_canvas_fill(ui->canvas, window, 0, theme.shade);
    ui_card(ui, ui_named(ui, card, "dialog"), theme.hover);
    BoughRect inside = inset(card, PADDING, PADDING), title = cut_top(&inside, TITLE_HEIGHT);
    bough_canvas_text(ui->canvas, (BoughVec2){title.x, title.y}, viewer->dialog->title,
                      &(BoughTextStyle){.size = 15, .color = theme.text, .face = BOUGH_FACE_BOLD});
    return inside;
}

// By the typed letter and not the key's press, which would leave the letter for the next dialog.
static bool is_typed(const Ui *ui, const char *label) {
    const BoughEvent *event = ui_event(ui, BOUGH_EVENT_TEXT);
    return event && toupper((unsigned char)event->text[0]) == label[0];
}

static void run_question(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    const Dialog *dialog = viewer->dialog;
    float text_height =
        ui_paragraph(ui, (BoughRect){.width = QUESTION_WIDTH}, dialog->text, (BoughVec4){0});
    BoughRect inside = dialog_frame(viewer, QUESTION_WIDTH, text_height + PADDING + BUTTON_HEIGHT);
    BoughRect buttons = cut_bottom(&inside, BUTTON_HEIGHT);
    ui_paragraph(ui, inside, dialog->text, theme.text);
    size_t count = dialog->answers[2].label ? 3 : 2, chosen = SIZE_MAX;
    for (size_t i = count; i--; cut_right(&buttons, GAP)) {
        const char *label = dialog->answers[i].label;
        BoughRect button = ui_named(ui, cut_right(&buttons, 92), "dialog/%s", label);
        if (ui_button(ui, (Id){dialog, label, i}, button, label, i == 0) || is_typed(ui, label))
            chosen = i;
        BoughRect underline = {middle_of(button).x - ui_text_width(ui, label) / 2,
                               middle_of(button).y + 6, 8, 1};
        bough_canvas_fill(ui->canvas, underline, 0, theme.dim);
    }
    if (ui_key(ui, BOUGH_KEY_ENTER)) chosen = 0;
    if (ui_key(ui, BOUGH_KEY_ESCAPE)) chosen = count - 1;
    if (chosen == SIZE_MAX) return;
    Answer answer = dialog->answers[chosen];
    close_dialog(viewer);
    if (answer.run) answer.run(viewer);
}

void run_dialog(Viewer *viewer) {
    switch (viewer->dialog->kind) {
    case DIALOG_NONE: return;
    case DIALOG_QUESTION: run_question(viewer); break;
    case DIALOG_HELP: run_help(viewer); break;
    case DIALOG_TEXT: run_text_editor(viewer); break;
    default: run_chooser(viewer);
    }
    viewer->ui.has_event = false;
}
