#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "checked.h"

// GTKWave's vcd2fst, in a process group of its own so that it outlives Ctrl-C and finishes the file.
// A socket, unlike a pipe, can report a dead reader without a signal.
static int start_converter(struct wave *wave) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return errno;
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    char *const words[] = {"vcd2fst", "-v", "-", "-f", wave->path, NULL};
    const int error = posix_spawnp(&wave->converter, words[0], &actions, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    close(wave->file);
    wave->file = ends[0];
    return error;
}

static void deliver(void *user, const char *text, size_t size) {
    struct wave *wave = user;
    for (const char *next = text; !wave->started && (next = memmem(next, size - (next - text), "$var", 4)); next++)
        wave->signals++;
    size_t done = 0;
    while (done < size && wave->error == 0) {
        const ssize_t written = wave->converter != 0 ? send(wave->file, text + done, size - done, MSG_NOSIGNAL)
                                                     : write(wave->file, text + done, size - done);
        if (written >= 0) done += (size_t)written;
        if (written < 0 && errno != EINTR) wave->error = errno;
    }
    const char *newline = memrchr(text, '\n', done);
    if (newline != NULL) wave->whole_lines_bytes = wave->result.bytes + (uint64_t)(newline + 1 - text);
    wave->result.bytes += done;
}

static char *copy_of(const char *text) { return text != NULL ? strdup(text) : NULL; }

static void release(struct wave *wave) {
    free(wave->path);
    free(wave->scopes);
    free(wave->region);
    wave->open = false;
}

bool flynn_open_wave(struct flynn_sim *sim, const struct flynn_wave *options) {
    struct wave *wave = &sim->checking->wave;
    if (wave->open || wave->started) return fail(&sim->failure, "a model writes only one waveform");
    const int file = open(options->path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);
    if (file < 0) return fail(&sim->failure, "cannot write %s: %s", options->path, strerror(errno));
    *wave = (struct wave){.open = true,
                          .path = copy_of(options->path),
                          .scopes = copy_of(options->scopes),
                          .region = copy_of(options->window.region),
                          .window = options->window,
                          .max_bytes = options->max_bytes,
                          .file = file};
    wave->window.region = wave->region;
    const char *suffix = strrchr(options->path, '.');
    const int error = suffix != NULL && strcasecmp(suffix, ".fst") == 0 ? start_converter(wave) : 0;
    if (error == 0) return sim->model == NULL || wave_start(sim);
    close(wave->file);
    release(wave);
    return fail(&sim->failure, "cannot run vcd2fst, which comes with GTKWave: %s", strerror(error));
}

bool wave_start(struct flynn_sim *sim) {
    struct wave *wave = &sim->checking->wave;
    checking_select(sim);
    model_open_wave(sim->model, wave->scopes, deliver, wave);
    model_flush_wave(sim->model);
    wave->started = true;
    return wave->signals > 1 ||  // The clock is always there.
           fail(&sim->failure, "no signal lies beneath '%s'; a scope is a path such as cluster.tiles[0].tile.hart",
                wave->scopes);
}

bool wave_wants_cycle(struct flynn_sim *sim) {
    struct wave *wave = &sim->checking->wave;
    if (wave->error != 0 || !window_is_open(sim, &wave->window, wave->result.cycles)) return false;
    wave->result.capped = wave->max_bytes != 0 && wave->result.bytes >= wave->max_bytes;
    if (wave->result.capped) return false;
    if (wave->result.cycles++ == 0) wave->result.first_cycle = sim->cycle;
    wave->result.last_cycle = sim->cycle;
    return true;
}

bool flynn_close_wave(struct flynn_sim *sim, struct flynn_wave_result *result) {
    struct wave *wave = &sim->checking->wave;
    if (!wave->open) return fail(&sim->failure, "no waveform is open");
    checking_select(sim);
    if (wave->started) model_close_wave(sim->model);
    if (wave->error != 0 && wave->converter == 0) ftruncate(wave->file, (off_t)wave->whole_lines_bytes);
    if (close(wave->file) != 0 && wave->error == 0) wave->error = errno;
    if (wave->converter != 0) {
        int status = 0;
        struct stat file = {0};
        while (waitpid(wave->converter, &status, 0) < 0 && errno == EINTR) continue;
        if ((status != 0 || stat(wave->path, &file) != 0) && wave->error == 0) wave->error = EIO;
        wave->result.bytes = (uint64_t)file.st_size;
    }
    *result = wave->result;
    if (wave->error != 0) fail(&sim->failure, "cannot write %s: %s", wave->path, strerror(wave->error));
    release(wave);
    return wave->error == 0;
}
