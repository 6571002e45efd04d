#include "diagnostics.h"

#include "../../../object/containers/vector_internal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct Series {
    char *name;
    double values[BOUGH_DIAGNOSTIC_FRAMES];
    size_t recorded; // ever
} Series;

struct BoughDiagnostics {
    BOUGH_VECTOR(Series) series;
};

BoughDiagnostics *bough_diagnostics_new(void) {
    return bough_allocate(1, sizeof(BoughDiagnostics));
}

void bough_diagnostics_free(BoughDiagnostics *diagnostics) {
    if (!diagnostics) return;
    for (size_t i = 0; i < diagnostics->series.count; i++)
        bough_free(diagnostics->series.items[i].name);
    bough_free(diagnostics->series.items);
    bough_free(diagnostics);
}

static Series *find(const BoughDiagnostics *diagnostics, const char *name) {
    for (size_t i = 0; i < diagnostics->series.count; i++)
        if (strcmp(diagnostics->series.items[i].name, name) == 0)
            return &diagnostics->series.items[i];
    return NULL;
}

bool bough_diagnostics_record(BoughDiagnostics *diagnostics, const char *name, double value) {
    if (!isfinite(value)) return false;
    Series *series = find(diagnostics, name);
    if (!series) {
        char *copy = bough_copy_text(name);
        if (!copy || !BOUGH_PUSH(diagnostics->series, (Series){.name = copy})) {
            bough_free(copy);
            return false;
        }
        series = &diagnostics->series.items[diagnostics->series.count - 1];
    }
    series->values[series->recorded++ % BOUGH_DIAGNOSTIC_FRAMES] = value;
    return true;
}

static double value_ago(const Series *series, size_t frames) {
    return series->values[(series->recorded - 1 - frames) % BOUGH_DIAGNOSTIC_FRAMES];
}

static BoughDiagnostic summarize(const Series *series) {
    BoughDiagnostic summary = {0};
    if (!series) return summary;
    summary.count =
        series->recorded < BOUGH_DIAGNOSTIC_FRAMES ? series->recorded : BOUGH_DIAGNOSTIC_FRAMES;
    summary.last = summary.least = summary.greatest = value_ago(series, 0);
    for (size_t i = 0; i < summary.count; i++) {
        double value = value_ago(series, i);
        summary.average += value;
        summary.least = fmin(summary.least, value);
        summary.greatest = fmax(summary.greatest, value);
    }
    summary.average /= (double)summary.count;
    return summary;
}

BoughDiagnostic bough_diagnostics_get(const BoughDiagnostics *diagnostics, const char *name) {
    return summarize(find(diagnostics, name));
}

enum {
    BAR_WIDTH = 2,
    GRAPH_WIDTH = BAR_WIDTH * BOUGH_DIAGNOSTIC_FRAMES,
    GRAPH_HEIGHT = 48,
    ROW_HEIGHT = 17,
    MARGIN = 8,
};

static const BoughVec4 good = {0.35F, 0.8F, 0.5F, 1}, bad = {1, 0.4F, 0.35F, 1};
static const BoughVec4 bright = {1, 1, 1, 1}, dim = {0.7F, 0.74F, 0.8F, 1};

static void draw_row(BoughCanvas *canvas, BoughVec2 *at, const char *name, const char *value,
                     BoughVec4 color) {
    BoughTextStyle style = {.size = 12, .face = BOUGH_FACE_MONO, .color = color};
    style.anchor.x = 1;
    float used =
        bough_canvas_text(canvas, (BoughVec2){at->x + GRAPH_WIDTH, at->y}, value, &style).x;
    style = (BoughTextStyle){
        .size = 12, .face = BOUGH_FACE_MONO, .color = dim, .max_width = GRAPH_WIDTH - used - 6};
    bough_canvas_text(canvas, *at, name, &style);
    at->y += ROW_HEIGHT;
}

static void draw_graph(BoughCanvas *canvas, BoughVec2 at, const Series *frames, double budget_ms) {
    BoughDiagnostic summary = summarize(frames);
    double ceiling = fmax(fmax(budget_ms * 1.5, summary.greatest), 1e-3);
    bough_canvas_fill(canvas, (BoughRect){at.x, at.y, GRAPH_WIDTH, GRAPH_HEIGHT}, 0,
                      (BoughVec4){1, 1, 1, 0.07F});
    for (size_t i = 0; i < summary.count; i++) {
        double ms = value_ago(frames, i);
        float height = fmaxf(1, (float)(ms / ceiling * GRAPH_HEIGHT));
        BoughRect bar = {at.x + GRAPH_WIDTH - (float)(i + 1) * BAR_WIDTH,
                         at.y + GRAPH_HEIGHT - height, BAR_WIDTH, height};
        bough_canvas_fill(canvas, bar, 0, ms > budget_ms ? bad : good);
    }
    float budget_y = at.y + GRAPH_HEIGHT * (float)(1 - budget_ms / ceiling);
    bough_canvas_fill(canvas, (BoughRect){at.x, budget_y, GRAPH_WIDTH, 1}, 0,
                      (BoughVec4){1, 1, 1, 0.5F});
}

BoughRect bough_diagnostics_draw(const BoughDiagnostics *diagnostics, BoughCanvas *canvas,
                                 BoughVec2 corner, double budget_ms) {
    const Series *frames = find(diagnostics, BOUGH_FRAME_TIME);
    size_t rows = diagnostics->series.count + (frames ? 1 : 2);
    BoughRect panel = {corner.x - GRAPH_WIDTH - 2 * MARGIN, corner.y, GRAPH_WIDTH + 2 * MARGIN,
                       (float)rows * ROW_HEIGHT + GRAPH_HEIGHT + 3 * MARGIN};
    bough_canvas_fill(canvas, panel, 5, (BoughVec4){0.04F, 0.05F, 0.07F, 0.85F});

    BoughVec2 at = {panel.x + MARGIN, panel.y + MARGIN};
    BoughDiagnostic time = summarize(frames);
    char text[64];
    snprintf(text, sizeof text, "%.2f ms  %.1f fps", time.average,
             time.average > 0 ? 1000 / time.average : 0);
    draw_row(canvas, &at, "frame", text, bright);
    snprintf(text, sizeof text, "%.2f ms", time.greatest);
    draw_row(canvas, &at, "worst", text, time.greatest > budget_ms ? bad : good);
    draw_graph(canvas, at, frames, budget_ms);
    at.y += GRAPH_HEIGHT + MARGIN;

    for (size_t i = 0; i < diagnostics->series.count; i++) {
        const Series *series = &diagnostics->series.items[i];
        if (series == frames) continue;
        BoughDiagnostic summary = summarize(series);
        // A count reads best as it is now, and a time as an average.
        if (summary.last == floor(summary.last) && summary.greatest == floor(summary.greatest))
            snprintf(text, sizeof text, "%.0f", summary.last);
        else
            snprintf(text, sizeof text, "%.2f", summary.average);
        draw_row(canvas, &at, series->name, text, bright);
    }
    return panel;
}
