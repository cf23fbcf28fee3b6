// The sequencer of the instructions that move data between lanes: slides, gathers, compress,
// reductions, the mask instructions that count or search, and moves to scalar registers.
//
// Gather, compress and ordered sums step by element, and the rest by row. Mask instructions take
// as many bits a step as a row has bytes. The unit borrows the add unit's register ports, so only
// one of the two sequencers holds an instruction at a time.
//
// Timing: a step reads the registers in cycle t, is worked on in t + 1 and is written in t + 2.
module vector_cross
  import system_pkg::*;
  import lane_pkg::*;
  import vector_pkg::*;
  import vector_row_pkg::*;
  import vector_cross_pkg::*;
(
  input  logic           clk,
  input  logic           rst,

  input  logic           start,
  input  instruction_t   instruction,
  output logic           ready,
  output status_t        status,
  output claim_t         claim,
  output flights_t       flights,
  input  hazard_t        hazard,

  input  mask_register_t v0,
  output operands_t      reads,
  input  row_t           source_data,
  input  row_t           control_data,  // From vs1, or for a slide the next row of vs2.
  input  logic           port_taken,  // The add unit writes in the cycle after next.
  output row_write_t     write,

  output logic           result_valid,
  input  logic           result_ready,
  output late_result_t   result,

  output fold_t          fold,
  output row_t           fold_a,
  output row_t           fold_b,
  input  logic           folded_valid,
  input  row_t           folded
);
  // A gather or compress first reads a row of vs1; a reduction ends with a step that writes its result.
  typedef enum logic [1:0] {EMPTY, PRIMING, RUNNING, CLOSING} phase_e;

  instruction_t current_q;  // Some fields are for other units.
  phase_e       phase_q;
  index_t       offset_q;   // Of the element or row that the next step takes.
  index_t       packed_q;   // Where compress puts its next element.
  activity_e    activity_q;

  // ---- The sequencer ----

  logic        reduces, by_element, is_last, steps, reducer_ready;
  logic        working_q, done_q;
  index_t      element, from, to, next_offset, control, limit;
  word_t       index;
  row_mask_t   enabled;
  cross_step_t step, step_q;
  row_index_t  source_row;
  span_t       source;

  always_comb begin
    {reduces, by_element, is_last, element, next_offset, enabled} = 'x;
    {from, to, control, limit, index, source_row, source}         = 'x;
    step  = 'x;
    claim = '0;
    if (phase_q != EMPTY) begin
      reduces     = current_q.movement inside {CROSS_REDUCE, CROSS_REDUCE_IN_ORDER};
      by_element  = current_q.movement inside {CROSS_GATHER, CROSS_COMPRESS, CROSS_REDUCE_IN_ORDER};
      element     = offset_q >> current_q.width;
      next_offset = offset_q + (by_element ? index_t'(1) << current_q.width : index_t'(RowBytes));
      is_last     = phase_q == CLOSING || (phase_q == RUNNING && next_offset > current_q.last);
      enabled     = by_element ? row_mask_t'(1) : body_of(element, current_q.vl, current_q.width);
      if (current_q.masked) enabled &= mask_from(v0, element);

      step = '{movement: current_q.movement, tag: current_q.tag, width: current_q.width, element: element,
               is_first: offset_q == '0, is_last: is_last && (!reduces || phase_q == CLOSING), writes: 1'b1,
               enabled: enabled, to_fp: current_q.to_fp, rd: current_q.vd, scalar: current_q.scalar, default: '0};
      from    = offset_q;
      to      = offset_q;
      control = '0;
      source  = span_of(current_q.reads_vs2, current_q.vs2, '0, current_q.source_last);

      unique case (current_q.movement)
        CROSS_SLIDE_UP, CROSS_SLIDE1_UP: begin
          from        = offset_q - current_q.distance;
          step.filled = current_q.distance > offset_q ? first_of(current_q.distance - offset_q) : '0;
        end
        CROSS_SLIDE_DOWN, CROSS_SLIDE1_DOWN: begin
          limit       = current_q.movement == CROSS_SLIDE_DOWN ? current_q.source_last : current_q.last;
          from        = offset_q + current_q.distance;
          step.filled = from > limit ? '1 : ~first_of(limit - from + 1'b1);
        end
        CROSS_GATHER: begin
          index       = element_of(control_data, column_t'(element << current_q.index_width), current_q.index_width);
          from        = index_t'(index) << current_q.width;
          control     = (element + index_t'(phase_q == RUNNING)) << current_q.index_width;
          step.filled = {RowBytes{index > word_t'(current_q.source_last) >> current_q.width}};
        end
        CROSS_BROADCAST: begin
          from        = current_q.distance;
          step.filled = {RowBytes{from > current_q.source_last}};
        end
        CROSS_COMPRESS: begin
          to           = packed_q;
          control      = (element + index_t'(phase_q == RUNNING)) >> 3;
          step.enabled = row_mask_t'(1'(bits_from(control_data, element)));
        end
        CROSS_REDUCE, CROSS_REDUCE_IN_ORDER: begin
          from        = offset_q >> current_q.op.b_narrow;
          to          = '0;
          step.writes = phase_q == CLOSING;
          if (step.writes) step.enabled = row_mask_t'(1);
        end
        CROSS_IOTA, CROSS_INDEX:                               from = element >> 3;
        CROSS_EXTRACT, CROSS_COUNT, CROSS_FIRST:               {from, step.writes} = {element >> 3, 1'b0};
        CROSS_SET_BEFORE, CROSS_SET_INCLUDING, CROSS_SET_ONLY: {from, to} = {2{element >> 3}};
        default: ;
      endcase
      step.from  = column_t'(from);
      step.to    = column_t'(to);
      step.row   = row_of(current_q.vd, to);
      source_row = row_of(current_q.vs2, from);

      // A gather may read any row at any time. The others pass through their source in order,
      // though a slide up begins before it.
      source.whole = current_q.movement == CROSS_GATHER;
      if (!source.whole && !(current_q.movement <= CROSS_SLIDE1_UP && step.filled != '0)) source.first = source_row;
      if (phase_q != CLOSING) begin
        claim.masked   = current_q.masked;
        claim.reads[0] = source;
        if (current_q.movement <= CROSS_SLIDE1_DOWN)
          claim.reads[1] = '{step.from != '0, 1'b0, source_row + 1'b1, source_row + 1'b1};
        else
          claim.reads[1] = span_of(current_q.reads_vs1, current_q.vs1, control, control_last(current_q));
      end
      claim.write = span_of(!has_result(current_q.movement), current_q.vd, to,
                            reduces ? '0 : current_q.movement >= CROSS_COUNT ? current_q.last >> 3 : current_q.last);
    end
  end

  assign steps = phase_q != EMPTY && hazard == '0 && !port_taken && reducer_ready
                 && !(has_result(current_q.movement) && is_last && (result_valid || (working_q && step_q.is_last)));
  assign ready = phase_q == EMPTY || (steps && step.is_last);

  assign reads[0] = '{steps && claim.reads[0].valid, source_row};
  assign reads[1] = '{steps && claim.reads[1].valid, claim.reads[1].first};
  assign reads[2] = '0;

  always_ff @(posedge clk) begin
    activity_q <= activity_of(phase_q != EMPTY, steps, hazard, WAITS_FOR_PIPE);
    working_q  <= steps && phase_q != PRIMING;
    if (steps) begin
      step_q <= step;
      if (phase_q == PRIMING) begin
        phase_q <= RUNNING;
      end else begin
        offset_q <= next_offset;
        if (step.enabled[0]) packed_q <= packed_q + (index_t'(1) << current_q.width);
        if (is_last)         phase_q  <= step.is_last ? EMPTY : CLOSING;
      end
    end
    if (start) begin
      current_q <= instruction;
      phase_q   <= instruction.movement inside {CROSS_GATHER, CROSS_COMPRESS} ? PRIMING : RUNNING;
      offset_q  <= '0;
      packed_q  <= '0;
    end
    if (rst) {phase_q, activity_q, working_q} <= {EMPTY, IS_IDLE, 1'b0};
  end

  // ---- The datapath ----

  logic   feeds_reducer, found_q;
  index_t count_q;
  word_t  picked, reduced;
  row_t   reducer_row;

  assign feeds_reducer = working_q && !step_q.writes && step_q.movement inside {CROSS_REDUCE, CROSS_REDUCE_IN_ORDER};

  always_comb begin
    picked      = 'x;
    reducer_row = 'x;
    if (working_q) begin
      picked      = element_of(source_data, step_q.from, step_q.width);
      reducer_row = source_data;
      if (step_q.movement == CROSS_REDUCE_IN_ORDER) reducer_row[63:0] = picked;
    end
  end

  vector_reducer reducer (
    .clk, .rst,
    .clear(working_q && step_q.is_last), .op(current_q.op), .in_order(current_q.movement == CROSS_REDUCE_IN_ORDER),
    .seed(control_data[63:0]),
    .row_valid(feeds_reducer), .row(reducer_row), .row_active(step_q.enabled),
    .row_upper(step_q.movement == CROSS_REDUCE && step_q.from[RowShift-1]), .more_rows(phase_q == RUNNING),
    .ready(reducer_ready), .result(reduced), .fold, .fold_a, .fold_b, .folded_valid, .folded
  );

  always_ff @(posedge clk) begin
    write.valid <= working_q && step_q.writes;
    done_q      <= working_q && step_q.is_last;
    if (result_ready) result_valid <= 1'b0;
    if (working_q) begin : working
      row_t   data, enables;
      index_t count;
      logic   found;
      count = step_q.is_first ? '0 : count_q;
      found = !step_q.is_first && found_q;
      if (step_q.movement >= CROSS_IOTA) scan(step_q, source_data, count, found, count, found, data, enables);
      else                               permute(step_q, source_data, control_data, picked, reduced, data, enables);
      count_q    <= count;
      found_q    <= found;
      write.tag  <= step_q.tag;
      write.row  <= step_q.row;
      write.mask <= enables;
      write.data <= data;
      if (step_q.is_last && has_result(step_q.movement)) begin
        result_valid <= 1'b1;
        result       <= '{step_q.to_fp, step_q.rd, scalar_result(step_q, picked, count, found)};
      end
    end
    if (rst) {write.valid, done_q, result_valid} <= '0;
  end

  assign flights = flights_t'({write.valid, write.row, working_q && step_q.writes, step_q.row});
  assign status  = '{activity_q, phase_q != EMPTY || working_q || write.valid || done_q || result_valid,
                     done_q, write.tag};
endmodule
