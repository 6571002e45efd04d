#include "../locale_internal.h"

#include <locale.h>

BoughLocale *bough_use_plain_locale(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL);
    return plain ? (BoughLocale *)uselocale(plain) : NULL;
}

void bough_restore_locale(BoughLocale *former) {
    if (former) freelocale(uselocale((locale_t)former));
}
