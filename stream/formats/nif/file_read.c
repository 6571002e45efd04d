// Reads a NIF file's run of blocks, and its footer.
#include "walk_internal.h"

#include <ctype.h>
#include <inttypes.h>

static bool is_havok(const NifBlock *block) {
    return !strncmp(block->type_name, "bhk", 3);
}

bool bough_nif_has_tag(const NifFile *file, const NifBlock *block) {
    return file->version < NIF_FIRST_WITH_NUMBERS ||
           (file->version >= NIF_VERSION(10, 0, 0, 0) && file->version < NIF_VERSION(10, 2, 0, 0) &&
            !is_havok(block));
}

bool bough_nif_identify(NifFile *file, NifBlock *block) {
    uint32_t index = block->type_number & 0x7FFF;
    if (index >= file->type_names.texts.count)
        return bough_fail(file->error, BOUGH_ERROR_INVALID,
                          "it has type %" PRIu32 ", and the header names %zu", index,
                          file->type_names.texts.count);
    const NifValue *name = &file->type_names.texts.items[index];
    block->type_name = bough_nif_copy_text(file, name->bytes, name->count);
    if (block->type_name) block->type = bough_nif_block_type(file, block->type_name);
    return block->type_name;
}

// As far as the file goes.
static bool could_be_type_name(const NifFile *file, size_t at) {
    if (file->end - at < 4) return true;
    uint32_t length = bough_le32(file->bytes + at);
    if (!length || length > NIF_LONGEST_TYPE_NAME) return false;
    return file->end - at == 4 || isalpha(file->bytes[at + 4]);
}

static bool read_own_type(NifFile *file, NifBlock *block) {
    NifValue name;
    if (!bough_nif_take_type_name(file, &name)) return false;
    if (!could_be_type_name(file, block->offset))
        return bough_fail(file->error, BOUGH_ERROR_INVALID, "it does not start with a type's name");
    block->type_number = bough_nif_intern(file, &file->type_names, name.bytes, name.count);
    return block->type_number != NIF_NONE;
}

static bool read_unsized(NifFile *file, NifBlock *block) {
    if (!block->type)
        return bough_fail(file->error, BOUGH_ERROR_UNSUPPORTED,
                          "Bough does not know this type, and a file of this version has no block "
                          "sizes by which to step over it; remove the block in a NIF editor");
    return (!bough_nif_has_tag(file, block) || bough_nif_take_number(file, 4, &block->tag)) &&
           bough_nif_read_record(file, block->type, &block->record);
}

// Games bend some layouts. A block of those that does not fit is kept as bytes, with a warning.
static bool read_sized(NifFile *file, NifBlock *block) {
    if (!bough_nif_could_hold(file, block->size, 1)) return false;
    size_t file_end = file->end;
    file->end = file->at + block->size;
    bool ok = !block->type || bough_nif_read_record(file, block->type, &block->record);
    if (!ok && !(block->type->varies && file->error->kind == BOUGH_ERROR_INVALID)) return false;
    if (!ok || (block->type && file->at < file->end))
        bough_read_warn(file->context, "block %" PRIu32 " (%s) is not laid out as Bough expects",
                        block->index, block->type_name);
    if (!ok) {
        file->at = block->offset;
        block->record = (NifRecord){0};
        if (!is_havok(block)) block->type = NULL;
    }
    ok = bough_nif_take(file, file->end - file->at, 1, &block->rest);
    file->end = file_end;
    return ok;
}

// Whether a link leads to a block that the header says is of quite another kind.
static bool links_astray(NifFile *file, const NifValue *types, const NifBlock *block) {
    static const struct {
        const char *from, *link, *to;
    } rules[] = {{"NiObjectNET", "controller", "NiTimeController"},
                 {"NiObjectNET", "extras", "NiExtraData"},
                 {"NiAVObject", "properties", "NiProperty"},
                 {"NiNode", "children", "NiAVObject"},
                 {"NiTimeController", "next", "NiTimeController"},
                 {"NiParticleModifier", "next", "NiParticleModifier"},
                 {"NiParticleModifier", "system", "NiTimeController"},
                 {"NiParticleSystemController", "modifier", "NiParticleModifier"},
                 {"NiParticleSystemController", "collider", "NiParticleModifier"}};
    for (size_t i = 0; i < BOUGH_COUNT_OF(rules); i++) {
        const NifValue *links = bough_nif_value(&block->record, rules[i].link);
        for (size_t j = 0; nif_is(block, rules[i].from) && j < links->count; j++) {
            uint32_t index = nif_uint_at(links, j);
            uint32_t number = index < types->count ? nif_uint_at(types, index) & 0x7FFF : NIF_NONE;
            if (number >= file->type_names.texts.count) continue;
            const NifValue *name = &file->type_names.texts.items[number];
            const NifType *type = bough_nif_find_type(file, (const char *)name->bytes, name->count);
            if (type && !bough_nif_derives(type, rules[i].to)) return true;
        }
    }
    return false;
}

// Without sizes, a block of the wrong length throws out all that follow, and reading may go on for
// long. This names the first that shows signs of it, if it comes before the one that failed.
static void suspect_earlier(NifFile *file, const NifValue *types, uint32_t failed) {
    if (file->error->kind != BOUGH_ERROR_INVALID || file->version >= NIF_FIRST_WITH_SIZES) return;
    for (uint32_t i = 0; i < failed; i++) {
        const NifBlock *block = &file->blocks[i];
        bool ends_astray = i + 1 < file->block_count && file->version >= NIF_FIRST_WITH_GROUPS &&
                           block[1].tag > file->groups.count;
        if (!ends_astray && !links_astray(file, types, block)) continue;
        char cause[sizeof file->error->cause];
        memcpy(cause, file->error->cause, sizeof cause);
        bough_fail(file->error, BOUGH_ERROR_INVALID,
                   "%.300s; the fault may lie in or just before block %" PRIu32 " (%s), which %s",
                   cause, i, block->type_name,
                   ends_astray ? "ends where no block starts" : "links to the wrong kind of block");
        return;
    }
}

// Where each block starts with its type, one that does not shows that the last was misread.
static bool blame_last(NifFile *file, const NifBlock *block, const NifBlock *last) {
    if (!last || file->error->kind != BOUGH_ERROR_INVALID ||
        could_be_type_name(file, block->offset))
        return bough_nif_blame(file, block);
    bough_fail(file->error, BOUGH_ERROR_INVALID,
               "it should end at byte %zu, but no block starts there", block->offset);
    return bough_nif_blame(file, last);
}

static bool report(NifFile *file, size_t index) {
    return index % 256 ||
           bough_read_progress(file->context, 0.4 * (double)file->at / (double)file->end);
}

static bool make_blocks(NifFile *file) {
    return bough_read_charge_objects(file->context, file->block_count) &&
           (file->blocks = bough_nif_allocate(file, file->block_count, sizeof *file->blocks));
}

static bool read_numbered_blocks(NifFile *file, const NifValue *types, const NifValue *sizes) {
    if (!make_blocks(file)) return false;
    for (uint32_t i = 0; i < file->block_count; i++) {
        NifBlock *block = &file->blocks[i];
        block->index = i;
        block->offset = file->at;
        block->size = nif_uint_at(sizes, i);
        block->type_number = nif_uint_at(types, i);
        if (file->version < NIF_FIRST_WITH_TYPES && !read_own_type(file, block))
            return blame_last(file, block, i ? block - 1 : NULL);
        if (!bough_nif_identify(file, block) ||
            !(sizes->count ? read_sized(file, block) : read_unsized(file, block))) {
            suspect_earlier(file, types, i);
            return bough_nif_blame(file, block);
        }
        if (!report(file, i)) return false;
    }
    if (bough_nif_take_counted(file, 4, 4, &file->roots) &&
        bough_nif_read_links(file, "W", &file->roots))
        return true;
    suspect_earlier(file, types, (uint32_t)file->block_count);
    return bough_error_in_part(file->error, "the list of roots");
}

static bool take_mark(NifFile *file, const char *mark) {
    size_t length = strlen(mark);
    bool found = file->end - file->at >= 4 + length &&
                 bough_le32(file->bytes + file->at) == length &&
                 !memcmp(file->bytes + file->at + 4, mark, length);
    if (found) file->at += 4 + length;
    return found;
}

static bool note_address(NifFile *file, const NifBlock *block) {
    const NifValue *name = &file->type_names.texts.items[block->type_number];
    const uint8_t *address = file->bytes + block->offset + 4 + name->count;
    if (!block->tag || bough_dictionary_find(&file->addresses, address, 4))
        return bough_fail(file->error, BOUGH_ERROR_INVALID,
                          "its address, 0x%" PRIX32 ", is 0 or that of an earlier block",
                          block->tag);
    BoughDictionaryEntry *entry = bough_dictionary_entry(&file->addresses, address, 4);
    if (entry) entry->number = block->index;
    return entry || bough_fail_memory(file->error);
}

// One pass over a file from before 3.3. `roots` is NULL in that which only counts.
static bool read_marked_blocks(NifFile *file, uint8_t *roots) {
    NifBlock passing[2];
    uint32_t count = 0;
    file->is_counting = !roots;
    for (; !take_mark(file, NIF_END_MARK); count++) {
        if (take_mark(file, NIF_ROOT_MARK) && roots)
            nif_pack(roots + 4 * file->roots.count++, 4, count);
        NifBlock *block = roots ? &file->blocks[count] : &passing[count % 2];
        if (!roots) *block = (NifBlock){0};
        block->index = count;
        block->offset = file->at;
        if (!read_own_type(file, block))
            return blame_last(file, block, count && !roots ? &passing[(count - 1) % 2] : NULL);
        if (!bough_nif_identify(file, block) || !read_unsized(file, block) ||
            (!roots && !note_address(file, block)))
            return bough_nif_blame(file, block);
        if (!report(file, count)) return false;
    }
    if (file->version > NIF_LAST_WITH_NOTICES && count != file->block_count)
        return bough_fail(file->error, BOUGH_ERROR_INVALID,
                          "its header counts %zu blocks, and it has %" PRIu32, file->block_count,
                          count);
    file->block_count = count;
    return true;
}

static bool read_addressed_blocks(NifFile *file) {
    size_t start = file->at;
    if (!read_marked_blocks(file, NULL) || !make_blocks(file)) return false;
    uint8_t *roots = bough_nif_allocate(file, file->block_count, 4);
    file->roots = (NifValue){.bytes = roots, .stride = 4};
    file->at = start;
    return roots && read_marked_blocks(file, roots);
}

static bool read_file(NifFile *file) {
    NifValue types = {0}, sizes = {0};
    if (!bough_nif_read_header(file, &types, &sizes))
        return bough_error_in_part(file->error, "the header");
    return bough_nif_index_types(file) &&
           (file->version < NIF_FIRST_WITH_NUMBERS ? read_addressed_blocks(file)
                                                   : read_numbered_blocks(file, &types, &sizes)) &&
           bough_nif_take(file, file->end - file->at, 1, &file->trailer);
}

// Whether a block has been read that editors lay out in their own way.
static bool may_be_from_editor(const NifFile *file) {
    static const char *const names[] = {"NiParticleBomb", "NiSkinPartition", "NiLinesData"};
    if (file->version >= NIF_FIRST_UNDISPUTED) return false;
    for (size_t i = 0; i < BOUGH_COUNT_OF(names); i++) {
        const NifType *type = bough_nif_block_type(file, names[i]);
        if (type && type->is_registered) return true;
    }
    return false;
}

static bool ends_well(const NifFile *file) {
    return file->roots.count && !file->trailer.count;
}

// Takes the second reading only if it ends well. `ok` is how the first went.
static bool read_as_from_editor(NifFile *file, size_t size, bool ok) {
    BoughError cause;
    NifFile second = {.context = file->context,
                      .error = &cause,
                      .bytes = file->bytes,
                      .end = size,
                      .is_from_editor = true};
    file->context->error = &cause;
    bool is_read = read_file(&second);
    second.error = file->context->error = file->error;
    if (is_read && ends_well(&second)) {
        bough_nif_free(file);
        *file = second;
        return true;
    }
    bough_nif_free(&second);
    if (is_read || cause.kind == BOUGH_ERROR_INVALID || cause.kind == BOUGH_ERROR_UNSUPPORTED)
        return ok;
    *file->error = cause;
    return false;
}

bool bough_nif_parse(NifFile *file, BoughReadContext *context, const uint8_t *bytes, size_t size) {
    *file = (NifFile){.context = context, .error = context->error, .bytes = bytes, .end = size};
    bool ok = read_file(file);
    bool misfits = ok ? !ends_well(file)
                      : file->error->kind == BOUGH_ERROR_INVALID ||
                            file->error->kind == BOUGH_ERROR_UNSUPPORTED;
    if (misfits && may_be_from_editor(file)) ok = read_as_from_editor(file, size, ok);
    if (ok && file->trailer.count)
        bough_read_warn(context, "%zu bytes after the list of roots are ignored",
                        file->trailer.count);
    return ok;
}
