// The control of the one switch that serves every topology: a buffer at each input, and an arbiter
// at each output. It says which slot each flit is written to, and which each output reads.
//
// Timing: a flit leaves one cycle after it enters, at the earliest. Every output depends on
// registers only.
// Promise: an output sends a whole packet before it turns to another input, and inputs take turns.
module switch_control #(
  parameter  int unsigned Inputs    = 2,
  parameter  int unsigned Outputs   = 2,
  parameter  int unsigned Depth     = 8,  // Flits in each input's buffer.
  localparam int unsigned SlotBits  = $clog2(Depth),
  localparam int unsigned InputBits = Inputs > 1 ? $clog2(Inputs) : 1
) (
  input  logic                              clk,
  input  logic                              rst,

  output logic [Inputs-1:0]                 in_ready,
  output logic [Inputs-1:0][SlotBits-1:0]   in_slot,
  input  logic [Inputs-1:0][Outputs-1:0]    in_route,   // The outputs of the flit being taken; else none.

  output logic [Outputs-1:0]                out_valid,
  output logic [Outputs-1:0][InputBits-1:0] out_source,
  output logic [Outputs-1:0][SlotBits-1:0]  out_slot,
  input  logic [Outputs-1:0]                out_last,   // Of the flit in that slot.
  input  logic [Outputs-1:0]                out_ready,

  output logic                              busy
);
  logic [Inputs-1:0][Outputs-1:0]               waiting;
  logic [Inputs-1:0][Outputs-1:0][SlotBits-1:0] oldest;
  logic [Outputs-1:0]                           sending;

  assign sending = out_valid & out_ready;
  assign busy    = waiting != '0;

  for (genvar i = 0; i < Inputs; i++) begin : inputs
    logic [Outputs-1:0] leaving;

    always_comb for (int o = 0; o < Outputs; o++) leaving[o] = sending[o] && out_source[o] == i;

    switch_queues #(.Outputs(Outputs), .Depth(Depth)) queues (
      .clk, .rst, .has_room(in_ready[i]), .free_slot(in_slot[i]), .joining(in_route[i]),
      .waiting(waiting[i]), .oldest(oldest[i]), .leaving
    );
  end

  for (genvar o = 0; o < Outputs; o++) begin : outputs
    logic [Inputs-1:0]    contenders;
    logic [InputBits-1:0] winner;
    logic [Inputs-1:0]    holder_q;  // The input whose packet is partly sent, if any.

    always_comb for (int i = 0; i < Inputs; i++) contenders[i] = waiting[i][o];

    // The holder keeps requesting through any gap in its packet, and so stays the winner.
    arbiter #(.Count(Inputs)) turns (
      .clk, .rst, .requests(contenders | holder_q), .winner, .taken(sending[o] && out_last[o])
    );

    assign out_valid[o]  = contenders[winner];
    assign out_source[o] = winner;
    assign out_slot[o]   = oldest[winner][o];

    always_ff @(posedge clk) begin
      if (rst)             holder_q <= '0;
      else if (sending[o]) holder_q <= out_last[o] ? '0 : Inputs'(1) << winner;
    end
  end
endmodule
