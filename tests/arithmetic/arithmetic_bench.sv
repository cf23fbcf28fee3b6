// The FPU, the core's integer divider and one lane, each behind its decoder, on shared operands.
module arithmetic_bench
  import system_pkg::*;
  import lane_pkg::*;
(
  input  logic        clk,
  input  logic        rst,

  input  logic [31:0] instruction,
  input  logic [2:0]  frm,
  input  logic [1:0]  vxrm,
  input  logic [1:0]  sew,
  input  word_t       x,            // Integer register rs1.
  input  word_t       a,            // f[rs1], vs2 or the dividend.
  input  word_t       b,            // f[rs2], vs1 or the divisor.
  input  word_t       c,            // f[rs3] or vd.
  input  elements_t   active,
  input  elements_t   mask,

  // One bit or entry for each unit: the lane's pipes in the order of pipe_e, the FPU, the divider.
  input  logic [4:0]  offered,
  output logic [4:0]  ready,
  output logic [4:0]  done,
  output word_t       result[5],
  output logic [5:0]  flags[5],     // vxsat above fflags.
  output elements_t   result_mask,
  output logic [5:0]  fpu_register, // Whether it is an `f` register, above its number.
  output logic        fpu_idle,
  input  logic        take_quotient,

  // What the decoder makes of the instruction.
  output logic        legal,
  output pipe_e       pipe,
  output width_e      widths[4],    // Of vs2, vs1, vd, and the widest.
  output logic        writes_mask,
  output logic        mask_logic,
  output logic        reduction,
  output logic        use_mask
);
  lane_decoded_t        vector;
  fpu_pkg::fp_decoded_t scalar;
  logic                 is_vector;
  word_t                lane_a, lane_b, lane_c;
  late_result_t         late;
  fp_flags_t            fpu_flags;

  assign is_vector = instruction[6:0] == 7'h57;

  // An operand that the decoder calls unused is spoiled, so that the claim is tested too.
  always_comb begin
    vector = '0;
    scalar = '0;
    lane_b = b;
    if (is_vector) begin
      vector = lane_decode_pkg::decode_lane(instruction, sew, frm, vxrm);
      if (!vector.reads_vs1) lane_b = lane_decode_pkg::scalar_operand(instruction, x, sew);
    end else scalar = fpu_pkg::decode_fp(instruction, frm);
    lane_a = vector.reads_vs2 ? a : ~a;
    lane_c = vector.reads_vd ? c : ~c;
    if (vector.reduction) {lane_a, lane_b} = {b, a};
  end

  assign legal       = is_vector ? vector.legal : scalar.legal;
  assign pipe        = vector.pipe;
  assign widths      = '{vector.vs2_width, vector.vs1_width, vector.vd_width, vector.op.width};
  assign writes_mask = vector.writes_mask;
  assign mask_logic  = vector.mask_logic;
  assign reduction   = vector.reduction;
  assign use_mask    = vector.op.use_mask;
  assign ready[1:0]  = '1;

  lane_add add (
    .clk, .rst,
    .in_valid(offered[0]), .in_op(vector.op), .in_a(lane_a), .in_b(lane_b), .in_active(active), .in_mask(mask),
    .out_valid(done[0]), .out_result(result[0]), .out_mask(result_mask), .out_flags(flags[0])
  );

  lane_multiply multiply (
    .clk, .rst,
    .in_valid(offered[1]), .in_op(vector.op), .in_a(lane_a), .in_b(lane_b), .in_c(lane_c), .in_active(active),
    .out_valid(done[1]), .out_result(result[1]), .out_flags(flags[1])
  );

  lane_divide divide (
    .clk, .rst,
    .in_valid(offered[2]), .in_ready(ready[2]), .in_op(vector.op), .in_a(lane_a), .in_b(lane_b), .in_active(active),
    .out_valid(done[2]), .out_result(result[2]), .out_flags(flags[2])
  );

  fpu fpu (
    .clk, .rst,
    .in_valid(offered[3]), .in_ready(ready[3]), .in_instruction(instruction), .in_frm(frm),
    .in_a(scalar.reads_x ? x : a), .in_b(scalar.reads_rs2 ? b : ~b), .in_c(scalar.reads_rs3 ? c : ~c),
    .out_valid(done[3]), .out(late), .out_flags(fpu_flags), .idle(fpu_idle)
  );

  assign result[3]    = late.value;
  assign flags[3]     = {1'b0, fpu_flags};
  assign fpu_register = {late.to_fp, late.rd};

  integer_divider divider (
    .clk, .rst,
    .in_valid(offered[4]), .in_ready(ready[4]), .in_signed(!instruction[12]), .in_remainder(instruction[13]),
    .in_width({1'b1, !instruction[3]}), .in_dividend(a), .in_divisor(b),
    .out_valid(done[4]), .out_ready(take_quotient), .out_result(result[4])
  );

  assign flags[4] = '0;
endmodule
