// The tags, directory entries and replacement order of one L2 slice.
//
// Timing: a lookup is answered in the next cycle, with the way that hit or else the one to replace.
// After reset it clears a whole set a cycle, and is not `ready` until it has done them all.
// Promise asked: no lookup in a set between another lookup there and its update.
module home_tags
  import config_pkg::*, coherence_pkg::*, fabric_pkg::*, tracker_pkg::*;
#(
  parameter  int unsigned Sets    = 512,  // A power of two, from 2.
  parameter  int unsigned Ways    = 8,
  parameter  int unsigned TagBits = 15,
  localparam int unsigned SetBits = $clog2(Sets),
  localparam int unsigned WayBits = Ways > 1 ? $clog2(Ways) : 1
) (
  input  logic               clk,
  input  logic               rst,
  input  replacement_e       replacement,
  output logic               ready,

  input  logic               lookup_valid,
  input  logic [SetBits-1:0] lookup_set,

  // The cycle after a lookup.
  input  logic               match_valid,
  input  logic [SetBits-1:0] match_set,
  input  logic [TagBits-1:0] match_tag,
  input  logic               match_allocates,  // A miss takes the way.
  output logic               found_hit,
  output logic               found_occupied,   // The way holds a line, which `found_tag` and `found_entry` describe.
  output logic [WayBits-1:0] found_way,
  output logic [TagBits-1:0] found_tag,
  output directory_entry_t   found_entry,

  input  logic               update_valid,
  input  logic [SetBits-1:0] update_set,
  input  logic [WayBits-1:0] update_way,
  input  logic [TagBits-1:0] update_tag,
  input  directory_entry_t   update_entry
);
  typedef struct packed {
    logic               valid;
    logic [TagBits-1:0] tag;
    tracker_t           tracker;
  } way_t;

  // Each way's place in the queue for replacement: the highest goes next.
  typedef logic [Ways-1:0][WayBits-1:0] ages_t;

  logic [SetBits:0] swept_q;
  logic [15:0]      random_q;
  way_t [Ways-1:0]  ways;
  way_t             new_way;
  logic [Ways-1:0]  write_ways;
  ages_t            ages, new_ages;
  logic             write_ages;

  assign ready = swept_q[SetBits];

  always_comb begin
    logic [WayBits-1:0] hit_way, vacant_way, oldest_way;
    logic               full;
    {found_hit, found_occupied, found_way, found_tag, found_entry} = '0;
    {hit_way, vacant_way, oldest_way, new_ages}                    = '0;
    full       = 1'b1;
    write_ages = !ready;
    if (match_valid) begin
      for (int i = Ways - 1; i >= 0; i--) begin
        if (!ways[i].valid)                 {full, vacant_way}   = {1'b0, WayBits'(i)};
        else if (ways[i].tag == match_tag)  {found_hit, hit_way} = {1'b1, WayBits'(i)};
        if (ages[i] == WayBits'(Ways - 1))  oldest_way           = WayBits'(i);
      end
      if (replacement == REPLACEMENT_RANDOM) oldest_way = WayBits'(random_q) & WayBits'(Ways - 1);
      found_way      = found_hit ? hit_way : full ? oldest_way : vacant_way;
      found_occupied = found_hit || full;
      found_tag      = ways[found_way].tag;
      if (found_occupied) found_entry = unpack_entry(ways[found_way].tracker);

      write_ages = found_hit ? replacement == REPLACEMENT_LRU : match_allocates;
      for (int i = 0; i < Ways; i++) new_ages[i] = ages[i] + WayBits'(ages[i] < ages[found_way]);
      new_ages[found_way] = '0;
    end else if (!ready) begin
      for (int i = 0; i < Ways; i++) new_ages[i] = WayBits'(i);
    end
  end

  always_comb begin
    write_ways = {Ways{!ready}};
    new_way    = '0;
    if (update_valid) begin
      write_ways = Ways'(1) << update_way;
      new_way    = '{1'b1, update_tag, pack_entry(update_entry)};
    end
  end

  ram #(.Words(Sets), .Bits(Ways * $bits(way_t)), .Slices(Ways)) tag_ram (
    .clk, .read_enable(lookup_valid), .read_address(lookup_set), .read_data(ways),
    .write_enable(write_ways), .write_address(ready ? update_set : SetBits'(swept_q)), .write_data({Ways{new_way}})
  );

  ram #(.Words(Sets), .Bits($bits(ages_t))) age_ram (
    .clk, .read_enable(lookup_valid), .read_address(lookup_set), .read_data(ages),
    .write_enable(write_ages), .write_address(ready ? match_set : SetBits'(swept_q)), .write_data(new_ages)
  );

  always_ff @(posedge clk) begin
    if (!ready) swept_q <= swept_q + 1'b1;
    if (match_valid && !found_hit) random_q <= (random_q >> 1) ^ (random_q[0] ? 16'hb400 : 16'h0);
    if (rst) begin
      swept_q  <= '0;
      random_q <= 16'hace1;
    end
  end
endmodule
