// Each side's reader, given packets that are written out by hand.
#include "apps/framework/network/client_internal.h"
#include "apps/framework/network/server_internal.h"
#include "party.h"

#include <string.h>

#define BYTES(text)                                                                                \
    { (const uint8_t *)(text), sizeof(text) - 1 }
// The header of a world packet, and the whole record of an entity in slot 1 up to its groups.
#define WORLD "\3\1\1\1\1\0\1"
#define IN_SLOT_1 "\x08\1\0\1\0"

typedef struct Bytes {
    const uint8_t *bytes;
    size_t size;
} Bytes;

typedef struct Case {
    Bytes packet;
    const char *words;
} Case;

static BoughSchema *schema;
static BoughWorld *world;
static BoughPacket last_sent;

static void keep(void *context, size_t peer, const BoughPacket *packet) {
    (void)context;
    (void)peer;
    last_sent = *packet;
}

static const BoughLink link = {.send = keep};

static void start(void) {
    start_party();
    must((schema = bough_schema_new(&party.app, &party.options, &error)));
    world = bough_world_new();
}

static void finish(void) {
    bough_world_free(world);
    bough_free(schema);
}

TestSuite(packets, .init = start, .fini = finish);

static BoughServer *greeted_by(const BoughSchema *other) {
    BoughServer *server = bough_server_new(schema, world, link);
    BoughPacket hello = {0};
    bough_schema_write_hello(other, &hello);
    bough_server_connect(server, 0, 0);
    bough_server_receive(server, 0, hello.bytes, hello.size, 0);
    return server;
}

static void assert_ends(Bytes packet, BoughNetworkOutcome outcome, const char *words) {
    BoughClient *client = bough_client_new(schema, world, NULL, link, 0);
    bough_client_receive(client, packet.bytes, packet.size, 0);
    cr_assert(client->state == BOUGH_NETWORK_ENDED && client->outcome == outcome, "%s", words);
    assert_contains(client->reason.cause, words);
    cr_assert(!strchr(client->reason.cause, '\x1B'));
    must(bough_client_step(client, NULL, (BoughEntity){0}, 0, &error));
    cr_assert_eq(bough_world_count(world), 0);
    bough_client_free(client);
}

static const uint8_t too_long[BOUGH_PACKET_BYTES + 1] = {BOUGH_PACKET_ACTIONS};

Test(packets, a_host_drops_a_client_and_says_why) {
    static const Case cases[] = {
        {BYTES(""), "is cut short, at byte 0"},
        {BYTES("\2\1"), "is cut short, at byte 2"},
        {BYTES("\4"), "out of range"},
        {BYTES(WORLD), "is of a kind that it may not send"},
        {BYTES("\2\1\5\0"), "out of range"}, // acknowledges what was never sent
        {BYTES("\2\1\0\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\2"), "out of range"},
        {BYTES("\2\1\0\0\6\0\0\0\0\0\0\0"), "an action that the game lacks"},
        {BYTES("\2\1\0\0\2\0\0\0\0\0\x40\0"), "an axis beyond"},
        {BYTES("\2\1\0\0\2\0\0\0\0\xC0\x7F\0"), "an axis beyond"},
        {{too_long, sizeof too_long}, "is too long"},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++) {
        BoughServer *server = greeted_by(schema);
        cr_assert(bough_server_input(server, 1));
        bough_server_receive(server, 0, cases[i].packet.bytes, cases[i].packet.size, 0);
        cr_assert(!bough_server_input(server, 1), "%s", cases[i].words);
        BoughPacket answer = last_sent;
        assert_ends((Bytes){answer.bytes, answer.size}, BOUGH_OUTCOME_BAD_PACKET, cases[i].words);
        bough_server_free(server);
    }
}

// The parts are the head, Beast, Character, Tag and Score. Words 17 and 19 are `awake` and `mood`.
Test(packets, a_client_leaves_a_host_and_says_why) {
    static const Case cases[] = {
        {BYTES("\2\1\0\0"), "is of a kind that it may not send"},
        {BYTES("\3\1\1\1\0\0\1"), "is for another player"},
        {BYTES(WORLD "\3\1\2\x08\1"), "is cut short"},
        {BYTES(WORLD "\xFF\xFF\3\0\0"), "more entities than most_entities"},
        {BYTES(WORLD "\1\1\0"), "a type that does not belong"},
        {BYTES(WORLD "\3\x11\0"), "a type that does not belong"},
        {BYTES(WORLD "\3\2\0"), "a type that does not belong"},
        {BYTES(WORLD "\2\1\1\0\0\0\0"), "a field that is not there"},
        {BYTES(WORLD "\3\1\2\x08\2\0\1\0"), "in another's place"},
        {BYTES(WORLD "\3\1\3\1\0\0\x80\x7F" IN_SLOT_1), "a value that its field does not allow"},
        {BYTES(WORLD "\3\3\6" IN_SLOT_1 "\2\2\0\0\0"), "a value that its field does not allow"},
        {BYTES(WORLD "\3\3\6" IN_SLOT_1 "\x08\2\0\0\0"), "a value that its field does not allow"},
        {{too_long, sizeof too_long}, "is too long"},
    };
    for (size_t i = 0; i < BOUGH_COUNT_OF(cases); i++)
        assert_ends(cases[i].packet, BOUGH_OUTCOME_BAD_PACKET, cases[i].words);
    assert_ends((Bytes)BYTES("\1\1\0bye\x1B[2J"), BOUGH_OUTCOME_LEFT, "bye");
}

Test(packets, a_type_with_other_fields_is_refused) {
    static const char *const swapped[] = {"cross", "calm", NULL};
    BoughType other = Beast_type;
    BoughField fields[16];
    other.fields = fields;
    party.options.components = BOUGH_TYPES(&other, BOUGH_TYPE(Tag), BOUGH_TYPE(BoughCharacter));
    for (int change = 0; change < 4; change++) {
        memcpy(fields, Beast_type.fields, other.field_count * sizeof *fields);
        if (change == 0) fields[1].name = "credit";
        if (change == 1) fields[1].kind = BOUGH_KIND_UINT;
        if (change == 2) fields[2].choices = swapped;
        if (change == 3) fields[4].max = 200;
        BoughSchema *theirs = bough_schema_new(&party.app, &party.options, NULL);
        bough_server_free(greeted_by(theirs));
        bough_free(theirs);
        BoughPacket answer = last_sent;
        assert_ends((Bytes){answer.bytes, answer.size}, BOUGH_OUTCOME_MISMATCH,
                    "the fields of Beast are not the same");
    }
}

static void send_fire(BoughServer *server, uint32_t sequence, bool down, uint64_t now_us) {
    BoughPacket packet = {0};
    const uint64_t numbers[] = {BOUGH_PACKET_ACTIONS, sequence, 0, 0, down, sequence % 128, 0};
    for (size_t i = 0; i < BOUGH_COUNT_OF(numbers); i++) bough_packet_put(&packet, numbers[i]);
    bough_packet_put_word(&packet, 0);
    bough_packet_put(&packet, 0);
    bough_server_receive(server, 0, packet.bytes, packet.size, now_us);
}

Test(packets, a_flood_is_passed_over) {
    BoughServer *server = greeted_by(schema);
    const BoughInput *input = bough_server_input(server, 1);
    for (uint32_t sequence = 1; sequence < 5000; sequence++)
        send_fire(server, sequence, sequence >= 250, 0);
    int presses = 0;
    for (int i = 0; i < 100; i++) {
        must(bough_server_step(server, 0, &error));
        presses += bough_input_pressed(input, "fire");
    }
    cr_assert(presses == 16 && !bough_input_down(input, "fire"));
    send_fire(server, 5000, true, 5000);
    must(bough_server_step(server, 5000, &error));
    cr_assert(bough_input_down(input, "fire"));
    bough_server_free(server);
}
