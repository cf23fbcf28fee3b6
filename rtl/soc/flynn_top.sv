// The whole system: the tiles and their networks, the platform's devices and the matrix unit.
//
// Timing: every input goes straight into a register, and every output comes from registers.
// Hold `rst` for at least eight cycles. The straps are read during reset.
module flynn_top
  import config_pkg::*;
  import system_pkg::*;
  import axi_pkg::*;
  import coherence_pkg::*;
  import device_pkg::*;
(
  input  logic                     clk,
  input  logic                     rst,

  // Straps.
  input  settings_t                settings,
  input  logic [4:0]               harts,                // How many leave reset, from hart 0 up.
  input  paddr_t                   boot_address,
  input  paddr_t                   device_tree_address,  // Each hart finds it in a1.
  input  paddr_t                   tohost_address,       // A store to this word rings `doorbell`.
  input  logic                     start_halted,         // The harts wait for a debugger.

  // Memory: an AXI4 master that moves whole, aligned lines.
  output logic                     memory_arvalid,
  input  logic                     memory_arready,
  output axi_id_t                  memory_arid,
  output paddr_t                   memory_araddr,
  output logic [7:0]               memory_arlen,
  output logic [2:0]               memory_arsize,
  output logic [1:0]               memory_arburst,
  input  logic                     memory_rvalid,
  output logic                     memory_rready,
  input  axi_id_t                  memory_rid,
  input  flit_t                    memory_rdata,
  input  logic [1:0]               memory_rresp,
  input  logic                     memory_rlast,
  output logic                     memory_awvalid,
  input  logic                     memory_awready,
  output axi_id_t                  memory_awid,
  output paddr_t                   memory_awaddr,
  output logic [7:0]               memory_awlen,
  output logic [2:0]               memory_awsize,
  output logic [1:0]               memory_awburst,
  output logic                     memory_wvalid,
  input  logic                     memory_wready,
  output flit_t                    memory_wdata,
  output flit_mask_t               memory_wstrb,
  output logic                     memory_wlast,
  input  logic                     memory_bvalid,
  output logic                     memory_bready,
  input  axi_id_t                  memory_bid,
  input  logic [1:0]               memory_bresp,
  output logic                     memory_error,  // From the first response other than OKAY until reset.

  // The host port: an AXI4 slave that sees RAM as the harts do.
  input  logic                     host_arvalid,
  output logic                     host_arready,
  input  axi_id_t                  host_arid,
  input  paddr_t                   host_araddr,
  input  logic [7:0]               host_arlen,
  input  logic [2:0]               host_arsize,
  input  logic [1:0]               host_arburst,
  output logic                     host_rvalid,
  input  logic                     host_rready,
  output axi_id_t                  host_rid,
  output word_t                    host_rdata,
  output logic [1:0]               host_rresp,
  output logic                     host_rlast,
  input  logic                     host_awvalid,
  output logic                     host_awready,
  input  axi_id_t                  host_awid,
  input  paddr_t                   host_awaddr,
  input  logic [7:0]               host_awlen,
  input  logic [2:0]               host_awsize,
  input  logic [1:0]               host_awburst,
  input  logic                     host_wvalid,
  output logic                     host_wready,
  input  word_t                    host_wdata,
  input  logic [7:0]               host_wstrb,
  input  logic                     host_wlast,
  output logic                     host_bvalid,
  input  logic                     host_bready,
  output axi_id_t                  host_bid,
  output logic [1:0]               host_bresp,
  output logic                     doorbell,

  // The user's own devices. A request is valid/ready and gets one reply, then or later.
  // The data sits in the byte lanes of `external_mask`.
  output logic                     external_valid,
  input  logic                     external_ready,
  output logic                     external_write,
  output paddr_t                   external_address,
  output logic [7:0]               external_mask,
  output word_t                    external_data,
  input  logic                     external_reply_valid,
  input  logic                     external_reply_error,
  input  word_t                    external_reply_data,
  input  logic [InterruptPins-1:0] interrupt_pins,       // Levels, for the PLIC's sources from 1 up.

  // The UART's bytes.
  output logic                     uart_transmit_valid,
  input  logic                     uart_transmit_ready,
  output logic [7:0]               uart_transmit_data,
  input  logic                     uart_receive_valid,
  output logic                     uart_receive_ready,
  input  logic [7:0]               uart_receive_data,

  // JTAG, which may be asynchronous, with `jtag_tck` at up to an eighth of `clk`. While `debug_reset` is high
  // the debugger is resetting the system, and whatever sits on the ports above must reset too.
  input  logic                     jtag_tck,
  input  logic                     jtag_tms,
  input  logic                     jtag_tdi,
  output logic                     jtag_tdo,
  output logic                     debug_reset,
  output logic                     debug_halted [Tiles],

  // What the software is doing. A board may leave these open.
  output logic                     finished,
  output logic [15:0]              finish_code,
  output word_t                    mtime,
  output logic [3:0]               marker_code  [Tiles],  // 0 unless a marker has just committed.
  output paddr_t                   marker_value [Tiles],
  output word_t                    status_pc    [Tiles],
  output logic [3:0]               status_cause [Tiles]
);
  logic             rst_q, debug_rst_q, start_halted_q;
  settings_t        settings_q;
  logic [Tiles-1:0] harts_enabled_q;
  paddr_t           boot_address_q, device_tree_address_q, tohost_address_q;

  // These change only around reset. On the free clock they would make the simulator evaluate all
  // the logic that reads them in every cycle, however long its own unit had slept.
  logic strap_clk;

  clock_gate strap_gate (.clk, .enable(rst || rst_q || debug_reset), .gated(strap_clk));

  always_ff @(posedge strap_clk) begin
    {debug_rst_q, rst_q} <= {rst, rst || debug_reset};
    if (rst) begin
      start_halted_q        <= start_halted;
      settings_q            <= settings;
      harts_enabled_q       <= ~({Tiles{1'b1}} << harts);
      boot_address_q        <= boot_address;
      device_tree_address_q <= device_tree_address;
      tohost_address_q      <= tohost_address;
    end
  end

  interrupts_t     interrupts [Tiles];
  marker_t         marker     [Tiles];
  debug_control_t  debug_control [Tiles];
  debug_status_t   debug_status  [Tiles];

  logic            device_valid, device_ready, device_reply_valid;
  device_request_t device_request, request;
  device_reply_t   device_reply, matrix_reply;
  logic            matrix_valid, matrix_ready, matrix_reply_valid, matrix_interrupt;

  logic            dma_read_valid, dma_read_ready, dma_reply_valid, dma_write_valid, dma_write_ready, dma_write_idle;
  paddr_t          dma_read_address, dma_write_address;
  request_tag_t    dma_read_tag;
  grant_t          dma_reply;
  flit_t           dma_reply_data, dma_write_data;
  flit_mask_t      dma_write_mask;

  cluster cluster (
    .clk, .rst(rst_q), .settings(settings_q), .harts_enabled(harts_enabled_q), .boot_address(boot_address_q),
    .device_tree_address(device_tree_address_q), .tohost_address(tohost_address_q),
    .mtime, .interrupts, .doorbell, .marker, .status_pc, .status_cause, .debug_control, .debug_status,

    .memory_ar_valid(memory_arvalid), .memory_ar_ready(memory_arready),
    .memory_ar({memory_arid, memory_araddr, memory_arlen, memory_arsize, memory_arburst}),
    .memory_r_valid(memory_rvalid), .memory_r_ready(memory_rready),
    .memory_r({memory_rid, memory_rresp, memory_rlast}), .memory_r_data(memory_rdata),
    .memory_aw_valid(memory_awvalid), .memory_aw_ready(memory_awready),
    .memory_aw({memory_awid, memory_awaddr, memory_awlen, memory_awsize, memory_awburst}),
    .memory_w_valid(memory_wvalid), .memory_w_ready(memory_wready),
    .memory_w_data(memory_wdata), .memory_w_last(memory_wlast),
    .memory_b_valid(memory_bvalid), .memory_b_ready(memory_bready), .memory_b({memory_bid, memory_bresp}),
    .memory_error,

    .host_ar_valid(host_arvalid), .host_ar_ready(host_arready),
    .host_ar({host_arid, host_araddr, host_arlen, host_arsize, host_arburst}),
    .host_r_valid(host_rvalid), .host_r_ready(host_rready),
    .host_r({host_rid, host_rresp, host_rlast}), .host_r_data(host_rdata),
    .host_aw_valid(host_awvalid), .host_aw_ready(host_awready),
    .host_aw({host_awid, host_awaddr, host_awlen, host_awsize, host_awburst}),
    .host_w_valid(host_wvalid), .host_w_ready(host_wready),
    .host_w_data(host_wdata), .host_w_strb(host_wstrb), .host_w_last(host_wlast),
    .host_b_valid(host_bvalid), .host_b_ready(host_bready), .host_b({host_bid, host_bresp}),

    .device_valid, .device_ready, .device_request, .device_reply_valid, .device_reply,

    .dma_read_valid, .dma_read_ready, .dma_read_address, .dma_read_tag, .dma_reply_valid, .dma_reply, .dma_reply_data,
    .dma_write_valid, .dma_write_ready, .dma_write_address, .dma_write_mask, .dma_write_data, .dma_write_idle
  );

  assign memory_wstrb = '1;

  for (genvar hart = 0; hart < Tiles; hart++) begin : markers
    assign marker_code[hart]  = marker[hart].valid ? marker[hart].code : '0;
    assign marker_value[hart] = marker[hart].value;
    assign debug_halted[hart] = debug_status[hart].halted;
  end

  debug_port debug (
    .clk, .rst(debug_rst_q), .clock_gating(settings_q.clock_gating), .harts_enabled(harts_enabled_q),
    .start_halted(start_halted_q), .tck(jtag_tck), .tms(jtag_tms), .tdi(jtag_tdi), .tdo(jtag_tdo),
    .system_reset(debug_reset), .control(debug_control), .status(debug_status)
  );

  devices devices (
    .clk, .rst(rst_q), .clock_gating(settings_q.clock_gating), .harts_enabled(harts_enabled_q),
    .device_valid, .device_ready, .device_request, .device_reply_valid, .device_reply, .request,
    .matrix_valid, .matrix_ready, .matrix_reply_valid, .matrix_reply, .matrix_interrupt,
    .external_valid, .external_ready, .external_reply_valid, .external_reply_error, .external_reply_data,
    .uart_transmit_valid, .uart_transmit_ready, .uart_transmit_data,
    .uart_receive_valid, .uart_receive_ready, .uart_receive_data,
    .interrupt_pins, .interrupts, .mtime, .finished, .finish_code
  );

  assign external_write   = request.write;
  assign external_address = request.address;
  assign external_mask    = request.mask;
  assign external_data    = request.data;

  if (ArraySize > 0) begin : with_matrix
    assign matrix_ready = 1'b1;

    matrix_unit matrix (
      .clk, .rst(rst_q), .clock_gating(settings_q.clock_gating), .device_valid(matrix_valid), .device_request(request),
      .device_reply_valid(matrix_reply_valid), .device_reply(matrix_reply), .interrupt(matrix_interrupt),
      .dma_read_valid, .dma_read_ready, .dma_read_address, .dma_read_tag, .dma_reply_valid, .dma_reply, .dma_reply_data,
      .dma_write_valid, .dma_write_ready, .dma_write_address, .dma_write_mask, .dma_write_data, .dma_write_idle
    );
  end else begin : without_matrix
    logic unused;
    assign unused = ^{matrix_valid, dma_read_ready, dma_reply_valid, dma_reply, dma_reply_data, dma_write_ready,
                      dma_write_idle};
    assign {matrix_ready, matrix_reply_valid, matrix_reply, matrix_interrupt}   = '0;
    assign {dma_read_valid, dma_read_address, dma_read_tag}                     = '0;
    assign {dma_write_valid, dma_write_address, dma_write_mask, dma_write_data} = '0;
  end
endmodule
