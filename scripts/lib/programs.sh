# shellcheck shell=bash disable=SC2154  # The verb's options, and what resolve_configuration sets.
# Turns TEST=, SRC= or ELF= into a program, and the other options of `make sim` into a command.

# shellcheck disable=SC2034
program_keys="TEST SRC ELF CFLAGS PLATFORM $configuration_keys"
# shellcheck disable=SC2034
run_keys="SET HARTS ARGS CHECK STATS SEED FILES MAX_CYCLES OPTIONS"
unset SIM  # Only a verb that lists it takes it.

program_names() {
    find "$root/sw/programs" -mindepth 1 -maxdepth 1 ! -name '*.h' -printf '%f\n' | sed 's/\..*//' | choices
}

# Sets elf, and for a program that needs compiling, compile_words.
find_program() {
    local path paths=() sources=() flags=()
    compile_words=()
    case ${TEST:+t}${SRC:+s}${ELF:+e} in
    t)
        path=$root/sw/programs/$TEST
        mapfile -t sources < <(find "$path".[cS] "$path/" -maxdepth 1 -name '*.[cS]' 2>/dev/null | sort)
        [[ $TEST =~ ^[a-z0-9_]+$ && ${#sources[@]} -gt 0 ]] ||
            refuse "unknown test '$TEST', choose from: $(program_names)"
        compile_words=(-Wextra -Werror "${sources[@]}")
        [[ ! -f $path.flags ]] || compile_words+=("@$path.flags")
        ;;
    s)
        if [[ -f $SRC || -f ${FLYNN_CALLER:-.}/$SRC ]]; then paths=("$SRC"); else split_words paths "$SRC"; fi
        ((${#paths[@]})) || refuse "SRC names no file"
        for path in "${paths[@]}"; do
            path=$(find_input "$path") || exit
            sources+=("$path")
        done
        compile_words=("${sources[@]}")
        ;;
    e)
        elf=$(find_input "$ELF") || exit
        return
        ;;
    '') refuse "name a program with SRC=, ELF=, or TEST= one of: $(program_names)" ;;
    *) refuse "give only one of TEST, SRC and ELF" ;;
    esac
    split_words flags "$CFLAGS"
    compile_words+=("${flags[@]}")
    path=${TEST:-$(basename "${sources[0]%.*}")}
    [[ -z $SRC$CFLAGS ]] || path+=-$(cksum <<<"$PWD ${compile_words[*]}" | cut -d' ' -f1)
    case ${PLATFORM:=host} in
    host) ;;
    board) compile_words+=(-DFLYNN_BOARD) path+=-board ;;
    *) refuse "unknown platform '$PLATFORM', choose from: board, host" ;;
    esac
    elf=$tree/programs/$path.elf
}

# Compiles every time, which is quick, so that no header or flag can leave a stale program.
compile_program() {
    ((${#compile_words[@]})) || return 0
    if [[ $PLATFORM == board ]]; then build_system runtime-board; else build_system runtime; fi
    mkdir -p "$tree/programs"
    "$tree/flynn-cc" "${compile_words[@]}" -o "$elf.$$" >&2 || refuse "cannot compile ${TEST:-$SRC}"
    mv "$elf.$$" "$elf"
}

# simulator_options [OPTION...]: checks the options of a run, and sets simulator, extra and arguments.
simulator_options() {
    local files key
    check_settings memory_latency memory_jitter memory_error timebase_hz hang_cycles
    for key in HARTS SEED MAX_CYCLES; do require_number $key; done
    require_writable "$STATS"
    split_words extra "$OPTIONS"
    split_words arguments "$ARGS"
    files=${FILES:+$(find_input "$FILES")} || exit
    # A program that reads files has a script that prepares their folder.
    if [[ -z $files && -x $root/sw/programs/${TEST-}/files.sh ]]; then
        files=$("$root/sw/programs/$TEST/files.sh") || exit
    fi
    extra+=("$@" ${SET:+--set "$SET"} ${HARTS:+--harts "$HARTS"} ${STATS:+--stats "$STATS"} ${SEED:+--seed "$SEED"}
        ${files:+--files "$files"} ${MAX_CYCLES:+--max-cycles "$MAX_CYCLES"})
    if is_on CHECK; then extra+=(--check); fi
    simulator=flynn
    [[ ! " ${extra[*]}" =~ \ --(check|wave|commit-log|pipeline|kanata|watch) ]] || simulator=flynn-checked
    case ${SIM-} in
    '' | [Cc]) ;;
    [Ss]ystem[Cc]) need libsystemc-dev && simulator=${simulator/flynn/flynn-systemc} ;;
    *) refuse "unknown SIM '$SIM', choose from: c, systemc" ;;
    esac
}

# prepare_run [OPTION...]: builds the program and the model that the options need, and sets run.
prepare_run() {
    simulator_options "$@"
    compile_program
    build_system "$simulator"
    run=("$tree/$simulator" run "${extra[@]}" "$elf" -- "${arguments[@]}")
}
