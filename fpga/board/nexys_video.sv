// Flynn on Digilent's Nexys Video (XC7A200T), with block RAM for memory and the USB serial port for a console.
//
// The clock is the board's 100 MHz divided in a register, so no vendor's cell is needed.
module nexys_video
  import config_pkg::*, system_pkg::*, coherence_pkg::*, axi_pkg::*;
#(
  parameter int unsigned DividerBits = 2,   // 25 MHz, as nexys_video.xdc says too.
  parameter int unsigned BitCycles   = 217  // 115,200 baud.
) (
  input  logic       board_clk,
  input  logic       reset_n,
  input  logic       loader_switch,
  input  logic       serial_in,
  output logic       serial_out,
  output logic [7:0] led,

  input  logic       jtag_tck,  // The debug transport synchronises these three itself.
  input  logic       jtag_tms,
  input  logic       jtag_tdi,
  output logic       jtag_tdo
);
  logic [DividerBits-1:0] divider_q;
  logic [3:0]             released_q;
  logic                   clk, rst, board_rst, debug_reset, button_up, wants_loader, line_in;

  // The FPGA's configuration sets these two, and they reset all else.
  initial divider_q = '0;
  initial released_q = '0;

  always @(posedge board_clk) divider_q <= divider_q + 1'b1;
  assign clk = divider_q[DividerBits-1];

  synchroniser #(.Bits(3)) inputs (
    .clk, .pins({reset_n, loader_switch, serial_in}), .levels({button_up, wants_loader, line_in})
  );

  always @(posedge clk) released_q <= {released_q[2:0], button_up};
  assign board_rst = released_q != '1;

  logic            ar_valid, ar_ready, r_valid, r_ready, aw_valid, aw_ready, w_valid, w_ready, w_last, b_valid, b_ready;
  axi_address_t    ar, aw;
  axi_r_t          r;
  axi_b_t          b;
  flit_t           r_data, w_data;
  logic [1:0]      ar_burst, aw_burst;
  logic            external_valid, reply_valid, reply_error, patch_valid, finished, memory_error;
  device_request_t external;
  word_t           reply_data;
  logic [15:0]     finish_code;
  logic            transmit_valid, transmit_ready, receive_valid, receive_ready;
  logic [7:0]      transmit_data, receive_data;

  assign ar.burst = axi_burst_e'(ar_burst);
  assign aw.burst = axi_burst_e'(aw_burst);

  // Synthesis ties the clock gates on, so a simulation of the board does too.
  settings_t settings;
  always_comb begin
    settings              = DefaultSettings;
    settings.clock_gating = 1'b0;
  end

  // verilator lint_off PINMISSING
  // The host port's outputs and those for a testbench are left open.
  flynn_top flynn (
    .clk, .rst, .settings, .harts(5'(Tiles)), .boot_address(paddr_t'(BootRomBase)),
    .device_tree_address('0), .tohost_address('0), .interrupt_pins('0), .finished, .finish_code, .memory_error,
    .start_halted(1'b0), .jtag_tck, .jtag_tms, .jtag_tdi, .jtag_tdo, .debug_reset,

    .memory_arvalid(ar_valid), .memory_arready(ar_ready), .memory_arid(ar.id), .memory_araddr(ar.addr),
    .memory_arlen(ar.len), .memory_arsize(ar.size), .memory_arburst(ar_burst),
    .memory_rvalid(r_valid), .memory_rready(r_ready), .memory_rid(r.id), .memory_rdata(r_data), .memory_rresp(r.resp),
    .memory_rlast(r.last), .memory_awvalid(aw_valid), .memory_awready(aw_ready), .memory_awid(aw.id),
    .memory_awaddr(aw.addr), .memory_awlen(aw.len), .memory_awsize(aw.size), .memory_awburst(aw_burst),
    .memory_wvalid(w_valid), .memory_wready(w_ready), .memory_wdata(w_data), .memory_wlast(w_last),
    .memory_bvalid(b_valid), .memory_bready(b_ready), .memory_bid(b.id), .memory_bresp(b.resp),

    .host_arvalid('0), .host_arid('0), .host_araddr('0), .host_arlen('0), .host_arsize('0), .host_arburst('0),
    .host_awvalid('0), .host_awid('0), .host_awaddr('0), .host_awlen('0), .host_awsize('0), .host_awburst('0),
    .host_rready('0), .host_wvalid('0), .host_wdata('0), .host_wstrb('0), .host_wlast('0), .host_bready('0),

    .external_valid, .external_ready(1'b1), .external_write(external.write), .external_address(external.address),
    .external_mask(external.mask), .external_data(external.data), .external_reply_valid(reply_valid),
    .external_reply_error(reply_error), .external_reply_data(reply_data),

    .uart_transmit_valid(transmit_valid), .uart_transmit_ready(transmit_ready), .uart_transmit_data(transmit_data),
    .uart_receive_valid(receive_valid), .uart_receive_ready(receive_ready), .uart_receive_data(receive_data)
  );
  // verilator lint_on PINMISSING

  board_control #(.BitCycles(BitCycles)) control (
    .clk, .board_rst, .loader_switch(wants_loader), .rst, .external_valid, .external_write(external.write),
    .external_address(external.address), .reply_valid, .reply_error, .reply_data, .patch_valid,
    .finished, .finish_code, .memory_error, .led
  );

  board_memory memory (
    .clk, .rst(rst || debug_reset), .ar_valid, .ar_ready, .ar, .r_valid, .r_ready, .r, .r_data, .aw_valid, .aw_ready,
    .aw, .w_valid, .w_ready, .w_last, .w_data, .b_valid, .b_ready, .b, .patch_valid, .patch(external)
  );

  // Flynn's own resets leave the line alone, so a program's last byte goes out whole.
  serial_line #(.BitCycles(BitCycles)) serial (
    .clk, .rst(board_rst), .transmit_valid(transmit_valid && !rst), .transmit_ready, .transmit_data,
    .line_out(serial_out), .line_in, .receive_valid, .receive_ready, .receive_data
  );
endmodule
