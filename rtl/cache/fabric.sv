// The three networks of the coherence protocol, with a port on each for every tile.
//
// `*_in` enters a network and `*_out` leaves it. Only probes are multicast, and only responses have
// more than one flit.
module fabric
  import config_pkg::*, coherence_pkg::*, fabric_pkg::*;
(
  input  logic            clk,
  input  logic            rst,
  output logic            busy,  // A flit is inside or on offer.

  input  tile_set_t       request_in_valid,
  output tile_set_t       request_in_ready,
  input  tile_set_t       request_in_targets [Tiles],
  input  routed_request_t request_in [Tiles],
  output tile_set_t       request_out_valid,
  input  tile_set_t       request_out_ready,
  output routed_request_t request_out [Tiles],

  input  tile_set_t       probe_in_valid,
  output tile_set_t       probe_in_ready,
  input  tile_set_t       probe_in_targets [Tiles],
  input  probe_t          probe_in [Tiles],
  output tile_set_t       probe_out_valid,
  input  tile_set_t       probe_out_ready,
  output probe_t          probe_out [Tiles],

  input  tile_set_t       response_in_valid,
  output tile_set_t       response_in_ready,
  input  tile_set_t       response_in_targets [Tiles],
  input  tile_set_t       response_in_last,
  input  response_flit_t  response_in [Tiles],
  output tile_set_t       response_out_valid,
  input  tile_set_t       response_out_ready,
  output response_flit_t  response_out [Tiles]
);
  localparam noc_pkg::topology_e Topology = noc_pkg::topology_e'(Noc);
  localparam int unsigned        Depth    = Tiles == 1 ? 2 : 4;

  // Bit 0 is for requests, 1 for probes and 2 for responses.
  logic [2:0]      holding;
  tile_set_t [2:0] room, arrived;
  tile_set_t [2:0] entry_open, exit_open;

`ifdef FLYNN_JITTER
  // The random tester shuts ports at random, to vary the order in which messages arrive.
  tile_set_t [2:0] entry_waits, exit_waits;

  assign entry_waits = {response_in_valid, probe_in_valid, request_in_valid} & entry_open & ~room;
  assign exit_waits  = arrived & exit_open & ~{response_out_ready, probe_out_ready, request_out_ready};
`else
  assign entry_open = '1;
  assign exit_open  = '1;
`endif

  assign busy = holding != '0 || (request_in_valid | probe_in_valid | response_in_valid) != '0;

  assign request_in_ready   = room[0] & entry_open[0];
  assign probe_in_ready     = room[1] & entry_open[1];
  assign response_in_ready  = room[2] & entry_open[2];
  assign request_out_valid  = arrived[0] & exit_open[0];
  assign probe_out_valid    = arrived[1] & exit_open[1];
  assign response_out_valid = arrived[2] & exit_open[2];

  // verilator lint_off PINCONNECTEMPTY
  // A receiver finds the end of a packet in its header.
  network #(.payload_t(routed_request_t), .Ports(Tiles), .Topology(Topology), .QueueDepth(Depth)) requests (
    .clk, .rst, .busy(holding[0]),
    .in_valid(request_in_valid & entry_open[0]), .in_ready(room[0]), .in_targets(request_in_targets),
    .in_last('1), .in_payload(request_in),
    .out_valid(arrived[0]), .out_ready(request_out_ready & exit_open[0]), .out_last(), .out_payload(request_out)
  );

  network #(.payload_t(probe_t), .Ports(Tiles), .Topology(Topology), .QueueDepth(Depth), .Multicast(1'b1)) probes (
    .clk, .rst, .busy(holding[1]),
    .in_valid(probe_in_valid & entry_open[1]), .in_ready(room[1]), .in_targets(probe_in_targets),
    .in_last('1), .in_payload(probe_in),
    .out_valid(arrived[1]), .out_ready(probe_out_ready & exit_open[1]), .out_last(), .out_payload(probe_out)
  );

  network #(.payload_t(response_flit_t), .Ports(Tiles), .Topology(Topology), .QueueDepth(Depth)) responses (
    .clk, .rst, .busy(holding[2]),
    .in_valid(response_in_valid & entry_open[2]), .in_ready(room[2]), .in_targets(response_in_targets),
    .in_last(response_in_last), .in_payload(response_in),
    .out_valid(arrived[2]), .out_ready(response_out_ready & exit_open[2]), .out_last(), .out_payload(response_out)
  );
  // verilator lint_on PINCONNECTEMPTY
endmodule
