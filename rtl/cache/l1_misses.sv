// The miss registers: each follows one request until its grant has been taken and its DONE sent.
//
// The way is reserved when the miss opens, so a grant's flits go straight into the data RAM, and no
// grant ever waits for a message to leave. The tag names its miss, so nothing here is searched.
// Timing: the request is offered in the cycle after the miss opens, and its eviction behind it.
module l1_misses
  import system_pkg::*, coherence_pkg::*, l1_pkg::*;
(
  input  logic       clk,
  input  logic       rst,

  output logic       room,
  output miss_t      free_miss,
  input  message_e   open_request,
  input  line_t      open_line,
  input  way_t       open_way,
  input  message_e   open_eviction,
  input  line_t      open_victim,
  input  logic       invalidated,       // A probe took the line that this miss is upgrading.
  input  miss_t      invalidated_miss,
  output logic [Misses-1:0] unanswered, // No flit of its grant has been taken.

  output logic       request_valid,
  input  logic       request_ready,
  output request_t   request,

  input  logic       grant_taken,
  input  grant_t     grant,
  output logic       fill_writes,       // The flit goes to this address of `fill.way`.
  output paddr_t     fill_address,
  output tag_write_t fill,

  output logic       done_valid,
  input  logic       done_ready,
  output ticket_t    done_ticket
);
  typedef struct packed {
    message_e request;
    miss_t    miss;
    line_t    line;
    message_e eviction;
    line_t    victim;
  } outgoing_t;

  logic [Misses-1:0] open_q, holding_q, closing_q;
  line_t             line_q   [Misses];
  way_t              way_q    [Misses];
  ticket_t           ticket_q [Misses];
  miss_t             granted, closed;
  logic              opens, queue_room, evicting_q, finished;
  outgoing_t         head;

  // ---- Requests ----

  assign opens     = open_request != NO_MESSAGE;
  assign room      = open_q != '1 && queue_room;
  assign free_miss = first_of(~open_q);

  always_comb begin
    {finished, request} = '0;
    if (request_valid) begin
      finished = evicting_q || head.eviction == NO_MESSAGE;
      request  = '{evicting_q ? head.eviction : head.request, request_tag_t'(head.miss),
                   line_address(evicting_q ? head.victim : head.line)};
    end
  end

  fifo #(.payload_t(outgoing_t), .Depth(Misses)) queue (
    .clk, .rst, .in_valid(opens), .in_ready(queue_room),
    .in_payload(outgoing_t'{open_request, free_miss, open_line, open_eviction, open_victim}),
    .out_valid(request_valid), .out_ready(request_ready && finished), .out_payload(head)
  );

  // ---- Grants ----

  // A directory that cannot name its sharers sends DATA for an upgrade. A copy still held is at least as new.
  always_comb begin
    {granted, fill_writes, fill_address, fill} = '0;
    if (grant_taken) begin
      granted      = miss_t'(grant.tag);
      fill_writes  = !holding_q[granted];
      fill_address = line_address(line_q[granted]) | paddr_t'(grant.beat) * FlitBytes;
      fill         = '{grant.last, line_q[granted], way_q[granted], '{grant.state, 1'b0, '0}};
    end
  end

  assign done_valid  = closing_q != '0;
  assign closed      = first_of(closing_q);
  assign done_ticket = ticket_q[closed];

  always_ff @(posedge clk) begin
    if (request_valid && request_ready) evicting_q <= !finished;
    if (opens) begin
      open_q[free_miss]     <= 1'b1;
      unanswered[free_miss] <= 1'b1;
      holding_q[free_miss]  <= open_request == UPGRADE;
      line_q[free_miss]     <= open_line;
      way_q[free_miss]      <= open_way;
    end
    if (invalidated) holding_q[invalidated_miss] <= 1'b0;
    if (grant_taken) begin
      unanswered[granted] <= 1'b0;
      closing_q[granted]  <= grant.last;
      ticket_q[granted]   <= grant.ticket;
    end
    if (done_valid && done_ready) {open_q[closed], closing_q[closed]} <= '0;
    if (rst) {open_q, closing_q, unanswered, evicting_q} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk) if (!rst && grant_taken) begin
    grant_was_asked_for: assert (open_q[granted] && !closing_q[granted])
      else $error("a grant came for miss %0d, which is not waiting", granted);
    permit_finds_the_line: assert (grant.kind == DATA || holding_q[granted])
      else $error("a grant without data came for a line that is not held");
  end
`endif
endmodule
