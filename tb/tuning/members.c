#include "members.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char name_characters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

// Steps over `prefix` if it comes next.
static bool take(const char **text, const char *prefix) {
    if (strncmp(*text, prefix, strlen(prefix)) != 0) return false;
    *text += strlen(prefix);
    return true;
}

static size_t take_number(const char **text) { return strtoul(*text, (char **)text, 0); }

// Such as `VlUnpacked<VlWide<3>/*69:0*/, 2> name;`. Returns the bits in an element, or 0 for any other line.
static size_t parse(const char *text, struct member *member) {
    size_t arrays = 0, wide = 0;
    member->type = text;
    while (take(&text, "VlUnpacked<")) arrays++;
    if (take(&text, "VlWide<"))
        wide = take_number(&text);
    else if (*text != '\0' && strchr("CSIQ", *text) != NULL)
        text++;
    if (arrays >= MOST_DIMENSIONS || !take(&text, wide ? ">/*" : "Data/*")) return 0;
    size_t high = take_number(&text), low = take(&text, ":") ? take_number(&text) : SIZE_MAX;
    if (high < low || !take(&text, "*/")) return 0;

    member->rank = arrays + (wide != 0);
    member->dimensions[arrays] = wide;
    member->size = wide ? wide : 1;
    while (arrays-- > 0) {
        if (!take(&text, ", ")) return 0;
        member->size *= member->dimensions[arrays] = take_number(&text);
        if (!take(&text, ">")) return 0;
    }
    member->type_length = (size_t)(text - member->type);
    member->name = text + 1;
    member->name_length = strspn(member->name, name_characters);
    return *text == ' ' && member->name[member->name_length] == ';' ? high - low + 1 : 0;
}

struct member *members_read(const char *header) {
    struct member *table = NULL;
    for (const char *line = header; line != NULL; line = strchr(line + 1, '\n')) {
        struct member found = {0};
        size_t bits = parse(line + strspn(line, "\n "), &found);
        // The top module's ports have plain names, and the testbench reads them.
        if (bits == 0 || found.size > MOST_WORDS || memmem(found.name, found.name_length, "__", 2) == NULL) continue;

        struct member *member = calloc(1, sizeof *member + found.size * sizeof *found.words);
        if (member == NULL) abort();
        *member = found;
        member->words = (struct word *)(member + 1);
        size_t word_bits = bits > 64 ? 32 : 64, words_in_element = (bits + word_bits - 1) / word_bits;
        for (size_t i = 0; i < member->size; i++) {
            size_t remaining = bits - i % words_in_element * word_bits;
            member->words[i].bits = UINT64_MAX >> (64 - (remaining < word_bits ? remaining : word_bits));
        }
        HASH_ADD_KEYPTR(hh, table, member->name, member->name_length, member);
    }
    return table;
}

struct reference members_select(struct member *table, const char *text) {
    struct reference reference = {.name = text, .end = text + strspn(text, name_characters)};
    HASH_FIND(hh, table, text, (size_t)(reference.end - text), reference.member);
    if (reference.member == NULL) return reference;
    reference.first = reference.member->words;
    reference.count = reference.member->size;
    for (size_t i = 0; i < reference.member->rank; i++) {
        text = reference.end + strspn(reference.end, "\n ");
        if (!take(&text, "[")) break;
        size_t index = take_number(&text);
        if (!take(&text, "U]") || index >= reference.member->dimensions[i]) break;
        reference.count /= reference.member->dimensions[i];
        reference.first += index * reference.count;
        reference.end = text;
    }
    return reference;
}

const char *members_name_at(const char *text) {
    return *text == 'v' && (take(&text, "vlSelf->") || take(&text, "vlSelfRef.")) ? text : NULL;
}
