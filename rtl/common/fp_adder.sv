// Floating-point add, subtract and every conversion.
//
// Timing: three stages (order, align and add, normalise and round), one operation a cycle, never
// stalled. The outputs are registers. A single-precision result is NaN-boxed.
module fp_adder
  import system_pkg::*;
  import fp_add_pkg::*;
(
  input  logic      clk,
  input  logic      rst,

  input  logic      in_valid,
  input  add_op_t   in_op,
  input  word_t     in_a,
  input  word_t     in_b,

  output logic      out_valid,
  output word_t     out_result,
  output fp_flags_t out_flags
);
  logic [2:0]   valid_q;
  add_control_t ordered_q, added_q;
  word_t        larger_q, smaller_q, sum_q;

  assign out_valid = valid_q[2];

  always_ff @(posedge clk) begin
    if (valid_q[1]) begin : finish
      fp_flags_t flags;
      // Not an if-else: Verilator would make that a ?: and call both functions, and both would set `flags`.
      if (added_q.to_integer)  out_result <= saturate_integer(added_q, sum_q, flags);
      if (!added_q.to_integer) out_result <= fp_pkg::normalise_and_round(added_q.draft, sum_q, '0, flags);
      out_flags <= flags;
    end
    if (valid_q[0]) begin : add
      word_t sum;
      added_q <= align_and_add(ordered_q, larger_q, smaller_q, sum);
      sum_q   <= sum;
    end
    if (in_valid) begin : order
      word_t larger, smaller;
      ordered_q <= order_operands(in_op, in_a, in_b, larger, smaller);
      larger_q  <= larger;
      smaller_q <= smaller;
    end
    valid_q <= rst ? '0 : {valid_q[1:0], in_valid};
  end
endmodule
