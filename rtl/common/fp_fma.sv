// Floating-point multiply and fused multiply-add: a * b + c, rounded once.
//
// Timing: four stages (exponents, multiply and align, add, normalise and round), one operation a
// cycle, never stalled. The outputs are registers. A single-precision result is NaN-boxed.
module fp_fma
  import system_pkg::*;
  import fp_pkg::*;
  import fp_fma_pkg::*;
#(
  parameter bit Singles = 1'b0  // Builds a smaller unit, which must not be given doubles.
) (
  input  logic      clk,
  input  logic      rst,

  input  logic      in_valid,
  input  fma_op_t   in_op,
  input  word_t     in_a,
  input  word_t     in_b,
  input  word_t     in_c,

  output logic      out_valid,
  output word_t     out_result,
  output fp_flags_t out_flags
);
  logic [3:0]   valid_q;
  fma_control_t compared_q;
  word_t        a_q, b_q, c_q;
  draft_t       multiplied_q;
  word_t        product_high_q, product_low_q, addend_top_q, addend_high_q, addend_low_q;
  draft_t       added_q;
  word_t        sum_high_q, sum_low_q;

  assign out_valid = valid_q[3];

  always_ff @(posedge clk) begin
    if (valid_q[2]) begin : rounding
      fp_flags_t flags;
      out_result <= normalise_and_round(added_q, sum_high_q, sum_low_q, flags);
      out_flags  <= flags;
    end
    if (valid_q[1]) begin : adding
      word_t high, low;
      added_q    <= add(Singles, multiplied_q, product_high_q, product_low_q, addend_top_q, addend_high_q,
                        addend_low_q, high, low);
      sum_high_q <= high;
      sum_low_q  <= low;
    end
    if (valid_q[0]) begin : multiplying
      word_t top, high, low;
      multiply(a_q, b_q, high, low);
      product_high_q <= high;
      product_low_q  <= low;
      align(Singles, c_q, compared_q.distance, top, high, low);
      addend_top_q  <= top;
      addend_high_q <= high;
      addend_low_q  <= low;
      multiplied_q  <= compared_q.draft;
    end
    if (in_valid) begin
      compared_q <= compare_exponents(in_op, in_a, in_b, in_c);
      a_q        <= significand(in_a, in_op.factors_double && !Singles);
      b_q        <= significand(in_b, in_op.factors_double && !Singles);
      c_q        <= in_op.has_addend ? significand(in_c, in_op.is_double && !Singles) : '0;
    end
    valid_q <= rst ? '0 : {valid_q[2:0], in_valid};
  end
endmodule
