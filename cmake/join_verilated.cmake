# Gathers Verilator's many files into PARTS of code that runs every cycle, about equal in size, and
# one of code that runs once, so that the compiler reads the large headers only a few times.
#
#   cmake -DFOLDER=dir -DPREFIX=Vtop -DPARTS=n -P cmake/join_verilated.cmake
cmake_minimum_required(VERSION 3.25)

file(STRINGS "${FOLDER}/${PREFIX}_classes.mk" lines REGEX "^VM_[A-Z_]+ \\+=|^[ \t]+${PREFIX}")
foreach(line IN LISTS lines)
  string(REGEX MATCHALL "VM_[A-Z_]+ \\+=|${PREFIX}[A-Za-z0-9_]*" words "${line}")
  foreach(word ${words})
    if(word MATCHES "_(FAST|SLOW) ")
      set(kind ${CMAKE_MATCH_1})
    else()
      file(SIZE "${FOLDER}/${word}.cpp" bytes)
      list(APPEND ${kind}_files "${bytes}:#include \"${word}.cpp\"\n")
    endif()
  endforeach()
endforeach()

list(TRANSFORM SLOW_files REPLACE "^[0-9]+:" "")
file(WRITE "${FOLDER}/slow.cpp" "" ${SLOW_files})

# Largest first, each into the part that has least so far.
foreach(part RANGE 1 ${PARTS})
  list(APPEND loads 0:${part})
endforeach()
list(SORT FAST_files COMPARE NATURAL ORDER DESCENDING)
foreach(entry ${FAST_files})
  list(SORT loads COMPARE NATURAL)
  list(POP_FRONT loads lightest)
  string(REGEX MATCH "(.*):(.*):(.*):(.*)" _ "${lightest}:${entry}")
  math(EXPR load "${CMAKE_MATCH_1} + ${CMAKE_MATCH_3}")
  list(APPEND loads ${load}:${CMAKE_MATCH_2})
  string(APPEND text_${CMAKE_MATCH_2} "${CMAKE_MATCH_4}")
endforeach()
foreach(part RANGE 1 ${PARTS})
  file(WRITE "${FOLDER}/fast_${part}.cpp" "${text_${part}}")
endforeach()
