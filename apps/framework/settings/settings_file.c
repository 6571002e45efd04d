// The settings file. Its lines are kept as they were read, so that saving loses none of them.
#include "settings_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../../../object/log.h"
#include "../../../object/platform/disk_internal.h"
#include "../../../object/platform/folders_internal.h"
#include "../../../object/text/string_internal.h"
#include "../../../stream/file.h"
#include "plain_text_internal.h"

#include <stdio.h>
#include <string.h>

void bough_settings_forget_file(BoughSettings *settings) {
    for (size_t i = 0; i < settings->lines.count; i++) bough_free(settings->lines.items[i].raw);
    bough_free(settings->lines.items);
    bough_free(settings->path);
}

// Takes the quotes off, where a doubled quote stands for one. Returns where the value ended.
static char *unquote(char *value) {
    char quote = *value, *to = value, *from = value + 1;
    for (; *from && (*from != quote || *++from == quote); from++) *to++ = *from;
    *to = '\0';
    return from;
}

// A comment starts at a '#' that follows a space.
static char *cut_comment(char *value) {
    char *end = value;
    for (char *at = value; *at && !(*at == '#' && strchr(" \t", at[-1]) && at[-1]); at++)
        if (*at != ' ' && *at != '\t') end = at + 1;
    *end = '\0';
    return end;
}

// No-break spaces come with text that is pasted from a web page. Those in a value are left.
static void plain_spaces_up_to_value(char *line) {
    for (bool past_equals = false; *line; line++) {
        if (line[0] == '\xC2' && line[1] == '\xA0') line[0] = line[1] = ' ';
        if (past_equals && *line != ' ' && *line != '\t') return;
        past_equals |= *line == '=';
    }
}

static BoughSettingsLine split(const char *raw) {
    size_t size = strlen(raw) + 1;
    BoughSettingsLine line = {.raw = bough_allocate(2, size)};
    if (!line.raw) return line;
    memcpy(line.raw, raw, size);
    char *parts = memcpy(line.raw + size, raw, size), *equals = strchr(parts, '=');
    if (!equals || parts[strspn(parts, " \t")] == '#') return line;
    plain_spaces_up_to_value(parts);
    *equals = '\0';
    char *value = equals + 1 + strspn(equals + 1, " \t");
    line.name = bough_plain_trim(parts);
    line.value = value;
    line.comment = (size_t)((*value == '"' || *value == '\'' ? unquote : cut_comment)(value)-parts);
    return line;
}

// The line that counts for a setting: the last.
static const BoughSettingsLine *line_of(const BoughSettings *settings, const char *name) {
    for (size_t i = settings->lines.count; i-- > 0;) {
        const BoughSettingsLine *line = &settings->lines.items[i];
        if (line->name && bough_casecmp(line->name, name) == 0) return line;
    }
    return NULL;
}

static void warn(const BoughSettings *settings, const BoughSettingsLine *line, BoughError *error) {
    bough_error_at_line(error, (size_t)(line - settings->lines.items) + 1, 0);
    bough_error_in_file(error, settings->path);
    bough_log(BOUGH_LOG_WARNING, "%s", error->message);
}

bool bough_setting_take_from_file(const BoughSettings *settings, BoughStoredSetting *stored) {
    const BoughSettingsLine *line = line_of(settings, stored->setting.name);
    if (!line || stored->setting.transient) return false;
    BoughError error;
    stored->edited = false;
    if (bough_setting_assign(stored, line->value, &error)) return true;
    warn(settings, line, &error);
    return false;
}

static bool read_lines(BoughSettings *file, const char *path, BoughError *error) {
    if (!(file->path = bough_copy_text(path))) return bough_fail_memory(error);
    if (!bough_can_read_file(path) && bough_system_failure() == BOUGH_SYSTEM_MISSING) return true;
    char *text = bough_plain_read(path, error), *rest = text, *raw;
    bool ok = text != NULL;
    while (ok && (raw = bough_plain_line(&rest))) {
        BoughSettingsLine line = split(raw);
        ok = (line.raw && BOUGH_PUSH(file->lines, line)) || bough_fail_memory(error);
        if (!ok) bough_free(line.raw);
    }
    bough_free(text);
    return ok;
}

bool bough_settings_load(BoughSettings *settings, const char *path, BoughError *error) {
    BoughSettings file = {0};
    if (!read_lines(&file, path, error)) {
        bough_settings_forget_file(&file);
        return false;
    }
    bough_settings_forget_file(settings);
    settings->lines = file.lines;
    settings->path = file.path;
    for (size_t i = 0; i < settings->lines.count; i++) {
        const BoughSettingsLine *line = &settings->lines.items[i];
        char first = line->raw[strspn(line->raw, " \t")];
        if (line->name || first == '\0' || first == '#') continue;
        BoughError fault;
        bough_fail(&fault, BOUGH_ERROR_INVALID, "a setting is written as name = value");
        warn(settings, line, &fault);
    }
    for (size_t i = 0; i < settings->stored.count; i++)
        bough_setting_take_from_file(settings, settings->stored.items[i]);
    return true;
}

typedef struct Output {
    BOUGH_VECTOR(char) text;
    bool failed;
} Output;

static void put(Output *out, const char *text) {
    for (; *text; text++) out->failed |= !BOUGH_PUSH(out->text, *text);
}

static void put_assignment(Output *out, const BoughSetting *setting) {
    const char *text = setting->text;
    bool quoted = !*text || strchr(" \t\"'", text[0]) || strchr(" \t", text[strlen(text) - 1]) ||
                  strpbrk(text, "#\xA0");
    put(out, setting->name);
    put(out, quoted ? " = \"" : " = ");
    for (; *text; text++) put(out, quoted && *text == '"' ? "\"\"" : (const char[]){*text, '\0'});
    if (quoted) put(out, "\"");
}

static void put_new_setting(Output *out, const BoughSetting *setting) {
    char range[256], comment[512];
    bough_setting_range(setting, range, sizeof range);
    snprintf(comment, sizeof comment, "# %s%s%s", setting->help ? setting->help : setting->name,
             *range ? ": " : "", range);
    comment[strcspn(comment, "\r\n")] = '\0';
    if (out->text.count) put(out, "\n");
    put(out, comment);
    put(out, "\n");
    put_assignment(out, setting);
    put(out, "\n");
}

static void put_old_line(Output *out, const BoughSettings *settings,
                         const BoughSettingsLine *line) {
    const BoughStoredSetting *stored =
        line->name ? (const BoughStoredSetting *)bough_settings_find(settings, line->name, NULL)
                   : NULL;
    bool replaced = stored && stored->edited && !stored->setting.transient &&
                    line_of(settings, line->name) == line;
    const char *kept = line->raw + (replaced ? line->comment : 0);
    if (replaced) put_assignment(out, &stored->setting);
    if (replaced && *kept == '#') put(out, " ");
    if (!replaced || kept[strspn(kept, " \t")] == '#') put(out, kept);
    put(out, "\n");
}

bool bough_settings_save(const BoughSettings *settings, const char *path, BoughError *error) {
    Output out = {0};
    for (size_t i = 0; i < settings->lines.count; i++)
        put_old_line(&out, settings, &settings->lines.items[i]);
    const BoughSetting *setting;
    for (size_t i = 0; (setting = bough_settings_at(settings, i)); i++)
        if (!setting->transient && !line_of(settings, setting->name))
            put_new_setting(&out, setting);
    bool ok = out.failed ? bough_fail_memory(error)
                         : bough_write_file(path, out.text.items, out.text.count, error);
    bough_free(out.text.items);
    return ok;
}

bool bough_settings_need_saving(const BoughSettings *settings) {
    for (size_t i = 0; i < settings->stored.count; i++) {
        const BoughStoredSetting *stored = settings->stored.items[i];
        if (!stored->setting.transient &&
            (stored->edited || !line_of(settings, stored->setting.name)))
            return true;
    }
    return false;
}

char *bough_config_path(const char *application, const char *file, BoughError *error) {
    char *root = bough_config_folder(error), path[BOUGH_PATH_SIZE];
    if (!root) return NULL;
    int length = snprintf(path, sizeof path, "%s/%s/%s", root, application, file);
    bough_free(root);
    if (length >= BOUGH_PATH_SIZE) {
        bough_fail(error, BOUGH_ERROR_IO, "the path of the config folder is too long");
        return NULL;
    }
    if (!bough_make_folders_of(path, error)) return NULL;
    char *copy = bough_copy_text(path);
    if (!copy) bough_fail_memory(error);
    return copy;
}
