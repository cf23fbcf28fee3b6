// Prints every row of the RTL's transition tables as a Murphi assertion about the table of the same name.
module table_printer;
  import config_pkg::*, coherence_pkg::*;

  function automatic string truth(int value);
    return value != 0 ? "true" : "false";
  endfunction

  function automatic void claim(string condition, string row);
    $display("assert %s \"%s differs from the RTL\";", condition, row);
  endfunction

  function automatic void claim_value(string row, string value);
    claim({row, " = ", value}, row);
  endfunction

  function automatic void print_cache_row(protocol_e protocol, line_state_e state, cause_e cause);
    cache_step_t step = cache_step(protocol, state, cause);
    line_state_e next = step.next;
    message_e    send = step.send;
    string       row  = $sformatf("cache_step(%s, %s, %s)", protocol.name(), state.name(), cause.name());
    $display("cache := %s;", row);
    claim($sformatf("cache.next = %s & cache.send = %s", next.name(), send.name()), row);
  endfunction

  function automatic void print_directory_row(directory_state_e state, message_e request);
    directory_step_t step     = directory_step(state, request);
    message_e        probe    = step.probe;
    audience_e       audience = step.audience;
    string           row      = $sformatf("directory_step(%s, %s)", state.name(), request.name());
    $display("directory := %s;", row);
    claim($sformatf("directory.probe = %s & directory.audience = %s", probe.name(), audience.name()), row);
  endfunction

  function automatic void print_grant_rows(protocol_e protocol, message_e request, int flag);
    message_e    kind  = grant_kind(request, flag != 0);
    line_state_e state = grant_state(protocol, request, flag != 0);
    claim_value($sformatf("grant_kind(%s, %s)", request.name(), truth(flag)), kind.name());
    claim_value($sformatf("grant_state(%s, %s, %s)", protocol.name(), request.name(), truth(flag)), state.name());
  endfunction

  function automatic void print_closing_row(line_state_e granted, line_state_e owner, int held);
    directory_state_e next = directory_next(granted, owner, held != 0);
    claim_value($sformatf("directory_next(%s, %s, %s)", granted.name(), owner.name(), truth(held)), next.name());
  endfunction

  protocol_e        protocols;
  line_state_e      states;
  cause_e           causes;
  directory_state_e entries;

  initial begin
    for (int i = 0; i < protocols.num() * states.num() * causes.num(); i++)
      print_cache_row(protocol_e'(i / causes.num() / states.num()), line_state_e'(i / causes.num() % states.num()),
                      cause_e'(i % causes.num()));
    for (int request = int'(GET_SHARED); request < int'(SHARE); request++) begin
      for (int i = 0; i < entries.num(); i++) print_directory_row(directory_state_e'(i), message_e'(request));
      for (int i = 0; i < 2 * protocols.num(); i++) print_grant_rows(protocol_e'(i / 2), message_e'(request), i % 2);
    end
    for (int i = 0; i < 2 * states.num() * states.num(); i++)
      print_closing_row(line_state_e'(i / 2 / states.num()), line_state_e'(i / 2 % states.num()), i % 2);
  end
endmodule
