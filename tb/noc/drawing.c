// Tells the story of a journey: the switches' settings, the packets' paths and their collisions.
#include "routing.h"

#include <stdlib.h>
#include <string.h>

#define FOR_EACH_MOVE(each, journey) \
    for (const struct move *each = (journey)->moves; each < (journey)->moves + (journey)->move_count; each++)

static struct name name_packet(const struct network *network, const struct journey *journey, unsigned source) {
    struct name name;
    uint64_t targets = journey->routes.targets[source];
    if (port_count(targets) == 1)
        snprintf(name.text, sizeof name.text, "%u:%u", source, first_port(targets));
    else if (targets == all_ports(network->ports))
        snprintf(name.text, sizeof name.text, "%u:all", source);
    else
        snprintf(name.text, sizeof name.text, "%u:(%u ports)", source, port_count(targets));
    return name;
}

// How a 2x2 switch stood while it made `move`.
static const char *setting(const struct journey *journey, const struct move *move) {
    FOR_EACH_MOVE(other, journey)
    if (other != move && other->switch_number == move->switch_number && other->cycle == move->cycle &&
        other->input == move->input)
        return move->input ? "lower broadcast" : "upper broadcast";
    return move->input == move->output ? "straight" : "exchange";
}

// The top line of a switch's box is its first setting; the bottom line says what followed.
static struct name box_line(const struct journey *journey, unsigned number, bool bottom) {
    const char *first = NULL, *second = NULL;
    bool collided = false;
    FOR_EACH_MOVE(move, journey) {
        if (move->switch_number != number) continue;
        const char *now = setting(journey, move);
        if (!first) first = now;
        if (!second && strcmp(now, first) != 0) second = now;
        collided |= move->rivals != 0;
    }
    struct name line = {""};
    if (!bottom)
        snprintf(line.text, sizeof line.text, "%s", first ? first : "");
    else if (collided)
        snprintf(line.text, sizeof line.text, "COLLISION");
    else if (second)
        snprintf(line.text, sizeof line.text, "then %s", strstr(second, "broadcast") ? "broadcast" : second);
    return line;
}

// The number that a textbook writes on a link. Omega counts each stage's outputs from the top; in
// the cube a line keeps its number from end to end.
static unsigned line_number(const struct network *network, unsigned link) {
    if (strcmp(network->name, "omega") == 0) return link % network->ports;
    while (link >= network->ports) link = network->feeders[link - network->ports];
    return link;
}

static void draw_stages(const struct network *network, const struct journey *journey) {
    unsigned rows = network->ports / 2, stages = network->switches / rows;
    for (unsigned stage = 0; stage < stages; stage++) printf("%*sstage %u", stage ? 19 : 8, "", stage);
    putchar('\n');
    for (unsigned row = 0; row < rows; row++)
        for (int side = -1; side <= 2; side++) {
            for (unsigned stage = 0; stage < stages; stage++) {
                unsigned number = stage * rows + row, link = 2 * number + side;
                if (side < 0 || side == 2)
                    printf("%*s+---------------+", stage ? 9 : 3, "");
                else
                    printf("%*u-|%-15s|-%-2u", stage ? 5 : 2, line_number(network, network->feeders[link]),
                           box_line(journey, number, side).text, line_number(network, network->ports + link));
            }
            putchar('\n');
        }
    puts("A number marks the same wire where it leaves one stage and enters the next.\n");
}

static json_t *print_path(const struct network *network, const struct journey *journey, unsigned source) {
    json_t *path = json_array();
    unsigned arrival = 0;
    printf("%s", name_packet(network, journey, source).text);
    FOR_EACH_MOVE(move, journey) {
        if (move->packet != source) continue;
        struct name where = name_switch(network, move->switch_number);
        struct name output = name_output(network, move->switch_number, move->output);
        printf("%s %s %s", arrival ? "," : " leaves by", where.text, output.text);
        json_array_append_new(
            path, json_pack("{si ss ss}", "cycle", move->cycle, "switch", where.text, "output", output.text));
        arrival = move->cycle;
    }
    json_t *result = json_pack("{si si so}", "source", source, "latency", arrival, "path", path);
    if (is_direct(network) && port_count(journey->routes.targets[source]) == 1) {
        int steps = (int)json_array_size(path) - 1;
        printf("; %d step%s", steps, steps == 1 ? "" : "s");
        json_object_set_new(result, "steps", json_integer(steps));
    }
    printf("; arrives in cycle %u\n", arrival);
    return result;
}

static void print_collision(const struct network *network, const struct journey *journey, const struct move *won) {
    printf("collision at %s: %s takes the %s output before", name_switch(network, won->switch_number).text,
           name_packet(network, journey, won->packet).text, name_output(network, won->switch_number, won->output).text);
    uint64_t rivals = won->rivals;
    FOR_EACH_MOVE(move, journey)
    if (move > won && move->switch_number == won->switch_number && move->output == won->output &&
        rivals & port_bit(move->input)) {
        printf(" %s", name_packet(network, journey, move->packet).text);
        rivals &= ~port_bit(move->input);
    }
    putchar('\n');
}

json_t *report_journey(struct network *network, const struct routes *routes) {
    struct journey journey = routing_send(network, routes);
    json_t *packets = json_array(), *collisions = json_array();
    if (is_multistage(network)) draw_stages(network, &journey);
    for (unsigned port = 0; port < network->ports; port++)
        if (routes->targets[port]) json_array_append_new(packets, print_path(network, &journey, port));
    FOR_EACH_MOVE(move, &journey) {
        if (!move->rivals) continue;
        print_collision(network, &journey, move);
        json_array_append_new(collisions, json_string(name_switch(network, move->switch_number).text));
    }
    if (!journey.collisions) puts("no conflict: the packets pass together");
    free(journey.moves);
    return json_pack("{so so}", "packets", packets, "collisions", collisions);
}
