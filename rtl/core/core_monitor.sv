// Watches the core for the testbench: the statistics, and in the checked model each retirement, late
// result and trap. It steers nothing, so synthesis drops it.
module core_monitor
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import csr_pkg::*;
  import core_pkg::*;
(
  input logic            free_clk,
  input logic            rst,
  input logic            started,
  input stall_t          cause,
  input slots_t          committed,
  input slots_t          late,
  input logic            flow_valid,
  input logic [1:0]      flow_event,
  input logic            walk_done,
  input logic            trap_valid,

  // verilator lint_off UNUSEDSIGNAL
  // (Only the checked model reads these.)
  input logic            clk,
  input hart_id_t        hart_id,
  input uop_t            uops [Issue],
  input register_write_t results [Issue],
  input logic            deferred,
  input logic            late_valid,
  input late_result_t    late_result,
  input logic            float_valid,
  input register_write_t float,
  input cause_t          trap_cause,
  input word_t           trap_pc,
  input word_t           trap_value
  // verilator lint_on UNUSEDSIGNAL
);
  logic [CORE_COUNTERS-1:0][1:0] steps;

  always_comb begin
    steps = '0;
    if (started) begin
      steps[5'(cause)]            = 2'd1;
      steps[CORE_RETIRED]         = 2'($countones(committed));
      steps[CORE_PAIRED]          = 2'(Issue > 1 && &committed);
      steps[CORE_BRANCHES]        = 2'(flow_valid && !flow_event[1]);
      steps[CORE_BRANCH_MISSES]   = 2'(flow_valid && flow_event == 2'b01);
      steps[CORE_JUMP_MISSES]     = 2'(flow_valid && flow_event == 2'b11);
      steps[CORE_LATE_OPERATIONS] = 2'($countones(committed & late));
      steps[CORE_WALKS]           = 2'(walk_done);
      steps[CORE_TRAPS]           = 2'(trap_valid);
    end
  end

  event_counters #(.Count(CORE_COUNTERS), .StepBits(2)) core_counters (.clk(free_clk), .rst, .steps);

`ifdef FLYNN_CHECKED
  import probe_pkg::*;

  always @(posedge clk)
    if (!rst && started) begin
      if (late_valid && (late_result.to_fp || late_result.rd != Zero))
        probe_write_back(32'(hart_id), late_result.to_fp, 32'(late_result.rd), late_result.value);
      if (float_valid) probe_write_back(32'(hart_id), 1'b1, 32'(float.rd), float.value);
      for (int s = 0; s < Issue; s++)
        if (committed[s]) begin : report_commit
          automatic int unsigned writes = uops[s].control.writes_f ? 2 : 32'(uops[s].control.rd != Zero);
          probe_commit(32'(hart_id), uops[s].pc, as_fetched(uops[s].bits, uops[s].first_parcel), writes,
                       writes == 0 ? 0 : 32'(uops[s].bits[11:7]), results[s].value,
                       writes != 0 && deferred && runs_in_unit(uops[s].control.kind));
        end
      if (trap_valid) probe_trap(32'(hart_id), trap_pc, cause_word(trap_cause), trap_value);
    end
`endif
endmodule
