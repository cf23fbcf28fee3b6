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
  input  logic            clk,
  input  logic            rst,

  input  logic            load,
  input  slots_t          in_valid,
  input  uop_t            in_uops [Issue],
  input  word_t           in_a [Issue],
  input  word_t           in_b [Issue],
  input  slots_t          in_executed,
  input  word_t           in_results [Issue],
  input  outcome_t        in_outcome,
  input  word_t           product,

  output register_write_t in_memory [Issue],
  output slots_t          in_memory_ready,
  output logic [31:0]     written,
  input  register_write_t in_write_back [Issue+1],
  input  logic [31:0]     awaited,
  input  logic [31:0]     awaited_float,

  input  logic            preempt,          // An interrupt or the debugger wants the oldest instruction's place.
  input  logic            single,           // Commit one instruction at a time.
  output logic            preempted,

  output logic            unit_valid,       // Held until the verdict is done.
  output uop_t            unit_uop,
  output word_t           unit_a,
  output word_t           unit_b,
  input  verdict_t        verdict,
  input  word_t           unit_result,

  output slots_t          valid,
  output uop_t            uops [Issue],
  output slots_t          committed,
  output slots_t          late,             // Running in this stage's ALUs.
  output register_write_t results [Issue],
  output stall_t          stall,            // Why the oldest does not commit.

  output logic            flow_committed,   // A branch or jump.
  output logic            flow_first,
  output logic            flow_late,
  output outcome_t        flow_outcome
);
  localparam int unsigned Last = Issue - 1;

  word_t    a_q [Issue], b_q [Issue], results_q [Issue];
  word_t    a [Issue], b [Issue];
  outcome_t early_outcome_q, late_outcomes [Issue];
  slots_t   for_unit, ready;
  logic     unit_started_q, floats_ready;

  always_ff @(posedge clk) begin
    valid          <= load ? in_valid : valid & ~committed;
    unit_started_q <= unit_valid && !verdict.done;
    if (load) begin
      in_memory_ready <= in_executed;
      early_outcome_q <= in_outcome;
      if (in_valid[0]) begin
        if (runs_in_unit(in_uops[0].control.kind))         unit_uop <= in_uops[0];
        else if (runs_in_unit(in_uops[Last].control.kind)) unit_uop <= in_uops[Last];
      end
    end
    for (int s = 0; s < Issue; s++) begin
      a_q[s] <= load ? in_a[s] : a[s];
      b_q[s] <= load ? in_b[s] : b[s];
      if (load && in_valid[s]) begin
        uops[s]      <= in_uops[s];
        results_q[s] <= in_results[s];
      end
    end
    if (rst) valid <= '0;
  end

  // ---- Operands and results ----

  always_comb begin : check_floats
    automatic logic [2:0] reads = unit_uop.control.reads_f;
    floats_ready = 1'b1;
    if (awaited_float != '0)
      floats_ready = !((reads[0] && awaited_float[unit_uop.bits[19:15]]) ||
                       (reads[1] && awaited_float[unit_uop.bits[24:20]]) ||
                       (reads[2] && awaited_float[unit_uop.bits[31:27]]) ||
                       (unit_uop.control.writes_f && awaited_float[unit_uop.bits[11:7]]));
  end

  for (genvar s = 0; s < Issue; s++) begin : slots
    control_t control;
    logic     a_ready, b_ready, overtakes, unfinished;
    word_t    late_result;

    assign control      = uops[s].control;
    assign unfinished   = valid[s] && !in_memory_ready[s];
    assign for_unit[s]  = runs_in_unit(control.kind);
    assign in_memory[s] = '{rd: valid[s] ? control.rd : Zero, value: results_q[s]};

    bypass #(.Older(s)) bypass_a (.enable(unfinished), .source(control.rs1), .held(a_q[s]), .in_memory,
                                  .in_memory_ready, .in_write_back, .awaited, .ready(a_ready), .value(a[s]));
    bypass #(.Older(s)) bypass_b (.enable(unfinished), .source(control.rs2), .held(b_q[s]), .in_memory,
                                  .in_memory_ready, .in_write_back, .awaited, .ready(b_ready), .value(b[s]));

    // A write must not pass an older one to the same register that is, or may yet be, deferred.
    assign overtakes = awaited[control.rd] ||
                       (s > 0 && for_unit[0] && control.rd != Zero && control.rd == in_memory[0].rd);
    assign ready[s]  = valid[s] && a_ready && b_ready && !overtakes && (!for_unit[s] || floats_ready);
    assign late[s]   = unfinished && runs_in_alu(control.kind);

    integer_unit integer_unit (.enable(late[s]), .uop(uops[s]), .a(a[s]), .b(b[s]), .result(late_result),
                               .outcome(late_outcomes[s]));

    assign results[s] = '{rd: committed[s] && !(for_unit[s] && verdict.deferred) ? control.rd : Zero,
                          value: in_memory_ready[s] ? results_q[s] : for_unit[s] ? unit_result
                               : control.kind == KIND_MULTIPLY ? product : late_result};
  end

  assign written = (32'd1 << in_memory[0].rd | 32'd1 << in_memory[Last].rd) & ~32'd1;
  assign unit_a  = for_unit[0] ? a[0] : a[Last];
  assign unit_b  = for_unit[0] ? b[0] : b[Last];

  // ---- Commit ----

  logic unit_retires, first_lets_pass;

  assign preempted       = preempt && valid != '0 && !unit_started_q;
  assign first_lets_pass = ready[0] && !late_outcomes[0].mispredicted && !single;
  assign unit_valid      = !preempted && (for_unit[0] ? ready[0]
                                        : for_unit[Last] && ready[Last] && (!valid[0] || first_lets_pass));
  assign unit_retires    = unit_valid && verdict.done && !verdict.trapped && !verdict.replayed;

  always_comb
    for (int s = 0; s < Issue; s++)
      if (for_unit[s]) committed[s] = valid[s] && unit_retires;
      else committed[s] = ready[s] && !preempted &&
                          (s == 0 || !valid[0] || (first_lets_pass && (!for_unit[0] || unit_retires)));

  always_comb
    if (preempted || (unit_valid && verdict.done)) stall = stall_t'(CORE_STALL_FLUSH);
    else if (unit_valid)                           stall = verdict.stall;
    else                                           stall = stall_t'(CORE_STALL_SCOREBOARD);

  assign flow_first     = changes_flow(uops[0].control.kind);
  assign flow_committed = flow_first ? committed[0] : committed[Last] && changes_flow(uops[Last].control.kind);
  assign flow_late      = flow_first ? late[0] : late[Last];
  assign flow_outcome   = !flow_late ? early_outcome_q : flow_first ? late_outcomes[0] : late_outcomes[Last];
endmodule
