// A packet network with ports of fixed widths for C, and a view of what crosses each link.
//
// Here the outputs of the switches are numbered from 0, as switch * radix + side.
module network_bench
  import noc_pkg::*;
#(
  parameter  int unsigned Ports    = 8,
  parameter  int unsigned Kind     = 0,  // A topology_e.
  localparam topology_e   Topology = topology_e'(Kind),
  localparam int          Switches = switch_count(Topology, Ports),
  localparam int          Radix    = radix(Topology, Ports),
  localparam int          Links    = Switches * Radix
) (
  input  logic        clk,
  input  logic        rst,

  // verilator lint_off UNUSEDSIGNAL
  // C has sets of 64 ports, whatever the size of the network.
  input  logic [63:0] in_valid,
  input  logic [63:0] in_last,
  input  logic [63:0] in_targets [Ports],
  input  logic [63:0] out_ready,
  input  logic [7:0]  flip_control,
  // verilator lint_on UNUSEDSIGNAL
  input  logic [63:0] in_payload [Ports],      // The bench puts the source in the low byte.
  output logic [63:0] in_ready,
  output logic [63:0] out_valid,
  output logic [63:0] out_last,
  output logic [63:0] out_payload [Ports],
  output logic        busy,

  output logic [7:0]  flip_arrivals [Ports],   // In the cube: the port whose word stage control brings here.

  output logic [7:0]  switch_radix,
  output logic [15:0] switch_total,
  output logic [15:0] feeders [Links],         // Of each switch input, as noc_pkg numbers links.

  // What crossed in the last cycle.
  output logic [63:0] link_contenders [Links], // The inputs that wanted the link; none if nothing crossed.
  output logic [7:0]  link_input      [Links], // The one that had it.
  output logic [7:0]  link_packet     [Links]  // The port that the flit came from.
);
  logic [Ports-1:0] targets [Ports];
  logic [Ports-1:0] ready, valid, last;

  always_comb for (int p = 0; p < Ports; p++) targets[p] = in_targets[p][Ports-1:0];

  assign in_ready     = 64'(ready);
  assign out_valid    = 64'(valid);
  assign out_last     = 64'(last);
  assign switch_radix = 8'(Radix);
  assign switch_total = 16'(Switches);

  network #(.payload_t(logic [63:0]), .Ports(Ports), .Topology(Topology), .Multicast(1'b1)) network (
    .clk, .rst, .busy,
    .in_valid(in_valid[Ports-1:0]), .in_ready(ready), .in_targets(targets), .in_last(in_last[Ports-1:0]), .in_payload,
    .out_valid(valid), .out_ready(out_ready[Ports-1:0]), .out_last(last), .out_payload
  );

  for (genvar s = 0; s < Switches; s++) begin : switches
    for (genvar side = 0; side < Radix; side++) begin : sides
      localparam int Link   = s * Radix + side;
      localparam int Feeder = side < input_count(Topology, Ports, s) ? feeder(Topology, Ports, s, side) : NoLink;

      assign feeders[Link] = 16'(Feeder);

      if (side < output_count(Topology, Ports, s)) begin : probe
        logic       crossing;
        logic [7:0] origin;

        assign crossing = network.fabric.switches[s].control.sending[side];
        assign origin   = network.fabric.switches[s].outputs[side].payload[7:0];

        always_ff @(posedge clk) begin
          link_contenders[Link] <= crossing ? 64'(network.fabric.switches[s].control.outputs[side].contenders) : '0;
          link_input[Link]      <= 8'(network.fabric.switches[s].source[side]);
          link_packet[Link]     <= origin;
        end

`ifdef NOC_WAVES
        // For the waveform, as text: "5>0" crosses, "5|0" waits for room, and "5>*" has several targets.
        logic [39:0]      packet;
        logic [Ports-1:0] going;

        assign going  = network.fabric.switches[s].outputs[side].targets;
        assign packet = !network.fabric.switches[s].link_valid[side] ? "     " :
            {decimal(origin), crossing ? ">" : "|", $onehot(going) ? decimal(8'($clog2(going))) : " *"};
`endif
      end else begin : absent
        always_ff @(posedge clk) {link_contenders[Link], link_input[Link], link_packet[Link]} <= '0;
      end
    end
  end

`ifdef NOC_WAVES
  function automatic logic [15:0] decimal(logic [7:0] number);
    return {number < 10 ? " " : "0" + number / 8'd10, "0" + number % 8'd10};
  endfunction
`endif

  logic [7:0] port_numbers [Ports];

  always_comb for (int p = 0; p < Ports; p++) port_numbers[p] = 8'(p);

  if (Topology == CUBE) begin : with_flip
    flip_network #(.payload_t(logic [7:0]), .Ports(Ports)) flip (
      .control(flip_control[$clog2(Ports)-1:0]), .in_payload(port_numbers), .out_payload(flip_arrivals)
    );
  end else begin : without_flip
    assign flip_arrivals = port_numbers;
  end
endmodule
