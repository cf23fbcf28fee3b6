// A lane's divide pipe: integer divide and remainder, floating-point divide and square root.
// lane_pkg describes the ports.
//
// Timing: one word at a time, whose elements take turns in a divider. The time depends only on the
// operation and the width, so that all lanes finish together. `out_valid` lasts one cycle, in which
// the next word can be taken.
module lane_divide
  import system_pkg::*;
  import lane_pkg::*;
(
  input  logic        clk,
  input  logic        rst,

  input  logic        in_valid,
  output logic        in_ready,
  // verilator lint_off UNUSEDSIGNAL
  input  lane_op_t    in_op,      // Nothing here widens or narrows.
  input  elements_t   in_active,  // Only floats raise flags, and a word has at most two.
  // verilator lint_on UNUSEDSIGNAL
  input  word_t       in_a,
  input  word_t       in_b,

  output logic        out_valid,
  output word_t       out_result,
  output lane_flags_t out_flags
);
  logic       busy_q, is_float_q, is_signed_q, modulo_q;
  width_e     width_q;
  logic [2:0] remaining_q;    // Elements after the current one.
  logic [1:0] active_q;
  word_t      a_q, b_q;       // Elements leave at the bottom as their results enter `a_q` at the top.

  fp_divide_pkg::divide_op_t float_op_q;

  logic      integer_valid, float_valid;
  word_t     integer_result, float_result;
  fp_flags_t float_flags;

  assign in_ready   = !busy_q;
  assign out_result = a_q;

  // A divider takes the current element as soon as it has delivered the last, so its ready tells nothing.
  // verilator lint_off PINCONNECTEMPTY
  integer_divider #(.EarlyOut(1'b0)) integers (
    .clk, .rst,
    .in_valid(busy_q && !is_float_q), .in_ready(), .in_signed(is_signed_q), .in_remainder(modulo_q),
    .in_width(width_q), .in_dividend(a_q), .in_divisor(b_q),
    .out_valid(integer_valid), .out_ready(1'b1), .out_result(integer_result)
  );

  fp_divider floats (
    .clk, .rst,
    .in_valid(busy_q && is_float_q), .in_ready(), .in_op(float_op_q),
    .in_a(a_q), .in_b(b_q),
    .out_valid(float_valid), .out_ready(1'b1), .out_result(float_result), .out_flags(float_flags)
  );
  // verilator lint_on PINCONNECTEMPTY

  function automatic word_t shift_in(word_t element, logic [63:8] rest, width_e width);
    unique case (width)
      WIDTH_8:  return {element[7:0], rest[63:8]};
      WIDTH_16: return {element[15:0], rest[63:16]};
      WIDTH_32: return {element[31:0], rest[63:32]};
      WIDTH_64: return element;
    endcase
  endfunction

  always_ff @(posedge clk) begin
    out_valid <= 1'b0;
    if (!busy_q) begin
      if (in_valid) begin
        busy_q      <= 1'b1;
        is_float_q  <= in_op.operation[3];
        modulo_q    <= in_op.operation[0];
        is_signed_q <= in_op.a_signed;
        float_op_q  <= {in_op.operation[0], in_op.width == WIDTH_64, in_op.rounding};
        width_q     <= in_op.width;
        remaining_q <= 3'd7 >> in_op.width;
        active_q    <= in_active[1:0];
        a_q         <= in_op.swap ? in_b : in_a;
        b_q         <= in_op.swap ? in_a : in_b;
        out_flags   <= '0;
      end
    end else if (integer_valid || float_valid) begin
      if (float_valid && active_q[0]) out_flags.fp <= out_flags.fp | float_flags;
      busy_q      <= remaining_q != '0;
      out_valid   <= remaining_q == '0;
      remaining_q <= remaining_q - 3'd1;
      active_q    <= active_q >> 1;
      a_q         <= shift_in(float_valid ? float_result : integer_result, a_q[63:8], width_q);
      b_q         <= shift_in('0, b_q[63:8], width_q);
    end
    if (rst) {busy_q, out_valid} <= '0;
  end
endmodule
