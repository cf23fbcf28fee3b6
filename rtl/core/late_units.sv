// The arithmetic units that MEM hands instructions to: the divider, the FPU, the user's custom unit and,
// outside the core, the vector unit. Results that come after their instruction has committed take turns
// with missed loads at the port for late results.
module late_units
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
  import alu_pkg::loaded_value;
(
  input  logic          clk,
  input  logic          rst,
  input  logic [2:0]    frm,
  input  logic          fp_enabled,

  input  logic          valid,
  input  uop_t          uop,
  input  word_t         a,
  input  word_t         b,
  input  read_words_t   floats,
  output verdict_t      verdict,
  output word_t         result,

  output logic          offer_valid,
  output vector_offer_t offer,
  input  logic          offer_done,
  input  vector_reply_t offer_reply,
  input  logic          vector_result_valid,
  output logic          vector_result_ready,
  input  late_result_t  vector_result,

  input  logic          late_load_valid,
  output logic          late_load_ready,
  input  late_load_t    late_load,

  output logic          late_valid,
  output late_result_t  late,
  output logic          float_valid,
  output late_result_t  fpu_result,
  output fp_flags_t     fp_flags,
  output logic          idle
);
  logic      divider_ready, quotient_valid, quotient_ready, fpu_ready, fpu_valid, fpu_idle, custom_done, custom_legal;
  word_t     first, quotient, custom_result;
  reg_t      quotient_rd_q;
  fp_flags_t fpu_flags;
  kind_e     kind;

  assign kind  = valid ? uop.control.kind : KIND_ALU;
  assign first = uop.control.reads_f[0] ? floats[0] : a;

  integer_divider #(.EarlyOut(1'b1)) divider (
    .clk, .rst, .in_valid(kind == KIND_DIVIDE), .in_ready(divider_ready), .in_signed(!uop.bits[12]),
    .in_remainder(uop.bits[13]), .in_width({1'b1, !uop.bits[3]}), .in_dividend(a), .in_divisor(b),
    .out_valid(quotient_valid), .out_ready(quotient_ready), .out_result(quotient)
  );

  always_ff @(posedge clk) if (kind == KIND_DIVIDE && divider_ready) quotient_rd_q <= uop.control.rd;

  fpu fpu (
    .clk, .rst, .in_valid(kind == KIND_FPU), .in_ready(fpu_ready), .in_instruction(uop.bits), .in_frm(frm),
    .in_a(first), .in_b(floats[1]), .in_c(floats[2]),
    .out_valid(fpu_valid), .out(fpu_result), .out_flags(fpu_flags), .idle(fpu_idle)
  );

  custom_unit custom_unit (
    .clk, .rst, .valid(kind == KIND_CUSTOM), .instruction(uop.bits), .rs1(a), .rs2(b),
    .done(custom_done), .legal(custom_legal), .result(custom_result)
  );

  assign offer_valid = kind == KIND_VECTOR;
  assign offer       = '{instruction: uop.bits, rs1: first, rs2: b, frm: frm, fp_enabled: fp_enabled};

  always_comb begin
    {verdict, result} = '0;
    if (kind > KIND_MEMORY) begin
      verdict = '{done: kind == KIND_FPU ? fpu_ready : divider_ready, trapped: 1'b0, cause: ILLEGAL_INSTRUCTION,
                  deferred: uop.control.writes_f || uop.control.rd != Zero, replayed: 1'b0,
                  stall: stall_t'(CORE_STALL_UNIT)};
      result  = offer_reply.value;
      if (kind == KIND_VECTOR) begin
        {verdict.done, verdict.trapped, verdict.cause} = {offer_done, offer_reply.trapped, offer_reply.cause};
        verdict.deferred &= !(uop.bits[6:0] == OPCODE_OP_V && uop.bits[14:12] == 3'd7);  // vset* answers at once.
        verdict.stall     = stall_t'(CORE_STALL_VECTOR);
      end else if (kind == KIND_CUSTOM) begin
        {verdict.done, verdict.trapped, verdict.deferred} = {custom_done, !custom_legal, 1'b0};
        result = custom_result;
      end
    end
  end

  // ---- Results. The FPU cannot wait, so it goes first. ----

  assign late_load_ready     = !(fpu_valid && !fpu_result.to_fp);
  assign quotient_ready      = late_load_ready && !late_load_valid;
  assign vector_result_ready = quotient_ready && !quotient_valid;
  assign late_valid          = !vector_result_ready || vector_result_valid;

  always_comb begin
    late = 'x;
    if (late_valid) begin
      late = !late_load_ready ? fpu_result : quotient_valid ? {1'b0, quotient_rd_q, quotient} : vector_result;
      if (late_load_ready && late_load_valid)
        late = {late_load.tag.to_fp, late_load.tag.rd, loaded_value(late_load.tag, late_load.data)};
    end
  end

  assign float_valid = fpu_valid && fpu_result.to_fp;
  assign fp_flags    = fpu_valid ? fpu_flags : '0;
  assign idle        = fpu_idle && divider_ready;
endmodule
