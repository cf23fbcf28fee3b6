// Shows the checked model's testbench which instruction each sequencer is working on: as named signals
// for waveforms, and as calls from which it draws pipeline diagrams. It steers nothing.
//
// Timing: like the sequencers' own `activity`, it tells of the cycle before.
`ifdef FLYNN_CHECKED
module vector_trace
  import system_pkg::*;
  import vector_pkg::*;
(
  input logic             clk,
  input logic             rst,
  input hart_id_t         hart_id,
  input logic             queued,  // The instruction on offer enters the queue.
  input tag_t             queued_tag,
  input logic [31:0]      offered,
  input logic [Units-1:0] start,
  input tag_t             started_tag,
  input status_t          status [Units]
);
  import "DPI-C" function void pipeline_vector_queued(input int unsigned hart, input byte unsigned tag);
  import "DPI-C" function void pipeline_vector_step(
    input int unsigned hart, input byte unsigned tag, input int unsigned unit, input int unsigned activity);
  import "DPI-C" function void pipeline_vector_done(input int unsigned hart, input byte unsigned tag);

  logic [31:0] instructions_q [2**$bits(tag_t)];
  tag_t        current_q [Units], shown_q [Units];
  // verilator lint_off UNUSEDSIGNAL
  logic [31:0] in_sequencer [Units];  // Zero for an idle one.
  // verilator lint_on UNUSEDSIGNAL

  always_comb
    for (int u = 0; u < Units; u++) in_sequencer[u] = status[u].activity != IS_IDLE ? instructions_q[shown_q[u]] : '0;

  always @(posedge clk)
    if (!rst) begin
      if (queued) begin
        instructions_q[queued_tag] <= offered;
        pipeline_vector_queued(32'(hart_id), queued_tag);
      end
      for (int u = 0; u < Units; u++) begin
        if (start[u]) current_q[u] <= started_tag;
        shown_q[u] <= current_q[u];
        if (status[u].activity != IS_IDLE) pipeline_vector_step(32'(hart_id), shown_q[u], u, 32'(status[u].activity));
        if (status[u].done) pipeline_vector_done(32'(hart_id), status[u].tag);
      end
    end
endmodule
`endif
