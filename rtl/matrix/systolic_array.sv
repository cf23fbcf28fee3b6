// A weight-stationary array of int8 multiply-adders. It multiplies a stream of rows by a tile of weights.
//
// Element i of a row enters array row i, i cycles late, and moves one cell right in each cycle.
// Partial sums move one cell down, so a row crosses the array as a diagonal wavefront. Each cell has a
// second weight in waiting, which it takes up just ahead of the first row of the next tile.
//
// Timing: a row a cycle, never stalled. `out_tag` comes 2 * Side cycles after its row, and `out_sums`
// one cycle later. With `in_swap`, `in_weights` holds row 0 of the new tile, and its other rows follow
// in consecutive cycles, so swaps are at least Side cycles apart.
module systolic_array #(
  parameter int unsigned Side  = 4,
  parameter type         tag_t = logic
) (
  input  logic                  clk,
  input  logic                  rst,

  input  logic                  in_valid,
  input  logic                  in_swap,    // This row is the first of a new tile.
  input  tag_t                  in_tag,
  input  logic [Side-1:0][7:0]  in_row,
  input  logic [Side-1:0][7:0]  in_weights,

  output logic                  out_valid,
  output tag_t                  out_tag,
  output logic [Side-1:0][31:0] out_sums
);
  localparam int unsigned Depth   = 2 * Side;
  localparam int unsigned SumBits = 16 + $clog2(Side);

  // Cell (i, j) swaps on bit i + j of `swap_q`, and holds an operand on bit i + j + 1 of `valid_q`.
  logic [Depth-1:0] valid_q;
  logic [Depth-2:0] swap_q;
  logic [Side-1:0]  loading;
  tag_t [Depth-1:0] tags_q;
  logic             running;

  assign running   = in_valid || valid_q != '0;
  assign loading   = {swap_q[Side-2:0], in_swap};
  assign out_valid = valid_q[Depth-1];
  assign out_tag   = tags_q[Depth-1];

  always_ff @(posedge clk) begin
    valid_q <= rst ? '0 : {valid_q[Depth-2:0], in_valid};
    swap_q  <= rst ? '0 : {swap_q[Depth-3:0], in_swap};
    if (running) tags_q <= {tags_q[Depth-2:0], in_tag};
  end

  // A partial sum has SumBits bits, and sits in a word of its own so that a simulator need not unpack it.
  function automatic logic [31:0] multiply_add(logic [SumBits-1:0] sum, logic signed [7:0] a, logic signed [7:0] b);
    return 32'(unsigned'(SumBits'(signed'(sum) + SumBits'(a) * SumBits'(b))));
  endfunction

  for (genvar i = 0; i < Side; i++) begin : rows
    logic [i:0][7:0]       skew_q;
    logic [Side-1:0][7:0]  operands_q, weights_q, next_weights_q;
    // verilator lint_off UNUSEDSIGNAL
    logic [Side-1:0][31:0] above, sums_q;
    logic [Side-1:0]       wavefront;  // For waveforms: the cells that hold an operand.
    // verilator lint_on UNUSEDSIGNAL

    if (i == 0) begin : top
      assign above = '0;
    end else begin : below
      assign above = rows[i-1].sums_q;
    end

    assign wavefront = valid_q[i+1+:Side];

    always_ff @(posedge clk) begin
      if (running) begin
        skew_q     <= (8 * (i + 1))'({skew_q, in_row[i]});
        operands_q <= {operands_q[Side-2:0], skew_q[i]};
        for (int j = 0; j < Side; j++) sums_q[j] <= multiply_add(above[j][SumBits-1:0], operands_q[j], weights_q[j]);
        if (loading[i]) next_weights_q <= in_weights;
        if (swap_q[i+:Side] != '0) for (int j = 0; j < Side; j++) if (swap_q[i+j]) weights_q[j] <= next_weights_q[j];
      end
    end
  end

  // The left columns finish first, and wait here for the last.
  for (genvar j = 0; j < Side; j++) begin : columns
    localparam int unsigned Delay = Side - 1 - j;

    if (Delay == 0) begin : last
      assign out_sums[j] = 32'(signed'(rows[Side-1].sums_q[j][SumBits-1:0]));
    end else begin : early
      logic [Delay-1:0][31:0] deskew_q;

      always_ff @(posedge clk) if (running) deskew_q <= (32 * Delay)'({deskew_q, rows[Side-1].sums_q[j]});

      assign out_sums[j] = 32'(signed'(deskew_q[Delay-1][SumBits-1:0]));
    end
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk) if (in_swap && !rst)
    a_tile_loads_before_the_next: assert (in_valid && swap_q[Side-2:0] == '0)
      else $error("a swap came without a row, or while the last tile was still loading");
`endif
endmodule
