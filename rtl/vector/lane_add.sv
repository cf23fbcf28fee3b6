// A lane's add pipe: integer and fixed-point add, logic, shifts and compares, and all floating point
// but multiply and divide. lane_pkg describes the ports.
//
// Timing: AddLatency stages, one word a cycle, never stalled. Two fp_adders take the additions and
// conversions, one for a double or the low single and one for the high single. Everything else goes
// through this module's own stages: widen, compute, and round and narrow.
module lane_add
  import system_pkg::*;
  import lane_pkg::*;
  import lane_simd_pkg::*;
(
  input  logic        clk,
  input  logic        rst,

  input  logic        in_valid,
  input  lane_op_t    in_op,
  input  word_t       in_a,
  input  word_t       in_b,
  input  elements_t   in_active,
  input  elements_t   in_mask,

  output logic        out_valid,
  output word_t       out_result,
  output elements_t   out_mask,
  output lane_flags_t out_flags
);
  // What travels beside a word. The last two say how the adders' results make it up.
  typedef struct packed {
    logic valid;
    logic own;     // It is in this module's stages, and not in the adders'.
    logic whole;   // The low adder's result fills it.
    logic halves;  // The results are 16 bits wide.
  } stage_t;

  stage_t                  entering;
  stage_t [AddLatency-1:0] stages_q;
  word_t                   a, b;

  assign a         = in_op.swap ? in_b : in_a;
  assign b         = in_op.swap ? in_a : in_b;
  assign out_valid = stages_q[2].valid;

  always_ff @(posedge clk) stages_q <= rst ? '0 : {stages_q[1:0], entering};

  // ---- Floating-point additions and conversions ----

  logic [1:0]          adder_starts;
  fp_add_pkg::add_op_t low_op, high_op;
  logic                low_valid, high_valid;
  word_t               low_a, low_b, low_sum;
  fp_flags_t           low_flags, high_flags;
  // verilator lint_off UNUSEDSIGNAL
  word_t               high_sum;  // A single.
  // verilator lint_on UNUSEDSIGNAL

  always_comb begin
    entering     = '0;
    adder_starts = '0;
    low_op       = 'x;
    high_op      = '0;
    low_a        = 'x;
    low_b        = 'x;
    if (in_valid) begin
      entering = '{valid: 1'b1, own: !(in_op.operation inside {[LANE_FADD:LANE_FLOAT_TO_INT]}),
                   whole: in_op.width == WIDTH_64, halves: in_op.narrowing};
      if (!entering.own) begin
        adder_starts = {in_active[1] && !entering.whole, in_active[0]};
        low_op       = lane_float_pkg::adder_op(in_op, entering.whole);
        high_op      = lane_float_pkg::adder_op(in_op, 1'b0);
        low_a        = a;
        low_b        = b;
        if (in_op.a_narrow[0] && in_op.operation != LANE_INT_TO_FLOAT) low_a = fp_pkg::widen(in_a[31:0]);
        if (in_op.b_narrow) low_b = fp_pkg::widen(in_b[31:0]);
      end
    end
  end

  fp_adder low_adder (
    .clk, .rst, .in_valid(adder_starts[0]), .in_op(low_op), .in_a(low_a), .in_b(low_b),
    .out_valid(low_valid), .out_result(low_sum), .out_flags(low_flags)
  );

  fp_adder high_adder (
    .clk, .rst, .in_valid(adder_starts[1]), .in_op(high_op),
    .in_a({32'd0, a[63:48], in_op.a_narrow[0] ? a[31:16] : a[47:32]}), .in_b(b >> 32),
    .out_valid(high_valid), .out_result(high_sum), .out_flags(high_flags)
  );

  // ---- Everything else ----

  lane_op_t    widened_op_q, computed_op_q;
  elements_t   widened_active_q, computed_active_q, mask_q;
  word_t       a_q, b_q, value_q, result_q;
  marks_t      marks_q;
  fp_flags_t   computed_flags_q;
  lane_flags_t flags_q;

  always_ff @(posedge clk) begin
    if (stages_q[1].own) begin : finishing
      logic saturated;
      result_q <= lane_integer_pkg::finish(computed_op_q, value_q, marks_q, computed_active_q, saturated);
      out_mask <= from_marks(marks_q, computed_op_q.width);
      flags_q  <= '{saturated: saturated, fp: computed_flags_q};
    end
    if (stages_q[0].own) begin : computing
      marks_t    marks;
      fp_flags_t flags;
      if (widened_op_q.operation >= LANE_FMIN)
        value_q <= lane_float_pkg::compute_floats(widened_op_q, a_q, b_q, widened_active_q[1:0], marks, flags);
      else begin
        flags   = '0;
        value_q <= lane_integer_pkg::compute(widened_op_q, a_q, b_q, mask_q, marks);
      end
      marks_q           <= marks & all_marked(WIDTH_8);
      computed_flags_q  <= flags;
      computed_op_q     <= widened_op_q;
      computed_active_q <= widened_active_q;
    end
    if (entering.own) begin
      a_q <= a;
      b_q <= b;
      if (in_op.a_narrow != '0) a_q <= widen_integers(a, in_op.width, in_op.a_narrow, in_op.a_signed);
      if (in_op.b_narrow)       b_q <= widen_integers(b, in_op.width, 2'd1, in_op.b_signed);
      mask_q           <= in_mask;
      widened_op_q     <= in_op;
      widened_active_q <= in_active;
    end
  end

  always_comb begin
    out_result = result_q;
    out_flags  = flags_q;
    if (out_valid && !stages_q[2].own) begin
      out_result = low_sum;
      if (!stages_q[2].whole) out_result[63:32] = high_sum[31:0];
      if (!stages_q[2].whole && stages_q[2].halves) out_result[31:16] = high_sum[15:0];
      out_flags = '{saturated: 1'b0, fp: (low_valid ? low_flags : '0) | (high_valid ? high_flags : '0)};
    end
  end
endmodule
