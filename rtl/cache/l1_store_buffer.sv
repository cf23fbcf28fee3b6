// The merging store buffer: every store, row write and atomic's result waits here for its line.
//
// No two entries hold the same block, so a store merges with at most one and a load reads from at
// most one. Entries leave oldest first, but one that waits for its line is passed, unless `in_order`.
// Timing: a store taken in one cycle is looked up in the next and performed in the third. Its bytes
// are forwarded for a cycle more, since a load that read the RAM during the write has not seen them.
module l1_store_buffer
  import system_pkg::*, l1_pkg::*;
(
  input  logic          clk,
  input  logic          rst,
  input  logic          in_order,
  output logic          empty,
  output logic          busy,

  input  logic          store_valid,
  output logic          store_ready,
  output logic          store_merges,
  input  block_number_t store_block,
  input  block_mask_t   store_mask,
  input  row_t          store_data,     // Repeats across the block.

  input  logic          load_valid,
  input  block_number_t load_block,
  output block_mask_t   load_mask,
  output block_t        load_data,

  output logic          drain_valid,    // May be withdrawn.
  input  logic          drain_ready,
  output line_t         drain_line,

  // The cycle after an entry was taken for draining.
  output logic          oldest_enough,
  output block_number_t write_block,
  output block_mask_t   write_mask,
  output block_t        write_data,
  input  logic          performed,
  input  logic          parked,         // Its line has been asked for.
  input  logic          granted         // Some line has come.
);
  typedef logic [StoreEntries-1:0] entries_t;

  entries_t      pending_q, parked_q, draining_q, lingering_q;
  entries_t      elders_q [StoreEntries];  // The entries that were taken before each.
  block_number_t block_q  [StoreEntries];
  block_mask_t   mask_q   [StoreEntries];
  block_mask_t   lingering_mask_q;
  store_entry_t  store_entry, load_entry, drain_entry, write_entry_q;
  entries_t      live, candidates;
  logic          takes;

  assign live  = pending_q | lingering_q;
  assign empty = pending_q == '0;
  assign busy  = (live & ~parked_q) != '0;

  function automatic entries_t holding(block_number_t block);
    entries_t same;
    for (int i = 0; i < StoreEntries; i++) same[i] = block_q[i] == block;
    return same & live;
  endfunction

  function automatic store_entry_t first(entries_t entries);
    return store_entry_t'(first_of(8'(entries)));
  endfunction

  // ---- Stores come in ----

  // In order, a store may merge only with the youngest entry.
  always_comb begin
    entries_t same;
    {same, store_ready, store_merges, store_entry} = '0;
    if (store_valid) begin
      same         = holding(store_block);
      store_entry  = first(same != '0 ? same : ~live);
      store_merges = (same & pending_q) != '0;
      store_ready  = store_merges ? !in_order || (pending_q & ~same & ~elders_q[store_entry]) == '0 :
                                    same != '0 || live != '1;
    end
  end

  assign takes = store_valid && store_ready;

  // ---- Loads read them ----

  always_comb begin
    entries_t same;
    {same, load_entry, load_mask} = '0;
    if (load_valid && live != '0) begin
      same       = holding(load_block);
      load_entry = first(same);
      if ((same & pending_q) != '0)   load_mask = mask_q[load_entry];
      if ((same & lingering_q) != '0) load_mask |= lingering_mask_q;
    end
  end

  for (genvar w = 0; w < BlockWords; w++) begin : words
    word_t data_q [StoreEntries];

    assign load_data[64*w+:64]  = data_q[load_entry];
    assign write_data[64*w+:64] = data_q[write_entry_q];

    always_ff @(posedge clk)
      if (takes) begin
        automatic logic [7:0] mask = store_mask[8*w+:8];
        if (mask != '0) data_q[store_entry] <= overlay(data_q[store_entry], store_data[64*w%$bits(row_t)+:64], mask);
      end
  end

  // ---- They leave ----

  assign candidates  = pending_q & ~parked_q & ~draining_q;
  assign drain_valid = candidates != '0;

  always_comb begin
    drain_entry = '0;
    if (drain_valid)
      for (int i = 0; i < StoreEntries; i++)
        if (candidates[i] && (elders_q[i] & candidates) == '0) drain_entry = store_entry_t'(i);
  end

  assign drain_line    = line_of(paddr_t'(block_q[drain_entry]) << BlockShift);
  assign oldest_enough = !in_order || (elders_q[write_entry_q] & pending_q) == '0;
  assign write_block   = block_q[write_entry_q];
  assign write_mask    = mask_q[write_entry_q];

  always_ff @(posedge clk) if (takes || live != '0 || rst) begin
    automatic entries_t leaving = performed ? draining_q : '0;
    automatic entries_t taken   = entries_t'(takes) << store_entry;

    pending_q   <= pending_q & ~leaving | taken;
    lingering_q <= leaving;
    draining_q  <= entries_t'(drain_valid && drain_ready) << drain_entry;
    if (drain_valid) write_entry_q <= drain_entry;
    if (performed) lingering_mask_q <= write_mask;

    // An entry that is out of turn sleeps too, or it would take every lookup from those behind it.
    if (parked || draining_q != '0 && !oldest_enough && (elders_q[write_entry_q] & parked_q) != '0)
      parked_q <= parked_q | draining_q;
    if (granted) parked_q <= '0;

    if (takes) begin
      block_q[store_entry] <= store_block;
      mask_q[store_entry]  <= store_mask | ((taken & pending_q & ~leaving) != '0 ? mask_q[store_entry] : '0);
      if ((taken & pending_q & ~leaving) == '0)
        for (int i = 0; i < StoreEntries; i++) elders_q[i] <= taken[i] ? pending_q & ~taken : elders_q[i] & ~taken;
    end

    if (rst) {pending_q, parked_q, draining_q, lingering_q} <= '0;
  end
endmodule
