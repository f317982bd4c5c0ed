# Each folder is also a project of its own. `examples/run NAME` builds just that one.
set(URGE_EXAMPLE "" CACHE STRING "The one example to build; empty for all")
if(URGE_EXAMPLE)
    add_subdirectory(${URGE_EXAMPLE})
else()
    urge_add_folders(colony) # It is built only when asked for, since nothing else needs EnTT and oneTBB.
endif()
