// `bad` never rises: the winner is a requester, stays the winner until it is taken, and nobody who
// keeps requesting sees more than one turn of each of the others.
module arbiter_proof #(
  parameter  int unsigned Count     = 2,
  localparam int unsigned IndexBits = $clog2(Count)
) (
  input  logic             clk,
  input  logic [Count-1:0] requests,
  input  logic             taken,
  output logic             bad
);
  logic rst;

  power_on_reset reset (.clk, .rst);

  logic [IndexBits-1:0] winner, winner_q;
  logic                 stalled_q;
  logic [Count-1:0]     passed_q [Count];  // Who has been served while each requester waited.

  arbiter #(.Count(Count)) arbiter (.clk, .rst, .requests, .winner, .taken);

  always_ff @(posedge clk) begin
    stalled_q <= !rst && requests != '0 && !taken;
    winner_q  <= winner;
    for (int i = 0; i < Count; i++)
      if (rst || !requests[i] || winner == IndexBits'(i)) passed_q[i] <= '0;
      else if (taken)                                     passed_q[i][winner] <= 1'b1;
  end

  always_comb begin
    bad = requests != '0 && (requests & (Count'(1) << winner)) == '0;
    if (stalled_q && requests[winner_q] && winner != winner_q) bad = 1'b1;
    for (int i = 0; i < Count; i++) if (requests[i] && passed_q[i][winner]) bad = 1'b1;
    if (rst) bad = 1'b0;
  end
endmodule
