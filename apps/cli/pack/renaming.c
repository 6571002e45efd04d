#include "../../../object/platform/path_internal.h"
#include "content_internal.h"

typedef BOUGH_VECTOR(char) Text;

// Where the value starts, if a key that names a file is at `at`.
static const char *after_key(const char *text, const char *at) {
    static const char *const keys[] = {"source", "filename", "file", "path"};
    if (at != text && !strchr(" \t\n{,\"'", at[-1])) return NULL;
    for (size_t i = 0; i < BOUGH_COUNT_OF(keys); i++) {
        if (strncmp(at, keys[i], strlen(keys[i])) != 0) continue;
        const char *end = at + strlen(keys[i]);
        end += strspn(end, "\"' ");
        if (*end == ':') return end + 1 + strspn(end + 1, " \t");
    }
    return NULL;
}

// Reads a value of one line into `name`, and returns its length in the text, or 0.
static size_t read_value(const char *start, bool in_brackets, char name[BOUGH_PATH_SIZE]) {
    int quote = *start == '"' || *start == '\'' ? *start : '\0';
    const char *at = start + (quote != 0);
    size_t length = 0;
    for (; !strchr("\r\n", *at) && length + 1 < BOUGH_PATH_SIZE; name[length++] = *at++) {
        if (quote == '"' ? *at == '\\' : quote && at[0] == quote && at[1] == quote) {
            if (!*++at || !strchr("\"'\\/", *at)) return 0;
        } else if (quote ? *at == quote
                         : (at[0] == ' ' && at[1] == '#') || (in_brackets && strchr(",]}", *at))) {
            break;
        }
    }
    while (!quote && length && name[length - 1] == ' ') length--;
    name[length] = '\0';
    if (quote) return *at == quote ? (size_t)(at + 1 - start) : 0;
    return length;
}

// NULL if `name` is no file of the scene's, or will do as it is. `known` saves asking the disk for
// each of a level's many instances.
static const char *new_name(Plan *plan, const Asset *scene, const char *name, json_t *known) {
    Bundle *bundle = plan->bundle;
    if (json_object_get(known, name)) return json_string_value(json_object_get(known, name));
    const char *real = resolved_path(bundle, path_in(bundle, folder_of(bundle, scene->path), name));
    const Asset *meant = find_asset(plan, plan->by_origin, real);
    const char *beside = path_in(bundle, folder_of(bundle, scene->place), name);
    const Asset *found = find_asset(plan, plan->by_place, beside);
    const char *better = meant && !(found && strcmp(found->origin, real) == 0)
                             ? name_between(bundle, scene->place, meant->place)
                             : name;
    json_t *answer = strcmp(better, name) == 0 ? json_null() : json_string_nocheck(better);
    bundle->ran_out |= json_object_set_new_nocheck(known, name, answer) != 0;
    return json_string_value(json_object_get(known, name));
}

static void append(Bundle *bundle, Text *text, const char *bytes, size_t size) {
    if (!BOUGH_RESERVE(*text, text->count + size + 1) || !text->items) {
        bundle->ran_out = true;
        return;
    }
    *(char *)bough_put_bytes(text->items + text->count, bytes, size) = '\0';
    text->count += size;
}

static void append_quoted(Bundle *bundle, Text *text, const char *name) {
    append(bundle, text, "\"", 1);
    for (; *name; name++) {
        if (*name == '"' || *name == '\\') append(bundle, text, "\\", 1);
        append(bundle, text, name, 1);
    }
    append(bundle, text, "\"", 1);
}

void rename_files_in(Plan *plan, Asset *scene) {
    Bundle *bundle = plan->bundle;
    const char *text = (const char *)scene->bytes, *copied = text;
    json_t *known = json_object();
    Text out = {0};
    for (const char *at = text; *at; at++) {
        const char *value = at < copied ? NULL : after_key(text, at);
        for (int in_brackets = 0; value && in_brackets < 2; in_brackets++) {
            char name[BOUGH_PATH_SIZE];
            size_t length = read_value(value, in_brackets, name);
            const char *better = length ? new_name(plan, scene, name, known) : NULL;
            if (!better) continue;
            append(bundle, &out, copied, (size_t)(value - copied));
            append_quoted(bundle, &out, better);
            copied = value + length;
            break;
        }
    }
    json_decref(known);
    if (copied == text) return;
    append(bundle, &out, copied, scene->size - (size_t)(copied - text));
    if (!keep(bundle, out.items)) return;
    scene->bytes = (const uint8_t *)out.items;
    scene->size = out.count;
}
