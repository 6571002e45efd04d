// Files put together byte by byte from docs/format.md, all with valid checksums.
#include "fixtures.h"

#include "tests/fuzz/checksums.h"

#include <stdlib.h>

typedef struct Chunk {
    const char *tag;
    uint32_t count;
    const char *payload;
    uint32_t stored, size; // the size is 0 unless the payload is compressed
} Chunk;

#define CHUNK(tag, count, payload) ((Chunk){tag, count, payload, sizeof(payload) - 1, 0})
#define FILE_OF(...) file_of((Chunk[]){__VA_ARGS__, {.tag = "END ", .payload = ""}})

static Bytes file_of(const Chunk *chunks) {
    Bytes file = {until_end(malloc(1 << 20)), 16};
    memcpy(file.data, "\211BOUGH\r\n\1\0\0\0", 13);
    do {
        uint32_t header[6] = {0, chunks->count, chunks->size ? chunks->size : chunks->stored,
                              chunks->stored};
        memcpy(header, chunks->tag, 4);
        memcpy(mempcpy(file.data + file.size, header, sizeof header), chunks->payload,
               chunks->stored);
        file.size += sizeof header + chunks->stored;
    } while (strcmp(chunks++->tag, "END ") != 0);
    repair_checksums(file.data, file.size);
    return file;
}

// Each type's mask has `name` at bit 0, and its own fields from bit 1.
#define TYPES                                                                                      \
    CHUNK("TYPE", 3,                                                                               \
          "\6Object\0\0\1"                                                                         \
          "\4name\13"                                                                              \
          "\4Node\1\0\1"                                                                           \
          "\10children\17\4Node"                                                                   \
          "\10Specimen\1\0\7"                                                                      \
          "\6offset\1\0"                                                                           \
          "\4mood\3\2\4wild\4calm\1"                                                               \
          "\5share\5\0\0\0\0"                                                                      \
          "\7indices\14\1\1"                                                                       \
          "\6points\14\2\0"                                                                        \
          "\4part\15\6Object"                                                                      \
          "\6friend\16\6Object")

static void assert_file_refused(Bytes file, const char *words) {
    must_fail(bough_load_memory(file.data, file.size, NULL, &error), words);
    cr_assert_eq(bough_live_objects(), 0);
}

Test(format, a_file_made_from_the_description_loads) {
    Specimen *top = loaded(FILE_OF(CHUNK("OBJS", 2,
                                         "\2\1\3kid"
                                         "\2\2\1\1"),
                                   CHUNK("DATA", 0, "\1\0\2"), CHUNK("DATA", 0, "\1"), TYPES,
                                   CHUNK("OBJS", 1,
                                         "\3\136"
                                         "\11"
                                         "\0"
                                         "\0\0\0\77"
                                         "\0\2\1\2"
                                         "\4"),
                                   CHUNK("WEAK", 1, "\3\7\1")));
    cr_assert(top->offset == -5 && top->mood == 1 && top->share == 0.5F && top->mass == 2);
    cr_assert_arr_eq(bough_array_data(top->indices), ((uint32_t[]){1, 258}), 8);
    BoughNode *kid = bough_node_child((BoughNode *)top->part, 0);
    cr_assert(!strcmp(bough_name(kid), "kid") && bough_weak_get(top->friend) == kid);
}

Test(format, nothing_in_a_record_is_trusted) {
    const struct {
        Chunk objects;
        const char *words;
    } cases[] = {
        {CHUNK("OBJS", 1, "\4\0"), "type is not among"},
        {CHUNK("OBJS", 1, "\1\0"), "Object is only a base"},
        {CHUNK("OBJS", 1, "\2\4"), "malformed"},
        {CHUNK("OBJS", 1, "\2\0\0"), "malformed"},
        {CHUNK("OBJS", 2, "\2\0"), "type is not among"},
        {CHUNK("OBJS", 9, "\2\0"), "impossible"},
        {CHUNK("OBJS", 1, "\2\1\377\377\377\377\17a"), "malformed"},
        {CHUNK("OBJS", 1, "\2\1\2a\0"), "malformed"},
        {CHUNK("OBJS", 1, "\2\2\377\377\377\377\17\1"), "malformed"},
        {CHUNK("OBJS", 1, "\2\2\1\2"), "does not come before it"},
        {CHUNK("OBJS", 2, "\2\2\1\4\2\2\1\2"), "does not come before it"},
        {CHUNK("OBJS", 2, "\2\0\2\2\1\3"), "is not there"},
        {CHUNK("OBJS", 2, "\2\0\2\2\1\0"), "is not there"},
        {CHUNK("OBJS", 3, "\2\0\2\2\1\1\2\2\2\1\2"), "can have one parent"},
        {CHUNK("OBJS", 2, "\3\0\2\2\1\1"), "children takes a Node, not a Specimen"},
        {CHUNK("OBJS", 2, "\2\0\2\0"), "nothing owns it"},
        {CHUNK("OBJS", 1, "\3\4\2"), "mood is choice 2, but there are 2"},
        {CHUNK("OBJS", 1, "\3\10\0\0\0\100"), "share is 2"},
        {CHUNK("OBJS", 1, "\3\20\1"), "names an array that is not there"},
        {CHUNK("OBJS", 1, "\3\40\0\377\377\377\377\17\377\377\377\377\17\4"),
         "more data than the file holds"},
        {CHUNK("OBJS", 1, "\3\200\1"), "malformed"},
        {CHUNK("JUNK", 1, "\2\0"), "no known kind"},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++)
        assert_file_refused(FILE_OF(TYPES, cases[i].objects), cases[i].words);
}

Test(format, arrays_and_weak_links_must_fit) {
    Chunk data = CHUNK("DATA", 0, "\1\2"), specimen = CHUNK("OBJS", 1, "\3\0");
    assert_file_refused(FILE_OF(TYPES, data, specimen), "data that no array holds");
    assert_file_refused(FILE_OF(TYPES, data, CHUNK("OBJS", 1, "\3\20\0\1\2\1")),
                        "takes 1 numbers, not 2");
    assert_file_refused(FILE_OF(TYPES, data, CHUNK("OBJS", 1, "\3\60\0\2\1\1\1")),
                        "array of float, not of uint");
    assert_file_refused(FILE_OF(TYPES, specimen, CHUNK("WEAK", 1, "\1\7\2")), "is not there");
    assert_file_refused(FILE_OF(TYPES, specimen, CHUNK("WEAK", 1, "\1\6\1")), "malformed");
    assert_file_refused(FILE_OF(TYPES, specimen, CHUNK("WEAK", 1, "\2\7\1")), "malformed");
    assert_file_refused(FILE_OF(TYPES, specimen, CHUNK("WEAK", 2, "\1\7\1\0\7\1")), "malformed");
    assert_file_refused(FILE_OF(TYPES), "no objects");
    assert_file_refused(FILE_OF(CHUNK("TYPE", 1, "\1A\1\0\0"), specimen), "its parent");
}

Test(format, a_later_format_is_named) {
    Bytes file = FILE_OF(TYPES, CHUNK("OBJS", 1, "\2\0"));
    patch(file, "\n\1", "\n\2");
    assert_file_refused(file, "the file has format 2, but this program reads only format 1");
}

Test(format, chunks_cannot_be_swapped) {
    Bytes file = FILE_OF(CHUNK("DATA", 0, "\1"), CHUNK("DATA", 0, "\2"), TYPES,
                         CHUNK("OBJS", 1, "\3\20\0\2\1\1"));
    uint8_t first[25];
    memcpy(first, file.data + 16, 25);
    memcpy(file.data + 16, file.data + 41, 25);
    memcpy(file.data + 41, first, 25);
    assert_file_refused(file, "fails its checksum");
}

Test(format, deflate_bombs_are_refused_before_they_are_inflated) {
    enum {
        SIZE = 8 << 20
    };
    static char packed[SIZE / 500];
    struct libdeflate_compressor *compressor = libdeflate_alloc_compressor(6);
    uint32_t stored = libdeflate_zlib_compress(compressor, until_end(calloc(1, SIZE)), SIZE, packed,
                                               sizeof packed);
    libdeflate_free_compressor(compressor);
    Chunk object = CHUNK("OBJS", 1, "\3\20\0\200\200\200\4\1\1");
    assert_file_refused(FILE_OF(TYPES, object, {"DATA", 0, packed, stored, UINT32_MAX}),
                        "impossible");
    assert_file_refused(FILE_OF(TYPES, {"OBJS", 1, packed, stored, SIZE / 2}), "does not inflate");

    Bytes file = FILE_OF(TYPES, object, {"DATA", 0, packed, stored, SIZE});
    BoughLoadOptions options = {.limits.max_bytes = SIZE};
    must_fail(bough_load_memory(file.data, file.size, &options, &error), "limit of 8388608 bytes");
    options.limits.max_bytes *= 3; // the indices are widened too
    must_fail(bough_load_memory(file.data, file.size, &options, &error), "`limits.max_bytes`");
    cr_assert_eq(bough_array_rows(((Specimen *)loaded(file))->indices), SIZE);
}

Test(format, faults_that_only_a_type_knows_are_refused) {
    static const char *const cases[][4] = {
        {"geometry: {type: VertexGeometry, positions: [0,0,0, 1,0,0, 0,1,0], indices: [2, 1, 2, 1, "
         "2, 1]}",
         "\2\1\2\1\2\1", "\2\1\2\1\2\3", "3"},
        {"controllers: [{type: KeyframeController, field: scale.x, times: [1.1, 2.2], values: [0, "
         "1]}]",
         "\315\314\214\77", "\315\314\214\100", "KeyframeController"},
        {"id: a, skin: {type: Skin, bones: [{ref: a}, {ref: a}]}, geometry: {type: VertexGeometry, "
         "positions: [0,0,0, 1,0,0, 0,1,0], joints: [[1, 1], [1, 1], [1, 1]], weights: [[1, 0], "
         "[1, 0], [1, 0]]}",
         "\1\1\1\1\1\1", "\1\1\1\1\2\1", "joint 2"},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        char text[400];
        stpcpy(stpcpy(stpcpy(text, "bough: 1\nroot: {type: Mesh, "), cases[i][0]), "}");
        Bytes file = saved_as(loaded_text(text), "bough");
        patch(file, cases[i][1], cases[i][2]);
        must_fail(bough_load_memory(file.data, file.size, NULL, &error), cases[i][3]);
    }
}
