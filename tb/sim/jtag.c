#include "jtag.h"

#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { BUFFER_BYTES = 1 << 16, IDLE_MILLISECONDS = 50, TDO_CYCLES = 3 };

struct jtag {
    int listener, client;  // There is one client at a time, or -1.
    unsigned settling;     // Cycles until TDO answers the last change of the pins.
    size_t next, commands, replies;
    char command[BUFFER_BYTES], reply[BUFFER_BYTES];
};

struct jtag *jtag_create(uint16_t *port, struct failure *failure) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    struct jtag *jtag = NULL;
    if (listener >= 0 && setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 1) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0 && (jtag = calloc(1, sizeof *jtag)) != NULL) {
        jtag->listener = listener;
        jtag->client = -1;
        *port = ntohs(address.sin_port);
        return jtag;
    }
    fail(failure, "cannot listen for JTAG on port %u: %s", *port, strerror(errno));
    if (listener >= 0) close(listener);
    return NULL;
}

static void hang_up(struct jtag *jtag) {
    if (jtag->client >= 0) close(jtag->client);
    jtag->client = -1;
    jtag->next = jtag->commands = jtag->replies = 0;
}

void jtag_destroy(struct jtag *jtag) {
    if (jtag == NULL) return;
    hang_up(jtag);
    close(jtag->listener);
    free(jtag);
}

bool jtag_has_commands(const struct jtag *jtag) { return jtag->commands > 0; }

void jtag_poll(struct jtag *jtag, bool idle) {
    if (jtag_has_commands(jtag)) return;
    struct pollfd awaited = {.fd = jtag->client >= 0 ? jtag->client : jtag->listener, .events = POLLIN};
    if (poll(&awaited, 1, idle ? IDLE_MILLISECONDS : 0) <= 0) return;
    if (jtag->client < 0) {
        jtag->client = accept4(jtag->listener, NULL, NULL, SOCK_CLOEXEC);
        if (jtag->client >= 0) setsockopt(jtag->client, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
        return;
    }
    const ssize_t count = recv(jtag->client, jtag->command, sizeof jtag->command, 0);
    jtag->commands = count > 0 ? (size_t)count : 0;
    if (count <= 0) hang_up(jtag);
}

// '0' to '7' set TCK, TMS and TDI, and 'R' reads TDO. There is no reset pin for 'r' to 'u', nor a light for
// 'B' and 'b'. 'Q' says goodbye, and anything else comes from some other protocol.
bool jtag_serve(struct jtag *jtag, const struct pins *pins) {
    if (jtag->settling > 0) jtag->settling--;
    if (!jtag_has_commands(jtag)) return false;
    while (jtag->next < jtag->commands) {
        const char command = jtag->command[jtag->next];
        if (command == 'R' && jtag->settling > 0) return false;
        jtag->next++;
        if (command >= '0' && command <= '7') {
            *pins->jtag_tck = command >> 2 & 1;
            *pins->jtag_tms = command >> 1 & 1;
            *pins->jtag_tdi = command & 1;
            jtag->settling = TDO_CYCLES;
            return false;
        }
        if (command == 'R')
            jtag->reply[jtag->replies++] = (char)('0' + *pins->jtag_tdo);
        else if (command == '\0' || strchr("rstuBb", command) == NULL)
            hang_up(jtag);
    }
    if (jtag->replies > 0 && send(jtag->client, jtag->reply, jtag->replies, MSG_NOSIGNAL) != (ssize_t)jtag->replies)
        hang_up(jtag);
    jtag->next = jtag->commands = jtag->replies = 0;
    return true;
}
