// Runs ACTIVATE: takes accumulator rows through matrix_activation into the buffer.
//
//   for each tile of Side columns         read their scales from the buffer
//     for each position of the window     write one row of bytes
//       for each pixel in the window      read one accumulator row
//
// Timing: an accumulator row a cycle. The pipeline empties between tiles, while the scales change.
// Its results queue for the buffer's write port, and a row is read only if its result will have room.
module matrix_activator
  import coherence_pkg::*, matrix_pkg::*;
(
  input  logic            clk,
  input  logic            rst,

  input  logic            job_valid,
  output logic            job_ready,     // Its last byte is in the buffer.
  input  job_t            job,

  output logic            scales_valid,  // Reads are never stalled, and take two cycles.
  output pointer_t        scales_address,
  input  flit_t           scales_data,
  output logic            sums_valid,
  output pointer_t        sums_address,
  input  sums_t           sums,

  input  logic            write_free,
  output logic [Side-1:0] write_mask,
  output pointer_t        write_address,
  output bytes_t          write_data
);
  localparam int unsigned ScaleFlits = Side * ScaleBytes / FlitBytes;
  localparam int unsigned Results    = 16;

  typedef enum logic [1:0] {SCALING, READING, EMPTYING} phase_e;

  phase_e                    phase_q;
  window_t                   window;
  field_t                    column_q, columns_left, written_q;
  sum_row_t                  tile_q, down_q, across_q;  // The last two within the window.
  logic [3:0]                flit_q;
  logic [$clog2(Results):0]  owed_q;                    // Results begun and not yet written.
  logic                      read, ends_row, ends_window, last, last_tile, emptied, result_valid, write;
  // verilator lint_off UNUSEDSIGNAL
  logic [24:0]               x, y;                      // The decoder has kept these within the accumulators.
  field_t                    image_row;
  logic                      first, result_room;
  // verilator lint_on UNUSEDSIGNAL

  assign window       = job.command.operand.window;
  assign columns_left = job.command.columns - column_q;
  assign last_tile    = columns_left <= field_t'(Side);
  assign ends_row     = across_q + 1'b1 == sum_row_t'(window.span);
  assign ends_window  = ends_row && down_q + 1'b1 == sum_row_t'(window.rows);
  assign read         = phase_q == READING && !owed_q[$clog2(Results)];
  assign emptied      = phase_q == EMPTYING && owed_q == '0;
  assign job_ready    = emptied && last_tile;

  assign scales_valid   = job_valid && phase_q == SCALING;
  assign scales_address = pointer_t'(32'(job.command.scales) + ScaleBytes * column_q + FlitBytes * flit_q);

  matrix_positions positions (
    .clk, .rst, .command(job.command), .step(read && ends_window), .x, .y, .image_row, .first, .last
  );

  always_ff @(posedge clk) begin
    if (scales_valid) begin
      flit_q <= flit_q == 4'(ScaleFlits - 1) ? '0 : flit_q + 1'b1;
      if (flit_q == 4'(ScaleFlits - 1)) phase_q <= READING;
    end
    if (read) begin
      across_q <= ends_row ? '0 : across_q + 1'b1;
      if (ends_row) down_q <= ends_window ? '0 : down_q + 1'b1;
      if (ends_window && last) phase_q <= EMPTYING;
    end
    if (write) written_q <= written_q + job.command.columns;
    if (emptied) begin
      phase_q   <= SCALING;
      tile_q    <= last_tile ? '0 : tile_q + 1'b1;
      column_q  <= last_tile ? '0 : column_q + field_t'(Side);
      written_q <= '0;
    end
    owed_q <= owed_q + $bits(owed_q)'(read && ends_window) - $bits(owed_q)'(write);
    if (rst) {phase_q, flit_q, across_q, down_q, tile_q, column_q, written_q, owed_q} <= '0;
  end

  // ---- The pipeline: find the pixel, read its row, activate it, and queue the result ----

  sum_row_t               pixel_q;
  logic [2:0]             valid_q, last_q;
  logic [1:0]             scaling_q;
  flit_t [ScaleFlits-1:0] scales_q;
  logic                   activated_valid;
  bytes_t                 activated;

  assign sums_valid   = valid_q[0];
  assign sums_address = pointer_t'({sum_row_t'(job.command.accumulator) + pixel_q * job.tiles + tile_q,
                                    $clog2(SumRowBytes)'(0)});

  always_ff @(posedge clk) begin
    valid_q   <= rst ? '0 : {valid_q[1:0], read};
    last_q    <= {last_q[1:0], ends_window};
    scaling_q <= {scaling_q[0], scales_valid};
    if (read)
      pixel_q <= (sum_row_t'(image_row) + sum_row_t'(y) + down_q) * sum_row_t'(window.width) + sum_row_t'(x) + across_q;
    if (scaling_q[1]) scales_q <= $bits(scales_q)'({scales_data, scales_q} >> $bits(flit_t));
  end

  matrix_activation activation (
    .clk, .rst, .scales(scales_q), .relu(job.command.flags[Relu]), .sigmoid(job.command.flags[Sigmoid]),
    .in_valid(valid_q[2]), .in_last(last_q[2]), .in_sums(sums), .out_valid(activated_valid), .out_row(activated)
  );

  fifo #(.payload_t(bytes_t), .Depth(Results)) results (
    .clk, .rst, .in_valid(activated_valid), .in_ready(result_room), .in_payload(activated),
    .out_valid(result_valid), .out_ready(write_free), .out_payload(write_data)
  );

  assign write         = result_valid && write_free;
  assign write_mask    = write ? Side'(first_bytes(int'(columns_left))) : '0;
  assign write_address = pointer_t'(field_t'(job.command.buffer + written_q + column_q));
endmodule
