// The matrix unit's sizes, commands and errors. docs/matrix.md says what each command does.
package matrix_pkg;
  import config_pkg::*;
  import system_pkg::*;
  import coherence_pkg::*;

  localparam int unsigned Side            = ArraySize > 0 ? ArraySize : 4;
  localparam int unsigned BufferBytes     = Side < 16 ? 4096 * Side : 65536;  // And as many in the weight FIFO.
  localparam int unsigned AccumulatorRows = 512;
  localparam int unsigned QueueDepth      = 32;
  localparam int unsigned ScaleBytes      = 8;

  localparam int unsigned SumRowBytes  = 4 * Side;
  localparam int unsigned SumReadBytes = SumRowBytes > FlitBytes ? SumRowBytes : FlitBytes;

  typedef logic [15:0]                        field_t;
  typedef logic [16:0]                        pointer_t;  // A byte on the chip. The top bit tells full from empty.
  typedef logic [17:0]                        extent_t;   // A size that saturates, above every capacity.
  typedef logic [$clog2(AccumulatorRows)-1:0] sum_row_t;
  typedef logic [Side-1:0][7:0]               bytes_t;
  typedef logic [Side-1:0][31:0]              sums_t;

  // ---- Commands ----

  localparam logic [7:0] ReadHost = 1, ReadWeights = 2, Multiply = 3, Activate = 4, WriteHost = 5;

  // Bits of `flags`, for Multiply, Activate and WriteHost in turn.
  localparam int unsigned Accumulate = 0, KeepWeights = 1;
  localparam int unsigned Relu = 0, Sigmoid = 1;
  localparam int unsigned FromAccumulators = 0;

  // A window that slides over images. Across, Multiply counts bytes and Activate counts pixels.
  typedef struct packed {
    logic signed [15:0] left, top;       // Zero padding.
    field_t             step, stride;    // Across and down.
    field_t             span, rows;      // Of the window.
    field_t             width, height;   // Of an image.
  } window_t;

  typedef struct packed {
    word_t pitch, address;
  } memory_t;

  typedef union packed {
    window_t window;
    memory_t memory;
  } operand_t;

  typedef struct packed {
    operand_t   operand;
    field_t     scales, images, across, rows;
    field_t     columns, accumulator, buffer;
    logic [7:0] flags, opcode;
  } command_t;

  typedef enum logic [3:0] {
    NO_ERROR, UNKNOWN_COMMAND, BAD_SHAPE, OUTSIDE_MEMORY, OUTSIDE_BUFFER, OUTSIDE_ACCUMULATORS,
    WEIGHTS_OVERFLOW, WEIGHTS_MISSING, QUEUE_OVERFLOW, PARTIAL_WRITE
  } error_e;

  // ---- Checked commands ----

  typedef enum logic [1:0] {LOADER, MULTIPLIER, DRAIN} engine_e;

  typedef struct packed {
    command_t command;
    pointer_t bytes;  // In each row of a transfer, or in a multiplication's panel of weights.
    sum_row_t tiles;  // Accumulator rows for each row of results, modulo their number.
  } job_t;

  // From `first` up to, but not including, `limit`. All zeros is empty.
  typedef struct packed {
    pointer_t first, limit;
  } range_t;

  typedef struct packed {
    range_t reads, writes;  // In the buffer.
    range_t sums;           // Accumulator rows.
  } footprint_t;

  // The part of a transfer that lies in one line of memory.
  typedef struct packed {
    pointer_t            origin;  // Where on the chip the line's byte 0 would be.
    logic [OffsetBits:0] first, limit;
    logic                last;    // Of the transfer.
  } piece_t;

  typedef struct packed {
    sum_row_t row;
    logic     adds;
    logic     last;  // Of the command.
  } sum_tag_t;

  function automatic logic overlap(range_t a, range_t b);
    return a.first < b.limit && b.first < a.limit;
  endfunction

  // verilator lint_off UNUSEDSIGNAL
  // A function reads only part of its argument.
  function automatic flit_mask_t first_bytes(int count);
    return count < 0 ? '0 : count >= FlitBytes ? '1 : ~('1 << count[$clog2(FlitBytes)-1:0]);
  endfunction

  function automatic flit_mask_t flit_bytes(piece_t piece, beat_t beat);
    int skipped = FlitBytes * int'(beat);
    return first_bytes(int'(piece.limit) - skipped) & ~first_bytes(int'(piece.first) - skipped);
  endfunction

  function automatic pointer_t flit_origin(piece_t piece, beat_t beat);
    return piece.origin + pointer_t'(FlitBytes * beat);
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
