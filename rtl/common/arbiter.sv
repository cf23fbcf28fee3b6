// Picks one of several requesters, in rotation.
//
// Timing: combinational from `requests` to `winner`.
// Promise: a winner that keeps requesting stays the winner until `taken`; then it goes last.
module arbiter #(
  parameter  int unsigned Count     = 2,
  localparam int unsigned IndexBits = Count > 1 ? $clog2(Count) : 1
) (
  input  logic                 clk,
  input  logic                 rst,

  input  logic [Count-1:0]     requests,
  output logic [IndexBits-1:0] winner,   // Meaningful while any request is up.
  input  logic                 taken
);
  logic [Count-1:0] favoured_q;  // The requesters whose turn comes before the rotation wraps.
  logic [Count-1:0] candidates;

  always_comb begin
    winner     = '0;
    candidates = (requests & favoured_q) != '0 ? requests & favoured_q : requests;
    if (requests != '0)
      for (int i = Count - 1; i >= 0; i--) if (candidates[i]) winner = IndexBits'(i);
  end

  always_ff @(posedge clk) begin
    if (rst)                 favoured_q <= '1;
    else if (requests != '0) favoured_q <= ({Count{1'b1}} << winner) << taken;
  end
endmodule
