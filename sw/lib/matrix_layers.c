// Convolution, dense and pooling layers. All three are convolutions: a dense layer has a 1x1 kernel over a
// column of pixels, and pooling alone passes each group of channels through an identity matrix.
//
//   for each panel of filters
//     for each slice of the output          as many positions as the accumulators take
//       for each band of the kernel         the whole kernel, if its weights fit the FIFO
//         load what the slice needs, multiply
//       activate and pool, write
//
// Slices take their places in the buffer and the accumulators in rotation, so these steps overlap.
#include "matrix_tiling.h"

// The buffer holds two panels' scales, then a byte for each accumulator, then inputs.
enum {
    SUM_ROWS = FLYNN_MATRIX_ACCUMULATOR_ROWS,
    SCALE_BYTES = PANEL_COLUMNS * sizeof(struct flynn_scale),
    RESULTS_START = 2 * SCALE_BYTES,
    INPUTS_START = RESULTS_START + SUM_ROWS * SIDE,
    INPUT_BYTES = FLYNN_MATRIX_BUFFER_BYTES - INPUTS_START,
    LARGEST_INPUT = INPUT_BYTES / 2,
};

// Output positions that follow each other in memory: whole images, whole rows, or part of one row.
struct box {
    size_t image, y, x;
    size_t images, rows, across;
};

// Some rows of the kernel, or part of one. A row has width * channels bytes.
struct band {
    size_t row, byte;
    size_t rows, bytes;
};

struct run {
    struct flynn_layer layer;  // With its defaults filled in.
    struct flynn_images in, out;
    const int8_t *input;
    char *output;
    bool pools_only;

    size_t filter, filters, tiles;  // The current panel.
    size_t scales;                  // Its place in the buffer.
    bool weights_due, scales_due;
    size_t next_input, next_sums;
};

static size_t take_from_ring(size_t *next, size_t size, size_t capacity) {
    size_t first = *next + size <= capacity ? *next : 0;
    *next = first + size;
    return first;
}

static ptrdiff_t clamp(ptrdiff_t value, size_t most) { return value < 0 ? 0 : (ptrdiff_t)least(value, most); }

static size_t times(size_t a, size_t b) {
    size_t product;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

static void read_weights(struct run *run, const struct band *band) {
    const struct flynn_layer *layer = &run->layer;
    size_t row = band->row * layer->kernel.width * run->in.channels + band->byte;
    const int8_t *first = run->pools_only ? layer->weights : layer->weights + row * layer->outputs + run->filter;
    transfer(FLYNN_READ_WEIGHTS, 0, 0, first, band->rows * band->bytes, run->filters,
             run->pools_only ? SIDE : layer->outputs);
    run->weights_due = false;
}

// Multiplies the band at each position of the box, in halves if the input under it is too large.
static void multiply(struct run *run, const struct flynn_images *in, struct box box, const struct band *band,
                     size_t sums, unsigned flags) {
    const struct flynn_kernel *kernel = &run->layer.kernel;
    size_t pitch = in->width * in->channels, step = kernel->stride_x * in->channels, pad = kernel->pad_x * in->channels;
    bool whole = box.images > 1;
    size_t height = whole ? in->height + 2 * kernel->pad_y : (box.rows - 1) * kernel->stride_y + band->rows;
    size_t width = whole ? pitch + 2 * pad : (box.across - 1) * step + band->bytes;

    if (times(box.images * height, width) > LARGEST_INPUT) {
        struct box rest = box;
        if (whole)
            box.images /= 2, rest.image += box.images, rest.images -= box.images;
        else if (box.rows > 1)
            box.rows /= 2, rest.y += box.rows, rest.rows -= box.rows;
        else
            box.across /= 2, rest.x += box.across, rest.across -= box.across;
        multiply(run, in, box, band, sums, flags | FLYNN_KEEP_WEIGHTS);
        multiply(run, in, rest, band, sums + box.images * box.rows * box.across * run->tiles, flags);
        return;
    }

    // Only what lies inside the image is loaded. The unit makes the padding.
    ptrdiff_t top = box.y * kernel->stride_y + band->row - kernel->pad_y, left = box.x * step + band->byte - pad;
    ptrdiff_t y = whole ? 0 : clamp(top, in->height), x = whole ? 0 : clamp(left, pitch);
    height = whole ? in->height : (size_t)(clamp(top + height, in->height) - y);
    width = whole ? pitch : (size_t)(clamp(left + width, pitch) - x);
    size_t bytes = box.images * height * width;
    size_t buffer = bytes ? INPUTS_START + take_from_ring(&run->next_input, bytes, INPUT_BYTES) : 0;
    if (bytes)
        transfer(FLYNN_READ_HOST, 0, buffer, run->input + (box.image * in->height + y) * pitch + x, box.images * height,
                 width, pitch);
    if (run->weights_due) read_weights(run, band);
    flynn_matrix_submit((struct flynn_matrix_command){.opcode = FLYNN_MULTIPLY,
                                                      .flags = flags,
                                                      .buffer = buffer,
                                                      .accumulator = sums,
                                                      .columns = run->filters,
                                                      .rows = box.rows,
                                                      .across = box.across,
                                                      .images = box.images,
                                                      .height = height,
                                                      .width = width,
                                                      .window_rows = band->rows,
                                                      .window_span = band->bytes,
                                                      .stride = kernel->stride_y,
                                                      .step = step,
                                                      .top = y - top,
                                                      .left = x - left});
}

static bool is_pointwise(const struct flynn_kernel *kernel) {
    return (kernel->height | kernel->width | kernel->stride_y | kernel->stride_x) == 1 && !kernel->pad_y &&
           !kernel->pad_x;
}

// Sums the kernel over the positions, a band of at most `most` at a time.
static void sum_bands(struct run *run, struct box positions, struct band most, size_t sums, bool keep) {
    const struct flynn_kernel *kernel = &run->layer.kernel;
    struct flynn_images in = run->in;

    // Consecutive pixels seen as one column, so that only a band's own channels are loaded.
    bool consecutive = (positions.images == 1 || positions.rows == in.height) &&
                       (positions.images * positions.rows == 1 || positions.across == in.width);
    if (is_pointwise(kernel) && consecutive) {
        size_t first = (positions.image * in.height + positions.y) * in.width + positions.x;
        positions = (struct box){0, first, 0, 1, positions.images * positions.rows * positions.across, 1};
        in = (struct flynn_images){1, in.count * in.height * in.width, 1, in.channels};
    }

    size_t begin = run->pools_only ? run->filter : 0;
    size_t end = run->pools_only ? begin + run->filters : kernel->width * in.channels;
    for (size_t row = 0; row < kernel->height; row += most.rows)
        for (size_t byte = begin; byte < end; byte += most.bytes) {
            struct band band = {row, byte, least(most.rows, kernel->height - row), least(most.bytes, end - byte)};
            run->weights_due |= band.rows != kernel->height || band.bytes != end - begin;
            unsigned flags = (row > 0 || byte > begin ? FLYNN_ACCUMULATE : 0) | (keep ? FLYNN_KEEP_WEIGHTS : 0);
            multiply(run, &in, positions, &band, sums, flags);
        }
}

// The positions of the kernel under some outputs in a line.
static size_t under(const struct flynn_pool *pool, size_t outputs) { return (outputs - 1) * pool->stride + pool->size; }

static void run_slice(struct run *run, struct box slice, struct band most, bool keep) {
    const struct flynn_layer *layer = &run->layer;
    const struct flynn_pool *pool = &layer->pool;
    struct box positions = {slice.image,  slice.y * pool->stride,  slice.x * pool->stride,
                            slice.images, under(pool, slice.rows), under(pool, slice.across)};
    size_t sums =
        take_from_ring(&run->next_sums, slice.images * positions.rows * positions.across * run->tiles, SUM_ROWS);
    sum_bands(run, positions, most, sums, keep);

    size_t pixels = slice.images * slice.rows * slice.across, results = RESULTS_START + sums * SIDE;
    size_t first =
        ((slice.image * run->out.height + slice.y) * run->out.width + slice.x) * layer->outputs + run->filter;
    if (layer->scales == NULL) {
        transfer(FLYNN_WRITE_HOST, FLYNN_FROM_ACCUMULATORS, sums, run->output + first * sizeof(int32_t), pixels,
                 run->filters, layer->outputs * sizeof(int32_t));
        return;
    }
    if (run->scales_due)
        transfer(FLYNN_READ_HOST, 0, run->scales, layer->scales + (run->pools_only ? 0 : run->filter), 1,
                 run->filters * sizeof *layer->scales, 0);
    run->scales_due = false;
    flynn_matrix_submit((struct flynn_matrix_command){.opcode = FLYNN_ACTIVATE,
                                                      .flags = layer->activation,
                                                      .buffer = results,
                                                      .accumulator = sums,
                                                      .columns = run->filters,
                                                      .rows = slice.rows,
                                                      .across = slice.across,
                                                      .images = slice.images,
                                                      .scales = run->scales,
                                                      .height = positions.rows,
                                                      .width = positions.across,
                                                      .window_rows = pool->size,
                                                      .window_span = pool->size,
                                                      .stride = pool->stride,
                                                      .step = pool->stride});
    transfer(FLYNN_WRITE_HOST, 0, results, run->output + first, pixels, run->filters, layer->outputs);
}

// The largest band. Unless it is the whole kernel, two fit in the FIFO.
static struct band choose_band(const struct run *run, bool *whole) {
    const struct flynn_kernel *kernel = &run->layer.kernel;
    size_t bytes = run->pools_only ? run->filters : kernel->width * run->in.channels;
    size_t most = is_pointwise(kernel) ? LARGEST_INPUT / SIDE : LARGEST_INPUT, depth = kernel->height * bytes;
    *whole = depth <= most && depth * run->filters <= FLYNN_MATRIX_FIFO_BYTES;
    if (*whole) return (struct band){.rows = kernel->height, .bytes = bytes};
    most = least(most, FLYNN_MATRIX_FIFO_BYTES / 2 / run->filters);
    if (bytes <= most) return (struct band){.rows = most / bytes, .bytes = bytes};
    return (struct band){.rows = 1, .bytes = most / SIDE * SIDE};
}

// The most outputs in a line that lie over `positions` positions, and at least one.
static size_t over(const struct flynn_pool *pool, size_t positions) {
    return positions < pool->size ? 1 : (positions - pool->size) / pool->stride + 1;
}

// The largest slice. Small ones start sooner and end sooner; large ones reload streamed weights less often.
static struct box choose_slice(const struct run *run, bool streams_weights) {
    const struct flynn_pool *pool = &run->layer.pool;
    const struct flynn_images *out = &run->out;
    size_t across = under(pool, out->width), image = times(under(pool, out->height), across);
    size_t most = SUM_ROWS / 2 / run->tiles, aim = times(image, out->count) / 4;
    aim = streams_weights ? most : least(most, aim < 3 * SIDE ? 3 * SIDE : aim);
    if (image <= aim) return (struct box){.images = aim / image, out->height, out->width};
    if (pool->size * across <= most) return (struct box){.images = 1, over(pool, aim / across), out->width};
    return (struct box){.images = 1, 1, over(pool, aim / pool->size)};
}

static void run_panel(struct run *run) {
    const struct flynn_images *out = &run->out;
    bool whole;
    struct band band = choose_band(run, &whole);
    struct box size = choose_slice(run, !whole);
    run->weights_due = run->scales_due = true;
    run->scales ^= SCALE_BYTES;
    struct box slice;
    for (slice.image = 0; slice.image < out->count; slice.image += slice.images) {
        slice.images = next_piece(out->count - slice.image, size.images, 1);
        for (slice.y = 0; slice.y < out->height; slice.y += slice.rows) {
            slice.rows = next_piece(out->height - slice.y, size.rows, 1);
            for (slice.x = 0; slice.x < out->width; slice.x += slice.across) {
                slice.across = next_piece(out->width - slice.x, size.across, 1);
                bool last = slice.image + slice.images == out->count && slice.y + slice.rows == out->height &&
                            slice.x + slice.across == out->width;
                run_slice(run, slice, band, whole && !last);
            }
        }
    }
}

// ---- The layers ----

static bool array_in_ram(const void *first, struct flynn_images shape, size_t item_bytes) {
    return lies_in_ram(first, 1, times(times(shape.count, shape.height), times(shape.width, shape.channels)), 0,
                       item_bytes);
}

static int check(const struct run *run) {
    const struct flynn_layer *layer = &run->layer;
    const struct flynn_kernel *kernel = &layer->kernel;
    if (layer->activation > FLYNN_SIGMOID) return FLYNN_MATRIX_UNKNOWN_COMMAND;
    size_t spacings = kernel->stride_y | kernel->stride_x | kernel->pad_y | kernel->pad_x | layer->pool.stride;
    if (!run->out.height || !run->out.width || !run->in.height || !run->in.width || !run->in.channels ||
        spacings > UINT16_MAX || layer->pool.size > FLYNN_LARGEST_POOL)
        return FLYNN_MATRIX_BAD_SHAPE;
    if (!layer->scales && (layer->activation != FLYNN_LINEAR || (layer->pool.size | layer->pool.stride) != 1))
        return FLYNN_MATRIX_BAD_SHAPE;
    if (!array_in_ram(run->input, run->in, 1) || !array_in_ram(run->output, run->out, layer->scales ? 1 : 4))
        return FLYNN_MATRIX_OUTSIDE_MEMORY;
    if (run->pools_only) return 0;
    struct flynn_images filters = {kernel->height, kernel->width, run->in.channels, layer->outputs};
    if (!array_in_ram(layer->weights, filters, 1) ||
        (layer->scales && !lies_in_ram(layer->scales, 1, layer->outputs, 0, sizeof *layer->scales)))
        return FLYNN_MATRIX_OUTSIDE_MEMORY;
    return 0;
}

static int run_layer(const struct flynn_layer *layer, struct flynn_images shape, const int8_t *input, void *output,
                     bool pools_only) {
    if (shape.count == 0 || layer->outputs == 0) return 0;
    struct run run = {.layer = with_defaults(layer),
                      .in = shape,
                      .out = flynn_output_shape(layer, shape),
                      .input = input,
                      .output = output,
                      .pools_only = pools_only};
    int error = check(&run);
    if (error) return error;

    size_t pool_rows = run.layer.pool.size * run.layer.pool.size, panel = pools_only ? SIDE : PANEL_COLUMNS;
    while (panel / SIDE * pool_rows > SUM_ROWS) panel /= 2;
    flynn_matrix_begin();
    for (; run.filter < layer->outputs; run.filter += panel) {
        run.filters = least(panel, layer->outputs - run.filter);
        run.tiles = divide_up(run.filters, SIDE);
        run_panel(&run);
    }
    return flynn_matrix_end();
}

int flynn_convolve(const struct flynn_layer *layer, struct flynn_images shape, const int8_t *input, void *output) {
    return run_layer(layer, shape, input, output, false);
}

int flynn_dense(const struct flynn_layer *layer, size_t batch, size_t inputs, const int8_t *input, void *output) {
    struct flynn_layer pointwise = {layer->outputs, layer->weights, layer->scales, layer->activation,
                                    .kernel = {.height = 1, .width = 1}};
    return flynn_convolve(&pointwise, (struct flynn_images){batch, 1, 1, inputs}, input, output);
}

int flynn_max_pool(struct flynn_pool pool, struct flynn_images shape, const int8_t *input, int8_t *output) {
    int8_t identity[SIDE][SIDE] = {0};
    struct flynn_scale unit[SIDE];
    for (size_t i = 0; i < SIDE; i++) identity[i][i] = 1, unit[i] = (struct flynn_scale){.multiplier = 1};
    struct flynn_layer layer = {shape.channels, identity[0], unit, .kernel = {.height = 1, .width = 1}, pool};
    return run_layer(&layer, shape, input, output, true);
}
