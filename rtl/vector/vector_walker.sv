// Works out the virtual address of each active element (or segment) of an access, one a cycle.
//
// Timing: three stages. The first counts elements and reads the row of indices, the second adds
// the index to the base or the stride to the last address, and the third waits for the dispatcher to check the address.
// The core holds the offer meanwhile, so the base and stride need no copy.
module vector_walker
  import system_pkg::*;
  import vector_pkg::*;
  import vector_row_pkg::*;
(
  input  logic           clk,

  input  logic           start,
  input  logic           stop,
  input  instruction_t   access,
  input  word_t          base,
  input  logic           strided,      // Otherwise segments follow one another, or are indexed.
  input  word_t          stride,
  input  index_t         segment_bytes,
  input  index_t         vstart,

  input  logic           queue_empty,  // The scoreboard knows of every older instruction.
  output claim_t         claim,
  input  logic           hazard,
  input  mask_register_t v0,
  output row_use_t       index_read,
  input  row_t           index_row,

  output logic           out_valid,
  input  logic           out_ready,
  output word_t          out_address,
  output index_t         out_element,
  output logic           exhausted     // No active element remains.
);
  logic             counting_q, masked_q, indexed_q;
  vreg_t            indices_q;
  lane_pkg::width_e width_q;
  index_t           next_q, element_q;
  logic             counted_q, active_q;
  logic             may_count, advance;

  // A row of indices is read once: a load may be writing its results over that row.
  always_comb begin
    claim = '0;
    if (counting_q) begin
      claim.masked   = masked_q;
      claim.reads[0] = span_of(indexed_q && column_t'(next_q << width_q) == '0, indices_q, next_q << width_q,
                               next_q << width_q);
    end
  end

  assign may_count  = counting_q && (!(masked_q || indexed_q) || (queue_empty && !hazard));
  assign advance    = !out_valid || out_ready;
  assign exhausted  = !counting_q && !counted_q && !out_valid;
  assign index_read = '{may_count && claim.reads[0].valid && advance, claim.reads[0].first};

  always_ff @(posedge clk) begin
    if (advance) begin
      counted_q <= may_count;
      if (may_count) begin
        element_q  <= next_q;
        active_q   <= next_q >= vstart && (!masked_q || 1'(mask_from(v0, next_q)));
        next_q     <= next_q + 1'b1;
        counting_q <= next_q + 1'b1 != access.vl;
      end
      out_valid <= counted_q && active_q;
      if (counted_q) begin : adding
        word_t offset;
        offset = strided ? stride : word_t'(segment_bytes);
        if (element_q == '0) offset = '0;
        if (indexed_q)       offset = element_of(index_row, column_t'(element_q << width_q), width_q);
        out_element <= element_q;
        out_address <= (indexed_q ? base : out_address) + offset;
      end
    end
    if (start) begin : starting
      logic is_plain;
      is_plain = !access.masked && !access.reads_vs2 && vstart == '0;
      masked_q    <= access.masked;
      indexed_q   <= access.reads_vs2;
      indices_q   <= access.vs2;
      width_q     <= access.index_width;
      out_element <= '0;
      out_address <= base;
      // With no register to wait for, the first two elements skip ahead in the pipeline.
      out_valid   <= is_plain;
      counted_q   <= is_plain && access.vl > index_t'(1);
      counting_q  <= !is_plain || access.vl > index_t'(2);
      active_q    <= 1'b1;
      element_q   <= index_t'(1);
      next_q      <= is_plain ? index_t'(2) : '0;
    end
    if (stop) {counting_q, counted_q, out_valid} <= '0;
  end
endmodule
