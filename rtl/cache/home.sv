// A home: one slice of the shared inclusive L2, with the directory for its lines.
//
// A request takes a slot and passes through these steps, skipping those it does not need. Each step
// serves one slot a cycle, so that different slots are in different steps at once.
//
//   accept -> plan -> probe -> (answers) -> spill -> fetch -> (fill) -> grant -> (DONE or data) -> close
//
// On a miss the probes and the spill are for the line being replaced. There are no data buffers:
// answers and fills go straight into the data RAM, and spills and grants come straight out of it.
//
// Timing: on a hit that needs no probe, the grant is offered three cycles after the request is taken.
// Promise: requests are planned in order of arrival, and each locks its whole set until it closes, so
// two never fight over a way. Answers are never stalled, and no open slot waits for a request.
module home
  import config_pkg::*, system_pkg::*, coherence_pkg::*, fabric_pkg::*;
#(
  parameter int unsigned Bytes = L2Kib * 1024,
  parameter int unsigned Ways  = L2Ways,
  parameter int unsigned Slots = HomeSlots     // 2, 4 or 8.
) (
  input  logic             clk,
  input  logic             rst,
  input  hart_id_t         tile_id,
  input  protocol_e        protocol,
  input  replacement_e     replacement,
  output logic             busy,             // Has work that does not wait for an input.

  input  logic             request_valid,
  output logic             request_ready,
  input  routed_request_t  request,

  output logic             probe_valid,
  input  logic             probe_ready,
  output tile_set_t        probe_targets,
  output probe_t           probe,

  output logic             grant_valid,
  input  logic             grant_ready,
  output hart_id_t         grant_target,
  output unit_e            grant_unit,
  output grant_t           grant,
  output flit_t            line_data,        // Of a grant or a spill.

  input  logic             answer_valid,     // Never stalled.
  input  hart_id_t         answer_source,
  input  answer_t          answer,
  input  flit_mask_t       answer_mask,
  input  flit_t            answer_data,

  output logic             spill_valid,      // For each flit of the line.
  input  logic             spill_ready,
  output memory_job_t      spill,
  input  logic             spilled_valid,    // Memory has the line. Never stalled.
  input  slot_t            spilled_slot,

  output logic             fetch_valid,
  input  logic             fetch_ready,
  output memory_job_t      fetch,
  input  logic             fill_valid,
  output logic             fill_ready,
  input  slot_t            fill_slot,
  input  flit_t            fill_data
);
  localparam int unsigned Sets     = Bytes / LineBytes / Ways;
  localparam int unsigned SetBits  = $clog2(Sets);
  localparam int unsigned SetShift = OffsetBits + HomeShift;
  localparam int unsigned TagBits  = PaddrBits - SetShift - SetBits;
  localparam int unsigned WayBits  = Ways > 1 ? $clog2(Ways) : 1;
  localparam int unsigned SlotBits = $clog2(Slots);
  localparam int unsigned DataBits = $clog2(Bytes / FlitBytes);

  typedef logic [SetBits-1:0]  set_t;
  typedef logic [TagBits-1:0]  tag_t;
  typedef logic [WayBits-1:0]  way_t;
  typedef logic [SlotBits-1:0] index_t;
  typedef logic [Slots-1:0]    slots_t;

  // What is decided when a request meets the directory. It does not change afterwards.
  typedef struct packed {
    message_e     request;
    hart_id_t     source;
    unit_e        unit;
    request_tag_t request_tag;
    message_e     probe;
    message_e     grant;
    way_t         way;
  } plan_t;

  // The slots that have each step before them.
  slots_t open_q, planned_q, probing_q, awaiting_q, replacing_q, spilling_q, fetching_q, filling_q, granting_q;
  slots_t finishing_q, updating_q, dirty_q;

  set_t        set_q         [Slots];
  tag_t        tag_q         [Slots];
  tag_t        old_tag_q     [Slots];  // Of the line that is probed and spilled.
  plan_t       plan_q        [Slots];
  tile_set_t   awaited_q     [Slots];
  tile_set_t   holders_q     [Slots];
  tile_set_t   owners_q      [Slots];
  line_state_e owner_state_q [Slots];
  beat_t       fill_beat_q   [Slots];  // AXI lets the beats of different fills alternate.

  protocol_e    protocol_q;
  replacement_e replacement_q;

  function automatic paddr_t address_of(tag_t tag, set_t set_index);
    return paddr_t'({tag, set_index}) << SetShift | paddr_t'(tile_id) << OffsetBits;
  endfunction

  function automatic logic [DataBits-1:0] data_address(index_t slot, beat_t beat);
    return DataBits'((32'(set_q[slot]) * Ways + 32'(plan_q[slot].way)) * LineFlits + 32'(beat));
  endfunction

  // The requester's own cache. An instruction fetch probes its tile's data cache like any other.
  function automatic tile_set_t cache_of(hart_id_t source, unit_e unit);
    return unit == UNIT_DATA ? only_tile(source) : '0;
  endfunction

  function automatic line_state_e state_to_grant(index_t slot);
    tile_set_t others = holders_q[slot] & ~cache_of(plan_q[slot].source, plan_q[slot].unit);
    return grant_state(protocol_q, plan_q[slot].request, others != '0);
  endfunction

  // ---- Accept: take a free slot, lock the set and read its tags ----

  logic   tags_ready, accept;
  set_t   request_set;
  index_t free_slot;

  assign request_set = request.request.address[SetShift+:SetBits];
  assign accept      = request_valid && request_ready;

  always_comb begin
    request_ready = tags_ready && open_q != '1;
    free_slot     = '0;
    if (request_valid)
      for (int i = Slots - 1; i >= 0; i--) begin
        if (!open_q[i])                   free_slot     = index_t'(i);
        else if (set_q[i] == request_set) request_ready = 1'b0;
      end
  end

  // ---- Plan: look the request up in the transition table ----

  logic             planning_q;
  index_t           plan_slot_q;
  routed_request_t  asked_q;
  logic             evicts, hit, occupied, replaces, fetches;
  way_t             found_way;
  tag_t             asked_tag, found_tag;
  directory_entry_t found;
  tile_set_t        requester, audience;
  plan_t            plan;

  assign asked_tag = asked_q.request.address[PaddrBits-1-:TagBits];
  assign evicts    = asked_q.request.kind inside {PUT_CLEAN, PUT_DIRTY};

  always_comb begin
    directory_step_t step;
    logic            listed;
    {step, listed, requester, audience, plan, replaces, fetches} = '0;
    if (planning_q) begin
      replaces  = !hit && !evicts;
      fetches   = replaces && asked_q.request.kind != WRITE_LINE;
      requester = replaces ? '0 : cache_of(asked_q.source, asked_q.unit);
      listed    = (found.holders & requester) != '0 && tracker_pkg::is_exact(found.holders);
      step      = directory_step(found.state, replaces ? WRITE_LINE : asked_q.request.kind);
      case (step.audience)
        TO_OWNER:     audience = found.owners & ~requester;
        TO_HOLDERS:   audience = found.holders & ~requester;
        TO_REQUESTER: audience = requester;
        default:      audience = '0;
      endcase
      plan = '{asked_q.request.kind, asked_q.source, asked_q.unit, asked_q.request.tag, step.probe,
               grant_kind(asked_q.request.kind, listed), found_way};
    end
  end

  // ---- The slots that can take each later step ----

  slots_t answered, vacated, spills_due, fetches_due, grants_due, on_offer, closes_due;
  index_t probe_slot, fetch_slot, send_slot, close_slot;

  assign answered    = planned_q & ~probing_q & ~awaiting_q;
  assign spills_due  = answered & replacing_q & dirty_q;
  assign vacated     = answered & ~spills_due;
  assign fetches_due = vacated & fetching_q;
  assign grants_due  = vacated & granting_q & ~filling_q;
  assign on_offer    = slots_t'(grant_valid) << grant.ticket.slot;
  assign closes_due  = vacated & ~granting_q & ~on_offer & ~finishing_q & ~spilling_q;

  // ---- Probe and fetch ----

  assign probe_valid = probing_q != '0;
  assign fetch_valid = fetches_due != '0;

  arbiter #(.Count(Slots)) probe_arbiter (.clk, .rst, .requests(probing_q), .winner(probe_slot), .taken(probe_ready));
  arbiter #(.Count(Slots)) fetch_arbiter (.clk, .rst, .requests(fetches_due), .winner(fetch_slot), .taken(fetch_ready));

  always_comb begin
    {probe, probe_targets, fetch} = '0;
    if (probe_valid) begin
      probe_targets = awaited_q[probe_slot];
      probe = '{plan_q[probe_slot].probe, '{tile_id, slot_t'(probe_slot)},
                address_of(old_tag_q[probe_slot], set_q[probe_slot])};
    end
    if (fetch_valid) fetch = '{slot_t'(fetch_slot), address_of(tag_q[fetch_slot], set_q[fetch_slot])};
  end

  // ---- Spill and grant: both read the data RAM, whose output register holds the flit on offer ----

  beat_t send_beat_q;
  logic  send, send_spills, send_reads, send_last;

  assign send = (spills_due | grants_due) != '0 && (!grant_valid || grant_ready) && (!spill_valid || spill_ready);
  assign send_spills = spills_due[send_slot];
  assign send_reads  = send_spills || plan_q[send_slot].grant == DATA;
  assign send_last   = !send_reads || is_last_beat(send_beat_q);

  arbiter #(.Count(Slots)) send_arbiter (
    .clk, .rst, .requests(spills_due | grants_due), .winner(send_slot), .taken(send && send_last)
  );

  always_ff @(posedge clk) begin
    if (grant_ready) grant_valid <= 1'b0;
    if (spill_ready) spill_valid <= 1'b0;
    if (send) begin
      send_beat_q <= send_last ? '0 : send_beat_q + 1'b1;
      if (send_spills) begin
        spill_valid <= 1'b1;
        spill       <= '{slot_t'(send_slot), address_of(old_tag_q[send_slot], set_q[send_slot])};
      end else begin
        grant_valid  <= 1'b1;
        grant_target <= plan_q[send_slot].source;
        grant_unit   <= plan_q[send_slot].unit;
        grant <= '{plan_q[send_slot].grant, state_to_grant(send_slot), plan_q[send_slot].request_tag,
                   '{tile_id, slot_t'(send_slot)}, send_beat_q, send_last};
      end
    end
    if (rst) {grant_valid, spill_valid, send_beat_q} <= '0;
  end

  // ---- Answers and fills: both write the data RAM, and answers go first ----

  index_t answer_slot, filled_slot;
  logic   answer_writes, answer_ends, answer_finishes, fill;

  assign answer_slot     = index_t'(answer.ticket.slot);
  assign filled_slot     = index_t'(fill_slot);
  assign answer_writes   = answer_valid && carries_line(answer.kind);
  assign answer_ends     = answer_valid && answer.last;
  assign answer_finishes = answer.kind inside {DONE, WRITE_DATA};
  assign fill_ready      = !answer_writes;
  assign fill            = fill_valid && fill_ready;

  ram #(.Words(Bytes / FlitBytes), .Bits($bits(flit_t)), .Slices(FlitBytes)) data_ram (
    .clk,
    .read_enable(send && send_reads), .read_address(data_address(send_slot, send_beat_q)), .read_data(line_data),
    .write_enable(answer_writes ? answer_mask : {FlitBytes{fill_valid}}),
    .write_address(data_address(answer_writes ? answer_slot : filled_slot,
                                answer_writes ? answer.beat : fill_beat_q[filled_slot])),
    .write_data(answer_writes ? answer_data : fill_data)
  );

  // ---- Close: write the directory entry back and unlock the set ----

  logic             close;
  directory_entry_t closed;

  assign close = closes_due != '0;

  arbiter #(.Count(Slots)) close_arbiter (.clk, .rst, .requests(closes_due), .winner(close_slot), .taken(1'b1));

  always_comb begin
    line_state_e granted;
    tile_set_t   receiver;
    {closed, granted, receiver} = '0;
    if (close) begin
      granted        = state_to_grant(close_slot);
      receiver       = granted != INVALID ? only_tile(plan_q[close_slot].source) : '0;
      closed.dirty   = dirty_q[close_slot] || plan_q[close_slot].grant == PULL;
      closed.holders = holders_q[close_slot] | receiver;
      closed.owners  = granted >= EXCLUSIVE ? receiver : owners_q[close_slot];
      closed.state   = directory_next(granted, owner_state_q[close_slot], closed.holders != '0);
    end
  end

  home_tags #(.Sets(Sets), .Ways(Ways), .TagBits(TagBits)) tags (
    .clk, .rst, .replacement(replacement_q), .ready(tags_ready),
    .lookup_valid(accept), .lookup_set(request_set),
    .match_valid(planning_q), .match_set(asked_q.request.address[SetShift+:SetBits]), .match_tag(asked_tag),
    .match_allocates(!evicts),
    .found_hit(hit), .found_occupied(occupied), .found_way, .found_tag, .found_entry(found),
    .update_valid(close && updating_q[close_slot]), .update_set(set_q[close_slot]),
    .update_way(plan_q[close_slot].way), .update_tag(tag_q[close_slot]), .update_entry(closed)
  );

  // ---- The slots' state, step by step ----

  assign busy = !tags_ready || planning_q || grant_valid || spill_valid ||
                (probing_q | spills_due | fetches_due | grants_due | closes_due) != '0;

  always_ff @(posedge clk) begin
    protocol_q    <= protocol;
    replacement_q <= replacement;
    planning_q    <= accept;

    if (accept) begin
      open_q[free_slot] <= 1'b1;
      set_q[free_slot]  <= request_set;
      plan_slot_q       <= free_slot;
      asked_q           <= request;
    end

    if (planning_q) begin
      plan_q[plan_slot_q]      <= plan;
      tag_q[plan_slot_q]       <= asked_tag;
      old_tag_q[plan_slot_q]   <= replaces ? found_tag : asked_tag;
      awaited_q[plan_slot_q]   <= audience;
      holders_q[plan_slot_q]   <= found.holders & ~requester;
      owners_q[plan_slot_q]    <= found.owners;
      fill_beat_q[plan_slot_q] <= '0;
      if ((found.owners & ~requester) == '0) owner_state_q[plan_slot_q] <= INVALID;
      else owner_state_q[plan_slot_q] <= found.state == DIR_OWNED ? OWNED : MODIFIED;

      planned_q[plan_slot_q]   <= 1'b1;
      probing_q[plan_slot_q]   <= audience != '0;
      awaiting_q[plan_slot_q]  <= audience != '0 && plan.probe != RELEASE;
      replacing_q[plan_slot_q] <= replaces;
      dirty_q[plan_slot_q]     <= found.dirty;
      fetching_q[plan_slot_q]  <= fetches;
      filling_q[plan_slot_q]   <= fetches;
      granting_q[plan_slot_q]  <= !evicts;
      finishing_q[plan_slot_q] <= !evicts && plan.request != READ_ONCE;
      updating_q[plan_slot_q]  <= hit || !evicts;  // An eviction misses if the L2 has just evicted the line too.
    end

    if (probe_valid && probe_ready) probing_q[probe_slot] <= 1'b0;

    if (answer_ends && answer_finishes) finishing_q[answer_slot] <= 1'b0;
    if (answer_ends && !answer_finishes) begin
      automatic tile_set_t sender = only_tile(answer_source);
      awaited_q[answer_slot]  <= awaited_q[answer_slot] & ~sender;
      awaiting_q[answer_slot] <= awaited_q[answer_slot] != sender;
      if (answer.state == INVALID)                holders_q[answer_slot]     <= holders_q[answer_slot] & ~sender;
      if ((owners_q[answer_slot] & sender) != '0) owner_state_q[answer_slot] <= answer.state;
      if (answer.kind == WRITE_BACK)              dirty_q[answer_slot]       <= 1'b1;
    end

    if (send && send_last) begin
      if (send_spills) {dirty_q[send_slot], spilling_q[send_slot]} <= 2'b01;
      else             granting_q[send_slot] <= 1'b0;
    end
    if (spilled_valid) spilling_q[index_t'(spilled_slot)] <= 1'b0;

    if (fetch_valid && fetch_ready) fetching_q[fetch_slot] <= 1'b0;
    if (fill) begin
      fill_beat_q[filled_slot] <= fill_beat_q[filled_slot] + 1'b1;
      if (is_last_beat(fill_beat_q[filled_slot])) filling_q[filled_slot] <= 1'b0;
    end

    if (close) {open_q[close_slot], planned_q[close_slot]} <= '0;

    if (rst) {planning_q, open_q, planned_q, probing_q, spilling_q} <= '0;
  end

  home_monitor monitor (
    .clk, .rst,
    .planned(planning_q), .planned_slot(slot_t'(plan_slot_q)), .request(asked_q), .hit, .replaces, .occupied, .found,
    .probed(probe_valid && probe_ready), .probe_targets, .probe,
    .granted(grant_valid && grant_ready), .grant_target, .grant_unit, .grant,
    .answer_valid, .answer_source, .answer, .answer_mask, .answer_data,
    .spilled(send && send_last && send_spills), .fetched(fetch_valid && fetch_ready),
    .closed(close), .closed_slot(slot_t'(close_slot)), .closed_entry(closed), .tile_id,
    .refused(request_valid && !request_ready && tags_ready)
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk) if (!rst) begin
    if (accept)
      request_is_at_its_home: assert (home_of(request.request.address) == tile_id)
        else $error("a request came to the wrong home");
    if (answer_valid && !answer_finishes)
      answer_was_asked_for: assert (planned_q[answer_slot] && awaiting_q[answer_slot] &&
                                    (awaited_q[answer_slot] & only_tile(answer_source)) != '0)
        else $error("tile %0d answered a probe that it was not sent", answer_source);
    if (answer_valid && answer_finishes)
      finish_follows_grant: assert (planned_q[answer_slot] && finishing_q[answer_slot] && !granting_q[answer_slot])
        else $error("tile %0d finished a transaction that was not granted", answer_source);
    if (answer_writes)
      l2_is_inclusive: assert (updating_q[answer_slot])
        else $error("tile %0d wrote back a line that the L2 does not hold", answer_source);
  end
`endif
endmodule
