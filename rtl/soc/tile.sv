// A tile: a hart with its two L1 caches, a home, and the network port that they share.
//
// The hart and its caches have one gated clock and the home another, so a home serves while its core
// sleeps, and an arriving message wakes only its receiver. The guests are the host port and DMA.
module tile
  import config_pkg::*, system_pkg::*, coherence_pkg::*, fabric_pkg::*;
#(
  parameter int unsigned CacheBytes = L1dKib * 1024,
  parameter int unsigned CacheWays  = L1dWays,
  parameter int unsigned HomeBytes  = L2Kib * 1024,
  parameter int unsigned HomeWays   = L2Ways
) (
  input  logic            clk,
  input  logic            fabric_clk,
  input  logic            rst,
  input  hart_id_t        tile_id,
  input  settings_t       settings,
  input  timestamp_t      now,

  input  logic            enabled,
  input  paddr_t          boot_address,
  input  paddr_t          device_tree_address,
  input  paddr_t          tohost_address,
  input  word_t           mtime,
  input  interrupts_t     interrupts,
  output logic            doorbell,
  output marker_t         marker,
  output word_t           status_pc,
  output logic [3:0]      status_cause,
  input  debug_control_t  debug_control,
  output debug_status_t   debug_status,

  output logic            request_in_valid,
  input  logic            request_in_ready,
  output tile_set_t       request_in_targets,
  output routed_request_t request_in,
  input  logic            request_out_valid,
  output logic            request_out_ready,
  input  routed_request_t request_out,

  output logic            probe_in_valid,
  input  logic            probe_in_ready,
  output tile_set_t       probe_in_targets,
  output probe_t          probe_in,
  input  logic            probe_out_valid,
  output logic            probe_out_ready,
  input  probe_t          probe_out,

  output logic            response_in_valid,
  input  logic            response_in_ready,
  output tile_set_t       response_in_targets,
  output response_flit_t  response_in,
  input  logic            response_out_valid,
  output logic            response_out_ready,
  input  response_flit_t  response_out,

  input  logic [1:0]      guest_request_valid,  // Bit 0 is the host port's and bit 1 is DMA's.
  output logic [1:0]      guest_request_ready,
  input  request_t        guest_request [2],
  output logic [1:0]      guest_grant_valid,
  input  logic            guest_answer_valid,
  output logic            guest_answer_ready,
  input  answer_t         guest_answer,
  input  flit_mask_t      guest_answer_mask,
  input  flit_t           guest_answer_data,

  output logic            fetch_valid,
  input  logic            fetch_ready,
  output memory_job_t     fetch,
  input  logic            fill_valid,
  output logic            fill_ready,
  input  slot_t           fill_slot,
  input  flit_t           fill_data,
  output logic            spill_valid,
  input  logic            spill_ready,
  output memory_job_t     spill,
  output flit_t           line_data,
  input  logic            spilled_valid,
  input  slot_t           spilled_slot,

  output logic            device_valid,
  input  logic            device_ready,
  output device_request_t device_request,
  input  logic            device_reply_valid,
  input  device_reply_t   device_reply
);
  logic       core_clk, home_clk, hart_busy, instruction_busy, data_busy, home_busy;
  logic [3:0] unit_request_valid, unit_request_ready, unit_grant_valid;
  request_t   unit_request [4];
  logic       cache_grant_ready, cache_answer_valid, cache_answer_ready, home_answer_valid;
  answer_t    cache_answer;
  flit_t      cache_answer_data;
  grant_t     arrived;

  assign arrived = response_out.header.message;

  clock_gate core_gate (
    .clk, .gated(core_clk),
    .enable(hart_busy || instruction_busy || data_busy || probe_out_valid || unit_grant_valid[1:0] != '0 ||
            unit_request_valid[1:0] != '0 || cache_answer_valid || device_valid || device_reply_valid ||
            rst || !settings.clock_gating)
  );

  clock_gate home_gate (
    .clk, .gated(home_clk),
    .enable(home_busy || request_out_valid || home_answer_valid || fill_valid || spilled_valid ||
            rst || !settings.clock_gating)
  );

  // ---- The hart and its caches ----

  logic          instruction_valid, instruction_invalidate, instruction_hit;
  paddr_t        instruction_address, lookup_address, row_read_address, row_write_address, row_hint_address;
  fetch_row_t    instruction_row;
  logic          lookup_valid, access_valid, access_done, late_load_valid, late_load_ready;
  access_t       access;
  access_reply_t access_reply;
  late_load_t    late_load;
  logic          drained, reservation_clear;
  logic          row_read_valid, row_read_ready, row_valid, row_write_valid, row_write_ready;
  logic          row_hint_valid, row_hint_write, row_hint_ready;
  row_mask_t     row_write_mask;
  row_t          row_data, row_write_data;

  hart hart (
    .clk(core_clk), .free_clk(clk), .rst, .hart_id(tile_id), .settings, .enabled, .boot_address,
    .device_tree_address, .interrupts, .mtime, .busy(hart_busy), .marker, .status_pc, .status_cause,
    .debug_control, .debug_status,
    .fetch_valid(instruction_valid), .fetch_address(instruction_address), .fetch_invalidate(instruction_invalidate),
    .fetch_hit(instruction_hit), .fetch_row(instruction_row),
    .lookup_valid, .lookup_address, .access_valid, .access, .access_done, .access_reply,
    .late_load_valid, .late_load, .late_load_ready, .drained, .reservation_clear,
    .row_read_valid, .row_read_address, .row_read_ready, .row_valid, .row_data,
    .row_write_valid, .row_write_address, .row_write_mask, .row_write_data, .row_write_ready,
    .row_hint_valid, .row_hint_address, .row_hint_write, .row_hint_ready
  );

  l1_instruction l1_instruction (
    .clk(core_clk), .rst, .settings, .instruction_busy,
    .fetch_valid(instruction_valid), .fetch_address(instruction_address), .fetch_invalidate(instruction_invalidate),
    .fetch_hit(instruction_hit), .fetch_row(instruction_row),
    .request_valid(unit_request_valid[UNIT_INSTRUCTION]), .request_ready(unit_request_ready[UNIT_INSTRUCTION]),
    .request(unit_request[UNIT_INSTRUCTION]),
    .grant_valid(unit_grant_valid[UNIT_INSTRUCTION]), .grant(arrived), .grant_data(response_out.data)
  );

  l1_data #(.Bytes(CacheBytes), .Ways(CacheWays)) l1_data (
    .clk(core_clk), .rst, .hart_id(tile_id), .settings, .tohost_address, .doorbell, .data_busy,
    .lookup_valid, .lookup_address, .access_valid, .access, .access_done, .access_reply,
    .late_load_valid, .late_load, .late_load_ready, .drained, .reservation_clear,
    .row_read_valid, .row_read_address, .row_read_ready, .row_valid, .row_data,
    .row_write_valid, .row_write_address, .row_write_mask, .row_write_data, .row_write_ready,
    .row_hint_valid, .row_hint_address, .row_hint_write, .row_hint_ready,
    .request_valid(unit_request_valid[UNIT_DATA]), .request_ready(unit_request_ready[UNIT_DATA]),
    .request(unit_request[UNIT_DATA]),
    .probe_valid(probe_out_valid), .probe_ready(probe_out_ready), .probe(probe_out),
    .grant_valid(unit_grant_valid[UNIT_DATA]), .grant_ready(cache_grant_ready), .grant(arrived),
    .grant_data(response_out.data),
    .answer_valid(cache_answer_valid), .answer_ready(cache_answer_ready), .answer(cache_answer),
    .answer_data(cache_answer_data),
    .device_valid, .device_ready, .device_request, .device_reply_valid, .device_reply
  );

  // ---- The home ----

  logic     home_grant_valid, home_grant_ready;
  hart_id_t home_grant_target;
  unit_e    home_grant_unit;
  grant_t   home_grant;

  home #(.Bytes(HomeBytes), .Ways(HomeWays)) home (
    .clk(home_clk), .rst, .tile_id, .protocol(settings.protocol), .replacement(settings.replacement), .busy(home_busy),
    .request_valid(request_out_valid), .request_ready(request_out_ready), .request(request_out),
    .probe_valid(probe_in_valid), .probe_ready(probe_in_ready), .probe_targets(probe_in_targets), .probe(probe_in),
    .grant_valid(home_grant_valid), .grant_ready(home_grant_ready), .grant_target(home_grant_target),
    .grant_unit(home_grant_unit), .grant(home_grant), .line_data,
    .answer_valid(home_answer_valid), .answer_source(response_out.header.source),
    .answer(answer_t'{arrived.kind, arrived.state, arrived.ticket, arrived.beat, arrived.last}),
    .answer_mask(response_out.mask), .answer_data(response_out.data),
    .spill_valid, .spill_ready, .spill, .spilled_valid, .spilled_slot,
    .fetch_valid, .fetch_ready, .fetch, .fill_valid, .fill_ready, .fill_slot, .fill_data
  );

  // ---- The network port ----

  assign unit_request_valid[3:2] = guest_request_valid;
  assign unit_request[UNIT_HOST] = guest_request[0];
  assign unit_request[UNIT_DMA]  = guest_request[1];
  assign guest_request_ready     = unit_request_ready[3:2];
  assign guest_grant_valid       = unit_grant_valid[3:2];

  tile_port port (
    .clk(fabric_clk), .rst, .tile_id, .now,
    .unit_request_valid, .unit_request_ready, .unit_request, .unit_grant_valid,
    .cache_grant_ready, .cache_answer_valid, .cache_answer_ready, .cache_answer, .cache_answer_data,
    .guest_answer_valid, .guest_answer_ready, .guest_answer, .guest_answer_mask, .guest_answer_data,
    .home_grant_valid, .home_grant_ready, .home_grant_target, .home_grant_unit, .home_grant,
    .home_grant_data(line_data), .home_answer_valid,
    .request_in_valid, .request_in_ready, .request_in_targets, .request_in,
    .response_in_valid, .response_in_ready, .response_in_targets, .response_in,
    .response_out_valid, .response_out_ready, .response_out(response_out.header)
  );

  event_counters #(.Count(LINKS_COUNTERS)) links_counters (
    .clk(fabric_clk), .rst,
    .steps({response_out_valid && response_out_ready, response_in_valid && response_in_ready,
            probe_out_valid && probe_out_ready, probe_in_valid && probe_in_ready,
            request_out_valid && request_out_ready, request_in_valid && request_in_ready})
  );
endmodule
