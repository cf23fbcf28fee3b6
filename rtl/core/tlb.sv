// A direct-mapped translation buffer of 4 KiB pages, which also remembers what the PMP allows there.
//
// Physical addresses outside machine mode, or under a locked PMP entry, are looked up as well: that
// keeps the PMP's comparators off every access path. A larger page fills one 4 KiB entry at a time.
// Timing: lookups are combinational.
module tlb
  import config_pkg::*;
  import system_pkg::*;
  import csr_pkg::*;
  import core_pkg::*;
(
  input  logic          clk,
  input  logic          flush,
  input  address_mode_t mode,

  input  logic          fill_valid,
  input  logic [38:12]  fill_page,
  input  mapping_t      fill_mapping,

  input  logic          first_valid,
  input  word_t         first_address,
  input  intent_e       first_intent,
  output lookup_t       first,

  input  logic          second_valid,
  input  word_t         second_address,
  input  intent_e       second_intent,
  output lookup_t       second
);
  localparam int unsigned IndexBits = $clog2(TlbEntries);

  typedef struct packed {
    space_e               space;
    logic [15:0]          asid;
    logic [38:12+IndexBits] page;
  } tag_t;

  logic [TlbEntries-1:0] present_q;
  tag_t                  tags_q [TlbEntries];
  mapping_t              mappings_q [TlbEntries];

  always_ff @(posedge clk) begin
    if (fill_valid) begin
      present_q[fill_page[12+:IndexBits]]  <= 1'b1;
      tags_q[fill_page[12+:IndexBits]]     <= '{space: mode.space, asid: mode.asid, page: fill_page[38:12+IndexBits]};
      mappings_q[fill_page[12+:IndexBits]] <= fill_mapping;
    end
    if (flush) present_q <= '0;
  end

  function automatic logic page_allows(logic [2:0] rights, logic user_page, intent_e wanted);
    if (user_page != mode.user && (mode.user || !mode.sum || wanted == INTENT_FETCH)) return 1'b0;
    return rights[wanted] || (wanted == INTENT_READ && mode.mxr && rights[INTENT_FETCH]);
  endfunction

  function automatic lookup_t look_up(word_t address, intent_e intent);
    logic [IndexBits-1:0] index;
    tag_t                 tag;
    mapping_t             mapping;
    logic                 paged, in_range;
    lookup_t              found = '{miss: 1'b0,
                                    translation: '{fault: 1'b0, cause: access_fault(intent), address: paddr_t'(address)}};
    if (mode.space == SPACE_DIRECT) begin
      if (!in_ram(address)) found.translation.fault = intent == INTENT_FETCH || !in_device(address);
      return found;
    end
    index      = address[12+:IndexBits];
    tag        = tags_q[index];
    mapping    = mappings_q[index];
    paged      = mode.space == SPACE_PAGED;
    in_range   = paged ? address[63:38] == {26{address[38]}} : address[63:PaddrBits] == '0;
    found.miss = in_range && !(present_q[index] && tag.space == mode.space && tag.page == address[38:12+IndexBits] &&
                               (mapping.global_page || tag.asid == mode.asid));
    found.translation.address[PaddrBits-1:12] = mapping.page;
    found.translation.fault = !in_range || !mapping.physical[intent];
    if (paged && (!in_range || !(mapping.table_unreadable || page_allows(mapping.paged, mapping.user, intent))))
      {found.translation.fault, found.translation.cause} = {1'b1, page_fault(intent)};
    return found;
  endfunction

  always_comb begin
    first = '0;
    if (first_valid) first = look_up(first_address, first_intent);
  end

  always_comb begin
    second = '0;
    if (second_valid) second = look_up(second_address, second_intent);
  end
endmodule
