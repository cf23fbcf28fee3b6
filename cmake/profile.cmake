# Profile-guided optimisation of the plain model. An unoptimised copy that counts its branches is
# quick to compile; it runs tb/tuning/training.c, and the real model is then compiled with those counts.
set(folder "${PROJECT_BINARY_DIR}/verilated/flynn_model")
get_target_property(parts flynn_model SOURCES)
list(FILTER parts INCLUDE REGEX "/fast_[0-9]+\\.cpp$")

# Options belong to source files, so the copy needs sources of its own.
add_library(flynn_model_training STATIC EXCLUDE_FROM_ALL "${folder}/slow.cpp")
foreach(part ${parts})
  cmake_path(GET part FILENAME name)
  set(copy "${PROJECT_BINARY_DIR}/training/${name}")
  file(CONFIGURE OUTPUT "${copy}" CONTENT "#include <${name}>\n")
  target_sources(flynn_model_training PRIVATE "${copy}")
  set_source_files_properties("${copy}" PROPERTIES OBJECT_DEPENDS "${part}" COMPILE_OPTIONS "-O0;-fprofile-instr-generate")
endforeach()
foreach(property COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES INTERFACE_INCLUDE_DIRECTORIES
        INTERFACE_SYSTEM_INCLUDE_DIRECTORIES INTERFACE_LINK_LIBRARIES)
  get_target_property(value flynn_model ${property})
  set_target_properties(flynn_model_training PROPERTIES ${property} "${value}")
endforeach()
target_link_options(flynn_model_training INTERFACE -fprofile-instr-generate)

# A model too broken to finish still leaves counts, and its user needs it built to see why.
set(profile "${PROJECT_BINARY_DIR}/training/model.profdata")
add_custom_command(
  OUTPUT "${profile}"
  COMMAND "${PROJECT_BINARY_DIR}/flynn-cc" "${PROJECT_SOURCE_DIR}/tb/tuning/training.c" -o training.elf
  COMMAND rm -f model.profraw
  COMMAND sh -c "LLVM_PROFILE_FILE=model.profraw \"$0\" run --max-cycles 80000 training.elf >log 2>&1 </dev/null || true"
          $<TARGET_FILE:flynn-training>
  COMMAND llvm-profdata-19 merge model.profraw -o "${profile}"
  DEPENDS flynn-training runtime "${PROJECT_SOURCE_DIR}/tb/tuning/training.c"
  WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/training"
  COMMENT "Training the model's compiler"
  VERBATIM)
set_property(SOURCE ${parts} APPEND PROPERTY COMPILE_OPTIONS "-fprofile-instr-use=${profile}")
set_property(SOURCE ${parts} APPEND PROPERTY OBJECT_DEPENDS "${profile}")
