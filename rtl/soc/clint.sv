// The core-local interruptor: a timer that counts cycles, and for each hart a timer compare
// register and a software interrupt bit, at SiFive's offsets.
//
// Timing: `read_data` follows `request` combinationally; the interrupts come from registers.
// Only the timer is on the clock that never stops. The interrupts are not, or every hart's logic
// that reads them would be simulated in every cycle.
module clint
  import config_pkg::*;
  import system_pkg::*;
  import device_pkg::*;
(
  input  logic             clk,
  input  logic             free_clk,
  input  logic             rst,
  output logic             busy,      // A timer interrupt is about to rise or fall.

  input  logic             selected,  // For one cycle, in which the access happens.
  input  device_request_t  request,
  output word_t            read_data,

  output word_t            mtime,
  output logic [Tiles-1:0] timer_interrupt,
  output logic [Tiles-1:0] software_interrupt
);
  localparam logic [15:0] MsipOffset = 16'h0000, MtimecmpOffset = 16'h4000, MtimeOffset = 16'hbff8;

  word_t            mtimecmp_q [Tiles] /*verilator public_flat_rd*/;  // The testbench tells sleep from a hang by it.
  logic [15:0]      word_offset;
  logic [Tiles-1:0] due;

  assign word_offset = {request.address[15:3], 3'b0};
  assign busy        = due != timer_interrupt;

  always_comb for (int hart = 0; hart < Tiles; hart++) due[hart] = mtime >= mtimecmp_q[hart];

  always_comb begin
    read_data = '0;
    if (selected) begin
      if (word_offset == MtimeOffset) read_data = mtime;
      for (int hart = 0; hart < Tiles; hart++) begin
        if (word_offset == MtimecmpOffset + 16'(8 * hart))   read_data = mtimecmp_q[hart];
        if (word_offset == MsipOffset + 16'(8 * (hart / 2))) read_data[32*(hart%2)] = software_interrupt[hart];
      end
    end
  end

  always_ff @(posedge free_clk) begin
    mtime <= mtime + 1'b1;
    if (selected && request.write && word_offset == MtimeOffset) mtime <= overlay(mtime, request);
    if (rst) mtime <= '0;
  end

  always_ff @(posedge clk) begin
    timer_interrupt <= due;

    if (selected && request.write) begin
      automatic word_t written = overlay(read_data, request);
      for (int hart = 0; hart < Tiles; hart++) begin
        if (word_offset == MtimecmpOffset + 16'(8 * hart))   mtimecmp_q[hart] <= written;
        if (word_offset == MsipOffset + 16'(8 * (hart / 2))) software_interrupt[hart] <= written[32*(hart%2)];
      end
    end

    if (rst) begin
      software_interrupt <= '0;
      for (int hart = 0; hart < Tiles; hart++) mtimecmp_q[hart] <= '1;
    end
  end
endmodule
