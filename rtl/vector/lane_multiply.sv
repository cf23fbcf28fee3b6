// A lane's multiply pipe: integer, fixed-point and floating-point multiply and multiply-add.
// lane_pkg describes the ports.
//
// Timing: MultiplyLatency stages, one word a cycle, never stalled. Two fp_fmas take the floating
// point, one for a double or the low single and one for the high single. Integers go through this
// module's own stages: widen, multiply, sum the partial products, and accumulate or round.
module lane_multiply
  import system_pkg::*;
  import lane_pkg::*;
  import lane_simd_pkg::*;
  import lane_integer_pkg::*;
(
  input  logic        clk,
  input  logic        rst,

  input  logic        in_valid,
  input  lane_op_t    in_op,
  input  word_t       in_a,
  input  word_t       in_b,
  input  word_t       in_c,
  input  elements_t   in_active,

  output logic        out_valid,
  output word_t       out_result,
  output lane_flags_t out_flags
);
  logic [MultiplyLatency-1:0] valid_q;
  logic [MultiplyLatency-1:0] own_q;  // The word is in this module's stages, and not in the FMAs'.

  logic                own;
  logic [1:0]          fma_starts;
  fp_fma_pkg::fma_op_t low_op, high_op;
  word_t               a, c;

  assign a         = in_op.swap ? in_c : in_a;
  assign c         = in_op.swap ? in_a : in_c;
  assign out_valid = valid_q[MultiplyLatency-1];

  always_comb begin
    own        = 1'b0;
    fma_starts = '0;
    low_op     = 'x;
    high_op    = '0;
    if (in_valid) begin
      own        = !in_op.operation[3];
      fma_starts = own ? '0 : {in_active[1] && in_op.width != WIDTH_64, in_active[0]};
      low_op     = lane_float_pkg::fma_op(in_op, in_op.width == WIDTH_64);
      high_op    = lane_float_pkg::fma_op(in_op, 1'b0);
    end
  end

  always_ff @(posedge clk) begin
    valid_q <= rst ? '0 : {valid_q[2:0], in_valid};
    own_q   <= {own_q[2:0], own};
  end

  // ---- Floating point ----

  logic       low_valid, high_valid;
  word_t      low_result;
  fp_flags_t  low_flags, high_flags;
  // verilator lint_off UNUSEDSIGNAL
  word_t      high_result;  // A single.
  // verilator lint_on UNUSEDSIGNAL

  fp_fma low_fma (
    .clk, .rst, .in_valid(fma_starts[0]), .in_op(low_op), .in_a(a), .in_b, .in_c(c),
    .out_valid(low_valid), .out_result(low_result), .out_flags(low_flags)
  );

  fp_fma #(.Singles(1'b1)) high_fma (
    .clk, .rst, .in_valid(fma_starts[1]), .in_op(high_op), .in_a(a >> 32), .in_b(in_b >> 32), .in_c(c >> 32),
    .out_valid(high_valid), .out_result(high_result), .out_flags(high_flags)
  );

  // ---- Integers ----

  lane_op_t  widened_op_q, multiplied_op_q, summed_op_q;
  elements_t widened_active_q, multiplied_active_q, summed_active_q;
  word_t     a_q, b_q, c_q;
  word_t     lower_q, upper_q, inner_q, outer_q, multiplied_other_q;
  word_t     low_q, high_q, summed_other_q;
  word_t     result_q;
  logic      saturated_q;

  always_ff @(posedge clk) begin
    if (own_q[2]) begin : finishing
      logic saturated;
      result_q    <= finish_product(summed_op_q, low_q, high_q, summed_other_q, summed_active_q, saturated);
      saturated_q <= saturated;
    end
    if (own_q[1]) begin : summing
      word_t low, high;
      low  = lower_q;
      high = upper_q;
      if (multiplied_op_q.width == WIDTH_64) sum_products(lower_q, upper_q, inner_q, outer_q, low, high);
      low_q           <= low;
      high_q          <= high;
      summed_other_q  <= multiplied_other_q;
      summed_op_q     <= multiplied_op_q;
      summed_active_q <= multiplied_active_q;
    end
    if (own_q[0]) begin : multiplying
      word_t lower, upper, inner, outer;
      multiply(widened_op_q.width, a_q, b_q, lower, upper, inner, outer);
      lower_q             <= lower;
      upper_q             <= upper;
      inner_q             <= inner;
      outer_q             <= outer;
      multiplied_other_q  <= correction(widened_op_q, a_q, b_q, c_q);
      multiplied_op_q     <= widened_op_q;
      multiplied_active_q <= widened_active_q;
    end
    if (own) begin
      a_q <= a;
      b_q <= in_b;
      if (in_op.b_narrow) begin
        a_q <= widen_integers(a, in_op.width, 2'd1, in_op.a_signed);
        b_q <= widen_integers(in_b, in_op.width, 2'd1, in_op.b_signed);
      end
      c_q              <= c;
      widened_op_q     <= in_op;
      widened_active_q <= in_active;
    end
  end

  always_comb begin
    out_result = result_q;
    out_flags  = '{saturated: saturated_q, fp: '0};
    if (out_valid && !own_q[3]) begin
      out_result = high_valid ? {high_result[31:0], low_result[31:0]} : low_result;
      out_flags  = '{saturated: 1'b0, fp: (low_valid ? low_flags : '0) | (high_valid ? high_flags : '0)};
    end
  end
endmodule
