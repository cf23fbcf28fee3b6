// Makes every decision about a line's state, one job a cycle, by the table in coherence_pkg.
//
// Timing: a job reads the tags in one cycle and acts in the next. One that lacks something (a miss
// register, a way, the tags' write port) changes nothing and is simply offered again, so nothing ever
// waits here, and a probe cannot be stuck behind a request.
module l1_controller
  import config_pkg::*, coherence_pkg::*, l1_pkg::*;
(
  input  logic       clk,
  input  logic       rst,
  input  protocol_e  protocol,
  input  logic       tags_ready,
  output logic       busy,

  // Offers, in order of priority. Each may be withdrawn.
  input  logic       probe_valid,
  input  line_t      probe_line,
  input  logic       claim_valid,
  input  line_t      claim_line,
  input  logic       load_valid,
  input  line_t      load_line,
  input  logic       drain_valid,
  output logic       drain_ready,
  input  line_t      drain_line,
  input  logic       prefetch_valid,
  input  job_t       prefetch,

  output logic       lookup_valid,   // Reads the tags for the next cycle's `job`.
  output line_t      lookup_line,
  output job_t       job,
  input  found_t     found,
  input  victim_t    victim,

  input  logic       locked,
  input  logic       guarded,
  input  logic       grant_valid,
  input  tag_write_t fill,           // Has first call on the tags' write port.
  input  logic       store_in_turn,
  input  logic       miss_room,
  input  miss_t      free_miss,
  input  logic       job_leaving,    // The line's eviction is still open.
  input  logic       victim_room,
  input  logic       copy_ready,
  input  logic       probe_changes,
  input  line_state_e probe_state,

  output logic       performed,      // The store is written.
  output logic       claimed,
  output logic       under_way,      // The line has the rights wanted on their way, or at least a request open.
  output logic       prefetched,     // The prefetch needs no further try.
  output message_e   request,        // Opens a miss, unless NO_MESSAGE.
  output message_e   eviction,       // Goes with it, unless NO_MESSAGE.
  output tag_write_t tag_write
);
  // ---- Choose ----

  // A store and a fill both write the data RAM, and take turns.
  logic probes, claims, loads, drains;
  job_t next_job;

  assign probes      = probe_valid && job.purpose != FOR_PROBE;
  assign claims      = claim_valid && job.purpose != FOR_ATOMIC;
  assign loads       = load_valid && job.purpose != FOR_LOAD && !locked;
  assign drains      = !(grant_valid && job.purpose == FOR_STORE);
  assign drain_ready = tags_ready && !probes && !claims && !loads && drains;

  always_comb begin
    next_job = '0;
    if (!tags_ready)                next_job = '0;
    else if (probes)                next_job = '{FOR_PROBE, 1'b0, probe_line};
    else if (claims)                next_job = '{FOR_ATOMIC, 1'b1, claim_line};
    else if (loads)                 next_job = '{FOR_LOAD, 1'b0, load_line};
    else if (drain_valid && drains) next_job = '{FOR_STORE, 1'b1, drain_line};
    else if (prefetch_valid && job.purpose != FOR_PREFETCH && !guarded) next_job = prefetch;
  end

  assign lookup_valid = next_job.purpose != NO_JOB;
  assign lookup_line  = next_job.line;

  // ---- Act ----

  // A line that has just come is not replaced for a few cycles, so that whoever asked for it gets to use it.
  line_t      fresh_line_q;
  logic [2:0] fresh_q;

  assign busy = job.purpose != NO_JOB || fresh_q != '0 || !tags_ready;

  always_comb begin
    cache_step_t step, put;
    logic        way_ready;
    {step, put, way_ready, performed, claimed, under_way, prefetched} = '0;
    request   = NO_MESSAGE;
    eviction  = NO_MESSAGE;
    tag_write = fill;

    if (job.purpose == FOR_PROBE) begin
      if (probe_changes)
        tag_write = '{1'b1, job.line, found.way, '{probe_state, found.status.awaiting, found.status.miss}};
    end else if (job.purpose != NO_JOB) begin
      step = cache_step(protocol, found.status.state, job.write ? ON_STORE : ON_LOAD);
      if (step.send == NO_MESSAGE) begin
        performed = job.purpose == FOR_STORE && store_in_turn;
        claimed   = job.purpose == FOR_ATOMIC && claim_valid;
        if (performed && step.next != found.status.state)
          tag_write = '{1'b1, job.line, found.way, '{step.next, 1'b0, '0}};
      end else if (found.status.awaiting) begin
        under_way = 1'b1;
      end else begin
        put       = cache_step(protocol, victim.state, ON_EVICT);
        way_ready = found.present || victim.available && !job_leaving &&
                    (put.send == NO_MESSAGE || victim_room && (put.send == PUT_CLEAN || copy_ready) &&
                                               !(fresh_q != '0 && victim.line == fresh_line_q));
        if (way_ready && miss_room && !fill.valid && !locked) begin
          under_way = 1'b1;
          request   = step.send;
          eviction  = put.send;
          tag_write = '{1'b1, job.line, found.present ? found.way : victim.way, '{step.next, 1'b1, free_miss}};
        end
      end
      prefetched = job.purpose == FOR_PREFETCH &&
                   (step.send == NO_MESSAGE || under_way || !found.present && !victim.available);
    end
  end

  always_ff @(posedge clk) begin
    job <= next_job;
    if (fresh_q != '0) fresh_q <= fresh_q - 1'b1;
    if (fill.valid) {fresh_q, fresh_line_q} <= {3'd7, fill.line};
    if (rst) {job, fresh_q} <= '0;
  end
endmodule
