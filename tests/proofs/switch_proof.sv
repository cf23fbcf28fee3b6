// `bad` never rises for a network of one 2x2 switch, with its buffers and multicast: between each
// input and output nothing is lost, duplicated or reordered, a free output offers what waits for it,
// an offer holds until it is taken, and packets do not interleave.
module switch_proof #(
  parameter int unsigned Depth = 2
) (
  input  logic            clk,
  input  logic [1:0]      in_valid,
  input  logic [1:0][1:0] wishes,  // Where a new packet is to go.
  input  logic [1:0]      ends,
  input  logic [1:0]      mark,
  input  logic [1:0]      out_ready,
  output logic            bad
);
  logic rst;

  power_on_reset reset (.clk, .rst);

  typedef struct packed {
    logic source, marked, last;
  } flit_t;

  logic [1:0]      in_ready, in_last, in_targets [2], out_valid, out_last, faults;
  flit_t           in_payload [2], out_payload [2];
  logic [1:0][1:0] waiting, disordered;
  logic            busy;

  network #(.payload_t(flit_t), .Ports(2), .Multicast(1'b1), .QueueDepth(Depth)) network (
    .clk, .rst, .in_valid, .in_ready, .in_targets, .in_last, .in_payload,
    .out_valid, .out_ready, .out_last, .out_payload, .busy
  );

  // Senders keep the rules: a packet's flits share their targets, and only a single flit has two.
  for (genvar i = 0; i < 2; i++) begin : senders
    logic [1:0] open_q;
    logic       marked_q;

    assign in_targets[i] = open_q != '0 ? open_q : wishes[i] != '0 ? wishes[i] : 2'b01;
    assign in_last[i]    = ends[i] || in_targets[i] == 2'b11;
    assign in_payload[i] = '{source: i, marked: mark[i] && !marked_q, last: in_last[i]};

    always_ff @(posedge clk) begin
      if (in_valid[i] && in_ready[i]) {open_q, marked_q} <= {in_last[i] ? 2'b00 : in_targets[i], marked_q || mark[i]};
      if (rst) {open_q, marked_q} <= '0;
    end
  end

  for (genvar o = 0; o < 2; o++) begin : receivers
    logic [1:0] allowed_q;  // The inputs that may send next: one, in the middle of a packet.
    logic       stalled_q;
    flit_t      flit, flit_q;

    assign flit = out_payload[o];

    for (genvar i = 0; i < 2; i++) begin : paths
      order_monitor #(.Capacity(Depth)) monitor (
        .clk, .rst, .enters(in_valid[i] && in_ready[i] && in_targets[i][o]), .enters_marked(in_payload[i].marked),
        .leaves(out_valid[o] && out_ready[o] && flit.source == i), .leaves_marked(flit.marked),
        .holds_items(waiting[o][i]), .bad(disordered[o][i])
      );
    end

    always_ff @(posedge clk) begin
      if (out_valid[o] && out_ready[o]) allowed_q <= flit.last ? 2'b11 : 2'b01 << flit.source;
      if (rst) allowed_q <= 2'b11;
      stalled_q <= !rst && out_valid[o] && !out_ready[o];
      flit_q    <= flit;
    end

    assign faults[o] = out_valid[o] != ((waiting[o] & allowed_q) != '0) ||
                       (out_valid[o] && (!allowed_q[flit.source] || out_last[o] != flit.last)) ||
                       (stalled_q && (!out_valid[o] || flit != flit_q));
  end

  assign bad = !rst && (faults != '0 || disordered != '0 || busy != (waiting != '0) || (!busy && in_ready != 2'b11));
endmodule
