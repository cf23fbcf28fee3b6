#include "history.h"

#include "bits.h"
#include "queue.h"

#include <stdlib.h>

enum { PAGE_WORDS = 512, PAGES = 1 << 20, REMEMBERED_STORES = 1 << 19 };

struct page {
    uint64_t values[PAGE_WORDS];
    uint64_t serials[PAGE_WORDS];
};

struct change {
    uint64_t cycle;
    uint64_t old_value, old_serial;
    unsigned agent;
    uint8_t mask;
};

struct history {
    void (*read)(void *context, uint64_t address, void *bytes, size_t count);
    void *context;
    uint64_t stores;
    struct page *pages[PAGES];
    struct change changes[REMEMBERED_STORES];  // A ring, indexed by serial.
};

struct history *history_create(void (*read)(void *, uint64_t, void *, size_t), void *context) {
    struct history *history = allocate(sizeof *history);
    history->read = read;
    history->context = context;
    return history;
}

void history_destroy(struct history *history) {
    for (size_t i = 0; i < PAGES; i++) {
        if (history->pages[i]) free(history->pages[i]);
    }
    free(history);
}

static struct page *page_of(struct history *history, uint32_t address) {
    struct page **page = &history->pages[address / 8 / PAGE_WORDS];
    if (!*page) {
        *page = allocate(sizeof **page);
        history->read(history->context, address - address % (8 * PAGE_WORDS), (*page)->values, sizeof(*page)->values);
    }
    return *page;
}

uint64_t history_store(struct history *history, uint64_t cycle, unsigned agent, uint32_t address, uint8_t mask,
                       uint64_t data) {
    struct page *page = page_of(history, address);
    unsigned word = address / 8 % PAGE_WORDS;
    uint64_t old = page->values[word];
    history->changes[++history->stores % REMEMBERED_STORES] =
        (struct change){cycle, old, page->serials[word], agent, mask};
    page->values[word] = merge(old, data, byte_lanes(mask));
    page->serials[word] = history->stores;
    return old;
}

static struct version version_of(const struct history *history, uint64_t value, uint64_t serial) {
    if (serial == 0 || serial + REMEMBERED_STORES <= history->stores) return (struct version){.value = value};
    const struct change *change = &history->changes[serial % REMEMBERED_STORES];
    return (struct version){value, change->cycle, change->agent, change->mask, serial};
}

struct version history_before(const struct history *history, struct version version) {
    const struct change *change = &history->changes[version.serial % REMEMBERED_STORES];
    return version_of(history, change->old_value, change->old_serial);
}

struct version history_at(struct history *history, uint32_t address, uint64_t cycle) {
    const struct page *page = page_of(history, address);
    unsigned word = address / 8 % PAGE_WORDS;
    struct version version = version_of(history, page->values[word], page->serials[word]);
    while (version.since > cycle) version = history_before(history, version);
    return version;
}
