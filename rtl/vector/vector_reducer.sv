// Folds rows of elements into one, by passing them through the add pipes.
//
// A row that arrives is combined with whichever partial result is leaving the pipes, so rows come
// one a cycle and up to four partial results circulate. After the last row these are paired off,
// and the survivor is folded in halves. Inactive elements are replaced by the operation's identity.
// An ordered sum is the same with rows of one element, which the sequencer spaces out.
//
// Timing: a pass takes AddLatency + 1 cycles.
module vector_reducer
  import system_pkg::*;
  import lane_pkg::*;
  import vector_pkg::*;
  import vector_row_pkg::*;
(
  input  logic      clk,
  input  logic      rst,

  input  logic      clear,       // The result has been used.
  input  lane_op_t  op,          // These three hold while a reduction runs.
  input  logic      in_order,
  input  word_t     seed,

  input  logic      row_valid,   // Never stalled.
  input  row_t      row,
  input  row_mask_t row_active,  // By element.
  input  logic      row_upper,   // Narrow elements are in the upper half of the row.
  input  logic      more_rows,   // After any that is valid now.

  output logic      settled,     // The result is ready, or an ordered sum can take an element in the next cycle.
  output word_t     result,

  output fold_t     fold,
  output row_t      fold_a,
  output row_t      fold_b,
  input  logic      folded_valid,
  input  row_t      folded
);
  logic       seeded_q;    // An element has been active. Until then the seed is the result, unrounded.
  logic       holding_q;   // `fold_a` has a partial result that waits for a partner.
  logic [2:0] partials_q;  // In the pipes.
  column_t    half_q;      // Bytes in half of what remains to be folded.

  logic [AddLatency-3:0] passing_q;  // The stages that are more than one cycle from the end of the pipes.

  function automatic word_t identity_of(operation_e operation, logic is_signed, logic rounds_down, width_e width);
    /*verilator no_inline_task*/
    word_t signs = splat(64'd1 << ((8 << width) - 1), width);
    case (operation)
      LANE_AND:             return '1;
      LANE_MIN:             return is_signed ? ~signs : '1;
      LANE_MAX:             return is_signed ? signs : '0;
      LANE_FADD:            return rounds_down ? '0 : signs;  // Rounding down, +0 + -0 is -0.
      LANE_FMIN, LANE_FMAX: return ~signs;                    // A quiet NaN.
      default:              return '0;
    endcase
  endfunction

  assign settled = in_order && more_rows ? !(row_valid && row_active != '0) && !fold.valid && passing_q == '0
                                         : partials_q == '0 && !row_valid;
  assign result  = seeded_q ? fold_a[63:0] : seed;

  always_ff @(posedge clk) begin
    fold.valid <= 1'b0;
    passing_q  <= (AddLatency - 2)'({passing_q, fold.valid});
    if ((row_valid && row_active != '0) || (folded_valid && more_rows && !in_order)) begin : taking_a_row
      width_e    width;
      row_mask_t bytes;
      word_t     identity;
      row_t      a, b;
      width = width_e'(op.width - 2'(op.b_narrow));
      bytes = row_valid ? bytes_of(row_active, width) << (row_upper ? RowBytes / 2 : 0) : '0;
      identity = identity_of(op.operation, op.a_signed, op.rounding == 3'd2, width);
      blend(bytes, row, {RowWords{identity}}, b);
      identity = identity_of(op.operation, op.a_signed, op.rounding == 3'd2, op.width);
      blend(seeded_q ? '0 : first_of(index_t'(1) << op.width), row_t'(seed), {RowWords{identity}}, a);
      if (folded_valid)    fold_a <= folded;
      else if (!holding_q) fold_a <= a;
      if (!folded_valid) partials_q <= partials_q + 1'b1;
      fold_b    <= b;
      fold      <= '{1'b1, op, row_upper, in_order ? row_mask_t'(1) : '1};
      seeded_q  <= 1'b1;
      holding_q <= 1'b0;
    end else if (folded_valid) begin
      fold.op.b_narrow <= 1'b0;
      if (holding_q) begin
        fold_b     <= folded;
        fold.valid <= 1'b1;
        holding_q  <= 1'b0;
      end else begin
        fold_a <= folded;
        if (partials_q == 3'd1 && !in_order && half_q >> op.width != '0) begin
          for (int i = 0; i < RowShift; i++) if (half_q[i]) fold_b[8*RowBytes/2-1:0] <= (RowBits / 2)'(folded >> (8 << i));
          fold.valid  <= 1'b1;
          fold.active <= first_of(index_t'(half_q) >> op.width);
          half_q      <= half_q >> 1;
        end else begin
          holding_q  <= 1'b1;
          partials_q <= partials_q - 1'b1;
        end
      end
    end
    if (clear || rst) begin
      {seeded_q, holding_q} <= '0;
      half_q                <= column_t'(RowBytes / 2);
    end
    if (rst) {fold.valid, passing_q, partials_q} <= '0;
  end
endmodule
