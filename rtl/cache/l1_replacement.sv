// Chooses the way that an L1 cache replaces: least recently used, first in, or at random.
//
// Each set ranks its ways by age. LRU and FIFO differ only in whether a hit makes a way young again.
// Timing: `oldest` is combinational; the ages are a small LUT RAM.
module l1_replacement
  import config_pkg::*, l1_pkg::*;
#(
  parameter  int unsigned Sets    = 128,
  parameter  int unsigned Ways    = 4,
  localparam int unsigned SetBits = Sets > 1 ? $clog2(Sets) : 1
) (
  input  logic               clk,
  input  logic               rst,
  input  replacement_e       policy,

  input  logic               clear,        // Gives `used_set` its first ranking.
  input  logic               used_valid,
  input  logic               used_filled,  // The use is a miss that takes the way.
  input  logic [SetBits-1:0] used_set,
  input  way_t               used_way,

  input  logic               wanted,
  input  logic [SetBits-1:0] wanted_set,
  output way_t               oldest
);
  localparam int unsigned AgeBits = Ways > 1 ? $clog2(Ways) : 1;

  typedef logic [AgeBits-1:0] age_t;
  typedef age_t [Ways-1:0]    ages_t;

  ages_t       ages_q [Sets];
  logic [15:0] random_q;

  function automatic ages_t after_use(ages_t ages, way_t way);
    ages_t result;
    for (int i = 0; i < Ways; i++)
      if (clear)                 result[i] = age_t'(i);
      else if (way_t'(i) == way) result[i] = '0;
      else                       result[i] = ages[i] + age_t'(ages[i] < ages[age_t'(way)]);
    return result;
  endfunction

  always_comb begin
    oldest = '0;
    if (wanted) begin
      for (int i = 0; i < Ways; i++) if (ages_q[wanted_set][i] == age_t'(Ways - 1)) oldest = way_t'(i);
      if (policy == REPLACEMENT_RANDOM) oldest = way_t'(random_q) & way_t'(Ways - 1);
    end
  end

  always_ff @(posedge clk) begin
    if (clear || used_valid) begin
      automatic ages_t ages = ages_q[used_set];
      if (clear || ages[age_t'(used_way)] != '0 && (used_filled || policy == REPLACEMENT_LRU))
        ages_q[used_set] <= after_use(ages, used_way);
    end
    // Four steps of a maximal shift register at once, so that successive choices share no bits.
    if (used_filled)
      random_q <= {random_q[3:0] ^ random_q[5:2] ^ random_q[6:3] ^ random_q[8:5], random_q[15:4]};
    if (rst) random_q <= 16'hace1;
  end
endmodule
