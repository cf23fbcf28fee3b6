// Stops the clock of an idle unit, which then costs no power and no simulation time.
//
// Timing: `gated` has the rising edge that ends each cycle in which `enable` is high.
// Promise: a unit behaves the same with the gate tied on, as it is for an FPGA.
module clock_gate (
  input  logic clk,
  input  logic enable /*verilator public_flat_rd*/,  // So that it is worked out only when its terms change.
  output logic gated
);
`ifdef SYNTHESIS
  assign gated = clk;
`else
  logic enable_q;

  always_ff @(negedge clk) enable_q <= enable;

  assign gated = clk && enable_q;
`endif
endmodule
