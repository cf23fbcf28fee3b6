// Plays a network with one planted fault, named by the argument, which the scoreboard must report.
#include "scoreboard.h"
#include <string.h>

static struct scoreboard *board;

static void deliver(const struct packet *packet, unsigned flit, uint64_t damage) {
    scoreboard_receive(board, 1, scoreboard_payload(board, packet, flit) ^ damage, flit + 1 == packet->length);
}

int main(int argc, char **argv) {
    const char *fault = argc > 1 ? argv[1] : "none";
    board = scoreboard_create(2, 4);
    const struct packet *first = scoreboard_open(board, (struct packet){.targets = 2, .source = 0, .length = 1});
    const struct packet *second = scoreboard_open(board, (struct packet){.targets = 2, .source = 0, .length = 1});
    const struct packet *longer = scoreboard_open(board, (struct packet){.targets = 2, .source = 1, .length = 2});
    bool reordered = strcmp(fault, "reordered") == 0;

    scoreboard_check_ages(board, strcmp(fault, "starved") == 0 ? 101 : 100, 100);
    deliver(longer, 0, 0);
    if (strcmp(fault, "interleaved") == 0) deliver(first, 0, 0);
    deliver(longer, 1, strcmp(fault, "corrupted") == 0 ? UINT64_C(1) << 63 : 0);
    deliver(reordered ? second : first, 0, 0);
    if (strcmp(fault, "duplicated") == 0) deliver(first, 0, 0);
    if (strcmp(fault, "lost") != 0) deliver(reordered ? first : second, 0, 0);
    scoreboard_check_empty(board);
    scoreboard_destroy(board);
    return 0;
}
