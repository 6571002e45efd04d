#include "network.h"

#include "../../../object/names_internal.h"

BOUGH_DEFINE_COMPONENT(BoughReplicated, .flags = BOUGH_TYPE_ADDED,
                       .help = "Makes a host send its entity to those who join",
                       BOUGH_FIELDS(BOUGH_FIELD(BoughReplicated, owner, .flags = BOUGH_FIELD_FIXED,
                                                .help = "The player whose it is; 0 is the host")));

BOUGH_DEFINE_COMPONENT(
    BoughPlayerEvent, .flags = BOUGH_TYPE_ADDED,
    .help = "An event: a player has joined a host, or is gone",
    BOUGH_FIELDS(BOUGH_FIELD(BoughPlayerEvent, player, .help = "The player's number"),
                 BOUGH_CHOICE_FIELD(BoughPlayerEvent, outcome,
                                    BOUGH_CHOICES("joined", "left", "timed_out", "mismatch", "full",
                                                  "bad_packet"),
                                    .help = "What happened")));
