// The smallest program: a greeting from each hart that was started, and its arguments.
#include <flynn/parallel.h>
#include <stdio.h>

static void greet(void *context) {
    (void)context;
    for (unsigned turn = 0; turn < flynn_harts(); turn++) {
        if (turn == flynn_hart()) printf("Hello from hart %u of %u\n", flynn_hart(), flynn_harts());
        flynn_barrier();
    }
}

int main(int argc, char **argv) {
    flynn_on_all_harts(greet, NULL);
    for (int i = 1; i < argc; i++) printf("argument %d: %s\n", i, argv[i]);
    return 0;
}
