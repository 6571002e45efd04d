// In a block, an entry owns the comment lines above it and the rest of its last line. Between
// brackets it owns what parts it from the one before.
#include "pen_internal.h"

#include "text_internal.h"

#include <string.h>

static const char *source_of(const BoughPen *pen) {
    return (const char *)pen->document->source.bytes;
}

static const BoughYamlExtent *extent_of(const BoughPen *pen, const BoughYaml *node) {
    return bough_yaml_extent(pen->document, node);
}

static bool is_break(char c) {
    return c == '\n' || c == '\r';
}

static size_t end_of_line(const BoughPen *pen, size_t at) {
    while (at < pen->document->source.size && !is_break(source_of(pen)[at])) at++;
    return at;
}

static ptrdiff_t column_at(const BoughPen *pen, size_t at) {
    size_t start = at;
    while (start && !is_break(source_of(pen)[start - 1])) start--;
    return (ptrdiff_t)(at - start);
}

// Passes blanks, comments, anchors and tags.
static size_t find_mark(const BoughPen *pen, size_t at, size_t end, char mark) {
    const char *text = source_of(pen);
    while (at < end && text[at] != mark) {
        if (text[at] == '#')
            at = end_of_line(pen, at);
        else if (text[at] == '&' || text[at] == '!')
            while (at < end && text[at] != ' ' && !is_break(text[at])) at++;
        else
            at++;
    }
    return at < end ? at : end;
}

static void survey_entries(BoughPen *pen, const BoughYaml *node) {
    const BoughYaml *nodes = pen->document->nodes.items;
    bool is_list = node->kind == BOUGH_YAML_LIST, is_block = extent_of(pen, node)->is_block;
    size_t at = pen->around[node - nodes].gap;
    for (const BoughYaml *entry = node + 1, *value; entry < node + node->span;
         entry = bough_yaml_skip(value)) {
        value = entry + !is_list;
        BoughSurroundings *around = &pen->around[entry - nodes];
        size_t start = extent_of(pen, entry)->start, value_start = extent_of(pen, value)->start;
        around->parent = pen->around[value - nodes].parent = node;
        around->first = is_list && is_block ? find_mark(pen, at, start, '-') : start;
        around->lead = is_block ? end_of_line(pen, at) : at;
        if (around->lead > around->first || entry == nodes + 1 || (!is_block && entry == node + 1))
            around->lead = around->first;
        size_t mark =
            is_list ? around->first : find_mark(pen, extent_of(pen, entry)->end, value_start, ':');
        pen->around[value - nodes].gap = mark < value_start ? mark + 1 : value_start;
        at = extent_of(pen, value)->end;
    }
}

bool bough_pen_start(BoughPen *pen, const BoughYamlDocument *document) {
    *pen = (BoughPen){document, bough_allocate(document->nodes.count, sizeof *pen->around),
                      .line_end = "\n"};
    size_t first_break = end_of_line(pen, 0);
    if (first_break + 1 < document->source.size && !memcmp(source_of(pen) + first_break, "\r\n", 2))
        pen->line_end = "\r\n";
    for (size_t i = 0; pen->around && i < document->nodes.count; i++) {
        const BoughYaml *node = &document->nodes.items[i];
        if (node->kind == BOUGH_YAML_LIST || node->kind == BOUGH_YAML_MAPPING)
            survey_entries(pen, node);
    }
    return pen->around != NULL;
}

bool bough_pen_has(const BoughPen *pen, const BoughYaml *node, char byte) {
    const BoughYamlExtent *extent = extent_of(pen, node);
    size_t end = extent->is_block ? end_of_line(pen, extent->end) : extent->end;
    return memchr(source_of(pen) + extent->start, byte, end - extent->start) != NULL;
}

void bough_pen_put(BoughPen *pen, const char *text, size_t size) {
    if (!size || (pen->failed |= !BOUGH_RESERVE(pen->out, pen->out.count + size))) return;
    memcpy(pen->out.items + pen->out.count, text, size);
    pen->out.count += size;
    if (is_break(text[size - 1])) pen->line_start = pen->out.count;
}

static void put_spaces(BoughPen *pen, ptrdiff_t count) {
    for (; count > 0; count--) bough_pen_put(pen, " ", 1);
}

static void start_line(BoughPen *pen, ptrdiff_t column) {
    bough_pen_put(pen, pen->line_end, strlen(pen->line_end));
    put_spaces(pen, column);
}

static ptrdiff_t present_column(const BoughPen *pen) {
    return (ptrdiff_t)(pen->out.count - pen->line_start);
}

static char last_put(const BoughPen *pen) {
    return (char)(pen->out.count ? pen->out.items[pen->out.count - 1] : '\n');
}

// Lines after the first move sideways, unless they are empty.
static void put_shifted(BoughPen *pen, const char *text, size_t size, ptrdiff_t shift) {
    for (size_t at = 0, end; at < size; at = end) {
        if (at && !is_break(text[at])) put_spaces(pen, shift);
        for (ptrdiff_t left = at ? shift : 0; left < 0 && at < size && text[at] == ' '; left++)
            at++;
        for (end = at; end < size && !is_break(text[end++]);) continue;
        bough_pen_put(pen, text + at, end - at);
    }
}

static void put_source(BoughPen *pen, size_t from, size_t to, ptrdiff_t shift) {
    if (to <= from) return;
    put_shifted(pen, source_of(pen) + from, to - from, shift);
    if (is_break(source_of(pen)[to - 1])) put_spaces(pen, shift);
}

void bough_pen_finish(BoughPen *pen) {
    const BoughYamlExtent *top = pen->document->extents.items;
    put_source(pen, top->is_block ? end_of_line(pen, top->end) : top->end,
               pen->document->source.size, 0);
}

static void put_gap(BoughPen *pen, BoughPenPlace place) {
    const BoughYamlExtent *own = place.value ? extent_of(pen, place.value) : NULL;
    if (own && !own->is_block && own->end > own->start)
        put_source(pen, bough_pen_around(pen, place.value)->gap, own->start, place.shift);
    else if (strchr(":-", last_put(pen)))
        put_spaces(pen, 1);
}

void bough_pen_write(BoughPen *pen, const char *text, size_t size, BoughPenPlace place) {
    put_gap(pen, place);
    for (size_t at = 0, length; at < size; at += length + 1) {
        const char *end = memchr(text + at, '\n', size - at);
        length = end ? (size_t)(end - text) - at : size - at;
        if (at) start_line(pen, length ? place.column : 0);
        bough_pen_put(pen, text + at, length);
    }
}

void bough_pen_copy(BoughPen *pen, const BoughYaml *node, BoughPenPlace place) {
    const BoughYamlExtent *extent = extent_of(pen, node);
    if (extent->end > extent->start) put_gap(pen, place);
    put_source(pen, extent->start, extent->end, place.shift);
}

static void open_brackets(BoughPen *pen, BoughPenRun *run, BoughPenPlace place) {
    const BoughYaml *written = run->written;
    put_gap(pen, place);
    if (!written) {
        bough_pen_put(pen, run->is_list ? "[" : "{", 1);
        return;
    }
    size_t start = extent_of(pen, written)->start;
    if (place.value != written) run->shift = present_column(pen) - column_at(pen, start);
    put_source(pen, start, bough_pen_around(pen, written + 1)->first, run->shift);
}

static void open_block(BoughPen *pen, BoughPenRun *run, BoughPenPlace place) {
    const BoughYaml *written = run->written;
    const BoughSurroundings *first = written ? bough_pen_around(pen, written + 1) : NULL;
    if (written && place.value == written) {
        put_source(pen, bough_pen_around(pen, written)->gap, first->lead, place.shift);
        run->starts_on_line = first->lead == first->first;
        run->column = column_at(pen, first->first) + place.shift;
        return;
    }
    run->written = NULL;
    run->starts_on_line = last_put(pen) == '-';
    put_spaces(pen, run->starts_on_line);
    run->column = run->starts_on_line ? present_column(pen) : place.column + 2;
}

BoughPenRun bough_pen_open(BoughPen *pen, const BoughYaml *written, bool is_list, bool in_brackets,
                           BoughPenPlace place) {
    bool follows = written && written->count && extent_of(pen, written)->is_block != in_brackets;
    BoughPenRun run = {follows ? written : NULL, is_list, in_brackets, .column = place.column,
                       .shift = place.shift};
    (in_brackets ? open_brackets : open_block)(pen, &run, place);
    return run;
}

// A new entry goes on a line of its own if the others do. A long list wraps, but no vector does.
static void put_comma(BoughPen *pen, const BoughPenRun *run) {
    const BoughYaml *last = NULL;
    for (const BoughYaml *entry = run->written ? run->written + 1 : NULL;
         entry && entry < bough_yaml_skip(run->written) && (!last || last == run->written + 1);
         entry = bough_yaml_skip(entry + !run->is_list))
        last = entry;
    bough_pen_put(pen, ",", 1);
    if (last && last->line > (last == run->written + 1 ? run->written : run->written + 1)->line)
        start_line(pen, (ptrdiff_t)last->column - 1 + run->shift);
    else if (!last && run->is_list && run->count >= 4 && present_column(pen) > BOUGH_LINE_WIDTH &&
             !strchr("]}", pen->out.items[pen->out.count - 2]))
        start_line(pen, run->column + 2);
    else
        put_spaces(pen, 1);
}

static bool is_in_block(const BoughPen *pen, const BoughYaml *entry) {
    const BoughYaml *parent = entry ? bough_pen_around(pen, entry)->parent : NULL;
    return parent && extent_of(pen, parent)->is_block;
}

// Up to, but without, the end of the line before the entry.
static void put_lead(BoughPen *pen, const BoughSurroundings *around, ptrdiff_t shift) {
    size_t end = around->first - (size_t)column_at(pen, around->first);
    if (end <= around->lead) return;
    end -= end - around->lead > 1 && !memcmp(source_of(pen) + end - 2, "\r\n", 2) ? 2 : 1;
    put_shifted(pen, source_of(pen) + around->lead, end - around->lead, shift);
}

BoughPenPlace bough_pen_enter(BoughPen *pen, BoughPenRun *run, const BoughYaml *entry,
                              const char *key, size_t key_size) {
    const BoughSurroundings *around = entry ? bough_pen_around(pen, entry) : NULL;
    BoughPenPlace place = {run->in_brackets, run->column, .shift = run->shift};
    bool is_own =
        entry && (run->in_brackets ? around->parent == run->written : is_in_block(pen, entry));
    if (is_own) place.value = entry + !run->is_list;
    if (run->in_brackets && run->count) {
        if (is_own && entry != run->written + 1)
            put_source(pen, around->lead, around->first, run->shift);
        else
            put_comma(pen, run);
    } else if (!run->in_brackets) {
        if (is_own) place.shift = run->column - column_at(pen, around->first);
        if (run->count || !run->starts_on_line) {
            if (is_own) put_lead(pen, around, place.shift);
            start_line(pen, run->column);
        }
    }
    run->count++;
    if (run->is_list) {
        bough_pen_put(pen, "-", !run->in_brackets);
    } else if (is_own && !key) {
        put_source(pen, around->first, bough_pen_around(pen, entry + 1)->gap, 0);
    } else {
        if (key) bough_pen_put(pen, key, key_size);
        if (!key && entry) put_source(pen, around->first, extent_of(pen, entry)->end, 0);
        bough_pen_put(pen, ":", 1);
    }
    return place;
}

void bough_pen_leave(BoughPen *pen, const BoughPenRun *run, const BoughYaml *entry) {
    if (run->in_brackets || !is_in_block(pen, entry)) return;
    const BoughYamlExtent *value = extent_of(pen, entry + !run->is_list);
    if (!value->is_block) put_source(pen, value->end, end_of_line(pen, value->end), 0);
}

void bough_pen_pass(BoughPen *pen, const BoughPenRun *run, const BoughYaml *key) {
    if (run->in_brackets || !is_in_block(pen, key) || (!run->count && run->starts_on_line)) return;
    const BoughSurroundings *around = bough_pen_around(pen, key);
    const BoughYamlExtent *value = extent_of(pen, key + 1);
    if (memchr(source_of(pen) + around->lead, '#', around->first - around->lead))
        put_lead(pen, around, run->column - column_at(pen, around->first));
    size_t end = end_of_line(pen, value->end);
    const char *comment = memchr(source_of(pen) + value->end, '#', end - value->end);
    if (!comment || value->is_block) return;
    start_line(pen, run->column);
    put_source(pen, (size_t)(comment - source_of(pen)), end, 0);
}

void bough_pen_close(BoughPen *pen, const BoughPenRun *run) {
    if (run->in_brackets && run->written) {
        const BoughYaml *last = run->written + 1;
        while (bough_yaml_skip(last) < bough_yaml_skip(run->written)) last = bough_yaml_skip(last);
        put_source(pen, extent_of(pen, last)->end, extent_of(pen, run->written)->end, run->shift);
    } else if (run->in_brackets) {
        bough_pen_put(pen, run->is_list ? "]" : "}", 1);
    } else if (!run->count) {
        put_spaces(pen, last_put(pen) != ' ');
        bough_pen_put(pen, run->is_list ? "[]" : "{}", 2);
    }
}
