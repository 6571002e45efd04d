#include "tests/support/support.h"

#include "object/containers/little_endian_internal.h"
#include "object/text/base64_internal.h"
#include "object/text/number_internal.h"
#include "object/text/string_internal.h"
#include "object/text/utf8_internal.h"

#include <stdlib.h>

Test(text, every_code_point_is_written_as_it_is_read) {
    char euro[4] = "";
    bough_put_utf8(euro, 0x20AC);
    cr_assert_str_eq(euro, "\xE2\x82\xAC");
    size_t wrong = 0;
    for (uint32_t code = 1; code <= 0x10FFFF; code = code == 0xD7FF ? 0xE000 : code + 1) {
        char text[5] = "";
        uint32_t read = 0;
        const char *end = bough_put_utf8(text, code);
        wrong += text + bough_utf8_decode(text, &read) != end || read != code;
    }
    cr_assert_eq(wrong, 0);
}

static const char *decoded(const char *text, BoughBase64Rules rules) {
    static char out[32];
    size_t size = bough_from_base64(text, strlen(text), rules, (uint8_t *)out);
    cr_assert_eq(bough_from_base64(text, strlen(text), rules, NULL), size);
    if (size == SIZE_MAX) return "refused";
    out[size] = '\0';
    return out;
}

Test(text, base64_gives_the_vectors_of_rfc_4648) {
    const char *const vectors[] = {"", "Zg==", "Zm8=", "Zm9v", "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t size = 0; size < BOUGH_COUNT_OF(vectors); size++) {
        char plain[8] = "foobar", text[16];
        plain[size] = '\0';
        *bough_put_base64(text, (const uint8_t *)plain, size) = '\0';
        cr_assert_str_eq(text, vectors[size]);
        cr_assert_str_eq(decoded(text, BOUGH_BASE64_STRICT), plain);
        cr_assert_str_eq(decoded(text, BOUGH_BASE64_LENIENT), plain);
    }
}

Test(text, only_lenient_base64_takes_what_exporters_get_wrong) {
    const char *const cases[][3] = {{"Zm9v\n Ym\tE", "fooba", "fooba"},
                                    {"Zg==Zg==", "refused", "ff"},
                                    {"Zm9vY", "refused", "foo"},
                                    {"fn5-fn5_", "refused", "~~~~~\x7F"},
                                    {"Zm9*", "refused", "refused"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        cr_assert_str_eq(decoded(cases[i][0], BOUGH_BASE64_STRICT), cases[i][1]);
        cr_assert_str_eq(decoded(cases[i][0], BOUGH_BASE64_LENIENT), cases[i][2]);
    }
}

Test(text, numbers_are_short_and_read_back_either_way) {
    char text[BOUGH_NUMBER_SIZE];
    cr_assert_eq(bough_print_shortest(text, 0.1F, true), 0.1);
    cr_assert_str_eq(text, "0.1");
    bough_print_shortest(text, 0.1 + 0.2, false);
    cr_assert_str_eq(text, "0.30000000000000004");
    // As a double, 7.038531e-26 is exactly halfway between two floats.
    const float hard = 7.038531e-26F;
    const float numbers[] = {nextafterf(hard, 0), hard, nextafterf(hard, 1), 1e-45F, 16777216};
    for (size_t i = 0; i < BOUGH_COUNT_OF(numbers); i++) {
        bough_print_shortest(text, numbers[i], true);
        cr_assert(strtof(text, NULL) == numbers[i] && (float)strtod(text, NULL) == numbers[i]);
    }
}

Test(text, case_is_that_of_ascii_letters) {
    cr_assert_eq(bough_casecmp("Mesh.NIF", "mesh.nif"), 0);
    cr_assert(bough_casecmp("a", "B") < 0 && bough_casecmp("ab", "A") > 0);
    cr_assert(bough_casecmp("[", "{") < 0 && bough_casecmp("\xC4", "\xE4") < 0);
    cr_assert_eq(bough_ncasecmp("DATA:x", "data:y", 5), 0);
    cr_assert_str_eq(bough_casestr("0:1: ERROR here", "error"), "ERROR here");
    cr_assert_null(bough_casestr("err", "error"));
}

Test(text, little_endian_numbers_start_with_their_low_byte) {
    const uint8_t bytes[] = {1, 2, 3, 0x84, 5, 6, 7, 0x88};
    cr_assert_eq(bough_le32(bytes), 0x84030201);
    cr_assert_eq(bough_le(bytes + 1, 2), 0x0302);
    cr_assert_eq(bough_le(bytes, 8), 0x8807060584030201);
}
