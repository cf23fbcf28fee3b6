// All the tiles, the networks between them, and their ports to memory, the host, DMA and devices.
//
// The networks share one gated clock and the four ports another. The host port and DMA are guests
// at the last tile's network port, so that N tiles need only N ports.
module cluster
  import config_pkg::*, system_pkg::*, coherence_pkg::*, fabric_pkg::*, axi_pkg::*;
#(
  // Benches shrink the caches further than a configuration can.
  parameter int unsigned CacheBytes = L1dKib * 1024,
  parameter int unsigned CacheWays  = L1dWays,
  parameter int unsigned HomeBytes  = L2Kib * 1024,
  parameter int unsigned HomeWays   = L2Ways
) (
  input  logic             clk,
  input  logic             rst,
  input  settings_t        settings,

  input  logic [Tiles-1:0] harts_enabled,
  input  paddr_t           boot_address,
  input  paddr_t           device_tree_address,
  input  paddr_t           tohost_address,
  input  word_t            mtime,
  input  interrupts_t      interrupts [Tiles],
  output logic             doorbell,
  output marker_t          marker [Tiles],
  output word_t            status_pc [Tiles],
  output logic [3:0]       status_cause [Tiles],
  input  debug_control_t   debug_control [Tiles],
  output debug_status_t    debug_status [Tiles],

  output logic             memory_ar_valid,
  input  logic             memory_ar_ready,
  output axi_address_t     memory_ar,
  input  logic             memory_r_valid,
  output logic             memory_r_ready,
  input  axi_r_t           memory_r,
  input  flit_t            memory_r_data,
  output logic             memory_aw_valid,
  input  logic             memory_aw_ready,
  output axi_address_t     memory_aw,
  output logic             memory_w_valid,
  input  logic             memory_w_ready,
  output flit_t            memory_w_data,
  output logic             memory_w_last,
  input  logic             memory_b_valid,
  output logic             memory_b_ready,
  input  axi_b_t           memory_b,
  output logic             memory_error,

  input  logic             host_ar_valid,
  output logic             host_ar_ready,
  input  axi_address_t     host_ar,
  output logic             host_r_valid,
  input  logic             host_r_ready,
  output axi_r_t           host_r,
  output word_t            host_r_data,
  input  logic             host_aw_valid,
  output logic             host_aw_ready,
  input  axi_address_t     host_aw,
  input  logic             host_w_valid,
  output logic             host_w_ready,
  input  word_t            host_w_data,
  input  logic [7:0]       host_w_strb,
  // verilator lint_off UNUSEDSIGNAL
  input  logic             host_w_last,  // AXI4 lets a slave count the beats instead.
  // verilator lint_on UNUSEDSIGNAL
  output logic             host_b_valid,
  input  logic             host_b_ready,
  output axi_b_t           host_b,

  output logic             device_valid,
  input  logic             device_ready,
  output device_request_t  device_request,
  input  logic             device_reply_valid,
  input  device_reply_t    device_reply,

  input  logic             dma_read_valid,
  output logic             dma_read_ready,
  input  paddr_t           dma_read_address,
  input  request_tag_t     dma_read_tag,
  output logic             dma_reply_valid,
  output grant_t           dma_reply,
  output flit_t            dma_reply_data,
  input  logic             dma_write_valid,
  output logic             dma_write_ready,
  input  paddr_t           dma_write_address,
  input  flit_mask_t       dma_write_mask,
  input  flit_t            dma_write_data,
  output logic             dma_write_idle
);
  localparam int unsigned GuestTile = Tiles - 1;

  logic       fabric_clk, port_clk, fabric_busy, memory_busy, host_busy, dma_busy, device_busy;
  timestamp_t now_q;

  clock_gate fabric_gate (.clk, .enable(fabric_busy || rst || !settings.clock_gating), .gated(fabric_clk));
  clock_gate port_gate (
    .clk, .enable(memory_busy || host_busy || dma_busy || device_busy || rst || !settings.clock_gating),
    .gated(port_clk)
  );

  always_ff @(posedge clk) now_q <= rst ? '0 : now_q + 1'b1;

  // ---- The networks ----

  tile_set_t       request_in_valid, request_in_ready, request_out_valid, request_out_ready;
  tile_set_t       probe_in_valid, probe_in_ready, probe_out_valid, probe_out_ready;
  tile_set_t       response_in_valid, response_in_ready, response_in_last, response_out_valid, response_out_ready;
  tile_set_t       request_in_targets [Tiles], probe_in_targets [Tiles], response_in_targets [Tiles];
  routed_request_t request_in [Tiles], request_out [Tiles];
  probe_t          probe_in [Tiles], probe_out [Tiles];
  response_flit_t  response_in [Tiles], response_out [Tiles];

  fabric fabric (
    .clk(fabric_clk), .rst, .busy(fabric_busy),
    .request_in_valid, .request_in_ready, .request_in_targets, .request_in,
    .request_out_valid, .request_out_ready, .request_out,
    .probe_in_valid, .probe_in_ready, .probe_in_targets, .probe_in, .probe_out_valid, .probe_out_ready, .probe_out,
    .response_in_valid, .response_in_ready, .response_in_targets, .response_in_last, .response_in,
    .response_out_valid, .response_out_ready, .response_out
  );

  // ---- Memory and devices ----

  tile_set_t       fetch_valid, fetch_ready, fill_valid, fill_ready, spill_valid, spill_ready, spilled_valid;
  memory_job_t     fetch [Tiles], spill [Tiles];
  slot_t           fill_slot, spilled_slot;
  flit_t           fill_data, spill_data [Tiles];
  tile_set_t       tile_valid, tile_ready, tile_reply_valid;
  device_request_t tile_request [Tiles];
  device_reply_t   tile_reply;

  memory_port memory_port (
    .clk(port_clk), .rst, .busy(memory_busy), .memory_error,
    .fetch_valid, .fetch_ready, .fetch, .fill_valid, .fill_ready, .fill_slot, .fill_data,
    .spill_valid, .spill_ready, .spill, .spill_data, .spilled_valid, .spilled_slot,
    .memory_ar_valid, .memory_ar_ready, .memory_ar, .memory_r_valid, .memory_r_ready, .memory_r, .memory_r_data,
    .memory_aw_valid, .memory_aw_ready, .memory_aw, .memory_w_valid, .memory_w_ready, .memory_w_data, .memory_w_last,
    .memory_b_valid, .memory_b_ready, .memory_b
  );

  device_port device_port (
    .clk(port_clk), .rst, .busy(device_busy), .tile_valid, .tile_ready, .tile_request, .tile_reply_valid, .tile_reply,
    .device_valid, .device_ready, .device_request, .device_reply_valid, .device_reply
  );

  // ---- The guests: index 0 is the host port and 1 is DMA ----

  logic [1:0] guest_request_valid, guest_request_ready, guest_grant_valid, guest_offers;
  request_t   guest_request [2];
  logic       guest_answer_ready, dma_answers;
  answer_t    host_answer, dma_answer, guest_answer;
  flit_mask_t host_answer_mask, dma_answer_mask;
  word_t      host_answer_word;
  flit_t      dma_answer_data;

  assign dma_reply      = response_out[GuestTile].header.message;
  assign dma_reply_data = response_out[GuestTile].data;

  host_port host_port (
    .clk(port_clk), .rst, .busy(host_busy),
    .host_ar_valid, .host_ar_ready, .host_ar, .host_r_valid, .host_r_ready, .host_r, .host_r_data,
    .host_aw_valid, .host_aw_ready, .host_aw, .host_w_valid, .host_w_ready, .host_w_data, .host_w_strb,
    .host_b_valid, .host_b_ready, .host_b,
    .request_valid(guest_request_valid[0]), .request_ready(guest_request_ready[0]), .request(guest_request[0]),
    .grant_valid(guest_grant_valid[0]), .grant(dma_reply), .grant_data(dma_reply_data),
    .answer_valid(guest_offers[0]), .answer_ready(guest_answer_ready && !dma_answers), .answer(host_answer),
    .answer_mask(host_answer_mask), .answer_word(host_answer_word)
  );

  if (ArraySize > 0) begin : with_dma
    dma_port dma_port (
      .clk(port_clk), .rst, .busy(dma_busy),
      .dma_read_valid, .dma_read_ready, .dma_read_address, .dma_read_tag, .dma_reply_valid,
      .dma_write_valid, .dma_write_ready, .dma_write_address, .dma_write_mask, .dma_write_data, .dma_write_idle,
      .request_valid(guest_request_valid[1]), .request_ready(guest_request_ready[1]), .request(guest_request[1]),
      .grant_valid(guest_grant_valid[1]), .grant(dma_reply),
      .answer_valid(guest_offers[1]), .answer_ready(guest_answer_ready && dma_answers), .answer(dma_answer),
      .answer_mask(dma_answer_mask), .answer_data(dma_answer_data)
    );

    arbiter guest_arbiter (
      .clk(port_clk), .rst, .requests(guest_offers), .winner(dma_answers),
      .taken(guest_answer_ready && guest_answer.last)
    );
  end else begin : without_dma
    logic unused;

    assign unused = ^{dma_read_valid, dma_read_address, dma_read_tag, dma_write_valid, dma_write_address,
                      dma_write_mask, dma_write_data, guest_request_ready[1], guest_grant_valid[1]};
    assign {dma_busy, dma_read_ready, dma_reply_valid, dma_write_ready, dma_answers} = '0;
    assign {guest_request_valid[1], guest_offers[1]} = '0;
    assign guest_request[1] = '0;
    assign dma_answer       = '0;
    assign dma_answer_mask  = '0;
    assign dma_answer_data  = '0;
    assign dma_write_idle   = 1'b1;
  end

  assign guest_answer = dma_answers ? dma_answer : host_answer;

`ifdef FLYNN_CHECKED
  axi_rules #(.Bytes(FlitBytes)) memory_rules (
    .clk, .rst, .ar_valid(memory_ar_valid), .ar_ready(memory_ar_ready), .ar(memory_ar),
    .r_valid(memory_r_valid), .r_ready(memory_r_ready), .r(memory_r), .r_data(memory_r_data),
    .aw_valid(memory_aw_valid), .aw_ready(memory_aw_ready), .aw(memory_aw),
    .w_valid(memory_w_valid), .w_ready(memory_w_ready), .w_data(memory_w_data), .w_strb('1), .w_last(memory_w_last),
    .b_valid(memory_b_valid), .b_ready(memory_b_ready), .b(memory_b)
  );

  axi_rules host_rules (
    .clk, .rst, .ar_valid(host_ar_valid), .ar_ready(host_ar_ready), .ar(host_ar), .r_valid(host_r_valid),
    .r_ready(host_r_ready), .r(host_r), .r_data(host_r_data), .aw_valid(host_aw_valid), .aw_ready(host_aw_ready),
    .aw(host_aw), .w_valid(host_w_valid), .w_ready(host_w_ready), .w_data(host_w_data), .w_strb(host_w_strb),
    .w_last(host_w_last), .b_valid(host_b_valid), .b_ready(host_b_ready), .b(host_b)
  );
`endif

  // ---- The tiles ----

  tile_set_t doorbells;

  assign doorbell = doorbells != '0;

  for (genvar t = 0; t < Tiles; t++) begin : tiles
    localparam bit Hosts = t == GuestTile;

    // verilator lint_off UNUSEDSIGNAL
    logic [1:0] takes_request, has_grant;  // Only one tile has guests.
    logic       takes_answer;
    // verilator lint_on UNUSEDSIGNAL

    if (Hosts) begin : guests
      assign guest_request_ready = takes_request;
      assign guest_grant_valid   = has_grant;
      assign guest_answer_ready  = takes_answer;
    end

    assign response_in_last[t] = response_in[t].header.message.last;

    tile #(.CacheBytes(CacheBytes), .CacheWays(CacheWays), .HomeBytes(HomeBytes), .HomeWays(HomeWays)) tile (
      .clk, .fabric_clk, .rst, .tile_id(hart_id_t'(t)), .settings, .now(now_q),
      .enabled(harts_enabled[t]), .boot_address, .device_tree_address, .tohost_address, .mtime,
      .interrupts(interrupts[t]), .doorbell(doorbells[t]), .marker(marker[t]), .status_pc(status_pc[t]),
      .status_cause(status_cause[t]), .debug_control(debug_control[t]), .debug_status(debug_status[t]),

      .request_in_valid(request_in_valid[t]), .request_in_ready(request_in_ready[t]),
      .request_in_targets(request_in_targets[t]), .request_in(request_in[t]),
      .request_out_valid(request_out_valid[t]), .request_out_ready(request_out_ready[t]), .request_out(request_out[t]),
      .probe_in_valid(probe_in_valid[t]), .probe_in_ready(probe_in_ready[t]),
      .probe_in_targets(probe_in_targets[t]), .probe_in(probe_in[t]),
      .probe_out_valid(probe_out_valid[t]), .probe_out_ready(probe_out_ready[t]), .probe_out(probe_out[t]),
      .response_in_valid(response_in_valid[t]), .response_in_ready(response_in_ready[t]),
      .response_in_targets(response_in_targets[t]), .response_in(response_in[t]),
      .response_out_valid(response_out_valid[t]), .response_out_ready(response_out_ready[t]),
      .response_out(response_out[t]),

      .guest_request_valid(Hosts ? guest_request_valid : '0), .guest_request_ready(takes_request), .guest_request,
      .guest_grant_valid(has_grant), .guest_answer_valid(Hosts && guest_offers != '0),
      .guest_answer_ready(takes_answer), .guest_answer(Hosts ? guest_answer : '0),
      .guest_answer_mask(!Hosts ? '1 : dma_answers ? dma_answer_mask : host_answer_mask),
      .guest_answer_data(!Hosts ? '0 : dma_answers ? dma_answer_data : {FlitBytes / 8{host_answer_word}}),

      .fetch_valid(fetch_valid[t]), .fetch_ready(fetch_ready[t]), .fetch(fetch[t]),
      .fill_valid(fill_valid[t]), .fill_ready(fill_ready[t]), .fill_slot, .fill_data,
      .spill_valid(spill_valid[t]), .spill_ready(spill_ready[t]), .spill(spill[t]), .line_data(spill_data[t]),
      .spilled_valid(spilled_valid[t]), .spilled_slot,

      .device_valid(tile_valid[t]), .device_ready(tile_ready[t]), .device_request(tile_request[t]),
      .device_reply_valid(tile_reply_valid[t]), .device_reply(tile_reply)
    );
  end
endmodule
