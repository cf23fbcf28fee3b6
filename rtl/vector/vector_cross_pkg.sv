// The datapath of the cross-lane unit: what one step makes of the rows that it has read.
package vector_cross_pkg;
  import system_pkg::*;
  import lane_pkg::*;
  import vector_pkg::*;
  import vector_row_pkg::*;

  typedef struct packed {
    cross_e     movement;
    tag_t       tag;
    width_e     width;
    logic       is_first, is_last;
    logic       writes;
    row_index_t row;
    index_t     element;   // The first that the step takes.
    row_mask_t  enabled;   // By element, from that one.
    column_t    from, to;  // Its places in the source and the destination.
    row_mask_t  filled;    // Bytes whose source lies outside the register group.
    logic       to_fp;
    vreg_t      rd;
    word_t      scalar;    // What fills those bytes.
  } cross_step_t;

  function automatic logic has_result(cross_e movement);
    return movement inside {CROSS_EXTRACT, CROSS_COUNT, CROSS_FIRST};
  endfunction

  // The last byte of vs1 that is read: a gather's indices, compress's mask, or a reduction's seed.
  function automatic index_t control_last(instruction_t i);
    return i.movement == CROSS_GATHER ? (i.vl << i.index_width) - 1'b1 : i.movement == CROSS_COMPRESS ? i.vl >> 3 : '0;
  endfunction

  // A slide takes its bytes from two neighbouring rows. The others write one element, `picked` from
  // the source or `reduced` from it, to every enabled place.
  function automatic void permute(input cross_step_t step, input row_t low, input row_t high, input word_t picked,
                                  input word_t reduced, output row_t data, output row_t enables);
    /*verilator no_inline_task*/
    row_mask_t bytes = bytes_of(step.enabled, step.width) << step.to;
    row_t      joined, moved;
    if (step.movement <= CROSS_SLIDE1_DOWN) begin
      blend(first_of(index_t'(step.from)), high, low, joined);
      rotate(joined, step.from, moved);
    end else begin
      moved = {RowWords{splat(step.movement >= CROSS_REDUCE ? reduced : picked, step.width)}};
    end
    blend(step.filled, {RowWords{step.scalar}}, moved, data);
    bits_of(step.movement == CROSS_SLIDE_UP ? bytes & ~step.filled : bytes, enables);
  endfunction

  // The instructions that pass along a mask, carrying a count of its ones or whether one has been found.
  // For vfirst the count is of the elements before that one.
  function automatic void scan(input cross_step_t step, input row_t source, input index_t count, input logic found,
                               output index_t next_count, output logic next_found, output row_t data,
                               output row_t enables);
    /*verilator no_inline_task*/
    row_mask_t         ones     = step.movement == CROSS_INDEX ? '1 : bits_from(source, step.element) & step.enabled;
    row_mask_t         earlier  = found ? '0 : ~ones & (ones - 1'b1);
    row_mask_t         first    = found ? '0 : ones & ~(ones - 1'b1);
    row_mask_t         counted  = step.movement == CROSS_FIRST ? earlier : ones;
    logic [RowShift:0] sums [RowBytes];

    // Each sum comes to cover the bits up to its own, in logarithmic depth.
    counted &= first_of(index_t'(RowBytes) >> step.width);
    for (int i = 0; i < RowBytes; i++) sums[i] = (RowShift + 1)'(counted[i]);
    for (int level = 0; level < RowShift; level++)
      for (int i = 0; i < RowBytes; i++) if (i[level]) sums[i] += sums[(i>>level<<level)-1];
    next_count = count + index_t'(sums[RowBytes-1]);
    next_found = found || ones != '0;

    data = '0;
    if (step.movement <= CROSS_INDEX) begin
      for (int i = 0; i < RowBytes; i++) begin
        index_t value = i == 0 ? count : count + index_t'(sums[(i+RowBytes-1)%RowBytes]);
        if (step.width == WIDTH_8)                      data[8*i+:8]                 = 8'(value);
        if (step.width == WIDTH_16 && i < RowBytes / 2) data[16*i%RowBits+:IndexBits] = value;
        if (step.width == WIDTH_32 && i < RowBytes / 4) data[32*i%RowBits+:IndexBits] = value;
        if (step.width == WIDTH_64 && i < RowBytes / 8) data[64*i%RowBits+:IndexBits] = value;
      end
      bits_of(bytes_of(step.enabled, step.width), enables);
    end else begin
      data = {8{(step.movement == CROSS_SET_ONLY ? '0 : earlier) | (step.movement == CROSS_SET_BEFORE ? '0 : first)}};
      place_bits(step.enabled, step.element, enables);
    end
  endfunction

  function automatic word_t scalar_result(cross_step_t step, word_t picked, index_t count, logic found);
    word_t upper    = {64{1'b1}} << (8 << step.width);
    logic  negative = (picked & upper >> 1) != '0;
    if (step.movement == CROSS_EXTRACT) return step.to_fp || negative ? picked | upper : picked;
    return step.movement == CROSS_FIRST && !found ? '1 : word_t'(count);
  endfunction
endpackage
