// Loads that have left the pipeline and wait for a miss. Each takes its word from the grant's flit as
// that passes, one load a cycle, and so before any younger store or any probe can touch the line.
//
// Promise asked: `late_load_ready` comes within a bounded time, since the grant waits for it.
module l1_deferred_loads
  import config_pkg::*, system_pkg::*, coherence_pkg::*, l1_pkg::*;
(
  input  logic       clk,
  input  logic       rst,
  output logic [DeferredLoads-1:0] waiting,

  input  logic       defer_valid,
  input  miss_t      defer_miss,
  input  paddr_t     defer_address,
  input  load_tag_t  defer_tag,

  input  logic       grant_valid,
  input  miss_t      grant_miss,
  input  beat_t      grant_beat,
  input  flit_t      grant_data,
  output logic       grant_needed,   // The flit must stay.

  output logic       late_load_valid,
  input  logic       late_load_ready,
  output late_load_t late_load
);
  typedef struct packed {
    miss_t miss;
    beat_t beat;
  } flit_name_t;

  flit_name_t flit_q [DeferredLoads];
  logic [1:0] word_q [DeferredLoads];
  load_tag_t  tag_q  [DeferredLoads];
  logic [2:0] defer_entry, served_entry;
  logic       serves;

  assign defer_entry = first_of(~waiting);

  always_comb begin
    logic [DeferredLoads-1:0] due;
    {due, grant_needed, served_entry} = '0;
    if (grant_valid && waiting != '0) begin
      for (int i = 0; i < DeferredLoads; i++) due[i] = waiting[i] && flit_q[i] == {grant_miss, grant_beat};
      grant_needed = due != '0;
      served_entry = first_of(due);
    end
  end

  assign serves = grant_needed && (!late_load_valid || late_load_ready);

  always_ff @(posedge clk) begin
    if (defer_valid) begin
      waiting[defer_entry] <= 1'b1;
      flit_q[defer_entry]  <= '{defer_miss, beat_t'(defer_address % LineBytes / FlitBytes)};
      word_q[defer_entry]  <= defer_address[4:3];
      tag_q[defer_entry]   <= defer_tag;
    end
    if (late_load_ready) late_load_valid <= 1'b0;
    if (serves) begin
      waiting[served_entry] <= 1'b0;
      late_load_valid       <= 1'b1;
      late_load             <= '{tag_q[served_entry], grant_data[64*word_q[served_entry]+:64]};
    end
    if (rst) {waiting, late_load_valid} <= '0;
  end
endmodule
