add_executable(netlist-report EXCLUDE_FROM_ALL netlist.c report.c)
target_link_libraries(netlist-report PRIVATE jansson)
