// Address translation: a TLB for instructions, a TLB for data, and the walker that fills both.
//
// Only the instruction in MEM starts a walk, so no walk is speculative. Fetch and EX just look.
module mmu
  import system_pkg::*;
  import csr_pkg::*;
  import core_pkg::*;
(
  input  logic          clk,
  input  logic          rst,
  input  logic          flush,
  input  address_mode_t fetch_mode,
  input  address_mode_t data_mode,
  input  logic [43:0]   root,

  input  logic          page_valid,         // From IF.
  input  word_t         page_address,
  output logic          page_miss,
  output translation_t  page_translation,

  input  logic          early_valid,        // From EX.
  input  word_t         early_address,
  input  logic          early_write,
  output logic          early_located,      // It is in RAM, and allowed.
  output paddr_t        early_physical,

  input  logic          translate_valid,    // From MEM; held until done.
  input  word_t         translate_address,
  input  logic          translate_write,
  output logic          translate_done,
  output translation_t  translation,

  input  logic          fetch_walk_valid,   // From MEM; held until done.
  input  logic [38:12]  fetch_walk_page,
  output logic          walk_done,

  output logic          pmp_valid,
  output page_t         pmp_page,
  output logic          pmp_machine,
  input  logic [2:0]    pmp_rights,

  output logic          read_valid,
  output paddr_t        read_address,
  input  logic          read_done,
  input  word_t         read_data
);
  lookup_t      page, early, late, unused;
  logic [38:12] walk_page;
  mapping_t     mapping;

  tlb instruction_tlb (
    .clk, .flush, .mode(fetch_mode),
    .fill_valid(walk_done && fetch_walk_valid), .fill_page(walk_page), .fill_mapping(mapping),
    .first_valid(page_valid), .first_address(page_address), .first_intent(INTENT_FETCH), .first(page),
    .second_valid(1'b0), .second_address('0), .second_intent(INTENT_FETCH), .second(unused)
  );

  tlb data_tlb (
    .clk, .flush, .mode(data_mode),
    .fill_valid(walk_done && !fetch_walk_valid), .fill_page(walk_page), .fill_mapping(mapping),
    .first_valid(early_valid), .first_address(early_address), .first_intent(early_write ? INTENT_WRITE : INTENT_READ),
    .first(early),
    .second_valid(translate_valid), .second_address(translate_address),
    .second_intent(translate_write ? INTENT_WRITE : INTENT_READ), .second(late)
  );

  assign {page_miss, page_translation} = page;

  assign early_physical = early.translation.address;
  assign early_located  = !early.miss && !early.translation.fault && in_ram(64'(early_physical));
  assign translate_done = !late.miss;
  assign translation    = late.translation;
  assign walk_page      = fetch_walk_valid ? fetch_walk_page : translate_address[38:12];

  page_walker page_walker (
    .clk, .rst, .valid(fetch_walk_valid || late.miss), .virtual_page(walk_page),
    .space(fetch_walk_valid ? fetch_mode.space : data_mode.space), .root, .done(walk_done), .mapping,
    .pmp_valid, .pmp_page, .pmp_machine, .pmp_rights, .read_valid, .read_address, .read_done, .read_data
  );
endmodule
