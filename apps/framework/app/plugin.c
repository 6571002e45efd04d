// Choosing, ordering, starting and stopping plugins.
#include "../../../object/containers/vector_internal.h"
#include "app_internal.h"

#include <string.h>

const BoughPlugin bough_default_plugins = {
    .name = "default",
    .members = BOUGH_PLUGINS(&bough_input_plugin, &bough_entities_plugin, &bough_diagnostics_plugin,
                             &bough_window_plugin, &bough_renderer_plugin, &bough_audio_plugin,
                             &bough_console_plugin)};

static bool is_named(const char *const *names, const char *name) {
    for (; names && *names; names++)
        if (strcmp(*names, name) == 0) return true;
    return false;
}

static bool is_left_out(const BoughAppOptions *options, const BoughPlugin *plugin) {
    bool needs_device = plugin == &bough_window_plugin || plugin == &bough_renderer_plugin ||
                        (plugin == &bough_audio_plugin && !options->audio.loopback_rate);
    return (options->headless && needs_device) || is_named(options->without, plugin->name);
}

static const BoughPlugin *find(const BoughApp *app, const char *name) {
    for (size_t i = 0; i < app->plugins.count; i++)
        if (strcmp(app->plugins.items[i]->name, name) == 0) return app->plugins.items[i];
    return NULL;
}

// Puts those that are new at `at`, in their order.
static bool insert(BoughApp *app, size_t at, const BoughPlugin *const *list, BoughError *error) {
    for (; list && *list; list++) {
        const BoughPlugin *plugin = *list;
        if (!plugin->name) return bough_fail(error, BOUGH_ERROR_ARGUMENT, "a plugin needs a name");
        const BoughPlugin *known = find(app, plugin->name);
        if (known == plugin || is_left_out(&app->options, plugin)) continue;
        if (known)
            return bough_fail(error, BOUGH_ERROR_ARGUMENT, "two plugins are named '%s'",
                              plugin->name);
        if (!BOUGH_PUSH(app->plugins, plugin)) return bough_fail_memory(error);
        const BoughPlugin **items = app->plugins.items;
        memmove(items + at + 1, items + at, (app->plugins.count - 1 - at) * sizeof *items);
        items[at++] = plugin;
    }
    return true;
}

static bool gather(BoughApp *app, BoughError *error) {
    const BoughPlugin *const *chosen = app->options.plugins;
    if (!insert(app, 0, chosen ? chosen : BOUGH_PLUGINS(&bough_default_plugins), error))
        return false;
    for (size_t i = 0; i < app->plugins.count; i++)
        if (!insert(app, i + 1, app->plugins.items[i]->members, error)) return false;
    for (size_t i = 0; i < app->plugins.count; i++) {
        const BoughPlugin *plugin = app->plugins.items[i];
        for (const char *const *name = plugin->needs; name && *name; name++)
            if (!find(app, *name))
                return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                                  "plugin '%s' needs '%s', which is not there", plugin->name,
                                  *name);
    }
    return true;
}

static bool follows(const BoughPlugin *plugin, const BoughPlugin *other) {
    for (const BoughPlugin *const *member = plugin->members; member && *member; member++)
        if (*member == other) return true;
    return is_named(plugin->needs, other->name) || is_named(plugin->after, other->name);
}

// One of the plugins from `first` on that this one waits for, or NULL.
static const BoughPlugin *awaited_by(const BoughApp *app, size_t first, const BoughPlugin *plugin) {
    for (size_t i = first; i < app->plugins.count; i++)
        if (follows(plugin, app->plugins.items[i])) return app->plugins.items[i];
    return NULL;
}

static bool fail_in_circle(const BoughApp *app, size_t first, BoughError *error) {
    const BoughPlugin *plugin = app->plugins.items[first];
    for (size_t i = first; i < app->plugins.count; i++) plugin = awaited_by(app, first, plugin);
    return bough_fail(error, BOUGH_ERROR_ARGUMENT, "plugins '%s' and '%s' wait for each other",
                      plugin->name, awaited_by(app, first, plugin)->name);
}

// Keeps the order in which they were given, as far as their needs allow.
static bool sort(BoughApp *app, BoughError *error) {
    const BoughPlugin **items = app->plugins.items;
    for (size_t placed = 0; placed < app->plugins.count; placed++) {
        size_t next = placed;
        while (next < app->plugins.count && awaited_by(app, placed, items[next])) next++;
        if (next == app->plugins.count) return fail_in_circle(app, placed, error);
        const BoughPlugin *ready = items[next];
        memmove(items + placed + 1, items + placed, (next - placed) * sizeof *items);
        items[placed] = ready;
    }
    return true;
}

bool bough_plugins_start(BoughApp *app, BoughError *error) {
    if (!gather(app, error) || !sort(app, error)) return false;
    for (; app->started < app->plugins.count; app->started++) {
        const BoughPlugin *plugin = app->plugins.items[app->started];
        BoughError fault;
        bough_fail(&fault, BOUGH_ERROR_INVALID, "it gave no reason");
        if (plugin->start && !plugin->start(app, &fault)) {
            bough_fail(error, fault.kind, "plugin '%s' did not start: %s", plugin->name,
                       fault.message);
            return false;
        }
    }
    return true;
}

void bough_plugins_stop(BoughApp *app) {
    while (app->started > 0) {
        const BoughPlugin *plugin = app->plugins.items[--app->started];
        if (plugin->stop) plugin->stop(app);
    }
    bough_free(app->plugins.items);
}
