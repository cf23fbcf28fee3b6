// The messages and states of rtl/cache/coherence_pkg.sv, in its order, with the names that logs give them.
#ifndef TB_OBSERVERS_PROTOCOL_H
#define TB_OBSERVERS_PROTOCOL_H

#include <flynn/config.h>
#include <stdbool.h>

#define MESSAGE_MEMBER(name, NAME, description) MESSAGE_##NAME,
enum message { MESSAGE_NONE, FLYNN_MESSAGES_COUNTERS(MESSAGE_MEMBER) MESSAGE_KINDS };
#undef MESSAGE_MEMBER

enum line_state { LINE_INVALID, LINE_SHARED, LINE_OWNED, LINE_EXCLUSIVE, LINE_MODIFIED };
enum directory_state { DIRECTORY_UNCACHED, DIRECTORY_SHARED, DIRECTORY_OWNED, DIRECTORY_MODIFIED };
enum unit { UNIT_DATA, UNIT_INSTRUCTION, UNIT_HOST, UNIT_DMA };
enum { HOME_SLOTS = 8 };

static inline const char *message_name(enum message kind) {
#define MESSAGE_NAME(name, NAME, description) #NAME,
    return (const char *const[]){"NONE", FLYNN_MESSAGES_COUNTERS(MESSAGE_NAME)}[kind];
#undef MESSAGE_NAME
}

static inline const char *line_state_name(enum line_state state) {
    return (const char *const[]){"Invalid", "Shared", "Owned", "Exclusive", "Modified"}[state];
}

static inline const char *directory_state_name(enum directory_state state) {
    return (const char *const[]){"Uncached", "Shared", "Owned", "Modified"}[state];
}

static inline bool is_eviction(enum message kind) { return kind == MESSAGE_PUT_CLEAN || kind == MESSAGE_PUT_DIRTY; }
static inline bool is_probe(enum message kind) { return kind >= MESSAGE_SHARE && kind <= MESSAGE_COLLECT; }
static inline bool is_grant(enum message kind) { return kind >= MESSAGE_DATA && kind <= MESSAGE_PULL; }
static inline bool answers_probe(enum message kind) { return kind >= MESSAGE_ACK && kind <= MESSAGE_SUPPLY; }

#endif
