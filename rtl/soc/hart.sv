// A hart: a core and, if the configuration has lanes, its vector unit. The caches are the tile's.
module hart
  import config_pkg::*;
  import system_pkg::*;
(
  input  logic          clk,
  input  logic          free_clk,  // Never gated.
  input  logic          rst,
  input  hart_id_t      hart_id,
  input  settings_t     settings,
  input  logic          enabled,
  input  paddr_t        boot_address,
  input  paddr_t        device_tree_address,
  input  interrupts_t   interrupts,
  input  word_t         mtime,
  output logic          busy,
  output marker_t       marker,
  output word_t         status_pc,
  output logic [3:0]    status_cause,

  input  debug_control_t debug_control,
  output debug_status_t  debug_status,

  output logic          fetch_valid,
  output paddr_t        fetch_address,
  output logic          fetch_invalidate,
  input  logic          fetch_hit,
  input  fetch_row_t    fetch_row,

  output logic          lookup_valid,
  output paddr_t        lookup_address,
  output logic          access_valid,
  output access_t       access,
  input  logic          access_done,
  input  access_reply_t access_reply,
  input  logic          late_load_valid,
  output logic          late_load_ready,
  input  late_load_t    late_load,
  input  logic          drained,
  output logic          reservation_clear,

  // verilator lint_off UNUSEDSIGNAL
  // (Without lanes, nothing reads the cache's rows or the core's offers.)
  output logic          row_read_valid,
  input  logic          row_read_ready,
  output paddr_t        row_read_address,
  input  logic          row_valid,
  input  row_t          row_data,
  output logic          row_write_valid,
  input  logic          row_write_ready,
  output paddr_t        row_write_address,
  output row_mask_t     row_write_mask,
  output row_t          row_write_data,
  output logic          row_hint_valid,
  input  logic          row_hint_ready,
  output paddr_t        row_hint_address,
  output logic          row_hint_write
);
  logic              offer_valid, offer_done, translate_valid, translate_write, translate_done;
  logic              result_valid, result_ready, idle, memory_idle, scalar_write, scalar_conflict;
  vector_offer_t     offer;
  vector_reply_t     offer_reply;
  word_t             translate_address;
  translation_t      translation;
  late_result_t      result;
  vector_csrs_t      csrs;
  vector_csr_write_t csr_write;
  fp_flags_t         fp_flags;
  paddr_t            scalar_address;
  // verilator lint_on UNUSEDSIGNAL

  core core (
    .clk, .free_clk, .rst, .hart_id, .settings, .enabled, .boot_address, .device_tree_address, .interrupts, .mtime,
    .debug_control, .debug_status, .busy, .marker, .status_pc, .status_cause,
    .fetch_valid, .fetch_address, .fetch_invalidate, .fetch_hit, .fetch_row,
    .lookup_valid, .lookup_address, .access_valid, .access, .access_done, .access_reply,
    .late_load_valid, .late_load_ready, .late_load, .drained, .reservation_clear,
    .offer_valid, .offer, .offer_done, .offer_reply, .vector_translate_valid(translate_valid),
    .vector_translate_address(translate_address), .vector_translate_write(translate_write), .translate_done,
    .vector_translation(translation), .vector_result_valid(result_valid), .vector_result_ready(result_ready),
    .vector_result(result), .vector_csrs(csrs), .vector_write(csr_write), .vector_flags(fp_flags), .vector_idle(idle),
    .scalar_address, .scalar_write, .scalar_conflict
  );

  if (Lanes > 0) begin : lanes
    vector_unit vector_unit (
      .clk, .free_clk, .rst, .hart_id, .settings, .offer_valid, .offer, .offer_done, .offer_reply,
      .translate_valid, .translate_address, .translate_write, .translate_done, .translation,
      .result_valid, .result, .result_ready, .csrs, .csr_write, .fp_flags, .idle, .memory_idle,
      .scalar_address, .scalar_write, .scalar_conflict,
      .row_read_valid, .row_read_address, .row_read_ready, .row_valid, .row_data,
      .row_write_valid, .row_write_address, .row_write_mask, .row_write_data, .row_write_ready,
      .row_hint_valid, .row_hint_address, .row_hint_write, .row_hint_ready
    );
  end else begin : no_lanes
    assign {offer_done, offer_reply, translate_valid, translate_address, translate_write} = '0;
    assign {result_valid, result, csrs, fp_flags, scalar_conflict} = '0;
    assign {row_read_valid, row_read_address, row_hint_valid, row_hint_address, row_hint_write} = '0;
    assign {row_write_valid, row_write_address, row_write_mask, row_write_data} = '0;
    assign {idle, memory_idle} = '1;
  end
endmodule
