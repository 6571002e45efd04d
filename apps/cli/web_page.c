#include "web_page.h"

#include "../../object/platform/path_internal.h"
#include "../../object/text/base64_internal.h"
#include "output.h"

#include <stdio.h>

// The template has them in this order.
static const char TITLE_MARK[] = "@TITLE@", SCENE_MARK[] = "@SCENE@";

bool is_web_page(const char *format) {
    return bough_casecmp(format, "html") == 0 || bough_casecmp(format, "htm") == 0;
}

// Where it is installed, or else where a build leaves it, from build/bin or build/VARIANT/bin.
static char *read_template(BoughError *error) {
    static const char *const places[] = {"../lib/bough/web/scene.html", "../wasm/scene.html",
                                         "../../wasm/scene.html"};
    for (size_t i = 0; i < BOUGH_COUNT_OF(places); i++) {
        char *path = bough_program_path(places[i], error);
        bool is_there = !path || bough_can_read_file(path);
        char *text = path && is_there ? bough_read_file(path, NULL, error) : NULL;
        bough_free(path);
        if (is_there) return text;
    }
    bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
               "writing a page needs Bough's kit for the web; in Bough's source, run `./dev build "
               "web`, or for an installed Bough, `./dev build web install PREFIX=DIR`");
    return NULL;
}

static char *put(char *out, const char *from, const char *end) {
    return (char *)memcpy(out, from, (size_t)(end - from)) + (end - from);
}

// Takes at most five bytes for each.
static char *put_as_text(char *out, const char *text) {
    for (; *text; text++)
        if (strchr("<>&", *text))
            out += snprintf(out, 6, "&#%d;", *text);
        else
            *out++ = *text;
    return out;
}

static bool fill_in(const char *template, BoughBytes scene, const char *path, BoughError *error) {
    const char *title_at = strstr(template, TITLE_MARK), *end = template + strlen(template);
    const char *scene_at = title_at ? strstr(title_at, SCENE_MARK) : NULL;
    if (!scene_at)
        return bough_fail(error, BOUGH_ERROR_INVALID,
                          "the web kit's scene.html is damaged; build or install it again");
    char title[1024];
    snprintf(title, sizeof title, "%s", shown(bough_path_name(path)));
    if (strrchr(title, '.')) *strrchr(title, '.') = '\0';
    char *page = bough_allocate(strlen(template) + 5 * sizeof title + scene.size / 3 * 4 + 4, 1);
    if (!page) return bough_fail_memory(error);
    char *out = put_as_text(put(page, template, title_at), title);
    out = put(out, title_at + strlen(TITLE_MARK), scene_at);
    out = put(bough_put_base64(out, scene.data, scene.size), scene_at + strlen(SCENE_MARK), end);
    bool ok = bough_write_file(path, page, (size_t)(out - page), error);
    bough_free(page);
    return ok;
}

static void warn_of_pages(BoughScene *scene, const char *path) {
    size_t count = 0;
    BoughWalk walk = {.top = scene->root};
    for (BoughNode *node; (node = bough_walk_next(&walk));)
        count += bough_is(node, BOUGH_TYPE(BoughPage)) && !bough_list_count(node, "children");
    if (count)
        report_warning("%s: Pages whose files are not in it, and will not show: %zu", path, count);
}

bool save_web_page(BoughScene *scene, const char *path, BoughSaveOptions options,
                   BoughError *error) {
    if (options.link_images || options.sources == BOUGH_SOURCES_LINKED)
        return bough_fail(error, BOUGH_ERROR_ARGUMENT,
                          "a page holds all that it shows, so it can link to no file");
    char *template = read_template(error);
    if (!template) return false;
    options.format = "bough";
    options.compress = true;
    options.form = NULL;
    BoughBytes bytes = {0};
    bytes.data = bough_save_memory(scene, &bytes.size, &options, error);
    bool ok = bytes.data && fill_in(template, bytes, path, error);
    if (ok) warn_of_pages(scene, path);
    bough_free(bytes.data);
    bough_free(template);
    return ok;
}
