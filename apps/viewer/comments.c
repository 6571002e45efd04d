// A scan, not a parse: it follows only whether a value may start here, which is enough to pass over
// quoted and block scalars. Any other # that follows a blank starts a comment.
#include "comments.h"

#include <string.h>

static bool is_blank(char c) {
    return c == ' ' || c == '\t' || c == '\r' || c == '\n';
}

// From the opening quote to just past the closing one.
static const char *skip_quoted(const char *at) {
    char quote = *at++;
    for (; *at && (*at != quote || (quote == '\'' && at[1] == quote)); at++)
        if (at[1] && *at == (quote == '"' ? '\\' : '\'')) at++;
    return *at ? at + 1 : at;
}

// From the end of a block's header line to the end of its last line.
static const char *skip_block(const char *at) {
    size_t indent = 0;
    while (*at) {
        size_t spaces = strspn(at + 1, " ");
        bool is_empty = at[1 + spaces] == '\n' || at[1 + spaces] == '\r';
        if (!is_empty && !indent) indent = spaces;
        if (!is_empty && (!spaces || spaces < indent)) break;
        at += 1 + strcspn(at + 1, "\n");
    }
    return at;
}

bool has_comments(const char *text, size_t size) {
    if (strlen(text) != size) return memchr(text, '#', size) != NULL; // UTF-16
    if (strncmp(text, "\xEF\xBB\xBF", 3) == 0) text += 3;
    bool at_value = true, block_follows = false;
    for (const char *at = text; *at;) {
        if (*at == '#' && (at == text || is_blank(at[-1]))) return true;
        if (*at == '\n' && block_follows) {
            at = skip_block(at);
            block_follows = false;
        } else if (at_value && (*at == '"' || *at == '\'')) {
            at = skip_quoted(at);
            at_value = false;
        } else {
            block_follows |= at_value && (*at == '|' || *at == '>');
            if (*at == '\n' || !is_blank(*at))
                at_value = strchr("[{,\n", *at) || (*at == ':' && is_blank(at[1])) ||
                           (*at == '-' && at_value && is_blank(at[1]));
            at++;
        }
    }
    return false;
}
