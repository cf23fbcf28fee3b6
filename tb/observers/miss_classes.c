// Classes each hart's data cache misses as compulsory, capacity, coherence or conflict.
#include <flynn/config.h>
#include <inttypes.h>
#include <stdlib.h>

#include "miss_classifier.h"
#include "observer.h"

struct miss_classes {
    struct miss_classifier *classifiers[FLYNN_TILES];  // NULL until a hart's first access.
    uint64_t counts[FLYNN_TILES][MISS_NONE + 1];
};

extern const struct observer miss_classes_observer;
void probe_cache_event(unsigned hart, unsigned event, unsigned address);

void probe_cache_event(unsigned hart, unsigned event, unsigned address) {
    struct miss_classes *all = observer_state(&miss_classes_observer);
    if (all->classifiers[hart] == NULL)
        all->classifiers[hart] = miss_classifier_create(FLYNN_L1D_KIB * 1024 / FLYNN_LINE_BYTES);
    all->counts[hart][miss_classifier_see(all->classifiers[hart], event, address)]++;
}

static void *create(void) { return calloc(1, sizeof(struct miss_classes)); }

static void destroy(void *state) {
    struct miss_classes *all = state;
    for (unsigned hart = 0; hart < FLYNN_TILES; hart++) miss_classifier_destroy(all->classifiers[hart]);
    free(all);
}

static uint64_t total(const struct miss_classes *all, enum miss_class kind) {
    uint64_t sum = 0;
    for (unsigned hart = 0; hart < FLYNN_TILES; hart++) sum += all->counts[hart][kind];
    return sum;
}

static void report(void *state, json_t *statistics) {
    const struct miss_classes *all = state;
    json_t *classes = json_object();
    for (enum miss_class kind = 0; kind < MISS_NONE; kind++) {
        json_t *by_hart = json_array();
        for (unsigned hart = 0; hart < FLYNN_TILES; hart++)
            json_array_append_new(by_hart, json_integer((json_int_t)all->counts[hart][kind]));
        json_object_set_new(classes, miss_class_name(kind), by_hart);
    }
    json_object_set_new(statistics, "miss_classes", classes);
}

static void summarise(void *state, FILE *out) {
    fputs("  data cache misses:", out);
    for (enum miss_class kind = 0; kind < MISS_NONE; kind++)
        fprintf(out, "%s %" PRIu64 " %s", kind ? "," : "", total(state, kind), miss_class_name(kind));
    fputc('\n', out);
}

const struct observer miss_classes_observer = {create, destroy, report, summarise};
