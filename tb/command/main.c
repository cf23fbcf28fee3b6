#include "command.h"
#include "terminal.h"

static enum flynn_state advance(void *sim, uint64_t cycles) { return flynn_run(sim, cycles); }

int main(int count, char **words) {
    struct flynn_sim *sim = flynn_create();
    if (sim == NULL) {
        say("out of memory");
        return STATUS_CANNOT_RUN;
    }
    const int status = command_obey(&(struct engine){sim, sim, advance}, count, words);
    flynn_destroy(sim);
    return status;
}
