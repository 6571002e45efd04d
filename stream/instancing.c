// The records of a packed graph that the text form spells in ways of its own.
#include "instancing_internal.h"

#include "../object/links_internal.h"

BoughInstancing bough_instancing;

BOUGH_DEFINE_TYPE(BoughSetting, BoughObject, .flags = BOUGH_TYPE_ADDED,
                  .help = "One entry of a Change's `set` or `add`; its name is the field's",
                  BOUGH_FIELDS(BOUGH_LINK_FIELD(BoughSetting, links, WEAK_LIST, BoughObject,
                                                .help = "The objects, unless `owned` has them all"),
                               BOUGH_LINK_FIELD(BoughSetting, owned, LIST, BoughObject,
                                                .help = "Those that are written here"),
                               BOUGH_FIELD(BoughSetting, value,
                                           .help = "As YAML, unless it is objects"),
                               BOUGH_FIELD(BoughSetting, is_list, .flags = BOUGH_FIELD_FIXED,
                                           .help = "Whether the objects are a list")));

BOUGH_DEFINE_TYPE(
    BoughInstanceLink, BoughObject, .flags = BOUGH_TYPE_ADDED,
    .help = "A link into an Instance that is still to be made",
    BOUGH_FIELDS(
        BOUGH_LINK_FIELD(BoughInstanceLink, proxy, LINK, BoughObject,
                         .help = "What the link goes to in the file"),
        BOUGH_FIELD(BoughInstanceLink, node, .help = "As in a Change"),
        BOUGH_FIELD(BoughInstanceLink, part, .help = "As in a Change"),
        BOUGH_FIELD(BoughInstanceLink, clip,
                    .help = "A clip of the source, or of an Instance in it"),
        BOUGH_FIELD(BoughInstanceLink, original, .flags = BOUGH_FIELD_FIXED,
                    .help = "The source's own object, and not the instance's copy"),
        BOUGH_LINK_FIELD(BoughInstanceLink, holder, WEAK, BoughObject,
                         .help = "Without a proxy: what has the link, which found nothing"),
        BOUGH_FIELD(BoughInstanceLink, field, .help = "Of that holder"),
        BOUGH_FIELD(BoughInstanceLink, index, .flags = BOUGH_FIELD_FIXED,
                    .help = "In that field, if it is a list")));

const BoughField *bough_setting_field(bool owned) {
    return &BoughSetting_type.fields[owned];
}

const BoughField *bough_setting_list(const BoughSetting *setting) {
    return bough_setting_field(!bough_list_size(&setting->links));
}
