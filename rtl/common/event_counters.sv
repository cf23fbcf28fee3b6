// The statistics counters of one unit, indexed by its list in config/counters.
//
// Name an instance `<group>_counters`: the testbench finds it by that name and reads `count_q`.
// Nothing in the design depends on these counters, so synthesis drops them.
module event_counters #(
  parameter int unsigned Count    = 1,
  parameter int unsigned StepBits = 1
) (
  input logic                           clk,
  input logic                           rst,
  input logic [Count-1:0][StepBits-1:0] steps  // What to add to each counter in this cycle.
);
  logic [63:0] count_q [Count] /*verilator public_flat_rd*/;

  // No logic reads the counts, so blocking writes cannot race; they simulate faster.
  // verilator lint_off BLKSEQ
  always @(posedge clk) begin
    if (rst)              for (int i = 0; i < Count; i++) count_q[i] = '0;
    else if (steps != '0) for (int i = 0; i < Count; i++) count_q[i] += 64'(steps[i]);
  end
  // verilator lint_on BLKSEQ
endmodule
