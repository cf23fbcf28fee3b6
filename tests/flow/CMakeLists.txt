# The make targets, the runtime, and the package.
set(here "${CMAKE_CURRENT_SOURCE_DIR}")
set(scripts "${PROJECT_SOURCE_DIR}/scripts")
set(both default "default CHECK=1")

flynn_test(flow.runtime SOURCES runtime.c HARTS 4 CHECK SET memory_jitter=on
           OUTPUT "^hart 0 prints a whole line$" "^hart 3 prints a whole line$" "^a last line with no end")
flynn_test(flow.trap_report SOURCES runtime.c ARGS trap CONFIG cray STATUS 134
           OUTPUT "unhandled trap: store or atomic access fault .address 0x1230. at pc 0x8[0-9a-f]+ <go_astray")
flynn_test(flow.refusals COMMAND "${here}/refusals.sh" PACKAGES parallel gnuplot-nox)
flynn_test(flow.own_program COMMAND "${here}/own_program.sh" MODELS cray)
flynn_test(flow.agreement COMMAND "${here}/agreement.sh" MODELS ${both})
flynn_test(flow.sweep COMMAND "${here}/sweep.sh" MODELS cray PACKAGES parallel gnuplot-nox)
flynn_test(flow.package COMMAND "${here}/use_package.sh" MODELS ${both})

set(tuner localise.c liveness.c members.c)
list(TRANSFORM tuner PREPEND "${PROJECT_SOURCE_DIR}/tb/tuning/")
flynn_bench(localise SOURCES ${tuner} DEFINES _GNU_SOURCE)
flynn_test(flow.localise COMMAND "${here}/localise.sh" BENCHES localise)
flynn_soak(flow.localise COMMAND "${here}/localise.sh" BENCHES localise)  # A short job for hosts.sh to send away.

flynn_soak(flow.mishaps COMMAND "${here}/mishaps.sh")
flynn_soak(flow.by_url COMMAND "${here}/by_url.sh" PACKAGES git)
flynn_soak(flow.hosts COMMAND "${here}/hosts.sh" MODELS cray PACKAGES openssh-server openssh-client rsync)
flynn_soak(flow.synthesis COMMAND "${here}/synthesis.sh")
flynn_soak(flow.lint_faults COMMAND "${here}/lint_faults.sh")

# Three classic bugs, each of which the tests of `make test` must catch.
function(planted name unit only file edit)
  flynn_soak(flow.planted.${name} COMMAND "${scripts}/mutate.sh" UNIT=${unit} ONLY=${only} QUICK=1 FILE=${file}
             "EDIT=${edit}" OUTPUT "^the fault was caught by ")
endfunction()
planted(forwarding core csrs.single rtl/core/bypass.sv "s/value = memory_values.s./value = value/")
planted(fma_rounding arithmetic fpu rtl/common/fp_pkg.sv "s/guard && .sticky .. odd./guard/")
planted(vector_hazard vector random rtl/vector/vector_scoreboard.sv "s/u != v && older_q.u..v./1'b0/")
