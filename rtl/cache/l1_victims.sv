// Lines on their way out, and the probes that may find a line there or in the cache.
//
// An evicted line keeps its state here, and its data in l1_answers, until the home releases or
// collects it. Those two probes concern nothing else, so they do not take a turn in the controller.
module l1_victims
  import config_pkg::*, coherence_pkg::*, l1_pkg::*;
(
  input  logic         clk,
  input  logic         rst,
  input  protocol_e    protocol,

  output logic         job_leaving,
  input  job_t         job,
  input  found_t       found,
  input  victim_t      victim,
  output logic         room,
  input  message_e     eviction,

  input  logic         probe_valid,
  output logic         probe_ready,
  input  probe_t       probe,
  output logic         probe_needs_tags,
  input  logic         tags_writable,
  output logic         probe_changes,   // The cached line goes to `reply.step.next`.
  input  logic         guarded,
  input  line_t        guarded_line,
  output logic         probe_refused,

  output logic         copy_valid,
  input  logic         copy_ready,
  output victim_slot_t copy_slot,
  output logic         reply_valid,
  input  logic         reply_ready,
  output reply_t       reply,
  input  logic         freed_valid,
  input  victim_slot_t freed_slot
);
  localparam int unsigned  Victims   = VictimSlots - 1;
  localparam victim_slot_t ProbeSlot = victim_slot_t'(Victims);

  typedef logic [VictimSlots-1:0] slots_t;

  slots_t       used_q;
  line_t        line_q  [VictimSlots];
  line_state_e  state_q [VictimSlots];
  victim_slot_t free_slot;
  logic         ends_eviction, checked, forbidden, probe_copies;

  function automatic slots_t holding(line_t line);
    slots_t same = '0;
    for (int i = 0; i < Victims; i++) same[i] = line_q[i] == line;
    return same & used_q;
  endfunction

  assign free_slot = first_of(~used_q);
  assign room      = free_slot != ProbeSlot;

  always_comb begin
    job_leaving = 1'b0;
    if (job.purpose != NO_JOB && used_q != '0) job_leaving = holding(job.line) != '0;
  end

  assign ends_eviction    = probe.kind inside {RELEASE, COLLECT};
  assign checked          = job.purpose == FOR_PROBE;
  assign probe_needs_tags = probe_valid && !ends_eviction && !(probe_refused && guarded);

  always_comb begin
    line_state_e state;
    logic        cached;
    {reply, state, cached, forbidden, probe_ready, probe_changes, probe_copies} = '0;
    if (probe_valid && (ends_eviction || checked)) begin
      reply.slot   = first_of(holding(line_of(probe.address)));
      cached       = reply.slot == ProbeSlot;
      state        = cached ? found.status.state : state_q[reply.slot];
      reply.step   = cache_step(protocol, state, cause_of_probe(probe.kind));
      reply.ticket = probe.ticket;
      reply.frees  = ends_eviction;

      forbidden     = cached && guarded && guarded_line == job.line;
      probe_changes = cached && reply.step.next != found.status.state;
      probe_copies  = cached && carries_line(reply.step.send);
      probe_ready   = (reply_ready || reply.step.send == NO_MESSAGE) && !forbidden &&
                      (tags_writable || !probe_changes) && (copy_ready || !probe_copies);
      probe_changes &= probe_ready;
      probe_copies  &= probe_ready;
    end
  end

  assign reply_valid = probe_ready && reply.step.send != NO_MESSAGE;
  assign copy_valid  = probe_copies || eviction == PUT_DIRTY;
  assign copy_slot   = checked ? ProbeSlot : free_slot;

  always_ff @(posedge clk) begin
    if (eviction != NO_MESSAGE) begin
      used_q[free_slot]  <= 1'b1;
      line_q[free_slot]  <= victim.line;
      state_q[free_slot] <= victim.state;
    end
    if (probe_ready) begin
      state_q[reply.slot] <= reply.step.next;
      if (!reply_valid) used_q[reply.slot] <= 1'b0;
    end
    if (freed_valid) used_q[freed_slot] <= 1'b0;
    if (forbidden || probe_ready) probe_refused <= forbidden;
    if (rst) {used_q, probe_refused} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk) if (!rst && probe_valid && ends_eviction)
    eviction_was_open: assert (reply.slot != ProbeSlot) else $error("a home ended an eviction that is not open");
`endif
endmodule
