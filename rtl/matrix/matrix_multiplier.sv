// Runs MULTIPLY: feeds the array with tiles of weights, and with the rows of an im2col matrix that is
// never stored. In an image whose channels lie together, each row of the window is one run of bytes.
//
//   for each row of the window
//     for each band of Side bytes along it         (Side rows of the panel of weights)
//       for each tile of Side columns              swap the array's weights
//         for each position of the window          read the band there, with zeros for padding
//
// Timing: a tile takes a cycle for each position, and at least Side. Each band starts as soon as its
// own weights have arrived. `feed_*` come two cycles after their reads, as the bytes do.
module matrix_multiplier
  import coherence_pkg::*, matrix_pkg::*;
(
  input  logic            clk,
  input  logic            rst,

  input  logic            job_valid,
  output logic            job_ready,
  input  job_t            job,
  output logic            lacks_weights,

  input  logic            buffer_free,
  output logic            buffer_valid,
  output pointer_t        buffer_address,
  output logic [Side-1:0] buffer_mask,

  input  pointer_t        weights_arrived,
  output pointer_t        weights_freed,
  output logic            weights_valid,
  output pointer_t        weights_address,
  output logic [Side-1:0] weights_mask,

  output logic            feed_valid,
  output logic            feed_swap,
  output sum_tag_t        feed_tag
);
  typedef logic [$clog2(Side):0] count_t;

  function automatic count_t at_most_side(field_t count);
    return count >= field_t'(Side) ? count_t'(Side) : count_t'(count);
  endfunction

  function automatic logic [Side-1:0] lanes_below(int count);
    return Side'(first_bytes(count));
  endfunction

  // ---- The loops ----

  window_t     window;
  field_t      window_row_q, band_q, column_q, image_row, band_left, columns_left;
  pointer_t    panel_q, band_offset_q, band_end;
  sum_row_t    tile_q, position_q;  // Their sum is the accumulator row, from the command's first.
  logic [24:0] x, y;
  logic        first, last, last_tile, last_band, last_row, swap, resting_q;
  count_t      loading_q;           // Cycles until the array can take another tile.

  assign window       = job.command.operand.window;
  assign band_left    = window.span - band_q;
  assign columns_left = job.command.columns - column_q;
  assign last_tile    = columns_left <= field_t'(Side);
  assign last_band    = last_tile && band_left <= field_t'(Side);
  assign last_row     = last_band && window_row_q + 1'b1 == window.rows;
  assign band_end     = band_offset_q + pointer_t'(at_most_side(band_left)) * pointer_t'(job.command.columns);

  // A rest between jobs keeps two updates of one accumulator row from coming in consecutive cycles.
  assign lacks_weights = job_valid && first && (loading_q != '0 || weights_arrived - panel_q < band_end);
  assign buffer_valid  = job_valid && !lacks_weights && !resting_q && buffer_free;
  assign swap          = buffer_valid && first;
  assign job_ready     = buffer_valid && last && last_row;

  matrix_positions positions (
    .clk, .rst, .command(job.command), .step(buffer_valid), .x, .y, .image_row, .first, .last
  );

  always_ff @(posedge clk) begin
    resting_q <= job_ready;
    if (buffer_valid) begin
      position_q <= last ? '0 : position_q + job.tiles;
      if (last) begin
        tile_q   <= last_tile ? '0 : tile_q + 1'b1;
        column_q <= last_tile ? '0 : column_q + field_t'(Side);
        if (last_tile) band_offset_q <= last_row ? '0 : band_end;
        if (last_tile) band_q        <= last_band ? '0 : band_q + field_t'(Side);
        if (last_band) window_row_q  <= last_row ? '0 : window_row_q + 1'b1;
        if (last_row && !job.command.flags[KeepWeights]) panel_q <= panel_q + job.bytes;
      end
    end
    if (rst) {position_q, tile_q, column_q, band_offset_q, band_q, window_row_q, panel_q} <= '0;
  end

  // ---- im2col ----

  always_comb begin
    int row, column;
    {row, column, buffer_address, buffer_mask} = '0;
    if (job_valid) begin
      row            = int'(y) + int'(window_row_q) - int'(window.top);
      column         = int'(x) + int'(band_q) - int'(window.left);
      buffer_address = pointer_t'(field_t'(job.command.buffer + (image_row + field_t'(row)) * window.width +
                                           field_t'(column)));
      if (row >= 0 && row < int'(window.height))
        buffer_mask = lanes_below(int'(band_left)) & lanes_below(int'(window.width) - column) & ~lanes_below(-column);
    end
  end

  // ---- Weights: a row a cycle from the swap on, with zeros beyond the panel's edges ----

  pointer_t        next_weights_q;
  field_t          weights_pitch_q;
  count_t          weight_rows_q;
  logic [Side-1:0] weight_lanes_q;

  assign weights_valid   = swap || loading_q != '0;
  assign weights_address = loading_q == '0 ? panel_q + band_offset_q + pointer_t'(column_q) : next_weights_q;
  assign weights_mask    = loading_q == '0 ? lanes_below(int'(columns_left)) :
                           weight_rows_q != '0 ? weight_lanes_q : '0;

  always_ff @(posedge clk) begin
    if (loading_q == '0) weights_freed <= panel_q;
    if (swap) begin
      loading_q       <= count_t'(Side - 1);
      weight_rows_q   <= at_most_side(band_left) - 1'b1;
      weight_lanes_q  <= weights_mask;
      weights_pitch_q <= job.command.columns;
      next_weights_q  <= weights_address + pointer_t'(job.command.columns);
    end else if (loading_q != '0) begin
      loading_q      <= loading_q - 1'b1;
      weight_rows_q  <= weight_rows_q - count_t'(weight_rows_q != '0);
      next_weights_q <= next_weights_q + pointer_t'(weights_pitch_q);
    end
    if (rst) {loading_q, weights_freed} <= '0;
  end

  // ---- Alongside the reads ----

  logic     valid_q, swap_q;
  sum_tag_t tag_q;

  always_ff @(posedge clk) begin
    {feed_valid, feed_swap, feed_tag} <= {valid_q, swap_q, tag_q};
    {valid_q, swap_q}                 <= {buffer_valid, swap};
    if (buffer_valid)
      tag_q <= '{sum_row_t'(job.command.accumulator) + position_q + tile_q,
                 job.command.flags[Accumulate] || band_offset_q != '0, job_ready};
    if (rst) {feed_valid, feed_swap, valid_q, swap_q} <= '0;
  end
endmodule
