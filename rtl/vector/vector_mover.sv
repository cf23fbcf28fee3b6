// The sequencer of the load unit or of the store unit: cuts runs into moves between a row of memory
// and a row of the registers.
//
// Each move fills as much of one destination row as it can. If those bytes straddle two source rows,
// the first of them is held from the move before; so a run takes one move for each row that it
// touches, and at most one more. The fields of a segment go to different registers, one a move.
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
  output move_t          move,
  output row_mask_t      needed       // The bytes of the fetched row that belong to the run.
);
  // verilator lint_off UNUSEDSIGNAL
  instruction_t current_q;  // Some fields are for other units.
  // verilator lint_on UNUSEDSIGNAL
  logic         fresh_q;    // No move has been made from this run.
  logic         held_q;     // The source row of the next byte has been fetched.
  logic [2:0]   field_q;
  index_t       position_q;
  page_offset_t address_q;

  logic         is_segment, straddles, second, puts, ends_piece, steps;
  index_t       position, row_start, size;
  page_offset_t address, run_rest, rest;  // Counts of bytes here are one less than their number.
  column_t      from, to, count, from_end;
  span_t        span;

  always_comb begin
    {is_segment, straddles, second, puts, ends_piece, position, row_start, size, address, run_rest, rest} = 'x;
    {from, to, count, from_end, span, needed} = 'x;
    move  = 'x;
    claim = '0;
    if (busy) begin
      is_segment = current_q.last_field != '0;
      size       = index_t'(1) << current_q.width;
      position   = run_valid && fresh_q && !run.continues && !run.empty ? run.position : position_q;
      address    = fresh_q ? run.first : address_q;
      run_rest   = run.last - address;
      rest       = page_offset_t'(3'(~position & (size - 1'b1)));
      if (!is_segment || run_rest < rest) rest = run_rest;

      from  = Stores ? column_t'(position) : column_t'(address);
      to    = Stores ? column_t'(address) : column_t'(position);
      count = rest < page_offset_t'(column_t'(~to)) ? column_t'(rest) : ~to;

      {straddles, from_end} = {1'b0, from} + {1'b0, count};
      second     = straddles && held_q;
      puts       = !straddles || held_q;
      ends_piece = puts && rest == page_offset_t'(count);
      row_start  = ((position >> RowShift) + index_t'(Stores && second)) << RowShift;

      move.tag              = current_q.tag;
      move.fetches          = !run.empty && (straddles || !held_q);
      move.ends_run         = run.empty || (puts && run_rest == page_offset_t'(count));
      move.ends_instruction = move.ends_run && run.closes;
      move.register_row     = row_of(current_q.vd + (vreg_t'(field_q) << current_q.group), row_start);
      move.memory_row       = {run.page, address[PageBits-1:RowShift] + (PageBits - RowShift)'(!Stores && second)};
      move.rotation         = from - to;
      move.held             = second ? first_of(index_t'(column_t'(to - from))) : {RowBytes{held_q}};
      move.put              = puts && !run.empty ? columns_of(to, to + count) : '0;
      move.active           = '1;
      if (current_q.masked) move.active = bytes_of(mask_from(v0, row_start >> current_q.width), current_q.width);
      needed = columns_of(second ? '0 : from,
                          13'(rest) + 13'(from) >= 13'(RowBytes) << second ? '1 : from + column_t'(rest));

      span = span_of(1'b1, current_q.vd, is_segment ? '0 : row_start,
                     current_q.last + base_of(vreg_t'(current_q.last_field) << current_q.group));
      span.whole   = is_segment;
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
      index_t next;
      next = puts ? position + index_t'(count) + 1'b1 : position;
      if (is_segment && puts && (next & (size - 1'b1)) == '0) begin
        field_q <= field_q == current_q.last_field ? '0 : field_q + 1'b1;
        if (field_q != current_q.last_field) next -= size;
      end
      position_q <= next;
      address_q  <= puts ? address + page_offset_t'(count) + 1'b1 : address;
      held_q     <= !move.ends_run && (!puts || (!ends_piece && from_end != '1));
      fresh_q    <= move.ends_run;
      busy       <= !move.ends_instruction;
    end
    if (start) begin
      current_q  <= instruction;
      position_q <= '0;
      field_q    <= '0;
      busy       <= 1'b1;
    end
    if (rst) {busy, fresh_q, held_q, activity} <= {3'b010, IS_IDLE};
  end
endmodule
