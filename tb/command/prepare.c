#include "prepare.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "terminal.h"

bool succeeded(const struct flynn_sim *sim, bool result) { return result || say("%s", flynn_error(sim)); }

// `list` holds any number of KEY=VALUE, with blanks or commas between and perhaps blanks around `=`.
static bool apply_settings(struct flynn_sim *sim, const char *list) {
    static const char gaps[] = " ,\t\r\n";
    while (*(list += strspn(list, gaps)) != '\0') {
        char key[64], value[64];
        int used = 0;
        if (sscanf(list, "%63[^= ,\t\r\n] = %63[^ ,\t\r\n]%n", key, value, &used) != 2)
            return say("a setting is KEY=VALUE, not '%s'", list);
        if (!succeeded(sim, flynn_set(sim, key, value))) return false;
        list += used;
    }
    return true;
}

static bool is_same_file(const char *one, const char *other) {
    struct stat first, second;
    return other != NULL && stat(one, &first) == 0 && stat(other, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static bool load(struct flynn_sim *sim, const struct options *options, const char *image) {
    const char *const outputs[] = {options->statistics, options->wave, options->commit_log, options->pipeline,
                                   options->kanata};
    uint64_t address = 0;
    const char *at = strrchr(image, '@');
    const bool raw = at != NULL && parse_number(at + 1, &address);
    char *path = strndup(image, raw ? (size_t)(at - image) : SIZE_MAX);
    if (path == NULL) return say("out of memory");
    bool loaded = succeeded(sim, raw ? flynn_load_binary(sim, path, address) : flynn_load_elf(sim, path));
    for (size_t i = 0; loaded && i < sizeof outputs / sizeof *outputs; i++)
        if (is_same_file(path, outputs[i])) loaded = say("%s is an input, and will not be overwritten", outputs[i]);
    free(path);
    return loaded;
}

// The program's name comes without its folder, so that where it lies cannot change a cycle count.
static bool pass_arguments(struct flynn_sim *sim, const struct options *options) {
    const char **words = calloc(options->argument_count + 1, sizeof *words);
    if (words == NULL) return say("out of memory");
    words[0] = basename(options->program);
    memcpy(words + 1, options->arguments, options->argument_count * sizeof *words);
    const bool passed = succeeded(sim, flynn_set_arguments(sim, options->argument_count + 1, words));
    free(words);
    return passed;
}

static bool watch(struct flynn_sim *sim, const char *place) {
    uint64_t address = 0;
    return succeeded(sim, (parse_number(place, &address) || flynn_find_symbol(sim, place, &address)) &&
                              flynn_watch(sim, address, stderr));
}

static bool listen_for_jtag(struct flynn_sim *sim, uint16_t port) {
    if (!succeeded(sim, flynn_listen_for_jtag(sim, &port))) return false;
    say("waiting for OpenOCD on 127.0.0.1:%u, with HARTS=%u", port, flynn_harts(sim));
    return true;
}

bool prepare_model(struct flynn_sim *sim, const struct options *options) {
    bool ready = true;
    for (size_t i = 0; ready && i < options->settings.count; i++)
        ready = apply_settings(sim, options->settings.words[i]);
    ready = ready && load(sim, options, options->program);
    for (size_t i = 0; ready && i < options->images.count; i++) ready = load(sim, options, options->images.words[i]);
    for (size_t i = 0; ready && i < options->watches.count; i++) ready = watch(sim, options->watches.words[i]);
    flynn_set_console(sim, &terminal_console);
    return ready && pass_arguments(sim, options) &&
           succeeded(sim, flynn_set_seed(sim, (uint32_t)options->seed) &&
                              (options->harts == 0 || flynn_set_harts(sim, (unsigned)options->harts)) &&
                              (options->files == NULL || flynn_share_folder(sim, options->files)) &&
                              (!options->profile || flynn_enable_profile(sim)) &&
                              (!options->check || flynn_enable_check(sim))) &&
           (options->jtag_port == NO_JTAG || listen_for_jtag(sim, (uint16_t)options->jtag_port));
}
