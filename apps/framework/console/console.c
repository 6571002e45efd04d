// The console's lines and commands.
#include "console_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../../../object/text.h"
#include "../settings/plain_text_internal.h"
#include "../settings/settings_internal.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void bough_console_log(void *console, BoughSeverity severity, const char *message) {
    BoughConsole *self = console;
    bough_lock(&self->lock);
    BoughConsoleLine *line = &self->lines[self->printed++ % BOUGH_CONSOLE_LINES];
    line->severity = severity;
    bough_printable(line->text, sizeof line->text, message);
    bough_unlock(&self->lock);
}

void bough_console_print(BoughConsole *console, const char *format, ...) {
    char text[2 * BOUGH_CONSOLE_WIDTH];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    bough_console_log(console, BOUGH_LOG_INFO, text);
}

bool bough_console_line(BoughConsole *console, size_t age, char *out, size_t size) {
    bough_lock(&console->lock);
    bool kept = age < console->printed && age < BOUGH_CONSOLE_LINES;
    if (kept)
        snprintf(out, size, "%s",
                 console->lines[(console->printed - 1 - age) % BOUGH_CONSOLE_LINES].text);
    bough_unlock(&console->lock);
    return kept;
}

static void show_setting(BoughConsole *console, const BoughSetting *setting) {
    char range[256], head[BOUGH_CONSOLE_WIDTH];
    bough_setting_range(setting, range, sizeof range);
    snprintf(head, sizeof head, "%s = %s", setting->name, setting->text);
    bough_console_print(console, "%-42s  %s%s%s", head, setting->help ? setting->help : "",
                        *range ? ": " : "", range);
}

static bool run_help(BoughConsole *console, const char *arguments, void *context,
                     BoughError *error) {
    (void)context;
    bool found = false;
    for (size_t i = 0; i < console->commands.count; i++) {
        const BoughConsoleCommand *command = &console->commands.items[i];
        if (*arguments && strcmp(command->name, arguments) != 0) continue;
        bough_console_print(console, "%-12s %s", command->name, command->help ? command->help : "");
        found = true;
    }
    if (found) return true;
    const BoughSetting *setting = bough_settings_find(console->settings, arguments, error);
    if (setting) show_setting(console, setting);
    return setting != NULL;
}

static bool run_list(BoughConsole *console, const char *arguments, void *context,
                     BoughError *error) {
    (void)context, (void)error;
    const BoughSetting *setting;
    for (size_t i = 0; (setting = bough_settings_at(console->settings, i)); i++)
        if (strstr(setting->name, arguments)) show_setting(console, setting);
    return true;
}

// Takes "name", "name value" and "name = value", the value perhaps in quotes.
static bool run_set(BoughConsole *console, const char *arguments, void *context,
                    BoughError *error) {
    (void)context;
    char name[BOUGH_CONSOLE_WIDTH];
    snprintf(name, sizeof name, "%s", arguments);
    size_t length = strcspn(name, " \t=");
    char *value = bough_plain_trim(name + length);
    bool assigns = *value != '\0';
    if (*value == '=') value = bough_plain_trim(value + 1);
    name[length] = '\0';
    length = strlen(value);
    if (length >= 2 && value[0] == '"' && value[length - 1] == '"') value++ [length - 1] = '\0';

    const BoughSetting *setting = bough_settings_find(console->settings, name, error);
    if (!setting || (assigns && !bough_settings_set(console->settings, name, value, error)))
        return false;
    show_setting(console, setting);
    return true;
}

static bool run_reset(BoughConsole *console, const char *arguments, void *context,
                      BoughError *error) {
    return bough_settings_set(console->settings, arguments, NULL, error) &&
           run_set(console, arguments, context, error);
}

static bool run_clear(BoughConsole *console, const char *arguments, void *context,
                      BoughError *error) {
    (void)arguments, (void)context, (void)error;
    bough_lock(&console->lock);
    console->printed = 0;
    bough_unlock(&console->lock);
    return true;
}

BoughConsole *bough_console_new(BoughSettings *settings) {
    static const BoughConsoleCommand built_in[] = {
        {"help", "[NAME]: list the commands, or explain one command or setting", run_help, NULL},
        {"list", "[PART]: list the settings, or those with this in their names", run_list, NULL},
        {"set", "NAME VALUE: change a setting; the word set may be left out", run_set, NULL},
        {"reset", "NAME: give a setting its initial value", run_reset, NULL},
        {"clear", "empty the console", run_clear, NULL},
    };
    BoughConsole *console = bough_allocate(1, sizeof *console);
    if (!console) return NULL;
    console->settings = settings;
    for (size_t i = 0; i < BOUGH_COUNT_OF(built_in); i++)
        if (!bough_console_add(console, &built_in[i], NULL)) {
            bough_console_free(console);
            return NULL;
        }
    return console;
}

void bough_console_free(BoughConsole *console) {
    if (!console) return;
    bough_free(console->commands.items);
    bough_free(console);
}

static const BoughConsoleCommand *find_command(const BoughConsole *console, const char *name) {
    for (size_t i = 0; i < console->commands.count; i++)
        if (strcmp(console->commands.items[i].name, name) == 0) return &console->commands.items[i];
    return NULL;
}

bool bough_console_add(BoughConsole *console, const BoughConsoleCommand *command,
                       BoughError *error) {
    if (!bough_plain_check_name(command->name, "a command", error)) return false;
    if (find_command(console, command->name))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is already a command named %s",
                          command->name);
    return BOUGH_PUSH(console->commands, *command) || bough_fail_memory(error);
}

// The commands' names and then the settings'. NULL past the last.
static const char *name_at(const BoughConsole *console, size_t index) {
    if (index < console->commands.count) return console->commands.items[index].name;
    const BoughSetting *setting =
        bough_settings_at(console->settings, index - console->commands.count);
    return setting ? setting->name : NULL;
}

bool bough_console_run(BoughConsole *console, const char *line, BoughError *error) {
    char copy[BOUGH_CONSOLE_WIDTH], name[BOUGH_CONSOLE_WIDTH];
    if (strlen(line) >= sizeof copy)
        return bough_fail(error, BOUGH_ERROR_LIMIT, "a line may have %zu bytes", sizeof copy - 1);
    char *text = bough_plain_trim(memcpy(copy, line, strlen(line) + 1));
    size_t length = strcspn(text, " \t=");
    snprintf(name, sizeof name, "%.*s", (int)length, text);
    if (!*text) return true;
    const BoughConsoleCommand *command = find_command(console, name);
    if (command)
        return command->run(console, bough_plain_trim(text + length), command->context, error);
    if (bough_settings_find(console->settings, name, NULL))
        return run_set(console, text, NULL, error);

    BoughSuggestion suggestion = {.word = name};
    for (size_t i = 0; name_at(console, i); i++) bough_suggest(&suggestion, name_at(console, i));
    return bough_fail(error, BOUGH_ERROR_INVALID, "there is no command or setting '%s'; try '%s'",
                      name, suggestion.best ? suggestion.best : "help");
}

// What may follow the word `before`: a setting's values, or else any name. NULL past the last.
static const char *candidate_at(const BoughConsole *console, const char *before, size_t index) {
    static const char *const truths[] = {"true", "false", NULL};
    const BoughSetting *setting = bough_settings_find(console->settings, before, NULL);
    if (!setting) return name_at(console, index + (*before ? console->commands.count : 0));
    if (setting->kind == BOUGH_SETTING_CHOICE) return setting->choices[index];
    if (setting->kind == BOUGH_SETTING_BOOL) return truths[index];
    return index == 0 ? setting->text : NULL;
}

void bough_console_complete(BoughConsole *console) {
    char *space = strrchr(console->typed, ' '), *word = space ? space + 1 : console->typed;
    char earlier[BOUGH_CONSOLE_WIDTH], *rest = earlier;
    snprintf(earlier, sizeof earlier, "%.*s", (int)(word - console->typed), console->typed);
    const char *before = "", *each, *first = NULL;
    while ((each = bough_plain_word(&rest))) before = each;

    size_t length = strlen(word), shared = 0, matches = 0;
    for (size_t i = 0; (each = candidate_at(console, before, i)); i++) {
        if (strncmp(each, word, length) != 0) continue;
        if (matches++ == 0) first = each, shared = strlen(each);
        while (strncmp(each, first, shared) != 0) shared--;
        if (matches == 2) bough_console_print(console, "  %s", first);
        if (matches >= 2) bough_console_print(console, "  %s", each);
    }
    // Candidates may agree in the first bytes of different characters.
    while (shared > length && (first[shared] & 0xC0) == 0x80) shared--;
    if (first)
        snprintf(word, sizeof console->typed - (size_t)(word - console->typed), "%.*s%s",
                 (int)shared, first, matches == 1 ? " " : "");
    console->cursor = strlen(console->typed);
}
