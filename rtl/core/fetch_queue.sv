// Holds fetch groups, and deals their instructions to ID one per slot, across group boundaries.
//
// Timing: a group can be dealt in the cycle after it arrives, so an empty queue is just the IF/ID
// register. `taken` must be a run of valid slots from the oldest.
module fetch_queue
  import config_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
(
  input  logic         clk,
  input  logic         flush,

  input  logic         group_valid,  // Never stalled.
  input  fetch_group_t group,
  output logic         has_room,     // For another group after this one.

  output slots_t       valid,
  output slot_fetched_t fetched,
  input  slots_t       taken
);
  localparam int unsigned Depth = 4;

  // A place in the queue. The group number has an extra bit, which tells full from empty.
  typedef struct packed {
    logic [2:0] number;
    logic [1:0] parcel;
  } place_t;

  fetch_group_t groups_q [Depth];
  logic [2:0]   tail_q;
  place_t       head_q;
  place_t       after [Issue];

  assign has_room = 3'(tail_q + 3'(group_valid) - head_q.number) < 3'(Depth);

  always_comb begin : deal
    place_t       place;
    logic [1:0]   index;
    logic [2:0]   following;
    instruction_t bits;
    place = head_q;
    for (int s = 0; s < Issue; s++) begin
      index      = place.number[1:0];
      bits       = 32'(groups_q[index].parcels >> {place.parcel, 4'd0});
      valid[s]   = place.number != tail_q;
      fetched[s] = '{status: groups_q[index].status, second_half: groups_q[index].second_half,
                     prediction: groups_q[index].prediction, bits: bits, next_pc: groups_q[index].next_pc,
                     pc: groups_q[index].pc + {61'd0, place.parcel, 1'b0}};
      following  = 3'(place.parcel) + (bits[1:0] == 2'b11 ? 3'd2 : 3'd1);
      if (valid[s]) place = following < groups_q[index].parcel_count ? {place.number, following[1:0]}
                                                                     : {place.number + 3'd1, 2'd0};
      after[s] = place;
    end
  end

  always_ff @(posedge clk) begin
    if (group_valid) begin
      groups_q[tail_q[1:0]] <= group;
      tail_q <= tail_q + 3'd1;
    end
    for (int s = 0; s < Issue; s++) if (taken[s]) head_q <= after[s];
    if (flush) begin
      head_q <= '0;
      tail_q <= '0;
    end
  end
endmodule
