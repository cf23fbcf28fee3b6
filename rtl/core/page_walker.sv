// Works out one TLB entry: walks the Sv39 tables if paging is on, then asks the PMP about the page.
//
// It never traps. A bad walk yields an entry that allows nothing, and the access then faults on that.
// Accessed and dirty bits are software's to set (Svade), so the walker only reads.
module page_walker
  import config_pkg::*;
  import system_pkg::*;
  import csr_pkg::*;
  import core_pkg::*;
(
  input  logic         clk,
  input  logic         rst,

  input  logic         valid,         // Held, with its page and space, until `done`.
  input  logic [38:12] virtual_page,
  input  space_e       space,
  input  logic [43:0]  root,
  output logic         done,
  output mapping_t     mapping,

  output logic         pmp_valid,
  output page_t        pmp_page,
  output logic         pmp_machine,
  input  logic [2:0]   pmp_rights,

  output logic         read_valid,
  output paddr_t       read_address,
  input  logic         read_done,
  input  word_t        read_data
);
  localparam int unsigned PageBits = $bits(page_t);

  typedef enum logic [1:0] {IDLE, CHECK_TABLE, READ_ENTRY, CHECK_PAGE} state_e;

  typedef struct packed {
    logic [9:0]  reserved;
    logic [43:0] page;
    logic [1:0]  software;
    logic        dirty, accessed, global_page, user, execute, write, read, valid;
  } entry_t;

  state_e     state_q;
  logic [1:0] level_q;
  mapping_t   mapping_q;  // Its page is the table's until the leaf is found.
  logic       beyond_q;   // That page is outside the physical address space.
  logic [8:0] index_q;

  assign read_valid   = state_q == READ_ENTRY;
  assign read_address = {mapping_q.page, index_q, 3'd0};
  assign pmp_valid    = state_q == CHECK_TABLE || done;
  assign pmp_page     = mapping_q.page;
  assign pmp_machine  = space == SPACE_MACHINE;
  assign done         = state_q == CHECK_PAGE;

  word_t page_address;
  assign page_address = 64'({mapping_q.page, 12'd0});

  always_comb begin
    mapping = mapping_q;
    if (done)
      if (!beyond_q && !mapping_q.table_unreadable)
        mapping.physical = pmp_rights & (in_ram(page_address) ? 3'b111 : in_device(page_address) ? 3'b011 : 3'b000);
  end

  always_ff @(posedge clk) begin
    unique case (state_q)
      IDLE:
        if (valid) begin
          level_q   <= 2'd2;
          mapping_q <= '0;
          if (space == SPACE_PAGED) begin
            {beyond_q, mapping_q.page} <= {root[43:PageBits] != '0, root[PageBits-1:0]};
            state_q <= CHECK_TABLE;
          end else begin
            {beyond_q, mapping_q.page, mapping_q.global_page} <= {1'b0, virtual_page[PaddrBits-1:12], 1'b1};
            state_q <= CHECK_PAGE;
          end
        end
      CHECK_TABLE: begin
        index_q <= virtual_page[12+9*level_q+:9];
        if (!beyond_q && in_ram(page_address) && pmp_rights[INTENT_READ]) state_q <= READ_ENTRY;
        else {state_q, mapping_q.table_unreadable} <= {CHECK_PAGE, 1'b1};
      end
      READ_ENTRY:
        if (read_done) begin : follow
          automatic entry_t entry     = read_data;
          automatic page_t  kept      = ~({PageBits{1'b1}} << 9 * level_q);  // The bits that a superpage passes on.
          automatic logic   well_made = entry.valid && entry.reserved == '0 && (entry.read || !entry.write);
          beyond_q       <= entry.page[43:PageBits] != '0;
          mapping_q.page <= entry.page[PageBits-1:0];
          level_q        <= level_q - 2'd1;
          state_q        <= CHECK_PAGE;
          if (well_made && (entry.read || entry.execute)) begin
            mapping_q.page <= entry.page[PageBits-1:0] | virtual_page[12+:PageBits] & kept;
            {mapping_q.user, mapping_q.global_page} <= {entry.user, entry.global_page};
            if (entry.accessed && (entry.page[PageBits-1:0] & kept) == '0)
              mapping_q.paged <= {entry.execute, entry.write && entry.dirty, entry.read};
          end else if (well_made && level_q != '0 && !(entry.dirty || entry.accessed || entry.user))
            state_q <= CHECK_TABLE;
        end
      CHECK_PAGE: state_q <= IDLE;
    endcase
    if (rst) state_q <= IDLE;
  end
endmodule
