#include "distances.h"

json_t *distances_report(const char *name, unsigned ports, const struct distances *distances) {
    unsigned degree = 0, diameter = 0;
    json_t *table = json_array();
    for (unsigned from = 0; from < ports; from++) {
        json_t *row = json_array();
        unsigned neighbours = 0;
        for (unsigned to = 0; to < ports; to++) {
            unsigned steps = distances->steps[from][to];
            json_array_append_new(row, json_integer(steps));
            neighbours += steps == 1 || distances->steps[to][from] == 1;
            if (steps > diameter) diameter = steps;
        }
        json_array_append_new(table, row);
        if (neighbours > degree) degree = neighbours;
    }
    printf("%s, %u ports: degree %u, diameter %u\n", name, ports, degree, diameter);
    for (unsigned steps = 1; steps <= diameter; steps++) {
        unsigned found = 0;
        for (unsigned to = 0; to < ports; to++) {
            if (distances->steps[0][to] != steps) continue;
            if (!found++) printf("  port 0 reaches in %u step%s:", steps, steps == 1 ? "" : "s");
            printf(" %u", to);
        }
        if (found) putchar('\n');
    }
    return json_pack("{si si so}", "degree", degree, "diameter", diameter, "steps", table);
}
