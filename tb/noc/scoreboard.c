#include "scoreboard.h"

#include "options.h"
#include "pattern.h"
#include <inttypes.h>
#include <stdlib.h>

// A payload is the source, then the number of the packet's record, then a hash of its serial and flit.
enum { RECORD_SHIFT = 8, HASH_SHIFT = 24 };

struct receiver {
    const struct packet *partial;  // Begun but not finished.
    unsigned next_flit;
    uint64_t latest[MAX_PORTS];  // The serial last received from each source.
};

struct scoreboard {
    unsigned capacity, spare_count;
    uint64_t serial;
    struct packet *records;
    unsigned *spare;
    struct receiver receivers[];
};

struct scoreboard *scoreboard_create(unsigned ports, unsigned capacity) {
    struct scoreboard *board = calloc(1, sizeof *board + ports * sizeof *board->receivers);
    if (!board || !(board->records = calloc(capacity, sizeof *board->records)) ||
        !(board->spare = calloc(capacity, sizeof *board->spare)))
        fail("out of memory");
    board->capacity = board->spare_count = capacity;
    for (unsigned i = 0; i < capacity; i++) board->spare[i] = i;
    return board;
}

void scoreboard_destroy(struct scoreboard *board) {
    free(board->records);
    free(board->spare);
    free(board);
}

const struct packet *scoreboard_open(struct scoreboard *board, struct packet packet) {
    if (!board->spare_count) fail("lost: more packets are open than the network can hold");
    struct packet *record = &board->records[board->spare[--board->spare_count]];
    *record = packet;
    record->serial = ++board->serial;
    return record;
}

uint64_t scoreboard_payload(const struct scoreboard *board, const struct packet *packet, unsigned index) {
    uint64_t record = packet - board->records;
    return scramble(packet->serial << 16 | index) << HASH_SHIFT | record << RECORD_SHIFT | packet->source;
}

static _Noreturn void blame(const char *fault, const struct packet *packet, unsigned port) {
    fail("%s: packet %" PRIu64 ", offered at port %u in cycle %" PRIu64 ", for port %u", fault, packet->serial,
         packet->source, packet->offered, port);
}

const struct packet *scoreboard_receive(struct scoreboard *board, unsigned port, uint64_t payload, bool last) {
    struct receiver *receiver = &board->receivers[port];
    unsigned record = (uint16_t)(payload >> RECORD_SHIFT);
    if (record >= board->capacity) fail("corrupted: %016" PRIx64 " left at port %u", payload, port);
    struct packet *packet = &board->records[record];

    if (receiver->partial && receiver->partial != packet) blame("interleaved", receiver->partial, port);
    if (payload != scoreboard_payload(board, packet, receiver->next_flit)) blame("corrupted", packet, port);
    if (last != (receiver->next_flit + 1 == packet->length)) blame("wrong length", packet, port);
    if (!(packet->targets & port_bit(port))) blame("duplicated or misdelivered", packet, port);
    if (packet->serial < receiver->latest[packet->source]) blame("reordered", packet, port);

    receiver->latest[packet->source] = packet->serial;
    receiver->partial = last ? NULL : packet;
    receiver->next_flit = last ? 0 : receiver->next_flit + 1;
    if (last && !(packet->targets &= ~port_bit(port))) board->spare[board->spare_count++] = record;
    return packet;
}

void scoreboard_check_ages(const struct scoreboard *board, uint64_t now, uint64_t patience) {
    for (const struct packet *packet = board->records; packet < board->records + board->capacity; packet++)
        if (packet->targets && now - packet->offered > patience) blame("starved", packet, first_port(packet->targets));
}

void scoreboard_check_empty(const struct scoreboard *board) {
    for (const struct packet *packet = board->records; packet < board->records + board->capacity; packet++)
        if (packet->targets) blame("lost", packet, first_port(packet->targets));
}
