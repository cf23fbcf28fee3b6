// The sequencer of the add unit or of the multiply unit, and the way to and from its lanes.
//
// Each step takes one row of the instruction's widest operand. A narrower source gives part of a
// row to each step, and a narrower result or a mask fills part of one.
//
// Timing: a step reads the registers in cycle t, the lanes start in t + 1, and the row is written in
// t + 1 + their latency. Only a divide stalls, and nothing follows it until it ends.
module vector_arithmetic
  import system_pkg::*;
  import lane_pkg::*;
  import vector_pkg::*;
  import vector_row_pkg::*;
#(
  parameter bit Multiplies = 1'b0
) (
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
  output operands_t      reads,         // vs2, vs1 and vd.
  input  row_t           vs2_row,
  input  row_t           vs1_row,
  input  row_t           vd_row,
  output row_write_t     write,
  output logic           writes_soon,   // In the cycle after next.
  output lane_flags_t    flags,

  // A reduction uses the lanes while the sequencer is empty, and supplies the operands itself.
  input  fold_t          fold,
  input  row_t           fold_a,
  input  row_t           fold_b,
  output logic           folded_valid,
  output row_t           folded
);
  localparam int unsigned Latency = Multiplies ? MultiplyLatency : AddLatency;

  typedef enum logic [1:0] {FILLS_ROW, FILLS_HALF, FILLS_MASK, FILLS_BITS} fill_e;

  // What the write stage must know about a step.
  typedef struct packed {
    logic       valid;
    logic       ends_row, ends_instruction;
    tag_t       tag;
    row_index_t row;
    fill_e      fill;
    width_e     width;
    index_t     element;  // The first one; for FILLS_BITS, how many remain.
    row_mask_t  active;
  } step_t;

  // ---- The sequencer ----

  instruction_t current_q;  // Some fields are for other units.
  logic         busy_q, dividing_q;
  index_t       offset_q;
  activity_e    activity_q;
  logic         steps, is_last;

  // How many times narrower than the step's row its result is, as a logarithm.
  logic [2:0] result_shift;

  assign result_shift = current_q.writes_mask ? 3'd3 + 3'(current_q.width) : 3'(current_q.op.narrowing);
  assign steps        = busy_q && !dividing_q && hazard == '0;
  assign is_last      = offset_q >> RowShift == current_q.last >> RowShift;
  assign ready        = !busy_q || (steps && is_last);

  function automatic span_t remaining(logic valid, vreg_t register, logic [2:0] shift);
    return span_of(valid, register, offset_q >> shift, current_q.last >> shift);
  endfunction

  always_comb begin
    claim = '0;
    if (busy_q) begin
      claim.masked   = current_q.masked;
      claim.reads[0] = remaining(current_q.reads_vs2, current_q.vs2, 3'(current_q.op.a_narrow));
      claim.reads[1] = remaining(current_q.reads_vs1, current_q.vs1, 3'(current_q.op.b_narrow));
      claim.write    = remaining(1'b1, current_q.vd, result_shift);
      if (Multiplies && current_q.reads_vd) claim.reads[2] = claim.write;
    end
  end

  always_comb for (int i = 0; i < 3; i++) reads[i] = '{steps && claim.reads[i].valid, claim.reads[i].first};

  always_ff @(posedge clk) begin
    activity_q <= activity_of(busy_q || dividing_q, steps, dividing_q ? '0 : hazard, WAITS_FOR_PIPE);
    if (steps) begin
      offset_q <= offset_q + index_t'(RowBytes);
      busy_q   <= !is_last;
    end
    if (start) begin
      current_q <= instruction;
      offset_q  <= '0;
      busy_q    <= 1'b1;
    end
    if (rst) {busy_q, activity_q} <= {1'b0, IS_IDLE};
  end

  // ---- The pipeline ----

  step_t      steps_q [Latency+1];
  lane_op_t   op_q;
  logic       divides_q, uses_scalar_q;
  logic [2:0] part_q;
  row_mask_t  mask_q;
  word_t      scalar_q;

  logic [Latency:0] valid;
  logic             results_valid;
  row_mask_t        result_bits;

  always_ff @(posedge clk) begin
    // A divide's step waits in the last stage for its result.
    for (int i = 1; i <= Latency; i++) if (i < Latency || !valid[i] || results_valid) steps_q[i] <= steps_q[i-1];
    steps_q[0].valid <= 1'b0;
    if (steps) begin : stepping
      step_t     step;
      row_mask_t mask;
      step = '{valid: 1'b1, ends_instruction: is_last, tag: current_q.tag, row: claim.write.first, fill: FILLS_ROW,
               width: current_q.width, element: offset_q >> current_q.width, default: '0};
      step.ends_row = is_last || row_of(current_q.vd, (offset_q + index_t'(RowBytes)) >> result_shift) != step.row;
      step.active   = body_of(step.element, current_q.vl, current_q.width);
      mask          = '1;
      if (current_q.masked) mask = mask_from(v0, step.element);
      if (!current_q.op.use_mask) step.active &= mask;
      if (!Multiplies) begin
        if (current_q.op.narrowing) step.fill = FILLS_HALF;
        if (current_q.writes_mask)  step.fill = FILLS_MASK;
        if (current_q.mask_logic)   {step.fill, step.active} = {FILLS_BITS, {RowBytes{1'b1}}};
        if (current_q.mask_logic)   step.element = current_q.vl - (offset_q << 3);
      end
      steps_q[0]    <= step;
      op_q          <= current_q.op;
      divides_q     <= Multiplies && current_q.divides;
      uses_scalar_q <= !current_q.reads_vs1;
      part_q        <= 3'(offset_q >> RowShift);
      mask_q        <= mask;
      scalar_q      <= current_q.scalar;
    end
    if (results_valid && valid[Latency-1:0] == '0)  dividing_q <= 1'b0;
    if (steps && Multiplies && current_q.divides) dividing_q <= 1'b1;
    if (rst) begin
      dividing_q <= 1'b0;
      for (int i = 0; i <= Latency; i++) steps_q[i].valid <= 1'b0;
    end
  end

  // The claim still covers a row that later steps will add to.
  always_comb begin
    flights = '0;
    for (int i = 0; i <= Latency; i++) begin
      valid[i]   = steps_q[i].valid;
      flights[i] = '{steps_q[i].valid && steps_q[i].ends_row, steps_q[i].row};
    end
  end

  row_t a, b;

  always_comb begin
    a = 'x;
    b = 'x;
    if (fold.valid) begin
      a = fold_a;
      b = fold_b;
    end else if (valid[0]) begin
      a = vs2_row;
      b = uses_scalar_q ? {RowWords{scalar_q}} : vs1_row;
    end
  end

  vector_lanes #(.Multiplies(Multiplies)) lanes (
    .clk, .rst,
    .in_valid(fold.valid || valid[0]), .in_divides(divides_q), .in_op(fold.valid ? fold.op : op_q),
    .in_part(fold.valid ? 3'(fold.upper) : part_q), .in_active(fold.valid ? fold.active : steps_q[0].active),
    .in_mask(mask_q), .in_a(a), .in_b(b), .in_c(vd_row),
    .out_width(steps_q[Latency].width),
    .out_valid(results_valid), .out_row(folded), .out_bits(result_bits), .out_flags(flags)
  );

  // ---- The write stage ----

  step_t ending;
  row_t  data, enables;

  assign ending       = steps_q[Latency];
  assign writes_soon  = valid[Latency-2];
  assign folded_valid = results_valid && !ending.valid;
  assign write        = '{results_valid && ending.valid, ending.tag, ending.row, enables, data};
  assign status       = '{activity_q, busy_q || valid != '0, write.valid && ending.ends_instruction, ending.tag};

  always_comb begin
    data    = 'x;
    enables = 'x;
    if (ending.valid) begin
      data = folded;
      unique case (Multiplies ? FILLS_ROW : ending.fill)
        FILLS_ROW:  bits_of(bytes_of(ending.active, ending.width), enables);
        FILLS_BITS: enables = ending.element >= index_t'(RowBits) ? '1
                              : ~({RowBits{1'b1}} << ending.element[RowShift+2:0]);
        FILLS_HALF: begin
          for (int i = 0; i < 2 * RowWords; i++) data[32*i+:32] = folded[64*(i%RowWords)+:32];
          bits_of(bytes_of(ending.active, width_e'(ending.width - 2'd1))
                  << (1'(ending.element << ending.width >> RowShift) ? RowBytes / 2 : 0), enables);
        end
        FILLS_MASK: begin
          data = {8{result_bits << column_t'(ending.element)}};
          place_bits(ending.active, ending.element, enables);
        end
      endcase
    end
  end
endmodule
