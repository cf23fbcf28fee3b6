// `bad` never rises: the FIFO loses, duplicates and reorders nothing, offers whatever it holds, and
// keeps an offer until it is taken.
module fifo_proof #(
  parameter int unsigned Depth = 2
) (
  input  logic clk,
  input  logic in_valid,
  input  logic mark,
  input  logic out_ready,
  output logic bad
);
  logic rst;

  power_on_reset reset (.clk, .rst);

  logic in_ready, in_marked, out_valid, out_marked, holds_items, disordered;
  logic marked_q, stalled_q, out_marked_q;

  assign in_marked = mark && !marked_q;

  fifo #(.Depth(Depth)) fifo (
    .clk, .rst, .in_valid, .in_ready, .in_payload(in_marked), .out_valid, .out_ready, .out_payload(out_marked)
  );

  order_monitor #(.Capacity(Depth)) monitor (
    .clk, .rst, .enters(in_valid && in_ready), .enters_marked(in_marked), .leaves(out_valid && out_ready),
    .leaves_marked(out_marked), .holds_items, .bad(disordered)
  );

  always_ff @(posedge clk) begin
    marked_q     <= !rst && (marked_q || (in_valid && in_ready && in_marked));
    stalled_q    <= !rst && out_valid && !out_ready;
    out_marked_q <= out_marked;
  end

  assign bad = !rst && (disordered || out_valid != holds_items || (!holds_items && !in_ready) ||
                        (stalled_q && (!out_valid || out_marked != out_marked_q)));
endmodule
