// libFuzzer on the command line, and on settings. The input is words with newlines between.
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "command/options.h"
#include "sim/settings.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    enum { MOST_WORDS = 200 };
    static struct failure failure;
    char *text = strndup((const char *)data, size), *rest = text, *words[MOST_WORDS + 1] = {"run"};
    int count = 1;
    while (count < MOST_WORDS && rest != NULL) words[count++] = strsep(&rest, "\n");

    struct options options;
    if (options_parse(&options, count, words))
        assert((options.help || options.program != NULL) && options.arguments[options.argument_count] == NULL);
    else
        assert(options.complaint[0] != '\0');

    struct settings settings = settings_default();
    for (int i = 1; i + 1 < count; i++) settings_set(&settings, words[i], words[i + 1], &failure);
    json_t *all = settings_json(&settings);
    assert(json_is_string(json_object_get(all, "predictor")) && settings.memory_latency > 0);
    json_decref(all);
    free(text);
    return 0;
}
