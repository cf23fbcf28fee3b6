-- The transition tables of rtl/cache/coherence_pkg.sv, in Murphi.
type
  protocol_t: enum {PROTOCOL_MESI, PROTOCOL_MSI, PROTOCOL_MOESI};
  state_t:    enum {INVALID, SHARED, OWNED, EXCLUSIVE, MODIFIED};
  entry_t:    enum {DIR_UNCACHED, DIR_SHARED, DIR_OWNED, DIR_MODIFIED};
  cause_t:    enum {ON_LOAD, ON_STORE, ON_EVICT, ON_SHARE, ON_INVALIDATE, ON_RELEASE, ON_COLLECT};
  audience_t: enum {TO_NOBODY, TO_OWNER, TO_HOLDERS, TO_REQUESTER};
  message_t:  enum {NO_MESSAGE, GET_SHARED, GET_MODIFIED, UPGRADE, PUT_CLEAN, PUT_DIRTY, READ_ONCE, WRITE_LINE,
                    WRITE_PART, SHARE, INVALIDATE, RELEASE, COLLECT, DATA, PERMIT, PULL, ACK, WRITE_BACK, SUPPLY,
                    WRITE_DATA, DONE};

  cache_step_t:     record next: state_t; send: message_t; end;
  directory_step_t: record probe: message_t; audience: audience_t; end;

function writable(state: state_t): boolean; begin return state = EXCLUSIVE | state = MODIFIED; end;
function unsaved(state: state_t): boolean; begin return state = OWNED | state = MODIFIED; end;
function evicts(request: message_t): boolean; begin return request = PUT_CLEAN | request = PUT_DIRTY; end;

function step(next: state_t; send: message_t): cache_step_t;
var result: cache_step_t;
begin result.next := next; result.send := send; return result; end;

function ask(probe: message_t; audience: audience_t): directory_step_t;
var result: directory_step_t;
begin result.probe := probe; result.audience := audience; return result; end;

function cache_step(p: protocol_t; state: state_t; cause: cause_t): cache_step_t;
begin
  switch cause
    case ON_LOAD: return step(state, state = INVALID ? GET_SHARED : NO_MESSAGE);
    case ON_STORE:
      if writable(state) then return step(MODIFIED, NO_MESSAGE); end;
      return step(state, state = INVALID ? GET_MODIFIED : UPGRADE);
    case ON_EVICT:
      if state = INVALID then return step(INVALID, NO_MESSAGE); end;
      return step(state, unsaved(state) ? PUT_DIRTY : PUT_CLEAN);
    case ON_SHARE:
      if !unsaved(state) then return step(state = INVALID ? INVALID : SHARED, ACK); end;
      if p = PROTOCOL_MOESI then return step(OWNED, SUPPLY); end;
      return step(SHARED, WRITE_BACK);
    case ON_INVALIDATE, ON_COLLECT: return step(INVALID, unsaved(state) ? WRITE_BACK : ACK);
    else return step(INVALID, NO_MESSAGE);
  end;
end;

function directory_step(entry: entry_t; request: message_t): directory_step_t;
begin
  switch request
    case PUT_CLEAN: return ask(RELEASE, TO_REQUESTER);
    case PUT_DIRTY: return ask(COLLECT, TO_REQUESTER);
    case GET_SHARED, READ_ONCE: if entry = DIR_OWNED | entry = DIR_MODIFIED then return ask(SHARE, TO_OWNER); end;
    else if entry != DIR_UNCACHED then return ask(INVALIDATE, TO_HOLDERS); end;
  end;
  return ask(NO_MESSAGE, TO_NOBODY);
end;

function grant_kind(request: message_t; listed: boolean): message_t;
begin
  if evicts(request) then return NO_MESSAGE; end;
  if request = WRITE_LINE | request = WRITE_PART then return PULL; end;
  return request = UPGRADE & listed ? PERMIT : DATA;
end;

function grant_state(p: protocol_t; request: message_t; others_hold: boolean): state_t;
begin
  if request = GET_SHARED then return others_hold | p = PROTOCOL_MSI ? SHARED : EXCLUSIVE; end;
  return request = GET_MODIFIED | request = UPGRADE ? MODIFIED : INVALID;
end;

function directory_next(granted: state_t; owner: state_t; held: boolean): entry_t;
begin
  if writable(granted) | writable(owner) then return DIR_MODIFIED; end;
  if owner = OWNED then return DIR_OWNED; end;
  return held ? DIR_SHARED : DIR_UNCACHED;
end;
