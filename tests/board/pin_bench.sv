// Runs image.hex on flynn_top, whether that is the RTL, the exported Verilog or a netlist, in any simulator.
//
// It prints the UART's bytes, and at the end the cycles and a signature of every transfer and its cycle.
// In a four-state simulator it stops at an X on any output.
module pin_bench (
`ifdef VERILATOR
  input logic clk
`endif
);
  localparam RamFlits = 16384, Patience = 200000;

`ifndef VERILATOR
  logic clk = 0;
  always #5 clk = !clk;
`endif

  logic [255:0] ram [0:RamFlits-1];
  logic [63:0]  signature;
  int           cycle;
  logic         rst;

  initial begin
    $readmemh("image.hex", ram);
    signature = 0;
    cycle     = -16;
  end

  assign rst = cycle < 0;

  wire         arvalid, rready, awvalid, wvalid, wlast, bready, transmit_valid, finished;
  wire [7:0]   arid, arlen, awid, awlen, transmit_data;
  wire [31:0]  araddr, awaddr;
  wire [255:0] wdata;
  wire [15:0]  finish_code;
  wire [63:0]  mtime;
  wire [8:0]   others;
  logic        reading, writing, bvalid;
  logic [7:0]  rid, bid, unread;
  logic [13:0] read_flit, write_flit;

  // verilator lint_off PINMISSING
  flynn_top flynn (
`ifdef SETTINGS
    .settings(`SETTINGS),
`endif
    .clk(clk), .rst(rst), .harts(5'd1), .boot_address(32'h80000000), .device_tree_address(32'd0),
    .tohost_address(32'd0), .interrupt_pins(8'd0), .finished(finished), .finish_code(finish_code), .mtime(mtime),
    .memory_arvalid(arvalid), .memory_arready(!reading), .memory_arid(arid), .memory_araddr(araddr),
    .memory_arlen(arlen), .memory_rvalid(reading), .memory_rready(rready), .memory_rid(rid),
    .memory_rdata(ram[read_flit]), .memory_rresp(2'd0), .memory_rlast(unread == 0),
    .memory_awvalid(awvalid), .memory_awready(!writing && !bvalid), .memory_awid(awid), .memory_awaddr(awaddr),
    .memory_awlen(awlen), .memory_wvalid(wvalid), .memory_wready(writing), .memory_wdata(wdata), .memory_wlast(wlast),
    .memory_bvalid(bvalid), .memory_bready(bready), .memory_bid(bid), .memory_bresp(2'd0), .memory_error(others[0]),
    .host_arvalid(1'b0), .host_arid(8'd0), .host_araddr(32'd0), .host_arlen(8'd0), .host_arsize(3'd0),
    .host_awvalid(1'b0), .host_awid(8'd0), .host_awaddr(32'd0), .host_awlen(8'd0), .host_awsize(3'd0),
    .host_arburst(2'd0), .host_awburst(2'd0), .host_rready(1'b0), .host_bready(1'b0), .host_wvalid(1'b0),
    .host_wdata(64'd0), .host_wstrb(8'd0), .host_wlast(1'b0), .host_arready(others[1]), .host_awready(others[2]),
    .host_rvalid(others[3]), .host_wready(others[4]), .host_bvalid(others[5]), .doorbell(others[6]),
    .external_valid(others[7]), .external_ready(1'b1), .external_reply_valid(1'b0), .external_reply_error(1'b0),
    .external_reply_data(64'd0), .uart_transmit_valid(transmit_valid), .uart_transmit_ready(1'b1),
    .uart_transmit_data(transmit_data), .uart_receive_valid(1'b0), .uart_receive_ready(others[8]),
    .uart_receive_data(8'd0), .start_halted(1'b0), .jtag_tck(1'b0), .jtag_tms(1'b1), .jtag_tdi(1'b0)
  );
  // verilator lint_on PINMISSING

  wire [63:0] outputs =
      {46'd0, others, arvalid, rready, awvalid, wvalid, wvalid && wlast, bready, transmit_valid, finished, ^mtime} ^
      (arvalid ? {arid, arlen, araddr, 16'd0} : 64'd0) ^ (awvalid ? {awaddr, awid, awlen, 16'd0} : 64'd0) ^
      (wvalid ? wdata[0+:64] + wdata[64+:64] + wdata[128+:64] + wdata[192+:64] : 64'd0) ^
      (transmit_valid ? {transmit_data, 56'd0} : 64'd0);

`ifndef VERILATOR
  always @(posedge clk)
    if (!rst && ^{outputs, arid, arlen, araddr, awid, awlen, awaddr, wdata, wlast, transmit_data, finish_code,
                  flynn.memory_arsize, flynn.memory_arburst, flynn.memory_awsize, flynn.memory_awburst,
                  flynn.memory_wstrb, flynn.host_rid, flynn.host_rdata, flynn.host_rresp, flynn.host_rlast,
                  flynn.host_bid, flynn.host_bresp, flynn.external_write, flynn.external_address, flynn.external_mask,
                  flynn.external_data, flynn.marker_code, flynn.marker_value, flynn.status_pc,
                  flynn.status_cause, flynn.jtag_tdo, flynn.debug_reset, flynn.debug_halted} === 1'bx)
      $fatal(1, "an output is X in cycle %0d", cycle);
`endif

  always @(posedge clk) begin
    cycle <= cycle + 1;
    if (arvalid && !reading) {reading, rid, unread, read_flit} <= {1'b1, arid, arlen, araddr[18:5]};
    if (reading && rready) {reading, unread, read_flit} <= {unread != 0, unread - 8'd1, read_flit + 14'd1};
    if (awvalid && !writing && !bvalid) {writing, bid, write_flit} <= {1'b1, awid, awaddr[18:5]};
    if (bvalid && bready) bvalid <= 1'b0;
    if (writing && wvalid) begin
      ram[write_flit] <= wdata;
      {writing, bvalid, write_flit} <= {!wlast, wlast, write_flit + 14'd1};
    end

    if (rst) begin
      {reading, writing, bvalid, rid, bid, unread, read_flit} <= 0;
    end else begin
      if (cycle == Patience) $fatal(1, "the program has not ended after %0d cycles", cycle);
      signature <= (signature ^ signature >> 29) * 64'h9e3779b97f4a7c15 + outputs;
      if (transmit_valid) $write("%c", transmit_data);
      if (finished) begin
        $display("exit code %0d after %0d cycles, signature %h", finish_code, cycle, signature);
        $finish;
      end
    end
  end
endmodule
