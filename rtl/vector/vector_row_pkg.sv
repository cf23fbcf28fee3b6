// Functions on a row of the register file, and on the masks that pick its elements and bytes.
package vector_row_pkg;
  import config_pkg::Vlen;
  import system_pkg::*;
  import lane_pkg::*;
  import vector_pkg::*;

  // The lowest `count` bits of a row mask.
  function automatic row_mask_t first_of(index_t count);
    return count >= index_t'(RowBytes) ? '1 : ~({RowBytes{1'b1}} << column_t'(count));
  endfunction

  function automatic row_mask_t columns_of(column_t first, column_t last);
    return ({RowBytes{1'b1}} << first) & ({RowBytes{1'b1}} >> column_t'(~last));
  endfunction

  // One bit for each element below vl in the row that begins with `element`.
  function automatic row_mask_t body_of(index_t element, index_t vl, width_e width);
    return first_of(vl - element) & first_of(index_t'(RowBytes) >> width);
  endfunction

  // The bits of v0 from that of `element` to the end of its chunk, which covers the element's row.
  function automatic row_mask_t mask_from(mask_register_t v0, index_t element);
    /*verilator no_inline_task*/
    return v0[$clog2(Vlen/RowBytes)'(element >> RowShift)] >> column_t'(element);
  endfunction

  // The same for any other mask register, given the row that holds the element's bit.
  function automatic row_mask_t bits_from(row_t row, index_t element);
    /*verilator no_inline_task*/
    return row[RowBytes*((int'(element)>>RowShift)%8)+:RowBytes] >> column_t'(element);
  endfunction

  // The opposite: a row with `bits` from the place of `element` on, and zero elsewhere.
  function automatic void place_bits(input row_mask_t bits, input index_t element, output row_t row);
    /*verilator no_inline_task*/
    for (int i = 0; i < 8; i++)
      row[RowBytes*i+:RowBytes] = 3'(element >> RowShift) == 3'(i) ? bits << column_t'(element) : '0;
  endfunction

  // One bit for each element of a row becomes one for each byte.
  function automatic row_mask_t bytes_of(row_mask_t elements, width_e width);
    /*verilator no_inline_task*/
    row_mask_t bytes = elements;
    if (width == WIDTH_16) for (int i = 0; i < RowBytes / 2; i++) bytes[2*i+:2] = {2{elements[i]}};
    if (width == WIDTH_32) for (int i = 0; i < RowBytes / 4; i++) bytes[4*i+:4] = {4{elements[i]}};
    if (width == WIDTH_64) for (int i = 0; i < RowBytes / 8; i++) bytes[8*i+:8] = {8{elements[i]}};
    return bytes;
  endfunction

  // One bit for each byte of a row becomes one for each bit. Each step halves the pieces and moves
  // the upper ones to their places: in hardware only wires.
  function automatic void bits_of(input row_mask_t bytes, output row_t bits);
    /*verilator no_inline_task*/
    for (int lane = 0; lane < RowWords; lane++) begin
      word_t word = word_t'(bytes[8*lane+:8]);
      word = (word | word << 28) & 64'h0000_000f_0000_000f;
      word = (word | word << 14) & 64'h0003_0003_0003_0003;
      word = (word | word << 7) & 64'h0101_0101_0101_0101;
      word |= word << 1;
      word |= word << 2;
      bits[64*lane+:64] = word | word << 4;
    end
  endfunction

  // The bytes of `chosen` where `bytes` has a one, and those of `other` elsewhere.
  function automatic void blend(input row_mask_t bytes, input row_t chosen, input row_t other, output row_t row);
    /*verilator no_inline_task*/
    row_t bits;
    row = other;
    if (bytes != '0) begin
      bits_of(bytes, bits);
      row = (chosen & bits) | (other & ~bits);
    end
  endfunction

  // The byte at `column` goes to column 0, and those below it wrap round to the top.
  function automatic void rotate(input row_t source, input column_t column, output row_t row);
    /*verilator no_inline_task*/
    row = source;
    for (int i = 0; i < RowShift; i++) if (column[i]) row = row >> (8 << i) | row << (RowBits - (8 << i));
  endfunction

  // The element of a row that begins at `column`, zero-extended.
  function automatic word_t element_of(row_t row, column_t column, width_e width);
    /*verilator no_inline_task*/
    word_t word = row[64*(int'(column)/8)+:64];
    if (column[2]) word[31:0] = word[63:32];
    if (column[1]) word[15:0] = word[31:16];
    if (column[0]) word[7:0] = word[15:8];
    return word & ~({64{1'b1}} << (8 << width));
  endfunction
endpackage
