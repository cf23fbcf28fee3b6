// An 8-port Omega with broadcast, one-byte flits and four of them at each switch input, as the system has.
module ice40_omega (
  input  logic clk,
  input  logic in_pin,
  output logic out_pin
);
  localparam int unsigned Ports = 8;

  logic                  rst, busy;
  logic [Ports-1:0]      in_valid, in_ready, in_last, out_valid, out_ready, out_last;
  logic [Ports-1:0][7:0] targets, sent, received;
  logic [7:0]            in_targets [Ports], in_payload [Ports], out_payload [Ports];

  for (genvar p = 0; p < Ports; p++) begin : ports
    assign in_targets[p] = targets[p];
    assign in_payload[p] = sent[p];
    assign received[p]   = out_payload[p];
  end

  network #(
    .payload_t(logic [7:0]), .Ports(Ports), .Topology(noc_pkg::OMEGA), .Multicast(1'b1), .QueueDepth(4)
  ) network (
    .clk, .rst, .in_valid, .in_ready, .in_targets, .in_last, .in_payload,
    .out_valid, .out_ready, .out_last, .out_payload, .busy
  );

  two_pins #(.InputBits(1 + 19 * Ports), .OutputBits(1 + 11 * Ports)) pins (
    .clk, .in_pin, .out_pin, .inputs({rst, in_valid, in_last, out_ready, targets, sent}),
    .outputs({busy, in_ready, out_valid, out_last, received})
  );
endmodule
