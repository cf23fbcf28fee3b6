// Stands in a tile for its hart, so that C can drive the caches. coherence_bench sets `drive` and reads `view`.
//
// verilator lint_off UNUSEDSIGNAL
module hart
  import config_pkg::*, system_pkg::*, bench_pkg::*;
(
  input  logic clk, free_clk, rst, enabled,
  input  hart_id_t hart_id,
  input  settings_t settings,
  input  paddr_t boot_address, device_tree_address,
  input  interrupts_t interrupts,
  input  word_t mtime,
  output logic busy,
  output marker_t marker,
  output word_t status_pc,
  output logic [3:0] status_cause,
  input  debug_control_t debug_control,
  output debug_status_t debug_status,

  output logic fetch_valid, fetch_invalidate, lookup_valid, access_valid, late_load_ready,
  output logic reservation_clear, row_read_valid, row_write_valid, row_hint_valid, row_hint_write,
  output paddr_t fetch_address, lookup_address, row_read_address, row_write_address, row_hint_address,
  output access_t access,
  output row_mask_t row_write_mask,
  output row_t row_write_data,

  input  logic fetch_hit, access_done, late_load_valid, drained, row_read_ready, row_valid, row_write_ready,
  input  logic row_hint_ready,
  input  fetch_row_t fetch_row,
  input  access_reply_t access_reply,
  input  late_load_t late_load,
  input  row_t row_data
);
  hart_drive_t drive;
  hart_view_t  view;

  assign {marker, status_pc, status_cause} = '0;

  assign busy              = drive.awake[0];
  assign fetch_valid       = drive.fetch_valid[0];
  assign fetch_address     = drive.fetch_address;
  assign fetch_invalidate  = drive.fetch_invalidate[0];
  assign lookup_valid      = drive.lookup_valid[0];
  assign lookup_address    = drive.lookup_address;
  assign access_valid      = drive.access_valid[0];
  assign access            = '{memory_op_e'(drive.op), drive.device[0], drive.blocking[0], drive.address,
                               drive.mask[7:0], drive.data, load_tag_t'(drive.tag), drive.pc_hash[7:0]};
  assign late_load_ready   = drive.late_load_ready[0];
  assign reservation_clear = drive.reservation_clear[0];
  assign row_read_valid    = drive.row_read_valid[0];
  assign row_read_address  = drive.row_read_address;
  assign row_write_valid   = drive.row_write_valid[0];
  assign row_write_address = drive.row_write_address;
  assign row_write_mask    = row_mask_t'(drive.row_write_mask);
  assign row_write_data    = row_t'(drive.row_write_data);
  assign row_hint_valid    = drive.row_hint_valid[0];
  assign row_hint_address  = drive.row_hint_address;
  assign row_hint_write    = drive.row_hint_write[0];

  assign view = '{row_field_t'(row_data), fetch_row, late_load.data, access_reply.data, 32'(row_hint_ready),
                  32'(row_write_ready), 32'(row_valid), 32'(row_read_ready), 32'(drained), 32'(late_load.tag),
                  32'(late_load_valid), 32'(access_reply.failed), 32'(access_reply.deferred), 32'(access_done),
                  32'(fetch_hit), '0};
  assign debug_status = '0;
endmodule
