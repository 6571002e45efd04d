// What a host makes of datagrams that no client of its own would send.
#include "apps/framework/network/schema_internal.h"
#include "party.h"

#include <enet/enet.h>

TestSuite(datagrams, .init = start_party, .fini = end_party);

static ENetHost *stranger;

static void talk(void) {
    for (int i = 0; i < 6; i++) {
        for (ENetEvent event; enet_host_service(stranger, &event, 0) > 0;)
            enet_packet_destroy(event.packet);
        run_steps(1);
    }
}

static ENetPeer *connect_stranger(void) {
    ENetAddress address = {0};
    cr_assert(enet_address_set_host_ip(&address, "127.0.0.1") == 0);
    cr_assert((stranger = enet_host_create(&address, 1, 1, 0, 0)));
    address.port = bough_network_status(party.host).port;
    ENetPeer *peer = enet_host_connect(stranger, &address, 1, 0);
    talk();
    cr_assert_eq(peer->state, ENET_PEER_STATE_CONNECTED);
    return peer;
}

Test(datagrams, only_unsequenced_packets_are_taken) {
    host();
    ENetPeer *peer = connect_stranger();
    BoughSchema *schema = bough_schema_new(&party.app, &party.options, NULL);
    BoughPacket hello = {0};
    bough_schema_write_hello(schema, &hello);
    static const enet_uint32 ways[] = {0, ENET_PACKET_FLAG_RELIABLE, ENET_PACKET_FLAG_UNSEQUENCED};
    for (size_t i = 0; i < BOUGH_COUNT_OF(ways); i++) {
        enet_peer_send(peer, 0, enet_packet_create(hello.bytes, hello.size, ways[i]));
        talk();
        cr_assert_eq(party.event_count, ways[i] == ENET_PACKET_FLAG_UNSEQUENCED);
    }
    bough_free(schema);
    enet_host_destroy(stranger);
}

Test(datagrams, junk_does_not_hold_up_a_player) {
    host();
    BoughApp *client = join();
    ENetPeer *peer = connect_stranger();
    static uint8_t junk[5000];
    uint64_t seed = 1;
    for (size_t i = 0; i < 60; i++) {
        for (size_t at = 0; at < sizeof junk; at++)
            junk[at] = random_below(&seed, i % 3 ? 16 : 256);
        ENetBuffer buffer = {.data = junk, .dataLength = i % 4 ? i : sizeof junk};
        enet_socket_send(stranger->socket, &peer->address, &buffer, 1);
    }
    bough_input_handle(bough_app_input(client),
                       &(BoughEvent){.kind = BOUGH_EVENT_PRESS, .button = (BoughButton)' '});
    run_steps(2);
    cr_assert(bough_input_down(bough_network_input(party.host, 1), "fire"));
    enet_host_destroy(stranger);
}
