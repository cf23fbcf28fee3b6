// A first-in, first-out queue between two valid/ready streams.
//
// Timing: an item leaves one cycle after it enters, at the earliest. `in_ready` and `out_valid`
// come from registers, so a full queue does not take an item in the cycle in which one leaves.
module fifo #(
  parameter type         payload_t = logic,
  parameter int unsigned Depth     = 2       // A power of two, from 2.
) (
  input  logic     clk,
  input  logic     rst,

  input  logic     in_valid,
  output logic     in_ready,
  input  payload_t in_payload,

  output logic     out_valid,
  input  logic     out_ready,
  output payload_t out_payload
);
  localparam int unsigned IndexBits = $clog2(Depth);

  payload_t           items_q [Depth];
  logic [IndexBits:0] head_q, tail_q;  // The extra bit tells full from empty.

  assign out_valid   = head_q != tail_q;
  assign in_ready    = (head_q ^ tail_q) != {1'b1, IndexBits'(0)};
  assign out_payload = items_q[head_q[IndexBits-1:0]];

  always_ff @(posedge clk) begin
    if (in_valid && in_ready) begin
      items_q[tail_q[IndexBits-1:0]] <= in_payload;
      tail_q <= tail_q + 1'b1;
    end
    if (out_valid && out_ready) head_q <= head_q + 1'b1;
    if (rst) begin
      head_q <= '0;
      tail_q <= '0;
    end
  end
endmodule
