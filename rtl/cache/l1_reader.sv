// The data cache's read port: one lookup a cycle, for a scalar load or atomic or for a vector row.
//
// Timing: the RAMs are read in one cycle, and in the next the tags are compared and the store buffer's
// bytes laid over the data. Nothing waits in that second stage: what cannot finish looks up again.
// Priority: a line being copied out; the access held in MEM and the vector unit, in turns; EX's hint.
module l1_reader
  import config_pkg::*, system_pkg::*, coherence_pkg::*, l1_pkg::*;
(
  input  logic        clk,
  input  logic        rst,
  input  ordering_e   ordering,
  input  logic        port_free,
  output logic        busy,

  input  logic        lookup_valid,
  input  paddr_t      lookup_address,
  input  logic        load_valid,
  input  logic        atomic_valid,      // An atomic that has its line locked, and so needs only the old word.
  input  access_t     access,
  output logic        word_valid,
  output word_t       word,
  output logic        defers,            // The load is finished here, and waits for the miss in `found`.

  input  logic        row_read_valid,
  output logic        row_read_ready,
  input  paddr_t      row_read_address,
  output logic        row_valid,
  output row_t        row_data,
  output logic        row_pending,       // Taken and not yet delivered.
  output paddr_t      row_address,

  output logic        read_valid,        // To the RAMs.
  output paddr_t      read_address,
  output logic        stage_valid,       // The cycle after.
  output paddr_t      stage_address,
  input  found_t      found,
  input  block_t      block,
  input  block_mask_t buffered_mask,
  input  block_t      buffered,
  input  logic        stores_empty,
  input  logic        can_defer,
  output logic        hit,
  output logic        missed             // Somebody needs the stage's line, and nobody has asked for it.
);
  logic       for_row_q, readable, in_order, addressed, covered;
  logic [7:0] word_mask;

  assign readable = found.status.state != INVALID;
  assign in_order = ordering != ORDERING_SC || stores_empty;
  assign busy     = stage_valid || row_pending;

  // ---- Second stage ----

  // A scalar access is younger than a pending row, and may not pass it to the same place.
  always_comb begin
    {addressed, covered, word_valid, defers, word_mask, word} = '0;
    if (stage_valid && !for_row_q) begin
      word_mask = buffered_mask[piece_offset(stage_address, 8)+:8];
      word      = block[8*piece_offset(stage_address, 8)+:64];
      if (word_mask != '0) word = overlay(word, buffered[8*piece_offset(stage_address, 8)+:64], word_mask);

      addressed  = stage_address[PaddrBits-1:3] == access.address[PaddrBits-1:3] &&
                   !(row_pending && block_of(row_address) == block_of(stage_address));
      covered    = (access.mask & ~word_mask) == '0;
      word_valid = addressed && (load_valid && in_order && (readable || covered) || atomic_valid && readable);
      defers     = addressed && load_valid && found.present && !readable && can_defer && !access.blocking &&
                   ordering == ORDERING_RVWMO && (access.mask & word_mask) == '0;
    end
  end

  assign row_valid = stage_valid && for_row_q && readable && in_order;

  always_comb begin
    row_data = block[8*piece_offset(stage_address, RowBytes)+:$bits(row_t)];
    if (for_row_q && buffered_mask != '0)
      for (int i = 0; i < RowBytes; i += 8)
        row_data[8*i+:64] = overlay(row_data[8*i+:64], buffered[8*(piece_offset(stage_address, RowBytes)+i)+:64],
                                    buffered_mask[piece_offset(stage_address, RowBytes)+i+:8]);
  end

  assign hit    = row_valid || word_valid && readable;
  assign missed = stage_valid && !found.present && (for_row_q || addressed && load_valid && !covered);

  // ---- First stage ----

  logic row_stays, row_wants, access_wants, row_wins, row_lost_q;

  assign row_stays      = row_pending && !row_valid;
  assign row_read_ready = !row_stays;
  assign row_wants      = Lanes > 0 && (row_stays || row_read_valid);
  assign access_wants   = (load_valid || atomic_valid) && !word_valid && !defers;
  assign row_wins       = row_wants && (!access_wants || row_lost_q);
  assign read_valid     = port_free && (row_wants || access_wants || lookup_valid);
  assign read_address   = row_wins ? (row_stays ? row_address : row_read_address) :
                          access_wants ? access.address : lookup_address;

  always_ff @(posedge clk) begin
    stage_valid <= read_valid;
    row_pending <= row_wants;
    if (read_valid) begin
      stage_address <= read_address;
      for_row_q     <= row_wins;
      row_lost_q    <= row_wants && !row_wins;
    end
    if (row_read_valid && row_read_ready) row_address <= row_read_address;
    if (rst) {stage_valid, row_pending, row_lost_q} <= '0;
  end
endmodule
