#include "output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "terminal.h"

bool output_open(struct output *output, const char *path) {
    struct stat status;
    if (path == NULL) return true;
    const bool exists = stat(path, &status) == 0;
    if (strcmp(path, "-") == 0) {
        const int copy = dup(STDERR_FILENO);
        output->stream = copy >= 0 ? fdopen(copy, "w") : NULL;
        output->path = strdup("standard error");
    } else if (exists && (!S_ISREG(status.st_mode) || strncmp(path, "/dev/std", strlen("/dev/std")) == 0)) {
        output->stream = fopen(path, "ae");
        output->path = strdup(path);
    } else if (path[0] != '\0' && (!exists || access(path, W_OK) == 0)) {
        output->path = exists ? realpath(path, NULL) : strdup(path);
        if (output->path != NULL && asprintf(&output->draft, "%s.%d.part", output->path, getpid()) > 0)
            output->stream = fopen(output->draft, "wxe");
    }
    return output->stream != NULL || say("cannot write %s: %s", path, strerror(errno));
}

bool output_close(struct output *output, bool keep) {
    bool written = true;
    if (output->stream != NULL) {
        written = fflush(output->stream) == 0 && !ferror(output->stream);
        written = fclose(output->stream) == 0 && written;
        if (output->draft != NULL && keep) written = written && rename(output->draft, output->path) == 0;
        if (!written) say("cannot write %s: %s", output->path, strerror(errno));
        if (output->draft != NULL && !(keep && written)) unlink(output->draft);
    }
    free(output->draft);
    free(output->path);
    return written;
}
