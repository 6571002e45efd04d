#include "notices.h"

#include "../cli/advice.h"
#include "../cli/output.h"
#include "files.h"
#include "paths.h"
#include "viewer.h"

#include <math.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    NOTICE_US = 4000000,
    WIDEST = 620,
    PADDING = 12
};

struct Notices {
    char text[1024];
    BoughVec4 color;
    uint64_t until; // microseconds
    bool has_error;
    BoughError error;
    char excerpt[200]; // the error's line
};

Notices *notices_new(void) {
    return bough_allocate(1, sizeof(Notices));
}

void notices_free(Notices *notices) {
    bough_free(notices);
}

bool has_notice(const Viewer *viewer) {
    return bough_monotonic_us() <= viewer->notices->until;
}

bool shows_error(const Viewer *viewer) {
    return viewer->notices->has_error;
}

void dismiss_error(Viewer *viewer) {
    viewer->notices->has_error = false;
}

// Loads log from their own thread.
static pthread_mutex_t log_lock = PTHREAD_MUTEX_INITIALIZER;
static char first_warning[900];
static size_t warning_count;
static char
    first_error[sizeof first_warning]; // such as a script's, which stays until it is dismissed

static void take_log_message(void *context, BoughSeverity severity, const char *message) {
    (void)context;
    if (severity == BOUGH_LOG_INFO) fprintf(stderr, "%s\n", message);
    fflush(stderr);
    if (severity < BOUGH_LOG_WARNING) return;
    report_warning("%s", message);
    char text[2 * sizeof first_warning];
    with_flags(text, sizeof text, message);
    pthread_mutex_lock(&log_lock);
    if (severity == BOUGH_LOG_ERROR && !*first_error)
        bough_printable(first_error, sizeof first_error, text);
    else if (severity != BOUGH_LOG_ERROR && !warning_count++)
        bough_printable(first_warning, sizeof first_warning, text);
    pthread_mutex_unlock(&log_lock);
}

void capture_log(void) {
    bough_set_log_sink(take_log_message, NULL);
}

void notify(Viewer *viewer, BoughVec4 color, const char *format, ...) {
    Notices *notices = viewer->notices;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(notices->text, sizeof notices->text, format, arguments);
    va_end(arguments);
    notices->color = color;
    notices->until = bough_monotonic_us() + NOTICE_US;
    viewer->stale = true;
}

void poll_notices(Viewer *viewer) {
    Notices *notices = viewer->notices;
    if (*notices->text && bough_monotonic_us() > notices->until) {
        notices->text[0] = '\0';
        viewer->stale = true;
    }
    if (is_loading(viewer)) return;
    pthread_mutex_lock(&log_lock);
    if (warning_count == 1) notify(viewer, theme.warning, "%s", first_warning);
    if (warning_count > 1)
        notify(viewer, theme.warning, "%s\nand %zu more warnings, which the terminal shows",
               first_warning, warning_count - 1);
    if (warning_count) notices->until += NOTICE_US;
    if (*first_error) {
        bough_fail(&notices->error, BOUGH_ERROR_INVALID, "%s", first_error);
        notices->excerpt[0] = first_error[0] = '\0';
        notices->has_error = viewer->stale = true;
    }
    warning_count = 0;
    pthread_mutex_unlock(&log_lock);
}

static void read_excerpt(Notices *notices) {
    const BoughError *error = &notices->error;
    notices->excerpt[0] = '\0';
    FILE *file = error->line && stamp_of(error->file).inode ? fopen(error->file, "r") : NULL;
    if (!file) return;
    int c = 0;
    for (uint32_t line = 1; line < error->line && c != EOF; line += c == '\n') c = getc(file);
    // Of a long line, the part near the mistake.
    for (uint32_t column = 60; column < error->column && c != EOF; column++) c = getc(file);
    char raw[sizeof notices->excerpt];
    if (fgets(raw, sizeof raw, file)) {
        raw[strcspn(raw, "\r\n")] = '\0';
        bough_printable(notices->excerpt, sizeof notices->excerpt, raw + strspn(raw, " "));
    }
    fclose(file);
}

void show_error(Viewer *viewer, const BoughError *error) {
    report_error(error);
    viewer->notices->error = *error;
    viewer->notices->has_error = viewer->stale = true;
    read_excerpt(viewer->notices);
}

static BoughRect centred(BoughRect picture, float y, float width, float height) {
    return (BoughRect){roundf(picture.x + (picture.width - width) / 2), roundf(y), width, height};
}

static float widest(BoughRect picture) {
    return fminf(WIDEST, picture.width - 2 * PADDING);
}

static void run_error(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    Notices *notices = viewer->notices;
    const BoughError *error = &notices->error;
    BoughRect picture = viewer->layout.picture;
    char title[600], body[1400], cause[sizeof error->cause];
    snprintf(title, sizeof title, error->line ? "%s, line %u" : "%s",
             *error->file ? bough_path_name(error->file) : "Error", error->line);
    snprintf(body, sizeof body, "%s%s%s", error->object, *error->object ? ": " : "",
             with_flags(cause, sizeof cause, error->cause));
    BoughRect inside = {.width = widest(picture) - 2 * PADDING};
    float body_height = ui_paragraph(ui, inside, body, (BoughVec4){0});
    float height = ROW + body_height + 2 * PADDING + (float)(*notices->excerpt ? ROW + GAP : 0);
    BoughRect card = centred(picture, picture.y + PADDING, widest(picture), height);
    ui_card(ui, card, theme.bad);
    inside = inset(card, PADDING, PADDING - 3);
    BoughRect head = cut_top(&inside, ROW);
    if (ui_icon_button(ui, (Id){.owner = error}, cut_right(&head, ROW), ICON_CROSS, theme.dim))
        notices->has_error = false;
    ui_touch(ui, (Id){.owner = notices}, card);
    ui_bold(ui, head, title, theme.bad);
    ui_paragraph(ui, cut_top(&inside, body_height + GAP), body, theme.text);
    if (!*notices->excerpt) return;
    BoughRect line = cut_top(&inside, ROW);
    bough_canvas_fill(ui->canvas, line, 4, theme.well);
    BoughTextStyle style = {.size = 12,
                            .color = theme.text,
                            .face = BOUGH_FACE_MONO,
                            .anchor.y = 0.5F,
                            .max_width = line.width - 2 * GAP};
    bough_canvas_text(ui->canvas, (BoughVec2){line.x + GAP, middle_of(line).y}, notices->excerpt,
                      &style);
}

static void draw_progress(Viewer *viewer, const char *name, double fraction) {
    Ui *ui = &viewer->ui;
    BoughRect picture = viewer->layout.picture;
    BoughRect card =
        centred(picture, picture.y + picture.height - 110, fminf(340, widest(picture)), 54);
    ui_card(ui, card, theme.hover);
    BoughRect inside = inset(card, PADDING, GAP), bar = inset(cut_bottom(&inside, 14), 0, 4);
    char text[300];
    snprintf(text, sizeof text, "Loading %s", shown(name));
    ui_text(ui, cut_right(&inside, 80), "Esc cancels", theme.dim, 1);
    ui_text(ui, inside, text, theme.text, 0);
    bough_canvas_fill(ui->canvas, bar, 3, theme.well);
    bar.width = fmaxf(bar.width * (float)fraction, bar.height);
    bough_canvas_fill(ui->canvas, bar, 3, theme.accent);
}

static void draw_notice(Viewer *viewer) {
    Ui *ui = &viewer->ui;
    const Notices *notices = viewer->notices;
    BoughRect picture = viewer->layout.picture;
    float width = fminf(ceilf(ui_text_width(ui, notices->text)) + 2 * PADDING + 1, widest(picture));
    BoughRect inside = {.width = width - 2 * PADDING};
    float height = ui_paragraph(ui, inside, notices->text, (BoughVec4){0}) + 2 * GAP;
    BoughRect card = centred(picture, picture.y + picture.height - height - PADDING, width, height);
    ui_card(ui, card, theme.hover);
    ui_paragraph(ui, inset(card, PADDING, GAP), notices->text, notices->color);
}

void run_notices(Viewer *viewer) {
    const char *name;
    double fraction;
    if (viewer->notices->has_error) run_error(viewer);
    if (load_progress(viewer, &name, &fraction)) draw_progress(viewer, name, fraction);
    if (*viewer->notices->text) draw_notice(viewer);
}
