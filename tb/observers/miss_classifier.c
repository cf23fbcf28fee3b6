#include "miss_classifier.h"

#include <flynn/config.h>
#include <stdbool.h>
#include <stdlib.h>

enum { PAGE_BYTES = 1 << 18, PAGES = (UINT64_C(1) << 32) / PAGE_BYTES };

struct line {
    struct line *older, *newer;  // NULL unless the fully associative cache holds it.
    bool seen, invalidated;
};

struct miss_classifier {
    unsigned room;
    struct line ring;  // Joins the ends of the list: `ring.newer` is the oldest line.
    struct line *pages[PAGES];
};

static void *allocate(size_t count, size_t bytes) {
    void *memory = calloc(count, bytes);
    if (memory == NULL) abort();
    return memory;
}

struct miss_classifier *miss_classifier_create(unsigned lines) {
    struct miss_classifier *classifier = allocate(1, sizeof *classifier);
    classifier->room = lines;
    classifier->ring.older = classifier->ring.newer = &classifier->ring;
    return classifier;
}

void miss_classifier_destroy(struct miss_classifier *classifier) {
    if (classifier == NULL) return;
    for (size_t i = 0; i < PAGES; i++) free(classifier->pages[i]);
    free(classifier);
}

static struct line *find(struct miss_classifier *classifier, uint32_t address) {
    struct line **page = &classifier->pages[address / PAGE_BYTES];
    if (*page == NULL) *page = allocate(PAGE_BYTES / FLYNN_LINE_BYTES, sizeof **page);
    return *page + address % PAGE_BYTES / FLYNN_LINE_BYTES;
}

static void take_out(struct line *line) {
    line->older->newer = line->newer;
    line->newer->older = line->older;
    line->older = line->newer = NULL;
}

static void make_newest(struct miss_classifier *classifier, struct line *line) {
    struct line *ring = &classifier->ring;
    if (line->older != NULL)
        take_out(line);
    else if (classifier->room > 0)
        classifier->room--;
    else
        take_out(ring->newer);
    line->older = ring->older;
    line->newer = ring;
    ring->older->newer = line;
    ring->older = line;
}

static enum miss_class class_of(const struct line *line) {
    if (!line->seen) return MISS_COMPULSORY;
    if (line->older == NULL) return MISS_CAPACITY;
    return line->invalidated ? MISS_COHERENCE : MISS_CONFLICT;
}

enum miss_class miss_classifier_see(struct miss_classifier *classifier, enum cache_event event, uint32_t address) {
    struct line *line = find(classifier, address);
    const enum miss_class kind = event == CACHE_MISS ? class_of(line) : MISS_NONE;
    if (event != CACHE_HIT) line->invalidated = event == CACHE_INVALIDATION;
    if (event != CACHE_INVALIDATION) make_newest(classifier, line);
    line->seen = true;
    return kind;
}

const char *miss_class_name(enum miss_class kind) {
    static const char *const names[] = {"compulsory", "capacity", "coherence", "conflict", "none"};
    return names[kind];
}
