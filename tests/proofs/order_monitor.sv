// Watches items pass through something that must keep them all, in order.
//
// The prover marks one item, whichever it likes, and the others are blank. If any item could be
// lost, duplicated or overtaken, some choice would bring the mark out at the wrong turn.
module order_monitor #(
  parameter int unsigned Capacity = 2
) (
  input  logic clk,
  input  logic rst,
  input  logic enters,
  input  logic enters_marked,  // At most once.
  input  logic leaves,
  input  logic leaves_marked,
  output logic holds_items,
  output logic bad
);
  typedef logic [$clog2(Capacity + 2)-1:0] count_t;

  count_t count_q, turn_q;  // The marked item is the turn_q'th to leave; 0 if it is not inside.

  assign holds_items = count_q != '0;
  assign bad = !rst && (count_q > count_t'(Capacity) || (leaves && (!holds_items || leaves_marked != (turn_q == 1))));

  always_ff @(posedge clk) begin
    count_q <= count_q + count_t'(enters) - count_t'(leaves);
    if (enters && enters_marked)     turn_q <= count_q + 1'b1 - count_t'(leaves);
    else if (leaves && turn_q != '0) turn_q <= turn_q - 1'b1;
    if (rst) {count_q, turn_q} <= '0;
  end
endmodule
