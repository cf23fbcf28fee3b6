// The integer multiplier: four 32-bit partial products in EX, and their sum early in MEM, in time to forward.
//
// Timing: `product` belongs to the multiply, if any, among the slots that last advanced.
module multiplier
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
(
  input  logic        clk,
  input  logic        advance,
  input  slot_uops_t  uops,
  input  slot_words_t a,
  input  slot_words_t b,
  output word_t       product
);
  localparam int unsigned Last = Issue - 1;

  word_t low_q, left_q, right_q, high_q;
  word_t excess_q;  // What the high half gains by reading a negative operand as unsigned.
  logic  busy_q, upper_q, word_q;

  always_ff @(posedge clk)
    if (advance) begin : multiply_halves
      automatic logic first = uops[0].control.needs.multiplier;
      busy_q <= first || uops[Last].control.needs.multiplier;
      if (first || uops[Last].control.needs.multiplier) begin : start
        automatic word_t      x      = first ? a[0] : a[Last];
        automatic word_t      y      = first ? b[0] : b[Last];
        // mul, mulh, mulhsu, mulhu
        automatic logic [1:0] funct3 = first ? uops[0].bits[13:12] : uops[Last].bits[13:12];
        low_q    <= 64'(x[31:0]) * 64'(y[31:0]);
        left_q   <= 64'(x[63:32]) * 64'(y[31:0]);
        right_q  <= 64'(x[31:0]) * 64'(y[63:32]);
        high_q   <= 64'(x[63:32]) * 64'(y[63:32]);
        excess_q <= (x[63] && funct3 != 2'd3 ? y : '0) + (y[63] && funct3 == 2'd1 ? x : '0);
        upper_q  <= funct3 != 2'd0;
        word_q   <= first ? uops[0].control.word : uops[Last].control.word;
      end
    end

  always_comb begin : sum
    logic [33:0] middle;
    {middle, product} = 'x;
    if (busy_q) begin
      middle = 34'(low_q[63:32]) + 34'(left_q[31:0]) + 34'(right_q[31:0]);
      if (upper_q)     product = high_q - excess_q + 64'(left_q[63:32]) + 64'(right_q[63:32]) + 64'(middle[33:32]);
      else if (word_q) product = 64'(signed'(low_q[31:0]));
      else             product = {middle[31:0], low_q[31:0]};
    end
  end
endmodule
