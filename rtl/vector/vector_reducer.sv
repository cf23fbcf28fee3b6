// Folds rows of elements into one, by passing them through the add pipes.
//
// Four partial results circulate, and row i is combined with the (i mod 4)th as that leaves the pipes,
// so rows can come one a cycle. After the last row the four are paired off, and the survivor is folded
// in halves. Inactive elements are replaced by the operation's identity. An ordered sum is the same
// with rows of one element and a single partial result.
//
// Promise: the tree depends on vl and vtype alone, as the specification demands of vfredusum (14.3).
// Timing: a pass takes AddLatency + 1 cycles. A late row waits for its partial result to come round.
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

  output logic      ready,       // For a row in the next cycle; after the last, with the result.
  output word_t     result,

  output fold_t     fold,
  output row_t      fold_a,
  output row_t      fold_b,
  input  logic      folded_valid,
  input  row_t      folded
);
  logic       seeded_q;    // The seed has entered the pipes.
  logic       active_q;    // An element has been active. Until then the seed is the result, and raises no flag.
  logic       holding_q;   // `fold_a` has a partial result that waits for a partner.
  logic [2:0] partials_q;  // In the pipes.
  column_t    half_q;      // Bytes in half of what remains to be folded.
  logic [2:0] phase_q;     // Cycles since the last row came, modulo a pass.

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

  logic takes_row, is_empty;

  assign takes_row = row_valid && (!in_order || row_active[0]);
  assign is_empty  = partials_q == '0 && !takes_row;
  assign ready     = is_empty || (more_rows && (takes_row ? !in_order : phase_q == (in_order ? 3'(AddLatency) : '0)));
  assign result    = active_q ? fold_a[63:0] : seed;

  always_ff @(posedge clk) begin
    fold.valid <= 1'b0;
    phase_q    <= takes_row ? 3'd1 : phase_q == 3'(AddLatency) ? '0 : phase_q + 1'b1;
    if (takes_row || (folded_valid && more_rows && !in_order)) begin : taking_a_row
      width_e    width;
      row_mask_t bytes;
      word_t     identity;
      row_t      a, b;
      logic      is_active;
      is_active = active_q || (row_valid && row_active != '0);
      width     = width_e'(op.width - 2'(op.b_narrow));
      bytes     = row_valid ? bytes_of(row_active, width) << (row_upper ? RowBytes / 2 : 0) : '0;
      identity  = identity_of(op.operation, op.a_signed, op.rounding == 3'd2, width);
      if (!is_active) identity = '0;
      blend(bytes, row, {RowWords{identity}}, b);
      identity = identity_of(op.operation, op.a_signed, op.rounding == 3'd2, op.width);
      blend(seeded_q ? '0 : first_of(index_t'(1) << op.width), row_t'(seed), {RowWords{identity}}, a);
      if (folded_valid)    fold_a <= folded;
      else if (!holding_q) fold_a <= a;
      if (!folded_valid) partials_q <= partials_q + 1'b1;
      fold_b    <= b;
      fold      <= '{1'b1, op, row_upper, in_order ? row_mask_t'(1) : '1};
      if (!is_active) fold.op <= '{operation: LANE_OR, width: op.width, default: '0};
      active_q  <= is_active;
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
          for (int i = 0; i < RowShift; i++)
            if (half_q[i]) fold_b[RowBits/2-1:0] <= (RowBits / 2)'(folded >> (8 << i));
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
      {seeded_q, active_q, holding_q} <= '0;
      half_q                          <= column_t'(RowBytes / 2);
    end
    if (rst) {fold.valid, partials_q} <= '0;
  end
endmodule
