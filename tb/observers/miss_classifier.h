// Says why a cache missed, by running a fully associative LRU cache of the same size beside it.
#ifndef TB_OBSERVERS_MISS_CLASSIFIER_H
#define TB_OBSERVERS_MISS_CLASSIFIER_H

#include <stdint.h>

struct miss_classifier;

// What the data cache reports through `probe_cache_event`. An upgrade is not a miss: the line is there.
enum cache_event { CACHE_HIT, CACHE_MISS, CACHE_PREFETCH, CACHE_INVALIDATION };

enum miss_class {
    MISS_COMPULSORY,  // The cache has never held the line.
    MISS_CAPACITY,    // The fully associative cache misses too.
    MISS_COHERENCE,   // It hits, but a probe took the line.
    MISS_CONFLICT,    // It hits, so the line was replaced for want of ways, or by a poorer policy.
    MISS_NONE,
};

// For a cache of this many lines. Like `miss_classifier_see`, it aborts if the host runs out of memory.
struct miss_classifier *miss_classifier_create(unsigned lines);
void miss_classifier_destroy(struct miss_classifier *classifier);

// Call for every event of one cache, in order. Returns MISS_NONE for all but CACHE_MISS.
enum miss_class miss_classifier_see(struct miss_classifier *classifier, enum cache_event event, uint32_t address);

const char *miss_class_name(enum miss_class kind);

#endif
