// A waveform on its way to a file: which cycles go in, the cap on its size, and the conversion to FST.
#ifndef TB_SIM_CHECKED_WAVE_H
#define TB_SIM_CHECKED_WAVE_H

#include <flynn/sim.h>
#include <sys/types.h>

struct wave {
    bool open, started;
    char *path, *scopes, *region;
    struct flynn_window window;
    uint64_t max_bytes;

    int file;         // The VCD, or a socket to the converter.
    pid_t converter;  // 0 for none.
    int error;        // Of the first write that failed.
    uint64_t signals, whole_lines_bytes;
    struct flynn_wave_result result;
};

// Writes the header, once there is a model.
bool wave_start(struct flynn_sim *sim);
// Whether to dump this cycle, which is then counted.
bool wave_wants_cycle(struct flynn_sim *sim);

#endif
