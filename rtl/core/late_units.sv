// The units that finish after their instruction commits: the divider, the FPU and, outside the core,
// the vector unit. Their results take turns with missed loads at the port for late results.
module late_units
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
  import alu_pkg::loaded_value;
(
  input  logic            clk,
  input  logic            rst,
  input  logic [2:0]      frm,
  input  logic            fp_enabled,

  input  logic            valid,
  input  kind_e           kind,
  input  instruction_t    instruction,
  input  logic            reads_float,  // In place of the integer operand `a`.
  input  logic            has_result,
  input  word_t           a,
  input  word_t           b,
  input  word_t           floats [3],
  output verdict_t        verdict,

  output logic            offer_valid,
  output vector_offer_t   offer,
  input  logic            offer_done,
  input  logic            offer_trapped,
  input  exception_e      offer_cause,
  input  logic            vector_result_valid,
  output logic            vector_result_ready,
  input  late_result_t    vector_result,

  input  logic            late_load_valid,
  output logic            late_load_ready,
  input  late_load_t      late_load,

  output logic            late_valid,
  output late_result_t    late,
  output logic            float_valid,
  output register_write_t float,
  output fp_flags_t       fp_flags,
  output logic            idle
);
  logic         divider_ready, quotient_valid, quotient_ready, fpu_ready, fpu_valid, fpu_idle, configures;
  word_t        first, quotient;
  reg_t         quotient_rd_q;
  late_result_t fpu_result;
  fp_flags_t    fpu_flags;

  assign first = reads_float ? floats[0] : a;

  integer_divider #(.EarlyOut(1'b1)) divider (
    .clk, .rst, .in_valid(valid && kind == KIND_DIVIDE), .in_ready(divider_ready), .in_signed(!instruction[12]),
    .in_remainder(instruction[13]), .in_width({1'b1, !instruction[3]}), .in_dividend(a), .in_divisor(b),
    .out_valid(quotient_valid), .out_ready(quotient_ready), .out_result(quotient)
  );

  always_ff @(posedge clk) if (divider_ready) quotient_rd_q <= instruction[11:7];

  fpu fpu (
    .clk, .rst, .in_valid(valid && kind == KIND_FPU), .in_ready(fpu_ready), .in_instruction(instruction), .in_frm(frm),
    .in_a(first), .in_b(floats[1]), .in_c(floats[2]),
    .out_valid(fpu_valid), .out(fpu_result), .out_flags(fpu_flags), .idle(fpu_idle)
  );

  assign offer_valid = valid && kind == KIND_VECTOR;
  assign offer       = '{instruction: instruction, rs1: first, rs2: b, frm: frm, fp_enabled: fp_enabled};
  assign configures  = instruction[6:0] == OPCODE_OP_V && instruction[14:12] == 3'd7;

  always_comb begin
    verdict = '{done: kind == KIND_FPU ? fpu_ready : divider_ready, trapped: 1'b0, cause: offer_cause,
                deferred: has_result, replayed: 1'b0, stall: stall_t'(CORE_STALL_UNIT)};
    if (kind == KIND_VECTOR) begin
      verdict.done     = offer_done;
      verdict.trapped  = offer_trapped;
      verdict.deferred = has_result && !configures;
      verdict.stall    = stall_t'(CORE_STALL_VECTOR);
    end
  end

  // ---- Results. The FPU cannot wait, so it goes first. ----

  logic fpu_takes_port;

  assign fpu_takes_port      = fpu_valid && !fpu_result.to_fp;
  assign late_load_ready     = !fpu_takes_port;
  assign quotient_ready      = late_load_ready && !late_load_valid;
  assign vector_result_ready = quotient_ready && !quotient_valid;
  assign late_valid          = !vector_result_ready || vector_result_valid;

  always_comb
    if (fpu_takes_port)       late = fpu_result;
    else if (late_load_valid) late = {late_load.tag.to_fp, late_load.tag.rd, loaded_value(late_load.tag, late_load.data)};
    else if (quotient_valid)  late = {1'b0, quotient_rd_q, quotient};
    else                      late = vector_result;

  assign float_valid = fpu_valid && fpu_result.to_fp;
  assign float       = '{rd: fpu_result.rd, value: fpu_result.value};
  assign fp_flags    = fpu_valid ? fpu_flags : '0;
  assign idle        = fpu_idle && divider_ready;
endmodule
