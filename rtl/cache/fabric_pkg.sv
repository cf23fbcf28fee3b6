// How messages are addressed and packed for the networks, and how lines are dealt out to homes.
package fabric_pkg;
  import config_pkg::*;
  import system_pkg::*;
  import coherence_pkg::*;

  localparam int unsigned HomeShift = $clog2(Tiles);
  localparam int unsigned TileBits  = Tiles > 1 ? HomeShift : 1;

  // A lone scalar core cannot keep more transactions than four busy.
  localparam int unsigned HomeSlots = Tiles == 1 && Lanes == 0 && ArraySize == 0 ? 4 : 8;

  typedef logic [Tiles-1:0] tile_set_t;
  typedef logic [2:0]       slot_t;
  typedef logic [15:0]      timestamp_t;

  // The units that share a tile's network port with its home. Only the first has a cache.
  typedef enum logic [1:0] {UNIT_DATA, UNIT_INSTRUCTION, UNIT_HOST, UNIT_DMA} unit_e;

  typedef struct packed {
    hart_id_t source;
    unit_e    unit;
    request_t request;
  } routed_request_t;

  typedef struct packed {
    logic     to_home;  // An answer; otherwise a grant.
    unit_e    unit;     // Which receives a grant.
    hart_id_t source;   // Which sent an answer.
    grant_t   message;  // An answer has no tag.
  } response_header_t;

  typedef struct packed {
    response_header_t header;
    flit_mask_t       mask;
    flit_t            data;
  } response_flit_t;

  // A line that a home reads from memory or writes to it.
  typedef struct packed {
    slot_t  slot;
    paddr_t address;
  } memory_job_t;

  // What a home knows about one line of its slice.
  typedef struct packed {
    logic             dirty;    // Newer than memory.
    directory_state_e state;
    tile_set_t        owners;   // The caches that may own it.
    tile_set_t        holders;  // The caches that may hold it, the owner included.
  } directory_entry_t;

  // Consecutive lines have consecutive homes.
  function automatic hart_id_t home_of(paddr_t address);
    return hart_id_t'((address >> OffsetBits) & (Tiles - 1));
  endfunction

  function automatic tile_set_t only_tile(hart_id_t tile);
    return tile_set_t'(1) << tile;
  endfunction

  function automatic logic is_last_beat(beat_t beat);
    return beat == beat_t'(LineFlits - 1);
  endfunction

  function automatic beat_t next_beat(beat_t beat);
    return is_last_beat(beat) ? '0 : beat + 1'b1;
  endfunction
endpackage
