// The single-stage network of an array processor: a register at each port, and one set of wires for
// each interconnection function. A word reaches a distant port by going round several times.
//
// Timing: one step a cycle, in which every port applies the same function.
module recirculating_network
  import noc_pkg::*;
#(
  parameter  type           payload_t  = logic,
  parameter  int unsigned   Ports      = 8,     // A power of two; for ILLIAC, a square.
  parameter  single_stage_e Kind       = PM2I,
  localparam int unsigned   Functions  = function_count(Kind, Ports),
  localparam int unsigned   ChoiceBits = $clog2(Functions)
) (
  input  logic                  clk,

  input  logic                  load,               // Takes `in_payload`, whatever `step` says.
  input  payload_t              in_payload [Ports],

  input  logic                  step,
  input  logic [ChoiceBits-1:0] choice,             // As noc_pkg::sender numbers them.
  output payload_t              out_payload [Ports]
);
  if ($countones(Ports) != 1 || Ports < 2 || (Kind == ILLIAC && $clog2(Ports) % 2 != 0)) begin : bad_ports
    $error("a single-stage network has a power of two of ports, from 2, and ILLIAC a square");
  end

  for (genvar p = 0; p < Ports; p++) begin : ports
    payload_t held_q;
    payload_t arriving [Functions];

    for (genvar f = 0; f < Functions; f++) begin : wiring
      localparam int Sender = sender(Kind, Ports, f, p);
      assign arriving[f] = ports[Sender].held_q;
    end

    always_ff @(posedge clk) begin
      if (load)      held_q <= in_payload[p];
      else if (step) held_q <= arriving[choice];
    end

    assign out_payload[p] = held_q;
  end

`ifndef SYNTHESIS
  a_step_names_a_function: assert property (@(posedge clk) step |-> 32'(choice) < Functions)
    else $error("this network has no function %0d", choice);
`endif
endmodule
