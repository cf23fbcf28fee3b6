// The integer multiplier: four 32-bit partial products in EX, and their sum in MEM.
//
// Timing: `product` is valid from the cycle after `start`, until the next one.
module multiplier
  import system_pkg::*;
  import isa_pkg::*;
(
  input  logic       clk,
  input  logic       start,
  input  logic [1:0] funct3,  // mul, mulh, mulhsu, mulhu
  input  logic       word,
  input  word_t      a,
  input  word_t      b,
  output word_t      product
);
  word_t low_q, left_q, right_q, high_q;
  word_t excess_q;  // What the high half gains by reading a negative operand as unsigned.
  logic  upper_q, word_q;

  always_ff @(posedge clk)
    if (start) begin
      low_q    <= 64'(a[31:0]) * 64'(b[31:0]);
      left_q   <= 64'(a[63:32]) * 64'(b[31:0]);
      right_q  <= 64'(a[31:0]) * 64'(b[63:32]);
      high_q   <= 64'(a[63:32]) * 64'(b[63:32]);
      excess_q <= (a[63] && funct3 != 2'd3 ? b : '0) + (b[63] && funct3 == 2'd1 ? a : '0);
      upper_q  <= funct3 != 2'd0;
      word_q   <= word;
    end

  logic [33:0] middle;

  always_comb begin
    middle = 34'(low_q[63:32]) + 34'(left_q[31:0]) + 34'(right_q[31:0]);
    if (upper_q)     product = high_q - excess_q + 64'(left_q[63:32]) + 64'(right_q[63:32]) + 64'(middle[33:32]);
    else if (word_q) product = sign_extend(low_q[31:0]);
    else             product = {middle[31:0], low_q[31:0]};
  end
endmodule
