// How the directory stores the set of caches that hold a line. Only this differs between trackers.
//
//   full     a bit for each tile
//   limited  two pointers; with a third sharer it remembers only that anyone may hold the line
//   none     nothing: anyone may hold or own any line, so every miss is snooped by every cache
//
// Unpacking gives back a superset of what was packed, which is all that the protocol needs.
package tracker_pkg;
  import config_pkg::*;
  import coherence_pkg::*;
  import fabric_pkg::*;

  localparam int unsigned Pointers    = 2;
  localparam int unsigned PointerBits = Pointers * TileBits;
  localparam int unsigned SharerBits  =
      Directory == DIRECTORY_FULL ? Tiles : Directory == DIRECTORY_LIMITED ? PointerBits + 2 : 1;

  typedef logic [TileBits-1:0] pointer_t;

  typedef struct packed {
    logic [1:0]              count;  // One more than `Pointers` when they have overflowed.
    pointer_t [Pointers-1:0] tiles;
  } pointers_t;

  typedef struct packed {
    logic                  dirty;
    directory_state_e      state;
    pointer_t              owner;
    logic [SharerBits-1:0] sharers;
  } tracker_t;

  function automatic pointer_t lowest_tile(tile_set_t tiles);
    lowest_tile = '0;
    for (int i = Tiles - 1; i >= 0; i--) if (tiles[i]) lowest_tile = pointer_t'(i);
  endfunction

  function automatic pointers_t point_at(tile_set_t holders);
    tile_set_t rest = holders;
    point_at = '0;
    for (int i = 0; i < Pointers; i++) begin
      point_at.tiles[i] = lowest_tile(rest);
      if (rest != '0) point_at.count = 2'(i + 1);
      rest &= rest - 1'b1;
    end
    if (rest != '0) point_at.count = 2'(Pointers + 1);
  endfunction

  function automatic tile_set_t pointed_at(pointers_t pointers);
    pointed_at = pointers.count > 2'(Pointers) ? '1 : '0;
    for (int i = 0; i < Pointers; i++) if (pointers.count > 2'(i)) pointed_at |= tile_set_t'(1) << pointers.tiles[i];
  endfunction

  function automatic tracker_t pack_entry(directory_entry_t entry);
    pack_entry = '{entry.dirty, entry.state, lowest_tile(entry.owners), SharerBits'(entry.holders)};
    if (Directory == DIRECTORY_LIMITED) pack_entry.sharers = SharerBits'(point_at(entry.holders));
  endfunction

  function automatic directory_entry_t unpack_entry(tracker_t tracker);
    unpack_entry = '{tracker.dirty, tracker.state, '0, tile_set_t'(tracker.sharers)};
    if (tracker.state >= DIR_OWNED)     unpack_entry.owners  = tile_set_t'(1) << tracker.owner;
    if (Directory == DIRECTORY_LIMITED) unpack_entry.holders = pointed_at(pointers_t'(tracker.sharers));
    if (Directory == DIRECTORY_NONE)    unpack_entry         = '{tracker.dirty, DIR_OWNED, '1, '1};
  endfunction

  // Whether every cache among the unpacked holders was really granted the line and still has it.
  function automatic logic is_exact(tile_set_t holders);
    return Directory == DIRECTORY_FULL || (Directory == DIRECTORY_LIMITED && (Tiles <= Pointers || holders != '1));
  endfunction
endpackage
