// The small variables of a Verilated model's root class, and how its C++ refers to them.
#ifndef TB_TUNING_MEMBERS_H
#define TB_TUNING_MEMBERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <uthash.h>

enum { MOST_DIMENSIONS = 4, MOST_WORDS = 128 };

struct word {
    uint64_t bits;     // Those that the RTL has.
    uint64_t written;  // Those that every path to here has assigned.
};

// An array or a wide vector is a list of words.
struct member {
    const char *type, *name;  // These point into the header's text.
    size_t type_length, name_length;
    size_t dimensions[MOST_DIMENSIONS], rank, size;
    struct word *words;
    bool kept;                 // Some code needs a value that other code left in it.
    const char *declared_for;  // The last function to be given a local of this name.
    UT_hash_handle hh;
};

// The words that a name and its constant subscripts select.
struct reference {
    struct member *member;  // NULL for a variable that is not in the table.
    struct word *first;
    size_t count;
    const char *name, *end;
};

// Returns the table of members. It borrows `header`, and lasts as long as the process.
struct member *members_read(const char *header);

// Reads the name at `text` and its subscripts.
struct reference members_select(struct member *table, const char *text);

// If `text` starts with the model's own pointer and a name, returns that name; otherwise NULL.
const char *members_name_at(const char *text);

#endif
