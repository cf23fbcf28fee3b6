// A stage's ALUs, one for each slot, and the logic that resolves its branch or jump. EX has one, and so has MEM.
//
// Timing: combinational.
module integer_unit
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
  import alu_pkg::*;
(
  input  slots_t      enable,
  input  slot_uops_t  uops,
  input  slot_words_t a,
  input  slot_words_t b,
  output slot_words_t results,
  output outcome_t    outcome
);
  localparam int unsigned Last = Issue - 1;

  word_t link;

  always_comb begin : resolve
    logic  first, indirect, taken;
    kind_e kind;
    word_t pc, x, y, target;
    {indirect, taken, kind, pc, x, y, target, link} = 'x;
    outcome = '0;
    first   = uops[0].control.needs.flow;
    if (first ? enable[0] : enable[Last] && uops[Last].control.needs.flow) begin
      kind     = first ? uops[0].control.kind : uops[Last].control.kind;
      pc       = first ? uops[0].pc : uops[Last].pc;
      x        = first ? a[0] : a[Last];
      y        = first ? b[0] : b[Last];
      indirect = kind == KIND_JALR;
      taken    = branch_taken(first ? uops[0].bits[14:12] : uops[Last].bits[14:12], x, y) || kind != KIND_BRANCH;
      link     = following_pc(pc, first ? uops[0].first_parcel : uops[Last].first_parcel);
      target   = ((indirect ? x : pc) + sign_extend(first ? uops[0].immediate : uops[Last].immediate)) & ~64'd1;
      outcome  = '{mispredicted: taken != (first ? uops[0].prediction.taken : uops[Last].prediction.taken) ||
                                 (indirect && target != y),
                   taken: taken, next_pc: taken ? target : link};
    end
  end

  always_comb
    for (int s = 0; s < Issue; s++) begin
      results[s] = link;
      if (enable[s] && uops[s].control.kind == KIND_ALU)
        results[s] = alu(uops[s].control.alu_op, uops[s].control.word, uops[s].control.unsigned_word, a[s], b[s]);
    end
endmodule
