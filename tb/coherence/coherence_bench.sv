// The memory system without its cores: C drives each tile's caches, and plays memory, host, DMA and devices.
//
// Timing: `drive` and the `*_shut` masks take effect in the next cycle; every other input in this one.
module coherence_bench
  import config_pkg::*, system_pkg::*, coherence_pkg::*, fabric_pkg::*, axi_pkg::*, bench_pkg::*;
#(
  parameter int unsigned CacheLines = 4,
  parameter int unsigned CacheWays  = 1
) (
  input  logic clk, rst,
  input  settings_t settings,
  input  hart_drive_t drive [Tiles],
  output hart_view_t view [Tiles],
  input  logic [47:0] entry_shut, exit_shut,  // Network ports to stall, a bit for each network and tile.

  output logic memory_arvalid, memory_rready, memory_awvalid, memory_wvalid, memory_bready,
  input  logic memory_arready, memory_rvalid, memory_rlast, memory_awready, memory_wready, memory_bvalid,
  output logic [7:0] memory_arid, memory_arlen, memory_awid, memory_awlen,
  input  logic [7:0] memory_rid, memory_bid,
  input  logic [1:0] memory_rresp, memory_bresp,
  output paddr_t memory_araddr, memory_awaddr,
  input  flit_t memory_rdata,
  output flit_t memory_wdata,

  input  logic host_arvalid, host_rready, host_awvalid, host_wvalid, host_wlast, host_bready,
  output logic host_arready, host_rvalid, host_rlast, host_awready, host_wready, host_bvalid,
  input  logic [7:0] host_id, host_len, host_wstrb,
  input  logic [2:0] host_size,
  input  logic [1:0] host_burst,
  output logic [1:0] host_rresp, host_bresp,
  input  paddr_t host_address,
  input  word_t host_wdata,
  output word_t host_rdata,

  output logic device_valid, device_write,
  input  logic device_ready, device_reply_valid, device_error,
  output paddr_t device_address,
  output word_t device_data,
  input  word_t device_reply_data,

  input  logic dma_read_valid, dma_write_valid,
  output logic dma_read_ready, dma_reply_valid, dma_write_ready, dma_write_idle,
  input  paddr_t dma_read_address, dma_write_address,
  input  request_tag_t dma_read_tag,
  output request_tag_t dma_reply_tag,
  output beat_t dma_reply_beat,
  input  flit_mask_t dma_write_mask,
  input  flit_t dma_write_data,
  output flit_t dma_reply_data
);
  // verilator lint_off UNUSEDSIGNAL
  // C reads only some fields.
  axi_address_t    memory_ar, memory_aw, host_burst_address;
  axi_r_t          host_r;
  axi_b_t          host_b;
  device_request_t device_request;
  grant_t          dma_reply;
  // verilator lint_on UNUSEDSIGNAL

  assign {memory_arid, memory_araddr, memory_arlen}  = {memory_ar.id, memory_ar.addr, memory_ar.len};
  assign {memory_awid, memory_awaddr, memory_awlen}  = {memory_aw.id, memory_aw.addr, memory_aw.len};
  assign {host_rresp, host_rlast, host_bresp}        = {host_r.resp, host_r.last, host_b.resp};
  assign {device_write, device_address, device_data} = {device_request.write, device_request.address,
                                                        device_request.data};
  assign {dma_reply_tag, dma_reply_beat}             = {dma_reply.tag, dma_reply.beat};
  assign host_burst_address                          = {host_id, host_address, host_len, host_size, host_burst};

  // verilator lint_off PINMISSING
  // What only a hart reads or drives is left open.
  cluster #(.CacheBytes(CacheLines * LineBytes), .CacheWays(CacheWays)) cluster (
    .clk, .rst, .settings, .tohost_address('0), .interrupts('{default: '0}),
    .memory_ar_valid(memory_arvalid), .memory_r_valid(memory_rvalid), .memory_aw_valid(memory_awvalid),
    .memory_ar_ready(memory_arready), .memory_r_ready(memory_rready), .memory_aw_ready(memory_awready),
    .memory_w_valid(memory_wvalid), .memory_b_valid(memory_bvalid), .memory_ar, .memory_aw,
    .memory_w_ready(memory_wready), .memory_b_ready(memory_bready), .memory_w_data(memory_wdata),
    .memory_r({memory_rid, memory_rresp, memory_rlast}), .memory_r_data(memory_rdata),
    .memory_b({memory_bid, memory_bresp}),
    .host_ar_valid(host_arvalid), .host_r_valid(host_rvalid), .host_aw_valid(host_awvalid),
    .host_ar_ready(host_arready), .host_r_ready(host_rready), .host_aw_ready(host_awready),
    .host_w_valid(host_wvalid), .host_b_valid(host_bvalid), .host_ar(host_burst_address), .host_aw(host_burst_address),
    .host_w_ready(host_wready), .host_b_ready(host_bready), .host_r, .host_r_data(host_rdata), .host_b,
    .host_w_data(host_wdata), .host_w_strb(host_wstrb), .host_w_last(host_wlast),
    .device_valid, .device_ready, .device_request, .device_reply_valid,
    .device_reply({device_error, device_reply_data}),
    .dma_read_valid, .dma_read_ready, .dma_read_address, .dma_read_tag, .dma_reply_valid, .dma_reply, .dma_reply_data,
    .dma_write_valid, .dma_write_ready, .dma_write_address, .dma_write_mask, .dma_write_data, .dma_write_idle
  );
  // verilator lint_on PINMISSING

  for (genvar t = 0; t < Tiles; t++) begin : harts
    always_ff @(posedge clk) cluster.tiles[t].tile.hart.drive <= drive[t];
    assign view[t] = cluster.tiles[t].tile.hart.view;
  end

  // A port stays open while an offer waits at it, since an offer must hold until it is taken.
  always_ff @(posedge clk) begin
    cluster.fabric.entry_open <= (3 * Tiles)'(~entry_shut) | cluster.fabric.entry_waits;
    cluster.fabric.exit_open  <= (3 * Tiles)'(~exit_shut) | cluster.fabric.exit_waits;
  end
endmodule
