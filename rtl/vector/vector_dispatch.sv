// Takes vector instructions from the core's MEM stage, and settles whether they trap. Nothing
// behind this module speculates or faults.
//
// Timing: vset*, arithmetic and a unit-stride access within one page take one cycle, given room.
// Such an access is at most VLEN bytes long, so it touches two pages at most; two take three cycles.
// Any other access, and one that meets a fault or resumes at vstart, is walked: it holds the core
// while the same check runs on one element (or segment) a cycle.
module vector_dispatch
  import system_pkg::*;
  import vector_pkg::*;
  import vector_decode_pkg::decoded_t;
(
  input  logic              core_clk,
  input  logic              clk,
  input  logic              rst,

  input  logic              offer_valid,
  input  vector_offer_t     offer,
  output logic              offer_done,
  output vector_reply_t     offer_reply,

  output logic              translate_valid,
  output word_t             translate_address,
  output logic              translate_write,
  input  logic              translate_done,
  input  translation_t      translation,

  output vector_csrs_t      csrs,
  input  vector_csr_write_t csr_write,
  input  logic              saturated,

  // These two channels wait for ready before they raise valid.
  output logic              instruction_valid,
  input  logic              instruction_ready,
  output instruction_t      instruction,
  output logic [1:0]        run_valid,      // For loads, and for stores.
  input  logic [1:0]        run_ready,
  output run_t              run,

  // The walker reads indices and v0, once its instruction has reached a sequencer.
  input  logic              queue_empty,
  output claim_t            walk_claim,
  input  logic              walk_hazard,
  input  mask_register_t    v0,
  output row_use_t          index_read,
  input  row_t              index_row
);
  typedef enum logic [2:0] {
    FIRST_PAGE,   // Where every instruction, and every walked element, begins.
    SECOND_PAGE,  // Checking the rest of a range that crosses a page boundary,
    SECOND_RUN,   // and handing it over.
    TRIMMED_RUN,  // A fault-only-first load keeps the whole elements before its faulting second page.
    RETRY,        // A unit-stride access met a fault: walk it to find out whether an active element does.
    FAULT
  } state_e;

  state_e                        state_q, state_d;
  logic                          walking_q;
  tag_t                          tag_q;
  logic [PaddrBits-PageBits-1:0] page_q;
  exception_e                    cause_q;
  logic                          second_page_faulted_q;

  // ---- What is on offer, and which bytes are to be checked ----

  decoded_t decoded;
  logic     considered, configure, is_access, is_store, starts_walk, room;
  index_t   segment_bytes;
  logic [PageBits:0] reach;  // The page offset of the last byte; its top bit tells of a second page.

  logic   element_valid, exhausted;
  word_t  element_address, address;
  index_t element;

  assign is_store = offer.instruction[5];

  always_comb begin
    decoded           = 'x;
    translate_address = 'x;
    address           = 'x;
    segment_bytes     = 'x;
    reach             = 'x;
    {considered, configure, is_access, starts_walk, room, translate_valid} = '0;
    if (offer_valid) begin
      configure  = offer.instruction[6] && offer.instruction[14:12] == lane_decode_pkg::OPCFG
                   && (offer.instruction[31:30] != 2'b10 || offer.instruction[29:25] == '0);
      considered = !configure && (instruction_ready || walking_q || state_q == SECOND_RUN);
    end
    if (considered) begin
      vector_decode_pkg::decode(offer, csrs, decoded);
      decoded.instruction.tag = tag_q;

      address       = walking_q ? element_address : offer.rs1;
      is_access     = !offer.instruction[6] && decoded.legal && !decoded.empty;
      segment_bytes = decoded.segment_bytes;
      reach         = 13'(address[PageBits-1:0]) - 1'b1 + (walking_q ? 13'(segment_bytes) : 13'(decoded.bytes));
      starts_walk   = is_access && !walking_q
                      && (offer.instruction[27:26] != '0 || csrs.vstart != '0 || state_q == RETRY);
      room          = run_ready[is_store];

      translate_valid   = is_access && room && !starts_walk && state_q inside {FIRST_PAGE, SECOND_PAGE}
                          && (!walking_q || element_valid);
      translate_address = state_q == SECOND_PAGE || (state_q == FAULT && second_page_faulted_q)
                          ? {address[63:PageBits] + 1'b1, PageBits'(0)} : address;
    end
  end

  assign translate_write = is_store;
  assign instruction     = decoded.instruction;

  // ---- What happens in this cycle ----

  logic         range_done, trap, trim, finish, trims_at_page;
  index_t       new_vl;
  page_offset_t in_first_page;  // Whole elements.

  always_comb begin
    state_d = state_q;
    run     = '0;
    {offer_done, instruction_valid, run_valid, range_done, trap, trim} = '0;
    {in_first_page, trims_at_page} = 'x;
    if (is_access) begin
      in_first_page = page_offset_t'(-address[PageBits-1:0]) >> decoded.instruction.width;
      trims_at_page = decoded.first_only && !decoded.instruction.masked && decoded.instruction.last_field == '0
                      && in_first_page != '0;

      run.position = walking_q ? element << decoded.instruction.width : '0;
      run.page     = translation.address[PaddrBits-1:PageBits];
      run.first    = address[PageBits-1:0];
      run.last     = reach[PageBits-1:0];

      if (starts_walk) begin
        instruction_valid = 1'b1;
        state_d           = FIRST_PAGE;
      end else if (state_q == FAULT || (walking_q && exhausted)) begin
        run.empty           = 1'b1;
        run_valid[is_store] = room;
        offer_done          = room;
        trim                = room && state_q == FAULT && decoded.first_only && element != '0;
        trap                = room && state_q == FAULT && !trim;
      end else if (state_q == SECOND_RUN) begin
        {run.continues, run.page, run.first} = {1'b1, page_q, PageBits'(0)};
        run_valid[is_store] = room;
        range_done          = room;
      end else if (state_q == TRIMMED_RUN) begin
        run.page = page_q;
        run.last = ~(-address[PageBits-1:0] & (page_offset_t'(segment_bytes) - 1'b1));
        {run_valid[is_store], instruction_valid, range_done, trim} = '1;
      end else if (translate_valid && translate_done) begin
        if (translation.fault) begin
          state_d = walking_q ? FAULT : state_q == SECOND_PAGE && trims_at_page ? TRIMMED_RUN : RETRY;
        end else if (state_q == FIRST_PAGE && reach[PageBits]) begin
          state_d = SECOND_PAGE;
        end else begin
          run_valid[is_store] = 1'b1;
          instruction_valid   = !walking_q;
          range_done          = state_q == FIRST_PAGE;
          if (state_q == SECOND_PAGE) {state_d, run.page, run.last} = {SECOND_RUN, page_q, {PageBits{1'b1}}};
        end
      end
      if (range_done) offer_done = !walking_q || element + 1'b1 == decoded.instruction.vl;
      if (range_done || offer_done) state_d = FIRST_PAGE;
      run.closes = offer_done;
    end else begin
      offer_done        = configure || considered;
      instruction_valid = considered && decoded.legal;
    end
  end

  assign finish              = offer_done && (configure || decoded.legal);
  assign offer_reply.trapped = trap || (considered && !decoded.legal);
  assign offer_reply.cause   = is_access ? cause_q : ILLEGAL_INSTRUCTION;
  assign offer_reply.value   = is_access ? translate_address : word_t'(new_vl);

  always_ff @(posedge clk) begin
    state_q <= state_d;
    if (translate_valid && translate_done) begin
      if (!translation.fault) page_q <= translation.address[PaddrBits-1:PageBits];
      cause_q               <= translation.cause;
      second_page_faulted_q <= state_q == SECOND_PAGE;
    end
    if (starts_walk)          walking_q <= 1'b1;
    if (offer_done)           walking_q <= 1'b0;
    if (finish && !configure) tag_q     <= tag_q + 1'b1;
    if (rst) begin
      state_q   <= FIRST_PAGE;
      walking_q <= 1'b0;
      tag_q     <= '0;
    end
  end

  vector_csrs registers (
    .clk(core_clk), .rst, .csrs, .csr_write, .offer, .configure, .new_vl, .finish, .trap, .trim,
    .element(walking_q ? 12'(element) : in_first_page), .saturated
  );

  vector_walker walker (
    .clk,
    .start(starts_walk), .stop(offer_done || rst), .access(decoded.instruction), .base(offer.rs1),
    .strided(offer.instruction[27]), .stride(offer.rs2), .segment_bytes, .vstart(index_t'(csrs.vstart)),
    .queue_empty, .claim(walk_claim), .hazard(walk_hazard), .v0, .index_read, .index_row,
    .out_valid(element_valid), .out_ready(range_done), .out_address(element_address), .out_element(element), .exhausted
  );

`ifndef SYNTHESIS
  a_walk_keeps_its_offer: assert property (@(posedge clk) disable iff (rst) walking_q |-> is_access)
    else $error("the core withdrew a vector access before it was done");
  translation_keeps_the_page_offset: assert property (@(posedge clk) disable iff (rst)
    translate_valid && translate_done && !translation.fault
    |-> translation.address[PageBits-1:0] == translate_address[PageBits-1:0])
    else $error("a vector access was given the translation of another address");
`endif
endmodule
