#include "built_in.h"
#include "json.h"

#include <math.h>
#include <string.h>

static bool as_markdown;
static const Option options[] = {
    {"--markdown", NULL, OPTION_FLAG, &as_markdown, "Print the reference as Markdown"}, {0}};

typedef struct Words {
    char text[512];
} Words;

BOUGH_PRINTF(2, 3) static void append(Words *words, const char *format, ...) {
    size_t used = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words->text + used, sizeof words->text - used, format, arguments);
    va_end(arguments);
}

static Words kind_of(const BoughField *field) {
    Words words = {""};
    if (field->kind == BOUGH_KIND_CHOICE) {
        for (const char *const *choice = field->choices; *choice; choice++)
            append(&words, "%s%s", choice == field->choices ? "" : ", ", *choice);
    } else if (field->kind == BOUGH_KIND_ARRAY) {
        append(&words, "array of %s", bough_element_name(field->element));
        if (field->width > 1) append(&words, " x %u", field->width);
    } else {
        append(&words, "%s", bough_kind_name(field->kind));
    }
    if (field->target) append(&words, " to %s", bough_type_name(field->target));
    if (field->min < field->max) append(&words, ", %.10g to %.10g", field->min, field->max);
    return words;
}

static Words default_of(const BoughField *field) {
    Words words = {""};
    size_t count = bough_kind_numbers(field->kind);
    if (field->kind == BOUGH_KIND_QUAT || field->kind == BOUGH_KIND_AFFINE)
        append(&words, "identity");
    else if (field->flags & BOUGH_FIELD_OPTIONAL)
        append(&words, "unset");
    else if (field->kind == BOUGH_KIND_CHOICE)
        append(&words, "%s", field->choices[(size_t)field->initial[0]]);
    else if (field->kind == BOUGH_KIND_BOOL)
        append(&words, "%s", field->initial[0] != 0 ? "true" : "false");
    else
        for (size_t i = 0; i < count; i++)
            append(&words, "%s%.10g", i ? ", " : "", field->initial[i]);
    return words;
}

static const char *or_empty(const char *text) {
    return text ? text : "";
}

// Those that `base` declares, by the names that they have in `type`.
static void print_fields(const BoughType *type, const BoughType *base) {
    for (const BoughField *field = base->fields; field < base->fields + base->field_count;
         field++) {
        Words initial = default_of(field);
        printf("  %s%s: %s%s%s\n", bough_type_field_name(type, field),
               bough_field_is_animatable(field) ? "*" : "", kind_of(field).text,
               *initial.text ? " = " : "", initial.text);
        if (field->help && *field->help) printf("      %s\n", field->help);
    }
}

static void print_type(const BoughType *type) {
    printf("%s: %s\n", bough_type_name(type), or_empty(type->help));
    print_fields(type, type);
    for (const BoughType *base = type->parent; base; base = base->parent) {
        if (base->field_count) printf("from %s\n", bough_type_name(base));
        print_fields(type, base);
    }
    puts("* can be animated");
}

static void print_markdown(const BoughType *type) {
    printf("\n## %s\n\n%s.", bough_type_name(type), or_empty(type->help));
    if (type->parent) {
        const char *parent = bough_type_name(type->parent);
        printf(" Derives from [%s](#", parent);
        for (; *parent; parent++)
            putchar(*parent >= 'A' && *parent <= 'Z' ? *parent - 'A' + 'a' : *parent);
        fputs(").", stdout);
    }
    puts(type->flags & BOUGH_TYPE_ABSTRACT ? " Only a base for other types." : "");
    if (type->field_count) puts("\n| Field | Kind | Default | Meaning |\n|---|---|---|---|");
    for (const BoughField *field = type->fields; field < type->fields + type->field_count; field++)
        printf("| `%s`%s | %s | %s | %s |\n", bough_type_field_name(type, field),
               bough_field_is_animatable(field) ? "\\*" : "", kind_of(field).text,
               default_of(field).text, or_empty(field->help));
}

static json_t *type_value(const BoughType *type) {
    json_t *fields = json_array();
    for (const BoughField *field = type->fields; field < type->fields + type->field_count; field++)
        json_array_append_new(fields,
                              json_pack("{s:s, s:s, s:s, s:s, s:s, s:b, s:o}", "name",
                                        bough_type_field_name(type, field), "name_in_files",
                                        field->name, "kind", bough_kind_name(field->kind), "takes",
                                        kind_of(field).text, "default", default_of(field).text,
                                        "animatable", bough_field_is_animatable(field), "help",
                                        text_value(or_empty(field->help))));
    return json_pack("{s:s, s:s?, s:b, s:b, s:o, s:o}", "name", bough_type_name(type), "parent",
                     type->parent ? bough_type_name(type->parent) : NULL, "abstract",
                     (type->flags & BOUGH_TYPE_ABSTRACT) != 0, "built_in", is_built_in(type),
                     "help", text_value(or_empty(type->help)), "fields", fields);
}

// The next type in the class tree, depth first.
static const BoughType *next_type(const BoughType *type, int *depth) {
    const BoughType *parent = type, *after = NULL, *each;
    for (++*depth; parent; after = parent, parent = parent->parent, --*depth)
        for (size_t i = 0; (each = bough_type_at(i)); i++)
            if (each->parent == parent &&
                (!after || strcmp(bough_type_name(each), bough_type_name(after)) > 0))
                return each;
    return NULL;
}

static int run_for_one(const char *name) {
    const BoughType *type = bough_type_find(name);
    BoughError error;
    if (!type && !bough_object_new_named(name, &error)) return report_wrong_call("%s", error.cause);
    if (!type) return EXIT_WRONG_CALL;
    if (as_json) {
        print_value(type_value(type), DOUBLE_DIGITS);
        putchar('\n');
    } else {
        (as_markdown ? print_markdown : print_type)(type);
    }
    return EXIT_OK;
}

static int run(char **names, size_t count) {
    if (count) return run_for_one(names[0]);
    if (as_json) begin_rows("[");
    if (as_markdown)
        puts("# Types\n\n`bough types --markdown` writes this page from the field tables. A type "
             "has its own\n"
             "fields and all of its ancestors'. Controllers can drive those marked \\*.");
    int depth = 0;
    for (const BoughType *type = BOUGH_TYPE(BoughObject); type; type = next_type(type, &depth)) {
        if (as_json)
            print_row(type_value(type), DOUBLE_DIGITS);
        else if (as_markdown)
            print_markdown(type);
        else
            printf("%*s%-*s %s\n", 2 * depth, "", 30 - 2 * depth, bough_type_name(type),
                   or_empty(type->help));
    }
    if (as_json) puts("]");
    return EXIT_OK;
}

COMMAND(.name = "types", .arguments = "[NAME]",
        .summary = "Show the class tree, or one type's fields", .most_arguments = 1,
        .options = {json_options, options}, .run = run);
