// Watches the core for the testbench: the statistics, and in the checked model each retirement, late
// result and trap. It steers nothing, so synthesis drops it.
module core_monitor
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import csr_pkg::*;
  import core_pkg::*;
(
  // verilator lint_off UNUSEDSIGNAL
  // (Only the checked model reads them all.)
  input logic         clk,
  input logic         free_clk,
  input logic         rst,
  input hart_id_t     hart_id,
  input logic         started,
  input stall_t       cause,
  input slots_t       committed,
  input slots_t       late,
  input slot_uops_t   uops,
  input slot_words_t  results,
  input logic         deferred,
  input logic         flow_valid,
  input logic [1:0]   flow_event,
  input logic         late_valid,
  input late_result_t late_result,
  input logic         float_valid,
  input late_result_t float,
  input logic         walk_done,
  input logic         trap_valid,
  input cause_t       trap_cause,
  input word_t        trap_pc,
  input word_t        trap_value
  // verilator lint_on UNUSEDSIGNAL
);
`ifndef SYNTHESIS
  // To the testbench this is an `event_counters`, but it visits only the counters that change.
  // verilator lint_off BLKSEQ
  if (1) begin : core_counters
    logic [63:0] count_q [int'(CORE_COUNTERS)] /*verilator public_flat_rd*/;

    always @(posedge free_clk)
      if (rst) count_q = '{default: '0};
      else if (started) begin
        count_q[5'(cause)]++;
        for (int s = 0; s < Issue; s++) begin
          count_q[CORE_RETIRED] += 64'(committed[s]);
          count_q[CORE_LATE_OPERATIONS] += {63'd0, committed[s] && late[s]};
        end
        count_q[CORE_PAIRED] += 64'(Issue > 1 && &committed);
        if (flow_valid) begin
          count_q[CORE_BRANCHES] += 64'(!flow_event[1]);
          count_q[flow_event[1] ? CORE_JUMP_MISSES : CORE_BRANCH_MISSES] += 64'(flow_event[0]);
        end
        if (walk_done)  count_q[CORE_WALKS]++;
        if (trap_valid) count_q[CORE_TRAPS]++;
      end
  end
  // verilator lint_on BLKSEQ
`endif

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
                       writes == 0 ? 0 : 32'(uops[s].bits[11:7]), results[s],
                       writes != 0 && deferred && uops[s].control.needs.unit);
        end
      if (trap_valid) probe_trap(32'(hart_id), trap_pc, cause_word(trap_cause), trap_value);
    end
`endif
endmodule
