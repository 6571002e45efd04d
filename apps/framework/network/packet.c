#include "packet_internal.h"

#include <math.h>

void bough_packet_put_byte(BoughPacket *packet, uint8_t byte) {
    if (packet->size < BOUGH_PACKET_BYTES)
        packet->bytes[packet->size++] = byte;
    else
        packet->overflowed = true;
}

void bough_packet_put_word(BoughPacket *packet, uint32_t word) {
    for (unsigned shift = 0; shift < 32; shift += 8)
        bough_packet_put_byte(packet, (uint8_t)(word >> shift));
}

void bough_packet_put(BoughPacket *packet, uint64_t number) {
    for (; number >= 0x80; number >>= 7) bough_packet_put_byte(packet, (uint8_t)(number | 0x80));
    bough_packet_put_byte(packet, (uint8_t)number);
}

bool bough_packet_fault(BoughPacketReader *reader, const char *fault) {
    if (!reader->fault) reader->fault = fault;
    return false;
}

bool bough_packet_has_more(const BoughPacketReader *reader) {
    return !reader->fault && reader->at < reader->size;
}

uint8_t bough_packet_get_byte(BoughPacketReader *reader) {
    if (bough_packet_has_more(reader)) return reader->bytes[reader->at++];
    bough_packet_fault(reader, "is cut short");
    return 0;
}

uint32_t bough_packet_get_word(BoughPacketReader *reader) {
    uint32_t word = 0;
    for (unsigned shift = 0; shift < 32; shift += 8)
        word |= (uint32_t)bough_packet_get_byte(reader) << shift;
    return reader->fault ? 0 : word;
}

uint64_t bough_packet_get(BoughPacketReader *reader, uint64_t most) {
    uint64_t number = 0;
    uint8_t byte = 0x80;
    for (unsigned shift = 0; byte & 0x80 && !reader->fault; shift += 7) {
        byte = bough_packet_get_byte(reader);
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (number > most || (shift == 63 && byte > 1))
            bough_packet_fault(reader, "has a number that is out of range");
    }
    return reader->fault ? 0 : number;
}

BoughPacketKind bough_packet_open(BoughPacketReader *reader) {
    if (reader->size > BOUGH_PACKET_BYTES) bough_packet_fault(reader, "is too long");
    return (BoughPacketKind)bough_packet_get(reader, BOUGH_PACKET_WORLD);
}

void bough_allowance_fill(BoughAllowance *allowance, uint64_t now_us, double rate, double most) {
    double seconds = (double)(now_us - allowance->filled_us) / 1e6;
    *allowance = (BoughAllowance){fmin(allowance->left + seconds * rate, most), now_us};
}

bool bough_allowance_take(BoughAllowance *allowance, uint64_t now_us, double rate) {
    bough_allowance_fill(allowance, now_us, rate, 2 * rate);
    if (allowance->left < 1) return false;
    allowance->left--;
    return true;
}
