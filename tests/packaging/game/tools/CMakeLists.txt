foreach(part IN LISTS TOOLS)
    add_executable(${part}_tool ${part}.cpp)
    target_link_libraries(${part}_tool PRIVATE urge::${part})
endforeach()
