// The shift registers of a UART: eight data bits, no parity and one stop bit, with no flow control.
//
// A received byte that is not taken before the next one ends is lost, as is one with a bad stop bit.
module serial_line #(
  parameter int unsigned BitCycles = 217  // From 8.
) (
  input  logic       clk,
  input  logic       rst,

  input  logic       transmit_valid,
  output logic       transmit_ready,
  input  logic [7:0] transmit_data,
  output logic       line_out,

  input  logic       line_in,  // Already synchronised.
  output logic       receive_valid,
  input  logic       receive_ready,
  output logic [7:0] receive_data
);
  typedef logic [$clog2(BitCycles)-1:0] timer_t;

  localparam timer_t     WholeBit  = timer_t'(BitCycles - 1), HalfBit = timer_t'(BitCycles / 2 - 1);
  localparam logic [3:0] FrameBits = 4'd10;

  timer_t     send_timer_q, take_timer_q;
  logic [3:0] unsent_q, untaken_q;
  logic [7:0] sending_q, taking_q;
  logic       was_high_q;

  assign transmit_ready = unsent_q == '0;

  always_ff @(posedge clk) begin
    if (transmit_ready) begin
      if (transmit_valid) {sending_q, line_out, unsent_q, send_timer_q} <= {transmit_data, 1'b0, FrameBits, WholeBit};
    end else if (send_timer_q == '0) begin
      {sending_q, line_out, unsent_q, send_timer_q} <= {1'b1, sending_q, unsent_q - 1'b1, WholeBit};
    end else begin
      send_timer_q <= send_timer_q - 1'b1;
    end
    if (rst) {line_out, unsent_q} <= {1'b1, 4'd0};
  end

  // Each bit is sampled in its middle. A start bit that is over by then was a glitch.
  always_ff @(posedge clk) begin
    was_high_q <= line_in;
    if (receive_ready) receive_valid <= 1'b0;
    if (untaken_q == '0) begin
      if (was_high_q && !line_in) {untaken_q, take_timer_q} <= {FrameBits, HalfBit};
    end else if (take_timer_q == '0) begin
      take_timer_q <= WholeBit;
      taking_q     <= {line_in, taking_q[7:1]};
      untaken_q    <= untaken_q == FrameBits && line_in ? '0 : untaken_q - 1'b1;
      if (untaken_q == 4'd1 && line_in) {receive_valid, receive_data} <= {1'b1, taking_q};
    end else begin
      take_timer_q <= take_timer_q - 1'b1;
    end
    if (rst) {receive_valid, untaken_q} <= '0;
  end
endmodule
