// This C library has one locale for all threads. So a program's own way with numbers is put aside
// while any thread needs the plain one.
#include "../locale_internal.h"

#include "../thread_internal.h"

#include <locale.h>
#include <stdio.h>
#include <string.h>

struct BoughLocale {
    BoughMutex lock;
    size_t users;
    char name[256]; // to go back to, if it is not empty
};

BoughLocale *bough_use_plain_locale(void) {
    static BoughLocale former;
    bough_lock(&former.lock);
    if (!former.users++ && strcmp(localeconv()->decimal_point, ".") != 0) {
        snprintf(former.name, sizeof former.name, "%s", setlocale(LC_NUMERIC, NULL));
        setlocale(LC_NUMERIC, "C");
    }
    bough_unlock(&former.lock);
    return &former;
}

void bough_restore_locale(BoughLocale *former) {
    if (!former) return;
    bough_lock(&former->lock);
    if (!--former->users && *former->name) {
        setlocale(LC_NUMERIC, former->name);
        *former->name = '\0';
    }
    bough_unlock(&former->lock);
}
