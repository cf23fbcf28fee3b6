#include "liveness.h"

#include <string.h>
#include <utarray.h>

struct change {
    struct word *word;
    uint64_t written;
};

static const UT_icd change_type = {.sz = sizeof(struct change)};

struct walk {
    struct member *table;
    const char *at;
    UT_array undo;  // What each assignment on the current path replaced.
};

static struct change *change_at(const UT_array *changes, size_t index) { return _utarray_eltptr(changes, index); }

static const char *skip_blanks(const char *text) {
    for (text += strspn(text, "\n "); text[0] == '/' && text[1] == '/'; text += strspn(text, "\n "))
        text += strcspn(text, "\n");
    return text;
}

// Steps over `token`, and the blanks before it, if it comes next.
static bool take(const char **text, const char *token) {
    const char *start = skip_blanks(*text);
    if (strncmp(start, token, strlen(token)) != 0) return false;
    *text = start + strlen(token);
    return true;
}

static void assign(struct walk *walk, struct word *word, uint64_t bits) {
    utarray_push_back(&walk->undo, &((struct change){word, word->written}));
    word->written |= bits;
}

static void forget_assignments(struct walk *walk) {
    for (size_t i = 0; i < utarray_len(&walk->undo); i++)
        change_at(&walk->undo, i)->word->written = change_at(&walk->undo, i)->written = 0;
}

// Reads up to the semicolon or brace that ends a statement or a condition.
static void read_expression(struct walk *walk) {
    const char *at = walk->at;
    for (; *at != '\0' && strchr(";{}", *at) == NULL; at++) {
        const char *name = members_name_at(at);
        if (name != NULL) {
            struct reference read = members_select(walk->table, name);
            for (size_t i = 0; i < read.count; i++)
                if (read.first[i].bits & ~read.first[i].written) read.member->kept = true;
            at = read.end - 1;
        } else if (*at == 'v' && strncmp(at, "vlSelf", 6) == 0) {
            forget_assignments(walk);  // A function that is given the model may assign anything.
        } else if (*at == '"') {
            for (at++; *at != '"'; at++) at += *at == '\\';
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n") - 1;
        }
    }
    walk->at = at;
}

// A field is assigned by `x = ((MASK & x) | value)`, which carries the other bits over without using them.
static uint64_t take_carried_bits(struct walk *walk, const struct reference *target) {
    const char *at = walk->at;
    if (target->count != 1 || !take(&at, "((")) return 0;
    uint64_t mask = strtoull(at, (char **)&at, 0);
    if (!(take(&at, "ULL") || take(&at, "U")) || !take(&at, "&")) return 0;
    bool cast = take(&at, "(IData)(");
    const char *name = members_name_at(skip_blanks(at));
    if (name == NULL) return 0;
    struct reference source = members_select(walk->table, name);
    at = source.end;
    if (mask & ~target->first->bits) return 0;
    if (source.first != target->first || !take(&at, cast ? "))" : ")") || !take(&at, "| ")) return 0;
    walk->at = at;
    return mask;
}

static bool read_assignment(struct walk *walk) {
    const char *name = members_name_at(skip_blanks(walk->at));
    if (name == NULL) return false;
    struct reference target = members_select(walk->table, name);
    if (!take(&target.end, "= ")) return false;
    walk->at = target.end;
    uint64_t carried = take_carried_bits(walk, &target);
    read_expression(walk);
    for (size_t i = 0; i < target.count; i++) assign(walk, &target.first[i], ~carried);
    return true;
}

static void read_statements(struct walk *walk);

// Reads a block and undoes its assignments. `common` narrows to what this and the earlier arms all assigned.
static void read_arm(struct walk *walk, UT_array *common, bool first) {
    size_t mark = utarray_len(&walk->undo);
    read_statements(walk);
    for (size_t i = mark; first && i < utarray_len(&walk->undo); i++)
        utarray_push_back(common, &((struct change){change_at(&walk->undo, i)->word, UINT64_MAX}));
    for (size_t i = 0; i < utarray_len(common); i++)
        change_at(common, i)->written &= change_at(common, i)->word->written;
    for (size_t i = utarray_len(&walk->undo); i-- > mark;)
        change_at(&walk->undo, i)->word->written = change_at(&walk->undo, i)->written;
    utarray_resize(&walk->undo, mark);
}

// Only a chain that ends in `else` is sure to assign anything: a loop may not run, and a goto may leave a block.
static void read_blocks(struct walk *walk) {
    UT_array common;
    utarray_init(&common, &change_type);
    read_arm(walk, &common, true);
    while (take(&walk->at, "else ")) {
        bool last = *walk->at == '{';
        read_expression(walk);
        if (!take(&walk->at, "{")) break;
        read_arm(walk, &common, false);
        if (!last) continue;
        for (size_t i = 0; i < utarray_len(&common); i++)
            assign(walk, change_at(&common, i)->word, change_at(&common, i)->written);
        break;
    }
    utarray_done(&common);
}

// Reads through the closing brace.
static void read_statements(struct walk *walk) {
    while (*walk->at != '\0' && !take(&walk->at, "}")) {
        if (!read_assignment(walk)) read_expression(walk);
        if (take(&walk->at, "{"))
            read_blocks(walk);
        else
            take(&walk->at, ";");
    }
}

void liveness_mark(struct member *table, const char *body) {
    struct walk walk = {.table = table, .at = body};
    utarray_init(&walk.undo, &change_type);
    read_statements(&walk);
    forget_assignments(&walk);
    utarray_done(&walk.undo);
}
