#include "game_files.h"

#include "json.h"

#include <inttypes.h>
#include <string.h>

int list_archive(const char *path) {
    BoughError error;
    BoughArchive *archive = bough_archive_open(path, chosen_load_options().encoding, &error);
    if (!archive) return report_error(&error);
    uint64_t total = 0;
    if (as_json) begin_rows("{\"files\": [");
    const BoughArchiveEntry *entry;
    for (size_t i = 0; (entry = bough_archive_entry(archive, i)); i++) {
        total += entry->size;
        if (as_json)
            print_row(json_pack("{s:o, s:I, s:b}", "path", text_value(entry->path), "size",
                                (json_int_t)entry->size, "compressed", entry->compressed),
                      FLOAT_DIGITS);
        else
            printf("%10" PRIu64 "  %s%s\n", entry->size, shown(entry->path),
                   entry->compressed ? "  (compressed)" : "");
    }
    if (as_json)
        puts("]}");
    else
        printf("\nfiles %zu, bytes %" PRIu64 "\n", bough_archive_count(archive), total);
    bough_archive_close(archive);
    return EXIT_OK;
}

// A reader notes each type of block in an entry of the scene's user data, with their count.
static void print_blocks(const BoughScene *scene, const char *key, const char *heading) {
    size_t printed = 0;
    if (as_json) printf(", \"%s\": ", key), begin_rows("[");
    for (size_t i = 0; i < bough_list_count(scene, "user_data"); i++) {
        const BoughUserData *entry = bough_list_at(scene, "user_data", i);
        if (strcmp(bough_name(entry), key) != 0 || !entry->text || !entry->numbers) continue;
        double count = *(const double *)bough_array_data(entry->numbers);
        if (as_json)
            print_row(json_pack("{s:o, s:I}", "type", text_value(entry->text), "count",
                                (json_int_t)(count > 0 && count < UINT32_MAX ? count : 0)),
                      FLOAT_DIGITS);
        else
            printf("%s%.0f %s", printed++ ? ", " : heading, count, shown(entry->text));
    }
    if (as_json || printed) putchar(as_json ? ']' : '\n');
}

void print_losses(const BoughScene *scene) {
    const BoughUserData *format = bough_user_data_find(scene, "source_format");
    if (format && format->text && !as_json) printf("read from %s\n", shown(format->text));
    if (format && format->text && as_json) {
        fputs(", \"source_format\": ", stdout);
        print_value(text_value(format->text), FLOAT_DIGITS);
    }
    print_blocks(scene, "dropped", "parsed and dropped: ");
    print_blocks(scene, "unknown", "of unknown types, stepped over: ");
}
