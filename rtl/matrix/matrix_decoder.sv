// Checks the oldest command, and works out what it touches. Only a sound command goes on to an engine,
// so nothing further on has to test a bound.
//
// Timing: four steps of a cycle each, with one level of multipliers in each of the first three.
// The command stays at the head of its queue meanwhile.
module matrix_decoder
  import config_pkg::*, system_pkg::*, matrix_pkg::*;
(
  input  logic       clk,
  input  logic       rst,

  input  logic       command_valid,
  output logic       command_ready,
  input  command_t   command,
  output error_e     refusal,

  output logic       job_valid,
  input  logic       job_ready,
  output engine_e    job_engine,
  output job_t       job,
  output footprint_t footprint,

  input  logic       writes_done  // Every cache sees what the commands so far have written.
);
  function automatic extent_t times(extent_t a, extent_t b);
    logic [2*$bits(extent_t)-1:0] product = a * b;
    return product[2*$bits(extent_t)-1:$bits(extent_t)] != '0 ? '1 : extent_t'(product);
  endfunction

  function automatic logic fits(field_t first, extent_t count, int unsigned capacity);
    return 32'(first) + 32'(count) <= capacity;
  endfunction

  function automatic range_t range_of(field_t first, extent_t count);
    return '{pointer_t'(first), pointer_t'(first) + pointer_t'(count)};
  endfunction

  window_t window;
  memory_t memory;
  range_t  scales;
  logic    multiplies, activates, transfers, writes_sums, uses_buffer, uses_sums;

  assign window      = command.operand.window;
  assign memory      = command.operand.memory;
  assign scales      = range_of(command.scales, extent_t'(ScaleBytes * command.columns));
  assign multiplies  = command.opcode == Multiply;
  assign activates   = command.opcode == Activate;
  assign transfers   = !multiplies && !activates;
  assign writes_sums = command.opcode == WriteHost && command.flags[FromAccumulators];
  assign uses_buffer = command.opcode != ReadWeights && !writes_sums;
  assign uses_sums   = !transfers || writes_sums;

  // ---- Sizes ----

  logic [2:0]  step_q;
  extent_t     tiles_q, row_bytes_q, positions_q, image_q, depth_q, outputs_q, inputs_q, panel_q, bytes_q, sums_q;
  logic [31:0] last_y_q, last_x_q;  // Where the last window starts.
  logic [47:0] last_row_q;          // Where the last row starts, from the first.
  logic [48:0] memory_limit_q;

  always_ff @(posedge clk) if (command_valid) begin
    if (step_q == 0) begin
      tiles_q     <= extent_t'((32'(command.columns) + Side - 1) / Side);
      row_bytes_q <= extent_t'(command.columns) << (writes_sums ? 2 : 0);
      positions_q <= times(extent_t'(command.rows), transfers ? 1 : extent_t'(command.across));
      image_q     <= times(extent_t'(window.height), extent_t'(window.width));
      depth_q     <= times(extent_t'(window.rows), extent_t'(window.span));
      last_y_q    <= 32'(field_t'(command.rows - 1'b1)) * 32'(window.stride);
      last_x_q    <= 32'(field_t'(command.across - 1'b1)) * 32'(window.step);
      last_row_q  <= 48'(field_t'(command.rows - 1'b1)) * 48'(memory.pitch[31:0]);
    end
    if (step_q == 1) begin
      outputs_q      <= times(positions_q, transfers ? 1 : extent_t'(command.images));
      inputs_q       <= times(image_q, extent_t'(command.images));
      panel_q        <= times(depth_q, extent_t'(command.columns));
      memory_limit_q <= 49'(memory.address[31:0]) + 49'(last_row_q) + 49'(row_bytes_q);
    end
    if (step_q == 2) begin
      bytes_q <= multiplies ? inputs_q : times(outputs_q, extent_t'(command.columns));
      sums_q  <= times(activates ? inputs_q : outputs_q, tiles_q);
    end
  end

  // ---- Checks ----

  pointer_t weights_q;  // Bytes in the weight FIFO, once all earlier commands are done.

  function automatic logic is_known();
    case (command.opcode)
      ReadHost, ReadWeights: return command.flags == '0;
      Multiply:              return command.flags <= 3;
      Activate:              return command.flags <= 2;
      WriteHost:             return command.flags <= 1;
      default:               return 1'b0;
    endcase
  endfunction

  function automatic error_e check();
    if (!is_known()) return UNKNOWN_COMMAND;
    if (outputs_q == '0 || command.columns == '0 || (!transfers && depth_q == '0)) return BAD_SHAPE;
    if (activates && (last_y_q + 32'(window.rows) > 32'(window.height) ||
                      last_x_q + 32'(window.span) > 32'(window.width))) return BAD_SHAPE;
    if (transfers && ({memory.pitch[63:32], memory.address[63:32]} != '0 || memory.address < RamBase ||
                      64'(memory_limit_q) > RamBase + RamBytes)) return OUTSIDE_MEMORY;
    if (uses_buffer && !fits(command.buffer, bytes_q, BufferBytes)) return OUTSIDE_BUFFER;
    if (activates && 32'(command.scales) + ScaleBytes * command.columns > BufferBytes) return OUTSIDE_BUFFER;
    if (activates && overlap(range_of(command.buffer, bytes_q), scales)) return BAD_SHAPE;
    if (uses_sums && !fits(command.accumulator, sums_q, AccumulatorRows)) return OUTSIDE_ACCUMULATORS;
    if (command.opcode == ReadWeights && 32'(weights_q) + 32'(bytes_q) > BufferBytes) return WEIGHTS_OVERFLOW;
    if (multiplies && panel_q > extent_t'(weights_q)) return WEIGHTS_MISSING;
    return NO_ERROR;
  endfunction

  // ---- Dispatch ----

  // One span covers all the memory that is still being written. A read of any of it waits here.
  logic        writing_q, sound_q, reads_written;
  paddr_t      written_first_q;
  logic [32:0] written_limit_q;
  field_t      rows_q;
  pointer_t    job_bytes_q;

  assign reads_written = job_engine == LOADER && writing_q && memory.address[32:0] < written_limit_q &&
                         33'(written_first_q) < memory_limit_q[32:0];
  assign job_valid     = sound_q && !reads_written;
  assign command_ready = job_valid && job_ready;

  always_ff @(posedge clk) begin
    refusal <= NO_ERROR;
    if (command_valid && step_q != 4) step_q <= step_q + 1'b1;
    if (step_q == 3) begin
      automatic error_e error = check();
      // Rows that follow each other in memory move as one, so that no line moves twice.
      automatic logic joins = transfers && !writes_sums && memory.pitch[31:0] == 32'(command.columns);
      refusal     <= error;
      sound_q     <= error == NO_ERROR;
      job_engine  <= multiplies ? MULTIPLIER : command.opcode <= ReadWeights ? LOADER : DRAIN;
      rows_q      <= joins ? 1 : command.rows;
      job_bytes_q <= pointer_t'(multiplies ? panel_q : joins ? bytes_q : row_bytes_q);
    end

    if (writes_done) writing_q <= 1'b0;
    if (command_ready) begin
      if (command.opcode == ReadWeights)             weights_q <= weights_q + pointer_t'(bytes_q);
      if (multiplies && !command.flags[KeepWeights]) weights_q <= weights_q - pointer_t'(panel_q);
      if (command.opcode == WriteHost) begin
        writing_q <= 1'b1;
        if (!writing_q || memory.address[31:0] < written_first_q) written_first_q <= memory.address[31:0];
        if (!writing_q || memory_limit_q[32:0] > written_limit_q) written_limit_q <= memory_limit_q[32:0];
      end
    end

    if (rst || command_ready || refusal != NO_ERROR) {step_q, sound_q} <= '0;
    if (rst) {refusal, weights_q, writing_q} <= '0;
  end

  always_comb begin
    job       = 'x;
    footprint = '0;
    if (sound_q) begin
      job              = '{command, job_bytes_q, sum_row_t'(tiles_q)};
      job.command.rows = rows_q;
      if (command.opcode inside {ReadHost, Activate}) footprint.writes = range_of(command.buffer, bytes_q);
      else if (uses_buffer)                           footprint.reads  = range_of(command.buffer, bytes_q);
      if (activates) footprint.reads = scales;
      if (uses_sums) footprint.sums  = range_of(command.accumulator, sums_q);
    end
  end
endmodule
