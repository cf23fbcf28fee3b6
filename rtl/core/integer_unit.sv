// One slot's ALU, with the logic that resolves a branch or jump. EX has one per slot, and so has MEM.
//
// Timing: combinational.
module integer_unit
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
  import alu_pkg::*;
(
  input  logic     enable,
  input  uop_t     uop,
  input  word_t    a,
  input  word_t    b,
  output word_t    result,
  output outcome_t outcome
);
  always_comb begin : compute
    logic  indirect, taken, mispredicted;
    word_t next_pc;
    {result, indirect, taken, mispredicted, next_pc} = '0;
    if (enable) begin
      if (uop.control.kind == KIND_ALU)
        result = alu(uop.control.alu_op, uop.control.word, uop.control.unsigned_word, a, b);
      else begin
        indirect     = uop.control.kind == KIND_JALR;
        taken        = uop.control.kind != KIND_BRANCH || branch_taken(uop.bits[14:12], a, b);
        result       = following_pc(uop.pc, uop.first_parcel);
        next_pc      = ((indirect ? a : uop.pc) + sign_extend(uop.immediate)) & ~64'd1;
        mispredicted = taken != uop.prediction.taken || (indirect && next_pc != b);
        if (!taken) next_pc = result;
      end
    end
    outcome = '{mispredicted: mispredicted, taken: taken, next_pc: next_pc};
  end
endmodule
