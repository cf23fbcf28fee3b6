// Holds the RTL's matrix unit to the writes and the status that its commands call for.
#include "matrix_state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <uthash.h>
#include <utlist.h>

struct owed_write {
    uint8_t mask, bytes[8];
    uint16_t command;
    uint64_t deadline;  // 0 until it is promised.
    struct owed_write *next;
};

struct owed_word {
    uint64_t address;
    struct owed_write *writes;  // Oldest first, and never empty.
    UT_hash_handle hh;
};

static void *allocate(size_t bytes) {
    void *memory = calloc(1, bytes);
    if (memory == NULL) abort();
    return memory;
}

struct matrix_model *matrix_model_create(unsigned side, matrix_memory_reader *read, void *context) {
    struct matrix_model *model = allocate(sizeof *model);
    model->side = side;
    model->capacity = side < 16 ? 4096 * side : MATRIX_MOST_BYTES;
    model->read = read;
    model->context = context;
    return model;
}

void matrix_model_destroy(struct matrix_model *model) {
    struct owed_word *word = model->owed;
    HASH_CLEAR(hh, model->owed);
    while (word) {
        struct owed_word *next = word->hh.next;
        struct owed_write *write, *after;
        LL_FOREACH_SAFE(word->writes, write, after) free(write);
        free(word);
        word = next;
    }
    free(model);
}

static struct owed_word *find_word(const struct matrix_model *model, uint64_t address) {
    struct owed_word *word;
    HASH_FIND(hh, model->owed, &address, sizeof address, word);
    return word;
}

void matrix_read_memory(struct matrix_model *model, uint64_t address, void *bytes, size_t count) {
    model->read(model->context, address, bytes, count);
    for (uint64_t at = address & ~UINT64_C(7); at < address + count; at += 8) {
        const struct owed_word *word = find_word(model, at);
        for (const struct owed_write *write = word ? word->writes : NULL; write; write = write->next)
            for (unsigned i = 0; i < 8; i++)
                if (write->mask >> i & 1 && at + i - address < count)
                    ((uint8_t *)bytes)[at + i - address] = write->bytes[i];
    }
}

void matrix_write_memory(struct matrix_model *model, uint64_t address, const void *bytes, size_t count) {
    for (uint64_t at = address & ~UINT64_C(7); at < address + count; at += 8) {
        struct owed_word *word = find_word(model, at);
        if (word == NULL) {
            word = allocate(sizeof *word);
            word->address = at;
            HASH_ADD(hh, model->owed, address, sizeof at, word);
        }
        struct owed_write *write = allocate(sizeof *write);
        write->command = model->started;
        for (unsigned i = 0; i < 8; i++)
            if (at + i - address < count) {
                write->mask |= 1 << i;
                write->bytes[i] = ((const uint8_t *)bytes)[at + i - address];
            }
        LL_APPEND(word->writes, write);
    }
}

void matrix_model_command(struct matrix_model *model, const uint64_t words[4]) {
    if (model->error == MATRIX_OK) model->error = matrix_execute(model, words);
    if (model->error == MATRIX_OK) model->started++;
}

void matrix_model_clear(struct matrix_model *model) {
    model->error = MATRIX_OK;
    model->started = 0;
    model->weight_count = 0;
}

#define COMPLAIN(model, ...) (snprintf((model)->complaint, sizeof(model)->complaint, __VA_ARGS__), (model)->complaint)

const char *matrix_model_check_write(struct matrix_model *model, uint64_t address, uint8_t mask, uint64_t data) {
    struct owed_word *word = find_word(model, address);
    for (unsigned i = 0; i < 8; i++) {
        if (!(mask >> i & 1)) continue;
        uint8_t byte = data >> 8 * i;
        struct owed_write **link = word ? &word->writes : NULL;
        while (link && *link && !((*link)->mask >> i & 1)) link = &(*link)->next;
        struct owed_write *write = link ? *link : NULL;
        if (write == NULL)
            return COMPLAIN(model, "the matrix unit wrote to 0x%" PRIx64 ", which no command names", address + i);
        if (write->bytes[i] != byte)
            return COMPLAIN(model, "the matrix unit's command %u wrote 0x%02x to 0x%" PRIx64 ", expected 0x%02x",
                            write->command, byte, address + i, write->bytes[i]);
        write->mask &= ~(1 << i);
        if (write->mask) continue;
        *link = write->next;
        free(write);
    }
    if (word && word->writes == NULL) {
        HASH_DEL(model->owed, word);
        free(word);
    }
    return NULL;
}

const char *matrix_model_check_status(struct matrix_model *model, uint64_t status, uint64_t deadline) {
    unsigned busy = status & 0xff, error = status >> 8 & 0xff, started = status >> 32 & 0xffff;
    if (busy) return NULL;
    for (struct owed_word *word = model->owed; word; word = word->hh.next)
        for (struct owed_write *write = word->writes; write; write = write->next)
            if (write->deadline == 0) write->deadline = deadline;
    model->promised = model->owed != NULL;
    bool lost_at_the_port =
        model->error == MATRIX_OK && (error == MATRIX_QUEUE_OVERFLOW || error == MATRIX_PARTIAL_WRITE);
    if ((error != model->error && !lost_at_the_port) || started != model->started)
        return COMPLAIN(model, "the matrix unit stopped with error %u after %u commands, expected error %u after %u",
                        error, started, model->error, model->started);
    return NULL;
}

const char *matrix_model_check_promises(struct matrix_model *model, uint64_t cycle) {
    if (!model->promised) return NULL;
    model->promised = false;
    for (const struct owed_word *word = model->owed; word; word = word->hh.next) {
        const struct owed_write *write = word->writes;
        if (write->deadline == 0) continue;
        model->promised = true;
        if (write->deadline <= cycle)
            return COMPLAIN(model, "the matrix unit was idle, but its command %u has not written 0x%" PRIx64,
                            write->command, word->address + __builtin_ctz(write->mask));
    }
    return NULL;
}
