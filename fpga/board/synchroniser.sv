// Brings pins that change at any time into the clock's domain. Each bit crosses by itself.
//
// Timing: two cycles.
module synchroniser #(
  parameter int unsigned Bits = 1
) (
  input  logic            clk,
  input  logic [Bits-1:0] pins,
  output logic [Bits-1:0] levels
);
  (* ASYNC_REG = "TRUE" *) logic [Bits-1:0] first_q, second_q;

  always_ff @(posedge clk) {second_q, first_q} <= {first_q, pins};

  assign levels = second_q;
endmodule
