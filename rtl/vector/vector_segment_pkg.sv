// Converts between one field of a batch of segments, as it lies in memory and as it lies in a register.
//
// A batch is as many segments as would fill a row if their number of fields were rounded up to a
// power of two. So one field of a batch fills an aligned half, quarter or eighth of a register's row.
package vector_segment_pkg;
  import system_pkg::*;
  import lane_pkg::*;
  import vector_pkg::*;

  // The register bytes in one field of a batch.
  function automatic column_t batch_bytes_of(logic [2:0] last_field);
    return column_t'(last_field[2] ? RowBytes / 8 : last_field[1] ? RowBytes / 4 : RowBytes / 2);
  endfunction

  // In the loops below, f is the last field, w the width, and i a byte of a field as a register holds it.
  // A field's elements lie f + 1 apart in memory.

  // From memory, with the field's first element in column 0, to every place that it could have in a register.
  function automatic void pack_field(input row_t spread, input logic [2:0] last_field, input width_e width,
                                     output row_t row);
    /*verilator no_inline_task*/
    row = spread;
    for (int f = 1; f < 8; f++)
      for (int w = 0; w < 4; w++)
        if (RowBytes >> $clog2(f + 1) > 1 << w && last_field == 3'(f) && width == width_e'(w))
          for (int i = 0; i < RowBytes >> $clog2(f + 1); i++) row[8*i+:8] = spread[8*(i+f*(i>>w<<w))+:8];
    if (last_field[2])         row[RowBits/8+:RowBits/8] = row[0+:RowBits/8];
    if (last_field[2:1] != '0) row[RowBits/4+:RowBits/4] = row[0+:RowBits/4];
    row[RowBits/2+:RowBits/2] = row[0+:RowBits/2];
  endfunction

  // The opposite, for the part of a register's row that begins at `column`, and its byte enables.
  function automatic void spread_field(input row_t row, input row_mask_t active, input column_t column,
                                       input logic [2:0] last_field, input width_e width,
                                       output row_t spread, output row_mask_t spread_active);
    /*verilator no_inline_task*/
    row_t      part        = row;
    row_mask_t part_active = active >> (column >> (RowShift - 3) << (RowShift - 3));
    if (column[RowShift-1]) part[0+:RowBits/2] = part[RowBits/2+:RowBits/2];
    if (column[RowShift-2]) part[0+:RowBits/4] = part[RowBits/4+:RowBits/4];
    if (column[RowShift-3]) part[0+:RowBits/8] = part[RowBits/8+:RowBits/8];
    spread        = row;
    spread_active = '0;
    for (int f = 1; f < 8; f++)
      for (int w = 0; w < 4; w++)
        if (RowBytes >> $clog2(f + 1) > 1 << w && last_field == 3'(f) && width == width_e'(w))
          for (int i = 0; i < RowBytes >> $clog2(f + 1); i++) begin
            spread[8*(i+f*(i>>w<<w))+:8] = part[8*i+:8];
            spread_active[i+f*(i>>w<<w)] = part_active[i];
          end
  endfunction
endpackage
