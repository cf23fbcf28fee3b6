// The vector unit's counters, and its reports to lockstep. Nothing in the design depends on it.
module vector_monitor
  import config_pkg::*;
  import system_pkg::*;
  import vector_pkg::*;
(
  input logic      clk,
  input logic      rst,
  // verilator lint_off UNUSEDSIGNAL
  input hart_id_t  hart_id,  // For lockstep.
  // verilator lint_on UNUSEDSIGNAL
  input statuses_t status,
  input logic      queue_full
);
  localparam int unsigned EachUnit = VECTOR_STORE_BUSY - VECTOR_LOAD_BUSY;

  logic [VECTOR_COUNTERS-1:0][3:0] steps;

  always_comb begin
    steps                    = '0;
    steps[VECTOR_QUEUE_FULL] = 4'(queue_full);
    for (int u = 0; u < Units; u++) begin
      if (status[u].done) steps[VECTOR_INSTRUCTIONS] += 4'd1;
      case (status[u].activity)
        IS_STEPPING:       steps[VECTOR_LOAD_BUSY+EachUnit*u] = 4'd1;
        WAITS_TO_READ:     steps[VECTOR_LOAD_WAIT_OPERAND+EachUnit*u] = 4'd1;
        WAITS_TO_WRITE:    steps[VECTOR_LOAD_WAIT_RESULT+EachUnit*u] = 4'd1;
        WAITS_FOR_ADDRESS: steps[u==int'(TO_LOAD)?VECTOR_LOAD_WAIT_ADDRESS : VECTOR_STORE_WAIT_ADDRESS] = 4'd1;
        WAITS_FOR_CACHE:   steps[u==int'(TO_LOAD)?VECTOR_LOAD_WAIT_CACHE : VECTOR_STORE_WAIT_CACHE] = 4'd1;
        WAITS_FOR_PIPE:    steps[u==int'(TO_CROSS)?VECTOR_CROSS_WAIT_PIPE : VECTOR_MULTIPLY_WAIT_DIVIDE] = 4'd1;
        default: ;
      endcase
    end
  end

  event_counters #(.Count(VECTOR_COUNTERS), .StepBits(4)) vector_counters (.clk, .rst, .steps);

`ifdef FLYNN_CHECKED
  always_ff @(posedge clk)
    if (!rst)
      for (int u = 0; u < Units; u++) if (status[u].done) probe_pkg::probe_vector_done(32'(hart_id), status[u].tag);
`endif
endmodule
