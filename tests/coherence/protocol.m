-- The coherence protocol of rtl/cache/coherence_pkg.sv for one line, for Rumur to check exhaustively.
--
-- A run starts with any protocol and any tracker. Caches load, store and evict; the L2 evicts; a
-- cacheless guest reads and writes. Messages overtake each other freely. Before this text, protocol.sh puts
-- Caches, tables.m, and compare_with_rtl(), which asserts each row of the RTL's tables.
type
  cache_t:    scalarset(Caches);
  value_t:    scalarset(2);
  tracker_t:  enum {FULL, LIMITED, NONE};
  packet_t:   record kind: message_t; state: state_t; data: value_t; end;

var
  protocol: protocol_t;
  tracker:  tracker_t;
  latest:   value_t;  -- What the last store wrote.
  memory:   value_t;

  caches: array [cache_t] of record
    state:   state_t;
    data:    value_t;
    open:    message_t;  -- The request that is not finished.
    request: message_t;  -- These four are on their way.
    probe:   message_t;
    grant:   packet_t;
    answer:  packet_t;
    holds, owns, awaited, asked: boolean;  -- The home's bits for this cache.
  end;

  home: record
    present, dirty: boolean;
    data:      value_t;
    entry:     entry_t;
    phase:     enum {IDLE, PROBING, FINISHING};
    serving:   message_t;  -- NO_MESSAGE while the L2 evicts.
    grant:     message_t;
    granted:   state_t;
    owner:     state_t;
  end;

-- ---- A cache ----

procedure post(var packet: packet_t; kind: message_t; state: state_t);
begin
  assert packet.kind = NO_MESSAGE "a channel has room for what is sent";
  packet.kind := kind;
  packet.state := state;
end;

procedure consume(var packet: packet_t);
begin undefine packet; packet.kind := NO_MESSAGE; end;

procedure request(c: cache_t; cause: cause_t);
var taken: cache_step_t;
begin
  taken := cache_step(protocol, caches[c].state, cause);
  caches[c].open := taken.send;
  caches[c].request := taken.send;
end;

ruleset c: cache_t do alias cache: caches[c] do
  rule "load miss" cache.open = NO_MESSAGE & cache.state = INVALID ==> begin request(c, ON_LOAD); end;
  rule "store miss" cache.open = NO_MESSAGE & !writable(cache.state) ==> begin request(c, ON_STORE); end;
  rule "evict" cache.open = NO_MESSAGE & cache.state != INVALID ==> begin request(c, ON_EVICT); end;

  ruleset value: value_t do
    rule "store" !evicts(cache.open) & writable(cache.state) ==>
    var taken: cache_step_t;
    begin
      taken := cache_step(protocol, cache.state, ON_STORE);
      cache.state := taken.next;
      cache.data := value;
      latest := value;
    end;
  end;

  rule "take a probe" cache.probe != NO_MESSAGE ==>
  var taken: cache_step_t;
  begin
    taken := cache_step(protocol, cache.state, cache.probe = SHARE ? ON_SHARE : (cache.probe = RELEASE ? ON_RELEASE :
                                               (cache.probe = COLLECT ? ON_COLLECT : ON_INVALIDATE)));
    if taken.send != NO_MESSAGE then post(cache.answer, taken.send, taken.next); end;
    if taken.send = WRITE_BACK | taken.send = SUPPLY then cache.answer.data := cache.data; end;
    if cache.probe = RELEASE | cache.probe = COLLECT then cache.open := NO_MESSAGE; end;
    cache.state := taken.next;
    if cache.state = INVALID then undefine cache.data; end;
    cache.probe := NO_MESSAGE;
  end;

  rule "take a grant" cache.grant.kind != NO_MESSAGE ==>
  begin
    if cache.grant.kind = DATA then cache.data := cache.grant.data;
    else assert cache.state != INVALID "PERMIT comes only to a cache that has the line"; end;
    cache.state := cache.grant.state;
    cache.open := NO_MESSAGE;
    consume(cache.grant);
    post(cache.answer, DONE, INVALID);
  end;
end; end;

-- ---- The home ----

function held(): boolean; begin return exists c: cache_t do caches[c].holds end; end;
function answered(): boolean; begin return forall c: cache_t do !caches[c].awaited end; end;
-- RELEASE has no answer. The network keeps later probes behind it; here they wait to be sent.
function accepts(): boolean;
begin return home.phase = IDLE & forall c: cache_t do caches[c].probe = NO_MESSAGE end; end;

-- The requester, if it is a cache, is marked `asked`.
procedure plan(kind: message_t);
var taken: directory_step_t; listed: boolean;
begin
  if !home.present & !evicts(kind) then
    home.present := true;
    home.data := memory;
  end;
  listed := exists c: cache_t do caches[c].asked & caches[c].holds end &
            (tracker = FULL | tracker = LIMITED & exists c: cache_t do !caches[c].holds end);
  taken := directory_step(home.entry, kind = NO_MESSAGE ? WRITE_LINE : kind);
  home.owner := INVALID;
  for c: cache_t do alias cache: caches[c] do
    if cache.asked then cache.holds := false; end;
    if cache.owns & !cache.asked then home.owner := home.entry = DIR_OWNED ? OWNED : MODIFIED; end;
    if cache.asked ? taken.audience = TO_REQUESTER
                   : taken.audience = TO_OWNER & cache.owns | taken.audience = TO_HOLDERS & cache.holds then
      cache.probe := taken.probe;
      cache.awaited := taken.probe != RELEASE;
    end;
  end; end;
  home.phase := PROBING;
  home.serving := kind;
  home.grant := kind = NO_MESSAGE ? NO_MESSAGE : grant_kind(kind, listed);
end;

-- Writes the entry back, and loses what the tracker cannot store. So that few caches overflow it,
-- `limited` has one pointer.
procedure close();
var holders: 0..Caches;
begin
  holders := 0;
  for c: cache_t do alias cache: caches[c] do
    if cache.asked & home.granted != INVALID then cache.holds := true; end;
    if writable(home.granted) then cache.owns := cache.asked; end;
    if cache.holds then holders := holders + 1; end;
    cache.asked := false;
  end; end;
  home.entry := home.present & tracker = NONE ? DIR_OWNED : directory_next(home.granted, home.owner, holders > 0);
  for c: cache_t do alias cache: caches[c] do
    if home.entry = DIR_UNCACHED | home.entry = DIR_SHARED then cache.owns := false; end;
    if tracker = LIMITED & holders > 1 then cache.holds := true; end;
    if tracker = NONE then cache.holds := home.present; cache.owns := home.present; end;
  end; end;
  home.phase := IDLE;
  undefine home.serving; undefine home.grant; undefine home.granted; undefine home.owner;
end;

ruleset c: cache_t do alias cache: caches[c] do
  rule "take a request" accepts() & cache.request != NO_MESSAGE ==>
  begin
    cache.asked := true;
    plan(cache.request);
    cache.request := NO_MESSAGE;
  end;

  rule "take an answer" cache.answer.kind != NO_MESSAGE ==>
  begin
    if cache.answer.kind = DONE then
      assert home.phase = FINISHING & cache.asked "DONE follows a grant";
      close();
    else
      assert cache.awaited "an answer was asked for";
      cache.awaited := false;
      if cache.answer.state = INVALID then cache.holds := false; end;
      if cache.owns then home.owner := cache.answer.state; end;
      if cache.answer.kind = WRITE_BACK then home.dirty := true; end;
      if cache.answer.kind != ACK then
        assert home.present "the L2 is inclusive";
        home.data := cache.answer.data;
      end;
    end;
    consume(cache.answer);
  end;
end; end;

rule "a guest reads" accepts() ==> begin plan(READ_ONCE); end;
rule "a guest writes" accepts() ==> begin plan(WRITE_PART); end;
rule "the L2 evicts" accepts() & home.present ==> begin plan(NO_MESSAGE); end;

ruleset value: value_t do
  rule "grant" home.phase = PROBING & answered() ==>
  begin
    home.granted := grant_state(protocol, home.serving, held());
    assert home.grant = NO_MESSAGE | home.grant = PERMIT | home.data = latest "the home has the latest value";
    if home.grant = PULL then
      home.data := value;
      home.dirty := true;
      latest := value;
    elsif home.serving = NO_MESSAGE then
      if home.dirty then memory := home.data; end;
      home.present := false;
      home.dirty := false;
      undefine home.data;
    end;
    for c: cache_t do
      if caches[c].asked & home.granted != INVALID then
        post(caches[c].grant, home.grant, home.granted);
        if home.grant = DATA then caches[c].grant.data := home.data; end;
      end;
    end;
    if home.granted = INVALID then close(); else home.phase := FINISHING; end;
  end;
end;

ruleset p: protocol_t; t: tracker_t; value: value_t do
  startstate begin
    compare_with_rtl();
    protocol := p; tracker := t; latest := value; memory := value;
    for c: cache_t do alias cache: caches[c] do
      cache.state := INVALID; cache.open := NO_MESSAGE; cache.request := NO_MESSAGE; cache.probe := NO_MESSAGE;
      consume(cache.grant); consume(cache.answer);
      cache.holds := false; cache.owns := false; cache.awaited := false; cache.asked := false;
    end; end;
    home.present := false; home.dirty := false; home.entry := DIR_UNCACHED; home.phase := IDLE;
  end;
end;

-- ---- What must hold. A line whose RELEASE is on its way is no longer in use. ----

function in_use(c: cache_t): boolean; begin return caches[c].state != INVALID & caches[c].probe != RELEASE; end;

invariant "a writer is the only holder"
  forall c: cache_t do forall d: cache_t do
    c != d & in_use(c) & writable(caches[c].state) -> !in_use(d)
  end end;

invariant "a line has one owner"
  forall c: cache_t do forall d: cache_t do c != d & unsaved(caches[c].state) -> !unsaved(caches[d].state) end end;

invariant "every copy has the latest value"
  forall c: cache_t do in_use(c) -> caches[c].data = latest end;

invariant "memory has the latest value of a line that the L2 lacks"
  !home.present -> memory = latest;

invariant "the directory lists every holder"
  forall c: cache_t do in_use(c) -> caches[c].holds | caches[c].asked end;

invariant "a protocol uses only its own states"
  forall c: cache_t do
    (caches[c].state = OWNED -> protocol = PROTOCOL_MOESI) & (caches[c].state = EXCLUSIVE -> protocol != PROTOCOL_MSI)
  end;

liveness "every request can finish"
  home.phase = IDLE & forall c: cache_t do caches[c].open = NO_MESSAGE end;
