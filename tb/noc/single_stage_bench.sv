// A recirculating network in which each port starts with its own number.
module single_stage_bench
  import noc_pkg::*;
#(
  parameter  int unsigned Ports     = 8,
  parameter  int unsigned Kind      = 0,  // A single_stage_e.
  localparam int unsigned Functions = function_count(single_stage_e'(Kind), Ports)
) (
  input  logic                         clk,
  input  logic                         load,    // Otherwise, a step.
  input  logic [$clog2(Functions)-1:0] choice,
  output logic [7:0]                   held [Ports],
  output logic [7:0]                   functions
);
  logic [7:0] port_numbers [Ports];

  always_comb for (int p = 0; p < Ports; p++) port_numbers[p] = 8'(p);

  assign functions = 8'(Functions);

  recirculating_network #(.payload_t(logic [7:0]), .Ports(Ports), .Kind(single_stage_e'(Kind))) network (
    .clk, .load, .in_payload(port_numbers), .step(!load), .choice, .out_payload(held)
  );
endmodule
