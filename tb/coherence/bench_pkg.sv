// The wires between a hart and its caches, laid out for C.
//
// A packed struct begins with its top bits, so each lists the fields of its namesake in model.h backwards.
package bench_pkg;
  typedef logic [31:0]  field_t;
  typedef logic [63:0]  long_field_t;
  typedef logic [511:0] row_field_t;

  typedef struct packed {
    row_field_t  row_write_data;
    long_field_t row_write_mask, row_read_mask, data;
    field_t      row_hint_write, row_hint_address, row_hint_valid;
    field_t      row_write_address, row_write_valid, row_read_address, row_read_valid;
    field_t      reservation_clear, drain_request, late_load_ready;
    field_t      pc_hash, tag, mask, address, blocking, device, op, access_valid;
    field_t      lookup_address, lookup_valid;
    field_t      fetch_invalidate, fetch_address, fetch_valid, awake;
  } hart_drive_t;

  typedef struct packed {
    row_field_t   row_data;
    logic [255:0] fetch_row;
    long_field_t  late_load_data, data;
    field_t       row_hint_ready, row_write_ready, row_valid, row_read_ready;
    field_t       drained, late_load_tag, late_load_valid;
    field_t       failed, deferred, access_done, fetch_hit, padding;
  } hart_view_t;
endpackage
