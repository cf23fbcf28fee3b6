// Compares the rows that one instruction is about to use with those that another still claims.
package vector_hazard_pkg;
  import vector_pkg::*;

  localparam span_t MaskRows = '{1'b1, 1'b1, '0, row_index_t'(RegisterRows - 1)};

  function automatic logic meet(span_t a, span_t b);
    return a.valid && b.valid && a.first <= b.last && b.first <= a.last;
  endfunction

  function automatic span_t start_of(span_t span);
    return '{span.valid, span.whole, span.first, span.whole ? span.last : span.first};
  endfunction

  // Cuts a claim down to the rows of its next step.
  function automatic void next_step(input claim_t claim, input logic chains, output claim_t step);
    /*verilator no_inline_task*/
    step       = claim;
    step.write = start_of(claim.write);
    if (chains) step.reads = {start_of(claim.reads[2]), start_of(claim.reads[1]), start_of(claim.reads[0])};
  endfunction

  function automatic logic reads_any(claim_t claim, span_t rows);
    /*verilator no_inline_task*/
    return (claim.masked && meet(MaskRows, rows))
           || meet(claim.reads[0], rows) || meet(claim.reads[1], rows) || meet(claim.reads[2], rows);
  endfunction

  // What one unit's claim, if it is older, and its pipeline put in the way of a step.
  function automatic hazard_t clash(claim_t step, logic is_older, claim_t claim, logic is_own, flights_t flying);
    /*verilator no_inline_task*/
    hazard_t hazard = '0;
    if (is_older) begin
      if (claim.write.valid) hazard.read = reads_any(step, claim.write);
      if (step.write.valid) hazard.write = reads_any(claim, step.write) || meet(claim.write, step.write);
    end
    for (int i = 0; i <= lane_pkg::MultiplyLatency; i++)
      if (flying[i].valid) begin
        span_t row = '{1'b1, 1'b0, flying[i].row, flying[i].row};
        if (reads_any(step, row))              hazard.read = 1'b1;
        if (!is_own && meet(step.write, row)) hazard.write = 1'b1;  // A pipeline keeps its own writes in order.
      end
    return hazard;
  endfunction
endpackage
