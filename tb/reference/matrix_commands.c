// What the matrix unit's five commands do, and when each is refused.
#include "matrix_state.h"

#include <flynn/config.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

enum { READ_HOST = 1, READ_WEIGHTS, MULTIPLY, ACTIVATE, WRITE_HOST };
enum { ACCUMULATE = 1, KEEP_WEIGHTS = 2, RELU = 1, SIGMOID = 2, FROM_ACCUMULATORS = 1, SCALE_BYTES = 8 };

struct command {
    uint64_t opcode, flags, buffer, accumulator, columns, rows, across, images, scales;
    uint64_t height, width, window_rows, window_span, stride, step;
    int64_t top, left;
    uint64_t address, pitch;
    uint64_t tiles;  // Accumulator rows for each position.
};

static struct command decode(const uint64_t words[4], unsigned side) {
    uint16_t fields[16];
    memcpy(fields, words, sizeof fields);
    struct command c = {.opcode = fields[0] & 0xff, .flags = fields[0] >> 8, .address = words[2], .pitch = words[3]};
    c.buffer = fields[1], c.accumulator = fields[2], c.columns = fields[3];
    c.rows = fields[4], c.across = fields[5], c.images = fields[6], c.scales = fields[7];
    c.height = fields[8], c.width = fields[9], c.window_rows = fields[10], c.window_span = fields[11];
    c.stride = fields[12], c.step = fields[13], c.top = (int16_t)fields[14], c.left = (int16_t)fields[15];
    c.tiles = (c.columns + side - 1) / side;
    return c;
}

static enum matrix_error check_transfer(const struct matrix_model *model, const struct command *c, bool sums) {
    if (!c->rows || !c->columns) return MATRIX_BAD_SHAPE;
    uint64_t end = c->address + (c->rows - 1) * c->pitch + c->columns * (sums ? 4 : 1), bytes = c->rows * c->columns;
    if (c->address > UINT32_MAX || c->pitch > UINT32_MAX || c->address < FLYNN_RAM_BASE ||
        end > (uint64_t)FLYNN_RAM_BASE + FLYNN_RAM_BYTES)
        return MATRIX_OUTSIDE_MEMORY;
    if (sums) return c->accumulator + c->rows * c->tiles > MATRIX_SUM_ROWS ? MATRIX_OUTSIDE_ACCUMULATORS : MATRIX_OK;
    if (c->opcode == READ_WEIGHTS)
        return model->weight_count + bytes > model->capacity ? MATRIX_WEIGHTS_OVERFLOW : MATRIX_OK;
    return c->buffer + bytes > model->capacity ? MATRIX_OUTSIDE_BUFFER : MATRIX_OK;
}

static enum matrix_error transfer(struct matrix_model *model, const struct command *c) {
    bool sums = c->flags == FROM_ACCUMULATORS;
    enum matrix_error error = check_transfer(model, c, sums);
    for (uint64_t row = 0; !error && row < c->rows; row++) {
        uint64_t address = c->address + row * c->pitch, place = c->buffer + row * c->columns;
        if (c->opcode == READ_HOST) {
            matrix_read_memory(model, address, &model->buffer[place], c->columns);
        } else if (c->opcode == READ_WEIGHTS) {
            matrix_read_memory(model, address, &model->weights[model->weight_count], c->columns);
            model->weight_count += c->columns;
        } else if (sums) {
            matrix_write_memory(model, address, &model->sums[(c->accumulator + row * c->tiles) * model->side],
                                4 * c->columns);
        } else {
            matrix_write_memory(model, address, &model->buffer[place], c->columns);
        }
    }
    return error;
}

struct corner {
    int64_t image, y, x;
};

static struct corner corner_of(const struct command *c, uint64_t position) {
    return (struct corner){position / c->across / c->rows, position / c->across % c->rows * c->stride,
                           position % c->across * c->step};
}

static enum matrix_error multiply(struct matrix_model *model, const struct command *c, uint64_t positions) {
    uint64_t depth = c->window_rows * c->window_span, panel = depth * c->columns;
    if (c->buffer + c->images * c->height * c->width > model->capacity) return MATRIX_OUTSIDE_BUFFER;
    if (c->accumulator + positions * c->tiles > MATRIX_SUM_ROWS) return MATRIX_OUTSIDE_ACCUMULATORS;
    if (panel > model->weight_count) return MATRIX_WEIGHTS_MISSING;

    for (uint64_t position = 0; position < positions; position++) {
        struct corner corner = corner_of(c, position);
        uint32_t *sums = &model->sums[(c->accumulator + position * c->tiles) * model->side];
        if (!(c->flags & ACCUMULATE)) memset(sums, 0, c->tiles * model->side * sizeof *sums);
        for (uint64_t k = 0; k < depth; k++) {
            int64_t y = corner.y + k / c->window_span - c->top, x = corner.x + k % c->window_span - c->left;
            if (y < 0 || y >= (int64_t)c->height || x < 0 || x >= (int64_t)c->width) continue;
            int8_t input = model->buffer[c->buffer + (corner.image * c->height + y) * c->width + x];
            for (uint64_t j = 0; j < c->columns; j++) sums[j] += input * model->weights[k * c->columns + j];
        }
    }
    if (!(c->flags & KEEP_WEIGHTS)) {
        model->weight_count -= panel;
        memmove(model->weights, model->weights + panel, model->weight_count);
    }
    return MATRIX_OK;
}

// Doubles hold these 48-bit products exactly.
static double activation(uint32_t sum, uint64_t scale, uint64_t function) {
    double product = (double)(int32_t)(sum + (uint32_t)scale) * (uint16_t)(scale >> 32);
    double value = fmax(-128, fmin(127, floor(ldexp(product, -(int)(scale >> 48 & 63)) + 0.5)));
    if (function == SIGMOID) return fmin(127, round(64 + 64 * tanh(value / 32)));
    return function == RELU ? fmax(0, value) : value;
}

static bool overlap(uint64_t a, uint64_t a_bytes, uint64_t b, uint64_t b_bytes) {
    return a < b + b_bytes && b < a + a_bytes;
}

static enum matrix_error activate(struct matrix_model *model, const struct command *c, uint64_t positions) {
    if ((c->rows - 1) * c->stride + c->window_rows > c->height || (c->across - 1) * c->step + c->window_span > c->width)
        return MATRIX_BAD_SHAPE;
    uint64_t bytes = positions * c->columns, scale_bytes = SCALE_BYTES * c->columns;
    if (c->buffer + bytes > model->capacity || c->scales + scale_bytes > model->capacity) return MATRIX_OUTSIDE_BUFFER;
    if (overlap(c->buffer, bytes, c->scales, scale_bytes)) return MATRIX_BAD_SHAPE;
    if (c->accumulator + c->images * c->height * c->width * c->tiles > MATRIX_SUM_ROWS)
        return MATRIX_OUTSIDE_ACCUMULATORS;

    for (uint64_t output = 0; output < bytes; output++) {
        struct corner corner = corner_of(c, output / c->columns);
        uint64_t column = output % c->columns, scale;
        memcpy(&scale, &model->buffer[c->scales + SCALE_BYTES * column], sizeof scale);
        double most = -128;
        for (uint64_t y = corner.y; y < corner.y + c->window_rows; y++)
            for (uint64_t x = corner.x; x < corner.x + c->window_span; x++) {
                uint64_t row = c->accumulator + ((corner.image * c->height + y) * c->width + x) * c->tiles;
                most = fmax(most, activation(model->sums[row * model->side + column], scale, c->flags));
            }
        model->buffer[c->buffer + output] = (int8_t)most;
    }
    return MATRIX_OK;
}

enum matrix_error matrix_execute(struct matrix_model *model, const uint64_t words[4]) {
    static const uint64_t most_flags[] = {[MULTIPLY] = 3, [ACTIVATE] = SIGMOID, [WRITE_HOST] = FROM_ACCUMULATORS};
    struct command c = decode(words, model->side);
    if (c.opcode < READ_HOST || c.opcode > WRITE_HOST || c.flags > most_flags[c.opcode]) return MATRIX_UNKNOWN_COMMAND;
    if (c.opcode != MULTIPLY && c.opcode != ACTIVATE) return transfer(model, &c);
    uint64_t positions = c.images * c.rows * c.across;
    if (!positions || !c.columns || !c.window_rows || !c.window_span) return MATRIX_BAD_SHAPE;
    return c.opcode == MULTIPLY ? multiply(model, &c, positions) : activate(model, &c, positions);
}
