// The sizes, types and small functions that the parts of the L1 caches share.
package l1_pkg;
  import config_pkg::*;
  import system_pkg::*;
  import coherence_pkg::*;

  localparam int unsigned Misses        = 8;
  localparam int unsigned StoreEntries  = 4;
  localparam int unsigned DeferredLoads = 8;
  localparam int unsigned VictimSlots   = 8;  // The last is kept for a probed line.

  // A block is what the data RAM and the store buffer move at once: a flit, or a row if that is wider.
  localparam int unsigned BlockBytes = RowBytes > FlitBytes ? RowBytes : FlitBytes;
  localparam int unsigned BlockShift = $clog2(BlockBytes);
  localparam int unsigned BlockWords = BlockBytes / 8;

  typedef logic [8*BlockBytes-1:0]         block_t;
  typedef logic [BlockBytes-1:0]           block_mask_t;
  typedef logic [PaddrBits-BlockShift-1:0] block_number_t;
  typedef logic [PaddrBits-OffsetBits-1:0] line_t;
  typedef logic [3:0]                      way_t;
  typedef logic [$clog2(Misses)-1:0]       miss_t;
  typedef logic [$clog2(StoreEntries)-1:0] store_entry_t;
  typedef logic [$clog2(VictimSlots)-1:0]  victim_slot_t;

  // What a tag says of its line. A way that is `awaiting` is reserved for the grant of `miss`.
  typedef struct packed {
    line_state_e state;
    logic        awaiting;
    miss_t       miss;
  } status_t;

  // The result of a lookup: all zeros, and so INVALID, unless the line is held or awaited.
  typedef struct packed {
    logic    present;
    way_t    way;
    status_t status;
  } found_t;

  // The way that a miss would take, and what it holds.
  typedef struct packed {
    logic        available;
    way_t        way;
    line_state_e state;
    line_t       line;
  } victim_t;

  typedef struct packed {
    logic    valid;
    line_t   line;
    way_t    way;
    status_t status;
  } tag_write_t;

  // Who wants a line from the controller, in order of priority.
  typedef enum logic [2:0] {NO_JOB, FOR_PROBE, FOR_ATOMIC, FOR_LOAD, FOR_STORE, FOR_PREFETCH} purpose_e;

  typedef struct packed {
    purpose_e purpose;
    logic     write;
    line_t    line;
  } job_t;

  // An answer to a probe. Any data comes from `slot`, which it may be the last to need.
  typedef struct packed {
    cache_step_t  step;
    ticket_t      ticket;
    victim_slot_t slot;
    logic         frees;
  } reply_t;

  function automatic line_t line_of(paddr_t address);
    return line_t'(address >> OffsetBits);
  endfunction

  function automatic paddr_t line_address(line_t line);
    return paddr_t'(line) << OffsetBits;
  endfunction

  function automatic block_number_t block_of(paddr_t address);
    return block_number_t'(address >> BlockShift);
  endfunction

  // The offset in its block of the aligned piece of `bytes` that holds `address`.
  function automatic int unsigned piece_offset(paddr_t address, int unsigned bytes);
    return address % BlockBytes / bytes * bytes;
  endfunction

  function automatic logic is_atomic(memory_op_e op);
    return !(op inside {MEM_LOAD, MEM_STORE, MEM_PREFETCH_READ, MEM_PREFETCH_WRITE});
  endfunction

  function automatic word_t overlay(word_t under, word_t over, logic [7:0] mask);
    word_t result = under;
    for (int i = 0; i < 8; i++) if (mask[i]) result[8*i+:8] = over[8*i+:8];
    return result;
  endfunction

  // The lowest member of a set; 7 if it is empty.
  function automatic logic [2:0] first_of(logic [7:0] members);
    casez (members)
      8'b???????1: return 3'd0;
      8'b??????10: return 3'd1;
      8'b?????100: return 3'd2;
      8'b????1000: return 3'd3;
      8'b???10000: return 3'd4;
      8'b??100000: return 3'd5;
      8'b?1000000: return 3'd6;
      default:     return 3'd7;
    endcase
  endfunction
endpackage
