// Carries packets between `Ports` ports, through switches wired and routed as noc_pkg says.
//
// A packet is one or more flits, the final one marked `last`, all with the same set of targets.
// Only a single flit may have several targets, and only with `Multicast`.
//
// Timing: one cycle for each switch on the way. Every output depends on registers only, and
// `in_ready` does not depend on the targets.
// Promise: packets between two ports keep their order, and a packet's flits leave with no other
// packet's between them. Nothing deadlocks while receivers keep taking and senders finish packets.
module network
  import noc_pkg::*;
#(
  parameter type         payload_t  = logic,
  parameter int unsigned Ports      = 4,      // A power of two, up to 64.
  parameter topology_e   Topology   = OMEGA,
  parameter bit          Multicast  = 1'b0,
  parameter int unsigned QueueDepth = 8       // Flits that each switch input holds: a power of two, from 2.
) (
  input  logic             clk,
  input  logic             rst,

  input  logic [Ports-1:0] in_valid,
  output logic [Ports-1:0] in_ready,
  input  logic [Ports-1:0] in_targets [Ports],
  input  logic [Ports-1:0] in_last,
  input  payload_t         in_payload [Ports],

  output logic [Ports-1:0] out_valid,
  input  logic [Ports-1:0] out_ready,
  output logic [Ports-1:0] out_last,
  output payload_t         out_payload [Ports],

  output logic             busy               // A flit is inside.
);
  localparam int Switches = switch_count(Topology, Ports);
  localparam int Radix    = radix(Topology, Ports);
  localparam int SlotBits = $clog2(QueueDepth);

  if ($countones(Ports) != 1 || Ports > 64) begin : bad_ports
    $error("a network has a power of two of ports, up to 64");
  end
  if ($countones(QueueDepth) != 1 || QueueDepth < 2) begin : bad_depth
    $error("a network's QueueDepth is a power of two, from 2");
  end

  /*verilator coverage_off*/  // Only elaboration runs this.
  function automatic logic [Ports-1:0] reach_of(int switch, int side);
    logic [Ports-1:0] reach = '0;
    for (int target = 0; target < Ports; target++) reach[target] = route(Topology, Ports, switch, target) == side;
    return reach;
  endfunction
  /*verilator coverage_on*/

  if (Ports == 1) begin : single
    typedef struct packed {
      logic     last;
      payload_t payload;
    } flit_t;

    flit_t oldest;

    fifo #(.payload_t(flit_t), .Depth(QueueDepth)) queue (
      .clk, .rst, .in_valid, .in_ready, .in_payload({in_last, in_payload[0]}),
      .out_valid, .out_ready, .out_payload(oldest)
    );

    assign out_last       = oldest.last;
    assign out_payload[0] = oldest.payload;
    assign busy           = out_valid;
  end else begin : fabric
    logic [Switches-1:0] holding;

    assign busy = holding != '0;

    // Flits travel on named wires, never through arrays or a submodule's ports. Verilator then folds
    // each link into the receiving buffer's enabled write, and copies only the payloads that move.
    for (genvar s = 0; s < Switches; s++) begin : switches
      localparam int Inputs    = input_count(Topology, Ports, s);
      localparam int Outputs   = output_count(Topology, Ports, s);
      localparam int InputBits = Inputs > 1 ? $clog2(Inputs) : 1;

      logic [Outputs-1:0][Ports-1:0]     reach;  // The ports that lie behind each output.
      logic [Inputs-1:0]                 has_room;
      logic [Inputs-1:0][SlotBits-1:0]   write_slot;
      logic [Inputs-1:0][Outputs-1:0]    routes;
      logic [Outputs-1:0]                link_valid, link_ready, link_last;
      logic [Outputs-1:0][SlotBits-1:0]  read_slot;
      // verilator lint_off UNUSEDSIGNAL
      logic [Outputs-1:0][InputBits-1:0] source;  // A switch with one input has no use for it.
      // verilator lint_on UNUSEDSIGNAL

      switch_control #(.Inputs(Inputs), .Outputs(Outputs), .Depth(QueueDepth)) control (
        .clk, .rst, .in_ready(has_room), .in_slot(write_slot), .in_route(routes),
        .out_valid(link_valid), .out_source(source), .out_slot(read_slot), .out_last(link_last),
        .out_ready(link_ready), .busy(holding[s])
      );

      for (genvar i = 0; i < Inputs; i++) begin : inputs
        localparam int Link = feeder(Topology, Ports, s, i);
        localparam int From = (Link - Ports) / Radix, Side = (Link - Ports) % Radix;

        logic               valid, last;
        logic [Ports-1:0]   targets;
        payload_t           payload;
        logic [Outputs-1:0] wanted;
        logic               last_q    [QueueDepth];
        logic [Ports-1:0]   targets_q [QueueDepth];
        payload_t           payload_q [QueueDepth];

        if (Link == NoLink) begin : from_nowhere
          assign valid         = 1'b0;
          assign last          = 1'b0;
          assign targets       = '0;
          assign payload       = '0;
          assign link_ready[i] = 1'b0;
        end else if (Link < Ports) begin : from_port
          assign valid          = in_valid[Link];
          assign last           = in_last[Link];
          assign targets        = in_targets[Link];
          assign payload        = in_payload[Link];
          assign in_ready[Link] = has_room[i];
        end else begin : from_switch
          assign valid   = switches[From].link_valid[Side];
          assign last    = switches[From].link_last[Side];
          assign targets = switches[From].outputs[Side].targets;
          assign payload = switches[From].outputs[Side].payload;
          assign switches[From].link_ready[Side] = has_room[i];
        end

        // A flit wants every output that reaches one of its targets: routing and broadcasting are one.
        always_comb begin
          wanted = '0;
          if (valid && has_room[i]) for (int o = 0; o < Outputs; o++) wanted[o] = (targets & reach[o]) != '0;
        end

        assign routes[i] = wanted;

        always_ff @(posedge clk) begin
          if (valid && has_room[i]) begin
            last_q[write_slot[i]]    <= last;
            targets_q[write_slot[i]] <= targets;
            payload_q[write_slot[i]] <= payload;
          end
        end
      end

      for (genvar o = 0; o < Outputs; o++) begin : outputs
        localparam logic [Ports-1:0] Reach = reach_of(s, o);

        // verilator lint_off UNUSEDSIGNAL
        // Targets end at the last switch, and some sides of a mesh's outer switches lead nowhere.
        logic [Ports-1:0] targets;
        payload_t         payload;
        // verilator lint_on UNUSEDSIGNAL

        // The output's multiplexer: `upto[i]` has chosen among inputs 0 to i.
        for (genvar i = 0; i < Inputs; i++) begin : upto
          logic             flit_last;
          logic [Ports-1:0] flit_targets;
          payload_t         flit_payload;

          if (i == 0) begin : first
            assign flit_last    = inputs[i].last_q[read_slot[o]];
            assign flit_targets = inputs[i].targets_q[read_slot[o]];
            assign flit_payload = inputs[i].payload_q[read_slot[o]];
          end else begin : later
            assign flit_last    = source[o] == i ? inputs[i].last_q[read_slot[o]]    : upto[i-1].flit_last;
            assign flit_targets = source[o] == i ? inputs[i].targets_q[read_slot[o]] : upto[i-1].flit_targets;
            assign flit_payload = source[o] == i ? inputs[i].payload_q[read_slot[o]] : upto[i-1].flit_payload;
          end
        end

        assign reach[o]     = Reach;
        assign link_last[o] = upto[Inputs-1].flit_last;
        assign targets      = upto[Inputs-1].flit_targets & Reach;
        assign payload      = upto[Inputs-1].flit_payload;
      end
    end

    for (genvar p = 0; p < Ports; p++) begin : exits
      localparam int Link = exit_link(Topology, Ports, p);
      localparam int From = (Link - Ports) / Radix, Side = (Link - Ports) % Radix;

      assign out_valid[p]   = switches[From].link_valid[Side];
      assign out_last[p]    = switches[From].link_last[Side];
      assign out_payload[p] = switches[From].outputs[Side].payload;
      assign switches[From].link_ready[Side] = out_ready[p];
    end
  end

`ifndef SYNTHESIS
  for (genvar p = 0; p < Ports; p++) begin : checks
    always @(posedge clk) begin
      if (in_valid[p] && !rst) begin
        a_flit_has_a_target: assert (in_targets[p] != '0)
          else $error("port %0d offered a flit with no target", p);
        only_single_flits_multicast: assert ((Multicast && in_last[p]) || $onehot0(in_targets[p]))
          else $error("port %0d gave several targets to a long packet, or to a network without Multicast", p);
      end
    end
  end
`endif
endmodule
