# cmake -DOUTPUT=FILE -P amalgamate.cmake: writes <urge/urge.hpp> and all that it includes as one header.
cmake_policy(VERSION 3.21...3.25)
cmake_path(SET include_dir NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../include)

# Sets `expanded` to a file's text, with each of our includes replaced by its own. One that has #pragma once is replaced
# only the first time. That is sound because no such file is first included under a condition, but for the definitions
# that urge.hpp ends with.
function(expand file)
    set(expanded "" PARENT_SCOPE)
    get_property(seen GLOBAL PROPERTY seen)
    if(file IN_LIST seen)
        return()
    endif()
    file(READ ${file} rest)
    if(rest MATCHES "^#pragma once\n")
        set_property(GLOBAL APPEND PROPERTY seen ${file})
        string(SUBSTRING "${rest}" 13 -1 rest)
    endif()

    cmake_path(RELATIVE_PATH file BASE_DIRECTORY ${include_dir} OUTPUT_VARIABLE name)
    cmake_path(GET file PARENT_PATH folder)
    set(text "// ---- ${name}\n")
    while(rest MATCHES "#include (\"([^\"\n]+)\"|<(urge/[^>\n]+)>)\n")
        set(line "${CMAKE_MATCH_0}")
        if(CMAKE_MATCH_2)
            cmake_path(SET included NORMALIZE ${folder}/${CMAKE_MATCH_2})
        else()
            cmake_path(SET included NORMALIZE ${include_dir}/${CMAKE_MATCH_3})
        endif()
        string(FIND "${rest}" "${line}" start)
        string(LENGTH "${line}" length)
        string(SUBSTRING "${rest}" 0 ${start} before)
        math(EXPR end "${start} + ${length}")
        string(SUBSTRING "${rest}" ${end} -1 rest)
        expand(${included})
        string(APPEND text "${before}${expanded}")
    endwhile()
    set(expanded "${text}${rest}" PARENT_SCOPE)
endfunction()

expand(${include_dir}/urge/urge.hpp)
string(REPLACE "#ifndef URGE_COMPILED\n// ---- urge/implementation/"
       "#if !defined(URGE_COMPILED) || defined(URGE_IMPLEMENTATION)\n// ---- urge/implementation/" expanded "${expanded}")
file(READ ${CMAKE_CURRENT_LIST_DIR}/../LICENSE licence)
file(WRITE ${OUTPUT} "/*
The core of urge as one header, generated from <urge/urge.hpp>. To compile it once, define URGE_COMPILED for every file,
and URGE_IMPLEMENTATION too in one of them.

${licence}*/
#pragma once
${expanded}")
