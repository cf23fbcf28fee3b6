# The two models of the whole system: a plain one, and a twin with assertions, probes and tracing.
set(model TOP flynn_top RTL flynn.f)

flynn_verilate(flynn_model ${model} OPTIMISE -O2 PARTS 2)

flynn_verilate(flynn_model_checked ${model} TRACE PARTS 2 FLAGS --assert -DFLYNN_CHECKED)
target_compile_definitions(flynn_model_checked INTERFACE FLYNN_CHECKED)
