// MEM: finishes what EX could not, hands at most one instruction to a unit, and commits.
//
// This is the only place where an instruction changes anything, or traps. A unit sees an instruction
// only once nothing older can cancel it, and from then on no interrupt can take it back.
//
// Timing: the slots enter together on `load`. The older may commit without the younger.
module memory_stage
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
(
  input  logic             clk,
  input  logic             rst,

  input  logic             load,
  input  slots_t           in_valid,
  input  slot_uops_t       in_uops,
  input  slot_words_t      in_a,
  input  slot_words_t      in_b,
  input  slots_t           in_executed,
  input  slot_words_t      in_results,
  input  outcome_t         in_outcome,
  input  word_t            product,

  output slot_registers_t  registers,        // Those that the slots write, or zero.
  output slot_words_t      early_results,
  output slots_t           executed,         // In EX, so that their results are ready to forward.
  input  write_registers_t written_registers,
  input  write_words_t     written_values,
  input  logic [31:0]      awaited,
  input  logic [31:0]      awaited_float,

  input  logic             preempt,          // An interrupt or the debugger wants the oldest instruction's place.
  input  logic             single,           // Commit one instruction at a time.
  output logic             preempted,

  output logic             unit_valid,       // Held until the verdict is done.
  output uop_t             unit_uop,
  output word_t            unit_a,
  output word_t            unit_b,
  input  verdict_t         verdict,
  input  word_t            unit_result,

  output slots_t           valid,
  output slot_uops_t       uops,
  output slots_t           late,             // Running in this stage's ALUs.
  output slots_t           committed,
  output slot_registers_t  result_registers,
  output slot_words_t      results,
  output logic             late_mispredicted,

  output logic             flow_committed,   // A branch or jump.
  output resolution_t      flow
);
  localparam int unsigned Last = Issue - 1;

  slot_words_t a_q, b_q, results_q, a, b, late_results;
  outcome_t    early_outcome_q, late_outcome;
  slots_t      for_unit_q, for_flow_q, unfinished, a_ready, b_ready, ready;
  logic        unit_started_q;

  always_ff @(posedge clk) begin
    unit_started_q <= unit_valid && !verdict.done;
    if (load) begin
      valid           <= in_valid;
      executed        <= in_executed;
      early_outcome_q <= in_outcome;
      for (int s = 0; s < Issue; s++) begin
        registers[s]     <= in_valid[s] ? in_uops[s].control.rd : Zero;
        for_unit_q[s]    <= in_uops[s].control.needs.unit;
        for_flow_q[s]    <= in_uops[s].control.needs.flow;
        results_q[s]     <= in_results[s];
        a_q[s]           <= in_a[s];
        b_q[s]           <= in_b[s];
      end
      if (in_valid[0]) begin
        for (int s = 0; s < Issue; s++) uops[s] <= in_uops[s];
        if (in_uops[0].control.needs.unit)         unit_uop <= in_uops[0];
        else if (in_uops[Last].control.needs.unit) unit_uop <= in_uops[Last];
      end
    end else begin
      valid <= valid & ~committed;
      if (committed[0]) registers[0] <= Zero;
      for (int s = 0; s < Issue; s++) begin
        a_q[s] <= a[s];
        b_q[s] <= b[s];
      end
    end
    if (rst) valid <= '0;
  end

  // ---- Operands ----

  always_comb
    for (int s = 0; s < Issue; s++) early_results[s] = uops[s].control.needs.multiplier ? product : results_q[s];

  assign unfinished = valid & ~executed;
  assign late       = unfinished & ~for_unit_q & a_ready & b_ready;

  bypass #(.InMemory(1'b1)) bypass (
    .enable(unfinished), .uops, .held_a(a_q), .held_b(b_q), .partner(Zero), .memory_registers(registers),
    .memory_values(early_results), .memory_ready(executed), .written_registers, .written_values, .awaited,
    .a_ready, .b_ready, .a, .b
  );

  integer_unit integer_unit (.enable(late), .uops, .a, .b, .results(late_results), .outcome(late_outcome));

  // A write must not pass an older one to the same register that is, or may yet be, deferred.
  always_comb begin
    ready = valid & a_ready & b_ready;
    if (awaited != '0) for (int s = 0; s < Issue; s++) if (awaited[registers[s]]) ready[s] = 1'b0;
    if (Issue > 1 && for_unit_q[0] && registers[0] == registers[Last] && registers[0] != Zero) ready[Last] = 1'b0;
    if (awaited_float != '0)
      if ((unit_uop.control.reads_f[0] && awaited_float[unit_uop.bits[19:15]]) ||
          (unit_uop.control.reads_f[1] && awaited_float[unit_uop.bits[24:20]]) ||
          (unit_uop.control.reads_f[2] && awaited_float[unit_uop.bits[31:27]]) ||
          (unit_uop.control.writes_f && awaited_float[unit_uop.bits[11:7]])) ready &= ~for_unit_q;
  end

  assign unit_a = for_unit_q[0] ? a[0] : a[Last];
  assign unit_b = for_unit_q[0] ? b[0] : b[Last];

  // ---- Commit ----

  slots_t cleared;  // Ready, with nothing older in the way but perhaps the unit's verdict.

  assign preempted = preempt && valid != '0 && !unit_started_q;

  always_comb begin
    cleared = preempted ? '0 : ready;
    if (valid[0] && (!ready[0] || single || (late_outcome.mispredicted && for_flow_q[0]))) cleared &= slots_t'(1);
  end

  assign unit_valid = (cleared & for_unit_q) != '0;

  always_comb begin
    committed = cleared;
    if (unit_valid && (!verdict.done || verdict.trapped || verdict.replayed))
      committed = for_unit_q[0] ? '0 : cleared & slots_t'(1);
    for (int s = 0; s < Issue; s++) begin
      result_registers[s] = committed[s] && !(for_unit_q[s] && verdict.deferred) ? registers[s] : Zero;
      results[s] = executed[s] ? early_results[s] : for_unit_q[s] ? unit_result : late_results[s];
    end
  end

  assign flow_committed    = (committed & for_flow_q) != '0;
  assign late_mispredicted = flow_committed && late_outcome.mispredicted;

  always_comb begin : resolve
    logic first;
    first = for_flow_q[0];
    flow  = '0;
    if (flow_committed)
      flow = '{backward: first ? uops[0].immediate[31] : uops[Last].immediate[31],
               key: (first ? uops[0].pc[12:1] : uops[Last].pc[12:1]) +
                    12'(&(first ? uops[0].first_parcel[1:0] : uops[Last].first_parcel[1:0])),
               guess: first ? uops[0].prediction : uops[Last].prediction,
               outcome: (late & for_flow_q) != '0 ? late_outcome : early_outcome_q};
  end
endmodule
