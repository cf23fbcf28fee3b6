# shellcheck shell=bash disable=SC2034,SC2154  # The verbs use these lists; common.sh sets root.
# Installs what a verb lacks.

build_packages=(cmake ninja-build ccache verilator clang-19 lld-19 llvm-19 libstdc++-12-dev gcc-riscv64-unknown-elf
    picolibc-riscv64-unknown-elf pkgconf libelf-dev libjansson-dev libfdt-dev uthash-dev libmpfr-dev
    libclang-rt-19-dev)
test_packages=(libcmocka-dev libsystemc-dev qemu-system-misc jq)

# A command or a file that shows that a package is there, on any system. By default, its own name.
declare -A evidence=(
    [ninja-build]=ninja
    [llvm-19]=llvm-objdump-19
    [libstdc++-12-dev]=/usr/include/c++
    [gcc-riscv64-unknown-elf]=riscv64-unknown-elf-gcc
    [picolibc-riscv64-unknown-elf]=/usr/lib/picolibc/riscv64-unknown-elf
    [libelf-dev]=/usr/include/gelf.h
    [libjansson-dev]=/usr/include/jansson.h
    [libfdt-dev]=/usr/include/libfdt.h
    [uthash-dev]=/usr/include/uthash.h
    [libmpfr-dev]=/usr/include/mpfr.h
    [libcmocka-dev]=/usr/include/cmocka.h
    [libsystemc-dev]=/usr/include/systemc.h
    [qemu-system-misc]=qemu-system-riscv64
    [gnuplot-nox]=gnuplot
    [xvfb]=xvfb-run
    [openssh-client]=ssh
)

is_installed() {
    local sign=${evidence[$1]:-$1}
    [[ $sign == /* && -e $sign ]] || command -v "$sign" >/dev/null ||
        [[ $(dpkg-query -Wf '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

# On a terminal, asks; elsewhere, agrees.
agreed() {
    local answer
    [[ -t 0 && -t 2 ]] || return 0
    read -rp "flynn: $1 [Y/n] " answer && [[ $answer != [Nn]* ]]
}

# need PACKAGE...: Debian's names.
need() {
    local package missing=() as_root=()
    for package; do is_installed "$package" || missing+=("$package"); done
    ((${#missing[@]})) || return 0
    say "missing packages: ${missing[*]}"
    command -v apt-get >/dev/null || refuse "those are Debian 12's names: install your system's equivalents"
    local advice="install them with: sudo apt-get install ${missing[*]}"
    if ((EUID != 0)); then
        { [[ -t 0 ]] && command -v sudo >/dev/null; } || refuse "$advice"
        as_root=(sudo)
    fi
    agreed "install them now?" || refuse "$advice"
    local apt=("${as_root[@]}" flock /var/lib/apt env DEBIAN_FRONTEND=noninteractive apt-get -qy)
    { "${apt[@]}" update && "${apt[@]}" install --no-install-recommends "${missing[@]}"; } >&2 </dev/null ||
        refuse "apt-get failed; $advice"
}

# Sets eda to a folder of conda-forge's Yosys (with read_slang) and Verilator. FLYNN_EDA names your own.
need_eda() {
    local tools=(yosys=0.69 verilator=5.052) prefix=${FLYNN_EDA:-$root/build/eda} manager
    eda=$prefix/bin
    [[ -n ${FLYNN_EDA-} ]] && return
    mkdir -p "$root/build"
    (
        flock 9
        [[ ! -e $prefix/complete ]] || exit 0
        manager=$(command -v micromamba || command -v mamba || command -v conda) ||
            refuse "${tools[*]} come from conda-forge: install micromamba, mamba or conda, or set FLYNN_EDA"
        agreed "install ${tools[*]} from conda-forge into build/eda?" || refuse "missing: ${tools[*]}"
        rm -rf "$prefix"
        "$manager" create -qy -p "$prefix" --override-channels -c conda-forge "${tools[@]}" >&2 ||
            refuse "cannot install ${tools[*]}"
        touch "$prefix/complete"
    ) 9>"$root/build/eda.lock"
}
