// The data cache's tags, kept twice so that the reader and the controller each have a lookup a cycle.
//
// Timing: a lookup is answered in the next cycle. The controller's answer includes a write made during
// its lookup. The reader's does not, so it agrees with the data that was read beside it; that is safe,
// because no other cache can gain a line within a cycle of this one giving it up.
// After reset it clears a set a cycle, and is not `ready` until it has done them all.
module l1_tags
  import config_pkg::*, coherence_pkg::*, l1_pkg::*;
#(
  parameter int unsigned Sets = 128,
  parameter int unsigned Ways = 4
) (
  input  logic         clk,
  input  logic         rst,
  input  replacement_e policy,
  output logic         ready,

  input  logic         read_valid,
  input  line_t        read_line,
  output found_t       read_found,
  input  logic         read_used,   // The line found was used.

  input  logic         job_valid,
  input  line_t        job_line,
  output found_t       job_found,
  output victim_t      victim,      // If the line is not present.
  input  logic         job_used,
  input  logic         job_filled,  // The victim's way was taken.

  input  tag_write_t   write
);
  localparam int unsigned SetShift = $clog2(Sets);
  localparam int unsigned SetBits  = Sets > 1 ? SetShift : 1;
  localparam int unsigned WayBits  = Ways > 1 ? $clog2(Ways) : 1;

  typedef logic [SetBits-1:0]                set_t;
  typedef logic [$bits(line_t)-SetShift-1:0] tag_t;
  typedef struct packed {
    tag_t    tag;
    status_t status;
  } entry_t;

  logic [SetShift:0] swept_q;
  logic              reading_q, working_q;
  line_t             read_line_q, job_line_q;
  logic [Ways-1:0]   overwritten_q;  // The way of the controller's set that was written during its lookup.
  entry_t            written, written_q;
  entry_t            read_entries [Ways], job_entries [Ways];
  way_t              oldest;

  function automatic set_t set_of(line_t line);
    return set_t'(32'(line) % Sets);
  endfunction

  function automatic tag_t tag_of(line_t line);
    return tag_t'(line >> SetShift);
  endfunction

  function automatic found_t match(entry_t entry, way_t way, line_t line);
    if (entry.tag == tag_of(line) && (entry.status.state != INVALID || entry.status.awaiting))
      return '{1'b1, way, entry.status};
    return '0;
  endfunction

  function automatic entry_t job_entry(logic [WayBits-1:0] way);
    return overwritten_q[way] ? written_q : job_entries[way];
  endfunction

  assign ready   = swept_q[SetShift];
  assign written = '{tag_of(write.line), ready ? write.status : '0};

  for (genvar w = 0; w < Ways; w++) begin : ways
    logic write_enable;
    set_t write_address;
    assign write_enable  = !ready || write.valid && write.way == w;
    assign write_address = ready ? set_of(write.line) : set_t'(swept_q);

    ram #(.Words(Sets), .Bits($bits(entry_t))) reader_ram (
      .clk, .read_enable(read_valid), .read_address(set_of(read_line)), .read_data(read_entries[w]),
      .write_enable, .write_address, .write_data(written)
    );
    ram #(.Words(Sets), .Bits($bits(entry_t))) controller_ram (
      .clk, .read_enable(job_valid), .read_address(set_of(job_line)), .read_data(job_entries[w]),
      .write_enable, .write_address, .write_data(written)
    );
  end

  always_comb begin
    read_found = '0;
    if (reading_q) for (int i = 0; i < Ways; i++) read_found |= match(read_entries[i], way_t'(i), read_line_q);
  end

  always_comb begin
    job_found = '0;
    if (working_q) for (int i = 0; i < Ways; i++) job_found |= match(job_entry(WayBits'(i)), way_t'(i), job_line_q);
  end

  // An empty way if there is one, else the policy's choice, else any way that is not reserved.
  always_comb begin
    logic [Ways-1:0] open, empty, choices;
    entry_t          entry;
    {victim, open, empty, choices, entry} = '0;
    if (working_q && !job_found.present) begin
      for (int i = 0; i < Ways; i++) begin
        entry    = job_entry(WayBits'(i));
        open[i]  = !entry.status.awaiting;
        empty[i] = open[i] && entry.status.state == INVALID;
      end
      choices = open & Ways'(1) << oldest;
      choices = empty != '0 ? empty : choices != '0 ? choices : open;
      for (int i = Ways - 1; i >= 0; i--) if (choices[i]) {victim.way, entry} = {way_t'(i), job_entry(WayBits'(i))};
      victim.available = open != '0;
      victim.state     = entry.status.state;
      victim.line      = line_t'(entry.tag) << SetShift | line_t'(set_of(job_line_q));
    end
  end

  // The ages have one write port. When both sides use a line in one cycle, the reader's use goes unrecorded.
  logic job_counts;

  assign job_counts = job_used || job_filled;

  l1_replacement #(.Sets(Sets), .Ways(Ways)) replacement (
    .clk, .rst, .policy, .clear(!ready), .used_valid(job_counts || read_used), .used_filled(job_filled),
    .used_set(!ready ? set_t'(swept_q) : set_of(job_counts ? job_line_q : read_line_q)),
    .used_way(job_filled ? victim.way : job_used ? job_found.way : read_found.way),
    .wanted(working_q), .wanted_set(set_of(job_line_q)), .oldest
  );

  always_ff @(posedge clk) begin
    reading_q <= read_valid;
    working_q <= job_valid;
    if (read_valid) read_line_q <= read_line;
    if (job_valid) begin
      job_line_q    <= job_line;
      overwritten_q <= Ways'(write.valid && set_of(write.line) == set_of(job_line)) << write.way;
      written_q     <= written;
    end
    if (!ready) swept_q <= swept_q + 1'b1;
    if (rst) swept_q <= '0;
  end
endmodule
