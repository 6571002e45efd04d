// Builds a document from libyaml's events, and answers questions about it.
#include "document_internal.h"

#include "../../object/containers/dictionary_internal.h"
#include "../../object/containers/vector_internal.h"
#include "../../object/platform/search_internal.h"
#include "../../object/text.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <yaml.h>

enum {
    NODES_PER_REPORT = 1 << 14
};

typedef struct Anchor {
    char *name;
    size_t node;
    uint64_t weight; // see Builder; 0 until its end
} Anchor;

typedef struct Open {
    size_t node, anchor; // the anchor counts from 1
    uint64_t weight_before;
} Open;

typedef struct Builder {
    BoughYamlDocument *document;
    BoughReadContext *context;
    BoughError *error;
    BoughYamlSource source;
    BOUGH_VECTOR(Open) open;
    BOUGH_VECTOR(Anchor) anchors;
    BoughDictionary anchor_numbers;
    uint64_t weight;          // the bytes so far, as if aliases were written out
    size_t character, offset; // the last mark, and its byte
    size_t last_end;          // of the last extent that is complete
} Builder;

static bool start_parser(yaml_parser_t *parser, const BoughYamlSource *source) {
    if (!yaml_parser_initialize(parser)) return false;
    yaml_parser_set_encoding(parser, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(parser, source->bytes, source->size);
    return true;
}

// For text that does not parse as far as the key.
static bool seems_to_have_key(const BoughYamlSource *source, const char *key) {
    char line[32], quoted[32];
    snprintf(quoted, sizeof quoted, "\"%s\":", key);
    size_t length = (size_t)snprintf(line, sizeof line, "\n%s:", key);
    return bough_find_bytes(source->bytes, source->size, line, length) ||
           bough_find_bytes(source->bytes, source->size, quoted, strlen(quoted)) ||
           (source->size >= length && memcmp(source->bytes, line + 1, length - 1) == 0);
}

static bool scan_for_key(const BoughYamlSource *source, const char *key) {
    yaml_parser_t parser;
    if (!start_parser(&parser, source)) return false;
    bool found = false, going = true;
    for (size_t depth = 0, at_top = 0; going && !found && depth <= BOUGH_DEFAULT_MAX_NESTING;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            found = seems_to_have_key(source, key);
            break;
        }
        yaml_event_type_t type = event.type;
        if (type == YAML_MAPPING_END_EVENT || type == YAML_SEQUENCE_END_EVENT) {
            going = --depth > 0;
        } else if (type != YAML_STREAM_START_EVENT && type != YAML_DOCUMENT_START_EVENT) {
            found = depth == 1 && at_top++ % 2 == 0 && type == YAML_SCALAR_EVENT &&
                    strcmp((char *)event.data.scalar.value, key) == 0;
            going = depth || type == YAML_MAPPING_START_EVENT;
            if (!going) found = seems_to_have_key(source, key);
            depth += type == YAML_MAPPING_START_EVENT || type == YAML_SEQUENCE_START_EVENT;
        }
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    return found;
}

bool bough_yaml_has_key(const uint8_t *bytes, size_t size, const char *key) {
    enum {
        SAMPLE = 64
    };
    if (!bough_looks_like_utf16(bytes, size) && (memchr(bytes, 0, size < SAMPLE ? size : SAMPLE) ||
                                                 !bough_find_bytes(bytes, size, key, strlen(key))))
        return false;
    BoughYamlSource source;
    bool found = bough_yaml_source(&source, bytes, size, NULL) && scan_for_key(&source, key);
    bough_free(source.copy);
    return found;
}

static bool is_indented_with_tab(const BoughYamlSource *source, size_t lines_before) {
    const uint8_t *at = source->bytes, *end = at + source->size;
    while (lines_before && at < end) lines_before -= *at++ == '\n';
    while (at < end && *at == ' ') at++;
    return at < end && *at == '\t';
}

static bool fail_to_parse(const Builder *builder, const yaml_parser_t *parser) {
    BoughError *error = builder->error;
    if (parser->error == YAML_MEMORY_ERROR) return bough_fail_memory(error);
    if (parser->error == YAML_READER_ERROR) {
        bough_fail(error, BOUGH_ERROR_INVALID, "%s; save the text as UTF-8 or UTF-16",
                   parser->problem);
        return bough_yaml_blame_offset(&builder->source, parser->problem_offset, error);
    }
    if (!parser->flow_level && is_indented_with_tab(&builder->source, parser->problem_mark.line))
        bough_fail(error, BOUGH_ERROR_INVALID,
                   "this line starts with a tab; YAML indents with spaces");
    else if (parser->context && strstr(parser->context, "parsing a block") &&
             parser->problem_mark.line > parser->context_mark.line)
        bough_fail(error, BOUGH_ERROR_INVALID,
                   "this does not line up with the %s that starts on line %zu; check its indent",
                   strstr(parser->context, "mapping") ? "object" : "list",
                   parser->context_mark.line + 1);
    else if (parser->context)
        bough_fail(error, BOUGH_ERROR_INVALID, "%s (%s from line %zu)", parser->problem,
                   parser->context, parser->context_mark.line + 1);
    else
        bough_fail(error, BOUGH_ERROR_INVALID, "%s", parser->problem);
    return bough_error_at_line(error, parser->problem_mark.line + 1,
                               parser->problem_mark.column + 1);
}

static bool add_anchor(Builder *builder, const char *name, uint64_t weight) {
    Anchor anchor = {bough_copy_text(name), builder->document->nodes.count, weight};
    if (!anchor.name || !BOUGH_PUSH(builder->anchors, anchor)) {
        bough_free(anchor.name);
        return bough_fail_memory(builder->error);
    }
    BoughDictionaryEntry *entry =
        bough_dictionary_entry(&builder->anchor_numbers, anchor.name, strlen(name));
    if (entry) entry->number = builder->anchors.count;
    return entry || bough_fail_memory(builder->error);
}

static bool fill_alias(Builder *builder, BoughYaml *node, const char *name) {
    const BoughDictionaryEntry *entry =
        bough_dictionary_find(&builder->anchor_numbers, name, strlen(name));
    const Anchor *anchor = entry ? &builder->anchors.items[entry->number - 1] : NULL;
    if (!anchor || !anchor->weight)
        return bough_yaml_fail(node, builder->error,
                               "*%s does not come after the end of an &%s; `id` and {ref: ID} can "
                               "link forwards",
                               name, name);
    node->kind = BOUGH_YAML_ALIAS;
    node->distance = builder->document->nodes.count - anchor->node;
    node->count = anchor->weight < UINT32_MAX ? (uint32_t)anchor->weight : UINT32_MAX;
    builder->weight += node->count;
    return true;
}

static bool fill_scalar(Builder *builder, BoughYaml *node, const yaml_event_t *event) {
    const char *tag = (char *)event->data.scalar.tag, *anchor = (char *)event->data.scalar.anchor;
    const char *value = (char *)event->data.scalar.value;
    size_t size = event->data.scalar.length;
    BoughYamlDocument *document = builder->document;
    if (size >= UINT32_MAX)
        return bough_yaml_fail(node, builder->error, "one value has 4 GiB or more");
    if (strlen(value) != size)
        return bough_yaml_fail(node, builder->error, "text cannot hold a NUL");
    if (!BOUGH_RESERVE(document->text, document->text.count + size + 1))
        return bough_fail_memory(builder->error);
    memcpy(document->text.items + document->text.count, value, size + 1);
    document->text.count += size + 1;
    node->count = (uint32_t)size;
    node->binary = tag && strcmp(tag, "tag:yaml.org,2002:binary") == 0;
    node->plain = event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE &&
                  (!tag || strcmp(tag, YAML_NULL_TAG) == 0);
    node->shared |= anchor != NULL;
    builder->weight += size + 1;
    return !anchor || add_anchor(builder, anchor, size + 1);
}

static bool open_collection(Builder *builder, BoughYaml *node, const yaml_event_t *event) {
    bool list = event->type == YAML_SEQUENCE_START_EVENT;
    const char *anchor =
        (char *)(list ? event->data.sequence_start.anchor : event->data.mapping_start.anchor);
    uint64_t limit = builder->context->options->limits.max_nesting;
    if (builder->open.count >= limit) {
        bough_fail(builder->error, BOUGH_ERROR_LIMIT,
                   "the text nests deeper than the limit of %" PRIu64
                   "; raise it with `limits.max_nesting`, or move branches to `objects`",
                   limit);
        return bough_yaml_blame(node, builder->error);
    }
    node->kind = list ? BOUGH_YAML_LIST : BOUGH_YAML_MAPPING;
    node->shared |= anchor != NULL;
    if (anchor && !add_anchor(builder, anchor, 0)) return false;
    Open open = {builder->document->nodes.count, anchor ? builder->anchors.count : 0,
                 builder->weight++};
    return BOUGH_PUSH(builder->open, open) || bough_fail_memory(builder->error);
}

// libyaml counts characters. Each mark is near the one before.
static size_t offset_of(Builder *builder, yaml_mark_t mark) {
    const BoughYamlSource *source = &builder->source;
    size_t at = builder->offset;
    for (; builder->character < mark.index && at < source->size; builder->character++)
        while (++at < source->size && (source->bytes[at] & 0xC0) == 0x80) continue;
    for (; builder->character > mark.index && at; builder->character--)
        while (--at && (source->bytes[at] & 0xC0) == 0x80) continue;
    return builder->offset = at;
}

static bool add_extent(Builder *builder, const yaml_event_t *event) {
    BoughYamlExtent extent = {.start = offset_of(builder, event->start_mark)};
    extent.end = offset_of(builder, event->end_mark);
    // A block scalar takes the line ends after it.
    while (extent.end > extent.start && strchr(" \t\r\n", builder->source.bytes[extent.end - 1]))
        extent.end--;
    if (event->type == YAML_SEQUENCE_START_EVENT)
        extent.is_block = event->data.sequence_start.style != YAML_FLOW_SEQUENCE_STYLE;
    if (event->type == YAML_MAPPING_START_EVENT)
        extent.is_block = event->data.mapping_start.style != YAML_FLOW_MAPPING_STYLE;
    builder->last_end = extent.end;
    return BOUGH_PUSH(builder->document->extents, extent) || bough_fail_memory(builder->error);
}

static void close_extent(Builder *builder, size_t node, const yaml_event_t *event) {
    BoughYamlExtent *extents = builder->document->extents.items;
    if (!extents[node].is_block) builder->last_end = offset_of(builder, event->end_mark);
    extents[node].end = builder->last_end;
}

static void close_collection(Builder *builder, const yaml_event_t *event) {
    Open open = builder->open.items[--builder->open.count];
    if (builder->document->keeps_extents) close_extent(builder, open.node, event);
    builder->document->nodes.items[open.node].span = builder->document->nodes.count - open.node;
    if (open.anchor)
        builder->anchors.items[open.anchor - 1].weight = builder->weight - open.weight_before;
}

static bool add_node(Builder *builder, const yaml_event_t *event) {
    BoughYamlDocument *document = builder->document;
    BoughYaml node = {.line = (uint32_t)event->start_mark.line + 1,
                      .column = (uint32_t)event->start_mark.column + 1};
    if (builder->open.count) {
        BoughYaml *parent =
            &document->nodes.items[builder->open.items[builder->open.count - 1].node];
        if (parent->kind == BOUGH_YAML_MAPPING && parent->count % 2 == 0 &&
            event->type != YAML_SCALAR_EVENT)
            return bough_yaml_fail(&node, builder->error, "a key must be a simple word");
        if (++parent->count == UINT32_MAX)
            return bough_yaml_fail(&node, builder->error, "there are too many items");
        node.shared = parent->shared;
    } else if (document->nodes.count) {
        if (event->type == YAML_SCALAR_EVENT && !event->data.scalar.length) return true;
        return bough_yaml_fail(&node, builder->error, "a second document starts here");
    }
    bool ok = event->type == YAML_SCALAR_EVENT ? fill_scalar(builder, &node, event)
              : event->type == YAML_ALIAS_EVENT
                  ? fill_alias(builder, &node, (char *)event->data.alias.anchor)
                  : open_collection(builder, &node, event);
    if (!ok || !(BOUGH_PUSH(document->nodes, node) || bough_fail_memory(builder->error)))
        return false;
    if (document->keeps_extents && !add_extent(builder, event)) return false;
    double done = (double)event->end_mark.index / (double)builder->source.size;
    return document->nodes.count % NODES_PER_REPORT ||
           (bough_read_charge_bytes(builder->context, NODES_PER_REPORT * sizeof node) &&
            bough_read_progress(builder->context, done / 2));
}

static bool build(Builder *builder, yaml_parser_t *parser) {
    for (;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event)) return fail_to_parse(builder, parser);
        yaml_event_type_t type = event.type;
        bool ok = true;
        if (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT)
            close_collection(builder, &event);
        else if (type >= YAML_ALIAS_EVENT)
            ok = add_node(builder, &event);
        yaml_event_delete(&event);
        if (!ok || type == YAML_STREAM_END_EVENT) return ok;
    }
}

// The text has stopped moving, and lies in the order of the scalars.
static void point_to_text(BoughYamlDocument *document) {
    const char *text = document->text.items;
    for (size_t i = 0; i < document->nodes.count; i++) {
        BoughYaml *node = &document->nodes.items[i];
        if (node->kind != BOUGH_YAML_SCALAR) continue;
        node->text = text;
        text += node->count + 1;
    }
}

bool bough_yaml_parse(BoughYamlDocument *document, BoughReadContext *context, const uint8_t *bytes,
                      size_t size) {
    Builder builder = {.document = document, .context = context, .error = context->error};
    yaml_parser_t parser;
    bool ok = bough_yaml_source(&builder.source, bytes, size, builder.error) &&
              (start_parser(&parser, &builder.source) || bough_fail_memory(builder.error));
    if (ok) {
        ok = build(&builder, &parser);
        yaml_parser_delete(&parser);
    }
    if (ok) point_to_text(document);
    for (size_t i = 0; i < builder.anchors.count; i++) bough_free(builder.anchors.items[i].name);
    bough_free(builder.anchors.items);
    bough_free(builder.anchor_numbers.entries);
    bough_free(builder.open.items);
    if (document->keeps_extents)
        document->source = builder.source;
    else
        bough_free(builder.source.copy);
    return ok && (document->nodes.count ||
                  bough_fail(builder.error, BOUGH_ERROR_INVALID, "the file has only comments"));
}

void bough_yaml_free(BoughYamlDocument *document) {
    bough_free(document->nodes.items);
    bough_free(document->text.items);
    bough_free(document->extents.items);
    bough_free(document->source.copy);
}

bool bough_yaml_is_null(const BoughYaml *node) {
    return node->kind == BOUGH_YAML_SCALAR && node->plain &&
           (!node->count || !strcmp(node->text, "~") || !strcmp(node->text, "null"));
}

const BoughYaml *bough_yaml_find(const BoughYaml *mapping, const char *key) {
    BOUGH_YAML_EACH_KEY (each, mapping)
        if (strcmp(each->text, key) == 0) return bough_yaml_follow(each + 1);
    return NULL;
}

static bool refuse_key(const BoughYaml *key, const char *const *keys, BoughError *error) {
    BoughSuggestion suggestion = {.word = key->text};
    char all[128] = "";
    for (; *keys; keys++) {
        bough_suggest(&suggestion, *keys);
        snprintf(all + strlen(all), sizeof all - strlen(all), "%s%s", *all ? ", " : "", *keys);
    }
    if (suggestion.best)
        return bough_yaml_fail(key, error, "'%s' cannot stand here; did you mean '%s'?", key->text,
                               suggestion.best);
    return bough_yaml_fail(key, error, "'%.200s' cannot stand here, only %s", key->text, all);
}

bool bough_yaml_pick(const BoughYaml *mapping, const char *const *keys, const BoughYaml **values,
                     BoughError *error) {
    for (size_t i = 0; keys[i]; i++) values[i] = NULL;
    BOUGH_YAML_EACH_KEY (key, mapping) {
        size_t i = 0;
        while (keys[i] && strcmp(keys[i], key->text) != 0) i++;
        if (!keys[i]) return refuse_key(key, keys, error);
        if (values[i]) return bough_yaml_fail(key, error, "the key '%s' is repeated", key->text);
        values[i] = bough_yaml_follow(key + 1);
    }
    return true;
}

bool bough_yaml_blame(const BoughYaml *node, BoughError *error) {
    // An error in an included file has its own place, or none.
    return !error->file[0] && bough_error_at_line(error, node->line, node->column);
}

bool bough_yaml_fail(const BoughYaml *node, BoughError *error, const char *format, ...) {
    char cause[sizeof error->cause];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    bough_fail(error, BOUGH_ERROR_INVALID, "%s", cause);
    return bough_yaml_blame(node, error);
}

bool bough_yaml_refuse(const BoughYaml *node, const char *subject, const char *wanted,
                       BoughError *error) {
    char found[80];
    if (node->kind == BOUGH_YAML_LIST)
        return bough_yaml_fail(node, error, "%s must be %s, not a list of %u", subject, wanted,
                               node->count);
    if (node->kind == BOUGH_YAML_MAPPING)
        return bough_yaml_fail(node, error, "%s must be %s, not a mapping", subject, wanted);
    return bough_yaml_fail(node, error, "%s must be %s, not '%s'", subject, wanted,
                           bough_printable(found, sizeof found, node->text));
}
