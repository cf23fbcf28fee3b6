// Turns a row of int32 sums into int8, with a scale for each lane:
//
//   add the bias -> multiply -> shift -> round, saturate, then ReLU or sigmoid -> keep the maximum
//
// Timing: a row a cycle, never stalled; `out_row` follows five cycles after the last row of a pool.
// The scales and the function must hold meanwhile.
module matrix_activation
  import matrix_pkg::*;
(
  input  logic                  clk,
  input  logic                  rst,

  // verilator lint_off UNUSEDSIGNAL
  input  logic [Side-1:0][63:0] scales,  // Each is a scale_t.
  // verilator lint_on UNUSEDSIGNAL
  input  logic                  relu,
  input  logic                  sigmoid,

  input  logic                  in_valid,
  input  logic                  in_last,
  input  sums_t                 in_sums,

  output logic                  out_valid,
  output bytes_t                out_row
);
  typedef struct packed {
    logic [9:0]  reserved;
    logic [5:0]  shift;
    logic [15:0] multiplier;
    logic [31:0] bias;
  } scale_t;

  // 128 / (1 + exp(-x / 16)), rounded and kept below 128, for every int8 x.
  /*verilator coverage_off*/  // Only elaboration runs this.
  function automatic logic [255:0][7:0] sigmoid_table();
    localparam logic [63:0] One = 64'd1 << 32, Decay = 64'd4034748382;  // exp(-1 / 16)
    logic [255:0][7:0] entries = '0;
    logic [63:0]       power   = One;
    for (int x = 0; x <= 128; x++) begin
      logic [7:0] value = 8'((256 * One / (One + power) + 1) / 2);
      if (x < 128) entries[x] = value == 128 ? 127 : value;
      if (x > 0) entries[256-x] = 128 - value;
      power = power * Decay >> 32;
    end
    return entries;
  endfunction
  /*verilator coverage_on*/

  localparam logic [255:0][7:0] SigmoidOf = sigmoid_table();

  // Twice the quotient, so that one bit is left for rounding, saturated to ten bits. Shifting the long way
  // first keeps the multiplexers narrow.
  function automatic logic [15:0] shift_down(logic signed [47:0] product, logic [5:0] shift);
    logic [24:0] coarse = 25'(signed'({product, 1'b0}) >>> {shift[5:4], 4'b0});
    logic [12:0] fine   = 13'(coarse >> {shift[3:2], 2'b0});
    if (((product[47:8] ^ {40{product[47]}}) & ('1 << shift)) != '0) return product[47] ? 16'h200 : 16'h1ff;
    return {6'b0, 10'(fine >> shift[1:0])};
  endfunction

  function automatic logic [7:0] finish(logic signed [9:0] doubled);
    logic [7:0] value = doubled >= 255 ? 127 : doubled < -256 ? 128 : 8'(doubled[8:1] + 8'(doubled[0]));
    return sigmoid ? SigmoidOf[value] : relu && value[7] ? '0 : value;
  endfunction

  logic [3:0] valid_q, last_q;
  logic       pooling_q;  // `out_row` holds the maximum of a pool's earlier rows.

  // Lanes are padded to whole words, which a simulator moves faster.
  // verilator lint_off UNUSEDSIGNAL
  sums_t                 biased_q;
  logic [Side-1:0][63:0] products_q;
  logic [Side-1:0][15:0] doubled_q;
  bytes_t                values_q;

  always_ff @(posedge clk) begin
    if (in_valid || valid_q != '0)
      for (int j = 0; j < Side; j++) begin
        automatic scale_t scale = scales[j];
        biased_q[j]   <= in_sums[j] + scale.bias;
        products_q[j] <= 64'(unsigned'(48'(48'(signed'(biased_q[j])) * signed'(48'(scale.multiplier)))));
        doubled_q[j]  <= shift_down(products_q[j][47:0], scale.shift);
        values_q[j]   <= finish(doubled_q[j][9:0]);
        if (valid_q[3] && (!pooling_q || signed'(values_q[j]) > signed'(out_row[j]))) out_row[j] <= values_q[j];
      end
  end
  // verilator lint_on UNUSEDSIGNAL

  always_ff @(posedge clk) begin
    valid_q   <= {valid_q[2:0], in_valid};
    last_q    <= {last_q[2:0], in_last};
    out_valid <= valid_q[3] && last_q[3];
    if (valid_q[3]) pooling_q <= !last_q[3];
    if (rst) {valid_q, out_valid, pooling_q} <= '0;
  end
endmodule
