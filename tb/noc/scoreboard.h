// Follows every packet from its source to its targets, and fails the run if one is lost, duplicated,
// corrupted, misdelivered, reordered, interleaved with another, or starved.
#ifndef TB_NOC_SCOREBOARD_H
#define TB_NOC_SCOREBOARD_H

#include <stdbool.h>
#include <stdint.h>

struct scoreboard;

struct packet {
    uint64_t serial;   // Rises from packet to packet.
    uint64_t targets;  // Those that have yet to receive it.
    uint64_t created;  // When its source began to queue it.
    uint64_t offered;  // When it reached the front of that queue.
    unsigned source, length;
};

// `capacity` is the most packets that can be open at once.
struct scoreboard *scoreboard_create(unsigned ports, unsigned capacity);
void scoreboard_destroy(struct scoreboard *board);

// Gives the packet its serial number, and returns the board's own record of it.
const struct packet *scoreboard_open(struct scoreboard *board, struct packet packet);

// What flit `index` must carry. The low byte is the source.
uint64_t scoreboard_payload(const struct scoreboard *board, const struct packet *packet, unsigned index);

// Checks a flit that has left at `port`. The record that it returns lasts until the next open.
const struct packet *scoreboard_receive(struct scoreboard *board, unsigned port, uint64_t payload, bool last);

// Fails if a packet has been on offer or on its way for more than `patience` cycles.
void scoreboard_check_ages(const struct scoreboard *board, uint64_t now, uint64_t patience);

// Fails if a packet is still open.
void scoreboard_check_empty(const struct scoreboard *board);

#endif
