// The counters that programs read: cycles, time, instructions, the causes of cycles, and predictions.
//
// One cause and at most one prediction occur in a cycle, so each family is a small RAM with one
// incrementer. They count on the ungated clock, because cycles pass while the core sleeps.
// Timing: `read_value` follows a read by a cycle, and is zero for other CSRs.
module hardware_counters
  import config_pkg::*;
  import system_pkg::*;
  import csr_pkg::*;
  import core_pkg::*;
(
  input  logic        clk,
  input  logic        free_clk,
  input  logic        running,
  input  logic        clearing,
  input  logic [3:0]  clear_index,
  input  privilege_e  privilege,

  input  csr_access_t access,
  input  word_t       write_value,
  output logic        read_exists,
  output word_t       read_value,

  input  word_t       mtime,
  input  stall_t      cause,
  input  logic [1:0]  retired,
  input  logic        flow_valid,
  input  logic [1:0]  flow_event  // Jump rather than branch; mispredicted.
);
  word_t       mcycle_q, minstret_q, causes_q [16], flows_q [FlowCounters];
  logic [31:0] inhibit_q, machine_enable_q, supervisor_enable_q;

  logic [4:0] number;
  assign number = access.address[4:0];

  function automatic logic is_cause();
    return number >= 5'(FirstCauseCounter) && number < 5'(FirstFlowCounter);
  endfunction

  function automatic logic is_flow();
    return number >= 5'(FirstFlowCounter) && number < 5'(FirstFlowCounter + FlowCounters);
  endfunction

  always_ff @(posedge clk)
    if (access.read) begin
      {read_exists, read_value} <= '0;
      if (access.address[11:5] inside {CSR_MCYCLE[11:5], CSR_CYCLE[11:5]}) begin
        read_exists <= access.address[11:5] == CSR_MCYCLE[11:5] ? number != 5'd1 : privilege == MACHINE ||
                       (machine_enable_q[number] && (privilege == SUPERVISOR || supervisor_enable_q[number]));
        if (is_cause())          read_value <= causes_q[4'(number - 5'(FirstCauseCounter))];
        else if (is_flow())      read_value <= flows_q[2'(number - 5'(FirstFlowCounter))];
        else if (number <= 5'd2) read_value <= number[1] ? minstret_q : number[0] ? mtime : mcycle_q;
      end else if (access.address == CSR_MCOUNTINHIBIT) {read_exists, read_value} <= {1'b1, 64'(inhibit_q)};
      else if (access.address == CSR_MCOUNTEREN)        {read_exists, read_value} <= {1'b1, 64'(machine_enable_q)};
      else if (access.address == CSR_SCOUNTEREN)        {read_exists, read_value} <= {1'b1, 64'(supervisor_enable_q)};
      else if (access.address[11:5] == CSR_MCOUNTINHIBIT[11:5])
        {read_exists, read_value} <= {number > 5'd2, is_cause() || is_flow() ? 64'(number) : 64'd0};
    end

  always_ff @(posedge free_clk)
    if (running || clearing) begin : count
      automatic word_t      mcycle = mcycle_q + 64'(!inhibit_q[0]);
      automatic word_t      minstret = minstret_q + (inhibit_q[2] ? '0 : 64'(retired));
      automatic logic [3:0] cause_row = cause;
      automatic logic [1:0] flow_row = flow_event;
      automatic logic       sets_cause = 1'b0, sets_flow = 1'b0;
      automatic word_t      value = '0;
      if (clearing) begin
        {mcycle, minstret, sets_cause, sets_flow, cause_row, flow_row} = {128'd0, 2'b11, clear_index, clear_index[1:0]};
        {inhibit_q, machine_enable_q, supervisor_enable_q} <= '0;
      end else if (access.write) begin
        value = write_value;
        if (access.address[11:5] == CSR_MCYCLE[11:5]) begin
          if (number == 5'd0) mcycle = value;
          if (number == 5'd2) minstret = value;
          if (is_cause())     {sets_cause, cause_row} = {1'b1, 4'(number - 5'(FirstCauseCounter))};
          if (is_flow())      {sets_flow, flow_row} = {1'b1, 2'(number - 5'(FirstFlowCounter))};
        end
        if (access.address == CSR_MCOUNTINHIBIT) inhibit_q <= value[31:0] & CountinhibitWritable;
        if (access.address == CSR_MCOUNTEREN)    machine_enable_q <= value[31:0];
        if (access.address == CSR_SCOUNTEREN)    supervisor_enable_q <= value[31:0];
      end
      mcycle_q   <= mcycle;
      minstret_q <= minstret;
      if (sets_cause || !inhibit_q[5'(FirstCauseCounter)+5'(cause)])
        causes_q[cause_row] <= sets_cause ? value : causes_q[cause_row] + 64'd1;
      if (sets_flow || (flow_valid && !inhibit_q[5'(FirstFlowCounter)+5'(flow_event)]))
        flows_q[flow_row] <= sets_flow ? value : flows_q[flow_row] + 64'd1;
    end
endmodule
