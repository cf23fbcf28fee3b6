// Resets Flynn, and tells its boot ROM whether to run the program in RAM or to wait for another.
//
// Power-up and the button run the program, unless the switch asks for the loader. The end of a program
// brings the loader. The loader writes RAM through a window and then asks for a reset, so a program
// always starts with empty caches. On the external port, at BoardControlBase:
//
//   +0  read: 1 if the loader is wanted; write: reset and run     +8  read: the cycles in a serial bit
module board_control
  import config_pkg::*, system_pkg::*;
#(
  parameter int unsigned BitCycles = 217
) (
  input  logic        clk,
  input  logic        board_rst,
  input  logic        loader_switch,
  output logic        rst,  // Flynn's.

  input  logic        external_valid,  // Always taken.
  input  logic        external_write,
  input  paddr_t      external_address,
  output logic        reply_valid,
  output logic        reply_error,
  output word_t       reply_data,
  output logic        patch_valid,

  input  logic        finished,
  input  logic [15:0] finish_code,
  input  logic        memory_error,
  output logic [7:0]  led
);
  logic [4:0] reset_timer_q;
  logic       loading_q, passed_q, failed_q, memory_error_q, in_window, at_mode, at_bit_cycles;
  logic [2:0] code_q;

  assign rst           = reset_timer_q != '0;
  assign in_window     = 64'(external_address) - BoardWindowBase < BoardWindowBytes;
  assign at_mode       = 64'(external_address) == BoardControlBase;
  assign at_bit_cycles = 64'(external_address) == BoardControlBase + 8;
  assign patch_valid   = external_valid && external_write && in_window && loading_q && !rst;
  assign led           = {code_q, memory_error_q, failed_q, passed_q, loading_q, !loading_q};

  always_ff @(posedge clk) begin
    reply_valid <= external_valid;
    reply_error <= !(patch_valid || at_mode || at_bit_cycles);
    reply_data  <= at_mode ? word_t'(loading_q) : word_t'(BitCycles);

    if (rst) begin
      reset_timer_q <= reset_timer_q - 1'b1;
    end else if (finished) begin
      {reset_timer_q, loading_q}   <= '1;
      {code_q, failed_q, passed_q} <= {finish_code[2:0], finish_code != '0, finish_code == '0};
    end else if (external_valid && external_write && at_mode) begin
      reset_timer_q                                           <= '1;
      {loading_q, code_q, memory_error_q, failed_q, passed_q} <= '0;
    end else if (memory_error) begin
      memory_error_q <= 1'b1;
    end

    if (board_rst) begin
      {reset_timer_q, loading_q}                   <= {5'h1f, loader_switch};
      {code_q, memory_error_q, failed_q, passed_q} <= '0;
    end
  end
endmodule
