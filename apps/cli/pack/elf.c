// 64-bit little-endian ELF, as the System V ABI lays it out.
#include "binaries.h"

#include <stdlib.h>
#include <string.h>

// Offsets in the file's header, in a segment's and in a section's; then sizes, types and tags.
// clang-format off
enum {
    MACHINE = 18, SEGMENTS = 32, SECTIONS = 40, SEGMENT_COUNT = 56, SECTION_COUNT = 60,
    SEGMENT_FLAGS = 4, SEGMENT_OFFSET = 8, SEGMENT_ADDRESS = 16, SEGMENT_PHYSICAL = 24,
    SEGMENT_STORED = 32, SEGMENT_LOADED = 40, SEGMENT_ALIGNMENT = 48,
    SECTION_TYPE = 4, SECTION_ADDRESS = 16, SECTION_OFFSET = 24, SECTION_LENGTH = 32,
    SEGMENT_SIZE = 56, SECTION_SIZE = 64, ENTRY_SIZE = 16, LARGEST_PAGE = 1 << 16,
    PT_LOAD = 1, PT_DYNAMIC = 2, PT_NOTE = 4, READ_AND_WRITE = 6, SHT_STRTAB = 3, SHT_DYNAMIC = 6,
    DT_NEEDED = 1, DT_STRTAB = 5, DT_STRSZ = 10, DT_RPATH = 15, DT_RUNPATH = 29,
};
// clang-format on

// Offsets in the file. That of a segment's header is 0 if there is no such segment.
typedef struct Layout {
    uint64_t dynamic, note, last_load;
    uint64_t entries, entry_count; // without the one that ends them
    uint64_t strings, strings_size, strings_address;
} Layout;

bool is_elf(Binary file) {
    return file.size >= 64 && memcmp(file.bytes, "\177ELF", 4) == 0;
}

static bool fits(Binary file, uint64_t offset, uint64_t size) {
    return offset <= file.size && size <= file.size - offset;
}

static bool fail_damaged(BoughError *error) {
    return bough_fail(error, BOUGH_ERROR_INVALID,
                      "this program or library is damaged or cut short");
}

static bool read_layout(Binary file, Layout *layout, BoughError *error) {
    *layout = (Layout){.strings = UINT64_MAX};
    if (file.bytes[4] != 2 || file.bytes[5] != 1)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "only 64-bit little-endian Linux programs are packed");
    uint64_t first = number_at(file, SEGMENTS, 8), count = number_at(file, SEGMENT_COUNT, 2);
    if (!first || !fits(file, first, count * SEGMENT_SIZE)) return fail_damaged(error);
    uint64_t end = first + count * SEGMENT_SIZE;
    for (uint64_t at = first; at < end; at += SEGMENT_SIZE) {
        uint64_t type = number_at(file, at, 4);
        if (!fits(file, number_at(file, at + SEGMENT_OFFSET, 8),
                  number_at(file, at + SEGMENT_STORED, 8)))
            return fail_damaged(error);
        if (type == PT_LOAD) layout->last_load = at;
        if (type == PT_DYNAMIC) layout->dynamic = at;
        if (type == PT_NOTE && !layout->note) layout->note = at;
    }
    if (!layout->dynamic) return true;
    layout->entries = number_at(file, layout->dynamic + SEGMENT_OFFSET, 8);
    for (uint64_t at = layout->entries, tag; (tag = number_at(file, at, 8)); at += ENTRY_SIZE) {
        if (tag == DT_STRTAB) layout->strings_address = number_at(file, at + 8, 8);
        if (tag == DT_STRSZ) layout->strings_size = number_at(file, at + 8, 8);
        layout->entry_count++;
    }
    for (uint64_t at = first; at < end; at += SEGMENT_SIZE) {
        uint64_t within = layout->strings_address - number_at(file, at + SEGMENT_ADDRESS, 8);
        if (number_at(file, at, 4) == PT_LOAD && within < number_at(file, at + SEGMENT_STORED, 8))
            layout->strings = number_at(file, at + SEGMENT_OFFSET, 8) + within;
    }
    return fits(file, layout->strings, layout->strings_size) || fail_damaged(error);
}

bool read_elf_needs(Binary file, Needs *needs, BoughError *error) {
    Layout layout;
    *needs = (Needs){.machine = (unsigned)number_at(file, MACHINE, 2)};
    if (!read_layout(file, &layout, error)) return false;
    if (!layout.dynamic) return true;
    const char *strings = (const char *)file.bytes + layout.strings;
    for (uint64_t i = 0; i < layout.entry_count; i++) {
        uint64_t at = layout.entries + i * ENTRY_SIZE;
        uint64_t tag = number_at(file, at, 8), value = number_at(file, at + 8, 8);
        if (tag != DT_NEEDED && tag != DT_RPATH && tag != DT_RUNPATH) continue;
        if (value >= layout.strings_size) return fail_damaged(error);
        if (tag != DT_NEEDED)
            needs->run_path = strings + value;
        else if (!BOUGH_PUSH(needs->libraries, strings + value))
            return bough_fail_memory(error);
    }
    for (uint64_t at = 0; at < layout.strings_size; at += strlen(strings + at) + 1) {
        if (strncmp(strings + at, "GLIBC_2.", 8) != 0) continue;
        unsigned minor = (unsigned)strtoul(strings + at + 8, NULL, 10);
        if (minor > needs->glibc) needs->glibc = minor;
    }
    return true;
}

static void put_number(uint8_t *out, uint64_t number, size_t size) {
    for (size_t i = 0; i < size; i++) out[i] = (uint8_t)(number >> 8 * i);
}

// A stretch of the new file, and where it is loaded.
typedef struct Stretch {
    uint64_t offset, address, size;
} Stretch;

static void put_entry(uint8_t *out, Stretch *entries, uint64_t tag, uint64_t value) {
    put_number(out + entries->offset + entries->size, tag, 8);
    put_number(out + entries->offset + entries->size + 8, value, 8);
    entries->size += ENTRY_SIZE;
}

static uint64_t put_string(uint8_t *out, Stretch *strings, const char *text) {
    uint64_t start = strings->size;
    memcpy(out + strings->offset + start, text, strlen(text) + 1);
    strings->size += strlen(text) + 1;
    return start;
}

static void put_segment(uint8_t *header, uint32_t type, Stretch stretch, uint64_t alignment) {
    put_number(header, type, 4);
    put_number(header + SEGMENT_FLAGS, READ_AND_WRITE, 4);
    put_number(header + SEGMENT_OFFSET, stretch.offset, 8);
    put_number(header + SEGMENT_ADDRESS, stretch.address, 8);
    put_number(header + SEGMENT_PHYSICAL, stretch.address, 8);
    put_number(header + SEGMENT_STORED, stretch.size, 8);
    put_number(header + SEGMENT_LOADED, stretch.size, 8);
    put_number(header + SEGMENT_ALIGNMENT, alignment, 8);
}

// The loader reads no sections, but debuggers and readelf do.
static void move_section(Binary old, uint8_t *out, uint32_t type, uint64_t offset, Stretch to) {
    uint64_t at = number_at(old, SECTIONS, 8), count = number_at(old, SECTION_COUNT, 2);
    for (; count-- && fits(old, at, SECTION_SIZE); at += SECTION_SIZE) {
        if (number_at(old, at + SECTION_TYPE, 4) != type ||
            number_at(old, at + SECTION_OFFSET, 8) != offset)
            continue;
        put_number(out + at + SECTION_ADDRESS, to.address, 8);
        put_number(out + at + SECTION_OFFSET, to.offset, 8);
        put_number(out + at + SECTION_LENGTH, to.size, 8);
    }
}

// Loaded segments must stand in order of address, so the note's header moves to after the last.
static uint8_t *free_header(uint8_t *out, const Layout *layout) {
    uint64_t note = layout->note, last = layout->last_load;
    if (note > last) return out + note;
    memmove(out + note, out + note + SEGMENT_SIZE, (size_t)(last - note));
    return out + last;
}

static uint64_t round_up(uint64_t number, uint64_t step) {
    return (number + step - 1) / step * step;
}

// The dynamic entries and their strings cannot grow where they are. So copies go into a new segment
// at the end, which takes the header of a note.
bool relink_elf(Bundle *bundle, Binary *program, const char *run_path, const Names *libraries,
                BoughError *error) {
    Binary old = *program;
    Layout layout;
    if (!read_layout(old, &layout, error)) return false;
    if (!layout.dynamic || !layout.note)
        return bough_fail(error, BOUGH_ERROR_UNSUPPORTED,
                          "it has no room for its libraries' place; link it with -Wl,--build-id");
    uint64_t end = number_at(old, layout.last_load + SEGMENT_ADDRESS, 8) +
                   number_at(old, layout.last_load + SEGMENT_LOADED, 8);
    uint64_t entries_size = (layout.entry_count + libraries->count + 4) * ENTRY_SIZE;
    Stretch whole = {.offset = round_up(old.size, ENTRY_SIZE)};
    whole.address = round_up(end, LARGEST_PAGE) + whole.offset % LARGEST_PAGE;
    whole.size = entries_size + layout.strings_size + strlen(run_path) + 1;
    for (size_t i = 0; i < libraries->count; i++) whole.size += strlen(libraries->items[i]) + 1;
    uint8_t *out = keep(bundle, bough_allocate((size_t)(whole.offset + whole.size + 1), 1));
    if (!out) return bough_fail_memory(error);
    memcpy(out, old.bytes, old.size);

    Stretch entries = {whole.offset, whole.address, 0};
    Stretch strings = {whole.offset + entries_size, whole.address + entries_size,
                       layout.strings_size};
    memcpy(out + strings.offset, old.bytes + layout.strings, (size_t)strings.size);
    for (uint64_t i = 0; i < layout.entry_count; i++) {
        uint64_t at = layout.entries + i * ENTRY_SIZE, tag = number_at(old, at, 8);
        if (tag != DT_STRTAB && tag != DT_STRSZ && tag != DT_RPATH && tag != DT_RUNPATH)
            put_entry(out, &entries, tag, number_at(old, at + 8, 8));
    }
    for (size_t i = 0; i < libraries->count; i++)
        put_entry(out, &entries, DT_NEEDED, put_string(out, &strings, libraries->items[i]));
    put_entry(out, &entries, DT_RUNPATH, put_string(out, &strings, run_path));
    put_entry(out, &entries, DT_STRTAB, strings.address);
    put_entry(out, &entries, DT_STRSZ, strings.size);
    entries.size = entries_size;

    put_segment(out + layout.dynamic, PT_DYNAMIC, entries, 8);
    put_segment(free_header(out, &layout), PT_LOAD, whole,
                number_at(old, layout.last_load + SEGMENT_ALIGNMENT, 8));
    move_section(old, out, SHT_DYNAMIC, layout.entries, entries);
    move_section(old, out, SHT_STRTAB, layout.strings, strings);
    *program = (Binary){out, (size_t)(whole.offset + whole.size)};
    return true;
}
