// The sequencer of the load unit or of the store unit: cuts runs into moves between a row of memory
// and a row of the registers.
//
// Each move fills as much of one destination row as it can. If those bytes straddle two source rows,
// the first of them is held from the move before; so a run takes one move for each row that it
// touches, and at most one more.
//
// Segments go field by field, in pieces. A piece is one field of a batch (see vector_segment_pkg),
// moved as if it lay at column 0 of the register, or where no whole batch fits, a single element.
//
// Timing: one move a cycle, from one run or one instruction to the next.
module vector_mover
  import system_pkg::*;
  import vector_pkg::*;
  import vector_row_pkg::*;
#(
  parameter bit Stores = 1'b0
) (
  input  logic           clk,
  input  logic           rst,

  input  logic           start,
  input  instruction_t   instruction,
  output logic           ready,
  output logic           busy,
  output activity_e      activity,
  output claim_t         claim,
  input  hazard_t        hazard,
  input  mask_register_t v0,

  input  logic           run_valid,
  output logic           run_taken,
  input  run_t           run,

  output logic           move_valid,
  input  logic           move_ready,
  output move_t          move
);
  instruction_t current_q;
  row_index_t   last_row_q;
  logic         fresh_q;     // No move has been made from this run.
  logic         held_q;      // The source row of the next byte has been fetched.
  index_t       position_q;  // In the first field's register group.
  page_offset_t address_q;

  // Counts of bytes here are one less than their number.
  logic [2:0] field_q, element_rest_q;
  logic       batches_q;     // A batch has several segments.
  logic       in_batch_q;
  column_t    batch_rest_q;  // In one field of a batch, in the register;
  column_t    piece_rest_q;  // from its first byte to its last in memory;
  column_t    whole_rest_q;  // and in all its fields.
  column_t    moved_q;       // How far into that piece a store has come.

  logic         is_segment, is_batch, straddles, second, puts, ends_piece, steps;
  index_t       position, row_start;
  page_offset_t address, run_rest, rest;
  column_t      place, from, to, count, from_end;
  span_t        span;

  always_comb begin
    {is_segment, is_batch, straddles, second, puts, ends_piece, position, row_start} = 'x;
    {address, run_rest, rest, place, from, to, count, from_end, span} = 'x;
    move  = 'x;
    claim = '0;
    if (busy) begin
      position   = run_valid && fresh_q && !run.continues && !run.empty ? run.position : position_q;
      address    = fresh_q ? run.first : address_q;
      run_rest   = run.last - address;
      rest       = run_rest;
      place      = column_t'(position);
      is_segment = current_q.last_field != '0;
      is_batch   = 1'b0;
      if (is_segment) begin
        is_batch = in_batch_q || (batches_q && field_q == '0 && (place & batch_rest_q) == '0
                                  && (run.closes || run_rest >= page_offset_t'(whole_rest_q)));
        rest     = is_batch ? page_offset_t'(column_t'(piece_rest_q - moved_q))
                            : page_offset_t'(3'(~place[2:0] & element_rest_q));
        if (run_rest < rest) rest = run_rest;
        if (is_batch) place = moved_q;
      end

      from  = Stores ? place : column_t'(address);
      to    = Stores ? column_t'(address) : place;
      count = rest < page_offset_t'(column_t'(~to)) ? column_t'(rest) : ~to;

      {straddles, from_end} = {1'b0, from} + {1'b0, count};
      second     = straddles && held_q;
      puts       = !straddles || held_q;
      ends_piece = puts && rest == page_offset_t'(count);
      row_start  = ((position >> RowShift) + index_t'(Stores && second)) << RowShift;

      move.tag              = current_q.tag;
      move.fetches          = !run.empty && (straddles || !held_q);
      move.ends_run         = run.empty || (puts && run_rest == page_offset_t'(count)
                                            && (!is_batch || field_q == current_q.last_field));
      move.ends_instruction = move.ends_run && run.closes;
      move.register_row     = row_of(current_q.vd + (vreg_t'(field_q) << current_q.group), row_start);
      move.memory_row       = {run.page, address[PageBits-1:RowShift] + (PageBits - RowShift)'(!Stores && second)};
      move.rotation         = from - to;
      move.held             = second ? first_of(index_t'(column_t'(to - from))) : {RowBytes{held_q}};
      move.put              = columns_of(to, to + count);
      move.batch            = '{is_batch ? current_q.last_field : '0, current_q.width, column_t'(position)};
      move.active           = '1;
      if (!Stores && is_batch)
        move.put = columns_of(column_t'(position), (position | index_t'(batch_rest_q)) > current_q.last
                                                   ? column_t'(current_q.last) : column_t'(position) | batch_rest_q);
      if (!puts || run.empty) move.put = '0;
      if (current_q.masked) move.active = bytes_of(mask_from(v0, row_start >> current_q.width), current_q.width);

      span         = '{1'b1, is_segment, row_of(current_q.vd, is_segment ? '0 : row_start), last_row_q};
      claim.masked = current_q.masked;
      if (Stores) claim.reads[0] = span;
      else        claim.write    = span;
    end
  end

  assign move_valid = busy && run_valid && hazard == '0;
  assign steps      = move_valid && move_ready;
  assign run_taken  = steps && move.ends_run;
  assign ready      = !busy || (steps && move.ends_instruction);

  always_ff @(posedge clk) begin
    activity <= activity_of(busy, steps, hazard, run_valid ? WAITS_FOR_CACHE : WAITS_FOR_ADDRESS);
    if (steps) begin : stepping
      index_t       next_position;
      page_offset_t next_address;
      logic         ends_field, ends_segment;
      next_position = puts && !is_batch ? position + index_t'(count) + 1'b1 : position;
      next_address  = puts ? address + page_offset_t'(count) + 1'b1 : address;
      if (is_segment) begin
        ends_field   = is_batch ? ends_piece : puts && (next_position[2:0] & element_rest_q) == '0;
        ends_segment = ends_field && field_q == current_q.last_field;
        if (ends_field) field_q <= ends_segment ? '0 : field_q + 1'b1;
        if (ends_field && !ends_segment) begin
          next_position = position & ~index_t'(element_rest_q);
          if (is_batch) next_address = address - page_offset_t'(moved_q) + page_offset_t'(element_rest_q) + 1'b1;
        end
        if (ends_segment && is_batch) next_position = (position | index_t'(batch_rest_q)) + 1'b1;
        in_batch_q <= is_batch && !ends_segment;
        if (Stores && is_batch) moved_q <= ends_piece ? '0 : moved_q + count + 1'b1;
      end
      position_q <= next_position;
      address_q  <= next_address;
      held_q     <= !move.ends_run && (!puts || (!ends_piece && from_end != '1));
      fresh_q    <= move.ends_run;
      busy       <= !move.ends_instruction;
    end
    if (start) begin : starting
      column_t batch, size;
      batch = vector_segment_pkg::batch_bytes_of(instruction.last_field);
      size  = column_t'(1) << instruction.width;
      current_q      <= instruction;
      last_row_q     <= row_of(instruction.vd + (vreg_t'(instruction.last_field) << instruction.group),
                               instruction.last);
      element_rest_q <= 3'(size - 1'b1);
      batches_q      <= batch >> instruction.width > column_t'(1);
      batch_rest_q   <= batch - 1'b1;
      whole_rest_q   <= batch * column_t'(instruction.last_field) + batch - 1'b1;
      piece_rest_q   <= (batch - size) * column_t'(instruction.last_field) + batch - 1'b1;
      busy           <= 1'b1;
      {position_q, field_q, in_batch_q, moved_q} <= '0;
    end
    if (rst) {busy, fresh_q, held_q, activity} <= {3'b010, IS_IDLE};
  end
endmodule
