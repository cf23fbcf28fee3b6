// The bookkeeping of one switch input: which slots of its buffer wait for which output, in what order.
//
// The slots are shared, but every output has its own queue of slot numbers, so a flit never waits
// behind one for another output. A multicast flit joins several queues and keeps its slot until the
// last of them has sent it.
//
// Timing: every output depends on registers only.
module switch_queues #(
  parameter  int unsigned Outputs  = 2,
  parameter  int unsigned Depth    = 8,
  localparam int unsigned SlotBits = $clog2(Depth)
) (
  input  logic                             clk,
  input  logic                             rst,

  output logic                             has_room,
  output logic [SlotBits-1:0]              free_slot,  // Where this cycle's arrival goes.
  input  logic [Outputs-1:0]               joining,    // The queues that it joins; none if nothing arrives.

  output logic [Outputs-1:0]               waiting,
  output logic [Outputs-1:0][SlotBits-1:0] oldest,     // The head of each waiting queue.
  input  logic [Outputs-1:0]               leaving
);
  typedef logic [Depth-1:0]               slot_set_t;
  typedef logic [Depth-1:0][SlotBits-1:0] order_t;  // Oldest first.

  slot_set_t [Outputs-1:0] members_q;
  order_t    [Outputs-1:0] order_q;

  always_comb for (int o = 0; o < Outputs; o++) oldest[o] = order_q[o][0];

  always_ff @(posedge clk) begin
    if (rst) begin
      for (int o = 0; o < Outputs; o++) members_q[o] <= '0;
      waiting   <= '0;
      has_room  <= 1'b1;
      free_slot <= '0;
    end else if ((joining | leaving) != '0) begin
      automatic slot_set_t used = '0;
      for (int o = 0; o < Outputs; o++) begin
        automatic slot_set_t members = members_q[o];
        if (joining[o] || leaving[o]) begin
          automatic order_t order = order_q[o];
          if (leaving[o]) begin
            members[order[0]] = 1'b0;
            order >>= SlotBits;
          end
          if (joining[o]) begin
            order[SlotBits'(unsigned'($countones(members)))] = free_slot;
            members[free_slot] = 1'b1;
          end
          members_q[o] <= members;
          order_q[o]   <= order;
          waiting[o]   <= members != '0;
        end
        used |= members;
      end
      has_room <= used != '1;
      for (int s = 0; s < Depth; s++) if (!used[s]) free_slot <= SlotBits'(s);
    end
  end
endmodule
