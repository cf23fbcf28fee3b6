// Keeps the observers of tb/observers, and answers their questions about the model that calls them.
#include <inttypes.h>
#include <stdarg.h>

#include "checked.h"
#include "observers/observer.h"

#define OBSERVER(name) extern const struct observer name##_observer;
#include "observers/list.h"
#undef OBSERVER

static const struct observer *const observers[MOST_OBSERVERS + 1] = {
#define OBSERVER(name) &name##_observer,
#include "observers/list.h"
    NULL};

bool observers_create(struct flynn_sim *sim) {
    for (size_t i = 0; observers[i] != NULL; i++)
        if ((sim->checking->observer_states[i] = observers[i]->create()) == NULL)
            return fail(&sim->failure, "out of memory");
    return true;
}

void observers_destroy(struct flynn_sim *sim) {
    void **states = sim->checking->observer_states;
    for (size_t i = 0; observers[i] != NULL && states[i] != NULL; i++) {
        observers[i]->destroy(states[i]);
        states[i] = NULL;
    }
}

void observers_report(struct flynn_sim *sim, json_t *statistics) {
    void **states = sim->checking->observer_states;
    for (size_t i = 0; observers[i] != NULL && states[i] != NULL; i++)
        if (observers[i]->report != NULL) observers[i]->report(states[i], statistics);
}

void observers_summarise(struct flynn_sim *sim, FILE *out) {
    void **states = sim->checking->observer_states;
    for (size_t i = 0; observers[i] != NULL && states[i] != NULL; i++)
        if (observers[i]->summarise != NULL) observers[i]->summarise(states[i], out);
}

void *observer_state(const struct observer *observer) {
    size_t i = 0;
    while (observers[i] != NULL && observers[i] != observer) i++;
    return selected_sim->checking->observer_states[i];
}

uint64_t observer_cycle(void) { return selected_sim->cycle; }

const char *observer_setting(const char *key) {
    struct checking *checking = selected_sim->checking;
    return settings_name(&selected_sim->settings, key, checking->setting, sizeof checking->setting);
}

void observer_symbol(uint64_t address, char *text, size_t size) {
    program_describe(&selected_sim->program, address, text, size);
}

bool flynn_watch(struct flynn_sim *sim, uint64_t address, FILE *log) {
    struct checking *checking = sim->checking;
    if (!ram_contains(address, 1))
        return fail(&sim->failure, "cannot watch 0x%" PRIx64 ", which is outside RAM", address);
    if (checking->watch_count == MOST_WATCHES)
        return fail(&sim->failure, "cannot watch more than %d addresses", MOST_WATCHES);
    checking->watches[checking->watch_count++] = address;
    checking->watch_log = log;
    return true;
}

bool observer_watches(uint64_t address, uint64_t bytes) {
    const struct checking *checking = selected_sim->checking;
    for (unsigned i = 0; i < checking->watch_count; i++)
        if (checking->watches[i] - address < bytes) return selected_sim->cycle > 0 && !sim_has_ended(selected_sim);
    return false;
}

void observer_log(const char *format, ...) {
    FILE *log = selected_sim->checking->watch_log;
    if (log == NULL) return;
    va_list arguments;
    va_start(arguments, format);
    fprintf(log, "%10" PRIu64 "  ", selected_sim->cycle);
    vfprintf(log, format, arguments);
    fputc('\n', log);
    va_end(arguments);
}
