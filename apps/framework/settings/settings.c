// Settings and their values.
#include "settings_internal.h"

#include "../../../object/containers/vector_internal.h"
#include "../../../object/text.h"
#include "../../../object/text/string_internal.h"
#include "plain_text_internal.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

BoughSettings *bough_settings_new(void) {
    return bough_allocate(1, sizeof(BoughSettings));
}

static void free_stored(BoughStoredSetting *stored) {
    if (!stored) return;
    bough_free((char *)stored->setting.name);
    bough_free((char *)stored->setting.text);
    bough_free(stored);
}

void bough_settings_free(BoughSettings *settings) {
    if (!settings) return;
    for (size_t i = 0; i < settings->stored.count; i++) free_stored(settings->stored.items[i]);
    bough_free(settings->stored.items);
    bough_settings_forget_file(settings);
    bough_free(settings);
}

char *bough_setting_range(const BoughSetting *setting, char *out, size_t size) {
    char min[BOUGH_NUMBER_SIZE], max[BOUGH_NUMBER_SIZE];
    out[0] = '\0';
    if (setting->kind == BOUGH_SETTING_BOOL) {
        snprintf(out, size, "true or false");
    } else if (setting->kind == BOUGH_SETTING_CHOICE) {
        for (size_t i = 0, used = 0; setting->choices[i]; i++, used = strlen(out))
            snprintf(out + used, size - used, "%s%s",
                     i == 0                    ? ""
                     : setting->choices[i + 1] ? ", "
                                               : " or ",
                     setting->choices[i]);
    } else if (setting->min < setting->max) {
        snprintf(out, size, "from %s to %s", bough_plain_format(min, setting->min, false),
                 bough_plain_format(max, setting->max, false));
    }
    return out;
}

static bool refuse(const BoughSetting *setting, const char *text, const char *wanted,
                   BoughError *error) {
    char range[256];
    return bough_fail(error, BOUGH_ERROR_INVALID, "%s must be %s, not '%s'", setting->name,
                      wanted ? wanted : bough_setting_range(setting, range, sizeof range), text);
}

static bool find_word(const char *const *words, const char *text, size_t *index) {
    for (*index = 0; words[*index]; ++*index)
        if (bough_casecmp(words[*index], text) == 0) return true;
    return false;
}

// Fills in `value`'s number, and points its text at the usual spelling, which may be in `digits`.
static bool parse(BoughSetting *value, const char *text, char digits[BOUGH_NUMBER_SIZE],
                  BoughError *error) {
    static const char *const truths[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    bool is_bool = value->kind == BOUGH_SETTING_BOOL;
    if (value->kind == BOUGH_SETTING_TEXT) {
        value->text = text;
        return !strpbrk(text, "\r\n") || refuse(value, text, "one line", error);
    }
    if (is_bool || value->kind == BOUGH_SETTING_CHOICE) {
        const char *const *words = is_bool ? truths : value->choices;
        size_t index;
        if (!find_word(words, text, &index)) return refuse(value, text, NULL, error);
        if (is_bool) index %= 2;
        value->number = (double)index;
        value->text = words[index];
        return true;
    }
    if (!bough_plain_parse(text, &value->number)) return refuse(value, text, "a number", error);
    if (value->kind == BOUGH_SETTING_INT && value->number != floor(value->number))
        return refuse(value, text, "a whole number", error);
    if (value->min < value->max && (value->number < value->min || value->number > value->max))
        return refuse(value, text, NULL, error);
    value->text = bough_plain_format(digits, value->number, false);
    return true;
}

static const char *initial_text(const BoughSetting *setting) {
    if (setting->initial) return setting->initial;
    if (setting->kind == BOUGH_SETTING_CHOICE) return setting->choices[0];
    return setting->kind == BOUGH_SETTING_TEXT ? "" : "0";
}

bool bough_setting_assign(BoughStoredSetting *stored, const char *text, BoughError *error) {
    BoughSetting value = stored->setting;
    char digits[BOUGH_NUMBER_SIZE];
    if (!parse(&value, text ? text : initial_text(&value), digits, error)) return false;
    char *copy = bough_copy_text(value.text);
    if (!copy) return bough_fail_memory(error);
    value.text = copy;
    if (value.apply && !value.apply(&value, error)) {
        bough_free(copy);
        return false;
    }
    bough_free((char *)stored->setting.text);
    stored->setting = value;
    return true;
}

static BoughStoredSetting *stored_named(const BoughSettings *settings, const char *name) {
    return (BoughStoredSetting *)bough_settings_find(settings, name, NULL);
}

static bool may_define(const BoughSettings *settings, const BoughSetting *setting,
                       BoughError *error) {
    if (!bough_plain_check_name(setting->name, "a setting", error)) return false;
    const BoughStoredSetting *other = stored_named(settings, setting->name);
    if (other && !other->gives_way)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "there is already a setting named %s",
                          setting->name);
    if (setting->kind == BOUGH_SETTING_CHOICE && !(setting->choices && setting->choices[0]))
        return bough_fail(error, BOUGH_ERROR_ARGUMENT, "%s has no choices", setting->name);
    BoughSetting value = *setting;
    char digits[BOUGH_NUMBER_SIZE];
    return parse(&value, initial_text(setting), digits, error);
}

const BoughSetting *bough_settings_define(BoughSettings *settings, const BoughSetting *setting,
                                          BoughError *error) {
    if (!may_define(settings, setting, error)) return NULL;
    BoughStoredSetting *stored = bough_allocate(1, sizeof *stored);
    if (stored) {
        stored->setting = *setting;
        stored->setting.name = bough_copy_text(setting->name);
        stored->setting.text = NULL;
    }
    bool ok = stored && stored->setting.name &&
              BOUGH_RESERVE(settings->stored, settings->stored.count + 1);
    if (!ok) bough_fail_memory(error);
    if (!ok || !(bough_setting_take_from_file(settings, stored) ||
                 bough_setting_assign(stored, NULL, error))) {
        free_stored(stored);
        return NULL;
    }
    BoughStoredSetting *other = stored_named(settings, setting->name);
    if (other) {
        BoughStoredSetting replaced = *other;
        *other = *stored;
        *stored = replaced;
        free_stored(stored);
        return &other->setting;
    }
    BoughStoredSetting **items = settings->stored.items;
    size_t at = settings->stored.count++;
    for (; at > 0 && strcmp(items[at - 1]->setting.name, setting->name) > 0; at--)
        items[at] = items[at - 1];
    items[at] = stored;
    return &stored->setting;
}

bool bough_settings_define_added(BoughSettings *settings, const BoughSetting *setting,
                                 BoughError *error) {
    if (stored_named(settings, setting->name)) return true;
    if (!bough_settings_define(settings, setting, error)) return false;
    stored_named(settings, setting->name)->gives_way = true;
    return true;
}

const BoughSetting *bough_settings_at(const BoughSettings *settings, size_t index) {
    return index < settings->stored.count ? &settings->stored.items[index]->setting : NULL;
}

const BoughSetting *bough_settings_find(const BoughSettings *settings, const char *name,
                                        BoughError *error) {
    BoughSuggestion suggestion = {.word = name};
    const BoughSetting *setting;
    for (size_t i = 0; (setting = bough_settings_at(settings, i)); i++) {
        if (bough_casecmp(setting->name, name) == 0) return setting;
        if (error) bough_suggest(&suggestion, setting->name);
    }
    if (suggestion.best)
        bough_fail(error, BOUGH_ERROR_INVALID, "there is no setting '%s'; did you mean '%s'?", name,
                   suggestion.best);
    else
        bough_fail(error, BOUGH_ERROR_INVALID, "there is no setting '%s'", name);
    return NULL;
}

bool bough_settings_set(BoughSettings *settings, const char *name, const char *text,
                        BoughError *error) {
    BoughStoredSetting *stored = (BoughStoredSetting *)bough_settings_find(settings, name, error);
    if (!stored || !bough_setting_assign(stored, text, error)) return false;
    stored->edited = true;
    return true;
}
